//! Nodes that lie deeper than the screen or tilt away from it, and the cameras that see them.

use super::direction::{Direction, Viewport, direction};
use super::eye::Space;
use super::look::Look;
use super::plan::Plan;
use super::{Area, Eye, Optics};
use glam::{Mat3, Vec3};
use kineo_core::View;
use kineo_core::driver::Stage;
use kineo_core::frame::Tables;
use kineo_core::math::{Rect, Vec2, shortest_turn, sin_cos};
use kineo_core::scene::{CameraId, NodeMut, NodeRef, NodeView, Scene};
use kineo_soft::canvas::NEAR;
use std::ops::Deref;

#[derive(Clone, Copy, Default)]
struct Pose {
    /// Pitch, yaw and depth.
    now: Vec3,
    /// What they were after the last tick, and how much that tick changed them.
    last: Option<(Vec3, Vec3)>,
    one_sided: bool,
}

impl Pose {
    fn of<'a>(node: &'a mut NodeMut) -> &'a mut Pose {
        Look::of(node).pose = Some(pose_in_frame);
        if node.component::<Pose>().is_none() {
            Direction::of(node.scene_mut()).reveal = Some(reveal);
            node.scene_mut()
                .set_system::<Pose>(|scene, _| scene.each(|node, pose: &mut Pose| pose.end_tick(&node)));
            node.insert(Pose::default());
        }
        let Some(pose) = node.component_mut() else { unreachable!() };
        pose
    }

    fn end_tick(&mut self, node: &NodeMut) {
        let (now, before) = (self.now, self.last.map_or(self.now, |last| last.0));
        let change =
            Vec3::new(shortest_turn(before.x, now.x), shortest_turn(before.y, now.y), now.z - before.z);
        self.last = Some((now, if change == Vec3::ZERO || node.jumped() { Vec3::ZERO } else { change }));
    }

    /// Tilts a space about a node that lies at `origin` in it, turned by `angle`, and moves it deeper.
    fn apply(&self, origin: Vec2, angle: f32, lag: f32, space: &mut Space) {
        let Vec3 { x: pitch, y: yaw, z: depth } =
            self.now - self.last.map_or(Vec3::ZERO, |last| last.1) * lag;
        let mut tilt = Mat3::IDENTITY;
        if pitch != 0.0 || yaw != 0.0 {
            let ((sp, cp), (sy, cy), (sa, ca)) = (sin_cos(pitch), sin_cos(yaw), sin_cos(angle));
            let pitch = Mat3::from_cols(Vec3::X, Vec3::new(0.0, cp, -sp), Vec3::new(0.0, sp, cp));
            let yaw = Mat3::from_cols(Vec3::new(cy, 0.0, sy), Vec3::Y, Vec3::new(-sy, 0.0, cy));
            let turn = Mat3::from_cols(Vec3::new(ca, sa, 0.0), Vec3::new(-sa, ca, 0.0), Vec3::Z);
            tilt = turn * yaw * pitch * turn.transpose();
        }
        space.origin += space.basis * (origin.extend(depth) - tilt * origin.extend(0.0));
        space.basis *= tilt;
    }
}

fn pose_in_frame(node: NodeRef, tables: &Tables, view: &View, lag: f32, space: &mut Space) {
    let (Some(pose), scene) = (node.component::<Pose>(), node.scene()) else { return };
    let origin = scene.drawn_transform(tables, node.id(), lag).translation;
    pose.apply(origin, tables.rotation[node.id().slot() as usize], lag, space);
    if pose.one_sided
        && direction(scene).eye(scene, view, node.layer(), lag, None).homography(space.plane()).determinant()
            < 0.0
    {
        space.basis = Mat3::ZERO;
    }
}

/// Culling knows only of flat layers under one camera each, so this lists what else is in view.
fn reveal(plan: &Plan, stage: &mut Stage, scene: &Scene, view: &View) {
    let (direction, lag) = (direction(scene), plan.moment().lag);
    let pixels = |area: Area| Rect { min: area.min.as_vec2(), max: area.max.as_vec2() }.grown(1.0);
    for layer in scene.layer_ids().filter(|_| !direction.viewports.is_empty()) {
        direction.eyes(scene, view, layer, lag, &mut |area, eye| {
            stage.reveal_layer(scene, layer, eye.sees(Mat3::IDENTITY, pixels(area), eye.far), lag);
        });
    }
    for (id, _) in scene.components::<Pose>() {
        let plane = plan.style(scene, id).space.plane();
        direction.eyes(scene, view, scene.peek(id).layer(), lag, &mut |area, eye| {
            stage.reveal(scene, id, eye.sees(plane, pixels(area), eye.far), lag);
        });
    }
}

