//! A picture that is painted front to back, a group of pixels at a time.
//!
//! A bit per group says whether it is still open. A group starts open only if its cell must be
//! repainted, and closes once it is opaque, so neither clean nor hidden pixels cost anything.

use crate::blend::{Blender, all_opaque};
use crate::vector::{each_lane, lanes, load, store};
use crate::{Item, Pages, bands, raster};
use fearless_simd::{Level, dispatch, prelude::*};
use kineo_core::math::UVec2;
use std::ops::Range;

/// The side of a cell in pixels.
pub(crate) const CELL: u32 = 32;
/// A strip of this many rows stays in the cache from its clearing to its backing.
const STRIP_ROWS: usize = 64;
/// With this many, finding each strip's own items costs more than strips save.
const MANY_ITEMS: usize = 1500;

#[derive(Default)]
pub(crate) struct Surface {
    pub(crate) size: UVec2,
    /// A whole number of cells.
    pub(crate) stride: usize,
    pub(crate) pixels: Vec<u32>,
    /// What each cell shows.
    pub(crate) hashes: Vec<u64>,
    /// The numbers of the items that are being painted, front to back.
    due: Vec<u32>,
    rooms: Vec<Room>,
}

#[derive(Default)]
struct Room {
    open: Vec<u64>,
    columns: Vec<u32>,
}

/// All that painting reads.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    /// What each cell should show.
    pub(crate) wanted: &'a [u64],
    pub(crate) items: &'a [Item],
    /// The picture that lies behind all the items. If it is empty, `color` does.
    pub(crate) behind: &'a [u32],
    pub(crate) color: u32,
    pub(crate) pages: Pages<'a>,
    pub(crate) level: Level,
}

/// The rows that one thread paints.
pub(crate) struct Strip<'a> {
    pub(crate) rows: Range<u32>,
    stride: usize,
    pixels: &'a mut [u32],
    open: &'a mut [u64],
}

impl Surface {
    pub(crate) fn resize(&mut self, size: UVec2) {
        if size != self.size {
            (self.size, self.stride) = (size, size.x.next_multiple_of(CELL) as usize);
            self.pixels = vec![0; self.stride * size.y as usize];
            self.hashes = vec![0; self.columns() * size.y.div_ceil(CELL) as usize];
        }
    }

    pub(crate) fn columns(&self) -> usize {
        self.stride / CELL as usize
    }

    /// Repaints the cells that don't show what is wanted. Returns how many items took part.
    pub(crate) fn paint(&mut self, job: Job) -> usize {
        let (columns, Surface { size, stride, pixels, hashes, due, rooms }) = (self.columns(), self);
        let is_due = |cell: usize| job.wanted[cell] != hashes[cell];
        due.clear();
        due.reserve(job.items.len());
        for (number, item) in job.items.iter().enumerate().rev() {
            let [left, top, right, bottom] = item.cells();
            if (top..bottom).any(|row| (row * columns + left..row * columns + right).any(is_due)) {
                due.push(number as u32);
            }
        }
        let effort = || (0..hashes.len()).filter(|&cell| is_due(cell)).count() * (CELL * CELL) as usize;
        bands::each((pixels, *stride), 0..size.y, rooms, effort, |rows, pixels, room| {
            let height = if due.len() < MANY_ITEMS { STRIP_ROWS } else { rows.len() };
            for (number, pixels) in pixels.chunks_mut(height * *stride).enumerate() {
                let top = rows.start + (number * height) as u32;
                let rows = top..top + (pixels.len() / *stride) as u32;
                room.open.clear();
                room.open.resize(stride.div_ceil(4 * 64) * rows.len(), 0);
                let mut strip = Strip { rows, stride: *stride, pixels, open: &mut room.open };
                dispatch!(job.level, simd => strip.paint(simd, &job, hashes, due, &mut room.columns));
            }
        });
        hashes.copy_from_slice(job.wanted);
        due.len()
    }
}

