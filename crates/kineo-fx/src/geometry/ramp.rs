//! Values that change along a ribbon or over a particle's life.

use crate::render::premultiplied;
use glam::Vec4;
use kineo_core::Color;

/// A value that changes in straight steps as a share goes from 0 to 1.
///
/// It is made [`From`] one value, from an array of evenly spaced values, or from an array of
/// `(share, value)` keys. Before the first key and after the last, it holds their values.
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp<T>(Vec<(f32, T)>);

impl<T: Copy> Ramp<T> {
    pub(crate) fn from_keys(keys: Vec<(f32, T)>) -> Result<Ramp<T>, &'static str> {
        let in_range = keys.iter().all(|key| (0.0..=1.0).contains(&key.0));
        match keys.is_empty() {
            true => Err("a ramp needs a value"),
            false if in_range && keys.is_sorted_by_key(|key| key.0) => Ok(Ramp(keys)),
            false => Err("the shares of a ramp's keys must rise from 0 to 1"),
        }
    }

    /// The share of key `number`, of `count` that are evenly spaced.
    pub(crate) fn even_share(number: usize, count: usize) -> f32 {
        number as f32 / (count.max(2) - 1) as f32
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = T> {
        self.0.iter().map(|key| key.1)
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.0.len() == 1
    }

    /// The values on either side of `share`, and how far it is from the first to the second.
    fn around(&self, share: f32) -> (T, T, f32) {
        let next = self.0.partition_point(|key| key.0 <= share);
        let ((start, from), (end, to)) = (self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]);
        (from, to, if start < end { (share - start) / (end - start) } else { 0.0 })
    }
}

impl Ramp<f32> {
    /// The value at `share`.
    pub fn at(&self, share: f32) -> f32 {
        let (from, to, between) = self.around(share);
        from + (to - from) * between
    }
}

impl Ramp<Color> {
    /// Mixed with premultiplied alpha, so that fading to any transparent colour never darkens.
    pub(crate) fn premultiplied_at(&self, share: f32) -> Vec4 {
        let (from, to, between) = self.around(share);
        premultiplied(from).lerp(premultiplied(to), between)
    }
}

impl<T> From<T> for Ramp<T> {
    fn from(value: T) -> Self {
        Ramp(vec![(0.0, value)])
    }
}

impl<T: Copy, const N: usize> From<[T; N]> for Ramp<T> {
    #[track_caller]
    fn from(values: [T; N]) -> Self {
        Ramp::from(std::array::from_fn::<_, N, _>(|number| (Self::even_share(number, N), values[number])))
    }
}

impl<T: Copy, const N: usize> From<[(f32, T); N]> for Ramp<T> {
    #[track_caller]
    fn from(keys: [(f32, T); N]) -> Self {
        match Ramp::from_keys(keys.to_vec()) {
            Ok(ramp) => ramp,
            Err(reason) => kineo_core::misuse(reason),
        }
    }
}
