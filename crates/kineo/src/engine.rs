//! The loop that every host drives: events in, ticks, a frame out.

use crate::assets::Assets;
use crate::audio::Audio;
use crate::driver::{Clock, Moment, Stage};
use crate::frame::Frame;
use crate::input::{Event, Input};
use crate::math::UVec2;
use crate::saves::Saves;
use crate::scene::Scene;
use crate::script::Scripts;
use crate::services::{Phase, Services};
use crate::{Config, Graphics, Rng, Time, View};

/// A game: its state, and what it does in a tick.
pub trait Game: Sized + 'static {
    /// Builds the game, once the assets that name no group have loaded.
    fn new(cx: &mut Context) -> Self;

    /// Runs once per tick.
    fn update(&mut self, cx: &mut Context);

    /// Adds drawing that lasts for one displayed frame, over the nodes of each layer.
    fn draw(&self, _graphics: &mut Graphics) {}
}

/// A game that does nothing, for drawing a scene alone.
impl Game for () {
    fn new(_cx: &mut Context) {}

    fn update(&mut self, _cx: &mut Context) {}
}

/// Everything that a game can reach. The fields are public so that their borrows don't collide.
#[non_exhaustive]
pub struct Context {
    /// What is drawn.
    pub scene: Scene,
    /// Keys and pointers, as of this tick.
    pub input: Input,
    /// Game time.
    pub time: Time,
    /// The size of the picture.
    pub view: View,
    /// Images, sheets and other baked files.
    pub assets: Assets,
    /// Seeded random numbers.
    pub rng: Rng,
    /// Effects and music.
    pub audio: Audio,
    /// What is kept between runs.
    pub saves: Saves,
    /// Running scripts.
    pub scripts: Scripts,
    pub(crate) services: Services,
}

/// A running game, as a host sees it.
pub struct Engine<G> {
    /// The game's own state.
    pub game: G,
    /// What the game reaches.
    pub cx: Context,
    config: Config,
    clock: Clock,
    stage: Stage,
    lag: f32,
}

impl<G: Game> Engine<G> {
    /// Starts a game on a surface of the given size in device pixels.
    pub fn new(config: Config, assets: Assets, surface: UVec2) -> Self {
        Self::with(config, assets, surface, G::new)
    }

    /// Like [`new`](Self::new), with a game that `build` makes.
    pub fn with(
        config: Config,
        assets: Assets,
        surface: UVec2,
        build: impl FnOnce(&mut Context) -> G,
    ) -> Self {
        let clock = Clock::new(config.tick_rate);
        let view = View::fit(&config, surface);
        let services = Services::default();
        let mut time = Time::default();
        time.dt = clock.dt();
        let mut cx = Context {
            scene: Scene::new(&config, view.size, assets.clone()),
            input: Input::default(),
            time,
            view,
            audio: Audio::new(&services, &config, &assets),
            assets,
            rng: Rng::new(config.seed),
            saves: Saves::new(&services, &config),
            scripts: Scripts::new(&services),
            services,
        };
        Engine { game: build(&mut cx), cx, config, clock, stage: Stage::default(), lag: 0.0 }
    }

    /// Fits the view to a surface of a new size.
    pub fn resize(&mut self, surface: UVec2) {
        self.cx.view = View::fit(&self.config, surface);
        self.cx.scene.view_size = self.cx.view.size;
    }

    /// Queues input for the next tick.
    pub fn send(&mut self, event: Event) {
        self.cx.input.queue(event);
    }

    /// Tells the engine that frames have stopped, so that the gap is not caught up afterwards.
    pub fn pause(&mut self) {
        self.clock.pause();
    }

    /// Runs the ticks that are due at `now`, in seconds on any steady clock.
    pub fn advance(&mut self, now: f64) {
        self.serve(Phase::FrameStart);
        let steps = self.clock.advance(now);
        self.cx.time.dt = steps.dt;
        for _ in 0..steps.ticks {
            self.tick();
        }
        self.lag = steps.lag;
    }

    /// Runs one tick, whatever the time. The next frame shows its result exactly.
    pub fn tick(&mut self) {
        self.serve(Phase::TickStart);
        let cx = &mut self.cx;
        cx.time.tick += 1;
        cx.time.elapsed += f64::from(cx.time.dt);
        cx.input.begin_tick();
        cx.scene.begin_tick();
        self.serve(Phase::BeforeUpdate);
        self.game.update(&mut self.cx);
        self.serve(Phase::AfterUpdate);
        self.cx.scene.end_tick(self.cx.time.dt);
        self.serve(Phase::TickEnd);
        self.lag = 0.0;
    }

    /// Brings the picture up to date, and calls `play` with it if it changed or `force` is set.
    /// Returns what `play` did.
    pub fn frame<R>(&mut self, force: bool, play: impl FnOnce(&Frame) -> R) -> Option<R> {
        self.serve(Phase::BeforeDraw);
        let Context { scene, time, view, .. } = &mut self.cx;
        let elapsed = (time.elapsed - f64::from(self.lag * time.dt)).max(0.0);
        let moment = Moment { elapsed, lag: self.lag, frame_rate: 1.0 / self.clock.frame_time };
        self.stage.show(scene, view, moment, force, |graphics| self.game.draw(graphics), play)
    }

    fn serve(&mut self, phase: Phase) {
        Services::step(phase, &mut self.cx, &mut self.game);
    }
}
