//! The loop that every host drives: events in, ticks, a frame out.

use crate::assets::Assets;
use crate::audio::Audio;
use crate::driver::{Clock, Moment, Stage};
use crate::frame::Frame;
use crate::input::{Event, Input};
use crate::language::Language;
use crate::math::UVec2;
use crate::replay::{self, Replays, Session, StateHash};
use crate::saves::Saves;
use crate::scene::Scene;
use crate::script::Scripts;
use crate::services::{Phase, Services};
use crate::{Config, Graphics, Rng, Time, View};
use std::rc::Rc;

/// A game: its state, and what it does in a tick.
pub trait Game: Sized + 'static {
    /// Set it to record and play replays in a release too. Development builds always can.
    const REPLAYS: bool = false;

    /// Builds the game, once the assets that name no group have loaded.
    fn new(cx: &mut Context) -> Self;

    /// Runs once per tick.
    fn update(&mut self, cx: &mut Context);

    /// Adds drawing that lasts for one displayed frame, over the nodes of each layer.
    fn draw(&self, _graphics: &mut Graphics) {}

    /// Adds the game's own state to what replays compare. The scene and `rng` are there already.
    fn hash_state(&self, _hash: &mut StateHash) {}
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
    /// Messages in the player's language.
    pub language: Language,
    /// Running scripts.
    pub scripts: Scripts,
    pub(crate) services: Services,
    /// How long the window may sleep after this frame, if the game dozes.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) nap: Option<std::time::Duration>,
    /// The recording of this run.
    // Last, so that whatever saves as it is dropped still knows of a replay.
    pub replay: Replays,
}

impl Context {
    pub(crate) fn set_view(&mut self, view: View) {
        (self.view, self.scene.view_size) = (view, view.size);
    }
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
    #[cfg(feature = "dev")]
    dev: crate::dev::Dev,
}

impl<G: Game> Engine<G> {
    /// Natively the harness can record any game.
    const HAS_SESSIONS: bool = replay::is_offered::<G>() || cfg!(not(target_arch = "wasm32"));

    /// Starts a game on a surface of the given size in device pixels.
    pub fn new(mut config: Config, assets: Assets, surface: UVec2) -> Self {
        let session =
            if const { replay::is_offered::<G>() } { replay::from_options(&mut config) } else { None };
        Self::start(config, assets, surface, session, G::new)
    }

    /// Like [`new`](Self::new), with a game that `build` makes, and never with a replay.
    pub fn with(
        config: Config,
        assets: Assets,
        surface: UVec2,
        build: impl FnOnce(&mut Context) -> G,
    ) -> Self {
        Self::start(config, assets, surface, None, build)
    }

    pub(crate) fn start(
        config: Config,
        assets: Assets,
        surface: UVec2,
        session: Option<Rc<Session>>,
        build: impl FnOnce(&mut Context) -> G,
    ) -> Self {
        let clock = Clock::new(config.tick_rate);
        let view = View::fit(&config, surface);
        let services = Services::default();
        let mut time = Time::default();
        (time.dt, time.real_dt) = (clock.dt(), clock.dt());
        let language = Language::new(&services, &config, &assets);
        let mut cx = Context {
            scene: Scene::new(&config, view.size, assets.clone()),
            input: Input::default(),
            time,
            view,
            audio: Audio::new(&services, &config, &assets),
            assets,
            rng: Rng::new(config.seed),
            saves: Saves::new(&services, &config),
            language,
            scripts: Scripts::new(&services),
            services,
            #[cfg(not(target_arch = "wasm32"))]
            nap: None,
            replay: Replays(session),
        };
        Self::in_session(&mut cx, |session, cx| session.begin_tick(cx));
        let game = build(&mut cx);
        Self::in_session(&mut cx, |session, cx| session.end_tick(&game, cx));
        Engine {
            game,
            cx,
            config,
            clock,
            stage: Stage::default(),
            lag: 0.0,
            #[cfg(feature = "dev")]
            dev: Default::default(),
        }
    }

