//! Blends the runs of pixels that [`Band::triangles`] cuts its triangles into.

use super::shares::{alphas, scaled};
use super::{Band, Blend, ONE, Pixel};
use crate::raster::floats;
use crate::vector::lanes;
use bytemuck::must_cast;
use fearless_simd::{dispatch, prelude::*};
use kineo_core::math::Vec2;
use std::hint::black_box;
use wide::{f32x4, i32x4};

/// Adding it to a float leaves the nearest whole number, plus its own bits, in the float's bits.
pub(super) const ROUNDER: f32 = 12_582_912.0;
/// Along a span, a channel has this many bits after the point.
const FRACTION: u32 = 13;

/// A triangle's colour at one point, and the change with each pixel.
#[derive(Clone, Copy, Default)]
pub(super) struct Ramp {
    /// The point, less half a pixel.
    pub(super) origin: Vec2,
    pub(super) base: f32x4,
    pub(super) across: f32x4,
    pub(super) down: f32x4,
}

/// The spans that are waiting to be blended, in fours from consecutive rows.
#[derive(Default)]
pub(super) struct Spans {
    /// The first pixel of each, and in the high half one past the last.
    pub(super) ends: [[u32; 4]; 16],
    /// For each four: the first row, and which of `ramps` it takes.
    pub(super) origins: [[u32; 2]; 16],
    pub(super) ramps: [Ramp; 16],
}

struct Span {
    x: u32,
    y: u32,
    count: usize,
    color: f32x4,
    step: f32x4,
}

/// What blending needs in registers. A browser would make each constant anew at every use.
#[derive(Clone, Copy)]
struct Brush<S: Simd> {
    /// Turn a colour and a step into whole numbers, with 6 and [`FRACTION`] bits after the point.
    color_addend: f32x4,
    color_rounder: f32x4,
    step_scale: f32x4,
    white: S::i16s,
    ceiling: S::i16s,
}

impl Band<'_> {
    /// Blends the waiting spans that `filled` has a bit for. It does not mark them as touched.
    #[inline(never)]
    pub(super) fn blend_spans(&mut self, filled: u64) {
        dispatch!(self.level, simd => self.blend_spans_with(simd, filled));
    }

    #[inline(always)]
    fn blend_spans_with<S: Simd>(&mut self, simd: S, mut filled: u64) {
        let (stride, top, is_normal) = (self.layout.stride, self.rows.start, self.blend == Blend::Normal);
        let brush = black_box(Brush::<S> {
            color_addend: floats(ROUNDER / 64.0 + 0.5),
            color_rounder: floats(ROUNDER / 64.0),
            step_scale: floats((1 << FRACTION) as f32),
            white: S::i16s::splat(simd, ONE),
            ceiling: S::i16s::splat(simd, if is_normal { self.ceiling } else { i16::MAX }),
        });
        let (spans, pixels) = (&self.room.spans, &mut *self.pixels);
        while filled != 0 && is_normal {
            let span = spans.take(&mut filled);
            brush.blend(simd, &span, &mut pixels[(span.y - top) as usize * stride + span.x as usize..]);
        }
        while filled != 0 {
            let span = self.room.spans.take(&mut filled);
            self.blend_made(span.x, span.y, span.count, &|row| {
                simd.vectorize(
                    #[inline(always)]
                    || brush.blend(simd, &span, row),
                )
            });
        }
    }
}

impl Spans {
    /// The span of the lowest bit of `filled`, which it clears.
    #[inline(always)]
    fn take(&self, filled: &mut u64) -> Span {
        let number = filled.trailing_zeros() as usize % 64;
        *filled &= *filled - 1;
        let (ends, [first, ramp]) = (self.ends.as_flattened()[number], self.origins[number / 4]);
        let (x, y, ramp) = (ends & 0xffff, first + number as u32 % 4, &self.ramps[ramp as usize % 16]);
        let (along, below) = (x as i32 as f32 - ramp.origin.x, y as i32 as f32 - ramp.origin.y);
        let color = ramp.base + ramp.across * floats(along) + ramp.down * floats(below);
        Span { x, y, count: ((ends >> 16) - x) as usize, color, step: ramp.across }
    }
}

impl<S: Simd> Brush<S> {
    /// `row` starts with the span's first pixel, and has room for a vector to run past its last.
    #[inline(always)]
    fn blend(&self, simd: S, span: &Span, row: &mut [Pixel]) {
        const PIXELS: [i32; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];
        /// All ones for eight pixels, and then none.
        static INSIDE: [[Pixel; 8]; 2] = [[[!0; 4]; 8], [[0; 4]; 8]];
        let (half, all) =
            (lanes::<S>() / 2, |four: i32x4| S::i32s::block_splat(four.to_array().simd_into(simd)));
        // The shifts below round down, so a half is added. Sums past the span's end may wrap.
        let color =
            must_cast::<_, i32x4>(span.color + self.color_addend) - must_cast::<_, i32x4>(self.color_rounder);
        let step = all((span.step * self.step_scale).fast_trunc_int());
        let mut low =
            all(color << (FRACTION - 6)) + step * S::i32s::from_slice(simd, &PIXELS[..lanes::<S>()]);
        let (onwards, mut at) = (step * (half / 2) as i32, 0);
        let row = &mut row[..span.count + half];
        loop {
            let high = low + onwards;
            let mut source = (low >> FRACTION).saturating_narrow(high >> FRACTION).max(0);
            let left = span.count - at;
            source &=
                S::i16s::from_slice(simd, INSIDE.as_flattened()[8 - left.min(8)..][..half].as_flattened());
            let (channels, bare) =
                (row[at..at + half].as_flattened_mut(), self.white - alphas::<S>(source).min(self.white));
            let under = scaled::<S>(S::i16s::from_slice(simd, channels), (bare << 5) + (bare >> 3));
            source.saturating_add(under).min(self.ceiling).store_slice(channels);
            if left <= half {
                return;
            }
            (at, low) = (at + half, high + onwards);
        }
    }
}
