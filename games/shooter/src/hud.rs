//! The words and gauges over the picture, drawn afresh in each frame.

use crate::flow::Screen;
use crate::level::{Level, ship};
use crate::style::{CYAN, GOLD, HEADING, INK, PLUM, ROSE, TEXT, VENOM};
use crate::{Shooter, VIEW, asset};
use kineo::prelude::*;

const MIDDLE: f32 = VIEW.x / 2.0;
const CENTERED: TextStyle = TEXT.centered();

pub fn draw(game: &Shooter, graphics: &mut Graphics) {
    if let (Screen::Playing, Some(level)) = (game.screen, &game.level) {
        level.field.captions.draw(graphics);
        draw_status(game, level, &mut graphics.screen());
    }
    let mut screen = graphics.screen();
    if game.screen == Screen::Title {
        let line = if game.is_upright {
            "Best played with the screen sideways"
        } else {
            "A serpent is eating the sun"
        };
        screen.text(line, vec2(MIDDLE, 82.0), &CENTERED);
    } else if game.screen == Screen::Victory {
        screen.text("The sun is free", vec2(MIDDLE, 40.0), &HEADING.centered());
        screen.text("Morning comes, thanks to one small moth", vec2(MIDDLE, 62.0), &CENTERED);
        screen.text(game.score.points, vec2(MIDDLE, 130.0), &HEADING.centered().color(Color::WHITE));
    }
}

fn draw_status(game: &Shooter, level: &Level, screen: &mut Painter) {
    let ship = &level.ship;
    for heart in 0..ship::HEARTS {
        let tint = if heart < ship.hearts { Color::WHITE } else { INK.with_alpha(0.7) };
        screen.sprite(Sprite::new(asset!("icons/heart.png")).at(12.0 + heart as f32 * 13.0, 11.0).tint(tint));
    }
    screen.sprite(Sprite::new(asset!("icons/life.png")).at(60.0, 11.0));
    screen.text(format_args!("×{}", game.lives), vec2(69.0, 5.0), &TEXT);
    gauge(
        screen,
        Rect::new(7.0, 21.0, 36.0, 2.0),
        ship.charge,
        if ship.charge < 1.0 { CYAN } else { Color::WHITE },
    );

    screen.text(format_args!("{:07}", game.score.points), vec2(MIDDLE, 11.0), &CENTERED);
    if game.score.multiplier() > 1 {
        screen.text(
            format_args!("Combo ×{}", game.score.multiplier()),
            vec2(MIDDLE + 34.0, 5.0),
            &TEXT.color(GOLD),
        );
        gauge(screen, Rect::new(MIDDLE + 34.0, 18.0, 47.0, 1.0), game.score.combo_left(), GOLD);
    }

    if let Some(boss) = &level.boss {
        screen.text(&boss.name, vec2(MIDDLE, VIEW.y - 19.0), &CENTERED.color(VENOM));
        gauge(screen, Rect::new(MIDDLE - 90.0, VIEW.y - 11.0, 180.0, 4.0), boss.health_left(), VENOM);
    }
    if ship.peril > 0.0 {
        // The edge that is about to crush the ship.
        for width in [3.0, 8.0, 16.0, 28.0] {
            screen.rect(Rect::new(0.0, 0.0, width, VIEW.y), ROSE.with_alpha(0.3 * ship.peril));
        }
    }
}

fn gauge(screen: &mut Painter, rect: Rect, share: f32, color: Color) {
    let filled = Rect { max: rect.min + rect.size() * vec2(share, 1.0), ..rect };
    screen.rect(rect.grown(1.0), INK).rect(rect, PLUM).rect(filled, color);
}
