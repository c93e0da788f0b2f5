//! Triangles with no image and no perspective, which is what shapes and ribbons are made of.
//!
//! Most are slivers of a smooth edge, with a pixel or two, so the time goes to setting them up and to
//! branches that cannot be predicted. Hence four are set up at once, and four rows are cut at once.

use super::ink::over;
use super::{Band, Blend, ONE, Pixel};
use crate::raster::floats;
use crate::vector::lanes;
use bytemuck::must_cast;
use fearless_simd::{dispatch, prelude::*};
use kineo_core::math::{Vec2, splat};
use wide::{f32x4, i32x4};

/// Adding it to a float leaves the nearest whole number, plus its own bits, in the float's bits.
const ROUNDER: f32 = 12_582_912.0;

/// A corner of such a triangle.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub struct Tinted {
    /// In pixels.
    pub at: Vec2,
    /// Premultiplied.
    pub color: [f32; 4],
}

/// A point of each of four triangles.
#[derive(Clone, Copy)]
struct Points {
    x: f32x4,
    y: f32x4,
}

impl Points {
    #[inline(always)]
    fn of([a, b, c, d]: [&Tinted; 4]) -> Points {
        let (first, second) =
            (f32x4::from([a.at.x, a.at.y, c.at.x, c.at.y]), f32x4::from([b.at.x, b.at.y, d.at.x, d.at.y]));
        let (low, high) = (first.interleave_low(second), first.interleave_high(second));
        let halves =
            |pick: fn(wide::u64x2, wide::u64x2) -> wide::u64x2| pick(must_cast(low), must_cast(high));
        Points {
            x: must_cast(halves(wide::u64x2::interleave_low)),
            y: must_cast(halves(wide::u64x2::interleave_high)),
        }
    }

    /// The upper of each two, and the lower.
    #[inline(always)]
    fn by_height(self, other: Points) -> (Points, Points) {
        let swap = (self.x ^ other.x) & other.y.simd_lt(self.y);
        let upper = Points { x: self.x ^ swap, y: self.y.fast_min(other.y) };
        (upper, Points { x: other.x ^ swap, y: self.y.fast_max(other.y) })
    }

    /// Always from the upper end, so that triangles that share an edge agree on it to the bit.
    #[inline(always)]
    fn slope_to(self, bottom: Points) -> f32x4 {
        (bottom.x - self.x) / (bottom.y - self.y)
    }
}

/// A triangle's colour at its first corner, and the change with each pixel.
#[derive(Clone, Copy, Default)]
struct Ramp {
    origin: Vec2,
    base: f32x4,
    across: f32x4,
    down: f32x4,
}

/// The spans that are waiting to be blended, in fours from consecutive rows.
#[derive(Default)]
pub(super) struct Spans {
    /// The first pixel of each, and in the high half one past the last.
    ends: [[u32; 4]; 16],
    /// For each four: the first row, and which of `ramps` it takes.
    origins: [[u32; 2]; 16],
    ramps: [Ramp; 16],
}

/// The first pixels whose centres are past four coordinates, within some limits.
#[inline(always)]
fn first_past(coordinates: f32x4, [least, most]: [f32x4; 2]) -> i32x4 {
    let limited = most.fast_min(least.fast_max(coordinates - floats(0.5)));
    let rounded = limited + floats(ROUNDER);
    let is_short: i32x4 = must_cast((rounded - floats(ROUNDER)).simd_lt(limited));
    must_cast::<_, i32x4>(rounded) - must_cast::<_, i32x4>(floats(ROUNDER)) - is_short
}

