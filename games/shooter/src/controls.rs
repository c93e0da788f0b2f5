//! What the player can do. A thumb has enough to do without a fire button, so touch always fires.

use crate::asset;
use kineo::prelude::*;

pub const MOVE: Stick = Stick::movement("Move");
pub const FIRE: Action = Action::new("Fire").key(Key::Z).key(Key::Space).key(Key::J).pad(PadButton::South);
pub const BEAM: Action =
    Action::new("Beam").key(Key::X).key(Key::K).pad(PadButton::West).touch_image(asset!("icons/beam.png"));
pub const POD: Action =
    Action::new("Pod").key(Key::C).key(Key::L).pad(PadButton::East).touch_image(asset!("icons/pod.png"));
pub const PAUSE: Action = Action::new("Pause")
    .key(Key::Escape)
    .key(Key::P)
    .pad(PadButton::Start)
    .touch_image(asset!("icons/pause.png"))
    .touch_at(1.0, 0.0)
    .in_menus();

pub(crate) fn add(cx: &mut Context) {
    cx.controls().add(MOVE).add(FIRE).add(BEAM).add(POD).add(PAUSE).rebindable();
}

/// Puts the player's own key or button in place of `{Fire}`, `{Beam}` and `{Pod}`.
pub(crate) fn with_prompts(cx: &Context, text: &str) -> String {
    let word = |word| match word {
        "{Fire}" => cx.controls().prompt(FIRE),
        "{Beam}" => cx.controls().prompt(BEAM),
        "{Pod}" => cx.controls().prompt(POD),
        _ => String::from(word),
    };
    text.split(' ').map(|each| word(each) + " ").collect()
}
