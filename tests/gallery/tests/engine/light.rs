//! Lights and shadows, on every renderer that needs no browser.

use crate::{Renderers, stage};
use gallery::shading::*;
use gallery::*;
use kineo::prelude::*;
use kineo::tilemap::Layout;
use kineo::{Harness, Rng, Screenshot};

/// A white floor under a lighting with no ambient light.
struct Room {
    game: Harness,
    renderers: Renderers,
    lit: NodeId,
    white: Texture,
}

impl Room {
    fn new() -> Room {
        let mut game = stage();
        let white = game.cx().assets.texture(1, 1, &[255; 4]);
        let lit = game.cx().scene.add(Lighting::new(Color::BLACK));
        game.cx().scene.add(Sprite::new(white.image()).at(160.0, 120.0).scale(400.0, 400.0).parent(lit));
        Room { game, renderers: Renderers::new(), lit, white }
    }

    fn add(&mut self, node: impl Spawn) -> NodeMut<'_> {
        let id = self.game.cx().scene.add(node);
        self.game.cx().scene.node(id)
    }

    fn draw(&mut self) -> Vec<Screenshot> {
        self.renderers.draw(&mut self.game)
    }
}

/// So large that it is almost even across the view.
fn sun() -> Light {
    Light::point(1000.0).intensity(2.0)
}

#[track_caller]
fn assert_red(pictures: &[Screenshot], [x, y]: [u32; 2], expected: std::ops::RangeInclusive<u8>) {
    for (number, picture) in pictures.iter().enumerate() {
        let red = picture.pixel(x, y)[0];
        assert!(expected.contains(&red), "picture {number} has {red} at {x}, {y}, not {expected:?}");
    }
}

#[test]
fn every_lit_scene_is_the_same_on_every_renderer() {
    for (name, _) in LIGHT_SCENES {
        let (mut game, mut renderers) =
            (Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, name)), Renderers::new());
        for (width, height) in [(320, 240), (960, 720)] {
            game.resize(width, height);
            let pictures = renderers.draw(&mut game);
            for (number, picture) in pictures.iter().enumerate() {
                let off = pictures[0].difference(picture, LIGHT_CHANNEL_TOLERANCE);
                let file = format!("{}/{name}-{number}.png", env!("CARGO_TARGET_TMPDIR"));
                assert!(
                    off <= LIGHT_PIXEL_TOLERANCE || picture.save(&file).is_err(),
                    "{off} of {file} is off"
                );
            }
        }
    }
}

#[test]
fn a_light_fades_to_the_ambient_colour_at_its_radius() {
    let mut room = Room::new();
    room.game.cx().scene.node(room.lit).lighting_mut().unwrap().ambient = Color::hex(0x20_4060);
    let light = room.add(Node::new(Light::point(80.0).intensity(0.5)).at(100.5, 100.5)).id();
    let pictures = room.draw();
    assert_red(&pictures, [100, 100], 157..=161);
    assert_red(&pictures, [140, 100], 101..=106);
    pictures.iter().for_each(|picture| assert_eq!(picture.pixel(185, 100), [0x20, 0x40, 0x60, 255]));

    room.game.cx().scene.node(light).set_position(vec2(240.5, 100.5));
    let pictures = room.draw();
    assert_red(&pictures, [100, 100], 0x20..=0x20);
    assert_red(&pictures, [240, 100], 157..=161);
    room.game.cx().scene.node(light).set_visible(false);
    assert_red(&room.draw(), [240, 100], 0x20..=0x20);
}

#[test]
fn a_cone_turns_with_its_node() {
    let mut room = Room::new();
    room.add(Node::new(Light::cone(1000.0, 1.0)).at(160.0, 120.0).rotation(std::f32::consts::FRAC_PI_2));
    let pictures = room.draw();
    assert_red(&pictures, [160, 200], 245..=255);
    [[160, 40], [240, 120], [220, 190]].into_iter().for_each(|point| assert_red(&pictures, point, 0..=0));
}

