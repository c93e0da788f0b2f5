//! Reading and changing the cells of a layer.

use super::MapShape;
use super::tilesets::{Found, Tilesets};
use crate::assets::Assets;
use crate::math::{Affine2, IVec2, Rect, Vec2, ivec2};
use crate::misuse;
use kineo_pack::map::{
    CellRange, Grid, IntGridValue, StackedTile, Tile, TileData, TileDetails, TileLayerData, TilesetData,
};
use kineo_pack::{Sheet, Tileset};
use std::ops::Range;
use std::rc::Rc;

/// A grid of tiles and of whole numbers, without edges. A frame costs only the cells in view.
///
/// Reach it with [`tiles`](crate::scene::NodeView::tiles) and
/// [`tiles_mut`](crate::scene::NodeMut::tiles_mut). Points are in its node's own coordinates.
#[derive(Clone)]
pub struct TileLayer {
    /// Shared with the asset until the first change.
    pub(super) data: Rc<TileLayerData>,
    pub(super) tilesets: Tilesets,
    /// Round any tile, however it is flipped, from the foot of its cell.
    pub(super) reach: Rect,
    pub(super) shows_values: bool,
    /// Round the stacked tiles, which changes only ever remove.
    stacked_extent: CellRange,
}

impl TileLayer {
    /// An empty layer for the tiles of a Tiled tileset. Its tile 0 is `Tile::new(1)`.
    #[track_caller]
    pub fn new(assets: &Assets, grid: Grid, tileset: Tileset) -> TileLayer {
        TileLayer::of(Rc::new(TileLayerData::new(grid)), Tilesets([(1, assets.tileset(tileset))].into()))
    }

    /// An empty layer whose tiles are the frames of a sheet. The first is `Tile::new(1)`.
    #[track_caller]
    pub fn from_sheet(assets: &Assets, grid: Grid, sheet: Sheet) -> TileLayer {
        let mut tileset = TilesetData::default();
        for (number, frame) in (0..).zip(&assets.sheet(sheet).frames) {
            let size = assets.size(frame.image).to_array().map(|side| side as u16);
            tileset.tiles.push(TileData { number, image: frame.image, size, details: None });
        }
        TileLayer::of(Rc::new(TileLayerData::new(grid)), Tilesets([(1, Rc::new(tileset))].into()))
    }

    pub(super) fn of(data: Rc<TileLayerData>, tilesets: Tilesets) -> TileLayer {
        let (cell_size, plain) = (Vec2::from(data.grid.cell_size), Tile::EMPTY);
        let mut reach = Rect::new(0.0, -cell_size.y, cell_size.x, cell_size.y);
        for (_, set) in tilesets.0.iter() {
            for alike in set.tiles.chunk_by(|a, b| a.size == b.size) {
                for tile in [plain, plain.flip_diagonal(), plain.turn_120()] {
                    let found = Found { tile, set, data: &alike[0] };
                    reach =
                        reach.union(found.place(found.cell_box(cell_size), data.grid.is_hexagonal()).bounds);
                }
            }
        }
        let stacked = data.stacked.iter().flatten();
        let cells = stacked.map(|tile| CellRange { min: tile.cell, max: tile.cell.map(|index| index + 1) });
        let stacked_extent = cells.fold(CellRange::default(), CellRange::union);
        TileLayer { shows_values: data.shows_values, data, tilesets, reach, stacked_extent }
    }

    /// Whether one is a clone of the other, and neither's cells have changed since.
    #[doc(hidden)]
    pub fn shares_cells(&self, other: &TileLayer) -> bool {
        Rc::ptr_eq(&self.data, &other.data)
    }

    /// The size and arrangement of its cells.
    pub fn grid(&self) -> Grid {
        self.data.grid
    }

