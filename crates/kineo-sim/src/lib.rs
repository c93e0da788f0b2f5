//! Collision, pathfinding and shuffle bags. Games use them through the `kineo` crate.
//!
//! The same calls give the same bits on every target. Nothing here is part of the engine's own
//! loop, so a game links only what it calls.
#![forbid(unsafe_code)]

mod bag;
mod cells;
pub mod collision;
pub mod path;

pub use bag::ShuffleBag;
