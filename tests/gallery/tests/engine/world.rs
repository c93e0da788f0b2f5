//! A world far larger than the view, in which a few scattered sprites change.

use crate::gl::UPLOADS;
use crate::{Renderers, assert_alike};
use gallery::*;
use kineo::Harness;
use kineo::prelude::*;

const COUNT: usize = 60_000;

/// Every 5,000th sprite starts in view, and the rest lie far off.
fn world(config: Config) -> (Harness, Vec<NodeId>) {
    let mut game = Harness::<()>::new(config, BUNDLE);
    let place = |i: usize| match i % 5000 {
        0 => vec2(30.0 + (i / 5000) as f32 * 22.0, 120.0),
        far => vec2(2000.0 + far as f32, (i / 5000) as f32 * 50.0),
    };
    let sprites = (0..COUNT).map(|i| game.cx().scene.add(Sprite::new(F).position(place(i)))).collect();
    (game, sprites)
}

#[test]
fn scattered_changes_take_one_upload_a_table() {
    let ((mut game, sprites), mut renderers) = (world(CONFIG), Renderers::new());
    for _ in 0..20 {
        game.run_ticks(1);
        for &sprite in sprites.iter().step_by(100) {
            game.cx().scene.node(sprite).translate(vec2(0.0, 1.0)).rotate(0.1);
        }
        UPLOADS.set(0);
        game.frame(|frame| renderers.draw_on_gl(frame));
    }
    assert_eq!(UPLOADS.get(), 2 * renderers.gl.len());
}

#[test]
fn gl_draws_the_same_whichever_way_it_keeps_its_tables() {
    for with_effects in [false, true] {
        let ((mut game, sprites), mut renderers) = (world(CONFIG), Renderers::new());
        game.cx().scene.add(Node::new(Repeat::new(HILL)).opacity(0.2));
        if with_effects {
            game.cx().scene.node(sprites[5000]).set_blend(Blend::Add);
        }
        for step in 0..70 {
            game.run_ticks(1);
            let Context { scene, rng, .. } = game.cx();
            // In the middle one sprite changes at a time, which is cheaper to send by itself.
            let stride = if (15..55).contains(&step) { COUNT } else { 5000 };
            for &sprite in sprites.iter().step_by(stride) {
                let (at, mut node) = (vec2(rng.below(500) as f32, rng.below(240) as f32), scene.node(sprite));
                node.set_position(at).set_z(rng.below(3) as i32).set_opacity(rng.range(0.5..1.0));
                node.set_image(*rng.pick(&[F, HILL]).unwrap()).set_flip(*rng.pick(&FLIPS).unwrap());
                node.set_rotation(rng.below(4) as f32 * std::f32::consts::FRAC_PI_2);
            }
            let pictures = renderers.draw(&mut game);
            pictures[1..].iter().for_each(|picture| assert_alike("world", &pictures[0], picture));
        }
    }
}

#[test]
fn a_sprite_is_drawn_where_it_is_however_it_came_into_view() {
    for seed in 0..8 {
        let config = if seed % 2 == 0 { CONFIG } else { CONFIG.tick_per_frame() };
        let mut game = Harness::<()>::new(config.seed(seed), BUNDLE);
        let far = |rng: &mut Rng| vec2(rng.range(-900.0..900.0), rng.range(-900.0..900.0));
        let Context { scene, rng, .. } = game.cx();
        let sprites = Vec::from_iter((0..640).map(|_| scene.add(Sprite::new(HILL).position(far(rng)))));
        for step in 0..300 {
            game.run_ticks(1);
            let Context { scene, rng, .. } = game.cx();
            for &sprite in sprites.iter().step_by(50) {
                let mut node = scene.node(sprite);
                match rng.below(60) {
                    0 => _ = node.teleport(far(rng)),
                    1 => _ = node.set_scale(Vec2::splat(rng.range(1.0..9.0))),
                    2 => _ = node.add_child(Sprite::new(HILL).position(far(rng))),
                    3 => node.children().collect::<Vec<_>>().into_iter().for_each(|id| _ = scene.remove(id)),
                    4 => scene.camera.position = far(rng),
                    5..20 => {}
                    _ => _ = node.set_position((node.position() + far(rng) / 8.0) * 0.99),
                }
            }
            let view = Rect::new(0.0, 0.0, 320.0, 240.0);
            game.frame(|frame| {
                let (scene, to_screen) = (frame.scene, frame.scene.layer_to_screen(LayerId::WORLD));
                for id in scene.ids() {
                    let (node, slot) = (scene.peek(id), id.slot());
                    let (at, half) = (node.world_position(), node.scale() * vec2(24.0, 16.0));
                    let extent = Rect { min: at - half, max: at + half }.transformed(&to_screen);
                    let is_drawn = frame.tables.order.contains(&slot);
                    assert!(is_drawn || !view.overlaps(extent), "seed {seed}, step {step}");
                    assert!(!is_drawn || frame.tables.position[slot as usize].distance(at) < 0.01);
                }
            });
        }
    }
}
