//! A piece as it stands on the lawn: its ring, its body, its hat or rider, and its hearts.

use super::CELL;
use super::looks::{self, TEAMS};
use super::style::{INK, MIST, TEXT, icon};
use crate::rules::{Duel, Energy, Kind, Piece};
use kineo::prelude::*;

const RING: Image = asset!("garden/base.png", group = "garden");
const BADGE: Image = asset!("garden/badge.png", group = "garden");
const HEARTS: TextStyle = TEXT.size(38.0).outline(3.0, INK).centered();

pub struct Figure {
    pub piece: Piece,
    /// 1 for right and -1 for left.
    pub facing: f32,
}

impl Figure {
    pub fn new(piece: Piece, duel: &Duel) -> Figure {
        Figure { piece, facing: if piece.cell.x > duel.size / 2 { -1.0 } else { 1.0 } }
    }

    /// A sprite at a point of the piece's picture, mirrored with it.
    fn part(&self, image: Image, point: Vec2, scale: f32) -> Sprite {
        let position = (point - CELL / 2.0) * vec2(self.facing, 1.0) - vec2(0.0, 6.0);
        Sprite::new(image).position(position).scale(scale * self.facing, scale)
    }
}

impl Drawable for Figure {
    fn bounds(&self, _: &Assets) -> Rect {
        Rect::centered(Vec2::ZERO, Vec2::splat(2.0 * CELL))
    }

    fn draw(&self, _: Rect, painter: &mut Painter) {
        let (piece, team) = (self.piece, TEAMS[self.piece.owner]);
        let color = if piece.kind == Kind::Hedge { MIST } else { team.color };
        if piece.kind != Kind::Hedge {
            painter.sprite(icon(RING, vec2(0.0, 40.0), 1.0).tint(color));
        }
        painter.sprite(self.part(
            looks::of_kind(piece.kind, piece.owner).picture,
            Vec2::splat(CELL / 2.0),
            1.0,
        ));
        if piece.rider.is_some() {
            painter.sprite(self.part(team.wizard, saddle(piece.kind), 0.72));
        } else if let Some(head) = head(piece.kind) {
            painter.sprite(self.part(team.hat, head, 0.95));
        }
        if piece.kind != Kind::Hedge || piece.hearts < piece.stats().hearts {
            draw_hearts(painter, vec2(-42.0, 42.0), piece.hearts, color);
        }
        if let Some(hearts) = piece.rider {
            draw_hearts(painter, vec2(-42.0, -4.0), hearts, color);
        }
        if piece.energy == Energy::Asleep && piece.kind != Kind::Hedge {
            painter.sprite(icon(looks::ASLEEP, vec2(44.0, 36.0), 1.2));
        }
    }
}

fn draw_hearts(painter: &mut Painter, position: Vec2, hearts: i32, color: Color) {
    painter.sprite(icon(BADGE, position, 1.0).tint(color)).text(hearts, position - vec2(0.0, 2.0), &HEARTS);
}

/// Where in its picture a creature wears its hat.
fn head(kind: Kind) -> Option<Vec2> {
    Some(match kind {
        Kind::Wizard | Kind::Hedge => return None,
        Kind::Goose => vec2(83.0, 14.0),
        Kind::Quillhog => vec2(82.0, 50.0),
        Kind::Moth => vec2(64.0, 31.0),
        Kind::Puffcap => vec2(64.0, 18.0),
        Kind::Badger => vec2(61.0, 21.0),
        Kind::Snail => vec2(102.0, 46.0),
        Kind::Hare => vec2(96.0, 32.0),
        Kind::Owl => vec2(68.0, 28.0),
        Kind::Drake => vec2(94.0, 14.0),
    })
}

/// Where in a mount's picture the middle of its rider is.
fn saddle(kind: Kind) -> Vec2 {
    match kind {
        Kind::Hare => vec2(50.0, 36.0),
        Kind::Owl => vec2(70.0, 8.0),
        _ => vec2(52.0, 18.0),
    }
}
