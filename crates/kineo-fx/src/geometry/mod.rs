//! Shapes, meshes and ribbons.

pub(crate) mod prelude {}
