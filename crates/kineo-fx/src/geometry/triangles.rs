//! What meshes and ribbons give to the renderers.

use super::corner::{Corner, pack};
use super::outline::around;
use crate::render::Key;
use bytemuck::{Pod, Zeroable, must_cast_slice};
use glam::{Mat3, Vec3, Vec4};
use kineo_core::math::{Affine2, Mat2, Rect, Vec2, mix};
use kineo_pack::Image;
use std::sync::Arc;

/// How many triangles share a rectangle of [`Triangles::runs`].
pub(super) const RUN: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Triangles {
    pub(super) corners: Vec<Corner>,
    /// Three numbers of corners, and padding to a texel.
    pub(super) faces: Vec<[u32; 4]>,
    pub(super) image: Option<Image>,
    /// Keeps the image still where a smooth edge moves a corner.
    pub(super) uv_per_unit: Vec2,
    /// Whether any corner lies outside the first copy of the image.
    pub(super) repeats: bool,
    /// The bounds of each [`RUN`] of faces.
    pub(super) runs: Vec<Rect>,
    /// Of a mesh's corners and faces; 0 for a ribbon.
    pub(super) hash: u64,
}

/// Triangles, and the name that renderers keep their copy under.
pub(super) struct Stored {
    pub(super) triangles: Arc<Triangles>,
    pub(super) key: Key,
}

/// One copy of a mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Impression {
    pub(super) basis: [f32; 4],
    pub(super) position: Vec2,
    pub(super) color: [u16; 4],
}

impl Impression {
    pub(super) fn new(transform: Affine2, tint: Vec4) -> Impression {
        Impression {
            basis: transform.matrix2.to_cols_array(),
            position: transform.translation,
            color: pack(tint),
        }
    }
}

impl Triangles {
    /// Call it once a mesh has all its corners and faces.
    pub(super) fn finish(&mut self) {
        self.find_runs();
        let used = around(self.corners.iter().map(|corner| corner.uv));
        self.repeats = !Rect::new(0.0, 0.0, 1.0, 1.0).grown(0.001).encloses(used);
        let words = must_cast_slice::<_, u32>(&self.corners).iter().chain(self.faces.as_flattened());
        self.hash = words.fold(1, |hash, &word| mix(hash, word.into()));
    }

    pub(super) fn find_runs(&mut self) {
        let corners = &self.corners;
        let points = |face: &[u32; 4]| [face[0], face[1], face[2]].map(|at| corners[at as usize].position);
        self.runs.clear();
        self.runs.extend(self.faces.chunks(RUN).map(|run| around(run.iter().flat_map(points))));
    }

    pub(super) fn bounds(&self) -> Rect {
        self.runs.iter().copied().fold(Rect::NOWHERE, Rect::union)
    }
}

/// What a projection does to small steps from a point.
#[inline]
pub(super) fn basis_at(projection: &Mat3, point: Vec2) -> Mat2 {
    let seen = *projection * point.extend(1.0);
    let slope = |axis: Vec3| (axis.truncate() - seen.truncate() * (axis.z / seen.z)) / seen.z;
    Mat2::from_cols(slope(projection.x_axis), slope(projection.y_axis))
}
