//! From a canvas to bytes.

use super::band::Layout;
use super::{Canvas, Pixel};
use crate::bands;
use crate::vector::{lanes, store};
use fearless_simd::{Level, dispatch, prelude::*};

/// What a picture of bytes holds of the last canvas that it showed.
#[derive(Default)]
pub(crate) struct Presented {
    of: Option<(Layout, Pixel)>,
    /// For each row, the parts that are not the backdrop.
    marks: Vec<u64>,
    rooms: Vec<()>,
}

impl Presented {
    /// Call it when the picture is changed in another way.
    pub(crate) fn forget(&mut self) {
        self.of = None;
    }

    pub(crate) fn show(&mut self, canvas: &Canvas, picture: &mut [u32], stride: usize) {
        let (layout, size) = (canvas.layout, canvas.size());
        if self.of.replace((layout, canvas.backdrop)) != Some((layout, canvas.backdrop)) {
            self.marks.clear();
            self.marks.resize(size.y as usize, !0);
        }
        let (marks, effort) = (&self.marks, || size.element_product() as usize);
        bands::each((picture, stride), 0..size.y, &mut self.rooms, effort, |rows, picture, _| {
            for (y, row) in rows.zip(picture.chunks_exact_mut(stride)) {
                let line = canvas.line(y);
                layout.spans(marks[y as usize] | layout.marks(line), |span| {
                    pack(canvas.level, &line[span.start..], &mut row[span.start..], span.len());
                });
            }
        });
        (0..).zip(&mut self.marks).for_each(|(y, marks)| *marks = layout.marks(canvas.line(y)));
    }
}

impl Canvas {
    /// Writes a row as premultiplied bytes. `packed` needs room for it up to a multiple of 16 pixels.
    pub fn pack_row(&self, y: u32, packed: &mut [u32]) {
        pack(self.level, self.line(y), packed, self.size().x as usize);
    }
}

#[inline(never)]
fn pack(level: Option<Level>, pixels: &[Pixel], packed: &mut [u32], count: usize) {
    #[inline(always)]
    fn groups<S: Simd>(simd: S, pixels: &[Pixel], packed: &mut [u32], count: usize) {
        let lanes = lanes::<S>();
        for at in (0..count.div_ceil(lanes)).map(|group| group * lanes) {
            let (low, high) = pixels[at..at + lanes].as_flattened().split_at(2 * lanes);
            store::<S>(bytes(simd, low).relaxed_narrow(bytes(simd, high)).bitcast(), packed, at);
        }
    }

    #[inline(always)]
    fn bytes<S: Simd>(simd: S, channels: &[i16]) -> S::u16s {
        ((S::i16s::from_slice(simd, channels).max(0).min(super::ONE) + 2) >> 2).cast_unsigned()
    }
    dispatch!(level.unwrap_or_else(Level::new), simd => groups(simd, pixels, packed, count));
}
