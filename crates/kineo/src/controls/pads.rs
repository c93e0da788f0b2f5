//! The state of each pad.

use super::{PadButton, Reader, host};
use crate::Context;
use crate::input::Event;
use crate::math::{Vec2, vec2};
use crate::services::Phase;

/// How many pads a game can tell apart.
pub const MAX_PADS: usize = 8;
/// The standard buttons, then as many others as fit.
pub(super) const SLOTS: usize = 64;

/// The gap between these keeps a wavering trigger from pressing again and again.
const PRESSED_FROM: u8 = 128;
const RELEASED_BELOW: u8 = 96;
/// The share of a stick's travel that counts as rest.
const DEAD_ZONE: f32 = 0.2;

/// One pad, as of this tick. One that is not plugged in has nothing held.
#[derive(Clone, Copy)]
pub struct Pad {
    plugged: bool,
    depths: [u8; SLOTS],
    held: u64,
    pressed: u64,
    released: u64,
}

impl Default for Pad {
    fn default() -> Pad {
        Pad { plugged: false, depths: [0; SLOTS], held: 0, pressed: 0, released: 0 }
    }
}

impl Context {
    /// The pad of this number, from 0. Most games use [actions](Context::controls) instead.
    pub fn pad(&self, number: usize) -> Pad {
        Pads::current(self).all.get(number).copied().unwrap_or_default()
    }
}

impl Pad {
    /// Whether it is there. A browser reveals a pad only once a button has been pressed.
    pub fn is_plugged_in(&self) -> bool {
        self.plugged
    }

    /// Whether `button` is more than half way down.
    pub fn down(&self, button: PadButton) -> bool {
        self.held & mask(button) != 0
    }

    /// Whether `button` went down in this tick, however briefly.
    pub fn pressed(&self, button: PadButton) -> bool {
        self.pressed & mask(button) != 0
    }

    /// Whether `button` went up in this tick.
    pub fn released(&self, button: PadButton) -> bool {
        self.released & mask(button) != 0
    }

    /// How far `button` is pushed, from 0 to 1.
    pub fn value(&self, button: PadButton) -> f32 {
        self.depths.get(slot(button)).map_or(0.0, |&depth| f32::from(depth) / 255.0)
    }

    /// The left stick, of length 0 to 1.
    pub fn left_stick(&self) -> Vec2 {
        stick_vector(PadButton::LEFT_STICK.map(|button| self.value(button)))
    }

    /// The right stick, of length 0 to 1.
    pub fn right_stick(&self) -> Vec2 {
        stick_vector(PadButton::RIGHT_STICK.map(|button| self.value(button)))
    }

    fn push(&mut self, slot: usize, depth: u8) {
        let Some(kept) = self.depths.get_mut(slot) else { return };
        *kept = depth;
        let (bit, was_down) = (1 << slot, self.held >> slot & 1 != 0);
        if was_down != (depth >= if was_down { RELEASED_BELOW } else { PRESSED_FROM }) {
            self.held ^= bit;
            *(if was_down { &mut self.released } else { &mut self.pressed }) |= bit;
        }
    }

    fn let_go(&mut self) {
        (0..SLOTS).for_each(|slot| self.push(slot, 0));
    }
}

/// From how far up, left, down and right are pushed. The dead zone is round, so angles stay true.
pub(super) fn stick_vector([up, left, down, right]: [f32; 4]) -> Vec2 {
    let pushed = vec2(right - left, down - up);
    let length = pushed.length();
    if length <= DEAD_ZONE {
        return Vec2::ZERO;
    }
    pushed / length * ((length - DEAD_ZONE) / (1.0 - DEAD_ZONE)).min(1.0)
}

fn slot(button: PadButton) -> usize {
    match button {
        PadButton::Other(number) => PadButton::ALL.len() + usize::from(number),
        standard => PadButton::ALL.iter().take_while(|other| **other != standard).count(),
    }
}

pub(super) fn button_in(slot: usize) -> PadButton {
    PadButton::ALL.get(slot).copied().unwrap_or_else(|| PadButton::Other((slot - PadButton::ALL.len()) as u8))
}

fn mask(button: PadButton) -> u64 {
    1_u64.checked_shl(slot(button) as u32).unwrap_or(0)
}

#[derive(Default)]
pub(crate) struct Pads {
    /// Up to the highest number that has been used.
    pub all: Vec<Pad>,
    source: host::PadSource,
}

impl Pads {
    /// A button that went down in this tick, on any pad.
    pub fn any_pressed(&self) -> Option<PadButton> {
        let pad = self.all.iter().find(|pad| pad.pressed != 0)?;
        Some(button_in(pad.pressed.trailing_zeros() as usize))
    }

    fn pad(&mut self, number: u8) -> Option<&mut Pad> {
        self.all.resize(self.all.len().max(usize::from(number) + 1).min(MAX_PADS), Pad::default());
        self.all.get_mut(usize::from(number))
    }
}

impl Reader for Pads {
    fn read(&mut self, cx: &Context) {
        self.all.iter_mut().for_each(|pad| (pad.pressed, pad.released) = (0, 0));
        for event in cx.input.events() {
            match *event {
                Event::Pad { pad, button, depth } => {
                    if let Some(pad) = self.pad(pad) {
                        pad.plugged = true;
                        pad.push(slot(button), depth);
                    }
                }
                Event::PadPlugged(pad, plugged) => {
                    if let Some(pad) = self.pad(pad) {
                        pad.plugged = plugged;
                        pad.let_go();
                    }
                }
                Event::Blur => self.all.iter_mut().for_each(Pad::let_go),
                _ => {}
            }
        }
    }

    fn step(&mut self, phase: Phase, cx: &mut Context) {
        if phase == Phase::FrameStart {
            self.source.poll(cx);
        }
    }
}