impl Band<'_> {
    /// Draws triangles whose colours vary from corner to corner. Each face has three numbers of
    /// `corners`, and one that is ignored. It is quickest when they lie close together.
    #[inline(never)]
    pub fn triangles(&mut self, corners: &[Tinted], faces: &[[u32; 4]]) {
        let (clip, rows) = (self.clip, self.rows_of(self.clip));
        if clip.is_empty() || rows.is_empty() {
            return;
        }
        let columns = [floats(clip.min.x as f32), floats(clip.max.x as f32)];
        let lines = [floats(rows.start as f32), floats(rows.end as f32)];
        // How many fours are waiting, and a bit for each span of them that has any pixel.
        let (mut count, mut filled) = (0, 0u64);
        for four in faces.chunks(4) {
            let face = |lane: usize| &four[lane.min(four.len() - 1)];
            let faces = [face(0), face(1), face(2), face(3)];
            let corner = |lane: usize, number: usize| &corners[faces[lane][number] as usize];
            macro_rules! points {
                ($number:literal) => {
                    Points::of([
                        corner(0, $number),
                        corner(1, $number),
                        corner(2, $number),
                        corner(3, $number),
                    ])
                };
            }
            let (a, b, c) = (points!(0), points!(1), points!(2));
            let (upper, lower) = a.by_height(b);
            let (middle, bottom) = lower.by_height(c);
            let (top, middle) = upper.by_height(middle);
            let (first, end) = (first_past(top.y, lines), first_past(bottom.y, lines));
            let size = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
            let is_shape = size.abs().simd_gt(f32x4::ZERO) & size.abs().simd_lt(floats(f32::MAX));
            let mut shown = first.simd_lt(end).to_bitmask() & is_shape.to_bitmask() & ((1 << four.len()) - 1);
            let scale = floats(ONE.into()) / size;
            let values: [[f32; 4]; 11] = must_cast([
                top.x,
                top.y,
                middle.x,
                middle.y,
                top.slope_to(bottom),
                top.slope_to(middle),
                middle.slope_to(bottom),
                (c.y - a.y) * scale,
                (a.y - b.y) * scale,
                (a.x - c.x) * scale,
                (b.x - a.x) * scale,
            ]);
            let limits = [first.to_array(), end.to_array()];
            while shown != 0 {
                let lane = shown.trailing_zeros() as usize % 4;
                shown &= shown - 1;
                let value = |number: usize| floats(values[number][lane]);
                let (origin, base) = (corner(lane, 0).at, f32x4::from(corner(lane, 0).color));
                let (to_b, to_c) =
                    (f32x4::from(corner(lane, 1).color) - base, f32x4::from(corner(lane, 2).color) - base);
                let mut ramp = count % 16;
                self.room.spans.ramps[ramp] = Ramp {
                    origin,
                    base: base * floats(ONE.into()),
                    across: to_b * value(7) + to_c * value(8),
                    down: to_b * value(9) + to_c * value(10),
                };
                let (mut y, end) = (limits[0][lane], limits[1][lane]);
                loop {
                    let numbers = splat::<_, i32x4>(y) + i32x4::from([0, 1, 2, 3]);
                    let center = f32x4::from_i32x4(numbers) + floats(0.5);
                    let (from_top, from_middle) = (center - value(1), center - value(3));
                    let long = value(0) + from_top * value(4);
                    let short = center
                        .simd_lt(value(3))
                        .select(value(0) + from_top * value(5), value(2) + from_middle * value(6));
                    let (one, other) = (first_past(long, columns), first_past(short, columns));
                    let (left, right) = (one.min(other), one.max(other));
                    let has_pixels = left.simd_lt(right) & numbers.simd_lt(splat::<_, i32x4>(end));
                    let spans = &mut self.room.spans;
                    spans.ends[count % 16] = must_cast(left | right << 16u32);
                    spans.origins[count % 16] = [y as u32, ramp as u32];
                    filled |= u64::from(has_pixels.to_bitmask()) << (4 * (count % 16));
                    (count, y) = (count + 1, y + 4);
                    if count == 16 {
                        self.blend_spans(std::mem::take(&mut filled));
                        self.room.spans.ramps[0] = self.room.spans.ramps[ramp];
                        (count, ramp) = (0, 0);
                    }
                    if y >= end {
                        break;
                    }
                }
            }
        }
        self.blend_spans(filled);
    }

    /// Blends the waiting spans that `filled` has a bit for.
    #[inline(never)]
    fn blend_spans(&mut self, filled: u64) {
        dispatch!(self.level, simd => self.blend_spans_with(simd, filled));
    }

    #[inline(always)]
    fn blend_spans_with<S: Simd>(&mut self, simd: S, mut filled: u64) {
        let (layout, top, ceiling) = (self.layout, self.rows.start, self.ceiling);
        while filled != 0 && self.blend == Blend::Normal {
            let span = self.room.spans.take(&mut filled);
            let line = &mut self.pixels[(span.y - top) as usize * layout.stride..][..layout.stride];
            span.blend(simd, layout.touch(line, span.x as usize, span.count), ceiling);
        }
        while filled != 0 {
            let span = self.room.spans.take(&mut filled);
            self.blend_made(span.x, span.y, span.count, &|row| {
                simd.vectorize(
                    #[inline(always)]
                    || span.blend(simd, row, i16::MAX),
                )
            });
        }
    }
}

struct Span {
    x: u32,
    y: u32,
    count: usize,
    color: f32x4,
    step: f32x4,
}

impl Spans {
    /// The span of the lowest bit of `filled`, which it clears.
    #[inline(always)]
    fn take(&self, filled: &mut u64) -> Span {
        let number = filled.trailing_zeros() as usize % 64;
        *filled &= *filled - 1;
        let (ends, [first, ramp]) = (self.ends.as_flattened()[number], self.origins[number / 4]);
        let (x, y, ramp) = (ends & 0xffff, first + number as u32 % 4, &self.ramps[ramp as usize % 16]);
        let (along, below) = (x as i32 as f32 + 0.5 - ramp.origin.x, y as i32 as f32 + 0.5 - ramp.origin.y);
        let color = ramp.base + ramp.across * floats(along) + ramp.down * floats(below);
        Span { x, y, count: ((ends >> 16) - x) as usize, color, step: ramp.across }
    }
}

impl Span {
    /// `row` starts with its first pixel, and has room for a vector to run past its last.
    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, row: &mut [Pixel], ceiling: i16) {
        const PIXELS: [i32; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];
        /// All ones for eight pixels, and then none.
        static INSIDE: [[Pixel; 8]; 2] = [[[!0; 4]; 8], [[0; 4]; 8]];
        let (half, all) =
            (lanes::<S>() / 2, |four: f32x4| S::f32s::block_splat(four.to_array().simd_into(simd)));
        let (color, step) = (all(self.color), all(self.step));
        let (mut at, mut numbers) =
            (0, S::i32s::from_slice(simd, &PIXELS[..lanes::<S>()]).to_float::<S::f32s>());
        loop {
            let whole = |numbers: S::f32s| {
                (color + step * numbers + ROUNDER).bitcast::<S::i32s>() - ROUNDER.to_bits() as i32
            };
            let source = whole(numbers).saturating_narrow(whole(numbers + (half / 2) as f32)).max(0);
            let inside = &INSIDE.as_flattened()[8usize.saturating_sub(self.count - at)..][..half];
            let channels = row[at..at + half].as_flattened_mut();
            let source = source & S::i16s::from_slice(simd, inside.as_flattened());
            over::<S>(source, S::i16s::from_slice(simd, channels)).min(ceiling).store_slice(channels);
            (at, numbers) = (at + half, numbers + half as f32);
            if at >= self.count {
                return;
            }
        }
    }
}
