//! Shapes, meshes and ribbons.

use crate::{Renderers, assert_alike};
use allocation_counter::measure;
use gallery::geometry::{SCENES, star};
use gallery::{BUNDLE, CONFIG, F, Gallery, PACKED_F};
use kineo::prelude::*;
use kineo::{Harness, Screenshot};
use std::f32::consts::{PI, TAU};

const WHITE: Color = Color::WHITE;

pub fn black_stage() -> Harness {
    Harness::new(CONFIG.background(Color::BLACK), BUNDLE)
}

/// How many white pixels the picture's light amounts to.
pub fn ink(picture: &Screenshot) -> f32 {
    picture.pixels().iter().map(|pixel| u32::from(pixel[1])).sum::<u32>() as f32 / 255.0
}

fn picture_of(node: impl Spawn) -> Screenshot {
    let mut game = black_stage();
    game.cx().scene.add(node);
    game.screenshot()
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, share: f32) {
    assert!((actual - expected).abs() <= expected * share, "{actual} is not near {expected}");
}

#[test]
fn every_scene_of_geometry_and_particles_is_the_same_on_every_renderer() {
    for (name, _) in SCENES {
        let (mut game, mut renderers) =
            (Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, name)), Renderers::new());
        game.run_ticks(1);
        for (width, height) in [(320, 240), (740, 555)] {
            game.resize(width, height);
            let pictures = renderers.draw(&mut game);
            if let Some(folder) = std::env::var_os("KINEO_PICTURES") {
                pictures[0].save(std::path::Path::new(&folder).join(format!("{name}.png"))).unwrap();
            }
            let first = pictures[0].pixels()[0];
            assert!(
                pictures[0].pixels().iter().filter(|&&pixel| pixel != first).count() > 2000,
                "{name} is blank"
            );
            pictures[1..].iter().for_each(|picture| assert_alike(name, &pictures[0], picture));
        }
        game.run_ticks(2);
        game.frame(|_| ());
        game.run_ticks(1);
        assert_eq!(game.frame(|_| ()), None, "{name} is still, so it needs no frame");
    }
}

#[test]
fn a_rectangle_on_the_pixel_grid_is_crisp_and_one_between_pixels_is_shared() {
    let mut game = black_stage();
    game.cx()
        .scene
        .add(MeshBuilder::new().fill(&Outline::rect(Rect::new(10.0, 10.0, 20.25, 8.0)), WHITE).build());
    for picture in Renderers::new().draw(&mut game) {
        let green = |x, y| picture.pixel(x, y)[1];
        assert_eq!([green(9, 14), green(10, 14), green(29, 14), green(31, 14)], [0, 255, 255, 0]);
        assert_eq!([green(20, 9), green(20, 10), green(20, 17), green(20, 18)], [0, 255, 255, 0]);
        assert!(green(30, 14).abs_diff(64) <= 12);
    }
}

#[test]
fn a_shape_lays_down_as_much_ink_as_its_area_under_any_transform() {
    let (center, square) = (Vec2::ZERO, Outline::rect(Rect::new(-20.0, -20.0, 40.0, 40.0)));
    let line = Outline::line(vec2(-30.0, 0.0), vec2(30.0, 0.0));
    let shapes = [
        (MeshBuilder::new().fill(&Outline::circle(center, 30.0), WHITE).build(), PI * 900.0),
        (
            MeshBuilder::new().fill(&star(center, 30.0), WHITE).build(),
            5.0 * 30.0 * 13.5 * math::sin(TAU / 10.0),
        ),
        (
            MeshBuilder::new().fill(&square.clone().and(Outline::circle(center, 10.0)), WHITE).build(),
            1600.0 - PI * 100.0,
        ),
        (MeshBuilder::new().stroke(&square, 4.0, WHITE).build(), 160.0 * 4.0),
        (MeshBuilder::new().stroke(&Outline::circle(center, 25.0), 3.0, WHITE).build(), TAU * 25.0 * 3.0),
        (MeshBuilder::new().stroke(&line, Stroke::round(10.0), WHITE).build(), 600.0 + PI * 25.0),
    ];
    let mut rng = Rng::new(1);
    for (mesh, area) in shapes {
        for _ in 0..6 {
            let (x, y) =
                (rng.range(0.6..3.0) * if rng.chance(0.5) { -1.0 } else { 1.0 }, rng.range(0.6..3.0));
            let node = Node::new(mesh.clone()).at(160.3, 120.6).scale(x, y).rotation(rng.range(0.0..TAU));
            // Half transparent, so that any triangles that overlap would show.
            let picture = picture_of(node.opacity(0.5));
            assert_near(ink(&picture), area * (x * y).abs() / 2.0, 0.02);
            let over: Vec<_> = (0..).zip(picture.pixels()).filter(|(_, pixel)| pixel[1] > 130).collect();
            assert!(over.is_empty(), "a shape of area {area} at scale {x}, {y} has {over:?}");
        }
    }
}

