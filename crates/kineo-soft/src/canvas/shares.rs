//! The arithmetic of [`pair`](super::pair), on as many pixels as a vector holds.

use super::{ONE, Pixel};
use fearless_simd::{prelude::*, u8x16};

/// The same pixel all along a vector.
#[inline(always)]
pub(super) fn every<S: Simd>(simd: S, pixel: Pixel) -> S::i16s {
    S::u64s::splat(simd, bytemuck::must_cast(pixel)).bitcast()
}

/// Each pixel's alpha, in all four of its channels.
#[inline(always)]
pub(super) fn alphas<S: Simd>(pixels: S::i16s) -> S::i16s {
    let bytes = u8x16::simd_from(pixels.token(), [6, 7, 6, 7, 6, 7, 6, 7, 14, 15, 14, 15, 14, 15, 14, 15]);
    pixels.swizzle_dyn_within_blocks(S::u8s::block_splat(bytes))
}

/// Pixels as shares, cut off at 1.
#[inline(always)]
pub(super) fn to_shares<S: Simd>(pixels: S::i16s) -> S::i16s {
    let pixels = pixels.min(ONE);
    (pixels << 5) + (pixels >> 3)
}

/// What each share lacks of 1.
#[inline(always)]
pub(super) fn rest<S: Simd>(shares: S::i16s) -> S::i16s {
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
pub(super) fn scaled<S: Simd>(values: S::i16s, shares: S::i16s) -> S::i16s {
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
