//! Foxfire. A spell lights it and it spreads; from midnight it also closes in, so every duel ends.

use super::{Duel, Piece, PieceId};
use kineo::prelude::*;
use serde::{Deserialize, Serialize};

/// The round that begins at twelve o'clock. Each takes five minutes.
pub const MIDNIGHT: i32 = 12;
const ROUNDS_PER_RING: i32 = 2;
const ROUNDS_ALIGHT: i32 = 3;
const FURTHEST_SPREAD: i32 = 3;
const ODDS_OF_CATCHING: i32 = 45;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flame {
    pub cell: IVec2,
    rounds_left: i32,
    /// How many more cells it can be passed along.
    spread_left: i32,
}

impl Duel {
    pub fn is_burning(&self, cell: IVec2) -> bool {
        self.midnight_burns(cell, self.round) || self.flames.iter().any(|flame| flame.cell == cell)
    }

    /// Whether the ring of fire has reached a cell by some round.
    pub fn midnight_burns(&self, cell: IVec2, round: i32) -> bool {
        let from_edge = cell.min(self.size - 1 - cell).min_element();
        round >= MIDNIGHT + from_edge * ROUNDS_PER_RING
    }

    pub fn in_fire(&self, counts: impl Fn(Piece) -> bool) -> Vec<PieceId> {
        let burning = self.pieces.iter().filter(|&&piece| counts(piece) && self.is_burning(piece.cell));
        burning.map(|piece| piece.id).collect()
    }

    pub fn ignite(&mut self, cell: IVec2) {
        self.flames.push(Flame { cell, rounds_left: ROUNDS_ALIGHT, spread_left: FURTHEST_SPREAD });
    }

    /// Lets each flame catch the cells beside it, and puts out the old ones. Hedges always catch.
    /// Gives the cells that caught.
    pub fn spread_fire(&mut self) -> Vec<IVec2> {
        let old = self.flames.len();
        for number in 0..old {
            self.flames[number].rounds_left -= 1;
            let Flame { cell, spread_left, .. } = self.flames[number];
            for cell in IVec2::AXES.into_iter().flat_map(|step| [cell + step, cell - step]) {
                let can_burn = self.contains(cell) && !self.stones.contains(&cell) && !self.is_burning(cell);
                if can_burn && (self.is_hedge(cell) || (spread_left > 0 && self.roll(ODDS_OF_CATCHING))) {
                    self.flames.push(Flame {
                        cell,
                        rounds_left: ROUNDS_ALIGHT - 1,
                        spread_left: spread_left - 1,
                    });
                }
            }
        }
        let caught = self.flames[old..].iter().map(|flame| flame.cell).collect();
        self.flames.retain(|flame| flame.rounds_left > 0);
        caught
    }
}
