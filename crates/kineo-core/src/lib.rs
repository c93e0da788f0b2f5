//! Everything between a host's events and the [`Frame`](frame::Frame) that a renderer plays.
//!
//! This crate is deterministic and has no platform code, so a game runs the same in a browser, in
//! a window and in a test. Games use it through the `kineo` crate.
#![forbid(unsafe_code)]

pub mod assets;
mod clock;
mod collections;
mod color;
mod config;
pub mod frame;
mod graphics;
pub mod input;
pub mod math;
#[doc(hidden)]
pub mod outside;
mod painter;
mod preview;
mod rng;
pub mod scene;
mod stage;
pub mod tilemap;
mod view;

pub use clock::Time;
pub use color::Color;
pub use config::{Config, Filter, Scaling};
pub use graphics::Graphics;
pub use painter::{PaintCache, Painter, Patch, PixelGrid};
pub use preview::Preview;
pub use rng::Rng;
pub use view::View;

/// The parts that an engine loop drives. A game needs none of them.
pub mod driver {
    pub use crate::clock::{Clock, Steps};
    pub use crate::stage::sort::Sorter;
    pub use crate::stage::{Moment, Stage};
}

/// Stops the game over a mistake in its own code, and names the line that made it.
#[cold]
#[inline(never)]
#[track_caller]
#[doc(hidden)]
pub fn misuse(message: &'static str) -> ! {
    // Formatting it would add a kilobyte to every game.
    std::panic::panic_any(message)
}
