//! How nodes lie in memory: a column per property, and for each block of 64 a word of bits per
//! kind of change.

use super::{Flip, LayerId};
use crate::Filter;
use crate::collections::{Column, NONE, Ones, bit, block_of, lane};
use crate::frame::MAX_NODES;
use crate::math::{Mat2, Vec2, shortest_turn, sin_cos, vec2};
use bytemuck::Zeroable;
use std::cell::Cell;

/// The kinds of change, as positions in [`Block::changed`].
pub(crate) mod change {
    pub(crate) const POSITION: usize = 0;
    pub(crate) const ROTATION: usize = 1;
    /// Scale, skew, anchor, flip or visibility.
    pub(crate) const SHAPE: usize = 2;
    pub(crate) const COLOR: usize = 3;
    /// The image, the drawable or the filter.
    pub(crate) const CONTENT: usize = 4;
    /// The parent, layer, z or place among siblings.
    pub(crate) const ORDER: usize = 5;
    pub(crate) const KINDS: usize = 6;
}

/// In [`Traits::image`]: the node draws nothing.
pub(crate) const NO_IMAGE: u32 = u32::MAX;
/// In [`Traits::image`]: the node has a drawable.
pub(crate) const DRAWABLE: u32 = u32::MAX - 1;

/// What every node has and seldom changes.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub(crate) image: u32,
    /// Orders siblings of equal z: later arrivals draw on top. 0 for a free slot.
    pub(crate) arrival: u32,
    pub(crate) layer: LayerId,
    pub(crate) visible: bool,
    pub(crate) flip: Flip,
    pub(crate) filter: Option<Filter>,
}

impl Traits {
    const FREE: Traits = Traits {
        image: NO_IMAGE,
        arrival: 0,
        layer: LayerId::WORLD,
        visible: true,
        flip: Flip::None,
        filter: None,
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Links {
    pub(crate) parent: u32,
    pub(crate) first_child: u32,
    pub(crate) next: u32,
    /// For a first child, the last one.
    pub(crate) previous: u32,
}

/// 64 nodes: a bit for each in every word, and what moving one touches, so that it takes one lookup.
/// A move far from the view needs only its position and the first cache line, which `changed` ends.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block {
    /// How many of its nodes were removed. A slot's generation is what this was when it was filled or freed.
    removals: u32,
    /// How far from the view the nodes of `deferred` must stay. Any change but a move makes it infinite.
    pub(crate) clearance: f32,
    /// The nodes that moved far from the view, and were not placed since.
    pub(crate) deferred: Cell<u64>,
    /// The positions, rotations and shapes that the next frame must work out again.
    pub(crate) pending: [u64; 3],
    /// The nodes that are not interpolated in this tick.
    pub(crate) jumping: u64,
    /// The nodes with a child or a next sibling.
    pub(crate) leading: u64,
    /// What the game changed. Where frames interpolate, the first three last until the next tick.
    pub(crate) changed: [u64; change::KINDS],
    /// The nodes with a parent or parallax, whose place depends on more than their own values.
    pub(crate) dependent: u64,
    /// The nodes that lead only to the next slot: roots whose first child is there, and
    /// childless nodes whose next sibling is.
    pub(crate) chained: u64,
    pub(crate) with_parallax: u64,
    pub(crate) position: [Vec2; 64],
}

impl Block {
    /// The nodes with a parent, a child or parallax.
    #[inline(always)]
    pub(crate) fn linked(&self) -> u64 {
        self.dependent | self.leading
    }
}

/// A byte for each block that there can be: 1 if it has changes. Setting one needs no load, branch or call.
pub(crate) struct Touched(Box<[u64; MAX_NODES / 64 / 8]>);

impl Touched {
    #[inline(always)]
    fn set(&mut self, block: usize, touched: bool) {
        let bytes: &mut [u8; MAX_NODES / 64] = bytemuck::must_cast_mut(&mut *self.0);
        bytes[block % bytes.len()] = touched.into();
    }

    #[inline(always)]
    pub(crate) fn has(&self, block: usize) -> bool {
        bytemuck::must_cast_slice::<_, u8>(&*self.0)[block] != 0
    }

