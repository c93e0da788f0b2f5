//! What a shooter draws: 5,000 additive glows and sparks, and 12 beams that bend in every tick.
//! It has no twin in the peer; it times the software renderer.

use kineo::prelude::*;

pub struct Barrage(Vec<NodeId>);

impl Game for Barrage {
    fn new(cx: &mut Context) -> Self {
        let glows = Emitter {
            rate: 500.0,
            speed: 40.0..260.0,
            size: 8.0..24.0,
            color_over_life: [Color::hex(0xff_c060), Color::hex(0xc0_3010), Color::TRANSPARENT].into(),
            additive: 1.0.into(),
            ..Emitter::default()
        };
        let sparks = Emitter { size: 3.0..5.0, streak: Some(0.08), ..glows.clone() };
        for number in 0..10 {
            let particles = Particles::new(if number % 2 == 0 { &glows } else { &sparks }).warmed();
            cx.scene.add(Node::new(particles).at(190.0 + 100.0 * number as f32, 240.0));
        }
        let style = RibbonStyle::new([10.0, 30.0], Color::hex(0x50_90ff)).glowing();
        Barrage((0..12).map(|_| cx.scene.add(Ribbon::new(style.clone(), []))).collect())
    }

    fn update(&mut self, cx: &mut Context) {
        for (&beam, x) in self.0.iter().zip((1..).map(|number| 100.0 * number as f32)) {
            let sway = 90.0 * math::sin(2.0 * cx.time.elapsed as f32 + x);
            if let Some(beam) = cx.scene.node(beam).figure_mut::<Ribbon>() {
                beam.set_points([
                    vec2(x, 700.0),
                    vec2(x + sway, 480.0),
                    vec2(x - sway, 260.0),
                    vec2(x, 40.0),
                ]);
            }
        }
    }
}
