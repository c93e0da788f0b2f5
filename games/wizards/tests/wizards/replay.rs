//! `KINEO_BLESS=1 cargo test -p wizards replay` records `replays/victory.replay` again.

use crate::player::{Hand, Player, master};
use kineo::Harness;
use kineo::prelude::*;
use wizards::{BUNDLE, CONFIG, Wizards};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/replays/victory.replay");

/// Plays from the title screen, at a pace that can be watched, until it wins a duel.
fn record_a_victory() -> Replay {
    let attempt = |seed: u32| {
        let mut player = Player { game: Harness::recording(CONFIG, BUNDLE), hand: Hand::Mouse, pause: 10 };
        player.game.run_ticks(60 + seed);
        player.press_button("New duel");
        player.press_button("Begin");
        let winner = player.play_out(master(seed.into()));
        player.game.run_ticks(30);
        (winner == Some(0)).then(|| player.game.to_replay())
    };
    (0..5).find_map(attempt).expect("the bot wins one duel in five")
}

#[test]
fn a_bot_plays_from_the_title_to_victory_as_the_replay_has_it() {
    let played = record_a_victory();
    if std::env::var_os("KINEO_BLESS").is_some() {
        std::fs::write(FILE, played.as_bytes()).unwrap();
    }
    let mut game = Harness::<Wizards>::replaying(CONFIG, BUNDLE, &Replay::open(FILE).unwrap());
    game.play_to_end().expect("the game has changed: see the top of this file");
    assert_eq!(game.duel.winner(), Some(0));
    assert!(game.cx().widget_area("Play again").is_some());
}
