//! Emitters from TOML files and from Rust: a bonfire, and rockets that trail and burst.
//! Click to send one up.

use kineo::prelude::*;
use std::f32::consts::FRAC_PI_2;

kineo::assets!();

const CONFIG: Config = Config::new("Fireworks", 960, 540);
const GROUND: f32 = 500.0;
const COLORS: [u32; 5] = [0xff_5a48, 0xff_b838, 0x48_e890, 0x48_98ff, 0xd8_58ff];

/// A rocket and its burst. Both are used again and again.
struct Firework {
    rocket: NodeId,
    sparks: NodeId,
    shell: [NodeId; 3],
    /// Where it will burst, while it flies.
    target: Option<Vec2>,
}

impl Firework {
    fn new(scene: &mut Scene, sparks: &Emitter, layers: &[Emitter; 3]) -> Firework {
        let style = RibbonStyle::new([7.0, 1.0], [Color::hex(0xff_d9a0), Color::TRANSPARENT]).glowing();
        let rocket = scene.add(Trail::new(style, 0.35));
        let sparks = scene.node(rocket).add_child(Particles::new(sparks).stopped());
        let shell = layers.each_ref().map(|layer| scene.add(Particles::new(layer).stopped()));
        Firework { rocket, sparks, shell, target: None }
    }

    fn fly(&mut self, cx: &mut Context) {
        let Some(target) = self.target else { return };
        let left = target - cx.scene.peek(self.rocket).position();
        let place = cx.scene.node(self.rocket).translate(left * vec2(1.9, 2.6) * cx.time.dt).position();
        if left.length() < 24.0 {
            let color = Color::hex(COLORS[cx.rng.below(5) as usize]);
            for layer in self.shell {
                cx.scene.node(layer).teleport(place).set_tint(color).particles().start();
            }
            cx.scene.node(self.sparks).particles().stop();
            self.target = None;
        }
    }
}

struct Show {
    /// The one that went up longest ago comes first.
    fireworks: [Firework; 12],
}

impl Show {
    fn launch(&mut self, cx: &mut Context, target: Vec2) {
        let firework = &mut self.fireworks[0];
        cx.scene.node(firework.rocket).teleport(vec2(target.x + cx.rng.range(-90.0..90.0), GROUND));
        cx.scene.node(firework.sparks).particles().start();
        firework.target = Some(target);
        self.fireworks.rotate_left(1);
    }
}

impl Game for Show {
    fn new(cx: &mut Context) -> Self {
        let read = |file| cx.assets.data::<Emitter>(file).unwrap();
        let (layers, fire) = (
            [asset!("flash.toml"), asset!("shell.toml"), asset!("glitter.toml")].map(read),
            read(asset!("fire.toml")),
        );
        let stars = Emitter {
            rate: 30.0,
            area: Area::Rect(vec2(960.0, 440.0)),
            life: 3.0..7.0,
            size: 2.0..4.5,
            color_over_life: [Color::TRANSPARENT, Color::hex(0xc0_d0ff), Color::TRANSPARENT].into(),
            ..Emitter::default()
        };
        let sparks = Emitter {
            rate: 90.0,
            life: 0.3..0.8,
            speed: 5.0..30.0,
            gravity: vec2(0.0, 90.0),
            size: 3.0..4.0,
            tints: vec![Color::hex(0xff_c060), Color::hex(0xff_8030)],
            brightness: 2.0,
            additive: 1.0.into(),
            ..Emitter::default()
        };
        let embers = Emitter {
            rate: 14.0,
            life: 1.5..3.0,
            gravity: vec2(8.0, -60.0),
            turbulence: 16.0,
            ..sparks.clone()
        };

        let crest = [
            vec2(-20.0, 478.0),
            vec2(200.0, 496.0),
            vec2(480.0, 484.0),
            vec2(760.0, 500.0),
            vec2(980.0, 470.0),
        ];
        let land = Outline::spline(&crest).line_to(vec2(980.0, 560.0)).line_to(vec2(-20.0, 560.0));
        let night = Ink::gradient(Color::hex(0x04_0614), Color::hex(0x1c_1a44), FRAC_PI_2);
        let (mut mesh, hearth) = (MeshBuilder::new(), vec2(200.0, 494.0));
        cx.scene.add(mesh.fill(&Outline::rect(Rect::new(-2.0, -2.0, 964.0, 510.0)), night).build());
        cx.scene.add(Node::new(Particles::new(&stars).warmed()).at(480.0, 220.0));
        mesh.fill(&land, Color::hex(0x05_060e));
        mesh.radial(hearth, 130.0, Ink::gradient(Color::hex(0x48_1e08), Color::BLACK, 0.0).additive());
        cx.scene.add(Node::new(mesh.build()).z(1));
        for emitter in [&fire, &embers] {
            cx.scene.add(Node::new(Particles::new(emitter).warmed()).position(hearth).z(1));
        }
        Show { fireworks: std::array::from_fn(|_| Firework::new(&mut cx.scene, &sparks, &layers)) }
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.input.pointer().pressed {
            self.launch(cx, cx.input.pointer().position);
        }
        if cx.time.tick % 35 == 1 {
            let target = vec2(cx.rng.range(280.0..840.0), cx.rng.range(110.0..270.0));
            self.launch(cx, target);
        }
        self.fireworks.iter_mut().for_each(|firework| firework.fly(cx));
    }
}

fn main() {
    kineo::run::<Show>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Show);
