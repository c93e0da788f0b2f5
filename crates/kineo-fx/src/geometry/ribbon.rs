//! Bands whose width and colour change along their length.

use super::ramp::Ramp;
use super::weave::Weaver;
use super::{gl, soft};
use crate::render::{Cpu, Figure, Gpu, Needs, NodeEffects, Placed};
use kineo_core::assets::Assets;
use kineo_core::math::{Rect, Vec2};
use kineo_core::scene::{NodeMut, Spawn};
use kineo_core::{Color, misuse};
use kineo_pack::Image;

/// The most points that a ribbon goes through.
pub(super) const MAX_POINTS: usize = 4096;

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
        self.weaver.bounds
    }

    fn needs(&self, needs: &mut Needs) {
        self.style.image.into_iter().for_each(|image| needs.image(image));
    }

    fn gl(&self, gpu: &mut Gpu, placed: &Placed) {
        gl::draw_ribbons(gpu, placed, &self.weaver, None);
    }

    fn gl_with_following(&self, gpu: &mut Gpu, placed: &Placed) {
        let reader: gl::RibbonReader = |figure, placed, _lag, take| {
            figure.downcast_ref::<Ribbon>().is_some_and(|ribbon| take(&ribbon.weaver, placed))
        };
        gl::draw_ribbons(gpu, placed, &self.weaver, Some(reader));
    }

    fn soft(&self, cpu: &mut Cpu, placed: &Placed) {
        self.queue_soft(cpu, placed).inspect(|flush| flush(cpu));
    }

    fn queue_soft(&self, cpu: &mut Cpu, placed: &Placed) -> Option<fn(&mut Cpu)> {
        soft::queue_ribbon(cpu, placed, &self.weaver);
        Some(soft::flush)
    }
}

impl Spawn for Ribbon {
    fn spawn(self, node: &mut NodeMut) {
        node.set_figure(self);
    }
}
