//! Render targets, passes, blending, clipping and depth, and the means to draw in new ways.
//!
//! A frame in which no effect shows is drawn by the plain renderers. Any other is planned once, as
//! a list of steps, and played on a [`Gpu`] or a [`Cpu`]. A [`Figure`], an [`Effect`] or a [`Pass`]
//! adds its own drawing to both.

mod backend;
mod chain;
mod cpu;
mod depth;
mod direction;
mod eye;
mod floor;
pub mod glsl;
mod gpu;
mod group;
mod look;
mod offscreen;
mod passes;
mod plan;
mod sprites;
mod store;
mod traits;

pub use backend::{Backend, Pen, Scope};
pub use chain::{Chain, ScenePasses};
pub(crate) use cpu::untrim;
pub use cpu::{Cpu, QuadHook, SoftQuad};
pub use depth::{NodeDepth, ReadDepth, SceneViews};
pub use direction::Viewport;
pub use eye::{Eye, Fog, Optics, Placed};
pub use floor::Floor;
pub use glam::{Mat3, Vec3, Vec4};
pub use gpu::{Attribute, Buffer, FIRST_UNIT, Format, Geometry, Gpu, GpuTexture, Kind, Program, Target};
pub use group::NodeGroups;
pub use kineo_core::frame::Picture;
pub use kineo_gl::api::{Gl, UniformLocation};
pub use kineo_soft::canvas::{
    Area, Band, Blend, Canvas, ONE, Paint, Pixel, Point, Sampler, Vertex, Wrap, to_color, to_pixel,
};
pub use look::{NodeEffects, ReadEffects};
pub use offscreen::{Cached, Offscreen, RenderTarget};
pub use passes::{Bloom, Blur, Curve, Fade, Grade, ToneMap, Vignette};
pub(crate) use sprites::Sprites;
pub use store::Key;
pub use traits::{Effect, Figure, Needs, Pass};

pub(crate) mod prelude {
    pub use super::{
        Blend, Bloom, Blur, Cached, Fade, Floor, Fog, Grade, RenderTarget, ToneMap, Viewport, Vignette,
    };
    pub use super::{NodeDepth, NodeEffects, NodeGroups, ReadDepth, ReadEffects, ScenePasses, SceneViews};
}

/// A colour with premultiplied alpha.
pub fn premultiplied(color: kineo_core::Color) -> Vec4 {
    Vec4::new(color.r, color.g, color.b, 1.0) * color.a
}

fn unpack(color: u32) -> Vec4 {
    let [r, g, b, a] = color.to_le_bytes();
    Vec4::new(r.into(), g.into(), b.into(), a.into()) / 255.0
}
