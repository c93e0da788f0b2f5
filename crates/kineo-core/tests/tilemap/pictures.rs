use super::*;
use kineo_core::math::{IVec2, ivec2, vec2};
use kineo_core::tilemap::{Grid, Tile, TileLayer};

/// Moves the view a pixel at a time along `path`, and compares it with Tiled's own picture.
fn assert_matches_tiled(name: &str, path: impl IntoIterator<Item = IVec2>) {
    let (mut stage, expected) =
        (Stage::new(&format!("{name}.tmx")), picture(&format!("{name}.expected.png")));
    let size = ivec2(expected.width as i32, expected.height as i32);
    assert_eq!(stage.preview.scene.peek(stage.root).map_bounds().unwrap().size(), size.as_vec2());
    for corner in path {
        stage.scroll_to(corner.as_vec2());
        stage.draw();
        for (y, row) in (corner.y..size.y).zip(stage.renderer.rows()).filter(|(y, _)| *y >= 0) {
            for (x, &pixel) in (corner.x..size.x).zip(row).filter(|(x, _)| *x >= 0) {
                let wanted = premultiply(u32::from_le_bytes(expected.pixels[(y * size.x + x) as usize]));
                assert_eq!(pixel, wanted, "{name} at {x},{y}, seen from {corner}");
            }
        }
    }
}

fn there_and_back(step: IVec2, from: IVec2, steps: i32) -> impl Iterator<Item = IVec2> {
    (0..steps).chain((0..steps).rev()).map(move |count| from + step * count)
}

#[test]
fn tall_and_wide_tiles_hang_from_their_corner_and_stay_until_they_leave_the_view() {
    assert_matches_tiled("oversize", there_and_back(IVec2::X, ivec2(-20, 100), 260));
    assert_matches_tiled("oversize", there_and_back(IVec2::Y, ivec2(100, -20), 260));
}

#[test]
fn all_eight_flips_of_square_and_tall_tiles_and_objects_match_tiled() {
    assert_matches_tiled("flips", there_and_back(IVec2::X, ivec2(0, 0), 400));
    assert_matches_tiled("flips", there_and_back(IVec2::X, ivec2(0, 40), 400));
}

#[test]
fn every_orientation_scrolls_as_tiled_draws_it() {
    for name in ["isometric", "staggered", "hexagonal"] {
        assert_matches_tiled(name, there_and_back(IVec2::ONE, ivec2(-100, -120), 260));
    }
}

#[test]
fn animated_tiles_change_on_time_and_cost_nothing_between_frames() {
    let mut stage = Stage::new("town.tmx");
    for (milliseconds, tile, changes) in
        [(0, 1, true), (100, 1, false), (101, 0, true), (300, 0, false), (301, 1, true)]
    {
        stage.preview.elapsed = f64::from(milliseconds) / 1000.0;
        assert_eq!((stage.draw(), stage.pixel(106, 106)), (changes, face(tile)), "at {milliseconds} ms");
    }
}

#[test]
fn ldtk_levels_lie_side_by_side_with_their_stacks_and_colours_and_do_not_spill() {
    let mut stage = Stage::new("cave.ldtk");
    let seen = [10, 42, 52, 90].map(|x| stage.pixel(x, 10));
    assert_eq!(seen, [face(1), face(0), [0; 4], [0, 0, 255, 255]]);
    stage.node("Water").tiles_mut().unwrap().show_values(false);
    assert_eq!(stage.pixel(90, 10), [0; 4]);
}

#[test]
fn a_large_map_shows_as_few_quads_as_a_small_one_and_scrolls_without_allocating() {
    let most_quads = |side: i32| {
        let mut stage = Stage::new("square.png#32x32");
        let Asset::Sheet(sheet) = stage.asset else { panic!() };
        let mut layer =
            TileLayer::from_sheet(stage.preview.scene.assets(), Grid::orthogonal(32.0, 32.0), sheet);
        layer.fill(IVec2::splat(-side / 2), IVec2::splat(side), |cell| {
            Tile::new(1 + (cell.x ^ cell.y) as u32 % 2)
        });
        stage.scene().add(layer);
        let mut most = 0;
        let mut scroll = |frames: std::ops::Range<i32>| {
            for frame in frames {
                stage.scroll_to(vec2(1.3, 0.7) * frame as f32);
                stage.preview.tick(1.0 / 60.0);
                most = most.max(stage.preview.frame(true, |frame| frame.tables.order.len()).unwrap());
            }
        };
        scroll(0..200);
        assert_eq!(allocation_counter::measure(|| scroll(200..600)).count_total, 0);
        most
    };
    assert_eq!(most_quads(1024), most_quads(64));
    assert!((25..=50).contains(&most_quads(64)));
}
