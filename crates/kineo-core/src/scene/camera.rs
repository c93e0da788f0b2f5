use super::storage::change;
use super::{LayerId, NodeMut, Scene};
use crate::View;
use crate::collections::{Ones, set_bit};
use crate::math::{Affine2, Mat2, Rect, Vec2, rotation, shortest_turn};

/// A handle to a [`Camera`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CameraId(u32);

impl CameraId {
    /// [`Scene::camera`].
    pub const MAIN: CameraId = CameraId(u32::MAX - 1);
    /// Shows logical pixels, from the top left corner of the view. It cannot be moved.
    pub const SCREEN: CameraId = CameraId(u32::MAX);
}

/// A view of the world. Like nodes, it glides between ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world at the centre of the view.
    pub position: Vec2,
    /// Logical pixels to one unit of the world.
    pub zoom: f32,
    /// Turns the camera clockwise, and so the picture the other way.
    pub rotation: f32,
    /// Position, zoom and rotation as this tick began.
    previous: Option<(Vec2, f32, f32)>,
}

impl Camera {
    /// An upright camera that looks at `position`, with a zoom of 1.
    pub const fn new(position: Vec2) -> Camera {
        Camera { position, zoom: 1.0, rotation: 0.0, previous: None }
    }

    /// Moves it, and shows the new view at once instead of gliding there between ticks.
    pub fn teleport(&mut self, position: Vec2) {
        (self.position, self.previous) = (position, None);
    }

    pub(super) fn begin_tick(&mut self) {
        self.previous = Some((self.position, self.zoom, self.rotation));
    }

    fn trailing(mut self, lag: f32) -> Camera {
        if let Some((position, zoom, rotation)) = self.previous.filter(|_| lag > 0.0) {
            self.position -= (self.position - position) * lag;
            self.zoom -= (self.zoom - zoom) * lag;
            self.rotation -= shortest_turn(rotation, self.rotation) * lag;
        }
        self
    }
}

impl Scene {
    /// Adds a camera, for layers that move apart from the main one.
    pub fn add_camera(&mut self, camera: Camera) -> CameraId {
        self.more_cameras.push(camera);
        CameraId(self.more_cameras.len() as u32 - 1)
    }

    /// Any camera, to read and change.
    ///
    /// # Panics
    /// For [`CameraId::SCREEN`].
    #[track_caller]
    pub fn camera_mut(&mut self, id: CameraId) -> &mut Camera {
        match id {
            CameraId::MAIN => &mut self.camera,
            CameraId::SCREEN => crate::misuse("the screen's camera cannot be moved"),
            CameraId(row) => &mut self.more_cameras[row as usize],
        }
    }

    /// The point of [`LayerId::WORLD`] under a point of the view, such as a pointer's position.
    pub fn screen_to_world(&self, point: Vec2) -> Vec2 {
        self.layer_to_screen(LayerId::WORLD).inverse().transform_point2(point)
    }

    /// Where a point of [`LayerId::WORLD`] is in the view.
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        self.layer_to_screen(LayerId::WORLD).transform_point2(point)
    }

    /// The smallest upright rectangle of [`LayerId::WORLD`] that holds all that is in view.
    pub fn visible_area(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.view_size }
            .transformed(&self.layer_to_screen(LayerId::WORLD).inverse())
    }

    /// From the coordinates of any layer to logical pixels.
    pub fn layer_to_screen(&self, layer: LayerId) -> Affine2 {
        self.projection(self.layers[layer.0 as usize].camera, 0.0)
    }

    /// What a camera was `lag` ticks ago.
    fn camera_at(&self, id: CameraId, lag: f32) -> Camera {
        let camera =
            if id == CameraId::MAIN { Some(&self.camera) } else { self.more_cameras.get(id.0 as usize) };
        camera.map_or(Camera::new(self.view_size / 2.0), |camera| camera.trailing(lag))
    }

    pub(crate) fn projection(&self, id: CameraId, lag: f32) -> Affine2 {
        let camera = self.camera_at(id, lag);
        let basis = rotation(-camera.rotation) * camera.zoom;
        Affine2::from_mat2_translation(basis, self.view_size / 2.0 - basis * camera.position)
    }

    /// The basis and the whole-pixel shift from the world to device pixels of the view.
    #[doc(hidden)]
    #[inline(always)]
    pub fn camera_to_pixels(&self, id: CameraId, view: &View, lag: f32) -> (Mat2, Vec2) {
        let projection = self.projection(id, lag);
        let shift = projection.translation * view.scale;
        (projection.matrix2 * view.scale, Vec2::new((shift.x + 0.5).floor(), (shift.y + 0.5).floor()))
    }

    /// The camera that a node is seen through.
    #[inline]
    pub(crate) fn camera_of(&self, slot: u32) -> CameraId {
        self.layers[self.nodes.traits(slot).layer.0 as usize].camera
    }

    /// How far parallax moves a node in the world.
    pub(crate) fn parallax_shift(&self, slot: u32, lag: f32) -> Vec2 {
        self.camera_at(self.camera_of(slot), lag).position * (Vec2::ONE - self.nodes.parallax.get(slot))
    }
}

impl NodeMut<'_> {
    /// Scrolls it and its descendants at `factor` times the camera's speed: 0.5 looks far away, and
    /// 0 stays with the camera. It is at its own position when the camera looks at the origin.
    /// The shifts of nested nodes add up.
    pub fn set_parallax(&mut self, factor: Vec2) -> &mut Self {
        let (slot, nodes) = (self.slot, &mut self.scene.nodes);
        *nodes.parallax.at(slot) = factor;
        set_bit(&mut nodes.change(slot, change::POSITION).with_parallax, slot, factor != Vec2::ONE);
        nodes.relink(slot);
        self.scene.follow_cameras = Some(|scene| {
            for index in 0..scene.nodes.blocks.len() {
                for at in Ones(scene.nodes.blocks[index].with_parallax) {
                    scene.nodes.change(index as u32 * 64 + at, change::POSITION);
                }
            }
        });
        self
    }
}
