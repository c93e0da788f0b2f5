//! The engine's promises, through its public API. They share one binary, which links once.

mod animation;
mod costs;
mod effects;
mod geometry;
mod input;
mod light;
mod materials;
mod model;
mod particles;
mod pictures;
mod scene;
#[cfg(target_os = "linux")]
mod sharing;
mod textures;
mod time;
#[cfg(target_os = "linux")]
mod world;

use gallery::{BUNDLE, CONFIG};
#[cfg(target_os = "linux")]
use headless as gl;
use kineo::prelude::*;
use kineo::{Harness, Screenshot};

/// An empty scene with the gallery's assets.
fn stage() -> Harness {
    Harness::new(CONFIG, BUNDLE)
}

/// A software renderer that paints on this thread, where its allocations are counted.
fn software_here() -> kineo_soft::Renderer {
    kineo_soft::use_threads(1);
    kineo_soft::Renderer::default()
}

/// A game whose tick is a closure.
struct Scripted(Box<dyn FnMut(&mut Context)>);

impl Game for Scripted {
    fn new(_: &mut Context) -> Self {
        Scripted(Box::new(|_| {}))
    }

    fn update(&mut self, cx: &mut Context) {
        self.0(cx);
    }
}

/// Draws a harness in software and, where tests have a context, on OpenGL and OpenGL ES.
struct Renderers {
    #[cfg(target_os = "linux")]
    gl: [gl::Headless; 2],
}

impl Renderers {
    fn new() -> Renderers {
        Renderers {
            #[cfg(target_os = "linux")]
            gl: [gl::Headless::desktop(), gl::Headless::embedded()],
        }
    }

    /// As on a device that cannot draw to half floats.
    fn without_float_targets() -> Renderers {
        Renderers {
            #[cfg(target_os = "linux")]
            gl: [gl::Headless::without_float_targets(), gl::Headless::embedded()],
        }
    }

    fn draw_on_gl(&mut self, _frame: &kineo::frame::Frame) {
        #[cfg(target_os = "linux")]
        self.gl.iter_mut().for_each(|gl| gl.draw(_frame));
    }

    /// The software picture comes first. Use one `Renderers` for all of a harness's frames.
    fn draw<G: Game>(&mut self, game: &mut Harness<G>) -> Vec<Screenshot> {
        game.frame(|frame| self.draw_on_gl(frame));
        let mut pictures = vec![game.screenshot()];
        #[cfg(target_os = "linux")]
        pictures.extend(self.gl.iter().map(gl::Headless::read));
        pictures
    }
}

/// Fails unless two pictures match within the stated tolerance, and leaves both for a look.
#[track_caller]
fn assert_alike(name: &str, expected: &Screenshot, actual: &Screenshot) {
    let off = expected.difference(actual, gallery::CHANNEL_TOLERANCE);
    if off > gallery::PIXEL_TOLERANCE {
        let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
        expected.save(folder.join(format!("{name}-expected.png"))).unwrap();
        actual.save(folder.join(format!("{name}-actual.png"))).unwrap();
        panic!("{name}: {:.2}% of pixels differ; see {}", off * 100.0, folder.display());
    }
}
