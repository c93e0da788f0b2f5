//! Round spots, painted from a formula and with no texture.

use super::ink::over;
use super::shares::{self, every, scaled};
use super::{Band, Blend, NEAR, Paint, Pixel, Point, to_pixel};
use crate::vector::{below, counting, fitted, lanes};
use fearless_simd::{dispatch, prelude::*};
use kineo_core::math::{Mat2, Rect, Vec2, vec2};

#[derive(Clone, Copy)]
struct Spot {
    color: Pixel,
    edge: Option<f32>,
    /// From one pixel of a row to the next, where the spot is the unit circle.
    step: Vec2,
}

impl Band<'_> {
    /// Paints the ellipse that fills a quad: as a glow, or as a disc whose shorter radius is `edge` pixels.
    ///
    /// It is meant to be small, so perspective is taken to be even across it.
    #[inline]
    pub fn spot(&mut self, [a, b, c, d]: &[Point; 4], paint: &Paint, edge: Option<f32>) {
        if a.w.min(b.w).min(c.w).min(d.w) < NEAR {
            return;
        }
        let color = to_pixel(paint.apply(glam::Vec4::ONE, (a.haze + d.haze) / 2.0));
        let (a, b, c, d) = (a.position(), b.position(), c.position(), d.position());
        let (center, across, down) = ((a + b + c + d) / 4.0, (b - a + d - c) / 4.0, (c - a + d - b) / 4.0);
        let squared = across * across + down * down;
        let area = self.clip.within(Rect::centered(center, 2.0 * vec2(squared.x.sqrt(), squared.y.sqrt())));
        let to_spot = Mat2::from_cols(across, down).inverse();
        if area.is_empty() || bytemuck::must_cast::<_, u64>(color) == 0 || !to_spot.is_finite() {
            return;
        }
        let (spot, width) = (Spot { color, edge, step: to_spot.x_axis }, (area.max.x - area.min.x) as usize);
        let inverse = 1.0 / spot.step.length_squared();
        dispatch!(fitted(self.level, width), simd => for y in self.rows_of(area) {
            // Where this row's line enters and leaves the unit circle.
            let first = to_spot * (vec2(area.min.x as f32, y as f32) + 0.5 - center);
            let middle = -first.dot(spot.step) * inverse;
            let half = (middle * middle + (1.0 - first.length_squared()) * inverse).sqrt();
            let (start, end) = ((middle - half + 1.0) as usize, width.min((middle + half + 1.0) as usize));
            if start < end {
                let (x, first) = (area.min.x + start as u32, first + spot.step * start as f32);
                self.spot_row(simd, &spot, [x, y], end - start, first);
            }
        });
    }

    #[inline(always)]
    fn spot_row<S: Simd>(&mut self, simd: S, spot: &Spot, [x, y]: [u32; 2], count: usize, first: Vec2) {
        if self.blend == Blend::Normal {
            let ceiling = self.ceiling;
            return spot.blend(simd, self.touch(x, y, count), count, first, ceiling);
        }
        self.blend_made(x, y, count, &|row| {
            simd.vectorize(
                #[inline(always)]
                || spot.blend(simd, row, count, first, i16::MAX),
            )
        });
    }
}

impl Spot {
    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, row: &mut [Pixel], count: usize, first: Vec2, ceiling: i16) {
        let (color, mut at) = (every(simd, self.color), 0);
        while at < count {
            let numbers = counting(simd, at as i32);
            let along = numbers.to_float::<S::f32s>();
            let (u, v) = (along * self.step.x + first.x, along * self.step.y + first.y);
            let (square, one) = (u * u + v * v, S::f32s::splat(simd, 1.0));
            let cover = match self.edge {
                Some(edge) => (one - square.sqrt()) * edge,
                None => (one - square) * (one - square) * (one - square),
            };
            let [low, high] =
                shares::of_each::<S>((cover.to_bits() & below::<S>(numbers, count as i32)).bitcast());
            let [left, right] = shares::read_group(simd, row, at);
            let (left, right) =
                (over::<S>(scaled::<S>(color, low), left), over::<S>(scaled::<S>(color, high), right));
            shares::write_group::<S>([left.min(ceiling), right.min(ceiling)], row, at);
            at += lanes::<S>();
        }
    }
}
