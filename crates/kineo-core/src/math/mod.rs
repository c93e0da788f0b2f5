//! Vectors, rectangles, and functions that give the same bits on every target.
//!
//! The x axis points right and the y axis down. Angles are in radians, clockwise.

mod rect;
mod trig;

pub use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use libm::{
    acosf as acos, asinf as asin, atan2f as atan2, expf as exp, logf as ln, powf as pow, tanf as tan,
};
pub use rect::Rect;
pub(crate) use trig::inlined_sin_cos;
pub use trig::{cos, shortest_turn, sin, sin_cos};

/// The matrix that turns by `angle`.
#[inline]
pub fn rotation(angle: f32) -> Mat2 {
    let (sin, cos) = sin_cos(angle);
    Mat2::from_cols(vec2(cos, sin), vec2(-sin, cos))
}

/// A SIMD vector with `value` in all four lanes.
///
/// Engine code uses this in place of `wide`'s `splat` and its operators on scalars. Those repeat an
/// array element, which a build for size leaves as a loop through memory, some forty times slower.
#[doc(hidden)]
#[inline(always)]
pub fn splat<T: Copy, V: From<[T; 4]>>(value: T) -> V {
    V::from([value, value, value, value])
}

/// Folds a value into a hash. It is quick, and not meant to withstand values chosen to collide.
#[doc(hidden)]
#[inline(always)]
pub fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 29).wrapping_add(0x2545_f491_4f6c_dd1d)
}
