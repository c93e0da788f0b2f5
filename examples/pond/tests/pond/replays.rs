use crate::*;
use kineo::input::Event;
use kineo::replay::{ReplayError, outside};
use kineo::saves::MemoryStorage;
use std::cell::Cell;

thread_local! {
    /// Stands for a save or a clock: something that is not the same when a replay is played.
    static WORLD: Cell<u32> = const { Cell::new(0) };
    /// From this tick, the game's rules are not those of the recording.
    static BUG: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// A game that everything from outside steers.
struct Sponge(Vec<f32>);

impl Game for Sponge {
    fn new(_: &mut Context) -> Self {
        Sponge(vec![outside("world", WORLD.get()) as f32])
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::L) {
            cx.assets.load(pond::FINALE);
        }
        let before = outside("world", WORLD.get());
        WORLD.set(WORLD.get() + u32::from(cx.input.pressed(Key::Space)));
        let (pointer, bug) = (cx.input.pointer().position, cx.time.tick >= BUG.get());
        let flags = [cx.input.pressed(Key::Space), cx.assets.loading(pond::FINALE) == Loading::Ready, bug];
        self.0.extend(flags.map(f32::from));
        self.0.extend([before, outside("world", WORLD.get())].map(|value| value as f32));
        self.0.extend([pointer.x, cx.time.dt, cx.view.size.x, cx.scene.view_size.y, cx.rng.range(0.0..1.0)]);
    }

    fn hash_state(&self, hash: &mut StateHash) {
        hash.add(self.0.last_chunk::<10>());
    }
}

const LOOSE: Config = CONFIG.tick_per_frame().scaling(Scaling::Fill);

fn record(seed: u64) -> Harness<Sponge> {
    let (rng, mut now) = (&mut Rng::new(seed), 0.0);
    WORLD.set(rng.below(1000));
    let mut game = Harness::<Sponge>::recording(LOOSE.seed(seed), BUNDLE);
    for _ in 0..200 {
        match rng.below(12) {
            // More presses than one tick takes.
            0 => (0..3).for_each(|_| game.tap(Key::Space)),
            1 => game.send(Event::MouseMoved(vec2(rng.range(0.0..300.0), 5.0))),
            2 => game.resize(1 + rng.below(900), 1 + rng.below(900)),
            3 => WORLD.set(rng.below(1000)),
            4 if rng.chance(0.2) => game.tap(Key::L),
            _ => {}
        }
        now += f64::from(rng.range(0.001..0.05));
        game.advance_to(now);
    }
    game
}

#[test]
fn a_replay_holds_everything_from_outside_and_ignores_the_present() {
    for seed in 1..20 {
        let recorded = record(seed);
        let replay = Replay::from_bytes(recorded.to_replay().as_bytes()).unwrap();
        assert_eq!((replay.ticks(), replay.seed()), (200, seed));

        WORLD.set(5000);
        let mut game = Harness::<Sponge>::replaying(LOOSE, BUNDLE, &replay);
        for tick in 1..=200 {
            game.tap(Key::Space);
            game.resize(640, 100 + tick);
            game.play_to(tick.into()).unwrap();
        }
        assert!(!game.cx().replay.is_playing());
        assert_eq!(game.0, recorded.0);
        assert_eq!(game.to_replay(), replay);
    }
}

#[test]
fn a_group_is_ready_at_the_recorded_tick_though_its_files_come_sooner() {
    let mut slow = Harness::<Sponge>::recording(CONFIG, BUNDLE);
    slow.tap(Key::L);
    slow.run_ticks(1);
    // Taken from under the harness, the request is never answered.
    while slow.cx().assets.next_request().is_some() {}
    slow.run_ticks(20);
    assert_eq!(slow.cx().assets.loading(pond::FINALE), Loading::Progress(0.0));

    let mut game = Harness::<Sponge>::replaying(CONFIG, BUNDLE, &slow.to_replay());
    game.play_to_end().unwrap();
    assert_eq!(game.0, slow.0);
    assert_eq!(game.cx().assets.loading(pond::FINALE), Loading::Ready);
}

/// Counts presses of Space in a save, on a storage that outlives it.
struct Hoarder(Vec<Result<u32, SaveError>>);

thread_local! {
    static DISK: MemoryStorage = MemoryStorage::default();
}

impl Game for Hoarder {
    fn new(cx: &mut Context) -> Self {
        cx.saves.set_storage(DISK.with(Clone::clone));
        Hoarder(Vec::new())
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pressed(Key::Space) {
            let count = cx.saves.load_or_default::<u32>("count") + 1;
            self.0.push(cx.saves.store("count", &count).map(|()| count));
        }
    }
}

#[test]
fn a_replay_reads_the_saves_of_its_recording_and_never_writes_over_the_players() {
    let press = |mut game: Harness<Hoarder>, times| {
        for _ in 0..times {
            game.tap(Key::Space);
            game.run_ticks(1);
        }
        game
    };
    press(Harness::new(CONFIG, BUNDLE), 3);
    let replay = press(Harness::recording(CONFIG, BUNDLE), 2).to_replay();
    press(Harness::new(CONFIG, BUNDLE), 10);

    // The third press comes after the replay's end.
    assert_eq!(press(Harness::replaying(CONFIG, BUNDLE, &replay), 3).0, [Ok(4), Ok(5), Ok(6)]);
    assert_eq!(press(Harness::new(CONFIG, BUNDLE), 1).0, [Ok(16)]);
}

