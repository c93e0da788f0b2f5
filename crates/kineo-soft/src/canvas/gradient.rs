//! Triangles with no image and no perspective, which is what shapes and ribbons are made of.
//!
//! Most are slivers of a smooth edge, with a pixel or two, so the time goes to setting them up and to
//! branches that cannot be predicted. Hence four are set up at once, and four rows are cut at once.

use super::spans::{ROUNDER, Ramp};
use super::{Band, ONE};
use crate::raster::floats;
use bytemuck::must_cast;
use kineo_core::math::{Rect, Vec2, splat, vec2};
use std::hint::black_box;
use wide::{f32x4, i32x4};

/// A corner of such a triangle.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub struct Tinted {
    /// In pixels.
    pub at: Vec2,
    /// Premultiplied, and at most [`BRIGHTEST`](super::BRIGHTEST).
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

    #[inline(always)]
    fn all(value: f32) -> Points {
        Points { x: floats(value), y: floats(value) }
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

/// Finds the first pixels whose centres are past four coordinates, within some limits.
#[derive(Clone, Copy)]
struct Rounder {
    least: f32x4,
    most: f32x4,
    half: f32x4,
    addend: f32x4,
}

impl Rounder {
    #[inline(always)]
    fn within(least: u32, most: u32) -> Rounder {
        // A browser would make each constant anew at every use.
        let [half, addend] = black_box([floats(0.5), floats(ROUNDER)]);
        Rounder { least: floats(least as f32), most: floats(most as f32), half, addend }
    }

    #[inline(always)]
    fn first_past(&self, coordinates: f32x4) -> i32x4 {
        let whole = self.most.fast_min(self.least.fast_max(coordinates - self.half)).ceil();
        must_cast::<_, i32x4>(whole + self.addend) - must_cast::<_, i32x4>(self.addend)
    }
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
        let (columns, lines) =
            (Rounder::within(clip.min.x, clip.max.x), Rounder::within(rows.start, rows.end));
        let (downwards, white) = black_box((i32x4::from([0, 1, 2, 3]), floats(ONE.into())));
        let (mut least, mut most) = (Points::all(f32::MAX), Points::all(f32::MIN));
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
            let (first, end) = (lines.first_past(top.y), lines.first_past(bottom.y));
            let size = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
            let is_shape = size.abs().simd_gt(f32x4::ZERO) & size.abs().simd_lt(floats(f32::MAX));
            let mut shown = first.simd_lt(end).to_bitmask() & is_shape.to_bitmask() & ((1 << four.len()) - 1);
            // Those with no area may have corners that are not numbers.
            let x = |pick: fn(f32x4, f32x4) -> f32x4, so_far| {
                is_shape.select(pick(pick(pick(a.x, b.x), c.x), so_far), so_far)
            };
            least = Points {
                x: x(f32x4::fast_min, least.x),
                y: is_shape.select(least.y.fast_min(top.y), least.y),
            };
            most = Points {
                x: x(f32x4::fast_max, most.x),
                y: is_shape.select(most.y.fast_max(bottom.y), most.y),
            };
            let scale = white / size;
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
                    origin: origin - 0.5,
                    base: base * white,
                    across: to_b * value(7) + to_c * value(8),
                    down: to_b * value(9) + to_c * value(10),
                };
                let (mut y, end) = (limits[0][lane], limits[1][lane]);
                loop {
                    let numbers = splat::<_, i32x4>(y) + downwards;
                    let center = f32x4::from_i32x4(numbers) + lines.half;
                    let (from_top, from_middle) = (center - value(1), center - value(3));
                    let long = value(0) + from_top * value(4);
                    let short = center
                        .simd_lt(value(3))
                        .select(value(0) + from_top * value(5), value(2) + from_middle * value(6));
                    let (one, other) = (columns.first_past(long), columns.first_past(short));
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
        self.mark(Rect {
            min: vec2(least.x.fast_reduce_min(), least.y.fast_reduce_min()),
            max: vec2(most.x.fast_reduce_max(), most.y.fast_reduce_max()),
        });
    }

    /// Marks all that the spans may have touched, which is quicker than marking each.
    fn mark(&mut self, bounds: Rect) {
        let (area, layout) = (self.clip.within(bounds.grown(1.0)), self.layout);
        if !area.is_empty() {
            let parts = layout.parts(area.min.x as usize, (area.max.x - area.min.x) as usize);
            self.rows_of(area).for_each(|y| layout.mark(self.line(y), parts));
        }
    }
}
