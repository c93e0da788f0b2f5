//! A fountain with 100,000 particles alive, which fall and fade.

use kineo::prelude::*;
use std::f32::consts::FRAC_PI_2;

pub struct Fountain;

impl Game for Fountain {
    fn new(cx: &mut Context) -> Self {
        let emitter = Emitter {
            rate: 50_000.0,
            life: 1.5..2.5,
            speed: 200.0..700.0,
            direction: -FRAC_PI_2,
            spread: 1.6,
            gravity: vec2(0.0, 400.0),
            size: 2.0..2.0,
            ..Emitter::default()
        };
        cx.scene
            .add(Node::new(Particles::new(&emitter).image(asset!("spark.png")).warmed()).at(640.0, 680.0));
        Fountain
    }

    fn update(&mut self, _cx: &mut Context) {}
}
