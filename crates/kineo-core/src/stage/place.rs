//! Works out the world transform, colour and quad of every node that changed.

use super::{Stage, differs, slots};
use crate::collections::{NONE, bit, block_of, lane, set_bit};
use crate::color::modulate;
use crate::frame::{Face, Table};
use crate::math::{Mat2, Rect, Vec2, rotation, vec2};
use crate::scene::storage::{DRAWABLE, NO_IMAGE, change, lanes_of_mut, stretch};
use crate::scene::{CameraId, Scene};
use kineo_pack::Image;

/// What a node's children are placed from.
#[derive(Clone, Copy)]
pub(super) struct Parent {
    slot: u32,
    position: Vec2,
    rotation: f32,
    stretch: Mat2,
    /// Rotation and stretch together.
    basis: Mat2,
    /// Its stretch is a plain scale, so a child's rotation simply adds to its own.
    uniform: bool,
    color: u32,
    hidden: bool,
    /// Its stretch or visibility changed in this frame.
    reshaped: bool,
    recolored: bool,
}

const LAYER: Parent = Parent {
    slot: NONE,
    position: Vec2::ZERO,
    rotation: 0.0,
    stretch: Mat2::IDENTITY,
    basis: Mat2::IDENTITY,
    uniform: true,
    color: !0,
    hidden: false,
    reshaped: false,
    recolored: false,
};

impl Stage {
    #[inline(never)]
    pub(super) fn place_changes(&mut self, scene: &mut Scene, lag: f32) {
        let (mut touched, mut unplaced) = (std::mem::take(&mut scene.nodes.touched), 0);
        for &index in &touched {
            unplaced |= self.gather(scene, index, lag);
        }
        if unplaced != 0 {
            let mut parent = LAYER;
            for &index in &touched {
                while let word @ 1.. = scene.nodes.blocks[index as usize].unplaced {
                    self.place_from_top(scene, index * 64 + word.trailing_zeros(), &mut parent, lag);
                }
            }
        }
        let keep = if scene.interpolates { !0 } else { 0 };
        touched.retain(|&index| {
            let block = &mut scene.nodes.blocks[index as usize];
            let [position, rotation, shape, ..] = block.changed;
            block.changed = [position & keep, rotation & keep, shape & keep, 0, 0, 0];
            (block.pending, block.jumping) = ([0, 0, 0], block.jumping & keep);
            block.queued = (position | rotation | shape) & keep != 0;
            block.queued
        });
        scene.nodes.touched = touched;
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
        let [moved, turned, reshaped] = &mut block.pending;
        (*moved, *turned, *reshaped) =
            (*moved | position, *turned | rotation, *reshaped | shape | content | order);
        block.unplaced = *reshaped | ((*moved | *turned | color) & block.linked);
        let unplaced = block.unplaced;
        self.place_loners(&scene.nodes, index as usize, lag);
        if order != 0 {
            let marks = &mut self.marks[index as usize];
            self.roles[index as usize].reordered |= order;
            self.order.stale |= marks.sorted & order != 0;
            for slot in slots(index as usize, order) {
                let camera = scene.layers[scene.nodes.traits(slot).layer.0 as usize].camera;
                set_bit(&mut marks.elsewhere, slot, camera != CameraId::MAIN);
            }
        }
        unplaced
    }

    /// Places a node and its descendants, or else the nearest ancestor that must come first.
    /// `parent` carries what the last call learned, since siblings tend to be neighbours.
    #[inline(always)]
    fn place_from_top(&mut self, scene: &mut Scene, mut top: u32, parent: &mut Parent, lag: f32) {
        let nodes = &scene.nodes;
        if nodes.parent(top) != parent.slot {
            let unplaced = |&slot: &u32| nodes.block(slot).unplaced & bit(slot) != 0;
            top = nodes.lineage(top).filter(unplaced).last().unwrap_or(top);
            *parent = if nodes.parent(top) == NONE {
                LAYER
            } else {
                self.as_parent(nodes.parent(top), false, false)
            };
        }
        let (mut slot, mut parent) = (top, *parent);
        loop {
            let (last, reshape, recolored) = self.place_siblings(scene, slot, slot == top, &parent, lag);
            let reshaped = reshape && self.reshape(scene, last, &parent, lag);
            let mut links = scene.nodes.links.get(last);
            if links.first_child != NONE {
                self.ancestors.push(parent);
                (parent, slot) = (self.as_parent(last, reshaped, recolored), links.first_child);
                continue;
            }
            slot = last;
            while slot != top && links.next == NONE {
                (slot, parent) = (parent.slot, self.ancestors.pop().unwrap_or(LAYER));
                links = scene.nodes.links.get(slot);
            }
            if slot == top {
                return;
            }
            slot = links.next;
        }
    }

    #[inline(always)]
    fn as_parent(&self, slot: u32, reshaped: bool, recolored: bool) -> Parent {
        let (row, stretch) = (slot as usize, self.inherited.get(slot));
        let angle = self.tables.rotation[row];
        Parent {
            slot,
            position: self.tables.position[row],
            rotation: angle,
            stretch,
            basis: rotation(angle) * stretch,
            uniform: stretch == Mat2::from_diagonal(Vec2::splat(stretch.x_axis.x)),
            color: self.tables.color[row],
            hidden: self.roles[block_of(slot)].hidden & bit(slot) != 0,
            reshaped,
            recolored,
        }
    }

