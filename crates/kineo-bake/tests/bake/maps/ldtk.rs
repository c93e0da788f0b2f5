use super::*;
use crate::support::{CLEAR, assert_mentions};
use kineo_bake::importer::Rect;
use kineo_pack::map::*;

#[test]
fn a_tileset_may_be_an_aseprite_file() {
    let package = changed("cave.ldtk", "\"relPath\": \"tiles.png", "\"relPath\": \"tiles.aseprite");
    let project = std::fs::read_to_string(package.path("assets/cave.ldtk")).unwrap();
    let corner = |project: String, place| project.replace(&format!("\"src\": {place}"), "\"src\": [0, 0]");
    package.asset("cave.ldtk", ["[8, 0]", "[16, 0]", "[0, 8]", "[8, 8]"].into_iter().fold(project, corner));
    let pack = package.asset("tiles.aseprite", crate::aseprite::layered()).bake("cave.ldtk#Mouth");
    assert_eq!(pack.picture(pack.tileset(0).tiles[0].image).pixels[..2], [crate::support::RED, CLEAR]);
}

#[test]
fn a_project_gives_its_levels_with_their_places() {
    let package = package();
    let pack = package.bake("cave.ldtk");
    let world = pack.map();
    let places: Vec<_> =
        world.levels.iter().map(|level| (level.name.as_str(), level.position, level.size)).collect();
    assert_eq!(places, [("Mouth", [0.0, 0.0], [20.0, 16.0]), ("Depths", [20.0, 0.0], [40.0, 24.0])]);
    assert_eq!(world.bounds, [0.0, 0.0, 60.0, 24.0]);
    // A path in an external level starts from the project.
    assert_eq!(pack.picture(pack.level(world.levels[1].map).properties.image("mural").unwrap()), sheet());
    package.refuses("cave.ldtk#Moth", &["no level or world \"Moth\"", "did you mean \"Mouth\""]);
    package.refuses("cave/Depths.ldtkl", &["project.ldtk#Depths"]);
}

