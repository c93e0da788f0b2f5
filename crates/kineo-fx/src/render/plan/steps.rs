//! Cuts the drawing order into steps.

use super::{Plan, Step};
use crate::render::direction::direction;
use crate::render::look::Look;
use kineo_core::driver::Stage;
use kineo_core::frame::{PIECE, Tables};
use kineo_core::scene::{NodeId, Scene};
use std::ops::Range;

/// What a turn belongs to.
#[derive(Clone, Copy, Default)]
pub(super) struct Tag {
    /// The slot of its node; 0 for immediate drawing.
    pub(super) owner: u32,
    pub(super) nest: u32,
    pub(super) is_figure: bool,
    /// It is a quad in its layer's plane, within its node's extent.
    pub(super) is_bounded: bool,
}

impl Plan {
    pub(super) fn write_steps(&mut self, stage: &Stage, scene: &Scene) {
        let (tables, has_looks) = (stage.tables(), scene.components::<Look>().next().is_some());
        let had_looks = std::mem::replace(&mut self.had_looks, has_looks);
        let renews = has_looks || had_looks || self.turns.len() != tables.order.len();
        if renews {
            std::mem::swap(&mut self.turns, &mut self.old_turns);
            self.turns.clear();
            self.turns.extend((0..tables.order.len() as u32).map(|place| [place, 0]));
        }
        (self.needs.every_frame, self.is_styled) = (false, false);
        self.needs.images.clear();
        self.steps.clear();
        self.layers.clear();
        for (layer, turns) in stage.layers() {
            let first = self.steps.len();
            if has_looks {
                if self.tag(scene, tables, turns.clone()) {
                    self.regroup(stage, layer, turns.clone());
                }
                self.cut(scene, turns);
            } else {
                self.add_quads(turns);
            }
            self.layers.push((layer, first..self.steps.len()));
        }
        self.versions[0] = self.versions[0].wrapping_add((renews && self.turns != self.old_turns).into());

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

    /// Gives some turns their tags and styles. Returns whether any is in a coat.
    fn tag(&mut self, scene: &Scene, tables: &Tables, turns: Range<u32>) -> bool {
        self.tags.resize(tables.order.len(), Tag::default());
        let (mut tag, mut is_coated) = (Tag::default(), false);
        for turn in turns.start as usize..turns.end as usize {
            let item = tables.order[turn];
            if let Some(owner) = tables.owner(item) {
                let resolved = self.resolve(scene, tables, owner, false);
                let is_bounded = !resolved.is_figure && !resolved.is_posed;
                tag = Tag { owner, nest: resolved.nest, is_figure: resolved.is_figure, is_bounded };
                self.turns[turn][1] = resolved.style;
                self.is_styled |= resolved.style != 0;
                is_coated |= self.nests[tag.nest as usize].base != tag.nest;
            } else if tables.pieces[(item & !PIECE) as usize].color != 0 {
                // The blanks that pad a node's pieces have no owner either, and go with that node.
                tag = Tag::default();
            }
            self.tags[turn] = tag;
        }
        is_coated
    }

    fn cut(&mut self, scene: &Scene, turns: Range<u32>) {
        let (mut nest, mut run) = (0, turns.start);
        for turn in turns.clone() {
            let tag = self.tags[turn as usize];
            if tag.nest != nest || tag.is_figure {
                self.add_quads(run..turn);
                (nest, run) = (tag.nest, turn + u32::from(tag.is_figure));
                self.move_to(scene, nest);
                if tag.is_figure {
                    self.add_figure(scene, scene.id(tag.owner));
                }
            }
        }
        self.add_quads(run..turns.end);
        self.move_to(scene, 0);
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
}
