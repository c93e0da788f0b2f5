//! Vectors as wide as the processor's: 4, 8 or 16 pixels. Every width gives the same picture.

use fearless_simd::{Level, prelude::*};

/// The most pixels in a vector.
pub(crate) const WIDEST: usize = if cfg!(target_arch = "wasm32") { 4 } else { 16 };

/// The pixels in a vector: a *group*.
#[inline(always)]
pub(crate) const fn lanes<S: Simd>() -> usize {
    S::u32s::LEN
}

/// The narrowest vectors of a level that hold `count` pixels. Each lane of a wider one would fetch texels.
#[inline(always)]
pub(crate) fn fitted(level: Level, count: usize) -> Level {
    #[allow(clippy::match_single_binding, reason = "other processors have one width")]
    match count {
        #[cfg(target_arch = "x86_64")]
        ..=4 => level.as_sse4_2().map_or(level, Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        5..=8 => level.as_avx2().map_or(level, Level::Avx2),
        _ => level,
    }
}

/// `first`, and each number after it.
#[inline(always)]
pub(crate) fn counting<S: Simd>(simd: S, first: i32) -> S::i32s {
    const NUMBERS: [i32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    S::i32s::from_slice(simd, &NUMBERS[..lanes::<S>()]) + first
}

/// All ones in the lanes whose number is from 0 to before `count`.
#[inline(always)]
pub(crate) fn below<S: Simd>(numbers: S::i32s, count: i32) -> S::u32s {
    (numbers.simd_lt(count).to_vector() & !(numbers >> 31)).cast_unsigned()
}

/// Limits numbers to the range from 0 to `last`. Their bits are in the same order, and quicker to compare.
#[inline(always)]
pub(crate) fn within<S: Simd>(numbers: S::f32s, last: f32) -> S::f32s {
    numbers.bitcast::<S::i32s>().max(0).min(last.to_bits() as i32).bitcast()
}

/// Rounds numbers from 0 to 2^23 by the addition that leaves them in the low bits.
#[inline(always)]
pub(crate) fn whole<S: Simd>(numbers: S::f32s) -> S::u32s {
    (numbers + 8_388_608.0).to_bits() & 0x7f_ffff
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, words: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &words[at..at + lanes::<S>()])
}

#[inline(always)]
pub(crate) fn store<S: Simd>(vector: S::u32s, words: &mut [u32], at: usize) {
    vector.store_slice(&mut words[at..at + lanes::<S>()]);
}

/// Repeats a statement for each lane. A build for size would leave a loop, and the vector in memory.
macro_rules! each_lane {
    ($simd:ty, $lane:ident => $body:expr) => {
        each_lane!($simd, $lane => $body; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($simd:ty, $lane:ident => $body:expr; $($number:literal)*) => {$(
        let $lane: usize = $number;
        if $lane < $crate::vector::lanes::<$simd>() {
            $body;
        }
    )*};
}
pub(crate) use each_lane;
