//! The cells of a tile layer, in blocks that clones share.

use kineo_pack::map::{self as baked, CellRange, Tile};
use std::collections::BTreeMap;
use std::sync::Arc;

const SIDE: i32 = 32;
type Block = [Tile; (SIDE * SIDE) as usize];
/// The blocks that lie side by side, by their first column.
type Band = BTreeMap<i32, Arc<Block>>;
static BLANK: Block = [Tile::EMPTY; _];
static BLANK_BAND: Band = Band::new();

/// A tile for every cell of a grid without edges. A clone costs a pointer for every 32 rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    /// By their first row.
    bands: BTreeMap<i32, Arc<Band>>,
    /// Whether they may differ from the layer's saved data.
    pub(super) is_edited: bool,
}

/// The top left cell of a cell's block, and its place there.
fn split([x, y]: [i32; 2]) -> ([i32; 2], usize) {
    ([x & -SIDE, y & -SIDE], ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize)
}

fn square(min: [i32; 2]) -> CellRange {
    CellRange { min, max: min.map(|start| start + SIDE) }
}

/// The values that two maps do not share, with `blank` for one that is missing.
fn unshared<'a, T>(
    new: &'a BTreeMap<i32, Arc<T>>,
    old: &'a BTreeMap<i32, Arc<T>>,
    blank: &'a T,
) -> impl Iterator<Item = (i32, &'a T, &'a T)> {
    let keys = new.keys().chain(old.keys().filter(|key| !new.contains_key(key)));
    let both = keys
        .map(move |key| (*key, new.get(key).map_or(blank, |own| own), old.get(key).map_or(blank, |own| own)));
    both.filter(|&(_, new, old)| !std::ptr::eq(new, old))
}

impl Cells {
    /// No tiles, in place of whatever the layer was saved with.
    pub(super) fn blank() -> Cells {
        Cells { bands: BTreeMap::new(), is_edited: true }
    }

    pub(super) fn from_baked(baked: &baked::Cells) -> Cells {
        let (mut cells, mut rest) = (Cells::default(), baked.iter().peekable());
        while let Some(&(first, _)) = rest.peek() {
            let corner = split(first).0;
            let block = cells.block_mut(corner);
            while let Some((cell, bits)) = rest.next_if(|&(cell, _)| split(cell).0 == corner) {
                block[split(cell).1] = Tile::from_bits(bits);
            }
        }
        cells
    }

    fn block(&self, [x, y]: [i32; 2]) -> &Block {
        self.bands.get(&y).and_then(|band| band.get(&x)).map_or(&BLANK, |block| block)
    }

    fn block_mut(&mut self, [x, y]: [i32; 2]) -> &mut Block {
        let band = Arc::make_mut(self.bands.entry(y).or_default());
        Arc::make_mut(band.entry(x).or_insert_with(|| Arc::new(BLANK)))
    }

    fn blocks(&self) -> impl Iterator<Item = ([i32; 2], &Block)> {
        self.bands.iter().flat_map(|(&y, band)| band.iter().map(move |(&x, block)| ([x, y], &**block)))
    }

    /// The tile in a cell.
    pub fn get(&self, cell: [i32; 2]) -> Tile {
        let (corner, slot) = split(cell);
        self.block(corner)[slot]
    }

    pub(super) fn set(&mut self, cell: [i32; 2], tile: Tile) {
        if self.get(cell) != tile {
            let (corner, slot) = split(cell);
            self.block_mut(corner)[slot] = tile;
            self.is_edited = true;
        }
    }

    /// Every cell that holds anything, a block at a time.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], Tile)> {
        let cells = self.blocks().flat_map(|([x, y], block)| {
            (0..).zip(block).map(move |(slot, &tile)| ([x + slot % SIDE, y + slot / SIDE], tile))
        });
        cells.filter(|&(_, tile)| tile != Tile::EMPTY)
    }

    /// The tiles of a range, row by row.
    pub(crate) fn read(&self, range: CellRange) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for y in range.min[1]..range.max[1] {
            let mut x = range.min[0];
            while x < range.max[0] {
                let (corner, slot) = split([x, y]);
                let end = range.max[0].min(corner[0] + SIDE);
                tiles.extend_from_slice(&self.block(corner)[slot..][..(end - x) as usize]);
                x = end;
            }
        }
        tiles
    }

    /// Whole blocks, outside which every cell is empty.
    pub fn extent(&self) -> CellRange {
        self.blocks().map(|(corner, _)| square(corner)).fold(CellRange::default(), CellRange::union)
    }

    /// Each square that may differ from `old`, with its new and old tiles row by row. What the two
    /// share costs next to nothing.
    pub fn changes_from<'a>(&'a self, old: &'a Cells) -> impl Iterator<Item = (CellRange, [&'a [Tile]; 2])> {
        unshared(&self.bands, &old.bands, &BLANK_BAND).flat_map(|(y, new, old)| {
            unshared(new, old, &BLANK).map(move |(x, new, old)| (square([x, y]), [&new[..], old]))
        })
    }
}