#[test]
fn a_shadow_starts_behind_its_occluder_and_softens_with_distance() {
    let mut room = Room::new();
    room.add(Node::new(Light::point(400.0).intensity(4.0).softness(6.0)).at(20.0, 120.0));
    room.add(Node::empty().at(60.0, 120.0)).set_occluder(Occluder::rect(Rect::new(0.0, 0.0, 30.0, 200.0)));
    let pictures = room.draw();
    assert_red(&pictures, [70, 140], 255..=255);
    assert_red(&pictures, [96, 160], 0..=0);
    for picture in &pictures {
        let penumbra = |x| (0..240).filter(|&y| (8..248).contains(&picture.pixel(x, y)[0])).count();
        assert!(
            penumbra(260) > 2 * penumbra(110) && penumbra(110) > 0,
            "{} {}",
            penumbra(260),
            penumbra(110)
        );
    }
}

#[test]
fn hard_shadows_fall_where_rays_say_they_do() {
    let (mut rng, center) = (Rng::new(7), vec2(160.0, 120.0));
    for _ in 0..6 {
        let (mut room, mut discs) = (Room::new(), Vec::new());
        room.add(Node::new(Light::point(240.0).intensity(30.0).softness(0.0)).position(center));
        for _ in 0..7 {
            let (at, flip) =
                (math::rotation(rng.range(0.0..6.3)) * vec2(rng.range(25.0..90.0), 0.0), rng.chance(0.5));
            let node = Node::empty().position(center + at).scale(if flip { -2.0 } else { 2.0 }, 2.0);
            room.add(node).set_occluder(Occluder::circle(6.0));
            discs.push(at);
        }
        let pictures = room.draw();
        for _ in 0..400 {
            let pixel = [rng.below(320), rng.below(240)];
            let point = UVec2::from(pixel).as_vec2() + 0.5 - center;
            let miss = |disc: &Vec2| {
                disc.distance(point * (disc.dot(point) / point.length_squared()).clamp(0.0, 1.0))
            };
            let nearest = discs.iter().map(miss).fold(f32::MAX, f32::min);
            if nearest > 18.0 {
                assert_red(&pictures, pixel, 255..=255);
            } else if nearest < 8.0 && discs.iter().all(|disc| disc.distance(point) > 16.0) {
                assert_red(&pictures, pixel, 0..=0);
            }
        }
    }
}

#[test]
fn a_shape_does_not_block_the_light_inside_it() {
    let mut room = Room::new();
    room.add(Node::new(sun()).at(160.0, 120.0)).set_occluder(Occluder::circle(30.0));
    assert_red(&room.draw(), [10, 10], 255..=255);
}

#[test]
fn no_light_leaves_a_room_of_tiles_until_a_wall_is_opened() {
    for layout in
        [Grid::orthogonal(16.0, 16.0).layout, Layout::Oblique { skew: [3.0, 0.0], order: Default::default() }]
    {
        let mut room = Room::new();
        let mut walls =
            TileLayer::from_sheet(&room.game.cx().assets, Grid { cell_size: [16.0; 2], layout }, CLOCK);
        walls.fill(ivec2(5, 4), ivec2(7, 7), |_| Tile::new(1));
        walls.fill(ivec2(6, 5), ivec2(5, 5), |_| Tile::EMPTY);
        let [middle, outside] = [8, 15].map(|x| walls.cell_center(ivec2(x, 7)));
        room.add(Node::new(Light::point(300.0).intensity(4.0)).position(middle));
        let walls = room.add(walls).set_occluder(Occluder::tiles()).id();
        for picture in room.draw() {
            let is_outside = |at: &u32| !(78..232).contains(&(at % 320)) || !(60..180).contains(&(at / 320));
            assert!((0..320 * 240).filter(is_outside).all(|at| picture.pixels()[at as usize][0] <= 4));
        }
        room.game.cx().scene.node(walls).tiles_mut().unwrap().set_tile(ivec2(11, 7), Tile::EMPTY);
        assert_red(&room.draw(), outside.as_uvec2().into(), 255..=255);
    }
}

