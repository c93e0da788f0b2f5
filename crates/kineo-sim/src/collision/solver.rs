//! Sequential impulses for bodies that touch or are about to.

use super::contact::Contacts;
use super::numbers::{limited, max, positive};
use super::{Body, Contact, TOLERANCE};
use kineo_core::math::Vec2;

const VELOCITY_PASSES: u32 = 8;
const POSITION_PASSES: u32 = 3;
const REBOUND_PASSES: u32 = 3;

/// Bodies at least this bouncy collide a pair at a time, which keeps their energy and passes a blow
/// along a row. Solving their links together would treat the row as one lump.
const LIVELY: f32 = 0.75;

/// A body's part in one step. It is all zero for a fixed body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub velocity: Vec2,
    /// How far it is to move.
    pub travel: Vec2,
    pub inverse_mass: f32,
    /// How many links it has, if it yields to them.
    pub links: u16,
    /// It yields to a link that is not lively.
    pub braced: bool,
}

/// The surface between two bodies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    pub bounce: f32,
    pub friction: f32,
}

impl Surface {
    #[inline(always)]
    pub fn between(a: &Body, b: &Body) -> Surface {
        Surface { bounce: max(a.bounce, b.bounce), friction: max(a.friction, b.friction) }
    }
}

/// Keeps two bodies from closing more than the gap between them.
#[derive(Clone, Copy, Debug)]
struct Link {
    a: u32,
    b: u32,
    normal: Vec2,
    gap: f32,
    mass: f32,
    surface: Surface,
    /// The slowest that they may part, which is negative while there is a gap to close.
    least_speed: f32,
    /// The speed at which they are to part afterwards.
    rebound: f32,
    /// The impulses so far, along and across the normal.
    load: Vec2,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Solver {
    /// By slot.
    pub motions: Vec<Motion>,
    /// Slower impacts than this are gravity's doing, and do not rebound.
    pub resting_speed: f32,
    dt: f32,
    links: Vec<Link>,
    /// One for each link.
    contacts: Vec<Contact>,
    /// The links that are solved together, and share a body with another.
    coupled: Vec<u32>,
    lively: Vec<u32>,
}

impl Solver {
    pub fn begin(&mut self, slots: usize, bodies: usize, dt: f32) {
        self.dt = dt;
        self.motions.resize(slots, Motion::default());
        self.links.clear();
        self.links.reserve(bodies);
        self.contacts.clear();
        self.contacts.reserve(bodies);
        for list in [&mut self.coupled, &mut self.lively] {
            list.clear();
            list.reserve(self.links.capacity());
        }
    }

    #[inline]
    pub fn link(&mut self, mut contact: Contact, gap: f32, surface: Surface, contacts: &Contacts) {
        let (a, b, normal) = (contact.a.slot, contact.b.slot, contact.normal);
        let before = contacts.before.find(&contact);
        contact.began = before.is_none();
        let load = before.map_or(Vec2::ZERO, |before| before.load);
        // If bodies that bear a weight rebounded, a bouncy heap would simmer for ever.
        let rebound = if load.x > 0.0 { 0.0 } else { self.rebound(a, b, normal, surface) };
        let mass = 1.0 / (self.enlist(a, surface) + self.enlist(b, surface));
        let least_speed = -positive(gap) / self.dt;
        self.links.push(Link { a, b, normal, gap, mass, surface, least_speed, rebound, load });
        self.contacts.push(contact);
    }

    /// Counts a link against a body, and returns its inverse mass.
    #[inline(always)]
    fn enlist(&mut self, slot: u32, surface: Surface) -> f32 {
        let motion = &mut self.motions[slot as usize];
        if motion.inverse_mass > 0.0 {
            motion.links = motion.links.saturating_add(1);
            motion.braced |= surface.bounce < LIVELY;
        }
        motion.inverse_mass
    }

    #[inline(always)]
    fn rebound(&self, a: u32, b: u32, normal: Vec2, surface: Surface) -> f32 {
        let approach = -relative(&self.motions, a, b).dot(normal);
        if approach > self.resting_speed { approach * surface.bounce } else { 0.0 }
    }

    /// Finds the travel of the bodies in `slots`, and their velocities afterwards.
    pub fn solve(&mut self, slots: &[u32], contacts: &mut Contacts) {
        self.solve_velocities();
        let motions = &mut self.motions[..];
        for &slot in slots {
            let motion = &mut motions[slot as usize];
            motion.travel = motion.velocity * self.dt;
        }
        for _ in 0..POSITION_PASSES {
            self.links.iter().for_each(|link| link.separate(motions));
        }
        self.rebound_together();
        self.rebound_in_pairs();
        for (link, contact) in self.links.iter().zip(&mut self.contacts) {
            contact.impulse += link.load.x;
            if contact.impulse > 0.0 || link.gap <= TOLERANCE {
                contacts.record(contact);
            }
        }
    }