    /// The touched blocks among the eight from `first`.
    #[inline(always)]
    pub(crate) fn among_eight(&self, first: usize) -> impl Iterator<Item = usize> + use<> {
        Ones(self.0[first / 8].to_le()).map(move |at| first + at as usize / 8)
    }
}

pub(crate) struct Storage {
    pub(crate) blocks: Vec<Block>,
    pub(crate) generation: Vec<u32>,
    pub(crate) rotation: Vec<f32>,
    pub(crate) opacity: Vec<f32>,
    pub(crate) tint: Vec<u32>,
    pub(crate) previous_position: Vec<Vec2>,
    pub(crate) previous_rotation: Vec<f32>,
    pub(crate) traits: Vec<Traits>,
    pub(crate) touched: Touched,
    pub(crate) links: Column<Links>,
    pub(crate) z: Column<i32>,
    pub(crate) scale: Column<Vec2>,
    pub(crate) previous_scale: Column<Vec2>,
    pub(crate) skew: Column<Vec2>,
    /// NaN stands for the image's own pivot.
    pub(crate) anchor: Column<Vec2>,
    pub(crate) parallax: Column<Vec2>,
    pub(crate) sorts_children: Column<bool>,
    /// Slots that were ever used.
    pub(crate) slots: u32,
    pub(crate) free: Vec<u32>,
}

impl Storage {
    pub(crate) fn new() -> Storage {
        Storage {
            blocks: Vec::new(),
            generation: Vec::new(),
            rotation: Vec::new(),
            opacity: Vec::new(),
            tint: Vec::new(),
            previous_position: Vec::new(),
            previous_rotation: Vec::new(),
            traits: Vec::new(),
            touched: Touched(Box::new([0; _])),
            links: Column::new(Links { parent: NONE, first_child: NONE, next: NONE, previous: NONE }),
            z: Column::new(0),
            scale: Column::new(Vec2::ONE),
            previous_scale: Column::new(Vec2::ONE),
            skew: Column::new(Vec2::ZERO),
            anchor: Column::new(Vec2::NAN),
            parallax: Column::new(Vec2::ONE),
            sorts_children: Column::new(false),
            slots: 0,
            free: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn block(&self, slot: u32) -> &Block {
        &self.blocks[block_of(slot)]
    }

    /// Whether the node that was given `generation` is still in a slot.
    #[inline(always)]
    pub(crate) fn holds(&self, slot: u32, generation: u32) -> bool {
        // The first test spares most nodes a cache line.
        self.blocks
            .get(block_of(slot))
            .is_some_and(|block| generation == block.removals || generation == self.generation[slot as usize])
    }

    #[inline(always)]
    pub(crate) fn traits(&self, slot: u32) -> &Traits {
        &self.traits[slot as usize]
    }

    #[inline(always)]
    pub(crate) fn position(&self, slot: u32) -> Vec2 {
        self.block(slot).position[lane(slot)]
    }

    /// A node's position, `lag` ticks ago.
    #[inline(always)]
    pub(crate) fn position_at(&self, row: usize, lag: f32) -> Vec2 {
        let now = self.position(row as u32);
        if lag == 0.0 { now } else { now - (now - self.previous_position[row]) * lag }
    }

    /// A node's rotation, `lag` ticks ago.
    #[inline(always)]
    pub(crate) fn rotation_at(&self, row: usize, lag: f32) -> f32 {
        let now = self.rotation[row];
        if lag == 0.0 { now } else { now - shortest_turn(self.previous_rotation[row], now) * lag }
    }

    /// A node's own tint and opacity, packed.
    #[inline(never)]
    pub(crate) fn color(&self, row: usize) -> u32 {
        let (tint, opacity) = (self.tint[row], self.opacity[row]);
        if opacity >= 1.0 {
            tint
        } else {
            (tint & 0xff_ffff) | ((opacity * (tint >> 24) as f32 + 0.5) as u32) << 24
        }
    }

    /// Records a change to a node, and gives its block.
    #[inline(always)]
    pub(crate) fn change(&mut self, slot: u32, kind: usize) -> &mut Block {
        let block = &mut self.blocks[block_of(slot)];
        block.changed[kind] |= bit(slot);
        if kind != change::POSITION {
            block.clearance = f32::INFINITY;
        }
        self.touched.set(block_of(slot), true);
        block
    }

    /// Ends the frame of a block whose nodes only moved. With `keep` all ones, that lasts until the next tick.
    #[inline(always)]
    pub(crate) fn forget_moves(&mut self, index: usize, keep: u64) {
        let block = &mut self.blocks[index];
        block.changed[change::POSITION] &= keep;
        block.pending[change::POSITION] = 0;
        self.touched.set(index, block.changed[change::POSITION] != 0);
    }

    /// The same after any changes. Turning and scaling last too.
    #[inline(always)]
    pub(crate) fn forget_changes(&mut self, index: usize, keep: u64) {
        let block = &mut self.blocks[index];
        let [position, rotation, shape, ..] = block.changed;
        block.changed = [position & keep, rotation & keep, shape & keep, 0, 0, 0];
        (block.pending, block.jumping) = ([0, 0, 0], block.jumping & keep);
        self.touched.set(index, (position | rotation | shape) & keep != 0);
    }

    #[inline(always)]
    pub(crate) fn change_traits(&mut self, slot: u32, kind: usize) -> &mut Traits {
        self.change(slot, kind);
        &mut self.traits[slot as usize]
    }

    /// Marks everything about a node as changed, with no interpolation.
    pub(crate) fn renew(&mut self, slot: u32) -> &mut Block {
        let block = self.change(slot, change::ORDER);
        block.changed.iter_mut().for_each(|word| *word |= bit(slot));
        block.jumping |= bit(slot);
        block
    }

    /// A slot whose properties have their defaults.
    #[track_caller]
    pub(crate) fn allocate(&mut self) -> u32 {
        let slot = self.free.pop().unwrap_or(self.slots);
        if slot == self.slots {
            if slot as usize == MAX_NODES {
                crate::misuse("a scene holds at most 4,194,304 nodes");
            }
            self.slots += 1;
            if lane(slot) == 0 {
                self.add_block();
            }
        }
        self.reset(slot);
        slot
    }

    /// Apart from `allocate`, so that its bounds checks are not blamed on the game's line.
    fn reset(&mut self, slot: u32) {
        let block = self.renew(slot);
        let row = slot as usize;
        block.position[lane(slot)] = Vec2::ZERO;
        self.generation[row] = block.removals;
        (self.rotation[row], self.opacity[row], self.tint[row]) = (0.0, 1.0, !0);
    }

    #[cold]
    fn add_block(&mut self) {
        const { assert!(std::mem::offset_of!(Block, changed) == 56 && size_of::<Block>() == 10 * 64) };
        self.blocks.push(Block::zeroed());
        let rows = self.blocks.len() * 64;
        self.generation.resize(rows, 0);
        self.tint.resize(rows, 0);
        self.previous_position.resize(rows, Vec2::ZERO);
        for column in [&mut self.rotation, &mut self.previous_rotation, &mut self.opacity] {
            column.resize(rows, 0.0);
        }
        self.traits.resize(rows, Traits::FREE);
    }

    /// Frees a slot. Its relatives must no longer lead to it.
    pub(crate) fn release(&mut self, slot: u32) {
        self.traits[slot as usize] = Traits::FREE;
        let block = self.renew(slot);
        block.removals = block.removals.wrapping_add(1);
        for word in [&mut block.leading, &mut block.dependent, &mut block.chained, &mut block.with_parallax] {
            *word &= !bit(slot);
        }
        self.generation[slot as usize] = block.removals;
        self.links.reset(slot);
        self.z.reset(slot);
        self.sorts_children.reset(slot);
        for column in [&mut self.scale, &mut self.skew, &mut self.anchor, &mut self.parallax] {
            column.reset(slot);
        }
        self.free.push(slot);
    }

    /// Makes the present the starting point of interpolation for everything that moved.
    pub(crate) fn begin_tick(&mut self) {
        for first in (0..self.blocks.len()).step_by(8) {
            for index in self.touched.among_eight(first) {
                let block = &mut self.blocks[index];
                if block.clearance < f32::INFINITY {
                    let moved = std::mem::take(&mut block.changed[change::POSITION]);
                    block.pending[change::POSITION] |= moved;
                    copy_lanes(&block.position, &mut self.previous_position, index, moved);
                    continue;
                }
                let mut moved = [0; 3];
                for (kind, word) in moved.iter_mut().enumerate() {
                    *word = std::mem::take(&mut block.changed[kind]);
                    block.pending[kind] |= *word;
                }
                block.jumping = 0;
                self.remember(index as u32, moved);
            }
        }
    }

    /// Copies the positions, rotations and scales that `lanes` select to their previous values.
    pub(crate) fn remember(&mut self, index: u32, lanes: [u64; 3]) {
        let block = index as usize;
        copy_lanes(&self.blocks[block].position, &mut self.previous_position, block, lanes[change::POSITION]);
        copy_lanes(
            lanes_of(&self.rotation, block),
            &mut self.previous_rotation,
            block,
            lanes[change::ROTATION],
        );
        for slot in Ones(lanes[change::SHAPE]).map(|at| index * 64 + at) {
            if self.previous_scale.get(slot) != self.scale.get(slot) {
                *self.previous_scale.at(slot) = self.scale.get(slot);
            }
        }
    }
}

/// The 64 values of a column that belong to a block.
#[inline(always)]
pub(crate) fn lanes_of<T>(column: &[T], block: usize) -> &[T; 64] {
    &column.as_chunks().0[block]
}

#[inline(always)]
pub(crate) fn lanes_of_mut<T>(column: &mut [T], block: usize) -> &mut [T; 64] {
    &mut column.as_chunks_mut().0[block]
}

#[inline(always)]
fn copy_lanes<T: Copy>(from: &[T; 64], to: &mut [T], block: usize, lanes: u64) {
    let to = lanes_of_mut(to, block);
    if lanes == !0 { *to = *from } else { Ones(lanes).for_each(|at| to[lane(at)] = from[lane(at)]) }
}

/// Scale, then skew. A positive `skew.x` leans the y axis towards +x, as in CSS.
#[inline]
pub(crate) fn stretch(scale: Vec2, skew: Vec2) -> Mat2 {
    if skew == Vec2::ZERO { Mat2::from_diagonal(scale) } else { skewed(scale, skew) }
}

#[cold]
fn skewed(scale: Vec2, skew: Vec2) -> Mat2 {
    let ((sin_x, cos_x), (sin_y, cos_y)) = (sin_cos(skew.x), sin_cos(skew.y));
    Mat2::from_cols(vec2(cos_y, sin_y) * scale.x, vec2(sin_x, cos_x) * scale.y)
}
