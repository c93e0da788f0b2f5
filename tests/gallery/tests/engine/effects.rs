//! Blending, passes, depth, masks and render targets, on every renderer that needs no browser.

use crate::{Renderers, assert_alike, stage};
use gallery::*;
use kineo::prelude::*;
use kineo::render::{Backend, Cpu, Effect, Figure, Gpu, Placed, Program, Scope, glsl};
use kineo::{Harness, Screenshot};
use std::cell::Cell;
use std::rc::Rc;

fn scene(name: &str) -> Harness<Gallery> {
    Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, name))
}

/// A square of one colour.
struct Square(f32, Color);

impl Drawable for Square {
    fn bounds(&self, _: &Assets) -> Rect {
        Rect::centered(Vec2::ZERO, Vec2::splat(self.0))
    }

    fn draw(&self, _: Rect, painter: &mut Painter) {
        painter.rect(self.bounds(painter.assets()), self.1);
    }
}

fn square(game: &mut Harness, x: f32, y: f32, side: f32) -> NodeId {
    game.cx().scene.add(Node::new(Square(side, Color::WHITE)).at(x, y))
}

/// The smallest rectangle round the white pixels.
fn white_part(picture: &Screenshot) -> Rect {
    let white = (0..).zip(picture.pixels()).filter(|(_, pixel)| **pixel == [255; 4]);
    let pixel =
        |place: u32| Rect::new((place % picture.size.x) as f32, (place / picture.size.x) as f32, 1.0, 1.0);
    white.fold(Rect::NOWHERE, |part, (place, _)| part.union(pixel(place)))
}

/// With float targets and without.
fn all_renderers() -> [Renderers; 2] {
    [Renderers::new(), Renderers::without_float_targets()]
}

#[test]
fn a_scene_looks_the_same_whichever_way_it_is_drawn() {
    for (name, _) in SCENES {
        let mut game = scene(name);
        let plain = game.screenshot();
        let mut game = scene(name);
        if game.cx().scene.viewports().is_empty() {
            let whole = Viewport {
                rect: Rect::new(0.0, 0.0, 320.0, 240.0),
                camera: CameraId::MAIN,
                background: None,
            };
            game.cx().scene.viewports().push(whole);
        }
        Renderers::new().draw(&mut game).iter().for_each(|picture| assert_alike(name, &plain, picture));
    }
}

#[test]
fn the_plain_renderers_take_over_while_no_effect_shows() {
    let (mut game, mut renderers) = (scene("tints"), Renderers::new());
    let plain = renderers.draw(&mut game);
    game.cx().scene.passes().set(Fade::to(Color::BLACK, 1.0));
    for picture in renderers.draw(&mut game) {
        assert!(picture.pixels().iter().all(|&pixel| pixel == [0, 0, 0, 255]));
    }
    game.cx().scene.passes().set(Fade::to(Color::BLACK, 0.0));
    assert_eq!(renderers.draw(&mut game), plain);
    game.cx().scene.passes();
    assert_eq!(game.frame(|frame| frame.play.is_none()), Some(true));
}

#[test]
fn a_still_scene_with_effects_is_not_drawn_again() {
    for name in ["bloom", "depth", "masks", "viewports", "render-targets"] {
        let mut game = scene(name);
        game.screenshot();
        game.run_ticks(2);
        assert_eq!(game.frame(|_| ()), None, "{name}");
    }
}

#[test]
fn effects_stay_inside_the_bars() {
    let (mut game, mut renderers) = (scene("grading"), Renderers::new());
    game.resize(400, 240);
    let pictures = renderers.draw(&mut game);
    for whole in &pictures[1..] {
        let rows = whole.rgba.chunks(400 * 4);
        assert!(rows.clone().all(|row| row[..4] == [0, 0, 0, 255] && row[360 * 4..][..4] == [0, 0, 0, 255]));
        let rgba = rows.flat_map(|row| &row[40 * 4..360 * 4]).copied().collect();
        assert_alike("bars", &pictures[0], &Screenshot { size: uvec2(320, 240), rgba });
    }
}

