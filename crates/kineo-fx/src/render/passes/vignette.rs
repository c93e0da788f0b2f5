use super::{between, cover};
use crate::render::{Band, Cpu, Gpu, Pass, Target, to_pixel};
use fearless_simd::{dispatch, prelude::*};
use glam::Vec4;
use kineo_core::Color;
use kineo_core::math::Vec2;
use kineo_soft::canvas::shares::{alphas, every, of_each, scaled, to_shares};
use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

/// Shades the picture towards its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vignette {
    /// Its alpha is how much it hides in the corners. The default is black, at 0.6.
    pub color: Color,
    /// Where it begins, from 0 at the centre to 1 in the corners. The default is 0.45.
    pub start: f32,
}

impl Default for Vignette {
    fn default() -> Vignette {
        Vignette { color: Color::BLACK.with_alpha(0.6), start: 0.45 }
    }
}

impl Vignette {
    fn values(&self) -> [f32; 8] {
        let Color { r, g, b, a } = self.color;
        [r, g, b, 1.0, between(a, 0.0, 0.9999), between(self.start, 0.0, 0.999), 0.0, 0.0]
    }
}

impl Pass for Vignette {
    fn is_idle(&self) -> bool {
        self.color.a <= 0.0
    }

    fn gl(&self, gpu: &mut Gpu, input: &Target) {
        const SHADER: &str = "uniform vec4 u[2];void main(){\
            vec4 c=kineo_input(kineo_uv);\
            o=kineo_finish(mix(c,u[0]*c.a,u[1].x*smoothstep(u[1].y,1.,length(kineo_uv-.5)*1.4142136)));}";
        cover::<Vignette>(gpu, SHADER, &self.values(), input);
    }

    fn soft(&self, cpu: &mut Cpu) {
        let (values, step) = (self.values(), SQRT_2 / cpu.canvas.size().as_vec2());
        cpu.canvas
            .each_row(&|band, y| dispatch!(band.level, simd => shade_row(simd, band, y, &values, step)));
    }
}

#[inline(always)]
fn shade_row<S: Simd>(
    simd: S,
    band: &mut Band,
    y: u32,
    &[r, g, b, a, strength, start, ..]: &[f32; 8],
    step: Vec2,
) {
    let (color, down) =
        (every(simd, to_pixel(Vec4::new(r, g, b, a))), (y as f32 + 0.5) * step.y - FRAC_1_SQRT_2);
    let (centers, steepness) = (S::f32s::from_fn(simd, |lane| lane as f32 + 0.5), 1.0 / (1.0 - start));
    band.change_row(
        simd,
        y,
        #[inline(always)]
        |x, [low, high]| {
            let across = (centers + x as i32 as f32) * step.x - FRAC_1_SQRT_2;
            let t = ((across * across + down * down).sqrt() - start) * steepness;
            if t.simd_le(0.0).all_true() {
                return [low, high];
            }
            let t = t.max(0.0).min(1.0);
            let [left, right] = of_each::<S>(t * t * (t * -2.0 + 3.0) * strength);
            [shade::<S>(low, color, left), shade::<S>(high, color, right)]
        },
    );
}

#[inline(always)]
fn shade<S: Simd>(pixels: S::i16s, color: S::i16s, shares: S::i16s) -> S::i16s {
    pixels + scaled::<S>(scaled::<S>(to_shares::<S>(alphas::<S>(pixels)), color) - pixels, shares)
}
