//! Leaving bodies at rest out of a step.
//!
//! Neighbours form an island, which sleeps and wakes as one. Sleepers stay in the tree of moving
//! bodies and keep their contacts, so queries, sensors and games see no difference.

use super::Workspace;
use crate::collision::contact::Contacts;
use crate::collision::numbers::{max, min};
use crate::collision::solver::Motion;
use crate::collision::sweep::Sweep;
use crate::collision::world::Entry;
use crate::collision::{Body, World};
use kineo_core::math::Vec2;

/// Seconds between looks for islands that have kept still since the last.
const INTERVAL: f32 = 0.5;
/// How far a body may stray in that time, in pixels. A large heap never stops creeping, so its
/// bodies may stray this much for each hundred of them.
const STRAY: f32 = 0.02;
const FURTHEST_STRAY: f32 = 2.0;

/// One body's part in sleeping.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::collision) struct Rest {
    /// While it sleeps, the slot that stands for its island.
    pub island: Option<u32>,
    /// Where it was at the last look, unless it has been touched since.
    anchor: Option<Vec2>,
    /// The square of the furthest that it has been from there.
    strayed: f32,
    /// It has leant on something since the last look.
    has_leant: bool,
    /// The game may have changed it since the last step.
    is_touched: bool,
}

/// A world's part in sleeping.
#[derive(Clone, Debug, Default)]
pub(in crate::collision) struct Sleep {
    /// The slots that are touched.
    touched: Vec<u32>,
    /// By slot: the island that it stands for must wake, or is not ready to sleep.
    restless: Vec<bool>,
    /// By slot: another of its island, on the way to the one that stands for it.
    parents: Vec<u32>,
    /// By slot: the bodies of the island that it stands for.
    sizes: Vec<u32>,
    sleepers: usize,
    gravity: Vec2,
    since_look: f32,
}

impl Sleep {
    /// Notes that a body was added, changed or removed.
    pub fn touch(&mut self, slot: u32, rest: &mut Rest) {
        if !std::mem::replace(&mut rest.is_touched, true) {
            self.touched.push(slot);
        }
        rest.anchor = None;
    }

    #[inline(always)]
    fn rouse(&mut self, entry: &Entry) {
        if let Some(island) = entry.rest.island {
            self.restless[island as usize] = true;
        }
    }

    fn root(&mut self, mut slot: u32) -> u32 {
        while self.parents[slot as usize] != slot {
            self.parents[slot as usize] = self.parents[self.parents[slot as usize] as usize];
            slot = self.parents[slot as usize];
        }
        slot
    }
}

/// Its contacts with sleepers are found afresh in every step.
#[inline(always)]
fn is_moving_sensor(body: &Body) -> bool {
    body.sensor && !body.is_fixed()
}

#[inline(always)]
fn can_push(a: &Body, b: &Body) -> bool {
    a.layers & b.mask != 0 && b.layers & a.mask != 0 && !a.sensor && !b.sensor
}

impl Workspace {
    /// Wakes the islands that something may disturb, and takes the others out of this step.
    #[inline(never)]
    pub(super) fn wake(&mut self, world: &mut World, contacts: &mut Contacts) {
        world.sleep.restless.clear();
        world.sleep.restless.resize(world.entries.len(), world.gravity != world.sleep.gravity);
        world.sleep.gravity = world.gravity;
        if world.sleep.sleepers > 0 {
            self.find_disturbed(world, contacts);
            // A sleeper that is fixed now, or gone, has kept its last course.
            world.sleep.touched.iter().for_each(|&slot| self.courses[slot as usize].asleep = false);
            self.set_aside(world, contacts);
        }
        for slot in world.sleep.touched.drain(..) {
            let rest = &mut world.entries[slot as usize].rest;
            (rest.is_touched, rest.island) = (false, None);
        }
    }

