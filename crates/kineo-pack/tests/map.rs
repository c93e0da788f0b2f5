//! The cell store and the geometry of grids, against plain models of both.

use fastrand::Rng;
use kineo_pack::map::*;
use std::collections::BTreeMap;

fn grids() -> Vec<Grid> {
    let mut layouts = vec![Layout::Isometric { origin_x: 80.0 }];
    for (first, second) in [(false, false), (false, true), (true, false), (true, true)] {
        let order = RenderOrder { leftwards: first, upwards: second };
        let stagger = Stagger { columns: first, even: second };
        layouts.extend([
            Layout::Orthogonal(order),
            Layout::Oblique { skew: [if first { 9.0 } else { -14.0 }, 5.0], order },
            Layout::Staggered(stagger),
            Layout::Hexagonal { stagger, side: 8.0 },
        ]);
    }
    layouts.into_iter().map(|layout| Grid { cell_size: [32.0, 20.0], layout }).collect()
}

fn cell(rng: &mut Rng, reach: i32) -> [i32; 2] {
    [rng.i32(-reach..reach), rng.i32(-reach..reach)]
}

fn cells_of(run: Run) -> impl Iterator<Item = [i32; 2]> {
    (0..run.count).map(move |step| [0, 1].map(|axis| run.start[axis] + step * run.step[axis]))
}

fn map_of(tiles: Cells) -> MapData {
    let content =
        Content::Tiles(TileLayerData { tiles, ..TileLayerData::new(Grid::orthogonal(8.0, 8.0)) }.into());
    MapData { layers: vec![LayerData::new("ground".into(), content)], ..MapData::default() }
}

#[test]
fn cells_hold_whatever_was_last_written() {
    for (seed, variety) in [2, 3, 17, 300, u32::MAX].into_iter().enumerate() {
        let mut rng = Rng::with_seed(seed as u64);
        let (mut cells, mut model) = (Cells::default(), BTreeMap::new());
        for round in 0..30_000 {
            let at = cell(&mut rng, 36);
            if round % 9000 == 5 {
                let width = rng.usize(1..50);
                let values: Vec<u32> = (0..width * rng.usize(1..50)).map(|_| rng.u32(..variety)).collect();
                cells.write(at, width, &values);
                let place = |index: usize| [at[0] + (index % width) as i32, at[1] + (index / width) as i32];
                model.extend(values.into_iter().enumerate().map(|(index, value)| (place(index), value)));
            } else {
                let value = rng.u32(..variety);
                cells.set(at, value);
                model.insert(at, value);
            }
        }
        model.retain(|_, value| *value != 0);
        assert_eq!(cells.iter().collect::<BTreeMap<_, _>>(), model);
        assert!(model.iter().all(|(&at, &value)| cells.get(at) == value && cells.extent().contains(at)));
        for step in [[1, 0], [-1, 0], [2, 0], [1, -1]] {
            let run = Run { start: cell(&mut rng, 50), step, count: 90 };
            let mut seen = Vec::new();
            cells.visit(run, |at, value| seen.push((at, value)));
            assert_eq!(seen, cells_of(run).filter_map(|at| Some((at, *model.get(&at)?))).collect::<Vec<_>>());
        }
        let map = map_of(cells);
        assert_eq!(MapData::decode(&kineo_pack::encode(&map)), Ok(map));
    }
}

#[test]
fn cells_bake_to_as_few_bits_as_their_variety_needs() {
    let size = |variety: u32| {
        let mut rng = Rng::with_seed(1);
        let mut cells = Cells::default();
        cells.write([0, 0], 512, &(0..512 * 512).map(|_| 1000 + rng.u32(..variety)).collect::<Vec<_>>());
        kineo_pack::encode(&cells).len() as f32 * 8.0 / (512.0 * 512.0)
    };
    assert!(size(1) < 0.1 && size(4) < 2.2 && size(16) < 4.4);
}

#[test]
fn a_damaged_map_is_refused_or_safe_to_use() {
    let mut rng = Rng::with_seed(7);
    let mut cells = Cells::default();
    (0..60).for_each(|_| cells.set(cell(&mut rng, 40), rng.u32(1..4)));
    let sound = kineo_pack::encode(&map_of(cells));
    let mut refused = 0;
    for _ in 0..3000 {
        let mut bytes = sound.clone();
        (0..3).for_each(|_| *rng.choice(&mut bytes).unwrap() = rng.u8(..));
        match MapData::decode(&bytes).map(|mut map| map.layers.pop().map(|layer| layer.content)) {
            Ok(Some(Content::Tiles(layer))) => {
                let mut layer = std::rc::Rc::unwrap_or_clone(layer);
                layer.tiles.extent();
                (0..20).for_each(|value| layer.tiles.set(cell(&mut rng, 40), value));
            }
            _ => refused += 1,
        }
    }
    assert!(refused > 0 && MapData::decode(&sound[..sound.len() / 2]).is_err());
}

#[test]
fn the_middle_of_a_cell_and_all_near_it_belong_to_that_cell() {
    let mut rng = Rng::with_seed(2);
    for grid in grids() {
        for _ in 0..300 {
            let at = cell(&mut rng, 500);
            let near = grid.center(at).map(|coordinate| coordinate + rng.f32() * 8.0 - 4.0);
            assert_eq!(grid.cell_at(near), at, "{grid:?}");
        }
    }
}

#[test]
fn a_point_on_a_grid_of_regular_hexagons_belongs_to_the_nearest_middle() {
    let stagger = Stagger::default();
    let grid = Grid { cell_size: [1732.0, 2000.0], layout: Layout::Hexagonal { stagger, side: 1000.0 } };
    let mut rng = Rng::with_seed(3);
    for _ in 0..2000 {
        let point = cell(&mut rng, 6000).map(|coordinate| coordinate as f32);
        let distance = |at| (grid.center(at)[0] - point[0]).hypot(grid.center(at)[1] - point[1]);
        let nearest =
            (-6..6).flat_map(|y| (-6..6).map(move |x| [x, y])).map(distance).fold(f32::MAX, f32::min);
        assert!(distance(grid.cell_at(point)) < nearest + 1.0);
    }
}

#[test]
fn runs_cover_an_area_in_the_order_of_the_whole_map_and_little_else() {
    let mut rng = Rng::with_seed(4);
    let within = CellRange { min: [-21, -20], max: [20, 23] };
    for grid in grids() {
        let cells_in = |area| {
            let mut cells = Vec::new();
            grid.runs(area, within, &mut |run| cells.extend(cells_of(run)));
            cells
        };
        let all = cells_in([-1e30, -1e30, 1e30, 1e30]);
        assert_eq!(all.len(), 41 * 43, "{grid:?}");
        for _ in 0..100 {
            let [left, top] = cell(&mut rng, 400).map(|coordinate| coordinate as f32);
            let is_inside = |at: &&[i32; 2]| {
                let [x, y] = grid.foot(**at);
                (left..=left + 96.0).contains(&x) && (top..=top + 80.0).contains(&y)
            };
            let some = cells_in([left, top, left + 96.0, top + 80.0]);
            assert!(some.iter().filter(is_inside).eq(all.iter().filter(is_inside)), "{grid:?}");
            assert!(some.len() <= 60, "{} cells on {grid:?}", some.len());
        }
    }
}
