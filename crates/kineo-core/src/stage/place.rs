//! Works out the world transform, colour and quad of every node that changed.

use super::{Stage, slots};
use crate::collections::{NONE, bit, block_of, lane, set_bit};
use crate::color::modulate;
use crate::frame::{Face, Table};
use crate::math::{Mat2, Rect, Vec2, rotation, shortest_turn, vec2};
use crate::scene::storage::{Block, DRAWABLE, NO_IMAGE, change, stretch};
use crate::scene::{CameraId, Scene};
use bytemuck::{must_cast_mut, must_cast_ref};
use kineo_pack::Image;
use std::f32::consts::TAU;
use wide::{f32x4, i32x4, u32x4};

/// With this many changes in a block, working out all 64 with SIMD is quicker than picking them.
const DENSE: u32 = 6;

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
};

impl Stage {
    pub(super) fn place_changes(&mut self, scene: &mut Scene, lag: f32) {
        let touched = std::mem::take(&mut scene.nodes.touched);
        for &index in &touched {
            self.gather(scene, index, lag);
        }
        let mut parent = LAYER;
        for &index in &touched {
            for slot in slots(index as usize, scene.nodes.blocks[index as usize].unplaced) {
                self.place_from_top(scene, slot, &mut parent, lag);
            }
        }
        scene.nodes.touched = touched;
        let (blocks, keep) = (&mut scene.nodes.blocks, if scene.interpolates { !0 } else { 0 });
        scene.nodes.touched.retain(|&index| {
            let block = &mut *blocks[index as usize];
            let [position, rotation, shape, ..] = block.changed.map(|word| word & keep);
            (block.changed, block.pending, block.jumping) =
                ([position, rotation, shape, 0, 0, 0], [0; 3], block.jumping & keep);
            block.queued = position | rotation | shape != 0;
            block.queued
        });
    }

    /// Finds what a block has to place, and does in bulk all that it can.
    #[inline]
    fn gather(&mut self, scene: &mut Scene, index: u32, lag: f32) {
        let jumping = scene.nodes.blocks[index as usize].jumping;
        if scene.interpolates && jumping != 0 {
            scene.nodes.remember(index, [jumping; 3]);
        }
        let block = &mut *scene.nodes.blocks[index as usize];
        let [position, rotation, shape, color, content, order] = block.changed;
        let [moved, turned, reshaped] = &mut block.pending;
        (*moved, *turned, *reshaped) =
            (*moved | position, *turned | rotation, *reshaped | shape | content | order);
        let simple = *moved | *turned | color;
        block.unplaced = *reshaped;
        if block.linked == 0 && simple.count_ones() >= DENSE {
            self.place_block(block, index, lag);
        } else {
            block.unplaced |= simple;
        }
        if order != 0 {
            let marks = &mut self.marks[index as usize];
            marks.reordered |= order;
            self.order.stale |= marks.sorted & order != 0;
            for slot in slots(0, order) {
                let camera = scene.layers[block.traits[lane(slot)].layer.0 as usize].camera;
                set_bit(&mut marks.elsewhere, slot, camera != CameraId::MAIN);
            }
        }
    }

    /// Positions, rotations and colours of 64 nodes that have no relatives.
    fn place_block(&mut self, block: &Block, index: u32, lag: f32) {
        let (row, lag4) = (index as usize, f32x4::splat(lag));
        let mut stale =
            [block.pending[change::POSITION], block.pending[change::ROTATION], block.changed[change::COLOR]];
        if stale[0] != 0 {
            let now: &[[f32; 4]; 32] = must_cast_ref(&block.position);
            let before: &[[f32; 4]; 32] = must_cast_ref(&block.previous_position);
            let drawn: &mut [[u32; 4]; 32] =
                must_cast_mut(&mut self.tables.position.as_chunks_mut::<64>().0[row]);
            stale[0] &= rewrite(drawn, |at| {
                let now = f32x4::from(now[at]);
                (if lag == 0.0 { now } else { now - (now - f32x4::from(before[at])) * lag4 }).to_bits()
            });
        }
        if stale[1] != 0 {
            let now: &[[f32; 4]; 16] = must_cast_ref(&block.rotation);
            let before: &[[f32; 4]; 16] = must_cast_ref(&block.previous_rotation);
            let drawn: &mut [[u32; 4]; 16] =
                must_cast_mut(&mut self.tables.rotation.as_chunks_mut::<64>().0[row]);
            stale[1] &= rewrite(drawn, |at| {
                let now = f32x4::from(now[at]);
                if lag == 0.0 {
                    return now.to_bits();
                }
                let turn = now - f32x4::from(before[at]);
                (now - (turn - TAU * (turn * (1.0 / TAU) + 0.5).floor()) * lag4).to_bits()
            });
        }
        if stale[2] != 0 {
            let opacity: &[[f32; 4]; 16] = must_cast_ref(&block.opacity);
            let tint: &[[u32; 4]; 16] = must_cast_ref(&block.tint);
            let drawn: &mut [[u32; 4]; 16] =
                must_cast_mut(&mut self.tables.color.as_chunks_mut::<64>().0[row]);
            stale[2] &= rewrite(drawn, |at| {
                let tint = u32x4::from(tint[at]);
                let full = f32x4::from_i32x4((tint >> 24u32).cast_signed());
                let alpha: i32x4 = (f32x4::from(opacity[at]).fast_min(f32x4::ONE) * full + 0.5).trunc_int();
                (tint & u32x4::splat(0xff_ffff)) | (alpha.max(i32x4::ZERO).cast_unsigned() << 24u32)
            });
        }
        let any = stale[0] | stale[1] | stale[2];
        if any != 0 {
            let marks = self.update(index * 64, any);
            (0..3).for_each(|table| marks.stale[table] |= stale[table]);
        }
    }

