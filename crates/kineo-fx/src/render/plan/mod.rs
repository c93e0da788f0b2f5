//! Works out, once for both renderers, the steps that draw a frame with effects.

mod looks;
mod regroup;
mod steps;

use super::direction::{Direction, SCREEN_Z, Viewport, direction};
use super::eye::Space;
use super::{Area, Eye, Needs, Picture, Placed, cpu, gpu, premultiplied, unpack};
use glam::{Mat3, Vec4};
use kineo_core::driver::{Moment, Stage};
use kineo_core::frame::Frame;
use kineo_core::scene::{LayerId, NodeId, Scene};
use kineo_core::{View, misuse};
use kineo_pack::Image;
use looks::{Coats, Nest, Resolved};
use std::any::Any;
use std::ops::Range;

/// What a node's quads inherit.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub(super) space: Space,
    /// Multiplies premultiplied colours: the glow, with an alpha of 0 if it adds.
    pub(super) gain: Vec4,
    /// Its blend mode is the pen's, and neither normal nor additive.
    by_pen: bool,
}

#[derive(Clone)]
pub(super) enum Step {
    /// A part of [`Plan::turns`].
    Quads(Range<u32>),
    Figure(NodeId),
    /// The steps that follow, up to this one, are a node's subtree.
    Enter(NodeId, usize),
}

/// One layer in one viewport.
#[derive(Clone, PartialEq)]
pub(super) struct Shot {
    pub(super) clip: Area,
    pub(super) eye: Eye,
    pub(super) background: Option<Vec4>,
    pub(super) steps: Range<usize>,
}

#[derive(Default)]
pub(super) struct Plan {
    instant: Option<(Moment, View)>,
    /// Grows in each frame in which any figure or effect may have changed.
    pub(super) edits: u32,
    pub(super) styles: Vec<Style>,
    /// What is drawn, in turn: a place in the frame's order, and its style.
    pub(super) turns: Vec<[u32; 2]>,
    /// These grow when `turns` and `styles` change.
    pub(super) versions: [u32; 2],
    pub(super) steps: Vec<Step>,
    /// Of the world, and of the screen.
    pub(super) shots: [Vec<Shot>; 2],
    /// The nodes and effects that are drawn before all else.
    pub(super) early: Vec<(NodeId, usize)>,
    /// By slot: the last step that entered it.
    entries: Vec<usize>,
    pictures: Vec<(Image, Option<Picture>)>,
    layers: Vec<(LayerId, Range<usize>)>,
    needs: Needs,
    is_styled: bool,
    /// `turns` may be more than the frame's order with no styles.
    had_looks: bool,
    /// How often assets had been replaced, as of the last frame.
    reloads: u32,
    /// Counts frames.
    pub(super) stamp: u32,
    resolved: Vec<Resolved>,
    nests: Vec<Nest>,
    coats: Coats,
    /// For each turn.
    tags: Vec<steps::Tag>,
    regrouper: regroup::Regrouper,
    old_turns: Vec<[u32; 2]>,
    old_styles: Vec<Style>,
    old_shots: [Vec<Shot>; 2],
    path: Vec<u32>,
    /// The nests that the walk of the order is in, and the step that entered each.
    open: Vec<(u32, usize)>,
}

pub(super) fn direct(stage: &mut Stage, scene: &mut Scene, view: &View, moment: &Moment) -> bool {
    let mut plan = std::mem::take(scene.single_mut::<Plan>());
    let mut changed = std::mem::take(&mut scene.single_mut::<Direction>().changed) | plan.needs.every_frame;
    // A new shader changes no node.
    changed |= std::mem::replace(&mut plan.reloads, scene.assets().reloads()) != plan.reloads;
    (plan.instant, plan.edits) = (Some((*moment, *view)), plan.edits.wrapping_add(changed.into()));
    stage.forget_sights();
    changed |= plan.resolve_looks(stage, scene);
    if let Some(reveal) = direction(scene).reveal {
        reveal(&plan, stage, scene, view);
    }
    changed |= stage.finish(scene, view, moment);
    if changed {
        plan.write_steps(stage, scene);
    }
    changed |= plan.write_shots(scene, view);
    stage.play = (!plan.is_plain(scene)).then_some(play);
    *scene.single_mut() = plan;
    changed
}

