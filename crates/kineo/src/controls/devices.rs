//! What the player plays with: the device in use, and what its keys are called.

use super::{Binding, Reader, host};
use crate::Context;
use crate::input::{Event, Key, MouseButton};
use crate::services::Phase;

/// A way of playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// Keys and mouse.
    #[default]
    Keyboard,
    /// A pad.
    Pad,
    /// Fingers or a pen.
    Touch,
}

impl Device {
    pub(crate) fn of(binding: Binding) -> Device {
        if matches!(binding, Binding::Pad(_)) { Device::Pad } else { Device::Keyboard }
    }
}

#[derive(Default)]
pub(crate) struct Devices {
    pub latest: Device,
    /// `None` where there is no fullscreen.
    pub fullscreen: Option<bool>,
    pub(super) typed: String,
    layout: Vec<(Key, char)>,
}

impl Reader for Devices {
    fn read(&mut self, cx: &Context) {
        self.typed.clear();
        for event in cx.input.events() {
            match *event {
                Event::Button(_, true) => self.latest = Device::Keyboard,
                Event::Pad { depth: 128.., .. } => self.latest = Device::Pad,
                Event::Touch { down: true, .. } | Event::Touchscreen => self.latest = Device::Touch,
                Event::Fullscreen(on) => self.fullscreen = Some(on),
                Event::Text(character) => self.typed.push(character),
                Event::KeyLabel(key, label) => {
                    self.layout.retain(|known| known.0 != key);
                    self.layout.push((key, label));
                }
                _ => {}
            }
        }
    }

    fn step(&mut self, phase: Phase, cx: &mut Context) {
        if phase == Phase::FrameStart {
            host::poll_devices(cx);
        }
    }
}

/// The ends of key codes that a US keyboard shows as one sign.
const SIGNS: &str = "Backquote` Minus- Equal= BracketLeft[ BracketRight] Backslash\\ IntlBackslash< \
    Semicolon; Quote' Comma, Period. Slash/ Add+ Subtract- Multiply* Divide/ Decimal.";

impl Devices {
    pub fn write_label(&self, binding: Binding, label: &mut String) {
        match binding {
            Binding::Key(key) => self.write_key(key, label),
            Binding::Mouse(MouseButton::Left) => *label += "Left click",
            Binding::Mouse(MouseButton::Right) => *label += "Right click",
            Binding::Mouse(MouseButton::Middle) => *label += "Middle click",
            Binding::Pad(button) => _ = std::fmt::write(label, format_args!("{button}")),
        }
    }

    fn write_key(&self, key: Key, label: &mut String) {
        let mut name = Key::CODES.split_ascii_whitespace().nth(key as usize).unwrap_or_default();
        // Players know the top row by its digits, even where those need Shift.
        if let Some(rest) = name.strip_prefix("Digit").or(name.strip_prefix("Arrow")) {
            return *label += rest;
        } else if let Some(rest) = name.strip_prefix("Numpad") {
            *label += "Num ";
            name = rest;
        } else if let Some((_, character)) = self.layout.iter().find(|known| known.0 == key) {
            return label.push(*character);
        }
        if let Some(sign) = SIGNS.split_ascii_whitespace().find_map(|entry| entry.strip_prefix(name)) {
            return *label += sign;
        }
        for side in ["Left", "Right"] {
            if let Some(modifier) = name.strip_suffix(side) {
                label.extend([side, " "]);
                name = if modifier == "Control" { "Ctrl" } else { modifier };
            }
        }
        *label += name.strip_prefix("Key").unwrap_or(name);
    }
}
