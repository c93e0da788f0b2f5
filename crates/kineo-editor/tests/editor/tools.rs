//! The tools, in every orientation.

use crate::support::*;
use kineo_core::math::{Mat2, Vec2, vec2};
use kineo_core::tilemap::{CellRange, Tile};
use kineo_editor::model::{ORIENTATIONS, Shape};
use kineo_editor::palette::Kind;
use kineo_editor::session::{Handle, Pointer, Session, Snap, Stamp, Tool, Turn};

/// Every orientation, and the staggered ones by columns too.
fn each_orientation(mut test: impl FnMut(&mut Session)) {
    for (orientation, by_columns) in
        ORIENTATIONS.map(|name| (name, false)).into_iter().chain([("staggered", true), ("hexagonal", true)])
    {
        println!("{orientation} {by_columns}");
        let folder = Folder::new();
        let mut session = Session::open(&folder.new_map("a.tmx", orientation)).unwrap();
        if by_columns {
            session.edit_each("", &[session.map().root().key()], |map| {
                _ = map.set_text("staggeraxis", "x").set_text("staggerindex", "even")
            });
        }
        test(&mut session);
    }
}

fn on(session: &Session, cell: [i32; 2]) -> Pointer {
    let [x, y] = session.stage.grid().center(cell);
    at(x, y)
}

fn one(id: u32) -> Stamp {
    Stamp(vec![(Default::default(), Tile::new(id))])
}

fn painted(session: &Session) -> Vec<([i32; 2], Tile)> {
    tiles(named(session.map(), "Tiles"))
}

#[test]
fn a_stamp_keeps_its_shape_wherever_it_is_put() {
    each_orientation(|session| {
        let (lattice, grid) = (session.lattice(), session.stage.grid());
        let stamp = Stamp::capture(lattice, CellRange { min: [1, 1], max: [4, 3] }, |[x, y]| {
            Tile::new((x + 4 * y) as u32)
        });
        let shape = |cell| -> Vec<Vec2> {
            stamp
                .at(lattice, cell)
                .map(|(own, _)| Vec2::from(grid.center(own)) - Vec2::from(grid.center(cell)))
                .collect()
        };
        [[7, 7], [8, 7], [7, 8], [-3, -5]]
            .into_iter()
            .for_each(|cell| assert_eq!(shape(cell), shape([2, 2])));
    });
}

#[test]
fn a_stamp_and_its_tiles_turn_the_same_way_and_come_full_circle() {
    each_orientation(|session| {
        let (lattice, grid) = (session.lattice(), session.stage.grid());
        let start =
            Stamp::capture(lattice, CellRange { min: [0, 0], max: [3, 2] }, |_| Tile::new(1).flip_y());
        let (mut stamp, turns) = (start.clone(), if grid.is_hexagonal() { 6 } else { 4 });
        let look = |stamp: &Stamp| {
            let (cell, tile) = stamp.at(lattice, [5, 5]).next().unwrap();
            (
                Vec2::from(grid.center(cell)) - Vec2::from(grid.center([5, 5])),
                Mat2::from_cols_array_2d(&tile.axes(grid.is_hexagonal())),
            )
        };
        for turn in 1..=turns {
            let before = look(&stamp);
            stamp.turn(lattice, Turn::Right);
            let after = look(&stamp);
            assert!(before.0.perp_dot(after.0) > 0.0 && before.1.x_axis.perp_dot(after.1.x_axis) > 0.0);
            assert_eq!(look(&stamp).1.abs_diff_eq(look(&start).1, 0.01), turn == turns);
        }
        [Turn::FlipX, Turn::Left, Turn::FlipX, Turn::Left]
            .into_iter()
            .for_each(|turn| stamp.turn(lattice, turn));
        assert!(look(&stamp).0 == look(&start).0 && look(&stamp).1.abs_diff_eq(look(&start).1, 0.01));
    });
}