#[test]
fn a_line_thinner_than_a_pixel_is_fainter_and_unbroken() {
    for width in [0.2, 0.5, 1.0] {
        let line = Outline::line(vec2(10.0, 20.0), vec2(310.0, 37.0));
        let picture = picture_of(MeshBuilder::new().stroke(&line, width, WHITE).build());
        for x in 12..308 {
            assert_near((0..60).map(|y| f32::from(picture.pixel(x, y)[1]) / 255.0).sum(), width, 0.2);
        }
    }
}

#[test]
fn any_simple_polygon_is_filled_exactly_in_either_direction() {
    let mut rng = Rng::new(2);
    for round in 0..30 {
        let count = 3 + rng.below(40);
        let mut spoke = |number: u32| {
            math::rotation(TAU * number as f32 / count as f32) * vec2(rng.range(30.0..110.0), 0.0)
        };
        let mut points: Vec<_> = (0..count).map(&mut spoke).collect();
        let area: f32 =
            (0..points.len()).map(|at| points[at].perp_dot(points[(at + 1) % points.len()]) / 2.0).sum();
        if round % 2 == 0 {
            points.reverse();
        }
        let mesh = MeshBuilder::new().fill(&Outline::polygon(points), WHITE).build();
        assert_near(ink(&picture_of(Node::new(mesh).at(160.0, 120.0))), area, 0.01);
    }
}

