//! From saved maps and scenes to bodies, and back.

use crate::support::*;
use kineo_bake::Asset;
use kineo_core::assets::{Assets, Delivery, Request};
use kineo_core::frame::Texels;
use kineo_core::math::{Vec2, ivec2, vec2};
use kineo_core::scene::{NodeId, Scene};
use kineo_core::tilemap::{Grid, Layout, Stagger, Tile, TileLayer, TileMap};
use kineo_core::{Config, Preview, Rng};
use kineo_sim::collision::{Body, Shape, Solid, Targets, TileShapes, World};
use kineo_sim::path::Pathfinder;

fn yard() -> (Scene, NodeId) {
    open("tests/sim/files/yard.tmx")
}

fn open(path: &str) -> (Scene, NodeId) {
    let baked = kineo_bake::bake_file(format!("{}/{path}", env!("CARGO_MANIFEST_DIR")), None).unwrap();
    let assets = Assets::open(&baked.files[0]).unwrap();
    while let Some(request) = assets.next_request() {
        match request {
            Request::Bytes(file) => assets.deliver(file, Delivery::Bytes(baked.files[file as usize].clone())),
            Request::Page(file) | Request::Release(file) => {
                assets.deliver(file, Delivery::Page(Texels::Memory(Default::default())))
            }
        };
    }
    let Asset::Map(map) = baked.asset else { panic!("it is a map") };
    let mut scene = Preview::new(&Config::new("", 64, 64), assets).scene;
    let root = scene.add(TileMap::new(map));
    (scene, root)
}

fn ground() -> TileLayer {
    let (scene, root) = yard();
    scene.peek(scene.peek(root).find("ground").unwrap()).tiles().unwrap().clone()
}

#[test]
fn tiles_have_the_shapes_and_properties_that_the_editor_gave_them() {
    let (mut world, mut layer) = (World::new(), ground());
    let map = world.add(Body::tiles(TileShapes::from_layer(&layer)).at(0.0, 100.0));
    let surface = |world: &World, x: f32, from: f32, to: f32| {
        let hit = world.cast_ray(vec2(x, 100.0 + from), vec2(x, 100.0 + to), Targets::ALL);
        hit.map(|hit| (hit.point.y - 100.0).round())
    };
    let tops = [8.0, 20.0, 36.0, 56.0, 72.0, 88.0, 104.0, 120.0].map(|x| surface(&world, x, 0.0, 50.0));
    assert_eq!(tops, [Some(16.0), Some(28.0), Some(20.0), Some(16.0), None, Some(20.0), Some(26.0), None]);
    assert_eq!([8.0, 56.0].map(|x| surface(&world, x, 50.0, 0.0)), [Some(32.0), None]);

    layer.set_tile(ivec2(0, 1), Tile::EMPTY);
    layer.set_tile(ivec2(90, 0), Tile::new(1));
    for cell in [ivec2(0, 1), ivec2(90, 0)] {
        world[map].tiles.as_mut().unwrap().copy_cell(&layer, cell);
    }
    world.step(DT);
    assert_eq!([8.0, 1448.0].map(|x| surface(&world, x, -9.0, 50.0)), [None, Some(0.0)]);
}

#[test]
fn an_int_grid_is_solid_wherever_it_has_a_value() {
    let (scene, root) = open("../kineo-core/tests/tilemap/files/cave.ldtk");
    let is_int_grid =
        |&node: &NodeId| scene.peek(node).tiles().is_some_and(|tiles| !tiles.value_names().is_empty());
    let node = scene.peek(scene.peek(root).descendants().find(is_int_grid).unwrap());
    let (layer, mut solid) = (node.tiles().unwrap(), 0);
    let shapes = TileShapes::from_layer(layer);
    for cell in (0..1600).map(|index| ivec2(index % 40, index / 40) - 2) {
        assert_eq!(shapes.is_empty(cell), layer.value(cell) == 0);
        solid += u32::from(!shapes.is_empty(cell));
    }
    assert!(solid > 0);
}

