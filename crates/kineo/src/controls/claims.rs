//! Input that a menu, a text entry or an on-screen control has taken from the game.

use super::Reader;
use crate::Context;
use crate::input::{Event, Input, Pointer};
use crate::math::{Rect, Vec2};

/// Written between ticks, so that all of a tick sees the same.
#[derive(Default)]
pub(crate) struct Claims {
    /// A menu is open, and has the whole view.
    pub menu: bool,
    /// The next press is to become a binding.
    pub listening: bool,
    pub typing: bool,
    pub panels: Vec<Rect>,
    pub on_screen_controls: Vec<Rect>,
}

impl Reader for Claims {
    fn read(&mut self, _: &Context) {}
}

impl Claims {
    pub fn panel_covers(&self, point: Vec2) -> bool {
        self.menu || self.panels.iter().any(|area| area.contains(point))
    }

    pub fn covers(&self, point: Vec2) -> bool {
        self.panel_covers(point) || self.on_screen_controls.iter().any(|area| area.contains(point))
    }
}

/// Whether this tick's releases may be the system's doing, and so are no clicks.
pub(crate) fn was_cancelled(input: &Input) -> bool {
    input.events().iter().any(|event| match event {
        Event::Touch { position, .. } => !position.is_finite(),
        other => matches!(other, Event::Blur),
    })
}

/// Every finger, or else the mouse.
pub(crate) fn pointers(input: &Input) -> impl Iterator<Item = Pointer> {
    input.touches().iter().copied().chain(input.touches().is_empty().then(|| input.pointer()))
}
