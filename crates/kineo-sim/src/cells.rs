//! Walking over the cells of a tile layer.

use kineo_core::math::{IVec2, ivec2};
use kineo_core::tilemap::{CellRange, TileLayer};

/// Every cell that has a tile or an IntGrid value, some of them twice.
pub fn filled(tiles: &TileLayer) -> impl Iterator<Item = IVec2> {
    let CellRange { min, max } = if is_int_grid(tiles) { tiles.extent() } else { CellRange::default() };
    let all = (min[1]..max[1]).flat_map(move |y| (min[0]..max[0]).map(move |x| ivec2(x, y)));
    all.filter(|&cell| tiles.value(cell) != 0).chain(tiles.iter().map(|(cell, _)| cell))
}

pub fn is_int_grid(tiles: &TileLayer) -> bool {
    !tiles.value_names().is_empty()
}

pub fn only(cell: IVec2) -> CellRange {
    CellRange { min: cell.into(), max: (cell + 1).into() }
}
