//! Points that drift across a field and bounce off its edges.

use kineo::prelude::*;

pub struct Point {
    pub position: Vec2,
    pub velocity: Vec2,
}

impl Point {
    /// Takes one step, and gives the new position.
    #[inline(always)]
    pub fn advance(&mut self, field: Vec2) -> Vec2 {
        self.position += self.velocity;
        let beyond = (self.position - field / 2.0).abs() - field / 2.0;
        if beyond.x > 0.0 {
            self.velocity.x = -self.velocity.x;
        }
        if beyond.y > 0.0 {
            self.velocity.y = -self.velocity.y;
        }
        self.position
    }
}

/// The generator that every engine's entry uses, so that all draw the same picture.
pub struct Scatter(pub u32);

impl Scatter {
    fn below(&mut self, limit: u32) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((self.0 >> 8) % limit) as f32
    }

    pub fn point(&mut self, field: Vec2) -> Point {
        let position = vec2(self.below(field.x as u32 * 16), self.below(field.y as u32 * 16)) / 16.0;
        Point { position, velocity: (vec2(self.below(129), self.below(129)) - 64.0) / 16.0 }
    }
}
