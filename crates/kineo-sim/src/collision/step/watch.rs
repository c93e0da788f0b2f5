//! Contacts that change nothing: those of sensors, and those between bodies that do not yield.

use super::Workspace;
use super::approach::{are_touching, both_hold, meeting};
use crate::collision::contact::Contacts;
use crate::collision::numbers::{min, split};
use crate::collision::query::Piece;
use crate::collision::sweep::Sweep;
use crate::collision::{Contact, TOLERANCE, Targets, World};
use kineo_core::math::Vec2;

impl Workspace {
    #[inline(never)]
    pub(super) fn watch(&self, world: &World, contacts: &mut Contacts) {
        for &[a, b] in &self.watched_pairs {
            let share = min(self.courses[a as usize].share, self.courses[b as usize].share);
            observe(world, world.piece(a), world.piece(b), share, contacts);
        }
        for &slot in &self.slots {
            let course = &self.courses[slot as usize];
            if !course.near_watched {
                continue;
            }
            let own = world.piece(slot);
            let back = world.entries[slot as usize].seen_at - own.body.position;
            let (direction, length) = split(back).unwrap_or((Vec2::X, 0.0));
            let mut sweep = Sweep { start: own.shape.surroundings(), direction, length };
            let targets =
                Targets { only_sensors: own.body.yields(), ..Targets::fixed_for(own.body).with_sensors() };
            world.search(&mut sweep, &targets, &mut |other, _| {
                observe(world, own, other, course.share, contacts)
            });
        }
    }
}

/// Reports two pieces that met on their way to where they are now, which took `share` of the step.
fn observe(world: &World, mut a: Piece, mut b: Piece, share: f32, contacts: &mut Contacts) {
    let senses = a.body.sensor || b.body.sensor;
    if senses {
        (a.one_way, b.one_way) = (None, None);
    }
    // A character slid round solid things to get here, so only sensors look at that part of its way.
    let travel = |piece: &Piece| match &world.entries[piece.id.slot as usize] {
        _ if piece.body.is_fixed() => Vec2::ZERO,
        entry if senses => entry.body.position - entry.seen_at,
        entry => entry.travelled,
    };
    let touch = |a: &Piece, b: &Piece| {
        let (inner_gap, normal) = a.shape.inner().gap(&b.shape);
        let gap = a.shape.gap_along(&b.shape, normal);
        let leans =
            gap <= TOLERANCE && are_touching(&a.shape, &b.shape, gap, normal) && both_hold(a, b, gap, normal);
        (if senses { inner_gap < 0.0 } else { leans }).then_some(normal)
    };
    let (own, other) = (travel(&a), travel(&b));
    let (a_before, b_before) = (a.moved(-own), b.moved(-other));
    let (before, now) = (touch(&a_before, &b_before), touch(&a, &b));
    let enters = |_: &_| {
        let goes_in =
            |(direction, length)| a_before.shape.inner().cast(&b_before.shape, direction, length).is_some();
        now.is_some() || split(own - other).is_some_and(goes_in)
    };
    if let Some(normal) = before {
        let contact = Contact::new(&a, &b, now.unwrap_or(normal), 0.0);
        // What began the step inside and has left was either reported already, or put there since.
        if now.is_some() || contacts.before.find(&contact).is_none() {
            contacts.report(contact);
        }
    } else if let Some((time, _, normal)) = meeting(&a_before, &b_before, own - other).filter(enters) {
        contacts.report(Contact::new(
            &a_before.moved(own * time),
            &b_before.moved(other * time),
            normal,
            time * share,
        ));
    } else if let Some(normal) = now {
        contacts.report(Contact::new(&a, &b, normal, share));
    }
}
