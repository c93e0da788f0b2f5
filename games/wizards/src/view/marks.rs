//! What the lawn tells the player: fire, ranges, moves, targets, odds and the cursor.

use super::style::{self, CREAM, GOLD, INK, RED, SKY, TEXT, icon};
use super::{CELL, center, looks};
use crate::Wizards;
use crate::choice::Held;
use crate::cursor::Spot;
use crate::rules::{Duel, Order};
use kineo::prelude::*;

fn square(cell: IVec2) -> Rect {
    Rect::centered(center(cell), Vec2::splat(CELL))
}

/// On the grass, beneath the pieces.
pub fn draw_under(game: &Wizards, painter: &mut Painter) {
    let (duel, choice) = (&game.duel, &game.choice);
    for &cell in &choice.range {
        painter.rect(square(cell), CREAM.with_alpha(0.1));
    }
    for cell in duel.cells().filter(|cell| !duel.stones.contains(cell)) {
        if duel.is_burning(cell) {
            painter.rect(square(cell), Color::hex(0x5a_2a70).with_alpha(0.75));
            painter.sprite(icon(looks::FOXFIRE.picture, center(cell), 0.8));
        } else if duel.midnight_burns(cell, duel.round + 1) {
            painter.sprite(icon(looks::FOXFIRE.picture, center(cell), 0.45).opacity(0.45));
        }
    }
    for &order in &choice.orders {
        let (color, strength) = match order {
            Order::Cast { .. } => (GOLD, 0.35),
            Order::Attack { .. } => (RED, 0.7),
            _ => (SKY, 0.3),
        };
        if let Some(cell) = order.cell() {
            style::fill(painter, square(cell).grown(-7.0), color.with_alpha(strength));
            style::outline(painter, square(cell).grown(-7.0), color.with_alpha(0.8));
        }
    }
    for piece in duel.pieces.iter().filter(|_| choice.is_open && !choice.is_holding_card()) {
        if choice.held == Some(Held::Piece(piece.id)) {
            style::fill(painter, square(piece.cell).grown(-3.0), CREAM.with_alpha(0.55));
        }
        if choice.ready.contains(&piece.id) {
            style::outline(painter, square(piece.cell).grown(-3.0), CREAM);
        }
    }
    for &cell in &choice.threatened {
        painter.sprite(icon(looks::DAMAGE, center(cell), 1.1));
    }
    for &cell in &choice.preview {
        match choice.is_holding_card() {
            true => style::fill(painter, square(cell).grown(-7.0), GOLD.with_alpha(0.75)),
            false => _ = painter.sprite(icon(looks::DOT, center(cell), 0.7).tint(CREAM)),
        }
    }
}

/// In front of the pieces.
pub fn draw_over(game: &Wizards, painter: &mut Painter) {
    let (duel, choice) = (&game.duel, &game.choice);
    for piece in &duel.pieces {
        let corner = center(piece.cell) + vec2(44.0, -36.0);
        // A piece that is on its way has left its cell, though the rules have yet to hear of it.
        let is_leaving = !choice.is_open && choice.held == Some(Held::Piece(piece.id));
        if duel.is_burning(piece.cell) && !is_leaving {
            painter.sprite(icon(looks::FOXFIRE.picture, corner, 0.45));
        } else if choice.threatened.contains(&piece.cell) && piece.serves(duel.turn) {
            painter.sprite(icon(looks::DAMAGE, corner, 1.1));
        }
    }
    if let Some(Spot::Cell(cell)) = game.cursor.spot {
        painter.sprite(icon(looks::CORNERS, center(cell), 1.06));
    }
    for (cell, odds) in choice.orders.iter().filter_map(|&order| odds_on_target(duel, order)) {
        let label = Rect::centered(center(cell) + vec2(22.0, 44.0), vec2(84.0, 42.0));
        style::fill(painter, label, INK);
        style::outline(painter, label, if choice.is_holding_card() { GOLD } else { RED });
        painter.text(format_args!("{odds}%"), label.center(), &TEXT.size(30.0).centered());
    }
}

/// The odds of an order that is aimed at a piece, with the piece's cell.
fn odds_on_target(duel: &Duel, order: Order) -> Option<(IVec2, i32)> {
    let target = duel.piece_at(order.cell()?)?;
    let odds = match order {
        Order::Attack { piece, from, .. } => duel.odds_of_hitting(duel.piece(piece), from, target),
        Order::Cast { card, .. } => {
            duel.odds_of_casting(Some(duel.wizard().hand[card]).filter(|spell| !spell.is_wide())?)
        }
        _ => return None,
    };
    Some((target.cell, odds))
}