    /// Runs `step` if the game is being recorded. A page that cannot be carries none of the code.
    #[inline(always)]
    fn in_session(cx: &mut Context, step: impl FnOnce(&Session, &mut Context)) {
        if const { Self::HAS_SESSIONS } {
            Session::enter(cx.replay.0.as_ref());
            if let Some(session) = cx.replay.0.clone() {
                step(&session, cx);
            }
        }
    }

    /// Fits the view to a surface of a new size.
    pub fn resize(&mut self, surface: UVec2) {
        self.cx.set_view(View::fit(&self.config, surface));
        Self::in_session(&mut self.cx, |session, cx| session.fit_view(cx));
    }

    /// Queues input for the next tick.
    pub fn send(&mut self, event: Event) {
        #[cfg(feature = "dev")]
        if self.dev.takes(event, &self.cx.view) {
            return;
        }
        self.cx.input.queue(event);
    }

    /// Tells the engine that frames have stopped, so that the gap is not caught up afterwards.
    pub fn pause(&mut self) {
        self.clock.pause();
    }

    /// Runs the ticks that are due at `now`, in seconds on any steady clock.
    pub fn advance(&mut self, now: f64) {
        #[cfg(feature = "dev")]
        if self.dev.begin_frame(&mut self.cx) {
            return self.clock.pause();
        }
        self.serve(Phase::FrameStart);
        let steps = self.clock.advance(now);
        self.cx.time.real_dt = steps.dt;
        if const { replay::is_offered::<G>() }
            && let Some(session) = self.cx.replay.0.clone()
            && let Some(blends) = replay::take_over(self, &session, steps.ticks)
        {
            self.lag = if blends { steps.lag } else { 0.0 };
            return;
        }
        for _ in 0..steps.ticks {
            self.tick();
        }
        self.lag = steps.lag;
    }

    /// Runs one tick, whatever the time. The next frame shows its result exactly.
    pub fn tick(&mut self) {
        self.serve(Phase::TickStart);
        let cx = &mut self.cx;
        Self::in_session(cx, |session, cx| session.begin_tick(cx));
        cx.time.begin_tick();
        cx.input.begin_tick();
        Self::in_session(cx, |session, cx| session.input_taken(cx));
        cx.scene.begin_tick();
        self.serve(Phase::BeforeUpdate);
        self.game.update(&mut self.cx);
        self.serve(Phase::AfterUpdate);
        self.cx.scene.end_tick(self.cx.time.dt);
        self.serve(Phase::TickEnd);
        #[cfg(feature = "dev")]
        self.cx.assets.settle();
        Self::in_session(&mut self.cx, |session, cx| session.end_tick(&self.game, cx));
        self.lag = 0.0;
    }

    /// Brings the picture up to date, and calls `play` with it if it changed or `force` is set.
    /// Returns what `play` did.
    pub fn frame<R>(&mut self, force: bool, play: impl FnOnce(&Frame) -> R) -> Option<R> {
        #[cfg(not(target_arch = "wasm32"))]
        self.cx.nap.take();
        self.serve(Phase::BeforeDraw);
        let Context { scene, time, view, .. } = &mut self.cx;
        let elapsed = (time.elapsed - f64::from(self.lag * time.dt)).max(0.0);
        let moment = Moment { elapsed, lag: self.lag, frame_rate: 1.0 / self.clock.frame_time };
        let draw = |graphics: &mut Graphics| self.game.draw(graphics);
        #[cfg(feature = "dev")]
        let (draw, play) = self.dev.around(draw, play);
        let played = self.stage.show(scene, view, moment, force, draw, play);
        if played.is_none() {
            self.serve(Phase::NothingDrawn);
        }
        played
    }

    fn serve(&mut self, phase: Phase) {
        if const { Self::HAS_SESSIONS } {
            Session::enter(self.cx.replay.0.as_ref());
        }
        Services::step(phase, &mut self.cx, &mut self.game);
    }
}
