//! Halving and doubling a picture smoothly, with the same weights on both renderers.

use crate::render::{Band, Blend, Canvas, Gpu, Pixel, Target};
use fearless_simd::{dispatch, prelude::*};
use kineo_core::math::UVec2;
use kineo_soft::canvas::shares::{every, interleave, read, read_group, scaled, to_share, write_group};

/// The most pixels that a kernel reaches past an edge.
const REACH: usize = 8;
/// The most pixels of the source that a last group reads past the end of a row.
const OVERRUN: usize = 48;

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
    let mut across = [[[0; 4]; 2]; 2 * REACH];
    for (pair, (&even, &odd)) in across.iter_mut().zip(kernel.weights[0].iter().zip(kernel.weights[1])) {
        *pair = [even, odd].map(|weight| [to_share(weight * (1.0 - kept)); 4]);
    }
    let filter = Filter { source, kernel, across: &across[..kernel.weights[0].len()], kept: to_share(kept) };
    result.each_row(&|band, y| {
        band.with_spare(source.size().x as usize + 2 * REACH + OVERRUN, |band, line| {
            dispatch!(band.level, simd => filter.row(simd, band, y, line));
        });
    });
}

struct Filter<'a> {
    source: &'a Canvas,
    kernel: Kernel<'a>,
    /// The shares for an even pixel and an odd one.
    across: &'a [[Pixel; 2]],
    kept: i16,
}

impl Filter<'_> {
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, band: &mut Band, y: u32, line: &mut [Pixel]) {
        let (Kernel { weights, before, stride }, size) = (self.kernel, self.source.size());
        let (width, lanes, kept) = (size.x as usize, S::f32s::LEN, S::i16s::splat(simd, self.kept));
        bytemuck::fill_zeroes(line);
        for (tap, &weight) in weights[y as usize % 2].iter().enumerate() {
            let row = (y as usize * stride / 2 + tap).saturating_sub(before).min(size.y as usize - 1);
            let (row, weight) = (self.source.padded_row(row as u32), S::i16s::splat(simd, to_share(weight)));
            for x in (0..width.div_ceil(lanes)).map(|group| group * lanes) {
                let ([a, b], [c, d]) = (read_group(simd, line, REACH + x), read_group(simd, row, x));
                let sums =
                    [a.saturating_add(scaled::<S>(c, weight)), b.saturating_add(scaled::<S>(d, weight))];
                write_group::<S>(sums, line, REACH + x);
            }
        }
        let (first, last) = (line[REACH], line[REACH + width - 1]);
        line[..REACH].fill(first);
        line[REACH + width..][..REACH].fill(last);
        band.change_row(
            simd,
            y,
            #[inline(always)]
            |x, [low, high]| {
                let (mut low, mut high) = (scaled::<S>(low, kept), scaled::<S>(high, kept));
                for (at, &[even, odd]) in (REACH - before + x * stride / 2..).zip(self.across) {
                    let [weight, _] = interleave::<S>(every(simd, even), every(simd, odd));
                    let [left, right] = match stride {
                        1 => interleave::<S>(read(simd, line, at), read(simd, line, at)),
                        2 => read_group(simd, line, at),
                        _ => [every_other(simd, line, at), every_other(simd, line, at + lanes)],
                    };
                    low = low.saturating_add(scaled::<S>(left, weight));
                    high = high.saturating_add(scaled::<S>(right, weight));
                }
                [low, high]
            },
        );
    }
}

#[inline(always)]
fn every_other<S: Simd>(simd: S, line: &[Pixel], at: usize) -> S::i16s {
    let [low, high] = read_group(simd, line, at);
    low.bitcast::<S::u64s>().deinterleave(high.bitcast::<S::u64s>()).0.bitcast()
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
