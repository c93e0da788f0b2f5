use super::resample::{DOUBLE, HALVE, filter, half, resample};
use super::{between, cover};
use crate::render::{
    Backend, Band, Blend, Canvas, Cpu, FIRST_UNIT, Gpu, Needs, ONE, Pass, Pixel, Program, Target,
    UniformLocation,
};
use crate::render::{to_color, to_pixel};
use glam::Vec4;
use kineo_core::Filter;
use kineo_core::math::UVec2;
use kineo_soft::canvas::pair::{self, Pair, WHITE, channel};
use std::sync::atomic::{AtomicBool, Ordering};

/// The side of a pixel of the glow, in pixels of the picture.
const CELL: u32 = 4;

/// Light that spreads from whatever is brighter than white. It only adds light, and where nothing
/// is that bright it changes nothing.
///
/// Colours get above 1 by [`set_glow`](crate::render::NodeEffects::set_glow), by added light piling
/// up, and from a game's own shaders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bloom {
    /// How much of the excess is spread, from 0 to 4. The default is 0.7.
    pub strength: f32,
    /// How far it spreads, as a share of the view's height. The default is 0.15.
    pub radius: f32,
    /// What counts as excess, from 0 to 1. Below the default of 1, ordinary bright art glows too.
    pub threshold: f32,
    /// How quickly colours above 1 burn out to white, from 0 to 1. The default is 0.2.
    pub whiten: f32,
}

impl Default for Bloom {
    fn default() -> Bloom {
        Bloom { strength: 0.7, radius: 0.15, threshold: 1.0, whiten: 0.2 }
    }
}

impl Bloom {
    fn limited(&self) -> Bloom {
        Bloom {
            strength: between(self.strength, 0.0, 3.99),
            radius: between(self.radius, 0.0, 1.0),
            threshold: between(self.threshold, 0.0, 1.0),
            whiten: between(self.whiten, 0.0, 0.999),
        }
    }

    /// The glow is the mean of ever smaller copies of the excess. This is the weight of each, from
    /// the copy of half its size on; the last fades in as the radius grows.
    fn weights(&self, size: UVec2) -> impl Iterator<Item = f32> + Clone {
        let reach = self.radius * size.y as f32 / (CELL * 2) as f32;
        (0..12)
            .map(move |level| if level == 0 { 1.0 } else { (reach / (1 << level) as f32 - 1.0).min(1.0) })
            .take_while(|&weight| weight > 0.0)
    }

    /// How much of its own a level keeps when the mean of the smaller ones is mixed into it.
    fn kept(&self, size: UVec2, level: usize) -> f32 {
        level.checked_sub(1).map_or(0.0, |copy| 1.0 / self.weights(size).skip(copy).sum::<f32>())
    }

    /// Mixes the smaller levels of a picture of `size` into this one.
    fn spread_on_gl(&self, gpu: &mut Gpu, glow: &Target, size: UVec2, level: usize) {
        if level < self.weights(size).count() {
            let smaller = gpu.spare(half(glow.size()), true);
            gpu.onto(&smaller, |gpu| resample(gpu, glow, true, 0.0));
            self.spread_on_gl(gpu, &smaller, size, level + 1);
            gpu.onto(glow, |gpu| resample(gpu, &smaller, false, self.kept(size, level)));
            gpu.recycle(smaller);
        }
    }

    fn spread_in_software(&self, cpu: &mut Cpu, glow: &mut Canvas, level: usize) {
        if level < self.weights(cpu.size()).count() {
            let mut smaller = cpu.spare(half(glow.size()));
            filter(glow, &mut smaller, HALVE, 0.0);
            self.spread_in_software(cpu, &mut smaller, level + 1);
            filter(&smaller, glow, DOUBLE, self.kept(cpu.size(), level));
            cpu.recycle(smaller);
        }
    }
}

struct Merge(Program, UniformLocation);

impl Pass for Bloom {
    fn needs(&self, needs: &mut Needs) {
        needs.hdr();
    }

