//! Actions, pads, touch controls, gestures, text entry and fullscreen.

pub(crate) mod prelude {}
