//! The panel beside the lawn: whose turn it is, the wizards' hearts, the cards and the buttons.

use super::about;
use super::looks::{self, TEAMS};
use super::style::{self, BUTTON, CREAM, FOXFIRE, GOLD, INK, LIME, MIST, NIGHT, PANEL, TEXT, icon};
use crate::Wizards;
use crate::choice::Held;
use crate::cursor::Spot;
use crate::rules::{MIDNIGHT, Seat, Spell};
use kineo::prelude::*;

const MINUTES_PER_ROUND: i32 = 60 / MIDNIGHT;

pub fn draw(game: &Wizards, painter: &mut Painter) {
    draw_header(game, painter);
    draw_roster(game, painter);
    about::draw(game, painter);
    for (card, &spell) in game.duel.wizard().hand.iter().enumerate() {
        draw_card(game, painter, card, spell);
    }
    draw_buttons(game, painter);
    if let Some(prompt) = prompt(game) {
        let (area, text) = (game.layout.prompt, game.language.text(prompt));
        let style = TEXT.color(GOLD).wrap(area.size().x).centered();
        painter.text(text.arg("name", TEAMS[game.duel.turn].name), area.center(), &style);
    }
}

fn draw_header(game: &Wizards, painter: &mut Painter) {
    let (duel, corner, team) = (&game.duel, game.layout.header.min, TEAMS[game.duel.turn]);
    painter.sprite(icon(team.wizard, corner + 36.0, 0.6));
    let turn = game.language.text(asset!("en.ftl#turn")).arg("name", team.name);
    painter.text(turn, corner + vec2(82.0, 0.0), &TEXT.size(36.0).color(team.color));

    let minutes = duel.round * MINUTES_PER_ROUND;
    let (hour, left) = ((10 + minutes / 60) % 12 + 1, (MIDNIGHT - duel.round).max(0));
    let clock = game.language.text(asset!("en.ftl#clock")).arg("hour", hour).arg("minute", minutes % 60);
    let style = TEXT.size(22.0).color(if left > 1 { MIST } else { FOXFIRE });
    painter.text(clock.arg("rounds", left), corner + vec2(82.0, 43.0), &style);
}

fn draw_roster(game: &Wizards, painter: &mut Painter) {
    let (duel, area) = (&game.duel, game.layout.roster);
    let size = area.size().with_x((area.size().x / duel.wizards.len() as f32).min(96.0));
    for (wizard, team) in TEAMS.iter().enumerate().take(duel.wizards.len()) {
        let middle = area.min + size * vec2(wizard as f32 + 0.5, 0.5);
        if wizard == duel.turn {
            style::fill(painter, Rect::centered(middle, size), BUTTON);
        }
        let hat = icon(team.hat, middle - vec2(10.0, 0.0), 0.66);
        match duel.caster(wizard) {
            Some(caster) => {
                let hearts = caster.rider.unwrap_or(caster.hearts);
                painter.sprite(hat).text(hearts, middle + vec2(20.0, 2.0), &TEXT.size(26.0).centered());
            }
            None => _ = painter.sprite(hat.rotation(2.6).opacity(0.25)),
        }
    }
}

fn draw_card(game: &Wizards, painter: &mut Painter, card: usize, spell: Spell) {
    let (look, is_held) = (looks::of_spell(spell), game.choice.held == Some(Held::Card(card)));
    let place = game.layout.area(Spot::Card(card));
    let area = Rect::centered(place.center() - vec2(0.0, if is_held { 12.0 } else { 0.0 }), place.size());
    let (top, bottom) = (area.center().with_y(area.min.y), area.center().with_y(area.max.y));

    style::fill(painter, area, if is_held { GOLD } else { Color::hex(0xd9_d0f0) });
    painter.sprite(icon(look.picture, top + vec2(0.0, 45.0), 0.64));
    let name = TEXT.size(19.0).color(INK).line_spacing(0.8).wrap(area.size().x - 12.0).centered();
    painter.text(game.language.text(look.name), bottom - vec2(0.0, area.size().y / 2.0 - 25.0), &name);

    let (odds, label) = (game.duel.odds_of_casting(spell), bottom - vec2(0.0, 20.0));
    style::fill(painter, Rect::centered(label, vec2(76.0, 30.0)), PANEL);
    let style = TEXT.color(if odds > spell.odds() { LIME } else { CREAM }).centered();
    painter.text(format_args!("{odds}%"), label, &style);

    if !is_held && !game.choice.castable[card] {
        style::fill(painter, area.grown(1.0), NIGHT.with_alpha(0.6));
    }
    draw_focus(game, painter, Spot::Card(card), area.grown(4.0));
}

fn draw_buttons(game: &Wizards, painter: &mut Painter) {
    let (menu, end) = (game.layout.area(Spot::Menu), game.layout.area(Spot::EndTurn));
    style::fill(painter, menu, BUTTON);
    for bar in [-13.0, 0.0, 13.0] {
        painter.rect(Rect::centered(menu.center() + vec2(0.0, bar), vec2(34.0, 5.0)), CREAM);
    }
    draw_focus(game, painter, Spot::Menu, menu);

    let (fill, ink) = if game.choice.is_open { (BUTTON, CREAM) } else { (PANEL, BUTTON) };
    style::fill(painter, end, fill);
    let label = game.language.text(asset!("en.ftl#end-turn"));
    painter.text(label, end.center(), &TEXT.size(30.0).color(ink).centered());
    draw_focus(game, painter, Spot::EndTurn, end);
}

fn draw_focus(game: &Wizards, painter: &mut Painter, spot: Spot, area: Rect) {
    // A question covers the button that raised it.
    if game.cursor.spot == Some(spot) && !game.cursor.is_under_menu {
        style::outline(painter, area, Color::WHITE);
    }
}

/// What to do next, or what is going on.
fn prompt(game: &Wizards) -> Option<Message> {
    let (duel, choice) = (&game.duel, &game.choice);
    if !choice.is_open {
        let is_thinking = duel.wizard().seat != Seat::Person && duel.winner().is_none();
        return is_thinking.then_some(asset!("en.ftl#prompt.computer"));
    }
    Some(match (choice.held, game.cursor.spot) {
        (_, Some(Spot::Card(card))) if !choice.castable[card] => match duel.has_cast {
            true => asset!("en.ftl#prompt.has-cast"),
            false => asset!("en.ftl#prompt.no-target"),
        },
        _ if !choice.threatened.is_empty() => asset!("en.ftl#prompt.threat"),
        (Some(Held::Card(_)), _) if !choice.preview.is_empty() => asset!("en.ftl#prompt.confirm"),
        (Some(Held::Card(_)), _) => asset!("en.ftl#prompt.aim"),
        (Some(Held::Piece(_)), _) if choice.castable.contains(&true) => asset!("en.ftl#prompt.cast-or-move"),
        (Some(Held::Piece(_)), _) => asset!("en.ftl#prompt.move"),
        (None, _) => asset!("en.ftl#prompt.cast"),
    })
}
