//! Paints one copy of some triangles in software. It holds nothing of the scene, so threads can share it.

use super::corner::{Bases, Corner, Fringes, unpack};
use super::triangles::{RUN, Triangles, basis_at};
use crate::render::{Band, Eye, Paint, Placed, Sampler, Vertex};
use bytemuck::must_cast;
use glam::{Mat3, Vec4};
use kineo_core::math::{Affine2, Rect, Vec2, splat, vec2};
use kineo_soft::canvas::{BRIGHTEST, Tinted};
use std::sync::Arc;
use wide::f32x4;

/// The furthest that a smooth edge moves a corner, in pixels.
pub(super) const FRINGE: f32 = 3.0;

/// Room for the corners of a small mesh, or of one run of a larger one.
pub(super) type Room = [[Tinted; 4]; 192];

/// Some triangles, and where they are seen.
pub(super) struct Placement {
    pub(super) triangles: Arc<Triangles>,
    pub(super) plane: Mat3,
    pub(super) eye: Eye,
    pub(super) paint: Paint,
    /// From their points to pixels, unless they are in perspective.
    pub(super) flat: Option<Affine2>,
}

impl Placement {
    pub(super) fn new(triangles: &Arc<Triangles>, placed: &Placed, paint: Paint) -> Placement {
        let Placed { plane, eye, .. } = *placed;
        Placement { triangles: triangles.clone(), plane, eye, paint, flat: placed.affine() }
    }

    /// The pixels that a part of it may cover.
    pub(super) fn reach(&self, part: Rect) -> Rect {
        self.flat.map_or(Rect::EVERYWHERE, |flat| part.transformed(&flat).grown(FRINGE))
    }

    pub(super) fn draw(&self, band: &mut Band, sampler: Option<&Sampler>, room: &mut Room) {
        let (Triangles { corners, faces, runs, .. }, seen) = (&*self.triangles, band.seen());
        let mut runs = runs.iter().zip(faces.chunks(RUN)).filter(|run| self.reach(*run.0).overlaps(seen));
        let Some(flat) = self.flat.filter(|_| sampler.is_none()) else {
            return runs.flat_map(|run| run.1).for_each(|face| self.draw_face(band, face, sampler));
        };
        let mut is_placed = false;
        for (_, faces) in &mut runs {
            if corners.len() > 4 * room.len() {
                // Of a large mesh, little may be in view. So each face has its corners to itself.
                const OWN: [[u32; 4]; RUN] = {
                    let (mut faces, mut first) = ([[0; 4]; RUN], 0);
                    while first < 4 * RUN as u32 {
                        faces[first as usize / 4] = [first, first + 1, first + 2, 0];
                        first += 4;
                    }
                    faces
                };
                self.place(&flat, &mut room[..faces.len()], Some(faces));
                band.triangles(room.as_flattened(), &OWN[..faces.len()]);
                continue;
            }
            if !std::mem::replace(&mut is_placed, true) {
                self.place(&flat, &mut room[..corners.len().div_ceil(4)], None);
            }
            band.triangles(room.as_flattened(), faces);
        }
    }

    /// Fills each four with the corners of one of `faces`, or else with the next four. It repeats [`Eye::project`].
    #[inline(never)]
    fn place(&self, flat: &Affine2, fours: &mut [[Tinted; 4]], faces: Option<&[[u32; 4]]>) {
        let (corners, all) = (&self.triangles.corners, splat::<f32, f32x4>);
        let (bases, shift) = (Bases::same(flat.matrix2), self.eye.shift);
        let haze = self.eye.project(self.plane.z_axis).haze;
        // A paint is linear: one part for the colour, and one for what alpha adds.
        let (plain, covering) =
            (self.paint.apply(Vec4::ONE.with_w(0.0), haze), self.paint.apply(Vec4::W, haze));
        let brightest = Vec4::splat(BRIGHTEST);
        for (place, four) in fours.iter_mut().enumerate() {
            let first = 4 * place as u32;
            let [a, b, c, d] = faces.map_or([first, first + 1, first + 2, first + 3], |faces| faces[place]);
            let corner = |number: u32| &corners[(number as usize).min(corners.len() - 1)];
            let corners = [corner(a), corner(b), corner(c), corner(d)];
            let Fringes { x, y, cover } = Corner::fringes(corners, &bases);
            let [across, down] = bases.times(x, y);
            let snapped = |pixels: f32x4, origin: f32, shift: f32| -> [f32; 4] {
                let snapped =
                    ((pixels + all(origin - shift)) * all(16.0) + all(0.5)).floor() * all(1.0 / 16.0);
                let is_centered = (snapped - snapped.floor()).simd_eq(all(0.5));
                must_cast(snapped - (is_centered & all(1.0 / 16.0)) + all(shift))
            };
            let (x, y) =
                (snapped(across, flat.translation.x, shift.x), snapped(down, flat.translation.y, shift.y));
            for (lane, (tinted, cover)) in four.iter_mut().zip(cover.to_array()).enumerate() {
                let color = unpack(corners[lane].color) * cover;
                *tinted = Tinted {
                    at: vec2(x[lane], y[lane]),
                    color: (color * plain + covering * color.w).min(brightest).to_array(),
                };
            }
        }
    }

    fn draw_face(&self, band: &mut Band, face: &[u32; 4], sampler: Option<&Sampler>) {
        let Triangles { corners, uv_per_unit, .. } = &*self.triangles;
        let (corners, projection) =
            (face.map(|number| &corners[number as usize]), self.eye.homography(self.plane));
        let bases = match self.flat {
            Some(flat) => Bases::same(flat.matrix2),
            None => Bases::each(corners.map(|corner| basis_at(&projection, corner.position))),
        };
        let Fringes { x, y, cover } = Corner::fringes(corners, &bases);
        let texels = sampler.map_or(Vec2::ZERO, |sampler| sampler.size.as_vec2());
        let vertices = std::array::from_fn(|lane| {
            let (corner, at) = (corners[lane], vec2(x.to_array()[lane], y.to_array()[lane]));
            Vertex {
                point: self.eye.project(self.plane * at.extend(1.0)),
                uv: (corner.uv + (at - corner.position) * *uv_per_unit) * texels,
                color: unpack(corner.color) * cover.to_array()[lane],
            }
        });
        band.triangle(&vertices, sampler, &self.paint);
    }
}
