//! Lights and shadows.

pub(crate) mod prelude {}
