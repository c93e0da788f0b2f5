//! Drawing beyond sprites, on both renderers. Games use it through the `kineo` crate.
//!
//! Each feature is reached from its constructor, so a game links only those that it uses.

pub mod geometry;
pub mod light;
pub mod material;
pub mod particles;
pub mod render;

/// The names that most games use.
pub mod prelude {
    pub use crate::geometry::prelude::*;
    pub use crate::light::prelude::*;
    pub use crate::material::prelude::*;
    pub use crate::particles::prelude::*;
    pub use crate::render::prelude::*;
}
