//! Scenes of meshes, ribbons and particles. Each stands still from its first tick on.

use crate::{Build, CLOCK, DISC, F, HILL, PACKED_F};
use kineo::geometry::{Cap, Join};
use kineo::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// One emitter in both formats, and files with one mistake each.
pub const EMITTERS: [Data; 2] = [asset!("emitters/full.toml"), asset!("emitters/full.json")];
pub const BAD_EMITTERS: &[(&str, Data)] = asset!("emitters/bad-*.toml");

/// Every scene, by name.
pub const SCENES: &[(&str, Build)] = &[
    ("fills", |_, cx| fills(&mut cx.scene)),
    ("strokes", |_, cx| strokes(&mut cx.scene)),
    ("mesh-images", |_, cx| mesh_images(&mut cx.scene)),
    ("stamps", |_, cx| stamps(&mut cx.scene)),
    ("ribbons", |_, cx| ribbons(&mut cx.scene)),
    ("particle-looks", |_, cx| particle_looks(&mut cx.scene)),
    ("particle-forces", |_, cx| particle_forces(&mut cx.scene)),
];

const RED: Color = Color::hex(0xee_4266);
const GOLD: Color = Color::hex(0xff_d23f);
const MINT: Color = Color::hex(0x3b_ceac);

pub fn star(center: Vec2, radius: f32) -> Outline {
    let reach = |point: u32| if point.is_multiple_of(2) { radius } else { radius * 0.45 };
    Outline::polygon(
        (0..10).map(|point| center + math::rotation(point as f32 * TAU / 10.0) * vec2(0.0, -reach(point))),
    )
}

fn fills(scene: &mut Scene) {
    let frame = Outline::rounded_rect(Rect::new(215.0, 110.0, 90.0, 70.0), 20.0);
    let heart = Outline::starting_at(vec2(60.0, 200.0))
        .cubic_to(vec2(-15.0, 150.0), vec2(40.0, 100.0), vec2(60.0, 140.0))
        .cubic_to(vec2(80.0, 100.0), vec2(135.0, 150.0), vec2(60.0, 200.0));
    let corners = [(110.0, 230.0, RED), (150.0, 185.0, GOLD), (190.0, 230.0, MINT)];
    let mesh = MeshBuilder::new()
        .fill(&Outline::rect(Rect::new(10.0, 10.5, 70.3, 50.0)), RED)
        .fill(
            &Outline::rounded_rect(Rect::new(90.0, 10.0, 100.0, 50.0), 14.0),
            Ink::gradient(GOLD, MINT, 0.5),
        )
        .fill(&Outline::circle(vec2(90.0, 70.0), 32.0), Color::WHITE.with_alpha(0.5))
        .fill(&Outline::ellipse(vec2(170.0, 68.0), vec2(36.0, 22.0)), Ink::light(Color::hex(0x20_40c0)))
        .fill(&star(vec2(260.0, 55.0), 48.0), GOLD)
        .fill(&frame.and(star(vec2(260.0, 147.0), 30.0)).and(Outline::circle(vec2(260.0, 147.0), 8.0)), MINT)
        .fill(&heart, Ink::gradient(RED, RED.with_alpha(0.2), FRAC_PI_2))
        .radial(vec2(155.0, 140.0), 40.0, Ink::gradient(Color::WHITE, Color::TRANSPARENT, 0.0))
        .triangles(&corners.map(|(x, y, color)| MeshVertex::new(vec2(x, y), color)), &[[0, 1, 2]])
        .build();
    scene.add(mesh);
}

