//! Asks a person for an order: they pick up a card or a piece, and then a cell for it.

use crate::choice::{Choice, Held};
use crate::cursor::{Command, Spot};
use crate::rules::{HAND, Order, PieceId};
use crate::{S, Wizards, menus, sounds};
use kineo::prelude::*;

pub async fn choose(s: S) -> Order {
    s.with(Wizards::begin_choice);
    if s.with(|game, _| game.choice.ready.is_empty() && !game.choice.castable.contains(&true)) {
        s.with(|game, _| game.choice.is_open = false);
        s.wait(0.4).await;
        return Order::EndTurn;
    }
    loop {
        s.with(|game, _| game.choice.look_at(&game.duel, game.cursor.spot));
        let command = s.until_some(|game, _| game.cursor.command).await;
        if let Some(order) = s.with(|game, cx| game.obey(cx, command))
            && is_meant(s, order).await
        {
            return order;
        }
    }
}

/// Asks about the two orders that are easily given by mistake.
async fn is_meant(s: S, order: Order) -> bool {
    match order {
        Order::EndTurn if s.with(|game, _| game.choice.castable.contains(&true)) => {
            menus::skip_spell(s).await
        }
        Order::Move { to, .. } => {
            // The player may only have wanted to pick up the mount.
            let Some(mount) = s.with(|game, _| game.usable_at(to)) else { return true };
            let rides = menus::ride(s).await;
            if !rides {
                s.with(|game, _| game.pick_up_piece(Some(mount)));
            }
            rides
        }
        _ => true,
    }
}

impl Wizards {
    /// Keeps hold of the piece that acted last if it can do more, and otherwise takes up the next.
    fn begin_choice(&mut self, cx: &mut Context) {
        let last = std::mem::replace(&mut self.choice, Choice::open(&self.duel)).held;
        let same = self.choice.ready.iter().copied().find(|&piece| last == Some(Held::Piece(piece)));
        self.pick_up_piece(same.or(self.choice.ready.first().copied()));
        if cx.controls().device() == Device::Touch {
            self.cursor.spot = None;
        }
    }

    fn obey(&mut self, cx: &mut Context, command: Command) -> Option<Order> {
        let sound = match command {
            Command::Press(Spot::EndTurn) | Command::Touch(Spot::EndTurn) => return Some(Order::EndTurn),
            Command::Press(Spot::Cell(cell)) | Command::Touch(Spot::Cell(cell)) => {
                match (self.choice.order_at(cell), self.usable_at(cell)) {
                    (Some(order), _) if matches!(command, Command::Touch(_)) && self.is_wide(order) => {
                        sounds::TICK
                    }
                    (Some(order), _) => return Some(order),
                    (None, Some(piece)) => self.pick_up_piece(Some(piece)),
                    (None, None) if self.duel.is_free(cell) && self.choice.held.is_some() => sounds::REFUSE,
                    (None, None) => sounds::TICK,
                }
            }
            Command::Press(Spot::Card(card)) | Command::Touch(Spot::Card(card)) => {
                match self.choice.held == Some(Held::Card(card)) {
                    true => self.pick_up_piece(self.choice.ready.first().copied()),
                    false => self.pick_up_card(Some(card)),
                }
            }
            Command::Cancel => self.pick_up_piece(self.choice.ready.first().copied()),
            Command::NextPiece => self.pick_up_piece(self.after_held(&self.choice.ready, Held::Piece)),
            Command::NextCard => {
                let cards: Vec<_> = (0..HAND).filter(|&card| self.choice.castable[card]).collect();
                self.pick_up_card(self.after_held(&cards, Held::Card))
            }
            Command::Look if self.cursor.is_steered => sounds::TICK,
            Command::Look | Command::Press(Spot::Menu) | Command::Touch(Spot::Menu) => return None,
        };
        cx.audio.play(sound);
        None
    }

    /// Gives the sound of doing so.
    fn pick_up_piece(&mut self, piece: Option<PieceId>) -> Sound {
        self.choice.hold(&self.duel, piece.map(Held::Piece));
        if let Some(piece) = piece {
            self.cursor.suggest(self.duel.piece(piece).cell);
        }
        sounds::SELECT
    }

    /// Gives the sound of doing so, or of failing to.
    fn pick_up_card(&mut self, card: Option<usize>) -> Sound {
        let Some(card) = card.filter(|&card| self.choice.castable[card]) else { return sounds::REFUSE };
        self.choice.hold(&self.duel, Some(Held::Card(card)));
        let middle = IVec2::splat(self.duel.size / 2);
        let targets = self.choice.orders.iter().filter_map(|order| order.cell());
        self.cursor.suggest(targets.min_by_key(|cell| cell.distance_squared(middle)).unwrap_or(middle));
        sounds::CARD
    }

    /// The one of `items` that follows what is held, going round.
    fn after_held<T: Copy>(&self, items: &[T], as_held: fn(T) -> Held) -> Option<T> {
        let place = items.iter().position(|&item| self.choice.held == Some(as_held(item)));
        items.get(place.map_or(0, |place| (place + 1) % items.len())).copied()
    }

    fn usable_at(&self, cell: IVec2) -> Option<PieceId> {
        let own = self.duel.piece_at(cell).filter(|piece| piece.serves(self.duel.turn));
        own.filter(|&piece| !self.duel.orders_for(piece).is_empty()).map(|piece| piece.id)
    }

    fn is_wide(&self, order: Order) -> bool {
        matches!(order, Order::Cast { card, .. } if self.duel.wizard().hand[card].is_wide())
    }
}
