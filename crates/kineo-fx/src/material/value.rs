//! The Rust values that fit each type of uniform.

use super::glsl::{Matrix, Sampler, Vector};
use glam::{IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};
use kineo_core::Color;
use kineo_pack::Image;

/// What can be given to a uniform of GLSL type `T`.
#[diagnostic::on_unimplemented(
    message = "this uniform is a `{T}`, which cannot be set from `{Self}`",
    label = "has another type than the uniform"
)]
pub trait UniformValue<T> {
    /// Appends its numbers as 32-bit words, with matrices column by column.
    fn write(&self, words: &mut Vec<u32>);
}

macro_rules! scalars {
    ($($scalar:ty => $word:expr,)*) => {$(
        impl UniformValue<$scalar> for $scalar {
            fn write(&self, words: &mut Vec<u32>) {
                words.push($word(*self));
            }
        }
    )*};
}

scalars! {
    f32 => f32::to_bits,
    i32 => i32::cast_unsigned,
    u32 => std::convert::identity,
    bool => u32::from,
}

macro_rules! plain_words {
    ($($value:ty => $uniform:ty,)*) => {$(
        impl UniformValue<$uniform> for $value {
            fn write(&self, words: &mut Vec<u32>) {
                words.extend_from_slice(bytemuck::must_cast_slice(std::slice::from_ref(self)));
            }
        }
    )*};
}

plain_words! {
    Vec2 => Vector<f32, 2>, Vec3 => Vector<f32, 3>, Vec4 => Vector<f32, 4>,
    IVec2 => Vector<i32, 2>, IVec3 => Vector<i32, 3>, IVec4 => Vector<i32, 4>,
    UVec2 => Vector<u32, 2>, UVec3 => Vector<u32, 3>, UVec4 => Vector<u32, 4>,
    Mat2 => Matrix<2, 2>, Mat3 => Matrix<3, 3>, Mat4 => Matrix<4, 4>,
}

impl<S: UniformValue<S>, const N: usize> UniformValue<Vector<S, N>> for [S; N] {
    fn write(&self, words: &mut Vec<u32>) {
        self.iter().for_each(|scalar| scalar.write(words));
    }
}

impl<const COLUMNS: usize, const ROWS: usize> UniformValue<Matrix<COLUMNS, ROWS>> for [[f32; ROWS]; COLUMNS] {
    fn write(&self, words: &mut Vec<u32>) {
        words.extend(self.as_flattened().iter().map(|number| number.to_bits()));
    }
}

impl UniformValue<Vector<f32, 3>> for Color {
    fn write(&self, words: &mut Vec<u32>) {
        words.extend([self.r, self.g, self.b].map(f32::to_bits));
    }
}

impl UniformValue<Vector<f32, 4>> for Color {
    fn write(&self, words: &mut Vec<u32>) {
        words.extend([self.r, self.g, self.b, self.a].map(f32::to_bits));
    }
}

impl UniformValue<Sampler> for Image {
    fn write(&self, words: &mut Vec<u32>) {
        words.push(self.0);
    }
}

impl<T, V: UniformValue<T>, const N: usize> UniformValue<[T; N]> for [V; N] {
    fn write(&self, words: &mut Vec<u32>) {
        self.iter().for_each(|element| element.write(words));
    }
}

/// Sets the first elements, and leaves the rest at their initial values.
impl<T, V: UniformValue<T>, const N: usize> UniformValue<[T; N]> for &[V] {
    #[track_caller]
    fn write(&self, words: &mut Vec<u32>) {
        if self.len() > N {
            kineo_core::misuse("there are more values than the uniform array holds");
        }
        self.iter().for_each(|element| element.write(words));
    }
}
