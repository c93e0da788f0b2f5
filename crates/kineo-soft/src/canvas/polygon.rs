//! Quads and triangles, in true perspective.

use super::ink::Ink;
use super::{Area, Band, Paint, Sampler, Tinted, Wrap, to_pixel};
use crate::vector::{counting, fitted, lanes, store};
use fearless_simd::{dispatch, prelude::*};
use glam::{Mat3, Vec3, Vec4};
use kineo_core::math::{Rect, Vec2, vec2};

/// Nothing is drawn where [`Point::w`] is less than this.
pub const NEAR: f32 = 1.0 / 32.0;

/// A point of the picture, in homogeneous pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Pixels from the left, times `w`.
    pub x: f32,
    /// Pixels from the top, times `w`.
    pub y: f32,
    /// How many times smaller things look here than at a depth of 0.
    pub w: f32,
    /// How far into the fog it is: none up to 0, and all from 1 on.
    pub haze: f32,
}

impl Point {
    /// A point with no perspective and no fog.
    #[inline]
    pub fn flat(pixels: Vec2) -> Point {
        Point { x: pixels.x, y: pixels.y, w: 1.0, haze: 0.0 }
    }

    /// Where it is, in pixels.
    #[inline]
    pub fn position(self) -> Vec2 {
        let at = vec2(self.x, self.y);
        if self.w == 1.0 {
            return at;
        }
        // Corners were snapped before they were multiplied by `w`, and must come back the same.
        let fine = at / self.w * 256.0 + 0.5;
        vec2(fine.x.floor(), fine.y.floor()) / 256.0
    }

    #[inline]
    fn vector(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.w)
    }
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Where it is.
    pub point: Point,
    /// In texels from the sampler's corner.
    pub uv: Vec2,
    /// Premultiplied.
    pub color: Vec4,
}

/// The part of a convex polygon that is in front of the near plane.
struct Outline {
    points: [Vec2; 8],
    count: usize,
    area: Area,
}

impl Outline {
    fn new(corners: &[Point], clip: Area) -> Outline {
        let (mut points, mut count, mut bounds) = ([Vec2::ZERO; 8], 0, Rect::NOWHERE);
        let mut add = |point: Vec2| {
            points[count % 8] = point;
            (count, bounds) = (count + 1, bounds.union(Rect { min: point, max: point }));
        };
        let mut from = corners[corners.len() - 1];
        for &to in corners {
            if (from.w < NEAR) != (to.w < NEAR) {
                add(from.vector().lerp(to.vector(), (NEAR - from.w) / (to.w - from.w)).truncate() / NEAR);
            }
            if to.w >= NEAR {
                add(to.position());
            }
            from = to;
        }
        Outline { points, count, area: clip.within(bounds) }
    }

    /// The first pixel of a row whose centre is inside, and how many are.
    fn span(&self, y: u32) -> (u32, usize) {
        let (center, points) = (y as f32 + 0.5, &self.points[..self.count]);
        let (mut left, mut right, mut from) = (f32::MAX, 0.0f32, points[self.count - 1]);
        for &to in points {
            if (from.y <= center) != (to.y <= center) {
                // From the upper end, so that shapes that share an edge agree on it to the bit.
                let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
                let x = (top.x + (center - top.y) * ((bottom.x - top.x) / (bottom.y - top.y)) - 0.5).ceil();
                (left, right) = (if x < left { x } else { left }, if x > right { x } else { right });
            }
            from = to;
        }
        let left = (left as u32).max(self.area.min.x);
        (left, (right as u32).min(self.area.max.x).saturating_sub(left) as usize)
    }
}

/// From a pixel to how far it is from `origin` towards each of the other two points, over `w`.
fn inverse(origin: Point, across: Point, down: Point) -> Mat3 {
    Mat3::from_cols(across.vector() - origin.vector(), down.vector() - origin.vector(), origin.vector())
        .inverse()
}

