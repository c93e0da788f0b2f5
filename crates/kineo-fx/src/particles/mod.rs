//! Particle emitters.
//!
//! A particle's place, size and colour are functions of its age. So only births take time in a tick,
//! only births go to the GPU, and motion is smooth at any frame rate.

mod birth;
mod emitter;
mod gl;
mod looks;
mod motion;
mod node;
mod read;
mod running;
mod soft;
mod swarm;

pub use emitter::{Area, Burst, Emitter, Look, MAX_LIFE, MAX_PARTICLES};
pub use node::NodeParticles;
pub use running::{Particle, Particles};

pub(crate) mod prelude {
    pub use super::{Area, Burst, Emitter, Look, NodeParticles, Particles};
}
