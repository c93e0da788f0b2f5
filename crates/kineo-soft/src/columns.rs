//! The common case: a quad that is not turned.
//!
//! Every row of it takes the same columns of its source. So each group of pixels is worked out once,
//! as a window of texels and a shuffle of them.

use crate::blend::{Channels, weights};
use crate::sampler::Sampler;
use crate::vector::{WIDEST, below, counting, lanes, load, store, whole, within};
use fearless_simd::prelude::*;
use std::ops::Range;

/// The most texels to a pixel at which the widest group still lies within two vectors of them.
pub(crate) const MOST_TEXELS: f32 = 2.05;
/// In a shuffle: take nothing.
const NOTHING: u32 = 0xc0c0_c0c0;

/// For each group of a row: its shuffle, its weights and where its window starts.
#[derive(Clone, Copy)]
pub(crate) struct Columns<'a> {
    words: &'a [u32],
    /// Each window is a single vector.
    is_narrow: bool,
    texels: &'a [u32],
    stride: usize,
    /// A copy of `texels` from here on, with room for a window to run past the end of the page.
    tail: (usize, &'a [u32]),
}

/// The most texels in a window.
const WINDOW: usize = 2 * WIDEST + 1;

impl<'a> Columns<'a> {
    /// The first of `pixels` shows the coordinate `start`, and each next one `step` more.
    #[inline(always)]
    pub(crate) fn new<S: Simd>(
        simd: S,
        room: &'a mut Vec<u32>,
        sampler: &Sampler<'a>,
        pixels: Range<usize>,
        (start, step): (f32, f32),
    ) -> Columns<'a> {
        let (lanes, Sampler { texels, stride, size, .. }) = (lanes::<S>(), *sampler);
        let (words, reach) = (3 * (pixels.end + lanes), size.x as usize + WINDOW);
        if room.len() < words + 2 * reach {
            // Twice as much, so that a steady frame soon has enough.
            room.resize(2 * (words + 2 * reach), 0);
        }
        let (room, tail) = room.split_at_mut(words);
        let tail_start = texels.len().saturating_sub(reach);
        if (size.y as usize - 1) * stride >= tail_start {
            tail[..texels.len() - tail_start].copy_from_slice(&texels[tail_start..]);
        }
        for group in pixels.start / lanes..pixels.end.div_ceil(lanes) {
            let numbers = counting(simd, (group * lanes) as i32 - pixels.start as i32);
            let u = numbers.to_float::<S::f32s>() * step + start + sampler.bias();
            let u = within::<S>(u, sampler.size.x as f32 - 1.0);
            let texels = whole::<S>(u.floor());
            let window = texels[0].min(texels[lanes - 1]);
            let bytes = (texels - window) * 0x0404_0404 + 0x0302_0100;
            let inside = below::<S>(numbers, pixels.len() as i32);
            let words = &mut room[group * 3 * lanes..][..3 * lanes];
            store::<S>((bytes & inside) | (!inside & NOTHING), words, 0);
            store::<S>(weights::<S>(u - u.floor()), words, lanes);
            words[2 * lanes] = window;
        }
        Columns {
            words: room,
            texels,
            stride,
            tail: (tail_start, tail),
            // Rounding can stretch a step that is just short of one texel, but not one of exactly that.
            is_narrow: step.abs() <= 0.99 || (step.abs() == 1.0 && start * 16.0 == (start * 16.0).floor()),
        }
    }

    /// A row of the source, for [`nearest`](Self::nearest) and [`smooth`](Self::smooth).
    #[inline(always)]
    pub(crate) fn row(self, number: usize) -> &'a [u32] {
        let start = number * self.stride;
        if start < self.tail.0 { &self.texels[start..] } else { &self.tail.1[start - self.tail.0..] }
    }

    /// The nearest texels of a row for a group. Pixels outside the quad are transparent.
    #[inline(always)]
    pub(crate) fn nearest<S: Simd>(self, simd: S, row: &[u32], group: usize) -> S::u32s {
        let words = self.group::<S>(group);
        self.shuffle(simd, window::<S>(row, words), words)
    }

    /// The same, each mixed with the next.
    #[inline(always)]
    pub(crate) fn smooth<S: Simd>(self, simd: S, row: &[u32], group: usize) -> Channels<S> {
        let words = self.group::<S>(group);
        let window = window::<S>(row, words);
        let (left, right) = (self.shuffle(simd, window, words), self.shuffle(simd, &window[1..], words));
        Channels::of(left).towards(Channels::of(right), load(simd, words, lanes::<S>()))
    }

    #[inline(always)]
    fn group<S: Simd>(self, group: usize) -> &'a [u32] {
        &self.words[group * 3 * lanes::<S>()..(group + 1) * 3 * lanes::<S>()]
    }

    #[inline(always)]
    fn shuffle<S: Simd>(self, simd: S, window: &[u32], words: &[u32]) -> S::u32s {
        let (first, bytes) = (load(simd, window, 0), load(simd, words, 0).bitcast::<S::u8s>());
        if self.is_narrow {
            first.swizzle_dyn_precise(bytes)
        } else {
            first.concat_swizzle_dyn_precise(load(simd, window, lanes::<S>()), bytes)
        }
    }
}

#[inline(always)]
fn window<'a, S: Simd>(row: &'a [u32], words: &[u32]) -> &'a [u32] {
    // Narrow, so that adding to it needs no check.
    let start = words[2 * lanes::<S>()] as u16 as usize;
    &row[start..start + 2 * lanes::<S>() + 1]
}