fn strokes(scene: &mut Scene) {
    let (mut mesh, glass) = (MeshBuilder::new(), Color::WHITE.with_alpha(0.6));
    let styles = [(Cap::Butt, Join::Miter), (Cap::Square, Join::Bevel), (Cap::Round, Join::Round)];
    for ((cap, join), top) in styles.into_iter().zip([18.0, 70.0, 122.0]) {
        let points = [(15.0, 30.0), (45.0, 0.0), (75.0, 30.0), (120.0, 22.0), (88.0, 0.0)];
        mesh.stroke(
            &Outline::polyline(points.map(|(x, y)| vec2(x, y + top))),
            Stroke { width: 9.0, cap, join },
            glass,
        );
    }
    for (number, width) in [0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0].into_iter().enumerate() {
        let top = 8.0 + 9.0 * number as f32;
        mesh.stroke(&Outline::line(vec2(150.0, top), vec2(310.0, top + 14.0)), width, Color::WHITE);
    }
    let wave = [(15.0, 215.0), (50.0, 180.0), (90.0, 222.0), (100.0, 185.0), (150.0, 205.0)];
    let hairpin =
        [(170.0, 225.0), (230.0, 220.0), (226.0, 216.0), (232.0, 200.0), (180.0, 200.0), (215.0, 200.0)];
    mesh.stroke(&Outline::spline(&wave.map(Vec2::from)), Stroke::round(6.0), Ink::gradient(RED, GOLD, 0.0))
        .stroke(&Outline::polyline(hairpin.map(Vec2::from)), Stroke::round(10.0), RED)
        .stroke(&Outline::circle(vec2(185.0, 135.0), 30.0), 7.0, MINT.with_alpha(0.7))
        .stroke(&star(vec2(268.0, 135.0), 34.0), 4.0, GOLD)
        .stroke(&Outline::arc(vec2(278.0, 215.0), 24.0, PI, 4.0), Stroke::round(5.0), MINT)
        .stroke(&Outline::starting_at(vec2(278.0, 215.0)), Stroke::round(9.0), GOLD);
    scene.add(mesh.build());
}

fn mesh_images(scene: &mut Scene) {
    for (filter, top) in [(Filter::Nearest, 0.0), (Filter::Linear, 120.0)] {
        let mut add = |mesh: &mut MeshBuilder| scene.add(Node::new(mesh.build()).at(0.0, top).filter(filter));
        let tiles = Outline::circle(vec2(58.0, 60.0), 50.0);
        add(MeshBuilder::with_image(PACKED_F[2], Rect::new(3.0, 5.0, 31.0, 37.0)).fill(&tiles, Color::WHITE));
        let area = Rect::new(118.0, 15.0, 90.0, 90.0);
        add(MeshBuilder::with_image(HILL, area).fill(&Outline::rounded_rect(area, 20.0), GOLD));
        let corners = [
            (230.0, 12.0, 0.0, 0.0),
            (300.0, 25.0, 1.0, 0.0),
            (220.0, 108.0, 0.0, 1.0),
            (315.0, 96.0, 1.0, 1.0),
        ];
        let corners = corners.map(|(x, y, u, v)| MeshVertex::textured(vec2(x, y), vec2(u, v)));
        add(MeshBuilder::with_image(F, area).triangles(&corners, &[[0, 1, 2], [2, 1, 3]]));
    }
}

fn stamps(scene: &mut Scene) {
    let outline = star(Vec2::ZERO, 1.0);
    let model =
        MeshBuilder::new().fill(&outline, Color::hex(0x90_9090)).stroke(&outline, 0.1, Color::WHITE).build();
    let mut stamps = Stamps::new(model.clone());
    for number in 0..24 {
        let (place, size) =
            (vec2((number % 8) as f32, (number / 8) as f32) * 38.0, 0.5 + 0.8 * number as f32);
        let scale = vec2(if number % 3 == 0 { -size } else { size }, size);
        let tint = RED.lerp(MINT, number as f32 / 23.0);
        stamps.stamp(Affine2::from_scale_angle_translation(scale, number as f32, place), tint);
    }
    scene.add(Node::new(stamps).at(24.0, 16.0).rotation(0.08));
    scene.add(Node::new(model.clone()).at(110.0, 195.0).scale(100.0, 22.0).rotation(-0.2).tint(GOLD));
    scene.add(Node::new(model).at(250.0, 195.0).scale(40.0, 40.0).flip(Flip::Y).opacity(0.5));
}

