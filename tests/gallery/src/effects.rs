//! Scenes with blending, passes, depth and masks.

use crate::{DISC, F, GREEN_MAP, HILL, PACKED_F, grid};
use kineo::prelude::*;
use kineo::render::Curve;

const HUES: [Color; 4] =
    [Color::hex(0xee_4266), Color::hex(0x3b_ceac), Color::hex(0xff_d23f), Color::hex(0x54_78f0)];

/// Hills behind everything, so that blending has something to work on.
fn backdrop(cx: &mut Context) {
    cx.scene.add(Node::new(Repeat::new(HILL).mirrored()).scale(2.0, 2.0).z(-10));
}

/// A few overlapping sprites under one node.
fn cluster(cx: &mut Context, center: Vec2) -> NodeId {
    let group = cx.scene.add(Node::empty().position(center));
    for (number, tint) in HUES.into_iter().enumerate() {
        let at = vec2((number % 2) as f32, (number / 2) as f32) * 26.0 - 13.0;
        cx.scene.add(Sprite::new(DISC).parent(group).position(at).scale(2.0, 2.0).tint(tint));
    }
    cx.scene.add(Sprite::new(F).parent(group).scale(2.0, 2.0));
    group
}

fn disc(cx: &mut Context, center: Vec2, scale: f32) -> NodeId {
    cx.scene.add(Sprite::new(DISC).position(center).scale(scale, scale).filter(Filter::Linear))
}

pub fn blends(cx: &mut Context) {
    backdrop(cx);
    let modes = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen];
    for (number, center) in grid(4, 2) {
        let group = cluster(cx, center);
        cx.scene.node(group).set_blend(modes[number % 4]).set_opacity(if number < 4 { 1.0 } else { 0.6 });
        let own =
            cx.scene.add(Sprite::new(F).parent(group).at(0.0, 42.0).rotation(0.3).filter(Filter::Linear));
        cx.scene.node(own).set_blend(Blend::Normal);
    }
}

pub fn bloom(cx: &mut Context) {
    cx.scene.add(Node::new(Repeat::new(HILL).along(true, false)).at(0.0, 176.0).scale(2.0, 2.0));
    for (number, center) in grid(4, 2) {
        let lamp = disc(cx, center - vec2(0.0, 20.0), 1.0);
        let mut lamp = cx.scene.node(lamp);
        lamp.set_tint(HUES[number % 4]).set_glow(1.0 + number as f32 * 0.4);
        lamp.set_blend(if number % 2 == 0 { Blend::Normal } else { Blend::Add });
    }
    cx.scene.add(Sprite::new(F).at(160.0, 120.0).layer(LayerId::SCREEN));
    cx.scene.passes().set(Bloom::default());
}

pub fn tone_map(cx: &mut Context) {
    bloom(cx);
    cx.scene.passes().set(ToneMap { exposure: 1.5, curve: Curve::Filmic, gamma: 2.4 });
}

pub fn grading(cx: &mut Context) {
    blends(cx);
    let grade = Grade {
        hue: 0.8,
        saturation: 0.7,
        contrast: 1.2,
        shadows: Color::hex(0x10_0030),
        ..Grade::default()
    };
    cx.scene.passes().set(grade).set(Vignette::default());
    cx.scene.screen_passes().set(Fade::to(Color::WHITE, 0.15));
}

pub fn blurs(cx: &mut Context) {
    backdrop(cx);
    for (number, center) in grid(3, 1) {
        let group = cluster(cx, center);
        cx.scene.node(group).passes().set(Blur::new([0.7, 3.0, 9.0][number]));
    }
    cx.scene.passes().set(Blur::new(0.5));
}

pub fn masks(cx: &mut Context) {
    backdrop(cx);
    for (number, center) in grid(4, 2) {
        let (group, window) = (cluster(cx, center), Rect::new(-24.0, -20.0, 50.0, 44.5));
        let mask = (2..4).contains(&number).then(|| disc(cx, center + 6.0, 2.2));
        let mut node = cx.scene.node(group);
        match (number, mask) {
            (0, _) => node.set_clip(window),
            (1, _) => node.set_clip(window).set_rotation(0.5),
            (2, Some(mask)) => node.set_mask(mask),
            (3, Some(mask)) => node.set_cutout(mask),
            (4, _) => node.set_group_opacity(0.5),
            (5, _) => node.set_group_opacity(1.0).set_blend(Blend::Multiply),
            (6, _) => node.set_effect(Cached::new(Rect::new(-40.0, -40.0, 80.0, 80.0))).set_rotation(0.3),
            _ => node.set_clip(window).set_tilt(0.3, 0.8),
        };
    }
}

