//! Places nodes from their parent, a run of neighbouring slots at a time.

use super::roots::trailing_angles;
use super::{Stage, differs, slots};
use crate::collections::{NONE, bit, block_of, lane};
use crate::color::modulate;
use crate::math::{Mat2, Vec2, rotation, splat};
use crate::scene::Scene;
use crate::scene::storage::{Storage, change, lanes_of, lanes_of_mut};
use bytemuck::{must_cast, must_cast_mut, must_cast_ref};
use std::ops::Range;
use wide::{f32x4, i32x4, u32x4};

/// What a node's children are placed from.
#[derive(Clone, Copy)]
pub(super) struct Parent {
    pub(super) slot: u32,
    position: Vec2,
    rotation: f32,
    pub(super) stretch: Mat2,
    /// Rotation and stretch together.
    basis: Mat2,
    /// Its stretch is a plain scale, so a child's rotation simply adds to its own.
    pub(super) uniform: bool,
    color: u32,
    pub(super) hidden: bool,
    /// Its stretch or visibility changed in this frame.
    pub(super) reshaped: bool,
    pub(super) recolored: bool,
}

pub(super) const LAYER: Parent = Parent {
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
    #[inline(always)]
    pub(super) fn read_parent(&self, parent: &mut Parent, slot: u32) {
        let row = slot as usize;
        (parent.slot, parent.stretch) = (slot, self.inherited.get(slot));
        if slot == NONE {
            (parent.position, parent.rotation, parent.color, parent.hidden) = (Vec2::ZERO, 0.0, !0, false);
            (parent.basis, parent.uniform) = (Mat2::IDENTITY, true);
        } else {
            (parent.position, parent.rotation) = (self.tables.position[row], self.tables.rotation[row]);
            (parent.color, parent.hidden) =
                (self.tables.color[row], self.roles[block_of(slot)].hidden & bit(slot) != 0);
            (parent.basis, parent.uniform) = (rotation(parent.rotation), true);
            if must_cast::<_, f32x4>(parent.stretch) != must_cast::<_, f32x4>(Mat2::IDENTITY) {
                parent.basis *= parent.stretch;
                parent.uniform = parent.stretch == Mat2::from_diagonal(Vec2::splat(parent.stretch.x_axis.x));
            }
        }
    }

    /// Works out the position, rotation and colour of `first` and of the siblings in the slots after
    /// it, up to one that has children or needs reshaping. Unless `all` is set, it takes only
    /// unplaced ones. Returns the last, whether it needs reshaping, and whether any colour changed.
    #[inline(always)]
    pub(super) fn place_siblings(
        &mut self,
        scene: &Scene,
        first: u32,
        all: bool,
        parent: &Parent,
        lag: f32,
    ) -> (u32, bool, bool) {
        let (index, nodes, block) = (block_of(first), &scene.nodes, scene.nodes.block(first));
        let all_if = |condition: bool| if condition { !0u64 } else { 0 };
        let [_, rotated, shaped] = block.pending;
        let reshape = all_if(parent.reshaped) | shaped | (all_if(!parent.uniform) & rotated);
        let wanted = (all_if(all) | self.marks[index].unplaced) & !block.with_parallax;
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
        self.marks[index].unplaced &= !run;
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
        let basis: f32x4 = must_cast(parent.basis);
        let (x_axis, y_axis) = (basis.shuffle_consts::<0, 1, 0, 1>(), basis.shuffle_consts::<2, 3, 2, 3>());
        let origin = parent.position + shift;
        let (origin, lags): (f32x4, f32x4) =
            (f32x4::from([origin.x, origin.y, origin.x, origin.y]), splat(lag));
        let (base, turns): (f32x4, f32x4) = (splat(parent.rotation), splat(f32::from(parent.uniform)));
        let index = rows.start / 64;
        let positions: &mut [[[u32; 4]; 2]; 16] =
            must_cast_mut(lanes_of_mut(&mut self.tables.position, index));
        let rotations: &mut [[u32; 4]; 16] = must_cast_mut(lanes_of_mut(&mut self.tables.rotation, index));
        let locals: &[[[f32; 4]; 2]; 16] = must_cast_ref(&nodes.blocks[index].position);
        let angles: &[[f32; 4]; 16] = must_cast_ref(lanes_of(&nodes.rotation, index));
        let (mut moved, mut turned, length) =
            (u32x4::ZERO, u32x4::ZERO, splat::<_, i32x4>(rows.len() as i32));
        let mut places = i32x4::from([0, 1, 2, 3]) - splat::<_, i32x4>(rows.start as i32 % 4);
        for group in rows.start / 4..rows.end.div_ceil(4) {
            let at = group % 16;
            let (mut first, mut second, mut angle) =
                (f32x4::from(locals[at][0]), f32x4::from(locals[at][1]), angles[at].into());
            if lag != 0.0 {
                let before: [[f32; 4]; 2] = must_cast(nodes.previous_position.as_chunks::<4>().0[group]);
                first -= (first - f32x4::from(before[0])) * lags;
                second -= (second - f32x4::from(before[1])) * lags;
                angle = trailing_angles(angle, nodes.previous_rotation.as_chunks().0[group].into(), lags);
            }
            let world = |two: f32x4| {
                origin
                    + x_axis * two.shuffle_consts::<0, 0, 2, 2>()
                    + y_axis * two.shuffle_consts::<1, 1, 3, 3>()
            };
            let inside = (places.simd_lt(length) & !places.is_negative()).cast_unsigned();
            moved |= overwrite(&mut positions[at][0], world(first), inside.interleave_low(inside));
            moved |= overwrite(&mut positions[at][1], world(second), inside.interleave_high(inside));
            turned |= overwrite(&mut rotations[at], base + turns * angle, inside);
            places += splat::<_, i32x4>(4);
        }
        (moved != u32x4::ZERO, turned != u32x4::ZERO)
    }
}

/// Stores the lanes that `mask` selects, and gives the bits that changed.
#[inline(always)]
fn overwrite(drawn: &mut [u32; 4], value: f32x4, mask: u32x4) -> u32x4 {
    let change = (u32x4::from(*drawn) ^ value.to_bits()) & mask;
    *drawn = (u32x4::from(*drawn) ^ change).to_array();
    change
}
