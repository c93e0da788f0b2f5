//! The music and the effects. Their sources are in `audio/`.

use kineo::prelude::*;

pub const TITLE_MUSIC: Sound = asset!("music/title.ogg", group = "garden");
pub const DUEL_MUSIC: Sound = asset!("music/duel.ogg", group = "garden");

pub const CARD: Sound = asset!("sounds/card.mp3", group = "garden");
pub const CAST: Sound = asset!("sounds/cast.mp3", group = "garden");
pub const DEFEAT: Sound = asset!("sounds/defeat.mp3", group = "garden");
pub const FIRE: Sound = asset!("sounds/fire.mp3", group = "garden");
pub const FIZZLE: Sound = asset!("sounds/fizzle.mp3", group = "garden");
pub const FLAP: Sound = asset!("sounds/flap.mp3", group = "garden");
pub const GROW: Sound = asset!("sounds/grow.mp3", group = "garden");
pub const HEAL: Sound = asset!("sounds/heal.mp3", group = "garden");
pub const HIT: Sound = asset!("sounds/hit.mp3", group = "garden");
pub const MISS: Sound = asset!("sounds/miss.mp3", group = "garden");
pub const MOUNT: Sound = asset!("sounds/mount.mp3", group = "garden");
pub const OUT: Sound = asset!("sounds/out.mp3", group = "garden");
pub const POOF: Sound = asset!("sounds/poof.mp3", group = "garden");
pub const REFUSE: Sound = asset!("sounds/refuse.mp3", group = "garden");
pub const SELECT: Sound = asset!("sounds/select.mp3", group = "garden");
pub const SHOOT: Sound = asset!("sounds/shoot.mp3", group = "garden");
pub const STEP: Sound = asset!("sounds/step.mp3", group = "garden");
pub const SUMMON: Sound = asset!("sounds/summon.mp3", group = "garden");
pub const TICK: Sound = asset!("sounds/tick.mp3", group = "garden");
pub const TURN: Sound = asset!("sounds/turn.mp3", group = "garden");
pub const VICTORY: Sound = asset!("sounds/victory.mp3", group = "garden");
pub const ZAP: Sound = asset!("sounds/zap.mp3", group = "garden");

/// Call it after a menu's last widget.
pub fn of_menu(ui: &Ui, cx: &mut Context) {
    if ui.any_pressed() || ui.back() {
        cx.audio.play(SELECT);
    } else if ui.focus_moved() {
        cx.audio.play(TICK);
    }
}
