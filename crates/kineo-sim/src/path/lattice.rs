//! Which cells are neighbours, and how far apart cells are.

use kineo_core::math::{IVec2, ivec2};
use kineo_core::tilemap::{Layout, Stagger};

/// The length of a step across a cell's side. Whole numbers make sums exact and ties certain.
pub(super) const STRAIGHT: u32 = 1000;
const DIAGONAL: u32 = 1414;

/// The first four cross a side of any cell, and the first six a side of a hexagon.
const STEPS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(-1, 1),
    ivec2(1, 1),
    ivec2(-1, -1),
];

/// The steps that a path may take. On hexagons it always takes the six across their sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Across the four sides.
    #[default]
    Four,
    /// Also diagonally, at 1.414 times the cost, where both cells beside the step are open.
    Eight,
    /// Like `Eight`, but also past corners and between two blocked cells.
    EightCuttingCorners,
    /// Like a chess king: a diagonal step costs the same as any other, and cuts corners.
    King,
}

/// Searches run in skewed coordinates, in which every cell of a staggered grid has the same steps.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lattice {
    pub moves: Moves,
    stagger: Option<Stagger>,
    hexagonal: bool,
}

impl Lattice {
    pub fn with_layout(self, layout: Layout) -> Lattice {
        let (stagger, hexagonal) = match layout {
            Layout::Staggered(stagger) => (Some(stagger), false),
            Layout::Hexagonal { stagger, .. } => (Some(stagger), true),
            _ => (None, false),
        };
        Lattice { stagger, hexagonal, ..self }
    }

    #[inline]
    pub fn skewed(self, cell: IVec2) -> IVec2 {
        let Some(stagger) = self.stagger else { return cell };
        let IVec2 { x, y } = if stagger.columns { ivec2(cell.y, cell.x) } else { cell };
        let along = x + ((y + i32::from(!stagger.even)) >> 1);
        ivec2(along, y - along)
    }

    #[inline]
    pub fn cell(self, skewed: IVec2) -> IVec2 {
        let Some(stagger) = self.stagger else { return skewed };
        let y = skewed.x + skewed.y;
        let x = skewed.x - ((y + i32::from(!stagger.even)) >> 1);
        if stagger.columns { ivec2(y, x) } else { ivec2(x, y) }
    }

    pub fn steps(self) -> &'static [IVec2] {
        match self.moves {
            _ if self.hexagonal => &STEPS[..6],
            Moves::Four => &STEPS[..4],
            _ => &STEPS,
        }
    }

    /// Whether the cells on both sides of `step` must be open.
    #[inline]
    pub fn needs_room(self, step: IVec2) -> bool {
        self.moves == Moves::Eight && !self.hexagonal && step.x * step.y != 0
    }

    /// The length of the shortest way over a skewed `offset`, with nothing in the way.
    #[inline]
    pub fn length(self, offset: IVec2) -> u64 {
        let [x, y, sum] =
            [offset.x, offset.y, offset.x + offset.y].map(|part| u64::from(part.unsigned_abs()));
        let diagonal = match self.moves {
            _ if self.hexagonal => return (x + y + sum) / 2 * u64::from(STRAIGHT),
            Moves::Four => 2 * STRAIGHT,
            Moves::Eight | Moves::EightCuttingCorners => DIAGONAL,
            Moves::King => STRAIGHT,
        };
        x.abs_diff(y) * u64::from(STRAIGHT) + x.min(y) * u64::from(diagonal)
    }
}
