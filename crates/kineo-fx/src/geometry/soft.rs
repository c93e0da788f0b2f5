//! Draws triangles in software.

use super::corner::unpack;
use super::triangles::{Impression, RUN, Triangles, basis_at};
use crate::render::{Cpu, Placed, Point, Sampler, Vertex, Wrap, untrim};
use glam::Vec4;
use kineo_core::math::{Affine2, Mat2, Rect, Vec2};
use std::cell::RefCell;

/// The furthest that a smooth edge moves a corner, in pixels.
const FRINGE: f32 = 3.0;

#[derive(Default)]
struct Scratch {
    /// Corners on the surface, each with the number of the copy that it was placed for.
    vertices: Vec<(u64, Vertex)>,
    copies_drawn: u64,
    untrimmed: Vec<u32>,
}

pub(super) fn draw(cpu: &mut Cpu, placed: &Placed, triangles: &Triangles, stamps: Option<&[Impression]>) {
    let scratch = cpu.shared(|_| RefCell::<Scratch>::default());
    let Scratch { vertices, copies_drawn, untrimmed } = &mut *scratch.borrow_mut();
    let sampler = match triangles.image.map(|image| cpu.image(image, placed.node.filter())) {
        Some(Some((sampler, picture))) => {
            let wrap = if triangles.repeats { Wrap::Repeat } else { Wrap::Clamp };
            Some(Sampler { wrap, ..untrim(sampler, &picture, untrimmed) })
        }
        Some(None) => return,
        None => None,
    };
    let unplaced = (0, Vertex { point: Point::default(), uv: Vec2::ZERO, color: Vec4::ZERO });
    vertices.resize(vertices.len().max(triangles.corners.len()), unplaced);
    let (paint, flat, projection) = (placed.paint(), placed.affine(), placed.eye.homography(placed.plane));
    let seen = Rect { min: cpu.pen.clip.min.as_vec2(), max: cpu.pen.clip.max.as_vec2() };
    let texels = sampler.map_or(Vec2::ZERO, |sampler| sampler.size.as_vec2());

    let mut copy = |transform: Affine2, tint: Vec4| {
        *copies_drawn += 1;
        let to_pixels = flat.map(|flat| flat * transform);
        let mut vertex = |number: u32| {
            let (placed_for, vertex) = &mut vertices[number as usize];
            if std::mem::replace(placed_for, *copies_drawn) != *copies_drawn {
                let corner = &triangles.corners[number as usize];
                let (step, cover) = corner.fringe(match to_pixels {
                    Some(to_pixels) => to_pixels.matrix2,
                    None => {
                        basis_at(&projection, transform.transform_point2(corner.position)) * transform.matrix2
                    }
                });
                *vertex = Vertex {
                    point: placed.point(transform.transform_point2(corner.position + step)),
                    uv: (corner.uv + step * triangles.uv_per_unit) * texels,
                    color: unpack(corner.color) * tint * cover,
                };
            }
            *vertex
        };
        for (bounds, faces) in triangles.runs.iter().zip(triangles.faces.chunks(RUN)) {
            if to_pixels.is_none_or(|to_pixels| bounds.transformed(&to_pixels).grown(FRINGE).overlaps(seen)) {
                for &[a, b, c, _] in faces {
                    cpu.triangle([vertex(a), vertex(b), vertex(c)], sampler.as_ref(), &paint);
                }
            }
        }
    };
    match stamps {
        Some(stamps) => stamps.iter().for_each(|stamp| {
            let transform =
                Affine2::from_mat2_translation(Mat2::from_cols_array(&stamp.basis), stamp.position);
            copy(transform, unpack(stamp.color));
        }),
        None => copy(Affine2::IDENTITY, Vec4::ONE),
    }
}
