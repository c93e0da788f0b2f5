//! What both renderers can do, and the walk of a plan that they share.

use super::direction::direction;
use super::look::Look;
use super::plan::{Plan, Shot, Step};
use super::{Area, Blend, Effect, Eye, Figure, Needs, Paint, Pass, Placed, ReadEffects, unpack};
use glam::Vec4;
use kineo_core::frame::Frame;
use kineo_core::math::{Affine2, Rect, UVec2};
use kineo_core::scene::NodeId;
use kineo_soft::canvas::NEAR;
use std::ops::Range;

/// The state that all drawing follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// Nothing is drawn outside it. It must lie inside the current target.
    pub clip: Area,
    /// How drawing is blended.
    pub blend: Blend,
    /// The camera.
    pub eye: Eye,
    /// Everything draws black, with its own alpha.
    pub silhouette: bool,
}

impl Pen {
    pub(super) fn new(size: UVec2) -> Pen {
        Pen {
            clip: Area::of(size),
            blend: Blend::Normal,
            eye: Eye::flat(Affine2::IDENTITY),
            silhouette: false,
        }
    }

    #[inline]
    pub(crate) fn shade(&self, paint: &Paint) -> Paint {
        if self.silhouette { Paint::new(Vec4::W * paint.tint.w) } else { *paint }
    }

    /// The pen for another target.
    pub(super) fn fresh(self, clip: Area) -> Pen {
        Pen { clip, blend: Blend::Normal, ..self }
    }
}

/// What an [`Effect`] wraps: a node, its descendants and its earlier effects.
#[derive(Clone)]
pub struct Scope<'a> {
    /// Where the node is.
    pub placed: Placed<'a>,
    pub(super) steps: Range<usize>,
    /// How many of the node's effects lie inside.
    pub(super) effects: usize,
    /// This is the call before all else, which [`Effect::prepare`] asked for.
    pub(super) is_early: bool,
}

/// Only the two renderers are backends.
pub trait Player<'a>: Sized {
    fn frame(&self) -> Frame<'a>;
    fn plan(&self) -> PlanRef<'a>;
    fn quads(&mut self, items: Range<u32>);
    /// It may draw figures of the `following` steps with it, and takes those from the range.
    fn figure(&mut self, figure: &dyn Figure, placed: &Placed, following: &mut Range<usize>);
    fn effect(&mut self, effect: &dyn Effect, scope: &Scope);
    /// Fills the current target with what `input` draws, after `pass`.
    fn pass(&mut self, pass: &dyn Pass, needs: &Needs, input: &dyn Fn(&mut Self));
}

pub struct PlanRef<'a>(pub(super) &'a Plan);

/// What [`Gpu`](super::Gpu) and [`Cpu`](super::Cpu) have in common, so that an effect can be written once.
pub trait Backend<'a>: Player<'a> {
    /// A picture to draw in.
    type Layer;

    /// The state that drawing follows.
    fn pen(&mut self) -> &mut Pen;

    /// The size of the current target.
    fn size(&self) -> UVec2;

    /// Sets every pixel of the clip to a premultiplied colour.
    fn clear(&mut self, color: Vec4);

    /// Fills a rectangle of a node with its tint.
    fn fill(&mut self, rect: Rect, placed: &Placed);

    /// Sends drawing to a new layer as large as the current target. It is transparent inside the
    /// clip, and means nothing outside it. Blending starts as normal.
    fn begin_layer(&mut self);

    /// Goes back to the target and pen from before [`begin_layer`](Self::begin_layer).
    fn end_layer(&mut self) -> Self::Layer;

    /// Draws a layer over the current target, with the pen.
    fn lay(&mut self, layer: &Self::Layer, opacity: f32);

    /// Keeps a layer's memory for the next one.
    fn recycle(&mut self, layer: Self::Layer);

    /// Ends a layer, draws it and recycles it.
    fn merge_layer(&mut self, blend: Blend, opacity: f32) {
        let layer = self.end_layer();
        let before = std::mem::replace(&mut self.pen().blend, blend);
        self.lay(&layer, opacity);
        self.pen().blend = before;
        self.recycle(layer);
    }

    /// Draws what an effect wraps.
    fn draw(&mut self, scope: &Scope) {
        let pen = *self.pen();
        match scope.effects.checked_sub(1) {
            _ if pen.clip.is_empty() => {}
            Some(effects) => {
                let placed = Placed { eye: pen.eye, ..scope.placed };
                let inner = Scope { placed, steps: scope.steps.clone(), effects, is_early: false };
                self.effect(&*Look::effects(&placed.node)[effects], &inner);
            }
            None => play_steps(self, scope.steps.clone()),
        }
        *self.pen() = pen;
    }

