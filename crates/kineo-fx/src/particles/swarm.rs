//! The births of one emitter's particles, oldest first.

use super::birth::Birth;
use super::emitter::{Emitter, MAX_PARTICLES};
use super::motion::reach;
use bytemuck::Zeroable;
use kineo_core::math::Rect;
use std::ops::Range;

/// A ring. Births are numbered without end, and each lies at its number's remainder by the capacity.
pub(super) struct Swarm {
    /// Its length is a power of two.
    pub(super) ring: Vec<Birth>,
    /// The numbers that it holds. Some of them may have died, but none outside them lives.
    pub(super) held: Range<u64>,
    /// The extremes of the births before `divide`, and of the rest.
    extremes: [Extremes; 2],
    divide: u64,
}

#[derive(Clone, Copy)]
struct Extremes {
    places: Rect,
    speed_squared: f32,
    size: f32,
}

impl Extremes {
    const NONE: Extremes = Extremes { places: Rect::NOWHERE, speed_squared: 0.0, size: 0.0 };
}

impl Swarm {
    /// With room for all that the emitter has alive by itself.
    pub(super) fn new(emitter: &Emitter) -> Swarm {
        // The dead leave a tick late, and a tick can be a tenth of a second.
        let room =
            ((emitter.crowd() + emitter.rate * 0.2) as u32).clamp(1, MAX_PARTICLES).next_power_of_two();
        Swarm {
            ring: vec![Birth::zeroed(); room as usize],
            held: 0..0,
            extremes: [Extremes::NONE; 2],
            divide: 0,
        }
    }

    #[inline(always)]
    pub(super) fn place(&self, number: u64) -> usize {
        number as usize & (self.ring.len() - 1)
    }

    pub(super) fn len(&self) -> usize {
        (self.held.end - self.held.start) as usize
    }

    /// The places in the ring of the births from number `first` on, in order.
    pub(super) fn places_from(&self, first: u64) -> [Range<usize>; 2] {
        let first = first.max(self.held.start);
        let end = self.place(first) + (self.held.end - first) as usize;
        [self.place(first)..end.min(self.ring.len()), 0..end.saturating_sub(self.ring.len())]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Birth> {
        self.places_from(0).into_iter().flat_map(|places| &self.ring[places])
    }

    /// Past [`MAX_PARTICLES`], it takes the place of the oldest.
    #[inline(always)]
    pub(super) fn push(&mut self, birth: Birth) {
        if self.len() == self.ring.len() {
            self.make_room();
        }
        let (place, newer) = (self.place(self.held.end), &mut self.extremes[1]);
        newer.places = newer.places.union(Rect { min: birth.position, max: birth.position });
        newer.speed_squared = newer.speed_squared.max(birth.velocity.length_squared());
        newer.size = newer.size.max(birth.size);
        self.ring[place] = birth;
        self.held.end += 1;
    }

    #[cold]
    fn make_room(&mut self) {
        if self.ring.len() < MAX_PARTICLES as usize {
            // Each birth is then in both halves, and so at its new remainder.
            self.ring.extend_from_within(..);
        } else {
            self.held.start += 1;
        }
    }

    /// Lets the oldest go, as far as they were dead by `time`.
    pub(super) fn retire(&mut self, time: u32) {
        let is_dead = |birth: &Birth| birth.age(time) >= birth.life;
        while !self.held.is_empty() && is_dead(&self.ring[self.place(self.held.start)]) {
            self.held.start += 1;
        }
        if self.held.start >= self.divide {
            let newer = if self.held.is_empty() { Extremes::NONE } else { self.extremes[1] };
            (self.extremes, self.divide) = ([newer, Extremes::NONE], self.held.end);
        }
    }

    pub(super) fn clear(&mut self) {
        self.held.start = self.held.end;
        self.retire(0);
    }

    /// A rectangle that no particle leaves while it lives.
    pub(super) fn bounds(&self, emitter: &Emitter) -> Rect {
        let bounds = |Extremes { places, speed_squared, size }| match places == Rect::NOWHERE {
            true => places,
            false => places.grown(reach(emitter, speed_squared.sqrt(), size)),
        };
        bounds(self.extremes[0]).union(bounds(self.extremes[1]))
    }
}
