//! Collects shapes and triangles into a mesh.

use super::corner::{Corner, glowing};
use super::fill::{self, Region};
use super::mesh::Mesh;
use super::outline::{Outline, around, spoke};
use super::stroke::Stroke;
use super::triangles::Triangles;
use crate::render::premultiplied;
use glam::Vec4;
use kineo_core::math::{Rect, Vec2};
use kineo_core::{Color, misuse};
use kineo_pack::Image;

/// The colour of a shape. A [`Color`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    colors: [Color; 2],
    heading: Vec2,
    glow: f32,
}

impl Ink {
    /// Goes from one colour to another across the whole shape, in the direction of `angle`: to the
    /// right at 0, and down at a quarter turn.
    pub fn gradient(from: Color, to: Color, angle: f32) -> Ink {
        Ink { colors: [from, to], heading: spoke(angle), glow: 0.0 }
    }

    /// Adds a colour to what is behind the shape, as light does.
    pub fn light(color: Color) -> Ink {
        Ink::from(color).additive()
    }

    /// Makes it add to what is behind the shape, in place of covering that.
    pub fn additive(self) -> Ink {
        Ink { glow: 1.0, ..self }
    }

    fn at(&self, share: f32) -> Vec4 {
        glowing(premultiplied(self.colors[0]).lerp(premultiplied(self.colors[1]), share), 1.0, self.glow)
    }
}

impl From<Color> for Ink {
    fn from(color: Color) -> Ink {
        Ink { colors: [color, color], heading: Vec2::X, glow: 0.0 }
    }
}

/// A corner of the triangles given to [`MeshBuilder::triangles`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshVertex {
    /// In the mesh's coordinates.
    pub position: Vec2,
    /// Multiplies the image, if the mesh has one.
    pub color: Color,
    /// A point of the image: `(0, 0)` is its top left and `(1, 1)` its bottom right. It repeats beyond.
    pub uv: Vec2,
}

impl MeshVertex {
    /// A corner for a mesh with no image.
    pub const fn new(position: Vec2, color: Color) -> MeshVertex {
        MeshVertex { position, color, uv: Vec2::ZERO }
    }

    /// A white corner that shows this point of the mesh's image.
    pub const fn textured(position: Vec2, uv: Vec2) -> MeshVertex {
        MeshVertex { position, color: Color::WHITE, uv }
    }
}

/// Makes a [`Mesh`] of shapes, each over the last. Their edges are smooth at any scale.
#[derive(Clone, Default)]
pub struct MeshBuilder {
    triangles: Triangles,
    /// Where one copy of the image lies.
    image_area: Option<Rect>,
}

impl MeshBuilder {
    /// Starts a mesh with no image.
    pub fn new() -> MeshBuilder {
        MeshBuilder::default()
    }

    /// Starts a mesh whose colours multiply an image. Shapes show one copy of it in `area`, and more
    /// all round that; [`triangles`](Self::triangles) bring their own coordinates.
    ///
    /// # Panics
    /// If the area is empty. An image with a side over 2,048 texels is a panic when it is drawn.
    #[track_caller]
    pub fn with_image(image: Image, area: Rect) -> MeshBuilder {
        if area.is_empty() {
            misuse("the area of a mesh's image is empty");
        }
        let triangles =
            Triangles { image: Some(image), uv_per_unit: 1.0 / area.size(), ..Triangles::default() };
        MeshBuilder { triangles, image_area: Some(area) }
    }

    /// Fills an outline, as if each of its contours were closed. They must not cross.
    pub fn fill(&mut self, outline: &Outline, ink: impl Into<Ink>) -> &mut Self {
        self.paint(&(outline.triangulate)(outline), ink.into())
    }

    /// Draws a line along an outline. `stroke` may be just its width.
    pub fn stroke(&mut self, outline: &Outline, stroke: impl Into<Stroke>, ink: impl Into<Ink>) -> &mut Self {
        self.paint(&stroke.into().region(outline), ink.into())
    }

