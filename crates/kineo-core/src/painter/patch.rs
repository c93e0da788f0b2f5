//! What a drawable needs to make its own pixels: rectangles of textures, and the screen's grid.

use super::{Painter, check_count};
use crate::frame::{Piece, Source};
use crate::math::{Rect, UVec2, uvec2, vec2};
use crate::{Color, Filter};
use kineo_pack::Image;

/// How a [`Painter`]'s coordinates lie on the screen's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelGrid {
    /// Device pixels to one unit, along the axis that has more.
    pub density: f32,
    /// Whether a picture made at `density` will show texel for pixel. It will not while it is
    /// turned, stretched or in the middle of a zoom; `density` is then right to within a sixth.
    pub is_aligned: bool,
}

/// State that drawing keeps between frames, such as rasterised glyphs. See [`Painter::cache`].
pub trait PaintCache: Default + 'static {
    /// Runs after each frame's drawing. Returns true if it has given up anything that was drawn
    /// with: every drawable is then drawn again in the next frame.
    fn end_frame(&mut self) -> bool;
}

/// A rectangle of texels, with the filter that samples it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch(Source);

impl Patch {
    /// Its width and height in texels.
    pub fn size(self) -> UVec2 {
        let [_, _, width, height] = self.0.rect();
        uvec2(width, height)
    }

    /// The part from `min` up to `max`, in texels from its corner, unless that holds none of it.
    pub fn part(self, min: UVec2, max: UVec2) -> Option<Patch> {
        let ([x, y, ..], size) = (self.0.rect(), max.min(self.size()).saturating_sub(min));
        let rect = || [(x + min.x) as u16, (y + min.y) as u16, size.x as u16, size.y as u16];
        self.0.binding().filter(|_| size.min_element() > 0).map(|binding| Patch(Source::new(binding, rect())))
    }
}

impl Painter<'_> {
    /// One of the patches that make up an image, and where it lies from the image's top left corner.
    /// They are numbered from 0. A blank image has none, and only one larger than a page has several.
    #[track_caller]
    pub fn patch(&self, image: Image, number: u32, filter: Option<Filter>) -> Option<(Patch, Rect)> {
        let mut library = self.assets.library_mut();
        let entry = library.image(image);
        (number < entry.part_count).then(|| {
            let (texels, source) = library.source(entry.first_part + number, filter.unwrap_or(self.filter));
            (Patch(source), Rect { min: texels.min / entry.density, max: texels.max / entry.density })
        })
    }

    /// Draws a patch, stretched over a rectangle.
    #[inline]
    pub fn stamp(&mut self, patch: Patch, Rect { min, max }: Rect, tint: Color) -> &mut Self {
        check_count(self.pieces.len());
        let corners = [min, vec2(max.x, min.y), vec2(min.x, max.y), max];
        self.pieces.push(Piece { corners, source: patch.0, color: tint.packed(), owner: 0 });
        self
    }
}
