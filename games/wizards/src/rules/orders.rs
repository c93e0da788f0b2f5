//! What a wizard may do. The board's marks, a person's input and the computer all use these lists.

use super::{Duel, Energy, HAND, Kind, Piece, PieceId, distance};
use kineo::path::Pathfinder;
use kineo::prelude::*;

const ODDS_TO_HIT: i32 = 90;
const SHOOTING_PENALTY: i32 = 10;
const FLANKING_BONUS: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Cast {
        card: usize,
        at: IVec2,
    },
    /// A wizard who moves on to a mount rides it.
    Move {
        piece: PieceId,
        to: IVec2,
    },
    /// The piece first goes to `from`, unless it is there.
    Attack {
        piece: PieceId,
        from: IVec2,
        at: IVec2,
    },
    EndTurn,
}

impl Order {
    /// The cell that a player picks to give it.
    pub fn cell(self) -> Option<IVec2> {
        match self {
            Order::Cast { at, .. } | Order::Move { to: at, .. } | Order::Attack { at, .. } => Some(at),
            Order::EndTurn => None,
        }
    }
}

impl Duel {
    pub fn all_orders(&self) -> Vec<Order> {
        let casts = (0..HAND).flat_map(|card| self.casts(card));
        let commands = self.army_of(self.turn).flat_map(|piece| self.orders_for(piece));
        casts.chain(commands).chain([Order::EndTurn]).collect()
    }

    /// The moves and attacks that a piece has left in this turn.
    pub fn orders_for(&self, piece: Piece) -> Vec<Order> {
        let reach = match piece.energy {
            Energy::Fresh => self.reach(piece),
            Energy::Moved => vec![piece.cell],
            Energy::Asleep | Energy::Spent => return Vec::new(),
        };
        let can_stop = |cell| self.piece_at(cell).is_none_or(|mount| piece.can_ride(mount));
        let moves = reach.iter().filter(|&&to| can_stop(to)).map(|&to| Order::Move { piece: piece.id, to });
        let attacks = self.pieces.iter().filter(|target| !target.serves(piece.owner)).filter_map(|target| {
            let stands =
                self.stands(piece, &reach).filter(|&from| self.sees(from, target.cell, piece.stats().range));
            // Of equals this takes the first, which is the nearest.
            let from = stands.min_by_key(|&from| self.is_burning(from))?;
            Some(Order::Attack { piece: piece.id, from, at: target.cell })
        });
        moves.chain(attacks).collect()
    }

    /// Whether a piece has anything left to do, other than to trim hedges.
    pub fn is_ready(&self, piece: Piece) -> bool {
        let is_trimming = |order| matches!(order, Order::Attack { at, .. } if self.is_hedge(at));
        piece.serves(self.turn) && self.orders_for(piece).into_iter().any(|order| !is_trimming(order))
    }

    /// Every cell that a piece could attack in its next turn.
    pub fn threatened_by(&self, piece: Piece) -> Vec<IVec2> {
        let stands: Vec<_> = self.stands(piece, &self.reach(piece)).collect();
        let is_hit = |cell| stands.iter().any(|&from| self.sees(from, cell, piece.stats().range));
        self.cells().filter(|&cell| !self.stones.contains(&cell) && is_hit(cell)).collect()
    }

    pub fn odds_of_hitting(&self, attacker: Piece, from: IVec2, target: Piece) -> i32 {
        if target.kind == Kind::Hedge {
            return 100;
        }
        let flanks = |ally: Piece| ally.id != attacker.id && distance(ally.cell, target.cell) == 1;
        let bonus = if self.army_of(attacker.owner).any(flanks) { FLANKING_BONUS } else { 0 };
        let penalty = if distance(from, target.cell) > 1 { SHOOTING_PENALTY } else { 0 };
        ODDS_TO_HIT - target.stats().dodge + bonus - penalty
    }

    /// The cells that a piece enters on its cheapest way to `to`.
    pub fn route(&self, piece: Piece, to: IVec2) -> Vec<IVec2> {
        let mut finder = self.pathfinder();
        finder
            .find(piece.cell, to, |cell| self.cost(piece, cell))
            .map_or(Vec::new(), |path| path.cells.to_vec())
    }

    /// The steps that it takes a piece to enter a cell, unless it cannot. Friends make way.
    pub fn cost(&self, piece: Piece, cell: IVec2) -> Option<u32> {
        let is_taken = self.piece_at(cell).is_some_and(|other| !other.serves(piece.owner));
        if piece.stats().flies {
            Some(1)
        } else if is_taken || self.stones.contains(&cell) {
            None
        } else {
            Some(if self.is_burning(cell) { 2 } else { 1 })
        }
    }

    pub fn pathfinder(&self) -> Pathfinder {
        Pathfinder::new(self.size as u32, self.size as u32)
    }

    /// The cells within a piece's steps, from the nearest. The first is its own.
    fn reach(&self, piece: Piece) -> Vec<IVec2> {
        let mut finder = self.pathfinder();
        let reached = finder.reachable(piece.cell, piece.stats().steps as f32, |cell| self.cost(piece, cell));
        reached.iter().map(|&(cell, _)| cell).filter(|cell| !self.stones.contains(cell)).collect()
    }

    /// Those of `reach` that a piece can attack from.
    fn stands(&self, piece: Piece, reach: &[IVec2]) -> impl Iterator<Item = IVec2> {
        reach.iter().copied().filter(move |&cell| cell == piece.cell || self.is_free(cell))
    }
}
