//! The retained graph of nodes.
//!
//! Nodes draw layer by layer. In a layer, siblings draw by z, then by y if they are sorted that
//! way, then in order of arrival. A node draws before its children, except those with negative z.

mod animation;
mod camera;
mod components;
mod drawable;
mod layer;
mod node;
mod query;
#[cfg(debug_assertions)]
mod reload;
mod repeat;
mod spawn;
pub(crate) mod storage;
mod tree;

pub use animation::Animation;
pub use camera::{Camera, CameraId};
pub use drawable::Drawable;
pub use layer::{Layer, LayerId};
pub use node::{Flip, NodeMut, NodeRef, NodeView};
pub use repeat::Repeat;
pub use spawn::{Node, Spawn, Sprite};

use crate::assets::Assets;
use crate::collections::SparseSet;
use crate::math::Vec2;
use crate::stage::{Moment, Stage};
use crate::{Color, Config, Filter, View, misuse};
use storage::Storage;

/// A handle to a node. After the node is removed it is refused, even if its memory is reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    slot: u32,
    generation: u32,
}

impl NodeId {
    /// Its row in a frame's [tables](crate::frame::Tables).
    #[doc(hidden)]
    #[inline]
    pub fn slot(self) -> u32 {
        self.slot
    }
}

/// All the nodes, layers and cameras of a game.
pub struct Scene {
    /// The colour behind everything.
    pub background: Color,
    /// The camera of [`LayerId::WORLD`]. It starts with the world's origin at the top left.
    pub camera: Camera,
    pub(crate) more_cameras: Vec<Camera>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) nodes: Storage,
    pub(crate) drawables: SparseSet<Box<dyn Drawable>>,
    pub(crate) assets: Assets,
    pub(crate) filter: Filter,
    #[doc(hidden)]
    pub view_size: Vec2,
    /// Whether frames fall between ticks.
    pub(crate) interpolates: bool,
    /// Set once any node has parallax: marks those nodes as moved.
    pub(crate) follow_cameras: Option<fn(&mut Scene)>,
    /// Finishes each frame. Effects put their own function here, which calls [`Stage::finish`].
    #[doc(hidden)]
    pub director: fn(&mut Stage, &mut Scene, &View, &Moment) -> bool,
    /// Some node has sorted its children by y.
    pub(crate) sorts_children: bool,
    /// Arrivals were renumbered since the last frame.
    pub(crate) renumbered: bool,
    arrivals: u32,
    components: components::Stores,
}

impl Scene {
    #[doc(hidden)]
    pub fn new(config: &Config, view_size: Vec2, assets: Assets) -> Scene {
        Scene {
            background: config.background,
            camera: Camera::new(config.size.as_vec2() / 2.0),
            more_cameras: Vec::new(),
            layers: vec![Layer::default(), Layer { camera: CameraId::SCREEN, z: 1000, ..Layer::default() }],
            nodes: Storage::new(),
            drawables: SparseSet::new(),
            assets,
            filter: config.filter,
            view_size,
            interpolates: config.tick_rate.is_some(),
            follow_cameras: None,
            director: Stage::finish,
            sorts_children: false,
            renumbered: false,
            arrivals: 0,
            components: Vec::new(),
        }
    }

    /// Adds a node, on top of its siblings of equal z.
    #[track_caller]
    pub fn add(&mut self, node: impl Spawn) -> NodeId {
        let slot = self.nodes.allocate();
        self.arrive(slot);
        let id = self.id(slot);
        node.spawn(&mut NodeView { scene: self, slot });
        id
    }

    /// A node, to read and change.
    ///
    /// # Panics
    /// If it was removed. [`get`](Self::get) does not panic.
    #[inline(always)]
    #[track_caller]
    pub fn node(&mut self, id: NodeId) -> NodeMut<'_> {
        NodeView { slot: self.slot(id), scene: self }
    }

    /// A node, to read.
    ///
    /// # Panics
    /// If it was removed.
    #[inline(always)]
    #[track_caller]
    pub fn peek(&self, id: NodeId) -> NodeRef<'_> {
        NodeView { slot: self.slot(id), scene: self }
    }

    /// A node, unless it was removed.
    #[inline]
    pub fn get(&mut self, id: NodeId) -> Option<NodeMut<'_>> {
        self.contains(id).then_some(NodeView { slot: id.slot, scene: self })
    }

    /// Whether the node is still there.
    #[inline(always)]
    pub fn contains(&self, id: NodeId) -> bool {
        self.nodes.holds(id.slot, id.generation)
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.nodes.slots as usize - self.nodes.free.len()
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every node, in no useful order.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.slots).filter(|&slot| self.nodes.traits(slot).arrival != 0).map(|slot| self.id(slot))
    }

    /// The game's assets, for code that is given only the scene.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    #[inline(always)]
    #[track_caller]
    fn slot(&self, id: NodeId) -> u32 {
        if !self.contains(id) {
            misuse("this node was removed; `scene.get` and `scene.contains` can tell");
        }
        id.slot
    }

    /// The node in a row of a frame's [tables](crate::frame::Tables).
    #[doc(hidden)]
    #[inline]
    pub fn id(&self, slot: u32) -> NodeId {
        NodeId { slot, generation: self.nodes.generation[slot as usize] }
    }

    #[doc(hidden)]
    pub fn begin_tick(&mut self) {
        if self.interpolates {
            self.nodes.begin_tick();
        }
        self.camera.begin_tick();
        self.more_cameras.iter_mut().for_each(Camera::begin_tick);
    }

    #[doc(hidden)]
    pub fn end_tick(&mut self, dt: f32) {
        for store in 0..self.components.len() {
            if let Some(system) = self.components[store].system {
                system(self, dt);
            }
        }
    }
}
