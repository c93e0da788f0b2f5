//! The Minkowski difference of two shapes of which at least one is no box.

use super::Shape;
use super::convex::{Convex, cast_at_circle};
use super::numbers::{clamp, max, min, split};
use kineo_core::math::Vec2;

#[derive(Clone, Copy, Default)]
struct Side {
    start: Vec2,
    along: Vec2,
    length: f32,
}

impl Side {
    #[inline(always)]
    fn normal(&self) -> Vec2 {
        -self.along.perp()
    }
}

/// Clockwise sides. It may be flat, with sides there and back.
pub(super) struct Polygon {
    sides: [Side; 2 * Shape::MAX_CORNERS],
    count: usize,
}

/// Walks once round a shape's corners, from the leftmost of the highest.
struct Walk<'a> {
    corners: &'a [Vec2],
    sign: f32,
    at: usize,
    sides_left: usize,
}

impl<'a> Walk<'a> {
    fn new(corners: &'a [Vec2], sign: f32) -> Walk<'a> {
        let rank = |index: usize| (corners[index].y * sign, corners[index].x * sign);
        let at =
            (1..corners.len()).fold(0, |best, index| if rank(index) < rank(best) { index } else { best });
        Walk { corners, sign, at, sides_left: if corners.len() > 1 { corners.len() } else { 0 } }
    }

    #[inline(always)]
    fn corner(&self) -> Vec2 {
        self.corners[self.at] * self.sign
    }

    #[inline(always)]
    fn next(&self) -> usize {
        if self.at + 1 == self.corners.len() { 0 } else { self.at + 1 }
    }

    #[inline(always)]
    fn side(&self) -> Vec2 {
        self.corners[self.next()] * self.sign - self.corner()
    }
}

/// Whether a clockwise walk that starts rightwards takes direction `a` no later than `b`.
#[inline(always)]
fn comes_first(a: Vec2, b: Vec2) -> bool {
    let returns = |side: Vec2| side.y < 0.0 || side.y == 0.0 && side.x < 0.0;
    if returns(a) == returns(b) { a.perp_dot(b) >= 0.0 } else { returns(b) }
}

impl Polygon {
    /// Where the centre of `mover` cannot be, from the centre of `obstacle`, leaving out their radii.
    #[inline(never)]
    pub fn difference(obstacle: &Convex, mover: &Convex) -> Polygon {
        let ((a, a_count), (b, b_count)) = (obstacle.box_corners(), mover.box_corners());
        let mut a = Walk::new(obstacle.hull_corners().unwrap_or(&a[..a_count]), 1.0);
        let mut b = Walk::new(mover.hull_corners().unwrap_or(&b[..b_count]), -1.0);
        let mut polygon = Polygon { sides: Default::default(), count: 0 };
        while a.sides_left + b.sides_left > 0 {
            let start = a.corner() + b.corner();
            let a_first = b.sides_left == 0 || a.sides_left > 0 && comes_first(a.side(), b.side());
            let walk = if a_first { &mut a } else { &mut b };
            if let Some((along, length)) = split(walk.side()) {
                polygon.sides[polygon.count] = Side { start, along, length };
                polygon.count += 1;
            }
            (walk.at, walk.sides_left) = (walk.next(), walk.sides_left - 1);
        }
        polygon
    }

    /// The distance to `point`, negative inside, and the outward normal.
    pub fn distance(&self, point: Vec2) -> (f32, Vec2) {
        // Nearer than this, the way to a corner has no reliable direction.
        const ON: f32 = 1e-4;
        let (mut plane, mut nearest) = ((f32::MIN, Vec2::NEG_Y), (f32::MAX, point));
        for side in &self.sides[..self.count] {
            let (offset, normal) = (point - side.start, side.normal());
            let (height, place) = (offset.dot(normal), offset.dot(side.along));
            if height > plane.0 {
                plane = (height, normal);
            }
            let away = normal * height + side.along * (place - clamp(place, 0.0, side.length));
            if away.length_squared() < nearest.0 {
                nearest = (away.length_squared(), away);
            }
        }
        match split(nearest.1) {
            Some((normal, distance)) if distance > ON && (plane.0 > -ON || self.count == 0) => {
                (distance, normal)
            }
            _ if self.count == 0 => (0.0, plane.1),
            _ => plane,
        }
    }

    /// Where a ray from outside meets it, once it is rounded by `radius`.
    pub fn cast(&self, origin: Vec2, direction: Vec2, radius: f32) -> Option<(f32, Vec2)> {
        let mut first: Option<(f32, Vec2)> = None;
        let mut offer = |hit: (f32, Vec2)| first = first.filter(|first| first.0 <= hit.0).or(Some(hit));
        let sides = &self.sides[..self.count];
        // How far each corner is to one side of the ray. Neighbouring sides share the number, so no
        // ray slips between them.
        let aside = |corner: Vec2| direction.perp_dot(corner - origin);
        for (index, side) in sides.iter().enumerate() {
            let end = sides.get(index + 1).unwrap_or(&sides[0]).start;
            let (normal, lift) = (side.normal(), side.normal() * radius);
            let (approach, height) = (-direction.dot(normal), (origin - side.start).dot(normal) - radius);
            let (from, to) = (aside(side.start + lift), aside(end + lift));
            if approach > 0.0 && min(from, to) <= 0.0 && max(from, to) >= 0.0 && height > -1e-3 {
                offer((max(height, 0.0) / approach, normal));
            }
            cast_at_circle(origin - side.start, direction, radius).map(&mut offer);
        }
        first
    }
}
