//! Finds the pixels of a quad and the texels that they show.

use crate::Item;
use crate::blend::Channels;
use crate::surface::Surface;
use crate::upright::{Column, Upright};
use kineo_core::Filter;
use kineo_core::frame::{Frame, NEAREST_BIAS, Texels};
use kineo_core::math::{Mat2, splat, vec2};
use wide::{f32x4, i32x4, u32x4};

#[inline(never)]
pub(crate) fn draw(surface: &mut Surface, item: &Item, frame: &Frame, columns: &mut Vec<Column>) {
    let (quad, outline) = (&item.quad, Outline::new(item));
    let tint = Channels::of(splat(quad.color));
    let Some(binding) = quad.source.binding().map(|binding| frame.bindings[binding as usize]) else {
        return outline.fill(surface, |_| move |_| tint);
    };
    let texture = &frame.textures[binding.texture as usize];
    let Texels::Memory(page) = &texture.texels else { return };
    let [left, top, width, height] = quad.source.rect();
    let (stride, size) = (texture.size.x as usize, vec2(width as f32, height as f32));
    let texels = &page[top as usize * stride + left as usize..];
    let [origin, across, down, _] = quad.corners;
    let to_texels = Mat2::from_cols((across - origin) / size.x, (down - origin) / size.y).inverse();
    let (step, tint) = (to_texels.x_axis, tint.as_factors());
    let tinted = |pixels: Channels| if quad.color == !0 { pixels } else { pixels.times(tint) };
    // The texel coordinates of the first pixel of a row of the quad's bounds.
    let first = item.bounds[0] as f32;
    let row_start = |y: u32| to_texels * (vec2(first + 0.5, y as f32 + 0.5) - origin);
    let lanes =
        |x: u32| floats(x as i32 as f32) + f32x4::from([-first, 1.0 - first, 2.0 - first, 3.0 - first]);
    let within =
        |coordinates: f32x4, side: f32| coordinates.fast_max(f32x4::ZERO).fast_min(floats(side - 1.0));
    let on_grid = to_texels.abs() == Mat2::IDENTITY && origin == vec2(origin.x.floor(), origin.y.floor());
    let upright = Upright {
        texels: page,
        stride,
        source: [left, top, width, height],
        bounds: item.bounds,
        start: row_start(item.bounds[1]) + NEAREST_BIAS,
        step: vec2(step.x, to_texels.y_axis.y),
    };

    if binding.filter == Filter::Linear && !on_grid {
        outline.fill(surface, |y| {
            let start = row_start(y) - 0.5;
            #[inline(always)]
            move |x| {
                let (u, v) = (
                    within(lanes(x) * floats(step.x) + floats(start.x), size.x),
                    within(lanes(x) * floats(step.y) + floats(start.y), size.y),
                );
                let (u0, v0) = (u.floor(), v.floor());
                let (u1, v1) = (within(u0 + f32x4::ONE, size.x), within(v0 + f32x4::ONE, size.y));
                let sideways = Channels::uniform(whole((u - u0) * floats(256.0)));
                let row = |v: f32x4| {
                    let start = v * floats(stride as f32);
                    gather(texels, start + u0).towards(gather(texels, start + u1), sideways)
                };
                tinted(row(v0).towards(row(v1), Channels::uniform(whole((v - v0) * floats(256.0)))))
            }
        });
    } else if outline.upright && step.y == 0.0 && upright.is_possible() {
        upright.draw(surface, columns, tinted);
    } else {
        outline.fill(surface, |y| {
            let start = row_start(y) + NEAREST_BIAS;
            #[inline(always)]
            move |x| {
                let (u, v) = (
                    within(lanes(x) * floats(step.x) + floats(start.x), size.x),
                    within(lanes(x) * floats(step.y) + floats(start.y), size.y),
                );
                tinted(gather(texels, v.floor() * floats(stride as f32) + u.floor()))
            }
        });
    }
}

#[inline(always)]
pub(crate) fn floats(value: f32) -> f32x4 {
    splat(value)
}

/// Rounds numbers from 0 to 2^23 by the addition that leaves them in the low bits.
#[inline(always)]
pub(crate) fn whole(numbers: f32x4) -> u32x4 {
    (numbers + floats(8_388_608.0)).to_bits() & const { u32x4::splat(0x7f_ffff) }
}

#[inline(always)]
fn gather(texels: &[u32], places: f32x4) -> Channels {
    let [a, b, c, d] = whole(places).to_array();
    let texel = |place: u32| texels.get(place as usize).copied().unwrap_or(0);
    Channels::of([texel(a), texel(b), texel(c), texel(d)].into())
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
    fn span(&self, y: u32) -> (u32, u32) {
        let centre = floats(y as f32 + 0.5);
        let crosses = self.top.simd_le(centre) & centre.simd_lt(self.bottom);
        let crossings = (self.x + (centre - self.top) * self.slope - floats(0.5)).ceil();
        let left = crosses.select(crossings, floats(f32::MAX)).fast_reduce_min();
        let right = crosses.select(crossings, f32x4::ZERO).fast_reduce_max();
        ((left as u32).max(self.bounds[0]), (right as u32).min(self.bounds[2]))
    }

    /// `sampler` prepares, for a row, the function that samples it.
    #[inline(always)]
    fn fill<S: Fn(u32) -> Channels>(&self, surface: &mut Surface, sampler: impl Fn(u32) -> S) {
        for y in self.bounds[1]..self.bounds[3] {
            let (left, right) = if self.upright { (self.bounds[0], self.bounds[2]) } else { self.span(y) };
            if left < right {
                surface.fill(
                    y..y + 1,
                    left..right,
                    #[inline(always)]
                    |y| {
                        let (sample, lanes) = (sampler(y), i32x4::from([0, 1, 2, 3]));
                        let (from, to) = (
                            splat::<_, i32x4>(left as i32 - 1) - lanes,
                            splat::<_, i32x4>(right as i32) - lanes,
                        );
                        #[inline(always)]
                        move |group| {
                            let x: i32x4 = splat(group as i32 * 4);
                            sample(group as u32 * 4).masked(x.simd_gt(from) & x.simd_lt(to))
                        }
                    },
                );
            }
        }
    }
}
