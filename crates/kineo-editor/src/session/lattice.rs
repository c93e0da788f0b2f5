//! Coordinates in which a pattern of cells looks the same wherever it is put.

use super::Turn;
use kineo_core::math::{IVec2, ivec2};
use kineo_core::tilemap::{Grid, Layout, Stagger};

/// Numbers cells by where they are on the screen: by half cells, where they lie in a zigzag.
#[derive(Clone, Copy)]
pub struct Lattice(pub Grid);

impl Lattice {
    fn stagger(self) -> Option<Stagger> {
        match self.0.layout {
            Layout::Staggered(stagger) | Layout::Hexagonal { stagger, .. } => Some(stagger),
            _ => None,
        }
    }

    /// Exchanges x and y if need be, so that the shifted lines are rows.
    fn by_rows(self, point: IVec2) -> IVec2 {
        if self.stagger().is_some_and(|stagger| stagger.columns) { ivec2(point.y, point.x) } else { point }
    }

    fn shift(self, row: i32) -> i32 {
        self.stagger().map_or(0, |stagger| i32::from((row & 1 == 0) == stagger.even))
    }

    /// Where a cell is.
    pub fn point(self, [x, y]: [i32; 2]) -> IVec2 {
        match self.0.layout {
            Layout::Orthogonal(_) | Layout::Oblique { .. } => ivec2(x, y),
            Layout::Isometric { .. } => ivec2(x - y, x + y),
            _ => {
                let IVec2 { x: column, y: row } = self.by_rows(ivec2(x, y));
                self.by_rows(ivec2(2 * column + self.shift(row), row))
            }
        }
    }

    /// The cell at a point.
    pub fn cell(self, point: IVec2) -> [i32; 2] {
        match self.0.layout {
            Layout::Orthogonal(_) | Layout::Oblique { .. } => point.into(),
            Layout::Isometric { .. } => [(point.y + point.x) >> 1, (point.y - point.x) >> 1],
            _ => {
                let IVec2 { x: halves, y: row } = self.by_rows(point);
                self.by_rows(ivec2((halves - self.shift(row)) >> 1, row)).into()
            }
        }
    }

    /// The steps to the cells that share a side with one.
    pub fn steps(self) -> Vec<IVec2> {
        let half = match self.0.layout {
            Layout::Orthogonal(_) | Layout::Oblique { .. } => vec![IVec2::X, IVec2::Y],
            Layout::Hexagonal { .. } => vec![ivec2(1, 1), ivec2(1, -1), self.by_rows(ivec2(2, 0))],
            _ => vec![ivec2(1, 1), ivec2(1, -1)],
        };
        half.into_iter().flat_map(|step| [step, -step]).collect()
    }

    /// A step between cells, flipped or turned as it looks on the screen.
    pub fn turn(self, step: IVec2, turn: Turn) -> IVec2 {
        let sign = match turn {
            Turn::FlipX => return ivec2(-step.x, step.y),
            Turn::FlipY => return ivec2(step.x, -step.y),
            Turn::Right => 1,
            Turn::Left => -1,
        };
        if !self.0.is_hexagonal() {
            return step.perp() * sign;
        }
        // With x and y exchanged, a turn goes the other way.
        let sign = if self.by_rows(IVec2::X) == IVec2::X { sign } else { -sign };
        let IVec2 { x, y } = self.by_rows(step);
        self.by_rows(ivec2((x - 3 * sign * y) / 2, (sign * x + y) / 2))
    }

    /// The cells along the straight line from one to another, with both ends.
    pub fn line(self, from: [i32; 2], to: [i32; 2]) -> Vec<[i32; 2]> {
        let count = (self.point(to) - self.point(from)).abs().max_element().max(1);
        let [start, end] = [from, to].map(|cell| kineo_core::math::Vec2::from(self.0.center(cell)));
        let along =
            (0..=count).map(|step| self.0.cell_at(start.lerp(end, step as f32 / count as f32).into()));
        let mut cells: Vec<_> = along.collect();
        cells.dedup();
        cells
    }
}
