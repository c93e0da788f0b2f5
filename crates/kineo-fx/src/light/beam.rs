//! The lights in view, in the terms that both renderers use.

use super::occluder::{Edge, Edges};
use super::{Light, Occluder};
use crate::render::{Area, Backend, Key, Placed, Scope};
use glam::{Mat3, Vec4};
use kineo_core::math::{Affine2, Mat2, Rect, Vec2, cos, vec2};
use kineo_core::scene::{NodeId, Scene};
use kineo_core::tilemap::TileLayer;
use kineo_soft::canvas::NEAR;
use std::cell::RefCell;
use std::f32::consts::TAU;

/// The share of a cone's width that is fully lit.
const CORE: f32 = 0.6;
/// The square of how high a light hangs over normal maps, in radii. `light.frag` has the same number.
const HEIGHT_SQUARED: f32 = 0.0144;

/// A light in one frame. Its points are in radii from it, along the axes of its layer.
pub(super) struct Beam<'a> {
    pub key: &'a Key,
    pub placed: Placed<'a>,
    /// From its points to homogeneous pixels.
    pub to_pixels: Mat3,
    /// The pixels that it may reach.
    pub area: Area,
    pub glow: Glow,
    pub edges: &'a [Edge],
    pub softness: f32,
}

/// The light that a beam gives.
pub(super) struct Glow {
    pub color: Vec4,
    /// The cosine between its axis and a point, times the first two, plus the third, is 0 at the
    /// edge of its cone and 1 at the edge of the core.
    pub cone: Vec4,
    /// Turns its directions into the picture's.
    pub turn: Mat2,
}

impl Glow {
    /// How much of it falls on `point`, shadows aside. `light.frag` repeats this.
    #[inline]
    pub fn strength(&self, point: Vec2) -> f32 {
        let square = point.length_squared();
        let within = (point.dot(vec2(self.cone.x, self.cone.y)) / (square + 1e-12).sqrt() + self.cone.z)
            .clamp(0.0, 1.0);
        let fade = (1.0 - square).max(0.0);
        fade * fade * within * within * (3.0 - 2.0 * within)
    }

    /// A surface at `point` gets this, dotted with its normal in the picture, more than a flat one.
    #[inline]
    pub fn slant(&self, point: Vec2) -> Vec2 {
        self.turn * point / -(point.length_squared() + HEIGHT_SQUARED).sqrt()
    }
}

/// An occluder's node, its transform, and the part of the world that it lies in.
type Caster = (NodeId, Affine2, Rect);

/// Room that [`each`] works in.
#[derive(Default)]
pub(super) struct Room(RefCell<(Vec<Caster>, Edges)>);

/// Calls `visit` with each light that shines on the clip.
pub(super) fn each<'a, B: Backend<'a>>(
    backend: &mut B,
    scope: &Scope,
    room: &Room,
    visit: &mut dyn FnMut(&mut B, &Beam),
) {
    let (scene, clip) = (backend.frame().scene, backend.pen().clip);
    let counts = |id: NodeId| scene.peek(id).layer() == scope.placed.node.layer() && is_shown(scene, id);
    let (occluders, edges) = &mut *room.0.borrow_mut();
    occluders.clear();
    for (id, occluder) in scene.components::<Occluder>().filter(|(id, _)| counts(*id)) {
        let to_world = backend.placed(id).to_world;
        occluders.push((id, to_world, occluder.reach(&to_world)));
    }
    for (id, light) in scene.components::<Light>().filter(|(id, _)| counts(*id)) {
        let own = backend.placed(id);
        let Affine2 { matrix2: basis, translation: center } = own.to_world;
        let scale = basis.determinant().abs().sqrt();
        let radius = light.radius * scale;
        let color = Vec4::new(light.color.r, light.color.g, light.color.b, 0.0)
            * light.color.a
            * light.intensity
            * own.tint;
        let to_world = Affine2::from_mat2_translation(Mat2::IDENTITY * radius, center);
        // It shines on the plane of what is lit, whatever depth its own node has.
        let placed = scope.placed.in_world().then(to_world);
        let to_pixels = placed.eye.homography(placed.plane);
        let area = reach(to_pixels, clip);
        if !(radius > 0.0 && light.angle > 0.0 && color.max_element() > 0.0) || area.is_empty() {
            continue;
        }
        edges.found.clear();
        let (from_world, lit) = (to_world.inverse(), Rect::centered(center, Vec2::splat(2.002 * radius)));
        for (id, to_world, _) in occluders.iter().filter(|it| light.source.is_some() && it.2.overlaps(lit)) {
            let node = scene.peek(*id);
            if let Some(occluder) = node.component::<Occluder>() {
                occluder.cast(node.drawable::<TileLayer>(), &(from_world * *to_world), edges);
            }
        }
        let (edge, core) = (cos(light.angle / 2.0), cos(light.angle / 2.0 * CORE));
        let cone = match light.angle < TAU {
            true => basis.x_axis.normalize_or_zero().extend(-edge).extend(0.0) / (core - edge).max(1e-6),
            false => Vec4::Z,
        };
        let axis = |column: glam::Vec3| {
            (column.truncate() * to_pixels.z_axis.z - to_pixels.z_axis.truncate() * column.z)
                .normalize_or_zero()
        };
        let turn = Mat2::from_cols(axis(to_pixels.x_axis), axis(to_pixels.y_axis));
        let (color, softness) =
            (color.max(Vec4::ZERO), (light.source.unwrap_or(0.0) / light.radius).clamp(0.0, 1.0));
        visit(
            backend,
            &Beam {
                key: &light.key,
                placed,
                to_pixels,
                area,
                glow: Glow { color, cone, turn },
                edges: &edges.found,
                softness,
            },
        );
    }
}

fn is_shown(scene: &Scene, id: NodeId) -> bool {
    std::iter::successors(Some(id), |&id| scene.peek(id).parent()).all(|id| scene.peek(id).visible())
}

fn reach(to_pixels: Mat3, clip: Area) -> Area {
    let mut bounds = Rect::NOWHERE;
    for corner in (Rect { min: Vec2::NEG_ONE, max: Vec2::ONE }).corners() {
        let point = to_pixels * corner.extend(1.0);
        let at = point.truncate() / point.z;
        bounds = bounds.union(if point.z > NEAR { Rect { min: at, max: at } } else { Rect::EVERYWHERE });
    }
    clip.within(bounds)
}
