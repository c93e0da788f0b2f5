//! One step of time.
//!
//! Bodies that touch, or that meet at an ordinary speed, are linked and solved together. Each body
//! is then swept along its way, so that nothing passes a wall, and a fast one stops at the first
//! body in its path. Last come the contacts that change nothing, such as those of sensors.

mod approach;
mod sleep;
mod travel;
mod watch;

pub(super) use sleep::{Rest, Sleep};

use super::contact::Contacts;
use super::numbers::{length, stretched};
use super::solver::{Motion, Solver};
use super::{BodyKind, World};
use kineo_core::math::{Rect, Vec2};

/// What is known of a moving body's way through this step.
#[derive(Clone, Copy, Debug, Default)]
struct Course {
    /// Round the way that it was expected to go, in which everything has been looked at.
    area: Rect,
    /// The share of the step after which it stops.
    share: f32,
    /// It yields, and moves further than half its own width.
    fast: bool,
    /// The box of something fixed is in its area.
    near_fixed: bool,
    /// Something fixed and solid is within its reach.
    near_wall: bool,
    /// Something fixed that it can only report is in its area.
    near_watched: bool,
    hit_wall: bool,
    on_floor: bool,
    asleep: bool,
}

/// Memory that every step reuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Workspace {
    dt: f32,
    solver: Solver,
    /// By slot.
    courses: Vec<Course>,
    /// The bodies that are not fixed.
    slots: Vec<u32>,
    pairs: Vec<[u32; 2]>,
    /// Pairs of which one may strike the other at speed.
    fast_pairs: Vec<[u32; 2]>,
    strikes: Vec<travel::Strike>,
    /// Pairs that do not affect each other.
    watched_pairs: Vec<[u32; 2]>,
}

impl World {
    /// Moves kinematic and dynamic bodies on by `dt` seconds, and finds the [contacts](Self::contacts).
    /// With a `dt` of 0, as in a paused game, nothing moves, and no contact begins or ends.
    ///
    /// # Panics
    /// If `dt` is negative, or it, gravity or one of a body's numbers is not finite.
    #[track_caller]
    pub fn step(&mut self, dt: f32) {
        assert!(dt >= 0.0 && dt.is_finite(), "a step's time must be finite, and not negative");
        self.settle();
        if dt < 1e-9 {
            return self.contacts.hold();
        }
        let (mut work, mut contacts) =
            (std::mem::take(&mut self.workspace), std::mem::take(&mut self.contacts));
        work.dt = dt;
        work.set_out(self, &mut contacts);
        work.wake(self, &mut contacts);
        work.meet_bodies(self, &contacts);
        work.meet_walls(self, &contacts);
        work.solver.solve(&work.slots, &mut contacts);
        work.travel(self, &mut contacts);
        work.watch(self, &mut contacts);
        work.finish(self);
        work.lull(self);
        contacts.finish();
        (self.workspace, self.contacts) = (work, contacts);
    }
}

impl Workspace {
    /// Applies gravity and damping, and files every moving body by the way that it is about to go.
    #[inline(never)]
    fn set_out(&mut self, world: &mut World, contacts: &mut Contacts) {
        self.slots.clear();
        self.slots.extend(world.moving.slots());
        let (dt, bodies) = (self.dt, self.slots.len());
        self.courses.resize(world.entries.len(), Course::default());
        self.solver.begin(world.entries.len(), bodies, dt);
        self.solver.resting_speed = 2.5 * length(world.gravity) * dt;
        contacts.begin(bodies);
        for list in [&mut self.pairs, &mut self.fast_pairs, &mut self.watched_pairs] {
            list.clear();
            list.reserve(2 * bodies);
        }
        self.strikes.clear();
        self.strikes.reserve(bodies / 4);

        for &slot in &self.slots {
            let entry = &world.entries[slot as usize];
            let (body, shape) = (&entry.body, entry.body.placed());
            let velocity = match body.kind {
                BodyKind::Dynamic => {
                    (body.velocity + world.gravity * (body.gravity_scale * dt)) / (1.0 + body.damping * dt)
                }
                BodyKind::Kinematic => body.velocity,
                BodyKind::Character | BodyKind::Fixed => Vec2::ZERO,
            };
            let (travel, inverse_mass) = (velocity * dt, if body.yields() { 1.0 / body.mass } else { 0.0 });
            assert!(travel.length_squared() < 1e30, "gravity and velocities must be finite");
            let area = stretched(stretched(shape.surroundings(), travel), entry.seen_at - body.position);
            let fast = body.yields() && travel.length_squared() > shape.thickness() * shape.thickness();
            let (on_floor, asleep) = (entry.floor.is_some(), entry.rest.island.is_some());
            self.solver.motions[slot as usize] =
                Motion { velocity, travel, inverse_mass, ..Motion::default() };
            self.courses[slot as usize] =
                Course { area, share: 1.0, fast, on_floor, asleep, ..Course::default() };
            world.moving.stage(slot, area);
        }
        world.moving.rebuild();
        world.moving.pairs(&mut self.pairs);
        world.fixed.tidy(32);
        world.moving.near(&world.fixed, &mut |slot| self.courses[slot as usize].near_fixed = true);
    }

    #[inline(never)]
    fn finish(&mut self, world: &mut World) {
        for &slot in &self.slots {
            let entry = &mut world.entries[slot as usize];
            // The slot may hold a fixed body by the next step.
            let motion = std::mem::take(&mut self.solver.motions[slot as usize]);
            if entry.body.kind == BodyKind::Dynamic {
                // Damping would otherwise end in subnormal numbers, which are very slow.
                let is_still = motion.velocity.length_squared() < 1e-12;
                entry.body.velocity = if is_still { Vec2::ZERO } else { motion.velocity };
            }
            entry.seen_at = entry.body.position;
            entry.rest.follow(entry.body.position, motion.links > 0);
        }
    }
}
