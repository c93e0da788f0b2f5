//! Convex shapes from outlines of any form.

use super::Shape;
use super::numbers::length;
use kineo_core::math::{Vec2, sin_cos, vec2};
use kineo_core::tilemap::{MapShape, Outline};
use std::f32::consts::TAU;

impl Shape {
    /// Convex shapes that together fill a closed outline, which may have dents and any number of
    /// corners. Where an outline crosses itself, its sides become segments.
    #[track_caller]
    pub fn pieces(outline: &[Vec2]) -> Vec<Shape> {
        let mut ring = outline.to_vec();
        ring.dedup();
        if ring.len() > 1 && ring.first() == ring.last() {
            ring.pop();
        }
        let area: f32 = (2..ring.len()).map(|last| turn([ring[0], ring[last - 1], ring[last]])).sum();
        if area < 0.0 {
            ring.reverse();
        }
        let (mut pieces, mut at) = (Vec::new(), 0);
        while !ring.is_empty() {
            let count = ring.len();
            let corner = |at: usize| [0, 1, 2].map(|step| ring[(at + step) % count]);
            if count <= Shape::MAX_CORNERS && (0..count).all(|at| turn(corner(at)) >= 0.0) {
                pieces.push(Shape::convex(&ring));
                break;
            }
            let Some(ear) = (at..at + count).find(|&at| is_ear(corner(at), &ring)) else {
                pieces.extend((0..count).map(|at| Shape::convex(&corner(at)[..2])));
                break;
            };
            pieces.push(Shape::convex(&corner(ear)));
            at = (ear + 1) % count;
            ring.remove(at);
        }
        pieces
    }

    /// Convex shapes for a map's object or a tile's collision shape, in its layer's coordinates.
    /// An ellipse that is no circle gets 16 corners, and a path becomes segments.
    #[track_caller]
    pub fn from_map(shape: MapShape) -> Vec<Shape> {
        let (half, transform) = (Vec2::from(shape.data.size) / 2.0, shape.transform);
        let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let keeps_circles = (length(x) - length(y)).abs() < 1e-4 && x.dot(y).abs() < 1e-4;
        let points: Vec<_> = shape.points().collect();
        // Both round outlines are an ellipse swept along a line.
        let radii = match shape.data.outline {
            Outline::Ellipse => half,
            Outline::Capsule => Vec2::splat(half.min_element()),
            Outline::Polyline(_) => return points.windows(2).map(Shape::convex).collect(),
            _ => return Shape::pieces(&points),
        };
        let place = |offset: Vec2| transform.transform_point2(half + offset);
        if keeps_circles && radii.x == radii.y {
            return vec![
                Shape::segment(place(radii - half), place(half - radii)).rounded(radii.x * length(x)),
            ];
        }
        let rim = (0..Shape::MAX_CORNERS).map(|corner| {
            let (sin, cos) = sin_cos(TAU * (corner as f32 + 0.5) / Shape::MAX_CORNERS as f32);
            place(vec2(cos, sin) * radii + vec2(cos.signum(), sin.signum()) * (half - radii))
        });
        vec![Shape::convex(&rim.collect::<Vec<_>>())]
    }
}

fn turn([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).perp_dot(c - b)
}

fn is_ear(corners @ [a, b, c]: [Vec2; 3], ring: &[Vec2]) -> bool {
    let inside =
        |point: Vec2| [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| turn([from, to, point]) >= 0.0);
    turn(corners) > 0.0 && !ring.iter().any(|point| !corners.contains(point) && inside(*point))
}
