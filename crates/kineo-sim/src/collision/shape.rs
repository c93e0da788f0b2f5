use super::TOLERANCE;
use super::convex::Convex;
use super::numbers::{around, length, max, min};
use kineo_core::math::{Rect, Vec2, rotation};
use std::rc::Rc;

/// A convex figure, placed relative to its body's position. Clones share their corners.
///
/// Circles, upright boxes and upright capsules are the quickest. A [`Rect`] converts to a box in
/// the same place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    center: Vec2,
    /// Half the size of its box, before `radius` is added all round.
    half: Vec2,
    radius: f32,
    /// What it is in place of that box.
    hull: Option<Rc<Hull>>,
}

/// Corners round the centre of their box, clockwise on screen.
#[derive(Debug, PartialEq)]
pub(super) struct Hull {
    pub corners: Vec<Vec2>,
    /// The same, with every side moved in by at least the tolerance.
    pub inner: Vec<Vec2>,
    /// From its middle to its nearest side.
    pub thickness: f32,
}

impl Shape {
    /// The most corners that one shape can have.
    pub const MAX_CORNERS: usize = 16;

    /// A circle round the origin.
    #[track_caller]
    pub fn circle(radius: f32) -> Shape {
        Shape::default().rounded(radius)
    }

    /// An upright box round the origin.
    #[track_caller]
    pub fn rect(width: f32, height: f32) -> Shape {
        Shape { half: Vec2::new(checked(width), checked(height)) / 2.0, ..Shape::default() }
    }

    /// An upright box round the origin, whose shorter sides are half circles.
    #[track_caller]
    pub fn capsule(width: f32, height: f32) -> Shape {
        let across = min(checked(width), checked(height));
        Shape::rect(width - across, height - across).rounded(across / 2.0)
    }

    /// A line with no thickness, for walls.
    #[track_caller]
    pub fn segment(from: Vec2, to: Vec2) -> Shape {
        Shape::convex(&[from, to])
    }

    /// The smallest convex polygon round `points`, which may be in any order. For one with dents,
    /// see [`pieces`](Self::pieces).
    ///
    /// # Panics
    /// If there is no point, one is not finite, or the result has more than 16 corners.
    #[track_caller]
    pub fn convex(points: &[Vec2]) -> Shape {
        assert!(!points.is_empty(), "a polygon needs a point");
        assert!(points.iter().all(|point| point.is_finite()), "a polygon's points must be finite");
        let (bounds, mut corners) = (around(points.iter().copied()), wrap(points));
        let (center, half) = (bounds.center(), bounds.size() / 2.0);
        if bounds.corners().iter().all(|corner| corners.contains(corner)) {
            return Shape { center, half, ..Shape::default() };
        }
        corners.iter_mut().for_each(|corner| *corner -= center);
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let distances = sides.map(|(&from, &to)| (to - from).perp_dot(middle - from) / length(to - from));
        let thickness = max(distances.fold(f32::MAX, min), 0.0);
        let scale = 1.0 - TOLERANCE / max(thickness, 2.0 * TOLERANCE) * f32::from(corners.len() > 2);
        let inner = corners.iter().map(|&corner| middle + (corner - middle) * scale).collect();
        Shape { center, half, radius: 0.0, hull: Some(Rc::new(Hull { corners, inner, thickness })) }
    }

    /// Larger by `radius` all round, which rounds its corners.
    #[must_use]
    #[track_caller]
    pub fn rounded(self, radius: f32) -> Shape {
        Shape { radius: self.radius + checked(radius), ..self }
    }

    /// Shifted from its body's position.
    #[must_use]
    pub fn moved(self, offset: Vec2) -> Shape {
        Shape { center: self.center + offset, ..self }
    }

    /// Turned clockwise about its body's position, in radians.
    #[must_use]
    #[track_caller]
    pub fn rotated(&self, angle: f32) -> Shape {
        let turn = rotation(angle);
        let corners: Vec<_> = self.corners().map(|corner| turn * corner).collect();
        Shape::convex(&corners).rounded(self.radius)
    }

    /// Its corners before rounding, clockwise. A circle has one, and a segment or capsule two.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        let (of_box, count) = self.at(Vec2::ZERO).box_corners();
        let of_hull = self.hull.iter().flat_map(|hull| &hull.corners).copied();
        let count = if self.hull.is_some() { 0 } else { count };
        of_box.into_iter().take(count).chain(of_hull).map(|corner| corner + self.center)
    }

    /// How far it reaches beyond its [corners](Self::corners).
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The smallest upright rectangle round it.
    pub fn bounds(&self) -> Rect {
        self.at(Vec2::ZERO).bounds()
    }

    /// The distance between two shapes at their positions; if they overlap, the depth as a negative number.
    pub fn distance(&self, position: Vec2, other: &Shape, other_position: Vec2) -> f32 {
        self.at(position).gap(&other.at(other_position)).0
    }

    #[inline(always)]
    pub(super) fn at(&self, position: Vec2) -> Convex<'_> {
        let Shape { center, half, radius, .. } = *self;
        Convex { center: position + center, half, radius, hull: self.hull.as_deref(), shrunk: false }
    }
}

impl From<Rect> for Shape {
    #[track_caller]
    fn from(rect: Rect) -> Shape {
        Shape::rect(rect.size().x, rect.size().y).moved(rect.center())
    }
}

#[track_caller]
fn checked(size: f32) -> f32 {
    assert!(size >= 0.0 && size.is_finite(), "a shape's size must be finite and not negative");
    size
}

/// The convex hull, by gift wrapping. In f64 the turns have the right sign.
#[track_caller]
fn wrap(points: &[Vec2]) -> Vec<Vec2> {
    let first = points.iter().fold(points[0], |a, &b| if (b.y, b.x) < (a.y, a.x) { b } else { a });
    let (mut corners, mut last) = (Vec::new(), first);
    loop {
        assert!(corners.len() < Shape::MAX_CORNERS, "a shape has at most 16 corners; see `Shape::pieces`");
        corners.push(last);
        let from_last = |point: Vec2| [0, 1].map(|axis| f64::from(point[axis]) - f64::from(last[axis]));
        last = points.iter().fold(last, |best, &point| {
            let ([ax, ay], [bx, by]) = (from_last(best), from_last(point));
            let turn = ax * by - ay * bx;
            if turn < 0.0 || turn == 0.0 && bx * bx + by * by > ax * ax + ay * ay { point } else { best }
        });
        if corners.contains(&last) {
            return corners;
        }
    }
}
