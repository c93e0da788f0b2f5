//! A picture that is painted front to back, in groups of four pixels.
//!
//! A bit per group says whether it is still open. A group starts open only if its cell must be
//! repainted, and closes once it is opaque, so neither clean nor hidden pixels cost anything.

use crate::blend::{Channels, all_opaque, under};
use crate::{Item, raster};
use kineo_core::frame::Frame;
use kineo_core::math::{UVec2, splat};
use wide::i32x4;

/// The side of a cell in pixels: one byte of a row's open bits.
pub(crate) const CELL: u32 = 32;

#[derive(Default)]
pub(crate) struct Surface {
    pub(crate) size: UVec2,
    pub(crate) groups_per_row: usize,
    pub(crate) groups: Vec<[u32; 4]>,
    /// What each cell shows.
    pub(crate) hashes: Vec<u64>,
    open: Vec<u64>,
}

/// What lies behind all the quads.
#[derive(Clone, Copy)]
pub(crate) enum Backing<'a> {
    Color(u32),
    Surface(&'a Surface),
}

impl Surface {
    pub(crate) fn resize(&mut self, size: UVec2) {
        if size != self.size {
            let (columns, rows) = (size.x.div_ceil(CELL) as usize, size.y as usize);
            *self = Surface {
                size,
                groups_per_row: columns * 8,
                groups: vec![[0; 4]; columns * 8 * rows],
                hashes: vec![0; columns * rows.div_ceil(CELL as usize)],
                open: vec![0; columns.div_ceil(8) * rows],
            };
        }
    }

    pub(crate) fn columns(&self) -> usize {
        self.groups_per_row / 8
    }

    #[inline(always)]
    fn words_per_row(&self) -> usize {
        self.groups_per_row.div_ceil(64)
    }

    /// Repaints the cells that don't show what is `wanted`. Returns how many items took part.
    pub(crate) fn paint(&mut self, wanted: &[u64], items: &[Item], backing: Backing, frame: &Frame) -> usize {
        let (columns, words) = (self.columns(), self.words_per_row());
        for y in 0..self.size.y as usize {
            let first = y / CELL as usize * columns;
            let open: &mut [u8] = bytemuck::must_cast_slice_mut(&mut self.open[y * words..][..words]);
            let cells = self.groups[y * self.groups_per_row..].as_chunks_mut::<8>().0.iter_mut().zip(open);
            for ((groups, open), (wanted, shown)) in
                cells.zip(wanted[first..][..columns].iter().zip(&self.hashes[first..]))
            {
                *open = if wanted == shown { 0 } else { 255 };
                if wanted != shown {
                    groups.fill(const { [0; 4] });
                }
            }
        }
        let mut painted = 0;
        for item in items.iter().rev() {
            let [left, top, right, bottom] = item.cells();
            if (top..bottom).any(|row| {
                (row * columns + left..row * columns + right).any(|cell| wanted[cell] != self.hashes[cell])
            }) {
                raster::draw(self, item, frame);
                painted += 1;
            }
        }
        for y in 0..self.size.y {
            let row = y as usize * self.groups_per_row;
            self.fill_span(y, 0, self.size.x, |x| match backing {
                Backing::Color(color) => Channels::of(splat(color)),
                Backing::Surface(surface) => Channels::of(surface.groups[row + x as usize / 4].into()),
            });
        }
        self.hashes.copy_from_slice(wanted);
        painted
    }

    /// A quick test that no pixel of a span is open. It may miss a span that crosses words.
    #[inline(always)]
    pub(crate) fn is_closed(&self, y: u32, left: u32, right: u32) -> bool {
        let (first, last) = (left as usize / 4, (right as usize - 1) / 4);
        let span = (!0 << (first % 64)) & (!0 >> (63 - last % 64));
        first / 64 == last / 64 && self.open[y as usize * self.words_per_row() + first / 64] & span == 0
    }

    /// Blends under the open pixels of row `y` from `left` up to `right`.
    /// `sample` gives the four pixels that start at an x.
    #[inline(always)]
    pub(crate) fn fill_span(&mut self, y: u32, left: u32, right: u32, sample: impl Fn(u32) -> Channels) {
        let (first, last) = (left as usize / 4, (right as usize - 1) / 4);
        let (words, row) = (y as usize * self.words_per_row(), y as usize * self.groups_per_row);
        let (from, to) = (splat::<_, i32x4>(left as i32 - 1), splat::<_, i32x4>(right as i32));
        let mut span = !0 << (first % 64);
        let mut word = first / 64;
        loop {
            let final_word = word == last / 64;
            if final_word {
                span &= !0 >> (63 - last % 64);
            }
            let open = &mut self.open[words + word];
            let (mut remaining, mut closed) = (*open & span, 0);
            while remaining != 0 {
                let bit = remaining.trailing_zeros();
                remaining &= remaining - 1;
                let group = word * 64 + bit as usize;
                let xs = splat::<_, i32x4>(group as i32 * 4) + i32x4::from([0, 1, 2, 3]);
                let pixels = &mut self.groups[row + group];
                let inside = bytemuck::must_cast(xs.simd_gt(from) & xs.simd_lt(to));
                let blended = under((*pixels).into(), sample(group as u32 * 4), inside);
                *pixels = blended.to_array();
                closed |= u64::from(all_opaque(blended)) << bit;
            }
            *open ^= closed;
            if final_word {
                return;
            }
            (word, span) = (word + 1, !0);
        }
    }
}