#[test]
fn a_normal_map_brightens_the_side_that_faces_the_light_however_it_is_turned() {
    let mut room = Room::new();
    let assets = room.game.cx().assets.clone();
    let (grey, facing_right) =
        (assets.texture(1, 1, &[100, 100, 100, 255]), assets.texture(1, 1, &[218, 128, 218, 255]));
    let mut lit = room.game.cx().scene.node(room.lit);
    lit.lighting_mut().unwrap().add_normal_map(&assets, grey.image(), facing_right.image());
    room.add(Node::new(Light::point(5000.0)).at(600.0, 120.0));
    let sprite = Sprite::new(grey.image()).scale(30.0, 30.0).parent(room.lit);
    room.add(sprite.at(40.0, 120.0));
    room.add(sprite.at(100.0, 120.0).flip(Flip::X));
    room.add(sprite.at(160.0, 120.0).rotation(std::f32::consts::FRAC_PI_2));
    room.add(sprite.at(220.0, 120.0));
    room.add(
        Sprite::new(room.white.image())
            .at(220.0, 120.0)
            .scale(10.0, 10.0)
            .tint(Color::hex(0x64_6464))
            .parent(room.lit),
    );
    let pictures = room.draw();
    for (x, expected) in [(40, 142..=148), (100, 51..=57), (160, 95..=102), (220, 95..=102)] {
        assert_red(&pictures, [x, 120], expected);
    }
}

/// A white view with a tile at cell 2, 2, which is opaque from 32, 32 to 48, 48.
fn shaded(shadow: DropShadow) -> (Harness, NodeId) {
    let mut game = stage();
    let mut tiles = TileLayer::from_sheet(&game.cx().assets, Grid::orthogonal(16.0, 16.0), GREEN_TILES);
    tiles.set_tile(ivec2(2, 2), GREEN_TILE);
    let scene = &mut game.cx().scene;
    scene.background = Color::WHITE;
    let node = scene.add(Node::new(tiles).filter(Filter::Nearest));
    scene.node(node).set_drop_shadow(shadow.color(Color::BLACK));
    (game, node)
}

#[test]
fn a_drop_shadow_stretches_or_floats_to_its_offset() {
    let shadow = DropShadow::new(vec2(100.0, 50.0));
    for (shadow, between) in [(shadow, 0), (shadow.floating(), 255)] {
        let pictures = Renderers::new().draw(&mut shaded(shadow).0);
        for (point, red) in
            [([90, 65], between), ([133, 83], 0), ([147, 97], 0), ([148, 98], 255), ([31, 31], 255)]
        {
            assert_red(&pictures, point, red..=red);
        }
        pictures.iter().for_each(|picture| assert_eq!(picture.pixel(47, 47), [0, 255, 0, 255]));
    }
}

#[test]
fn a_drop_shadow_is_baked_once_and_follows_edits() {
    let (mut game, node) = shaded(DropShadow::new(vec2(20.0, 20.0)).blur(4.0));
    let writes = |game: &mut Harness| {
        game.run_ticks(1);
        game.cx().scene.camera.position.x += 1.0;
        game.frame(|frame| frame.textures.iter().map(|texture| texture.version).sum::<u32>()).unwrap()
    };
    let baked = writes(&mut game);
    game.cx().scene.node(node).tiles_mut().unwrap().set_tile(ivec2(400, 2), GREEN_TILE);
    (0..20).for_each(|_| assert_eq!(writes(&mut game), baked));

    game.cx().scene.camera.teleport(vec2(160.0, 120.0));
    game.cx()
        .scene
        .node(node)
        .tiles_mut()
        .unwrap()
        .fill(ivec2(2, 2), ivec2(9, 1), |cell| if cell.x == 10 { GREEN_TILE } else { Tile::EMPTY });
    game.run_ticks(1);
    let picture = [game.screenshot()];
    assert_red(&picture, [58, 58], 255..=255);
    assert_red(&picture, [186, 58], 0..=0);

    game.cx().scene.node(node).set_drop_shadow(None);
    assert_red(&[game.screenshot()], [186, 58], 255..=255);
}
