//! Distances and casts between two placed shapes.
//!
//! Bodies do not spin, so each question about two shapes is one about a point and their Minkowski
//! difference. Of two rounded boxes that is a rounded box; of anything else, a rounded [`Polygon`].
//! Every normal points from the other shape towards `self`.

use super::TOLERANCE;
use super::numbers::{around, length, max, min, positive, sign};
use super::polygon::Polygon;
use super::query::NEAR;
use super::shape::Hull;
use kineo_core::math::{Rect, Vec2, vec2};

#[derive(Clone, Copy, Default)]
pub(super) struct Convex<'a> {
    pub center: Vec2,
    pub half: Vec2,
    pub radius: f32,
    pub hull: Option<&'a Hull>,
    /// Whether the hull's inner corners apply.
    pub shrunk: bool,
}

impl<'a> Convex<'a> {
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        let reach = self.half + self.radius;
        Rect { min: self.center - reach, max: self.center + reach }
    }

    /// Round everything that is near enough to touch it.
    #[inline(always)]
    pub fn surroundings(&self) -> Rect {
        Convex { radius: self.radius + NEAR, ..*self }.bounds()
    }

    #[inline(always)]
    pub fn moved(self, offset: Vec2) -> Convex<'a> {
        Convex { center: self.center + offset, ..self }
    }

    /// Half its width where it is narrowest.
    #[inline(always)]
    pub fn thickness(&self) -> f32 {
        self.hull.map_or(self.half.min_element(), |hull| hull.thickness) + self.radius
    }

    /// Smaller by the tolerance. It stays clear of what the whole shape rests on, so it never
    /// meets the hidden sides of neighbouring tiles, and its normals are those of the real surface.
    #[inline(always)]
    pub fn inner(self) -> Convex<'a> {
        let rest = positive(TOLERANCE - self.radius);
        let half = vec2(positive(self.half.x - rest), positive(self.half.y - rest));
        Convex { half, radius: positive(self.radius - TOLERANCE), shrunk: rest > 0.0, ..self }
    }

    #[inline(always)]
    pub fn hull_corners(&self) -> Option<&'a [Vec2]> {
        self.hull.map(|hull| if self.shrunk { &hull.inner[..] } else { &hull.corners[..] })
    }

    /// The distinct corners of its box, clockwise, and their number.
    pub fn box_corners(&self) -> ([Vec2; 4], usize) {
        let Vec2 { x, y } = self.half;
        match (x > 0.0, y > 0.0) {
            (true, true) => ([vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)], 4),
            (wide, high) => ([-self.half, self.half, Vec2::ZERO, Vec2::ZERO], 1 + usize::from(wide || high)),
        }
    }

    /// The distance between the two, negative if they overlap, and the normal.
    #[inline(always)]
    pub fn gap(&self, other: &Convex) -> (f32, Vec2) {
        let point = self.center - other.center;
        let (distance, normal) = if self.hull.is_none() && other.hull.is_none() {
            distance_to_box(point, self.half + other.half)
        } else {
            Polygon::difference(other, self).distance(point)
        };
        (distance - (self.radius + other.radius), normal)
    }

    /// How far apart the two are when both are projected on `normal`.
    #[inline(always)]
    pub fn gap_along(&self, other: &Convex, normal: Vec2) -> f32 {
        (self.center - other.center).dot(normal) - self.reach(-normal) - other.reach(normal)
    }

    #[inline(always)]
    fn reach(&self, direction: Vec2) -> f32 {
        let core = match self.hull_corners() {
            None => self.half.dot(direction.abs()),
            Some(corners) => furthest(corners, direction),
        };
        core + self.radius
    }

    /// How far `self` goes along `direction` before it meets `other`, and the normal there. If they
    /// overlap already, it is stopped at once unless it is on its way out.
    pub fn cast(&self, other: &Convex, direction: Vec2, limit: f32) -> Option<(f32, Vec2)> {
        // Rounding must not turn sliding along a surface into pressing on it.
        const PARALLEL: f32 = 1e-4;
        let (gap, normal) = self.gap(other);
        let approach = -direction.dot(normal);
        if gap <= 0.0 {
            return (approach > PARALLEL).then_some((0.0, normal));
        } else if approach * limit < gap * 0.999 {
            return None;
        }
        let (origin, radius) = (self.center - other.center, self.radius + other.radius);
        let hit = if self.hull.is_none() && other.hull.is_none() {
            cast_at_box(origin, direction, self.half + other.half, radius)
        } else {
            Polygon::difference(other, self).cast(origin, direction, radius)
        };
        hit.filter(|hit| hit.0 <= limit)
    }

    /// The middle of where two touching shapes meet.
    #[inline]
    pub fn meeting_point(&self, other: &Convex, normal: Vec2) -> Vec2 {
        let is_round = |shape: &Convex| shape.half == Vec2::ZERO;
        if is_round(self) {
            return self.center - normal * self.radius;
        } else if is_round(other) {
            return other.center + normal * other.radius;
        } else if self.hull.is_none() && other.hull.is_none() && self.radius + other.radius == 0.0 {
            return self.bounds().intersection(other.bounds()).center();
        }
        self.face(-normal).intersection(other.face(normal)).center()
    }

    /// The box round its side or corner that lies furthest in `direction`.
    fn face(&self, direction: Vec2) -> Rect {
        let of_box = self.box_corners().0;
        let corners = self.hull_corners().unwrap_or(&of_box[..self.box_corners().1]);
        let level = furthest(corners, direction) - TOLERANCE;
        let outermost = corners.iter().filter(|corner| corner.dot(direction) >= level);
        around(outermost.map(|&corner| self.center + corner + direction * self.radius))
    }
}