    fn find_disturbed(&mut self, world: &mut World, contacts: &Contacts) {
        let World { entries, sleep, moving, .. } = world;
        for index in 0..sleep.touched.len() {
            let entry = &entries[sleep.touched[index] as usize];
            sleep.rouse(entry);
            if entry.body.is_fixed() && entry.generation % 2 == 0 {
                let area = &mut Sweep::still(entry.body.bounds());
                moving.search(area, &mut |slot, _| sleep.rouse(&entries[slot as usize]));
            }
        }
        if !sleep.touched.is_empty() {
            for contact in contacts.before.iter() {
                let (a, b) = (&entries[contact.a.slot as usize], &entries[contact.b.slot as usize]);
                for (own, other) in [(a, b), (b, a)] {
                    if other.rest.is_touched && (contact.impulse > 0.0 || !is_moving_sensor(&other.body)) {
                        sleep.rouse(own);
                    }
                }
            }
        }
        let is_asleep = |slot: u32| self.courses[slot as usize].asleep;
        for &[a, b] in self.pairs.iter().filter(|&&[a, b]| is_asleep(a) != is_asleep(b)) {
            let [sleeper, other] =
                if is_asleep(a) { [a, b] } else { [b, a] }.map(|slot| &entries[slot as usize]);
            let stirs = other.body.yields() || other.rest.is_touched || other.body.velocity != Vec2::ZERO;
            if stirs && can_push(&sleeper.body, &other.body) {
                sleep.rouse(sleeper);
            }
        }
    }

    fn set_aside(&mut self, world: &mut World, contacts: &mut Contacts) {
        let World { entries, sleep, .. } = world;
        sleep.sleepers = 0;
        for &slot in &self.slots {
            let (entry, course) = (&mut entries[slot as usize], &mut self.courses[slot as usize]);
            entry.rest.island = entry.rest.island.filter(|&island| !sleep.restless[island as usize]);
            course.asleep = entry.rest.island.is_some();
            if course.asleep {
                (course.near_fixed, course.fast) = (false, false);
                self.solver.motions[slot as usize] = Motion::default();
                sleep.sleepers += 1;
            }
        }
        let is_asleep = |slot: u32| self.courses[slot as usize].asleep;
        let is_settled = |a: u32, b: u32| match (is_asleep(a), is_asleep(b)) {
            (true, false) => !is_moving_sensor(&entries[b as usize].body),
            (false, true) => !is_moving_sensor(&entries[a as usize].body),
            (both, _) => both,
        };
        self.pairs.retain(|&[a, b]| !is_settled(a, b));
        contacts.renew(|contact| is_settled(contact.a.slot, contact.b.slot));
    }

    /// Puts to sleep each island whose bodies have all kept still.
    #[inline(never)]
    pub(super) fn lull(&mut self, world: &mut World) {
        let World { entries, sleep, gravity, .. } = world;
        sleep.parents.resize(entries.len(), 0);
        sleep.sizes.clear();
        sleep.sizes.reserve(entries.len());
        sleep.since_look += self.dt;
        if sleep.since_look < INTERVAL {
            return;
        }
        sleep.since_look = 0.0;
        sleep.restless.fill(false);
        sleep.sizes.resize(entries.len(), 1);
        (0..).zip(&mut sleep.parents).for_each(|(slot, parent)| *parent = slot);
        for &[a, b] in &self.pairs {
            let (first, second) = (&entries[a as usize].body, &entries[b as usize].body);
            if first.yields() && second.yields() && can_push(first, second) {
                let (a, b) = (sleep.root(a), sleep.root(b));
                let (low, high) = (a.min(b) as usize, a.max(b) as usize);
                sleep.parents[high] = low as u32;
                sleep.sizes[low] += if low == high { 0 } else { sleep.sizes[high] };
            }
        }
        for &slot in &self.slots {
            let Entry { body, rest, .. } = &entries[slot as usize];
            // Something that drifts freely, however slowly, must go on.
            let is_held =
                body.velocity == Vec2::ZERO || rest.has_leant && *gravity * body.gravity_scale != Vec2::ZERO;
            let root = sleep.root(slot) as usize;
            let limit = min(STRAY * sleep.sizes[root].div_ceil(100) as f32, FURTHEST_STRAY);
            sleep.restless[root] |=
                !(body.yields() && is_held && rest.anchor.is_some() && rest.strayed < limit * limit);
        }
        for &slot in self.slots.iter().filter(|&&slot| !self.courses[slot as usize].asleep) {
            let (entry, root) = (&mut entries[slot as usize], sleep.root(slot));
            entry.rest =
                Rest { anchor: Some(entry.body.position), strayed: 0.0, has_leant: false, ..entry.rest };
            if !sleep.restless[root as usize] {
                (entry.rest.island, entry.body.velocity) = (Some(root), Vec2::ZERO);
                entry.travelled = Vec2::ZERO;
                sleep.sleepers += 1;
            }
        }
    }
}

impl Rest {
    /// Notes where a step has left the body.
    #[inline(always)]
    pub(super) fn follow(&mut self, position: Vec2, leant: bool) {
        self.strayed = max(self.strayed, self.anchor.unwrap_or(position).distance_squared(position));
        self.has_leant |= leant;
    }
}
