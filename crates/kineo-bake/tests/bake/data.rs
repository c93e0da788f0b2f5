//! Data tables and raw files.

use crate::support::*;
use kineo_bake::Asset;
use kineo_pack::data::{self, DataError};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, Deserialize)]
struct Level {
    title: String,
    music: Option<String>,
    prizes: BTreeMap<i32, bool>,
    enemies: Vec<Enemy>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Enemy {
    at: (f32, i16),
    gait: Gait,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Gait {
    Still,
    Hop { height: u8 },
}

pub const JSON: &str = r#"{"title": "Café", "music": null, "prizes": {"-1": true}, "notes": [{"a": 1}],
"enemies": [{"at": [1, -2], "gait": "Still"}, {"at": [0.5, 1000], "gait": {"Hop": {"height": 16}}}]}"#;

pub const TOML: &str = r#"title = "Café"
made = 2020-01-02
prizes = { -1 = true }
[[enemies]]
at = [1, -2]
gait = "Still"
[[enemies]]
at = [5e-1, 1_000]
gait.Hop.height = 0x10
"#;

fn read<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, DataError> {
    let pack = Package::new().asset(name, text).bake(name);
    let Some(Asset::Data(table)) = pack.asset else { panic!("{:?} is no table", pack.asset) };
    data::read(pack.blob(table.0))
}

#[test]
fn entries_keep_the_files_order() {
    let entries = data::Entries(vec![("b".to_owned(), 1), ("a".to_owned(), 2)]);
    assert_eq!(read::<data::Entries<u8>>("a.json", r#"{"b": 1, "a": 2}"#).unwrap(), entries);
    assert_eq!(read::<data::Entries<u8>>("a.toml", "b = 1\na = 2").unwrap(), entries);
}

#[test]
fn json_and_toml_read_as_the_games_own_types() {
    let enemies = vec![
        Enemy { at: (1.0, -2), gait: Gait::Still },
        Enemy { at: (0.5, 1000), gait: Gait::Hop { height: 16 } },
    ];
    let level = Level { title: "Café".into(), music: None, prizes: [(-1, true)].into(), enemies };
    assert_eq!(read::<Level>("a.json", JSON).unwrap(), level);
    assert_eq!(read::<Level>("a.json", &JSON.replace("16", "16.0")).unwrap(), level);
    assert_eq!(read::<Level>("a.toml", &format!("\u{feff}{}", TOML.replace('\n', "\r\n"))).unwrap(), level);
    assert_eq!(
        read::<serde_json::Value>("a.json", JSON).unwrap(),
        JSON.parse::<serde_json::Value>().unwrap()
    );
}

#[test]
fn a_table_that_does_not_fit_names_its_file_and_field() {
    let error = |from, to| read::<Level>("cave.json", &JSON.replace(from, to)).unwrap_err().to_string();
    assert_eq!(error("16", "300"), "cave.json: enemies[1].gait.Hop.height: expected u8, found 300");
    assert_eq!(error("-2", "\"x\""), "cave.json: enemies[0].at[1]: expected i16, found \"x\"");
    assert_eq!(error("-2", "-2, 3"), "cave.json: enemies[0].at: too many values");
    assert_eq!(error("title", "name"), "cave.json: missing field `title`");
    assert_eq!(
        error("\"Still\"", "\"Hop\""),
        "cave.json: enemies[0].gait: expected a table with the variant's data, found \"Hop\""
    );
    assert_eq!(
        error("{\"at\": [1, -2], \"gait\": \"Still\"}", "[]"),
        "cave.json: enemies[0]: expected struct Enemy, found a list"
    );
}

#[test]
fn bad_tables_fail_the_build_at_the_place() {
    let package = Package::new();
    package.asset("a.json", "{\n\"a\": 1,\n}").refuses("a.json", &["trailing comma", "a.json:3:1"]);
    package.asset("a.json", "{\"a\": 1,\n\"a\": 2}").refuses("a.json", &["\"a\" appears twice", "a.json:2:"]);
    package.asset("a.toml", "a = 1\nb = yes").refuses("a.toml", &["invalid TOML", "a.toml:2:5"]);
    package.asset("a.toml", b"a = 'caf\xe9'").refuses("a.toml", &["not UTF-8", "a.toml:1:9"]);
}

#[test]
fn other_files_ship_as_they_are_and_any_file_can() {
    let package = Package::new();
    for (name, selector) in [("a.txt", ""), ("a.json", "#as=bytes")] {
        let pack = package.asset(name, b"\xff\r\n").bake(&format!("{name}{selector}"));
        let Some(Asset::RawFile(file)) = pack.asset else { panic!("{name} is not raw") };
        assert_eq!(pack.blob(file.0), b"\xff\r\n");
    }
}
