//! Menus and panels, worked by mouse, touch, keys, pad and screen reader.
//!
//! A game describes a menu in every tick that it should show, and each widget answers at once:
//!
//! ```
//! # use kineo::prelude::*;
//! fn options(cx: &mut Context, volume: &mut f32, open: &mut bool) {
//!     let mut ui = cx.menu("Options");
//!     ui.slider("Volume", volume, 0.0..=1.0);
//!     if ui.button("Done") || ui.back() {
//!         *open = false;
//!     }
//! }
//! ```
//!
//! The description is compared with the last tick's, so only a change is laid out and drawn.

mod ask;
mod bindings;
mod commands;
mod draw;
mod field;
mod focus;
mod kit;
mod layout;
#[cfg(target_arch = "wasm32")]
mod mirror;
mod nine_slice;
mod overlay;
mod panel;
mod pointer;
mod shapes;
mod theme;
mod widgets;

pub use nine_slice::NineSlice;
pub use theme::{Skin, Theme};
pub use widgets::Ui;

pub(crate) use overlay::Overlay;
pub(crate) use shapes::Discs;

pub(crate) mod prelude {
    pub use super::{NineSlice, Skin, Theme, Ui};
}
