//! World coordinates, bounds and picking. They follow from the present tick alone, never from
//! what a frame drew, so they are the same at any frame rate.

use super::storage::stretch;
use super::{NodeId, NodeMut, NodeRef, NodeView, Scene};
use crate::collections::{NONE, bit};
use crate::math::{Affine2, Mat2, Rect, Vec2, rotation, vec2};
use kineo_pack::Image;
use std::cmp::Ordering;
use std::ops::Deref;

impl Scene {
    /// The topmost visible node whose picture's rectangle holds a point of the view, such as a
    /// pointer's position. Costs a step for each node and each of its ancestors.
    pub fn pick(&self, point: Vec2) -> Option<NodeId> {
        self.pick_where(point, |_| true)
    }

    /// Like [`pick`](Self::pick), among the nodes that `accept` allows.
    pub fn pick_where(&self, point: Vec2, mut accept: impl FnMut(NodeRef) -> bool) -> Option<NodeId> {
        let mut in_layer = [Vec2::NAN; 256];
        for (local, layer) in in_layer.iter_mut().zip(&self.layers).filter(|(_, layer)| layer.visible) {
            *local = self.projection(layer.camera, 0.0).inverse().transform_point2(point);
        }
        (0..self.nodes.slots)
            .filter(|&slot| !self.is_plainly_far(slot, in_layer[self.nodes.traits(slot).layer.0 as usize]))
            .map(|slot| NodeView { scene: self, slot })
            .filter(|node| node.contains_point(in_layer[node.layer().0 as usize]))
            .filter(|node| {
                self.nodes.lineage(node.slot).all(|slot| self.nodes.traits(slot).visible) && accept(*node)
            })
            .max_by(|a, b| self.drawing_order(a.slot, b.slot))
            .map(|node| node.id())
    }

    /// A quick test that a sprite with no parent cannot reach a point, however it is turned.
    #[inline]
    fn is_plainly_far(&self, slot: u32, point: Vec2) -> bool {
        let (nodes, library) = (&self.nodes, self.assets.library());
        let Some(entry) = library.find_image(Image(nodes.traits(slot).image)) else { return false };
        let anchor = nodes.anchor.get(slot);
        let anchor = if anchor.is_nan() { entry.pivot.into() } else { anchor };
        let extent = (anchor.abs() + 1.0)
            * vec2(entry.size[0] as f32, entry.size[1] as f32)
            * nodes.scale.get(slot).abs();
        let distance = (point - nodes.position(slot)).abs().max_element();
        nodes.block(slot).linked() & bit(slot) == 0 && distance * entry.density > extent.element_sum()
    }

    /// `Less` if `a` draws first.
    fn drawing_order(&self, mut a: u32, mut b: u32) -> Ordering {
        let nodes = &self.nodes;
        let (depth_a, depth_b) = (nodes.lineage(a).count(), nodes.lineage(b).count());
        if depth_a > depth_b {
            return self.drawing_order(b, a).reverse();
        }
        let mut below = b;
        for _ in depth_a..depth_b {
            (below, b) = (b, nodes.parent(b));
        }
        if a == b {
            return if nodes.z.get(below) < 0 { Ordering::Greater } else { Ordering::Less };
        }
        while nodes.parent(a) != nodes.parent(b) {
            (a, b) = (nodes.parent(a), nodes.parent(b));
        }
        let key = |slot: u32| {
            let traits = nodes.traits(slot);
            let y = if self.is_sorted_by_y(slot) {
                NodeView { scene: self, slot }.world_position().y
            } else {
                0.0
            };
            (self.layers[traits.layer.0 as usize].z, traits.layer.0, nodes.z.get(slot), y, traits.arrival)
        };
        key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
    }

    /// Whether a node is among siblings that draw in order of y.
    #[inline]
    pub(crate) fn is_sorted_by_y(&self, slot: u32) -> bool {
        match self.nodes.parent(slot) {
            NONE => self.layers[self.nodes.traits(slot).layer.0 as usize].sort_by_y,
            parent => self.nodes.sorts_children.get(parent),
        }
    }
}

impl<S: Deref<Target = Scene>> NodeView<S> {
    /// From its own coordinates to its parent's.
    pub fn transform(&self) -> Affine2 {
        Affine2::from_mat2_translation(
            rotation(self.rotation()) * stretch(self.scale(), self.skew()),
            self.position(),
        )
    }

    /// From its own coordinates to its layer's. Costs a step for each ancestor.
    pub fn world_transform(&self) -> Affine2 {
        let scene = &*self.scene;
        let (mut transform, mut shift) = (Affine2::IDENTITY, Vec2::ZERO);
        for slot in scene.nodes.lineage(self.slot) {
            transform = NodeView { scene, slot }.transform() * transform;
            if scene.nodes.block(slot).with_parallax & bit(slot) != 0 {
                shift += scene.parallax_shift(slot, 0.0);
            }
        }
        transform.translation += shift;
        transform
    }

    /// Whether it or an ancestor was added, given a new parent or [teleported](NodeMut::teleport) in this tick.
    pub fn jumped(&self) -> bool {
        let nodes = &self.scene.nodes;
        nodes.lineage(self.slot).any(|slot| nodes.block(slot).jumping & bit(slot) != 0)
    }

    /// Its origin in the world.
    pub fn world_position(&self) -> Vec2 {
        self.world_transform().translation
    }

    /// Converts a point from its own coordinates to the world's.
    pub fn to_world(&self, local: Vec2) -> Vec2 {
        self.world_transform().transform_point2(local)
    }

    /// Converts a point from the world's coordinates to its own.
    pub fn to_local(&self, world: Vec2) -> Vec2 {
        self.world_transform().inverse().transform_point2(world)
    }

    /// The rectangle of its own picture, untrimmed, in its own coordinates.
    pub fn local_bounds(&self) -> Option<Rect> {
        let assets = &self.scene.assets;
        let bounds = match self.image() {
            Some(image) => {
                let size = assets.size(image);
                let min = -size * self.anchor();
                Rect { min, max: min + size }
            }
            None => self.scene.drawables.get(self.slot)?.bounds(assets),
        };
        let flip = Affine2::from_mat2(Mat2::from_diagonal(self.flip().signs()));
        (!bounds.is_empty()).then(|| bounds.transformed(&flip))
    }

    /// The smallest upright rectangle of the world round its picture and its descendants',
    /// hidden ones included.
    pub fn bounds(&self) -> Option<Rect> {
        let scene = &*self.scene;
        std::iter::successors(Some(self.slot), |&slot| scene.nodes.next_below(self.slot, slot))
            .map(|slot| NodeView { scene, slot })
            .filter_map(|node| Some(node.local_bounds()?.transformed(&node.world_transform())))
            .reduce(Rect::union)
    }

    /// Whether a point of the world lies in the rectangle of its own picture, however it is turned.
    pub fn contains_point(&self, world: Vec2) -> bool {
        self.local_bounds().is_some_and(|bounds| bounds.contains(self.to_local(world)))
    }
}

impl NodeMut<'_> {
    /// Moves its origin to a point of the world. Nothing moves if an ancestor's scale is zero.
    pub fn set_world_position(&mut self, world: Vec2) -> &mut Self {
        let above =
            self.parent().map_or(Mat2::IDENTITY, |parent| self.scene.peek(parent).world_transform().matrix2);
        let offset = above.inverse() * (world - self.world_position());
        if offset.is_finite() { self.translate(offset) } else { self }
    }
}
