//! Allocations, uploads, draw calls and painted pixels. Timings belong to the benchmarks.

use crate::{Renderers, stage};
use allocation_counter::measure;
use gallery::*;
use kineo::Harness;
use kineo::frame::{Frame, Table};
use kineo::prelude::*;

fn uploaded_bytes(frame: &Frame) -> usize {
    frame.changes.iter().map(|change| change.rows.len() * change.table.words_per_row() * 4).sum()
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for (name, count, _) in scenes::SCENES {
        let mut game = Harness::with(scenes::CONFIG, scenes::BUNDLE, |cx| {
            scenes::Scenes::start(cx, name, Some(count / 20))
        });
        game.resize(320, 180);
        let mut renderer = crate::software_here();
        let mut play = |frames: std::ops::Range<u32>| {
            for frame in frames {
                game.tap(Key::Space);
                game.advance_to(f64::from(frame) / 75.0);
                game.frame(|frame| renderer.draw(frame));
            }
        };
        play(0..300);
        assert_eq!(measure(|| play(300..400)).count_total, 0, "{name}");
    }
}

#[test]
fn a_still_scene_makes_no_frames() {
    for (name, _) in SCENES {
        let mut game = Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, name));
        assert!(game.frame(|_| ()).is_some());
        for frame in 0..10 {
            game.advance_to(f64::from(frame) / 50.0);
            // Setting what is already so is no change.
            let scene = &mut game.cx().scene;
            scene
                .ids()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| _ = scene.node(id).translate(Vec2::ZERO).rotate(0.0));
            assert_eq!(game.frame(uploaded_bytes), None, "{name}");
        }
    }
}

#[test]
fn moving_sprites_upload_eight_bytes_each_in_one_draw_call() {
    let mut game =
        Harness::with(scenes::CONFIG, scenes::BUNDLE, |cx| scenes::Scenes::start(cx, "movers", Some(6400)));
    game.frame(|_| ());
    game.run_ticks(1);
    assert_eq!(game.frame(|frame| (uploaded_bytes(frame), frame.batches.len())), Some((6400 * 8, 1)));
}

#[test]
fn what_is_out_of_sight_is_neither_drawn_nor_uploaded() {
    let mut game = stage();
    let nodes: Vec<_> =
        (0..10_000).map(|place| game.cx().scene.add(Sprite::new(F).at(place as f32 * 100.0, 50.0))).collect();
    assert_eq!(game.frame(|frame| frame.tables.order.len()), Some(4));
    nodes[64..].iter().for_each(|&id| _ = game.cx().scene.node(id).translate(Vec2::Y));
    assert_eq!(game.frame(uploaded_bytes), None);
    game.cx().scene.camera.position.x += 3.0;
    assert_eq!(game.frame(uploaded_bytes), Some(0));
}

#[test]
fn a_sprite_that_moved_out_of_sight_is_in_its_new_place_when_seen() {
    let reveals: [fn(&mut Scene, NodeId); 3] = [
        |scene, _| scene.camera.position.x += 4000.0,
        |scene, id| _ = scene.node(id).set_anchor(vec2(200.5, 0.5)),
        |scene, id| _ = scene.node(id).add_child(Sprite::new(F).at(-4000.0, 0.0)),
    ];
    let mut expected = stage();
    expected.cx().scene.add(Sprite::new(F).at(100.0, 60.0));
    for reveal in reveals {
        let mut game = stage();
        let sprite = game.cx().scene.add(Sprite::new(F).at(2000.0, 0.0));
        for position in [vec2(3000.0, 30.0), vec2(4100.0, 60.0)] {
            game.frame(|_| ());
            game.run_ticks(2);
            game.frame(|_| ());
            game.cx().scene.node(sprite).set_position(position);
        }
        for _ in 0..3 {
            assert_eq!(game.frame(|_| ()), None);
            game.run_ticks(1);
        }
        reveal(&mut game.cx().scene, sprite);
        assert_eq!(game.screenshot(), expected.screenshot());
    }
}

