//! Finds the pixels of a quad and the texels that they show.

use crate::blend::{Channels, weights};
use crate::columns::{Columns, MOST_TEXELS};
use crate::sampler::Sampler;
use crate::surface::Strip;
use crate::vector::{below, counting, lanes};
use crate::{Item, Pages};
use fearless_simd::prelude::*;
use kineo_core::Filter;
use kineo_core::frame::Texels;
use kineo_core::math::{Mat2, splat, vec2};
use wide::f32x4;

#[inline(always)]
pub(crate) fn draw<S: Simd>(simd: S, strip: &mut Strip, room: &mut Vec<u32>, item: &Item, pages: Pages) {
    let (quad, outline, [left, top, right, bottom]) = (&item.quad, Outline::new(item), item.bounds);
    let rows = top.max(strip.rows.start)..bottom.min(strip.rows.end);
    let rect @ [_, _, width, height] = quad.source.rect();
    let [origin, across, down, _] = quad.corners;
    let to_texels =
        Mat2::from_cols((across - origin) / width as f32, (down - origin) / height as f32).inverse();
    let mut sampler = None;
    if let Some(binding) = quad.source.binding().map(|binding| pages.bindings[binding as usize]) {
        let texture = &pages.textures[binding.texture as usize];
        let Texels::Memory(page) = &texture.texels else { return };
        let on_grid = to_texels.abs() == Mat2::IDENTITY && origin == vec2(origin.x.floor(), origin.y.floor());
        let filter = if on_grid { Filter::Nearest } else { binding.filter };
        sampler = Some(Sampler::of_page(page, texture.size.x, rect, filter));
    }
    let (step, color) = (to_texels.x_axis, S::u32s::splat(simd, quad.color));
    let (tint, is_white) = (Channels::<S>::of(color).as_factors(), quad.color == !0);
    let tinted = |pixels: Channels<S>| if is_white { pixels } else { pixels.times(tint) }.pixels();
    // The texel coordinates of the first pixel of a row of the quad's bounds.
    let row_start = |y: u32| to_texels * (vec2(left as f32 + 0.5, y as f32 + 0.5) - origin);

    if let Some(sampler) = &sampler
        && (outline.upright && step.y == 0.0 && step.x.abs() <= MOST_TEXELS)
    {
        let columns =
            Columns::new(simd, room, sampler, left as usize..right as usize, (row_start(top).x, step.x));
        let (first, last) = (row_start(top).y + sampler.bias(), height as f32 - 1.0);
        let level = |y: u32| between(first + to_texels.y_axis.y * (y - top) as f32, last);
        let row = |level: f32| columns.row(level as usize);
        if sampler.filter == Filter::Nearest {
            return strip.fill(
                simd,
                rows,
                left..right,
                #[inline(always)]
                |y| {
                    let row = row(level(y));
                    #[inline(always)]
                    move |group| {
                        let texels = columns.nearest(simd, row, group);
                        if is_white {
                            return texels;
                        }
                        // Otherwise the compiler tints every group, and then chooses.
                        std::hint::cold_path();
                        Channels::of(texels).times(tint).pixels()
                    }
                },
            );
        }
        return strip.fill(
            simd,
            rows,
            left..right,
            #[inline(always)]
            |y| {
                let level = level(y);
                let (upper, lower) = (row(level), row(between(level + 1.0, last)));
                let down = weights::<S>(S::f32s::splat(simd, level - level.floor()));
                #[inline(always)]
                move |group| {
                    tinted(
                        columns.smooth(simd, upper, group).towards(columns.smooth(simd, lower, group), down),
                    )
                }
            },
        );
    }
    for y in rows {
        let (from, to) = if outline.upright { (left, right) } else { outline.span(y) };
        if from < to {
            strip.fill(
                simd,
                y..y + 1,
                from..to,
                #[inline(always)]
                |y| {
                    let start = row_start(y);
                    #[inline(always)]
                    move |group| {
                        let x = counting(simd, (group * lanes::<S>()) as i32);
                        let along = (x - left as i32).to_float::<S::f32s>();
                        let pixels = match &sampler {
                            Some(sampler) => {
                                tinted(sampler.read::<S>(along * step.x + start.x, along * step.y + start.y))
                            }
                            None => color,
                        };
                        pixels & below::<S>(x - from as i32, (to - from) as i32)
                    }
                },
            );
        }
    }
}

/// Limits a number to the range from 0 to `last`.
#[inline(always)]
pub(crate) fn between(number: f32, last: f32) -> f32 {
    let number = if number > 0.0 { number } else { 0.0 };
    if number < last { number } else { last }
}

#[inline(always)]
pub(crate) fn floats(value: f32) -> f32x4 {
    splat(value)
}

/// The four edges of a convex quad, each from its upper end, so that quads that share an edge
/// agree on it to the bit.
struct Outline {
    bounds: [u32; 4],
    upright: bool,
    x: f32x4,
    top: f32x4,
    bottom: f32x4,
    slope: f32x4,
}

impl Outline {
    #[inline(always)]
    fn new(item: &Item) -> Outline {
        let [a, b, d, c] = item.quad.corners;
        let (x0, y0) = (f32x4::from([a.x, b.x, c.x, d.x]), f32x4::from([a.y, b.y, c.y, d.y]));
        let (x1, y1) = (f32x4::from([b.x, c.x, d.x, a.x]), f32x4::from([b.y, c.y, d.y, a.y]));
        Outline {
            bounds: item.bounds,
            upright: (b, d) == (vec2(c.x, a.y), vec2(a.x, c.y)) || (d, b) == (vec2(c.x, a.y), vec2(a.x, c.y)),
            x: y0.simd_lt(y1).select(x0, x1),
            top: y0.fast_min(y1),
            bottom: y0.fast_max(y1),
            slope: (x1 - x0) / (y1 - y0),
        }
    }

    /// The pixels of a row whose centres are inside.
    #[inline(always)]
    fn span(&self, y: u32) -> (u32, u32) {
        let centre = floats(y as f32 + 0.5);
        let crosses = self.top.simd_le(centre) & centre.simd_lt(self.bottom);
        let crossings = self.x + (centre - self.top) * self.slope - floats(0.5);
        let left = crosses.select(crossings, floats(f32::MAX)).fast_reduce_min().ceil();
        let right = crosses.select(crossings, f32x4::ZERO).fast_reduce_max().ceil();
        ((left as u32).max(self.bounds[0]), (right as u32).min(self.bounds[2]))
    }
}
