use crate::*;
use shooter::VIEW;

const KEYS: [Key; 7] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Z, Key::X, Key::C];

/// Hammers keys, the pad and the screen, in play and in menus.
fn mash(game: &mut Game, rng: &mut Rng, ticks: u32) {
    for _ in 0..ticks / 10 {
        let (key, point) = (*rng.pick(&KEYS).unwrap(), vec2(rng.range(0.0..VIEW.x), rng.range(0.0..VIEW.y)));
        let is_in_menu = game.screen != Screen::Playing || game.cx().time.paused;
        match rng.below(200) {
            // Without this, most of the time would go on wandering round the options.
            160.. if is_in_menu => game.tap(if rng.chance(0.3) { Key::Escape } else { Key::Enter }),
            0 => game.tap(Key::Escape),
            1 => game.tap_pad(PadButton::South),
            2..4 => game.touch(rng.below(2), point),
            4..8 => game.lift(rng.below(2), point),
            8..12 => game.click(point),
            12..24 => game.tap(Key::Enter),
            24..112 if !is_in_menu || rng.chance(0.2) => game.press(key),
            _ => game.release(key),
        }
        game.run_ticks(10);
        game.frame(|_| ());
    }
}

#[test]
fn random_play_for_100_000_ticks_never_panics_and_memory_levels_off() {
    let (mut game, mut rng) = (Game::new(CONFIG, BUNDLE), Rng::new(7));
    let mut ticks_in_play = 0;
    let mut held = 0;
    // Bytes held after each thousand ticks.
    let samples = Vec::from_iter((0..100).map(|_| {
        held += allocation_counter::measure(|| mash(&mut game, &mut rng, 1_000)).bytes_current;
        ticks_in_play += u32::from(game.screen == Screen::Playing) * 1_000;
        held
    }));
    assert!(ticks_in_play > 50_000, "{ticks_in_play}");
    let [early, late] = [&samples[..50], &samples[50..]].map(|half| *half.iter().max().unwrap());
    assert!(late < early + early / 10, "{samples:?}");
}

#[test]
fn random_play_from_anywhere_in_any_level_never_panics() {
    let mut rng = Rng::new(11);
    for map in [CAUSEWAY, "levels/2-hollows.tmx", ECLIPSE].repeat(6) {
        let at = vec2(rng.range(-500.0..5_000.0), rng.range(-100.0..500.0));
        let mut game = play(map, Some(at));
        let level = level(&mut game);
        assert!(level.field.view.contains(level.ship.position), "{map} at {at}");
        mash(&mut game, &mut rng, 1_000);
    }
}

#[test]
fn a_steady_frame_of_the_last_fight_allocates_nothing() {
    let mut game = play(ECLIPSE, Some(LAIR - vec2(200.0, 0.0)));
    game.press(Key::Z);
    let mut fight = |frames: u32| {
        for _ in 0..frames {
            let level = level(&mut game);
            level.ship.mercy = 1.0;
            level.boss.iter_mut().for_each(|boss| boss.health = 1_000);
            game.run_ticks(1);
            assert!(game.frame(|_| ()).is_some());
        }
        let level = level(&mut game);
        assert!(level.boss.is_some() && level.ship.has_spread && level.ship.pod.is_some());
    };
    fight(3_600);
    assert_eq!(allocation_counter::measure(|| fight(600)).count_total, 0);
}
