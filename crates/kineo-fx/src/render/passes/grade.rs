use super::{between, cover};
use crate::render::{Cpu, Gpu, Pass, Target};
use fearless_simd::{dispatch, prelude::*};
use glam::{Mat3, Vec3, Vec4};
use kineo_core::Color;
use kineo_core::math::sin_cos;
use kineo_soft::canvas::Pixel;
use kineo_soft::canvas::shares::{channel, every, scaled};

/// Changes the picture's colours. The default changes nothing. The fields apply in their order here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// Turns every hue by this many radians, from red towards green.
    pub hue: f32,
    /// 0 is grey, and 1 is unchanged.
    pub saturation: f32,
    /// Spreads colours from middle grey: 1 is unchanged.
    pub contrast: f32,
    /// Multiplies every colour.
    pub brightness: f32,
    /// What white becomes.
    pub highlights: Color,
    /// What black becomes.
    pub shadows: Color,
}

impl Default for Grade {
    fn default() -> Grade {
        Grade {
            hue: 0.0,
            saturation: 1.0,
            contrast: 1.0,
            brightness: 1.0,
            highlights: Color::WHITE,
            shadows: Color::BLACK,
        }
    }
}

/// Covers the picture with a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fade {
    /// What it fades to. Its alpha multiplies the amount.
    pub color: Color,
    /// From 0, which costs nothing, to 1.
    pub amount: f32,
}

impl Fade {
    /// A fade that has got this far towards a colour.
    pub fn to(color: Color, amount: f32) -> Fade {
        Fade { color, amount }
    }
}

fn rgb(color: Color) -> Vec3 {
    Vec3::new(color.r, color.g, color.b)
}

/// What each channel of a premultiplied colour adds to the result.
struct Matrix([Vec4; 4]);

impl From<&Grade> for Matrix {
    fn from(grade: &Grade) -> Matrix {
        let grey = Mat3::from_cols(Vec3::splat(0.2126), Vec3::splat(0.7152), Vec3::splat(0.0722));
        // A turn about the axis of greys, which then gets its luminance back.
        let (sin, cos) = sin_cos(grade.hue);
        let (even, side) = ((1.0 - cos) / 3.0, sin / 3f32.sqrt());
        let (own, next, last) = (cos + even, even + side, even - side);
        let turn = Mat3::from_cols_array(&[own, next, last, last, own, next, next, last, own]);
        let colors = grey + (Mat3::IDENTITY - grey) * turn * grade.saturation;
        let range = (rgb(grade.highlights) - rgb(grade.shadows)) * grade.brightness;
        let offset = rgb(grade.shadows) + range * (0.5 - grade.contrast / 2.0);
        Matrix::new(Mat3::from_diagonal(range * grade.contrast) * colors, offset)
    }
}

impl From<&Fade> for Matrix {
    fn from(fade: &Fade) -> Matrix {
        let amount = between(fade.amount * fade.color.a, 0.0, 1.0);
        Matrix::new(Mat3::IDENTITY * (1.0 - amount), rgb(fade.color) * amount)
    }
}

impl Matrix {
    fn new(colors: Mat3, offset: Vec3) -> Matrix {
        let columns = [
            colors.x_axis.extend(0.0),
            colors.y_axis.extend(0.0),
            colors.z_axis.extend(0.0),
            offset.extend(1.0),
        ];
        Matrix(columns.map(|column| column.max(Vec4::splat(-7.99)).min(Vec4::splat(7.99))))
    }

    fn gl(&self, gpu: &mut Gpu, input: &Target) {
        const SHADER: &str = "uniform vec4 u[4];void main(){o=kineo_finish(mat4(u[0],u[1],u[2],u[3])*min(kineo_input(kineo_uv),4.));}";
        cover::<Matrix>(gpu, SHADER, bytemuck::must_cast_slice(&self.0), input);
    }

    /// Colours are multiplied by 8 and the matrix divided, to bring it within the range of a share.
    fn soft(&self, cpu: &mut Cpu) {
        let columns = self.0.map(|column| (column * 4096.0).to_array().map(|value| value as i16));
        cpu.canvas.each_row(&|band, y| {
            let ceiling = band.ceiling;
            dispatch!(band.level, simd => band.change_row(simd, y, #[inline(always)] |_, [low, high]| {
                [multiply(simd, &columns, low, ceiling), multiply(simd, &columns, high, ceiling)]
            }));
        });
    }
}

#[inline(always)]
fn multiply<S: Simd>(simd: S, &[r, g, b, a]: &[Pixel; 4], pixels: S::i16s, ceiling: i16) -> S::i16s {
    let pixels = pixels.min(4080) << 3;
    let red = scaled::<S>(channel::<S, 0>(pixels), every(simd, r));
    let green = scaled::<S>(channel::<S, 1>(pixels), every(simd, g));
    let blue = scaled::<S>(channel::<S, 2>(pixels), every(simd, b));
    let alpha = scaled::<S>(channel::<S, 3>(pixels), every(simd, a));
    red.saturating_add(green).saturating_add(blue.saturating_add(alpha)).max(0).min(ceiling)
}

impl Pass for Grade {
    fn is_idle(&self) -> bool {
        *self == Grade::default()
    }

    fn gl(&self, gpu: &mut Gpu, input: &Target) {
        Matrix::from(self).gl(gpu, input);
    }

    fn soft(&self, cpu: &mut Cpu) {
        Matrix::from(self).soft(cpu);
    }
}

impl Pass for Fade {
    fn is_idle(&self) -> bool {
        between(self.amount * self.color.a, 0.0, 1.0) == 0.0
    }

    fn gl(&self, gpu: &mut Gpu, input: &Target) {
        Matrix::from(self).gl(gpu, input);
    }

    fn soft(&self, cpu: &mut Cpu) {
        Matrix::from(self).soft(cpu);
    }
}
