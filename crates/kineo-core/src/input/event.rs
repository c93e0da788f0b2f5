//! What hosts put in the queue. Everything that steers a game is one of these.

use super::{Button, Key, MouseButton, PadButton};
use crate::math::Vec2;
use serde::{Deserialize, Serialize};

/// Something that the player did. Positions are in logical pixels.
// Replays store these, so new variants go last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A button went down (true) or up. Repeats are ignored.
    Button(Button, bool),
    /// The mouse moved.
    MouseMoved(Vec2),
    /// The wheel turned, in notches; down and right are positive.
    Wheel(Vec2),
    /// A finger or pen is on the screen, or has left it.
    Touch {
        /// The same for one finger from its first event to its last.
        id: u32,
        /// Where it is; NaN if it was cancelled with no position.
        position: Vec2,
        /// False once it has lifted or was cancelled.
        down: bool,
    },
    /// The game lost the focus or was hidden: everything is released.
    Blur,
    /// A pad's button, trigger or stick moved.
    Pad {
        /// Which pad, from 0.
        pad: u8,
        /// What moved.
        button: PadButton,
        /// How far it is pushed, from 0 to 255.
        depth: u8,
    },
    /// The pad of this number was plugged in (true) or out.
    PadPlugged(u8, bool),
    /// A character was typed, on whatever layout.
    Text(char),
    /// The player edited the text that is being entered.
    Edit(Edit),
    /// The keyboard's layout has this character on this key.
    KeyLabel(Key, char),
    /// The device is mainly worked by touch.
    Touchscreen,
    /// Fullscreen is possible, and is on (true) or off.
    Fullscreen(bool),
    /// A screen reader, or the browser's Tab key, chose a widget.
    Widget {
        /// The serial number of its panel.
        panel: u32,
        /// Its number in the panel.
        widget: u32,
        /// Whether it is to be pressed, and not only focused.
        press: bool,
    },
}

/// A change to a line of text, other than typing a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    /// Removes the selection, or else what is before the caret.
    Backspace,
    /// Removes the selection, or else what is after the caret.
    Delete,
    /// Moves the caret back, selecting if true.
    Left(bool),
    /// Moves the caret on, selecting if true.
    Right(bool),
    /// Moves the caret to the start, selecting if true.
    Home(bool),
    /// Moves the caret to the end, selecting if true.
    End(bool),
    /// Selects from an anchor to the caret, both counted in `char`s.
    Select(u32, u32),
    /// This many `char`s before the caret are still being composed by an input method.
    Composing(u32),
    /// Removes what is being composed.
    Retract,
    /// Enter.
    Submit,
    /// Escape.
    Cancel,
    /// Leaves for the widget before.
    Previous,
    /// Leaves for the widget after.
    Next,
}

/// Something that an action can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Binding {
    /// A key, by its position.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button, a trigger or one direction of a stick.
    Pad(PadButton),
}

impl From<Key> for Binding {
    fn from(key: Key) -> Binding {
        Binding::Key(key)
    }
}

impl From<MouseButton> for Binding {
    fn from(button: MouseButton) -> Binding {
        Binding::Mouse(button)
    }
}

impl From<PadButton> for Binding {
    fn from(button: PadButton) -> Binding {
        Binding::Pad(button)
    }
}

impl From<Button> for Binding {
    fn from(button: Button) -> Binding {
        match button {
            Button::Key(key) => Binding::Key(key),
            Button::Mouse(button) => Binding::Mouse(button),
        }
    }
}
