//! Adding objects.

use super::objects::SLOP;
use super::{Gesture, Pointer, Session, Tool};
use crate::model::{LayerKind, NewObject, Shape};
use crate::palette::Kind;
use crate::stage::Projection;
use kineo_bake::Asset;
use kineo_core::math::Vec2;
use kineo_core::tilemap::Tile;
use kineo_pack::Image;

const STEP: &str = "Add object";

impl Session {
    /// Takes up the tool that adds objects of a kind, on the layer that it names if the map has it.
    pub fn set_kind(&mut self, kind: Kind) {
        self.set_tool(Tool::Insert);
        let rows = self.map().layers();
        let named = rows
            .iter()
            .find(|row| row.kind == LayerKind::Objects && Some(row.layer.name()) == kind.layer.as_deref());
        named.map(|row| row.layer.key()).into_iter().for_each(|layer| self.set_layer(layer));
        self.kind = kind;
    }

    /// The picture that stands for objects of a kind.
    pub fn icon(&self, kind: &Kind) -> Option<Image> {
        match (&kind.shape, kind.icon) {
            (&Shape::Tile(tile), _) => self.stage.tile(tile).map(|tile| tile.image),
            (_, Some(Asset::Image(image))) => Some(image),
            (_, Some(Asset::Sheet(sheet))) => {
                self.stage.assets().0.sheet(sheet).frames.first().map(|frame| frame.image)
            }
            _ => None,
        }
    }

    /// The longer side of the icon of a class, or 0.
    pub(super) fn icon_size(&self, class: &str) -> f32 {
        let icon = self.stage.palette.kind(class).and_then(|kind| self.icon(kind));
        icon.map_or(0.0, |icon| self.stage.assets().0.size(icon).max_element())
    }

    /// Where a click would put an object, in the current layer.
    pub fn insertion_point(&self, pointer: Pointer) -> Vec2 {
        self.snapped(self.in_layer(pointer.at), pointer)
    }

    pub(super) fn press_to_insert(&mut self, pointer: Pointer) {
        if self.open_layer(LayerKind::Objects).is_none() {
            return;
        }
        let point = self.insertion_point(pointer);
        let is_on = |other: Option<&Vec2>| {
            other.is_some_and(|other| other.distance(point) < 2.0 * SLOP * pointer.scale)
        };
        match (&self.kind.shape, &mut self.gesture) {
            (Shape::Polygon(_), Gesture::Trace { points }) if points.len() > 2 && is_on(points.first()) => {
                self.finish_trace()
            }
            (_, Gesture::Trace { points }) if is_on(points.last()) => self.finish_trace(),
            (_, Gesture::Trace { points }) => points.push(point),
            (Shape::Polygon(_) | Shape::Path(_), _) => self.gesture = Gesture::Trace { points: vec![point] },
            (Shape::Rectangle | Shape::Ellipse, _) => self.gesture = Gesture::Box { from: point },
            (Shape::Point, _) => self.insert(Shape::Point, self.saved(point), Vec2::ZERO),
            (&Shape::Tile(tile), _) => match self.stage.tile(tile) {
                Some(data) => self.insert_tile(tile, data.size.map(f32::from).into(), pointer),
                None => self.refusal = Some("Choose a tile in a tileset first".into()),
            },
        }
    }

    /// The tile goes round the cursor, wherever its tileset puts its pivot.
    fn insert_tile(&mut self, tile: Tile, size: Vec2, pointer: Pointer) {
        let point = self.in_layer(pointer.at);
        self.insert(Shape::Tile(tile), self.saved(point), size);
        let placed = self.movable();
        if let Some(pivot) = placed.first().map(|placed| Vec2::from(placed.object.pivot)) {
            self.shift(STEP, &placed, self.snapped(point + (pivot - 0.5) * size, pointer) - point);
        }
    }

    fn saved(&self, point: Vec2) -> Vec2 {
        Projection::of(self.stage.grid()).saved(point)
    }

    /// The saved corner and size of the box that is dragged out from `from`. A click gives the usual size.
    pub(crate) fn new_box(&self, from: Vec2, pointer: Pointer) -> (Vec2, Vec2) {
        let to = self.insertion_point(pointer);
        let (start, mut span) = (self.saved(from), self.saved(to) - self.saved(from));
        if from.distance(to) < SLOP * pointer.scale {
            span = self.kind.size.map_or(Projection::of(self.stage.grid()).unit, Vec2::from);
        } else if pointer.shift {
            span = span.signum() * span.abs().max_element();
        }
        (start.min(start + span), span.abs())
    }

    pub(super) fn insert_box(&mut self, from: Vec2, pointer: Pointer) {
        let (corner, size) = self.new_box(from, pointer);
        self.insert(self.kind.shape.clone(), corner, size);
    }

    /// Adds the polygon or the path that is being traced, if it has enough points.
    pub fn finish_trace(&mut self) {
        let Gesture::Trace { points } = &self.gesture else { return };
        let start = self.saved(points[0]);
        let points: Vec<[f32; 2]> = points.iter().map(|&point| (self.saved(point) - start).into()).collect();
        self.gesture = Gesture::None;
        match self.kind.shape {
            Shape::Polygon(_) if points.len() > 2 => self.insert(Shape::Polygon(points), start, Vec2::ZERO),
            Shape::Path(_) if points.len() > 1 => self.insert(Shape::Path(points), start, Vec2::ZERO),
            _ => self.refusal = Some("A path needs two points, and a polygon three".into()),
        }
    }

    fn insert(&mut self, shape: Shape, position: Vec2, size: Vec2) {
        let Some(layer) = self.layer else { return };
        // A tile object has its class from its tile.
        let class = if matches!(shape, Shape::Tile(_)) { String::new() } else { self.kind.class.clone() };
        let properties = self.kind.properties.iter().map(|(property, _)| property.clone()).collect();
        let new = NewObject { class, position: position.into(), size: size.into(), shape, properties };
        self.selected = self.edit(STEP, |map| map.add_object(layer, &new)).flatten().into_iter().collect();
    }
}