impl Strip<'_> {
    #[inline(always)]
    fn words_per_row<S: Simd>(&self) -> usize {
        self.stride.div_ceil(lanes::<S>() * 64)
    }

    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, job: &Job, shown: &[u64], due: &[u32], room: &mut Vec<u32>) {
        let (rows, words, groups) =
            (self.rows.clone(), self.words_per_row::<S>(), CELL as usize / lanes::<S>());
        let (stride, zero) = (self.stride, S::u32s::splat(simd, 0));
        // Where the bits of a row of a cell lie.
        let bits = |row: usize, column: usize| {
            (row * words + column * groups / 64, ((1 << groups) - 1) << (column * groups % 64))
        };
        let columns = stride / CELL as usize;
        for (row, y) in rows.clone().enumerate() {
            let first = (y / CELL) as usize * columns;
            let hashes = job.wanted[first..][..columns].iter().zip(&shown[first..]);
            let cells = self.pixels[row * stride..].as_chunks_mut::<{ CELL as usize }>().0;
            for (column, (pixels, (wanted, shown))) in cells.iter_mut().zip(hashes).enumerate() {
                if wanted != shown {
                    let (word, mask): (usize, u64) = bits(row, column);
                    self.open[word] |= mask;
                    for half in pixels.as_chunks_mut::<16>().0 {
                        each_lane!(S, group => if group < 16 / lanes::<S>() { store::<S>(zero, half, group * lanes::<S>()) });
                    }
                }
            }
        }
        for item in due.iter().map(|&number| &job.items[number as usize]) {
            if item.bounds[1] < rows.end && item.bounds[3] > rows.start {
                self.draw(simd, room, item, job.pages);
            }
        }
        let (color, blender) = (S::u32s::splat(simd, job.color), Blender::new(simd));
        for (row, y) in rows.enumerate() {
            let cells = self.pixels[row * stride..][..stride].as_chunks_mut::<{ CELL as usize }>().0;
            let behind =
                job.behind.get(y as usize * stride..).unwrap_or_default().as_chunks::<{ CELL as usize }>().0;
            for (column, pixels) in cells.iter_mut().enumerate() {
                let (word, mask) = bits(row, column);
                for at in (0..if self.open[word] & mask == 0 { 0 } else { groups })
                    .map(|group| group * lanes::<S>())
                {
                    let front = load(simd, pixels, at);
                    let behind = behind.get(column).map_or(
                        color,
                        #[inline(always)]
                        |behind| load(simd, behind, at),
                    );
                    store::<S>(blender.under(front, behind), pixels, at);
                }
            }
        }
    }

    /// A function of its own, which a browser optimises sooner.
    #[inline(never)]
    fn draw<S: Simd>(&mut self, simd: S, room: &mut Vec<u32>, item: &Item, pages: Pages) {
        simd.vectorize(
            #[inline(always)]
            || raster::draw(simd, self, room, item, pages),
        );
    }

    /// Blends under the open groups that hold any pixel of a rectangle. `sampler` prepares, for a
    /// row, the function that gives a group's pixels, which must be transparent outside the quad.
    #[inline(always)]
    pub(crate) fn fill<S: Simd, Row: Fn(usize) -> S::u32s>(
        &mut self,
        simd: S,
        rows: Range<u32>,
        pixels: Range<u32>,
        sampler: impl Fn(u32) -> Row,
    ) {
        let (first, last) = (pixels.start as usize / lanes::<S>(), (pixels.end as usize - 1) / lanes::<S>());
        let (words_per_row, stride, top) = (self.words_per_row::<S>(), self.stride, self.rows.start);
        let (open, pixels, blender) = (&mut *self.open, &mut *self.pixels, Blender::new(simd));
        for word in first / 64..last / 64 + 1 {
            let span =
                (!0 << first.saturating_sub(word * 64)) & (!0u64 >> (word * 64 + 63).saturating_sub(last));
            for y in rows.clone() {
                let open = &mut open[(y - top) as usize * words_per_row + word];
                let (mut remaining, mut closed) = (*open & span, 0);
                if remaining == 0 {
                    continue;
                }
                let (row, sample) = (&mut pixels[(y - top) as usize * stride..], sampler(y));
                while remaining != 0 {
                    // Narrow, so that sums of it need no checks.
                    let (group, others) = (
                        (word * 64) as u16 as usize + remaining.trailing_zeros() as usize,
                        remaining & (remaining - 1),
                    );
                    let bit = std::mem::replace(&mut remaining, others) ^ others;
                    let at = group * lanes::<S>();
                    let blended = blender.under(load(simd, row, at), sample(group));
                    store::<S>(blended, row, at);
                    closed |= if all_opaque::<S>(blended) { bit } else { 0 };
                }
                *open ^= closed;
            }
        }
    }
}