#[test]
fn one_of_several_worlds_can_be_named() {
    let worlds = |name: &str, x: i32| {
        let level = format!(
            r#"{{"identifier":"{name}_0","worldX":{x},"worldY":8,"pxWid":16,"pxHei":16,"layerInstances":[]}}"#
        );
        format!(r#"{{"identifier":"{name}","worldLayout":"Free","levels":[{level}]}}"#)
    };
    let head = r#""jsonVersion":"1.5.3","defs":{"layers":[],"entities":[],"tilesets":[]},"levels":[]"#;
    let package = Package::new();
    package.asset("p.ldtk", format!(r#"{{{head},"worlds":[{},{}]}}"#, worlds("Day", 0), worlds("Night", 64)));
    let all = package.bake("p.ldtk").map();
    assert_eq!((all.levels[1].world.as_str(), all.bounds), ("Night", [0.0, 8.0, 16.0, 24.0]));
    let night = package.bake("p.ldtk#Night").map();
    assert_eq!((night.levels.len(), night.bounds), (1, [64.0, 8.0, 80.0, 24.0]));
}

#[test]
fn layers_run_from_the_background_to_the_front() {
    let pack = package().bake("cave.ldtk#Mouth");
    let level = pack.map();
    assert_eq!(
        level.layers.iter().map(|layer| layer.name.as_str()).collect::<Vec<_>>(),
        ["", "Walls", "Things"]
    );
    assert_eq!((level.background, level.properties.float("depth")), (Some([0, 0, 64, 255]), Some(2.0)));
    let Content::Backdrop { image, size: [20.0, 16.0] } = level.layers[0].content else { panic!() };
    assert_eq!(pack.picture(image), sheet().crop(Rect::new(6, 0, 20, 16)).unwrap());
    let walls = &level.layers[1];
    assert_eq!((walls.opacity, walls.parallax, walls.parallax_scale), (0.75, [0.75, 1.0], 0.75));
}

#[test]
fn int_grid_values_and_tile_tags_reach_the_game() {
    let pack = package().bake("cave.ldtk#Mouth");
    let level = pack.map();
    let walls = tiles(&level, 1);
    assert_eq!(walls.values.iter().collect::<Vec<_>>(), [([0, 0], 3), ([1, 1], 3), ([2, 1], 3)]);
    assert_eq!(
        walls.value_names,
        [IntGridValue { value: 3, name: "rock".into(), group: "solid".into(), color: [16, 32, 48, 255] }]
    );
    let said = pack.tileset(0).tiles[1].details.clone().unwrap().properties;
    assert_eq!((said.str("data"), said.list("tags")), (Some("ouch"), &[Value::String("Sharp".into())][..]));
}

#[test]
fn overlapping_tiles_keep_their_order_and_stop_at_the_edge_of_the_level() {
    let pack = package().bake("cave.ldtk#Mouth");
    let level = pack.map();
    let walls = tiles(&level, 1);
    assert_eq!(walls.tiles.iter().collect::<Vec<_>>(), [([0, 0], Tile::from_bits(2).flip_x().bits())]);
    let plane = |number: usize| -> Vec<_> {
        walls.stacked[number]
            .iter()
            .map(|tile| (tile.cell, tile.offset, tile.tile.id(), tile.opacity))
            .collect()
    };
    assert_eq!(plane(0), [([0, 0], [0, 0], 3, 128), ([2, 0], [0, 0], 1, 255), ([0, 1], [3, 0], 5, 255)]);
    assert_eq!(plane(1), [([1, 1], [0, 0], 6, 255)]);
    // It is flipped, so the half that stays within the level is its right.
    let cut = pack.picture(walls.stacked[0][1].clipped.unwrap());
    assert_eq!((&cut.pixels[..4], &cut.pixels[4..8]), (&[CLEAR; 4][..], &sheet().pixels[4..8]));
}

#[test]
fn entities_bring_their_fields_and_their_pictures() {
    let package = package();
    let pack = package.bake("cave.ldtk#Mouth");
    let level = pack.map();
    let [gate, icon] = objects(&level, 2) else { panic!() };
    assert_eq!(
        (gate.class.as_str(), gate.position, gate.pivot, gate.opacity),
        ("Gate", [8.0, 16.0], [0.5, 1.0], 0.5)
    );
    let fields = &gate.properties;
    assert_eq!(fields.list("keys"), [Value::String("Gold".into()), Value::Null]);
    assert_eq!(fields.get("to"), Some(&Value::Object { id: "gate-2".into(), level: "level-2".into() }));
    assert_eq!(
        (fields.get("post"), fields.get("glow")),
        (Some(&Value::Cell([1, 0])), Some(&Value::Color([255, 128, 0, 255])))
    );
    assert_eq!(pack.picture(fields.image("sign").unwrap()), sheet().crop(Rect::new(0, 8, 16, 8)).unwrap());
    assert_eq!(icon.look, ObjectLook::None);
    assert_mentions(&warnings(&package, "cave.ldtk"), &["\"Internal_Icons\" are not drawn"]);
}

#[test]
fn an_entity_shows_its_tile_in_every_render_mode() {
    let modes: [(&str, [f32; 2], &[usize], usize); 7] = [
        ("NineSlice", [14.0, 8.0], &[0, 1, 2, 3, 4, 5, 2, 3, 4, 5, 2, 3, 6, 7], 0),
        ("Repeat", [14.0, 8.0], &[0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5], 0),
        ("Stretch", [14.0, 8.0], &[0, 1, 2, 3, 4, 5, 6, 7], 0),
        ("Cover", [14.0, 8.0], &[0, 1, 2, 3, 4, 5, 6, 7], 3),
        ("FitInside", [8.0, 8.0], &[0, 1, 2, 3, 4, 5, 6, 7], 0),
        ("FullSizeCropped", [8.0, 8.0], &[0, 1, 2, 3, 4, 5, 6, 7], 0),
        ("FullSizeUncropped", [8.0, 8.0], &[0, 1, 2, 3, 4, 5, 6, 7], 0),
    ];
    for (mode, expected_size, columns, first_row) in modes {
        let pack = changed("cave.ldtk", "NineSlice", mode).bake("cave.ldtk#Mouth");
        let ObjectLook::Picture { image, size } = objects(&pack.map(), 2)[0].look else { panic!() };
        let expected: Vec<_> =
            columns.iter().map(|column| sheet().pixels[first_row * 32 + 8 + column]).collect();
        assert_eq!(
            (size, &pack.picture(image).pixels[..columns.len()]),
            (expected_size, &expected[..]),
            "{mode}"
        );
    }
}
