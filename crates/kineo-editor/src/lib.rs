//! Kineo's level editor, for Tiled maps.
//!
//! Each module builds on those before it: [`model`] is the file, [`palette`] the game's kinds of
//! object, [`stage`] the picture that the engine draws, [`session`] the tools, and [`ui`] the window.

pub mod model;
pub mod palette;
pub mod session;
pub mod stage;
pub mod ui;
