//! Particle emitters.

pub(crate) mod prelude {}
