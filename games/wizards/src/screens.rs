//! The whole game as one script: from the title to a duel, and back.

use crate::menus::{self, Next};
use crate::rules::Duel;
use crate::view::style;
use crate::{S, Screen, Wizards, play, sounds};
use kineo::prelude::*;

const FADE: Transition = Transition::new(style::NIGHT, 0.35);

pub async fn run(s: S) {
    load(s, group!("title")).await;
    s.start(async |s| s.over(0.6, Ease::OUT_CUBIC, |game, _, share| game.stage.moonrise = share).await);
    load(s, group!("garden")).await;
    s.with(show_title);
    loop {
        s.with(|_, cx| cx.audio.play_music(sounds::TITLE_MUSIC, 1.0));
        let mut duel = menus::title(s).await;
        while visit(s, duel).await == Next::Rematch {
            duel = s.with(|game, cx| Duel::new(&game.duel.seats(), menus::seed(cx)));
        }
        s.fade(FADE, async { s.with(show_title) }).await;
    }
}

async fn load(s: S, group: Group) {
    while !s.load(group).await {
        menus::loading_failed(s).await;
    }
}

/// Plays a duel until it is over or the player leaves.
async fn visit(s: S, duel: Duel) -> Next {
    s.fade(FADE, async { s.with(|game, cx| show_duel(game, cx, duel)) }).await;
    // Leaving by the pause menu cancels the duel's script, wherever it is waiting.
    race(play::duel(s), menus::pause_until_left(s)).await
}

fn show_duel(game: &mut Wizards, cx: &mut Context, duel: Duel) {
    (game.screen, game.duel) = (Screen::Duel, duel);
    (game.cursor, game.choice) = Default::default();
    game.stage.set_up(&mut cx.scene, &game.duel);
    cx.audio.play_music(sounds::DUEL_MUSIC, 1.0);
}

fn show_title(game: &mut Wizards, cx: &mut Context) {
    game.screen = Screen::Title;
    game.stage.clear(&mut cx.scene);
}