#[test]
fn the_first_tick_that_differs_is_named() {
    let replay = record(1).to_replay();
    BUG.set(137);
    let divergence = Harness::<Sponge>::replaying(LOOSE, BUNDLE, &replay).play_to_end().unwrap_err();
    assert_eq!(divergence.to_string(), "the state first differs from the recording at tick 137");
}

#[test]
fn the_hash_covers_the_scene_and_the_generator() {
    let changes: [fn(&mut Context, NodeId); 9] = [
        |cx, _| _ = cx.rng.bits(),
        |cx, _| cx.scene.camera.zoom = 2.0,
        |cx, _| _ = cx.scene.add(Node::empty()),
        |cx, node| _ = cx.scene.node(node).translate(vec2(0.0, 1e-30)),
        |cx, node| _ = cx.scene.node(node).rotate(0.1),
        |cx, node| _ = cx.scene.node(node).set_scale(vec2(-1.0, 1.0)),
        |cx, node| _ = cx.scene.node(node).set_tint(Color::BLACK),
        |cx, node| _ = cx.scene.node(node).set_visible(false),
        |cx, node| _ = cx.scene.node(node).set_z(-1),
    ];
    let mut game = empty();
    let node = game.cx().scene.add(Node::empty());
    for (number, change) in changes.into_iter().enumerate() {
        let before = game.state_hash() as u32;
        change(game.cx(), node);
        assert_ne!(game.state_hash() as u32, before, "{number}");
    }
}

#[test]
fn a_tick_costs_five_bytes_and_a_still_one_costs_one() {
    let mut game = Harness::<Pond>::recording(CONFIG, BUNDLE);
    game.run_ticks(1000);
    assert!(game.to_replay().as_bytes().len() < 1050);
    game.tap(Key::Space);
    game.run_ticks(100);
    assert!(game.to_replay().as_bytes().len() < 1050 + 510);
}

#[test]
fn the_stored_sample_of_version_1_still_plays() {
    let replay = Replay::open(file("version-1.replay")).unwrap();
    let mut game = Harness::<Sponge>::replaying(LOOSE, BUNDLE, &replay);
    game.play_to_end().unwrap();
    assert_eq!(game.0, record(1).0);
}

#[test]
fn a_file_that_is_no_replay_is_refused_with_its_name_and_the_reason() {
    let bytes = record(2).to_replay().as_bytes().to_vec();
    assert_eq!(Replay::from_bytes(*b""), Err(ReplayError::NotAReplay));
    assert_eq!(Replay::from_bytes(*b"KINEO-REPLAY\x09"), Err(ReplayError::Version(9)));
    let offset = bytes.len() - 5;
    assert_eq!(Replay::from_bytes(&bytes[..offset + 2]), Err(ReplayError::Damaged { offset }));
    let error = Replay::open(file("question.png")).unwrap_err().to_string();
    assert!(error.ends_with("question.png: it is not a Kineo replay"), "{error}");
}

#[test]
fn a_damaged_replay_is_refused_or_played_but_never_panics() {
    let (rng, whole) = (&mut Rng::new(5), record(3).to_replay());
    let mut outcomes = [0; 2];
    for _ in 0..300 {
        let mut bytes = whole.as_bytes().to_vec();
        bytes[rng.below(whole.as_bytes().len() as u32) as usize] = rng.bits() as u8;
        match Replay::from_bytes(bytes) {
            Ok(replay) => {
                let played = Harness::<Sponge>::replaying(LOOSE, BUNDLE, &replay).play_to_end();
                outcomes[0] += u32::from(played.is_err());
            }
            Err(_) => outcomes[1] += 1,
        }
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn the_program_verifies_a_replay_and_takes_screenshots_with_no_window() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), Harness::<Pond>::recording(CONFIG, BUNDLE));
    roll_until_asked(&mut game);
    let (tick, picture) = (game.cx().time.tick, game.screenshot());
    game.run_ticks(200);
    let verify = |replay: Replay| {
        std::fs::write(folder.path().join("a run.replay"), replay.as_bytes()).unwrap();
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_pond"));
        program.args(["--replay=a run.replay", "--replay-mode=verify", "--replay-out=shots"]);
        let output = program.arg(format!("--replay-shots={tick}")).current_dir(&folder).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let passed = format!("a run.replay: {} ticks played, and none differs from the recording\n", tick + 200);
    assert_eq!(verify(game.to_replay()), (Some(0), passed));
    picture.assert_matches(folder.path().join(format!("shots/{tick}.png")));

    game.caught = 9;
    game.run_ticks(5);
    let failed =
        format!("error: a run.replay: the state first differs from the recording at tick {}\n", tick + 201);
    assert_eq!(verify(game.to_replay()), (Some(1), failed));
}
