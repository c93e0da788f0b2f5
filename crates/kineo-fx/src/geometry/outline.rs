//! Outlines to fill or stroke, with their curves made into short lines.

use super::fill::{self, Region};
use kineo_core::math::{Rect, Vec2, sin_cos, vec2};
use kineo_core::misuse;
use std::f32::consts::{FRAC_PI_2, TAU};

/// The furthest that a line strays from the curve that it stands for, in units.
const TOLERANCE: f32 = 0.05;
/// The same as a share of the curve's size, so that a small model still looks round when enlarged.
const RELATIVE_TOLERANCE: f32 = 1.0 / 1000.0;
const MOST_LINES_TO_A_CURVE: usize = 4096;

/// One or more contours, for [`MeshBuilder`](super::MeshBuilder) to fill or stroke.
///
/// Curves stay within a twentieth of a unit, and a thousandth of their size, of the true ones.
/// A point that is not finite is a panic.
#[derive(Clone, Debug)]
#[must_use = "give it to a MeshBuilder"]
pub struct Outline {
    pub(super) contours: Vec<Contour>,
    /// Convex outlines leave the general triangulation out of a game.
    pub(super) triangulate: fn(&Outline) -> Region,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Contour {
    /// No two in a row are equal.
    pub(super) points: Vec<Vec2>,
    pub(super) closed: bool,
}

impl Outline {
    /// A rectangle.
    #[track_caller]
    pub fn rect(rect: Rect) -> Outline {
        let [a, b, d, c] = rect.corners();
        Outline::convex([a, b, c, d]).close()
    }

    /// A rectangle with round corners. The radius is cut to half the shorter side.
    #[track_caller]
    pub fn rounded_rect(rect: Rect, radius: f32) -> Outline {
        let radius = radius.min(rect.size().min_element() / 2.0).max(0.0);
        let [a, b, d, c] = rect.grown(-radius).corners();
        let quarters = [(b, -1.0), (c, 0.0), (d, 1.0), (a, 2.0)].into_iter();
        let corner = |(center, start)| arc(center, Vec2::splat(radius), start * FRAC_PI_2, FRAC_PI_2);
        Outline::convex(quarters.flat_map(corner)).close()
    }

    /// A circle.
    #[track_caller]
    pub fn circle(center: Vec2, radius: f32) -> Outline {
        Outline::ellipse(center, Vec2::splat(radius))
    }

    /// An upright ellipse.
    #[track_caller]
    pub fn ellipse(center: Vec2, radii: Vec2) -> Outline {
        Outline::convex(arc(center, radii, -FRAC_PI_2, TAU)).close()
    }

    /// A straight line, to stroke.
    #[track_caller]
    pub fn line(from: Vec2, to: Vec2) -> Outline {
        Outline::convex([from, to])
    }

    /// Lines through `points`, left open.
    #[track_caller]
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Outline {
        Outline { triangulate: fill::any, ..Outline::convex(points) }
    }

    /// A closed polygon, convex or not, in either direction.
    #[track_caller]
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Outline {
        Outline::polyline(points).close()
    }

    /// Part of a circle, left open: from the angle `start`, clockwise through `sweep`.
    #[track_caller]
    pub fn arc(center: Vec2, radius: f32, start: f32, sweep: f32) -> Outline {
        Outline::polyline(arc(center, Vec2::splat(radius), start, sweep))
    }

    /// A smooth curve that passes through each of `points`, left open.
    #[track_caller]
    pub fn spline(points: &[Vec2]) -> Outline {
        let start = Outline::polyline(points.first().copied());
        (1..points.len()).fold(start, |outline, end| {
            let [_, first, second, to] = spline_span(points, end);
            outline.cubic_to(first, second, to)
        })
    }

    /// The start of a path.
    #[track_caller]
    pub fn starting_at(point: Vec2) -> Outline {
        Outline::polyline([point])
    }

    /// Goes on in a straight line.
    #[track_caller]
    pub fn line_to(mut self, point: Vec2) -> Outline {
        self.triangulate = fill::any;
        self.pen();
        self.push(point);
        self
    }

    /// Goes on in a quadratic Bézier curve.
    #[track_caller]
    pub fn quadratic_to(mut self, control: Vec2, to: Vec2) -> Outline {
        let from = self.pen().unwrap_or(control);
        self.cubic_to(from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to)
    }

    /// Goes on in a cubic Bézier curve.
    #[track_caller]
    pub fn cubic_to(mut self, first: Vec2, second: Vec2, to: Vec2) -> Outline {
        let curve = [self.pen().unwrap_or(first), first, second, to];
        let size = curve[0].distance(first) + first.distance(second) + second.distance(to);
        let lines = lines_for_cubic(curve, tolerance(size));
        (0..=lines).fold(self, |outline, line| outline.line_to(cubic(curve, line as f32 / lines as f32)))
    }