impl Band<'_> {
    /// Draws a quad from its top left, top right, bottom left and bottom right corners. With no
    /// sampler it is white, and may be any convex shape.
    pub fn quad(&mut self, corners: &[Point; 4], sampler: Option<&Sampler>, paint: &Paint) {
        let texels =
            Rect { min: Vec2::ZERO, max: sampler.map_or(Vec2::ONE, |sampler| sampler.size.as_vec2()) };
        let [origin, across, down, far] = *corners;
        let even = (origin.haze == across.haze && origin.haze == down.haze) || paint.fog.w == 0.0;
        let (a, b, c, d) = (origin.position(), across.position(), down.position(), far.position());
        let level = origin.w == across.w && origin.w == down.w;
        if let Some(sampler) = sampler.filter(|sampler| sampler.wrap == Wrap::Clamp)
            && (even && level && origin.w >= NEAR && b == vec2(d.x, a.y) && c == vec2(a.x, d.y))
        {
            let (area, step) =
                (self.clip.within(Rect { min: a.min(d), max: a.max(d) }), texels.size() / (d - a));
            if area.min.x < area.max.x && !self.rows_of(area).is_empty() {
                let start = texels.min + (area.min.as_vec2() + 0.5 - a) * step;
                self.upright(area, sampler, start, step, &Ink::new(paint, origin.haze));
            }
        } else {
            self.polygon(&[origin, across, far, down], [origin, across, down], texels, sampler, paint);
        }
    }

    /// Fills a convex polygon of at most seven corners. The top left, top right and bottom left
    /// corners of `texels` lie at the points of `frame`, which may be anywhere in its plane.
    pub fn polygon(
        &mut self,
        corners: &[Point],
        frame: [Point; 3],
        texels: Rect,
        sampler: Option<&Sampler>,
        paint: &Paint,
    ) {
        let (outline, [origin, across, down]) = (Outline::new(corners, self.clip), frame);
        let area = outline.area;
        if area.is_empty() || self.rows_of(area).is_empty() {
            return;
        }
        let hazes = vec2(across.haze - origin.haze, down.haze - origin.haze);
        let (even, ink) = (hazes == Vec2::ZERO || paint.fog.w == 0.0, Ink::new(paint, origin.haze));
        let to_quad = inverse(origin, across, down);
        let mut texel_row = std::mem::take(&mut self.room.texels);
        texel_row.resize(3 * self.layout.stride, 0);
        if sampler.is_none() {
            texel_row[..(area.max.x - area.min.x) as usize].fill(!0);
        }
        for y in self.rows_of(area) {
            let (x, count @ 1..) = outline.span(y) else { continue };
            let (start, row) = (to_quad * Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 1.0), &mut texel_row[..]);
            if let Some(sampler) = sampler {
                let to_texels = |at: Vec3| (at.truncate() * texels.size() + texels.min * at.z).extend(at.z);
                self.sample_row(sampler, to_texels(start), to_texels(to_quad.x_axis), count, row);
            }
            if even {
                self.blend_texels(x, y, count, row, &ink);
                continue;
            }
            let haze = |pixels: usize| {
                let at = start + to_quad.x_axis * pixels as f32;
                (origin.haze + hazes.dot(at.truncate() / at.z)).clamp(0.0, 1.0)
            };
            // The rows of a floor lie at one depth, so each takes one ink.
            let length = if (haze(0) - haze(count)).abs() < 0.004 { count } else { 4 };
            for done in (0..count).step_by(length) {
                let count = (count - done).min(length);
                let ink = Ink::new(paint, (haze(done) + haze(done + count - 1)) / 2.0);
                self.blend_texels(x + done as u32, y, count, &row[done..], &ink);
            }
        }
        self.room.texels = texel_row;
    }

    /// `start` and `step` are homogeneous texel coordinates.
    #[inline(never)]
    pub(super) fn sample_row(
        &self,
        sampler: &Sampler,
        start: Vec3,
        step: Vec3,
        count: usize,
        row: &mut [u32],
    ) {
        #[inline(always)]
        fn groups<S: Simd>(
            simd: S,
            sampler: Sampler,
            start: Vec3,
            step: Vec3,
            count: usize,
            row: &mut [u32],
        ) {
            for first in (0..count.div_ceil(lanes::<S>())).map(|group| group * lanes::<S>()) {
                let along = counting(simd, first as i32).to_float::<S::f32s>();
                let scale = (along * step.z + start.z).recip();
                let texels =
                    sampler.read::<S>((along * step.x + start.x) * scale, (along * step.y + start.y) * scale);
                store::<S>(texels.pixels(), row, first);
            }
        }
        dispatch!(fitted(self.level, count), simd => groups(simd, *sampler, start, step, count, row));
    }

    /// Draws a triangle whose colour varies from corner to corner.
    pub fn triangle(&mut self, [a, b, c]: &[Vertex; 3], sampler: Option<&Sampler>, paint: &Paint) {
        let is_level = a.point.w == b.point.w && a.point.w == c.point.w && a.point.w >= NEAR;
        let is_evenly_fogged =
            paint.fog.w == 0.0 || (a.point.haze == b.point.haze && a.point.haze == c.point.haze);
        if sampler.is_none() && is_level && is_evenly_fogged {
            let tinted = |vertex: &Vertex| Tinted {
                at: vertex.point.position(),
                color: paint.apply(vertex.color, a.point.haze).to_array(),
            };
            return self.triangles(&[tinted(a), tinted(b), tinted(c)], &[[0, 1, 2, 0]]);
        }
        let outline = Outline::new(&[a.point, b.point, c.point], self.clip);
        let (to_shares, mut row) =
            (inverse(a.point, b.point, c.point), std::mem::take(&mut self.room.finished));
        let is_even = is_evenly_fogged && a.color == b.color && a.color == c.color;
        let ink = Ink::new(&Paint { tint: paint.tint * a.color, ..*paint }, a.point.haze);
        let to_texels = |at: Vec3| (a.uv * at.z + (b.uv - a.uv) * at.x + (c.uv - a.uv) * at.y).extend(at.z);
        let mut texels = std::mem::take(&mut self.room.texels);
        texels.resize(3 * self.layout.stride, 0);
        for y in self.rows_of(outline.area) {
            let (x, count @ 1..) = outline.span(y) else { continue };
            let start = to_shares * Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 1.0);
            match sampler {
                Some(sampler) => self.sample_row(
                    sampler,
                    to_texels(start),
                    to_texels(to_shares.x_axis),
                    count,
                    &mut texels,
                ),
                None => texels[..count].fill(!0),
            }
            if is_even {
                self.blend_texels(x, y, count, &texels, &ink);
                continue;
            }
            row.clear();
            row.extend(texels[..count].iter().enumerate().map(|(along, texel)| {
                let at = start + to_shares.x_axis * along as f32;
                let (Vec2 { x: s, y: t }, [red, green, blue, alpha]) =
                    (at.truncate() / at.z, texel.to_le_bytes());
                let texel = Vec4::new(red.into(), green.into(), blue.into(), alpha.into()) * (1.0 / 255.0);
                let color = texel * (a.color + (b.color - a.color) * s + (c.color - a.color) * t);
                to_pixel(
                    paint.apply(color, a.point.haze * (1.0 - s - t) + b.point.haze * s + c.point.haze * t),
                )
            }));
            self.blend_pixels(x, y, &row, 1.0);
        }
        (self.room.finished, self.room.texels) = (row, texels);
    }
}
