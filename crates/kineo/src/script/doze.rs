//! Waking the processor less often while a game only waits for its player.

use crate::Context;
use crate::input::Event;
use crate::services::{Phase, Service};
use std::any::Any;
use std::cell::RefCell;

/// Seconds with no input and no change in the picture, before a game dozes.
const DELAY: f64 = 1.0;
/// Between the frames of a dozing game. The clock catches all of it up, even when a timer is late.
const NAP_MILLISECONDS: u32 = 80;

#[derive(Default)]
struct Doze {
    allowed: bool,
    /// The real time of the last input or changed picture.
    stirred: f64,
    /// The last frame drew nothing.
    still: bool,
    /// A bit for each pad that is plugged in. Pads are polled, so they could not wake the game.
    pads: u64,
}

impl Service for Doze {
    fn step(this: &RefCell<Self>, phase: Phase, cx: &mut Context, _: &mut dyn Any) {
        let doze = &mut *this.borrow_mut();
        match phase {
            Phase::FrameStart if !std::mem::take(&mut doze.still) => doze.stirred = cx.time.real_elapsed,
            Phase::BeforeUpdate => {
                for event in cx.input.events() {
                    doze.stirred = cx.time.real_elapsed;
                    if let Event::PadPlugged(pad, plugged) = *event {
                        let bit = 1 << (pad % 64);
                        doze.pads = if plugged { doze.pads | bit } else { doze.pads & !bit };
                    }
                }
            }
            Phase::NothingDrawn => {
                doze.still = true;
                let is_quiet = doze.pads == 0 && cx.input.waiting().is_empty() && !cx.replay.is_playing();
                if doze.allowed && is_quiet && cx.time.real_elapsed >= doze.stirred + DELAY {
                    nap(cx);
                }
            }
            _ => {}
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn nap(cx: &mut Context) {
    cx.nap = Some(std::time::Duration::from_millis(NAP_MILLISECONDS.into()));
}

#[cfg(target_arch = "wasm32")]
fn nap(_cx: &mut Context) {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        /// See `web/features/doze.js`.
        #[wasm_bindgen(js_name = hostDoze)]
        fn host_doze(milliseconds: u32);
    }
    host_doze(NAP_MILLISECONDS);
}

impl Context {
    /// Lets the game save power. After a second with no input and a still picture, the same ticks
    /// run in batches, every 80 ms, until either changes.
    ///
    /// Input wakes it at once. What the game does on its own, such as a timer's sound, can be up to
    /// 80 ms late. Call it from `Game::new`, and again to change it.
    pub fn allow_dozing(&mut self, allowed: bool) {
        self.services.get::<Doze>().borrow_mut().allowed = allowed;
    }
}
