//! Painting a terrain, with the tiles that fit their neighbours.

use super::Lattice;
use crate::model::{Cells, Sides, Terrain};
use kineo_core::math::{IVec2, ivec2};
use kineo_core::tilemap::{CellRange, Layout, Tile};
use std::collections::{HashMap, HashSet};

/// Towards each of the [`Sides`], in columns and rows.
const AROUND: [[i32; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/// Some cells that are given a terrain, or lose it.
pub(super) struct Patch<'a> {
    pub terrain: &'a Terrain,
    pub lattice: Lattice,
    pub layer: &'a Cells,
    /// Beyond these cells a wall goes on, so that it has no rim at the edge of the map.
    pub edges: CellRange,
    pub cells: HashSet<[i32; 2]>,
    pub erases: bool,
}

impl Terrain {
    /// The tile that best has `wanted`. A side with a weight counts that many times.
    fn best(&self, wanted: [(u8, u32); 8]) -> Tile {
        let misses = |sides: &Sides| -> u32 {
            (0..8)
                .filter(|&side| self.used[side] && sides[side] != wanted[side].0)
                .map(|side| wanted[side].1)
                .sum()
        };
        self.tiles.iter().min_by_key(|(_, sides)| misses(sides)).map_or(Tile::EMPTY, |(&id, _)| Tile::new(id))
    }

    /// The tile that stands for it.
    pub fn sample(&self) -> Tile {
        self.lone.unwrap_or_else(|| self.best([(self.number, 1); 8]))
    }
}

impl Patch<'_> {
    /// The new tiles of the cells and of their neighbours.
    pub fn tiles(&self) -> Vec<([i32; 2], Tile)> {
        let near = self.cells.iter().flat_map(|&cell| AROUND.map(|step| self.beside(cell, step)));
        let rim: HashSet<_> = near.filter(|cell| !self.cells.contains(cell)).collect();
        let mut known = HashMap::new();
        let mut choose = |cell| {
            let wanted = if self.terrain.joins_cells { self.joined(cell)? } else { self.blended(cell) };
            let is_bare = (0..8).all(|side| !self.terrain.used[side] || wanted[side].0 == 0);
            let is_erased = self.erases && self.cells.contains(&cell);
            let tile = match self.terrain.lone {
                _ if is_erased || is_bare && !self.terrain.joins_cells => {
                    (is_erased || self.sides(cell).is_some()).then_some(Tile::EMPTY)?
                }
                Some(lone) if is_bare => lone,
                _ => *known.entry(wanted).or_insert_with(|| self.terrain.best(wanted)),
            };
            Some((cell, tile))
        };
        self.cells.iter().chain(&rim).filter_map(|&cell| choose(cell)).collect()
    }

    fn beside(&self, cell: [i32; 2], [x, y]: [i32; 2]) -> [i32; 2] {
        let is_upright = matches!(self.lattice.0.layout, Layout::Orthogonal(_) | Layout::Oblique { .. });
        let step: IVec2 = if is_upright { ivec2(x, y) } else { ivec2(x - y, x + y) };
        self.lattice.cell(self.lattice.point(cell) + step)
    }

    /// The cells that meet at one of a cell's sides or corners, some of them twice.
    fn meeting(&self, cell: [i32; 2], side: usize) -> [[i32; 2]; 4] {
        let [x, y] = AROUND[side];
        [[0, 0], [x, 0], [0, y], [x, y]].map(|step| self.beside(cell, step))
    }

    fn sides(&self, cell: [i32; 2]) -> Option<&Sides> {
        self.terrain.tiles.get(&self.layer.get(cell).id())
    }

    /// A wall reaches a side where there is more wall beyond it. Other cells are left alone.
    fn joined(&self, cell: [i32; 2]) -> Option<[(u8, u32); 8]> {
        let is_wall = |cell: [i32; 2]| match self.cells.contains(&cell) {
            true => !self.erases,
            false => {
                !self.edges.contains(cell)
                    || self.sides(cell).is_some()
                    || Some(self.layer.get(cell)) == self.terrain.lone
            }
        };
        let side = |side| {
            (u8::from(self.meeting(cell, side).into_iter().all(is_wall)), if side % 2 == 0 { 4 } else { 1 })
        };
        (is_wall(cell) || self.cells.contains(&cell)).then(|| std::array::from_fn(side))
    }

    /// As in Tiled, whatever touches a painted cell takes the terrain, and the rest keeps its own if it can.
    fn blended(&self, cell: [i32; 2]) -> [(u8, u32); 8] {
        std::array::from_fn(|side| {
            match self.meeting(cell, side).iter().any(|cell| self.cells.contains(cell)) {
                true => (if self.erases { 0 } else { self.terrain.number }, 16),
                false => (self.sides(cell).map_or(0, |sides| sides[side]), 1),
            }
        })
    }
}