#[test]
fn soft_edges_stay_light_through_a_render_target() {
    let mut game = Harness::<()>::new(CONFIG.background(Color::WHITE).filter(Filter::Linear), BUNDLE);
    let cx = game.cx();
    let target = RenderTarget::new(&cx.assets, 50, 50);
    let disc = cx.scene.add(Sprite::new(DISC));
    cx.scene.node(disc).set_effect(target.showing(Rect::new(-15.0, -15.0, 30.0, 30.0)));
    cx.scene.add(Sprite::new(target.image()).at(160.0, 120.0).scale(3.3, 3.3));
    let mut renderers = Renderers::new();
    for picture in renderers.draw(&mut game) {
        assert!(picture.rgba.iter().all(|&channel| channel >= 254));
    }
    game.cx().scene.background = Color::BLACK;
    assert!(renderers.draw(&mut game).iter().all(|picture| picture.pixel(160, 120) == [255; 4]));
}

#[test]
fn bloom_leaves_ordinary_art_alone() {
    for mut renderers in all_renderers() {
        let mut game = stage();
        for step in 0..=255u8 {
            let color = Color::from_bytes([step, step.wrapping_mul(7), 255 - step, 255]);
            game.cx().scene.add(
                Node::new(Square(10.0, color)).at(f32::from(step % 16) * 10.0, f32::from(step / 16) * 10.0),
            );
        }
        square(&mut game, 250.0, 100.0, 80.0);
        let without = renderers.draw(&mut game);
        game.cx().scene.passes().set(Bloom::default());
        for (without, with) in without.iter().zip(renderers.draw(&mut game)) {
            assert_eq!(without.difference(&with, 1), 0.0);
        }
    }
}

#[test]
fn a_bright_sprite_lights_what_is_round_it_and_darkens_nothing() {
    for mut renderers in all_renderers() {
        let mut game = stage();
        let lamp = square(&mut game, 160.0, 120.0, 20.0);
        game.cx().scene.node(lamp).set_glow(4.0);
        let without = renderers.draw(&mut game);
        game.cx().scene.passes().set(Bloom::default());
        for (without, with) in without.iter().zip(renderers.draw(&mut game)) {
            assert!(with.pixel(180, 120)[0] > without.pixel(180, 120)[0] + 20);
            assert!(with.rgba.iter().zip(&without.rgba).all(|(with, without)| with >= without));
        }
    }
}

#[test]
fn bloom_looks_the_same_with_no_float_targets() {
    // A tone curve is steep in the dark, where it stretches the steps of ten bits.
    for (name, tolerance) in [("bloom", CHANNEL_TOLERANCE), ("tone-map", 2 * CHANNEL_TOLERANCE)] {
        let pictures = Renderers::without_float_targets().draw(&mut scene(name));
        for picture in &pictures[1..] {
            assert!(pictures[0].difference(picture, tolerance) <= PIXEL_TOLERANCE, "{name}");
        }
    }
}

/// On GL, a pixel that is not a number and one that is infinite, written past the engine's checks.
struct BadPixels;

impl Figure for BadPixels {
    fn bounds(&self, _: &Assets) -> Rect {
        Rect::new(0.0, 0.0, 3.0, 3.0)
    }

    fn gl(&self, gpu: &mut Gpu, placed: &Placed) {
        struct Shader(Program);
        let vertex = "void main(){gl_Position=kineo_project(vec2(gl_VertexID&1,gl_VertexID>>1)*3.);}";
        let fragment = "uniform uint zero;out vec4 o;\
            void main(){o=vec4(uintBitsToFloat(zero+(int(gl_FragCoord.x)%2==0?0x7fc00000u:0x7f800000u)),0,0,1);}";
        let shader =
            gpu.shared(|gpu| Shader(gpu.own_program(&[glsl::FIGURE_VERTEX, vertex], &[fragment], &[])));
        gpu.triangles(&shader.0, Some(placed), None, 0..3, 1);
    }

    fn soft(&self, _: &mut Cpu, _: &Placed) {}
}

#[test]
fn a_pixel_that_is_not_a_number_does_not_spread() {
    let (mut game, mut renderers) = (scene("bloom"), Renderers::new());
    let before = renderers.draw(&mut game);
    let bad = game.cx().scene.add(Node::empty().at(10.0, 10.0));
    game.cx().scene.node(bad).set_figure(BadPixels);
    for (before, after) in before.iter().zip(renderers.draw(&mut game)).skip(1) {
        let changed = before.difference(&after, 0) * 320.0 * 240.0;
        assert!((1.0..30.0).contains(&changed), "{changed} pixels changed");
    }
}

#[test]
fn a_new_context_shows_the_same_picture() {
    for name in ["bloom", "depth", "masks", "render-targets", "blurs"] {
        let mut game = scene(name);
        let first = Renderers::new().draw(&mut game);
        for _ in 0..3 {
            game.cx().scene.passes();
            assert_eq!(Renderers::new().draw(&mut game), first, "{name}");
        }
    }
}

