//! The rules: everything that moves, and nothing that draws.

use kineo::collision::{Body, BodyId, Shape, Targets, World};
use kineo::prelude::*;
use std::f32::consts::{FRAC_PI_4, TAU};

/// Half the size of an arena for `USUAL_BODIES`, whose middle is the origin.
pub const HALF: Vec2 = vec2(464.0, 254.0);
pub const USUAL_BODIES: u32 = 400;

pub const WALLS: u32 = 1;
pub const PUCKS: u32 = 2;
pub const BULLETS: u32 = 4;
pub const SCOUTS: u32 = 8;

pub const TURRET_RADIUS: f32 = 22.0;
pub const SIGHT: f32 = 110.0;
const RAYS: usize = 9;
/// Fifty pixels a tick, against walls that are four thick.
const BULLET_SPEED: f32 = 3000.0;
const BULLET_TICKS: u32 = 18;

/// Steers by what its rays see.
pub struct Scout {
    pub body: BodyId,
    pub heading: f32,
    /// The direction of each ray, and the distance to what it met.
    pub rays: [(Vec2, Option<f32>); RAYS],
}

pub struct Bullet {
    pub body: BodyId,
    /// Where it was in the last few ticks, from the newest.
    pub trail: [Vec2; 6],
    age: u32,
}

pub struct Pit {
    pub world: World,
    /// How many times wider than usual it is.
    pub scale: f32,
    pub pucks: Vec<BodyId>,
    pub scouts: Vec<Scout>,
    pub bullets: Vec<Bullet>,
    /// Where bullets hit pucks in this tick.
    pub hits: Vec<Vec2>,
    pub aim: f32,
    tick: u32,
}

impl Pit {
    pub fn new(bodies: u32, rng: &mut Rng) -> Pit {
        let (mut world, scale) =
            (World::new(), (bodies.max(USUAL_BODIES) as f32 / USUAL_BODIES as f32).sqrt());
        for shape in walls(scale) {
            world.add(Body::fixed(shape).layers(WALLS));
        }
        let mut scatter = |body: Body| loop {
            let place = vec2(rng.range(-1.0..1.0), rng.range(-1.0..1.0)) * (HALF * scale - 14.0);
            if world.any_overlap(&body.shape, place, Targets::ALL).is_none() {
                break world.add(body.position(place).velocity(heading(rng.range(0.0..TAU)) * 80.0));
            }
        };
        let scouts = (0..6).map(|_| {
            let body = scatter(Body::dynamic(Shape::circle(11.0)).mass(12.0).damping(2.0).layers(SCOUTS));
            Scout { body, heading: 0.0, rays: [(Vec2::X, None); RAYS] }
        });
        let scouts = scouts.collect();
        let pucks = (0..bodies).map(|index| {
            let size = if index % 41 == 0 { 22.0 } else { 7.0 + (index % 7) as f32 };
            let shape = if index % 3 == 0 { Shape::rect(size, size) } else { Shape::circle(size / 2.0) };
            scatter(Body::dynamic(shape).mass(size * size / 100.0).bounce(1.0).layers(PUCKS))
        });
        let (pucks, bullets, hits) = (pucks.collect(), Vec::with_capacity(16), Vec::with_capacity(16));
        Pit { world, scale, pucks, scouts, bullets, hits, aim: 0.0, tick: 0 }
    }

    /// Runs one tick. The turret fires at `target`, or else sweeps round by itself.
    pub fn update(&mut self, dt: f32, target: Option<Vec2>) {
        self.tick += 1;
        self.aim = target.map_or(self.aim + 0.7 * dt, |target| math::atan2(target.y, target.x)) % TAU;
        if self.tick.is_multiple_of(if target.is_some() { 3 } else { 5 }) {
            self.fire();
        }
        for scout in &mut self.scouts {
            scout.steer(&mut self.world, dt);
        }
        // Bullets add energy without end, so a few pucks a tick are brought back to a pleasant pace.
        for &puck in self.pucks.iter().skip(self.tick as usize % 60).step_by(60) {
            let velocity = &mut self.world[puck].velocity;
            *velocity = velocity.normalize_or(Vec2::X) * velocity.length().clamp(30.0, 110.0);
        }

        self.world.step(dt);

        self.hits.clear();
        let hits = self.world.contacts().filter_map(|contact| contact.between(BULLETS, PUCKS));
        self.hits.extend(hits.filter(|hit| hit.began).map(|hit| hit.point));
        for bullet in &mut self.bullets {
            bullet.trail.rotate_right(1);
            (bullet.trail[0], bullet.age) = (self.world[bullet.body].position, bullet.age + 1);
        }
        for spent in self.bullets.extract_if(.., |bullet| bullet.age > BULLET_TICKS) {
            self.world.remove(spent.body);
        }
    }

    fn fire(&mut self) {
        let muzzle = heading(self.aim) * (TURRET_RADIUS * self.scale + 3.0);
        let bullet =
            Body::dynamic(Shape::circle(1.5)).position(muzzle).velocity(heading(self.aim) * BULLET_SPEED);
        let body = self.world.add(bullet.mass(0.008).bounce(1.0).layers(BULLETS).mask(WALLS | PUCKS));
        self.bullets.push(Bullet { body, trail: [muzzle; 6], age: 0 });
    }
}

impl Scout {
    fn steer(&mut self, world: &mut World, dt: f32) {
        let (eye, mut turn) = (world[self.body].position, 0.0);
        for (index, ray) in self.rays.iter_mut().enumerate() {
            let angle = (index as f32 - (RAYS / 2) as f32) * 0.16;
            let direction = heading(self.heading + angle);
            let hit = world.cast_ray(eye, eye + direction * SIGHT, WALLS | PUCKS | SCOUTS);
            *ray = (direction, hit.map(|hit| hit.distance));
            if let Some(wall) = hit.filter(|hit| world[hit.body].layers != PUCKS) {
                turn += (1.0 - wall.distance / SIGHT) * if angle > 0.0 { -0.7 } else { 1.3 };
            }
        }
        self.heading = (self.heading + turn * dt) % TAU;
        world[self.body].velocity += heading(self.heading) * 220.0 * dt;
    }
}

pub fn heading(angle: f32) -> Vec2 {
    let (sin, cos) = math::sin_cos(angle);
    vec2(cos, sin)
}

/// The turret, and one quarter of the layout mirrored four ways.
fn walls(scale: f32) -> Vec<Shape> {
    let mut walls = vec![Shape::circle(TURRET_RADIUS * scale)];
    for mirror in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let at = |x: f32, y: f32| vec2(x, y) * mirror * scale;
        let rail = |from: Vec2, to: Vec2| Shape::segment(from, to).rounded(2.0);
        walls.extend([
            rail(at(0.0, HALF.y), at(HALF.x, HALF.y)),
            rail(at(HALF.x, 0.0), at(HALF.x, HALF.y)),
            rail(at(60.0, 130.0), at(130.0, 60.0)),
            rail(at(385.0, 0.0), at(355.0, 45.0)),
            Shape::convex(&[at(HALF.x, HALF.y), at(HALF.x - 64.0, HALF.y), at(HALF.x, HALF.y - 64.0)])
                .rounded(2.0),
            Shape::rect(44.0 * scale, 44.0 * scale).rotated(FRAC_PI_4).rounded(4.0).moved(at(285.0, 135.0)),
            Shape::circle(15.0 * scale).moved(at(160.0, 190.0)),
        ]);
    }
    walls
}
