//! From a baked map to nodes.

use super::draw::{Background, TileObject};
use super::part::Part;
use super::tilesets::Tilesets;
use super::{TileLayer, rect};
use crate::Color;
use crate::math::{Rect, Vec2};
use crate::scene::{Flip, NodeId, NodeMut, Repeat, Spawn};
use kineo_pack::map::{Content, LayerData, MapData, ObjectData, ObjectLook};
use kineo_pack::{Image, Map};
use std::rc::Rc;

/// A Tiled map or world, or an LDtk level or project, to add to a scene.
///
/// Its origin is the map's pixel 0, 0. Wrap it in a [`Node`](crate::scene::Node) to place it.
#[derive(Clone, Copy, Debug)]
#[must_use = "give it to `scene.add`"]
pub struct TileMap {
    pub(super) map: Map,
    bare: bool,
}

impl TileMap {
    /// As its editor shows it. Of an LDtk project with several worlds, this is the first.
    pub fn new(map: Map) -> TileMap {
        TileMap { map, bare: false }
    }

    /// As the editors' own exporters draw it: without background colours, parallax, or LDtk's
    /// background images, IntGrid colours and pictures of entities. Objects keep their saved order.
    pub fn bare(self) -> TileMap {
        TileMap { bare: true, ..self }
    }
}

impl Spawn for TileMap {
    #[track_caller]
    fn spawn(self, root: &mut NodeMut) {
        #[cfg(debug_assertions)]
        root.insert(self);
        self.build(root, root.scene().assets().map(self.map));
    }
}

impl TileMap {
    /// For editors: adds a map that is in no pack, though its tilesets and images are.
    #[doc(hidden)]
    pub fn spawn_data(root: &mut NodeMut, map: Rc<MapData>) {
        TileMap::new(Map(0)).build(root, map);
    }

    #[track_caller]
    fn build(self, root: &mut NodeMut, map: Rc<MapData>) {
        let assets = root.scene().assets().clone();
        let part = Part { map: map.clone(), layer: None, object: None };
        root.insert(part.clone());
        if let Some(color) = map.background.filter(|_| !self.bare) {
            root.set_drawable(Background(rect(map.bounds), Color::from_bytes(color)));
        }
        for level in map.levels.iter().filter(|level| level.world == map.levels[0].world) {
            let id = root.add_child(());
            TileMap { map: level.map, ..self }.spawn(root.scene.node(id).set_position(level.position.into()));
        }

        let tilesets =
            Tilesets(map.tilesets.iter().map(|&(first, tileset)| (first, assets.tileset(tileset))).collect());
        let to_world = root.world_transform();
        // Each layer's node, and its parallax factor with those of its groups.
        let mut made: Vec<(NodeId, Vec2)> = Vec::new();
        for (row, layer) in map.layers.iter().enumerate() {
            let (parent, outer) = layer.parent.map_or((root.id(), Vec2::ONE), |parent| made[parent as usize]);
            let id = root.scene.node(parent).add_child(());
            let node = &mut root.scene.node(id);
            node.set_position(layer.offset.into()).set_visible(layer.visible).set_opacity(layer.opacity);
            node.set_tint(Color::from_bytes(layer.tint)).insert(Part { layer: Some(row), ..part.clone() });
            let factor = outer * Vec2::from(layer.parallax);
            if factor != outer && !self.bare {
                // The scene adds the shifts of nested nodes, and measures them from the world's origin.
                let lag = outer - factor;
                let origin = to_world.transform_point2(layer.parallax_origin.into());
                let position = node.position() * layer.parallax_scale
                    - to_world.matrix2.inverse_or_zero() * (lag * origin);
                node.set_parallax(1.0 - lag)
                    .set_position(position)
                    .set_scale(Vec2::splat(layer.parallax_scale));
            }
            made.push((id, factor));
            self.fill(node, layer, &tilesets, Part { layer: Some(row), ..part.clone() });
        }
    }

    fn fill(self, node: &mut NodeMut, layer: &LayerData, tilesets: &Tilesets, part: Part) {
        match layer.content {
            Content::Group => {}
            Content::Tiles(ref data) => {
                let mut tiles = TileLayer::of(data.clone(), tilesets.clone());
                tiles.shows_values &= !self.bare;
                node.set_drawable(tiles);
            }
            Content::Image { image, repeat: [false, false] } => {
                _ = node.set_image(image).set_anchor(Vec2::ZERO)
            }
            Content::Image { image, repeat: [x, y] } => _ = node.set_drawable(Repeat::new(image).along(x, y)),
            Content::Backdrop { .. } if self.bare => {}
            Content::Backdrop { image, size } => stretch(node, image, size.into(), Vec2::ZERO),
            Content::Objects { ref objects, sort_by_y } => {
                if sort_by_y && !self.bare {
                    node.set_sort_by_y(true);
                }
                for (row, object) in objects.iter().enumerate() {
                    let id = node.add_child(());
                    let node = &mut node.scene.node(id);
                    node.set_position(object.position.into())
                        .set_rotation(object.rotation)
                        .set_visible(object.visible);
                    node.set_opacity(object.opacity).insert(Part { object: Some(row), ..part.clone() });
                    self.show(node, object, tilesets, part.map.hexagonal);
                }
            }
        }
    }

    fn show(self, node: &mut NodeMut, object: &ObjectData, tilesets: &Tilesets, hexagonal: bool) {
        let (size, pivot) = (Vec2::from(object.size), Vec2::from(object.pivot));
        match object.look {
            ObjectLook::Picture { image, size } if !self.bare => stretch(node, image, size.into(), pivot),
            ObjectLook::Tile(tile) => {
                let Some(found) = tilesets.find(tile) else { return };
                let space = Rect { min: -pivot * size, max: (1.0 - pivot) * size };
                let placed = found.place(space, hexagonal);
                let (basis, corner) = (placed.transform.matrix2, placed.transform.translation);
                let scale = Vec2::new(basis.x_axis.x, basis.y_axis.y);
                if found.frames().is_empty() && basis.x_axis.y == 0.0 {
                    stretch(node, placed.image, scale.abs() * found.size(), -corner / (scale * found.size()));
                    node.set_flip(Flip::new(scale.x < 0.0, scale.y < 0.0));
                } else {
                    node.set_drawable(TileObject { tilesets: tilesets.clone(), tile, space, hexagonal });
                }
            }
            _ => {}
        }
    }
}

fn stretch(node: &mut NodeMut, image: Image, size: Vec2, anchor: Vec2) {
    let own = node.scene().assets().size(image);
    node.set_image(image).set_anchor(anchor).set_scale(size / own);
}
