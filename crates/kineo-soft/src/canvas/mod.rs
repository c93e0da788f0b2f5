//! The picture that frames with effects are painted on: back to front, with room for colours above 1.
//!
//! Everything is drawn a row at a time. A sampler gives a row of texels, and an ink blends them.

mod band;
mod gradient;
mod ink;
mod picture;
mod polygon;
mod present;
pub mod shares;
mod spans;
mod spot;
#[cfg(test)]
mod tests;
mod upright;

pub use crate::bands::{WORTH_SHARING, in_bands};
pub use crate::sampler::{Sampler, Wrap};
pub use band::Band;
pub use gradient::Tinted;
pub use picture::Canvas;
pub use polygon::{NEAR, Point, Vertex};
pub(crate) use present::Presented;

use bytemuck::must_cast;
use glam::Vec4;
use kineo_core::math::{Rect, UVec2, Vec2, splat, uvec2};
use wide::{f32x4, i16x8, i32x4, i32x8, u32x4};

/// Premultiplied red, green, blue and alpha, where [`ONE`] is 1.
pub type Pixel = [i16; 4];
/// Full intensity in a [`Pixel`]: four steps to each of a byte's.
pub const ONE: i16 = 1020;
/// The brightest that a channel can be, on either renderer.
pub const BRIGHTEST: f32 = 32.0;

/// The nearest pixel to a premultiplied colour.
#[inline(always)]
pub fn to_pixel(color: Vec4) -> Pixel {
    let scaled = must_cast::<_, f32x4>(color) * splat::<_, f32x4>(f32::from(ONE));
    // The addition leaves a whole number in the low bits.
    let whole = scaled.max(f32x4::ZERO).fast_min(splat(32767.0)) + splat::<_, f32x4>(8_388_608.0);
    let whole = whole.to_bits() & splat::<_, u32x4>(0x7fff);
    must_cast::<_, [Pixel; 2]>(i16x8::from_i32x8_saturate(must_cast::<_, i32x8>([whole, whole])))[0]
}

/// A pixel as a premultiplied colour.
#[inline(always)]
pub fn to_color([r, g, b, a]: Pixel) -> Vec4 {
    let whole = i32x4::from([r.into(), g.into(), b.into(), a.into()]);
    must_cast(f32x4::from_i32x4(whole) * splat::<_, f32x4>(1.0 / f32::from(ONE)))
}

/// How a colour is combined with what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// Covers it.
    #[default]
    Normal,
    /// Adds light to it.
    Add,
    /// Darkens it: white changes nothing.
    Multiply,
    /// Lightens it, but never past white: black changes nothing.
    Screen,
    /// Makes it transparent where the colour is opaque.
    Erase,
    /// Makes it transparent where the colour is transparent.
    Keep,
    /// Takes its place, alpha and all.
    Replace,
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// The first pixel.
    pub min: UVec2,
    /// One past the last.
    pub max: UVec2,
}

impl Area {
    /// All of a picture.
    pub fn of(size: UVec2) -> Area {
        Area { min: UVec2::ZERO, max: size }
    }

    /// Its pixels whose centres lie in `rect`.
    #[inline]
    pub fn within(self, rect: Rect) -> Area {
        let first = |at: Vec2| uvec2((at.x - 0.5).ceil() as u32, (at.y - 0.5).ceil() as u32);
        let min = first(rect.min).max(self.min).min(self.max);
        Area { min, max: first(rect.max).min(self.max).max(min) }
    }

    /// Whether it has no pixels.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.x >= self.max.x || self.min.y >= self.max.y
    }
}

/// What a shape's colours are multiplied by, and what they fade to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// Premultiplied. It may exceed 1, and with an alpha of 0 it adds light.
    pub tint: Vec4,
    /// The fog's colour, and how much of it shows where [`Point::haze`] is 1.
    pub fog: Vec4,
}

impl Paint {
    /// A tint with no fog.
    pub fn new(tint: Vec4) -> Paint {
        Paint { tint, fog: Vec4::ZERO }
    }

    /// Tints a premultiplied colour and fogs it.
    #[inline]
    pub fn apply(&self, color: Vec4, haze: f32) -> Vec4 {
        let color = color * self.tint;
        color.lerp(self.fog.with_w(1.0) * color.w, haze.clamp(0.0, 1.0) * self.fog.w)
    }
}
