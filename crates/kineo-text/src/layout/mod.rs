//! Turns characters into placed glyphs and lines.

mod caret;
mod characters;
mod flow;

use crate::glyphs::{Rasterizer, outline_bounds};
use crate::{TextAlign, TextStyle};
use kineo_core::Color;
use kineo_core::assets::Assets;
use kineo_core::math::{IVec2, Rect, Vec2, vec2};
use kineo_pack::font::{FontData, Glyph, Shape};
use std::ops::Range;
use std::rc::Rc;

/// The size of an outline font whose style gives none.
const USUAL_SIZE: f32 = 16.0;

/// Text that is broken into lines and placed, ready to measure, edit and draw.
///
/// Its coordinates are relative to the position that it is drawn at, and its indices are byte
/// offsets in the text. It is the same at every zoom and on every host.
#[derive(Clone, Default)]
pub struct TextLayout {
    pub(crate) fonts: Vec<SizedFont>,
    pub(crate) glyphs: Vec<Placed>,
    pub(crate) lines: Vec<Line>,
    pub(crate) look: Look,
    /// From the top of a line to its baseline.
    pub(crate) ascent: f32,
    line_height: f32,
    /// From the top of a line to the top of the next.
    line_step: f32,
    widest: f32,
    bounds: Rect,
}

/// What drawing needs of the style.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub size: f32,
    pub color: Color,
    pub outline: f32,
    pub outline_color: Color,
    pub rasterizer: Rasterizer,
}

impl Default for Look {
    fn default() -> Look {
        Look {
            size: 0.0,
            color: Color::WHITE,
            outline: 0.0,
            outline_color: Color::BLACK,
            rasterizer: Rasterizer::ABSENT,
        }
    }
}

#[derive(Clone)]
pub(crate) struct SizedFont {
    pub data: Rc<FontData>,
    /// Units to one of the font's own.
    pub scale: f32,
}

/// One character, or a letter with its accent.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    /// Where it starts in the text.
    pub index: u32,
    /// How many characters come before it.
    pub count: u32,
    /// The pen, from the start of its line.
    pub x: f32,
    advance: f32,
    /// A row of the font's glyphs; any other number is the font's sign for a missing one.
    row: u32,
    /// A row of the layout's fonts; any other number draws nothing.
    pub font: u8,
    is_attached: bool,
}

#[derive(Clone)]
pub(crate) struct Line {
    pub glyphs: Range<usize>,
    /// Without its line break, and without the spaces that it was wrapped at.
    bytes: Range<usize>,
    pub corner: Vec2,
    width: f32,
}

impl SizedFont {
    #[inline]
    pub(crate) fn glyph(&self, placed: &Placed) -> Option<&Glyph> {
        self.data.glyphs.get(placed.row as usize).map(|(_, glyph)| glyph).or(self.data.missing.as_ref())
    }

    pub(crate) fn is_bitmap(&self) -> bool {
        matches!(self.data.glyphs.first(), Some((_, Glyph { shape: Shape::Bitmap { .. }, .. })))
    }
}

impl TextLayout {
    /// Lays out `text`.
    #[track_caller]
    pub fn new(assets: &Assets, text: &str, style: &TextStyle) -> TextLayout {
        let mut layout = TextLayout::default();
        layout.set(assets, text, style);
        layout
    }

    /// Lays out other text in the same memory. Costs a step for each character.
    #[track_caller]
    pub fn set(&mut self, assets: &Assets, text: &str, style: &TextStyle) {
        self.fonts.clear();
        for data in style.fonts(assets) {
            self.fonts.push(SizedFont { data, scale: 0.0 });
        }
        let is_bitmap = self.fonts[0].is_bitmap();
        let size = style.size.unwrap_or(if is_bitmap { self.fonts[0].data.size as f32 } else { USUAL_SIZE });
        let size = size.max(0.0);
        self.fonts.iter_mut().for_each(|font| font.scale = size / font.data.size as f32);
        let TextStyle { color, outline, outline_color, rasterizer, .. } = *style;
        self.look = Look { size, color, outline, outline_color, rasterizer };
        self.flow(text, style);

        let SizedFont { ref data, scale } = self.fonts[0];
        // Half a texel would put a pixel font off the grid of the art round it.
        let snap = |length: f32| {
            if is_bitmap && scale > 0.0 { (length / scale + 0.4).floor() * scale } else { length }
        };
        (self.ascent, self.line_height) = (data.ascent as f32 * scale, data.line_height as f32 * scale);
        self.line_step = snap(self.line_height * style.line_spacing);
        self.widest = self.lines.iter().fold(0.0, |widest, line| line.width.max(widest));
        let width = style.wrap.filter(|width| width.is_finite()).unwrap_or(self.widest);
        let size = vec2(width, self.line_height + self.line_step * (self.lines.len() - 1) as f32);
        let min = -vec2(snap(size.x * style.anchor.x), snap(size.y * style.anchor.y));
        self.bounds = Rect { min, max: min + size };
        let share = match style.align {
            TextAlign::Left => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right => 1.0,
        };
        for (row, line) in self.lines.iter_mut().enumerate() {
            line.corner = min + vec2(snap((width - line.width) * share), row as f32 * self.line_step);
        }
    }

    /// The width of the longest line and the height of all. Empty text is one line high.
    pub fn size(&self) -> Vec2 {
        vec2(self.widest, self.bounds.size().y)
    }

    /// The box that the lines are aligned in. It is as wide as the style's `wrap`, if there is one.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// A rectangle round the glyphs' own shapes, which may be smaller than the box or overhang it.
    /// Costs a step for each of their curves.
    pub fn ink_bounds(&self, assets: &Assets) -> Rect {
        let mut bounds = Rect::NOWHERE;
        for line in &self.lines {
            for placed in &self.glyphs[line.glyphs.clone()] {
                let Some(font) = self.fonts.get(usize::from(placed.font)) else { continue };
                let own = match font.glyph(placed).map(|glyph| &glyph.shape) {
                    Some(&Shape::Bitmap { image, offset }) => {
                        let min = IVec2::from(offset).as_vec2();
                        Rect { min, max: min + assets.size(image) }
                    }
                    Some(Shape::Outline(outline)) => outline_bounds(outline),
                    None => continue,
                };
                if !own.is_empty() {
                    let pen = line.corner + vec2(placed.x, self.ascent);
                    bounds = bounds
                        .union(Rect { min: pen + own.min * font.scale, max: pen + own.max * font.scale });
                }
            }
        }
        bounds.grown(self.look.outline)
    }

    /// The height of one line.
    pub fn line_height(&self) -> f32 {
        self.line_height
    }

    /// Each line's part of the text, without its line break, and its rectangle.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = (Range<usize>, Rect)> {
        self.lines.iter().map(|line| (line.bytes.clone(), self.across(line, 0.0, line.width)))
    }

    /// Whether it was made from the fonts that `style` now stands for, which reloading can change.
    pub(crate) fn has_fonts_of(&self, assets: &Assets, style: &TextStyle) -> bool {
        style.fonts(assets).zip(&self.fonts).all(|(now, own)| Rc::ptr_eq(&now, &own.data))
    }

    fn across(&self, line: &Line, from: f32, to: f32) -> Rect {
        Rect { min: line.corner + vec2(from, 0.0), max: line.corner + vec2(to, self.line_height) }
    }
}
