//! Places nodes that lie directly in a layer, a column at a time, touching only the columns that changed.

use super::{Stage, differs};
use crate::collections::{Ones, lane};
use crate::math::splat;
use crate::scene::storage::{Storage, change, lanes_of, lanes_of_mut};
use bytemuck::{must_cast_mut, must_cast_ref};
use std::f32::consts::TAU;
use wide::{f32x4, i32x4, u32x4};

/// With this many changes in a column, working out all 64 with SIMD is quicker than picking them.
const DENSE: u32 = 12;

impl Stage {
    #[inline(always)]
    pub(super) fn place_roots(&mut self, nodes: &Storage, index: usize, lag: f32) {
        let (block, tables, first) = (&nodes.blocks[index], &mut self.tables, index * 64);
        let [moved, turned, _] = block.pending;
        let mut stale = [
            moved & !block.dependent,
            turned & !block.dependent,
            block.changed[change::COLOR] & !block.dependent,
        ];
        let is_dense = |lanes: u64| block.dependent == 0 && lanes.count_ones() >= DENSE;
        if stale[0] != 0 {
            let drawn = lanes_of_mut(&mut tables.position, index);
            stale[0] &= match is_dense(stale[0]) {
                true => all_positions(must_cast_mut(drawn), nodes, index, lag),
                false => each(stale[0], drawn, |lane| nodes.position_at(first + lane, lag)),
            };
        }
        if stale[1] != 0 {
            let drawn = lanes_of_mut(&mut tables.rotation, index);
            stale[1] &= match is_dense(stale[1]) {
                true => all_rotations(must_cast_mut(drawn), nodes, index, lag),
                false => each(stale[1], drawn, |lane| nodes.rotation_at(first + lane, lag)),
            };
        }
        if stale[2] != 0 {
            let drawn = lanes_of_mut(&mut tables.color, index);
            stale[2] &= match is_dense(stale[2]) {
                true => all_colors(must_cast_mut(drawn), nodes, index),
                false => each(stale[2], drawn, |lane| nodes.color(first + lane)),
            };
        }
        self.update(index, stale, 0);
    }
}

/// Stores the values of some lanes, and gives those that changed.
#[inline(always)]
fn each<T: PartialEq + Copy>(lanes: u64, drawn: &mut [T; 64], value: impl Fn(usize) -> T) -> u64 {
    let mut changed = 0;
    for at in Ones(lanes) {
        changed |= u64::from(differs(&mut drawn[lane(at)], value(lane(at)))) << at;
    }
    changed
}

/// Stores every group of four, and gives all ones if any of them changed.
#[inline(always)]
fn all<const N: usize>(drawn: &mut [[u32; 4]; N], value: impl Fn(usize) -> u32x4) -> u64 {
    let mut difference = u32x4::ZERO;
    for (at, four) in drawn.iter_mut().enumerate() {
        let new = value(at);
        difference |= new ^ u32x4::from(*four);
        *four = new.to_array();
    }
    if difference == u32x4::ZERO { 0 } else { !0 }
}

fn all_positions(drawn: &mut [[u32; 4]; 32], nodes: &Storage, index: usize, lag: f32) -> u64 {
    let now: &[[f32; 4]; 32] = must_cast_ref(&nodes.blocks[index].position);
    let before: &[[f32; 4]; 32] =
        if lag == 0.0 { now } else { must_cast_ref(lanes_of(&nodes.previous_position, index)) };
    let lag: f32x4 = splat(lag);
    all(drawn, |at| {
        let now = f32x4::from(now[at]);
        (now - (now - f32x4::from(before[at])) * lag).to_bits()
    })
}

fn all_rotations(drawn: &mut [[u32; 4]; 16], nodes: &Storage, index: usize, lag: f32) -> u64 {
    let now: &[[f32; 4]; 16] = must_cast_ref(lanes_of(&nodes.rotation, index));
    let before: &[[f32; 4]; 16] =
        if lag == 0.0 { now } else { must_cast_ref(lanes_of(&nodes.previous_rotation, index)) };
    all(drawn, |at| trailing_angles(now[at].into(), before[at].into(), splat(lag)).to_bits())
}

/// Four of [`Storage::rotation_at`].
#[inline(always)]
pub(super) fn trailing_angles(now: f32x4, before: f32x4, lag: f32x4) -> f32x4 {
    let (turn, [whole, per_whole, half]): (f32x4, [f32x4; 3]) =
        (now - before, [splat(TAU), splat(1.0 / TAU), splat(0.5)]);
    now - (turn - whole * (turn * per_whole + half).floor()) * lag
}

fn all_colors(drawn: &mut [[u32; 4]; 16], nodes: &Storage, index: usize) -> u64 {
    let opacity: &[[f32; 4]; 16] = must_cast_ref(lanes_of(&nodes.opacity, index));
    let tint: &[[u32; 4]; 16] = must_cast_ref(lanes_of(&nodes.tint, index));
    let (half, rgb): (f32x4, u32x4) = (splat(0.5), splat(0xff_ffff));
    all(drawn, |at| {
        let tint = u32x4::from(tint[at]);
        let full = f32x4::from_i32x4((tint >> 24u32).cast_signed());
        let alpha = (f32x4::from(opacity[at]).fast_min(f32x4::ONE) * full + half).trunc_int();
        (tint & rgb) | (alpha.max(i32x4::ZERO).cast_unsigned() << 24u32)
    })
}
