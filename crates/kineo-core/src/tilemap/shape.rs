//! The geometry of objects and of tiles' collision shapes.

use crate::math::{Affine2, Mat2, Rect, Vec2, rotation};
use kineo_pack::map::{ObjectData, Outline};

/// An outline with its place in a layer.
#[derive(Clone, Copy, Debug)]
pub struct MapShape<'a> {
    /// Its outline and size, with its name, class and properties.
    pub data: &'a ObjectData,
    /// From the outline's coordinates to the layer's.
    pub transform: Affine2,
}

impl<'a> MapShape<'a> {
    pub(super) fn new(data: &'a ObjectData, to_layer: Affine2) -> MapShape<'a> {
        let basis = rotation(data.rotation) * Mat2::from_cols_array_2d(&data.projection);
        let corner = Vec2::from(data.position) - basis * (Vec2::from(data.pivot) * Vec2::from(data.size));
        MapShape { data, transform: to_layer * Affine2::from_mat2_translation(basis, corner) }
    }

    /// The points of a polygon, a path or a point, or else the corners of its box, in the layer's coordinates.
    pub fn points(&self) -> impl Iterator<Item = Vec2> + use<'a> {
        let ([width, height], transform) = (self.data.size, self.transform);
        let (listed, corners): (&[[f32; 2]], _) = match &self.data.outline {
            Outline::Polygon(points) | Outline::Polyline(points) => (points, 0),
            Outline::Point => (&[], 1),
            _ => (&[], 4),
        };
        let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].into_iter().take(corners);
        listed.iter().copied().chain(corners).map(move |point| transform.transform_point2(point.into()))
    }

    /// The upright rectangle round its [points](Self::points).
    pub fn bounds(&self) -> Rect {
        self.points().fold(Rect::NOWHERE, |all, point| all.union(Rect { min: point, max: point }))
    }

    /// Whether a point of the layer is inside it. A path and a point have no inside.
    pub fn contains(&self, point: Vec2) -> bool {
        let (point, half) =
            (self.transform.inverse().transform_point2(point), Vec2::from(self.data.size) / 2.0);
        match &self.data.outline {
            Outline::Rectangle => Rect { min: Vec2::ZERO, max: half * 2.0 }.contains(point),
            Outline::Ellipse => ((point - half) / half).length_squared() < 1.0,
            Outline::Capsule => {
                let radius = half.min_element();
                ((point - half).abs() - (half - radius)).max(Vec2::ZERO).length_squared() < radius * radius
            }
            Outline::Polygon(points) => {
                let crosses = |&(&[ax, ay], &[bx, by]): &(&[f32; 2], &[f32; 2])| {
                    (ay > point.y) != (by > point.y) && point.x < ax + (point.y - ay) / (by - ay) * (bx - ax)
                };
                points.iter().zip(points.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
            }
            Outline::Point | Outline::Polyline(_) => false,
        }
    }
}
