//! Cuts a band along an outline into triangles.

use super::fill::Region;
use super::outline::{Outline, direction, lines_for_arc, spoke, tolerance};
use kineo_core::math::{Vec2, atan2, vec2};
use std::f32::consts::FRAC_PI_2;

/// The shape of a line: its width, ends and corners. A number converts into one of that width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Half of it lies on each side of the outline.
    pub width: f32,
    /// How it ends.
    pub cap: Cap,
    /// How it turns a corner.
    pub join: Join,
}

/// How a [`Stroke`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    /// Flat, at the end of the outline.
    Butt,
    /// Flat, half its width further on.
    Square,
    /// In a half circle.
    Round,
}

/// How a [`Stroke`] turns a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// In a point, unless that would reach over twice its width from the corner; then as a bevel.
    Miter,
    /// With the point cut off.
    Bevel,
    /// In an arc.
    Round,
}

impl Stroke {
    /// A line with flat ends and pointed corners.
    pub const fn new(width: f32) -> Stroke {
        Stroke { width, cap: Cap::Butt, join: Join::Miter }
    }

    /// A line with round ends and corners.
    pub const fn round(width: f32) -> Stroke {
        Stroke { width, cap: Cap::Round, join: Join::Round }
    }

    pub(super) fn region(self, outline: &Outline) -> Region {
        let half = self.width / 2.0;
        let region = Region { depth: half, ..Region::default() };
        // Ends and corners are small beside their outline, so they can be coarser for their size.
        let mut band =
            Band { stroke: self, half, tolerance: tolerance(10.0 * half), region, sides: Default::default() };
        for contour in outline.contours.iter().filter(|_| half > 0.0) {
            match &contour.points[..] {
                [] => {}
                points @ [_, _, ..] if contour.closed => band.round_trip(points),
                points => band.one_way(points),
            }
        }
        band.region
    }
}

impl From<f32> for Stroke {
    fn from(width: f32) -> Stroke {
        Stroke::new(width)
    }
}

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// Two rows of points. Each new one makes a triangle with the last of both rows.
struct Band {
    stroke: Stroke,
    half: f32,
    tolerance: f32,
    region: Region,
    sides: [Vec<u32>; 2],
}

impl Band {
    fn one_way(&mut self, points: &[Vec2]) {
        let last = points.len() - 1;
        if last == 0 && self.stroke.cap == Cap::Butt {
            return;
        }
        let heading =
            |from: usize, to: usize| if last == 0 { Vec2::X } else { direction(points[from], points[to]) };
        self.cap(points[0], heading(0, last.min(1)), true);
        points.windows(3).for_each(|three| self.join(three[0], three[1], three[2]));
        self.cap(points[last], heading(last.saturating_sub(1), last), false);
        let [mut ring, right] = std::mem::take(&mut self.sides);
        ring.extend(right.iter().rev());
        self.region.rings.push(ring);
    }

    fn round_trip(&mut self, points: &[Vec2]) {
        let point = |number: usize| points[number % points.len()];
        (0..points.len()).for_each(|number| self.join(point(number), point(number + 1), point(number + 2)));
        let [left, mut right] = std::mem::take(&mut self.sides);
        let ([first_left, .., last_left], [first_right, .., last_right]) = (&left[..], &right[..]) else {
            return;
        };
        self.region.triangles.push([*last_left, *last_right, *first_left]);
        self.region.triangles.push([*first_left, *last_right, *first_right]);
        right.reverse();
        self.region.rings.extend([left, right]);
    }

    fn cap(&mut self, end: Vec2, heading: Vec2, is_start: bool) {
        let (across, outwards) =
            (leftwards(heading) * self.half, heading * if is_start { -self.half } else { self.half });
        if self.stroke.cap != Cap::Round {
            let end = if self.stroke.cap == Cap::Square { end + outwards } else { end };
            self.push(LEFT, end + across);
            return self.push(RIGHT, end - across);
        }
        let lines = lines_for_arc(self.half, FRAC_PI_2, self.tolerance);
        for line in 0..=lines {
            let from_tip = if is_start { line } else { lines - line };
            let turned = spoke(FRAC_PI_2 * (from_tip as f32 / lines as f32));
            self.push(LEFT, end + outwards * turned.x + across * turned.y);
            if from_tip != 0 {
                self.push(RIGHT, end + outwards * turned.x - across * turned.y);
            }
        }
    }

    fn join(&mut self, before: Vec2, corner: Vec2, after: Vec2) {
        let (arriving, leaving) = (direction(before, corner), direction(corner, after));
        let (sin, cos) = (arriving.perp_dot(leaving), arriving.dot(leaving));
        let (outer, inner, half) =
            if sin >= 0.0 { (LEFT, RIGHT, self.half) } else { (RIGHT, LEFT, -self.half) };
        let (first, second) = (leftwards(arriving) * half, leftwards(leaving) * half);
        let mitre = (first + second) / (1.0 + cos);
        // Where the inner edges would meet beyond the middle of a line, they turn on the corner itself.
        let room = corner.distance(before).min(corner.distance(after)) / 2.0;
        let edges_meet = cos > -0.999 && self.half * sin.abs() <= room * (1.0 + cos);
        self.push(inner, corner - if edges_meet { mitre } else { first });

        let is_slight = cos > 0.0 && mitre.length() - self.half <= self.tolerance;
        let is_pointed = is_slight || (self.stroke.join == Join::Miter && 1.0 + cos >= 1.0 / 8.0);
        self.push(outer, corner + if is_pointed && edges_meet { mitre } else { first });
        if !edges_meet {
            self.push(inner, corner);
            if is_pointed {
                self.push(outer, corner + mitre);
            }
        }
        if !is_pointed && self.stroke.join == Join::Round {
            let sweep = atan2(sin.abs(), cos) * half.signum();
            let lines = lines_for_arc(self.half, sweep, self.tolerance);
            for line in 1..lines {
                self.push(outer, corner + spoke(sweep * (line as f32 / lines as f32)).rotate(first));
            }
        }
        if !(is_pointed && edges_meet) {
            self.push(outer, corner + second);
        }
        if !edges_meet {
            self.push(inner, corner - second);
        }
    }

    fn push(&mut self, side: usize, point: Vec2) {
        let number = self.region.points.len() as u32;
        self.region.points.push(point);
        if let (Some(&left), Some(&right)) = (self.sides[LEFT].last(), self.sides[RIGHT].last()) {
            self.region.triangles.push([left, right, number]);
        }
        self.sides[side].push(number);
    }
}

/// A quarter turn anticlockwise.
pub(super) fn leftwards(heading: Vec2) -> Vec2 {
    vec2(heading.y, -heading.x)
}
