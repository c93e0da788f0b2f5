//! Selecting objects, and changing their places and shapes.

use super::{Gesture, Handle, Pointer, Session, Tool, Turn};
use crate::model::{Element, Key, Map};
use crate::stage::{Placed, Projection};
use kineo_core::math::{Rect, Vec2};
use kineo_core::tilemap::{ObjectLook, Outline};
use std::f32::consts::PI;

/// How near the cursor must come to a grip or a line, in points of the screen.
const REACH: f32 = 6.0;
/// How far the mouse moves before a click becomes a drag, in points.
pub(super) const SLOP: f32 = 3.0;

/// Changes each of `objects` in the map.
fn change_each(map: &mut Map, objects: &[Placed], change: impl Fn(&Placed, &mut Element)) {
    objects
        .iter()
        .for_each(|placed| map.get_mut(placed.key).into_iter().for_each(|element| change(placed, element)));
}

impl Session {
    fn projection(&self) -> Projection {
        Projection::of(self.stage.grid())
    }

    /// The grip under the cursor.
    pub fn handle_at(&self, pointer: Pointer) -> Option<Handle> {
        let near =
            self.handles(pointer.scale).into_iter().map(|(handle, at)| (handle, at.distance(pointer.at)));
        near.filter(|near| near.1 <= REACH * pointer.scale)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|near| near.0)
    }

    /// The object under the cursor. Of several it is the smallest, so that an area hides nothing in it.
    pub fn object_at(&self, pointer: Pointer) -> Option<&Placed> {
        let size_if_hit = |placed: &Placed| {
            let point = self.stage.to_map(placed.layer).inverse().transform_point2(pointer.at);
            let reach = match placed.object.outline {
                Outline::Point => self.icon_size(&placed.object.class).max(3.0 * REACH * pointer.scale) / 2.0,
                _ => REACH * pointer.scale,
            };
            let bounds = placed.object.shape().bounds();
            let is_near = bounds.grown(reach).contains(point);
            let is_hit =
                is_near && (placed.object.shape().contains(point) || placed.distance(point) <= reach);
            let area = if matches!(placed.object.outline, Outline::Polyline(_)) {
                1.0
            } else {
                bounds.size().element_product()
            };
            is_hit.then_some(area)
        };
        let open = self.stage.objects().iter().rev().filter(|placed| placed.is_shown && !placed.is_locked);
        let hits = open.filter_map(|placed| Some((placed, size_if_hit(placed)?)));
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|hit| hit.0)
    }

    pub(super) fn press_on_objects(&mut self, pointer: Pointer, is_left: bool) {
        if let Some(handle) = self.handle_at(pointer).filter(|_| is_left) {
            return self.grip(handle, pointer);
        }
        let adds = pointer.shift || pointer.ctrl;
        self.selected_point = None;
        let Some((key, layer)) = self.object_at(pointer).map(|placed| (placed.key, placed.layer)) else {
            match (self.tool, is_left) {
                (Tool::EditPoints, true) if pointer.shift => self.extend_path(pointer),
                (_, true) => self.gesture = Gesture::Band { from: pointer.at },
                _ => {}
            }
            return;
        };
        self.set_layer(layer);
        match self.selected.iter().position(|&own| own == key) {
            Some(row) if pointer.shift && is_left => {
                self.selected.remove(row);
                return;
            }
            Some(row) => self.selected.swap(0, row),
            None if adds => self.selected.insert(0, key),
            None => self.selected = vec![key],
        }
        if is_left {
            self.gesture = Gesture::Move { from: pointer.at, objects: self.movable(), has_moved: false };
        }
    }

    fn grip(&mut self, handle: Handle, pointer: Pointer) {
        let (Handle::Resize(key, _) | Handle::Point(key, _) | Handle::Split(key, _)) = handle else {
            if let Handle::Rotate(pivot) = handle {
                self.gesture = Gesture::Rotate { from: pointer.at, pivot, objects: self.movable() };
            }
            return;
        };
        let Some(object) = self.stage.object(key).cloned() else { return };
        let mut points = object.points().map_or(Vec::new(), |(points, _)| points.to_vec());
        self.gesture = match handle {
            Handle::Point(_, row) | Handle::Split(_, row) => {
                if handle == Handle::Split(key, row) {
                    points.insert(row, points[row - 1]);
                }
                self.selected_point = Some((key, row));
                Gesture::Point {
                    object,
                    points,
                    row,
                    from: (handle == Handle::Point(key, row)).then_some(pointer.at),
                }
            }
            Handle::Resize(_, side) => Gesture::Resize { object, side, from: Some(pointer.at) },
            Handle::Rotate(_) => Gesture::None,
        };
    }

    /// Adds a point at the cursor to the end of the selected path.
    fn extend_path(&mut self, pointer: Pointer) {
        let last = self.movable().into_iter().find_map(|placed| Some((placed.key, placed.points()?.0.len())));
        last.filter(|last| last.1 > 0)
            .into_iter()
            .for_each(|(key, count)| self.grip(Handle::Split(key, count), pointer));
    }

    pub(super) fn select_within(&mut self, from: Vec2, pointer: Pointer) {
        let band = Rect { min: from.min(pointer.at), max: from.max(pointer.at) };
        if !pointer.shift && !pointer.ctrl {
            self.selected.clear();
        }
        for placed in self.stage.objects().iter().filter(|placed| placed.is_shown && !placed.is_locked) {
            let band = band.transformed(&self.stage.to_map(placed.layer).inverse());
            if placed.outline().iter().any(|&point| band.contains(point))
                && !self.selected.contains(&placed.key)
            {
                self.selected.push(placed.key);
            }
        }
    }

    pub(super) fn drag_objects(&mut self, pointer: Pointer) {
        let is_click = |from: Vec2| from.distance(pointer.at) < SLOP * pointer.scale;
        let mut gesture = std::mem::take(&mut self.gesture);
        match &mut gesture {
            Gesture::Move { from, objects, has_moved } if *has_moved || !is_click(*from) => {
                *has_moved = true;
                let first = objects.first().map_or(Vec2::ZERO, |first| first.object.position.into());
                self.shift("Move", objects, self.snapped(first + pointer.at - *from, pointer) - first);
            }
            Gesture::Rotate { from, pivot, objects } => {
                let angle = (pointer.at - *pivot).to_angle() - (*from - *pivot).to_angle();
                let step = if pointer.ctrl || pointer.shift { PI / 12.0 } else { PI / 180.0 };
                self.rotate(objects, *pivot, (angle / step).round() * step);
            }
            Gesture::Resize { object, side, from } if !from.is_some_and(is_click) => {
                *from = None;
                self.resize(object, *side, pointer);
            }
            Gesture::Point { object, points, row, from } if !from.is_some_and(is_click) => {
                (points[*row], *from) = (self.in_outline(object, pointer).into(), None);
                let is_closed = matches!(object.object.outline, Outline::Polygon(_));
                self.edit_each("Move point", &[object.key], |element| {
                    _ = element.set_points(points, is_closed)
                });
            }
            _ => {}
        }
        self.gesture = gesture;
    }

    /// The snapped cursor, in the coordinates of an object's outline.
    fn in_outline(&self, placed: &Placed, pointer: Pointer) -> Vec2 {
        let point =
            self.snapped(self.stage.to_map(placed.layer).inverse().transform_point2(pointer.at), pointer);
        placed.object.shape().transform.inverse().transform_point2(point)
    }

    pub(super) fn shift(&mut self, name: &str, objects: &[Placed], by: Vec2) {
        let projection = self.projection();
        self.edit(name, |map| {
            change_each(map, objects, |placed, element| {
                element
                    .set_pair(["x", "y"], projection.saved(Vec2::from(placed.object.position) + by).into());
            });
        });
    }

    /// Moves the selected objects by a pixel, or by a cell.
    pub fn nudge(&mut self, direction: Vec2, by_cell: bool) {
        let step = if by_cell { self.stage.grid().cell_size.into() } else { Vec2::ONE };
        self.shift("Nudge", &self.movable(), direction * step);
    }

    fn rotate(&mut self, objects: &[Placed], pivot: Vec2, angle: f32) {
        let (projection, turn) = (self.projection(), Vec2::from_angle(angle));
        let pivots: Vec<_> = objects
            .iter()
            .map(|placed| self.stage.to_map(placed.layer).inverse().transform_point2(pivot))
            .collect();
        self.edit("Rotate", |map| {
            for (placed, pivot) in objects.iter().zip(pivots) {
                let position = pivot + turn.rotate(Vec2::from(placed.object.position) - pivot);
                let degrees = ((placed.object.rotation + angle).to_degrees() * 100.0).round() / 100.0;
                let Some(element) = map.get_mut(placed.key) else { continue };
                element.set_pair(["x", "y"], projection.saved(position).into());
                element.set_number("rotation", degrees - 360.0 * ((degrees - 0.001) / 360.0).round());
            }
        });
    }

    fn resize(&mut self, placed: &Placed, side: Vec2, pointer: Pointer) {
        let (Some(old), point, projection) =
            (placed.frame(), self.in_outline(placed, pointer), self.projection())
        else {
            return;
        };
        let mut new = Rect {
            min: Vec2::select(side.cmplt(Vec2::ZERO), point.min(old.max - 1.0), old.min),
            max: Vec2::select(side.cmpgt(Vec2::ZERO), point.max(old.min + 1.0), old.max),
        };
        if pointer.shift && old.size().min_element() > 0.0 {
            let size = old.size() * (new.size() / old.size() * side.abs()).max_element();
            new = Rect::centered(old.center() + side * (size - old.size()) / 2.0, size);
        }
        self.edit_each("Resize", &[placed.key], |element| match placed.points() {
            Some((points, is_closed)) => {
                let share = |point: Vec2| {
                    Vec2::select(old.size().cmpgt(Vec2::ZERO), (point - old.min) / old.size(), Vec2::ZERO)
                };
                let moved = points.iter().map(|&point| (new.min + share(point.into()) * new.size()).into());
                element.set_points(&moved.collect::<Vec<_>>(), is_closed);
            }
            None => {
                let pivot = new.min + Vec2::from(placed.object.pivot) * new.size();
                let position = projection.saved(placed.object.shape().transform.transform_point2(pivot));
                element
                    .set_pair(["x", "y"], position.into())
                    .set_pair(["width", "height"], new.size().into());
            }
        });
    }

    /// Flips the selected objects where they are, or turns them by a quarter about their middle.
    pub(super) fn turn_objects(&mut self, turn: Turn) {
        let objects = self.movable();
        let mirror = match turn {
            Turn::FlipX => Vec2::new(-1.0, 1.0),
            Turn::FlipY => Vec2::new(1.0, -1.0),
            Turn::Right => return self.rotate(&objects, self.bounds_of(&objects).center(), PI / 2.0),
            Turn::Left => return self.rotate(&objects, self.bounds_of(&objects).center(), -PI / 2.0),
        };
        // A tile from a template may be of a tileset that the map itself lacks, and so cannot name.
        let own_tile = |placed: &Placed| match placed.object.look {
            ObjectLook::Tile(tile) => {
                self.stage.tile(tile).map(|_| if mirror.x < 0.0 { tile.flip_x() } else { tile.flip_y() })
            }
            _ => None,
        };
        let tiles: Vec<_> =
            objects.iter().filter_map(|placed| Some((placed.key, own_tile(placed)?))).collect();
        self.edit("Flip", |map| {
            tiles.iter().for_each(|&(key, tile)| {
                _ = map.get_mut(key).map(|element| element.set_number("gid", tile.bits()))
            });
            change_each(map, &objects, |placed, element| {
                if let (Some((points, is_closed)), Some(frame)) = (placed.points(), placed.frame()) {
                    let flipped = points.iter().map(|&point| {
                        (frame.center() + (Vec2::from(point) - frame.center()) * mirror).into()
                    });
                    element.set_points(&flipped.collect::<Vec<_>>(), is_closed);
                }
            });
        });
    }

    /// Deletes the selected point, unless its polygon or path needs it. False if none is selected.
    pub(super) fn delete_point(&mut self) -> bool {
        let Some((key, row)) = self.selected_point.take().filter(|_| self.tool == Tool::EditPoints) else {
            return false;
        };
        let Some((points, is_closed)) = self.stage.object(key).and_then(Placed::points) else { return false };
        let mut points = points.to_vec();
        if row < points.len() && points.len() > 2 + usize::from(is_closed) {
            points.remove(row);
            self.edit_each("Delete point", &[key], |element| _ = element.set_points(&points, is_closed));
        } else {
            self.refusal = Some("A path needs two points, and a polygon three".into());
        }
        true
    }

    /// Moves the selected objects to the front or the back of `layer`, or of their own.
    pub fn restack(&mut self, layer: Option<Key>, to_front: bool) {
        let objects = self.movable();
        self.edit("Reorder objects", |map| {
            objects
                .iter()
                .for_each(|placed| map.move_object(placed.key, layer.unwrap_or(placed.layer), to_front));
        });
    }
}
