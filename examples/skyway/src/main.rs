//! Depth, fog, a floor in perspective and bloom. Up and down move the camera; Space blurs the world.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("Skyway", 1280, 720);
const SPEED: f32 = 260.0;
const GROUND: f32 = 700.0;
/// The viaduct's pillars are this far apart.
const SPAN: f32 = 256.0;
const BOLTS: [Color; 3] = [Color::hex(0x40_c8ff), Color::hex(0xff_5890), Color::hex(0xff_b050)];

/// Flies at this speed, and comes round again when it leaves the view.
struct Flier(f32);

struct Skyway {
    viaduct: NodeId,
}

impl Game for Skyway {
    fn new(cx: &mut Context) -> Self {
        let (scene, rng) = (&mut cx.scene, &mut cx.rng);
        scene.passes().set(Bloom::default());
        scene.optics(CameraId::MAIN).fog =
            Some(Fog { color: Color::hex(0xe2_748c), start: 0.0, end: 7000.0 });
        scene.optics(CameraId::MAIN).vanishing_point = vec2(0.0, 90.0);

        let sky = scene.add_layer(Layer { z: -1, camera: CameraId::SCREEN, ..Layer::default() });
        scene.add(Sprite::new(asset!("sky.png")).layer(sky).anchor(0.0, 0.0).scale(320.0, 3.6));
        let sun = scene.add(Sprite::new(asset!("sun.png")).layer(sky).at(860.0, 250.0).scale(1.2, 1.2));
        scene.node(sun).set_glow(1.45);

        scene.add(Node::new(Floor::new(asset!("grid.png"))).at(0.0, GROUND).scale(2.0, 3.0).z(-9000));
        for (image, depth, scale) in [
            (asset!("peaks.png"), 4000.0, 6.0),
            (asset!("hills.png"), 2200.0, 4.0),
            (asset!("towers.png"), 1000.0, 2.2),
        ] {
            let top = GROUND - cx.assets.size(image).y * scale;
            let range = Node::new(Repeat::new(image).along(true, false).mirrored());
            let range = scene.add(range.at(0.0, top).scale(scale, scale).z(-depth as i32));
            scene.node(range).set_depth(depth);
        }

        for number in 0..500 {
            let (is_bolt, depth) = (number % 5 < 2, rng.range(0.03..1.0).sqrt() * 2100.0 - 400.0);
            let (image, shrunk) =
                (if is_bolt { asset!("bolt.png") } else { asset!("ship.png") }, 1.0 + depth / 1000.0);
            let at = vec2(640.0 + rng.range(-680.0..680.0) * shrunk, 480.0 - rng.range(0.0..400.0) * shrunk);
            let flier = scene.add(Sprite::new(image).position(at).z(-depth as i32));
            let mut flier = scene.node(flier);
            flier
                .set_depth(depth)
                .insert(Flier(SPEED + rng.range(40.0..200.0) * if is_bolt { 4.0 } else { 1.0 }));
            if is_bolt {
                flier.set_tint(BOLTS[number % 3]).set_blend(Blend::Add).set_glow(4.0);
            }
        }
        Skyway { viaduct: scene.add(Node::new(TileMap::new(asset!("viaduct.tmx"))).z(1)) }
    }

    fn update(&mut self, cx: &mut Context) {
        let (scene, dt) = (&mut cx.scene, cx.time.dt);
        let mut camera = scene.camera.position + vec2(SPEED, cx.input.direction().y * 200.0) * dt;
        camera.y = camera.y.clamp(200.0, 400.0);
        scene.camera.position = camera;
        scene.node(self.viaduct).teleport(vec2(((camera.x - 700.0) / SPAN).floor() * SPAN, 640.0));

        scene.each(|mut node, Flier(speed): &mut Flier| {
            let (at, reach) = (node.position(), 680.0 * (1.0 + node.depth() / 1000.0));
            match at.x > camera.x + reach {
                true => node.teleport(vec2(camera.x - reach, at.y)),
                false => node.translate(vec2(*speed * dt, 0.0)),
            };
        });
        scene.passes().set(Blur::new(if cx.input.down(Key::Space) { 6.0 } else { 0.0 }));
    }
}

fn main() {
    kineo::run::<Skyway>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Skyway);
