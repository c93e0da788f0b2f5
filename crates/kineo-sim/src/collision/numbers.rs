//! Arithmetic that is quick in WebAssembly and the same everywhere. `f32::min` and `f32::max` are
//! neither: they may give either zero. glam takes its square roots in software. Browsers compile a
//! choice between floats to a branch, so what is hard to predict is done without choosing.

use kineo_core::math::{Rect, Vec2};
use wide::f32x4;

#[inline(always)]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

#[inline(always)]
pub fn sign(value: f32) -> f32 {
    1f32.copysign(value)
}

/// Exactly `max(value, 0.0)`.
#[inline(always)]
pub fn positive(value: f32) -> f32 {
    (value + value.abs()) * 0.5
}

/// `clamp(value, -limit, limit)`, but for rounding.
#[inline(always)]
pub fn limited(value: f32, limit: f32) -> f32 {
    ((value + limit).abs() - (value - limit).abs()) * 0.5
}

#[inline(always)]
pub fn splat(value: f32) -> f32x4 {
    kineo_core::math::splat(value)
}

#[inline(always)]
pub fn length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

/// Direction and length, unless it is too short to have a direction.
#[inline(always)]
pub fn split(vector: Vec2) -> Option<(Vec2, f32)> {
    let length = length(vector);
    (length > 1e-6).then(|| (vector / length, length))
}

#[inline(always)]
pub fn shifted(rect: Rect, offset: Vec2) -> Rect {
    Rect { min: rect.min + offset, max: rect.max + offset }
}

/// Round all the places that `rect` passes through.
#[inline(always)]
pub fn stretched(rect: Rect, travel: Vec2) -> Rect {
    let ahead = Vec2::new(positive(travel.x), positive(travel.y));
    Rect { min: rect.min + (travel - ahead), max: rect.max + ahead }
}

pub fn around(points: impl IntoIterator<Item = Vec2>) -> Rect {
    points.into_iter().fold(Rect::NOWHERE, |all, point| all.union(Rect { min: point, max: point }))
}
