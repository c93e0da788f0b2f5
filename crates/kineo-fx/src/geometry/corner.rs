//! The vertex that both renderers draw from. `mesh.vert` repeats [`Corner::fringe`].

use bytemuck::{Pod, Zeroable};
use glam::{Vec4, vec4};
use kineo_core::math::{Mat2, Vec2, vec2};

/// The stored number for a channel of 1. Every byte value is exact, and channels reach 64.
const FULL: f32 = 1020.0;
/// How far a smooth edge reaches to each side, in pixels. It is short of a half so that the corners
/// of a shape on the pixel grid never round onto pixel centres, where they would be moved aside.
const FEATHER: f32 = 0.465;

/// Brightens a premultiplied colour, and makes the share `additive` of it add in place of covering.
pub(crate) fn glowing(color: Vec4, brightness: f32, additive: f32) -> Vec4 {
    color * vec4(brightness, brightness, brightness, 1.0 - additive)
}

pub(crate) fn pack(color: Vec4) -> [u16; 4] {
    let [r, g, b, a] = (color * FULL + 0.5).to_array();
    [r as u16, g as u16, b as u16, a as u16]
}

#[inline(always)]
pub(crate) fn unpack([r, g, b, a]: [u16; 4]) -> Vec4 {
    vec4(r.into(), g.into(), b.into(), a.into()) * (1.0 / FULL)
}

/// A vertex. Each corner of a smooth contour is two: one that the renderer moves half a device pixel
/// in, and a transparent one that it moves half a pixel out.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corner {
    pub(super) position: Vec2,
    pub(super) uv: Vec2,
    pub(super) color: [u16; 4],
    /// The directions of the edges that arrive and leave, going clockwise round the shape.
    edges: [i8; 4],
    /// Half the shape's thickness: positive for the inner vertex and negative for the outer. It is
    /// 0 for a vertex with hard edges.
    depth: f32,
}

impl Corner {
    pub(super) fn hard(position: Vec2, uv: Vec2, color: Vec4) -> Corner {
        Corner { position, uv, color: pack(color), edges: [0; 4], depth: 0.0 }
    }

    /// The inner and outer vertices of this corner, between edges of these unit directions.
    pub(super) fn smoothed(self, arriving: Vec2, leaving: Vec2, depth: f32) -> [Corner; 2] {
        let byte = |part: f32| (part * 127.0 + 0.5).floor() as i8;
        let edges = [byte(arriving.x), byte(arriving.y), byte(leaving.x), byte(leaving.y)];
        let depth = depth.max(1e-9);
        [Corner { edges, depth, ..self }, Corner { edges, depth: -depth, ..self }]
    }

    /// How far it moves, in its own coordinates, and the share of its colour that it keeps. `basis`
    /// takes a step from it into device pixels.
    #[inline]
    pub(super) fn fringe(&self, basis: Mat2) -> (Vec2, f32) {
        let ([a, b, c, d], determinant) = (self.edges, basis.determinant());
        if self.depth == 0.0 || determinant == 0.0 {
            return (Vec2::ZERO, 1.0);
        }
        // An edge's outward normal, and how many pixels thick a unit across it is.
        let side = |edge: Vec2| {
            let along = basis * edge;
            let inverse = 1.0 / along.length_squared().sqrt();
            let normal = vec2(along.y, -along.x) * inverse.copysign(determinant);
            (normal, determinant.abs() * edge.length_squared().sqrt() * inverse)
        };
        let ((first, across), (second, also_across)) =
            (side(vec2(a.into(), b.into())), side(vec2(c.into(), d.into())));
        let mitre = (first + second) / (1.0 + first.dot(second)).max(0.25);
        // A shape under a pixel thick grows fainter in place of thinner.
        let inset = (self.depth.abs() * across.min(also_across)).min(FEATHER);
        let (offset, cover) =
            if self.depth > 0.0 { (-inset, inset / FEATHER) } else { (2.0 * FEATHER - inset, 0.0) };
        (basis.inverse() * (mitre * offset), cover)
    }
}
