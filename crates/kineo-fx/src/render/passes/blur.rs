use super::resample::{DOUBLE, HALVE, Kernel, filter, half, resample};
use super::{between, cover};
use crate::render::{Backend, Blend, Cpu, Gpu, Pass, Target};
use kineo_core::math::exp;

/// A Gaussian blur. A wider one is no slower, as it works on a smaller copy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blur {
    /// The standard deviation in logical pixels, as in CSS; at most 200.
    pub radius: f32,
}

impl Blur {
    /// A blur of this radius.
    pub fn new(radius: f32) -> Blur {
        Blur { radius }
    }

    /// How often to halve the picture, and the weights from the centre out that do the rest.
    fn recipe(&self, scale: f32) -> (usize, [f32; 8]) {
        let radius = between(self.radius, 0.0, 200.0) * scale;
        // Halving and doubling blur too: by this variance, in pixels of the smallest copy.
        let left =
            |halvings: usize| (radius * radius + 5.0 / 6.0) / (1u64 << (2 * halvings)) as f32 - 5.0 / 6.0;
        let halvings = (1..12).take_while(|&halvings| left(halvings) >= 0.5).count();
        let weights: [f32; 8] =
            std::array::from_fn(|at| exp(-((at * at) as f32) / (2.0 * left(halvings).max(0.01))));
        let sum = 2.0 * weights.iter().sum::<f32>() - 1.0;
        (halvings, weights.map(|weight| weight / sum))
    }
}

impl Pass for Blur {
    fn is_idle(&self) -> bool {
        between(self.radius, 0.0, 1.0) == 0.0
    }

    fn gl(&self, gpu: &mut Gpu, input: &Target) {
        const SHADER: &str = "uniform vec4 u[3];void main(){\
            vec2 p=kineo_pixel();\
            vec4 c=vec4(0);\
            for(int i=-7;i<8;i++)c+=kineo_at(p+u[2].xy*float(i))*u[abs(i)>>2][abs(i)&3];\
            o=kineo_finish(c);}";
        let (halvings, weights) = self.recipe(gpu.frame.view.scale);
        let (hdr, steps) = (gpu.is_hdr(), 2 * halvings + 2);
        let mut source = input.clone();
        for step in 0..steps {
            let draw = |gpu: &mut Gpu| match step.wrapping_sub(halvings) {
                axis @ 0..2 => {
                    gpu.pen.blend = Blend::Replace;
                    let ([a, b, c, d, e, f, g, h], across) = (weights, axis as f32);
                    cover::<Blur>(
                        gpu,
                        SHADER,
                        &[a, b, c, d, e, f, g, h, across, 1.0 - across, 0.0, 0.0],
                        &source,
                    );
                }
                _ => resample(gpu, &source, step < halvings, 0.0),
            };
            let mut result = input.clone();
            if step + 1 == steps {
                draw(gpu);
            } else {
                let level = (step + 1).min(halvings).min(steps - 1 - step);
                result = gpu.spare((0..level).fold(input.size(), |size, _| half(size)), hdr);
                gpu.onto(&result, draw);
            }
            let used = std::mem::replace(&mut source, result);
            if step > 0 {
                gpu.recycle(used);
            }
        }
    }

    fn soft(&self, cpu: &mut Cpu) {
        let (halvings, weights) = self.recipe(cpu.frame.view.scale);
        let reach = weights.iter().rposition(|&weight| weight > 0.001).unwrap_or(0);
        let weights: [f32; 15] = std::array::from_fn(|at| weights[at.abs_diff(7)]);
        let weights = &weights[7 - reach..=7 + reach];
        let (size, ceiling) = (cpu.size(), cpu.canvas.ceiling);
        for step in 0..=2 * halvings {
            let kernel = match step.cmp(&halvings) {
                std::cmp::Ordering::Less => HALVE,
                std::cmp::Ordering::Equal => Kernel { weights: [weights, weights], before: reach, stride: 2 },
                std::cmp::Ordering::Greater => DOUBLE,
            };
            let level = (step + 1).min(halvings).min(2 * halvings - step);
            let mut result = cpu.spare((0..level).fold(size, |size, _| half(size)));
            filter(&cpu.canvas, &mut result, kernel, 0.0);
            result.ceiling = ceiling;
            let used = std::mem::replace(&mut cpu.canvas, result);
            cpu.recycle(used);
        }
    }
}