/// Moves a node and its descendants in three dimensions. Like position, these glide between ticks.
///
/// None of them changes the order of drawing, which z decides.
pub trait NodeDepth {
    /// Moves it away from the camera, or towards it if negative. Under a tilted parent, it moves
    /// at right angles to that parent. The depths of nested nodes add up.
    fn set_depth(&mut self, depth: f32) -> &mut Self;

    /// Tilts it about its origin, in radians: `pitch` takes its top away from the camera, and then
    /// `yaw` its right side. A pitch of a quarter turn lays it flat, as a floor.
    fn set_tilt(&mut self, pitch: f32, yaw: f32) -> &mut Self;

    /// Hides it and its descendants while it faces away, as one face of a card.
    fn set_one_sided(&mut self, one_sided: bool) -> &mut Self;
}

impl NodeDepth for NodeMut<'_> {
    fn set_depth(&mut self, depth: f32) -> &mut Self {
        Pose::of(self).now.z = depth;
        self
    }

    fn set_tilt(&mut self, pitch: f32, yaw: f32) -> &mut Self {
        let pose = Pose::of(self);
        (pose.now.x, pose.now.y) = (pitch, yaw);
        self
    }

    fn set_one_sided(&mut self, one_sided: bool) -> &mut Self {
        Pose::of(self).one_sided = one_sided;
        self
    }
}

/// Reads what [`NodeDepth`] sets, and converts points with it.
pub trait ReadDepth {
    /// Its own depth.
    fn depth(&self) -> f32;

    /// Its own pitch and yaw.
    fn tilt(&self) -> (f32, f32);

    /// Where a point of its own coordinates is in the view, in logical pixels, unless it is behind the camera.
    fn local_to_view(&self, view: &View, local: Vec2) -> Option<Vec2>;

    /// The point of its own coordinates under a point of the view, unless that is past its horizon.
    fn view_to_local(&self, view: &View, point: Vec2) -> Option<Vec2>;
}

impl<S: Deref<Target = Scene>> ReadDepth for NodeView<S> {
    fn depth(&self) -> f32 {
        self.component::<Pose>().map_or(0.0, |pose| pose.now.z)
    }

    fn tilt(&self) -> (f32, f32) {
        self.component::<Pose>().map_or((0.0, 0.0), |pose| (pose.now.x, pose.now.y))
    }

    fn local_to_view(&self, view: &View, local: Vec2) -> Option<Vec2> {
        let point = homography(self.scene().peek(self.id()), view) * local.extend(1.0);
        (point.z > NEAR).then(|| point.truncate() / point.z / view.scale)
    }

    fn view_to_local(&self, view: &View, point: Vec2) -> Option<Vec2> {
        let local =
            homography(self.scene().peek(self.id()), view).inverse() * (point * view.scale).extend(1.0);
        (local.z > 0.0 && local.is_finite()).then(|| local.truncate() / local.z)
    }
}

/// From a node's coordinates to pixels, as of the present tick.
fn homography(node: NodeRef, view: &View) -> Mat3 {
    let (scene, mut space) = (node.scene(), Space::FLAT);
    let lineage = |first| {
        std::iter::successors(Some(first), |member: &NodeRef| member.parent().map(|id| scene.peek(id)))
    };
    let posed = || lineage(scene.peek(node.id())).filter(|member| member.component::<Pose>().is_some());
    // From the outermost in.
    for member in (0..posed().count()).rev().filter_map(|number| posed().nth(number)) {
        let angle = lineage(member).map(|above| above.rotation()).sum();
        member
            .component::<Pose>()
            .inspect(|pose| pose.apply(member.world_position(), angle, 0.0, &mut space));
    }
    let camera = scene.peek_layer(node.layer()).camera;
    let optics = scene.single().map_or(Optics::default(), |direction: &Direction| direction.optics(camera));
    Eye::new(scene, camera, optics, view, 0.0, Vec2::ZERO)
        .homography(space.plane() * Mat3::from(node.world_transform()))
}

/// How a scene's cameras see depth, and where they show.
pub trait SceneViews {
    /// A camera's perspective and fog, to change.
    fn optics(&mut self, camera: CameraId) -> &mut Optics;

    /// The parts of the view that show the world, each over the last, to change. With none, the
    /// world fills the view. Layers whose z is 1000 or more always do.
    fn viewports(&mut self) -> &mut Vec<Viewport>;
}

impl SceneViews for Scene {
    fn optics(&mut self, camera: CameraId) -> &mut Optics {
        let all = &mut Direction::of(self).optics;
        let place = all.iter().position(|entry| entry.0 == camera).unwrap_or_else(|| {
            all.push((camera, Optics::default()));
            all.len() - 1
        });
        &mut all[place].1
    }

    fn viewports(&mut self) -> &mut Vec<Viewport> {
        let direction = Direction::of(self);
        direction.reveal = Some(reveal);
        &mut direction.viewports
    }
}
