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
}

/// The words that [`Columns`] needs for a row of pixels.
pub(crate) fn room_for(width: usize) -> usize {
    3 * (width + WIDEST)
}

impl<'a> Columns<'a> {
    /// The first of `pixels` shows the coordinate `start`, and each next one `step` more.
    #[inline(always)]
    pub(crate) fn new<S: Simd>(
        simd: S,
        room: &'a mut [u32],
        sampler: &Sampler,
        pixels: Range<usize>,
        (start, step): (f32, f32),
    ) -> Columns<'a> {
        let lanes = lanes::<S>();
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
        // Rounding can stretch a step that is just short of one texel, but not one of exactly that.
        Columns {
            words: room,
            is_narrow: step.abs() <= 0.99 || (step.abs() == 1.0 && start * 16.0 == (start * 16.0).floor()),
        }
    }

    /// The nearest texels of a row for a group. Pixels outside the quad are transparent.
    #[inline(always)]
    pub(crate) fn nearest<S: Simd>(self, simd: S, row: &[u32], group: usize) -> S::u32s {
        let (words, mut spare) = (self.group::<S>(group), None);
        self.shuffle(simd, window::<S>(row, words, &mut spare), words)
    }

    /// The same, each mixed with the next.
    #[inline(always)]
    pub(crate) fn smooth<S: Simd>(self, simd: S, row: &[u32], group: usize) -> Channels<S> {
        let (words, mut spare) = (self.group::<S>(group), None);
        let window = window::<S>(row, words, &mut spare);
        let (left, right) = (self.shuffle(simd, window, words), self.shuffle(simd, &window[1..], words));
        Channels::of(left).towards(Channels::of(right), load(simd, words, lanes::<S>()))
    }

    #[inline(always)]
    fn group<S: Simd>(self, group: usize) -> &'a [u32] {
        &self.words[group * 3 * lanes::<S>()..][..3 * lanes::<S>()]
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

type Window = [u32; 2 * WIDEST + 1];

#[inline(always)]
fn window<'a, S: Simd>(row: &'a [u32], words: &[u32], spare: &'a mut Option<Window>) -> &'a [u32] {
    let (start, length) = (words[2 * lanes::<S>()] as u16 as usize, 2 * lanes::<S>() + 1);
    match row.get(start..start + length) {
        Some(window) => window,
        None => &at_end(row, start, spare)[..length],
    }
}

/// A window that runs past the last texel of a page.
#[cold]
#[inline(never)]
fn at_end<'a>(row: &[u32], start: usize, spare: &'a mut Option<Window>) -> &'a Window {
    let window = spare.insert([0; _]);
    window.iter_mut().zip(&row[start..]).for_each(|(to, from)| *to = *from);
    window
}
