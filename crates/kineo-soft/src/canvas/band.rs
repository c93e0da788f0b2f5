//! Some rows of a canvas, which one thread draws on.

use super::shares::{Group, read_group, write_group};
use super::{Area, Blend, Pixel};
use crate::vector::{WIDEST, lanes};
use bytemuck::must_cast;
use fearless_simd::{Level, Simd};
use kineo_core::math::{Rect, UVec2, uvec2};
use std::ops::Range;

/// How a canvas lies in memory. Each row is followed by room for a vector to run past its end, and
/// then by a bit for each of 64 *parts* of it that was touched.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Layout {
    pub(super) size: UVec2,
    pub(super) stride: usize,
    /// The logarithm of the pixels in a part.
    shift: u32,
}

impl Layout {
    pub(super) fn of(size: UVec2) -> Layout {
        let part = size.x.div_ceil(64).next_power_of_two().max(16);
        Layout { size, stride: (size.x as usize).next_multiple_of(WIDEST) + WIDEST + 4, shift: part.ilog2() }
    }

    #[inline(always)]
    pub(super) fn marks(self, line: &[Pixel]) -> u64 {
        must_cast(line[self.stride - 1])
    }

    #[inline(always)]
    pub(super) fn marks_mut(self, line: &mut [Pixel]) -> &mut Pixel {
        &mut line[self.stride - 1]
    }

    /// The marks for `count` pixels from `x` on.
    #[inline(always)]
    pub(super) fn parts(self, x: usize, count: usize) -> u64 {
        let (first, last) = (x >> self.shift & 63, (x + count).saturating_sub(1) >> self.shift & 63);
        !0 << first & !0u64 >> (63 - last)
    }

    #[inline(always)]
    pub(super) fn mark(self, line: &mut [Pixel], parts: u64) {
        *self.marks_mut(line) = must_cast(self.marks(line) | parts);
    }

    /// Marks `count` pixels of a row as touched, and gives the row from the first on.
    #[inline(always)]
    pub(super) fn touch(self, line: &mut [Pixel], x: usize, count: usize) -> &mut [Pixel] {
        self.mark(line, self.parts(x, count));
        &mut line[x..self.stride - 1]
    }

    /// Calls `visit` with the pixels of each run of marked parts. A gap of one costs less than another run.
    #[inline(always)]
    pub(super) fn spans(self, mut marks: u64, mut visit: impl FnMut(Range<usize>)) {
        marks |= marks << 1 & marks >> 1;
        while marks != 0 {
            let first = marks.trailing_zeros();
            let [start, end] = [first, first + (marks >> first).trailing_ones()]
                .map(|part| self.size.x.min(part << self.shift) as usize);
            marks &= marks.wrapping_add(1 << first);
            visit(start..end);
        }
    }
}

/// Memory that drawing works in.
#[derive(Default)]
pub(super) struct Room {
    pub(super) columns: Vec<u32>,
    /// Rows of texels.
    pub(super) texels: Vec<u32>,
    pub(super) finished: Vec<Pixel>,
    pub(super) spans: super::spans::Spans,
    lent: Vec<Pixel>,
}

/// Some rows of a [`Canvas`](super::Canvas), with its clip, blend mode and ceiling. Drawing leaves
/// out what lies in other rows.
pub struct Band<'a> {
    /// As in the canvas.
    pub ceiling: i16,
    /// The rows that it has.
    pub rows: Range<u32>,
    /// The vector instructions to use.
    pub level: Level,
    pub(super) clip: Area,
    pub(super) blend: Blend,
    pub(super) layout: Layout,
    pub(super) pixels: &'a mut [Pixel],
    pub(super) room: &'a mut Room,
}

impl Band<'_> {
    #[inline(always)]
    pub(super) fn line(&mut self, y: u32) -> &mut [Pixel] {
        &mut self.pixels[(y - self.rows.start) as usize * self.layout.stride..][..self.layout.stride]
    }

    /// A row from `x` on, padding and all, of which `count` pixels are about to change.
    #[inline(always)]
    pub(super) fn touch(&mut self, x: u32, y: u32, count: usize) -> &mut [Pixel] {
        self.layout.touch(self.line(y), x as usize, count)
    }

    /// Its own rows of an area.
    #[inline(always)]
    pub(super) fn rows_of(&self, area: Area) -> Range<u32> {
        area.min.y.max(self.rows.start)..area.max.y.min(self.rows.end)
    }

    /// The pixels that drawing can reach: its own rows of the clip.
    #[inline]
    pub fn seen(&self) -> Rect {
        let (Area { min, max }, rows) = (self.clip, self.rows_of(self.clip));
        Rect { min: uvec2(min.x, rows.start).as_vec2(), max: uvec2(max.x, rows.end).as_vec2() }
    }

    /// A row of pixels, to change.
    #[inline]
    pub fn row_mut(&mut self, y: u32) -> &mut [Pixel] {
        let width = self.layout.size.x as usize;
        &mut self.touch(0, y, width)[..width]
    }

    /// Replaces each group of a row with what `change` makes of it and of its first pixel's place.
    /// The last may run past the row's end.
    #[inline(always)]
    pub fn change_row<S: Simd>(
        &mut self,
        simd: S,
        y: u32,
        mut change: impl FnMut(usize, Group<S>) -> Group<S>,
    ) {
        let (width, mut x) = (self.layout.size.x as usize, 0);
        let row = self.touch(0, y, width);
        while x < width {
            write_group::<S>(change(x, read_group(simd, row, x)), row, x);
            x += lanes::<S>();
        }
    }

    /// Blends finished pixels into a row, from `x` on.
    pub fn span(&mut self, x: u32, y: u32, pixels: &[Pixel]) {
        let Area { min, max } = self.clip;
        let (from, to) = (x.max(min.x), max.x.min(x.saturating_add(pixels.len() as u32)));
        if from < to && self.rows_of(self.clip).contains(&y) {
            self.blend_pixels(from, y, &pixels[(from - x) as usize..(to - x) as usize], 1.0);
        }
    }

    /// Lends `work` some pixels of any content, to work in.
    #[inline]
    pub fn with_spare(&mut self, count: usize, work: impl FnOnce(&mut Self, &mut [Pixel])) {
        let mut lent = std::mem::take(&mut self.room.lent);
        lent.resize(lent.len().max(count), [0; 4]);
        work(self, &mut lent[..count]);
        self.room.lent = lent;
    }
}
