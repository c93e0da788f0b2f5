//! Arithmetic on a group of premultiplied pixels.

use crate::vector::whole;
use fearless_simd::{prelude::*, u8x16};

/// Red and blue, then green and alpha, each channel in 16 bits.
#[derive(Clone, Copy)]
pub(crate) struct Channels<S: Simd>(S::u16s, S::u16s);

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub(crate) fn of(pixels: S::u32s) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Channels(pairs & 255, pairs >> 8)
    }

    #[inline(always)]
    pub(crate) fn pixels(self) -> S::u32s {
        (self.0 | self.1 << 8).bitcast()
    }

    /// Turns bytes into factors out of 256, so that 255 changes nothing.
    #[inline(always)]
    pub(crate) fn as_factors(self) -> Self {
        Channels(self.0 + (self.0 >> 7), self.1 + (self.1 >> 7))
    }

    #[inline(always)]
    pub(crate) fn times(self, factors: Self) -> Self {
        Channels(shrink::<S>(self.0 * factors.0), shrink::<S>(self.1 * factors.1))
    }

    /// Goes from `self` to `other` by the [`weights`] of each pixel.
    #[inline(always)]
    pub(crate) fn towards(self, other: Self, weights: S::u32s) -> Self {
        let weights: S::u16s = weights.bitcast();
        Channels(
            shrink::<S>((self.0 << 8) + (other.0 - self.0) * weights),
            shrink::<S>((self.1 << 8) + (other.1 - self.1) * weights),
        )
    }
}

/// The constants of blending. A browser would make each anew at every use.
#[derive(Clone, Copy)]
pub(crate) struct Blender<S: Simd> {
    low_bytes: S::u16s,
    half: S::u16s,
}

impl<S: Simd> Blender<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        std::hint::black_box(Blender {
            low_bytes: S::u16s::splat(simd, 255),
            half: S::u16s::splat(simd, 128),
        })
    }

    /// Shows `behind` through whatever `front` leaves uncovered.
    #[inline(always)]
    pub(crate) fn under(self, front: S::u32s, behind: S::u32s) -> S::u32s {
        let alphas =
            u8x16::simd_from(front.token(), [3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15]);
        let uncovered =
            (!front).swizzle_dyn_within_blocks(S::u8s::block_splat(alphas)).bitcast::<S::u16s>() >> 8;
        let behind: S::u16s = behind.bitcast();
        let factor = uncovered + (uncovered >> 7);
        // Green and alpha end up in the high bytes, where they belong.
        let added = (((behind & self.low_bytes) * factor + self.half) >> 8)
            | (((behind >> 8) * factor + self.half) & !self.low_bytes);
        front.bitcast::<S::u8s>().saturating_add(added.bitcast::<S::u8s>()).bitcast()
    }
}

/// Shares from 0 to 1 as factors out of 256, in both halves of each word.
#[inline(always)]
pub(crate) fn weights<S: Simd>(shares: S::f32s) -> S::u32s {
    let factors = whole::<S>(shares * 256.0);
    factors | factors << 16
}

#[inline(always)]
fn shrink<S: Simd>(product: S::u16s) -> S::u16s {
    (product + 128) >> 8
}

#[inline(always)]
pub(crate) fn all_opaque<S: Simd>(pixels: S::u32s) -> bool {
    let full = pixels.bitcast::<S::u8s>().simd_eq(255).to_bitmask();
    let alphas = 0x8888_8888_8888_8888 >> (64 - S::u8s::LEN);
    full & alphas == alphas
}
