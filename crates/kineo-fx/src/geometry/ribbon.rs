//! Bands whose width and colour change along their length.

use super::corner::{Corner, glowing};
use super::outline::{coincide, cubic, direction, lines_for_cubic, spline_span};
use super::ramp::Ramp;
use super::stroke::leftwards;
use super::triangles::{Stored, Triangles};
use super::{gl, soft};
use crate::render::{Cpu, Figure, Gpu, Needs, NodeEffects, Placed};
use kineo_core::assets::Assets;
use kineo_core::math::{Rect, Vec2, vec2};
use kineo_core::scene::{NodeMut, Spawn};
use kineo_core::{Color, misuse};
use kineo_pack::Image;

/// The most points that a ribbon goes through.
pub(super) const MAX_POINTS: usize = 4096;
const MOST_RUNGS_TO_A_SPAN: usize = 48;
/// The fewest rungs that a ramp is sampled at.
const RUNGS_FOR_A_RAMP: f32 = 24.0;
/// How far a ribbon may stray from its curve, as a share of its greatest width.
const TOLERANCE: f32 = 1.0 / 100.0;

/// How a [`Ribbon`] or a [`Trail`](super::Trail) looks. Its ramps run from the first point to the last.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "give it to a Ribbon or a Trail"]
pub struct RibbonStyle {
    /// In units.
    pub width: Ramp<f32>,
    /// Channels above 1 feed a bloom.
    pub color: Ramp<Color>,
    /// The share of the way from each edge to the middle over which it fades in, from 0 to 1.
    pub softness: f32,
    /// Whether it adds to what is behind it, as light does.
    pub additive: bool,
    /// Multiplies its colours. The image's width runs along it.
    pub image: Option<Image>,
    /// The length of one copy of the image. With none, one copy is stretched from end to end.
    pub tile: Option<f32>,
    /// How many copies the image is moved along by. Raise it each tick to make it flow.
    pub scroll: f32,
}

impl RibbonStyle {
    /// A solid band. Each argument is one value, or anything else that makes a [`Ramp`].
    #[track_caller]
    pub fn new(width: impl Into<Ramp<f32>>, color: impl Into<Ramp<Color>>) -> RibbonStyle {
        let (width, color) = (width.into(), color.into());
        RibbonStyle { width, color, softness: 0.0, additive: false, image: None, tile: None, scroll: 0.0 }
    }

    /// Makes it a beam of light: additive, and strongest along its middle.
    pub fn glowing(self) -> RibbonStyle {
        RibbonStyle { softness: 1.0, additive: true, ..self }
    }

    /// Stretches an image along it.
    pub fn image(self, image: Image) -> RibbonStyle {
        RibbonStyle { image: Some(image), tile: None, ..self }
    }

    /// Repeats an image along it, once in each `length`.
    pub fn tiled(self, image: Image, length: f32) -> RibbonStyle {
        RibbonStyle { image: Some(image), tile: Some(length), ..self }
    }

    /// How far it reaches from the points that it goes through, `span` being their widest gap.
    pub(super) fn reach(&self, span: f32) -> f32 {
        self.width.values().fold(0.0, f32::max) + span / 4.0
    }
}

/// Makes a ribbon's triangles again and again, in the same memory.
#[derive(Default)]
pub(super) struct Weaver {
    pub(super) stored: Stored,
    /// What the curve goes through; no two in a row coincide.
    points: Vec<Vec2>,
    /// The place of each on the style's ramps.
    shares: Vec<f32>,
    /// Points of the curve, with their shares.
    rungs: Vec<(Vec2, f32)>,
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
        self.bend(style);
        let triangles = &mut self.stored.triangles;
        triangles.corners.clear();
        triangles.faces.clear();
        triangles.image = style.image;
        if self.rungs.len() > 1 {
            widen(&self.rungs, style, triangles);
        }
        triangles.finish();
    }

    fn bend(&mut self, style: &RibbonStyle) {
        let is_even = style.width.is_constant() && style.color.is_constant();
        let (tolerance, density) =
            (style.reach(0.0) * TOLERANCE, if is_even { 0.0 } else { RUNGS_FOR_A_RAMP });
        self.rungs.clear();
        self.rungs.extend(self.points.first().map(|&point| (point, self.shares[0])));
        for end in 1..self.points.len() {
            let (curve, from, to) = (spline_span(&self.points, end), self.shares[end - 1], self.shares[end]);
            let count = lines_for_cubic(curve, tolerance).max(((to - from) * density).ceil() as usize);
            let count = count.min(MOST_RUNGS_TO_A_SPAN);
            let steps = (1..=count).map(|step| step as f32 / count as f32);
            self.rungs.extend(steps.map(|step| (cubic(curve, step), from + (to - from) * step)));
        }
    }
}

