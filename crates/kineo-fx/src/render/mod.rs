//! Render targets, passes, blending, clipping and depth.

pub(crate) mod prelude {}
