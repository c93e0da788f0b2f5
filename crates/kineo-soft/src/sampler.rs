//! Reads a rectangle of texels at any points.

use crate::blend::Channels;
use crate::vector::{each_lane, fitted, lanes};
use bytemuck::must_cast;
use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use glam::Vec4;
use kineo_core::Filter;
use kineo_core::frame::NEAREST_BIAS;
use kineo_core::math::{UVec2, Vec2, splat, uvec2};

/// What lies past the edges of a [`Sampler`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The nearest texel of the edge.
    Clamp,
    /// Copies of it.
    Repeat,
    /// Copies of it, every other one a mirror image.
    Mirror,
}

/// A rectangle of premultiplied texels, and how it is read.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    /// From its top left texel on.
    pub texels: &'a [u32],
    /// The texels from the start of one row to the next.
    pub stride: usize,
    /// Width and height.
    pub size: UVec2,
    /// How it is read between texels.
    pub filter: Filter,
    /// How it is read past its edges.
    pub wrap: Wrap,
}

impl<'a> Sampler<'a> {
    /// The left, top, width and height `rect` of a page that is `width` texels wide, clamped at its edges.
    #[inline(always)]
    pub fn of_page(page: &'a [u32], width: u32, rect: [u32; 4], filter: Filter) -> Sampler<'a> {
        let (texels, size) = (&page[(rect[1] * width + rect[0]) as usize..], uvec2(rect[2], rect[3]));
        Sampler { texels, stride: width as usize, size, filter, wrap: Wrap::Clamp }
    }

    /// The premultiplied colour at a point, in texels from the top left corner.
    pub fn sample(&self, at: Vec2) -> Vec4 {
        let [r, g, b, a] = self.four(splat(at.x), splat(at.y)).to_array()[0].to_le_bytes();
        Vec4::new(r.into(), g.into(), b.into(), a.into()) / 255.0
    }

    /// The texels at four points.
    #[inline]
    pub fn four(&self, u: wide::f32x4, v: wide::f32x4) -> wide::u32x4 {
        #[inline(always)]
        fn read<S: Simd>(simd: S, sampler: &Sampler, u: [f32; 4], v: [f32; 4]) -> wide::u32x4 {
            let (u, v) = (S::f32s::block_splat(u.simd_into(simd)), S::f32s::block_splat(v.simd_into(simd)));
            let texels = sampler.read::<S>(u, v).pixels();
            [texels[0], texels[1], texels[2], texels[3]].into()
        }
        dispatch!(fitted(Level::new(), 4), simd => read(simd, self, u.to_array(), v.to_array()))
    }

    /// What is added to a point to give the coordinates of its first texel.
    #[inline(always)]
    pub(crate) fn bias(&self) -> f32 {
        if self.filter == Filter::Nearest { NEAREST_BIAS } else { -0.5 }
    }

    /// The texels at a group of points.
    #[inline(always)]
    pub(crate) fn read<S: Simd>(&self, u: S::f32s, v: S::f32s) -> Channels<S> {
        let (u, v) = (self.fixed::<S>(u, self.size.x), self.fixed::<S>(v, self.size.y));
        let upper = (v >> 8) * self.stride as u32 + (u >> 8);
        if self.filter == Filter::Nearest {
            let mut texels = upper;
            each_lane!(S, lane => texels[lane] = self.texels[upper[lane] as usize]);
            return Channels::of(texels);
        }
        // Each texel with the next, and the two below them. At an edge the weight is 0, so any will do.
        let (zero, half, stride) = (S::u64s::splat(u.token(), 0), lanes::<S>() / 2, self.stride & 0xfff_ffff);
        let (mut above, mut below) = ([zero, zero], [zero, zero]);
        if upper.cast_signed().simd_lt(self.texels.len() as i32 - stride as i32 - 1).all_true() {
            each_lane!(S, lane => {
                // Hiding the high bits lets the compiler see that the sum cannot overflow.
                let place = (upper[lane] & 0xfff_ffff) as usize;
                let square = &self.texels[place..place + stride + 2];
                above[lane / half][lane % half] = must_cast([square[0], square[1]]);
                below[lane / half][lane % half] = must_cast([square[stride], square[stride + 1]]);
            });
        } else {
            each_lane!(S, lane => {
                above[lane / half][lane % half] = pair_at_end(self.texels, upper[lane] as usize);
                below[lane / half][lane % half] = pair_at_end(self.texels, upper[lane] as usize + stride);
            });
        }
        let sideways = fractions::<S>(u);
        between::<S>(above, sideways).towards(between::<S>(below, sideways), fractions::<S>(v))
    }

    /// Coordinates in 256ths of a texel, from the first texel to the last.
    #[inline(always)]
    fn fixed<S: Simd>(&self, at: S::f32s, texels: u32) -> S::u32s {
        // Adding it leaves a whole number in the low bits.
        const ROUNDER: f32 = 8_388_608.0;
        let side = texels as f32;
        let at = match self.wrap {
            Wrap::Clamp => at,
            Wrap::Repeat => at - (at / side).floor() * side,
            Wrap::Mirror => -(at - (at / (side + side)).floor() * (side + side) - side).abs() + side,
        };
        // The nearest texel is found by rounding down, and weights by rounding to the nearest.
        let bias = self.bias() * 256.0 - if self.filter == Filter::Nearest { 0.5 } else { 0.0 };
        let (bits, zero) = ((at * 256.0 + bias + ROUNDER).bitcast::<S::i32s>(), ROUNDER.to_bits() as i32);
        (bits.max(zero) - zero).min((texels as i32 - 1) << 8).cast_unsigned()
    }
}

/// Mixes the two texels of each pair.
#[inline(always)]
fn between<S: Simd>([first, second]: [S::u64s; 2], weights: S::u32s) -> Channels<S> {
    let (left, right) = first.bitcast::<S::u32s>().deinterleave(second.bitcast::<S::u32s>());
    Channels::of(left).towards(Channels::of(right), weights)
}

/// Two texels that may lie past the end of their page.
#[cold]
#[inline(never)]
fn pair_at_end(texels: &[u32], place: usize) -> u64 {
    must_cast([place, place + 1].map(|place| texels.get(place).copied().unwrap_or(0)))
}

/// The low byte of each word, as a weight.
#[inline(always)]
fn fractions<S: Simd>(fixed: S::u32s) -> S::u32s {
    let bytes = u8x16::simd_from(fixed.token(), [0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13]);
    fixed.swizzle_dyn_within_blocks(S::u8s::block_splat(bytes)) & 0x00ff_00ff
}
