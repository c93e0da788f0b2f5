//! The chequered lawn, and the shrubs round it.

use super::style::{GRASS, icon};
use super::{CELL, center};
use kineo::prelude::*;

const MOWN: Color = Color::hex(0x34_655c);
const SHRUB: Image = asset!("garden/shrub.png", group = "garden");
const WEEDS: [Image; 2] =
    [asset!("garden/tuft.png", group = "garden"), asset!("garden/daisies.png", group = "garden")];

pub struct Lawn {
    pub size: i32,
}

impl Drawable for Lawn {
    fn bounds(&self, _: &Assets) -> Rect {
        Rect { min: Vec2::ZERO, max: Vec2::splat(self.size as f32 * CELL) }.grown(CELL)
    }

    fn draw(&self, _: Rect, painter: &mut Painter) {
        // A generator of its own gives the same weeds every time, and leaves the dice alone.
        let (rng, side) = (&mut Rng::new(7), self.size as f32 * CELL);
        for number in 0..=self.size * 3 / 2 {
            let along = side * number as f32 / (self.size * 3 / 2) as f32;
            for place in
                [vec2(along, 12.0), vec2(along, side - 16.0), vec2(12.0, along), vec2(side - 12.0, along)]
            {
                painter.sprite(icon(SHRUB, place, rng.range(0.8..0.92)));
            }
        }
        painter.rect(Rect::new(0.0, 0.0, side, side), GRASS);
        for cell in (0..self.size * self.size).map(|number| ivec2(number % self.size, number / self.size)) {
            if cell.element_sum() % 2 == 1 {
                painter.rect(Rect::centered(center(cell), Vec2::splat(CELL)), MOWN);
            }
            if let Some(&weed) = WEEDS.get(rng.below(4) as usize) {
                painter.sprite(icon(
                    weed,
                    center(cell) + vec2(rng.range(-36.0..36.0), rng.range(-36.0..36.0)),
                    1.0,
                ));
            }
        }
    }
}
