//! Finding the bodies that touch, or will in this step.

use super::Workspace;
use crate::collision::contact::Contacts;
use crate::collision::convex::Convex;
use crate::collision::numbers::{clamp, length, split};
use crate::collision::query::{NEAR, Piece};
use crate::collision::solver::Surface;
use crate::collision::sweep::Sweep;
use crate::collision::{Contact, TOLERANCE, Targets, World};
use kineo_core::math::Vec2;

/// The most walls that hold one body at once.
const MAX_WALLS: usize = 6;
/// In pixels a step.
const LONG_WAY: f32 = 64.0;

/// Whether two shapes `gap` apart lean on each other. Boxes that are corner to corner do not.
#[inline(always)]
pub(super) fn are_touching(a: &Convex, b: &Convex, gap: f32, normal: Vec2) -> bool {
    let are_boxes = a.radius + b.radius == 0.0 && a.hull.is_none() && b.hull.is_none();
    gap <= NEAR && !(are_boxes && normal.x * normal.y != 0.0)
}

#[inline(always)]
pub(super) fn both_hold(a: &Piece, b: &Piece, gap: f32, normal: Vec2) -> bool {
    b.holds(gap, normal) && a.holds(gap, -normal)
}

/// Where `a` meets `b` along `travel`: the share of the way, the gap to close and the normal.
#[inline(always)]
pub(super) fn meeting(a: &Piece, b: &Piece, travel: Vec2) -> Option<(f32, f32, Vec2)> {
    let (direction, length) = split(travel)?;
    let (_, normal) = a.shape.inner().cast(&b.shape, direction, length + NEAR)?;
    let (gap, closing) = (a.shape.gap_along(&b.shape, normal), -travel.dot(normal));
    let meets = closing > 0.0 && gap <= closing && both_hold(a, b, gap, normal);
    meets.then(|| (clamp(gap / closing, 0.0, 1.0), gap, normal))
}

impl Workspace {
    #[inline(never)]
    pub(super) fn meet_bodies(&mut self, world: &World, contacts: &Contacts) {
        for &[first, second] in &self.pairs {
            // The same two must be the same way round in every step.
            let pair @ [first, second] = [first.min(second), first.max(second)];
            let (a, b) = (world.piece(first), world.piece(second));
            if a.body.layers & b.body.mask == 0 || b.body.layers & a.body.mask == 0 {
                continue;
            } else if a.body.sensor || b.body.sensor || !(a.body.yields() || b.body.yields()) {
                self.watched_pairs.push(pair);
                continue;
            }
            let (first, second) = (first as usize, second as usize);
            let normal = a.shape.inner().gap(&b.shape).1;
            let (gap, surface) = (a.shape.gap_along(&b.shape, normal), Surface::between(a.body, b.body));
            let (own, other) = (self.solver.motions[first].travel, self.solver.motions[second].travel);
            let (travel, width) = (own - other, a.shape.thickness() + b.shape.thickness());
            if are_touching(&a.shape, &b.shape, gap, normal) {
                if both_hold(&a, &b, gap, normal) {
                    self.solver.link(Contact::new(&a, &b, normal, 0.0), gap, surface, contacts);
                }
            } else if (self.courses[first].fast || self.courses[second].fast)
                && 4.0 * travel.length_squared() > width * width
            {
                self.fast_pairs.push(pair);
            } else if gap <= -travel.dot(normal)
                && let Some((time, gap, normal)) = meeting(&a, &b, travel)
            {
                let contact = Contact::new(&a.moved(own * time), &b.moved(other * time), normal, time);
                self.solver.link(contact, gap, surface, contacts);
            }
        }
    }

    /// Links each body to the walls that it touches, from the nearest. A wall that lies behind the
    /// surface of a nearer one is left out: it is the next tile of the same floor.
    #[inline(never)]
    pub(super) fn meet_walls(&mut self, world: &World, contacts: &Contacts) {
        for &slot in &self.slots {
            let course = &mut self.courses[slot as usize];
            if !course.near_fixed {
                continue;
            }
            let own = world.piece(slot);
            let targets = Targets::fixed_for(own.body).with_sensors();
            let reach = length(self.solver.motions[slot as usize].travel) + 2.0 * NEAR;
            if !own.body.yields() || reach > LONG_WAY {
                // Looking over the whole area of a long, slanting way would cost more than following it.
                (course.near_wall, course.near_watched) = (true, true);
                course.area = own.shape.surroundings();
            }
            let (mut surfaces, mut area) = ([(Vec2::ZERO, 0.0); MAX_WALLS], course.area);
            for linked in 0..if own.body.yields() { MAX_WALLS } else { 0 } {
                let (mut nearest, mut candidates) = (None::<(f32, f32, Vec2, Piece)>, 0);
                world.search(&mut Sweep::still(area), &targets, &mut |wall, _| {
                    course.near_watched |= wall.body.sensor;
                    let is_behind =
                        |&(normal, gap): &(Vec2, f32)| own.shape.gap_along(&wall.shape, normal) >= gap;
                    if wall.body.sensor || surfaces[..linked].iter().any(is_behind) {
                        return;
                    }
                    let (rank, normal) = own.shape.inner().gap(&wall.shape);
                    let gap = own.shape.gap_along(&wall.shape, normal);
                    course.near_wall |= gap <= reach;
                    if are_touching(&own.shape, &wall.shape, gap, normal) && wall.holds(gap, normal) {
                        candidates += 1;
                        nearest =
                            nearest.filter(|nearest| nearest.0 <= rank).or(Some((rank, gap, normal, wall)));
                    }
                });
                let Some((_, gap, normal, wall)) = nearest else { break };
                let surface = Surface::between(own.body, wall.body);
                self.solver.link(Contact::new(&own, &wall, normal, 0.0), gap, surface, contacts);
                (surfaces[linked], area) = ((normal, gap - TOLERANCE), own.shape.surroundings());
                if candidates == 1 {
                    break;
                }
            }
        }
    }
}