#[test]
fn a_fill_stops_at_a_ring_and_reaches_all_outside_it() {
    each_orientation(|session| {
        let lattice = session.lattice();
        session.set_stamp(one(1));
        for step in lattice.steps() {
            click(session, on(session, lattice.cell(lattice.point([6, 6]) + step)));
        }
        session.set_stamp(one(2));
        session.set_tool(Tool::Bucket);
        click(session, on(session, [2, 2]));
        assert_eq!(painted(session).len(), 16 * 12 - 1);
        assert!(painted(session).iter().all(|&(cell, _)| cell != [6, 6]));
    });
}

#[test]
fn a_quick_stroke_has_no_gaps_and_is_one_step() {
    each_orientation(|session| {
        session.set_stamp(one(1));
        drag(session, on(session, [1, 2]), on(session, [14, 9]));
        let (grid, cells) = (session.stage.grid(), painted(session));
        let distance = |a, b| Vec2::from(grid.center(a)).distance(grid.center(b).into());
        let neighbours =
            |cell| cells.iter().filter(|other| other.0 != cell && distance(other.0, cell) < 29.0).count();
        assert!(cells.len() >= 14 && cells.iter().filter(|own| neighbours(own.0) < 2).count() <= 2);
        session.undo();
        assert_eq!(painted(session), []);
    });
}

#[test]
fn objects_follow_the_cursor_when_they_are_drawn_moved_resized_and_turned() {
    each_orientation(|session| {
        session.snap = Snap::Off;
        session.set_kind(Kind::default());
        drag(session, at(100.0, 40.0), at(110.0, 100.0));
        let corners = |session: &Session| session.stage.objects()[0].outline();
        let has = |session: &Session, point: Vec2| {
            corners(session).iter().any(|corner| corner.distance(point) < 0.05)
        };
        assert!(has(session, vec2(100.0, 40.0)) && has(session, vec2(110.0, 100.0)));

        session.set_tool(Tool::SelectObjects);
        drag(session, at(105.0, 70.0), at(125.0, 80.0));
        assert!(has(session, vec2(120.0, 50.0)) && has(session, vec2(130.0, 110.0)));

        let handles = session.handles(0.25);
        let (Handle::Rotate(pivot), grip) = *handles.last().unwrap() else { panic!("{handles:?}") };
        let turned = |point: Vec2| pivot + (point - pivot).perp();
        drag(session, Pointer { at: grip, ..at(0.0, 0.0) }, Pointer { at: turned(grip), ..at(0.0, 0.0) });
        let [fixed, moved] = [vec2(120.0, 50.0), vec2(130.0, 110.0)].map(turned);
        assert!(has(session, fixed) && has(session, moved));

        let further = moved + vec2(-9.0, 1.0);
        drag(session, Pointer { at: moved, ..at(0.0, 0.0) }, Pointer { at: further, ..at(0.0, 0.0) });
        assert!(has(session, fixed) && has(session, further));
    });
}

#[test]
fn a_path_is_traced_and_its_points_are_moved_added_and_deleted() {
    let folder = Folder::new();
    let session = &mut Session::open(&folder.new_map("a.tmj", "orthogonal")).unwrap();
    let points = |session: &Session| session.stage.objects()[0].points().unwrap().0.to_vec();
    session.set_kind(Kind { shape: Shape::Path(Vec::new()), ..Kind::default() });
    [at(10.0, 10.0), at(50.0, 10.0), at(50.0, 50.0), at(50.0, 50.0)]
        .into_iter()
        .for_each(|pointer| click(session, pointer));
    assert_eq!(points(session), [[0.0, 0.0], [40.0, 0.0], [40.0, 40.0]]);

    session.set_tool(Tool::EditPoints);
    drag(session, at(30.0, 10.0), at(30.0, 20.0));
    drag(session, at(50.0, 50.0), Pointer { ctrl: true, ..at(61.0, 66.0) });
    click(session, Pointer { shift: true, ..at(90.0, 90.0) });
    assert_eq!(points(session), [[0.0, 0.0], [20.0, 10.0], [40.0, 0.0], [54.0, 54.0], [80.0, 80.0]]);
    click(session, at(50.0, 10.0));
    session.delete();
    assert_eq!(points(session), [[0.0, 0.0], [20.0, 10.0], [54.0, 54.0], [80.0, 80.0]]);
}

