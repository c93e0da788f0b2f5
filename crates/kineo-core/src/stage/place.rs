//! Walks the nodes that changed, parents first, and has each part of them worked out again.

use super::siblings::{LAYER, Parent};
use super::{Stage, slots};
use crate::collections::{NONE, bit, block_of, set_bit};
use crate::math::Rect;
use crate::scene::storage::{Storage, change};
use crate::scene::{CameraId, Scene};

impl Stage {
    /// `main` is what is near the main camera. Unless `everything` is set, sprites that only move
    /// outside it are left for later.
    #[inline(never)]
    pub(super) fn place_changes(&mut self, scene: &mut Scene, everything: bool, main: Rect, lag: f32) {
        let keep = if scene.interpolates { !0 } else { 0 };
        for first in (0..self.marks.len()).step_by(8) {
            for index in scene.nodes.touched.among_eight(first) {
                if !everything && self.defers(&mut scene.nodes, index, main, lag) {
                    scene.nodes.forget_moves(index, keep);
                } else if self.place_block(scene, index, (!everything).then_some(&main), lag) {
                    scene.nodes.forget_changes(index, keep);
                }
            }
        }
        self.place_trees(scene, keep, lag);
    }

    #[inline(never)]
    fn place_trees(&mut self, scene: &mut Scene, keep: u64, lag: f32) {
        let mut parent = LAYER;
        for place in 0..self.unfinished.len() {
            let index = self.unfinished[place];
            while let word @ 1.. = self.marks[index].unplaced {
                self.place_from_top(scene, index as u32 * 64 + word.trailing_zeros(), &mut parent, lag);
            }
            scene.nodes.forget_changes(index, keep);
        }
        self.unfinished.clear();
    }

    /// Whether all that changed in a block is that a few sprites moved, far from the view. Placing
    /// those waits until the view comes, or something else about the block changes.
    #[inline(always)]
    fn defers(&self, nodes: &mut Storage, index: usize, near: Rect, lag: f32) -> bool {
        let block = &mut nodes.blocks[index];
        let lanes = block.changed[change::POSITION] | block.pending[change::POSITION];
        let deferred = block.deferred.get();
        if lanes & !deferred != 0 || block.clearance == f32::INFINITY {
            let (marks, [_, rotation, shape, color, content, order]) = (&self.marks[index], block.changed);
            let [_, turned, reshaped] = block.pending;
            let others = rotation | shape | color | content | order | turned | reshaped | block.jumping;
            if others | ((lanes | deferred) & (block.linked | marks.listed | marks.elsewhere)) != 0 {
                return false;
            }
            block.deferred.set(deferred | lanes);
            block.clearance = marks.widest;
        }
        let reach = near.size() / 2.0 + block.clearance;
        for slot in slots(index, lanes) {
            let away = (nodes.position_at(slot as usize, lag) - near.center()).abs();
            if (away.x <= reach.x) & (away.y <= reach.y) {
                return false;
            }
        }
        true
    }

    /// Places the nodes of a block that need nothing but their own values. Returns whether that is all.
    /// If so, and `near` is given, it culls them too, while they are in the cache.
    #[inline(never)]
    fn place_block(&mut self, scene: &mut Scene, index: usize, near: Option<&Rect>, lag: f32) -> bool {
        let jumping = scene.nodes.blocks[index].jumping;
        if scene.interpolates && jumping != 0 {
            scene.nodes.remember(index as u32, [jumping, jumping, jumping]);
        }
        let (block, marks) = (&mut scene.nodes.blocks[index], &mut self.marks[index]);
        let [position, rotation, shape, color, content, order] = block.changed;
        let position = position | block.deferred.take();
        let [moved, turned, reshaped] = &mut block.pending;
        (*moved, *turned, *reshaped) =
            (*moved | position, *turned | rotation, *reshaped | shape | content | order);
        marks.unplaced = *reshaped | ((*moved | *turned | color) & block.linked);
        let is_done = marks.unplaced == 0;
        marks.reordered |= order;
        self.order.stale |= marks.sorted & order != 0;
        for slot in slots(index, order) {
            set_bit(&mut marks.elsewhere, slot, scene.camera_of(slot) != CameraId::MAIN);
            set_bit(&mut marks.children, slot, scene.nodes.parent(slot) != NONE);
        }
        self.place_roots(&scene.nodes, index, lag);
        if !is_done {
            self.unfinished.push(index);
        } else if let (Some(&near), []) = (near, &self.unfinished[..]) {
            self.cull(scene, false, near);
        }
        is_done
    }

    /// Places a node and its descendants, or else its highest ancestor that is unplaced.
    /// `parent` carries what the last call learned, since siblings tend to be neighbours.
    #[inline(always)]
    fn place_from_top(&mut self, scene: &Scene, mut top: u32, parent: &mut Parent, lag: f32) {
        let nodes = &scene.nodes;
        if nodes.parent(top) != parent.slot && nodes.parent(top) != NONE {
            let unplaced = |&slot: &u32| self.marks[block_of(slot)].unplaced & bit(slot) != 0;
            top = nodes.lineage(top).filter(unplaced).last().unwrap_or(top);
        }
        let (mut slot, mut above, mut changes) = (top, nodes.parent(top), (false, false));
        loop {
            let block = scene.nodes.block(slot);
            let (last, reshape, recolored, from) = if block.dependent & bit(slot) == 0 {
                // A root has its position, rotation and colour already.
                let (reshape, recolored) =
                    (block.pending[change::SHAPE] & bit(slot), block.changed[change::COLOR] & bit(slot));
                self.marks[block_of(slot)].unplaced &= !bit(slot);
                self.update(block_of(slot), [0, 0, 0], reshape);
                (slot, reshape != 0, recolored != 0, &LAYER)
            } else {
                // Working a parent out again is quicker than keeping a stack of them.
                if above != parent.slot {
                    self.read_parent(parent, above);
                }
                (parent.reshaped, parent.recolored) = changes;
                let (last, reshape, recolored) = self.place_siblings(scene, slot, slot != top, parent, lag);
                top = if slot == top { last } else { top };
                (last, reshape, recolored, &*parent)
            };
            let reshaped = reshape && self.reshape(scene, last, from, lag);
            let mut links = scene.nodes.links.get(last);
            if links.first_child != NONE {
                self.ancestors.push(changes);
                (slot, above, changes) = (links.first_child, last, (reshaped, recolored));
                continue;
            }
            slot = last;
            while slot != top && links.next == NONE {
                (slot, changes) = (links.parent, self.ancestors.pop().unwrap_or_default());
                links = scene.nodes.links.get(slot);
            }
            if slot == top {
                return;
            }
            (slot, above) = (links.next, links.parent);
        }
    }
}
