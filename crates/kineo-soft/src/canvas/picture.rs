//! A canvas as a whole.

use super::band::{Band, Layout, Room};
use super::{Area, Blend, ONE, Pixel, to_pixel};
use crate::bands;
use fearless_simd::Level;
use glam::Vec4;
use kineo_core::math::UVec2;

/// A picture, and how it is being drawn on.
///
/// Each row knows which parts of it were touched since it was last cleared, so that clearing and
/// showing a picture that is mostly background cost little.
#[derive(Default)]
pub struct Canvas {
    /// The most that drawing may leave in a channel: [`ONE`], or more in a scene with HDR.
    pub ceiling: i16,
    /// Nothing is drawn outside it. It must lie inside the picture.
    pub clip: Area,
    /// How drawing is blended.
    pub blend: Blend,
    /// The vector instructions to use, if not the processor's best.
    pub level: Option<Level>,
    pub(super) layout: Layout,
    pub(super) pixels: Vec<Pixel>,
    /// The colour of all that is untouched.
    pub(super) backdrop: Pixel,
    rooms: Vec<Room>,
}

impl Canvas {
    /// A transparent picture.
    pub fn new(size: UVec2) -> Canvas {
        let layout = Layout::of(size);
        let pixels = vec![[0; 4]; layout.stride * size.y as usize];
        Canvas { ceiling: ONE, clip: Area::of(size), layout, pixels, ..Canvas::default() }
    }

    /// Width and height.
    #[inline]
    pub fn size(&self) -> UVec2 {
        self.layout.size
    }

    /// A row with its padding.
    #[inline]
    pub(super) fn line(&self, y: u32) -> &[Pixel] {
        &self.pixels[y as usize * self.layout.stride..][..self.layout.stride]
    }

    /// A row of pixels.
    #[inline]
    pub fn row(&self, y: u32) -> &[Pixel] {
        &self.line(y)[..self.size().x as usize]
    }

    /// A row of pixels, to change.
    #[inline]
    pub fn row_mut(&mut self, y: u32) -> &mut [Pixel] {
        let (layout, width) = (self.layout, self.size().x as usize);
        &mut layout.touch(&mut self.pixels[y as usize * layout.stride..], 0, width)[..width]
    }

    /// A row, and after it enough pixels that mean nothing to fill any last group.
    #[inline]
    pub fn padded_row(&self, y: u32) -> &[Pixel] {
        &self.line(y)[..self.layout.stride - 1]
    }

    /// All of it, to draw on.
    #[inline]
    pub fn whole(&mut self) -> Band<'_> {
        let Canvas { ceiling, clip, blend, layout, .. } = *self;
        let (level, room) = (self.level.unwrap_or_else(Level::new), bands::first(&mut self.rooms));
        Band { ceiling, clip, blend, layout, level, rows: 0..layout.size.y, pixels: &mut self.pixels, room }
    }

    /// Calls `draw` for bands that together hold the rows of the clip, natively on all cores.
    /// `effort` gives about how many pixels it will paint.
    pub fn in_bands(&mut self, effort: &dyn Fn() -> usize, draw: &(dyn Fn(&mut Band) + Sync)) {
        let Canvas { ceiling, clip, blend, layout, .. } = *self;
        let (level, rows) = (self.level.unwrap_or_else(Level::new), clip.min.y..clip.max.y.max(clip.min.y));
        bands::each(
            (&mut self.pixels, layout.stride),
            rows,
            &mut self.rooms,
            effort,
            |rows, pixels, room| {
                draw(&mut Band { ceiling, clip, blend, layout, level, rows, pixels, room });
            },
        );
    }

    /// Calls `change` for each row of the clip, natively on all cores.
    pub fn each_row(&mut self, change: &(dyn Fn(&mut Band, u32) + Sync)) {
        let area = self.clip.max.saturating_sub(self.clip.min).element_product() as usize;
        self.in_bands(&|| area, &|band| band.rows.clone().for_each(|y| change(band, y)));
    }

    /// Sets every pixel of the clip.
    pub fn clear(&mut self, color: Vec4) {
        let (Area { min, max }, pixel, layout) = (self.clip, to_pixel(color), self.layout);
        let is_whole = self.clip == Area::of(layout.size);
        let is_kept = is_whole && std::mem::replace(&mut self.backdrop, pixel) == pixel;
        self.each_row(&|band, y| {
            if !is_whole {
                let count = max.x.saturating_sub(min.x) as usize;
                return fill(&mut band.touch(min.x, y, count)[..count], pixel);
            }
            let line = band.line(y);
            let touched = std::mem::take(layout.marks_mut(line));
            layout.spans(if is_kept { bytemuck::must_cast(touched) } else { !0 }, |span| {
                fill(&mut line[span], pixel)
            });
        });
    }

    /// Draws another canvas of the same size over this one.
    pub fn lay(&mut self, layer: &Canvas, opacity: f32) {
        let Area { min, max } = self.clip;
        let skips_nothing = layer.backdrop != [0; 4] || matches!(self.blend, Blend::Keep | Blend::Replace);
        self.each_row(&|band, y| {
            let line = layer.line(y);
            layer.layout.spans(if skips_nothing { !0 } else { layer.layout.marks(line) }, |span| {
                let (from, to) = (span.start.max(min.x as usize), span.end.min(max.x as usize));
                if from < to {
                    band.blend_pixels(from as u32, y, &line[from..to], opacity);
                }
            });
        });
    }
}

/// A build for size would store a pixel at a time.
#[inline(never)]
fn fill(pixels: &mut [Pixel], pixel: Pixel) {
    let ((fours, rest), word) = (pixels.as_chunks_mut::<4>(), bytemuck::must_cast::<_, u64>(pixel));
    let pair: [Pixel; 2] = bytemuck::must_cast(wide::u64x2::from([word, word]));
    for four in fours {
        let halves: &mut [[Pixel; 2]; 2] = bytemuck::must_cast_mut(four);
        (halves[0], halves[1]) = (pair, pair);
    }
    rest.fill(pixel);
}
