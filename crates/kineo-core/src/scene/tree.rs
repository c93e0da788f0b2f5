//! Parents, children and removal. Nothing here recurses, so a tree may be of any depth.

use super::storage::{DRAWABLE, Storage, change};
use super::{LayerId, NodeId, NodeMut, NodeView, Scene, Spawn};
use crate::collections::{NONE, bit, block_of, set_bit};
use crate::stage::sort::Sorter;
use std::ops::Deref;

impl Storage {
    #[inline(always)]
    pub(crate) fn parent(&self, slot: u32) -> u32 {
        self.links.get(slot).parent
    }

    /// `slot`, its parent, and so on up.
    pub(crate) fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(slot), |&slot| Some(self.parent(slot)).filter(|&parent| parent != NONE))
    }

    /// The node after `slot` in a walk of the subtree of `top` that visits parents first.
    pub(crate) fn next_below(&self, top: u32, mut slot: u32) -> Option<u32> {
        let mut next = self.links.get(slot).first_child;
        while next == NONE && slot != top {
            (next, slot) = (self.links.get(slot).next, self.parent(slot));
        }
        (next != NONE).then_some(next)
    }

    fn detach(&mut self, slot: u32) {
        let links = self.links.get(slot);
        if links.parent == NONE {
            return;
        }
        let first = self.links.get(links.parent).first_child;
        self.links.at(if links.next == NONE { first } else { links.next }).previous = links.previous;
        if first == slot {
            self.links.at(links.parent).first_child = links.next;
        } else {
            self.links.at(links.previous).next = links.next;
        }
        let own = self.links.at(slot);
        (own.parent, own.next, own.previous) = (NONE, NONE, NONE);
        self.relink(slot);
        self.relink(links.parent);
        self.relink(links.previous);
    }

    fn attach(&mut self, slot: u32, parent: u32) {
        let first = self.links.get(parent).first_child;
        let mut last = slot;
        if first == NONE {
            self.links.at(parent).first_child = slot;
            // Only a parent's stretch is kept for children to build on.
            self.change(parent, change::SHAPE);
        } else {
            last = std::mem::replace(&mut self.links.at(first).previous, slot);
            self.links.at(last).next = slot;
        }
        let own = self.links.at(slot);
        (own.parent, own.previous) = (parent, last);
        self.relink(slot);
        self.relink(parent);
        self.relink(last);
    }

    pub(super) fn relink(&mut self, slot: u32) {
        let (links, block) = (self.links.get(slot), &mut self.blocks[block_of(slot)]);
        let dependent = links.parent != NONE || block.with_parallax & bit(slot) != 0;
        block.clearance = f32::INFINITY;
        set_bit(&mut block.dependent, slot, dependent);
        set_bit(&mut block.leading, slot, links.first_child & links.next != NONE);
        let after = if dependent {
            links.first_child == NONE && links.next == slot + 1
        } else {
            links.first_child == slot + 1
        };
        set_bit(&mut block.chained, slot, after);
    }
}

impl Scene {
    /// Removes a node, its descendants and their components, at one step for each.
    /// Returns false if it was already gone.
    pub fn remove(&mut self, id: NodeId) -> bool {
        if !self.contains(id) {
            return false;
        }
        let mut slot = id.slot;
        loop {
            let links = self.nodes.links.get(slot);
            if links.first_child != NONE {
                slot = links.first_child;
                continue;
            }
            self.nodes.detach(slot);
            if self.nodes.traits(slot).image == DRAWABLE {
                self.drawables.remove(slot);
            }
            self.components.iter_mut().for_each(|store| store.forget(slot));
            self.nodes.release(slot);
            if slot == id.slot {
                return true;
            }
            slot = links.parent;
        }
    }

    /// Removes every node. Layers and cameras stay.
    pub fn clear(&mut self) {
        for slot in (0..self.nodes.slots).rev() {
            if self.nodes.traits(slot).arrival != 0 {
                self.remove(self.id(slot));
            }
        }
    }

    /// Puts a node after all that came before.
    #[inline]
    pub(super) fn arrive(&mut self, slot: u32) {
        if self.arrivals == u32::MAX {
            self.renumber();
        }
        self.arrivals += 1;
        self.nodes.change_traits(slot, change::ORDER).arrival = self.arrivals;
    }

