//! Where cells lie, and the order in which they are drawn.

use super::{CellRange, MAX_CELL, Run};
use serde::{Deserialize, Serialize};

/// The size and arrangement of a layer's cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The width and height of the box round one cell.
    pub cell_size: [f32; 2],
    /// How the cells fit together.
    pub layout: Layout,
}

/// Tiled's orientations.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Layout {
    /// Rectangles in rows and columns.
    Orthogonal(RenderOrder),
    /// Parallelograms. The tiles themselves are not slanted.
    Oblique {
        /// How far right each row moves, and how far down each column.
        skew: [f32; 2],
        /// The order of drawing.
        order: RenderOrder,
    },
    /// Diamonds, with columns running down to the right and rows down to the left.
    Isometric {
        /// The x of the top corner of cell 0, 0.
        origin_x: f32,
    },
    /// Diamonds in a zigzag.
    Staggered(Stagger),
    /// Hexagons.
    Hexagonal {
        /// Which lines are shifted.
        stagger: Stagger,
        /// The length of the two sides that are level or upright.
        side: f32,
    },
}

/// Which of two overlapping tiles is in front. The default draws rows downwards, each rightwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RenderOrder {
    /// Draws each row from right to left.
    pub leftwards: bool,
    /// Draws rows from bottom to top.
    pub upwards: bool,
}

/// Which lines of cells are shifted by half a cell. The default moves odd rows right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stagger {
    /// Moves columns down instead.
    pub columns: bool,
    /// Moves the even ones instead.
    pub even: bool,
}

/// A staggered or hexagonal grid, with x and y exchanged if need be so that its lines are rows.
struct Zigzag {
    stagger: Stagger,
    width: f32,
    /// The height of a cell's pointed top.
    peak: f32,
    row_height: f32,
}

impl Zigzag {
    fn new(cell_size: [f32; 2], stagger: Stagger, side: f32) -> Zigzag {
        let [width, height] = if stagger.columns { [cell_size[1], cell_size[0]] } else { cell_size };
        let peak = ((height - side) / 2.0).floor();
        Zigzag { stagger, width, peak, row_height: peak + side }
    }

    fn turn<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.stagger.columns { [y, x] } else { [x, y] }
    }

    fn is_shifted(&self, row: i32) -> bool {
        (row & 1 == 0) == self.stagger.even
    }

    fn shift(&self, row: i32) -> f32 {
        if self.is_shifted(row) { self.width / 2.0 } else { 0.0 }
    }

    fn top_left(&self, cell: [i32; 2]) -> [f32; 2] {
        let [column, row] = self.turn(cell);
        self.turn([column as f32 * self.width + self.shift(row), row as f32 * self.row_height])
    }

    fn cell_at(&self, point: [f32; 2]) -> [i32; 2] {
        let [x, y] = self.turn(point);
        let column_in = |row: i32| (x - self.shift(row)) / self.width;
        let mut row = floor(y / self.row_height);
        let from_middle = (column_in(row) - column_in(row).floor() - 0.5).abs() * 2.0;
        if y - row as f32 * self.row_height < from_middle * self.peak {
            row -= 1;
        }
        self.turn([floor(column_in(row)), row])
    }
}

/// Rounds down, to within a range where sums of a few results cannot overflow.
fn floor(value: f32) -> i32 {
    (value.floor() as i32).clamp(-4 * MAX_CELL, 4 * MAX_CELL)
}

impl Grid {
    /// Rectangles of `width` by `height`.
    pub fn orthogonal(width: f32, height: f32) -> Grid {
        Grid { cell_size: [width, height], layout: Layout::Orthogonal(RenderOrder::default()) }
    }

    /// Whether tiles turn by sixths in place of a diagonal flip.
    pub fn is_hexagonal(&self) -> bool {
        matches!(self.layout, Layout::Hexagonal { .. })
    }

