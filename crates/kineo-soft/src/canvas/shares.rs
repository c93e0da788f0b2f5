//! Arithmetic on as many pixels as a vector holds. A *share* is a number from 0 to 1, where 32,767 is 1.

use super::{ONE, Pixel};
use crate::vector::{lanes, whole, within};
use fearless_simd::{prelude::*, u8x16};

/// Two vectors, which hold as many pixels as one holds floats.
pub type Group<S> = [<S as Simd>::i16s; 2];

/// The pixels of a row from `at` on.
#[inline(always)]
pub fn read<S: Simd>(simd: S, pixels: &[Pixel], at: usize) -> S::i16s {
    S::i16s::from_slice(simd, pixels[at..at + lanes::<S>() / 2].as_flattened())
}

/// Like [`read`], for two vectors.
#[inline(always)]
pub fn read_group<S: Simd>(simd: S, pixels: &[Pixel], at: usize) -> Group<S> {
    let pixels = &pixels[at..at + lanes::<S>()];
    [read(simd, pixels, 0), read(simd, pixels, lanes::<S>() / 2)]
}

/// The reverse of [`read_group`].
#[inline(always)]
pub fn write_group<S: Simd>([low, high]: Group<S>, pixels: &mut [Pixel], at: usize) {
    let (first, second) = pixels[at..at + lanes::<S>()].as_flattened_mut().split_at_mut(2 * lanes::<S>());
    low.store_slice(first);
    high.store_slice(second);
}

/// The pixels of two vectors by turns.
#[inline(always)]
pub fn interleave<S: Simd>(first: S::i16s, second: S::i16s) -> Group<S> {
    let (low, high) = first.bitcast::<S::u64s>().interleave(second.bitcast::<S::u64s>());
    [low.bitcast(), high.bitcast()]
}

/// A number from -1 to 1 as a share.
#[inline(always)]
pub fn to_share(value: f32) -> i16 {
    (value * 32768.0) as i16
}

/// A number for each pixel of a group, limited to between 0 and 1, as a share in all its channels.
#[inline(always)]
pub fn of_each<S: Simd>(numbers: S::f32s) -> Group<S> {
    let shares = whole::<S>(within::<S>(numbers, 1.0) * 32767.0);
    let both = shares | shares << 16;
    let (low, high) = both.interleave(both);
    [low.bitcast(), high.bitcast()]
}

/// The same pixel all along a vector.
#[inline(always)]
pub fn every<S: Simd>(simd: S, pixel: Pixel) -> S::i16s {
    S::u64s::splat(simd, bytemuck::must_cast(pixel)).bitcast()
}

/// One channel of each pixel, in all four of its channels.
#[inline(always)]
pub fn channel<S: Simd, const N: u8>(pixels: S::i16s) -> S::i16s {
    let (a, b, c, d) = (2 * N, 2 * N + 1, 2 * N + 8, 2 * N + 9);
    let bytes = u8x16::simd_from(pixels.token(), [a, b, a, b, a, b, a, b, c, d, c, d, c, d, c, d]);
    pixels.swizzle_dyn_within_blocks(S::u8s::block_splat(bytes))
}

/// Each pixel's alpha, in all four of its channels.
#[inline(always)]
pub fn alphas<S: Simd>(pixels: S::i16s) -> S::i16s {
    channel::<S, 3>(pixels)
}

/// Pixels as shares, cut off at 1.
#[inline(always)]
pub fn to_shares<S: Simd>(pixels: S::i16s) -> S::i16s {
    let pixels = pixels.min(ONE);
    (pixels << 5) + (pixels >> 3)
}

/// What each share lacks of 1.
#[inline(always)]
pub fn rest<S: Simd>(shares: S::i16s) -> S::i16s {
    S::i16s::splat(shares.token(), i16::MAX) - shares
}

/// A group of texels as two vectors of shares.
#[inline(always)]
pub(super) fn widen<S: Simd>(texels: S::u32s) -> [S::i16s; 2] {
    let bytes: S::u8s = texels.bitcast();
    let (low, high) = bytes.interleave(bytes);
    [(low.bitcast::<S::u16s>() >> 1).cast_signed(), (high.bitcast::<S::u16s>() >> 1).cast_signed()]
}

/// Multiplies by shares, and rounds. Most processors have an instruction for it.
#[inline(always)]
#[allow(unused, reason = "other processors have none")]
pub fn scaled<S: Simd>(values: S::i16s, shares: S::i16s) -> S::i16s {
    let simd = values.token();
    macro_rules! with {
        ($as_token:ident, $token:ident, $vector:ident, $instruction:ident) => {
            if let Some(token) = simd.level().$as_token() {
                use fearless_simd::$vector;
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn multiply(
                        token: $token,
                        a: $vector<fearless_simd::$token>,
                        b: $vector<fearless_simd::$token>,
                    ) -> $vector<fearless_simd::$token> {
                        $instruction(a.into(), b.into()).simd_into(token)
                    }
                );
                let (a, b) = (
                    $vector::from_slice(token, values.as_slice()),
                    $vector::from_slice(token, shares.as_slice()),
                );
                return S::i16s::from_slice(simd, multiply(token, a, b).as_slice());
            }
        };
    }
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_mm_mulhrs_epi16, _mm256_mulhrs_epi16, _mm512_mulhrs_epi16};
        with!(as_avx512, Avx512, i16x32, _mm512_mulhrs_epi16);
        with!(as_avx2, Avx2, i16x16, _mm256_mulhrs_epi16);
        with!(as_sse4_2, Sse4_2, i16x8, _mm_mulhrs_epi16);
    }
    #[cfg(target_arch = "aarch64")]
    {
        use std::arch::aarch64::vqrdmulhq_s16;
        with!(as_neon, Neon, i16x8, vqrdmulhq_s16);
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    {
        use std::arch::wasm32::i16x8_q15mulr_sat;
        with!(as_wasm_simd128, WasmSimd128, i16x8, i16x8_q15mulr_sat);
    }
    let (low, high) = values.widening_mul(shares);
    ((low + 0x4000) >> 15).narrow((high + 0x4000) >> 15)
}
