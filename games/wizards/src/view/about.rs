//! The box that explains whatever is under the cursor, or else what is held.

use super::looks::{self, Look, TEAMS};
use super::style::{self, CREAM, MIST, PANEL, TEXT, icon};
use crate::Wizards;
use crate::choice::Held;
use crate::cursor::Spot;
use crate::rules::{COCOA_HEARTS, Duel, Piece, SPELL_DAMAGE, Spell, Stats};
use kineo::prelude::*;

/// Icons with their numbers. Those that are 0 are left out.
type Numbers = [(Image, i32); 4];

struct Subject {
    look: Look,
    numbers: Numbers,
    /// The wizard whom it serves.
    owner: Option<usize>,
}

pub fn draw(game: &Wizards, painter: &mut Painter) {
    let (duel, area) = (&game.duel, game.layout.about);
    style::fill(painter, area, PANEL);
    let held = || match game.choice.held? {
        Held::Card(card) => of_spot(duel, Spot::Card(card)),
        Held::Piece(id) => duel.find(id).map(of_piece),
    };
    // Everyone gets to read a card as it is cast.
    let is_casting = !game.choice.is_open && matches!(game.choice.held, Some(Held::Card(_)));
    let pointed = game.cursor.spot.filter(|_| !is_casting).and_then(|spot| of_spot(duel, spot));
    let Some(subject) = pointed.or_else(held).or_else(|| duel.caster(duel.turn).map(of_piece)) else {
        return;
    };

    let portrait = area.min + vec2(72.0, area.size().y / 2.0);
    style::fill(painter, Rect::centered(portrait, vec2(124.0, area.size().y - 20.0)), style::BUTTON);
    painter.sprite(icon(subject.look.picture, portrait, 0.9));

    let (corner, name) = (area.min + vec2(150.0, 10.0), game.language.text(subject.look.name));
    painter.text(name, corner, &TEXT.size(30.0));
    if let Some(team) = subject.owner.map(|owner| TEAMS[owner]) {
        let style = TEXT.color(team.color).anchor(1.0, 0.0);
        painter.text(team.name, vec2(area.max.x - 16.0, corner.y + 5.0), &style);
    }
    let mut pen = corner + vec2(16.0, 58.0);
    for (image, number) in subject.numbers.into_iter().filter(|&(_, number)| number != 0) {
        painter.sprite(icon(image, pen, 0.85));
        painter.text(number, pen + vec2(22.0, 0.0), &TEXT.size(26.0).color(CREAM).anchor(0.0, 0.5));
        pen.x += 76.0;
    }
    let style = TEXT.size(23.0).color(MIST).line_spacing(0.95).wrap(area.max.x - corner.x - 12.0);
    painter.text(game.language.text(subject.look.about), corner + vec2(0.0, 80.0), &style);
}

fn of_spot(duel: &Duel, spot: Spot) -> Option<Subject> {
    match spot {
        Spot::Card(card) => duel.wizard().hand.get(card).map(|&spell| of_spell(spell)),
        Spot::Cell(cell) if duel.stones.contains(&cell) => Some(plain(looks::STONE, 0, 0, 0)),
        Spot::Cell(cell) => {
            let fire = duel.is_burning(cell).then(|| plain(looks::FOXFIRE, 0, 1, 0));
            duel.piece_at(cell).map(of_piece).or(fire)
        }
        Spot::EndTurn | Spot::Menu => None,
    }
}

fn of_piece(piece: Piece) -> Subject {
    Subject {
        look: looks::of_kind(piece.kind, piece.owner),
        numbers: numbers(Stats { hearts: piece.hearts, ..piece.stats() }),
        owner: piece.serves(piece.owner).then_some(piece.owner),
    }
}

fn of_spell(spell: Spell) -> Subject {
    let (look, range) = (looks::of_spell(spell), spell.range());
    match spell {
        Spell::Summon(kind) => Subject { look, numbers: numbers(kind.stats()), owner: None },
        Spell::Dart | Spell::Moonfall => plain(look, 0, SPELL_DAMAGE, range),
        Spell::Foxfire => plain(look, 0, 1, range),
        Spell::Cocoa => plain(look, COCOA_HEARTS, 0, range),
        Spell::Hedge | Spell::Hopscotch | Spell::HatTrick => plain(look, 0, 0, range),
    }
}

fn plain(look: Look, hearts: i32, damage: i32, range: i32) -> Subject {
    let numbers = [(looks::HEART, hearts), (looks::STEPS, 0), (looks::DAMAGE, damage), (looks::RANGE, range)];
    Subject { look, numbers, owner: None }
}

fn numbers(stats: Stats) -> Numbers {
    [
        (looks::HEART, stats.hearts),
        (if stats.flies { looks::WINGS } else { looks::STEPS }, stats.steps),
        (looks::DAMAGE, stats.damage),
        (looks::RANGE, if stats.range > 1 { stats.range } else { 0 }),
    ]
}