#[test]
fn moving_or_fading_a_map_remakes_none_of_its_tiles() {
    let mut game = stage();
    let map = game.cx().scene.add(TileMap::new(GREEN_MAP));
    game.frame(|_| ());
    game.cx().scene.node(map).translate(vec2(-2.0, -2.0)).set_opacity(0.5);
    let tables = game.frame(|frame| frame.changes.iter().map(|change| change.table).collect::<Vec<_>>());
    assert_eq!(tables.unwrap(), [Table::Position, Table::Color]);
}

#[test]
fn software_repaints_only_round_a_moving_sprite_and_keeps_the_background() {
    let (mut game, mut renderer) =
        (Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, "tints")), crate::software_here());
    let sprite = game.cx().scene.add(Sprite::new(F).at(100.0, 100.0));
    for step in 0..4 {
        game.cx().scene.node(sprite).translate(vec2(if step % 2 == 0 { 1.0 } else { -1.0 }, 0.0));
        game.frame(|frame| renderer.draw(frame));
    }
    let pixels: u32 = renderer.repainted().iter().map(|region| region.size.element_product()).sum();
    assert!((1..=64 * 64).contains(&pixels), "{pixels}");
    assert_eq!(renderer.quads_painted(), 1);
}

#[test]
fn ten_thousand_tints_take_no_memory() {
    let (mut game, mut renderer) =
        (Harness::<()>::new(Config::new("", 32, 32), BUNDLE), crate::software_here());
    let sprite = game.cx().scene.add(Node::new(Animation::new(CLOCK)).at(16.0, 16.0));
    let mut cycle = |colors: std::ops::Range<u32>| {
        for color in colors {
            game.cx().scene.node(sprite).set_tint(Color::hex(color * 1601));
            game.run_ticks(1);
            game.frame(|frame| renderer.draw(frame)).unwrap();
        }
    };
    cycle(0..20);
    assert_eq!(measure(|| cycle(20..10_020)).count_total, 0);
}

#[test]
fn entering_and_leaving_a_level_500_times_leaks_nothing() {
    kineo_soft::use_threads(1);
    let (mut game, mut renderers) = (Harness::<()>::new(Config::new("", 64, 48), BUNDLE), Renderers::new());
    let mut visit = |times: u32, renderers: &mut Renderers| {
        for _ in 0..times {
            let cx = game.cx();
            cx.assets.load(LATER_GROUP);
            let texture = cx.assets.texture(16, 16, &[200; 1024]);
            let map = cx.scene.add(TileMap::new(GREEN_MAP));
            for image in [LATER, BANNER, texture.image()] {
                let sprite = cx.scene.node(map).add_child(image);
                cx.scene.node(sprite).insert(vec![0u8; 1000]).add_child(Animation::new(CLOCK));
            }
            game.run_ticks(1);
            renderers.draw(&mut game);
            game.cx().scene.remove(map);
            game.cx().assets.unload(LATER_GROUP);
            drop(texture);
            game.run_ticks(1);
            renderers.draw(&mut game);
        }
    };
    visit(10, &mut renderers);
    #[cfg(target_os = "linux")]
    let textures = renderers.gl[0].texture_count();
    assert_eq!(measure(|| visit(500, &mut renderers)).bytes_current, 0);
    #[cfg(target_os = "linux")]
    assert_eq!(renderers.gl[0].texture_count(), textures);
}

#[test]
fn no_renderer_allocates_for_a_steady_frame_of_any_feature() {
    let allocating = every_scene().filter_map(|&(name, _)| {
        let mut game = Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, name));
        let (mut renderers, mut software) = (Renderers::new(), crate::software_here());
        let mut sway = || {
            for step in [1.0, 1.0, -1.0, -1.0] {
                game.run_ticks(1);
                game.cx().scene.camera.position.x += step;
                game.frame(|frame| {
                    software.draw(frame);
                    renderers.draw_on_gl(frame);
                });
            }
        };
        sway();
        sway();
        let count = measure(sway).count_total;
        (count > 0).then_some((name, count))
    });
    assert_eq!(allocating.collect::<Vec<_>>(), []);
}
