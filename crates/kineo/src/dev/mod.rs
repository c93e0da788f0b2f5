//! Live reload and the overlay. Only `kineo serve` and `kineo run` turn on the feature that has them.

#[cfg(not(debug_assertions))]
compile_error!(
    "live reload needs `debug-assertions`, which the `dev` profile has unless a game turns them off"
);

#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
pub(crate) mod link;
mod overlay;

use crate::frame::Frame;
use crate::input::Event;
use crate::{Context, Graphics, View};
use overlay::{Mark, Overlay};
use std::cell::RefCell;

/// What a development build adds to the engine's loop.
#[derive(Default)]
pub(crate) struct Dev {
    /// Drawing and playing a frame both need it, from closures that live at the same time.
    overlay: RefCell<Overlay>,
}

impl Dev {
    /// Returns whether the event is for the overlay, and so not for the game.
    pub(crate) fn takes(&mut self, event: Event, view: &View) -> bool {
        self.overlay.get_mut().takes(event, view)
    }

    /// Begins a frame. Returns whether the game is held still.
    pub(crate) fn begin_frame(&mut self, cx: &mut Context) -> bool {
        let overlay = self.overlay.get_mut();
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(problem) = link::receive(&mut cx.scene) {
            overlay.show_problem(problem);
        }
        overlay.update(cx);
        overlay.meter.mark(Mark::Begun);
        overlay.is_paused()
    }

    /// Adds the overlay to a frame's drawing, and measures the frame and its playing.
    pub(crate) fn around<R>(
        &self,
        draw: impl FnOnce(&mut Graphics),
        play: impl FnOnce(&Frame) -> R,
    ) -> (impl FnOnce(&mut Graphics), impl FnOnce(&Frame) -> R) {
        self.overlay.borrow_mut().meter.mark(Mark::Ticked);
        let draw = |graphics: &mut Graphics| {
            draw(graphics);
            self.overlay.borrow().draw(graphics);
        };
        let play = |frame: &Frame| {
            self.overlay.borrow_mut().count(frame);
            let played = play(frame);
            self.overlay.borrow_mut().meter.mark(Mark::Played);
            played
        };
        (draw, play)
    }
}
