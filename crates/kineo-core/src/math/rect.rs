use super::{Affine2, Vec2, vec2};

/// An upright rectangle. It includes its top and left edges, but not the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// Larger than any world, yet small enough to transform without overflow.
    pub const EVERYWHERE: Rect = Rect { min: Vec2::splat(-1e30), max: Vec2::splat(1e30) };
    /// Contains nothing, and leaves any [`union`](Self::union) unchanged.
    pub const NOWHERE: Rect = Rect { min: Vec2::splat(1e30), max: Vec2::splat(-1e30) };

    /// From the top left corner and a size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Rect {
        Rect { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// From the centre and a size.
    pub fn centered(center: Vec2, size: Vec2) -> Rect {
        Rect { min: center - size / 2.0, max: center + size / 2.0 }
    }

    /// Width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        !(self.min.x < self.max.x && self.min.y < self.max.y)
    }

    /// Whether `point` is inside.
    pub fn contains(self, point: Vec2) -> bool {
        self.min.x <= point.x && self.min.y <= point.y && point.x < self.max.x && point.y < self.max.y
    }

    /// Whether all of `other` is inside.
    pub fn encloses(self, other: Rect) -> bool {
        self.min.x <= other.min.x
            && self.min.y <= other.min.y
            && other.max.x <= self.max.x
            && other.max.y <= self.max.y
    }

    /// Whether the two share any area.
    pub fn overlaps(self, other: Rect) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The area that the two share, which may be [empty](Self::is_empty).
    pub fn intersection(self, other: Rect) -> Rect {
        Rect { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest rectangle round both.
    pub fn union(self, other: Rect) -> Rect {
        Rect { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Rect {
        Rect { min: self.min - margin, max: self.max + margin }
    }

    /// Top left, top right, bottom left, bottom right.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), vec2(self.min.x, self.max.y), self.max]
    }

    /// The smallest upright rectangle round this one after `transform`.
    pub fn transformed(self, transform: &Affine2) -> Rect {
        let mut around = Rect::NOWHERE;
        for corner in self.corners() {
            let point = transform.transform_point2(corner);
            around = around.union(Rect { min: point, max: point });
        }
        around
    }
}
