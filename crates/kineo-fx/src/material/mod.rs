//! A game's own shaders.

pub(crate) mod prelude {}
