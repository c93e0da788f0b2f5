//! New maps and tilesets, and changes to a map as a whole.

use super::element::{Element, Value, edit};
use super::{Cells, Format, LayerKind, Map, xml};
use kineo_bake::{Error, Result, limits};
use kineo_pack::map::{MAX_CELL, Tile};
use std::path::Path;
use std::sync::Arc;

/// Every orientation that the engine draws, as Tiled names it.
pub const ORIENTATIONS: [&str; 5] = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];
const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// What a new map is like.
#[derive(Clone, Debug)]
pub struct NewMap {
    /// One of the [`ORIENTATIONS`].
    pub orientation: &'static str,
    /// Columns and rows.
    pub size: [u32; 2],
    /// The width and height of a cell.
    pub tile_size: [u16; 2],
    /// Whether its layers have no edges.
    pub is_infinite: bool,
}

impl Default for NewMap {
    fn default() -> NewMap {
        NewMap { orientation: ORIENTATIONS[0], size: [60, 30], tile_size: [16, 16], is_infinite: false }
    }
}

/// A tileset that is cut from one picture.
#[derive(Clone, Debug)]
pub struct NewTileset {
    /// Its name.
    pub name: String,
    /// The picture's path, from the tileset's folder.
    pub image: String,
    /// The picture's width and height.
    pub image_size: [u32; 2],
    /// The width and height of a tile.
    pub tile_size: [u16; 2],
    /// The pixels round all the tiles.
    pub margin: u16,
    /// The pixels between two tiles.
    pub spacing: u16,
}

impl NewTileset {
    /// Columns and rows.
    pub fn count(&self) -> [u32; 2] {
        let (margin, spacing) = (u32::from(self.margin), u32::from(self.spacing));
        let step = self.tile_size.map(|side| u32::from(side.max(1)) + spacing);
        [0, 1].map(|axis| (self.image_size[axis] + spacing).saturating_sub(margin) / step[axis])
    }

    /// The text of its TSX file.
    pub fn text(&self) -> String {
        let (mut tileset, [columns, rows]) = (Element::new("tileset"), self.count());
        tileset.set_text("version", "1.10").set_text("name", &self.name);
        tileset.set_number("tilewidth", self.tile_size[0]).set_number("tileheight", self.tile_size[1]);
        for (name, gap) in
            [("spacing", self.spacing), ("margin", self.margin)].into_iter().filter(|gap| gap.1 > 0)
        {
            tileset.set_number(name, gap);
        }
        tileset.set_number("tilecount", columns * rows).set_number("columns", columns);
        let image = tileset.child_or_insert("image", 0).set_text("source", &self.image);
        image.set_number("width", self.image_size[0]).set_number("height", self.image_size[1]);
        let mut text = DECLARATION.to_owned();
        xml::write(&mut text, &tileset, "\n");
        text + "\n"
    }
}

/// How the file `from` refers to the file `to`. Both paths are absolute.
pub fn reference(from: &Path, to: &Path) -> String {
    let path = from.parent().and_then(|folder| pathdiff::diff_paths(to, folder)).unwrap_or_else(|| to.into());
    path.to_string_lossy().replace('\\', "/")
}

fn check_size([columns, rows]: [u32; 2]) -> Result<()> {
    let fits = (1..=limits::LAYER_CELLS).contains(&(u64::from(columns) * u64::from(rows)));
    if fits && columns.max(rows) <= MAX_CELL as u32 {
        return Ok(());
    }
    Err(Error::new(format!("a map cannot have {columns} by {rows} cells")).help(format!(
        "it has from 1 to {} in all, and at most {MAX_CELL} along a side",
        limits::LAYER_CELLS
    )))
}

