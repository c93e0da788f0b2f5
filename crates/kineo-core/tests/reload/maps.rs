//! Maps that are in the scene.

use super::*;
use kineo_core::math::{ivec2, vec2};
use kineo_core::scene::NodeId;
use kineo_core::tilemap::{Tile, TileMap};
use kineo_fx::light::NodeLights;
use kineo_pack::Map;

fn map(layers: &[String]) -> String {
    format!(
        r#"<map version="1.8" orientation="orthogonal" tilewidth="8" tileheight="8" width="3" height="1">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>{}</map>"#,
        layers.concat()
    )
}

fn tiles(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="1"><data encoding="csv">{cells}</data></layer>"#)
}

/// Red tiles, each with its id and its x.
fn objects(objects: &[(u32, u32)]) -> String {
    let object = |(id, x): &(u32, u32)| {
        format!(r#"<object id="{id}" name="o{id}" gid="1" x="{x}" y="24" width="8" height="8"/>"#)
    };
    format!(r#"<objectgroup name="things">{}</objectgroup>"#, objects.iter().map(object).collect::<String>())
}

fn play(layers: &[String]) -> (Running, NodeId) {
    let files = [("m.tmx", &map(layers).into_bytes()[..]), ("t.png", &strip(8, &[RED, GREEN, BLUE]))];
    let mut game = Running::new(&files, &[r#""m.tmx""#]);
    let handle = Map(game.handle("m.tmx"));
    let root = game.scene().add(TileMap::new(handle));
    (game, root)
}

fn row(game: &mut Running) -> [Rgba; 3] {
    [4, 12, 20].map(|x| game.pixel(x, 4))
}

#[test]
fn a_layer_shows_the_edited_cells_and_keeps_those_that_the_game_set() {
    let (mut game, root) = play(&[tiles("ground", "1,1,1")]);
    let ground = game.scene().peek(root).find("ground").unwrap();
    game.scene().node(ground).tiles_mut().unwrap().set_tile(ivec2(2, 0), Tile::EMPTY);
    assert_eq!(row(&mut game), [RED, RED, NOTHING]);

    game.save("m.tmx", map(&[tiles("ground", "1,3,1")]));
    assert_eq!(row(&mut game), [RED, BLUE, NOTHING]);
    assert_eq!(game.scene().peek(ground).tiles().unwrap().tile(ivec2(1, 0)), Tile::new(3));
    game.save("t.png", strip(8, &[WHITE, GREEN, BLUE]));
    assert_eq!(row(&mut game), [WHITE, BLUE, NOTHING]);
}

#[test]
fn layers_are_added_reordered_and_deleted() {
    let (mut game, _) = play(&[tiles("a", "1,1,0")]);
    game.save("m.tmx", map(&[tiles("b", "0,2,2"), tiles("a", "1,1,0")]));
    assert_eq!(row(&mut game), [RED, RED, GREEN]);
    game.save("m.tmx", map(&[tiles("a", "1,1,0"), tiles("b", "0,2,2")]));
    assert_eq!(row(&mut game), [RED, GREEN, GREEN]);
    game.save("m.tmx", map(&[tiles("b", "0,2,2")]));
    assert_eq!(row(&mut game), [NOTHING, GREEN, GREEN]);
}

#[test]
fn objects_follow_the_editor_where_it_changed_them_and_the_game_elsewhere() {
    let (mut game, root) = play(&[objects(&[(1, 0), (2, 8), (3, 16), (4, 24)])]);
    let [walker, taken, moved, deleted] =
        ["o1", "o2", "o3", "o4"].map(|name| game.scene().peek(root).find(name).unwrap());
    game.scene().node(walker).translate(vec2(0.0, 20.0));
    game.scene().remove(taken);

    game.save("m.tmx", map(&[objects(&[(1, 0), (2, 8), (3, 40), (5, 48)])]));
    let names: Vec<_> = game.scene().peek(root).objects().iter().map(|object| object.name.clone()).collect();
    assert_eq!(names, ["o1", "o3", "o5"]);
    assert_eq!(
        [walker, moved].map(|id| game.scene().peek(id).position()),
        [vec2(0.0, 44.0), vec2(40.0, 24.0)]
    );
    assert!(game.scene().contains(deleted));
    assert_eq!([12, 20, 28, 44, 52].map(|x| game.pixel(x, 20)), [NOTHING, NOTHING, NOTHING, RED, RED]);
}

#[test]
fn the_lights_that_a_map_declares_come_and_go_with_it() {
    let night = r##"<properties><property name="ambient" type="color" value="#000000"/></properties>"##;
    let lamp = r#"<objectgroup><object id="1" x="4" y="4">
        <properties><property name="light" type="float" value="12"/></properties></object></objectgroup>"#;
    let (mut game, root) = play(&[tiles("a", "1,1,1")]);
    game.scene().node(root).show_map_lights();
    let mut lit_cells = |more: &[&str]| {
        game.save("m.tmx", map(&[tiles("a", "1,1,1"), more.concat()]));
        game.preview.tick(0.0);
        row(&mut game).map(|pixel| pixel[0] > 200)
    };
    assert_eq!(lit_cells(&[night]), [false; 3]);
    assert_eq!(lit_cells(&[night, lamp]), [true, false, false]);
    assert_eq!(lit_cells(&[night]), [false; 3]);
    assert_eq!(lit_cells(&[]), [true; 3]);
}
