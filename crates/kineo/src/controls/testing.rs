//! Pads, fingers, typing and menus for the harness.

use super::PadButton;
use crate::input::Event;
use crate::math::Vec2;
use crate::{Game, Harness};

impl<G: Game> Harness<G> {
    /// Pushes a button, trigger or stick direction of pad 0 this far, from 0 to 1, and leaves it there.
    pub fn push_pad(&mut self, button: PadButton, value: f32) {
        self.send(Event::Pad { pad: 0, button, depth: (value * 255.0).round() as u8 });
    }

    /// Presses and releases a button of pad 0 before the next tick.
    pub fn tap_pad(&mut self, button: PadButton) {
        self.push_pad(button, 1.0);
        self.push_pad(button, 0.0);
    }

    /// Puts a finger down at a point of the view, or moves it there.
    pub fn touch(&mut self, finger: u32, position: Vec2) {
        self.send(Event::Touch { id: finger, position, down: true });
    }

    /// Lifts a finger at a point of the view.
    pub fn lift(&mut self, finger: u32, position: Vec2) {
        self.send(Event::Touch { id: finger, position, down: false });
    }

    /// Types characters, with no key presses.
    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.send(Event::Text(character)));
    }

    /// Clicks the middle of the widget with this label.
    ///
    /// # Panics
    /// If no such widget shows.
    #[track_caller]
    pub fn click_on(&mut self, label: &str) {
        let Some(area) = self.cx().widget_area(label) else {
            panic!(
                "no widget labelled {label:?} shows: a menu takes a tick to open, and a touch button is no widget"
            )
        };
        self.click(area.center());
    }
}
