//! Turns what the Gamepad API shows in each frame into events.

use crate::Context;
use crate::controls::pads::{SLOTS, button_in};
use crate::controls::{MAX_PADS, PadButton};
use crate::input::Event;
use wasm_bindgen::prelude::*;

const BUTTONS: usize = 32;
const AXES: usize = 12;
/// Slots of the standard layout.
const TRIGGERS: usize = 6;
const DPAD: usize = 12;
const STICKS: usize = 17;
const OTHERS: usize = PadButton::ALL.len();
/// A stick at rest shivers by less than this, which would fill a replay with events.
const NOISE: f32 = 0.06;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hostPadsPoll)]
    fn count_pads() -> usize;
    #[wasm_bindgen(js_name = hostPad)]
    fn read_pad(pad: usize, buttons: &mut [f32], axes: &mut [f32]) -> i32;
}

/// What each pad last showed, if it was there.
#[derive(Default)]
pub(crate) struct PadSource([Option<[u8; SLOTS]>; MAX_PADS]);

impl PadSource {
    pub fn poll(&mut self, cx: &mut Context) {
        let count = count_pads();
        for (known, pad) in self.0.iter_mut().zip(0..) {
            let shown = if usize::from(pad) < count { read(pad) } else { None };
            if shown.is_some() != known.is_some() {
                cx.input.queue(Event::PadPlugged(pad, shown.is_some()));
            }
            for (slot, &depth) in shown.iter().flatten().enumerate() {
                if depth != known.as_ref().map_or(0, |depths| depths[slot]) {
                    cx.input.queue(Event::Pad { pad, button: button_in(slot), depth });
                }
            }
            *known = shown;
        }
    }
}

fn read(pad: u8) -> Option<[u8; SLOTS]> {
    let (mut buttons, mut axes) = ([0.0; BUTTONS], [0.0; AXES]);
    let axis_count = match read_pad(pad.into(), &mut buttons, &mut axes) {
        -2 => return None,
        -1 => None,
        count => Some(count),
    };
    let mut depths = [0; SLOTS];
    let mut set = |slot: usize, value: f32| {
        if let Some(depth) = depths.get_mut(slot).filter(|_| value > NOISE) {
            *depth = (value * 255.0 + 0.5) as u8;
        }
    };
    // With no standard mapping, only the number of axes hints at the layout. Eight is how Linux
    // shows an Xbox pad. Others end in a d-pad, on two axes or as a hat on the tenth.
    let (order, sticks, dpad): (&[u8], _, _) = match axis_count {
        None => (&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16], [0, 1, 2, 3], None),
        Some(8) => (&[0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11], [0, 1, 3, 4], Some(6)),
        Some(10) => (&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], [0, 1, 2, 5], None),
        Some(count) => {
            let dpad = matches!(count, 6 | 7).then_some(count as usize - 2);
            (&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], [0, 1, 2, 3], dpad)
        }
    };
    for (number, &value) in buttons.iter().enumerate() {
        set(order.get(number).map_or(OTHERS + number, |&slot| slot.into()), value);
    }
    for (number, axis) in sticks.into_iter().enumerate() {
        set(STICKS + number * 2, -axes[axis]);
        set(STICKS + number * 2 + 1, axes[axis]);
    }
    if let Some(x) = dpad {
        for (slot, value) in (DPAD..).zip([-axes[x + 1], axes[x + 1], -axes[x], axes[x]]) {
            set(slot, value);
        }
    }
    if axis_count == Some(8) {
        // A trigger rests at -1, but shows 0 until it first moves.
        for (slot, value) in (TRIGGERS..).zip([axes[2], axes[5]]) {
            set(slot, if value == 0.0 { 0.0 } else { (value + 1.0) / 2.0 });
        }
    } else if axis_count == Some(10) && axes[9] != 0.0 {
        // Eight steps clockwise from up, from -1 to 1. At rest it is beyond 1.
        let step = ((axes[9] + 1.0) * 3.5 + 0.5) as u32;
        for (slot, steps) in (DPAD..).zip([0b1000_0011_u32, 0b0011_1000, 0b1110_0000, 0b0000_1110]) {
            set(slot, (steps >> step.min(8) & 1) as f32);
        }
    }
    Some(depths)
}