impl Map {
    /// A map with one tile layer and one object layer, and no tileset.
    pub fn new(format: Format, new: &NewMap) -> Result<Map> {
        check_size(new.size)?;
        let mut root = Element::new("map");
        root.set_text("version", "1.10").set_text("orientation", new.orientation);
        root.set_text("renderorder", "right-down")
            .set_number("width", new.size[0])
            .set_number("height", new.size[1]);
        root.set_number("tilewidth", new.tile_size[0]).set_number("tileheight", new.tile_size[1]);
        root.set_flag("infinite", new.is_infinite);
        if matches!(new.orientation, "staggered" | "hexagonal") {
            root.set_text("staggeraxis", "y").set_text("staggerindex", "odd");
        }
        match new.orientation {
            "hexagonal" => _ = root.set_number("hexsidelength", new.tile_size[1] / 2),
            "oblique" => _ = root.set_number("skewx", new.tile_size[0] / 2),
            _ => {}
        }
        root.set_number("nextlayerid", 1).set_number("nextobjectid", 1);
        if format == Format::Json {
            root.set_text("type", "map")
                .set("tilesets", Value::Nested(None))
                .set("layers", Value::Nested(None));
        }
        let margins = [if format == Format::Xml { DECLARATION } else { "" }, "\n"].map(Arc::from);
        let mut map = Map { root: root.into(), format, margins, newline: "\n" };
        map.add_layer(LayerKind::Tiles, "Tiles", None);
        map.add_layer(LayerKind::Objects, "Objects", None);
        Ok(map)
    }

    /// Takes away every tile and object, and leaves the tilesets, layers and properties.
    pub fn clear(&mut self) {
        self.each_layer(|layer| {
            layer.children.retain(|child| child.tag() != "object");
            layer.cells.iter_mut().for_each(|cells| *cells = Cells::blank());
        });
        edit(&mut self.root).set_number("nextobjectid", 1);
    }

    /// Gives a finite map another size, and moves what it holds by `shift` cells, which to objects
    /// is `object_shift`. Tiles that fall outside are lost; objects stay.
    pub fn resize(&mut self, size: [u32; 2], shift: [i32; 2], object_shift: [f32; 2]) -> Result<()> {
        check_size(size)?;
        edit(&mut self.root).set_number("width", size[0]).set_number("height", size[1]);
        self.each_layer(|layer| {
            if let Some(old) = layer.cells.take() {
                layer.set_number("width", size[0]).set_number("height", size[1]);
                let (range, mut cells) = (super::cell_data::finite_range(layer), Cells::blank());
                let moved = old.iter().map(|([x, y], tile)| ([x + shift[0], y + shift[1]], tile));
                moved
                    .filter(|&(cell, _)| range.contains(cell))
                    .for_each(|(cell, tile)| cells.set(cell, tile));
                layer.cells = Some(cells);
            }
            let moves = |child: &&mut Arc<Element>| child.tag() == "object" && object_shift != [0.0; 2];
            layer.children.iter_mut().filter(moves).for_each(|object| edit(object).move_by(object_shift));
        });
        Ok(())
    }

    fn each_layer(&mut self, mut change: impl FnMut(&mut Element)) {
        let keys: Vec<_> = self.layers().iter().map(|row| row.layer.key).collect();
        keys.into_iter().for_each(|key| self.get_mut(key).into_iter().for_each(&mut change));
    }

    /// Refers to a tileset's file. Its ids start at `first_free` or above any that the map uses.
    pub fn add_tileset(&mut self, source: &str, first_free: u32) {
        let mut first = first_free;
        for row in self.layers() {
            let objects =
                row.layer.all("object").filter_map(|object| object.number("gid")).map(Tile::from_bits);
            let cells = row.layer.cells().into_iter().flat_map(Cells::iter).map(|(_, tile)| tile);
            first = objects.chain(cells).fold(first, |first, tile| first.max(tile.id() + 1));
        }
        let mut tileset = Element::new("tileset");
        tileset.set_number("firstgid", first).set_text("source", source);
        let children = &mut edit(&mut self.root).children;
        let after_last = children.iter().rposition(|child| child.tag() == "tileset").map(|last| last + 1);
        let place =
            after_last.or(children.iter().position(|child| child.is_layer())).unwrap_or(children.len());
        children.insert(place, tileset.into());
    }
}