/// Gives each rung four corners from left to right: a transparent one on each side of two coloured.
fn widen(rungs: &[(Vec2, f32)], style: &RibbonStyle, Triangles { corners, faces, .. }: &mut Triangles) {
    let (last, core) = (rungs.len() - 1, 1.0 - style.softness.clamp(0.0, 1.0));
    let (mut length, mut heading) = (0.0, Vec2::X);
    for (number, &(point, share)) in rungs.iter().enumerate() {
        let (before, after) = (rungs[number.saturating_sub(1)].0, rungs[(number + 1).min(last)].0);
        let leaving = direction(point, after);
        heading = (direction(before, point) + leaving).normalize_or(heading);
        length += before.distance(point);
        // At a bend it widens, so that the lengths on either side keep their width.
        let bend = if number == last { 1.0 } else { heading.dot(leaving).max(0.5) };
        let (half, left) = (style.width.at(share).max(0.0) / 2.0, leftwards(heading));
        let color = glowing(style.color.premultiplied_at(share), 1.0, style.additive.into());
        let along = style.tile.map_or(share, |tile| length / tile) - (style.scroll - style.scroll.floor());
        let side = |sign: f32| {
            let at = |across: f32| {
                Corner::hard(point + left * (across * half / bend), vec2(along, 0.5 - across / 2.0), color)
            };
            // Clockwise, the edge goes up the left side, across the end, and back down the right.
            let (starts, ends) = if sign > 0.0 { (0, last) } else { (last, 0) };
            let arriving = sign * if number == starts { left } else { heading };
            let leaving = sign * if number == ends { -left } else { heading };
            let [inner, outer] = at(sign).smoothed(arriving, leaving, half);
            // Edges that cancel leave a soft ribbon's core where it is.
            [if core == 1.0 { inner } else { at(sign * core).smoothed(heading, -heading, half)[0] }, outer]
        };
        let ([left_inner, left_outer], [right_inner, right_outer]) = (side(1.0), side(-1.0));
        corners.extend([left_outer, left_inner, right_inner, right_outer]);

        let mut quad = |a: u32, b: u32, c: u32, d: u32| faces.extend([[a, b, c, 0], [a, c, d, 0]]);
        let here = number as u32 * 4;
        if number == 0 || number == last {
            quad(here, here + 1, here + 2, here + 3);
        }
        if let Some(back) = here.checked_sub(4) {
            quad(back, back + 1, here + 1, here);
            quad(back + 3, back + 2, here + 2, here + 3);
            if core > 0.0 {
                quad(back + 1, back + 2, here + 2, here + 1);
            }
        }
    }
}

/// A band that bends smoothly through points in its node's coordinates: a beam, a rope or a tentacle.
///
/// Change it through `node.figure_mut::<Ribbon>()`. That allocates nothing once it has been as long.
pub struct Ribbon {
    style: RibbonStyle,
    points: Vec<Vec2>,
    weaver: Weaver,
}

impl Ribbon {
    /// A ribbon through `points`. With under two it draws nothing.
    ///
    /// # Panics
    /// If there are over 4,096 points, or one is not finite.
    #[track_caller]
    pub fn new(style: RibbonStyle, points: impl IntoIterator<Item = Vec2>) -> Ribbon {
        let mut ribbon = Ribbon { style, points: Vec::new(), weaver: Weaver::default() };
        ribbon.set_points(points);
        ribbon
    }

    /// What it goes through.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Bends it through other points. It panics as [`new`](Self::new) does.
    #[track_caller]
    pub fn set_points(&mut self, points: impl IntoIterator<Item = Vec2>) -> &mut Self {
        self.points.clear();
        self.points.extend(points.into_iter().take(MAX_POINTS + 1));
        if self.points.len() > MAX_POINTS || !self.points.iter().all(|point| point.is_finite()) {
            misuse("a ribbon has over 4,096 points, or one that is not a finite number");
        }
        self.weave()
    }

    /// How it looks.
    pub fn style(&self) -> &RibbonStyle {
        &self.style
    }

    /// Changes how it looks.
    pub fn restyle(&mut self, change: impl FnOnce(&mut RibbonStyle)) -> &mut Self {
        change(&mut self.style);
        self.weave()
    }

    fn weave(&mut self) -> &mut Self {
        let total: f32 = self.points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let (mut length, mut last) = (0.0, self.points.first().copied().unwrap_or_default());
        let shared = self.points.iter().map(|&point| {
            length += std::mem::replace(&mut last, point).distance(point);
            (point, length / total)
        });
        self.weaver.weave(&self.style, shared);
        self
    }
}

impl Figure for Ribbon {
    fn bounds(&self, _assets: &Assets) -> Rect {
        self.weaver.stored.triangles.bounds()
    }

    fn needs(&self, needs: &mut Needs) {
        self.style.image.into_iter().for_each(|image| needs.image(image));
    }

    fn gl(&self, gpu: &mut Gpu, placed: &Placed) {
        gl::draw(gpu, placed, &self.weaver.stored, None);
    }

    fn soft(&self, cpu: &mut Cpu, placed: &Placed) {
        soft::draw(cpu, placed, &self.weaver.stored.triangles, None);
    }
}

impl Spawn for Ribbon {
    fn spawn(self, node: &mut NodeMut) {
        node.set_figure(self);
    }
}
