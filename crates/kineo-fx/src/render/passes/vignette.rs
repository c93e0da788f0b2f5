use super::{between, cover};
use crate::render::{Cpu, Gpu, Pass, Target, to_pixel};
use bytemuck::must_cast;
use glam::Vec4;
use kineo_core::Color;
use kineo_core::math::splat;
use kineo_soft::canvas::pair::{self, Pair, channel};
use wide::{f32x4, u32x4};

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
        let [r, g, b, a, strength, start, ..] = self.values();
        let (color, size) = (pair::twice(to_pixel(Vec4::new(r, g, b, a))), cpu.canvas.size().as_vec2());
        let all = splat::<f32, f32x4>;
        let (step, root) = (std::f32::consts::SQRT_2 / size, std::f32::consts::FRAC_1_SQRT_2);
        let shade = |pair: Pair, share: Pair| {
            pair + (pair::to_shares(channel::<3>(pair)).mul_scale_round(color) - pair).mul_scale_round(share)
        };
        cpu.canvas.each_row(&|band, y| {
            let down = (y as f32 + 0.5) * step.y - root;
            let mut across = f32x4::from([0.5, 1.5, 2.5, 3.5]) * all(step.x) - all(root);
            band.change_row(y, |_, four| {
                let distance = (across * across + all(down * down)).sqrt();
                let t = ((distance - all(start)) * all(1.0 / (1.0 - start)))
                    .fast_max(f32x4::ZERO)
                    .fast_min(f32x4::ONE);
                across += all(step.x * 4.0);
                // The addition leaves a whole number in the low bits.
                let shares = (t * t * (all(3.0) - t - t) * all(strength * 32767.0) + all(8_388_608.0))
                    .to_bits()
                    << 16u32;
                if shares != u32x4::ZERO {
                    let (shares, [first, second]) = (shares | shares >> 16u32, pair::load(four));
                    let (low, high) = (shares.interleave_low(shares), shares.interleave_high(shares));
                    pair::store(four, shade(first, must_cast(low)), shade(second, must_cast(high)));
                }
            });
        });
    }
}
