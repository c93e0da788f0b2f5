use super::*;
use crate::support::{CLEAR, assert_mentions};
use kineo_bake::importer::Rect;
use kineo_pack::map::*;

#[test]
fn xml_and_json_bake_to_the_same_bytes() {
    let package = package();
    assert_eq!(package.bake("all.tmx").map(), package.bake("all.tmj").map());
    assert!(package.bake("all.tmx").files == package.bake("all.tmj").files);
}

#[test]
fn every_encoding_of_a_sheet_with_margin_spacing_and_spare_pixels_gives_the_same_cells() {
    let package = Package::new();
    // Three columns and two rows of 8 by 8, and 7 pixels to spare on the right.
    let sheet = noise(2 + 3 * 12 + 7, 2 + 2 * 12, 2);
    package.asset("gappy.png", png(&sheet));
    let gids: [u32; 6] = [1, 6, 0, 4 | 1 << 31, 3 | 7 << 29, 2];
    let csv = gids.map(|gid| gid.to_string()).join(",");
    let encoded = |compression| base64(gids.map(u32::to_le_bytes).as_flattened(), compression);

    let xml_set = r#"name="gappy" tilewidth="8" tileheight="8" margin="2" spacing="4"><image source="gappy.png"/></tileset>"#;
    let json_set =
        r#""name":"gappy","tilewidth":8,"tileheight":8,"margin":2,"spacing":4,"image":"gappy.png"}"#;
    package.asset("gappy.tsx", format!("<tileset {xml_set}")).asset("gappy.tsj", format!("{{{json_set}"));
    let mut xml_data = vec![
        format!(r#"encoding="csv">{csv}"#),
        format!(">{}", gids.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat()),
    ];
    let mut json_data = vec![format!(r#""data":[{csv}]"#)];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = encoded(compression);
        xml_data.push(format!("encoding=\"base64\" compression=\"{compression}\">\n {data}\n"));
        let data = data.replace('/', "\\/");
        json_data.push(format!(r#""encoding":"base64","compression":"{compression}","data":"{data}""#));
    }
    let mut maps = Vec::new();
    for set in [xml_set, r#"source="gappy.tsx"/>"#, r#"source="gappy.tsj"/>"#] {
        maps.extend(xml_data.iter().map(|data| {
            let head = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">"#;
            ("m.tmx", format!(r#"{head}<tileset firstgid="1" {set}<layer width="3" height="2"><data {data}</data></layer></map>"#))
        }));
    }
    for set in [json_set, r#""source":"gappy.tsx"}"#, r#""source":"gappy.tsj"}"#] {
        maps.extend(json_data.iter().map(|data| {
            let head = r#""orientation":"orthogonal","width":3,"height":2,"tilewidth":8,"tileheight":8"#;
            let layer = format!(r#"{{"type":"tilelayer","width":3,"height":2,{data}}}"#);
            ("m.json", format!(r#"{{{head},"tilesets":[{{"firstgid":1,{set}],"layers":[{layer}]}}"#))
        }));
    }
    assert_eq!(maps.len(), 33);
    for (name, text) in maps {
        let pack = package.asset(name, &text).bake(name);
        let map = pack.map();
        assert_eq!([0, 1, 2, 3, 4, 5].map(|at| tiles(&map, 0).tiles.get([at % 3, at / 3])), gids, "{text}");
        let pictures: Vec<_> = pack.tileset(0).tiles.iter().map(|tile| pack.picture(tile.image)).collect();
        let cut = |at: u32| sheet.crop(Rect::new(2 + at % 3 * 12, 2 + at / 3 * 12, 8, 8)).unwrap();
        assert_eq!(pictures, (0..6).map(cut).collect::<Vec<_>>());
    }
}

#[test]
fn properties_keep_their_types_and_an_image_that_one_names_ships() {
    let pack = package().bake("all.tmx");
    let properties = pack.map().properties;
    assert_eq!(properties.get("boss"), Some(&Value::Object { id: "2".into(), level: String::new() }));
    assert_eq!((properties.bool("dark"), properties.int("lives")), (Some(true), Some(-3)));
    assert_eq!((properties.float("gravity"), properties.int("gravity")), (Some(9.5), None));
    assert_eq!(properties.get("fog"), Some(&Value::Color([1, 2, 3, 255])));
    assert_eq!(properties.str("intro"), Some("two\nlines & café"));
    assert_eq!(properties.list("loot"), [Value::String("key".into()), Value::List(vec![Value::Int(7)])]);
    assert_eq!((properties.str("next"), properties.get("nobody")), (Some("all.tmx"), Some(&Value::Null)));
    assert_eq!(pack.picture(properties.image("poster").unwrap()), sheet());
    let Some(Value::Class { name, members }) = properties.get("stats") else { panic!() };
    assert_eq!((name.as_str(), members.int("health"), members.float("speed")), ("Stats", Some(4), Some(1.5)));
}

#[test]
fn layers_keep_their_groups_and_looks() {
    let pack = package().bake("all.tmx");
    let map = pack.map();
    assert_eq!((map.bounds, map.background), ([0.0, 0.0, 24.0, 16.0], Some([16, 32, 48, 128])));
    let places: Vec<_> = map.layers.iter().map(|layer| (layer.name.as_str(), layer.parent)).collect();
    assert_eq!(places, [("far", None), ("sky", Some(0)), ("ground", Some(0)), ("things", None)]);
    let far = &map.layers[0];
    assert_eq!((far.offset, far.opacity, far.tint), ([4.0, -2.0], 0.5, [255, 128, 0, 255]));
    assert_eq!((far.parallax, far.parallax_origin), ([0.25, 1.0], [5.0, 0.0]));
    assert_eq!((map.layers[2].visible, map.layers[2].blend), (false, LayerBlend::Multiply));
    assert_eq!(
        tiles(&map, 2).grid.layout,
        Layout::Orthogonal(RenderOrder { leftwards: true, upwards: true })
    );
    let Content::Image { image, repeat: [true, false] } = map.layers[1].content else { panic!() };
    assert_eq!(pack.picture(image).pixels[32..35], [sheet().pixels[32], CLEAR, sheet().pixels[34]]);
}

#[test]
fn an_object_inherits_from_its_template_and_then_its_tile() {
    let map = package().bake("all.tmx").map();
    let chief = &objects(&map, 3)[1];
    assert_eq!((chief.name.as_str(), chief.class.as_str()), ("chief", "Crate"));
    assert_eq!((chief.size, chief.pivot, chief.rotation), ([16.0, 24.0], [0.0, 1.0], std::f32::consts::PI));
    assert_eq!(chief.look, ObjectLook::Tile(Tile::from_bits(2).flip_y()));
    let properties = &chief.properties;
    assert_eq!(
        (properties.int("weight"), properties.bool("fragile"), properties.bool("solid")),
        (Some(9), Some(false), Some(true))
    );
}

#[test]
fn a_template_brings_its_tileset_to_a_map_that_lacks_it() {
    let package = package();
    let head = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">"#;
    package
        .asset("m.tmx", format!(r#"{head}<objectgroup><object template="crate.tx"/></objectgroup></map>"#));
    let pack = package.bake("m.tmx");
    assert_eq!(pack.tileset(0).name, "tiles");
    assert_eq!(objects(&pack.map(), 0)[0].look, ObjectLook::Tile(Tile::from_bits(2).flip_y()));
}

#[test]
fn shapes_tile_collision_and_animation_reach_the_game() {
    let pack = package().bake("all.tmx");
    let map = pack.map();
    let outlines: Vec<_> = objects(&map, 3).iter().map(|object| object.outline.clone()).collect();
    let polygon = Outline::Polygon(vec![[0.0, 0.0], [4.5, 0.0], [2.0, -3.0]]);
    let polyline = Outline::Polyline(vec![[0.0, 0.0], [1.0, 1.0]]);
    assert_eq!(
        outlines[..6],
        [Outline::Ellipse, Outline::Rectangle, polygon, polyline, Outline::Point, Outline::Capsule]
    );
    let ObjectLook::Text(text) = &objects(&map, 3)[6].look else { panic!() };
    assert_eq!((text.text.as_str(), text.size, text.align), ("Keep out", 9.0, [Align::End, Align::Start]));

    let details = pack.tileset(0).tile(1).unwrap().details.clone().unwrap();
    assert_eq!((details.collision[0].position, details.collision[0].size), ([1.0, 2.0], [6.0, 5.0]));
    assert_eq!(details.frames[1], TileFrame { number: 2, milliseconds: 50 });
    let props = pack.tileset(1);
    assert_eq!(pack.picture(props.tile(5).unwrap().image), sheet().crop(Rect::new(8, 0, 16, 8)).unwrap());
    assert!(props.fit_cell && props.keep_aspect && props.offset == [2.0, -1.0]);
}

#[test]
fn what_is_not_drawn_is_reported_with_its_place() {
    let said = warnings(&package(), "all.tmx");
    assert_mentions(
        &said,
        &["warning: text objects are not drawn", "without its blend mode, multiply", "all.tmx:33:3"],
    );
    let lost = changed("all.tmx", r#"value="tiles.png""#, r#"value="Tiles.png""#);
    assert_mentions(&warnings(&lost, "all.tmx"), &["no asset \"Tiles.png\"", "letter case"]);
    lost.source(r#"asset!("all.tmx")"#);
    assert_eq!((lost.build().0.warnings.len(), lost.build().0.warnings.len()), (3, 3));
}

#[test]
fn isometric_and_oblique_objects_are_projected() {
    let package = package();
    let layer = r#"<objectgroup><object x="16" y="8" width="8" height="8"/></objectgroup>"#;
    let placed = |attributes: &str| {
        let map = package
            .asset("m.tmx", tmx(&format!(r#"width="4" height="4" {attributes}"#), layer))
            .bake("m.tmx")
            .map();
        (objects(&map, 0)[0].position, objects(&map, 0)[0].projection)
    };
    assert_eq!(placed(r#"orientation="isometric""#), ([20.0, 12.0], [[0.5, 0.5], [-0.5, 0.5]]));
    assert_eq!(
        placed(r#"orientation="oblique" skewx="4" skewy="2""#),
        ([20.0, 12.0], [[1.0, 0.25], [0.5, 1.0]])
    );
}

#[test]
fn an_infinite_map_pays_only_for_its_chunks_however_far_apart() {
    let chunk = |x: i32, y: i32| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">0,3</chunk>"#);
    let layer = format!(
        r#"<layer><data encoding="csv">{}{}</data></layer>"#,
        chunk(500_000, 16),
        chunk(-32, -900_000)
    );
    let package = package();
    let pack = package
        .asset("m.tmx", tmx(r#"orientation="orthogonal" width="9" height="9" infinite="1""#, &layer))
        .bake("m.tmx");
    assert_eq!(
        tiles(&pack.map(), 0).tiles.iter().collect::<Vec<_>>(),
        [([-31, -900_000], 3), ([500_001, 16], 3)]
    );
    assert_eq!(pack.map().bounds, [-32.0, -900_000.0, 500_016.0, 32.0].map(|cell| cell * 8.0));
    assert!(kineo_pack::encode(&pack.map()).len() < 500);
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let package = package();
    package.asset(
        "old.json",
        r##"{ "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "version": 1, "layers": [],
        "properties": { "fog": "#010203" }, "propertytypes": { "fog": "color" },
        "tilesets": [{ "firstgid": 1, "image": "tiles.png", "tilewidth": 8, "tileheight": 8,
            "tiles": { "2": { "terrain": [0, 0, 0, 0], "type": "Lava" } },
            "tileproperties": { "2": { "heat": 3 } }, "tilepropertytypes": { "2": { "heat": "float" } } }] }"##,
    );
    let pack = package.bake("old.json");
    assert_eq!(pack.map().properties.get("fog"), Some(&Value::Color([1, 2, 3, 255])));
    let lava = pack.tileset(0).tiles[2].details.clone().unwrap();
    assert_eq!((lava.class.as_str(), lava.properties.get("heat")), ("Lava", Some(&Value::Float(3.0))));
}

#[test]
fn a_world_gives_its_listed_and_matching_maps_with_their_places() {
    let package = package();
    let room = tmx(r#"orientation="orthogonal" width="3" height="2""#, "");
    package.asset("room_-1_0.tmx", &room).asset("room_2_1.tmx", &room);
    let pack = package.bake("land.world");
    let world = pack.map();
    let places: Vec<_> = world.levels.iter().map(|level| (level.name.as_str(), level.position)).collect();
    assert_eq!(
        places,
        [("all.tmx", [-24.0, 100.0]), ("room_-1_0.tmx", [-23.0, 0.0]), ("room_2_1.tmx", [49.0, 16.0])]
    );
    assert_eq!((world.bounds, world.properties.int("act")), ([-24.0, 0.0, 73.0, 116.0], Some(2)));
    assert_eq!(pack.level(world.levels[0].map).class, "Dungeon");
    assert_eq!(package.bake("land.world#room_2_1.tmx").map().name, "room_2_1");
    package.refuses("land.world#room_2_2.tmx", &["did you mean \"room_2_1.tmx\""]);
}

#[test]
fn a_map_saved_on_windows_in_another_folder_bakes_the_same() {
    let package = package();
    let expected = package.bake("all.tmx").map().layers;
    let moved =
        original("all.tmx").replace("source=\"", "source=\"..\\").replace("template=\"", "template=\"..\\");
    package.asset(
        "mes cartes é/all.tmx",
        format!("\u{feff}{}", moved.replace("value=\"tiles", "value=\"..\\tiles").replace('\n', "\r\n")),
    );
    let map = package.bake("mes cartes é/all.tmx").map();
    assert_eq!((map.layers, map.properties.str("intro")), (expected, Some("two\nlines & café")));
}

#[test]
fn a_map_ships_its_tilesets_and_their_images_and_nothing_else() {
    let package = package();
    let (manifest, _) = package.source(r#"asset!("all.tmx"); asset!("tiles.tsx")"#).build();
    let map = manifest.shipped.iter().find(|asset| asset.name == "all.tmx").unwrap();
    let names: Vec<_> = map.sources.iter().map(|file| file.file_name().unwrap()).collect();
    assert_eq!(names, ["all.tmx", "crate.tx", "tiles.png", "tiles.tsx"]);
    assert_mentions(&package.generated(), &["::kineo::Map(", "::kineo::Tileset("]);
}
