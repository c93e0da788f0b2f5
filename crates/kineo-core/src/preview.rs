use crate::assets::Assets;
use crate::frame::Frame;
use crate::scene::Scene;
use crate::stage::{Moment, Stage};
use crate::{Config, View};

/// A scene that is drawn with no game, for tools.
pub struct Preview {
    /// What is drawn.
    pub scene: Scene,
    /// The game time that frames show, in seconds.
    pub elapsed: f64,
    view: View,
    stage: Stage,
}

impl Preview {
    /// An empty scene, on a surface of the view's logical size.
    pub fn new(config: &Config, assets: Assets) -> Preview {
        let view = View::fit(config, config.size);
        Preview { scene: Scene::new(config, view.size, assets), elapsed: 0.0, view, stage: Stage::default() }
    }

    /// Lets `dt` seconds pass.
    pub fn tick(&mut self, dt: f32) {
        self.elapsed += f64::from(dt);
        self.scene.begin_tick();
        self.scene.end_tick(dt);
    }

    /// Calls `play` with the picture if it changed or `force` is set. Returns what `play` did.
    pub fn frame<R>(&mut self, force: bool, play: impl FnOnce(&Frame) -> R) -> Option<R> {
        let moment = Moment { elapsed: self.elapsed, lag: 0.0, frame_rate: 0.0 };
        self.stage.show(&mut self.scene, &self.view, moment, force, |_| {}, play)
    }
}
