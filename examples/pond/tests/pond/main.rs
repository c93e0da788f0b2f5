//! Scripts, tweens, fades, the camera and replays. They share one binary, which links once.

mod camera;
mod fades;
mod replays;
mod scripts;
mod tweens;

use kineo::Harness;
use kineo::prelude::*;
use pond::{BUNDLE, CONFIG, Pond};

/// A game that keeps what its scripts note, with the tick.
#[derive(Default)]
struct Log {
    notes: Vec<(u64, &'static str)>,
}

type S = Script<Log>;

impl Game for Log {
    fn new(_: &mut Context) -> Self {
        Log::default()
    }

    fn update(&mut self, _: &mut Context) {}
}

fn note(s: S, text: &'static str) {
    s.with(|log, cx| log.notes.push((cx.time.tick, text)));
}

fn empty() -> Harness<Log> {
    Harness::new(CONFIG, BUNDLE)
}

/// A game with one script, which first runs in tick 1.
fn running(script: impl AsyncFnOnce(S) + 'static) -> Harness<Log> {
    let mut game = empty();
    game.cx().scripts.start(script);
    game
}

fn file(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pond/files").join(name)
}

fn roll_until_asked(game: &mut Harness<Pond>) {
    while !game.asking {
        game.tap(Key::Space);
        game.run_ticks(10);
    }
}

#[test]
fn a_move_stops_for_its_question_and_goes_on_with_the_answer() {
    let mut game = Harness::<Pond>::new(CONFIG, BUNDLE);
    roll_until_asked(&mut game);
    game.run_ticks(60);
    assert_eq!((game.pad, game.caught), (2, 0));
    game.screenshot().assert_matches(file("question.png"));
    game.tap(Key::Up);
    game.run_ticks(30);
    assert_eq!(game.caught, 1);
}

#[test]
fn the_game_starts_again_after_the_last_pad() {
    let (mut game, mut pads) = (Harness::<Pond>::new(CONFIG, BUNDLE), Vec::new());
    for _ in 0..200 {
        game.tap(Key::Space);
        game.run_ticks(10);
        pads.push(game.pad);
    }
    pads.dedup();
    assert_eq!(pads[..18], Vec::from_iter((0..=15).chain(0..=1)));
    assert!(game.cx().scripts.count() <= 3);
}

#[test]
fn a_game_that_waits_for_input_makes_no_frames_and_allocates_nothing() {
    let mut game = Harness::<Pond>::new(CONFIG, BUNDLE);
    game.run_ticks(1);
    game.tap(Key::Space);
    let mut play = |frames: std::ops::Range<u32>| {
        let drawn = frames.filter(|&frame| {
            game.advance_to(f64::from(frame) / 60.0);
            game.frame(|_| ()).is_some()
        });
        drawn.count()
    };
    assert!(play(0..600) > 10);
    assert_eq!(allocation_counter::measure(|| assert_eq!(play(600..900), 0)).count_total, 0);
}

#[test]
fn a_screenshot_that_differs_fails_and_is_left_for_a_look() {
    if std::env::var_os("KINEO_BLESS").is_some() {
        return;
    }
    let (folder, mut game) = (tempfile::tempdir().unwrap(), Harness::<Pond>::new(CONFIG, BUNDLE));
    let (golden, picture) = (folder.path().join("title.png"), game.screenshot());
    let complaint = |picture: &kineo::Screenshot| {
        let panic = std::panic::catch_unwind(|| picture.assert_matches(&golden)).unwrap_err();
        *panic.downcast::<String>().unwrap()
    };
    assert!(complaint(&picture).contains("title.png cannot be read"));
    std::fs::rename(folder.path().join("title.actual.png"), &golden).unwrap();

    let mut changed = picture.clone();
    changed.rgba[0] ^= 128;
    assert!(complaint(&changed).contains("differs in 1 pixels"));
    let marks = kineo::Screenshot::decode(&std::fs::read(folder.path().join("title.diff.png")).unwrap());
    assert_eq!(marks.unwrap().pixel(0, 0), [255, 0, 255, 255]);

    picture.assert_matches(&golden);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
