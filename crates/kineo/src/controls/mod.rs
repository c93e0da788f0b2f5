//! Actions, pads, touch controls, gestures, text entry and fullscreen.
//!
//! Each is reached by a method of [`Context`](crate::Context), and starts on its first use. All of
//! them read nothing but the tick's [events](crate::input::Input::events).

mod action;
mod actions;
mod claims;
mod devices;
mod fullscreen;
mod gestures;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod native;
mod on_screen;
mod pads;
mod reader;
mod rebind;
#[cfg(not(target_arch = "wasm32"))]
mod testing;
mod typing;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;

#[cfg(not(target_arch = "wasm32"))]
use native as host;
#[cfg(target_arch = "wasm32")]
use web as host;

pub use crate::input::{Binding, PadButton};
pub use action::{Action, Control, Side, Stick};
pub use actions::Controls;
pub use devices::Device;
pub use fullscreen::Fullscreen;
pub use gestures::Gestures;
pub use pads::{MAX_PADS, Pad};
pub use typing::TextEntry;

pub(crate) use claims::{Claims, pointers, was_cancelled};
pub(crate) use devices::Devices;
pub(crate) use pads::Pads;
pub(crate) use reader::Reader;

/// Seconds before a held direction repeats, and between repeats: on a grid, and in a menu.
pub(crate) const REPEAT_DELAY: f32 = 0.4;
pub(crate) const REPEAT_INTERVAL: f32 = 0.08;

pub(crate) mod prelude {
    pub use super::{Action, Binding, Device, PadButton, Stick};
}
