//! What is drawn by more than plain sprites.

use crate::drift::{advance, anywhere, drifting, scatter, turning};
use crate::sprites::{BADGE, DOT};
use crate::{Step, VIEW, asset};
use kineo::prelude::*;
use std::f32::consts::FRAC_PI_2;

/// Sprites that take turns among three blend modes.
pub fn blends(cx: &mut Context, count: usize) -> Step {
    drifting(cx, count, |scene, number| {
        let sprite = scene.add(DOT);
        scene.node(sprite).set_blend([Blend::Normal, Blend::Add, Blend::Multiply][number % 3]);
        sprite
    })
}

/// Sprites that take turns between two shaders.
pub fn materials(cx: &mut Context, count: usize) -> Step {
    let materials = [asset!("warm.frag"), asset!("cold.frag")].map(|code| Material::new(&cx.assets, code));
    drifting(cx, count, |scene, number| {
        let sprite = scene.add(DOT);
        scene.node(sprite).set_material(materials[number % 2].clone());
        sprite
    })
}

fn plate() -> Mesh {
    let plate = Outline::rounded_rect(Rect::new(-16.0, -10.0, 32.0, 20.0), 6.0);
    MeshBuilder::new().fill(&plate, Color::hex(0x3b_ceac)).stroke(&plate, 2.0, Color::WHITE).build()
}

/// Nodes that share a filled and stroked shape.
pub fn shapes(cx: &mut Context, count: usize) -> Step {
    let mesh = plate();
    drifting(cx, count, |scene, _| scene.add(mesh.clone()))
}

/// The same, where no two are drawn alike.
pub fn turned_shapes(cx: &mut Context, count: usize) -> Step {
    let mesh = plate();
    turning(cx, count, |scene, number| {
        let size = 0.5 + number as f32 / count as f32;
        scene.add(Node::new(mesh.clone()).scale(size, size))
    })
}

/// Sprites that each have a mask.
pub fn masks(cx: &mut Context, count: usize) -> Step {
    drifting(cx, count, |scene, _| {
        let sprite = scene.add(BADGE);
        let mask = scene.add(Sprite::new(BADGE).parent(sprite).rotation(0.8));
        scene.node(sprite).set_mask(mask);
        sprite
    })
}

/// Lights that drift over 500 sprites.
pub fn lights(cx: &mut Context, count: usize) -> Step {
    lit_room(cx, count, None)
}

/// The same, where the sprites cast soft shadows.
pub fn shadows(cx: &mut Context, count: usize) -> Step {
    lit_room(cx, count, Some(Occluder::circle(12.0)))
}

fn lit_room(cx: &mut Context, count: usize, occluder: Option<Occluder>) -> Step {
    let room = cx.scene.add(Lighting::new(Color::hex(0x30_3040)));
    for _ in 0..500 {
        let sprite = cx.scene.add(Sprite::new(BADGE).parent(room).position(anywhere(&mut cx.rng)));
        if let Some(occluder) = &occluder {
            cx.scene.node(sprite).set_occluder(occluder.clone());
        }
    }
    drifting(cx, count, |scene, _| scene.add(Light::point(250.0).softness(8.0)))
}

/// A fountain of particles that fall and fade.
pub fn particles(cx: &mut Context, count: usize) -> Step {
    let emitter = Emitter {
        rate: count as f32 / 2.0,
        life: 1.5..2.5,
        speed: 300.0..900.0,
        direction: -FRAC_PI_2,
        spread: 1.6,
        gravity: vec2(0.0, 400.0),
        size: 2.0..2.0,
        ..Emitter::default()
    };
    let fountain = Particles::new(&emitter).image(asset!("spark.png")).warmed();
    cx.scene.add(Node::new(fountain).at(VIEW.x / 2.0, VIEW.y - 40.0));
    Box::new(|_| {})
}

/// Glowing beams that bend in every tick.
pub fn ribbons(cx: &mut Context, count: usize) -> Step {
    let style = RibbonStyle::new([10.0, 30.0], Color::hex(0x50_90ff)).glowing();
    let mut beams = scatter(cx, count, |scene, _| scene.add(Ribbon::new(style.clone(), [])));
    Box::new(move |cx| {
        for (number, beam) in beams.iter().enumerate() {
            let sway = 90.0 * math::sin(cx.time.tick as f32 / 30.0 + number as f32);
            if let Some(beam) = cx.scene.node(beam.node).figure_mut::<Ribbon>() {
                beam.set_points([
                    vec2(0.0, 300.0),
                    vec2(sway, 100.0),
                    vec2(-sway, -100.0),
                    vec2(0.0, -300.0),
                ]);
            }
        }
        advance(&mut beams, &mut cx.scene);
    })
}
