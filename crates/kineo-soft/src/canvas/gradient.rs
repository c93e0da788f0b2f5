//! Triangles with no image and no perspective, which is what shapes and ribbons are made of.

use super::pair::{self, ALL, Pair, channel, to_shares};
use super::{Band, Blend, ONE, Paint, Pixel, Vertex};
use crate::raster::floats;
use bytemuck::must_cast;
use kineo_core::math::{Rect, Vec2};
use wide::{f32x4, i32x4, i32x8};

/// Adding it to a float leaves the nearest whole number, plus its own bits, in the float's bits.
const ROUNDER: f32 = 12_582_912.0;

/// An edge from its upper end, so that triangles that share it agree on it to the bit.
struct Edge {
    top: Vec2,
    slope: f32,
}

impl Edge {
    #[inline(always)]
    fn new(top: Vec2, bottom: Vec2) -> Edge {
        Edge { top, slope: (bottom.x - top.x) / (bottom.y - top.y) }
    }

    /// The first pixel whose centre is past it.
    #[inline(always)]
    fn crossing(&self, center: f32) -> f32 {
        (self.top.x + (center - self.top.y) * self.slope - 0.5).ceil()
    }
}

impl Band<'_> {
    pub(super) fn gradient(&mut self, [a, b, c]: [&Vertex; 3], paint: &Paint) {
        let (origin, second, third) = (a.point.position(), b.point.position(), c.point.position());
        let area =
            self.clip.within(Rect { min: origin.min(second).min(third), max: origin.max(second).max(third) });
        let (first_side, second_side) = (second - origin, third - origin);
        let size = first_side.perp_dot(second_side);
        if area.is_empty() || size == 0.0 {
            return;
        }
        let color = |vertex: &Vertex| -> f32x4 {
            must_cast(paint.apply(vertex.color, a.point.haze) * f32::from(ONE))
        };
        let base = color(a);
        let (to_second, to_third) = ((color(b) - base) / floats(size), (color(c) - base) / floats(size));
        let across = to_second * floats(second_side.y) - to_third * floats(first_side.y);
        let down = to_third * floats(first_side.x) - to_second * floats(second_side.x);

        let by_height = |a: Vec2, b: Vec2| if a.y <= b.y { (a, b) } else { (b, a) };
        let (upper, lower) = by_height(origin, second);
        let (middle, bottom) = by_height(lower, third);
        let (top, middle) = by_height(upper, middle);
        let (long, above, below) =
            (Edge::new(top, bottom), Edge::new(top, middle), Edge::new(middle, bottom));
        let (first, end) = (area.min.x as f32, area.max.x as f32);
        for y in self.rows_of(area) {
            let center = y as f32 + 0.5;
            let (one, other) =
                (long.crossing(center), if center < middle.y { &above } else { &below }.crossing(center));
            let (left, right) = if one < other { (one, other) } else { (other, one) };
            let (left, right) =
                (if left < first { first } else { left }, if right > end { end } else { right });
            if left < right {
                let start = base + across * floats(left + 0.5 - origin.x) + down * floats(center - origin.y);
                self.blend_gradient(left as u32, y, (right - left) as usize, start, across);
            }
        }
    }

    #[inline(always)]
    fn blend_gradient(&mut self, x: u32, y: u32, count: usize, mut color: f32x4, step: f32x4) {
        let mut next = || {
            let pair = rounded(color, color + step);
            color += step + step;
            pair
        };
        if self.blend != Blend::Normal {
            let mut row = std::mem::take(&mut self.room.finished);
            row.clear();
            row.extend((0..count.div_ceil(2)).flat_map(|_| must_cast::<_, [Pixel; 2]>(next())));
            self.blend_pixels(x, y, &row[..count], 1.0);
            self.room.finished = row;
            return;
        }
        let ceiling = pair::every(self.ceiling);
        let over = |source: Pair, under: Pair| {
            source.saturating_add(under.mul_scale_round(ALL - channel::<3>(to_shares(source)))).min(ceiling)
        };
        let (pairs, last) = self.touch(x, y, count)[..count].as_chunks_mut::<2>();
        for pair in pairs {
            *pair = must_cast(over(next(), must_cast(*pair)));
        }
        if let [pixel] = last {
            *pixel = must_cast::<_, [Pixel; 2]>(over(next(), pair::twice(*pixel)))[0];
        }
    }
}

#[inline(always)]
fn rounded(first: f32x4, second: f32x4) -> Pair {
    let whole = |color: f32x4| {
        must_cast::<_, i32x4>(color + floats(ROUNDER)) - must_cast::<_, i32x4>(floats(ROUNDER))
    };
    Pair::from_i32x8_saturate(must_cast::<_, i32x8>([whole(first), whole(second)])).max(Pair::ZERO)
}
