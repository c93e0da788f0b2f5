use super::glow::{CELL, find_excess, merge};
use super::resample::{DOUBLE, HALVE, filter, half, resample};
use super::{between, cover};
use crate::render::{
    Backend, Blend, Canvas, Cpu, FIRST_UNIT, Gpu, Needs, Pass, Program, Target, UniformLocation,
};
use kineo_core::Filter;
use kineo_core::math::UVec2;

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
