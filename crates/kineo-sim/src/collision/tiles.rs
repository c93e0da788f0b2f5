//! The solid parts of a tile layer.

use super::Shape;
use super::numbers::{max, min, shifted};
use super::sweep::Sweep;
use crate::cells;
use kineo_core::math::{IVec2, Rect, Vec2, ivec2, vec2};
use kineo_core::tilemap::{CellRange, Cells, Grid, Layout, Run, TileLayer};

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solid {
    /// Nothing.
    Empty,
    /// The whole rectangle, diamond or hexagon.
    Full,
    /// Ground whose height at the left and right edges is these fractions of the cell's.
    Slope(f32, f32),
    /// The top edge, which stops only what comes from above.
    Platform,
}

/// The shapes of a grid of cells, for [`Body::tiles`](super::Body::tiles). A query costs only the
/// cells that it crosses.
#[derive(Clone, Debug)]
pub struct TileShapes {
    grid: Grid,
    /// 0, or one more than an index of `kinds`.
    cells: Cells,
    kinds: Vec<Kind>,
    /// What each kind was made from, with its number in `cells`, in rising order.
    known: Vec<([u32; 3], u32)>,
    extent: CellRange,
    /// Round any kind, from the foot of its cell.
    reach: Rect,
}

/// Shapes from the foot of a cell, each with whether it is one-way.
type Kind = Vec<(Shape, bool)>;

/// One shape of one cell.
pub(super) struct TilePart<'a> {
    pub cell: IVec2,
    pub number: u32,
    pub foot: Vec2,
    pub shape: &'a Shape,
    pub one_way: bool,
}

impl TileShapes {
    /// With every cell empty.
    ///
    /// # Panics
    /// If the cells have no size.
    #[track_caller]
    pub fn new(grid: Grid) -> TileShapes {
        assert!(grid.cell_size.iter().all(|&side| side > 0.0), "cells need a width and a height");
        let (cells, kinds, known, extent) = Default::default();
        TileShapes { grid, cells, kinds, known, extent, reach: Rect::NOWHERE }
    }

    /// A copy of a layer, with each cell as [`copy_cell`](Self::copy_cell) makes it.
    #[track_caller]
    pub fn from_layer(layer: &TileLayer) -> TileShapes {
        let mut shapes = TileShapes::new(layer.grid());
        cells::filled(layer).for_each(|cell| shapes.copy_cell(layer, cell));
        shapes
    }

    /// Makes a cell match the layer that it came from, after that has changed.
    ///
    /// A tile has the collision shapes drawn for it in Tiled, or else fills its cell. The boolean
    /// property `one_way`, on the tile or a shape, lets things pass from below, and `solid` set to
    /// false leaves the cell empty. On an IntGrid layer, a cell is full unless its value is 0.
    #[track_caller]
    pub fn copy_cell(&mut self, layer: &TileLayer, cell: IVec2) {
        let tile = layer.tile(cell);
        let flag = |name| layer.details(tile).and_then(|details| details.properties.bool(name));
        let one_way = flag("one_way") == Some(true);
        if cells::is_int_grid(layer) {
            self.set(cell, if layer.value(cell) == 0 { Solid::Empty } else { Solid::Full });
        } else if tile.is_empty() || flag("solid") == Some(false) {
            self.set(cell, Solid::Empty);
        } else if layer.collision(cell).next().is_none() {
            self.set(cell, if one_way { Solid::Platform } else { Solid::Full });
        } else {
            let foot = Vec2::from(self.grid.foot(cell.into()));
            self.fill(cell, [0, tile.bits(), 0], &|| {
                let mut kind = Kind::new();
                for mut drawn in layer.collision(cell) {
                    drawn.transform.translation -= foot;
                    let one_way = drawn.data.properties.bool("one_way").unwrap_or(one_way);
                    kind.extend(Shape::from_map(drawn).into_iter().map(|shape| (shape, one_way)));
                }
                kind
            });
        }
    }

    /// Changes one cell.
    ///
    /// # Panics
    /// If the cell is beyond [`MAX_CELL`](kineo_core::tilemap::MAX_CELL).
    #[track_caller]
    pub fn set(&mut self, cell: IVec2, solid: Solid) {
        let (grid, [width, height]) = (self.grid, self.grid.cell_size);
        let ground = |left: f32, right: f32| [vec2(0.0, -left * height), vec2(width, -right * height)];
        match solid {
            Solid::Empty => self.cells.set(cell.into(), 0),
            Solid::Full => self.fill(cell, [1, 0, 0], &|| vec![(whole_cell(grid), false)]),
            Solid::Platform => self.fill(cell, [2, 0, 0], &|| vec![(Shape::convex(&ground(1.0, 1.0)), true)]),
            Solid::Slope(left, right) => self.fill(cell, [3, left.to_bits(), right.to_bits()], &|| {
                vec![(Shape::convex([ground(left, right), ground(0.0, 0.0)].as_flattened()), false)]
            }),
        }
    }

