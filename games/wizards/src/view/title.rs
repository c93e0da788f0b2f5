//! The title screen. Its sky and name are in the first frame, and its picture follows.

use super::style::{CREAM, GOLD, GRASS, MIST, TEXT, icon};
use crate::{Screen, Wizards};
use kineo::prelude::*;

const PICTURE: Image = asset!("title/duel.png", group = "title");
const STAR: Image = asset!("icons/spark.png");
/// From the middle of the picture to its bottom edge, where the hill goes on as a plain colour.
const TO_THE_FOOT: f32 = 199.0;

pub fn draw(game: &Wizards, painter: &mut Painter) {
    let (layout, moonrise) = (&game.layout, game.stage.moonrise);
    let (sky, middle) = (layout.visible(), layout.page.x / 2.0);
    let (name_y, horizon, scale) = if layout.is_wide { (72.0, 570.0, 1.0) } else { (260.0, 780.0, 0.76) };
    let name = TEXT.size(88.0).color(CREAM).line_spacing(0.85).wrap(layout.page.x - 160.0).centered();

    let rng = &mut Rng::new(3);
    for _ in 0..70 {
        let place = vec2(rng.range(sky.min.x..sky.max.x), rng.range(sky.min.y..horizon));
        let star = icon(STAR, place, rng.range(0.15..0.5)).opacity(rng.range(0.2..0.7));
        let is_behind_words = (place.y - name_y - 20.0).abs() < 110.0 && (place.x - middle).abs() < 400.0;
        painter.sprite(star.tint(if rng.chance(0.3) { GOLD } else { MIST }).visible(!is_behind_words));
    }
    if moonrise > 0.0 {
        let place = vec2(middle, horizon - TO_THE_FOOT * scale + 60.0 * (1.0 - moonrise));
        painter.sprite(icon(PICTURE, place, scale).opacity(moonrise));
    }
    painter.rect(Rect { min: sky.min.with_y(horizon), max: sky.max }, GRASS);
    if game.screen == Screen::Loading {
        let loading = game.language.text(asset!("en.ftl#loading"));
        painter.text(loading, vec2(middle, horizon + 70.0), &TEXT.size(30.0).centered());
    }

    painter.text(game.language.text(asset!("en.ftl#title")), vec2(middle, name_y), &name);
    let below = vec2(middle, name_y + if layout.is_wide { 68.0 } else { 130.0 });
    painter.text(
        game.language.text(asset!("en.ftl#title.motto")),
        below,
        &TEXT.size(30.0).color(GOLD).centered(),
    );
}