    /// Works out the position, rotation and colour of `first` and, unless it is `alone`, of the
    /// siblings that follow it in its block, up to one that has children or needs reshaping.
    /// Returns that last node, whether it needs reshaping, and whether any colour changed.
    #[inline(always)]
    fn place_siblings(
        &mut self,
        scene: &mut Scene,
        first: u32,
        alone: bool,
        parent: &Parent,
        lag: f32,
    ) -> (u32, bool, bool) {
        let (index, tables) = (block_of(first), &mut self.tables);
        let block = scene.nodes.block(first);
        let positions = lanes_of_mut(&mut tables.position, index);
        let rotations = lanes_of_mut(&mut tables.rotation, index);
        let all_if = |condition: bool| if condition { !0u64 } else { 0 };
        let [_, turned, shaped] = block.pending;
        let reshape = all_if(parent.reshaped) | shaped | (all_if(!parent.uniform) & turned);
        let recolor = all_if(parent.recolored) | shaped | block.changed[change::COLOR];
        let (unusual, stop) = (recolor | block.with_parallax, reshape | all_if(alone));
        let ([a, b, c, d], turns) = (parent.basis.to_cols_array(), f32::from(parent.uniform));
        let (mut slot, mut placed, mut stale) = (first, 0, [0, 0, 0]);
        loop {
            let (lane, bit) = (lane(slot), bit(slot));
            let local = scene.nodes.position_at(slot as usize, lag);
            let mut position = parent.position + vec2(a * local.x + c * local.y, b * local.x + d * local.y);
            if unusual & bit != 0 {
                if block.with_parallax & bit != 0 {
                    position += scene.parallax_shift(slot, lag);
                }
                let color = modulate(scene.nodes.color(slot as usize), parent.color);
                stale[2] |= all_if(differs(&mut tables.color[slot as usize], color)) & bit;
            }
            let angle = parent.rotation + scene.nodes.rotation_at(slot as usize, lag) * turns;
            stale[0] |= all_if(differs(&mut positions[lane], position)) & bit;
            stale[1] |= all_if(differs(&mut rotations[lane], angle)) & bit;
            placed |= bit;
            let links = scene.nodes.links.get(slot);
            if stop & bit != 0 || links.first_child != NONE || block_of(links.next) != index {
                break;
            }
            slot = links.next;
        }
        scene.nodes.blocks[index].unplaced &= !placed;
        self.update(index, stale, reshape & bit(slot));
        (slot, reshape & bit(slot) != 0, stale[2] != 0)
    }

    /// Works out a node's stretch, quad and reach. Returns whether what its children inherit changed.
    #[inline(never)]
    fn reshape(&mut self, scene: &Scene, slot: u32, parent: &Parent, lag: f32) -> bool {
        let (nodes, row) = (&scene.nodes, slot as usize);
        let (mut scale, before) = (nodes.scale.get(slot), nodes.previous_scale.get(slot));
        // A change of sign is a flip, which must not pass through zero.
        if lag != 0.0 && (scale * before).min_element() >= 0.0 {
            scale -= (scale - before) * lag;
        }
        let turned = if parent.uniform {
            parent.stretch
        } else {
            parent.stretch * rotation(nodes.rotation_at(row, lag))
        };
        let world = turned * stretch(scale, nodes.skew.get(slot));
        let traits = nodes.traits(slot);
        let hidden = parent.hidden || !traits.visible;
        let (marks, roles) = (&mut self.marks[block_of(slot)], &mut self.roles[block_of(slot)]);
        let mut passed_on = (roles.hidden & bit(slot) != 0) != hidden;
        set_bit(&mut roles.hidden, slot, hidden);
        if nodes.links.get(slot).first_child != NONE {
            passed_on |= differs(self.inherited.at(slot), world);
        }

        let (mut unit, mut bounds, mut painted) =
            (traits.flip.signs(), Rect::NOWHERE, traits.image == DRAWABLE);
        if painted {
            bounds = scene.drawables.get(slot).map_or(bounds, |drawable| drawable.bounds(&scene.assets));
        } else if traits.image != NO_IMAGE && !hidden {
            let library = &mut *scene.assets.library_mut();
            let entry = library.image(Image(traits.image));
            let (size, anchor) = (vec2(entry.size[0] as f32, entry.size[1] as f32), nodes.anchor.get(slot));
            let corner = -size * if anchor.is_nan() { entry.pivot.into() } else { anchor };
            if entry.part_count == 1 {
                let (texels, source) =
                    library.source(entry.first_part, traits.filter.unwrap_or(scene.filter));
                (unit, bounds) =
                    (unit / entry.density, Rect { min: texels.min + corner, max: texels.max + corner });
                let changed = differs(&mut self.tables.face[row], Face { offset: bounds.min, source });
                marks.stale[Table::Face as usize] |= u64::from(changed) << lane(slot);
            } else if entry.part_count > 1 {
                (painted, bounds) =
                    (true, Rect { min: corner / entry.density, max: (corner + size) / entry.density });
            }
        }
        let drawn = Mat2::from_cols(world.x_axis * unit.x, world.y_axis * unit.y);
        marks.stale[Table::Stretch as usize] |=
            u64::from(differs(&mut self.tables.stretch[row], drawn)) << lane(slot);
        let far = bounds.min.abs().max(bounds.max.abs());
        let corner = drawn.x_axis.abs() * far.x + drawn.y_axis.abs() * far.y;
        self.reach[row] = if hidden || bounds.is_empty() { f32::NAN } else { corner.length_squared().sqrt() };

        if painted || roles.painted & bit(slot) != 0 {
            let redraw = nodes.block(slot).changed[change::CONTENT] & bit(slot) != 0;
            self.set_painted(slot, painted.then_some(bounds), redraw);
        }
        passed_on
    }
}
