//! Images that stretch without bending their corners.

use crate::assets::Assets;
use crate::math::{Rect, Vec2, vec2};
use crate::scene::Drawable;
use crate::{Color, Filter, Image, Painter};

/// An image whose corners keep their size, while its edges and middle stretch. Use it in a
/// [`Skin`](super::Skin), [draw](Self::paint) it, or add it to the scene with a [size](Self::size).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NineSlice {
    /// What is stretched.
    pub image: Image,
    /// The widths of the left, top, right and bottom borders in the image.
    pub borders: [f32; 4],
    /// How much the borders are enlarged.
    pub scale: f32,
    /// As a node, it fills this much from the node's origin.
    pub size: Vec2,
}

impl NineSlice {
    /// With a border of the same width all round.
    pub const fn new(image: Image, border: f32) -> NineSlice {
        NineSlice { image, borders: [border; 4], scale: 1.0, size: Vec2::ZERO }
    }

    /// Sets the width of each border.
    pub const fn borders(self, left: f32, top: f32, right: f32, bottom: f32) -> NineSlice {
        NineSlice { borders: [left, top, right, bottom], ..self }
    }

    /// Enlarges the borders.
    pub const fn scale(self, scale: f32) -> NineSlice {
        NineSlice { scale, ..self }
    }

    /// Sets its size as a node.
    pub const fn size(self, width: f32, height: f32) -> NineSlice {
        NineSlice { size: vec2(width, height), ..self }
    }

    /// Fills `rect`. Where that is too small for the borders, they shrink.
    pub fn paint(&self, painter: &mut Painter, rect: Rect, tint: Color) {
        self.paint_within(painter, rect, tint, Rect::EVERYWHERE, None);
    }

    pub(super) fn paint_within(
        &self,
        painter: &mut Painter,
        rect: Rect,
        tint: Color,
        clip: Rect,
        filter: Option<Filter>,
    ) {
        let [left, top, right, bottom] = self.borders;
        let (near, far, whole) = (vec2(left, top), vec2(right, bottom), painter.assets().size(self.image));
        let scale = (rect.size() / (near + far).max(Vec2::splat(1e-6))).min(Vec2::splat(self.scale));
        let sources = [Vec2::ZERO, near, whole - far, whole];
        let targets = [rect.min, rect.min + near * scale, rect.max - far * scale, rect.max];
        for (row, column) in (0..9).map(|cell| (cell / 3, cell % 3)) {
            let cell = |cuts: [Vec2; 4]| Rect {
                min: vec2(cuts[column].x, cuts[row].y),
                max: vec2(cuts[column + 1].x, cuts[row + 1].y),
            };
            stamp(painter, (self.image, filter), cell(sources), cell(targets), tint, clip);
        }
    }
}

impl Drawable for NineSlice {
    fn bounds(&self, _: &Assets) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    fn draw(&self, _: Rect, painter: &mut Painter) {
        self.paint(painter, Rect { min: Vec2::ZERO, max: self.size }, Color::WHITE);
    }
}

/// Stretches the `source` of an image over `target`, as far as that lies in `clip`.
pub(super) fn stamp(
    painter: &mut Painter,
    (image, filter): (Image, Option<Filter>),
    source: Rect,
    target: Rect,
    tint: Color,
    clip: Rect,
) {
    if source.is_empty() || target.is_empty() {
        return;
    }
    let stretch = target.size() / source.size();
    // The atlas may have trimmed the image, or split it over pages.
    for number in 0.. {
        let Some((patch, place)) = painter.patch(image, number, filter) else { return };
        let held = place.intersection(source);
        let shown = Rect {
            min: target.min + (held.min - source.min) * stretch,
            max: target.max - (source.max - held.max) * stretch,
        }
        .intersection(clip);
        let density = patch.size().as_vec2() / place.size();
        let texel = |point: Vec2| ((point - target.min) / stretch + source.min - place.min) * density;
        let (first, end) = ((texel(shown.min) + 0.01).as_uvec2(), (texel(shown.max) + 0.99).as_uvec2());
        if let Some(part) = patch.part(first, end).filter(|_| !shown.is_empty()) {
            painter.stamp(part, shown, tint);
        }
    }
}
