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
        let (mut touched, mut unplaced) = (std::mem::take(&mut scene.nodes.touched), 0);
        let keep = if scene.interpolates { !0 } else { 0 };
        // A block that needs nothing of the others is finished at once, while it is in the cache.
        touched.retain(|&index| {
            if everything || !self.defers(&scene.nodes, index as usize, main, lag) {
                unplaced |= self.gather(scene, index, lag);
                if unplaced == 0 && !everything {
                    self.cull(scene, false, main);
                }
            }
            unplaced != 0 || scene.nodes.blocks[index as usize].forget_changes(keep)
        });
        if unplaced != 0 {
            let mut parent = LAYER;
            for &index in &touched {
                while let word @ 1.. = scene.nodes.blocks[index as usize].unplaced {
                    self.place_from_top(scene, index * 64 + word.trailing_zeros(), &mut parent, lag);
                }
            }
            touched.retain(|&index| scene.nodes.blocks[index as usize].forget_changes(keep));
        }
        scene.nodes.touched = touched;
    }

    /// Whether all that changed in a block is that a few sprites moved, far from the view. Placing
    /// those waits until the view comes, or something else about the block changes.
    #[inline(always)]
    fn defers(&mut self, nodes: &Storage, index: usize, near: Rect, lag: f32) -> bool {
        let (block, marks, roles) = (&nodes.blocks[index], &self.marks[index], &mut self.roles[index]);
        let ([position, rotation, shape, color, content, order], [moved, turned, reshaped]) =
            (block.changed, block.pending);
        let lanes = position | moved;
        let others = rotation | shape | color | content | order | turned | reshaped | block.jumping;
        if others | (lanes & (block.linked | marks.listed | marks.elsewhere)) != 0 {
            return false;
        }
        let near = near.grown(roles.widest);
        for slot in slots(index, lanes) {
            if near.contains(nodes.position_at(slot as usize, lag)) {
                return false;
            }
        }
        roles.deferred |= lanes;
        true
    }

    /// Places the nodes of a block that need nothing but their own values. Returns the others.
    #[inline(always)]
    fn gather(&mut self, scene: &mut Scene, index: u32, lag: f32) -> u64 {
        let jumping = scene.nodes.blocks[index as usize].jumping;
        if scene.interpolates && jumping != 0 {
            scene.nodes.remember(index, [jumping, jumping, jumping]);
        }
        let block = &mut scene.nodes.blocks[index as usize];
        let [position, rotation, shape, color, content, order] = block.changed;
        let position = position | std::mem::take(&mut self.roles[index as usize].deferred);
        let [moved, turned, reshaped] = &mut block.pending;
        (*moved, *turned, *reshaped) =
            (*moved | position, *turned | rotation, *reshaped | shape | content | order);
        block.unplaced = *reshaped | ((*moved | *turned | color) & block.linked);
        let unplaced = block.unplaced;
        self.place_roots(&scene.nodes, index as usize, lag);
        if order != 0 {
            let marks = &mut self.marks[index as usize];
            self.roles[index as usize].reordered |= order;
            self.order.stale |= marks.sorted & order != 0;
            for slot in slots(index as usize, order) {
                set_bit(&mut marks.elsewhere, slot, scene.camera_of(slot) != CameraId::MAIN);
            }
        }
        unplaced
    }

    /// Places a node and its descendants, or else its highest ancestor that is unplaced.
    /// `parent` carries what the last call learned, since siblings tend to be neighbours.
    #[inline(always)]
    fn place_from_top(&mut self, scene: &mut Scene, mut top: u32, parent: &mut Parent, lag: f32) {
        let nodes = &scene.nodes;
        if nodes.parent(top) != parent.slot && nodes.parent(top) != NONE {
            let unplaced = |&slot: &u32| nodes.block(slot).unplaced & bit(slot) != 0;
            top = nodes.lineage(top).filter(unplaced).last().unwrap_or(top);
        }
        let (mut slot, mut above, mut changes) = (top, nodes.parent(top), (false, false));
        loop {
            let block = &mut scene.nodes.blocks[block_of(slot)];
            let (last, reshape, recolored, from) = if block.dependent & bit(slot) == 0 {
                // A root has its position, rotation and colour already.
                let (reshape, recolored) =
                    (block.pending[change::SHAPE] & bit(slot), block.changed[change::COLOR] & bit(slot));
                block.unplaced &= !bit(slot);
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
