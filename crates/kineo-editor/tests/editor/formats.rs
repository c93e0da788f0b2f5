//! What a save keeps.

use crate::support::*;
use kineo_core::tilemap::Tile;
use kineo_editor::model::{LayerKind, Map, Property, PropertyKind};
use serde_json::{Value, json};
use std::path::Path;

fn changed_lines(before: &str, after: &str) -> Vec<String> {
    after
        .lines()
        .filter(|line| !before.lines().any(|old| old == *line))
        .map(|line| line.trim().into())
        .collect()
}

#[test]
fn a_map_that_was_not_edited_is_saved_to_the_byte() {
    for text in [ODD_XML, ODD_JSON] {
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            assert_eq!(parse(&text).text(), text);
        }
    }
}

#[test]
fn writing_every_part_again_keeps_what_the_editor_does_not_know() {
    assert_eq!(parse(ODD_XML).rewritten().text(), ODD_XML);
    assert_eq!(parse(ODD_JSON).rewritten().text(), ODD_JSON);
}

#[test]
fn an_edit_changes_only_its_own_lines_and_keeps_their_endings() {
    let text = ODD_XML.replace('\n', "\r\n");
    let mut map = parse(&text);
    map.paint(key(&map, "Ground"), [([3, 0], Tile::new(2))]);
    map.get_mut(key(&map, "door")).unwrap().set_number("y", 9);
    let door = r#"<object id="1" name="door" type="trigger" x="8.123456" y="9" width="16" height="16" mine:note="keep">"#;
    assert_eq!(changed_lines(&text, &map.text()), ["1,1,0,2,", door]);
    assert!(!map.text().replace("\r\n", "").contains('\n'));
}

