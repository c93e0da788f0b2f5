use crate::bot::Bot;
use crate::*;

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/victory.replay");

/// With `KINEO_BLESS=1`, this records the replay.
#[test]
fn the_bot_plays_from_the_title_to_victory() {
    let (mut game, mut bot) = (Game::recording(CONFIG, BUNDLE), Bot::default());
    while game.screen != Screen::Victory {
        bot.play(&mut game);
        assert!(game.screen != Screen::Defeat && game.cx().time.tick < 60_000, "the bot did not get through");
    }
    game.run_ticks(180);
    if std::env::var_os("KINEO_BLESS").is_some() {
        std::fs::write(REPLAY, game.to_replay().as_bytes()).unwrap();
    }

    let mut replayed = Game::replaying(CONFIG, BUNDLE, &Replay::open(REPLAY).unwrap());
    replayed.play_to_end().expect("after a change to the game, record again with KINEO_BLESS=1");
    assert_eq!((replayed.screen, replayed.score.points), (Screen::Victory, game.score.points));
}
