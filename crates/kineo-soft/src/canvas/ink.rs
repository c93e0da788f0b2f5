//! Blends rows of texels and of pixels into a canvas.

use super::shares::{alphas, every, read, rest, scaled, to_share, to_shares, widen};
use super::{Band, Blend, ONE, Paint, Pixel, to_pixel};
use crate::blend::all_opaque;
use crate::vector::{WIDEST, below, counting, lanes, load};
use fearless_simd::{dispatch, prelude::*};
use glam::Vec4;

/// A paint at one thickness of fog.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    tint: Pixel,
    /// Added in proportion to a texel's alpha.
    fog: Pixel,
    /// How much an opaque texel hides, as a share.
    cover: i16,
}

impl Ink {
    pub(super) fn new(paint: &Paint, haze: f32) -> Ink {
        let (tint, thickness) = (paint.tint, haze.clamp(0.0, 1.0) * paint.fog.w);
        Ink {
            tint: to_pixel(tint * Vec4::splat(1.0 - thickness).with_w(1.0)),
            fog: to_pixel(paint.fog.with_w(0.0) * (thickness * tint.w)),
            cover: to_share(tint.w),
        }
    }

    #[inline(always)]
    fn color<S: Simd>(self, simd: S, texels: S::i16s) -> S::i16s {
        let fog = scaled::<S>(alphas::<S>(texels), every(simd, self.fog));
        scaled::<S>(texels, every(simd, self.tint)).saturating_add(fog)
    }

    /// Blends half a group.
    #[inline(always)]
    fn over<S: Simd>(self, simd: S, texels: S::i16s, hides: bool, channels: &mut [i16], ceiling: i16) {
        let mut color = self.color(simd, texels);
        if !hides {
            let shown = rest::<S>(scaled::<S>(alphas::<S>(texels), S::i16s::splat(simd, self.cover)));
            color = color.saturating_add(scaled::<S>(S::i16s::from_slice(simd, channels), shown));
        }
        color.min(ceiling).store_slice(channels);
    }

    #[inline(always)]
    fn row<S: Simd>(self, simd: S, row: &mut [Pixel], count: usize, texels: &[u32], ceiling: i16) {
        let lanes = lanes::<S>();
        for at in (0..count.div_ceil(lanes)).map(|group| group * lanes) {
            let (channels, mut texels) = (row[at..at + lanes].as_flattened_mut(), load(simd, texels, at));
            if at + lanes > count {
                texels &= below::<S>(counting(simd, 0), (count - at) as i32);
            }
            if texels.simd_eq(0).any_false() {
                let ([low, high], (first, second)) = (widen::<S>(texels), channels.split_at_mut(2 * lanes));
                let hides = self.cover == i16::MAX && all_opaque::<S>(texels);
                self.over(simd, low, hides, first, ceiling);
                self.over(simd, high, hides, second, ceiling);
            }
        }
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, texels: &[u32], pixels: &mut [Pixel]) {
        let lanes = lanes::<S>();
        for at in (0..pixels.len() / lanes).map(|group| group * lanes) {
            let (first, second) = pixels[at..at + lanes].as_flattened_mut().split_at_mut(2 * lanes);
            let [low, high] = widen::<S>(load(simd, texels, at));
            self.color(simd, low).store_slice(first);
            self.color(simd, high).store_slice(second);
        }
    }
}