#[test]
fn the_shapes_of_an_object_cover_its_outline() {
    let (rng, (scene, root)) = (&mut Rng::new(1), yard());
    for object in scene.peek(root).objects() {
        let pieces = Shape::from_map(object.shape());
        for at in (0..2000).map(|_| point(rng, 45.0)) {
            let gaps = pieces.iter().map(|piece| Shape::default().distance(at, piece, Vec2::ZERO));
            let gap = gaps.fold(f32::MAX, f32::min);
            assert!(gap.abs() < 0.5 || (gap < 0.0) == object.shape().contains(at), "{} at {at}", object.name);
        }
    }
}

#[test]
fn full_cells_cover_their_own_ground_in_every_layout() {
    let (rng, stagger) = (&mut Rng::new(2), Stagger { columns: true, even: true });
    for layout in [
        Grid::orthogonal(1.0, 1.0).layout,
        Layout::Oblique { skew: [6.0, 0.0], order: Default::default() },
        Layout::Isometric { origin_x: 64.0 },
        Layout::Staggered(stagger),
        Layout::Staggered(Stagger::default()),
        Layout::Hexagonal { stagger, side: 16.0 },
        Layout::Hexagonal { stagger: Stagger::default(), side: 12.0 },
    ] {
        let (grid, mut world) = (Grid { cell_size: [32.0, 24.0], layout }, World::new());
        let (mut shapes, mut separate) = (TileShapes::new(grid), Vec::new());
        for cell in (0..60).map(|_| point(rng, 8.0).as_ivec2()) {
            shapes.set(cell, Solid::Full);
            let (mut one, mut own) = (TileShapes::new(grid), World::new());
            one.set(cell, Solid::Full);
            own.add(Body::tiles(one));
            separate.push(own);
        }
        world.add(Body::tiles(shapes.clone()));
        for _ in 0..300 {
            let (from, to) = (point(rng, 300.0), point(rng, 300.0));
            assert_eq!(
                world.body_at(to, Targets::ALL).is_none(),
                shapes.is_empty(grid.cell_at(to.into()).into())
            );
            let distance =
                |world: &World| world.cast_ray(from, to, Targets::ALL).map_or(1e9, |hit| hit.distance);
            assert!((distance(&world) - separate.iter().map(distance).fold(1e9, f32::min)).abs() < 0.05);
        }
    }
}

#[test]
fn paths_on_a_layer_keep_to_its_tiles() {
    let mut finder = Pathfinder::for_tiles(&ground());
    assert_eq!(finder.reachable(ivec2(0, 1), 99.0, |_| Some(1)).len(), 7);
    assert!(finder.contains(ivec2(6, 1)) && !finder.contains(ivec2(0, 0)));
}

#[test]
fn nodes_follow_their_bodies_and_go_with_them() {
    let ((mut scene, _), mut world) = (yard(), World::new());
    let [node, gone] = [(); 2].map(|()| scene.add(()));
    let ball = world.add(Body::dynamic(Shape::circle(1.0)).velocity(vec2(60.0, 0.0)).node(node));
    world.add(Body::dynamic(Shape::circle(1.0)).at(0.0, 9.0).node(gone));
    scene.remove(gone);
    run(&mut world, 10);
    world.place_nodes(&mut scene);
    assert_near(scene.peek(node).position(), vec2(10.0, 0.0), 1e-3);
    world.remove_with_node(ball, &mut scene);
    assert!(!scene.contains(node));
}

#[test]
fn a_node_glides_with_its_body_and_jumps_with_it() {
    let ((mut scene, _), mut world) = (yard(), World::new());
    let node = scene.add(());
    let ball = world.add(Body::dynamic(Shape::circle(2.0)).velocity(vec2(900.0, 0.0)).node(node));
    for (nudge, jumps) in [(0.0, false), (3.0, false), (-300.0, true), (0.0, false)] {
        scene.begin_tick();
        world[ball].position.x += nudge;
        run(&mut world, 1);
        world.place_nodes(&mut scene);
        assert_eq!(scene.peek(node).jumped(), jumps, "after a nudge of {nudge}");
    }
}
