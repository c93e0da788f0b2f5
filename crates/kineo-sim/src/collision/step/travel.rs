//! Moving bodies, so that none passes through anything.

use super::Workspace;
use super::approach::meeting;
use crate::collision::contact::Contacts;
use crate::collision::numbers::{length, max, min, shifted};
use crate::collision::solver::Surface;
use crate::collision::{BodyKind, Contact, Targets, World};
use kineo_core::math::Vec2;

/// The most walls that one body rebounds from in a step. It waits at the last.
const MAX_REBOUNDS: u32 = 3;

/// A fast body meeting another, unless something stops it sooner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strike {
    contact: Contact,
    surface: Surface,
}

impl Workspace {
    #[inline(never)]
    pub(super) fn travel(&mut self, world: &mut World, contacts: &mut Contacts) {
        self.find_strikes(world);
        for index in 0..self.slots.len() {
            let slot = self.slots[index];
            let (body, course) = (world.body(slot), &mut self.courses[slot as usize]);
            if course.asleep {
                continue;
            }
            let mut travel = self.solver.motions[slot as usize].travel;
            let strays = !course.area.encloses(shifted(body.placed().bounds(), travel));
            course.near_watched |= strays;
            if body.yields() && (course.near_wall || strays) {
                travel = self.sweep_past_walls(world, slot, contacts);
            }
            let entry = &mut world.entries[slot as usize];
            (entry.body.position, entry.travelled) = (entry.body.position + travel, travel);
            if strays || self.courses[slot as usize].hit_wall {
                world.moving.put(slot, entry.body.placed().bounds());
            }
        }
        for Strike { contact, surface } in &self.strikes {
            let gets_there = |slot: u32| {
                let course = &self.courses[slot as usize];
                !course.fast || !course.hit_wall && course.share == contact.time
            };
            if gets_there(contact.a.slot) && gets_there(contact.b.slot) {
                let impulse =
                    self.solver.collide(contact.a.slot, contact.b.slot, contact.normal, *surface, 0.0);
                contacts.report(contact.with_impulse(impulse));
            }
        }
        for &slot in &self.slots {
            if self.courses[slot as usize].on_floor {
                world.ride(slot);
            }
        }
    }

    /// Shortens the travel of each fast body to the first body in its way.
    fn find_strikes(&mut self, world: &World) {
        let motions = &mut self.solver.motions;
        for &[first, second] in &self.fast_pairs {
            let (a, b) = (world.piece(first), world.piece(second));
            let (own, other) = (motions[first as usize].travel, motions[second as usize].travel);
            let Some((time, _, normal)) = meeting(&a, &b, own - other) else { continue };
            let contact = Contact::new(&a.moved(own * time), &b.moved(other * time), normal, time);
            self.strikes.push(Strike { contact, surface: Surface::between(a.body, b.body) });
            for slot in [first, second] {
                let course = &mut self.courses[slot as usize];
                course.share = if course.fast { min(course.share, time) } else { 1.0 };
            }
        }
        if self.strikes.is_empty() {
            return;
        }
        for &slot in &self.slots {
            motions[slot as usize].travel *= self.courses[slot as usize].share;
        }
        // A kinematic body does not stop, so what it meets must keep ahead of it.
        for Strike { contact: Contact { a, b, time, normal, .. }, .. } in &self.strikes {
            for (own, other, normal) in [(a.slot, b.slot, *normal), (b.slot, a.slot, -*normal)] {
                if world.body(other).kind == BodyKind::Kinematic && self.courses[own as usize].share == *time
                {
                    let advance = max(motions[other as usize].travel.dot(normal), 0.0);
                    motions[own as usize].travel += normal * (advance * (1.0 - time));
                }
            }
        }
    }

    /// Returns how far a body really gets.
    fn sweep_past_walls(&mut self, world: &World, slot: u32, contacts: &mut Contacts) -> Vec2 {
        let (own, course) = (world.piece(slot), &mut self.courses[slot as usize]);
        let (targets, gravity) =
            (Targets::fixed_for(own.body), world.gravity * (own.body.gravity_scale * self.dt));
        let (mut done, mut rest, mut time) = (Vec2::ZERO, self.solver.motions[slot as usize].travel, 0.0);
        for _ in 0..MAX_REBOUNDS {
            let Some(impact) = world.sweep(&own.shape.moved(done), rest, &targets) else {
                return done + rest;
            };
            time += (course.share - time) * impact.distance / length(rest);
            (done, rest) = (done + impact.travel, rest - impact.travel);
            let (contact, normal) =
                (Contact::new(&own.moved(done), &impact.piece, impact.normal, time), impact.normal);
            let (surface, lead) =
                (Surface::between(own.body, impact.piece.body), -gravity.dot(normal) * (time - 0.5));
            let impulse = self.solver.collide(slot, contact.b.slot, normal, surface, lead);
            contacts.report(contact.with_impulse(impulse));
            course.hit_wall = true;
            if course.fast {
                // Its new way has not been checked for bodies and sensors, and is long enough to skip one.
                course.share = time;
                break;
            }
            let rebound = max(self.solver.motions[slot as usize].velocity.dot(normal), 0.0);
            rest += normal * (rebound * self.dt * (1.0 - time) - rest.dot(normal));
        }
        done
    }
}