    /// The column and row of the cell that holds `point`, in any orientation.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.data.grid.cell_at(point.into()).into()
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        self.data.grid.center(cell.into()).into()
    }

    /// A range outside which it is empty, rounded out to chunks of 32 cells.
    pub fn extent(&self) -> CellRange {
        self.data.tiles.extent().union(self.data.values.extent()).union(self.stacked_extent)
    }

    /// The tile in a cell, or the lowest of several. It is [`Tile::EMPTY`] if there is none.
    pub fn tile(&self, cell: IVec2) -> Tile {
        self.stack(cell).next().unwrap_or_default()
    }

    /// Every tile in a cell, from the lowest. Only LDtk puts more than one there.
    pub fn stack(&self, cell: IVec2) -> impl Iterator<Item = Tile> {
        let above = self.data.stacked.iter().flat_map(move |plane| &plane[span(plane, cell, cell.x + 1)]);
        let lowest = Tile::from_bits(self.data.tiles.get(cell.into()));
        (!lowest.is_empty()).then_some(lowest).into_iter().chain(above.map(|stacked| stacked.tile))
    }

    /// Every tile with its cell, in no useful order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let lowest = self.data.tiles.iter().map(|(cell, bits)| (cell.into(), Tile::from_bits(bits)));
        let above = self.data.stacked.iter().flatten().map(|stacked| (stacked.cell.into(), stacked.tile));
        lowest.chain(above).filter(|(_, tile)| !tile.is_empty())
    }

    /// Replaces all that a cell shows. The first change to a loaded layer copies it.
    ///
    /// # Panics
    /// If the tile is in none of its tilesets, or the cell is beyond [`MAX_CELL`](super::MAX_CELL).
    #[track_caller]
    pub fn set_tile(&mut self, cell: IVec2, tile: Tile) {
        self.check(tile);
        self.clear_stacks(cell, cell.x + 1).tiles.set(cell.into(), tile.bits());
    }

    /// Like [`set_tile`](Self::set_tile) for `size` cells from `corner`, and quicker.
    #[track_caller]
    pub fn fill(&mut self, corner: IVec2, size: IVec2, mut tile_at: impl FnMut(IVec2) -> Tile) {
        const BAND: i32 = 32;
        let (end, mut band) = (corner + size, Vec::new());
        for top in (corner.y..end.y).step_by(BAND as usize) {
            band.clear();
            for y in top..end.y.min(top + BAND) {
                self.clear_stacks(ivec2(corner.x, y), end.x);
                for x in corner.x..end.x {
                    band.push(self.check(tile_at(ivec2(x, y))).bits());
                }
            }
            Rc::make_mut(&mut self.data).tiles.write([corner.x, top], size.x.max(0) as usize, &band);
        }
    }

    /// The number in a cell: its LDtk IntGrid value, or what the game set. It is 0 where there is none.
    pub fn value(&self, cell: IVec2) -> u32 {
        self.data.values.get(cell.into())
    }

    /// Changes the number in a cell. Its tiles stay: LDtk's rules run only in the editor.
    pub fn set_value(&mut self, cell: IVec2, value: u32) {
        Rc::make_mut(&mut self.data).values.set(cell.into(), value);
    }

    /// The names, groups and colours of an IntGrid layer's values.
    pub fn value_names(&self) -> &[IntGridValue] {
        &self.data.value_names
    }

    /// Whether to fill cells with their values' colours, as LDtk does on a layer with no tileset.
    pub fn show_values(&mut self, show: bool) {
        self.shows_values = show;
    }

    /// The tile that the editor numbers `number` in the tileset called `tileset`.
    pub fn find_tile(&self, tileset: &str, number: u32) -> Option<Tile> {
        let (first, set) = self.tilesets.0.iter().find(|(_, set)| set.name == tileset)?;
        set.tile(number).map(|_| Tile::new(first + number))
    }

    /// The class, properties, collision shapes and animation of a tile, if it has any of them.
    pub fn details(&self, tile: Tile) -> Option<&TileDetails> {
        self.tilesets.find(tile)?.data.details.as_deref()
    }

    /// The collision shapes of the tile in a cell, placed and flipped as its picture is.
    pub fn collision(&self, cell: IVec2) -> impl Iterator<Item = MapShape<'_>> {
        let grid = self.data.grid;
        self.tilesets.find(self.tile(cell)).into_iter().flat_map(move |found| {
            let placed = found.place(found.cell_box(grid.cell_size.into()), grid.is_hexagonal());
            let to_layer = Affine2::from_translation(grid.foot(cell.into()).into()) * placed.transform;
            let shapes = found.data.details.iter().flat_map(|details| &details.collision);
            shapes.map(move |shape| MapShape::new(shape, to_layer))
        })
    }

    #[track_caller]
    fn check(&self, tile: Tile) -> Tile {
        if !tile.is_empty() && self.tilesets.find(tile).is_none() {
            misuse("this tile is in none of the layer's tilesets");
        }
        tile
    }

    fn clear_stacks(&mut self, start: IVec2, end_x: i32) -> &mut TileLayerData {
        let data = Rc::make_mut(&mut self.data);
        for plane in &mut data.stacked {
            plane.drain(span(plane, start, end_x));
        }
        data
    }
}

/// Where a plane keeps the cells of one row, from `start` to before `end_x`.
pub(super) fn span(plane: &[StackedTile], start: IVec2, end_x: i32) -> Range<usize> {
    let before = |x: i32| plane.partition_point(|tile| (tile.cell[1], tile.cell[0]) < (start.y, x));
    before(start.x)..before(end_x.max(start.x))
}