    fn gl(&self, gpu: &mut Gpu, input: &Target) {
        // Any comparison with NaN is false, which keeps one bad pixel from flooding the picture.
        const EXCESS: &str = "uniform vec4 u[1];void main(){\
            vec3 sum=vec3(0);\
            ivec2 size=textureSize(kineo_source,0),first=ivec2(kineo_pixel())*4;\
            for(int i=0;i<16;i++){\
                ivec2 p=min(first+ivec2(i&3,i>>2),size-1);\
                vec3 c=texelFetch(kineo_source,ivec2(p.x,size.y-1-p.y),0).rgb*kineo_input_scale.x;\
                float m=max(c.r,max(c.g,c.b));\
                if(m>u[0].x&&all(lessThan(abs(c),vec3(6e4))))sum+=c*((min(m,32.)-u[0].x)/m);\
            }\
            o=kineo_finish(vec4(sum/16.,0));}";
        const MERGE: &str = "uniform vec4 u[1];uniform highp sampler2D glow;void main(){\
            vec4 c=kineo_input(kineo_uv);\
            vec2 p=kineo_pixel()/4./vec2(textureSize(glow,0));\
            c.rgb+=max(max(c.r,max(c.g,c.b))-1.,0.)*u[0].y+textureLod(glow,vec2(p.x,1.-p.y),0.).rgb*u[0].x;\
            o=kineo_finish(c);}";
        let (bloom, size) = (self.limited(), input.size());
        let glow = gpu.spare((size + CELL - 1) / CELL, true);
        gpu.onto(&glow, |gpu| {
            gpu.pen.blend = Blend::Replace;
            cover::<Bloom>(gpu, EXCESS, &[bloom.threshold, 0.0, 0.0, 0.0], input);
        });
        bloom.spread_on_gl(gpu, &glow, size, 0);
        let merge = gpu.shared(|gpu| {
            let program = gpu.cover_program(MERGE);
            gpu.gl().set_integers(&gpu.uniform(&program, "glow"), &[FIRST_UNIT as i32]);
            let values = gpu.uniform(&program, "u");
            Merge(program, values)
        });
        gpu.activate(&merge.0);
        gpu.gl().set_vectors(&merge.1, &[bloom.strength * glow.range(), bloom.whiten, 0.0, 0.0]);
        gpu.bind(FIRST_UNIT, &glow.texture, Filter::Linear);
        gpu.cover(&merge.0, input);
        gpu.recycle(glow);
    }

    fn soft(&self, cpu: &mut Cpu) {
        let (bloom, size) = (self.limited(), cpu.size());
        let mut glow = cpu.spare((size + CELL - 1) / CELL);
        if find_excess(&cpu.canvas, &mut glow, bloom.threshold) {
            bloom.spread_in_software(cpu, &mut glow, 0);
            merge(&mut cpu.canvas, &glow, &bloom);
        }
        cpu.recycle(glow);
    }
}

const COLOR: Pair = Pair::from_array([!0, !0, !0, 0, !0, !0, !0, 0]);

/// Gives each cell the mean of what its pixels have above the threshold. Returns whether any had.
#[inline(never)]
fn find_excess(picture: &Canvas, excess: &mut Canvas, threshold: f32) -> bool {
    let (size, found) = (picture.size(), AtomicBool::new(false));
    let least = (threshold * f32::from(ONE)) as i16;
    let least = pair::twice([least, least, least, i16::MAX]);
    let find_in_row = |band: &mut Band, cells: u32| {
        let mut is_found = false;
        let line = |down: u32| (cells * CELL + down).min(size.y - 1);
        let rows = [0, 1, 2, 3].map(|down| picture.fours(line(down)));
        let blocks = rows[0].iter().zip(rows[1]).zip(rows[2].iter().zip(rows[3]));
        for (x, (cell, ((a, b), (c, d)))) in band.row_mut(cells).iter_mut().zip(blocks).enumerate() {
            let brightest = |four: &[Pixel; 4]| {
                let [first, second] = pair::load(four);
                first.max(second)
            };
            *cell = [0, 0, 0, 0];
            if brightest(a).max(brightest(b)).max(brightest(c).max(brightest(d))).simd_gt(least).any() {
                let (mut sum, last) = (Vec4::ZERO, size.x as usize - 1 - x * 4);
                for four in [a, b, c, d] {
                    for across in 0..4 {
                        let color = to_color(four[across.min(last) % 4]).with_w(0.0);
                        let most = color.max_element();
                        if most > threshold {
                            sum += color * (1.0 - threshold / most);
                        }
                    }
                }
                *cell = to_pixel(sum / 16.0);
                is_found = true;
            }
        }
        found.fetch_or(is_found, Ordering::Relaxed);
    };
    let effort = || size.element_product() as usize;
    excess.in_bands(&effort, &|band| band.rows.clone().for_each(|cells| find_in_row(band, cells)));
    found.into_inner()
}

