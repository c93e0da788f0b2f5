//! The tools for tile layers.

use super::stamp::cells_of;
use super::terrain::Patch;
use super::{Gesture, Lattice, Pointer, Session, Stamp, Tool};
use crate::model::{Cells, Key, LayerKind, Terrain};
use kineo_bake::limits;
use kineo_core::math::IVec2;
use kineo_core::tilemap::{CellRange, Tile};

/// The most tiles that are shown under the cursor before they are painted.
const GHOST_TILES: usize = 16_384;

/// The range that has these two cells at its corners.
pub(crate) fn between(a: [i32; 2], b: [i32; 2]) -> CellRange {
    let (a, b) = (IVec2::from(a), IVec2::from(b));
    CellRange { min: a.min(b).into(), max: (a.max(b) + 1).into() }
}

fn area(range: CellRange) -> u64 {
    [0, 1].map(|axis| (range.max[axis] - range.min[axis]).max(0) as u64).iter().product()
}

impl Session {
    /// The coordinates that stamps are in.
    pub fn lattice(&self) -> Lattice {
        Lattice(self.stage.grid())
    }

    /// Takes up a stamp, and a tool that paints with it.
    pub fn set_stamp(&mut self, stamp: Stamp) {
        (self.stamp, self.terrain) = (stamp, None);
        match (self.tool, &mut self.kind.shape, self.stamp.first()) {
            (Tool::Insert, crate::model::Shape::Tile(own), Some(tile)) => *own = tile,
            (Tool::Brush | Tool::Bucket | Tool::Block, ..) => self.set_tool(self.tool),
            _ => self.set_tool(Tool::Brush),
        }
    }

    /// Takes up a terrain, and a tool that paints it.
    pub fn set_terrain(&mut self, terrain: Terrain) {
        self.set_tool(if matches!(self.tool, Tool::Bucket | Tool::Block) { self.tool } else { Tool::Brush });
        (self.stamp, self.terrain) = (Stamp(vec![(IVec2::ZERO, terrain.sample())]), Some(terrain));
    }

    /// The tiles that give some cells the terrain, or take it from them if they are empty. With no
    /// terrain, they are `tiles` themselves.
    fn fitted(&self, tiles: Vec<([i32; 2], Tile)>) -> Vec<([i32; 2], Tile)> {
        let (Some(terrain), Some(layer), Some(key)) = (&self.terrain, self.cells(), self.layer) else {
            return tiles;
        };
        let (erases, reach) = (tiles.iter().all(|(_, tile)| tile.is_empty()), self.reach(key));
        let cells = tiles.into_iter().map(|(cell, _)| cell).filter(|&cell| reach.contains(cell)).collect();
        Patch { terrain, lattice: self.lattice(), layer, edges: self.map().paintable(key), cells, erases }
            .tiles()
    }

    pub(super) fn cells(&self) -> Option<&Cells> {
        self.map().get(self.layer?)?.cells()
    }

    /// The cells of the current layer that a tool may change.
    fn reach(&self, layer: Key) -> CellRange {
        self.map().paintable(layer).intersection(self.selected_cells.unwrap_or(CellRange::ALL))
    }

    pub(super) fn paint(&mut self, name: &str, tiles: impl IntoIterator<Item = ([i32; 2], Tile)>) {
        let Some(layer) = self.layer else { return };
        let reach = self.reach(layer);
        self.edit(name, |map| map.paint(layer, tiles.into_iter().filter(|&(cell, _)| reach.contains(cell))));
    }

    pub(super) fn press_on_tiles(&mut self, pointer: Pointer, is_left: bool) {
        let cell = self.cell_at(pointer.at);
        if !is_left || self.tool == Tool::SelectTiles {
            self.gesture = Gesture::Cells { from: cell, picks: !is_left };
            return;
        }
        let Some(layer) = self.open_layer(LayerKind::Tiles) else { return };
        if self.tool != Tool::Eraser && self.stamp.first().is_none() {
            self.refusal =
                Some("Choose a tile first: in a tileset, or with the right button on the map".into());
            return;
        }
        if self.selected_cells.is_some_and(|range| !range.contains(cell)) && self.tool != Tool::Block {
            self.refusal = Some("Only the selected cells are painted. Esc selects none".into());
        }
        match self.tool {
            Tool::Bucket => self.flood(layer, cell),
            Tool::Block => self.gesture = Gesture::Cells { from: cell, picks: false },
            _ => {
                (self.gesture, self.last_cell) = (Gesture::Stroke, self.last_cell.filter(|_| pointer.shift));
                self.continue_stroke(pointer);
            }
        }
    }

    pub(super) fn continue_stroke(&mut self, pointer: Pointer) {
        let cell = self.cell_at(pointer.at);
        let from = self.last_cell.replace(cell);
        let tiles = self.stroke(from, cell);
        self.paint(if self.tool == Tool::Eraser { "Erase" } else { "Paint" }, tiles);
    }

