//! Blends rows of texels and of pixels into a canvas.

use super::pair::{self, ALL, Pair, WHITE, channel, to_shares, twice, widen};
use super::{Blend, Canvas, Paint, Pixel, to_pixel};
use crate::blend::all_opaque;
use bytemuck::must_cast;
use glam::Vec4;
use kineo_core::math::splat;
use wide::{i32x4, u32x4};

/// A paint at one thickness of fog.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    tint: Pair,
    /// Added in proportion to a texel's alpha.
    fog: Pair,
    /// How much an opaque texel hides, as a share.
    cover: Pair,
    is_opaque: bool,
}

impl Ink {
    pub(super) fn new(paint: &Paint, haze: f32) -> Ink {
        let (tint, thickness) = (paint.tint, haze.clamp(0.0, 1.0) * paint.fog.w);
        Ink {
            tint: twice(to_pixel(tint * Vec4::splat(1.0 - thickness).with_w(1.0))),
            fog: twice(to_pixel(paint.fog.with_w(0.0) * (thickness * tint.w))),
            cover: pair::share(tint.w),
            is_opaque: tint.w >= 1.0,
        }
    }

    #[inline(always)]
    fn color(&self, texels: Pair) -> Pair {
        texels.mul_scale_round(self.tint).saturating_add(channel::<3>(texels).mul_scale_round(self.fog))
    }

    #[inline(always)]
    fn over(&self, texels: u32x4, four: &mut [Pixel; 4], ceiling: Pair) {
        if texels == u32x4::ZERO {
            return;
        }
        let [first, second] = widen(texels);
        let (mut a, mut b) = (self.color(first), self.color(second));
        if !(self.is_opaque && all_opaque(texels)) {
            let [under_a, under_b] = pair::load(four);
            a = a.saturating_add(
                under_a.mul_scale_round(ALL - channel::<3>(first).mul_scale_round(self.cover)),
            );
            b = b.saturating_add(
                under_b.mul_scale_round(ALL - channel::<3>(second).mul_scale_round(self.cover)),
            );
        }
        pair::store(four, a.min(ceiling), b.min(ceiling));
    }
}

impl Canvas {
    /// Blends `count` texels. The slice goes on to a multiple of four.
    #[inline(never)]
    pub(super) fn blend_texels(&mut self, x: u32, y: u32, count: usize, texels: &[[u32; 4]], ink: &Ink) {
        if self.blend != Blend::Normal {
            return self.blend_texels_slowly(x, y, count, texels, ink);
        }
        let (ink, ceiling, whole) = (*ink, pair::every(self.ceiling), count / 4);
        let row = self.pixels[(y * self.size.x + x) as usize..].as_chunks_mut().0;
        for (four, texels) in row[..whole].iter_mut().zip(texels) {
            ink.over((*texels).into(), four, ceiling);
        }
        if !count.is_multiple_of(4) {
            let inside = i32x4::from([0, 1, 2, 3]).simd_lt(splat::<_, i32x4>(count as i32 % 4));
            ink.over(u32x4::from(texels[whole]) & inside.cast_unsigned(), &mut row[whole], ceiling);
        }
    }

    #[cold]
    fn blend_texels_slowly(&mut self, x: u32, y: u32, count: usize, texels: &[[u32; 4]], ink: &Ink) {
        let mut finished = std::mem::take(&mut self.finished);
        finished.resize(finished.len().max(count + 3), [0; 4]);
        for (four, texels) in finished.as_chunks_mut().0.iter_mut().zip(&texels[..count.div_ceil(4)]) {
            let [first, second] = widen((*texels).into());
            pair::store(four, ink.color(first), ink.color(second));
        }
        self.blend_pixels(x, y, &finished[..count], 1.0);
        self.finished = finished;
    }

    #[inline(never)]
    pub(super) fn blend_pixels(&mut self, x: u32, y: u32, pixels: &[Pixel], opacity: f32) {
        let (blend, ceiling, opacity) = (self.blend, pair::every(self.ceiling), pair::share(opacity));
        let row = &mut self.pixels[(y * self.size.x + x) as usize..][..pixels.len()];
        let ((pairs, last), (sources, last_source)) = (row.as_chunks_mut::<2>(), pixels.as_chunks::<2>());
        for (pair, source) in pairs.iter_mut().zip(sources) {
            let source = must_cast::<_, Pair>(*source).mul_scale_round(opacity);
            *pair = must_cast(combine(blend, source, must_cast(*pair)).min(ceiling));
        }
        if let ([pixel], [source]) = (last, last_source) {
            let both = combine(blend, twice(*source).mul_scale_round(opacity), twice(*pixel));
            *pixel = must_cast::<_, [Pixel; 2]>(both.min(ceiling))[0];
        }
    }
}

#[inline(always)]
fn combine(blend: Blend, source: Pair, under: Pair) -> Pair {
    let (shares, part) = (to_shares(source), |share: Pair| under.mul_scale_round(share));
    let alpha = channel::<3>(shares);
    match blend {
        Blend::Normal => source.saturating_add(part(ALL - alpha)),
        Blend::Add => {
            under.saturating_add(source & const { Pair::from_array([!0, !0, !0, 0, !0, !0, !0, 0]) })
        }
        Blend::Multiply => part(shares).saturating_add(part(ALL - alpha)),
        Blend::Screen => source.min(WHITE).saturating_add(part(ALL - shares)),
        Blend::Erase => part(ALL - alpha),
        Blend::Keep => part(alpha),
        Blend::Replace => source,
    }
}
