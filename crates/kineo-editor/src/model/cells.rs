//! The cells of a tile layer, in blocks that clones share.

use kineo_pack::map::{self as baked, CellRange, Tile};
use std::collections::BTreeMap;
use std::sync::Arc;

const SIDE: i32 = 32;
type Block = [Tile; (SIDE * SIDE) as usize];
static BLANK: Block = [Tile::EMPTY; _];

/// A tile for every cell of a grid without edges. A clone costs a pointer for each block of 32 by 32.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    /// By their top left cell.
    blocks: BTreeMap<[i32; 2], Arc<Block>>,
    /// Whether they may differ from the layer's saved data.
    pub(super) is_edited: bool,
}

fn split([x, y]: [i32; 2]) -> ([i32; 2], usize) {
    ([x & -SIDE, y & -SIDE], ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize)
}

impl Cells {
    /// No tiles, in place of whatever the layer was saved with.
    pub(super) fn blank() -> Cells {
        Cells { blocks: BTreeMap::new(), is_edited: true }
    }

    pub(super) fn from_baked(baked: &baked::Cells) -> Cells {
        let (mut cells, mut rest) = (Cells::default(), baked.iter().peekable());
        while let Some(&(first, _)) = rest.peek() {
            let corner = split(first).0;
            let block = Arc::make_mut(cells.blocks.entry(corner).or_insert_with(|| Arc::new(BLANK)));
            while let Some((cell, bits)) = rest.next_if(|&(cell, _)| split(cell).0 == corner) {
                block[split(cell).1] = Tile::from_bits(bits);
            }
        }
        cells
    }

    /// The tile in a cell.
    pub fn get(&self, cell: [i32; 2]) -> Tile {
        let (corner, slot) = split(cell);
        self.blocks.get(&corner).map_or(Tile::EMPTY, |block| block[slot])
    }

    pub(super) fn set(&mut self, cell: [i32; 2], tile: Tile) {
        if self.get(cell) != tile {
            let (corner, slot) = split(cell);
            Arc::make_mut(self.blocks.entry(corner).or_insert_with(|| Arc::new(BLANK)))[slot] = tile;
            self.is_edited = true;
        }
    }

    /// Every cell that holds anything, a block at a time.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], Tile)> {
        let cells = self.blocks.iter().flat_map(|(&[x, y], block)| {
            (0..).zip(block.iter()).map(move |(slot, &tile)| ([x + slot % SIDE, y + slot / SIDE], tile))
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
                let block = self.blocks.get(&corner).map_or(&BLANK, |block| block);
                tiles.extend_from_slice(&block[slot..][..(end - x) as usize]);
                x = end;
            }
        }
        tiles
    }

    /// Whole blocks, outside which every cell is empty.
    pub fn extent(&self) -> CellRange {
        let ranges = self.blocks.keys().map(|&min| CellRange { min, max: min.map(|start| start + SIDE) });
        ranges.fold(CellRange::default(), CellRange::union)
    }

    /// Each square that may differ from `other`, with its tiles row by row. Costs a step per block.
    pub fn changes_from<'a>(&'a self, other: &'a Cells) -> impl Iterator<Item = (CellRange, &'a [Tile])> {
        let is_changed = |(corner, block): &(&[i32; 2], &Arc<Block>)| {
            other.blocks.get(*corner).is_none_or(|old| !Arc::ptr_eq(old, block))
        };
        let changed = self.blocks.iter().filter(is_changed).map(|(corner, block)| (corner, &block[..]));
        let gone = other.blocks.keys().filter(|&corner| !self.blocks.contains_key(corner));
        changed
            .chain(gone.map(|corner| (corner, &BLANK[..])))
            .map(|(&min, tiles)| (CellRange { min, max: min.map(|start| start + SIDE) }, tiles))
    }
}
