//! What the player is holding, and what the lawn shows of it. It is worked out when it changes,
//! so that drawing only reads it.

use crate::cursor::Spot;
use crate::rules::{Duel, HAND, Order, PieceId};
use kineo::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Held {
    Card(usize),
    Piece(PieceId),
}

#[derive(Default)]
pub struct Choice {
    /// The game is waiting for a person's order.
    pub is_open: bool,
    pub held: Option<Held>,
    /// What the held card or piece can do.
    pub orders: Vec<Order>,
    /// The cells in its range.
    pub range: Vec<IVec2>,
    /// The pieces that can still do something.
    pub ready: Vec<PieceId>,
    pub castable: [bool; HAND],
    /// The route or footprint of the order under the cursor.
    pub preview: Vec<IVec2>,
    /// What the rival under the cursor could attack.
    pub threatened: Vec<IVec2>,
}

impl Choice {
    /// For a person who has yet to pick anything up.
    pub fn open(duel: &Duel) -> Choice {
        Choice {
            is_open: true,
            ready: duel.pieces.iter().filter(|&&piece| duel.is_ready(piece)).map(|piece| piece.id).collect(),
            castable: std::array::from_fn(|card| !duel.casts(card).is_empty()),
            ..Choice::default()
        }
    }

    /// Keeps only what is held while an order is carried out, and the cards as bright as they were.
    pub fn close(&mut self, order: Order) {
        let held = match order {
            Order::Cast { card, .. } => Some(Held::Card(card)),
            Order::Move { piece, .. } | Order::Attack { piece, .. } => Some(Held::Piece(piece)),
            Order::EndTurn => None,
        };
        let castable = self.castable.map(|castable| castable && held.is_some());
        *self = Choice { held, castable, ..Choice::default() };
    }

    pub fn is_holding_card(&self) -> bool {
        self.is_open && matches!(self.held, Some(Held::Card(_)))
    }

    pub fn hold(&mut self, duel: &Duel, held: Option<Held>) {
        self.held = held;
        (self.orders, self.range) = match held {
            Some(Held::Card(card)) => (duel.casts(card), duel.range_of(duel.wizard().hand[card])),
            Some(Held::Piece(id)) => {
                let piece = duel.piece(id);
                let range = duel.cells().filter(|&cell| duel.sees(piece.cell, cell, piece.stats().range));
                (duel.orders_for(piece), range.filter(|_| piece.stats().range > 1).collect())
            }
            None => Default::default(),
        };
    }

    pub fn order_at(&self, cell: IVec2) -> Option<Order> {
        self.orders.iter().copied().find(|order| order.cell() == Some(cell))
    }

    pub fn look_at(&mut self, duel: &Duel, spot: Option<Spot>) {
        (self.preview, self.threatened) = Default::default();
        let Some(Spot::Cell(cell)) = spot else { return };
        match self.order_at(cell) {
            Some(Order::Cast { card, at }) => self.preview = duel.footprint(duel.wizard().hand[card], at),
            Some(Order::Move { piece, to } | Order::Attack { piece, from: to, .. }) => {
                self.preview = duel.route(duel.piece(piece), to);
            }
            _ => {
                let rival = duel.piece_at(cell).filter(|piece| piece.is_rival_of(duel.turn));
                self.threatened = rival.map(|rival| duel.threatened_by(rival)).unwrap_or_default();
            }
        }
    }
}
