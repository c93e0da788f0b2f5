//! Places nodes from their parent, a run of neighbouring slots at a time.

use super::roots::trailing_angles;
use super::{Stage, differs, slots};
use crate::collections::{NONE, bit, block_of, lane};
use crate::color::modulate;
use crate::frame::Tables;
use crate::math::{Mat2, Vec2, inlined_sin_cos, splat};
use crate::scene::Scene;
use crate::scene::storage::{Storage, change, lanes_of, lanes_of_mut};
use bytemuck::{must_cast, must_cast_mut, must_cast_ref};
use wide::{f32x4, u32x4};

/// What of a node changed in this frame, for its children.
#[derive(Clone, Copy, Default)]
pub(super) struct Heritage {
    /// Its stretch or visibility.
    pub(super) reshaped: bool,
    pub(super) recolored: bool,
}

/// Whether a stretch is a plain scale, so that a child's rotation simply adds to its parent's.
#[inline(always)]
pub(super) fn is_uniform(stretch: Mat2) -> bool {
    let stretch: f32x4 = must_cast(stretch);
    stretch.simd_eq(stretch.shuffle_consts::<3, 3, 3, 0>() & must_cast::<_, f32x4>([!0, 0, 0, !0])).all()
}

#[inline(always)]
fn all_if(condition: bool) -> u64 {
    if condition { !0 } else { 0 }
}

impl Stage {
    /// Works out the position, rotation and colour of `first` and of the siblings in the slots after
    /// it, up to one that has children or needs reshaping. Unless `all` is set, it takes only
    /// unplaced ones. Returns the last, whether it needs reshaping, and whether any colour changed.
    #[inline(always)]
    pub(super) fn place_siblings(
        &mut self,
        scene: &Scene,
        (parent, first): (u32, u32),
        all: bool,
        heritage: Heritage,
        lag: f32,
    ) -> (u32, Heritage) {
        let (index, block) = (block_of(first), scene.nodes.block(first));
        let [_, rotated, shaped] = block.pending;
        let stretches = self.roles.get(block_of(parent)).is_some_and(|it| it.stretches & bit(parent) != 0);
        let stretch = if stretches { self.inherited.get(parent) } else { Mat2::IDENTITY };
        let reshape = all_if(heritage.reshaped) | shaped | (all_if(!is_uniform(stretch)) & rotated);
        let unplaced = &mut self.marks[index].unplaced;
        let wanted = (all_if(all) | *unplaced) & !block.with_parallax;
        let goes_on = block.chained & !reshape & !block.with_parallax & (wanted >> 1);
        let last = first + (goes_on >> lane(first)).trailing_ones();
        let run = (bit(last) << 1).wrapping_sub(bit(first));
        *unplaced &= !run;

        let recolor = run & (all_if(heritage.recolored) | shaped | block.changed[change::COLOR]);
        let shift =
            if block.with_parallax & run == 0 { Vec2::ZERO } else { scene.parallax_shift(first, lag) };
        let changed = self.transform(&scene.nodes, (parent, stretch), index, run, shift, lag);
        let recolored = if recolor == 0 { 0 } else { self.recolor(&scene.nodes, parent, index, recolor) };
        self.update(
            index,
            [all_if(changed & 1 != 0) & run, all_if(changed & 2 != 0) & run, recolored],
            reshape & run,
        );
        (last, Heritage { reshaped: reshape & run != 0, recolored: recolored != 0 })
    }

    /// Returns the lanes whose colour changed.
    #[inline(never)]
    fn recolor(&mut self, nodes: &Storage, parent: u32, index: usize, lanes: u64) -> u64 {
        let (above, mut recolored) = (*self.tables.color.get(parent as usize).unwrap_or(&!0), 0);
        for slot in slots(index, lanes) {
            let color = modulate(nodes.color(slot as usize), above);
            recolored |= all_if(differs(&mut self.tables.color[slot as usize], color)) & bit(slot);
        }
        recolored
    }

    /// Returns 1 if any position changed, plus 2 if any rotation did. A function that calls nothing,
    /// so that browsers keep it all in registers.
    #[inline(never)]
    fn transform(
        &mut self,
        nodes: &Storage,
        (parent, stretch): (u32, Mat2),
        index: usize,
        run: u64,
        shift: Vec2,
        lag: f32,
    ) -> u32 {
        let (origin, angle) = match parent {
            NONE => (shift, 0.0),
            _ => (self.tables.position[parent as usize] + shift, self.tables.rotation[parent as usize]),
        };
        let mut lanes = Lanes::of(&mut self.tables, nodes, index);
        lanes.transform(run, origin, angle, stretch, lag);
        u32::from(lanes.moved != u32x4::ZERO) | u32::from(lanes.turned != u32x4::ZERO) << 1
    }

