//! Arithmetic on four premultiplied pixels at a time.

use bytemuck::must_cast;
use wide::{u8x16, u16x8, u32x4};

const LOW_BYTES: u16x8 = u16x8::splat(255);
const HALF: u16x8 = u16x8::splat(128);

/// Red and blue, then green and alpha, each channel in 16 bits.
#[derive(Clone, Copy)]
pub(crate) struct Channels(u16x8, u16x8);

impl Channels {
    #[inline(always)]
    pub(crate) fn of(pixels: u32x4) -> Channels {
        let pairs: u16x8 = must_cast(pixels);
        Channels(pairs & LOW_BYTES, pairs >> 8u32)
    }

    #[inline(always)]
    pub(crate) fn pixels(self) -> u32x4 {
        must_cast(self.0 | self.1 << 8u32)
    }

    /// From a factor per pixel, out of 256.
    #[inline(always)]
    pub(crate) fn uniform(factors: u32x4) -> Channels {
        let both = must_cast(factors | factors << 16u32);
        Channels(both, both)
    }

    /// Turns bytes into factors out of 256, so that 255 changes nothing.
    #[inline(always)]
    pub(crate) fn as_factors(self) -> Channels {
        Channels(self.0 + (self.0 >> 7u32), self.1 + (self.1 >> 7u32))
    }

    #[inline(always)]
    pub(crate) fn times(self, factors: Channels) -> Channels {
        Channels(shrink(self.0 * factors.0), shrink(self.1 * factors.1))
    }

    /// `self` where the weight is 0, `other` where it is 256.
    #[inline(always)]
    pub(crate) fn towards(self, other: Channels, weight: Channels) -> Channels {
        let lerp = |from: u16x8, to: u16x8| shrink((from << 8u32) + (to - from) * weight.0);
        Channels(lerp(self.0, other.0), lerp(self.1, other.1))
    }

    /// Transparent, except in the lanes that `mask` selects.
    #[inline(always)]
    pub(crate) fn masked(self, mask: wide::i32x4) -> Channels {
        let mask: u16x8 = must_cast(mask);
        Channels(self.0 & mask, self.1 & mask)
    }
}

#[inline(always)]
fn shrink(product: u16x8) -> u16x8 {
    (product + HALF) >> 8u32
}

/// Shows `behind` through whatever `front` leaves uncovered.
#[inline(always)]
pub(crate) fn under(front: u32x4, behind: Channels) -> u32x4 {
    let [_, a, _, b, _, c, _, d] = (!must_cast::<_, u16x8>(front) >> 8u32).to_array();
    let uncovered = u16x8::from([a, a, b, b, c, c, d, d]);
    let factor = uncovered + (uncovered >> 7u32);
    // Green and alpha end up in the high bytes, where they belong.
    let added = shrink(behind.0 * factor) | ((behind.1 * factor + HALF) & !LOW_BYTES);
    must_cast(must_cast::<_, u8x16>(front).saturating_add(must_cast(added)))
}

#[inline(always)]
pub(crate) fn all_opaque(pixels: u32x4) -> bool {
    must_cast::<_, u8x16>(pixels).simd_eq(u8x16::MAX).to_bitmask() & 0x8888 == 0x8888
}
