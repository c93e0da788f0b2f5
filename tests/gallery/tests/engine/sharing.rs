//! Nodes that share draw calls, threads or pixels look as they do when each is drawn alone.

use crate::gl::{DRAWS, Headless};
use crate::{Renderers, assert_alike, stage};
use gallery::geometry::star;
use gallery::shading::{COPY, GAIN};
use gallery::{BUNDLE, CONFIG, DISC, F, Gallery, every_scene};
use kineo::prelude::*;
use kineo::{Harness, Screenshot};
use kineo_soft::Level;

/// Strews 300 nodes about. With `alone`, each has a clip that hides nothing, and so shares nothing.
fn strewn(seed: u64, alone: bool, add: &dyn Fn(&mut Context, &mut Rng) -> NodeId) -> Harness {
    let (mut game, mut rng) = (stage(), Rng::new(seed));
    for _ in 0..300 {
        let (node, holder) = (add(game.cx(), &mut rng), game.cx().scene.add(()));
        let place = vec2(rng.below(340 * 16) as f32, rng.below(260 * 16) as f32) / 16.0 - 10.0;
        game.cx().scene.node(node).set_parent(holder).set_position(place);
        if alone {
            game.cx().scene.node(holder).set_clip(Rect::new(-50.0, -50.0, 500.0, 500.0));
        }
    }
    game
}

fn draw_calls(game: &mut Harness) -> usize {
    let mut gl = Headless::desktop();
    DRAWS.set(0);
    game.frame(|frame| gl.draw(frame)).unwrap();
    DRAWS.get()
}

#[track_caller]
fn assert_shared(name: &str, most_calls: usize, add: &dyn Fn(&mut Context, &mut Rng) -> NodeId) {
    for seed in 0..3 {
        let [shared, alone] = [false, true].map(|alone| Renderers::new().draw(&mut strewn(seed, alone, add)));
        for (shared, alone) in shared.iter().zip(&alone) {
            assert_alike(name, alone, shared);
            assert!(alone.difference(shared, 2) < 0.001, "{name} with seed {seed}");
        }
        let calls = [false, true].map(|alone| draw_calls(&mut strewn(seed, alone, add)));
        assert!(calls[0] <= most_calls && calls[1] > 250, "{name} takes {calls:?} calls");
    }
}

fn tint(rng: &mut Rng) -> Color {
    Color::hex(rng.below(1 << 24)).with_alpha(0.8)
}

#[test]
fn sprites_with_mixed_blends_and_materials_are_regrouped() {
    assert_shared("coats", 120, &|cx, rng| {
        let sprite = Sprite::new([F, DISC][rng.below(2) as usize]).tint(tint(rng)).scale(0.4, 0.3);
        let sprite = cx.scene.add(sprite.rotation(rng.range(0.0..6.0)));
        let blend = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen][rng.below(4) as usize];
        let gain = [Color::WHITE, Color::hex(0xff_8000)][rng.below(2) as usize];
        match rng.below(2) {
            0 => cx.scene.node(sprite).set_blend(blend),
            _ => cx.scene.node(sprite).set_material(Material::new(&cx.assets, COPY).with(GAIN, gain)),
        };
        sprite
    });
}

#[test]
fn nodes_with_one_mesh_take_one_call() {
    let mesh = MeshBuilder::new().fill(&star(Vec2::ZERO, 9.0), Color::WHITE).build();
    assert_shared("meshes", 1, &|cx, rng| {
        cx.scene.add(Node::new(mesh.clone()).tint(tint(rng)).rotation(rng.range(0.0..6.0)).scale(1.0, 1.4))
    });
}

#[test]
fn ribbons_of_any_style_take_one_call() {
    assert_shared("ribbons", 1, &|cx, rng| {
        let style = RibbonStyle::new([1.0, rng.range(2.0..6.0)], tint(rng));
        let style = if rng.below(2) == 0 { style.glowing() } else { style };
        let points =
            Vec::from_iter((0..rng.below(3) + 2).map(|at| vec2(at as f32 * 9.0, rng.range(-6.0..6.0))));
        cx.scene.add(Node::new(Ribbon::new(style, points)).rotation(rng.range(0.0..6.0)))
    });
}

#[test]
fn software_copies_like_meshes_as_gl_draws_them() {
    let plate = Outline::rounded_rect(Rect::new(-8.0, -5.0, 16.0, 10.0), 3.0);
    let mesh =
        MeshBuilder::new().fill(&plate, Color::hex(0x3b_ceac)).stroke(&plate, 2.0, Color::WHITE).build();
    let mut game = strewn(1, false, &|cx, rng| {
        cx.scene.add(Node::new(mesh.clone()).opacity([1.0, 0.5][rng.below(2) as usize]))
    });
    let mut renderers = Renderers::new();
    for _ in 0..2 {
        let pictures = renderers.draw(&mut game);
        pictures[1..].iter().for_each(|picture| assert_alike("copies", &pictures[0], picture));
        game.cx().scene.camera.position.x += 3.0;
        game.run_ticks(1);
    }
}

#[test]
fn software_draws_a_mesh_of_thousands_of_corners_as_gl_does() {
    let mut builder = MeshBuilder::new();
    for number in 0..150 {
        let plate = Rect::new((number % 15 * 31 - 200) as f32, (number / 15 * 29 - 140) as f32, 24.0, 20.0);
        builder.fill(&Outline::rounded_rect(plate, 7.0), Color::hex(0x3b_ce00 + number as u32));
    }
    let mesh = builder.build();
    let mut game = Harness::with(CONFIG, BUNDLE, |cx| {
        cx.scene.add(Node::new(mesh).at(160.0, 120.0).rotation(0.3));
        Gallery::default()
    });
    let pictures = Renderers::new().draw(&mut game);
    assert!(pictures[0].rgba.chunks(4).filter(|pixel| pixel[1] == 0xce).count() > 20_000);
    pictures[1..].iter().for_each(|picture| assert_alike("large-mesh", &pictures[0], picture));
}

#[test]
fn software_paints_the_same_with_any_threads_and_vectors() {
    let paint = |threads: usize, level: Level| {
        let painter = move || {
            kineo_soft::use_threads(threads);
            Vec::from_iter(every_scene().map(|(name, _)| {
                let mut game = Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, name));
                let mut renderer = kineo_soft::Renderer::default();
                renderer.level = Some(level);
                game.resize(531, 400);
                game.frame(|frame| renderer.draw(frame)).unwrap();
                Screenshot { size: renderer.size(), rgba: renderer.to_rgba() }
            }))
        };
        std::thread::spawn(painter).join().unwrap()
    };
    let mut levels = vec![Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    let expected = paint(1, Level::baseline());
    for level in levels {
        for ((name, _), (expected, actual)) in every_scene().zip(expected.iter().zip(paint(5, level))) {
            assert!(expected.rgba == actual.rgba, "{name} with {level:?}");
        }
    }
}