    #[inline(never)]
    fn solve_velocities(&mut self) {
        let motions = &mut self.motions[..];
        for (place, link) in (0..).zip(&mut self.links) {
            let (a, b) = (motions[link.a as usize], motions[link.b as usize]);
            let is_lively = !(a.braced || b.braced);
            if is_lively {
                self.lively.push(place);
            }
            if is_lively && link.rebound > 0.0 {
                // It will only shorten their travel.
                (link.load, link.least_speed) = (Vec2::ZERO, f32::MIN);
                continue;
            } else if a.links > 1 || b.links > 1 {
                self.coupled.push(place);
            }
            kick(motions, link.a, link.b, link.normal * link.load.x + link.normal.perp() * link.load.y);
        }
        self.links
            .iter_mut()
            .filter(|link| link.least_speed > f32::MIN)
            .for_each(|link| link.limit_speed(motions));
        self.repeat_coupled();
    }

    #[inline(never)]
    fn repeat_coupled(&mut self) {
        let (links, motions) = (&mut self.links[..], &mut self.motions[..]);
        // Each link waits for its neighbour's result. Two distant runs keep the processor busy.
        let (first, second) = self.coupled.split_at(self.coupled.len() / 2);
        for _ in 1..VELOCITY_PASSES {
            for (index, &place) in second.iter().enumerate() {
                if let Some(&place) = first.get(index) {
                    links[place as usize].limit_speed(motions);
                }
                links[place as usize].limit_speed(motions);
            }
        }
    }

    #[inline(never)]
    fn rebound_together(&mut self) {
        let mut any = false;
        for (link, contact) in self.links.iter_mut().zip(&mut self.contacts) {
            if link.rebound > 0.0 && link.load.x > 0.0 {
                (any, link.least_speed) = (true, link.rebound);
                link.limit_speed(&mut self.motions);
            } else {
                contact.load = link.load;
            }
        }
        // What a ball rebounds from must still be held up by the floor.
        if any {
            self.repeat_coupled();
        }
    }

    #[inline(never)]
    fn rebound_in_pairs(&mut self) {
        for _ in 0..REBOUND_PASSES {
            for index in 0..self.lively.len() {
                let place = self.lively[index] as usize;
                let link @ &Link { a, b, normal, surface, .. } = &self.links[place];
                if self.rebound(a, b, normal, surface) > 0.0 && link.gap_after(&self.motions) <= TOLERANCE {
                    self.contacts[place].impulse += self.collide(a, b, normal, surface, 0.0);
                }
            }
        }
    }

    /// Makes two bodies rebound at once. Returns the impulse.
    ///
    /// `lead` is how much faster gravity had made them approach at that moment than on average
    /// over the step. Without it, a bouncing ball would gain and lose height by chance.
    pub fn collide(&mut self, a: u32, b: u32, normal: Vec2, surface: Surface, lead: f32) -> f32 {
        let (velocity, rebound) = (relative(&self.motions, a, b), self.rebound(a, b, normal, surface));
        let rebound = if rebound > 0.0 { max(rebound + (1.0 + surface.bounce) * lead, 0.0) } else { 0.0 };
        let mass = 1.0 / (self.motions[a as usize].inverse_mass + self.motions[b as usize].inverse_mass);
        let impulse = max((rebound - velocity.dot(normal)) * mass, 0.0);
        let grip = surface.friction * impulse;
        let drag = limited(-velocity.dot(normal.perp()) * mass, grip);
        kick(&mut self.motions, a, b, normal * impulse + normal.perp() * drag);
        impulse
    }
}

impl Link {
    #[inline(always)]
    fn limit_speed(&mut self, motions: &mut [Motion]) {
        let velocity = relative(motions, self.a, self.b);
        let push = positive(self.load.x + (self.least_speed - velocity.dot(self.normal)) * self.mass);
        let grip = self.surface.friction * push;
        let drag = limited(self.load.y - velocity.dot(self.normal.perp()) * self.mass, grip);
        let change = self.normal * (push - self.load.x) + self.normal.perp() * (drag - self.load.y);
        kick(motions, self.a, self.b, change);
        self.load = Vec2::new(push, drag);
    }

    #[inline(always)]
    fn gap_after(&self, motions: &[Motion]) -> f32 {
        self.gap + (motions[self.a as usize].travel - motions[self.b as usize].travel).dot(self.normal)
    }

    /// Undoes half of an overlap without touching velocities, so that it adds no energy.
    #[inline(always)]
    fn separate(&self, motions: &mut [Motion]) {
        let (a, b) = (self.a as usize, self.b as usize);
        let allowed = TOLERANCE / 4.0;
        let shortfall = -0.5 * positive(-self.gap - allowed) - allowed - self.gap_after(motions);
        if shortfall > 0.0 {
            let push = self.normal * (shortfall * self.mass);
            motions[a].travel += push * motions[a].inverse_mass;
            motions[b].travel -= push * motions[b].inverse_mass;
        }
    }
}

#[inline(always)]
fn relative(motions: &[Motion], a: u32, b: u32) -> Vec2 {
    motions[a as usize].velocity - motions[b as usize].velocity
}

#[inline(always)]
fn kick(motions: &mut [Motion], a: u32, b: u32, impulse: Vec2) {
    let a = &mut motions[a as usize];
    a.velocity += impulse * a.inverse_mass;
    let b = &mut motions[b as usize];
    b.velocity -= impulse * b.inverse_mass;
}
