//! Where objects lie, on the screen and in the file.

use crate::model::Key;
use kineo_core::math::{Affine2, Mat2, Rect, Vec2, vec2};
use kineo_core::tilemap::{Grid, Layout, MapObject, Outline};
use std::f32::consts::TAU;

/// An object as the game gets it: with what it inherits, and projected.
#[derive(Clone)]
pub struct Placed {
    /// The object in the map.
    pub key: Key,
    /// Its layer.
    pub layer: Key,
    /// Whether it and its layer are visible.
    pub is_shown: bool,
    /// Whether its layer is locked.
    pub is_locked: bool,
    /// What the engine made of it.
    pub object: MapObject,
}

impl Placed {
    /// The points of a polygon or a path, and whether it is closed.
    pub fn points(&self) -> Option<(&[[f32; 2]], bool)> {
        match &self.object.outline {
            Outline::Polygon(points) => Some((points, true)),
            Outline::Polyline(points) => Some((points, false)),
            _ => None,
        }
    }

    /// The box round its outline, in the outline's own coordinates. A point has none.
    pub fn frame(&self) -> Option<Rect> {
        let add = |all: Rect, &point: &[f32; 2]| all.union(Rect { min: point.into(), max: point.into() });
        match self.points() {
            Some((points, _)) => (!points.is_empty()).then(|| points.iter().fold(Rect::NOWHERE, add)),
            None if self.object.outline == Outline::Point => None,
            None => Some(Rect { min: Vec2::ZERO, max: self.object.size.into() }),
        }
    }

    /// Its outline in its layer. A closed one ends where it starts.
    pub fn outline(&self) -> Vec<Vec2> {
        const SIDES: u32 = 48;
        let (shape, half) = (self.object.shape(), Vec2::from(self.object.size) / 2.0);
        let round = |radius: Vec2| {
            let spokes = (0..SIDES).map(|side| Vec2::from_angle(TAU * (side as f32 + 0.5) / SIDES as f32));
            let points = spokes.map(|spoke| half + spoke * radius + spoke.signum() * (half - radius));
            points.map(|point| shape.transform.transform_point2(point)).collect()
        };
        let mut points: Vec<Vec2> = match self.object.outline {
            Outline::Ellipse => round(half),
            Outline::Capsule => round(Vec2::splat(half.min_element())),
            _ => shape.points().collect(),
        };
        if points.is_empty() {
            points.push(self.object.position.into());
        } else if !matches!(self.object.outline, Outline::Polyline(_) | Outline::Point) {
            points.push(points[0]);
        }
        points
    }

    /// The upright rectangle round it, in its layer.
    pub fn bounds(&self) -> Rect {
        self.outline()
            .into_iter()
            .fold(Rect::NOWHERE, |all, point| all.union(Rect { min: point, max: point }))
    }

    /// From a point of its layer to the nearest part of its outline.
    pub fn distance(&self, point: Vec2) -> f32 {
        let outline = self.outline();
        let to_side = |side: &[Vec2]| {
            let along = side[1] - side[0];
            let share = (point - side[0]).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
            point.distance(side[0] + along * share.clamp(0.0, 1.0))
        };
        outline.windows(2).map(to_side).fold(point.distance(outline[0]), f32::min)
    }
}

/// Between a layer and the coordinates that objects are saved in, which are as if seen from above.
#[derive(Clone, Copy)]
pub struct Projection {
    /// From saved coordinates to the layer's.
    pub to_layer: Affine2,
    /// The saved width and height of a cell.
    pub unit: Vec2,
}

impl Projection {
    /// That of a map with this grid.
    pub fn of(grid: Grid) -> Projection {
        let [width, height] = grid.cell_size;
        let unit = vec2(if matches!(grid.layout, Layout::Isometric { .. }) { height } else { width }, height);
        let [origin, column, row] = grid.lattice().map(Vec2::from);
        let to_layer = Affine2::from_mat2_translation(Mat2::from_cols(column / unit.x, row / unit.y), origin);
        Projection { to_layer, unit }
    }

    /// A point of a layer, as it is saved.
    pub fn saved(&self, point: Vec2) -> Vec2 {
        self.to_layer.inverse().transform_point2(point)
    }
}
