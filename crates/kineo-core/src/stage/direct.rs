//! What a scene's director can ask of the stage. Only games with effects link any of it.

use super::cull::{Lens, within};
use super::{Stage, slots};
use crate::Filter;
use crate::collections::{NONE, bit, block_of};
use crate::frame::{Batch, Picture, Table, Tables, Texels};
use crate::math::{Affine2, Rect, rotation, vec2};
use crate::scene::storage::lanes_of;
use crate::scene::{LayerId, NodeId, Scene};
use kineo_pack::Image;
use std::ops::Range;

impl Stage {
    /// The tables. Before [`finish`](Self::finish), only the nodes' own are up to date.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// After [`finish`](Self::finish): each visible layer and its part of the order, back to front.
    pub fn layers(&self) -> impl Iterator<Item = (LayerId, Range<u32>)> {
        self.order.layers.iter().map(|(row, items)| (LayerId(*row as u8), items.clone()))
    }

    /// After [`finish`](Self::finish): the parts of the order that each have their own textures bound.
    pub fn batches(&self) -> &[Batch] {
        &self.batches.list
    }

    /// A square of its layer that holds all that a listed node draws.
    #[inline]
    pub fn extent(&self, slot: u32) -> Rect {
        let position = self.tables.position[slot as usize];
        Rect { min: position, max: position }.grown(self.reach[slot as usize])
    }

    /// Before [`finish`](Self::finish): also draws what of a subtree reaches into `area` of its layer.
    pub fn reveal(&mut self, scene: &Scene, top: NodeId, area: Rect, lag: f32) {
        let mut next = Some(top.slot());
        while let Some(slot) = next {
            let (index, row) = (block_of(slot), slot as usize);
            self.settle(scene, index, bit(slot), lag);
            if area.grown(self.reach[row]).contains(self.tables.position[row]) {
                self.list(index, bit(slot));
            }
            self.widen_sight(scene, slot, area);
            next = scene.nodes.next_below(top.slot(), slot);
        }
    }

    /// Like [`reveal`](Self::reveal), for a whole layer.
    pub fn reveal_layer(&mut self, scene: &Scene, layer: LayerId, area: Rect, lag: f32) {
        for index in 0..self.marks.len() {
            self.settle(scene, index, !0, lag);
            let near = within(area, lanes_of(&self.tables.position, index), lanes_of(&self.reach, index));
            for slot in slots(index, near).filter(|&slot| scene.nodes.traits(slot).layer == layer) {
                self.list(index, bit(slot));
                self.widen_sight(scene, slot, area);
            }
        }
    }

    /// The part of a layer that its own camera sees.
    pub fn seen(&self, layer: LayerId) -> Rect {
        self.lenses[layer.0 as usize].seen
    }

    /// Forgets what the last frame revealed.
    pub fn forget_sights(&mut self) {
        while let Some(&(slot, _)) = self.sights.entries.last() {
            self.sights.remove(slot);
        }
    }

    fn widen_sight(&mut self, scene: &Scene, slot: u32, area: Rect) {
        if self.marks[block_of(slot)].painted & bit(slot) != 0 && !area.is_empty() {
            let seen = self.sights.get(slot).map_or(area, |sight| sight.seen.union(area));
            self.sights.insert(slot, Lens { seen, ..self.lenses[scene.nodes.traits(slot).layer.0 as usize] });
        }
    }

    /// Places those of some nodes whose placing was deferred.
    fn settle(&mut self, scene: &Scene, index: usize, lanes: u64, lag: f32) {
        let deferred = &scene.nodes.blocks[index].deferred;
        let lanes = lanes & deferred.replace(deferred.get() & !lanes);
        for slot in slots(index, lanes) {
            self.tables.position[slot as usize] = scene.nodes.position_at(slot as usize, lag);
        }
        self.roles[index].stale[Table::Position as usize] |= lanes;
    }

    fn list(&mut self, index: usize, lanes: u64) {
        if lanes & !self.marks[index].listed != 0 {
            self.marks[index].listed |= lanes;
            self.order.stale = true;
            self.send_stale(index);
        }
    }
}

impl Scene {
    /// The slot of the parent of the node in a slot.
    #[doc(hidden)]
    #[inline]
    pub fn parent_slot(&self, slot: u32) -> Option<u32> {
        Some(self.nodes.parent(slot)).filter(|&parent| parent != NONE)
    }

    /// From a node's coordinates to its layer's, in a frame that trails the newest tick by `lag`.
    #[doc(hidden)]
    pub fn drawn_transform(&self, tables: &Tables, node: NodeId, lag: f32) -> Affine2 {
        let (slot, row) = (node.slot(), node.slot() as usize);
        // Only a node that depends on nothing can have been left unplaced.
        let position = match self.nodes.block(slot).dependent & bit(slot) {
            0 => self.nodes.position_at(row, lag),
            _ => tables.position[row],
        };
        let library = self.assets.library();
        let sprite =
            library.find_image(Image(self.nodes.traits(slot).image)).filter(|entry| entry.part_count == 1);
        let stretch = tables.stretch[row] * sprite.map_or(1.0, |entry| entry.density);
        Affine2::from_mat2_translation(rotation(tables.rotation[row]) * stretch, position)
    }

    /// Finds an image, and fetches its page if that is absent. `None` if it is wholly transparent.
    #[doc(hidden)]
    pub fn picture(&self, image: Image, filter: Filter) -> Option<Picture> {
        let library = &mut *self.assets.library_mut();
        let entry = library.image(image);
        let (texels, source) = (entry.part_count > 0).then(|| library.source(entry.first_part, filter))?;
        let texture = library.bindings[source.binding()? as usize].texture;
        if matches!(library.textures[texture as usize].texels, Texels::Absent) {
            library.request_texture(texture);
        }
        Some(Picture {
            texture,
            page: library.textures[texture as usize].size,
            rect: source.rect(),
            offset: texels.min,
            size: vec2(entry.size[0] as f32, entry.size[1] as f32),
            density: entry.density,
        })
    }

    /// The filter of every node that names none.
    pub fn filter(&self) -> Filter {
        self.filter
    }
}
