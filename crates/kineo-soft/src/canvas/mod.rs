//! The picture that frames with effects are painted on: back to front, with room for colours above 1.
//!
//! Everything is drawn a row at a time. A sampler gives a row of texels, and an ink blends them.

mod gradient;
mod ink;
pub mod pair;
mod polygon;
mod sampler;
mod upright;

pub use polygon::{NEAR, Point, Vertex};
pub use sampler::{Sampler, Wrap};

use bytemuck::must_cast;
use glam::Vec4;
use kineo_core::math::{Rect, UVec2, Vec2, splat, uvec2};
use wide::{f32x4, i16x8, i32x4, i32x8, u8x16};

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
    let whole = crate::raster::whole(scaled.max(f32x4::ZERO).fast_min(splat(32767.0)));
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

/// Rows are worked in fours, which may run this far past the last pixel.
const PADDING: usize = 4;

/// A picture, and how it is being drawn on.
#[derive(Default)]
pub struct Canvas {
    /// The most that drawing may leave in a channel: [`ONE`], or more in a scene with HDR.
    pub ceiling: i16,
    /// Nothing is drawn outside it. It must lie inside the picture.
    pub clip: Area,
    /// How drawing is blended.
    pub blend: Blend,
    size: UVec2,
    pixels: Vec<Pixel>,
    finished: Vec<Pixel>,
    rows: upright::Rows,
}

impl Canvas {
    /// A transparent picture.
    pub fn new(size: UVec2) -> Canvas {
        let pixels = vec![[0; 4]; size.element_product() as usize + PADDING];
        Canvas { ceiling: ONE, clip: Area::of(size), size, pixels, ..Canvas::default() }
    }

    /// Width and height.
    #[inline]
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// A row of pixels.
    #[inline]
    pub fn row(&self, y: u32) -> &[Pixel] {
        &self.pixels[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    /// A row of pixels, to change.
    #[inline]
    pub fn row_mut(&mut self, y: u32) -> &mut [Pixel] {
        &mut self.pixels[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    /// A row in fours. The last four may run past its end, and those pixels mean nothing.
    #[inline]
    pub fn fours(&self, y: u32) -> &[[Pixel; 4]] {
        &self.pixels[(y * self.size.x) as usize..].as_chunks().0[..self.size.x.div_ceil(4) as usize]
    }

    /// Calls `change` with the number and pixels of each four of a row. What it does past the end is undone.
    #[inline(always)]
    pub fn change_row(&mut self, y: u32, mut change: impl FnMut(usize, &mut [Pixel; 4])) {
        let width = self.size.x as usize;
        let row = &mut self.pixels[y as usize * width..][..width + PADDING];
        let beyond = row[width..].as_chunks::<PADDING>().0[0];
        for (number, four) in row.as_chunks_mut().0[..width.div_ceil(4)].iter_mut().enumerate() {
            change(number, four);
        }
        row[width..].copy_from_slice(&beyond);
    }

    /// Sets every pixel of the clip.
    pub fn clear(&mut self, color: Vec4) {
        let (Area { min, max }, pixel) = (self.clip, to_pixel(color));
        let (width, start) = ((max.x - min.x) as usize, (min.y * self.size.x + min.x) as usize);
        if !self.clip.is_empty() {
            self.pixels[start..start + width].fill(pixel);
            for y in min.y + 1..max.y {
                self.pixels.copy_within(start..start + width, (y * self.size.x + min.x) as usize);
            }
        }
    }

    /// Draws another canvas of the same size over this one.
    pub fn lay(&mut self, layer: &Canvas, opacity: f32) {
        let Area { min, max } = self.clip;
        for y in min.y..max.y {
            self.blend_pixels(min.x, y, &layer.row(y)[min.x as usize..max.x as usize], opacity);
        }
    }

    /// Blends finished pixels into a row, from `x` on.
    pub fn span(&mut self, x: u32, y: u32, pixels: &[Pixel]) {
        let Area { min, max } = self.clip;
        let (from, to) = (x.max(min.x), max.x.min(x.saturating_add(pixels.len() as u32)));
        if from < to && (min.y..max.y).contains(&y) {
            self.blend_pixels(from, y, &pixels[(from - x) as usize..(to - x) as usize], 1.0);
        }
    }

    /// Writes a row as premultiplied bytes, four pixels to an element.
    pub fn pack_row(&self, y: u32, packed: &mut [[u32; 4]]) {
        let narrow = |two: i16x8| two.saturating_add(const { i16x8::splat(2) }) >> 2u32;
        for (packed, four) in packed.iter_mut().zip(self.fours(y)) {
            let [first, second] = pair::load(four);
            *packed = must_cast(u8x16::narrow_i16x8(narrow(first), narrow(second)));
        }
    }
}