#[test]
fn a_round_stroke_covers_just_what_is_within_half_its_width() {
    let mut rng = Rng::new(3);
    for _ in 0..20 {
        let mut points = vec![vec2(160.0, 120.0)];
        for _ in 0..8 {
            let reach = if rng.chance(0.5) { 4.0 } else { 40.0 };
            points.push(points[points.len() - 1] + vec2(rng.range(-reach..reach), rng.range(-reach..reach)));
        }
        let half = rng.range(2.0..12.0);
        let outline = Outline::polyline(points.iter().copied());
        let picture =
            picture_of(MeshBuilder::new().stroke(&outline, Stroke::round(2.0 * half), WHITE).build());
        for (number, pixel) in picture.pixels().iter().enumerate() {
            let at = vec2((number % 320) as f32, (number / 320) as f32) + 0.5;
            let from_line = |ends: &[Vec2]| {
                let along = ends[1] - ends[0];
                at.distance(
                    ends[0] + along * ((at - ends[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0),
                )
            };
            let distance = points.windows(2).map(from_line).fold(f32::MAX, f32::min);
            assert!(distance > half - 1.5 || pixel[1] >= 250, "a gap at {at} in {points:?}, {half}");
            assert!(distance < half + 1.5 || pixel[1] == 0, "a spike at {at} in {points:?}, {half}");
        }
    }
}

#[test]
fn shapes_with_nothing_in_them_draw_nothing() {
    let (point, mut mesh) = (vec2(50.0, 50.0), MeshBuilder::new());
    let empty = [
        Outline::polygon([]),
        Outline::polygon([point; 5]),
        Outline::circle(point, 0.0),
        Outline::line(point, point),
        Outline::spline(&[]),
    ];
    for outline in &empty {
        mesh.fill(outline, WHITE).stroke(outline, 3.0, WHITE);
    }
    mesh.fill(&Outline::rect(Rect::new(5.0, 5.0, 0.0, 9.0)), WHITE).stroke(&star(point, 9.0), 0.0, WHITE);
    let mut game = black_stage();
    game.cx().scene.add(mesh.build());
    game.cx().scene.add(Stamps::new(mesh.fill(&star(point, 9.0), WHITE).build()));
    game.cx().scene.add(Ribbon::new(RibbonStyle::new(5.0, WHITE), [point, point]));
    Renderers::new().draw(&mut game).iter().for_each(|picture| assert_eq!(ink(picture), 0.0));
}

#[test]
#[should_panic = "not a finite number"]
fn a_point_that_is_not_a_number_is_refused() {
    _ = Outline::line(Vec2::ZERO, Vec2::NAN);
}

#[test]
#[should_panic = "a vertex that is not there"]
fn a_triangle_must_name_vertices_that_exist() {
    MeshBuilder::new().triangles(&[MeshVertex::new(Vec2::ZERO, WHITE)], &[[0, 0, 1]]);
}

#[test]
fn an_image_on_a_mesh_looks_as_it_does_on_a_sprite_however_it_was_packed() {
    let expected = picture_of(Sprite::new(F).anchor(0.0, 0.0).at(20.0, 30.0).scale(3.0, 3.0));
    for image in PACKED_F {
        let mut game = black_stage();
        let area = Rect { min: Vec2::ZERO, max: game.cx().assets.size(image) };
        let mesh = MeshBuilder::with_image(image, area).fill(&Outline::rect(area), WHITE).build();
        game.cx().scene.add(Node::new(mesh).at(20.0, 30.0).scale(3.0, 3.0));
        for picture in Renderers::new().draw(&mut game) {
            assert_eq!(picture.difference(&expected, 1), 0.0);
        }
    }
}

#[test]
fn stamps_look_like_nodes_and_follow_their_changes() {
    let model = MeshBuilder::new().fill(&star(Vec2::ZERO, 20.0), WHITE).build();
    let (mut stamped, mut renderers, mut rng) = (black_stage(), Renderers::new(), Rng::new(4));
    let id = stamped.cx().scene.add(Stamps::new(model.clone()));
    for count in [3, 40, 0, 7] {
        let (mut nodes, mut node) = (black_stage(), stamped.cx().scene.node(id));
        let stamps = node.figure_mut::<Stamps>().unwrap().clear();
        for _ in 0..count {
            let (place, angle) = (vec2(rng.range(0.0..320.0), rng.range(0.0..240.0)), rng.range(0.0..TAU));
            let tint = Color::hex(rng.bits());
            stamps.stamp(Affine2::from_angle_translation(angle, place), tint);
            nodes.cx().scene.add(Node::new(model.clone()).position(place).rotation(angle).tint(tint));
        }
        let expected = nodes.screenshot();
        renderers.draw(&mut stamped).iter().for_each(|picture| assert_alike("stamps", &expected, picture));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_mesh_is_on_the_gpu_once_and_leaves_it_with_its_last_node() {
    let (mut game, mut gl) = (black_stage(), crate::gl::Headless::desktop());
    let mut textures_with = |nodes: usize| {
        let mesh = MeshBuilder::new().fill(&star(vec2(50.0, 50.0), 20.0), WHITE).build();
        game.cx().scene.clear();
        (0..nodes).for_each(|_| _ = game.cx().scene.add(mesh.clone()));
        game.frame(|frame| gl.draw(frame));
        gl.texture_count()
    };
    // One more holds where the nodes are.
    let with_one = textures_with(1);
    assert!((0..20).all(|_| textures_with(30) == with_one + 1));
}

/// A trail that is 4 wide and lasts half a second, on a node at (20, 100).
fn trailing() -> (Harness, NodeId) {
    let mut game = black_stage();
    let node = game.cx().scene.add(Node::new(Trail::new(RibbonStyle::new(4.0, WHITE), 0.5)).at(20.0, 100.0));
    game.run_ticks(1);
    (game, node)
}

fn travel(game: &mut Harness, node: NodeId, ticks: u32, step: Vec2) {
    for _ in 0..ticks {
        game.cx().scene.node(node).translate(step).rotate(0.3);
        game.run_ticks(1);
    }
}

#[test]
fn a_trail_shows_the_last_seconds_of_the_way_and_then_costs_nothing() {
    let ((mut game, node), mut renderers) = (trailing(), Renderers::new());
    travel(&mut game, node, 50, vec2(4.0, 0.0));
    for picture in renderers.draw(&mut game) {
        assert_near(ink(&picture), 30.0 * 4.0 * 4.0, 0.01);
        assert_eq!([98, 101, 218, 221].map(|x| picture.pixel(x, 100)[1]), [0, 255, 255, 0]);
    }
    game.run_ticks(15);
    renderers.draw(&mut game).iter().for_each(|picture| assert_near(ink(picture), 15.0 * 4.0 * 4.0, 0.01));
    game.run_ticks(30);
    renderers.draw(&mut game).iter().for_each(|picture| assert_eq!(ink(picture), 0.0));
    game.run_ticks(1);
    assert_eq!(game.frame(|_| ()), None);
}

#[test]
fn a_trail_stays_in_view_when_its_node_has_left() {
    let (mut game, node) = trailing();
    travel(&mut game, node, 20, vec2(100.0, 0.0));
    assert_near(ink(&game.screenshot()), 300.0 * 4.0, 0.01);
}

#[test]
fn a_teleport_draws_no_trail_across_the_gap() {
    struct Jumper(NodeId);

    impl Game for Jumper {
        fn new(cx: &mut Context) -> Self {
            let ship = cx.scene.add(Node::empty().at(20.0, 100.0));
            cx.scene.node(ship).add_child(Trail::new(RibbonStyle::new(4.0, WHITE), 1.0));
            Jumper(ship)
        }

        fn update(&mut self, cx: &mut Context) {
            match cx.time.tick {
                10 => _ = cx.scene.node(self.0).teleport(vec2(200.0, 100.0)),
                _ => _ = cx.scene.node(self.0).translate(vec2(2.0, 0.0)),
            }
        }
    }

    let mut game = Harness::<Jumper>::new(CONFIG.background(Color::BLACK), BUNDLE);
    game.run_ticks(20);
    assert_near(ink(&game.screenshot()), 10.0 * 2.0 * 4.0, 0.02);
}

#[test]
fn ribbons_trails_and_stamps_that_change_each_tick_allocate_nothing() {
    let ((mut game, trail), mut renderer) = (trailing(), crate::software_here());
    let model = MeshBuilder::new().fill(&star(Vec2::ZERO, 5.0), WHITE).build();
    let ribbon = game.cx().scene.add(Ribbon::new(RibbonStyle::new([9.0, 0.0], WHITE).glowing(), []));
    let stamps = game.cx().scene.add(Stamps::new(model));
    let mut play = |ticks: u32| {
        for tick in 0..ticks {
            let place = vec2(160.0, 120.0) + math::rotation(tick as f32 * TAU / 50.0) * vec2(60.0, 0.0);
            let scene = &mut game.cx().scene;
            scene.node(trail).set_position(place);
            scene.node(ribbon).figure_mut::<Ribbon>().unwrap().set_points([
                Vec2::ZERO,
                place,
                vec2(300.0, 9.0),
            ]);
            scene
                .node(stamps)
                .figure_mut::<Stamps>()
                .unwrap()
                .clear()
                .stamp(Affine2::from_translation(place), WHITE);
            game.run_ticks(1);
            game.frame(|frame| renderer.draw(frame)).unwrap();
        }
    };
    play(150);
    assert_eq!(measure(|| play(50)).count_total, 0);
}
