//! Lays out a new duel.

use super::{Duel, Energy, Kind, Seat, Spell, Wizard, distance};
use kineo::prelude::*;
use std::f32::consts::TAU;

pub const MAX_WIZARDS: usize = 8;
/// Makes up for moving last.
const LUCK_OF_THE_LAST: i32 = 50;

impl Duel {
    /// # Panics
    /// Unless there are two to eight seats.
    pub fn new(seats: &[Seat], seed: u64) -> Duel {
        assert!((2..=MAX_WIZARDS).contains(&seats.len()), "a duel takes two to eight wizards");
        let mut rng = Rng::new(seed);
        let first = rng.below(seats.len() as u32) as usize;
        let wizard = |&seat| Wizard { seat, hand: Vec::new(), luck: 0, bag: Spell::bag() };
        let mut duel = Duel {
            size: if seats.len() <= 4 { 9 } else { 11 },
            wizards: seats.iter().map(wizard).collect(),
            pieces: Vec::new(),
            stones: Vec::new(),
            flames: Vec::new(),
            round: 0,
            turn: first,
            has_cast: false,
            first,
            pieces_made: 0,
            rng,
        };
        duel.wizards[(first + seats.len() - 1) % seats.len()].luck = LUCK_OF_THE_LAST;
        duel.seat_wizards();
        duel.scatter_stones();
        duel.deal();
        duel
    }

    /// Evenly round a circle, from the left.
    fn seat_wizards(&mut self) {
        let (count, radius) = (self.wizards.len(), self.size / 2);
        for wizard in 0..count {
            let (sin, cos) = math::sin_cos(TAU * wizard as f32 / count as f32);
            let cell = radius - (vec2(cos, sin) * radius as f32).round().as_ivec2();
            self.add(Kind::Wizard, wizard, cell, Energy::Fresh);
        }
    }

    /// In fours round the middle, so that no side is favoured. Stones never touch, not even at a
    /// corner, so they cut nothing off.
    fn scatter_stones(&mut self) {
        let (middle, wanted) = (IVec2::splat(self.size / 2), self.size as usize - 1);
        let mut cells: Vec<_> = self.cells().collect();
        self.rng.shuffle(&mut cells);
        for cell in cells {
            let arm = cell - middle;
            let four = [arm, arm.perp(), -arm, -arm.perp()].map(|arm| middle + arm);
            let has_room = |cell: IVec2| {
                self.stones.iter().all(|stone| (cell - *stone).abs().max_element() > 1)
                    && self.pieces.iter().all(|wizard| distance(wizard.cell, cell) > 1)
            };
            let is_inside = arm.abs().max_element() < self.size / 2;
            if self.stones.len() < wanted
                && is_inside
                && distance(cell, middle) > 1
                && four.into_iter().all(has_room)
            {
                self.stones.extend(four);
            }
        }
    }
}
