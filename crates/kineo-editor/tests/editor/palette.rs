//! The game's own kinds of object.

use crate::support::*;
use kineo_editor::model::{Property, PropertyKind, Shape};
use kineo_editor::session::Session;

pub const KINDS: &str = r#"
[enemy]
each_of = "enemies.json#ground"
image = "{sprite}#16x16"
properties = { count = 1, gap = 0.5, drops = { one_of = ["nothing", "gem"] } }

[route]
shape = "path"
properties = { leader = { keys_of = "enemies.json#ground", default = "slug" } }
"#;
pub const ENEMIES: &str =
    r#"{"ground": {"crab": {"sprite": "colours.png"}, "slug": {"sprite": "colours.png"}}}"#;

fn open(kinds: &str) -> Session {
    let folder = Folder::new();
    folder.write("kinds.toml", kinds);
    folder.write("enemies.json", ENEMIES);
    Session::open(&folder.new_map("a.tmx", "orthogonal")).unwrap()
}

#[test]
fn kinds_come_from_the_games_own_tables() {
    for kinds in [KINDS.to_owned(), format!("\u{feff}{}", KINDS.replace('\n', "\r\n"))] {
        let session = open(&kinds);
        let palette = &session.stage.palette;
        assert_eq!(palette.problems, [""; 0]);
        assert_eq!(
            palette.kinds.iter().map(|kind| &*kind.class).collect::<Vec<_>>(),
            ["route", "crab", "slug"]
        );
        let (route, crab) = (&palette.kinds[0], &palette.kinds[1]);
        assert_eq!(route.shape, Shape::Path(Vec::new()));
        assert_eq!(
            route.properties,
            [(Property::new("leader", PropertyKind::String, "slug"), vec!["crab".into(), "slug".into()])]
        );
        let types: Vec<_> = crab.properties.iter().map(|(property, _)| property.kind).collect();
        assert_eq!(types, [PropertyKind::Int, PropertyKind::String, PropertyKind::Float]);
        assert!(session.icon(crab).is_some());
    }
}

#[test]
fn a_mistake_among_the_kinds_is_a_warning_that_names_it() {
    let cases = [
        ("shape = \"path\"", "shape = \"line\"", "kinds.toml:8:9", 0),
        (
            "each_of = \"enemies.json#ground\"",
            "each_of = \"enemies.json#air\"",
            "in [enemy]: \"enemies.json#air\" is not a table",
            1,
        ),
        ("{sprite}#", "{}.png#", "no asset \"crab.png\"", 3),
        (
            "count = 1",
            "count = { type = \"int\", default = \"many\" }",
            "`count`: \"many\" is not a valid int",
            1,
        ),
    ];
    for (right, wrong, expected, kinds) in cases {
        let session = open(&KINDS.replace(right, wrong));
        let warnings = session.stage.warnings().join("\n");
        assert!(warnings.contains(expected), "{warnings}");
        assert_eq!(session.stage.palette.kinds.len(), kinds);
    }
}
