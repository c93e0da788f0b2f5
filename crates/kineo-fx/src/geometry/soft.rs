//! Draws triangles in software.

use super::corner::unpack;
use super::snapshots::Snapshots;
use super::triangles::{Impression, RUN, Triangles, basis_at};
use super::weave::Weaver;
use crate::render::{Cpu, Placed, Point, Sampler, Vertex, Wrap, untrim};
use glam::Vec4;
use kineo_core::math::{Affine2, Mat2, Rect, Vec2};
use std::cell::RefCell;

/// The furthest that a smooth edge moves a corner, in pixels.
pub(super) const FRINGE: f32 = 3.0;

#[derive(Default)]
struct Scratch {
    vertices: Vertices,
    untrimmed: Vec<u32>,
}

#[derive(Default)]
struct Vertices {
    /// Corners on the surface, each with the number of the copy that it was placed for.
    placed: Vec<(u64, Vertex)>,
    copies_drawn: u64,
}

pub(super) fn draw_ribbon(cpu: &mut Cpu, placed: &Placed, weaver: &Weaver) {
    let triangles = cpu.shared(|_| RefCell::<Triangles>::default());
    let triangles = &mut *triangles.borrow_mut();
    weaver.widen(triangles);
    each_copy(cpu, placed, triangles, None, &mut |cpu, _, _, fill| fill(cpu, placed));
}

pub(super) fn draw(cpu: &mut Cpu, placed: &Placed, triangles: &Triangles, stamps: Option<&[Impression]>) {
    let snapshots = cpu.shared(|_| RefCell::<Snapshots>::default());
    each_copy(cpu, placed, triangles, stamps, &mut |cpu, transform, tint, fill| {
        let mut copy = placed.then(transform);
        copy.tint *= tint;
        snapshots.borrow_mut().draw(cpu, &copy, triangles, fill);
    });
}

/// Draws the triangles of one copy.
pub(super) type Fill<'a> = &'a mut dyn FnMut(&mut Cpu, &Placed);

/// Calls `visit` with the transform and tint of each copy.
fn each_copy(
    cpu: &mut Cpu,
    placed: &Placed,
    triangles: &Triangles,
    stamps: Option<&[Impression]>,
    visit: &mut dyn FnMut(&mut Cpu, Affine2, Vec4, Fill),
) {
    let scratch = cpu.shared(|_| RefCell::<Scratch>::default());
    let Scratch { vertices, untrimmed } = &mut *scratch.borrow_mut();
    let sampler = match triangles.image.map(|image| cpu.image(image, placed.node.filter())) {
        Some(Some((sampler, picture))) => {
            let wrap = if triangles.repeats { Wrap::Repeat } else { Wrap::Clamp };
            Some(Sampler { wrap, ..untrim(sampler, &picture, untrimmed) })
        }
        Some(None) => return,
        None => None,
    };
    let fill: Fill = &mut |cpu, copy| vertices.fill(cpu, copy, triangles, sampler.as_ref());
    let Some(stamps) = stamps else { return visit(cpu, Affine2::IDENTITY, Vec4::ONE, fill) };
    for stamp in stamps {
        let transform = Affine2::from_mat2_translation(Mat2::from_cols_array(&stamp.basis), stamp.position);
        visit(cpu, transform, unpack(stamp.color), fill);
    }
}

impl Vertices {
    fn fill(&mut self, cpu: &mut Cpu, placed: &Placed, triangles: &Triangles, sampler: Option<&Sampler>) {
        let unplaced = (0, Vertex { point: Point::default(), uv: Vec2::ZERO, color: Vec4::ZERO });
        self.placed.resize(self.placed.len().max(triangles.corners.len()), unplaced);
        self.copies_drawn += 1;
        let (paint, flat, projection) =
            (placed.paint(), placed.affine(), placed.eye.homography(placed.plane));
        let seen = Rect { min: cpu.pen.clip.min.as_vec2(), max: cpu.pen.clip.max.as_vec2() };
        let texels = sampler.map_or(Vec2::ZERO, |sampler| sampler.size.as_vec2());
        for (bounds, faces) in triangles.runs.iter().zip(triangles.faces.chunks(RUN)) {
            if flat.is_some_and(|flat| !bounds.transformed(&flat).grown(FRINGE).overlaps(seen)) {
                continue;
            }
            for &[a, b, c, _] in faces {
                let numbers = [a as usize, b as usize, c as usize];
                for number in numbers {
                    let ((placed_for, vertex), corner) =
                        (&mut self.placed[number], &triangles.corners[number]);
                    if std::mem::replace(placed_for, self.copies_drawn) != self.copies_drawn {
                        let basis =
                            flat.map_or_else(|| basis_at(&projection, corner.position), |it| it.matrix2);
                        let (step, cover) = corner.fringe(basis);
                        *vertex = Vertex {
                            point: placed.point(corner.position + step),
                            uv: (corner.uv + step * triangles.uv_per_unit) * texels,
                            color: unpack(corner.color) * cover,
                        };
                    }
                }
                let vertex = |corner: usize| self.placed[numbers[corner]].1;
                cpu.triangle([vertex(0), vertex(1), vertex(2)], sampler, &paint);
            }
        }
    }
}
