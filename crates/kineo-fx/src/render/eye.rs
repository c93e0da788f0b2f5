//! From a node's coordinates, through three dimensions, to pixels.

use super::{Paint, Point};
use glam::{Mat3, Vec3, Vec4};
use kineo_core::frame::snap;
use kineo_core::math::{Affine2, Mat2, Rect, Vec2, vec2};
use kineo_core::scene::{CameraId, NodeRef, Scene};
use kineo_core::{Color, View};
use kineo_soft::canvas::NEAR;

/// How a camera sees depth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Optics {
    /// How far the camera is in front of depth 0, where a unit is exactly a pixel. What lies this far
    /// behind that looks half as large, and scrolls half as fast. Infinity is orthographic.
    /// The default is 1000.
    pub distance: f32,
    /// Where deep things converge, in logical pixels from the centre of the view.
    pub vanishing_point: Vec2,
    /// The depth past which the sprites and tiles of a tilted node may be left out. The default is 10,000.
    pub far: f32,
    /// What deep things fade into.
    pub fog: Option<Fog>,
}

impl Default for Optics {
    fn default() -> Optics {
        Optics { distance: 1000.0, vanishing_point: Vec2::ZERO, far: 10_000.0, fog: None }
    }
}

/// A colour that thickens evenly between two depths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Its alpha is how much it hides from `end` on.
    pub color: Color,
    /// Nothing nearer is touched.
    pub start: f32,
    /// The depth at which it is thickest.
    pub end: f32,
}

/// A camera in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// Scales and turns the world into pixels, at a depth of 0.
    pub basis: Mat2,
    /// Pixels to a unit of depth, before perspective. No camera leans.
    pub lean: Vec2,
    /// Added afterwards.
    pub shift: Vec2,
    /// The vanishing point, in pixels.
    pub center: Vec2,
    /// One over the camera's distance.
    pub nearness: f32,
    /// [`Optics::far`].
    pub far: f32,
    /// Where fog starts, and one over how deep it is.
    pub haze: Vec2,
    /// As in [`Paint::fog`].
    pub fog: Vec4,
}

impl Eye {
    /// Shows the world through a plain transform.
    pub fn flat(to_pixels: Affine2) -> Eye {
        let (basis, shift) = (to_pixels.matrix2, to_pixels.translation);
        Eye {
            basis,
            lean: Vec2::ZERO,
            shift,
            center: Vec2::ZERO,
            nearness: 0.0,
            far: 0.0,
            haze: Vec2::ZERO,
            fog: Vec4::ZERO,
        }
    }

    /// A camera whose centre is `offset` device pixels from the view's.
    pub(super) fn new(
        scene: &Scene,
        camera: CameraId,
        optics: Optics,
        view: &View,
        lag: f32,
        offset: Vec2,
    ) -> Eye {
        let (basis, shift) = scene.camera_to_pixels(camera, view, lag);
        let Fog { color, start, end } =
            optics.fog.unwrap_or(Fog { color: Color::TRANSPARENT, start: 0.0, end: 1.0 });
        Eye {
            basis,
            lean: Vec2::ZERO,
            shift: shift + offset,
            center: (view.size / 2.0 + optics.vanishing_point) * view.scale + offset,
            nearness: 1.0 / optics.distance.max(1e-3),
            far: optics.far,
            haze: vec2(start, 1.0 / (end - start).max(1e-3)),
            fog: Vec4::new(color.r, color.g, color.b, color.a),
        }
    }

    /// Where a point of the world is in the picture. `kineo_project` repeats this.
    #[inline]
    pub fn project(&self, world: Vec3) -> Point {
        let (w, haze) = (1.0 + world.z * self.nearness, (world.z - self.haze.x) * self.haze.y);
        let mut at = self.basis * world.truncate() + self.lean * world.z;
        if w > NEAR {
            if w != 1.0 {
                at = (at + self.shift - self.center) / w + self.center - self.shift;
            }
            at = (vec2(snap(at.x), snap(at.y)) + self.shift) * w;
        } else {
            at += self.shift + self.center * (w - 1.0);
        }
        Point { x: at.x, y: at.y, w, haze }
    }

    /// From the points (x, y, 1) of a plane to homogeneous pixels.
    pub fn homography(&self, plane: Mat3) -> Mat3 {
        let column = |world: Vec3, one: f32| {
            let deep = world.z * self.nearness;
            (self.basis * world.truncate() + self.lean * world.z + self.shift * one + self.center * deep)
                .extend(one + deep)
        };
        Mat3::from_cols(column(plane.x_axis, 0.0), column(plane.y_axis, 0.0), column(plane.z_axis, 1.0))
    }