#[test]
fn what_is_as_deep_as_the_camera_is_far_is_half_as_large_and_half_as_fast() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    let deep = square(&mut game, 200.0, 120.0, 40.0);
    game.cx().scene.optics(CameraId::MAIN).distance = 500.0;
    for (depth, camera, expected) in [
        (0.0, 160.0, Rect::new(180.0, 100.0, 40.0, 40.0)),
        (500.0, 160.0, Rect::new(170.0, 110.0, 20.0, 20.0)),
        // Far outside the view, if it were not so deep.
        (500.0, 460.0, Rect::new(20.0, 110.0, 20.0, 20.0)),
        (-250.0, 160.0, Rect::new(200.0, 80.0, 80.0, 80.0)),
        (-600.0, 160.0, Rect::NOWHERE),
    ] {
        game.cx().scene.camera.position.x = camera;
        game.cx().scene.node(deep).set_depth(depth);
        for picture in renderers.draw(&mut game) {
            assert_eq!(white_part(&picture), expected, "at depth {depth}");
        }
    }
}

#[test]
fn a_deep_sprite_that_moves_in_from_afar_is_drawn() {
    let mut game = stage();
    let sprite = game.cx().scene.add(Sprite::new(DISC).at(9000.0, 120.0).scale(20.0, 20.0));
    game.cx().scene.node(sprite).set_depth(9000.0);
    assert_eq!(white_part(&game.screenshot()), Rect::NOWHERE);
    for x in [5000.0, 1160.0] {
        game.run_ticks(1);
        game.cx().scene.node(sprite).set_position(vec2(x, 120.0));
        game.screenshot();
    }
    assert_eq!(white_part(&game.screenshot()).center(), vec2(260.0, 120.0));
}

#[test]
fn an_orthographic_camera_only_foreshortens() {
    let mut game = stage();
    let card = square(&mut game, 100.0, 100.0, 40.0);
    game.cx().scene.optics(CameraId::MAIN).distance = f32::INFINITY;
    game.cx().scene.node(card).set_depth(700.0).set_tilt(0.0, std::f32::consts::FRAC_PI_3);
    assert_eq!(white_part(&game.screenshot()), Rect::new(90.0, 80.0, 20.0, 40.0));
}

#[test]
fn a_one_sided_node_vanishes_when_it_faces_away() {
    let mut game = stage();
    let card = square(&mut game, 160.0, 120.0, 40.0);
    for (yaw, one_sided, shows) in [(1.0, true, true), (2.0, true, false), (2.0, false, true)] {
        game.cx().scene.node(card).set_tilt(0.0, yaw).set_one_sided(one_sided);
        assert_eq!(!white_part(&game.screenshot()).is_empty(), shows);
    }
}

#[test]
fn depth_glides_between_ticks() {
    let mut game = Harness::with(CONFIG, BUNDLE, |cx| {
        let node = cx.scene.add(Node::new(Square(120.0, Color::WHITE)).at(160.0, 120.0));
        crate::Scripted(Box::new(move |cx| _ = cx.scene.node(node).set_depth(cx.time.tick as f32 * 200.0)))
    });
    let mut widths = Vec::new();
    for frame in 0..16 {
        game.advance_to(f64::from(frame) / 240.0);
        widths.push(white_part(&game.screenshot()).size().x);
    }
    widths.dedup();
    assert!(widths.len() > 6 && widths[1..].is_sorted_by(|a, b| a > b), "{widths:?}");
}

#[test]
fn points_convert_to_where_a_tilted_node_is_drawn_and_back() {
    let (mut game, mut rng) = (stage(), Rng::new(3));
    let outer = game.cx().scene.add(Node::empty().at(150.0, 110.0).rotation(0.4));
    let inner = game.cx().scene.add(Node::empty().parent(outer).at(20.0, 5.0).scale(1.5, 1.5));
    game.cx().scene.add(Node::new(Square(8.0, Color::WHITE)).parent(inner).at(20.0, -10.0));
    for _ in 0..30 {
        for node in [outer, inner] {
            let mut any = || rng.range(-0.5..0.5);
            game.cx().scene.node(node).set_tilt(any(), any()).set_depth(any() * 100.0);
        }
        let drawn = white_part(&game.screenshot()).center();
        let cx = game.cx();
        let point = cx.scene.peek(inner).local_to_view(&cx.view, vec2(20.0, -10.0)).unwrap();
        assert!(point.distance(drawn) < 1.5, "{point} and {drawn}");
        assert!(
            cx.scene.peek(inner).view_to_local(&cx.view, point).unwrap().distance(vec2(20.0, -10.0)) < 0.01
        );
    }
}

