//! Cheapest paths on grids and tile maps.
//!
//! ```
//! # use kineo_core::math::ivec2;
//! # use kineo_sim::path::Pathfinder;
//! let rows = [b"..#.", b"..#.", b"...."];
//! let cost = |cell: kineo_core::math::IVec2| (rows[cell.y as usize][cell.x as usize] == b'.').then_some(1);
//! let mut finder = Pathfinder::new(4, 3);
//! let path = finder.find(ivec2(0, 0), ivec2(3, 0), cost).unwrap();
//! assert_eq!((path.cells.len(), path.cost), (7, 7.0));
//! ```

mod lattice;
mod marks;

pub use lattice::Moves;

use kineo_core::math::{IVec2, ivec2};
use kineo_core::tilemap::{CellRange, Layout, MAX_CELL, TileLayer};
use lattice::{Lattice, STRAIGHT};
use marks::{Mark, Marks};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A way from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path<'a> {
    /// The cells to enter, in order. The start is not among them.
    pub cells: &'a [IVec2],
    /// The sum of the costs of its steps.
    pub cost: f32,
}

/// Runs A* over a rectangle of cells. Keep it: later searches reuse its memory.
///
/// It stores no map. Each search takes a function that gives the cost of entering a cell, at least
/// 1, or `None` if the cell is blocked. The function is asked at most once a cell, and only about
/// cells of the rectangle. Time and memory grow with the cells visited.
#[derive(Clone, Debug)]
pub struct Pathfinder {
    lattice: Lattice,
    marks: Marks,
    /// From the top bits down: the estimated total, the estimate of the rest, and the cell's number.
    /// No two are equal.
    open: BinaryHeap<Reverse<u128>>,
    cells: Vec<IVec2>,
    reached: Vec<(IVec2, f32)>,
}

type Cost<'a> = &'a mut dyn FnMut(IVec2) -> Option<u32>;

impl Pathfinder {
    /// For square cells from 0, 0 on.
    #[track_caller]
    pub fn new(width: u32, height: u32) -> Pathfinder {
        let max = [width, height].map(|cells| cells.min(MAX_CELL as u32) as i32);
        Pathfinder::within(CellRange { min: [0; 2], max })
    }

    /// For any rectangle of square cells.
    ///
    /// # Panics
    /// If it is more than 32,768 cells wide or high.
    #[track_caller]
    pub fn within(range: CellRange) -> Pathfinder {
        Pathfinder {
            lattice: Lattice::default(),
            marks: Marks::new(range),
            open: BinaryHeap::new(),
            cells: Vec::new(),
            reached: Vec::new(),
        }
    }

    /// For the smallest rectangle round what is in a layer, with the layer's own arrangement of cells.
    #[track_caller]
    pub fn for_tiles(tiles: &TileLayer) -> Pathfinder {
        let range =
            crate::cells::filled(tiles).map(crate::cells::only).fold(CellRange::default(), CellRange::union);
        Pathfinder::within(range).layout(tiles.grid().layout)
    }

    /// Sets the steps that paths may take. The default is [`Moves::Four`].
    #[must_use]
    pub fn moves(mut self, moves: Moves) -> Pathfinder {
        self.lattice.moves = moves;
        self
    }

    /// Sets how cells fit together, which matters if they are staggered or hexagonal.
    #[must_use]
    pub fn layout(self, layout: Layout) -> Pathfinder {
        Pathfinder { lattice: self.lattice.with_layout(layout), ..self }
    }

