//! The few GL calls that the renderer makes, with one signature for both platforms.
//!
//! In a browser they bind straight to WebGL2: going through glow there costs 11 kB.
#![expect(missing_docs, reason = "each is the GL call or constant of the same name")]

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use web::*;

pub const ARRAY_BUFFER: u32 = 0x8892;
pub const BLEND: u32 = 0x0be2;
pub const CLAMP_TO_EDGE: i32 = 0x812f;
pub const COLOR_ATTACHMENT0: u32 = 0x8ce0;
pub const COLOR_BUFFER_BIT: u32 = 0x4000;
pub const CONSTANT_COLOR: u32 = 0x8001;
pub const DRAW_FRAMEBUFFER: u32 = 0x8ca9;
pub const DST_COLOR: u32 = 0x0306;
pub const DYNAMIC_DRAW: u32 = 0x88e8;
pub const ELEMENT_ARRAY_BUFFER: u32 = 0x8893;
pub const FLOAT: u32 = 0x1406;
pub const FRAGMENT_SHADER: u32 = 0x8b30;
pub const FRAMEBUFFER: u32 = 0x8d40;
pub const LINEAR: i32 = 0x2601;
pub const NEAREST: i32 = 0x2600;
pub const ONE: u32 = 1;
pub const ONE_MINUS_SRC_ALPHA: u32 = 0x0303;
pub const ONE_MINUS_SRC_COLOR: u32 = 0x0301;
pub const R32UI: u32 = 0x8236;
pub const RED_INTEGER: u32 = 0x8d94;
pub const REPEAT: i32 = 0x2901;
pub const RG32UI: u32 = 0x823c;
pub const RGB10_A2: u32 = 0x8059;
pub const RGBA16F: u32 = 0x881a;
pub const RGBA32UI: u32 = 0x8d70;
pub const RGBA8: u32 = 0x8058;
pub const RGBA: u32 = 0x1908;
pub const RGBA_INTEGER: u32 = 0x8d99;
pub const RG_INTEGER: u32 = 0x8228;
pub const SCISSOR_TEST: u32 = 0x0c11;
pub const SRC_ALPHA: u32 = 0x0302;
pub const STATIC_DRAW: u32 = 0x88e4;
pub const TEXTURE0: u32 = 0x84c0;
pub const TEXTURE_2D: u32 = 0x0de1;
pub const TEXTURE_MAG_FILTER: u32 = 0x2800;
pub const TEXTURE_MIN_FILTER: u32 = 0x2801;
pub const TEXTURE_WRAP_S: u32 = 0x2802;
pub const TEXTURE_WRAP_T: u32 = 0x2803;
pub const TRIANGLES: u32 = 4;
pub const UNIFORM_BUFFER: u32 = 0x8a11;
pub const UNSIGNED_BYTE: u32 = 0x1401;
pub const UNSIGNED_INT: u32 = 0x1405;
pub const VERTEX_SHADER: u32 = 0x8b31;
pub const ZERO: u32 = 0;