#[test]
fn clips_nest_and_end_with_their_subtree() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    let outer = game.cx().scene.add(Node::empty().at(100.0, 100.0));
    let inner = square(&mut game, 0.0, 0.0, 200.0);
    game.cx().scene.node(inner).set_parent(outer).set_clip(Rect::new(-50.0, 10.0, 70.0, 90.0));
    game.cx().scene.node(outer).set_clip(Rect::new(0.0, 0.0, 40.0, 30.0));
    game.cx().scene.add(Node::new(Square(10.0, Color::hex(0xff_0000))).at(10.0, 10.0));
    for picture in renderers.draw(&mut game) {
        assert_eq!(white_part(&picture), Rect::new(100.0, 110.0, 20.0, 20.0));
        assert_eq!(picture.pixel(10, 10), [255, 0, 0, 255]);
    }
    game.cx().scene.node(outer).remove_clip();
    assert_eq!(white_part(&game.screenshot()), Rect::new(50.0, 110.0, 70.0, 90.0));
}

#[test]
fn a_mask_is_hidden_while_it_masks() {
    let (mut game, mut renderers) = (stage(), Renderers::new());
    let (content, mask) = (square(&mut game, 100.0, 100.0, 40.0), square(&mut game, 120.0, 120.0, 40.0));
    let mut assert_shows = |game: &mut Harness, expected| {
        renderers.draw(game).iter().for_each(|picture| assert_eq!(white_part(picture), expected));
    };
    game.cx().scene.node(content).set_mask(mask);
    assert_shows(&mut game, Rect::new(100.0, 100.0, 20.0, 20.0));
    game.cx().scene.node(content).remove_mask();
    assert_shows(&mut game, Rect::new(80.0, 80.0, 60.0, 60.0));
    game.cx().scene.node(content).set_mask(mask);
    game.cx().scene.remove(mask);
    assert_shows(&mut game, Rect::NOWHERE);
    game.cx().scene.node(content).set_mask(content);
    assert_shows(&mut game, Rect::NOWHERE);
}

/// Counts how often its subtree is drawn in software.
struct Counter(Rc<Cell<u32>>);

impl Effect for Counter {
    fn gl(&self, gpu: &mut Gpu, scope: &Scope) {
        gpu.draw(scope);
    }

    fn soft(&self, cpu: &mut Cpu, scope: &Scope) {
        self.0.set(self.0.get() + 1);
        cpu.draw(scope);
    }
}

#[test]
fn a_cached_subtree_is_drawn_again_only_when_it_changes() {
    let (mut game, mut renderers, count) = (stage(), Renderers::new(), Rc::new(Cell::new(0)));
    let (group, child) = (game.cx().scene.add(()), square(&mut game, 10.0, 10.0, 20.0));
    game.cx().scene.node(child).set_parent(group);
    game.cx()
        .scene
        .node(group)
        .set_effect(Counter(count.clone()))
        .set_effect(Cached::new(Rect::new(0.0, 0.0, 64.0, 64.0)));
    for (group_at, child_at, drawn) in [(-10.0, 10.0, 1), (50.0, 10.0, 1), (97.0, 10.0, 1), (97.0, 30.0, 2)] {
        game.cx().scene.node(group).set_position(Vec2::splat(group_at));
        game.cx().scene.node(child).set_position(Vec2::splat(child_at));
        let expected = Rect::centered(Vec2::splat(group_at + child_at), Vec2::splat(20.0));
        for picture in renderers.draw(&mut game) {
            assert_eq!(white_part(&picture), expected.intersection(Rect::new(0.0, 0.0, 320.0, 240.0)));
        }
        assert_eq!(count.get(), drawn);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn effects_that_are_removed_free_their_textures() {
    let (mut game, mut renderers, mut counts) = (stage(), Renderers::new(), Vec::new());
    for _ in 0..12 {
        effects::masks(game.cx());
        effects::render_targets(game.cx());
        renderers.draw(&mut game);
        game.cx().scene.clear();
        renderers.draw(&mut game);
        counts.push(renderers.gl[0].texture_count());
    }
    assert!(counts[11] <= counts[2], "{counts:?}");
}
