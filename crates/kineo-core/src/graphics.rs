use crate::Painter;
use crate::math::Vec2;
use crate::scene::{LayerId, NodeId, Scene};
use crate::stage::{Moment, Stage};

/// Immediate drawing for one displayed frame, in `Game::draw`.
///
/// Drawing the same as in the last frame uploads and repaints nothing.
pub struct Graphics<'a> {
    /// The scene as of the newest tick.
    pub scene: &'a Scene,
    /// The game time that this frame shows, in seconds. It lies between the last two ticks.
    pub elapsed: f64,
    /// How far this frame is from the tick before the newest (0) to the newest (1).
    pub blend: f32,
    /// Displayed frames a second, smoothed.
    pub frame_rate: f32,
    stage: &'a mut Stage,
}

impl<'a> Graphics<'a> {
    pub(crate) fn new(stage: &'a mut Stage, scene: &'a Scene, moment: Moment) -> Self {
        let Moment { elapsed, lag, frame_rate } = moment;
        Graphics { scene, elapsed, blend: 1.0 - lag, frame_rate, stage }
    }

    /// Draws over the nodes of [`LayerId::WORLD`], through the camera.
    pub fn world(&mut self) -> Painter<'_> {
        self.layer(LayerId::WORLD)
    }

    /// Draws over the nodes of [`LayerId::SCREEN`], in logical pixels.
    pub fn screen(&mut self) -> Painter<'_> {
        self.layer(LayerId::SCREEN)
    }

    /// Draws over the nodes of any layer.
    pub fn layer(&mut self, layer: LayerId) -> Painter<'_> {
        Painter::new(self.stage.immediate(layer), &self.scene.assets, self.scene.filter, self.elapsed)
    }

    /// Where this frame shows a node's origin, for drawing that must stay with it.
    ///
    /// # Panics
    /// If the node was removed.
    #[track_caller]
    pub fn position_of(&self, node: NodeId) -> Vec2 {
        self.stage.position(self.scene, self.scene.peek(node).slot, 1.0 - self.blend)
    }
}