    /// Joins the contour to its start. Going on afterwards begins another from there.
    pub fn close(mut self) -> Outline {
        if let Some(contour) = self.contours.last_mut() {
            contour.points.truncate(contour.ring().len());
            contour.closed = true;
        }
        self
    }

    /// Adds the contours of another outline. When filled, one that lies inside another is a hole.
    pub fn and(mut self, other: Outline) -> Outline {
        self.contours.extend(other.contours);
        Outline { triangulate: fill::any, ..self }
    }

    /// The smallest rectangle round it.
    pub fn bounds(&self) -> Rect {
        around(self.contours.iter().flat_map(|contour| contour.points.iter().copied()))
    }

    #[track_caller]
    fn convex(points: impl IntoIterator<Item = Vec2>) -> Outline {
        let mut outline = Outline { contours: vec![Contour::default()], triangulate: fill::convex };
        for point in points {
            outline.push(point);
        }
        outline
    }

    /// Where the path goes on from, with an open contour ready for it.
    fn pen(&mut self) -> Option<Vec2> {
        let last = self.contours.last().filter(|last| last.closed);
        if let Some(points) = last.map(|last| last.points.iter().take(1).copied().collect()) {
            self.contours.push(Contour { points, closed: false });
        }
        self.contours.last()?.points.last().copied()
    }

    #[track_caller]
    fn push(&mut self, point: Vec2) {
        if !point.is_finite() {
            misuse("a point of an outline is not a finite number");
        }
        if let Some(Contour { points, .. }) = self.contours.last_mut()
            && points.last().is_none_or(|&last| !coincide(last, point))
        {
            points.push(point);
        }
    }
}

impl Contour {
    /// Its points, without a last one that repeats the first.
    pub(super) fn ring(&self) -> &[Vec2] {
        match &self.points[..] {
            [first, .., last] if coincide(*first, *last) => &self.points[..self.points.len() - 1],
            all => all,
        }
    }
}

/// Whether rounding alone could be all that parts two points, so that no direction leads between them.
pub(super) fn coincide(a: Vec2, b: Vec2) -> bool {
    (a - b).abs().max_element() <= a.abs().max_element() * 3e-7 + 1e-6
}

pub(super) fn around(points: impl Iterator<Item = Vec2>) -> Rect {
    points.fold(Rect::NOWHERE, |bounds, point| bounds.union(Rect { min: point, max: point }))
}

pub(super) fn tolerance(size: f32) -> f32 {
    TOLERANCE.min(size * RELATIVE_TOLERANCE)
}

pub(super) fn lines_for_arc(radius: f32, sweep: f32, tolerance: f32) -> usize {
    line_count(sweep.abs() * (radius / (8.0 * tolerance)).sqrt())
}

pub(super) fn lines_for_cubic([a, b, c, d]: [Vec2; 4], tolerance: f32) -> usize {
    let bend = (a - 2.0 * b + c).length_squared().max((b - 2.0 * c + d).length_squared()).sqrt();
    line_count((0.75 * bend / tolerance).sqrt())
}

fn line_count(needed: f32) -> usize {
    (needed.ceil() as usize).clamp(1, MOST_LINES_TO_A_CURVE)
}

pub(crate) fn spoke(angle: f32) -> Vec2 {
    let (sin, cos) = sin_cos(angle);
    vec2(cos, sin)
}

fn arc(center: Vec2, radii: Vec2, start: f32, sweep: f32) -> impl Iterator<Item = Vec2> {
    let radius = radii.abs().max_element();
    // A multiple of four puts a point at each end of both axes of an ellipse.
    let lines = lines_for_arc(radius, sweep, tolerance(2.0 * radius)).next_multiple_of(4);
    (0..=lines).map(move |line| center + radii * spoke(start + sweep * (line as f32 / lines as f32)))
}

pub(super) fn cubic([a, b, c, d]: [Vec2; 4], share: f32) -> Vec2 {
    let middle = b.lerp(c, share);
    a.lerp(b, share).lerp(middle, share).lerp(middle.lerp(c.lerp(d, share), share), share)
}

/// The part of a smooth curve through `points` that arrives at number `end`, as a Bézier curve.
pub(super) fn spline_span(points: &[Vec2], end: usize) -> [Vec2; 4] {
    let (from, to) = (points[end - 1], points[end]);
    let (before, after) = (points[end.saturating_sub(2)], points[(end + 1).min(points.len() - 1)]);
    // Handles as long as a third of their own span never loop, however uneven the spans are.
    let heading = |a: Vec2, b: Vec2, c: Vec2| (direction(a, b) + direction(b, c)).normalize_or_zero();
    let reach = from.distance(to) / 3.0;
    [from, from + heading(before, from, to) * reach, to - heading(from, to, after) * reach, to]
}

pub(super) fn direction(from: Vec2, to: Vec2) -> Vec2 {
    (to - from).normalize_or_zero()
}