/// Adds the glow, stretched smoothly, and brings the picture under its ceiling.
#[inline(never)]
fn merge(picture: &mut Canvas, glow: &Canvas, bloom: &Bloom) {
    const EIGHTH: i16 = 4096;
    const BEFORE: Pair = Pair::from_array([3 * EIGHTH, 3 * EIGHTH, 3 * EIGHTH, 0, EIGHTH, EIGHTH, EIGHTH, 0]);
    const AFTER: Pair = Pair::from_array([EIGHTH, EIGHTH, EIGHTH, 0, 3 * EIGHTH, 3 * EIGHTH, 3 * EIGHTH, 0]);
    let (ceiling, whiten) = (pair::every(picture.ceiling), pair::share(bloom.whiten) & COLOR);
    let (width, last) = (glow.size().x as usize, glow.size().y - 1);
    let merge_row = |band: &mut Band, y: u32, line: &mut [[Pixel; 4]]| {
        let (above, below) = ((y + 2) / CELL, ((y + 2) % CELL) as f32 / 4.0 + 0.125);
        let weights = [1.0 - below, below].map(|weight| pair::share(weight * bloom.strength / 4.0) & COLOR);
        let rows = glow.fours(above.saturating_sub(1)).iter().zip(glow.fours(above.min(last)));
        for (mixed, (upper, lower)) in line[1..].iter_mut().zip(rows) {
            let mix = |upper: Pair, lower: Pair| {
                let quadruple = |pair: Pair| pair.min(const { Pair::splat(8191) }) << 2u32;
                quadruple(upper)
                    .mul_scale_round(weights[0])
                    .saturating_add(quadruple(lower).mul_scale_round(weights[1]))
            };
            let ([a, b], [c, d]) = (pair::load(upper), pair::load(lower));
            pair::store(mixed, mix(a, c), mix(b, d));
        }
        let line = &mut line.as_flattened_mut()[3..];
        (line[0], line[width + 1]) = (line[1], line[width]);
        let (mut before, mut here) = (pair::twice(line[0]), pair::twice(line[1]));
        band.change_row(y, |number, four| {
            let after = pair::twice(line[number + 2]);
            let [mut first, mut second] = pair::load(four);
            if first.max(second).simd_gt(WHITE).any() {
                (first, second) = (burn(first, whiten), burn(second, whiten));
            }
            first = first.saturating_add(here + (before - here).mul_scale_round(BEFORE));
            second = second.saturating_add(here + (after - here).mul_scale_round(AFTER));
            pair::store(four, first.min(ceiling), second.min(ceiling));
            (before, here) = (here, after);
        });
    };
    picture.each_row(&|band, y| {
        band.with_spare(width + 12, |band, line| merge_row(band, y, line.as_chunks_mut().0))
    });
}

#[inline(always)]
fn burn(pair: Pair, whiten: Pair) -> Pair {
    let most = channel::<0>(pair).max(channel::<1>(pair)).max(channel::<2>(pair));
    pair.saturating_add((most - WHITE).max(Pair::ZERO).mul_scale_round(whiten))
}
