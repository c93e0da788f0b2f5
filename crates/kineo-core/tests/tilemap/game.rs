use super::*;
use kineo_core::math::{Rect, ivec2, vec2};
use kineo_core::scene::{Node, Sprite};
use kineo_core::tilemap::Tile;

#[test]
fn maps_layers_and_objects_are_nodes_with_their_properties() {
    let mut stage = Stage::new("town.tmx");
    let map = stage.preview.scene.peek(stage.root);
    assert_eq!((map.properties().str("music"), map.find("nothing")), (Some("calm"), None));
    let objects = map.objects();
    assert_eq!(
        objects.iter().map(|object| object.name.as_str()).collect::<Vec<_>>(),
        ["crate", "pond", "yard", "bean"]
    );
    assert_eq!((objects[0].class.as_str(), objects[0].properties.int("gold")), ("Wall", Some(7)));
    assert_eq!(stage.node("actors").map_layer().unwrap().name, "actors");
    assert_eq!(
        (stage.node("crate").id(), stage.node("crate").position()),
        (objects[0].node, vec2(64.0, 32.0))
    );

    assert_eq!(stage.pixel(74, 10), face(0));
    stage.node("crate").remove();
    assert_eq!(stage.pixel(74, 10), [0, 0, 128, 255]);
    let root = stage.root;
    stage.scene().remove(root);
    assert!(stage.scene().is_empty());
}

#[test]
fn a_sprite_in_an_object_layer_walks_behind_and_in_front_of_its_objects() {
    let mut stage = Stage::new("town.tmx");
    let image = stage.node("crate").image().unwrap();
    let hero =
        stage.node("actors").add_child(Sprite::new(image).at(64.0, 31.0).anchor(0.0, 1.0).tint(Color::BLACK));
    assert_eq!(stage.pixel(74, 10), face(0));
    stage.scene().node(hero).teleport(vec2(64.0, 33.0));
    assert_eq!(stage.pixel(74, 10), [0, 0, 0, 255]);
}

#[test]
fn shapes_know_their_bounds_and_their_insides() {
    let mut stage = Stage::new("town.tmx");
    let cases = [
        ("crate", Rect::new(64.0, 0.0, 32.0, 32.0), vec2(65.0, 1.0), vec2(65.0, 33.0)),
        ("pond", Rect::new(-10.0, 50.0, 20.0, 40.0), vec2(0.0, 88.0), vec2(-9.0, 51.0)),
        ("yard", Rect::new(100.0, 60.0, 20.0, 20.0), vec2(104.0, 74.0), vec2(112.0, 72.0)),
        ("bean", Rect::new(0.0, 100.0, 10.0, 30.0), vec2(0.5, 106.0), vec2(0.5, 101.0)),
    ];
    for (name, bounds, inside, outside) in cases {
        let object = stage.node(name).object().unwrap();
        let shape = object.shape();
        assert!(
            shape.bounds().min.abs_diff_eq(bounds.min, 1e-3)
                && shape.bounds().max.abs_diff_eq(bounds.max, 1e-3)
        );
        assert!(shape.contains(inside) && !shape.contains(outside), "{name}");
    }
}

#[test]
fn collision_shapes_are_placed_and_flipped_with_their_tile() {
    let mut stage = Stage::new("town.tmx");
    let ground = stage.node("ground");
    let tiles = ground.tiles().unwrap();
    let boxes = |cell| tiles.collision(cell).map(|shape| shape.bounds()).collect::<Vec<_>>();
    assert_eq!(boxes(ivec2(0, 0)), [Rect::new(2.0, 4.0, 10.0, 6.0)]);
    assert_eq!(boxes(ivec2(2, 3)), [Rect::new(84.0, 100.0, 10.0, 6.0)]);
    assert_eq!(boxes(ivec2(1, 1)), []);
    assert_eq!(tiles.details(tiles.tile(ivec2(2, 3))).unwrap().class, "Wall");
}

#[test]
fn a_changed_tile_shows_at_once_even_beyond_the_map_and_leaves_the_asset_alone() {
    let mut stage = Stage::new("town.tmx");
    stage.scroll_to(vec2(-64.0, 0.0));
    assert_eq!([stage.pixel(10, 10), stage.pixel(74, 10)], [[0; 4], face(0)]);
    let mut ground = stage.node("ground");
    let tiles = ground.tiles_mut().unwrap();
    tiles.set_tile(tiles.cell_at(vec2(-40.0, 5.0)), tiles.find_tile("town", 0).unwrap());
    tiles.set_tile(ivec2(0, 0), Tile::EMPTY);
    assert_eq!((tiles.iter().count(), tiles.cell_center(ivec2(-2, 0))), (3, vec2(-48.0, 16.0)));
    assert_eq!([stage.pixel(10, 10), stage.pixel(74, 10)], [face(0), [0, 0, 128, 255]]);

    let Asset::Map(map) = stage.asset else { panic!() };
    stage.root = stage.scene().add(TileMap::new(map));
    assert_eq!(stage.node("ground").tiles().unwrap().tile(ivec2(0, 0)), Tile::new(1));
}

#[test]
#[should_panic = "in none of the layer's tilesets"]
fn a_tile_that_does_not_exist_cannot_be_set() {
    Stage::new("town.tmx").node("ground").tiles_mut().unwrap().set_tile(ivec2(0, 0), Tile::new(3));
}

#[test]
fn setting_a_tile_replaces_an_ldtk_stack() {
    let mut stage = Stage::new("cave.ldtk");
    let mut rocks = stage.node("Rocks");
    let tiles = rocks.tiles_mut().unwrap();
    assert_eq!(tiles.stack(ivec2(0, 0)).collect::<Vec<_>>(), [Tile::new(1), Tile::new(2)]);
    tiles.set_tile(ivec2(0, 0), Tile::new(1));
    assert_eq!((tiles.iter().count(), tiles.tile(ivec2(1, 0))), (2, Tile::new(1)));
    assert_eq!(stage.pixel(10, 10), face(0));
    assert_eq!(stage.node("Water").tiles().unwrap().value(ivec2(1, 0)), 1);
}

#[test]
fn parallax_multiplies_through_groups_and_vanishes_at_the_maps_own_origin() {
    let mut stage = Stage::new("town.tmx");
    let Asset::Map(map) = stage.asset else { panic!() };
    stage.root = stage.scene().add(Node::new(TileMap::new(map)).at(1000.0, 0.0));
    for (camera, far, farther) in [(1040.0, 1000.0, 1003.0), (1140.0, 1050.0, 1078.0)] {
        stage.scene().camera.teleport(vec2(camera, 500.0));
        assert_eq!(stage.node("far").world_position(), vec2(far, 0.0));
        assert_eq!(stage.node("farther").world_position(), vec2(farther, 0.0));
    }
}
