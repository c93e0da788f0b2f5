//! Saves and sound, as a game's own tests see them.

mod saves;
mod voices;