#[test]
fn cells_are_saved_in_the_encoding_that_they_came_in() {
    let encodings = [
        (r#"encoding="base64""#, "AQAAAA=="),
        (r#"encoding="base64" compression="zlib""#, "eJxjZGBgAAAACAAC"),
        (r#"encoding="base64" compression="gzip""#, "H4sIAAAAAAAAA2NkYGAAAHm4+JkEAAAA"),
        (r#"encoding="base64" compression="zstd""#, "KLUv/SAEIQAAAQAAAA=="),
        (r#"note="plain""#, r#"<tile gid="1"/>"#),
    ];
    for (fields, data) in encodings {
        let mut map = parse(&format!(
            r#"<map width="1" height="1"><layer name="a" width="1" height="1"><data {fields}>{data}</data></layer></map>"#
        ));
        assert_eq!(tiles(named(&map, "a")), [([0, 0], Tile::new(1))], "{fields}");
        let tile = Tile::new(7).flip_x().turn_120();
        map.paint(key(&map, "a"), [([0, 0], tile), ([1, 0], tile)]);
        map.add_layer(LayerKind::Tiles, "b", None);
        assert!(map.text().contains(&format!("<data {fields}>")), "{}", map.text());
        assert_eq!(tiles(named(&parse(&map.text()), "a")), [([0, 0], tile)], "{fields}");
    }
}

#[test]
fn an_infinite_layer_gains_and_loses_chunks_of_its_own_size() {
    let mut map = parse(ODD_JSON);
    let ground = key(&map, "Ground");
    map.paint(ground, [([-101, 5], Tile::new(3))]);
    let saved: Value = serde_json::from_str(&map.text()).unwrap();
    assert_eq!(saved["layers"][0]["chunks"][0]["note"], "keep");
    assert_eq!(
        saved["layers"][0]["chunks"][1],
        json!({"x": -102, "y": 4, "width": 2, "height": 2, "data": [0, 0, 0, 3]})
    );
    assert_eq!((&saved["layers"][0]["startx"], &saved["layers"][0]["width"]), (&json!(-102), &json!(102)));

    map.paint(ground, tiles(named(&map, "Ground")).into_iter().map(|(cell, _)| (cell, Tile::EMPTY)));
    assert_eq!(serde_json::from_str::<Value>(&map.text()).unwrap()["layers"][0]["chunks"], json!([]));
}

#[test]
fn any_text_comes_back_as_it_was_typed() {
    let typed = " <b a=\"1\">&amp; 'é' \\ \t]]>\r\n\u{1f41f} ";
    for text in [ODD_XML, ODD_JSON] {
        let mut map = parse(text);
        let (root, property) = (map.root().key(), Property::new(typed, PropertyKind::String, typed));
        map.set_property(root, &[], &property);
        map.get_mut(key(&map, "door")).unwrap().set_text("name", &format!("{typed}\u{1}"));
        let saved = parse(&map.text());
        assert!(saved.root().properties().contains(&property));
        assert_eq!(named(&saved, typed).number("id"), Some(1));
    }
}

#[test]
fn a_member_of_a_class_is_edited_in_place() {
    let mut map = parse(ODD_JSON);
    map.set_property(key(&map, "door"), &["stats", "inner"], &Property::new("on", PropertyKind::Bool, false));
    assert_eq!(changed_lines(ODD_JSON, &map.text()), [r#""value":{"health":3, "inner":{"on":false}}"#]);

    let mut map = parse(ODD_XML);
    map.set_property(map.root().key(), &["stats"], &Property::new("health", PropertyKind::Int, 4));
    assert_eq!(changed_lines(ODD_XML, &map.text()), [r#"<property name="health" type="int" value="4"/>"#]);
}

#[test]
fn properties_from_before_tiled_1_2_keep_their_types() {
    let mut map =
        parse(r##"{"properties":{"sky":"#ff0000","n":1}, "propertytypes":{"sky":"color","n":"float"}}"##);
    map.set_property(map.root().key(), &[], &Property::new("on", PropertyKind::Bool, true));
    let mut kinds: Vec<_> =
        parse(&map.text()).root().properties().into_iter().map(|own| (own.name, own.kind)).collect();
    kinds.sort_by(|a, b| a.0.cmp(&b.0));
    assert_eq!(
        kinds,
        [
            ("n".into(), PropertyKind::Float),
            ("on".into(), PropertyKind::Bool),
            ("sky".into(), PropertyKind::Color)
        ]
    );
}

#[test]
fn copies_get_new_ids_and_refer_to_one_another() {
    let mut map = parse(ODD_XML);
    map.duplicate_layer(key(&map, "Things"));
    let saved = parse(&map.text());
    let copies: Vec<_> = named(&saved, "Things copy").all("object").collect();
    assert_eq!(copies.iter().map(|copy| copy.number("id").unwrap()).collect::<Vec<u32>>(), [6, 7, 8, 9]);
    assert_eq!(copies[0].properties(), [Property::new("to", PropertyKind::Object, 7)]);
    assert_eq!(
        (saved.root().number("nextobjectid"), saved.root().number("nextlayerid")),
        (Some(10), Some(6))
    );
}

#[test]
fn a_layer_steps_into_and_out_of_a_group() {
    let mut map = parse(ODD_XML);
    let ground = key(&map, "Ground");
    let mut step = |forwards| {
        map.move_layer(ground, forwards);
        map.layers()
            .iter()
            .map(|row| format!("{}{}", "/".repeat(row.depth), row.layer.name()))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let orders =
        ["Café /Ground /Things", "Café /Things /Ground", "Café /Things Ground", "Café /Things Ground"];
    assert_eq!([true; 4].map(&mut step), orders);
    assert_eq!([false; 3].map(&mut step), [orders[1], orders[0], "Ground Café /Things"]);
}

#[test]
fn a_file_cut_off_anywhere_is_an_error_that_names_it() {
    for text in [ODD_XML, ODD_JSON] {
        for length in (0..text.trim_end().len()).step_by(7) {
            let error = Map::parse(Path::new("cut.tmx"), text.as_bytes()[..length].into()).unwrap_err();
            assert!(error.to_string().contains("cut.tmx"), "{error}");
        }
    }
}
