//! Stepping a game in tests, with no window and no GPU.

mod screenshot;

pub use screenshot::Screenshot;

use crate::frame::Frame;
use crate::input::{Button, Event, MouseButton};
use crate::math::{UVec2, Vec2};
use crate::native::files;
use crate::replay::{Divergence, Mode, Replay, Session, StateHash};
use crate::{Bundle, Config, Context, Engine, Game};
use std::borrow::Cow;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// A game under test. It dereferences to the game, so a test can read its fields.
///
/// The surface starts at the view's logical size. Groups load by the next tick or frame.
pub struct Harness<G = ()> {
    engine: Engine<G>,
    files: Vec<Cow<'static, [u8]>>,
    renderer: kineo_soft::Renderer,
}

impl<G: Game> Harness<G> {
    /// Starts a game. A `Harness<()>` has no game, for tests of a scene alone.
    pub fn new(config: Config, assets: Bundle) -> Self {
        Harness::with(config, assets, G::new)
    }

    /// Starts the game that `build` makes, in place of [`Game::new`].
    pub fn with(config: Config, assets: Bundle, build: impl FnOnce(&mut Context) -> G) -> Self {
        Harness::from_files(config, assets.files.iter().copied(), build)
    }

    /// Like [`with`](Self::with), on the numbered files of a bake.
    ///
    /// # Panics
    /// If the files are damaged.
    pub fn from_files(
        config: Config,
        files: impl IntoIterator<Item = impl Into<Cow<'static, [u8]>>>,
        build: impl FnOnce(&mut Context) -> G,
    ) -> Self {
        Harness::start(config, files, None, build)
    }

    /// Starts a game and records it, with a hash of each tick, for [`to_replay`](Self::to_replay).
    pub fn recording(mut config: Config, assets: Bundle) -> Self {
        let session = Session::new(&mut config, None, true, None);
        Harness::start(config, assets.files.iter().copied(), Some(session), G::new)
    }

    /// Starts a game that `replay` steers. Until that ends, other input is ignored.
    pub fn replaying(mut config: Config, assets: Bundle, replay: &Replay) -> Self {
        let session = Session::new(&mut config, Some((replay.clone(), Mode::Verify)), true, None);
        Harness::start(config, assets.files.iter().copied(), Some(session), G::new)
    }

    fn start(
        config: Config,
        files: impl IntoIterator<Item = impl Into<Cow<'static, [u8]>>>,
        session: Option<Rc<Session>>,
        build: impl FnOnce(&mut Context) -> G,
    ) -> Self {
        let files: Vec<_> = files.into_iter().map(Into::into).collect();
        let assets = files::open(&files).expect("the baked files are whole");
        Harness {
            engine: Engine::start(config, assets, config.size, session, build),
            files,
            renderer: Default::default(),
        }
    }

    /// What the game reaches.
    pub fn cx(&mut self) -> &mut Context {
        &mut self.engine.cx
    }

    /// Runs ticks. The next picture shows the last of them exactly.
    pub fn run_ticks(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.load();
            self.engine.tick();
        }
    }

    /// Runs the ticks that a frame displayed at `seconds` would. The next picture is that frame's.
    pub fn advance_to(&mut self, seconds: f64) {
        self.load();
        self.engine.advance(seconds);
    }

    /// Plays the replay up to a tick, its end, or the first tick that differs from the recording.
    pub fn play_to(&mut self, tick: u64) -> Result<(), Divergence> {
        loop {
            let cx = &self.engine.cx;
            match cx.replay.divergence() {
                Some(divergence) => return Err(divergence),
                None if cx.time.tick >= tick || !cx.replay.is_playing() => return Ok(()),
                None => self.run_ticks(1),
            }
        }
    }

    /// Plays the rest of the replay, or up to the first tick that differs from the recording.
    pub fn play_to_end(&mut self) -> Result<(), Divergence> {
        self.play_to(u64::MAX)
    }

    /// The run so far.
    ///
    /// # Panics
    /// Unless the harness is [`recording`](Self::recording) or [`replaying`](Self::replaying).
    #[track_caller]
    pub fn to_replay(&self) -> Replay {
        self.engine.cx.replay.recording().expect("only `Harness::recording` and `replaying` record")
    }

    /// The hash of the present state, of which a replay keeps the low 32 bits.
    pub fn state_hash(&self) -> u64 {
        StateHash::of(&self.engine.game, &self.engine.cx)
    }

    /// Gives the surface a new size in device pixels.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.engine.resize(UVec2::new(width, height));
    }

    /// Queues any event for the next tick.
    pub fn send(&mut self, event: Event) {
        self.engine.send(event);
    }

    /// Holds a key or mouse button down.
    pub fn press(&mut self, button: impl Into<Button>) {
        self.send(Event::Button(button.into(), true));
    }

    /// Lets a key or mouse button go.
    pub fn release(&mut self, button: impl Into<Button>) {
        self.send(Event::Button(button.into(), false));
    }

    /// Presses and releases before the next tick.
    pub fn tap(&mut self, button: impl Into<Button> + Copy) {
        self.press(button);
        self.release(button);
    }

    /// Clicks at a point of the view, in logical pixels.
    pub fn click(&mut self, position: Vec2) {
        self.send(Event::MouseMoved(position));
        self.tap(MouseButton::Left);
    }

    /// Makes a frame as a host does: `inspect` runs only if the picture changed.
    pub fn frame<R>(&mut self, inspect: impl FnOnce(&Frame) -> R) -> Option<R> {
        self.load();
        self.engine.frame(false, inspect)
    }

    /// Draws the view in software, without any bars round it.
    pub fn screenshot(&mut self) -> Screenshot {
        self.load();
        self.engine.frame(true, |frame| self.renderer.draw(frame));
        Screenshot { size: self.renderer.size(), rgba: self.renderer.to_rgba() }
    }

    fn load(&mut self) {
        files::serve(&self.engine.cx.assets, &self.files).expect("the baked files are whole");
    }
}

impl<G> Deref for Harness<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.engine.game
    }
}

impl<G> DerefMut for Harness<G> {
    fn deref_mut(&mut self) -> &mut G {
        &mut self.engine.game
    }
}
