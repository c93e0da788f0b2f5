//! Fire, sparks and shaking. Each kind of particle has one node, and so one draw call, for a whole level.

use super::z;
use crate::profile::Options;
use crate::style::{CYAN, GOLD, INK, ROSE};
use crate::{asset, sounds};
use kineo::prelude::*;
use std::f32::consts::PI;

const FIRE: Color = Color::hex(0xff8c28);
const EMBER: Color = Color::hex(0xb4202c);

pub struct Effects {
    flames: NodeId,
    sparks: NodeId,
    rings: NodeId,
    /// What this tick has asked for.
    tremor: f32,
    played: Vec<Sound>,
}

impl Effects {
    pub fn new(scene: &mut Scene) -> Effects {
        let mut add = |particles: Particles| scene.add(Node::new(particles.stopped()).z(z::EFFECTS));
        Effects {
            flames: add(Particles::new(&flames())),
            sparks: add(Particles::new(&sparks())),
            rings: add(Particles::new(&rings()).image(asset!("shots/ring.png", group = "later"))),
            tremor: 0.0,
            played: Vec::new(),
        }
    }

    /// Blows up something of this radius.
    pub fn explode(&mut self, cx: &mut Context, center: Vec2, radius: f32) {
        for _ in 0..(radius * radius / 40.0) as u32 + 1 {
            let offset = vec2(cx.rng.range(-0.7..0.7), cx.rng.range(-0.7..0.7)) * (radius - 6.0);
            cx.scene.node(self.flames).particles().burst_at(center + offset, 0.0, 5);
        }
        self.sparks(cx, center, radius as u32 * 2);
        if radius > 10.0 {
            self.ripple(cx, center);
        }
        self.shake(radius / 4.0 - 1.0);
    }

    pub fn hit(&mut self, cx: &mut Context, position: Vec2) {
        self.sparks(cx, position, 3);
        self.play(cx, sounds::HIT, 1.0);
    }

    /// Starts a sound at most once in a tick, as copies that start together only add up and clip.
    pub fn play(&mut self, cx: &mut Context, sound: Sound, pitch: f32) {
        if !self.played.contains(&sound) {
            self.played.push(sound);
            cx.audio.play(Play::new(sound).pitch(pitch));
        }
    }

    pub fn sparks(&mut self, cx: &mut Context, position: Vec2, count: u32) {
        cx.scene.node(self.sparks).particles().burst_at(position, 0.0, count);
    }

    pub fn ripple(&mut self, cx: &mut Context, center: Vec2) {
        cx.scene.node(self.rings).particles().burst_at(center, 0.0, 1);
    }

    pub fn shake(&mut self, pixels: f32) {
        self.tremor = self.tremor.max(pixels);
    }

    /// Ends a tick with the strongest shake that it asked for.
    pub fn finish(&mut self, cx: &mut Context, options: &Options) {
        if self.tremor > 0.0 && options.shake {
            cx.shake(self.tremor, 0.12 + self.tremor * 0.05);
        }
        self.tremor = 0.0;
        self.played.clear();
    }
}

fn flames() -> Emitter {
    Emitter {
        life: 0.25..0.55,
        speed: 20.0..85.0,
        drag: 5.0,
        gravity: vec2(0.0, -50.0),
        look: Look::Disc,
        size: 8.0..15.0,
        size_over_life: [(0.0, 0.6), (0.15, 1.0), (1.0, 0.0)].into(),
        color_over_life: [Color::WHITE, FIRE, EMBER, INK, INK].into(),
        brightness: 1.7,
        ..Emitter::default()
    }
}

fn sparks() -> Emitter {
    Emitter {
        life: 0.15..0.5,
        speed: 50.0..220.0,
        drag: 4.0,
        look: Look::Square,
        size: 1.0..1.6,
        color_over_life: [Color::WHITE, GOLD, ROSE.with_alpha(0.0)].into(),
        brightness: 2.5,
        streak: Some(0.03),
        ..Emitter::default()
    }
}

fn rings() -> Emitter {
    Emitter {
        life: 0.35..0.35,
        size: 64.0..64.0,
        size_over_life: [0.15, 0.7, 0.92, 1.0].into(),
        color_over_life: [Color::WHITE, GOLD, ROSE.with_alpha(0.0)].into(),
        brightness: 1.6,
        ..Emitter::default()
    }
}

/// What the ship leaves in its wake.
pub fn wing_dust() -> Emitter {
    Emitter {
        rate: 45.0,
        area: Area::Rect(vec2(6.0, 8.0)),
        life: 0.3..0.8,
        speed: 30.0..70.0,
        direction: PI,
        spread: 0.5,
        look: Look::Square,
        size: 1.0..2.0,
        color_over_life: [Color::WHITE, GOLD, ROSE.with_alpha(0.0)].into(),
        brightness: 1.8,
        ..Emitter::default()
    }
}

/// The light that the beam draws in as it winds up.
pub fn intake() -> Emitter {
    Emitter {
        rate: 70.0,
        area: Area::Ring(24.0),
        local: true,
        life: 0.25..0.25,
        speed: 90.0..90.0,
        outward: true,
        direction: PI,
        spread: 0.0,
        look: Look::Square,
        size: 1.0..1.5,
        color_over_life: [CYAN.with_alpha(0.0), CYAN, Color::WHITE].into(),
        brightness: 2.5,
        streak: Some(0.05),
        ..Emitter::default()
    }
}
