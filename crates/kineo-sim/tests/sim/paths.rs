use kineo_core::Rng;
use kineo_core::math::{IVec2, Vec2, ivec2};
use kineo_core::tilemap::{CellRange, Grid, Layout, Stagger};
use kineo_sim::path::{Moves, Pathfinder, cells_between};
use std::collections::BTreeMap;

const RANGE: CellRange = CellRange { min: [-5, -4], max: [7, 6] };

/// A random map, whose neighbours come from where its cells are drawn.
struct Board {
    grid: Grid,
    moves: Moves,
    costs: BTreeMap<[i32; 2], u32>,
}

impl Board {
    fn new(rng: &mut Rng) -> Board {
        let stagger = Stagger { columns: rng.chance(0.5), even: rng.chance(0.5) };
        let hexagon = if stagger.columns { [1000.0, 866.0] } else { [866.0, 1000.0] };
        let grids = [
            Grid::orthogonal(866.0, 866.0),
            Grid { cell_size: [1224.0; 2], layout: Layout::Staggered(stagger) },
            Grid { cell_size: hexagon, layout: Layout::Hexagonal { stagger, side: 500.0 } },
        ];
        let moves = *rng.pick(&[Moves::Four, Moves::Eight, Moves::EightCuttingCorners, Moves::King]).unwrap();
        let cells = (-4..6).flat_map(|y| (-5..7).map(move |x| [x, y]));
        let costs =
            cells.map(|cell| (cell, rng.below(7).saturating_sub(1))).filter(|cell| cell.1 > 0).collect();
        Board { grid: *rng.pick(&grids).unwrap(), moves, costs }
    }

    fn cost(&self, cell: IVec2) -> Option<u32> {
        assert!(RANGE.contains(cell.into()));
        self.costs.get(&cell.to_array()).copied()
    }

    fn finder(&self) -> Pathfinder {
        Pathfinder::within(RANGE).moves(self.moves).layout(self.grid.layout)
    }

    fn step(&self, from: [i32; 2], to: [i32; 2]) -> Option<f32> {
        if IVec2::from(from).chebyshev_distance(to.into()) > 2 {
            return None;
        }
        let apart = |a, b| Vec2::from(self.grid.center(a)).distance(self.grid.center(b).into()) / 866.0;
        let beside =
            || self.costs.keys().filter(|&&cell| apart(cell, from) < 1.1 && apart(cell, to) < 1.1).count();
        let length = match (apart(from, to), self.moves) {
            (0.9..1.1, _) => 1.0,
            (1.3..1.5, Moves::King) => 1.0,
            (1.3..1.5, Moves::EightCuttingCorners) => 1.414,
            (1.3..1.5, Moves::Eight) if beside() == 2 => 1.414,
            _ => return None,
        };
        Some(length * *self.costs.get(&to)? as f32)
    }

    /// The cost of getting to each cell, by relaxing every step until nothing improves.
    fn totals(&self, start: IVec2) -> BTreeMap<[i32; 2], f32> {
        let (mut totals, mut changed) = (BTreeMap::from([(start.into(), 0.0)]), vec![start.into()]);
        while let Some(from) = changed.pop() {
            for &to in self.costs.keys() {
                if let Some(total) = self.step(from, to).map(|step| totals[&from] + step)
                    && totals.get(&to).is_none_or(|&known| total < known - 1e-4)
                {
                    totals.insert(to, total);
                    changed.insert(0, to);
                }
            }
        }
        totals
    }
}

fn cell(rng: &mut Rng) -> IVec2 {
    ivec2(rng.below(12) as i32 - 5, rng.below(10) as i32 - 4)
}

#[test]
fn paths_are_legal_and_as_cheap_as_brute_force_finds() {
    let rng = &mut Rng::new(1);
    for _ in 0..150 {
        let (board, start) = (Board::new(rng), cell(rng));
        let (mut finder, totals) = (board.finder(), board.totals(start));
        for goal in (0..10).map(|_| cell(rng)) {
            let path = finder.find(start, goal, |cell| board.cost(cell));
            assert_eq!(path.is_some(), totals.contains_key(&goal.to_array()));
            let Some(path) = path else { continue };
            let walk = |(from, sum): (IVec2, f32), &to: &IVec2| {
                (to, sum + board.step(from.into(), to.into()).unwrap())
            };
            let (end, walked) = path.cells.iter().fold((start, 0.0), walk);
            assert_eq!(end, goal);
            assert!((walked - path.cost).abs() < 1e-3 && (walked - totals[&goal.to_array()]).abs() < 1e-3);
        }
        let reached = finder.reachable(start, 9.0, |cell| board.cost(cell));
        assert_eq!(reached.len(), totals.values().filter(|&&total| total < 9.0005).count());
        assert!(reached.iter().all(|(cell, cost)| (totals[&cell.to_array()] - cost).abs() < 1e-3));
        assert!(reached.is_sorted_by_key(|reached| reached.1));
    }
}

#[test]
fn a_path_toward_a_goal_ends_at_the_cheapest_of_the_nearest_cells() {
    let rng = &mut Rng::new(2);
    for _ in 0..150 {
        let board = Board { grid: Grid::orthogonal(866.0, 866.0), moves: Moves::Four, ..Board::new(rng) };
        let (start, goal, mut finder) = (cell(rng), cell(rng), board.finder());
        let rank = |cell: IVec2, cost: f32| (cell.manhattan_distance(goal), cost as u32);
        let best = board.totals(start).into_iter().map(|(cell, cost)| rank(cell.into(), cost)).min();
        let path = finder.find_toward(start, goal, |cell| board.cost(cell));
        assert_eq!(Some(rank(*path.cells.last().unwrap_or(&start), path.cost)), best);
    }
}

#[test]
fn a_search_of_a_huge_open_map_looks_only_along_its_way_and_reuses_its_memory() {
    let (mut finder, mut asked) = (Pathfinder::new(30_000, 30_000).moves(Moves::Eight), 0);
    let mut search = || {
        let cost = |_| (asked += 1, Some(1)).1;
        assert_eq!(finder.find(ivec2(9000, 9000), ivec2(10_000, 9400), cost).unwrap().cells.len(), 1000);
    };
    search();
    assert_eq!(allocation_counter::measure(&mut search).count_total, 0);
    assert!(asked < 2 * 6000, "{asked}");
}

#[test]
fn cells_off_the_grid_have_no_path() {
    let mut finder = Pathfinder::new(4, 4);
    assert_eq!(finder.find(ivec2(-1, 0), ivec2(1, 1), |_| Some(1)), None);
    assert_eq!(finder.find(ivec2(1, 1), IVec2::MAX, |_| Some(1)), None);
    assert_eq!(finder.find_toward(ivec2(1, 1), IVec2::MAX, |_| Some(1)).cells.last(), Some(&ivec2(3, 3)));
    assert!(Pathfinder::new(0, 0).reachable(IVec2::ZERO, 9.0, |_| Some(1)).is_empty());
}

#[test]
fn a_line_of_sight_is_unbroken_and_the_same_both_ways() {
    let rng = &mut Rng::new(3);
    for (from, to) in (0..1000).map(|_| (cell(rng), cell(rng))).filter(|(from, to)| from != to) {
        let mut line: Vec<_> = cells_between(to, from).collect();
        line.reverse();
        assert!(cells_between(from, to).eq(line.iter().copied()));
        let whole = [&[from], &line[..], &[to]].concat();
        assert!(whole.windows(2).all(|pair| pair[0].chebyshev_distance(pair[1]) == 1));
    }
}
