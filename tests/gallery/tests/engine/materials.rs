//! Materials, on every renderer that needs no browser.

use crate::{Renderers, assert_alike, stage};
use gallery::shading::*;
use gallery::*;
use kineo::prelude::*;
use kineo::{Harness, Screenshot};

const BACKGROUND: [u8; 4] = [0x20, 0x28, 0x38, 255];

/// A white square from 0, 0 to 20, 20.
fn square(game: &mut Harness) -> (NodeId, Texture) {
    let white = game.cx().assets.texture(1, 1, &[255; 4]);
    (game.cx().scene.add(Sprite::new(white.image()).at(10.0, 10.0).scale(20.0, 20.0)), white)
}

fn copy(game: &mut Harness, gain: Color) -> Material {
    Material::new(&game.cx().assets, COPY).with(GAIN, gain)
}

#[track_caller]
fn assert_pixel(pictures: &[Screenshot], [x, y]: [u32; 2], expected: [u8; 4]) {
    pictures.iter().for_each(|picture| assert_eq!(picture.pixel(x, y), expected, "at {x}, {y}"));
}

#[test]
fn desktop_shaders_draw_what_their_twins_in_rust_do() {
    for (name, _) in MATERIAL_SCENES {
        let pictures =
            Renderers::new().draw(&mut Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, name)));
        pictures[1..].iter().for_each(|picture| assert_alike(name, &pictures[0], picture));
    }
}

#[test]
fn a_changed_uniform_shows_in_the_next_frame_of_its_own_material_alone() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    let ((first, _white), (second, _also_white)) = (square(&mut game), square(&mut game));
    let red = copy(&mut game, Color::hex(0xff_0000));
    game.cx().scene.node(first).set_material(red.clone());
    game.cx().scene.node(second).set_material(red).translate(vec2(20.0, 0.0));
    assert_pixel(&renderers.draw(&mut game)[1..], [5, 5], [255, 0, 0, 255]);

    game.cx().scene.node(first).material_mut().unwrap().set(GAIN, [0.0, 0.0, 1.0, 1.0]);
    let pictures = renderers.draw(&mut game);
    assert_pixel(&pictures[1..], [5, 5], [0, 0, 255, 255]);
    assert_pixel(&pictures[1..], [25, 5], [255, 0, 0, 255]);

    game.cx().scene.node(first).remove_material();
    assert_pixel(&renderers.draw(&mut game), [5, 5], [255; 4]);
}

#[test]
fn a_shader_that_uses_time_moves_by_itself() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    let wave = Material::new(&game.cx().assets, WAVE);
    let sprite = game.cx().scene.add(Sprite::new(F).at(160.0, 120.0).scale(8.0, 8.0));
    game.cx().scene.node(sprite).set_material(wave);
    let before = renderers.draw(&mut game);
    game.run_ticks(30);
    let after = renderers.draw(&mut game);
    assert_eq!(before[0].difference(&after[0], 0), 0.0);
    (1..after.len()).for_each(|gl| assert!(before[gl].difference(&after[gl], 8) > 0.005));
}

#[test]
fn a_shader_can_draw_where_packing_trimmed_the_image() {
    let mut renderers = Renderers::new();
    let mut game = stage();
    let outline = Material::new(&game.cx().assets, OUTLINE).with(OUTLINE_SIZE, game.cx().assets.size(F));
    let sprite = game.cx().scene.add(Sprite::new(F).at(160.0, 120.0).scale(4.0, 4.0).filter(Filter::Nearest));
    let inked = |picture: &Screenshot| {
        let bounds = |pixels: &mut dyn Iterator<Item = usize>| {
            pixels
                .map(|at| vec2((at % 320) as f32, (at / 320) as f32))
                .fold(Rect::NOWHERE, |all, point| all.union(Rect { min: point, max: point }))
        };
        bounds(&mut (0..320 * 240).filter(|&at| picture.pixels()[at] != BACKGROUND))
    };
    game.cx().scene.node(sprite).set_material(outline.edges(Edges::Transparent));
    let pictures = renderers.draw(&mut game);
    pictures[1..].iter().for_each(|picture| assert_eq!(inked(picture), inked(&pictures[0]).grown(4.0)));
}

