//! Carries edits over to the scene.

use super::{Nodes, Placed, Stage, find_tile, next_generation, preview};
use crate::model::{Cells, Difference, Key, LayerKind, Map};
use kineo_bake::importer::Picture;
use kineo_bake::{Error, Result};
use kineo_core::Preview;
use kineo_core::math::IVec2;
use kineo_core::scene::{NodeId, Scene};
use kineo_core::tilemap::{CellRange, Content, MapData, Tile, TileLayer, TileMap};
use kineo_fx::light::NodeLights;
use kineo_text::{NodeText, TextStyle};
use std::collections::HashMap;
use std::rc::Rc;

impl Stage {
    /// Shows another version of the map. After an error it shows the last good one.
    pub fn show(&mut self, map: &Map) -> Result<()> {
        // The workbench remembers folders and failures, and the map may name a file that is newer.
        self.follow(map).or_else(|_| self.start_again(map))
    }

    /// Reads every file again. After an error it is as it was.
    pub fn start_again(&mut self, map: &Map) -> Result<()> {
        let old = std::mem::replace(self, Stage::new(&self.file, map, self.shows_lights)?);
        self.look_as(&old.preview.scene);
        Ok(())
    }

    fn look_as(&mut self, other: &Scene) {
        self.look(other.view_size.as_uvec2(), other.camera.position, other.camera.zoom);
    }

    pub(super) fn follow(&mut self, map: &Map) -> Result<()> {
        let difference = match &self.nodes {
            Some(nodes) if nodes.map.is_same(map) => return Ok(()),
            Some(nodes) => map.difference(&nodes.map),
            None => Difference::Structure,
        };
        if difference > Difference::Cells {
            let data = self.bake(map)?;
            self.load_new_assets()?;
            match &self.nodes {
                Some(nodes) if difference == Difference::Objects && nodes.data.tilesets == data.tilesets => {
                    self.replace_objects(map, data)
                }
                _ => self.replace_all(map, data),
            }
            self.watch.add(self.workbench.files().chain(self.palette.files.iter().map(|file| &**file)));
        }
        self.copy_cells(map);
        self.is_stale = true;
        Ok(())
    }

    /// Draws lights and shadows, or leaves them out.
    pub fn set_lights(&mut self, shows_lights: bool) {
        let (map, data) = (self.nodes().map.clone(), MapData::clone(&self.nodes().data));
        (self.shows_lights, self.is_stale) = (shows_lights, true);
        self.replace_all(&map, data);
        self.copy_cells(&map);
    }

    /// A scene cannot take other assets, so a new image or tileset means a new scene.
    fn load_new_assets(&mut self) -> Result<()> {
        let Some(files) = self.workbench.pack()? else { return Ok(()) };
        let assets = Preview::load(&files, |page| Picture::decode(page).ok().map(|picture| picture.pixels));
        let old =
            std::mem::replace(&mut self.preview, preview(assets.map_err(|why| Error::new(why.to_string()))?));
        (self.renderer, self.nodes, self.generation) = (Default::default(), None, next_generation());
        self.look_as(&old.scene);
        Ok(())
    }

    fn replace_all(&mut self, map: &Map, mut data: MapData) {
        let (scene, rows) = (&mut self.preview.scene, map.layers());
        if let (true, Some(Content::Tiles(spare))) =
            (map.is_infinite(), data.layers.last().map(|last| &last.content))
        {
            let extents = rows.iter().filter_map(|row| row.layer.cells()).map(Cells::extent);
            let extent = extents.fold(CellRange::default(), CellRange::union);
            data.bounds = spare.grid.bounds(if extent.is_empty() {
                CellRange { min: [0; 2], max: [32; 2] }
            } else {
                extent
            });
        }
        let data = Rc::new(data);
        let (root, mut layer_nodes) = spawn(scene, &data);
        let blank = layer_nodes.pop().and_then(|spare| scene.peek(spare).tiles().cloned());
        let blank = blank.expect("a skeleton ends with a tile layer");
        let layers: HashMap<Key, NodeId> = rows.iter().map(|row| row.layer.key()).zip(layer_nodes).collect();
        let own_firsts: Vec<u32> =
            map.root().all("tileset").filter_map(|tileset| tileset.number("firstgid")).collect();
        let tilesets = data.tilesets.iter().filter(|(first, _)| own_firsts.contains(first));
        let tilesets = tilesets.map(|&(first, tileset)| (first, scene.assets().tileset(tileset))).collect();

        // Filling a large layer takes long, so those that still fit are kept.
        let mut has_unknown_tiles = false;
        if let Some(old) = self.nodes.take() {
            if old.data.tilesets == data.tilesets && old.blank.grid() == blank.grid() {
                has_unknown_tiles = old.has_unknown_tiles;
                for (key, &node) in &layers {
                    let Some(&was) = old.layers.get(key) else { continue };
                    let tiles = scene.peek(was).tiles().cloned().zip(scene.node(was).take::<Cells>());
                    if let Some((tiles, cells)) = tiles {
                        scene.node(node).set_drawable(tiles).insert(cells);
                    }
                }
            }
            scene.remove(old.root);
        }
        self.nodes = Some(Nodes {
            map: map.clone(),
            objects: Vec::new(),
            rows: HashMap::new(),
            ghost: None,
            data,
            root,
            layers,
            tilesets,
            blank,
            has_unknown_tiles,
        });
        self.dress(root);
        self.list_objects(map);
    }

