//! A game's own shaders.

pub use kineo_pack::shader::glsl;

pub(crate) mod prelude {}
