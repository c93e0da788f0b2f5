//! What the nodes of a map know about themselves, and finding them.

use super::{MapShape, TileLayer, rect};
use crate::math::{Affine2, Rect};
use crate::scene::{NodeId, NodeMut, NodeView, Scene};
use kineo_pack::map::{Content, LayerData, MapData, ObjectData, Properties};
use std::ops::Deref;
use std::rc::Rc;

/// The component that ties a node to what it was made from.
#[derive(Clone)]
pub(super) struct Part {
    pub map: Rc<MapData>,
    pub layer: Option<usize>,
    pub object: Option<usize>,
}

impl Part {
    fn layer(&self) -> Option<&LayerData> {
        self.map.layers.get(self.layer?)
    }

    fn object(&self) -> Option<&ObjectData> {
        let Content::Objects { objects, .. } = &self.layer()?.content else { return None };
        objects.get(self.object?)
    }

    fn name_and_properties(&self) -> (&str, &Properties) {
        match (self.object(), self.layer()) {
            (Some(object), _) => (&object.name, &object.properties),
            (_, Some(layer)) => (&layer.name, &layer.properties),
            _ => (&self.map.name, &self.map.properties),
        }
    }
}

/// A Tiled object or an LDtk entity, as it was saved. It does not borrow the scene.
#[derive(Clone)]
pub struct MapObject {
    /// Its node, which lies at its position and shows its tile, if it has one.
    pub node: NodeId,
    part: Part,
}

impl Deref for MapObject {
    type Target = ObjectData;

    fn deref(&self) -> &ObjectData {
        self.part.object().unwrap_or_else(|| crate::misuse("not an object"))
    }
}

impl MapObject {
    /// Its outline, where it was saved in its layer.
    pub fn shape(&self) -> MapShape<'_> {
        MapShape::new(self, Affine2::IDENTITY)
    }
}

impl<S: Deref<Target = Scene>> NodeView<S> {
    /// The first level, layer or object below it in a map that the editor calls `name`. Costs a
    /// step for each descendant.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        let is_named = |part: &Part| part.name_and_properties().0 == name;
        self.descendants().find(|&id| self.scene().peek(id).component().is_some_and(is_named))
    }

    /// The objects and entities below it in a map, from back to front.
    pub fn objects(&self) -> Vec<MapObject> {
        self.descendants().filter_map(|id| self.scene().peek(id).object()).collect()
    }

    /// The object or entity that it was made from.
    pub fn object(&self) -> Option<MapObject> {
        let part = self.component::<Part>().filter(|part| part.object.is_some())?;
        Some(MapObject { node: self.id(), part: part.clone() })
    }

    /// The layer that it was made from.
    pub fn map_layer(&self) -> Option<&LayerData> {
        self.component::<Part>().filter(|part| part.object.is_none())?.layer()
    }

    /// The custom properties of the map, layer or object that it was made from: none for other nodes.
    pub fn properties(&self) -> &Properties {
        self.component::<Part>().map_or(Properties::EMPTY, |part| part.name_and_properties().1)
    }

    /// The rectangle of the map, level or world that it is part of, in that map's own coordinates.
    pub fn map_bounds(&self) -> Option<Rect> {
        Some(rect(self.component::<Part>()?.map.bounds))
    }

    /// Its cells, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileLayer> {
        self.drawable()
    }
}

impl NodeMut<'_> {
    /// Its cells to change, if it is a tile layer. The next frame draws those in view again.
    pub fn tiles_mut(&mut self) -> Option<&mut TileLayer> {
        self.drawable_mut()
    }
}
