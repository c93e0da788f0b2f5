use crate::*;
use kineo::input::Event;
use kineo::saves::MemoryStorage;
use shooter::VIEW;
use shooter::profile::Profile;

fn click(game: &mut Game, label: &str) {
    game.click_on(label);
    game.run_ticks(5);
}

fn open_with(disk: &MemoryStorage) -> Game {
    let mut game = Harness::with(CONFIG, BUNDLE, |cx| {
        cx.saves.set_storage(disk.clone());
        Shooter::open(cx, None)
    });
    game.run_ticks(5);
    game
}

#[test]
fn a_pad_starts_flies_fires_and_pauses() {
    let mut game = open_with(&MemoryStorage::default());
    game.tap_pad(PadButton::South);
    run_until(&mut game, 60, |game| game.screen == Screen::Playing);
    game.push_pad(PadButton::Up, 1.0);
    game.push_pad(PadButton::South, 1.0);
    game.run_ticks(30);
    assert!(level(&mut game).ship.position.y < 80.0 && !level(&mut game).field.shots.flying.is_empty());
    for is_paused in [true, false] {
        game.tap_pad(PadButton::Start);
        game.run_ticks(5);
        assert_eq!(game.cx().time.paused, is_paused);
    }
}

#[test]
fn thumbs_fly_wind_the_beam_and_pause_and_the_ship_fires_by_itself() {
    let mut game = play(CAUSEWAY, None);
    for y in [190.0, 180.0, 150.0] {
        game.touch(0, vec2(60.0, y));
        game.run_ticks(12);
    }
    assert!(level(&mut game).ship.position.y < 100.0 && !level(&mut game).field.shots.flying.is_empty());
    game.touch(1, VIEW - 40.0);
    game.run_ticks(70);
    assert_eq!(level(&mut game).ship.charge, 1.0);
    game.touch(2, vec2(VIEW.x - 22.0, 22.0));
    game.run_ticks(3);
    assert!(game.cx().time.paused);
}

#[test]
fn losing_the_focus_pauses_and_a_pause_holds_everything_still() {
    let mut game = play(CAUSEWAY, None);
    game.run_ticks(300);
    game.send(Event::Blur);
    game.run_ticks(3);
    let before = game.state_hash();
    game.run_ticks(60);
    assert_eq!(game.state_hash(), before);
    game.tap(Key::Escape);
    game.run_ticks(5);
    assert!(!game.cx().time.paused && game.state_hash() != before);
}

#[test]
fn quitting_from_the_pause_keeps_the_score_and_returns_to_the_title() {
    let mut game = play(CAUSEWAY, None);
    game.run_ticks(30);
    game.score.points = 500;
    game.tap(Key::P);
    game.run_ticks(5);
    ["Quit", "Done"].into_iter().for_each(|label| click(&mut game, label));
    run_until(&mut game, 60, |game| game.screen == Screen::Title);
    assert_eq!(game.profile.high_scores, [("Moth".into(), 500)]);
    assert!(!game.cx().time.paused);
}

#[test]
fn options_and_high_scores_outlive_the_game() {
    let disk = MemoryStorage::default();
    let mut game = open_with(&disk);
    ["Options", "Auto-fire", "Back", "Start"].into_iter().for_each(|label| click(&mut game, label));
    game.run_ticks(60);
    assert!(!level(&mut game).field.shots.flying.is_empty());

    (game.lives, game.score.points) = (1, 1234);
    lose_ship(&mut game);
    assert_eq!(game.screen, Screen::Defeat);
    game.type_text("Luna");
    game.run_ticks(10);
    ["Done", "Continue"].into_iter().for_each(|label| click(&mut game, label));
    game.run_ticks(30);
    assert_eq!((game.screen, game.lives, game.score.points), (Screen::Playing, 3, 0));

    let later = open_with(&disk);
    assert_eq!(later.profile.high_scores, [("Luna".into(), 1234)]);
    assert!(later.profile.options.auto_fire);
}

#[test]
fn the_table_keeps_the_best_five_and_the_earlier_of_a_tie() {
    let mut profile = Profile::default();
    for (name, points) in [("a", 5), ("b", 0), ("c", 9), ("d", 5), ("e", 1), ("f", 7), ("g", 2), ("h", 2)] {
        profile.name = name.into();
        profile.record(points);
    }
    assert_eq!(String::from_iter(profile.high_scores.into_iter().map(|(name, _)| name)), "cfadg");
}