fn furthest(corners: &[Vec2], direction: Vec2) -> f32 {
    corners.iter().fold(f32::MIN, |most, corner| max(most, corner.dot(direction)))
}

#[inline(always)]
fn distance_to_box(point: Vec2, half: Vec2) -> (f32, Vec2) {
    let (beyond, signs) = (point.abs() - half, vec2(sign(point.x), sign(point.y)));
    if beyond.x > 1e-9 && beyond.y > 1e-9 {
        let distance = length(beyond);
        (distance, beyond * signs / distance)
    } else if beyond.x > beyond.y {
        (beyond.x, vec2(signs.x, 0.0))
    } else {
        (beyond.y, vec2(0.0, signs.y))
    }
}

/// The distances at which a ray enters and leaves the band from `-half` to `half`.
#[inline(always)]
pub(super) fn cross_band(origin: f32, direction: f32, half: f32) -> (f32, f32) {
    if direction == 0.0 {
        return if origin.abs() <= half { (f32::MIN, f32::MAX) } else { (f32::MAX, f32::MIN) };
    }
    let far_side = half * sign(direction);
    ((-far_side - origin) / direction, (far_side - origin) / direction)
}

#[inline(always)]
fn cast_at_box(origin: Vec2, direction: Vec2, half: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    let across = cross_band(origin.x, direction.x, half.x + radius);
    let down = cross_band(origin.y, direction.y, half.y + radius);
    let enter = max(max(across.0, down.0), 0.0);
    if enter > min(across.1, down.1) {
        return None;
    }
    let point = origin + direction * enter;
    if radius > 0.0 && point.x.abs() >= half.x && point.y.abs() >= half.y {
        return cast_at_circle(origin - half * vec2(sign(point.x), sign(point.y)), direction, radius);
    }
    Some((
        enter,
        if across.0 > down.0 { vec2(-sign(direction.x), 0.0) } else { vec2(0.0, -sign(direction.y)) },
    ))
}

/// Works from the ray's nearest approach, which stays accurate however far away it starts.
#[inline(always)]
pub(super) fn cast_at_circle(origin: Vec2, direction: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    let (ahead, aside) = (-origin.dot(direction), direction.perp_dot(origin));
    let chord_squared = radius * radius - aside * aside;
    if ahead <= 0.0 || chord_squared <= 0.0 {
        return None;
    }
    let chord = chord_squared.sqrt();
    Some((max(ahead - chord, 0.0), (direction.perp() * aside - direction * chord) / radius))
}
