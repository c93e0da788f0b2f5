//! The common case: a quad that is not turned.
//!
//! Every row of it takes the same columns of its source, so each row of texels is stretched once,
//! however many rows of pixels show it.

use super::ink::Ink;
use super::sampler::{between, gather, weights};
use super::{Area, Canvas, Sampler};
use crate::blend::Channels;
use crate::raster::{floats, whole};
use kineo_core::Filter;
use kineo_core::frame::NEAREST_BIAS;
use kineo_core::math::{Vec2, vec2};
use wide::f32x4;

/// Room to work in.
#[derive(Default)]
pub(super) struct Rows {
    /// For each four pixels: their texels, and the weights of the next ones.
    columns: Vec<([u32; 4], Channels)>,
    /// Stretched rows of texels: an even one and an odd one.
    stretched: [Vec<[u32; 4]>; 2],
    pub(super) mixed: Vec<[u32; 4]>,
}

impl Canvas {
    /// Fills `area`, whose first pixel shows the texel coordinates `start`. They change by `step`.
    #[inline(never)]
    pub(super) fn upright(&mut self, area: Area, sampler: &Sampler, start: Vec2, step: Vec2, ink: &Ink) {
        let (count, last) = ((area.max.x - area.min.x) as usize, sampler.size.as_vec2() - 1.0);
        let (fours, centered) = (count.div_ceil(4), start - 0.5);
        let on_grid = step.abs() == Vec2::ONE && centered == vec2(centered.x.floor(), centered.y.floor());
        let smooth = sampler.filter == Filter::Linear && !on_grid;
        let start = if smooth { centered } else { start + NEAREST_BIAS };
        let in_place = !smooth && step.x == 1.0 && start.x >= 0.0 && start.x + count as f32 <= last.x + 2.0;

        let mut rows = std::mem::take(&mut self.rows);
        let Rows { columns, stretched: [even, odd], mixed } = &mut rows;
        columns.clear();
        columns.extend((0..fours).map(|four| {
            let lanes = floats((four * 4) as f32) + f32x4::from([0.0, 1.0, 2.0, 3.0]);
            let u = (lanes * floats(step.x) + floats(start.x)).fast_max(f32x4::ZERO).fast_min(floats(last.x));
            (whole(u.floor()).to_array(), weights(u - u.floor()))
        }));
        for row in [&mut *even, &mut *odd, &mut *mixed] {
            row.resize(row.len().max(fours), [0; 4]);
        }
        let (stretched, mut held) = ([&mut even[..fours], &mut odd[..fours]], [usize::MAX; 2]);
        for y in area.min.y..area.max.y {
            let v = (start.y + step.y * (y - area.min.y) as f32).max(0.0).min(last.y);
            let (top, down) = (v as usize, if smooth { v - v.floor() } else { 0.0 });
            if in_place
                && let Some(texels) =
                    sampler.texels[top * sampler.stride + start.x as usize..].get(..fours * 4)
            {
                self.blend_texels(area.min.x, y, count, texels.as_chunks().0, ink);
                continue;
            }
            for row in top..top + 1 + usize::from(down > 0.0) {
                if std::mem::replace(&mut held[row % 2], row) != row {
                    stretch(&sampler.texels[row * sampler.stride..], columns, smooth, stretched[row % 2]);
                }
            }
            let mut texels = &*stretched[top % 2];
            if down > 0.0 {
                mix(texels, stretched[(top + 1) % 2], weights(floats(down)), mixed);
                texels = mixed;
            }
            self.blend_texels(area.min.x, y, count, texels, ink);
        }
        self.rows = rows;
    }
}

#[inline(never)]
fn stretch(texels: &[u32], columns: &[([u32; 4], Channels)], smooth: bool, row: &mut [[u32; 4]]) {
    if !smooth {
        return row
            .iter_mut()
            .zip(columns)
            .for_each(|(four, column)| *four = gather(texels, column.0).to_array());
    }
    for (four, &(places, weights)) in row.iter_mut().zip(columns) {
        let first = places[0] as usize;
        let mixed = match texels.get(first..first.wrapping_add(5)) {
            // Nothing to mix is the commonest case of all, in layers that are mostly sky.
            Some(&[a, b, c, d, e]) if places[3].wrapping_sub(places[0]) <= 3 && a | b | c | d | e == 0 => {
                *four = [0, 0, 0, 0];
                continue;
            }
            _ => between(texels, places, weights),
        };
        *four = mixed.pixels().to_array();
    }
}

#[inline(never)]
fn mix(upper: &[[u32; 4]], lower: &[[u32; 4]], weight: Channels, mixed: &mut [[u32; 4]]) {
    for (mixed, (upper, lower)) in mixed.iter_mut().zip(upper.iter().zip(lower)) {
        *mixed =
            Channels::of((*upper).into()).towards(Channels::of((*lower).into()), weight).pixels().to_array();
    }
}
