//! Turns laid-out text into quads.

use crate::glyphs::{Glyphs, Nib, Wanted};
use crate::{TextLayout, TextStyle};
use kineo_core::math::{IVec2, Rect, Vec2, vec2};
use kineo_core::{Color, PaintCache, Painter, Patch};
use kineo_pack::Image;
use kineo_pack::font::Shape;
use std::fmt::{Display, Write};
use std::ops::Range;

/// A part of a text in another colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// Its bytes.
    pub range: Range<usize>,
    /// Its colour, in place of the style's.
    pub color: Color,
}

/// What can differ between two drawings of one [`TextLayout`].
#[derive(Clone, Copy, Debug, Default)]
pub struct TextInk<'a> {
    /// In place of the style's colour.
    pub color: Option<Color>,
    /// Parts in other colours, in order and not overlapping.
    pub spans: &'a [Span],
    /// Cuts the glyphs at this rectangle of the painter's coordinates, to the nearest texel.
    pub clip: Option<Rect>,
    /// Draws only this many characters, each where it lies in the whole text.
    pub shown: Option<usize>,
}

/// Text for a [`Painter`], in `Game::draw` or in a drawable.
pub trait PaintText {
    /// Lays out and draws `text`, with its style's anchor at `position`. Give it `format_args!`
    /// to show numbers without allocating.
    fn text(&mut self, text: impl Display, position: Vec2, style: &TextStyle) -> &mut Self;
}

#[derive(Default)]
struct Scratch(String, TextLayout);

impl PaintCache for Scratch {
    fn end_frame(&mut self) -> bool {
        // Or it would keep a font whose group is unloaded.
        self.1.fonts.clear();
        false
    }
}

impl PaintText for Painter<'_> {
    #[track_caller]
    fn text(&mut self, text: impl Display, position: Vec2, style: &TextStyle) -> &mut Self {
        paint(self, &text, position, style);
        self
    }
}

#[track_caller]
fn paint(painter: &mut Painter, text: &dyn Display, position: Vec2, style: &TextStyle) {
    let scratch = painter.cache::<Scratch>();
    let Scratch(words, layout) = &mut *scratch.borrow_mut();
    words.clear();
    append(words, text);
    layout.set(painter.assets(), words, style);
    layout.draw(painter, position);
}

pub(crate) fn append(words: &mut String, text: &dyn Display) {
    if write!(words, "{text}").is_err() {
        kineo_core::misuse("a Display implementation returned an error");
    }
}

impl TextLayout {
    /// Draws it, with its style's anchor at `position`.
    pub fn draw(&self, painter: &mut Painter, position: Vec2) {
        self.draw_with(painter, position, &TextInk::default());
    }

    /// Like [`draw`](Self::draw), in other colours or only in part.
    pub fn draw_with(&self, painter: &mut Painter, position: Vec2, ink: &TextInk) {
        if self.look.size > 0.0 && !self.glyphs.is_empty() {
            // All of the outline goes first, or it would cover the edge of the letter before.
            if self.look.outline > 0.0 {
                let color = Some(self.look.outline_color);
                self.pass(painter, position, &TextInk { color, spans: &[], ..*ink }, self.look.outline);
            }
            self.pass(painter, position, ink, 0.0);
        }
    }

    /// Draws the glyphs, or a band `band` wide round them.
    fn pass(&self, painter: &mut Painter, position: Vec2, ink: &TextInk, band: f32) {
        let cache = painter.cache::<Glyphs>();
        let (glyphs, mut nib) = (&mut *cache.borrow_mut(), None);
        let area = painter.visible_area().intersection(ink.clip.unwrap_or(Rect::EVERYWHERE));
        // Few glyphs reach further than this from their pen.
        let pens = area.grown(2.0 * self.look.size.max(self.line_height()) + band);
        let (usual, mut spans) = (ink.color.unwrap_or(self.look.color), ink.spans);
        let shown = ink.shown.unwrap_or(usize::MAX);
        for line in &self.lines {
            let start = position + line.corner + vec2(0.0, self.ascent);
            if area.is_empty() || start.y < pens.min.y || start.y > pens.max.y {
                continue;
            }
            for placed in &self.glyphs[line.glyphs.clone()] {
                let (pen, index) = (vec2(start.x + placed.x, start.y), placed.index as usize);
                let Some(font) = self.fonts.get(usize::from(placed.font)) else { continue };
                if placed.count as usize >= shown || !pens.contains(pen) {
                    continue;
                }
                while spans.first().is_some_and(|span| span.range.end <= index) {
                    spans = &spans[1..];
                }
                let color =
                    spans.first().filter(|span| span.range.start <= index).map_or(usual, |span| span.color);
                match font.glyph(placed).map(|glyph| &glyph.shape) {
                    Some(Shape::Outline(outline)) => {
                        let nib =
                            nib.get_or_insert_with(|| Nib::new(painter.pixel_grid(), self.look.size, band));
                        let wanted =
                            Wanted { font: &font.data, outline, nib, pen, rasterizer: self.look.rasterizer };
                        glyphs.quads(painter, &wanted, &area, |painter, patch, rect| {
                            quad(painter, patch, rect, color, &ink.clip);
                        });
                    }
                    Some(&Shape::Bitmap { image, offset }) => {
                        let corner = pen + IVec2::from(offset).as_vec2() * font.scale;
                        picture(painter, image, corner, font.scale, band, color, &ink.clip);
                    }
                    None => {}
                }
            }
        }
    }
}

/// Draws a bitmap glyph. Its band is copies of it, in rings at most a texel apart.
#[inline]
fn picture(
    painter: &mut Painter,
    image: Image,
    corner: Vec2,
    scale: f32,
    band: f32,
    color: Color,
    clip: &Option<Rect>,
) {
    const AROUND: [[i32; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
    let mut number = 0;
    while let Some((patch, part)) = painter.patch(image, number, None) {
        let at = |corner: Vec2| Rect { min: corner + part.min * scale, max: corner + part.max * scale };
        if band == 0.0 {
            quad(painter, Some(patch), at(corner), color, clip);
        } else {
            let rings = ((band / scale).ceil() as u32).min(8);
            for ring in 1..=rings {
                for way in AROUND {
                    let shift = IVec2::from(way).as_vec2() * (band * ring as f32 / rings as f32);
                    quad(painter, Some(patch), at(corner + shift), color, clip);
                }
            }
        }
        number += 1;
    }
}

#[inline(always)]
fn quad(painter: &mut Painter, patch: Option<Patch>, rect: Rect, color: Color, clip: &Option<Rect>) {
    match (patch, clip) {
        (Some(patch), None) => _ = painter.stamp(patch, rect, color),
        _ => cut_quad(painter, patch, rect, color, clip.unwrap_or(rect)),
    }
}

#[inline(never)]
fn cut_quad(painter: &mut Painter, patch: Option<Patch>, rect: Rect, color: Color, clip: Rect) {
    let kept = rect.intersection(clip);
    match patch {
        _ if kept.is_empty() => {}
        None => _ = painter.rect(kept, color),
        Some(patch) => {
            let texel = rect.size() / patch.size().as_vec2();
            let [min, max] = [kept.min, kept.max].map(|point| ((point - rect.min) / texel + 0.5).as_uvec2());
            if let Some(part) = patch.part(min, max) {
                let [min, max] = [min, max].map(|corner| rect.min + corner.as_vec2() * texel);
                painter.stamp(part, Rect { min, max }, color);
            }
        }
    }
}
