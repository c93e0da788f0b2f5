//! The state of a duel, and what can be asked of it. Nothing here draws or waits.

mod fire;
mod orders;
mod piece;
mod setup;
mod spell;

pub use fire::{Flame, MIDNIGHT};
pub use orders::Order;
pub use piece::{Energy, Kind, Piece, PieceId, Stats};
pub use setup::MAX_WIZARDS;
pub use spell::{COCOA_HEARTS, HAND, LUCK_PER_FIZZLE, SPELL_DAMAGE, Spell};

use kineo::path::cells_between;
use kineo::prelude::*;
use serde::{Deserialize, Serialize};

/// Who gives a wizard's orders.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seat {
    Person,
    /// The computer, careless.
    Novice,
    /// The computer at its best.
    Master,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wizard {
    pub seat: Seat,
    pub hand: Vec<Spell>,
    /// Added to the odds of the next spell. Fizzles raise it, so bad luck never lasts.
    pub luck: i32,
    bag: ShuffleBag<Spell>,
}

/// All of a match. Saving it saves the dice too, so loading it again changes no roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    /// Cells along each side of the lawn.
    pub size: i32,
    pub wizards: Vec<Wizard>,
    pub pieces: Vec<Piece>,
    pub stones: Vec<IVec2>,
    pub flames: Vec<Flame>,
    /// Counted from 0, which is eleven o'clock.
    pub round: i32,
    /// The number of the wizard whose turn it is.
    pub turn: usize,
    pub has_cast: bool,
    /// The wizard who begins each round.
    first: usize,
    pieces_made: u32,
    rng: Rng,
}

/// Steps between two cells, with no diagonals.
pub fn distance(a: IVec2, b: IVec2) -> i32 {
    (a - b).abs().element_sum()
}

impl Duel {
    pub fn wizard(&self) -> &Wizard {
        &self.wizards[self.turn]
    }

    pub fn seats(&self) -> Vec<Seat> {
        self.wizards.iter().map(|wizard| wizard.seat).collect()
    }

    /// # Panics
    /// If the piece has left the lawn.
    pub fn piece(&self, id: PieceId) -> Piece {
        self.find(id).expect("the piece is on the lawn")
    }

    pub fn find(&self, id: PieceId) -> Option<Piece> {
        self.pieces.iter().find(|piece| piece.id == id).copied()
    }

    pub fn piece_mut(&mut self, id: PieceId) -> &mut Piece {
        self.pieces.iter_mut().find(|piece| piece.id == id).expect("the piece is on the lawn")
    }

    pub fn piece_at(&self, cell: IVec2) -> Option<Piece> {
        self.pieces.iter().find(|piece| piece.cell == cell).copied()
    }

    /// A wizard's own piece, or the mount under it. A wizard who is out has none.
    pub fn caster(&self, wizard: usize) -> Option<Piece> {
        self.pieces.iter().find(|piece| piece.owner == wizard && piece.is_caster()).copied()
    }

    pub fn rivals_of(&self, wizard: usize) -> impl Iterator<Item = Piece> {
        self.pieces.iter().copied().filter(move |piece| piece.is_rival_of(wizard))
    }

    pub fn army_of(&self, wizard: usize) -> impl Iterator<Item = Piece> {
        self.pieces.iter().copied().filter(move |piece| piece.serves(wizard))
    }

    pub fn survivors(&self) -> impl Iterator<Item = usize> {
        (0..self.wizards.len()).filter(|&wizard| self.caster(wizard).is_some())
    }

    pub fn is_a_person_in(&self) -> bool {
        self.survivors().any(|wizard| self.wizards[wizard].seat == Seat::Person)
    }

    pub fn winner(&self) -> Option<usize> {
        self.survivors().next().filter(|_| self.survivors().count() == 1)
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size * size).map(move |number| ivec2(number % size, number / size))
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.max_element() < self.size
    }

    pub fn is_free(&self, cell: IVec2) -> bool {
        self.contains(cell) && !self.stones.contains(&cell) && self.piece_at(cell).is_none()
    }

    pub fn is_hedge(&self, cell: IVec2) -> bool {
        self.piece_at(cell).is_some_and(|piece| piece.kind == Kind::Hedge)
    }

    /// Whether `to` is within `range` of `from`, with no stone or hedge between them.
    pub fn sees(&self, from: IVec2, to: IVec2, range: i32) -> bool {
        distance(from, to) <= range
            && !cells_between(from, to).any(|cell| self.stones.contains(&cell) || self.is_hedge(cell))
    }

    /// True `odds` times in a hundred.
    pub fn roll(&mut self, odds: i32) -> bool {
        (self.rng.below(100) as i32) < odds
    }

    pub fn add(&mut self, kind: Kind, owner: usize, cell: IVec2, energy: Energy) -> PieceId {
        self.pieces_made += 1;
        let (id, hearts) = (PieceId(self.pieces_made), kind.stats().hearts);
        self.pieces.push(Piece { id, kind, owner, cell, hearts, rider: None, energy });
        id
    }

    /// Takes a piece off the lawn. Its rider, if it has one, is left standing there.
    pub fn remove(&mut self, id: PieceId) {
        self.dismount(id, self.piece(id).cell);
        self.pieces.retain(|piece| piece.id != id);
    }

    pub fn mount(&mut self, wizard: PieceId, mount: PieceId) {
        self.piece_mut(mount).rider = Some(self.piece(wizard).hearts);
        self.remove(wizard);
    }

    /// Puts a mount's rider on a cell, and gives the rider's new piece.
    pub fn dismount(&mut self, mount: PieceId, cell: IVec2) -> Option<PieceId> {
        let hearts = self.piece_mut(mount).rider.take()?;
        let wizard = self.add(Kind::Wizard, self.piece(mount).owner, cell, Energy::Moved);
        self.piece_mut(wizard).hearts = hearts;
        Some(wizard)
    }

    /// Hands the turn to the next wizard who is still in. Returns whether that began a round.
    pub fn pass_turn(&mut self) -> bool {
        let round = self.round;
        loop {
            self.turn = (self.turn + 1) % self.wizards.len();
            self.round += i32::from(self.turn == self.first);
            if self.caster(self.turn).is_some() {
                break;
            }
        }
        self.pieces.iter_mut().for_each(|piece| piece.energy = Energy::Fresh);
        self.has_cast = false;
        self.deal();
        self.round != round
    }

    /// Fills the hand of the wizard whose turn it is.
    fn deal(&mut self) {
        let wizard = &mut self.wizards[self.turn];
        while wizard.hand.len() < HAND
            && let Some(&spell) = wizard.bag.draw(&mut self.rng)
        {
            wizard.hand.push(spell);
        }
    }
}
