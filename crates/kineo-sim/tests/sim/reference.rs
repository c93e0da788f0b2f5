//! Geometry by brute force, which shares nothing with the engine's.

use kineo_core::math::Vec2;
use kineo_sim::collision::Shape;

fn sides(shape: &Shape, position: Vec2) -> Vec<[Vec2; 2]> {
    let corners: Vec<_> = shape.corners().map(|corner| corner + position).collect();
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]).collect()
}

/// The greatest separation along any axis that could be the best: each side's normal, and each
/// line between corners. That is the distance, or the depth of an overlap as a negative number.
pub fn distance(a: &Shape, a_at: Vec2, b: &Shape, b_at: Vec2) -> f32 {
    let (own, other) = (sides(a, a_at - b_at), sides(b, Vec2::ZERO));
    let normals = own.iter().chain(&other).map(|[from, to]| (*to - *from).perp());
    let links = own.iter().flat_map(|a| other.iter().map(|b| a[0] - b[0]));
    let axes = normals.chain(links).chain([Vec2::X]).filter_map(Vec2::try_normalize);
    let least =
        |sides: &[[Vec2; 2]], axis: Vec2| sides.iter().map(|side| side[0].dot(axis)).fold(f32::MAX, f32::min);
    let separations =
        axes.flat_map(|axis| [axis, -axis]).map(|axis| least(&own, axis) + least(&other, -axis));
    separations.fold(f32::MIN, f32::max) - a.radius() - b.radius()
}

/// The least distance as `a` goes from `from` to `to`. It is convex in time, so thirds find it.
pub fn closest(a: &Shape, from: Vec2, to: Vec2, b: &Shape, b_at: Vec2) -> f32 {
    let at = |time: f32| distance(a, from.lerp(to, time), b, b_at);
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..32 {
        let third = (high - low) / 3.0;
        if at(low + third) < at(high - third) { high -= third } else { low += third }
    }
    at(low).min(at(high))
}
