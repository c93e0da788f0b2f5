use crate::assets::{Assets, Delivery, Request};
use crate::frame::{Frame, Texels, premultiply};
use crate::math::UVec2;
use crate::scene::Scene;
use crate::stage::{Moment, Stage};
use crate::{Config, View};
use kineo_pack::Damaged;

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

    /// Opens the numbered files of a bake. `decode` gives the pixels of a page, with straight alpha.
    pub fn load(
        files: &[Vec<u8>],
        decode: impl Fn(&[u8]) -> Option<Vec<[u8; 4]>>,
    ) -> Result<Assets, Damaged> {
        let assets = files.first().map_or(Ok(Assets::default()), |first| Assets::open(first))?;
        while let Some(request) = assets.next_request() {
            let (Request::Bytes(file) | Request::Page(file)) = request else { continue };
            let delivery = files.get(file as usize).and_then(|bytes| {
                if request == Request::Bytes(file) {
                    return Some(Delivery::Bytes(bytes.clone()));
                }
                let texels = decode(bytes)?.into_iter().map(|pixel| premultiply(u32::from_le_bytes(pixel)));
                Some(Delivery::Page(Texels::Memory(texels.collect())))
            });
            if !assets.deliver(file, delivery.unwrap_or(Delivery::Failed)) {
                return Err(Damaged("a baked file is missing or damaged"));
            }
        }
        Ok(assets)
    }

    /// Gives the view and its surface another size, of at least one pixel each way.
    pub fn resize(&mut self, size: UVec2) {
        let size = size.max(UVec2::ONE);
        self.view = View::fit(&Config::new("", size.x, size.y), size);
        self.scene.view_size = self.view.size;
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