#[test]
fn selected_cells_are_flipped_where_they_are() {
    let folder = Folder::new();
    let session = &mut Session::open(&folder.new_map("a.tmx", "orthogonal")).unwrap();
    session.edit("", |map| map.paint(key(map, "Tiles"), [([2, 2], Tile::new(1)), ([5, 3], Tile::new(2))]));
    session.set_tool(Tool::SelectTiles);
    drag(session, on(session, [2, 2]), on(session, [5, 3]));
    session.turn(Turn::FlipX);
    assert_eq!(painted(session), [([5, 2], Tile::new(1).flip_x()), ([2, 3], Tile::new(2).flip_x())]);
}

#[test]
fn a_locked_layer_is_not_painted_and_says_so() {
    let folder = Folder::new();
    let session = &mut Session::open(&folder.new_map("a.tmx", "orthogonal")).unwrap();
    session.edit_each("", &[key(session.map(), "Tiles")], |layer| _ = layer.set_flag("locked", true));
    session.set_stamp(one(1));
    click(session, at(8.0, 8.0));
    assert_eq!(
        (painted(session), session.refusal.as_deref()),
        (Vec::new(), Some("The layer \"Tiles\" is locked"))
    );
}

/// Opens a map whose tileset has one terrain set, in which each tile's number has a bit for each of `sides`.
fn with_terrain(folder: &Folder, kind: &str, sides: [usize; 4]) -> Session {
    let tile = |number: usize| {
        let mut id = ["0"; 8];
        (0..4).filter(|bit| number >> bit & 1 == 1).for_each(|bit| id[sides[bit]] = "1");
        format!(r#"<wangtile tileid="{number}" wangid="{}"/>"#, id.join(","))
    };
    let tiles: String = (1..16).map(tile).collect();
    let set = format!(r#"<wangset name="w" type="{kind}" tile="0"><wangcolor name="c"/>{tiles}</wangset>"#);
    folder.write("colours.tsx", format!(r#"<tileset tilewidth="8" tileheight="8"><image source="colours.png"/><wangsets>{set}</wangsets></tileset>"#));
    let mut session = Session::open(&folder.new_map("a.tmx", "orthogonal")).unwrap();
    session.set_terrain(session.map().sheet(session.document.path(), 1).terrains.remove(0));
    session
}

fn numbers(session: &Session) -> Vec<([i32; 2], u32)> {
    painted(session).into_iter().map(|(cell, tile)| (cell, tile.id() - 1)).collect()
}

#[test]
fn walls_join_their_neighbours_and_heal_when_erased() {
    let folder = Folder::new();
    let session = &mut with_terrain(&folder, "edge", [0, 2, 4, 6]);
    drag(session, on(session, [2, 2]), on(session, [4, 2]));
    click(session, on(session, [3, 3]));
    assert_eq!(numbers(session), [([2, 2], 2), ([3, 2], 2 + 4 + 8), ([4, 2], 8), ([3, 3], 1)]);
    session.set_tool(Tool::Eraser);
    click(session, on(session, [3, 2]));
    assert_eq!(numbers(session), [([2, 2], 0), ([4, 2], 0), ([3, 3], 0)]);
}

#[test]
fn a_terrain_of_corners_gets_a_rim() {
    let folder = Folder::new();
    let session = &mut with_terrain(&folder, "corner", [1, 3, 5, 7]);
    click(session, on(session, [3, 3]));
    assert_eq!(numbers(session).iter().map(|own| own.1).collect::<Vec<_>>(), [2, 6, 4, 3, 15, 12, 1, 9, 8]);
}
