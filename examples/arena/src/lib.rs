//! Hundreds of bouncing pucks, scouts that steer by rays, and a turret whose bullets cross fifty
//! pixels a tick. Hold the pointer down to aim it.

pub mod pit;
mod walls;

use kineo::prelude::*;
use pit::{Pit, SIGHT, TURRET_RADIUS, USUAL_BODIES, heading};

kineo::assets!();

pub const BUNDLE: kineo::Bundle = ASSETS;
pub const CONFIG: Config = Config::new("Arena", 960, 540).background(Color::hex(0x07_0a16));

/// The width of each image's subject, which has a clear border of two pixels.
const IMAGE_SIZE: f32 = 28.0;
const PALETTE: [u32; 5] = [0xff_5d8f, 0xb9_7bff, 0x5c_8dff, 0x3c_d6e0, 0x6d_f0a8];
const AMBER: Color = Color::hex(0xff_d166);

/// A ring that spreads from where a bullet struck.
struct Flash {
    point: Vec2,
    age: f32,
}

pub struct Arena {
    pub pit: Pit,
    flashes: Vec<Flash>,
}

impl Arena {
    pub fn with_bodies(cx: &mut Context, bodies: u32) -> Arena {
        let mut pit = Pit::new(bodies, &mut cx.rng);
        cx.scene.camera.teleport(Vec2::ZERO);
        cx.scene.camera.zoom = 1.0 / pit.scale;
        cx.scene.add(walls::mesh(&pit));
        for &puck in &pit.pucks {
            let body = &mut pit.world[puck];
            let image = if body.shape.radius() > 0.0 { asset!("disc.png") } else { asset!("box.png") };
            let scale = body.shape.bounds().size().x / IMAGE_SIZE;
            let tint = color_at(body.position.x / (pit::HALF.x * pit.scale));
            body.node =
                Some(cx.scene.add(Sprite::new(image).position(body.position).scale(scale, scale).tint(tint)));
        }
        for scout in &pit.scouts {
            let body = &mut pit.world[scout.body];
            let scale = 2.0 * body.shape.radius() / IMAGE_SIZE;
            let sprite = Sprite::new(asset!("scout.png")).position(body.position).scale(scale, scale);
            body.node = Some(cx.scene.add(sprite));
        }
        Arena { pit, flashes: Vec::with_capacity(256) }
    }
}

/// Pucks start sorted by colour, from -1 on the left to 1 on the right, and slowly mix.
fn color_at(across: f32) -> Color {
    let place = (across + 1.0) * 2.0;
    Color::hex(PALETTE[place as usize]).lerp(Color::hex(PALETTE[place as usize + 1]), place.fract())
}

impl Game for Arena {
    const REPLAYS: bool = true;

    fn new(cx: &mut Context) -> Self {
        let count =
            |name| kineo::launch_option(name).map(|text| text.parse().expect("bodies and skip are counts"));
        let mut arena = Arena::with_bodies(cx, count("bodies").unwrap_or(USUAL_BODIES));
        (0..count("skip").unwrap_or(0)).for_each(|_| arena.pit.update(cx.time.dt, None));
        arena
    }

    fn update(&mut self, cx: &mut Context) {
        let (pit, pointer) = (&mut self.pit, cx.input.pointer());
        pit.update(cx.time.dt, pointer.down.then(|| cx.scene.screen_to_world(pointer.position)));
        pit.world.place_nodes(&mut cx.scene);
        for scout in &pit.scouts {
            if let Some(node) = pit.world[scout.body].node {
                cx.scene.node(node).set_rotation(scout.heading);
            }
        }
        self.flashes.iter_mut().for_each(|flash| flash.age += 5.0 * cx.time.dt);
        self.flashes.retain(|flash| flash.age < 1.0);
        self.flashes.extend(pit.hits.iter().map(|&point| Flash { point, age: 0.0 }));
    }

    fn hash_state(&self, hash: &mut StateHash) {
        hash.add((self.pit.world.state_hash(), self.pit.aim));
    }

    fn draw(&self, graphics: &mut Graphics) {
        let (pit, pixel) = (&self.pit, self.pit.scale);
        for scout in &pit.scouts {
            let Some(eye) = pit.world[scout.body].node.map(|node| graphics.position_of(node)) else {
                continue;
            };
            for (direction, distance) in scout.rays {
                let (start, end) = (eye + direction * 11.0, eye + direction * distance.unwrap_or(SIGHT));
                graphics.world().line(start, end, pixel, Color::WHITE.with_alpha(0.16));
                if distance.is_some() {
                    graphics.world().sprite(Sprite::new(asset!("spark.png")).position(end).scale(0.3, 0.3));
                }
            }
        }
        let mut painter = graphics.world();
        for bullet in &pit.bullets {
            for (ends, alpha) in bullet.trail.windows(2).zip([1.0, 0.8, 0.55, 0.35, 0.15]) {
                painter.line(ends[0], ends[1], 2.0 * pixel, AMBER.with_alpha(alpha));
            }
        }
        for Flash { point, age } in &self.flashes {
            let spark = Sprite::new(asset!("spark.png")).position(*point).scale(0.9, 0.9);
            painter.sprite(spark.tint(AMBER).opacity(1.0 - age));
            painter.ring(*point, 3.0 + 8.0 * age, 1.0, AMBER.with_alpha(1.0 - age));
        }
        painter.line(Vec2::ZERO, heading(pit.aim) * TURRET_RADIUS * pixel, 6.0 * pixel, AMBER);
        painter.sprite(Sprite::new(asset!("disc.png")).scale(0.8 * pixel, 0.8 * pixel).tint(AMBER));
    }
}
