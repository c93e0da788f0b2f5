//! Arithmetic on two pixels at a time. A *share* is a number from 0 to 1, where 32,767 is 1.

use super::{ONE, Pixel};
use bytemuck::must_cast;
use wide::i16x8;

/// Two pixels.
pub type Pair = i16x8;

/// A share of 1 in every channel.
pub const ALL: Pair = Pair::splat(i16::MAX);
/// [`ONE`] in every channel.
pub const WHITE: Pair = Pair::splat(ONE);

/// The same pixel twice.
#[inline(always)]
pub fn twice(pixel: Pixel) -> Pair {
    join(pixel, pixel)
}

/// Two pixels from anywhere.
#[inline(always)]
pub fn join(first: Pixel, second: Pixel) -> Pair {
    must_cast(wide::u64x2::from([must_cast::<_, u64>(first), must_cast(second)]))
}

/// The same value in every channel.
#[inline(always)]
pub fn every(value: i16) -> Pair {
    Pair::from([value, value, value, value, value, value, value, value])
}

/// A share from -1 to 1 in every channel.
#[inline(always)]
pub fn share(value: f32) -> Pair {
    every(to_share(value))
}

#[inline(always)]
pub(super) fn to_share(value: f32) -> i16 {
    (value * 32768.0) as i16
}

/// Four pixels as two pairs.
#[inline(always)]
pub fn load(four: &[Pixel; 4]) -> [Pair; 2] {
    [must_cast([four[0], four[1]]), must_cast([four[2], four[3]])]
}

/// The reverse of [`load`].
#[inline(always)]
pub fn store(four: &mut [Pixel; 4], first: Pair, second: Pair) {
    let halves: &mut [[i16; 8]; 2] = bytemuck::must_cast_mut(four);
    (halves[0], halves[1]) = (first.to_array(), second.to_array());
}

/// One channel of each pixel, in all four of its channels.
#[inline(always)]
pub fn channel<const N: usize>(pair: Pair) -> Pair {
    let lanes = pair.to_array();
    let (a, b) = (lanes[N], lanes[N + 4]);
    Pair::from([a, a, a, a, b, b, b, b])
}

/// Pixels as shares, cut off at 1.
#[inline(always)]
pub fn to_shares(pair: Pair) -> Pair {
    let pair = pair.min(WHITE);
    (pair << 5u32) + (pair >> 3u32)
}
