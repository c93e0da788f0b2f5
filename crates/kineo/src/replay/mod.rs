//! Recording a run and playing it again, on the same host or the other.
//!
//! A [`Replay`] holds all that steered a run from outside, and a hash of its state after each tick.
//! Development builds take the launch options `record` and `replay`; tests use the harness.

mod file;
mod hash;
mod launch;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod session;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
use native as host;
#[cfg(target_arch = "wasm32")]
use web as host;

pub use file::{Replay, ReplayError};
pub use hash::StateHash;
pub use kineo_core::outside::value as outside;
pub(crate) use launch::{from_options, take_over};
#[cfg(all(not(target_arch = "wasm32"), feature = "window"))]
pub(crate) use native::verify_if_asked;
pub(crate) use session::{Mode, Session};

use std::fmt;
use std::rc::Rc;

/// Whether a game takes the launch options.
pub(crate) const fn is_offered<G: crate::Game>() -> bool {
    G::REPLAYS || cfg!(any(debug_assertions, feature = "replay"))
}

/// The recording and playing of this run.
pub struct Replays(pub(crate) Option<Rc<Session>>);

impl Replays {
    /// This run so far, if it is being recorded: in development builds, and with
    /// [`Game::REPLAYS`](crate::Game::REPLAYS).
    pub fn recording(&self) -> Option<Replay> {
        self.0.as_ref().map(|session| session.recording())
    }

    /// Whether the next tick takes its input from a replay.
    pub fn is_playing(&self) -> bool {
        self.0.as_ref().is_some_and(|session| session.is_playing())
    }

    /// Where the replay first left its recording, if it has.
    pub fn divergence(&self) -> Option<Divergence> {
        self.0.as_ref()?.divergence()
    }
}

/// A replay gave another state than its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick that ended differently; 0 for `Game::new`.
    pub tick: u64,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the state first differs from the recording at tick {}", self.tick)
    }
}

impl std::error::Error for Divergence {}

pub(crate) mod prelude {
    pub use super::{Replay, StateHash};
}