impl Band<'_> {
    /// Blends `count` texels. The slice goes on to a multiple of [`WIDEST`].
    #[inline(never)]
    pub(super) fn blend_texels(&mut self, x: u32, y: u32, count: usize, texels: &[u32], ink: &Ink) {
        if self.blend != Blend::Normal {
            return self.blend_texels_slowly(x, y, count, texels, ink);
        }
        let (level, ceiling, row) = (self.level, self.ceiling, self.touch(x, y, count));
        dispatch!(level, simd => ink.row(simd, row, count, texels, ceiling));
    }

    #[cold]
    fn blend_texels_slowly(&mut self, x: u32, y: u32, count: usize, texels: &[u32], ink: &Ink) {
        let mut finished = std::mem::take(&mut self.room.finished);
        finished.resize(self.layout.stride, [0; 4]);
        dispatch!(self.level, simd => ink.finish(simd, texels, &mut finished[..count.next_multiple_of(WIDEST)]));
        self.blend_pixels(x, y, &finished[..count], 1.0);
        self.room.finished = finished;
    }

    /// Blends `count` pixels that `make` draws on a transparent row, which has room for a vector past them.
    #[inline(never)]
    pub(super) fn blend_made(&mut self, x: u32, y: u32, count: usize, make: &dyn Fn(&mut [Pixel])) {
        let mut row = std::mem::take(&mut self.room.finished);
        row.clear();
        row.resize(count + WIDEST, [0; 4]);
        make(&mut row);
        self.blend_pixels(x, y, &row[..count], 1.0);
        self.room.finished = row;
    }

    #[inline(never)]
    pub(super) fn blend_pixels(&mut self, x: u32, y: u32, pixels: &[Pixel], opacity: f32) {
        let (level, mode) =
            (self.level, Mode { blend: self.blend, opacity: to_share(opacity), ceiling: self.ceiling });
        let row = self.touch(x, y, pixels.len());
        dispatch!(level, simd => mode.row(simd, row, pixels));
    }
}

#[derive(Clone, Copy)]
struct Mode {
    blend: Blend,
    opacity: i16,
    ceiling: i16,
}

impl Mode {
    #[inline(always)]
    fn row<S: Simd>(self, simd: S, row: &mut [Pixel], pixels: &[Pixel]) {
        let (half, row) = (lanes::<S>() / 2, &mut row[..pixels.len()]);
        let starts = (0..pixels.len() / half).map(|vector| vector * half);
        if self.blend == Blend::Normal && self.opacity == i16::MAX {
            for at in starts {
                let blended = over::<S>(read(simd, pixels, at), read(simd, row, at)).min(self.ceiling);
                blended.store_slice(row[at..at + half].as_flattened_mut());
            }
        } else {
            for at in starts {
                self.combine(simd, read(simd, pixels, at), read(simd, row, at))
                    .store_slice(row[at..at + half].as_flattened_mut());
            }
        }
        for at in pixels.len() / half * half..pixels.len() {
            let blended = self.combine(simd, every(simd, pixels[at]), every(simd, row[at]));
            row[at] = bytemuck::must_cast(blended.bitcast::<S::u64s>()[0]);
        }
    }

    #[inline(always)]
    fn combine<S: Simd>(self, simd: S, mut source: S::i16s, under: S::i16s) -> S::i16s {
        if self.opacity != i16::MAX {
            source = scaled::<S>(source, S::i16s::splat(simd, self.opacity));
        }
        let shares = to_shares::<S>(source);
        let alpha = alphas::<S>(shares);
        let (kept, added) = match self.blend {
            Blend::Normal => (rest::<S>(alpha), source),
            Blend::Add => {
                return under.saturating_add(source & every(simd, [!0, !0, !0, 0])).min(self.ceiling);
            }
            Blend::Multiply => (rest::<S>(alpha), scaled::<S>(under, shares)),
            Blend::Screen => (rest::<S>(shares), source.min(ONE)),
            Blend::Erase => (rest::<S>(alpha), S::i16s::splat(simd, 0)),
            Blend::Keep => (alpha, S::i16s::splat(simd, 0)),
            Blend::Replace => return source.min(self.ceiling),
        };
        added.saturating_add(scaled::<S>(under, kept)).min(self.ceiling)
    }
}

#[inline(always)]
pub(super) fn over<S: Simd>(source: S::i16s, under: S::i16s) -> S::i16s {
    source.saturating_add(scaled::<S>(under, rest::<S>(alphas::<S>(to_shares::<S>(source)))))
}
