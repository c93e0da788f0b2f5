//! Compiled shaders, and the handles of their uniforms.
//!
//! The code is valid as both GLSL ES 3.00 and GLSL 3.30, and has no `main`. It is joined after code
//! of the engine's, which defines these:
//!
//! | Stage | Names |
//! | --- | --- |
//! | Both | `vec4 kPosition, kUv, kColor`, `vec4 kTexture(int image, vec2 uv)`, `ivec2 kSize(int image)` |
//! | Vertex | `mat4 kModel, kView, kProjection` |
//! | Fragment | `vec4 kFragCoord` |
//!
//! A sampler is an `int` that numbers an image. 0 is the image being drawn.

use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

/// The most samplers in one shader.
pub const MAX_SAMPLERS: usize = 8;

/// A fragment shader, with its vertex shader if it has one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShaderData {
    /// The name of its file, for messages.
    pub name: String,
    /// The structs of both stages.
    pub structs: String,
    /// The members of a `std140` block that holds every uniform of both stages.
    pub uniforms: String,
    /// Defines `void kVertex()`, which sets `gl_Position`.
    pub vertex: Option<String>,
    /// Defines `vec4 kFragment()`, which gives a colour with straight alpha.
    pub fragment: String,
    /// The words of the block, with the uniforms' initial values.
    pub defaults: Vec<u32>,
    /// What a game can set.
    pub slots: Vec<Slot>,
}

/// Where a uniform lies in the block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    /// The number in its [`Uniform`](struct@Uniform).
    pub key: u32,
    /// The word of each of its numbers, with matrices column by column.
    pub words: Vec<u16>,
    /// What it is for.
    pub purpose: Purpose,
}

/// What a [`Slot`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// What the game sets, or else its initial value.
    Value,
    /// The numbers of images.
    Samplers,
    /// The game time in seconds, until the game sets it.
    Time,
    /// The size in pixels of what is drawn into, until the game sets it.
    Resolution,
    /// Not a uniform but an output, which is the one drawn while the slot holds this number.
    Output(u8),
}

/// A uniform of GLSL type `T`: what `asset!("water.frag#speed")` evaluates to.
///
/// It stands for a name and a type, so it fits every shader that declares both.
pub struct Uniform<T> {
    #[doc(hidden)]
    pub key: u32,
    kind: PhantomData<T>,
}

/// Lets generated code write this handle as it writes the others.
#[doc(hidden)]
#[expect(non_snake_case)]
pub const fn Uniform<T>(key: u32) -> Uniform<T> {
    Uniform { key, kind: PhantomData }
}

impl<T> Clone for Uniform<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Uniform<T> {}

/// The GLSL types that Rust has no name for. The others are `f32`, `i32`, `u32`, `bool` and arrays.
pub mod glsl {
    /// `vec3` is `Vector<f32, 3>`, and `ivec2` is `Vector<i32, 2>`.
    pub struct Vector<T, const N: usize>(std::marker::PhantomData<T>);
    /// `mat3x2` is `Matrix<3, 2>`.
    pub struct Matrix<const COLUMNS: usize, const ROWS: usize>;
    /// `sampler2D`.
    pub struct Sampler;
    /// An `out` variable of a fragment shader.
    pub struct Output;
}