    /// Closes the gaps that removals left between arrival numbers.
    #[cold]
    fn renumber(&mut self) {
        let mut sorter = Sorter::default();
        (0..self.nodes.slots).for_each(|slot| sorter.pairs.push([self.nodes.traits(slot).arrival, slot]));
        sorter.sort();
        (self.arrivals, self.renumbered) = (0, true);
        for &[arrival, slot] in &sorter.pairs {
            if arrival != 0 {
                self.arrivals += 1;
                self.nodes.traits[slot as usize].arrival = self.arrivals;
            }
        }
    }

    fn rehome(&mut self, slot: u32, parent: u32, layer: LayerId) {
        self.nodes.detach(slot);
        if parent != NONE {
            self.nodes.attach(slot, parent);
        }
        self.nodes.renew(slot);
        self.arrive(slot);
        let mut next = (self.nodes.traits(slot).layer != layer).then_some(slot);
        while let Some(member) = next {
            self.nodes.change_traits(member, change::ORDER).layer = layer;
            next = self.nodes.next_below(slot, member);
        }
    }
}

impl<S: Deref<Target = Scene>> NodeView<S> {
    /// Its parent, unless it lies directly in a layer.
    pub fn parent(&self) -> Option<NodeId> {
        self.scene.nodes.lineage(self.slot).nth(1).map(|slot| self.scene.id(slot))
    }

    /// Its children, in the order that they were attached.
    pub fn children(&self) -> impl Iterator<Item = NodeId> {
        let (scene, linked) = (&*self.scene, |slot: u32| (slot != NONE).then_some(slot));
        let first = linked(scene.nodes.links.get(self.slot).first_child);
        std::iter::successors(first, move |&slot| linked(scene.nodes.links.get(slot).next))
            .map(|slot| scene.id(slot))
    }

    /// Its children, their children and so on, each before its own descendants.
    pub fn descendants(&self) -> impl Iterator<Item = NodeId> {
        let (scene, top) = (&*self.scene, self.slot);
        std::iter::successors(Some(top), move |&slot| scene.nodes.next_below(top, slot))
            .skip(1)
            .map(|slot| scene.id(slot))
    }
}

impl NodeMut<'_> {
    /// Adds a node as its last child.
    #[track_caller]
    pub fn add_child(&mut self, child: impl Spawn) -> NodeId {
        let (parent, id) = (self.id(), self.scene.add(()));
        child.spawn(self.scene.node(id).set_parent(parent));
        id
    }

    /// Makes it the last child of `parent`, in that node's layer. Its local transform is kept.
    ///
    /// # Panics
    /// If `parent` was removed, or is this node or one of its descendants.
    #[track_caller]
    pub fn set_parent(&mut self, parent: NodeId) -> &mut Self {
        let (parent, nodes) = (self.scene.slot(parent), &self.scene.nodes);
        let has_children = nodes.links.get(self.slot).first_child != NONE;
        if parent == self.slot || (has_children && nodes.lineage(parent).any(|above| above == self.slot)) {
            crate::misuse("a node cannot be its own ancestor");
        }
        self.scene.rehome(self.slot, parent, nodes.traits(parent).layer);
        self
    }

    /// Takes it from any parent and puts it directly in `layer`. Its local transform is kept.
    pub fn set_layer(&mut self, layer: LayerId) -> &mut Self {
        self.scene.rehome(self.slot, NONE, layer);
        self
    }

    /// Draws it over its siblings of equal z.
    pub fn raise(&mut self) -> &mut Self {
        self.scene.arrive(self.slot);
        self
    }

    /// Removes it, its descendants and their components.
    pub fn remove(self) {
        self.scene.remove(self.id());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_arrival_survives_four_billion_nodes() {
        let mut scene = Scene::new(&crate::Config::new("", 1, 1), Default::default(), Default::default());
        scene.arrivals = u32::MAX - 3;
        let gone = scene.add(());
        let first = scene.add(());
        scene.remove(gone);
        let later = [scene.add(()), scene.add(()), scene.add(())];
        let arrivals = [first, later[0], later[1], later[2]].map(|id| scene.nodes.traits(id.slot).arrival);
        assert_eq!(arrivals, [1, 2, 3, 4]);
    }
}