    /// A rectangle round the [`outline`](Self::outline).
    pub fn sees(&self, plane: Mat3, pixels: Rect, far: f32) -> Rect {
        let points = self.outline(plane, pixels, far).into_iter().flatten();
        points.fold(Rect::NOWHERE, |seen, point| seen.union(Rect { min: point, max: point }))
    }

    /// The part of a plane that shows in a rectangle of pixels, down to the depth `far`. It is
    /// convex, and if it has fewer corners than five, the last repeats.
    pub fn outline(&self, plane: Mat3, pixels: Rect, far: f32) -> Option<[Vec2; 5]> {
        let to_plane = self.homography(plane).inverse();
        let faces_camera = plane.x_axis.z == 0.0 && plane.y_axis.z == 0.0;
        let least = if faces_camera { 1e-6 } else { 0.999 / (1.0 + far * self.nearness) };
        let [a, b, d, c] = pixels.corners().map(|corner| to_plane * corner.extend(1.0));
        let (mut corners, mut count) = ([Vec2::NAN; 5], 0);
        for (from, to) in [(a, b), (b, c), (c, d), (d, a)] {
            let crossing = ((from.z < least) != (to.z < least))
                .then(|| from.lerp(to, (least - from.z) / (to.z - from.z)));
            for point in [crossing, (to.z >= least).then_some(to)].into_iter().flatten() {
                corners[count.min(4)..].fill(point.truncate() / point.z);
                count += 1;
            }
        }
        corners.iter().all(|corner| corner.is_finite()).then_some(corners)
    }
}

/// From a layer's coordinates, with a depth, to the world in three dimensions.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Space {
    pub(super) basis: Mat3,
    pub(super) origin: Vec3,
}

impl Space {
    pub(super) const FLAT: Space = Space { basis: Mat3::IDENTITY, origin: Vec3::ZERO };

    #[inline]
    pub(super) fn plane(&self) -> Mat3 {
        Mat3::from_cols(self.basis.x_axis, self.basis.y_axis, self.origin)
    }
}

/// Where and how a node appears in this frame.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    /// The node.
    pub node: NodeRef<'a>,
    /// From its own coordinates to its layer's.
    pub to_world: Affine2,
    /// What its premultiplied colours are multiplied by: tint, opacity and glow. Under
    /// [`Blend::Add`](super::Blend::Add), `w` is 0.
    pub tint: Vec4,
    /// From its own points (x, y, 1) to the world in three dimensions.
    pub plane: Mat3,
    /// The camera.
    pub eye: Eye,
    pub(super) layer_plane: Mat3,
}

impl Placed<'_> {
    /// Where a point of the node is in the picture.
    #[inline]
    pub fn point(&self, local: Vec2) -> Point {
        self.eye.project(self.plane * local.extend(1.0))
    }

    /// The corners of a rectangle of the node, in the order that [`Cpu::quad`](super::Cpu::quad) takes.
    pub fn corners(&self, local: Rect) -> [Point; 4] {
        local.corners().map(|corner| self.point(corner))
    }

    /// From its own coordinates to pixels, unless it is tilted.
    pub fn affine(&self) -> Option<Affine2> {
        let Mat3 { x_axis, y_axis, z_axis } = self.eye.homography(self.plane);
        let flat = |column: Vec3| column.truncate() / z_axis.z;
        (self.plane.x_axis.z == 0.0 && self.plane.y_axis.z == 0.0 && z_axis.z > NEAR)
            .then(|| Affine2::from_cols(flat(x_axis), flat(y_axis), flat(z_axis)))
    }

    /// How large one of its units looks at its origin.
    pub fn pixels_per_unit(&self) -> f32 {
        let area = self.eye.basis.determinant() * self.plane.x_axis.cross(self.plane.y_axis).length();
        area.abs().sqrt() / (1.0 + self.plane.z_axis.z * self.eye.nearness).max(NEAR)
    }

    /// Its tint and the fog.
    pub fn paint(&self) -> Paint {
        Paint { tint: self.tint, fog: self.eye.fog }
    }

    /// Whether both layers' coordinates lead to the same points of the world.
    pub(crate) fn shares_plane_with(&self, other: &Placed) -> bool {
        self.layer_plane == other.layer_plane
    }

    /// The same, for points in its layer's coordinates in place of its own.
    pub fn in_world(&self) -> Self {
        Placed { to_world: Affine2::IDENTITY, plane: self.layer_plane, ..*self }
    }

    /// The same, for points that `transform` takes to its own coordinates.
    pub fn then(&self, transform: Affine2) -> Self {
        Placed { to_world: self.to_world * transform, plane: self.plane * Mat3::from(transform), ..*self }
    }
}