pub fn depth(cx: &mut Context) {
    let optics = cx.scene.optics(CameraId::MAIN);
    (optics.distance, optics.fog) =
        (300.0, Some(Fog { color: Color::hex(0xc0_90b0), start: 0.0, end: 1500.0 }));
    cx.scene.background = Color::hex(0xc0_90b0);
    cx.scene
        .add(Node::new(Floor::new(HILL).mirrored()).at(0.0, 220.0).scale(3.0, 3.0).filter(Filter::Linear));
    for depth in [900.0, 400.0] {
        let hills =
            cx.scene.add(Node::new(Repeat::new(HILL).along(true, false)).at(0.0, 92.0).scale(4.0, 4.0));
        cx.scene.node(hills).set_depth(depth);
    }
    for (number, center) in grid(5, 1) {
        let sprite =
            Sprite::new(PACKED_F[number % 4]).at(center.x, 70.0).scale(2.5, 2.5).filter(Filter::Linear);
        let sprite = cx.scene.add(sprite);
        let step = number as f32;
        cx.scene.node(sprite).set_tilt(step * 0.25, step * 0.7 - 0.7).set_depth(step * 30.0 - 20.0);
    }
}

pub fn floors(cx: &mut Context) {
    let optics = cx.scene.optics(CameraId::MAIN);
    (optics.distance, optics.fog) = (200.0, Some(Fog { color: Color::BLACK, start: 50.0, end: 700.0 }));
    (cx.scene.background, cx.scene.camera.rotation) = (Color::BLACK, 0.2);
    let ceiling = cx.scene.add(Node::new(Floor::new(PACKED_F[2])).scale(4.0, 4.0).filter(Filter::Linear));
    cx.scene.node(ceiling).set_tilt(-std::f32::consts::FRAC_PI_2, 0.0);
    let ground = cx.scene.add(Node::empty().at(160.0, 200.0));
    cx.scene.add(Node::new(TileMap::new(GREEN_MAP)).parent(ground).at(-320.0, -300.0));
    cx.scene.add(Sprite::new(F).parent(ground).at(0.0, -20.0).scale(4.0, 4.0));
    cx.scene.node(ground).set_tilt(1.4, 0.0);
}

pub fn viewports(cx: &mut Context) {
    backdrop(cx);
    cluster(cx, vec2(160.0, 120.0));
    cluster(cx, vec2(5000.0, 100.0));
    let mut camera = Camera::new(vec2(5000.0, 100.0));
    (camera.zoom, camera.rotation) = (2.0, 0.4);
    let far = cx.scene.add_camera(camera);
    *cx.scene.viewports() = vec![
        Viewport { rect: Rect::new(0.0, 0.0, 200.0, 240.0), camera: CameraId::MAIN, background: None },
        Viewport {
            rect: Rect::new(170.0, 20.0, 140.0, 200.0),
            camera: far,
            background: Some(Color::hex(0x40_2020)),
        },
    ];
    cx.scene.add(Sprite::new(F).at(180.0, 220.0).layer(LayerId::SCREEN));
}

pub fn render_targets(cx: &mut Context) {
    let target = RenderTarget::new(&cx.assets, 81, 64);
    for (number, center) in grid(3, 2).skip(1) {
        let filter = if number < 3 { Filter::Nearest } else { Filter::Linear };
        cx.scene.add(
            Sprite::new(target.image()).position(center).rotation((number - 1) as f32 * 0.2).filter(filter),
        );
    }
    let group = cluster(cx, vec2(53.0, 60.0));
    let showing = target.showing(Rect::new(-40.0, -32.0, 81.0, 64.0));
    cx.scene.node(group).set_effect(showing.background(Color::WHITE.with_alpha(0.2)).also_in_view());
}
