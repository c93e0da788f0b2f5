//! Tiles and tilesets.

use super::{ObjectData, Properties, search};
use crate::Image;
use serde::{Deserialize, Serialize};

/// What a cell holds: which tile, and how it is flipped or turned. It is Tiled's global tile id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile(u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Tile = Tile(0);
    /// The largest [`id`](Tile::id).
    pub const MAX_ID: u32 = (1 << 28) - 1;
    const FLIP_X: u32 = 1 << 31;
    const FLIP_Y: u32 = 1 << 30;
    const FLIP_DIAGONAL: u32 = 1 << 29;
    const TURN_120: u32 = 1 << 28;

    /// The tile with this [`id`](Tile::id), upright.
    pub const fn new(id: u32) -> Tile {
        Tile::EMPTY.with_id(id)
    }

    /// From an id, with Tiled's four flags in the top bits.
    pub const fn from_bits(bits: u32) -> Tile {
        Tile(bits)
    }

    /// The id with the flags.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Its number among all the tilesets of its map, from 1.
    pub const fn id(self) -> u32 {
        self.0 & Tile::MAX_ID
    }

    /// Whether it is no tile.
    pub const fn is_empty(self) -> bool {
        self.id() == 0
    }

    /// Another tile, flipped and turned like this one.
    pub const fn with_id(self, id: u32) -> Tile {
        Tile(self.0 & !Tile::MAX_ID | id & Tile::MAX_ID)
    }

    /// Toggles the left-to-right flip.
    pub const fn flip_x(self) -> Tile {
        Tile(self.0 ^ Tile::FLIP_X)
    }

    /// Toggles the top-to-bottom flip.
    pub const fn flip_y(self) -> Tile {
        Tile(self.0 ^ Tile::FLIP_Y)
    }

    /// Toggles the exchange of x and y, which comes before the other flips. On a hexagonal grid it
    /// is instead a turn by 60 degrees, after them.
    pub const fn flip_diagonal(self) -> Tile {
        Tile(self.0 ^ Tile::FLIP_DIAGONAL)
    }

    /// Toggles a turn by 120 degrees, which only a hexagonal grid shows.
    pub const fn turn_120(self) -> Tile {
        Tile(self.0 ^ Tile::TURN_120)
    }

    /// Where the flags send the image's x axis and y axis.
    pub fn axes(self, hexagonal: bool) -> [[f32; 2]; 2] {
        const SIN_60: f32 = 0.866_025_4;
        let has = |flag| self.0 & flag != 0;
        let [x, y] = [Tile::FLIP_X, Tile::FLIP_Y].map(|flag| if has(flag) { -1.0 } else { 1.0 });
        let (cos, sin) = match (hexagonal, has(Tile::FLIP_DIAGONAL), has(Tile::TURN_120)) {
            (false, true, _) => return [[0.0, y], [x, 0.0]],
            (true, true, false) => (0.5, SIN_60),
            (true, false, true) => (-0.5, SIN_60),
            (true, true, true) => (-1.0, 0.0),
            _ => (1.0, 0.0),
        };
        [[cos * x, sin * x], [-sin * y, cos * y]]
    }
}

/// Tiles that several maps can share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TilesetData {
    /// Its name in the editor.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// Custom properties.
    pub properties: Properties,
    /// Moves every tile from the bottom left corner of its cell.
    pub offset: [f32; 2],
    /// Whether tiles are scaled to the size of a cell.
    pub fit_cell: bool,
    /// Whether a scaled tile keeps its proportions, centred in the space that it is given.
    pub keep_aspect: bool,
    /// In rising order of their numbers.
    pub tiles: Vec<TileData>,
}

impl TilesetData {
    /// The tile that the editor numbers `number`.
    pub fn tile(&self, number: u32) -> Option<&TileData> {
        self.tiles.get(search(&self.tiles, number as i32, |tile| tile.number as i32).ok()?)
    }
}

/// One tile of a tileset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileData {
    /// Its id within the tileset, from 0.
    pub number: u32,
    /// Its picture.
    pub image: Image,
    /// The width and height of that picture.
    pub size: [u16; 2],
    /// Absent for the many tiles that are only a picture.
    pub details: Option<Box<TileDetails>>,
}

/// What an artist has said about a tile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TileDetails {
    /// Its class in Tiled.
    pub class: String,
    /// Custom properties. LDtk's enum tags are the list `tags`, and its custom data the string `data`.
    pub properties: Properties,
    /// Its collision shapes, from the top left corner of its picture.
    pub collision: Vec<ObjectData>,
    /// What it shows in turn, if it is animated.
    pub frames: Vec<TileFrame>,
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileFrame {
    /// A tile of the same tileset.
    pub number: u32,
    /// How long it shows. The animation stops at a frame of 0.
    pub milliseconds: u32,
}
