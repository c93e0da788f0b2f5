//! From the points of a ribbon to its rungs, and from those to triangles.

use super::corner::{Corner, glowing, pack, unpack};
use super::outline::{coincide, direction, lines_for_cubic, spline_span};
use super::ribbon::RibbonStyle;
use super::stroke::leftwards;
use super::triangles::Triangles;
use crate::render::Key;
use bytemuck::{Pod, Zeroable};
use kineo_core::math::{Rect, Vec2, vec2};
use kineo_pack::Image;

const MOST_RUNGS_TO_A_SPAN: usize = 48;
/// The fewest rungs that a ramp is sampled at.
const RUNGS_FOR_A_RAMP: f32 = 24.0;
/// How far a ribbon may stray from its curve, as a share of its greatest width.
const TOLERANCE: f32 = 1.0 / 100.0;

/// In [`Rung::flags`]: it closes an end. The first rung does, and a copy of the last.
const CAP: u32 = 1;
const LAST: u32 = 2;

/// A line across a ribbon.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Rung {
    middle: Vec2,
    /// Copies of the image so far.
    along: f32,
    half_width: f32,
    color: [u16; 4],
    /// The share of its width that is at full strength.
    core: f32,
    /// Above the two flags is the number of its ribbon in a draw call.
    pub(super) flags: u32,
}

/// Makes a ribbon's rungs again and again, in the same memory.
pub(super) struct Weaver {
    /// None, or at least three.
    pub(super) rungs: Vec<Rung>,
    pub(super) bounds: Rect,
    pub(super) image: Option<Image>,
    pub(super) repeats: bool,
    /// Names the table of the draw call that it is the first of.
    pub(super) key: Key,
    /// What the curve goes through; no two in a row coincide.
    points: Vec<Vec2>,
    /// The place of each on the style's ramps.
    shares: Vec<f32>,
}

impl Default for Weaver {
    fn default() -> Weaver {
        let (rungs, key, points, shares) = Default::default();
        Weaver { rungs, bounds: Rect::NOWHERE, image: None, repeats: false, key, points, shares }
    }
}

impl Weaver {
    /// `points` come with their shares, which rise.
    pub(super) fn weave(&mut self, style: &RibbonStyle, points: impl Iterator<Item = (Vec2, f32)>) {
        self.points.clear();
        self.shares.clear();
        for (point, share) in points {
            if self.points.last().is_none_or(|&last| !coincide(last, point)) {
                self.points.push(point);
                self.shares.push(share);
            }
        }
        self.rungs.clear();
        (self.image, self.bounds) = (style.image, Rect::NOWHERE);
        if self.points.len() > 1 {
            self.bend(style);
        }
    }

    fn bend(&mut self, style: &RibbonStyle) {
        let (is_plain, widest) = (style.color.is_constant(), style.reach(0.0));
        let density = if is_plain && style.width.is_constant() { 0.0 } else { RUNGS_FOR_A_RAMP };
        let color_at = |share| pack(glowing(style.color.premultiplied_at(share), 1.0, style.additive.into()));
        let (core, plain) = (1.0 - style.softness.clamp(0.0, 1.0), color_at(0.0));
        let (scroll, mut length) = (style.scroll - style.scroll.floor(), 0.0);
        let (mut before, mut min, mut max) = (self.points[0], self.points[0], self.points[0]);
        for end in 1..self.points.len() {
            let (curve, from, to) = (spline_span(&self.points, end), self.shares[end - 1], self.shares[end]);
            let count =
                lines_for_cubic(curve, widest * TOLERANCE).max(((to - from) * density).ceil() as usize);
            let (count, [a, b, c, d]) = (count.min(MOST_RUNGS_TO_A_SPAN), curve);
            let terms = [3.0 * (b - a), 3.0 * ((c - b) - (b - a)), (d - a) + 3.0 * (b - c)];
            for step in usize::from(end > 1)..count + 1 {
                let part = step as f32 / count as f32;
                let middle = a + (terms[0] + (terms[1] + terms[2] * part) * part) * part;
                let share = from + (to - from) * part;
                let along = style.tile.map_or(share, |tile| {
                    length += std::mem::replace(&mut before, middle).distance(middle);
                    length / tile
                });
                (min, max) = (min.min(middle), max.max(middle));
                self.rungs.push(Rung {
                    middle,
                    along: along - scroll,
                    half_width: style.width.at(share).max(0.0) / 2.0,
                    color: if is_plain { plain } else { color_at(share) },
                    core,
                    flags: 0,
                });
            }
        }
        let [first, .., last] = &mut self.rungs[..] else { unreachable!() };
        (first.flags, last.flags) = (CAP, LAST);
        self.repeats = first.along < -0.001 || last.along > 1.001;
        let cap = Rung { flags: CAP | LAST, ..*last };
        self.rungs.push(cap);
        // A bend at most doubles its width.
        self.bounds = Rect { min, max }.grown(widest);
    }

    /// Gives each rung four corners from left to right: a transparent one on each side of two
    /// coloured. `mesh.vert` repeats this.
    pub(super) fn widen(&self, triangles: &mut Triangles) {
        let Triangles { corners, faces, .. } = triangles;
        corners.clear();
        faces.clear();
        for (number, [rung, next]) in self.rungs.array_windows().enumerate() {
            let Rung { middle, along, half_width: half, core, .. } = *rung;
            let (is_first, is_last) = (rung.flags == CAP, rung.flags == LAST);
            let leaving = direction(middle, next.middle);
            let heading = direction(self.rungs[number.saturating_sub(1)].middle, middle) + leaving;
            let heading = if heading.length_squared() > 1e-12 { heading.normalize() } else { Vec2::X };
            // At a bend it widens, so that the lengths on either side keep their width.
            let bend = if is_last { 1.0 } else { heading.dot(leaving).max(0.5) };
            let (left, color) = (leftwards(heading), unpack(rung.color));
            let side = |sign: f32| {
                let at = |across: f32| {
                    Corner::hard(
                        middle + left * (across * half / bend),
                        vec2(along, 0.5 - across / 2.0),
                        color,
                    )
                };
                // Clockwise, the edge goes up the left side, across the end, and back down the right.
                let (starts, ends) = if sign > 0.0 { (is_first, is_last) } else { (is_last, is_first) };
                let arriving = sign * if starts { left } else { heading };
                let leaving = sign * if ends { -left } else { heading };
                let [inner, outer] = at(sign).smoothed(arriving, leaving, half);
                // Edges that cancel leave a soft ribbon's core where it is.
                [
                    if core == 1.0 { inner } else { at(sign * core).smoothed(heading, -heading, half)[0] },
                    outer,
                ]
            };
            let ([left_inner, left_outer], [right_inner, right_outer]) = (side(1.0), side(-1.0));
            corners.extend([left_outer, left_inner, right_inner, right_outer]);

            let mut quad = |a: u32, b: u32, c: u32, d: u32| faces.extend([[a, b, c, 0], [a, c, d, 0]]);
            let here = number as u32 * 4;
            if let Some(back) = here.checked_sub(4) {
                quad(back, back + 1, here + 1, here);
                quad(back + 3, back + 2, here + 2, here + 3);
                if core > 0.0 {
                    quad(back + 1, back + 2, here + 2, here + 1);
                }
            }
            if is_first || is_last {
                quad(here, here + 1, here + 2, here + 3);
            }
        }
        (triangles.image, triangles.repeats) = (self.image, self.repeats);
        triangles.find_runs();
    }
}
