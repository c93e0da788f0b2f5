//! A pattern of tiles to paint with.

use super::Lattice;
use kineo_core::math::{IVec2, Mat2, Vec2};
use kineo_core::tilemap::{CellRange, Tile};
use std::collections::HashMap;
use std::f32::consts::PI;

/// A flip, or a turn by a quarter: by a sixth among hexagons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Left for right.
    FlipX,
    /// Top for bottom.
    FlipY,
    /// Clockwise.
    Right,
    /// Anticlockwise.
    Left,
}

impl Turn {
    /// The same tile, with the flags that make it look turned once more.
    pub fn tile(self, tile: Tile, is_hexagonal: bool) -> Tile {
        let angle = if is_hexagonal { PI / 3.0 } else { PI / 2.0 };
        let matrix = match self {
            Turn::FlipX => Mat2::from_diagonal(Vec2::new(-1.0, 1.0)),
            Turn::FlipY => Mat2::from_diagonal(Vec2::new(1.0, -1.0)),
            Turn::Right => Mat2::from_angle(angle),
            Turn::Left => Mat2::from_angle(-angle),
        };
        let axes = |tile: Tile| Mat2::from_cols_array_2d(&tile.axes(is_hexagonal));
        // Tiled never sets both of a hexagon's turns, nor the second on any other grid.
        let turns =
            [Tile::new(tile.id()), Tile::new(tile.id()).flip_diagonal(), Tile::new(tile.id()).turn_120()];
        let mut looks =
            turns.into_iter().flat_map(|own| [own, own.flip_x(), own.flip_y(), own.flip_x().flip_y()]);
        let wanted = matrix * axes(tile);
        looks.find(|&look| !tile.is_empty() && axes(look).abs_diff_eq(wanted, 0.01)).unwrap_or(tile)
    }
}

/// Tiles, each with its step from the middle one on a [`Lattice`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp(pub Vec<(IVec2, Tile)>);

/// Every cell of a range, row by row.
pub(super) fn cells_of(range: CellRange) -> impl Iterator<Item = [i32; 2]> {
    (range.min[1]..range.max[1]).flat_map(move |y| (range.min[0]..range.max[0]).map(move |x| [x, y]))
}

pub(super) fn middle(range: CellRange) -> [i32; 2] {
    [0, 1].map(|axis| range.min[axis] + (range.max[axis] - range.min[axis]) / 2)
}

impl Stamp {
    /// The tiles of a range of cells.
    pub fn capture(lattice: Lattice, range: CellRange, tile_at: impl Fn([i32; 2]) -> Tile) -> Stamp {
        let middle = lattice.point(middle(range));
        Stamp(cells_of(range).map(|cell| (lattice.point(cell) - middle, tile_at(cell))).collect())
    }

    /// Its first tile that is not empty.
    pub fn first(&self) -> Option<Tile> {
        self.0.iter().map(|&(_, tile)| tile).find(|tile| !tile.is_empty())
    }

    /// Flips or turns it as a whole.
    pub fn turn(&mut self, lattice: Lattice, turn: Turn) {
        for (step, tile) in &mut self.0 {
            (*step, *tile) = (lattice.turn(*step, turn), turn.tile(*tile, lattice.0.is_hexagonal()));
        }
    }

    /// Its tiles when its middle is on `cell`. Its empty cells are left out.
    pub fn at(&self, lattice: Lattice, cell: [i32; 2]) -> impl Iterator<Item = ([i32; 2], Tile)> {
        let (middle, solid) = (lattice.point(cell), self.0.iter().filter(|(_, tile)| !tile.is_empty()));
        solid.map(move |&(step, tile)| (lattice.cell(middle + step), tile))
    }

    /// Gives the tile for any cell, when copies of it cover the map from `origin`.
    pub fn pattern(&self, lattice: Lattice, origin: [i32; 2]) -> impl Fn([i32; 2]) -> Tile + use<> {
        let base = lattice.point([0, 0]);
        let tiles: HashMap<IVec2, Tile> =
            self.0.iter().map(|&(step, tile)| (lattice.cell(base + step).into(), tile)).collect();
        let min = tiles.keys().copied().reduce(IVec2::min).unwrap_or_default();
        let size = tiles.keys().copied().reduce(IVec2::max).unwrap_or_default() - min + 1;
        let only = self.first().filter(|_| self.0.len() == 1);
        move |cell| {
            let within = min + (IVec2::from(cell) - IVec2::from(origin)).rem_euclid(size);
            only.or_else(|| tiles.get(&within).copied()).unwrap_or_default()
        }
    }
}
