//! The effects of a scene as a whole: passes, optics and viewports.

use super::plan::{Plan, direct};
use super::{Area, Chain, Eye, Optics};
use kineo_core::driver::Stage;
use kineo_core::math::{Rect, Vec2, vec2};
use kineo_core::scene::{CameraId, LayerId, Scene};
use kineo_core::{Color, View};

/// Layers from this z on are drawn after the world's passes, and once however many viewports there are.
pub(super) const SCREEN_Z: i32 = 1000;

/// A part of the view that shows the world through a camera of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Where it is, in logical pixels. The camera's position is at its centre.
    pub rect: Rect,
    /// Takes the place of [`CameraId::MAIN`].
    pub camera: CameraId,
    /// Fills it first, so that it hides the viewports before it.
    pub background: Option<Color>,
}

#[derive(Default)]
pub(super) struct Direction {
    pub(super) changed: bool,
    pub(super) passes: Chain,
    pub(super) screen_passes: Chain,
    pub(super) optics: Vec<(CameraId, Optics)>,
    pub(super) viewports: Vec<Viewport>,
    /// Lists what depth and viewports bring into view.
    pub(super) reveal: Option<fn(&Plan, &mut Stage, &Scene, &View)>,
}

impl Direction {
    /// A scene's effects, to change. The next frame is planned and drawn again.
    pub(super) fn of(scene: &mut Scene) -> &mut Direction {
        scene.director = direct;
        let direction = scene.single_mut::<Direction>();
        direction.changed = true;
        direction
    }

    pub(super) fn optics(&self, camera: CameraId) -> Optics {
        self.optics.iter().find(|entry| entry.0 == camera).map_or(Optics::default(), |entry| entry.1)
    }

    /// Calls `visit` with the pixels of each viewport that shows a layer, and the eye that it is seen with.
    pub(super) fn eyes(
        &self,
        scene: &Scene,
        view: &View,
        layer: LayerId,
        lag: f32,
        visit: &mut dyn FnMut(Area, Eye),
    ) {
        if self.viewports.is_empty() || scene.peek_layer(layer).z >= SCREEN_Z {
            visit(Area::of(view.extent), self.eye(scene, view, layer, lag, None));
        } else {
            self.viewports
                .iter()
                .for_each(|port| visit(port.area(view), self.eye(scene, view, layer, lag, Some(port))));
        }
    }

    pub(super) fn eye(
        &self,
        scene: &Scene,
        view: &View,
        layer: LayerId,
        lag: f32,
        viewport: Option<&Viewport>,
    ) -> Eye {
        let (mut camera, mut offset) = (scene.peek_layer(layer).camera, Vec2::ZERO);
        if let Some(viewport) = viewport.filter(|_| camera != CameraId::SCREEN) {
            offset = (viewport.rect.center() - view.size / 2.0) * view.scale;
            camera = if camera == CameraId::MAIN { viewport.camera } else { camera };
        }
        Eye::new(scene, camera, self.optics(camera), view, lag, vec2(offset.x.floor(), offset.y.floor()))
    }
}

impl Viewport {
    pub(super) fn area(&self, view: &View) -> Area {
        Area::of(view.extent)
            .within(Rect { min: self.rect.min * view.scale, max: self.rect.max * view.scale })
    }
}

pub(super) fn direction(scene: &Scene) -> &Direction {
    let Some(direction) = scene.single() else { unreachable!() };
    direction
}
