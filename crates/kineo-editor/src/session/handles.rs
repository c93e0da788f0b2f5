//! The grips round selected objects.

use super::{Session, Tool};
use crate::model::Key;
use crate::stage::Placed;
use kineo_core::math::{Rect, Vec2, vec2};

/// How far above the selection its grip for turning is, in points of the screen.
const STALK: f32 = 22.0;

/// What dragging a grip does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// Moves the sides of an object that this points to: -1, 0 or 1 along each axis.
    Resize(Key, Vec2),
    /// Turns the selection about this point of the map.
    Rotate(Vec2),
    /// Moves a point of a polygon or a path.
    Point(Key, usize),
    /// Adds a point before this one.
    Split(Key, usize),
}

impl Session {
    /// The selected objects that can be edited.
    pub(super) fn movable(&self) -> Vec<Placed> {
        self.selected
            .iter()
            .filter_map(|&key| self.stage.object(key))
            .filter(|placed| !placed.is_locked)
            .cloned()
            .collect()
    }

    /// The rectangle of the map round some objects.
    pub fn bounds_of(&self, objects: &[Placed]) -> Rect {
        let each = objects.iter().map(|placed| placed.bounds().transformed(&self.stage.to_map(placed.layer)));
        each.fold(Rect::NOWHERE, Rect::union)
    }

    /// Every grip and its place on the map, when `scale` pixels of the map make a point of the screen.
    pub fn handles(&self, scale: f32) -> Vec<(Handle, Vec2)> {
        let (objects, mut handles) = (self.movable(), Vec::new());
        let to_map = |placed: &Placed| self.stage.to_map(placed.layer) * placed.object.shape().transform;
        if self.tool == Tool::EditPoints {
            for placed in &objects {
                let Some((points, is_closed)) = placed.points() else { continue };
                let at = |row: usize| to_map(placed).transform_point2(points[row % points.len()].into());
                handles.extend((0..points.len()).map(|row| (Handle::Point(placed.key, row), at(row))));
                let sides = (1..points.len() + usize::from(is_closed))
                    .filter(|&row| at(row - 1).distance(at(row)) > 24.0 * scale);
                handles
                    .extend(sides.map(|row| (Handle::Split(placed.key, row), at(row - 1).midpoint(at(row)))));
            }
        }
        if self.tool != Tool::SelectObjects {
            return handles;
        }
        match (&objects[..], objects.first().and_then(Placed::frame)) {
            ([], _) | ([_], None) => {}
            ([only], Some(frame)) => {
                let at =
                    |side: Vec2| to_map(only).transform_point2(frame.center() + side * frame.size() / 2.0);
                let (center, half) = (at(Vec2::ZERO), frame.size() / 2.0 / scale);
                // On a small object, grips at the sides would leave nothing to drag it by.
                let fits = |side: &Vec2| {
                    side.x != 0.0 && side.y != 0.0 || *side != Vec2::ZERO && half.min_element() > 12.0
                };
                let sides = [-1.0, 0.0, 1.0].into_iter().flat_map(|y| [-1.0, 0.0, 1.0].map(|x| vec2(x, y)));
                handles.extend(sides.filter(fits).map(|side| (Handle::Resize(only.key, side), at(side))));
                let up = to_map(only).transform_vector2(Vec2::NEG_Y).normalize_or_zero();
                handles.push((Handle::Rotate(center), at(Vec2::NEG_Y) + up * STALK * scale));
            }
            _ => {
                let bounds = self.bounds_of(&objects);
                handles.push((
                    Handle::Rotate(bounds.center()),
                    vec2(bounds.center().x, bounds.min.y - STALK * scale),
                ));
            }
        }
        handles
    }
}