fn ribbons(scene: &mut Scene) {
    let styles = [
        RibbonStyle::new(10.0, GOLD),
        RibbonStyle::new([24.0, 0.0], [RED, MINT, Color::TRANSPARENT]),
        RibbonStyle::new([(0.0, 4.0), (0.2, 34.0), (1.0, 20.0)], Color::hex(0x50_90ff)).glowing(),
        RibbonStyle { scroll: 0.3, ..RibbonStyle::new(22.0, Color::WHITE).tiled(DISC, 22.0) },
        RibbonStyle { softness: 0.5, ..RibbonStyle::new(26.0, Color::WHITE).image(HILL) },
    ];
    for (row, style) in styles.into_iter().enumerate() {
        let points =
            [vec2(0.0, 10.0), vec2(70.0, -10.0), vec2(170.0, 12.0), vec2(230.0, -6.0), vec2(290.0, 0.0)];
        scene.add(
            Node::new(Ribbon::new(style, points)).at(15.0, 26.0 + 46.0 * row as f32).filter(Filter::Linear),
        );
    }
}

/// Adds particles to one of six cells, stopped at the end of their first life.
fn add_still(scene: &mut Scene, cell: usize, mut particles: Particles) {
    particles.set_speed(0.0);
    let center = vec2(54.0 + 106.0 * (cell % 3) as f32, 60.0 + 120.0 * (cell / 3) as f32);
    scene.add(Node::new(particles.warmed()).position(center).filter(Filter::Linear));
}

fn particle_looks(scene: &mut Scene) {
    let base = Emitter { rate: 30.0, speed: 25.0..45.0, size: 6.0..16.0, ..Emitter::default() };
    let fire = [Color::WHITE, GOLD, RED, Color::TRANSPARENT].into();
    let turning = Emitter { rate: 14.0, rotation: 0.0..TAU, spin: -3.0..3.0, ..base.clone() };
    let all = [
        Particles::new(&Emitter {
            size: 1.0..40.0,
            color_over_life: fire,
            additive: 1.0.into(),
            ..base.clone()
        }),
        Particles::new(&Emitter {
            look: Look::Disc,
            size_over_life: [1.0, 0.0].into(),
            tints: vec![RED, MINT],
            ..base.clone()
        }),
        Particles::new(&Emitter { look: Look::Square, ..turning.clone() }),
        Particles::new(&Emitter {
            streak: Some(0.6),
            size: 3.0..5.0,
            brightness: 2.0,
            tints: vec![GOLD],
            ..base.clone()
        }),
        Particles::new(&Emitter { size: 20.0..28.0, ..turning }).images([PACKED_F[2], DISC]),
        Particles::new(&Emitter { rate: 12.0, size: 18.0..18.0, ..base }).animated(CLOCK),
    ];
    all.into_iter().enumerate().for_each(|(cell, particles)| add_still(scene, cell, particles));
}

fn particle_forces(scene: &mut Scene) {
    let jet = Emitter {
        rate: 150.0,
        life: 2.0..2.0,
        speed: 60.0..70.0,
        direction: -1.2,
        spread: 0.2,
        size: 5.0..5.0,
        color_over_life: [GOLD, RED].into(),
        ..Emitter::default()
    };
    let all = [
        Emitter { gravity: vec2(0.0, 80.0), ..jet.clone() },
        Emitter { drag: 2.0, spread: TAU, gravity: vec2(0.0, 25.0), ..jet.clone() },
        Emitter { swirl: 3.0, drag: 0.4, ..jet.clone() },
        Emitter { turbulence: 10.0, speed: 20.0..20.0, ..jet.clone() },
        Emitter { area: Area::Ring(45.0), outward: true, direction: 2.2, speed: 18.0..18.0, ..jet.clone() },
        Emitter { area: Area::Rect(vec2(80.0, 20.0)), speed: 15.0..15.0, local: true, ..jet },
    ];
    all.iter().enumerate().for_each(|(cell, emitter)| add_still(scene, cell, Particles::new(emitter)));
}
