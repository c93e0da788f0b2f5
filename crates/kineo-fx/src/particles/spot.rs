//! Paints the round particles in software, from a formula and with no texture.

use crate::render::{Cpu, Paint, Point};
use bytemuck::must_cast;
use kineo_core::math::{Mat2, Rect, Vec2, splat, vec2};
use kineo_soft::canvas::pair::{self, Pair};
use kineo_soft::canvas::{NEAR, Pixel, to_pixel};
use wide::{f32x4, u32x4};

/// The most pixels that are blended at a time.
const SPAN: usize = 64;

/// Paints the ellipse that fills a quad: as a glow, or as a disc whose shorter radius is `edge` pixels.
///
/// A particle is small, so perspective is taken to be even across it.
pub(super) fn draw(cpu: &mut Cpu, [a, b, c, d]: &[Point; 4], paint: &Paint, edge: Option<f32>) {
    if a.w.min(b.w).min(c.w).min(d.w) < NEAR {
        return;
    }
    let color = pair::twice(to_pixel(paint.apply(glam::Vec4::ONE, (a.haze + d.haze) / 2.0)));
    let (a, b, c, d) = (a.position(), b.position(), c.position(), d.position());
    let (center, across, down) = ((a + b + c + d) / 4.0, (b - a + d - c) / 4.0, (c - a + d - b) / 4.0);
    let squared = across * across + down * down;
    let area = cpu.pen.clip.within(Rect::centered(center, 2.0 * vec2(squared.x.sqrt(), squared.y.sqrt())));
    let to_spot = Mat2::from_cols(across, down).inverse();
    if area.is_empty() || color == Pair::ZERO || !to_spot.is_finite() {
        return;
    }
    let (step, mut pixels) = (to_spot.x_axis, const { [[[0; 4]; 4]; SPAN / 4] });
    let inverse = 1.0 / step.length_squared();
    for y in area.min.y..area.max.y {
        // Where this row's line enters and leaves the unit circle.
        let first = to_spot * (vec2(area.min.x as f32, y as f32) + 0.5 - center);
        let middle = -first.dot(step) * inverse;
        let half = (middle * middle + (1.0 - first.length_squared()) * inverse).sqrt();
        let end = (area.min.x + (middle + half + 1.0) as u32).min(area.max.x);
        let mut x = area.min.x + (middle - half + 1.0) as u32;
        while x < end {
            let count = SPAN.min((end - x) as usize);
            let start = first + step * (x - area.min.x) as f32;
            shade(&mut pixels[..count.div_ceil(4)], start, step, color, edge);
            cpu.span(x, y, &pixels.as_flattened()[..count]);
            x += count as u32;
        }
    }
}

#[inline(always)]
fn shade(fours: &mut [[Pixel; 4]], start: Vec2, step: Vec2, color: Pair, edge: Option<f32>) {
    let (all, mut lanes) = (splat::<f32, f32x4>, f32x4::from([0.0, 1.0, 2.0, 3.0]));
    for four in fours {
        let (u, v) = (all(start.x) + lanes * all(step.x), all(start.y) + lanes * all(step.y));
        let rest = f32x4::ONE - (u * u + v * v);
        let cover = match edge {
            Some(edge) => ((f32x4::ONE - (u * u + v * v).sqrt()) * all(edge)).fast_min(f32x4::ONE),
            None => rest * rest * rest,
        };
        // The addition rounds each to a whole number, and leaves that in the low bits.
        let shares = (cover.fast_max(f32x4::ZERO) * all(32767.0) + all(8_388_608.0)).to_bits();
        let shares = shares & const { u32x4::splat(0xffff) };
        let both = shares | shares << 16u32;
        let (first, second) = (must_cast(both.interleave_low(both)), must_cast(both.interleave_high(both)));
        pair::store(four, color.mul_scale_round(first), color.mul_scale_round(second));
        lanes += all(4.0);
    }
}