#[test]
fn a_vertex_shader_moves_corners_in_their_nodes_coordinates() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    let (node, _white) = square(&mut game);
    let moved = Material::new(&game.cx().assets, MOVED).with(MOVED_BY, vec2(2.0, 1.0));
    game.cx().scene.node(node).set_material(moved);
    let pictures = &renderers.draw(&mut game)[1..];
    for (point, color) in
        [([39, 30], BACKGROUND), ([40, 20], [255; 4]), ([59, 39], [255; 4]), ([59, 40], BACKGROUND)]
    {
        assert_pixel(pictures, point, color);
    }
}

#[test]
fn a_material_shades_meshes_and_what_follows_a_nested_one() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    let (root, _white) = square(&mut game);
    let (red, blue) = (copy(&mut game, Color::hex(0xff_0000)), copy(&mut game, Color::hex(0x00_00ff)));
    let mesh = MeshBuilder::new().fill(&Outline::circle(Vec2::ZERO, 0.4), Color::WHITE).build();
    let scene = &mut game.cx().scene;
    let meshes = [1.0, 2.0, 3.0].map(|x| scene.add(Node::new(mesh.clone()).at(x, 0.0).parent(root)));
    scene.node(root).set_material(red);
    scene.node(meshes[1]).set_material(blue);
    let pictures = &renderers.draw(&mut game)[1..];
    for (x, color) in
        [(10, [255, 0, 0, 255]), (30, [255, 0, 0, 255]), (50, [0, 0, 255, 255]), (70, [255, 0, 0, 255])]
    {
        assert_pixel(pictures, [x, 10], color);
    }
}

#[test]
fn a_pass_shades_the_picture_but_not_the_screen_layer() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    let ((_, _white), (label, _also_white)) = (square(&mut game), square(&mut game));
    game.cx().scene.node(label).set_layer(LayerId::SCREEN).translate(vec2(20.0, 0.0));
    let green = Color::hex(0x00_ff00);
    let pass = copy(&mut game, green).stand_in(StandIn::Tint(green));
    game.cx().scene.passes().push(pass);
    let pictures = renderers.draw(&mut game);
    assert_pixel(&pictures, [5, 5], [0, 255, 0, 255]);
    assert_pixel(&pictures, [25, 5], [255; 4]);
    assert_pixel(&pictures, [5, 230], [0, 0x28, 0, 255]);
}

#[test]
fn without_gl_a_material_draws_its_stand_in() {
    let mut game = stage();
    let (node, _white) = square(&mut game);
    let (blue, plain) = (game.cx().assets.texture(1, 1, &[0, 0, 255, 255]), copy(&mut game, Color::BLACK));
    let reddening = plain.clone().stand_in(StandIn::Tint(Color::hex(0xff_0000)));
    for (stand_in, expected) in [
        (StandIn::Plain, [255; 4]),
        (StandIn::Hidden, BACKGROUND),
        (StandIn::Tint(Color::hex(0x00_ff00)), [0, 255, 0, 255]),
        (StandIn::Image(blue.image()), [0, 0, 255, 255]),
        (StandIn::Pass(std::rc::Rc::new(reddening)), [255, 0, 0, 255]),
    ] {
        game.cx().scene.node(node).set_material(plain.clone().stand_in(stand_in));
        let picture = [game.screenshot()];
        assert_pixel(&picture, [19, 19], expected);
        assert_pixel(&picture, [20, 20], BACKGROUND);
    }
}

#[test]
#[should_panic(expected = "from another shader")]
fn a_uniform_of_another_shader_is_refused() {
    Material::new(&stage().cx().assets, WAVE).set(GAIN, Color::WHITE);
}