    /// The point from which the tile in `cell` hangs: the bottom left corner of the cell's box.
    #[inline]
    pub fn foot(&self, cell: [i32; 2]) -> [f32; 2] {
        let ([x, y], [width, height]) = (cell.map(|coordinate| coordinate as f32), self.cell_size);
        let [left, top] = match self.layout {
            Layout::Orthogonal(_) => [x * width, y * height],
            Layout::Oblique { .. } => return self.lattice_point([x, y + 1.0]),
            Layout::Isometric { .. } => {
                // Half of an odd width is rounded, as in Tiled, so that tiles stay on whole pixels.
                let [left, top] = self.lattice_point([x - 0.5, y + 0.5]);
                [left.ceil(), top]
            }
            Layout::Staggered(stagger) => Zigzag::new(self.cell_size, stagger, 0.0).top_left(cell),
            Layout::Hexagonal { stagger, side } => Zigzag::new(self.cell_size, stagger, side).top_left(cell),
        };
        [left, top + height]
    }

    /// The middle of `cell`.
    pub fn center(&self, cell: [i32; 2]) -> [f32; 2] {
        if self.zigzag().is_none() {
            return self.lattice_point(cell.map(|coordinate| coordinate as f32 + 0.5));
        }
        let [left, bottom] = self.foot(cell);
        [left + self.cell_size[0] / 2.0, bottom - self.cell_size[1] / 2.0]
    }

    /// The corners of a cell, clockwise from its [centre](Grid::center). Four corners repeat two.
    pub fn outline(&self) -> [[f32; 2]; 6] {
        let [x, y] = self.cell_size.map(|length| length / 2.0);
        let [a, b, c] = match self.layout {
            Layout::Orthogonal(_) => [[x, -y], [x, y], [x, y]],
            Layout::Oblique { skew, .. } => {
                let [right, down] = skew.map(|length| length / 2.0);
                [[x - right, down - y], [x + right, down + y], [x + right, down + y]]
            }
            Layout::Hexagonal { stagger, side } if stagger.columns => {
                [[side / 2.0, -y], [x, 0.0], [side / 2.0, y]]
            }
            Layout::Hexagonal { side, .. } => [[x, -side / 2.0], [x, side / 2.0], [0.0, y]],
            Layout::Isometric { .. } | Layout::Staggered(_) => [[x, 0.0], [x, 0.0], [0.0, y]],
        };
        let opposite = |[x, y]: [f32; 2]| [-x, -y];
        [a, b, c, opposite(a), opposite(b), opposite(c)]
    }

    /// The cell whose rectangle, diamond or hexagon holds `point`.
    pub fn cell_at(&self, point: [f32; 2]) -> [i32; 2] {
        match self.zigzag() {
            Some(zigzag) => zigzag.cell_at(point),
            None => self.lattice_place(point).map(floor),
        }
    }

    /// Left, top, right and bottom of the cells in `range`.
    pub fn bounds(&self, range: CellRange) -> [f32; 4] {
        if let Some(zigzag) = self.zigzag() {
            let [min, max] = [range.min, range.max].map(|cell| zigzag.turn(cell).map(|index| index as f32));
            let zag = if max[1] - min[1] > 1.0 { zigzag.width / 2.0 } else { 0.0 };
            let [left, top] = zigzag.turn([min[0] * zigzag.width, min[1] * zigzag.row_height]);
            let [right, bottom] =
                zigzag.turn([max[0] * zigzag.width + zag, max[1] * zigzag.row_height + zigzag.peak]);
            return [left, top, right, bottom];
        }
        let edges = [range.min[0], range.min[1], range.max[0], range.max[1]].map(|index| index as f32);
        enclose(edges, |corner| self.lattice_point(corner))
    }

