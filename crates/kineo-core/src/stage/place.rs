//! Walks the nodes that changed, parents first, and has each part of them worked out again.

use super::siblings::Heritage;
use super::{Stage, slots};
use crate::collections::{NONE, bit, block_of, set_bit};
use crate::math::Rect;
use crate::scene::storage::{Links, Storage, change};
use crate::scene::{CameraId, Scene};

impl Stage {
    /// `main` is what is near the main camera. Unless `everything` is set, sprites that only move
    /// outside it are left for later.
    #[inline(never)]
    pub(super) fn place_changes(&mut self, scene: &mut Scene, everything: bool, main: Rect, lag: f32) {
        let keep = if scene.interpolates { !0 } else { 0 };
        let mut placed = NONE;
        for first in (0..self.marks.len()).step_by(8) {
            for index in scene.nodes.touched.among_eight(first) {
                if !everything && self.defers(&mut scene.nodes, index, main, lag) {
                    scene.nodes.forget_moves(index, keep);
                } else {
                    // All of a block's work is done at once, while it is in the cache.
                    self.place_block(scene, index, &mut placed, lag);
                    self.test_block(scene, index, &main);
                    scene.nodes.forget_changes(index, keep);
                }
            }
        }
    }

    #[inline(never)]
    fn place_block(&mut self, scene: &mut Scene, index: usize, placed: &mut u32, lag: f32) {
        self.begin_block(scene, index, lag);
        if self.marks[index].unplaced != 0 {
            self.place_small_families(&scene.nodes, index, lag);
        }
        while let word @ 1.. = self.marks[index].unplaced {
            self.place_from_top(scene, index as u32 * 64 + word.trailing_zeros(), placed, lag);
        }
        self.marks[index].begun = false;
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
            if marks.begun
                || others | ((lanes | deferred) & (block.linked() | marks.listed | marks.elsewhere)) != 0
            {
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

    /// Places the nodes of a block that need nothing but their own values, and notes the others.
    #[inline(never)]
    fn begin_block(&mut self, scene: &mut Scene, index: usize, lag: f32) {
        if !scene.nodes.touched.has(index) || std::mem::replace(&mut self.marks[index].begun, true) {
            return;
        }
        let jumping = scene.nodes.blocks[index].jumping;
        if scene.interpolates && jumping != 0 {
            scene.nodes.remember(index as u32, [jumping, jumping, jumping]);
        }
        let (block, marks) = (&mut scene.nodes.blocks[index], &mut self.marks[index]);
        let [position, rotation, shape, color, content, order] = block.changed;
        let position = position | block.deferred.take();
        block.clearance = f32::INFINITY;
        let [moved, turned, reshaped] = &mut block.pending;
        (*moved, *turned, *reshaped) =
            (*moved | position, *turned | rotation, *reshaped | shape | content | order);
        marks.unplaced = *reshaped | ((*moved | *turned | color) & block.linked());
        marks.reordered |= order;
        self.order.stale |= marks.sorted & order != 0;
        for slot in slots(index, order) {
            set_bit(&mut marks.elsewhere, slot, scene.camera_of(slot) != CameraId::MAIN);
            set_bit(&mut marks.children, slot, scene.nodes.parent(slot) != NONE);
        }
        self.place_roots(&scene.nodes, index, lag);
    }

    /// Places a node and its descendants, or else its highest ancestor that is unplaced.
    /// `placed` is the last call's parent, which is in place with all above it. Siblings tend to be neighbours.
    #[inline(always)]
    fn place_from_top(&mut self, scene: &mut Scene, mut top: u32, placed: &mut u32, lag: f32) {
        // The blocks before this one are finished, and those after it are begun as they are reached.
        let index = block_of(top);
        let reach = |stage: &mut Stage, scene: &mut Scene, slot: u32| {
            if block_of(slot) > index {
                stage.begin_block(scene, block_of(slot), lag);
            }
        };
        let is_root = scene.nodes.block(top).dependent & bit(top) == 0;
        let (mut parent, mut heritage) =
            (if is_root { NONE } else { scene.nodes.parent(top) }, Heritage::default());
        if parent != *placed {
            let mut above = parent;
            while above != NONE {
                reach(self, scene, above);
                let (ancestor, is_unplaced) = (above, self.marks[block_of(above)].unplaced & bit(above) != 0);
                above = scene.nodes.parent(ancestor);
                if is_unplaced {
                    (top, parent) = (ancestor, above);
                }
            }
            *placed = parent;
        }
        let mut slot = top;
        loop {
            reach(self, scene, slot);
            let (nodes, block) = (&scene.nodes, scene.nodes.block(slot));
            let mut own;
            if block.dependent & bit(slot) == 0 {
                // A root has its position, rotation and colour already.
                let (reshape, recolored) =
                    (block.pending[change::SHAPE] & bit(slot), block.changed[change::COLOR] & bit(slot));
                self.marks[block_of(slot)].unplaced &= !bit(slot);
                self.update(block_of(slot), [0, 0, 0], reshape);
                own = Heritage { reshaped: reshape != 0, recolored: recolored != 0 };
            } else {
                let is_top = slot == top;
                (slot, own) = self.place_siblings(scene, (parent, slot), !is_top, heritage, lag);
                top = if is_top { slot } else { top };
            }
            own.reshaped = own.reshaped && self.reshape(scene, slot, parent, lag);
            // The block's bits mostly tell where to go on, which spares reading the links.
            let [mut first_child, mut next] = [NONE, NONE];
            if block.chained & !block.dependent & bit(slot) != 0 {
                first_child = slot + 1;
            } else if block.leading & bit(slot) != 0 {
                Links { first_child, next, .. } = nodes.links.get(slot);
            }
            if first_child != NONE {
                self.ancestors.push(heritage);
                (slot, parent, heritage) = (first_child, slot, own);
                continue;
            }
            while slot != top && next == NONE {
                (slot, heritage) = (parent, self.ancestors.pop().unwrap_or_default());
                if slot != top {
                    Links { parent, next, .. } = nodes.links.get(slot);
                }
            }
            if slot == top {
                return;
            }
            slot = next;
        }
    }
}