    /// Leaves tile layers alone, whose shadows would otherwise be baked again at each step of a drag.
    fn replace_objects(&mut self, map: &Map, data: MapData) {
        let data = Rc::new(MapData { bounds: self.nodes().data.bounds, ..data });
        let (spare, fresh) = spawn(&mut self.preview.scene, &data);
        for (row, fresh) in map.layers().iter().zip(fresh).filter(|(row, _)| row.kind == LayerKind::Objects) {
            let (layer, scene) = (self.nodes().layers[&row.layer.key()], &mut self.preview.scene);
            let old: Vec<NodeId> = scene.peek(layer).children().collect();
            old.into_iter().for_each(|object| _ = scene.remove(object));
            scene
                .peek(fresh)
                .objects()
                .iter()
                .for_each(|object| _ = scene.node(object.node).set_parent(layer));
            self.dress(layer);
        }
        self.preview.scene.remove(spare);
        self.nodes.iter_mut().for_each(|nodes| nodes.data = data.clone());
        self.list_objects(map);
    }

    fn dress(&mut self, node: NodeId) {
        let node = &mut self.preview.scene.node(node);
        node.show_map_text(TextStyle::built_in());
        if self.shows_lights {
            node.show_map_lights();
        }
    }

    fn list_objects(&mut self, map: &Map) {
        let Some(nodes) = &mut self.nodes else { return };
        nodes.objects.clear();
        for row in map.layers().iter().filter(|row| row.kind == LayerKind::Objects) {
            for object in self.preview.scene.peek(nodes.layers[&row.layer.key()]).objects() {
                let (key, is_shown) = (Key(object.id.parse().unwrap_or(0)), row.is_shown && object.visible);
                nodes.objects.push(Placed {
                    key,
                    layer: row.layer.key(),
                    is_shown,
                    is_locked: row.is_locked,
                    object,
                });
            }
        }
        nodes.rows = nodes.objects.iter().map(|placed| placed.key).zip(0..).collect();
    }

    /// Each layer's node keeps, as a component, the cells that it shows.
    fn copy_cells(&mut self, map: &Map) {
        let Some(nodes) = &mut self.nodes else { return };
        for row in map.layers() {
            let (Some(cells), Some(&node)) = (row.layer.cells(), nodes.layers.get(&row.layer.key())) else {
                continue;
            };
            let node = &mut self.preview.scene.node(node);
            let old = node.take::<Cells>().unwrap_or_default();
            for (range, versions) in cells.changes_from(&old) {
                let Some(layer) = node.tiles_mut() else { continue };
                copy_square(layer, range, versions, |tile| {
                    let is_known = tile.is_empty() || find_tile(&nodes.tilesets, tile).is_some();
                    nodes.has_unknown_tiles |= !is_known;
                    if is_known { tile } else { Tile::EMPTY }
                });
            }
            node.insert(cells.clone());
        }
        nodes.map = map.clone();
    }
}

/// Sets the cells that differ one by one, or all at once if most do.
fn copy_square(
    layer: &mut TileLayer,
    range: CellRange,
    [new, old]: [&[Tile]; 2],
    mut shown: impl FnMut(Tile) -> Tile,
) {
    let (corner, size) = (IVec2::from(range.min), IVec2::from(range.max) - IVec2::from(range.min));
    let changed = || (0..).zip(new.iter().zip(old)).filter(|(_, (new, old))| new != old);
    if changed().count() > new.len() / 4 {
        return layer
            .fill(corner, size, |cell| shown(new[(cell - corner).dot(IVec2::new(1, size.x)) as usize]));
    }
    for (slot, (&tile, _)) in changed() {
        layer.set_tile(corner + IVec2::new(slot % size.x, slot / size.x), shown(tile));
    }
}

/// The map's node, and those of its layers in the order of [`Map::layers`].
fn spawn(scene: &mut Scene, data: &Rc<MapData>) -> (NodeId, Vec<NodeId>) {
    let root = scene.add(());
    TileMap::spawn_data(&mut scene.node(root), data.clone());
    (root, scene.peek(root).descendants().filter(|&id| scene.peek(id).map_layer().is_some()).collect())
}