    fn stroke(&self, from: Option<[i32; 2]>, to: [i32; 2]) -> Vec<([i32; 2], Tile)> {
        let line = self.lattice().line(from.unwrap_or(to), to).into_iter();
        self.fitted(match self.tool {
            Tool::Eraser => line.map(|cell| (cell, Tile::EMPTY)).collect(),
            _ => line.flat_map(|cell| self.stamp.at(self.lattice(), cell)).collect(),
        })
    }

    pub(super) fn release_cells(&mut self, from: [i32; 2], picks: bool, pointer: Pointer) {
        let (Some(layer), to) = (self.layer, self.cell_at(pointer.at)) else { return };
        let range = between(from, to).intersection(self.map().paintable(layer));
        if !self.is_manageable(range) {
            return;
        }
        match self.tool {
            Tool::Eraser if picks => self.erase(range),
            _ if picks => self.capture(range).into_iter().for_each(|stamp| self.set_stamp(stamp)),
            Tool::SelectTiles => {
                self.selected_cells = Some(range).filter(|range| from != to && !range.is_empty())
            }
            _ => self.fill(range.min, cells_of(range)),
        }
    }

    pub(super) fn erase(&mut self, range: CellRange) {
        if self.open_layer(LayerKind::Tiles).is_some() {
            self.paint("Erase", self.fitted(cells_of(range).map(|cell| (cell, Tile::EMPTY)).collect()));
        }
    }

    /// On an infinite map, a range can be larger than any layer may be.
    pub(super) fn is_manageable(&mut self, range: CellRange) -> bool {
        let fits = area(range) <= limits::LAYER_CELLS;
        if !fits {
            self.refusal =
                Some(format!("That is more than the limit of {} cells in a layer", limits::LAYER_CELLS));
        }
        fits
    }

    /// The tiles of the current layer in a range, if it has any there.
    pub(super) fn capture(&self, range: CellRange) -> Option<Stamp> {
        let cells = self.cells()?;
        Some(Stamp::capture(self.lattice(), range, |cell| cells.get(cell)))
            .filter(|stamp| stamp.first().is_some())
    }

    fn fill(&mut self, origin: [i32; 2], cells: impl IntoIterator<Item = [i32; 2]>) {
        let pattern = self.stamp.pattern(self.lattice(), origin);
        let tiles = cells.into_iter().map(|cell| (cell, pattern(cell))).filter(|(_, tile)| !tile.is_empty());
        self.paint("Fill", self.fitted(tiles.collect()));
    }

    fn flood(&mut self, layer: Key, start: [i32; 2]) {
        let (mut reach, lattice) = (self.reach(layer), self.lattice());
        let Some(cells) = self.cells().cloned() else { return };
        if self.map().is_infinite() && self.selected_cells.is_none() {
            reach = reach.intersection(cells.extent().union(between(start, start)));
        }
        if !reach.contains(start) || !self.is_manageable(reach) {
            return;
        }
        let width = (reach.max[0] - reach.min[0]) as usize;
        let slot = |[x, y]: [i32; 2]| (y - reach.min[1]) as usize * width + (x - reach.min[0]) as usize;
        let (mut is_found, mut waiting) = (vec![false; area(reach) as usize], vec![start]);
        let (tiles, steps) = (cells.read(reach), lattice.steps());
        is_found[slot(start)] = true;
        while let Some(cell) = waiting.pop() {
            for next in steps.iter().map(|&step| lattice.cell(lattice.point(cell) + step)) {
                if reach.contains(next) && !is_found[slot(next)] && tiles[slot(next)] == tiles[slot(start)] {
                    is_found[slot(next)] = true;
                    waiting.push(next);
                }
            }
        }
        self.fill(start, cells_of(reach).filter(|&cell| is_found[slot(cell)]));
    }

    /// The range that is being dragged out, or else the cell under the cursor.
    pub fn aimed_cells(&self, pointer: Pointer) -> CellRange {
        let cell = self.cell_at(pointer.at);
        between(if let Gesture::Cells { from, .. } = self.gesture { from } else { cell }, cell)
    }

    /// Shows under the cursor what a click would paint, or nothing if the cursor is away.
    pub fn hover(&mut self, pointer: Option<Pointer>) {
        let mut tiles = Vec::new();
        if let (Some(pointer), Some(layer)) = (pointer, self.layer) {
            let (range, reach) = (self.aimed_cells(pointer), self.reach(layer));
            match (self.tool, &self.gesture) {
                (Tool::Brush, Gesture::None) if self.stamp.0.len() <= GHOST_TILES => {
                    tiles = self.stroke(self.last_cell.filter(|_| pointer.shift), range.min);
                }
                (Tool::Block | Tool::Bucket, Gesture::None | Gesture::Cells { picks: false, .. }) => {
                    let (pattern, range) =
                        (self.stamp.pattern(self.lattice(), range.min), range.intersection(reach));
                    tiles.extend(cells_of(range).take(GHOST_TILES).map(|cell| (cell, pattern(cell))));
                    tiles = self.fitted(tiles);
                }
                _ => {}
            }
            tiles.retain(|&(cell, _)| reach.contains(cell));
        }
        self.stage.set_ghost(self.layer, tiles);
    }
}
