use super::{between, cover};
use crate::render::{Cpu, Gpu, Needs, ONE, Pass, Target};
use kineo_core::math::pow;
use std::cell::RefCell;

/// How light of any brightness is brought between black and white.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Curve {
    /// Cuts off at white, so that ordinary art keeps its colours.
    #[default]
    Clip,
    /// Nears white without reaching it. It dims all bright colours.
    Reinhard,
    /// Like film: deeper shadows and a soft shoulder. It is Narkowicz's fit to ACES.
    Filmic,
}

impl Curve {
    /// The curve is `x (a x + b) / (x (c x + d) + e)`.
    fn terms(self) -> [f32; 5] {
        match self {
            Curve::Clip => [0.0, 1.0, 0.0, 0.0, 1.0],
            Curve::Reinhard => [0.0, 1.0, 0.0, 1.0, 1.0],
            Curve::Filmic => [2.51, 0.03, 2.43, 0.59, 0.14],
        }
    }
}

/// Exposure, a curve and gamma, applied to linear light. Put it after [`Bloom`](super::Bloom).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToneMap {
    /// Multiplies the light: 2 is one stop brighter.
    pub exposure: f32,
    /// Applied next.
    pub curve: Curve,
    /// The display's, from 0.5 to 5. Above the default of 2.2, dark colours lighten.
    pub gamma: f32,
}

impl Default for ToneMap {
    fn default() -> ToneMap {
        ToneMap { exposure: 1.0, curve: Curve::Clip, gamma: 2.2 }
    }
}

impl ToneMap {
    fn values(&self) -> [f32; 8] {
        let [a, b, c, d, e] = self.curve.terms();
        [a, b, c, d, e, between(self.exposure, 0.0, 1e3), 1.0 / between(self.gamma, 0.5, 5.0), 0.0]
    }
}

/// What each value of a channel becomes, up to the first that is white, and the values it was made for.
#[derive(Default)]
struct Table(RefCell<([f32; 8], Vec<i16>)>);

impl Pass for ToneMap {
    fn needs(&self, needs: &mut Needs) {
        needs.hdr();
    }

    fn is_idle(&self) -> bool {
        *self == ToneMap::default()
    }

    fn gl(&self, gpu: &mut Gpu, input: &Target) {
        const SHADER: &str = "uniform vec4 u[2];void main(){\
            vec4 c=kineo_input(kineo_uv);\
            vec3 x=pow(clamp(c.rgb,1e-9,32.),vec3(2.2))*u[1].y;\
            x=x*(u[0].x*x+u[0].y)/(x*(u[0].z*x+u[0].w)+u[1].x);\
            o=kineo_finish(vec4(pow(clamp(x,1e-20,1.),u[1].zzz),c.a));}";
        cover::<ToneMap>(gpu, SHADER, &self.values(), input);
    }

    fn soft(&self, cpu: &mut Cpu) {
        let (kept, values) = (cpu.shared(|_| Table::default()), self.values());
        let (made_for, table) = &mut *kept.0.borrow_mut();
        if std::mem::replace(made_for, values) != values {
            let [a, b, c, d, e, exposure, power, _] = values;
            table.clear();
            while table.len() <= i16::MAX as usize && table.last() != Some(&ONE) {
                let x = pow(table.len() as f32 / f32::from(ONE), 2.2) * exposure;
                let mapped = (x * (a * x + b) / (x * (c * x + d) + e)).min(1.0);
                table.push((pow(mapped, power) * f32::from(ONE) + 0.5) as i16);
            }
        }
        let map = |value: i16| table.get(value as usize).copied().unwrap_or(ONE);
        cpu.canvas.each_row(&|band, y| {
            for [r, g, b, _] in band.row_mut(y) {
                (*r, *g, *b) = (map(*r), map(*g), map(*b));
            }
        });
    }
}
