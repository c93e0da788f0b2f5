//! The vertex that both renderers draw from. `mesh.vert` repeats [`Corner::fringes`].

use bytemuck::{Pod, Zeroable, must_cast};
use glam::{Vec4, vec4};
use kineo_core::math::{Mat2, Vec2, splat};
use wide::{f32x4, i32x4};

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
    #[inline(never)]
    pub(super) fn hard(position: Vec2, uv: Vec2, color: Vec4) -> Corner {
        Corner { position, uv, color: pack(color), edges: [0; 4], depth: 0.0 }
    }

    /// The inner and outer vertices of this corner, between edges of these unit directions.
    #[inline(never)]
    pub(super) fn smoothed(self, arriving: Vec2, leaving: Vec2, depth: f32) -> [Corner; 2] {
        let byte = |part: f32| (part * 127.0 + 0.5).floor() as i8;
        let edges = [byte(arriving.x), byte(arriving.y), byte(leaving.x), byte(leaving.y)];
        let depth = depth.max(1e-9);
        [Corner { edges, depth, ..self }, Corner { edges, depth: -depth, ..self }]
    }

    /// Where four of them move to, and the share of its colour that each keeps.
    #[inline(always)]
    pub(super) fn fringes([a, b, c, d]: [&Corner; 4], bases: &Bases) -> Fringes {
        let (all, [xx, xy, yx, yy]) = (splat::<f32, f32x4>, bases.0);
        let (determinant, depth) = (xx * yy - xy * yx, f32x4::from([a.depth, b.depth, c.depth, d.depth]));
        let edges = i32x4::from([
            must_cast(a.edges),
            must_cast(b.edges),
            must_cast(c.edges),
            must_cast::<_, i32>(d.edges),
        ]);
        // An edge's outward normal, and how many pixels thick a unit across it is.
        macro_rules! side {
            ($x:literal, $y:literal) => {{
                let (x, y) =
                    (f32x4::from_i32x4(edges << $x >> 24u32), f32x4::from_i32x4(edges << $y >> 24u32));
                let [across, down] = bases.times(x, y);
                let inverse = f32x4::ONE / (across * across + down * down).sqrt();
                let signed = inverse.copysign(determinant);
                (down * signed, -across * signed, determinant.abs() * (x * x + y * y).sqrt() * inverse)
            }};
        }
        let (first, second) = (side!(24u32, 16u32), side!(8u32, 0u32));
        // A shape under a pixel thick grows fainter in place of thinner.
        let inset = (depth.abs() * first.2.fast_min(second.2)).fast_min(all(FEATHER));
        let is_inner = depth.simd_gt(f32x4::ZERO);
        let offset = (all(2.0 * FEATHER) & !is_inner) - inset;
        let sharpness = (f32x4::ONE + first.0 * second.0 + first.1 * second.1).fast_max(all(0.25));
        let (length, x, y) = (offset / (sharpness * determinant), first.0 + second.0, first.1 + second.1);
        let moves = depth.simd_ne(f32x4::ZERO) & determinant.simd_ne(f32x4::ZERO);
        let (first, second, third, fourth) = (a.position, b.position, c.position, d.position);
        Fringes {
            x: f32x4::from([first.x, second.x, third.x, fourth.x]) + (((yy * x - yx * y) * length) & moves),
            y: f32x4::from([first.y, second.y, third.y, fourth.y]) + (((xx * y - xy * x) * length) & moves),
            cover: moves.select((inset * all(1.0 / FEATHER)) & is_inner, f32x4::ONE),
        }
    }
}

/// For each of four corners, the matrix that takes a step from it into device pixels.
pub(super) struct Bases([f32x4; 4]);

impl Bases {
    #[inline(always)]
    pub(super) fn same(basis: Mat2) -> Bases {
        let [a, b, c, d] = basis.to_cols_array();
        Bases([splat(a), splat(b), splat(c), splat(d)])
    }

    pub(super) fn each(bases: [Mat2; 4]) -> Bases {
        Bases(f32x4::transpose(must_cast(bases)))
    }

    #[inline(always)]
    pub(super) fn times(&self, x: f32x4, y: f32x4) -> [f32x4; 2] {
        [self.0[0] * x + self.0[2] * y, self.0[1] * x + self.0[3] * y]
    }
}

/// Four corners, in their own coordinates, after their smooth edges have moved them.
pub(super) struct Fringes {
    pub(super) x: f32x4,
    pub(super) y: f32x4,
    pub(super) cover: f32x4,
}
