//! Game logic that takes time: scripts, tweens, timers, fades and a camera that follows.
//!
//! A script is an `async fn` that is given a [`Script`]. It runs after `Game::update`, on the
//! game's own thread, until its next wait.

mod camera;
mod combine;
mod doze;
mod ease;
mod fade;
mod runner;
pub mod tween;
mod wait;

pub use camera::Follow;
pub use combine::{join, join_all, race};
pub use ease::Ease;
pub use fade::Transition;
pub use runner::{ScriptId, Scripts};
pub use tween::{Tween, TweenId};
pub use wait::Script;

/// Keeps a duration of whole ticks from lasting one more through rounding, in seconds.
const SLACK: f64 = 1e-4;

pub(crate) mod prelude {
    pub use super::{Ease, Follow, Script, ScriptId, Transition, Tween, TweenId, join, join_all, race};
}
