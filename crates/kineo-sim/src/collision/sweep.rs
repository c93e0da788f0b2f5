use super::convex::cross_band;
use super::numbers::{max, min, shifted, stretched};
use kineo_core::math::{Rect, Vec2};

/// The ground that a box covers along a line. A search shortens it as it finds hits.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub start: Rect,
    pub direction: Vec2,
    pub length: f32,
}

impl Sweep {
    #[inline(always)]
    pub fn still(area: Rect) -> Sweep {
        Sweep { start: area, direction: Vec2::X, length: 0.0 }
    }

    /// Round the part of it between two distances.
    #[inline(always)]
    pub fn between(&self, from: f32, to: f32) -> Rect {
        stretched(shifted(self.start, self.direction * from), self.direction * (to - from))
    }

    #[inline(always)]
    pub fn area(&self) -> Rect {
        stretched(self.start, self.direction * self.length)
    }

    /// The distances between which it meets `rect`.
    #[inline]
    pub fn within(&self, rect: Rect) -> Option<(f32, f32)> {
        let (origin, half) = (self.start.center() - rect.center(), (self.start.size() + rect.size()) / 2.0);
        let across = cross_band(origin.x, self.direction.x, half.x);
        let down = cross_band(origin.y, self.direction.y, half.y);
        let (from, to) = (max(max(across.0, down.0), 0.0), min(min(across.1, down.1), self.length));
        (from <= to).then_some((from, to))
    }
}
