//! Stepping a game in tests, with no window and no GPU.

use crate::frame::Frame;
use crate::input::{Button, Event, MouseButton};
use crate::math::{UVec2, Vec2};
use crate::native::files;
use crate::{Bundle, Config, Context, Engine, Game};
use std::borrow::Cow;
use std::ops::{Deref, DerefMut};
use std::path::Path;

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
        let files: Vec<_> = files.into_iter().map(Into::into).collect();
        let assets = files::open(&files).expect("the baked files are whole");
        Harness {
            engine: Engine::with(config, assets, config.size, build),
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

/// A picture of a game.
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot {
    /// Width and height.
    pub size: UVec2,
    /// Red, green, blue and straight alpha, row by row.
    pub rgba: Vec<u8>,
}

impl Screenshot {
    /// Reads a PNG, JPEG or WebP file's bytes.
    pub fn decode(file: &[u8]) -> image::ImageResult<Screenshot> {
        let picture = image::load_from_memory(file)?.into_rgba8();
        Ok(Screenshot { size: picture.dimensions().into(), rgba: picture.into_raw() })
    }

    /// Writes a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> image::ImageResult<()> {
        let (width, height) = self.size.into();
        image::save_buffer_with_format(
            path,
            &self.rgba,
            width,
            height,
            image::ColorType::Rgba8,
            image::ImageFormat::Png,
        )
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// One pixel.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.size.x && y < self.size.y, "({x}, {y}) is outside a picture of {}", self.size);
        self.pixels()[(y * self.size.x + x) as usize]
    }

    /// The share of pixels in which a channel differs by more than `tolerance`; 1 if sizes differ.
    pub fn difference(&self, other: &Screenshot, tolerance: u8) -> f32 {
        let differs =
            |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > tolerance);
        let count = self.pixels().iter().zip(other.pixels()).filter(differs).count();
        if self.size == other.size { count as f32 / self.pixels().len() as f32 } else { 1.0 }
    }
}

impl std::fmt::Debug for Screenshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a {} by {} screenshot", self.size.x, self.size.y)
    }
}
