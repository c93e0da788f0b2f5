//! Edits to layers and their cells.

use super::cell_data::finite_range;
use super::element::{Element, Key, Value, edit};
use super::json::LAYER_TYPES;
use super::{Cells, Format, Map};
use kineo_pack::map::{CellRange, MAX_CELL, Tile};
use std::sync::Arc;

/// The kinds of layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles,
    /// Objects.
    Objects,
    /// One picture.
    Image,
    /// Other layers.
    Group,
}

impl LayerKind {
    /// In the order of [`LAYER_TYPES`].
    const ALL: [LayerKind; 4] = [LayerKind::Tiles, LayerKind::Objects, LayerKind::Image, LayerKind::Group];
}

/// A layer, with what it inherits from its groups.
#[derive(Clone, Copy, Debug)]
pub struct LayerRow<'a> {
    /// The layer.
    pub layer: &'a Element,
    /// What it holds.
    pub kind: LayerKind,
    /// How many groups it lies in.
    pub depth: usize,
    /// Whether it and all its groups are visible.
    pub is_shown: bool,
    /// Whether it or any of its groups is locked.
    pub is_locked: bool,
}

impl Element {
    /// What it holds, if it is a layer.
    pub fn layer_kind(&self) -> Option<LayerKind> {
        LAYER_TYPES.iter().position(|(_, tag)| *tag == self.tag()).map(|row| LayerKind::ALL[row])
    }

    pub(super) fn is_layer(&self) -> bool {
        self.layer_kind().is_some()
    }
}

