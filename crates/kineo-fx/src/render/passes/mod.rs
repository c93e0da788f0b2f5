//! The passes that come with the engine.

mod bloom;
mod blur;
mod glow;
mod grade;
mod resample;
mod tone;
mod vignette;

pub use bloom::Bloom;
pub use blur::Blur;
pub use grade::{Fade, Grade};
pub use tone::{Curve, ToneMap};
pub use vignette::Vignette;

use super::{Gpu, Program, Target, UniformLocation};
use std::marker::PhantomData;

/// The program of the pass `P`.
struct Shader<P>(Program, UniformLocation, PhantomData<P>);

/// Covers the target with a fragment shader, whose `uniform vec4 u[]` gets `values`. `P` names it.
fn cover<P: 'static>(gpu: &mut Gpu, fragment: &str, values: &[f32], input: &Target) {
    let shader = gpu.shared(|gpu| {
        let program = gpu.cover_program(fragment);
        let values = gpu.uniform(&program, "u");
        Shader::<P>(program, values, PhantomData)
    });
    gpu.activate(&shader.0);
    gpu.gl().set_vectors(&shader.1, values);
    gpu.cover(&shader.0, input);
}

/// `f32::clamp` would link the formatting of floats, and let NaN through.
pub(super) fn between(value: f32, least: f32, most: f32) -> f32 {
    value.max(least).min(most)
}
