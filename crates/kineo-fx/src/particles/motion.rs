//! The path of a particle, solved exactly. `particle.vert` repeats it.

use super::birth::Birth;
use super::emitter::Emitter;
use crate::geometry::spoke;
use kineo_core::math::{Vec2, exp, vec2};
use std::f32::consts::TAU;

/// Its position and velocity at an age.
///
/// With vectors as complex numbers, `v' = (i swirl - drag) v + gravity`. `rotate` multiplies them.
#[inline]
pub(super) fn motion(emitter: &Emitter, birth: &Birth, age: f32) -> (Vec2, Vec2) {
    let z = vec2(-emitter.drag, emitter.swirl) * age;
    // e^z, (e^z - 1) / z and (e^z - 1 - z) / z². Near 0, only their series keeps any digits.
    let (decay, first, second) = if z.length_squared() < 0.25 {
        let step = |sum: Vec2, term: f32| sum.rotate(z) + vec2(term, 0.0);
        let second = step(step(step(step(vec2(1.0 / 720.0, 0.0), 1.0 / 120.0), 1.0 / 24.0), 1.0 / 6.0), 0.5);
        let first = step(second, 1.0);
        (step(first, 1.0), first, second)
    } else {
        let (decay, inverse) = (spoke(z.y) * exp(z.x), vec2(z.x, -z.y) / z.length_squared());
        let first = (decay - Vec2::X).rotate(inverse);
        (decay, first, (first - Vec2::X).rotate(inverse))
    };
    let pull = emitter.gravity * age;
    let mut position = birth.position + (first.rotate(birth.velocity) + second.rotate(pull)) * age;
    if emitter.turbulence > 0.0 {
        // Two circles at unrelated rates make a path that never repeats.
        let (start, turned) =
            (birth.phase * TAU, emitter.turbulence_rate * TAU * age * (0.75 + birth.phase / 2.0));
        let wander =
            spoke(start + turned) - spoke(start) + spoke(7.0 * start - 0.62 * turned) - spoke(7.0 * start);
        position += wander * (emitter.turbulence / 2.0);
    }
    (position, decay.rotate(birth.velocity) + first.rotate(pull))
}

/// The furthest from its birthplace that any part of a particle this fast and large can get.
pub(super) fn reach(emitter: &Emitter, speed: f32, size: f32) -> f32 {
    let (life, gravity) = (emitter.life.end, emitter.gravity.length());
    let coasting = life.min(1.0 / emitter.drag.abs());
    let streak = emitter.streak.unwrap_or(0.0) * (speed + gravity * coasting);
    let largest = size * emitter.size_over_life.values().fold(0.0, f32::max);
    speed * coasting + gravity * life * coasting.min(life / 2.0) + 2.0 * emitter.turbulence + streak + largest
}
