//! Halving and doubling a picture smoothly, with the same weights on both renderers.

use crate::render::{Band, Blend, Canvas, Gpu, Pixel, Target};
use bytemuck::must_cast;
use kineo_core::math::UVec2;
use kineo_soft::canvas::pair::{self, Pair};

/// The most pixels that a kernel reaches past an edge.
const REACH: usize = 8;

/// A filter, applied down and then across. Past the edges, the picture goes on as its last pixel.
#[derive(Clone, Copy)]
pub(super) struct Kernel<'a> {
    /// The weights for even and odd pixels of the result.
    pub(super) weights: [&'a [f32]; 2],
    /// How far before the pixel's own place the first weight applies.
    pub(super) before: usize,
    /// Pixels of the source to two of the result.
    pub(super) stride: usize,
}

const HALVES: &[f32] = &[0.125, 0.375, 0.375, 0.125];
pub(super) const HALVE: Kernel = Kernel { weights: [HALVES, HALVES], before: 1, stride: 4 };
pub(super) const DOUBLE: Kernel =
    Kernel { weights: [&[0.375, 0.5, 0.125], &[0.125, 0.5, 0.375]], before: 1, stride: 1 };

pub(super) fn half(size: UVec2) -> UVec2 {
    (size + 1) / 2
}

/// Filters `source` into `result`, keeping `kept` of what that held.
pub(super) fn filter(source: &Canvas, result: &mut Canvas, kernel: Kernel, kept: f32) {
    let (width, last) = (source.size().x as usize, source.size().y as usize - 1);
    let weight = |weight: f32| [(weight * (1.0 - kept) * 32768.0) as i16; 4];
    let mut across = [Pair::ZERO; 2 * REACH];
    for (pair, (&even, &odd)) in across.iter_mut().zip(kernel.weights[0].iter().zip(kernel.weights[1])) {
        *pair = must_cast([weight(even), weight(odd)]);
    }
    let across = &across[..kernel.weights[0].len()];
    let (kept, stride) = (pair::share(kept), kernel.stride);
    let filter_row = |band: &mut Band, y: u32, line: &mut [[Pixel; 4]]| {
        line.fill(const { [[0; 4]; 4] });
        for (tap, &weight) in kernel.weights[y as usize % 2].iter().enumerate() {
            let row = (y as usize * stride / 2 + tap).saturating_sub(kernel.before).min(last);
            add_row(&mut line[REACH / 4..], source.fours(row as u32), pair::share(weight));
        }
        let line = line.as_flattened_mut();
        let (first, end) = (line[REACH], line[REACH + width - 1]);
        line[..REACH].fill(first);
        line[REACH + width..].fill(end);
        let line = &line[REACH - kernel.before..];
        let two = |pair: usize, old: Pair| {
            let (even, odd) = (&line[pair * stride..], &line[pair * stride + stride / 2..]);
            let mut sum = old.mul_scale_round(kept);
            for ((&even, &odd), &weight) in even.iter().zip(odd).zip(across) {
                sum = sum.saturating_add(pair::join(even, odd).mul_scale_round(weight));
            }
            sum
        };
        band.change_row(y, |number, four| {
            let [first, second] = pair::load(four);
            pair::store(four, two(number * 2, first), two(number * 2 + 1, second));
        });
    };
    let room = (width.div_ceil(4) + REACH) * 4;
    result
        .each_row(&|band, y| band.with_spare(room, |band, line| filter_row(band, y, line.as_chunks_mut().0)));
}

#[inline(never)]
fn add_row(sums: &mut [[Pixel; 4]], row: &[[Pixel; 4]], weight: Pair) {
    for (sum, four) in sums.iter_mut().zip(row) {
        let ([a, b], [c, d]) = (pair::load(sum), pair::load(four));
        pair::store(
            sum,
            a.saturating_add(c.mul_scale_round(weight)),
            b.saturating_add(d.mul_scale_round(weight)),
        );
    }
}

/// [`filter`] on GL with [`HALVE`] or [`DOUBLE`], as four smooth samples, into the current target.
pub(super) fn resample(gpu: &mut Gpu, source: &Target, halve: bool, kept: f32) {
    const SHADER: &str = "uniform vec4 u[1];void main(){\
        vec2 p=kineo_pixel()*u[0].x,d=u[0].yy,e=d*vec2(1,-1);\
        vec4 c=(kineo_at(p+d)+kineo_at(p-d)+kineo_at(p+e)+kineo_at(p-e))/4.;\
        o=kineo_finish(u[0].z>0.?vec4(c.rgb,1)*(1.-u[0].z):c);}";
    let (scale, spread) = if halve { (2.0, 0.75) } else { (0.5, 0.5) };
    gpu.pen.blend = if kept > 0.0 { Blend::Normal } else { Blend::Replace };
    super::cover::<Kernel>(gpu, SHADER, &[scale, spread, kept, 0.0], source);
}
