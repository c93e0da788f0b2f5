//! The few GL calls that the renderer makes, with one signature for both platforms.
//!
//! In a browser they bind straight to WebGL2: going through glow there costs 11 kB.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use web::*;

pub(crate) const BLEND: u32 = 0x0be2;
pub(crate) const COLOR_BUFFER_BIT: u32 = 0x4000;
pub(crate) const FRAGMENT_SHADER: u32 = 0x8b30;
pub(crate) const LINEAR: i32 = 0x2601;
pub(crate) const NEAREST: i32 = 0x2600;
pub(crate) const ONE: u32 = 1;
pub(crate) const ONE_MINUS_SRC_ALPHA: u32 = 0x0303;
pub(crate) const R32UI: u32 = 0x8236;
pub(crate) const RED_INTEGER: u32 = 0x8d94;
pub(crate) const RG32UI: u32 = 0x823c;
pub(crate) const RG_INTEGER: u32 = 0x8228;
pub(crate) const RGBA: u32 = 0x1908;
pub(crate) const RGBA32UI: u32 = 0x8d70;
pub(crate) const RGBA8: u32 = 0x8058;
pub(crate) const RGBA_INTEGER: u32 = 0x8d99;
pub(crate) const SCISSOR_TEST: u32 = 0x0c11;
pub(crate) const TEXTURE0: u32 = 0x84c0;
pub(crate) const TEXTURE_2D: u32 = 0x0de1;
pub(crate) const TEXTURE_MAG_FILTER: u32 = 0x2800;
pub(crate) const TEXTURE_MIN_FILTER: u32 = 0x2801;
pub(crate) const TRIANGLES: u32 = 4;
pub(crate) const UNSIGNED_BYTE: u32 = 0x1401;
pub(crate) const UNSIGNED_INT: u32 = 0x1405;
pub(crate) const VERTEX_SHADER: u32 = 0x8b31;
