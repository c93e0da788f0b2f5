//! Quads that are not turned. Each row of texels is stretched once, however many rows of pixels show it.

use super::ink::Ink;
use super::{Area, Band, Sampler};
use crate::blend::{Channels, weights};
use crate::columns::{Columns, MOST_TEXELS};
use crate::raster::between;
use crate::vector::{WIDEST, lanes, load, store};
use fearless_simd::{dispatch, prelude::*};
use glam::Vec3;
use kineo_core::Filter;
use kineo_core::math::{Vec2, vec2};

impl Band<'_> {
    /// Fills `area`, whose first pixel shows the texel coordinates `start`. They change by `step`.
    #[inline(never)]
    pub(super) fn upright(&mut self, area: Area, sampler: &Sampler, start: Vec2, step: Vec2, ink: &Ink) {
        let centered = start - 0.5;
        let on_grid = step.abs() == Vec2::ONE && centered == vec2(centered.x.floor(), centered.y.floor());
        let sampler = Sampler { filter: if on_grid { Filter::Nearest } else { sampler.filter }, ..*sampler };
        let (mut columns, mut texels) =
            (std::mem::take(&mut self.room.columns), std::mem::take(&mut self.room.texels));
        texels.resize(3 * self.layout.stride, 0);
        if step.x.abs() <= MOST_TEXELS {
            dispatch!(self.level, simd => self.stretch(simd, area, &sampler, [start, step], ink, [&mut columns, &mut texels]));
        } else {
            // Shrunk this much, its rows share no texels.
            for y in self.rows_of(area) {
                let first = start + vec2(0.0, step.y * (y - area.min.y) as f32);
                let count = (area.max.x - area.min.x) as usize;
                self.sample_row(&sampler, first.extend(1.0), Vec3::X * step.x, count, &mut texels);
                self.blend_texels(area.min.x, y, count, &texels, ink);
            }
        }
        (self.room.columns, self.room.texels) = (columns, texels);
    }

    #[inline(always)]
    fn stretch<S: Simd>(
        &mut self,
        simd: S,
        area: Area,
        sampler: &Sampler,
        [start, step]: [Vec2; 2],
        ink: &Ink,
        [columns, room]: [&mut Vec<u32>; 2],
    ) {
        let (count, lanes) = ((area.max.x - area.min.x) as usize, lanes::<S>());
        let (is_smooth, first) = (sampler.filter == Filter::Linear, start + sampler.bias());
        let (last, padded) = (sampler.size.as_vec2() - 1.0, count.next_multiple_of(WIDEST));
        let in_place =
            !is_smooth && step.x == 1.0 && first.x >= 0.0 && first.x + count as f32 <= last.x + 2.0;
        let columns = Columns::new(simd, columns, sampler, 0..count, (start.x, step.x));
        // An even row of texels, an odd one, and the two mixed.
        let ((stretched, mixed), mut held) = (room.split_at_mut(2 * padded), [usize::MAX; 2]);
        for y in self.rows_of(area) {
            let level = between(first.y + step.y * (y - area.min.y) as f32, last.y);
            let (top, down) = (level as usize, if is_smooth { level - level.floor() } else { 0.0 });
            if in_place
                && let Some(texels) = sampler.texels[top * sampler.stride + first.x as usize..].get(..padded)
            {
                self.blend_texels(area.min.x, y, count, texels, ink);
                continue;
            }
            for row in top..top + 1 + usize::from(down > 0.0) {
                if std::mem::replace(&mut held[row % 2], row) == row {
                    continue;
                }
                let (texels, line) = (columns.row(row), &mut stretched[row % 2 * padded..]);
                for group in 0..count.div_ceil(lanes) {
                    let pixels = match is_smooth {
                        true => columns.smooth(simd, texels, group).pixels(),
                        false => columns.nearest(simd, texels, group),
                    };
                    store::<S>(pixels, line, group * lanes);
                }
            }
            let mut texels = &stretched[top % 2 * padded..][..padded];
            if down > 0.0 {
                let (lower, weights) =
                    (&stretched[(top + 1) % 2 * padded..], weights::<S>(S::f32s::splat(simd, down)));
                for at in (0..count.div_ceil(lanes)).map(|group| group * lanes) {
                    let (upper, lower) =
                        (Channels::<S>::of(load(simd, texels, at)), Channels::of(load(simd, lower, at)));
                    store::<S>(upper.towards(lower, weights).pixels(), mixed, at);
                }
                texels = mixed;
            }
            self.blend_texels(area.min.x, y, count, texels, ink);
        }
    }
}
