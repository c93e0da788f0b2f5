//! Pads, through gilrs.

use crate::controls::{MAX_PADS, PadButton};
use crate::input::Event;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};

/// The pads of this computer. Where they cannot be read, there are none.
pub(super) struct Pads {
    gilrs: Option<Gilrs>,
    /// A pad takes the lowest free number, as in browsers.
    numbers: [Option<GamepadId>; MAX_PADS],
}

impl Pads {
    pub fn open(send: &mut dyn FnMut(Event)) -> Pads {
        let gilrs = GilrsBuilder::new().with_force_feedback(false).build();
        let gilrs = gilrs.inspect_err(|error| eprintln!("warning: pads cannot be read: {error}")).ok();
        let present: Vec<_> = gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| id).collect();
        let mut pads = Pads { gilrs, numbers: [None; MAX_PADS] };
        present.into_iter().for_each(|id| _ = pads.number(id, send));
        pads
    }

    /// Pads report to every program, so what is pressed for another window is dropped.
    pub fn poll(&mut self, has_focus: bool, send: &mut dyn FnMut(Event)) {
        while let Some(gilrs::Event { id, event, .. }) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let Some(pad) = self.number(id, send) else { continue };
            let mut push = |button, value: f32| {
                send(Event::Pad { pad, button, depth: (value * 255.0).round() as u8 });
            };
            match event {
                EventType::Disconnected => {
                    self.numbers[usize::from(pad)] = None;
                    send(Event::PadPlugged(pad, false));
                }
                EventType::ButtonChanged(button, value, code) if has_focus => {
                    push(standard(button).unwrap_or(PadButton::Other((code.into_u32() % 32) as u8)), value);
                }
                EventType::AxisChanged(axis, value, _) if has_focus => {
                    if let Some([negative, positive]) = halves(axis) {
                        push(negative, -value);
                        push(positive, value);
                    }
                }
                _ => {}
            }
        }
    }

    fn number(&mut self, id: GamepadId, send: &mut dyn FnMut(Event)) -> Option<u8> {
        let place_of = |wanted| self.numbers.iter().position(|taken| *taken == wanted);
        let number = place_of(Some(id)).or(place_of(None))?;
        if self.numbers[number].replace(id).is_none() {
            send(Event::PadPlugged(number as u8, true));
        }
        Some(number as u8)
    }
}

fn standard(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Home,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::C | Button::Z | Button::Unknown => return None,
    })
}

/// In gilrs, up is positive. It turns a d-pad's axes into buttons by itself.
fn halves(axis: Axis) -> Option<[PadButton; 2]> {
    Some(match axis {
        Axis::LeftStickX => [PadButton::LeftStickLeft, PadButton::LeftStickRight],
        Axis::LeftStickY => [PadButton::LeftStickDown, PadButton::LeftStickUp],
        Axis::RightStickX => [PadButton::RightStickLeft, PadButton::RightStickRight],
        Axis::RightStickY => [PadButton::RightStickDown, PadButton::RightStickUp],
        _ => return None,
    })
}
