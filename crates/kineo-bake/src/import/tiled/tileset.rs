//! Tilesets, embedded or in files of their own.

use super::element::{Element, read_file};
use super::object::ObjectReader;
use super::{image, properties};
use crate::import::map::Budget;
use crate::importer::{Importer, Picture, Rect};
use crate::{Error, Result, limits};
use kineo_pack::Tileset;
use kineo_pack::map::{Grid, Layout, ObjectData, Tile, TileData, TileDetails, TileFrame, TilesetData};
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

const ALIGNMENTS: [(&str, Option<[f32; 2]>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

/// A tileset that has been baked.
pub(super) struct Baked {
    pub handle: Tileset,
    pub data: TilesetData,
    /// The pivot of objects that show its tiles, unless the map's orientation decides.
    pub alignment: Option<[f32; 2]>,
}

/// The tilesets of a map or a template, each with its first id, in rising order.
#[derive(Default)]
pub(super) struct Tilesets(Vec<(u32, Rc<Baked>)>);

impl Tilesets {
    pub fn read(cx: &mut Importer, owner: &Element) -> Result<Tilesets> {
        let mut budget = Budget::new(limits::MAP_TILES, "tiles in the tilesets of a map");
        let mut tilesets = Vec::new();
        for element in owner.all("tileset") {
            let first = element.require("firstgid")?;
            if !(1..=Tile::MAX_ID).contains(&first) {
                return Err(element.invalid("firstgid"));
            }
            let tileset = match element.text("source") {
                Some(source) => {
                    element.blame(cx.resolve(element.file(), source).and_then(|file| load(cx, &file)))?
                }
                // An editor bakes its map after every change, but a tileset only if its text changed.
                None if cx.is_editing => cx.shared(element.file(), element.at, |cx| bake(cx, element))?,
                None => Rc::new(bake(cx, element)?),
            };
            element.blame(budget.spend(tileset.data.tiles.len() as u64))?;
            tilesets.push((first, tileset));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Tilesets(tilesets))
    }

    pub fn find(&self, tile: Tile) -> Option<(&Rc<Baked>, &TileData)> {
        let (first, tileset) = self.0[..self.0.partition_point(|&(first, _)| first <= tile.id())].last()?;
        Some((tileset, tileset.data.tile(tile.id() - first)?))
    }

    /// The error for a tile that [`find`](Tilesets::find) does not know.
    pub fn unknown(&self, element: &Element, tile: Tile, holder: &str) -> Error {
        element
            .error(format!("{holder} holds tile {}, which is in none of the tilesets", tile.id()))
            .help("a tileset or its image may have shrunk: Tiled marks such tiles with a red cross")
    }

    /// The id of tile `number` of a template's tileset, which is added if the map lacks it.
    pub fn adopt(&mut self, tileset: &Rc<Baked>, number: u32) -> Result<u32> {
        let known = self.0.iter().find(|(_, own)| own.handle == tileset.handle).map(|&(first, _)| first);
        let first = known.unwrap_or_else(|| {
            let after = |(first, last): &(u32, Rc<Baked>)| {
                first.saturating_add(last.data.tiles.last().map_or(0, |tile| tile.number) + 1)
            };
            let first = self.0.last().map_or(1, after);
            self.0.push((first, tileset.clone()));
            first
        });
        Some(first.saturating_add(number))
            .filter(|&id| id <= Tile::MAX_ID)
            .ok_or_else(|| Error::new("the map has run out of tile ids").help("save it again in Tiled"))
    }

    pub fn handles(&self) -> Vec<(u32, Tileset)> {
        self.0.iter().map(|(first, tileset)| (*first, tileset.handle)).collect()
    }
}

pub(super) fn load(cx: &mut Importer, file: &Path) -> Result<Rc<Baked>> {
    cx.shared(file, "", |cx| {
        read_file(cx, file, "tileset", |cx, element| match element.text("source") {
            Some(_) => Err(element.error("a tileset's own file cannot refer to another tileset")),
            None => bake(cx, element),
        })
    })
}

fn bake(cx: &mut Importer, element: &Element) -> Result<Baked> {
    let mut tiles =
        Tiles { tiles: BTreeMap::new(), pixels: Budget::new(limits::SHEET_PIXELS, "pixels in a tileset") };
    if let Some(image) = image::find(element) {
        tiles.cut(cx, element, image)?;
    }
    for tile in element.all("tile") {
        if let Some(image) = image::find(tile) {
            let picture = image::picture(cx, image)?;
            let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| tile.get(name));
            let size = |given: Option<u32>, whole| given.filter(|&given| given > 0).unwrap_or(whole);
            let rect = Rect::new(
                x?.unwrap_or(0),
                y?.unwrap_or(0),
                size(width?, picture.width),
                size(height?, picture.height),
            );
            tile.blame(tiles.add(cx, tile.require("id")?, &picture, rect))?;
        }
    }
    let mut tiles = tiles.tiles;
    let mut objects = ObjectReader::new(Grid::orthogonal(1.0, 1.0));
    for tile in element.all("tile") {
        let number = tile.require("id")?;
        // Tiled keeps what was said about a tile whose picture is gone. No map can show such a tile.
        let Some(&TileData { size, .. }) = tiles.get(&number) else { continue };
        let details = TileDetails {
            class: tile.class().unwrap_or_default().to_owned(),
            properties: properties::read(cx, tile)?,
            collision: collision(cx, &mut objects, element, tile, size)?,
            frames: frames(tile, &tiles)?,
        };
        tiles
            .entry(number)
            .and_modify(|tile| tile.details = (details != TileDetails::default()).then(|| details.into()));
    }
    let data = TilesetData {
        name: element.string("name"),
        class: element.string("class"),
        properties: properties::read(cx, element)?,
        offset: element
            .child("tileoffset")
            .map_or(Ok([0.0; 2]), |offset| offset.pair(["x", "y"], [0.0; 2]))?,
        fit_cell: element.choice("tilerendersize", &[("tile", false), ("grid", true)])?.unwrap_or(false),
        keep_aspect: element
            .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?
            .unwrap_or(false),
        tiles: tiles.into_values().collect(),
    };
    let alignment = element.choice("objectalignment", &ALIGNMENTS)?.flatten();
    Ok(Baked { handle: Tileset(cx.add_blob(&data)), data, alignment })
}

struct Tiles {
    tiles: BTreeMap<u32, TileData>,
    pixels: Budget,
}

impl Tiles {
    fn add(&mut self, cx: &mut Importer, number: u32, picture: &Picture, rect: Rect) -> Result<()> {
        if number >= Tile::MAX_ID {
            return Err(
                Error::new(format!("{number} is too large for a tile's id")).help("renumber the tile")
            );
        }
        self.pixels.spend(rect.area())?;
        let image = cx.add_region(picture, rect)?;
        self.tiles.insert(
            number,
            TileData { number, image, size: [rect.width as u16, rect.height as u16], details: None },
        );
        Ok(())
    }

    /// Like Tiled, this counts tiles from the image itself, not from what the file says of it.
    fn cut(&mut self, cx: &mut Importer, tileset: &Element, image: &Element) -> Result<()> {
        let side = |name| tileset.require::<std::num::NonZeroU16>(name).map(|side| u32::from(side.get()));
        let gap = |name| tileset.get::<u16>(name).map(|gap| u32::from(gap.unwrap_or(0)));
        let (width, height, margin, spacing) =
            (side("tilewidth")?, side("tileheight")?, gap("margin")?, gap("spacing")?);
        let picture = image::picture(cx, image)?;
        let count = |length: u32, side: u32| (length + spacing).saturating_sub(margin) / (side + spacing);
        let (columns, rows) = (count(picture.width, width), count(picture.height, height));
        tileset.blame(
            Budget::new(limits::TILESET_TILES, "tiles in a tileset").spend(u64::from(columns * rows)),
        )?;
        if let Some(saved) = tileset.get::<u32>("columns")?.filter(|&saved| saved != columns && saved != 0) {
            let message =
                format!("the tileset was saved with {saved} columns, but its image now has {columns}");
            tileset.warn(cx, message, "open its maps in Tiled, which offers to adjust their tiles");
        }
        for number in 0..columns * rows {
            let start = |step: u32, side: u32| margin + step * (side + spacing);
            let rect =
                Rect::new(start(number % columns, width), start(number / columns, height), width, height);
            image.blame(self.add(cx, number, &picture, rect))?;
        }
        Ok(())
    }
}

fn frames(tile: &Element, tiles: &BTreeMap<u32, TileData>) -> Result<Vec<TileFrame>> {
    let frame = |frame: &Element| {
        let number = frame.require("tileid")?;
        if !tiles.contains_key(&number) {
            return Err(frame.error(format!("an animation shows tile {number}, which its tileset lacks")));
        }
        Ok(TileFrame { number, milliseconds: frame.require("duration")? })
    };
    tile.all("animation").flat_map(|animation| &animation.children).map(frame).collect()
}

fn collision(
    cx: &mut Importer,
    objects: &mut ObjectReader,
    tileset: &Element,
    tile: &Element,
    size: [u16; 2],
) -> Result<Vec<ObjectData>> {
    let Some(group) = tile.child("objectgroup") else { return Ok(Vec::new()) };
    let mut offset = group.pair(["offsetx", "offsety"], [0.0; 2])?;
    if let Some(grid) = tileset.child("grid")
        && grid.choice("orientation", &[("orthogonal", false), ("isometric", true)])? == Some(true)
    {
        // The shapes lie on one diamond, at the bottom of the picture.
        let cell_size = grid.pair(["width", "height"], [1.0; 2])?.map(|side| side.max(1.0));
        objects.grid =
            Grid { cell_size, layout: Layout::Isometric { origin_x: (cell_size[0] / 2.0).floor() } };
        offset[1] += f32::from(size[1]) - cell_size[1];
    }
    let shared = properties::read(cx, group)?;
    let shape = |element: &Element| {
        let mut shape = objects.read(cx, element, &mut Tilesets::default(), &shared)?.1;
        shape.position = [0, 1].map(|axis| shape.position[axis] + offset[axis]);
        Ok(shape)
    };
    group.all("object").map(shape).collect()
}