fn play(frame: &Frame, renderer: &mut dyn Any) {
    let Some(plan) = frame.scene.single::<Plan>() else { return };
    if let Some(renderer) = renderer.downcast_mut() {
        gpu::play(frame, plan, renderer);
    } else if let Some(renderer) = renderer.downcast_mut() {
        cpu::play(frame, plan, renderer);
    }
}

impl Plan {
    pub(super) fn moment(&self) -> Moment {
        let Some((moment, _)) = self.instant else { unreachable!() };
        moment
    }

    /// Returns whether they differ from the last frame's.
    fn write_shots(&mut self, scene: &Scene, view: &View) -> bool {
        std::mem::swap(&mut self.shots, &mut self.old_shots);
        self.shots.iter_mut().for_each(Vec::clear);
        let (direction, lag) = (direction(scene), self.moment().lag);
        let (world, screen) =
            self.layers.split_at(self.layers.partition_point(|layer| scene.peek_layer(layer.0).z < SCREEN_Z));
        let add = |shots: &mut Vec<Shot>, layers: &[(LayerId, Range<usize>)], viewport: Option<&Viewport>| {
            let clip = viewport.map_or(Area::of(view.extent), |viewport| viewport.area(view));
            let mut background = viewport.and_then(|viewport| viewport.background).map(premultiplied);
            for (layer, steps) in layers {
                let eye = direction.eye(scene, view, *layer, lag, viewport);
                shots.push(Shot { clip, eye, background: background.take(), steps: steps.clone() });
            }
        };
        for number in 0..direction.viewports.len().max(1) {
            add(&mut self.shots[0], world, direction.viewports.get(number));
        }
        add(&mut self.shots[1], screen, None);
        self.shots != self.old_shots
    }

    /// Whether the plain renderers would draw the same.
    fn is_plain(&self, scene: &Scene) -> bool {
        let direction = direction(scene);
        !self.is_styled
            && self.early.is_empty()
            && direction.viewports.is_empty()
            && direction.passes.is_idle()
            && direction.screen_passes.is_idle()
            && self.steps.iter().all(|step| matches!(step, Step::Quads(_)))
            && self.shots.iter().flatten().all(|shot| shot.eye.haze.x >= 0.0)
    }

    /// The item of the frame's order that is drawn in a turn, and its style.
    #[inline]
    pub(super) fn turn(&self, frame: &Frame, turn: u32) -> (u32, &Style) {
        let [place, style] = self.turns[turn as usize];
        (frame.tables.order[place as usize], &self.styles[style as usize])
    }

    pub(super) fn style(&self, scene: &Scene, node: NodeId) -> &Style {
        let lineage = std::iter::successors(Some(node.slot()), |&slot| scene.parent_slot(slot));
        let resolved =
            lineage.map(|slot| self.resolved[slot as usize]).find(|resolved| resolved.stamp == self.stamp);
        &self.styles[resolved.map_or(0, |resolved| resolved.style as usize)]
    }

    #[track_caller]
    pub(super) fn placed<'a>(&self, frame: &Frame<'a>, id: NodeId, eye: Eye) -> Placed<'a> {
        let (node, style) = (frame.scene.peek(id), self.style(frame.scene, id));
        let (to_world, layer_plane) =
            (frame.scene.drawn_transform(frame.tables, id, self.moment().lag), style.space.plane());
        let color = unpack(frame.tables.color[id.slot() as usize]);
        let tint = color.with_w(1.0) * color.w * style.gain;
        Placed { node, to_world, tint, plane: layer_plane * Mat3::from(to_world), eye, layer_plane }
    }

    /// The steps of the subtree of a node that has an effect. There are none if it is out of view.
    pub(super) fn steps_of(&self, node: NodeId) -> Range<usize> {
        let step = self.entries.get(node.slot() as usize).copied().unwrap_or(0);
        match self.steps.get(step) {
            Some(&Step::Enter(entered, end)) if entered == node => step + 1..end,
            _ => 0..0,
        }
    }

    #[track_caller]
    pub(super) fn picture(&self, image: Image) -> Option<Picture> {
        match self.pictures.binary_search_by_key(&image.0, |entry| entry.0.0) {
            Ok(place) => self.pictures[place].1,
            Err(_) => misuse("a figure, effect or pass samples an image that its `needs` does not name"),
        }
    }
}