    /// A cheapest path, if there is any. `start` itself may be blocked.
    pub fn find(
        &mut self,
        start: IVec2,
        goal: IVec2,
        mut cost: impl FnMut(IVec2) -> Option<u32>,
    ) -> Option<Path<'_>> {
        self.begin(start)?;
        // Spares a search of everything in reach.
        if goal != start {
            self.enter(goal, &mut cost)?;
        }
        (self.search(start, goal, &mut cost) == goal).then(|| self.trace(start, goal))
    }

    /// Like [`find`](Self::find), but if the goal is blocked or cut off, the path leads to the
    /// cheapest of the cells that are nearest to it. Finding those visits every cell in reach,
    /// unless one lies beside a blocked goal.
    pub fn find_toward(
        &mut self,
        start: IVec2,
        goal: IVec2,
        mut cost: impl FnMut(IVec2) -> Option<u32>,
    ) -> Path<'_> {
        if self.begin(start).is_none() {
            return Path { cells: &[], cost: 0.0 };
        }
        let end = self.search(start, goal.clamp(IVec2::splat(-MAX_CELL), IVec2::splat(MAX_CELL)), &mut cost);
        self.trace(start, end)
    }

    /// Every cell that a path of at most `budget` leads to, with its cost, from the cheapest. The
    /// first is `start`.
    pub fn reachable(
        &mut self,
        start: IVec2,
        budget: f32,
        mut cost: impl FnMut(IVec2) -> Option<u32>,
    ) -> &[(IVec2, f32)] {
        self.reached.clear();
        self.begin(start);
        while let Some((cell, total)) = self.next(None, &mut cost).filter(|next| as_cost(next.1) <= budget) {
            self.reached.push((cell, as_cost(total)));
        }
        &self.reached
    }

    fn begin(&mut self, start: IVec2) -> Option<()> {
        self.marks.clear();
        self.open.clear();
        self.marks.get(start)?.total = 0;
        self.open.push(Reverse(self.marks.number(start).into()));
        Some(())
    }

    /// Returns the goal, or else the cell in reach that is nearest to it.
    fn search(&mut self, start: IVec2, goal: IVec2, cost: Cost) -> IVec2 {
        let (lattice, target) = (self.lattice, self.lattice.skewed(goal));
        let is_open = goal == start || self.enter(goal, cost).is_some();
        let nearest_possible = if is_open { 0 } else { u64::from(STRAIGHT) };
        let mut best = (u64::MAX, start);
        // Cells equally far from the goal come off the heap in order of cost, so the first is the cheapest.
        while let Some((cell, _)) = self.next(Some(target), cost) {
            let rest = lattice.length(target - lattice.skewed(cell));
            if rest <= nearest_possible {
                return cell;
            } else if rest < best.0 {
                best = (rest, cell);
            }
        }
        best.1
    }

    /// Settles one more cell, and opens its neighbours.
    fn next(&mut self, target: Option<IVec2>, cost: Cost) -> Option<(IVec2, u64)> {
        let (cell, total) = loop {
            let Reverse(key) = self.open.pop()?;
            let (cell, total) = (self.marks.cell(key as u32), (key >> 64) as u64 - (key as u64 >> 32));
            if self.marks.get(cell)?.total == total {
                break (cell, total);
            }
        };
        let (lattice, here) = (self.lattice, self.lattice.skewed(cell));
        for (number, &step) in (0..).zip(lattice.steps()) {
            let mut is_open = |side: IVec2| self.enter(lattice.cell(here + side), cost).is_some();
            if lattice.needs_room(step) && !(is_open(step.with_x(0)) && is_open(step.with_y(0))) {
                continue;
            }
            let neighbour = lattice.cell(here + step);
            let Some(mark) = self.enter(neighbour, cost) else { continue };
            let total = total.saturating_add(u64::from(mark.cost) * lattice.length(step));
            if total < mark.total {
                (mark.total, mark.step) = (total, number);
                let rest =
                    target.map_or(0, |target| lattice.length(target - here - step)).min(u32::MAX.into());
                let low = rest << 32 | u64::from(self.marks.number(neighbour));
                self.open.push(Reverse(u128::from(total.saturating_add(rest)) << 64 | u128::from(low)));
            }
        }
        Some((cell, total))
    }

    /// The mark of a cell that can be entered.
    #[inline(always)]
    fn enter(&mut self, cell: IVec2, cost: Cost) -> Option<&mut Mark> {
        let mark = self.marks.get(cell)?;
        if !mark.asked {
            let answer = cost(cell);
            assert!(answer != Some(0), "a cell must cost at least 1; give `None` for a blocked one");
            (mark.cost, mark.asked) = (answer.unwrap_or(0), true);
        }
        (mark.cost != 0).then_some(mark)
    }

    fn trace(&mut self, start: IVec2, end: IVec2) -> Path<'_> {
        let (lattice, mut cell) = (self.lattice, end);
        let cost = self.marks.get(end).map_or(0.0, |mark| as_cost(mark.total));
        self.cells.clear();
        while let Some(mark) = self.marks.get(cell).filter(|_| cell != start) {
            self.cells.push(cell);
            cell = lattice.cell(lattice.skewed(cell) - lattice.steps()[usize::from(mark.step)]);
        }
        self.cells.reverse();
        Path { cells: &self.cells, cost }
    }

    /// Whether `cell` is in its rectangle.
    pub fn contains(&self, cell: IVec2) -> bool {
        self.marks.contains(cell)
    }
}

fn as_cost(total: u64) -> f32 {
    (total as f64 / f64::from(STRAIGHT)) as f32
}

/// The square cells on a straight line between two others, without either end: for line of sight.
///
/// They are the same cells in both directions, so whoever sees is also seen.
pub fn cells_between(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = i64::from(from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)));
    let between = move |from: i32, to: i32, step: i64| {
        let sum = i64::from(from) * (steps - step) + i64::from(to) * step;
        (sum + steps / 2).div_euclid(steps) as i32
    };
    (1..steps).map(move |step| ivec2(between(from.x, to.x, step), between(from.y, to.y, step)))
}
