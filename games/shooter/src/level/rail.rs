//! The way that the camera goes.

use super::path::Path;
use crate::VIEW;
use kineo::prelude::*;

pub const USUAL_PACE: f32 = 48.0;
/// In pixels a second, each second.
const ACCELERATION: f32 = 45.0;

pub struct Rail {
    path: Path,
    travelled: f32,
    speed: f32,
    /// The speed that it makes for.
    pub pace: f32,
    /// Seconds before it sets off.
    pub(super) delay: f32,
}

impl Rail {
    /// A rail through `corners`, kept where the view shows nothing outside `bounds`.
    pub(super) fn new(corners: impl Iterator<Item = Vec2>, bounds: Rect, pace: f32) -> Rail {
        let inside = |corner: Vec2| corner.max(bounds.min + VIEW / 2.0).min(bounds.max - VIEW / 2.0);
        Rail {
            path: Path::rounded(corners.map(inside).collect()),
            travelled: 0.0,
            speed: 0.0,
            pace,
            delay: 0.0,
        }
    }

    /// The middle of the view.
    pub fn position(&self) -> Vec2 {
        self.path.at(self.travelled)
    }

    pub fn has_ended(&self) -> bool {
        self.travelled >= self.path.length()
    }

    pub(super) fn skip_to(&mut self, x: f32) {
        while self.position().x < x && !self.has_ended() {
            self.travelled += 1.0;
        }
    }

    /// Eases towards its pace, or to a halt, and slows down for the end.
    pub(super) fn advance(&mut self, dt: f32, is_wanted: bool) {
        let left = (self.path.length() - self.travelled).max(0.0);
        self.delay -= dt;
        let goal = if is_wanted && self.delay <= 0.0 { self.pace } else { 0.0 };
        self.speed += (goal - self.speed).max(-ACCELERATION * dt).min(ACCELERATION * dt);
        self.speed = self.speed.min((2.0 * ACCELERATION * left).sqrt());
        self.travelled += self.speed * dt;
    }
}
