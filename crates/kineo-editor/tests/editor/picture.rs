//! The view is what the engine draws.

use crate::support::*;
use kineo_core::math::vec2;
use kineo_core::tilemap::Tile;
use kineo_editor::model::{NewObject, Property, PropertyKind, Shape};
use kineo_editor::session::Session;

/// A white floor, with an object layer over it.
fn room(folder: &Folder) -> Session {
    let mut session = Session::open(&folder.new_map("room.tmx", "orthogonal")).unwrap();
    let floor = (0..16 * 12).map(|cell| ([cell % 16, cell / 16], Tile::new(4)));
    session.edit("Floor", |map| map.paint(key(map, "Tiles"), floor));
    session
}

fn add(session: &mut Session, shape: Shape, position: [f32; 2], size: [f32; 2], property: Property) {
    let new = NewObject { shape, position, size, properties: vec![property], ..NewObject::default() };
    session.edit("Add", |map| map.add_object(key(map, "Objects"), &new));
}

#[test]
fn tiles_are_animated() {
    let folder = Folder::new();
    let mut session = Session::open(&folder.write("odd.tmx", ODD_XML)).unwrap();
    assert!(session.stage.is_animated());
    assert_eq!(pixel(&mut session, 60, 44), COLOURS[3]);
    session.stage.set_time(0.15);
    assert_eq!(pixel(&mut session, 60, 44), COLOURS[0]);
}

#[test]
fn a_click_paints_under_the_cursor_on_a_parallax_layer() {
    let folder = Folder::new();
    let mut session = room(&folder);
    let layer = key(session.map(), "Tiles");
    session
        .edit_each("Far", &[layer], |layer| _ = layer.set_number("parallaxx", 0.5).set_number("offsety", 16));
    session.stamp.0 = vec![(Default::default(), Tile::new(1))];
    assert_ne!(pixel(&mut session, 60, 100), COLOURS[3], "the layer lags by half the camera's 128 pixels");
    click(&mut session, at(100.0, 100.0));
    assert_eq!(pixel(&mut session, 100, 100), COLOURS[0]);
    assert_eq!(named(session.map(), "Tiles").cells().unwrap().get([2, 5]), Tile::new(1));
}

#[test]
fn properties_give_lights_and_their_shadows() {
    let folder = Folder::new();
    let mut session = room(&folder);
    let night = Property::new("ambient", PropertyKind::Color, "#ff000000");
    session.edit("Night", |map| map.set_property(map.root().key(), &[], &night));
    // Its tile is stretched four times, which must not stretch the light.
    add(
        &mut session,
        Shape::Tile(Tile::new(4)),
        [68.0, 132.0],
        [64.0; 2],
        Property::new("light", PropertyKind::Float, 80),
    );
    let red = |session: &mut Session| [100, 70, 130, 200].map(|x| pixel(session, x, 100)[0]);
    let [under, left, right, beyond] = red(&mut session);
    assert!(
        under > 250 && left > 150 && left.abs_diff(right) < 8 && beyond == 0,
        "{under} {left} {right} {beyond}"
    );

    add(
        &mut session,
        Shape::Rectangle,
        [110.0, 80.0],
        [4.0, 40.0],
        Property::new("occluder", PropertyKind::Bool, true),
    );
    assert_eq!(red(&mut session), [under, left, 0, 0]);
    session.stage.set_lights(false);
    assert_eq!(red(&mut session), [255; 4]);
}

#[test]
fn a_drop_shadow_follows_the_brush_and_survives_any_value() {
    let folder = Folder::new();
    let mut session = room(&folder);
    let walls = session
        .edit("Walls", |map| map.add_layer(kineo_editor::model::LayerKind::Tiles, "Walls", None))
        .unwrap();
    let set = |session: &mut Session, name, value| {
        session
            .edit(name, |map| map.set_property(walls, &[], &Property::new(name, PropertyKind::Float, value)));
    };
    set(&mut session, "shadow_x", 8.0);
    session.edit("Wall", |map| map.paint(walls, [([2, 2], Tile::new(1))]));
    assert_eq!(
        [44, 52, 60].map(|x| pixel(&mut session, x, 40)),
        [COLOURS[0], [153, 153, 153, 255], COLOURS[3]]
    );
    set(&mut session, "shadow_x", 1e9);
    set(&mut session, "shadow_blur", -1.0);
    assert_eq!(pixel(&mut session, 200, 40), [153, 153, 153, 255]);
}

#[test]
fn what_a_game_would_refuse_is_kept_and_warned_of() {
    let folder = Folder::new();
    let text = ODD_XML.replace("1,1,0,0", "1,99,0,0");
    let mut session = Session::open(&folder.write("odd.tmx", &text)).unwrap();
    let warnings = session.stage.warnings().join("\n");
    assert!(
        warnings.contains("`future` is not supported") && warnings.contains("no tileset has"),
        "{warnings}"
    );
    session.edit("Add", |map| map.add_tileset("colours.tsx", 5));
    assert_eq!(session.stage.tilesets()[1].0, 100, "the unknown tile would gain a meaning");
}

#[test]
fn an_edit_that_cannot_be_drawn_is_refused_until_it_can() {
    let folder = Folder::new();
    let mut session = room(&folder);
    let before = (session.map().text(), picture(&mut session.stage, vec2(0.0, 0.0)));
    assert_eq!(session.edit("Add", |map| map.add_tileset("missing.tsx", 5)), None);
    assert!(session.refusal.take().unwrap().contains("missing.tsx"));
    assert_eq!((session.map().text(), picture(&mut session.stage, vec2(0.0, 0.0))), before);

    let found = folder.write("missing.tsx", folder.read("colours.tsx"));
    assert_eq!(session.add_tileset(&found), Some(1));
}

#[test]
fn a_tileset_that_is_saved_again_is_noticed() {
    let folder = Folder::new();
    let mut session = room(&folder);
    assert!(!session.stage.watch.take_change());
    folder.write_tiles([COLOURS[1]; 4]);
    assert!(session.stage.watch.take_change());
    session.reload_assets().unwrap();
    assert_eq!(pixel(&mut session, 8, 8), COLOURS[1]);
}

#[test]
fn a_lit_layer_stays_in_view_under_another_when_it_gains_tiles() {
    let folder = Folder::new();
    let mut session = Session::open(&folder.new_map("a.tmx", "orthogonal")).unwrap();
    let lower = key(session.map(), "Tiles");
    session.edit("Set up", |map| {
        map.set_property(map.root().key(), &[], &Property::new("ambient", PropertyKind::Color, "#ffffff"));
        let upper = map.add_layer(kineo_editor::model::LayerKind::Tiles, "Upper", None);
        map.paint(upper, [([0, 1], Tile::new(2))]);
    });
    for x in 0..8 {
        session.edit("Paint", |map| map.paint(lower, [([x, 0], Tile::new(1))]));
        assert_eq!([pixel(&mut session, 8, 8), pixel(&mut session, 8, 24)], [COLOURS[0], COLOURS[1]], "{x}");
    }
}
