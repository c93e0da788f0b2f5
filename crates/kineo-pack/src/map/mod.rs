//! Maps, the same whichever tool made them.
//!
//! Lengths are in map pixels, with y pointing down. Isometric and oblique objects are already
//! projected. Colours are sRGB with straight alpha.

mod cells;
mod grid;
mod object;
mod property;
mod tile;

pub use cells::{CellRange, Cells, MAX_CELL, Run};
pub use grid::{Grid, Layout, RenderOrder, Stagger};
pub use object::{Align, ObjectData, ObjectLook, Outline, TextData};
pub use property::{FileAsset, Properties, Value};
pub use tile::{Tile, TileData, TileDetails, TileFrame, TilesetData};

use crate::{Damaged, Image, Map, Tileset};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// A Tiled map or an LDtk level, which has layers; or a world, which has levels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MapData {
    /// The file's name without its extension, or the LDtk identifier.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// Custom properties, or an LDtk level's fields.
    pub properties: Properties,
    /// Left, top, right and bottom of its cells or levels.
    pub bounds: [f32; 4],
    /// The colour that fills `bounds` behind the layers.
    pub background: Option<[u8; 4]>,
    /// Whether its cells are hexagons, on which the flags of a tile mean turns.
    pub hexagonal: bool,
    /// Each tileset with the [`Tile::id`] of its tile 0, in rising order.
    pub tilesets: Vec<(u32, Tileset)>,
    /// From back to front. A group comes before the layers in it.
    pub layers: Vec<LayerData>,
    /// The members of a world, from back to front.
    pub levels: Vec<Level>,
}

impl MapData {
    /// Decodes a baked map, which is then [consistent](MapData::is_consistent).
    pub fn decode(bytes: &[u8]) -> Result<MapData, Damaged> {
        Some(crate::decode(bytes)?)
            .filter(MapData::is_consistent)
            .ok_or(Damaged("a map in the pack is damaged"))
    }

    /// Whether every parent and cell is in range.
    pub fn is_consistent(&self) -> bool {
        self.layers.iter().enumerate().all(|(row, layer)| {
            layer.parent.is_none_or(|parent| (parent as usize) < row)
                && match &layer.content {
                    Content::Tiles(tiles) => tiles.is_consistent(),
                    _ => true,
                }
        })
    }
}

/// A map's place in a world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// What follows `#` to name it alone: its LDtk identifier, or its path as the world gives it.
    pub name: String,
    /// Its LDtk `iid`, which [`Value::Object`] refers to. Empty for Tiled.
    pub id: String,
    /// The world that it belongs to, in an LDtk project that has several.
    pub world: String,
    /// Where its origin lies in that world.
    pub position: [f32; 2],
    /// Width and height.
    pub size: [f32; 2],
    /// Its floor, where LDtk levels lie above one another.
    pub depth: i32,
    /// The level itself.
    pub map: Map,
}

/// What every kind of layer has. Placement, colour and parallax combine with those of `parent`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerData {
    /// Its name in the editor.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// Custom properties.
    pub properties: Properties,
    /// The row of [`MapData::layers`] that is its group.
    pub parent: Option<u32>,
    /// Where its origin lies.
    pub offset: [f32; 2],
    /// Whether it starts shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies its colours.
    pub tint: [u8; 4],
    /// How fast it scrolls: 1 with the map, 0 not at all.
    pub parallax: [f32; 2],
    /// The point of the map that, in the middle of the view, leaves the layer at `offset`.
    pub parallax_origin: [f32; 2],
    /// Scales the layer, and its offset, as LDtk does to make it seem further away.
    pub parallax_scale: f32,
    /// How the editor mixes it with what lies below.
    pub blend: LayerBlend,
    /// What it holds.
    pub content: Content,
}

impl LayerData {
    /// A plain, visible layer in no group.
    pub fn new(name: String, content: Content) -> LayerData {
        LayerData {
            name,
            class: String::new(),
            properties: Properties::default(),
            parent: None,
            offset: [0.0; 2],
            visible: true,
            opacity: 1.0,
            tint: [255; 4],
            parallax: [1.0; 2],
            parallax_origin: [0.0; 2],
            parallax_scale: 1.0,
            blend: LayerBlend::Normal,
            content,
        }
    }
}

/// Tiled's blend modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "they are the modes of the same names in CSS")]
pub enum LayerBlend {
    Normal,
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}

/// The kinds of layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// Only other layers.
    Group,
    /// A grid of tiles, of numbers, or of both.
    Tiles(Rc<TileLayerData>),
    /// Tiled objects or LDtk entities.
    Objects {
        /// From back to front.
        objects: Vec<ObjectData>,
        /// Whether lower objects are drawn in front, whatever their order.
        sort_by_y: bool,
    },
    /// One picture, with its top left corner at the layer's origin.
    Image {
        /// The picture.
        image: Image,
        /// Whether it repeats without end along x and y.
        repeat: [bool; 2],
    },
    /// An LDtk level's background image.
    Backdrop {
        /// The part of the picture that shows.
        image: Image,
        /// The size to stretch it to.
        size: [f32; 2],
    },
}

/// The cells of one layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileLayerData {
    /// The shape and size of a cell.
    pub grid: Grid,
    /// The [`Tile::bits`] of each cell.
    pub tiles: Cells,
    /// What LDtk draws beyond one plain tile a cell, in planes from back to front above `tiles`.
    /// The tiles of a plane don't overlap, and are sorted by row, then column.
    pub stacked: Vec<Vec<StackedTile>>,
    /// The IntGrid value of each cell.
    pub values: Cells,
    /// What those values stand for.
    pub value_names: Vec<IntGridValue>,
    /// Whether the editor shows those values as colours, having no tiles for them.
    pub shows_values: bool,
}

impl TileLayerData {
    /// A layer with nothing in it.
    pub fn new(grid: Grid) -> TileLayerData {
        let (tiles, values) = Default::default();
        TileLayerData {
            grid,
            tiles,
            stacked: Vec::new(),
            values,
            value_names: Vec::new(),
            shows_values: false,
        }
    }

    fn is_consistent(&self) -> bool {
        self.tiles.is_consistent()
            && self.values.is_consistent()
            && self.stacked.iter().flatten().all(|tile| CellRange::ALL.contains(tile.cell))
    }
}

/// A tile that lies on another, off the grid, across the level's edge, or is translucent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StackedTile {
    /// The nearest cell.
    pub cell: [i32; 2],
    /// From that cell.
    pub offset: [i16; 2],
    /// Which tile, and its flips.
    pub tile: Tile,
    /// From 0 to 255.
    pub opacity: u8,
    /// Drawn in place of the tile's image: the same, blank where it would leave the level.
    pub clipped: Option<Image>,
}

/// One of the values that an LDtk IntGrid layer defines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct IntGridValue {
    /// The number in the cells, from 1.
    pub value: u32,
    /// Its identifier, which may be empty.
    pub name: String,
    /// The identifier of its group, which may be empty.
    pub group: String,
    /// Its colour in the editor.
    pub color: [u8; 4],
}

/// Finds `key` among rows with rising, distinct keys: in one step where the keys have no gaps.
fn search<T>(rows: &[T], key: i32, key_of: impl Fn(&T) -> i32) -> Result<usize, usize> {
    let guess = rows.first().map_or(0, |first| key.wrapping_sub(key_of(first)) as u32 as usize);
    match rows.get(guess) {
        Some(row) if key_of(row) == key => Ok(guess),
        _ => rows.binary_search_by_key(&key, key_of),
    }
}
