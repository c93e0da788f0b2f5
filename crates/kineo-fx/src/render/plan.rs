//! Works out, once for both renderers, the steps that draw a frame with effects.

use super::eye::Space;
use super::look::Look;
use super::{Area, Blend, Chain, Eye, Needs, Optics, Picture, Placed, cpu, gpu, premultiplied, unpack};
use glam::{Mat3, Vec4};
use kineo_core::driver::{Moment, Stage};
use kineo_core::frame::{Frame, PIECE, Tables};
use kineo_core::math::{Rect, Vec2, vec2};
use kineo_core::scene::{CameraId, LayerId, NodeId, Scene};
use kineo_core::{Color, View, misuse};
use kineo_pack::Image;
use std::any::Any;
use std::ops::Range;

/// Layers from this z on are drawn after the world's passes, and once however many viewports there are.
const SCREEN_Z: i32 = 1000;
/// Effects draw by recursion.
const MOST_NESTED: u32 = 100;

/// A part of the view that shows the world through a camera of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Where it is, in logical pixels. The camera's position is at its centre.
    pub rect: Rect,
    /// Takes the place of [`CameraId::MAIN`].
    pub camera: CameraId,
    /// Fills it first, so that it hides the viewports before it.
    pub background: Option<Color>,
}

/// The effects of a scene as a whole.
#[derive(Default)]
pub(super) struct Direction {
    changed: bool,
    pub(super) passes: Chain,
    pub(super) screen_passes: Chain,
    pub(super) optics: Vec<(CameraId, Optics)>,
    pub(super) viewports: Vec<Viewport>,
    /// Lists what depth and viewports bring into view.
    pub(super) reveal: Option<fn(&Plan, &mut Stage, &Scene, &View)>,
}

impl Direction {
    /// A scene's effects, to change. The next frame is planned and drawn again.
    pub(super) fn of(scene: &mut Scene) -> &mut Direction {
        scene.director = direct;
        let direction = scene.single_mut::<Direction>();
        direction.changed = true;
        direction
    }

    pub(super) fn optics(&self, camera: CameraId) -> Optics {
        self.optics.iter().find(|entry| entry.0 == camera).map_or(Optics::default(), |entry| entry.1)
    }

    /// Calls `visit` with the pixels of each viewport that shows a layer, and the eye that it is seen with.
    pub(super) fn eyes(
        &self,
        scene: &Scene,
        view: &View,
        layer: LayerId,
        lag: f32,
        visit: &mut dyn FnMut(Area, Eye),
    ) {
        if self.viewports.is_empty() || scene.peek_layer(layer).z >= SCREEN_Z {
            visit(Area::of(view.extent), self.eye(scene, view, layer, lag, None));
        } else {
            self.viewports
                .iter()
                .for_each(|port| visit(port.area(view), self.eye(scene, view, layer, lag, Some(port))));
        }
    }

    pub(super) fn eye(
        &self,
        scene: &Scene,
        view: &View,
        layer: LayerId,
        lag: f32,
        viewport: Option<&Viewport>,
    ) -> Eye {
        let (mut camera, mut offset) = (scene.peek_layer(layer).camera, Vec2::ZERO);
        if let Some(viewport) = viewport.filter(|_| camera != CameraId::SCREEN) {
            offset = (viewport.rect.center() - view.size / 2.0) * view.scale;
            camera = if camera == CameraId::MAIN { viewport.camera } else { camera };
        }
        Eye::new(scene, camera, self.optics(camera), view, lag, vec2(offset.x.floor(), offset.y.floor()))
    }
}

impl Viewport {
    fn area(&self, view: &View) -> Area {
        Area::of(view.extent)
            .within(Rect { min: self.rect.min * view.scale, max: self.rect.max * view.scale })
    }
}

/// What a node's quads inherit.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub(super) space: Space,
    /// Multiplies premultiplied colours: the glow, with an alpha of 0 if it adds.
    pub(super) gain: Vec4,
    /// Its blend mode is the pen's, and neither normal nor additive.
    by_pen: bool,
}

#[derive(Clone, Copy, Default)]
struct Resolved {
    /// The frame that it was worked out in.
    stamp: u32,
    style: u32,
    nest: u32,
    is_figure: bool,
}