    /// Fills a circle with a gradient from its centre to its rim. The gradient's angle plays no part.
    #[track_caller]
    pub fn radial(&mut self, center: Vec2, radius: f32, ink: Ink) -> &mut Self {
        let region = fill::fan(&Outline::circle(center, radius), center);
        self.add(&region, &|point| ink.at(f32::from(point != center)))
    }

    /// Adds triangles, each three numbers of `vertices`. Their edges are hard, so neighbours join
    /// with no seam.
    ///
    /// # Panics
    /// If a number is past the end of `vertices`, or a vertex is not finite.
    #[track_caller]
    pub fn triangles(&mut self, vertices: &[MeshVertex], triangles: &[[u32; 3]]) -> &mut Self {
        if triangles.as_flattened().iter().any(|&number| number as usize >= vertices.len()) {
            misuse("a triangle names a vertex that is not there");
        }
        if !vertices.iter().all(|vertex| vertex.position.is_finite() && vertex.uv.is_finite()) {
            misuse("a vertex is not a finite number");
        }
        let first = self.triangles.corners.len() as u32;
        let corner =
            |vertex: &MeshVertex| Corner::hard(vertex.position, vertex.uv, premultiplied(vertex.color));
        self.triangles.corners.extend(vertices.iter().map(corner));
        self.triangles.faces.extend(triangles.iter().map(|[a, b, c]| [first + a, first + b, first + c, 0]));
        self
    }

    /// Takes what was added so far, and leaves the builder empty, with the same image.
    ///
    /// # Panics
    /// If it has over a million vertices or two million triangles.
    #[track_caller]
    pub fn build(&mut self) -> Mesh {
        let Triangles { image, uv_per_unit, .. } = self.triangles;
        Mesh::new(std::mem::replace(
            &mut self.triangles,
            Triangles { image, uv_per_unit, ..Triangles::default() },
        ))
    }

    fn paint(&mut self, region: &Region, ink: Ink) -> &mut Self {
        let extent = around(region.points.iter().map(|point| Vec2::splat(point.dot(ink.heading))));
        let (start, length) = (extent.min.x, extent.size().x.max(f32::MIN_POSITIVE));
        self.add(region, &|point| ink.at((point.dot(ink.heading) - start) / length))
    }

    /// Adds a region's triangles, and a fringe round its contours.
    fn add(&mut self, region: &Region, color: &dyn Fn(Vec2) -> Vec4) -> &mut Self {
        if region.depth <= 0.0 || region.triangles.is_empty() {
            return self;
        }
        let Triangles { corners, faces, .. } = &mut self.triangles;
        let first = corners.len() as u32;
        let uv = |point: Vec2| self.image_area.map_or(Vec2::ZERO, |area| (point - area.min) / area.size());
        corners.extend(region.points.iter().map(|&point| Corner::hard(point, uv(point), color(point))));
        faces.extend(region.triangles.iter().map(|[a, b, c]| [first + a, first + b, first + c, 0]));
        for ring in &region.rings {
            let (first_outer, count) = (corners.len() as u32, ring.len());
            let point = |place: usize| region.points[ring[place % count] as usize];
            let mut arriving = (point(0) - point(count - 1)).normalize_or(Vec2::X);
            for (place, &number) in ring.iter().enumerate() {
                let leaving = (point(place + 1) - point(place)).normalize_or(arriving);
                let (inner, next) = (first + number, (place + 1) % count);
                let [inside, outside] = corners[inner as usize].smoothed(arriving, leaving, region.depth);
                corners[inner as usize] = inside;
                corners.push(outside);
                let (outer, next_outer) = (first_outer + place as u32, first_outer + next as u32);
                faces.extend([[inner, outer, next_outer, 0], [inner, next_outer, first + ring[next], 0]]);
                arriving = leaving;
            }
        }
        self
    }
}
