//! The spells: their odds, their ranges, and where each can go.

use super::{Duel, Kind, Order, Piece, distance};
use kineo::prelude::*;
use serde::{Deserialize, Serialize};

pub const HAND: usize = 5;
pub const LUCK_PER_FIZZLE: i32 = 20;
/// Of a dart, and of the moon.
pub const SPELL_DAMAGE: i32 = 2;
pub const COCOA_HEARTS: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Spell {
    Summon(Kind),
    Hedge,
    Foxfire,
    Dart,
    Cocoa,
    Hopscotch,
    HatTrick,
    Moonfall,
}

impl Spell {
    /// Each wizard draws from a bag of their own.
    pub fn bag() -> ShuffleBag<Spell> {
        ShuffleBag::new()
            .with(Spell::Summon(Kind::Goose), 3)
            .with(Spell::Summon(Kind::Quillhog), 2)
            .with(Spell::Summon(Kind::Moth), 2)
            .with(Spell::Summon(Kind::Puffcap), 2)
            .with(Spell::Summon(Kind::Badger), 2)
            .with(Spell::Summon(Kind::Snail), 1)
            .with(Spell::Summon(Kind::Hare), 1)
            .with(Spell::Summon(Kind::Owl), 1)
            .with(Spell::Dart, 2)
            .with(Spell::Foxfire, 2)
            .with(Spell::Hedge, 1)
            .with(Spell::Cocoa, 1)
            .with(Spell::Hopscotch, 1)
            .with_limit(Spell::Summon(Kind::Drake), 1, 1)
            .with_limit(Spell::HatTrick, 1, 1)
            .with_limit(Spell::Moonfall, 1, 1)
    }

    /// In a hundred, before the wizard's luck.
    pub fn odds(self) -> i32 {
        match self {
            Spell::Summon(Kind::Drake) => 30,
            Spell::Summon(Kind::Badger | Kind::Owl) | Spell::HatTrick => 60,
            Spell::Moonfall => 70,
            Spell::Summon(Kind::Snail) | Spell::Dart => 80,
            Spell::Summon(Kind::Quillhog | Kind::Goose) => 90,
            _ => 100,
        }
    }

    pub fn range(self) -> i32 {
        match self {
            Spell::Summon(_) => 2,
            Spell::Hedge | Spell::Cocoa | Spell::HatTrick => 4,
            Spell::Foxfire | Spell::Dart | Spell::Hopscotch | Spell::Moonfall => 5,
        }
    }

    /// Whether it covers more than the cell that it is aimed at.
    pub fn is_wide(self) -> bool {
        matches!(self, Spell::Hedge | Spell::Moonfall)
    }
}

impl Duel {
    pub fn odds_of_casting(&self, spell: Spell) -> i32 {
        (spell.odds() + self.wizard().luck).min(100)
    }

    /// Uses up the turn's spell, and gives it if it works. One that fizzles stays in the hand.
    pub fn try_casting(&mut self, card: usize) -> Option<Spell> {
        self.has_cast = true;
        let works = self.roll(self.odds_of_casting(self.wizard().hand[card]));
        let wizard = &mut self.wizards[self.turn];
        wizard.luck = if works { 0 } else { wizard.luck + LUCK_PER_FIZZLE };
        works.then(|| wizard.hand.remove(card))
    }

    /// The cells that a spell can reach, whether or not it would do anything there.
    pub fn range_of(&self, spell: Spell) -> Vec<IVec2> {
        let Some(Piece { cell: from, .. }) = self.caster(self.turn) else { return Vec::new() };
        let reaches = |cell| match spell {
            Spell::Hopscotch | Spell::Moonfall => distance(from, cell) <= spell.range(),
            _ => self.sees(from, cell, spell.range()),
        };
        self.cells().filter(|&cell| !self.stones.contains(&cell) && reaches(cell)).collect()
    }

    /// Every way to cast a card of the hand.
    pub fn casts(&self, card: usize) -> Vec<Order> {
        let Some(&spell) = self.wizard().hand.get(card).filter(|_| !self.has_cast) else { return Vec::new() };
        let targets = self.range_of(spell).into_iter().filter(|&cell| self.suits(spell, cell));
        targets.map(|at| Order::Cast { card, at }).collect()
    }

    pub fn can_cast(&self) -> bool {
        (0..HAND).any(|card| !self.casts(card).is_empty())
    }

    fn suits(&self, spell: Spell, cell: IVec2) -> bool {
        let is = |wanted: &dyn Fn(Piece) -> bool| self.piece_at(cell).is_some_and(wanted);
        match spell {
            Spell::Summon(_) | Spell::Hopscotch => self.is_free(cell),
            Spell::Hedge => self.is_free(cell) && !self.is_burning(cell),
            Spell::Foxfire => !self.is_burning(cell) && !is(&|piece| piece.serves(self.turn)),
            Spell::Dart => is(&|piece| piece.is_rival_of(self.turn)),
            Spell::Cocoa => is(&|piece| piece.serves(self.turn) && piece.hearts < piece.stats().hearts),
            Spell::HatTrick => is(&|piece| piece.is_rival_of(self.turn) && !piece.is_caster()),
            Spell::Moonfall => true,
        }
    }

    /// The cells that a spell covers when it is aimed at `at`.
    pub fn footprint(&self, spell: Spell, at: IVec2) -> Vec<IVec2> {
        match spell {
            Spell::Hedge => {
                // It grows across the wizard's line of sight.
                let away = self.caster(self.turn).map_or(IVec2::X, |caster| (at - caster.cell).abs());
                let along = if away.x >= away.y { IVec2::Y } else { IVec2::X };
                [at, at - along, at + along].into_iter().filter(|&cell| self.suits(spell, cell)).collect()
            }
            Spell::Moonfall => self.cells().filter(|&cell| (cell - at).abs().max_element() <= 1).collect(),
            _ => vec![at],
        }
    }

    /// The moon spares the army of the wizard who calls it.
    pub fn under_the_moon(&self, at: IVec2) -> Vec<Piece> {
        let covered = self.footprint(Spell::Moonfall, at).into_iter().filter_map(|cell| self.piece_at(cell));
        covered.filter(|piece| !piece.serves(self.turn)).collect()
    }
}