    /// Gives `visit`, in drawing order, the cells of `within` whose [feet](Grid::foot) are in `area`
    /// (left, top, right and bottom), and perhaps some beside them.
    pub fn runs(&self, area: [f32; 4], within: CellRange, visit: &mut dyn FnMut(Run)) {
        let CellRange { min, max } = self.cells_with_feet_in(area).intersection(within);
        if min[0] >= max[0] || min[1] >= max[1] {
            return;
        }
        let mut rows = |order: RenderOrder| {
            let (x, step) = if order.leftwards { (max[0] - 1, -1) } else { (min[0], 1) };
            for row in 0..max[1] - min[1] {
                let y = if order.upwards { max[1] - 1 - row } else { min[1] + row };
                visit(Run { start: [x, y], step: [step, 0], count: max[0] - min[0] });
            }
        };
        match (self.layout, self.zigzag()) {
            (Layout::Orthogonal(order) | Layout::Oblique { order, .. }, _) => rows(order),
            (Layout::Isometric { origin_x }, _) => {
                // On screen, x + y counts half rows and x - y counts half columns.
                let [half_width, half_height] = self.cell_size.map(|length| length / 2.0);
                let [left, right] = [area[0], area[2]].map(|x| floor((x - origin_x) / half_width) + 1);
                let [top, bottom] = [area[1], area[3]].map(|y| floor(y / half_height) - 2);
                for sum in top.max(min[0] + min[1])..=bottom.min(max[0] + max[1] - 2) {
                    let first = ((sum + left) >> 1).max(min[0]).max(sum - max[1] + 1);
                    let last = ((sum + right) >> 1).min(max[0] - 1).min(sum - min[1]);
                    visit(Run { start: [first, sum - first], step: [1, -1], count: last - first + 1 });
                }
            }
            (_, Some(zigzag)) if zigzag.stagger.columns => {
                let raised = min[0] + i32::from(zigzag.is_shifted(min[0]));
                let lowered = min[0] + i32::from(!zigzag.is_shifted(min[0]));
                for y in min[1]..max[1] {
                    for x in [raised, lowered] {
                        visit(Run { start: [x, y], step: [2, 0], count: (max[0] - x + 1) / 2 });
                    }
                }
            }
            _ => rows(RenderOrder::default()),
        }
    }

    /// A range that holds every cell whose [foot](Grid::foot) is in `area`.
    pub fn cells_with_feet_in(&self, area: [f32; 4]) -> CellRange {
        let [width, height] = self.cell_size;
        let [left, top, right, bottom] = enclose(area, |[x, y]| match self.zigzag() {
            Some(zigzag) => {
                let [along, across] = zigzag.turn([x, y - height]);
                zigzag.turn([along / zigzag.width, across / zigzag.row_height])
            }
            None if matches!(self.layout, Layout::Isometric { .. }) => {
                self.lattice_place([x + width / 2.0, y - height])
            }
            None => {
                let [column, row] = self.lattice_place([x, y]);
                [column, row - 1.0]
            }
        });
        CellRange { min: [floor(left), floor(top)], max: [floor(right) + 1, floor(bottom) + 1] }
    }

    /// The origin of a grid that is not staggered, and its steps to the next column and the next row.
    pub fn lattice(&self) -> [[f32; 2]; 3] {
        let [width, height] = self.cell_size;
        match self.layout {
            Layout::Oblique { skew, .. } => [[0.0; 2], [width, skew[1]], [skew[0], height]],
            Layout::Isometric { origin_x } => {
                [[origin_x, 0.0], [width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]]
            }
            _ => [[0.0; 2], [width, 0.0], [0.0, height]],
        }
    }

    fn lattice_point(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let [origin, column, row] = self.lattice();
        [0, 1].map(|axis| origin[axis] + x * column[axis] + y * row[axis])
    }

    fn lattice_place(&self, point: [f32; 2]) -> [f32; 2] {
        // In f64 the products are exact, so a point on a cell's edge never rounds into its neighbour.
        let [origin, column, row] = self.lattice().map(|vector| vector.map(f64::from));
        let [x, y] = [0, 1].map(|axis| f64::from(point[axis]) - origin[axis]);
        let area = column[0] * row[1] - column[1] * row[0];
        [(x * row[1] - y * row[0]) / area, (y * column[0] - x * column[1]) / area].map(|place| place as f32)
    }

    fn zigzag(&self) -> Option<Zigzag> {
        match self.layout {
            Layout::Staggered(stagger) => Some(Zigzag::new(self.cell_size, stagger, 0.0)),
            Layout::Hexagonal { stagger, side } => Some(Zigzag::new(self.cell_size, stagger, side)),
            _ => None,
        }
    }
}

/// The box round the corners of another, once `map` has moved them.
fn enclose([left, top, right, bottom]: [f32; 4], map: impl Fn([f32; 2]) -> [f32; 2]) -> [f32; 4] {
    let corners = [[left, top], [right, top], [left, bottom], [right, bottom]].map(map);
    let nothing = [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY];
    corners.iter().fold(nothing, |[left, top, right, bottom], &[x, y]| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}
