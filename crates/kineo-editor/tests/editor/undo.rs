//! Random edits, undone and redone.

use crate::support::*;
use fastrand::Rng;
use kineo_core::math::vec2;
use kineo_core::tilemap::{CellRange, Tile};
use kineo_editor::model::{LayerKind, ORIENTATIONS, Property, PropertyKind, Shape};
use kineo_editor::palette::Kind;
use kineo_editor::session::{Pointer, Session, Stamp, Tool, Turn};
use kineo_editor::stage::Stage;

fn pointer(rng: &mut Rng) -> Pointer {
    Pointer {
        shift: rng.u8(..8) == 0,
        ctrl: rng.u8(..8) == 0,
        scale: 2.0,
        ..at(rng.f32() * 120.0 - 10.0, rng.f32() * 90.0 - 10.0)
    }
}

fn use_the_mouse(session: &mut Session, rng: &mut Rng) {
    for _ in 0..rng.u8(1..4) {
        let handle = rng.choice(session.handles(2.0)).filter(|_| rng.bool());
        session.press(
            Pointer { at: handle.map_or(pointer(rng).at, |handle| handle.1), ..pointer(rng) },
            rng.u8(..6) != 0,
        );
        session.drag(pointer(rng));
        if rng.u8(..12) == 0 {
            session.cancel();
        }
        session.release(pointer(rng));
    }
    session.finish_trace();
}

fn do_anything(session: &mut Session, rng: &mut Rng) {
    let layer = rng.choice(session.map().layers()).map_or(session.map().root().key(), |row| row.layer.key());
    let owner = rng.choice(session.stage.objects()).filter(|_| rng.bool()).map_or(layer, |placed| placed.key);
    let name = rng.choice(["a", "to", "light", "ambient", "<é>"]).unwrap();
    let turn = rng.choice([Turn::FlipX, Turn::FlipY, Turn::Left, Turn::Right]).unwrap();
    let tools = [
        Tool::Brush,
        Tool::Eraser,
        Tool::Bucket,
        Tool::Block,
        Tool::SelectTiles,
        Tool::SelectObjects,
        Tool::EditPoints,
    ];
    let shapes = [
        Shape::Rectangle,
        Shape::Ellipse,
        Shape::Point,
        Shape::Polygon(Vec::new()),
        Shape::Path(Vec::new()),
        Shape::Tile(Tile::new(3)),
    ];
    let action = rng.u8(..27);
    match action {
        0..=4 => session.set_tool(rng.choice(tools).unwrap()),
        5..=7 => session.set_kind(Kind {
            shape: rng.choice(shapes).unwrap(),
            class: name.into(),
            ..Kind::default()
        }),
        8 | 9 => {
            let range = CellRange { min: [0, 0], max: [rng.i32(1..4), rng.i32(1..3)] };
            session
                .set_stamp(Stamp::capture(session.lattice(), range, |[x, y]| Tile::new((x + y + 1) as u32)));
        }
        10 => session.turn(turn),
        11 => session.delete(),
        12 => _ = session.copy().then(|| session.paste(pointer(rng).at)),
        13 => session.duplicate(),
        14 => session.select_all(),
        15 => session.nudge(vec2(1.0, 0.0), rng.bool()),
        16 => session.restack(Some(layer), rng.bool()),
        17 => session.set_layer(layer),
        18 => {
            let kind = rng
                .choice([LayerKind::Tiles, LayerKind::Objects, LayerKind::Image, LayerKind::Group])
                .unwrap();
            session.edit("Add layer", |map| map.add_layer(kind, name, Some(layer)));
        }
        19 => _ = session.edit("Move layer", |map| map.move_layer(layer, rng.bool())),
        20 => {
            _ = session.edit("Layers", |map| {
                if rng.bool() { map.duplicate_layer(layer).is_some() } else { map.remove(layer).is_some() }
            })
        }
        21 => session.edit_each("Show", &[owner], |element| _ = element.set_flag("visible", name != "a")),
        22 => {
            let (kind, _, value) = rng.choice(PropertyKind::PLAIN).unwrap();
            session.edit("Set", |map| map.set_property(owner, &[], &Property::new(name, kind, value)));
        }
        23 => {
            _ = session.edit("Remove", |map| (map.remove_property(owner, name), map.set_class(owner, name)))
        }
        24 if !session.map().is_infinite() => {
            session.edit("Resize", |map| {
                map.resize([rng.u32(2..20), rng.u32(2..20)], [2, -2], [32.0, -32.0]).unwrap()
            });
        }
        25 => {
            let ambient = Property::new("ambient", PropertyKind::Color, "#c0a080");
            session.edit("Light", |map| map.set_property(map.root().key(), &[], &ambient));
        }
        _ => session.undo(),
    }
    if action < 10 {
        use_the_mouse(session, rng);
    }
    session.document.history.seal();
    if rng.bool() {
        session.stage.draw();
    }
}

#[test]
fn any_edits_undone_restore_the_map_and_redone_restore_the_edits() {
    let (folder, center) = (Folder::new(), vec2(60.0, 40.0));
    let mut files = vec![folder.write("odd.tmx", ODD_XML), folder.write("odd.tmj", ODD_JSON)];
    files.extend(
        (0..)
            .zip(ORIENTATIONS)
            .map(|(row, name)| folder.new_map(&format!("{name}.{}", ["tmj", "tmx"][row % 2]), name)),
    );
    for seed in 0..42 {
        println!("seed {seed}");
        let (file, mut rng) = (&files[seed % files.len()], Rng::with_seed(seed as u64));
        let mut session = Session::open(file).unwrap();
        let first = (std::fs::read_to_string(file).unwrap(), picture(&mut session.stage, center));
        (0..60).for_each(|_| do_anything(&mut session, &mut rng));
        let last = (session.map().text(), picture(&mut session.stage, center));

        // What was saved is what was shown, and saving it again changes nothing.
        let saved = parse(&last.0);
        assert!(picture(&mut Stage::new(file, &saved, true).unwrap(), center) == last.1, "{}", last.0);
        let cells = |map: &kineo_editor::model::Map| -> Vec<_> {
            map.layers()
                .iter()
                .filter(|row| row.kind == LayerKind::Tiles)
                .map(|row| tiles(row.layer))
                .collect()
        };
        assert_eq!(cells(&saved), cells(session.map()));

        let mut steps = 0;
        while session.document.history.next_undo().is_some() {
            session.undo();
            steps += 1;
        }
        assert!(steps > 3 && !session.document.is_modified());
        assert_eq!(session.map().text(), first.0);
        assert!(picture(&mut session.stage, center) == first.1);

        (0..steps).for_each(|_| session.redo());
        assert_eq!(session.map().text(), last.0);
        assert!(picture(&mut session.stage, center) == last.1);
    }
}