    /// Places the commonest families with no walk: a root that only moved or turned, whose
    /// children have none of their own and lie in the slots after it.
    #[inline(never)]
    pub(super) fn place_small_families(&mut self, nodes: &Storage, index: usize, lag: f32) {
        let (block, unplaced) = (&nodes.blocks[index], &mut self.marks[index].unplaced);
        let plain = !(block.pending[change::SHAPE] | block.changed[change::COLOR] | block.with_parallax);
        let (mut lanes, mut placed) = (Lanes::of(&mut self.tables, nodes, index), 0);
        for root in slots(index, *unplaced & plain & !block.dependent & block.chained & (plain >> 1)) {
            let last = root + 1 + ((block.chained & (plain >> 1)) >> lane(root + 1)).trailing_ones();
            let stretch = if self.roles[index].stretches & bit(root) == 0 {
                Mat2::IDENTITY
            } else {
                self.inherited.get(root)
            };
            if block.leading & bit(last) == 0 && is_uniform(stretch) {
                let run = (bit(last) << 1).wrapping_sub(bit(root) << 1);
                let origin = must_cast_ref::<_, [Vec2; 64]>(lanes.positions)[lane(root)];
                let angle = must_cast_ref::<_, [f32; 64]>(lanes.rotations)[lane(root)];
                lanes.transform(run, origin, angle, stretch, lag);
                (placed, *unplaced) = (placed | run, *unplaced & !(run | bit(root)));
            }
        }
        let changed = |bits: u32x4| all_if(bits != u32x4::ZERO) & placed;
        let stale = [changed(lanes.moved), changed(lanes.turned), 0];
        self.update(index, stale, 0);
    }
}

/// A block's positions and rotations, in groups of four nodes.
struct Lanes<'a> {
    /// In the world.
    positions: &'a mut [[[u32; 4]; 2]; 16],
    rotations: &'a mut [[u32; 4]; 16],
    /// In the parent: now, and a tick ago.
    locals: [&'a [[[f32; 4]; 2]; 16]; 2],
    angles: [&'a [[f32; 4]; 16]; 2],
    /// The bits that have changed in any position or rotation.
    moved: u32x4,
    turned: u32x4,
}

impl<'a> Lanes<'a> {
    #[inline(always)]
    fn of(tables: &'a mut Tables, nodes: &'a Storage, index: usize) -> Lanes<'a> {
        Lanes {
            positions: must_cast_mut(lanes_of_mut(&mut tables.position, index)),
            rotations: must_cast_mut(lanes_of_mut(&mut tables.rotation, index)),
            locals: [
                must_cast_ref(&nodes.blocks[index].position),
                must_cast_ref(lanes_of(&nodes.previous_position, index)),
            ],
            angles: [
                must_cast_ref(lanes_of(&nodes.rotation, index)),
                must_cast_ref(lanes_of(&nodes.previous_rotation, index)),
            ],
            moved: u32x4::ZERO,
            turned: u32x4::ZERO,
        }
    }

    /// Takes a run of lanes to the world, from the coordinates of a parent that is placed as given.
    #[inline(always)]
    fn transform(&mut self, run: u64, origin: Vec2, base: f32, stretch: Mat2, lag: f32) {
        let (sin, cos) = inlined_sin_cos(base);
        let (columns, turns): (f32x4, f32x4) = (must_cast(stretch), splat(f32::from(is_uniform(stretch))));
        let basis = columns * splat::<_, f32x4>(cos)
            + columns.shuffle_consts::<1, 0, 3, 2>() * f32x4::from([-sin, sin, -sin, sin]);
        let (x_axis, y_axis) = (basis.shuffle_consts::<0, 1, 0, 1>(), basis.shuffle_consts::<2, 3, 2, 3>());
        let (origin, base): (f32x4, f32x4) =
            (f32x4::from([origin.x, origin.y, origin.x, origin.y]), splat(base));
        let mut at = run.trailing_zeros() as usize / 4 % 16;
        let mut left = run >> (4 * at);
        while left != 0 {
            let [first, second] = self.locals[0][at];
            let (mut first, mut second, mut angle) =
                (f32x4::from(first), f32x4::from(second), self.angles[0][at].into());
            if lag.to_bits() != 0 {
                let (lags, before): (f32x4, _) = (splat(lag), self.locals[1][at]);
                first -= (first - f32x4::from(before[0])) * lags;
                second -= (second - f32x4::from(before[1])) * lags;
                angle = trailing_angles(angle, self.angles[1][at].into(), lags);
            }
            let world = |two: f32x4| {
                origin
                    + x_axis * two.shuffle_consts::<0, 0, 2, 2>()
                    + y_axis * two.shuffle_consts::<1, 1, 3, 3>()
            };
            let (inside, [low, high]) = (u32x4::from(LANES[left as usize % 16]), &mut self.positions[at]);
            self.moved |= overwrite(low, world(first), inside.interleave_low(inside));
            self.moved |= overwrite(high, world(second), inside.interleave_high(inside));
            self.turned |= overwrite(&mut self.rotations[at], base + turns * angle, inside);
            (at, left) = ((at + 1) % 16, left >> 4);
        }
    }
}

/// For any four bits, all ones in the lanes that they select.
static LANES: [[u32; 4]; 16] = {
    let (mut masks, mut place) = ([[0; 4]; 16], 0);
    while place < 64 {
        masks[place / 4][place % 4] = ((place as u32 / 4) >> (place % 4) & 1).wrapping_neg();
        place += 1;
    }
    masks
};

/// Stores the lanes that `mask` selects, and gives the bits that changed.
#[inline(always)]
fn overwrite(drawn: &mut [u32; 4], value: f32x4, mask: u32x4) -> u32x4 {
    let change = (u32x4::from(*drawn) ^ value.to_bits()) & mask;
    *drawn = (u32x4::from(*drawn) ^ change).to_array();
    change
}
