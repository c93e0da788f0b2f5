//! What keys and pads mean in a menu. These are fixed, so that no rebinding can lock a player out.

use crate::Context;
use crate::controls::{Pad, PadButton, Pads, REPEAT_DELAY, REPEAT_INTERVAL};
use crate::input::Key;
use crate::math::{IVec2, ivec2};

const WAYS: [IVec2; 4] = [ivec2(0, -1), ivec2(-1, 0), ivec2(0, 1), ivec2(1, 0)];
const ARROWS: [Key; 4] = [Key::Up, Key::Left, Key::Down, Key::Right];
const LETTERS: [Key; 4] = [Key::W, Key::A, Key::S, Key::D];

#[derive(Clone, Copy)]
pub(super) enum Command {
    Move(IVec2),
    Tab(i32),
    Accept { by_pad: bool },
    Back,
}

#[derive(Default)]
pub(super) struct Commands {
    /// The direction that is held, and the time until it repeats.
    repeating: Option<(usize, f32)>,
}

impl Commands {
    pub fn forget(&mut self) {
        self.repeating = None;
    }

    /// Gives each of this tick's commands, moves first. Letters and Space mean nothing while `typing`.
    pub fn read(&mut self, cx: &Context, pads: &Pads, typing: bool, mut obey: impl FnMut(Command)) {
        let input = &cx.input;
        let on_pad = |test: fn(&Pad, PadButton) -> bool, button| pads.all.iter().any(|pad| test(pad, button));
        for (index, way) in WAYS.into_iter().enumerate() {
            let keys = [ARROWS[index], if typing { ARROWS[index] } else { LETTERS[index] }];
            let buttons = [PadButton::DPAD[index], PadButton::LEFT_STICK[index]];
            if keys.iter().any(|&key| input.pressed(key))
                || buttons.iter().any(|&button| on_pad(Pad::pressed, button))
            {
                self.repeating = Some((index, REPEAT_DELAY));
                obey(Command::Move(way));
            } else if let Some((_, wait)) = self.repeating.as_mut().filter(|(held, _)| *held == index) {
                *wait -= cx.time.real_dt;
                if !keys.iter().any(|&key| input.down(key))
                    && !buttons.iter().any(|&button| on_pad(Pad::down, button))
                {
                    self.repeating = None;
                } else if *wait <= 0.0 {
                    *wait = REPEAT_INTERVAL;
                    obey(Command::Move(way));
                }
            }
        }
        if input.pressed(Key::Tab) && !input.down(Key::AltLeft) {
            obey(Command::Tab(if input.down(Key::ShiftLeft) || input.down(Key::ShiftRight) {
                -1
            } else {
                1
            }));
        }
        let by_pad = on_pad(Pad::pressed, PadButton::South);
        if by_pad
            || input.pressed(Key::Enter)
            || input.pressed(Key::NumpadEnter)
            || (!typing && input.pressed(Key::Space))
        {
            obey(Command::Accept { by_pad });
        } else if input.pressed(Key::Escape) || on_pad(Pad::pressed, PadButton::East) {
            obey(Command::Back);
        }
    }
}
