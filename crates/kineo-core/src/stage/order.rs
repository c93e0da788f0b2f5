//! Puts the listed nodes in drawing order.
//!
//! The listed nodes and their ancestors are kept in one list, by layer, z and arrival, whoever their
//! parents are; only newcomers are sorted and merged in. Dealing that list out to the parents then
//! gives every family in order, without a visit to any node that is out of sight.

use super::sort::{Sorter, float_key, signed_key};
use super::{Stage, slots};
use crate::collections::{Column, NONE, bit, block_of};
use crate::frame::{PIECE, Table};
use crate::scene::Scene;
use std::ops::Range;

/// On the stack of a walk: draw this node, whose children were already pushed.
const ITSELF: u32 = 1 << 31;

/// A node's first sorted child on each side of it, and its next sibling on its own side.
#[derive(Clone, Copy)]
struct Kin {
    behind: u32,
    in_front: u32,
    next: u32,
}

pub(super) struct Order {
    /// What is listed, or something that orders it, has changed.
    pub(super) stale: bool,
    /// A sorted node has moved, which matters where y sorts.
    pub(super) moved: bool,
    /// Each visible layer and its part of the drawing order, back to front.
    pub(super) layers: Vec<(u32, Range<u32>)>,
    /// Slots, by layer, z and arrival.
    entries: Vec<u32>,
    /// For each block, the nodes that belong in `entries`.
    members: Vec<u64>,
    /// Some member has a parent.
    families: bool,
    /// Some listed node is drawn as pieces.
    paintings: bool,
    sorter: Sorter,
    kin: Column<Kin>,
    sequence: Vec<u32>,
    stack: Vec<u32>,
    next: Vec<u32>,
}

impl Order {
    pub(super) fn new() -> Order {
        Order {
            stale: true,
            moved: false,
            layers: Vec::new(),
            entries: Vec::new(),
            members: Vec::new(),
            families: false,
            paintings: false,
            sorter: Sorter::default(),
            kin: Column::new(Kin { behind: NONE, in_front: NONE, next: NONE }),
            sequence: Vec::new(),
            stack: Vec::new(),
            next: Vec::new(),
        }
    }
}

impl Stage {
    #[inline(never)]
    pub(super) fn sort(&mut self, scene: &mut Scene) {
        if std::mem::take(&mut scene.renumbered) {
            self.marks.iter_mut().for_each(|marks| marks.reordered = !0);
            self.order.stale = true;
        }
        let by_y = scene.sorts_children || scene.layers.iter().any(|layer| layer.sort_by_y);
        let (stale, moved) = (std::mem::take(&mut self.order.stale), std::mem::take(&mut self.order.moved));
        if stale {
            self.find_members(scene);
            self.merge_newcomers(scene);
        }
        if stale || (moved && by_y) {
            self.write_order(scene);
        }
    }

    fn find_members(&mut self, scene: &Scene) {
        let order = &mut self.order;
        order.members.clear();
        order.members.extend(self.marks.iter().map(|marks| marks.listed));
        (order.families, order.paintings) = (false, false);
        for (index, marks) in self.marks.iter().enumerate() {
            order.paintings |= marks.listed & marks.painted != 0;
            for slot in slots(index, marks.listed & marks.children) {
                order.families = true;
                let mut parent = scene.nodes.parent(slot);
                while let Some(word) =
                    order.members.get_mut(block_of(parent)).filter(|word| **word & bit(parent) == 0)
                {
                    *word |= bit(parent);
                    parent = scene.nodes.parent(parent);
                }
            }
        }
    }

    fn merge_newcomers(&mut self, scene: &Scene) {
        let Order { entries, members, sorter, .. } = &mut self.order;
        let key = |slot: u32| {
            let traits = scene.nodes.traits(slot);
            (traits.layer.0, scene.nodes.z.get(slot), traits.arrival)
        };
        let mut any_left = false;
        for (marks, members) in self.marks.iter_mut().zip(members.iter_mut()) {
            let staying = marks.sorted & *members & !std::mem::take(&mut marks.reordered);
            any_left |= staying != marks.sorted;
            (marks.sorted, *members) = (*members, staying);
        }
        if any_left {
            entries.retain(|&slot| members[block_of(slot)] & bit(slot) != 0);
        }
        // Newcomers mostly belong at the end, in the order of their slots.
        sorter.pairs.clear();
        for (index, (marks, staying)) in self.marks.iter().zip(members.iter()).enumerate() {
            for slot in slots(index, marks.sorted & !staying) {
                match entries.last() {
                    Some(&last) if key(last) > key(slot) => sorter.pairs.push([key(slot).2, slot]),
                    _ => entries.push(slot),
                }
            }
        }
        sorter.sort();
        sorter.sort_by(&|slot| signed_key(key(slot).1));
        sorter.sort_by(&|slot| key(slot).0.into());
        let mut unmerged = entries.len();
        entries.resize(unmerged + sorter.pairs.len(), 0);
        for (before, &[_, slot]) in sorter.pairs.iter().enumerate().rev() {
            let (own, end) = (key(slot), unmerged);
            unmerged = count_from_back(&entries[..end], |other| key(other) < own);
            entries.copy_within(unmerged..end, unmerged + before + 1);
            entries[unmerged + before] = slot;
        }
    }