impl Map {
    /// Every layer from back to front. A group comes before the layers in it.
    pub fn layers(&self) -> Vec<LayerRow<'_>> {
        fn collect<'a>(group: LayerRow<'a>, depth: usize, rows: &mut Vec<LayerRow<'a>>) {
            for layer in &group.layer.children {
                let Some(kind) = layer.layer_kind() else { continue };
                let is_shown = group.is_shown && layer.flag("visible") != Some(false);
                let is_locked = group.is_locked || layer.flag("locked") == Some(true);
                let row = LayerRow { layer, kind, depth, is_shown, is_locked };
                rows.push(row);
                if kind == LayerKind::Group {
                    collect(row, depth + 1, rows);
                }
            }
        }
        let root = LayerRow {
            layer: &self.root,
            kind: LayerKind::Group,
            depth: 0,
            is_shown: true,
            is_locked: false,
        };
        let mut rows = Vec::new();
        collect(root, 0, &mut rows);
        rows
    }

    /// One of the [`layers`](Map::layers).
    pub fn layer(&self, key: Key) -> Option<LayerRow<'_>> {
        self.layers().into_iter().find(|row| row.layer.key == key)
    }

    /// Adds an empty layer in front of the layer `above`, or of all.
    pub fn add_layer(&mut self, kind: LayerKind, name: &str, above: Option<Key>) -> Key {
        let (word, tag) = LAYER_TYPES[kind as usize];
        let mut layer = Element::new(tag);
        layer.set_number("id", self.next_layer_id()).set_text("name", name);
        layer.set_number("opacity", 1).set_flag("visible", true);
        if self.format == Format::Json {
            layer.set_text("type", word).set_number("x", 0).set_number("y", 0);
            match kind {
                LayerKind::Tiles => &mut layer,
                LayerKind::Objects => {
                    layer.set_text("draworder", "topdown").set("objects", Value::Nested(None))
                }
                LayerKind::Image => layer.set_text("image", ""),
                LayerKind::Group => layer.set("layers", Value::Nested(None)),
            };
        }
        if kind == LayerKind::Tiles {
            for side in ["width", "height"] {
                layer.set_number(side, self.root.number(side).unwrap_or(0));
            }
            layer.cells = Some(Cells::blank());
            self.copy_encoding(&mut layer);
        }
        let key = layer.key;
        self.insert_layer(layer.into(), above);
        key
    }

    /// A map's tile layers are all encoded alike.
    fn copy_encoding(&self, new: &mut Element) {
        let rows = self.layers();
        let Some(model) = rows.iter().find(|row| row.kind == LayerKind::Tiles).map(|row| row.layer) else {
            return;
        };
        let (from, to) = match (self.format, model.child("data")) {
            (Format::Json, _) => (model, new),
            (Format::Xml, Some(data)) => (data, new.child_or_insert("data", 0)),
            (Format::Xml, None) => return,
        };
        for name in ["encoding", "compression"] {
            from.text(name).map(|value| to.set_text(name, value));
        }
    }

    fn next_layer_id(&mut self) -> u32 {
        let used = self.layers().iter().filter_map(|row| row.layer.number("id")).max();
        self.next_id("nextlayerid", used)
    }

    fn insert_layer(&mut self, layer: Arc<Element>, above: Option<Key>) {
        match above.and_then(|above| self.place_mut(above)) {
            Some((parent, row)) => parent.children.insert(row + 1, layer),
            None => edit(&mut self.root).children.push(layer),
        }
    }

    /// Adds a copy of a layer in front of it. The layers and objects in the copy have new ids.
    pub fn duplicate_layer(&mut self, key: Key) -> Option<Key> {
        let mut copy = Arc::new(self.layer(key)?.layer.clone());
        let name = format!("{} copy", copy.name());
        self.renumber(edit(&mut copy).set_text("name", &name));
        let new = copy.key;
        self.insert_layer(copy, Some(key));
        Some(new)
    }

    fn renumber(&mut self, layer: &mut Element) {
        layer.key = Key::fresh();
        layer.set_number("id", self.next_layer_id());
        self.renumber_objects(layer.children.iter_mut().filter(|child| child.tag() == "object").collect());
        layer
            .children
            .iter_mut()
            .filter(|child| child.is_layer())
            .for_each(|inner| self.renumber(edit(inner)));
    }

    /// Moves a layer one step to the front or the back. As in Tiled, it steps into and out of groups.
    pub fn move_layer(&mut self, key: Key, forwards: bool) {
        let Some(parent) = self.parent(key).filter(|_| self.layer(key).is_some()) else { return };
        let mut siblings: Vec<&Arc<Element>> =
            parent.children.iter().filter(|child| child.is_layer()).collect();
        if !forwards {
            siblings.reverse();
        }
        let next = siblings.iter().skip_while(|sibling| sibling.key != key).nth(1);
        let (target, enters) = match next {
            Some(next) => (next.key, next.tag() == "group"),
            None if parent.tag() == "group" => (parent.key, false),
            None => return,
        };
        self.put_layer(key, target, forwards, enters);
    }

    /// Puts a layer in front of `target`, or behind it. If it `enters` that group, it stops just inside.
    pub fn put_layer(&mut self, key: Key, target: Key, forwards: bool, enters: bool) {
        let mut lineage = std::iter::successors(Some(target), |&inner| Some(self.parent(inner)?.key));
        if self.layer(target).is_none() || lineage.any(|outer| outer == key) {
            return;
        }
        let Some(layer) = self.remove(key) else { return };
        let Some((parent, row)) = self.place_mut(target) else { return };
        if enters {
            let inner = &mut edit(&mut parent.children[row]).children;
            let first = inner.iter().position(|child| child.is_layer()).filter(|_| forwards);
            inner.insert(first.unwrap_or(inner.len()), layer);
        } else {
            parent.children.insert(row + usize::from(forwards), layer);
        }
    }

    /// Chooses the picture of an image layer, by its path from the map's folder.
    pub fn set_layer_image(&mut self, key: Key, source: &str) {
        let format = self.format;
        let Some(layer) = self.get_mut(key) else { return };
        match format {
            Format::Json => layer.set_text("image", source).unset("imagewidth").unset("imageheight"),
            Format::Xml => {
                let image = layer.child_or_insert("image", 0);
                image.children.retain(|child| child.tag() != "data");
                image.set_text("source", source).unset("width").unset("height")
            }
        };
    }

    /// The cells of a tile layer that can hold a tile.
    pub fn paintable(&self, key: Key) -> CellRange {
        // With room for the chunk round the furthest cell.
        const FAR: i32 = MAX_CELL / 2;
        match self.get(key).filter(|layer| layer.cells.is_some()) {
            Some(_) if self.is_infinite() => CellRange { min: [-FAR; 2], max: [FAR; 2] },
            Some(layer) => finite_range(layer).intersection(CellRange::ALL),
            None => CellRange::default(),
        }
    }

    /// Puts tiles in cells of a layer. Cells that are not [paintable](Map::paintable) are skipped.
    pub fn paint(&mut self, key: Key, tiles: impl IntoIterator<Item = ([i32; 2], Tile)>) {
        let range = self.paintable(key);
        let Some(cells) = self.get_mut(key).and_then(|layer| layer.cells.as_mut()) else { return };
        tiles
            .into_iter()
            .filter(|&(cell, _)| range.contains(cell))
            .for_each(|(cell, tile)| cells.set(cell, tile));
    }
}
