//! What touched what in the last step.

use super::query::Piece;
use super::{BodyId, World};
use kineo_core::math::{IVec2, Vec2};

/// Two bodies that touched during a step, or a sensor and what it overlapped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// One body. Use [`of`](Self::of) or [`between`](Self::between) to choose which.
    pub a: BodyId,
    /// The other.
    pub b: BodyId,
    /// The cell, if either is a tile map. Each cell makes contacts of its own.
    pub cell: Option<IVec2>,
    /// Where they met.
    pub point: Vec2,
    /// Points from `b` towards `a`.
    pub normal: Vec2,
    /// How hard they pushed: mass times change of speed. It is 0 for a sensor.
    pub impulse: f32,
    /// When they met, from 0 at the start of the step to 1 at its end.
    pub time: f32,
    /// They were apart in the step before.
    pub began: bool,
    layers: [u32; 2],
    part: u32,
    /// The impulses along and across the normal that kept them apart, for the next step to start from.
    pub(super) load: Vec2,
}

impl Contact {
    /// With `body` as `a`, if it is one of the two.
    pub fn of(self, body: BodyId) -> Option<Contact> {
        [self, self.swapped()].into_iter().find(|contact| contact.a == body)
    }

    /// With `a` in any of the first layers and `b` in any of the second, if the two can be put so.
    pub fn between(self, a: u32, b: u32) -> Option<Contact> {
        let fits = |contact: &Contact| contact.layers[0] & a != 0 && contact.layers[1] & b != 0;
        [self, self.swapped()].into_iter().find(fits)
    }

    fn swapped(self) -> Contact {
        Contact {
            a: self.b,
            b: self.a,
            normal: -self.normal,
            layers: [self.layers[1], self.layers[0]],
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn new(a: &Piece, b: &Piece, normal: Vec2, time: f32) -> Contact {
        Contact {
            a: a.id,
            b: b.id,
            cell: b.cell,
            point: a.shape.meeting_point(&b.shape, normal),
            normal,
            impulse: 0.0,
            time,
            began: true,
            layers: [a.body.layers, b.body.layers],
            part: b.part,
            load: Vec2::ZERO,
        }
    }

    pub(super) fn with_impulse(self, impulse: f32) -> Contact {
        Contact { impulse, ..self }
    }

    #[inline(always)]
    fn is_like(&self, other: &Contact) -> bool {
        self.a == other.a && self.b == other.b && self.cell == other.cell && self.part == other.part
    }
}

/// The contacts of one step, with an open-addressed index that is never more than half full.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    list: Vec<Contact>,
    /// 0, or one more than a place in `list`.
    index: Vec<u32>,
}

impl Table {
    pub fn iter(&self) -> impl Iterator<Item = &Contact> {
        self.list.iter()
    }

    /// The same pieces' contact.
    #[inline(always)]
    pub fn find(&self, like: &Contact) -> Option<&Contact> {
        self.list.get(self.probe(like).ok()?)
    }

    /// The place in `list` of a like contact, or else the place in `index` for it.
    #[inline(always)]
    fn probe(&self, like: &Contact) -> Result<usize, usize> {
        let cell = like.cell.unwrap_or_default();
        let mix = |hash: u32, word: u32| (hash.rotate_left(15) ^ word).wrapping_mul(0x9e37_79b9);
        let hash = mix(mix(mix(mix(0, like.a.slot), like.b.slot), cell.x as u32), cell.y as u32);
        let mut at = ((u64::from(hash) * self.index.len() as u64) >> 32) as usize;
        while let Some(place) = self.index.get(at).and_then(|place| (*place as usize).checked_sub(1)) {
            if self.list[place].is_like(like) {
                return Ok(place);
            }
            at = (at + 1) & (self.index.len() - 1);
        }
        Err(at)
    }