    /// Whether a cell has no shape.
    pub fn is_empty(&self, cell: IVec2) -> bool {
        self.cells.get(cell.into()) == 0
    }

    fn fill(&mut self, cell: IVec2, source: [u32; 3], make: &dyn Fn() -> Kind) {
        let row = self.known.binary_search_by_key(&source, |known| known.0).unwrap_or_else(|row| {
            let kind = make();
            self.reach = kind.iter().fold(self.reach, |reach, (shape, _)| reach.union(shape.bounds()));
            self.kinds.push(kind);
            self.known.insert(row, (source, self.kinds.len() as u32));
            row
        });
        self.cells.set(cell.into(), self.known[row].1);
        self.extent = self.extent.union(cells::only(cell));
    }

    pub(super) fn bounds(&self) -> Rect {
        if self.reach == Rect::NOWHERE {
            return Rect::default();
        }
        let [left, top, right, bottom] = self.grid.bounds(self.extent);
        // A shifted row's feet may lie outside the bounds of its cells.
        let slack = Vec2::from(self.grid.cell_size);
        Rect {
            min: vec2(left, top) + self.reach.min - slack,
            max: vec2(right, bottom) + self.reach.max + slack,
        }
    }

    /// Calls `visit` once for every shape near `sweep`, roughly from its start. Cell 0, 0 is at `origin`.
    pub(super) fn search<'a>(
        &'a self,
        origin: Vec2,
        sweep: &mut Sweep,
        visit: &mut dyn FnMut(TilePart<'a>, &mut Sweep),
    ) {
        let span =
            if sweep.length > 0.0 { sweep.within(shifted(self.bounds(), origin)) } else { Some((0.0, 0.0)) };
        let Some((start, end)) = span else { return };
        let stride =
            max(3.0 * Vec2::from(self.grid.cell_size).max_element(), sweep.start.size().max_element());
        let mut searched = CellRange::default();
        for stretch in 0..=((end - start) / stride) as u32 {
            let from = start + stretch as f32 * stride;
            if from > sweep.length {
                break;
            }
            let range = self.cells_near(shifted(sweep.between(from, min(from + stride, end)), -origin));
            for y in range.min[1]..range.max[1] {
                let row = Run { start: [range.min[0], y], step: [1, 0], count: range.max[0] - range.min[0] };
                self.cells.visit(row, |cell, kind| {
                    let foot = origin + Vec2::from(self.grid.foot(cell));
                    for (number, (shape, one_way)) in (0..).zip(&self.kinds[kind as usize - 1]) {
                        if !searched.contains(cell) {
                            visit(
                                TilePart { cell: cell.into(), number, foot, shape, one_way: *one_way },
                                sweep,
                            );
                        }
                    }
                });
            }
            searched = range;
        }
    }

    /// The cells whose shapes can reach into `area`.
    #[inline]
    fn cells_near(&self, area: Rect) -> CellRange {
        let (low, high) = (area.min - self.reach.max, area.max - self.reach.min);
        let range = if let Layout::Orthogonal(_) = self.grid.layout {
            let size = Vec2::from(self.grid.cell_size);
            let (low, high) = (low / size - Vec2::Y, high / size + Vec2::X);
            let (min, max) =
                (ivec2(low.x.ceil() as i32, low.y.ceil() as i32), [high.x.floor(), high.y.floor()]);
            CellRange { min: min.into(), max: max.map(|edge| edge as i32) }
        } else {
            self.grid.cells_with_feet_in([low.x, low.y, high.x, high.y])
        };
        Some(range.intersection(self.extent)).filter(|range| !range.is_empty()).unwrap_or_default()
    }
}

fn whole_cell(grid: Grid) -> Shape {
    let [width, height] = grid.cell_size;
    let (columns, side) = match grid.layout {
        Layout::Orthogonal(_) | Layout::Oblique { .. } => {
            let [_, across, down] = grid.lattice().map(Vec2::from);
            return Shape::convex(&[Vec2::ZERO, across, across - down, -down]);
        }
        Layout::Hexagonal { stagger, side } => (stagger.columns, side),
        Layout::Isometric { .. } | Layout::Staggered(_) => (false, 0.0),
    };
    let half = vec2(width, height) / 2.0;
    let (tip, shoulder) = if columns {
        (half.with_y(0.0), half.with_x(side / 2.0))
    } else {
        (half.with_x(0.0), half.with_y(side / 2.0))
    };
    let mirrored = shoulder * vec2(1.0, -1.0);
    Shape::convex(&[tip, -tip, shoulder, -shoulder, mirrored, -mirrored]).moved(vec2(half.x, -half.y))
}
