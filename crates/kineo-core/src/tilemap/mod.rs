//! Tiled and LDtk maps, and tile layers made in code.
//!
//! [`TileMap`] adds a node for the map, for each level of a world, for each layer and for each
//! object. They are ordinary nodes, to hide, move, remove or give children. A tile layer's node
//! has a [`TileLayer`] as its drawable.

mod draw;
mod layer;
mod part;
#[cfg(debug_assertions)]
pub(crate) mod reload;
mod shape;
mod spawn;
mod tilesets;

pub use kineo_pack::map::*;
pub use layer::TileLayer;
pub use part::MapObject;
pub use shape::MapShape;
pub use spawn::TileMap;

use crate::assets::Assets;
use crate::math::{Rect, vec2};
use kineo_pack::{Map, Tileset};
use std::rc::Rc;

impl Assets {
    /// A map as it was saved, or a world with the places of its levels, without adding it to the scene.
    #[track_caller]
    pub fn map(&self, map: Map) -> Rc<MapData> {
        let map: Rc<MapData> = self.decoded(map.0);
        if !map.is_consistent() {
            crate::misuse("a map in the pack is damaged");
        }
        map
    }

    /// The tiles of a tileset.
    #[track_caller]
    pub fn tileset(&self, tileset: Tileset) -> Rc<TilesetData> {
        self.decoded(tileset.0)
    }
}

fn rect([left, top, right, bottom]: [f32; 4]) -> Rect {
    Rect { min: vec2(left, top), max: vec2(right, bottom) }
}