    fn make_room(&mut self, contacts: usize) {
        // Exact, or two tables that match each other's room would double it at every turn.
        self.list.reserve_exact(contacts.next_power_of_two().saturating_sub(self.list.len()));
        self.index.clear();
        self.index.resize((2 * self.list.capacity()).next_power_of_two(), 0);
        for place in 0..self.list.len() {
            if let Err(at) = self.probe(&self.list[place]) {
                self.index[at] = place as u32 + 1;
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    pub before: Table,
    now: Table,
    /// Each contact's time above its place in the list, which leaves no ties, in rising order.
    order: Vec<u64>,
    /// How much of `order` the game has taken.
    taken: usize,
}

impl Contacts {
    pub fn begin(&mut self, bodies: usize) {
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.list.clear();
        self.now.make_room(bodies.max(self.before.list.capacity()));
        self.order.clear();
        self.order.reserve(self.now.list.capacity());
        self.taken = 0;
    }

    /// Adds a contact, or adds its impulse to a like one.
    #[inline]
    pub fn record(&mut self, contact: &Contact) {
        let now = &mut self.now;
        if 2 * now.list.len() >= now.index.len().saturating_sub(1) {
            now.make_room(2 * now.list.len() + 2);
        }
        match now.probe(contact) {
            Ok(place) => now.list[place].impulse += contact.impulse,
            Err(at) => {
                now.list.push(*contact);
                now.index[at] = now.list.len() as u32;
            }
        }
    }

    /// Records a contact of which it is not yet known whether it is new.
    pub fn report(&mut self, contact: Contact) {
        self.record(&Contact { began: self.before.find(&contact).is_none(), ..contact });
    }

    /// Records again those contacts of the step before for which `lasts` holds.
    #[inline(always)]
    pub fn renew(&mut self, lasts: impl Fn(&Contact) -> bool) {
        for place in 0..self.before.list.len() {
            if lasts(&self.before.list[place]) {
                self.record(&Contact { began: false, time: 0.0, ..self.before.list[place] });
            }
        }
    }

    /// Makes the contacts those of a step in which nothing changed.
    pub fn hold(&mut self) {
        self.now.list.iter_mut().for_each(|contact| contact.began = false);
        self.before.list.clear();
        self.before.make_room(0);
        self.taken = self.order.len();
    }

    pub fn finish(&mut self) {
        let listed = || (0..).zip(&self.now.list);
        self.order.extend(listed().filter(|(_, contact)| contact.time <= 0.0).map(|(place, _)| place));
        let (at_start, later) = (self.order.len(), listed().filter(|(_, contact)| contact.time > 0.0));
        self.order.extend(later.map(|(place, contact)| u64::from(contact.time.to_bits()) << 32 | place));
        self.order[at_start..].sort_unstable();
    }

    fn in_order(&self, from: usize) -> impl Iterator<Item = Contact> {
        self.order[from..].iter().map(|&key| self.now.list[key as u32 as usize])
    }
}

impl World {
    /// The contacts of the last step, from the earliest, without those of bodies since removed.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.contacts.in_order(0).filter(|contact| self.has_both(contact))
    }

    /// Takes [`contacts`](Self::contacts) one by one, leaving the world free to change in between.
    /// So a bullet that is removed at its first contact hits nothing behind it.
    pub fn next_contact(&mut self) -> Option<Contact> {
        let rest = self.contacts.in_order(self.contacts.taken);
        let (skipped, contact) = { rest }.enumerate().find(|(_, contact)| self.has_both(contact))?;
        self.contacts.taken += skipped + 1;
        Some(contact)
    }

    /// The contacts of the step before the last that the last did not renew. Their bodies may be gone.
    pub fn ended_contacts(&self) -> impl Iterator<Item = Contact> {
        let Contacts { before, now, .. } = &self.contacts;
        before.list.iter().filter(|contact| now.find(contact).is_none()).copied()
    }

    fn has_both(&self, contact: &Contact) -> bool {
        self.contains(contact.a) && self.contains(contact.b)
    }
}
