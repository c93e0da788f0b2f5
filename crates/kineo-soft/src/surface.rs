//! A picture that is painted front to back, in groups of four pixels.
//!
//! A bit per group says whether it is still open. A group starts open only if its cell must be
//! repainted, and closes once it is opaque, so neither clean nor hidden pixels cost anything.

use crate::blend::{Channels, all_opaque, under};
use crate::upright::Column;
use crate::{Item, raster};
use kineo_core::frame::Frame;
use kineo_core::math::{UVec2, splat};
use std::ops::Range;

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
    shuffles: Vec<Column>,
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
                shuffles: Vec::new(),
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
    pub(crate) fn paint<'a>(
        &mut self,
        wanted: &[u64],
        items: &[Item],
        backing: Backing<'a>,
        frame: &Frame,
    ) -> usize {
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
        let (mut painted, mut shuffles) = (0, std::mem::take(&mut self.shuffles));
        for item in items.iter().rev() {
            let [left, top, right, bottom] = item.cells();
            if (top..bottom).any(|row| {
                (row * columns + left..row * columns + right).any(|cell| wanted[cell] != self.hashes[cell])
            }) {
                raster::draw(self, item, frame, &mut shuffles);
                painted += 1;
            }
        }
        self.shuffles = shuffles;
        self.fill(0..self.size.y, 0..self.size.x, |y| {
            let row = |surface: &'a Surface| &surface.groups[y as usize * surface.groups_per_row..];
            let (row, color) = match backing {
                Backing::Color(color) => (&[][..], color),
                Backing::Surface(surface) => (row(surface), 0),
            };
            move |group| Channels::of(row.get(group).map_or(splat(color), |&pixels| pixels.into()))
        });
        self.hashes.copy_from_slice(wanted);
        painted
    }

    /// Blends under the open groups that hold any pixel of a rectangle. `sampler` prepares, for a
    /// row, the function that gives a group's pixels, which must be transparent outside the quad.
    #[inline(always)]
    pub(crate) fn fill<S: Fn(usize) -> Channels>(
        &mut self,
        rows: Range<u32>,
        pixels: Range<u32>,
        sampler: impl Fn(u32) -> S,
    ) {
        let (first, last) = (pixels.start as usize / 4, (pixels.end as usize - 1) / 4);
        let (words_per_row, groups_per_row) = (self.words_per_row(), self.groups_per_row);
        let (open, groups) = (&mut self.open[..], &mut self.groups[..]);
        for word in first / 64..last / 64 + 1 {
            let span =
                (!0 << first.saturating_sub(word * 64)) & (!0u64 >> (word * 64 + 63).saturating_sub(last));
            for y in rows.clone() {
                let open = &mut open[y as usize * words_per_row + word];
                let (mut remaining, mut closed) = (*open & span, 0);
                if remaining == 0 {
                    continue;
                }
                let (row, sample) = (&mut groups[y as usize * groups_per_row..], sampler(y));
                while remaining != 0 {
                    let (group, bit) = (
                        word * 64 + remaining.trailing_zeros() as usize,
                        remaining & remaining.wrapping_neg(),
                    );
                    remaining ^= bit;
                    let blended = under(row[group].into(), sample(group));
                    row[group] = blended.to_array();
                    closed |= if all_opaque(blended) { bit } else { 0 };
                }
                *open ^= closed;
            }
        }
    }
}
