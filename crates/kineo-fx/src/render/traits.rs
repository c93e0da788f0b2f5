//! The three ways to add drawing. Each has a side for GL and a side for the software renderer.
//!
//! All colours are premultiplied and may exceed 1. One whose alpha is 0 adds light.

use super::{Cpu, Gpu, Placed, Scope, Target};
use kineo_core::assets::Assets;
use kineo_core::driver::Stage;
use kineo_core::math::Rect;
use kineo_core::scene::NodeRef;
use kineo_pack::Image;
use std::any::Any;

/// A node's picture that draws itself, at the node's place in the order.
pub trait Figure: Any {
    /// A rectangle round all that it draws, in the node's coordinates; at most [`Rect::EVERYWHERE`].
    fn bounds(&self, assets: &Assets) -> Rect;

    /// Says what it needs in order to draw.
    fn needs(&self, _needs: &mut Needs) {}

    /// Draws it on GL.
    fn gl(&self, gpu: &mut Gpu, placed: &Placed);

    /// Draws it in software.
    fn soft(&self, cpu: &mut Cpu, placed: &Placed);

    /// Draws it on GL, and in the same call any like figures that follow.
    #[doc(hidden)]
    fn gl_with_following(&self, gpu: &mut Gpu, placed: &Placed) {
        self.gl(gpu, placed);
    }

    /// If it can wait to be painted in software with the figures that follow: joins their queue, and
    /// gives the function that paints it.
    #[doc(hidden)]
    fn queue_soft(&self, _cpu: &mut Cpu, _placed: &Placed) -> Option<fn(&mut Cpu)> {
        None
    }
}

/// Wraps the drawing of a node and its descendants, while any of them is in view.
///
/// It may [draw](super::Backend::draw) its scope any number of times. The pen is put back afterwards.
pub trait Effect: Any {
    /// Says what it needs in order to draw.
    fn needs(&self, _needs: &mut Needs) {}

    /// Draws the scope on GL.
    fn gl(&self, gpu: &mut Gpu, scope: &Scope);

    /// Draws the scope in software.
    fn soft(&self, cpu: &mut Cpu, scope: &Scope);

    /// If it treats each quad alone, keeps it in place, and cares nothing for where its node is: a
    /// hash that is the same for all that draw alike.
    #[doc(hidden)]
    fn coat(&self, _node: NodeRef) -> Option<u64> {
        None
    }

    /// Runs before each frame is culled. Returns whether it must also be drawn before all else.
    #[doc(hidden)]
    fn prepare(&self, _stage: &mut Stage, _node: NodeRef, _lag: f32) -> bool {
        false
    }
}

/// A change to a finished picture, in a [`Chain`](super::Chain).
pub trait Pass: Any {
    /// Says what it needs in order to draw.
    fn needs(&self, _needs: &mut Needs) {}

    /// Whether it would change nothing. It is then skipped, and costs nothing.
    fn is_idle(&self) -> bool {
        false
    }

    /// Draws the changed `input` over all of the current target, as [`Gpu::cover`] does.
    fn gl(&self, gpu: &mut Gpu, input: &Target);

    /// Changes `cpu.canvas`, and leaves no channel above its ceiling.
    fn soft(&self, cpu: &mut Cpu);
}

/// What must be arranged before a frame is drawn.
#[derive(Default)]
pub struct Needs {
    pub(super) images: Vec<Image>,
    pub(super) every_frame: bool,
    pub(super) hdr: bool,
    pub(super) plain_input: bool,
}

impl Needs {
    /// It samples this image, which is fetched if it is not loaded.
    pub fn image(&mut self, image: Image) {
        if self.images.last() != Some(&image) {
            self.images.push(image);
        }
    }

    /// It changes with time alone, so every frame must be drawn.
    pub fn every_frame(&mut self) {
        self.every_frame = true;
    }

    /// For a pass: its input must keep colours above 1.
    pub fn hdr(&mut self) {
        self.hdr = true;
    }

    /// For a pass: it reads its input without `kineo_input`, so that must have a [range](Target::range) of 1.
    pub fn plain_input(&mut self) {
        self.plain_input = true;
    }
}
