//! Reads a rectangle of texels at any points.

use crate::blend::Channels;
use crate::raster::{floats, whole};
use glam::Vec4;
use kineo_core::Filter;
use kineo_core::frame::NEAREST_BIAS;
use kineo_core::math::{UVec2, Vec2};
use wide::{f32x4, u32x4};

/// What lies past the edges of a [`Sampler`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The nearest texel of the edge.
    Clamp,
    /// Copies of it.
    Repeat,
    /// Copies of it, every other one a mirror image.
    Mirror,
}

/// A rectangle of premultiplied texels, and how it is read.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    /// From its top left texel on.
    pub texels: &'a [u32],
    /// The texels from the start of one row to the next.
    pub stride: usize,
    /// Width and height.
    pub size: UVec2,
    /// How it is read between texels.
    pub filter: Filter,
    /// How it is read past its edges.
    pub wrap: Wrap,
}

impl Sampler<'_> {
    /// The premultiplied colour at a point, in texels from the top left corner.
    pub fn sample(&self, at: Vec2) -> Vec4 {
        let [r, g, b, a] = self.four(floats(at.x), floats(at.y)).to_array()[0].to_le_bytes();
        Vec4::new(r.into(), g.into(), b.into(), a.into()) / 255.0
    }

    /// The texels at four points.
    #[inline(always)]
    pub fn four(&self, u: f32x4, v: f32x4) -> u32x4 {
        let (width, height) = (floats(self.size.x as f32), floats(self.size.y as f32));
        let (u, v) = (self.wrapped(u, width), self.wrapped(v, height));
        let within = |at: f32x4, side: f32x4| at.fast_max(f32x4::ZERO).fast_min(side - f32x4::ONE);
        let stride = floats(self.stride as f32);
        if self.filter == Filter::Nearest {
            let (u, v) = (within(u + floats(NEAREST_BIAS), width), within(v + floats(NEAREST_BIAS), height));
            return self.gather(v.floor() * stride + u.floor());
        }
        let (u, v) = (within(u - floats(0.5), width), within(v - floats(0.5), height));
        let (left, top) = (u.floor(), v.floor());
        let (sideways, down) = (weights(u - left), weights(v - top));
        let upper = between(self.texels, whole(top * stride + left).to_array(), sideways);
        let lower = whole((top + f32x4::ONE).fast_min(height - f32x4::ONE) * stride + left);
        upper.towards(between(self.texels, lower.to_array(), sideways), down).pixels()
    }

    #[inline(always)]
    fn wrapped(&self, at: f32x4, side: f32x4) -> f32x4 {
        match self.wrap {
            Wrap::Clamp => at,
            Wrap::Repeat => at - (at / side).floor() * side,
            Wrap::Mirror => side - (at - (at / (side + side)).floor() * (side + side) - side).abs(),
        }
    }

    #[inline(always)]
    fn gather(&self, places: f32x4) -> u32x4 {
        gather(self.texels, whole(places).to_array())
    }
}

#[inline(always)]
pub(super) fn weights(shares: f32x4) -> Channels {
    Channels::uniform(whole(shares * floats(256.0)))
}

#[inline(always)]
pub(super) fn gather(texels: &[u32], [a, b, c, d]: [u32; 4]) -> u32x4 {
    let texel = |place: u32| texels.get(place as usize).copied().unwrap_or(0);
    [texel(a), texel(b), texel(c), texel(d)].into()
}

/// Mixes each of four texels with the next. At a right edge the weight is 0, so any next one will do.
#[inline(always)]
pub(super) fn between(texels: &[u32], [a, b, c, d]: [u32; 4], weights: Channels) -> Channels {
    let two = |place: u32| match texels.get(place as usize..place.wrapping_add(2) as usize) {
        Some(&[left, right]) => bytemuck::must_cast([left, right]),
        _ => texels.last().map_or(0, |&last| u64::from(last)),
    };
    let pairs = |a, b| bytemuck::must_cast::<_, u32x4>(wide::u64x2::from([two(a), two(b)]));
    let (ac, bd) = (pairs(a, c), pairs(b, d));
    let (first, second) = (ac.interleave_low(bd), ac.interleave_high(bd));
    let halves = |pixels: u32x4| bytemuck::must_cast::<_, wide::u64x2>(pixels);
    let left = bytemuck::must_cast(halves(first).interleave_low(halves(second)));
    let right = bytemuck::must_cast(halves(first).interleave_high(halves(second)));
    Channels::of(left).towards(Channels::of(right), weights)
}