    fn write_order(&mut self, scene: &Scene) {
        let order = &mut self.order;
        order.sorter.pairs.clear();
        for (row, layer) in (0..).zip(&scene.layers).filter(|(_, layer)| layer.visible) {
            order.sorter.pairs.push([signed_key(layer.z), row]);
        }
        order.sorter.sort();
        order.layers.clear();
        order.layers.extend(order.sorter.pairs.iter().map(|&[_, row]| (row, 0..0)));
        order.next.clear();
        for place in 0..self.order.layers.len() {
            let (layer, start) = (self.order.layers[place].0, self.order.next.len() as u32);
            self.write_layer(scene, layer);
            if let Some(immediate) = self.canvas.immediate.get(layer as usize) {
                self.order.next.extend(immediate.run.items().map(|piece| piece | PIECE));
            }
            self.order.layers[place].1 = start..self.order.next.len() as u32;
        }
        if self.order.next.len() > crate::frame::MAX_NODES {
            crate::misuse("over four million sprites, tiles and shapes are in view at once");
        }
        for (block, items) in self.order.next.chunks(64).enumerate() {
            let before = self.tables.order.get(block * 64..block * 64 + items.len());
            if !before.is_some_and(|before| before.iter().zip(items).all(|(before, now)| before == now)) {
                self.changes.mark(Table::Order, block);
            }
        }
        std::mem::swap(&mut self.tables.order, &mut self.order.next);
    }

    fn write_layer(&mut self, scene: &Scene, layer: u32) {
        let Order { entries, sorter, kin, sequence, stack, next, families, paintings, .. } = &mut self.order;
        let count = |entries: &[u32], passes: &dyn Fn(u32) -> bool| count_from_back(entries, passes);
        let layer_of = |slot: u32| u32::from(scene.nodes.traits(slot).layer.0);
        let entries = &entries[count(entries, &|slot| layer_of(slot) < layer)..];
        let mut entries = &entries[..count(entries, &|slot| layer_of(slot) == layer)];
        let behind = count(entries, &|slot| scene.nodes.z.get(slot) < 0);
        // Plain sprites need no second pass, so they go straight to the result.
        let plain = !*families && !*paintings;
        sequence.clear();
        let out = if plain { &mut *next } else { &mut *sequence };
        if scene.sorts_children || scene.layers[layer as usize].sort_by_y {
            let everyone = !*families && scene.layers[layer as usize].sort_by_y;
            while let Some(&first) = entries.first() {
                let z = scene.nodes.z.get(first);
                let (same_z, rest) = entries.split_at(count(entries, &|slot| scene.nodes.z.get(slot) == z));
                sorter.pairs.clear();
                sorter.pairs.extend(same_z.iter().map(|&slot| {
                    let sorted = everyone || scene.is_sorted_by_y(slot);
                    [float_key(if sorted { self.tables.position[slot as usize].y } else { 0.0 }), slot]
                }));
                sorter.sort();
                out.extend(sorter.pairs.iter().map(|pair| pair[1]));
                entries = rest;
            }
        } else {
            out.extend_from_slice(entries);
        }

        let mut first_root = NONE;
        for (place, &slot) in sequence.iter().enumerate().rev() {
            let head = match scene.nodes.parent(slot) {
                NONE => &mut first_root,
                parent if place < behind => &mut kin.at(parent).behind,
                parent => &mut kin.at(parent).in_front,
            };
            kin.at(slot).next = std::mem::replace(head, slot);
        }
        let mut visit = first_root;
        while visit != NONE {
            let slot = visit & !ITSELF;
            let own = kin.at(slot);
            if visit == slot && own.behind != NONE {
                stack.push(slot | ITSELF);
                visit = std::mem::replace(&mut own.behind, NONE);
                continue;
            }
            let marks = &self.marks[block_of(slot)];
            if marks.listed & marks.painted & bit(slot) != 0 {
                let run = self.canvas.paintings.get(slot).map(|painting| painting.run).unwrap_or_default();
                next.extend(run.items().map(|piece| piece | PIECE));
            } else if marks.listed & bit(slot) != 0 {
                next.push(slot);
            }
            visit = std::mem::replace(&mut own.in_front, NONE);
            if visit == NONE {
                visit = own.next;
            } else if own.next != NONE {
                stack.push(own.next);
            }
            if visit == NONE {
                visit = stack.pop().unwrap_or(NONE);
            }
        }
    }
}

/// How many slots at the start pass a test. It costs least when nearly all do.
#[inline(always)]
fn count_from_back(slots: &[u32], passes: impl Fn(u32) -> bool) -> usize {
    let (mut end, mut stride) = (slots.len(), 1);
    while stride <= end && !passes(slots[end - stride]) {
        (end, stride) = (end - stride, stride * 2);
    }
    let start = (end + 1).saturating_sub(stride);
    start + slots[start..end].partition_point(|&slot| passes(slot))
}