    /// Where any node is, under the pen's eye.
    ///
    /// # Panics
    /// If it was removed.
    #[track_caller]
    fn placed(&mut self, node: NodeId) -> Placed<'a> {
        self.plan().0.placed(&self.frame(), node, self.pen().eye)
    }

    /// The pixels of the clip that a scope's quads and figures may touch. Costs a step for each.
    fn extent(&mut self, scope: &Scope) -> Area {
        let (frame, plan, Pen { clip, eye, .. }) = (self.frame(), self.plan().0, *self.pen());
        let mut bounds = Rect::NOWHERE;
        let mut add = |plane: glam::Mat3, corners: [kineo_core::math::Vec2; 4]| {
            for corner in corners {
                let point = eye.project(plane * corner.extend(1.0));
                let at = point.position();
                let known = point.w > NEAR && at.is_finite();
                bounds = bounds.union(if known { Rect { min: at, max: at } } else { Rect::EVERYWHERE });
            }
        };
        for step in &plan.steps[scope.steps.clone()] {
            match step {
                Step::Quads(items) => {
                    for (item, style) in items.clone().map(|turn| plan.turn(&frame, turn)) {
                        let quad = frame.tables.in_world(item);
                        if quad.color != 0 {
                            add(style.space.plane(), quad.corners);
                        }
                    }
                }
                // Figures soften their edges past their bounds, and effects may draw anywhere.
                Step::Figure(_) | Step::Enter(..) => return clip,
            }
        }
        if scope.effects == 0 { clip.within(bounds.grown(1.0)) } else { clip }
    }
}

/// The scope of one of a node's effects.
pub(super) fn scope_of<'a>(backend: &mut impl Backend<'a>, node: NodeId, effects: usize) -> Scope<'a> {
    Scope { placed: backend.placed(node), steps: backend.plan().0.steps_of(node), effects, is_early: false }
}

impl Plan {
    /// Offers the figures at the start of `steps` to `take`, and takes them from it until that returns false.
    pub(super) fn take_figures(
        &self,
        frame: &Frame,
        eye: Eye,
        steps: &mut Range<usize>,
        take: &mut dyn FnMut(&dyn Figure, &Placed) -> bool,
    ) {
        while let [Step::Figure(node), ..] = self.steps[steps.clone()] {
            let placed = self.placed(frame, node, eye);
            if !Look::figure(&placed.node).is_some_and(|figure| take(figure, &placed)) {
                return;
            }
            steps.start += 1;
        }
    }
}

fn play_steps<'a>(backend: &mut impl Backend<'a>, mut steps: Range<usize>) {
    let plan = backend.plan().0;
    while let Some(step) = steps.next() {
        let pen = *backend.pen();
        match plan.steps[step] {
            Step::Quads(ref items) => backend.quads(items.clone()),
            Step::Figure(node) => {
                let placed = backend.placed(node);
                if let Some(figure) = Look::figure(&placed.node) {
                    backend.figure(figure, &placed, &mut steps);
                }
            }
            Step::Enter(id, end) => {
                let node = backend.frame().scene.peek(id);
                if let Some(blend) = node.blend() {
                    // A style makes its quads additive.
                    backend.pen().blend = if blend == Blend::Add { Blend::Normal } else { blend };
                }
                // A coat may be entered many times.
                let scope =
                    Scope { steps: step + 1..end, ..scope_of(backend, id, Look::effects(&node).len()) };
                backend.draw(&scope);
                steps.start = end;
            }
        }
        *backend.pen() = pen;
    }
}

/// Plays one of [`Plan::early`].
pub(super) fn play_early<'a>(backend: &mut impl Backend<'a>, (node, effect): (NodeId, usize)) {
    let scope = Scope { is_early: true, ..scope_of(backend, node, effect) };
    backend.effect(&*Look::effects(&scope.placed.node)[effect], &scope);
}

/// Draws the whole picture.
pub(super) fn play_frame<'a, B: Backend<'a>>(backend: &mut B) {
    let (frame, [world, screen]) = (backend.frame(), &backend.plan().0.shots);
    let direction = direction(frame.scene);
    direction.screen_passes.apply(backend, &|backend: &mut B| {
        direction.passes.apply(backend, &|backend: &mut B| {
            backend.clear(unpack(frame.background));
            play_shots(backend, world);
        });
        play_shots(backend, screen);
    });
}

fn play_shots<'a>(backend: &mut impl Backend<'a>, shots: &[Shot]) {
    let pen = *backend.pen();
    for shot in shots.iter().filter(|shot| !shot.clip.is_empty()) {
        *backend.pen() = Pen { eye: shot.eye, ..pen.fresh(shot.clip) };
        if let Some(color) = shot.background {
            backend.clear(color);
        }
        play_steps(backend, shot.steps.clone());
    }
    *backend.pen() = pen;
}