    /// Places a node and its descendants, unless an ancestor's turn will reach them.
    /// `parent` carries what the last call learned, since siblings tend to be neighbours.
    #[inline]
    fn place_from_top(&mut self, scene: &mut Scene, top: u32, parent: &mut Parent, lag: f32) {
        let block = scene.nodes.block(top);
        if block.unplaced & bit(top) == 0 {
            return;
        }
        let above = if block.linked & bit(top) == 0 { NONE } else { scene.nodes.parent(top) };
        if above == NONE {
            self.place_subtree(scene, top, &LAYER, lag);
        } else if above == parent.slot {
            self.place_subtree(scene, top, parent, lag);
        } else if scene.nodes.lineage(above).all(|slot| scene.nodes.block(slot).unplaced & bit(slot) == 0) {
            *parent = self.as_parent(above, false);
            self.place_subtree(scene, top, parent, lag);
        }
    }

    fn place_subtree(&mut self, scene: &mut Scene, top: u32, parent: &Parent, lag: f32) {
        let (mut slot, mut parent) = (top, *parent);
        loop {
            let reshaped = self.place_node(scene, slot, &parent, lag);
            let mut links = scene.nodes.links.get(slot);
            if links.first_child != NONE {
                self.ancestors.push(parent);
                (parent, slot) = (self.as_parent(slot, reshaped), links.first_child);
                continue;
            }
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

    #[inline]
    fn as_parent(&self, slot: u32, reshaped: bool) -> Parent {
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
            hidden: self.marks[block_of(slot)].hidden & bit(slot) != 0,
            reshaped,
        }
    }

    /// Returns whether the stretch or visibility that its children inherit changed.
    #[inline(always)]
    fn place_node(&mut self, scene: &mut Scene, slot: u32, parent: &Parent, lag: f32) -> bool {
        let (block, lane, row, bit) =
            (&mut *scene.nodes.blocks[block_of(slot)], lane(slot), slot as usize, bit(slot));
        block.unplaced &= !bit;
        let (mut local, mut angle) = (block.position[lane], block.rotation[lane]);
        if lag != 0.0 {
            local -= (local - block.previous_position[lane]) * lag;
            angle -= shortest_turn(block.previous_rotation[lane], angle) * lag;
        }
        let (tint, opacity) = (block.tint[lane], block.opacity[lane]);
        let own_color = if opacity >= 1.0 { tint } else { faded(tint, opacity) };
        let reshape = parent.reshaped
            || (block.pending[change::SHAPE]
                | if parent.uniform { 0 } else { block.pending[change::ROTATION] })
                & bit
                != 0;
        let [a, b, c, d] = parent.basis.to_cols_array();
        let mut position = parent.position + vec2(a * local.x + c * local.y, b * local.x + d * local.y);
        if block.with_parallax & bit != 0 {
            position += scene.parallax_shift(slot, lag);
        }
        let world_angle = if parent.uniform { parent.rotation + angle } else { parent.rotation };
        let tables = &mut self.tables;
        let stale = [
            differs(&mut tables.position[row], position),
            differs(&mut tables.rotation[row], world_angle),
            differs(&mut tables.color[row], modulate(own_color, parent.color)),
        ];
        if reshape | stale[0] | stale[1] | stale[2] {
            let marks = self.update(slot, bit);
            marks.stale[0] |= u64::from(stale[0]) << lane;
            marks.stale[1] |= u64::from(stale[1]) << lane;
            marks.stale[2] |= u64::from(stale[2]) << lane;
        }
        reshape && self.reshape(scene, slot, parent, angle, lag)
    }

    #[inline(never)]
    fn reshape(&mut self, scene: &Scene, slot: u32, parent: &Parent, angle: f32, lag: f32) -> bool {
        let (nodes, row) = (&scene.nodes, slot as usize);
        let (mut scale, before) = (nodes.scale.get(slot), nodes.previous_scale.get(slot));
        // A change of sign is a flip, which must not pass through zero.
        if lag != 0.0 && (scale * before).min_element() >= 0.0 {
            scale -= (scale - before) * lag;
        }
        let turned = if parent.uniform { parent.stretch } else { parent.stretch * rotation(angle) };
        let world = turned * stretch(scale, nodes.skew.get(slot));
        let traits = nodes.traits(slot);
        let hidden = parent.hidden || !traits.visible;
        let marks = &mut self.marks[block_of(slot)];
        let mut passed_on = (marks.hidden & bit(slot) != 0) != hidden;
        set_bit(&mut marks.hidden, slot, hidden);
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

        if painted || marks.painted & bit(slot) != 0 {
            let redraw = nodes.block(slot).changed[change::CONTENT] & bit(slot) != 0;
            self.set_painted(slot, painted.then_some(bounds), redraw);
        }
        passed_on
    }
}

#[inline(always)]
fn faded(tint: u32, opacity: f32) -> u32 {
    (tint & 0xff_ffff) | ((opacity * (tint >> 24) as f32 + 0.5) as u32) << 24
}

/// Stores a value, and tells whether that changed anything.
#[inline(always)]
fn differs<T: PartialEq + Copy>(place: &mut T, value: T) -> bool {
    std::mem::replace(place, value) != value
}

/// Stores every group of four, and gives all ones if any of them changed.
#[inline(always)]
fn rewrite<const N: usize>(drawn: &mut [[u32; 4]; N], value: impl Fn(usize) -> u32x4) -> u64 {
    let mut difference = u32x4::ZERO;
    for (at, four) in drawn.iter_mut().enumerate() {
        let new = value(at);
        difference |= new ^ u32x4::from(*four);
        *four = new.to_array();
    }
    if difference == u32x4::ZERO { 0 } else { !0 }
}