/// A node whose subtree is drawn as a [`Step::Enter`].
#[derive(Clone, Copy, Default)]
struct Nest {
    slot: u32,
    outer: u32,
    depth: u32,
}

#[derive(Clone)]
pub(super) enum Step {
    /// A part of the drawing order.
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
    /// The style of each item of the drawing order.
    pub(super) item_styles: Vec<u32>,
    /// These grow when `item_styles` and `styles` change.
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
    /// How often assets had been replaced, as of the last frame.
    reloads: u32,
    /// Counts frames.
    pub(super) stamp: u32,
    resolved: Vec<Resolved>,
    nests: Vec<Nest>,
    old_styles: Vec<Style>,
    old_shots: [Vec<Shot>; 2],
    path: Vec<u32>,
    /// The nests that the walk of the order is in, and the step that entered each.
    open: Vec<(u32, usize)>,
}

fn direct(stage: &mut Stage, scene: &mut Scene, view: &View, moment: &Moment) -> bool {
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

pub(super) fn direction(scene: &Scene) -> &Direction {
    let Some(direction) = scene.single() else { unreachable!() };
    direction
}

impl Plan {
    pub(super) fn moment(&self) -> Moment {
        let Some((moment, _)) = self.instant else { unreachable!() };
        moment
    }

    /// Returns whether the styles differ from the last frame's.
    fn resolve_looks(&mut self, stage: &mut Stage, scene: &Scene) -> bool {
        std::mem::swap(&mut self.styles, &mut self.old_styles);
        self.styles.clear();
        self.styles.push(Style { space: Space::FLAT, gain: Vec4::ONE, by_pen: false });
        self.nests.clear();
        self.nests.push(Nest::default());
        self.early.clear();
        self.stamp = self.stamp.wrapping_add(1).max(1);
        self.resolved.resize(stage.tables().position.len(), Resolved::default());
        for (id, look) in scene.components::<Look>() {
            self.resolve(scene, stage.tables(), id.slot(), true);
            for (number, effect) in look.effects.iter().enumerate() {
                if effect.prepare(stage, scene.peek(id), self.moment().lag) {
                    self.early.push((id, number));
                }
            }
        }
        let changed = self.styles != self.old_styles;
        self.versions[1] = self.versions[1].wrapping_add(changed.into());
        changed
    }

    /// Unless `looks` is set, every node with a look has been resolved already.
    #[inline]
    fn resolve(&mut self, scene: &Scene, tables: &Tables, slot: u32, looks: bool) -> Resolved {
        let mut resolved = Resolved { stamp: self.stamp, ..Resolved::default() };
        let mut next = Some(slot);
        while let Some(slot) = next {
            if self.resolved[slot as usize].stamp == self.stamp {
                resolved = self.resolved[slot as usize];
                break;
            }
            self.path.push(slot);
            next = scene.parent_slot(slot);
        }
        while let Some(slot) = self.path.pop() {
            resolved.is_figure = false;
            if looks {
                self.apply_look(scene, tables, scene.id(slot), &mut resolved);
            }
            self.resolved[slot as usize] = resolved;
        }
        resolved
    }

    fn apply_look(&mut self, scene: &Scene, tables: &Tables, id: NodeId, resolved: &mut Resolved) {
        let node = scene.peek(id);
        let Some(look) = node.component::<Look>() else { return };
        let outer = self.styles[resolved.style as usize];
        let mut style = outer;
        style.gain *= Vec4::splat(look.glow.unwrap_or(1.0)).with_w(1.0);
        if let Some(blend) = look.blend {
            (style.gain.w, style.by_pen) =
                (f32::from(blend != Blend::Add), !matches!(blend, Blend::Normal | Blend::Add));
        }
        if let (Some(pose), Some((moment, view))) = (look.pose, &self.instant) {
            pose(node, tables, view, moment.lag, &mut style.space);
        }
        if style != outer {
            if self.styles.last() != Some(&style) {
                self.styles.push(style);
            }
            resolved.style = self.styles.len() as u32 - 1;
        }
        if !look.effects.is_empty() || (look.blend.is_some() && (style.by_pen || outer.by_pen)) {
            let depth = self.nests[resolved.nest as usize].depth + 1;
            if depth > MOST_NESTED {
                misuse("nodes with effects or blend modes lie over 100 deep inside each other");
            }
            self.nests.push(Nest { slot: id.slot(), outer: resolved.nest, depth });
            resolved.nest = self.nests.len() as u32 - 1;
        }
        resolved.is_figure = look.figure.is_some_and(|find| find(&node).is_some());
    }

    fn write_steps(&mut self, stage: &Stage, scene: &Scene) {
        let (tables, has_looks) = (stage.tables(), scene.components::<Look>().next().is_some());
        let mut restyled = self.item_styles.len() != tables.order.len() || (self.is_styled && !has_looks);
        if restyled {
            self.item_styles.clear();
            self.item_styles.resize(tables.order.len(), 0);
        }
        (self.needs.every_frame, self.is_styled) = (false, false);
        self.needs.images.clear();
        self.steps.clear();
        self.layers.clear();
        for (layer, items) in stage.layers() {
            let (first, mut nest, mut run) = (self.steps.len(), 0, items.start);
            for place in if has_looks { items.clone() } else { 0..0 } {
                let item = tables.order[place as usize];
                let owner = tables.owner(item);
                // The blanks that pad a node's pieces have no owner, and must not cut its nest in two.
                if owner.is_none() && tables.pieces[(item & !PIECE) as usize].color == 0 {
                    continue;
                }
                let resolved =
                    owner.map_or(Resolved::default(), |slot| self.resolve(scene, tables, slot, false));
                restyled |= std::mem::replace(&mut self.item_styles[place as usize], resolved.style)
                    != resolved.style;
                self.is_styled |= resolved.style != 0;
                if resolved.nest != nest || resolved.is_figure {
                    self.add_quads(run..place);
                    (nest, run) = (resolved.nest, place + u32::from(resolved.is_figure));
                    self.move_to(scene, nest);
                    if let Some(slot) = owner.filter(|_| resolved.is_figure) {
                        self.add_figure(scene, scene.id(slot));
                    }
                }
            }
            self.add_quads(run..items.end);
            self.move_to(scene, 0);
            self.layers.push((layer, first..self.steps.len()));
        }
        self.versions[0] = self.versions[0].wrapping_add(restyled.into());

        for &(id, effect) in &self.early {
            Look::effects(&scene.peek(id))[effect].needs(&mut self.needs);
        }
        direction(scene).passes.needs(&mut self.needs);
        direction(scene).screen_passes.needs(&mut self.needs);
        self.pictures.clear();
        for &image in &self.needs.images {
            if let Err(place) = self.pictures.binary_search_by_key(&image.0, |entry| entry.0.0) {
                self.pictures.insert(place, (image, scene.picture(image, scene.filter())));
            }
        }
    }

    fn add_quads(&mut self, items: Range<u32>) {
        if !items.is_empty() {
            self.steps.push(Step::Quads(items));
        }
    }

    fn add_figure(&mut self, scene: &Scene, id: NodeId) {
        // Its piece may be followed by blank ones.
        if !matches!(self.steps.last(), Some(&Step::Figure(last)) if last == id) {
            self.steps.push(Step::Figure(id));
            if let Some(figure) = Look::figure(&scene.peek(id)) {
                figure.needs(&mut self.needs);
            }
        }
    }

    /// Leaves and enters nests until `nest` is the innermost.
    fn move_to(&mut self, scene: &Scene, mut nest: u32) {
        let open_at = |open: &[(u32, usize)], depth: u32| {
            depth.checked_sub(1).map(|at| open.get(at as usize).map(|entry| entry.0))
        };
        while open_at(&self.open, self.nests[nest as usize].depth).is_some_and(|open| open != Some(nest)) {
            self.path.push(nest);
            nest = self.nests[nest as usize].outer;
        }
        let here = self.steps.len();
        for (_, step) in self.open.drain(self.nests[nest as usize].depth as usize..) {
            if let Step::Enter(_, end) = &mut self.steps[step] {
                *end = here;
            }
        }
        while let Some(nest) = self.path.pop() {
            let id = scene.id(self.nests[nest as usize].slot);
            self.entries.resize(self.resolved.len(), 0);
            self.entries[id.slot() as usize] = self.steps.len();
            self.open.push((nest, self.steps.len()));
            self.steps.push(Step::Enter(id, 0));
            Look::effects(&scene.peek(id)).iter().for_each(|effect| effect.needs(&mut self.needs));
        }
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
