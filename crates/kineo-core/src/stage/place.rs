//! Works out the world transform, colour and quad of every node that changed.

use super::{Stage, differs, slots};
use crate::collections::{NONE, bit, block_of, lane, set_bit};
use crate::color::modulate;
use crate::frame::{Face, Table};
use crate::math::{Mat2, Rect, Vec2, rotation, vec2};
use crate::scene::storage::{DRAWABLE, NO_IMAGE, Storage, change, stretch};
use crate::scene::{CameraId, Scene};
use bytemuck::must_cast;
use kineo_pack::Image;
use std::ops::Range;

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

    /// Places a node and its descendants, or else its highest ancestor that is unplaced.
    /// `parent` carries what the last call learned, since siblings tend to be neighbours.
    #[inline(always)]
    fn place_from_top(&mut self, scene: &mut Scene, mut top: u32, parent: &mut Parent, lag: f32) {
        let nodes = &scene.nodes;
        if nodes.parent(top) != parent.slot {
            let unplaced = |&slot: &u32| nodes.block(slot).unplaced & bit(slot) != 0;
            top = nodes.lineage(top).filter(unplaced).last().unwrap_or(top);
        }
        let (mut slot, mut above, mut changes) = (top, nodes.parent(top), (false, false));
        loop {
            // Working a parent out again is quicker than keeping a stack of them.
            if above != parent.slot {
                self.read_parent(parent, above);
            }
            (parent.reshaped, parent.recolored) = changes;
            let (last, reshape, recolored) = self.place_siblings(scene, slot, slot != top, parent, lag);
            if slot == top {
                top = last;
            }
            let reshaped = reshape && self.reshape(scene, last, parent, lag);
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

    #[inline(always)]
    fn read_parent(&self, parent: &mut Parent, slot: u32) {
        let row = slot as usize;
        (parent.slot, parent.stretch) = (slot, self.inherited.get(slot));
        if slot == NONE {
            (parent.position, parent.rotation, parent.color, parent.hidden) = (Vec2::ZERO, 0.0, !0, false);
            (parent.basis, parent.uniform) = (Mat2::IDENTITY, true);
        } else {
            (parent.position, parent.rotation) = (self.tables.position[row], self.tables.rotation[row]);
            (parent.color, parent.hidden) =
                (self.tables.color[row], self.roles[block_of(slot)].hidden & bit(slot) != 0);
            parent.basis = rotation(parent.rotation) * parent.stretch;
            parent.uniform = parent.stretch == Mat2::from_diagonal(Vec2::splat(parent.stretch.x_axis.x));
        }
    }

    /// Works out the position, rotation and colour of `first` and of the siblings in the slots after
    /// it, up to one that has children or needs reshaping. Unless `all` is set, it takes only
    /// unplaced ones. Returns the last, whether it needs reshaping, and whether any colour changed.
    #[inline(always)]
    fn place_siblings(
        &mut self,
        scene: &mut Scene,
        first: u32,
        all: bool,
        parent: &Parent,
        lag: f32,
    ) -> (u32, bool, bool) {
        let (index, nodes, block) = (block_of(first), &scene.nodes, scene.nodes.block(first));
        let all_if = |condition: bool| if condition { !0u64 } else { 0 };
        let [_, rotated, shaped] = block.pending;
        let reshape = all_if(parent.reshaped) | shaped | (all_if(!parent.uniform) & rotated);
        let wanted = (all_if(all) | block.unplaced) & !block.with_parallax;
        let goes_on = block.chained & !reshape & !block.with_parallax & (wanted >> 1);
        let last = first + (goes_on >> lane(first)).trailing_ones();
        let run = (bit(last) << 1).wrapping_sub(bit(first));

        let shift =
            if block.with_parallax & run == 0 { Vec2::ZERO } else { scene.parallax_shift(first, lag) };
        let (moved, turned) = self.transform(nodes, first as usize..last as usize + 1, parent, shift, lag);
        let mut recolored = 0;
        for slot in slots(index, run & (all_if(parent.recolored) | shaped | block.changed[change::COLOR])) {
            let color = modulate(nodes.color(slot as usize), parent.color);
            recolored |= all_if(differs(&mut self.tables.color[slot as usize], color)) & bit(slot);
        }
        scene.nodes.blocks[index].unplaced &= !run;
        self.update(index, [all_if(moved) & run, all_if(turned) & run, recolored], reshape & run);
        (last, reshape & run != 0, recolored != 0)
    }

    /// Takes some rows from their parent's coordinates to the world's. Returns whether any position
    /// changed, and whether any rotation did.
    #[inline(always)]
    fn transform(
        &mut self,
        nodes: &Storage,
        rows: Range<usize>,
        parent: &Parent,
        shift: Vec2,
        lag: f32,
    ) -> (bool, bool) {
        let ([a, b, c, d], origin) = (parent.basis.to_cols_array(), parent.position + shift);
        let (mut moved, mut turned, turns) = (0, 0, f32::from(parent.uniform));
        let before = if lag == 0.0 { &nodes.position } else { &nodes.previous_position };
        let locals = nodes.position[rows.clone()].iter().zip(&before[rows.clone()]);
        for (drawn, (&now, &before)) in self.tables.position[rows.clone()].iter_mut().zip(locals) {
            let local = now - (now - before) * lag;
            let world = origin + vec2(a * local.x + c * local.y, b * local.x + d * local.y);
            moved |= must_cast::<_, u64>(std::mem::replace(drawn, world)) ^ must_cast::<_, u64>(world);
        }
        let angles = self.tables.rotation[rows.clone()].iter_mut().zip(&nodes.rotation[rows.clone()]);
        for (row, (drawn, &now)) in (rows.start..).zip(angles) {
            let world = parent.rotation + turns * if lag == 0.0 { now } else { nodes.rotation_at(row, lag) };
            turned |= std::mem::replace(drawn, world).to_bits() ^ world.to_bits();
        }
        (moved != 0, turned != 0)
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
