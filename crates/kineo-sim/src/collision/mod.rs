//! Shapes that move, touch and bounce; rays and shape casts; and characters that walk on slopes.
//!
//! A game keeps a [`World`] as a field, and steps it in `update`. Lengths are in pixels, times in
//! seconds, and up is towards negative y. Bodies do not spin.
//!
//! ```
//! # use kineo_core::math::{Rect, vec2};
//! # use kineo_sim::collision::{Body, Shape, World};
//! let mut world = World::with_gravity(vec2(0.0, 600.0));
//! world.add(Body::fixed(Rect::new(0.0, 100.0, 320.0, 16.0)));
//! let ball = world.add(Body::dynamic(Shape::circle(8.0)).at(160.0, 20.0).bounce(0.5));
//! for _ in 0..300 {
//!     world.step(1.0 / 60.0);
//! }
//! assert!((world[ball].position.y - 92.0).abs() < 0.05);
//! ```

mod body;
mod contact;
mod convex;
mod numbers;
mod order;
mod outline;
mod polygon;
mod query;
mod shape;
mod slide;
mod solver;
mod step;
mod sweep;
mod tiles;
mod tree;
mod world;

pub use body::{Body, BodyId, BodyKind};
pub use contact::Contact;
pub use query::{Hit, Targets};
pub use shape::Shape;
pub use slide::{Slide, Touching};
pub use tiles::{Solid, TileShapes};
pub use world::World;

/// Shapes that overlap by no more than this only touch.
///
/// So a box slides over the seams of a floor, and into a gap of exactly its own width.
pub const TOLERANCE: f32 = 1.0 / 32.0;
