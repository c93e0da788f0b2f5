//! Chooses a glyph for each character, and breaks the lines.

use super::characters::{compose, ends_line, is_attached, is_gap, may_break};
use super::{Line, Placed, TextLayout};
use crate::TextStyle;
use kineo_core::math::Vec2;
use kineo_pack::font::is_invisible;

const NO_FONT: u8 = u8::MAX;
const MISSING: u32 = u32::MAX;
/// Tab stops are this many spaces apart.
const TAB: f32 = 4.0;

/// A place where the line may end.
#[derive(Clone, Copy)]
struct Break {
    /// The first glyph of the next line.
    next: usize,
    /// The width of the line, and where it ends in the text.
    end: (f32, usize),
}

impl TextLayout {
    /// Fills in the glyphs, and at least one line, each still at the origin.
    pub(super) fn flow(&mut self, text: &str, style: &TextStyle) {
        self.glyphs.clear();
        self.lines.clear();
        // Text that is wrapped to its own measured width must not break over a rounding error.
        let limit = style.wrap.map_or(f32::INFINITY, |width| width + self.look.size / 1024.0);
        // The line's first glyph and byte, and the width and end of all of it but trailing spaces.
        let (mut first, mut start, mut solid) = (0, 0, (0.0, 0));
        let (mut pen, mut recent, mut chance) = (0.0, [' '; 2], None::<Break>);
        // The last glyph on the line that is not an accent.
        let mut previous = None::<Placed>;
        let (mut characters, mut count) = (text.char_indices().peekable(), 0);
        while let Some((index, mut character)) = characters.next() {
            let mut end = index + character.len_utf8();
            let mut placed = Placed {
                index: index as u32,
                count,
                x: pen,
                advance: 0.0,
                row: MISSING,
                font: NO_FONT,
                is_attached: is_attached(character) && previous.is_some(),
            };
            count += 1;
            let next = characters.peek().map_or(' ', |next| next.1);
            if is_attached(next)
                && let Some(whole) = compose(character, next).filter(|&whole| self.find(whole).is_some())
            {
                characters.next();
                (character, end, count) = (whole, end + next.len_utf8(), count + 1);
            } else if character == '\r' && next == '\n' {
                characters.next();
                (character, end, count) = ('\n', end + 1, count + 1);
            }
            if ends_line(character) {
                self.end_line(first..self.glyphs.len(), start..index, pen.min(limit.max(solid.0)));
                (first, start, solid) = (self.glyphs.len(), end, (0.0, end));
                (pen, recent, chance, previous) = (0.0, [' '; 2], None, None);
                continue;
            }

            self.choose(&mut placed, character);
            if let Some(before) = previous.filter(|_| placed.advance != 0.0) {
                placed.x += style.letter_spacing + self.kerning(&before, placed.font, character);
            }
            if !is_gap(character) {
                let can_break = solid.1 > start && !placed.is_attached;
                let here = Break { next: self.glyphs.len(), end: solid };
                if style.wrap.is_some() && can_break && may_break([recent[0], recent[1], character]) {
                    chance = Some(here);
                }
                // A word that is longer than a line of its own is cut where it overflows.
                while placed.x + placed.advance > limit && !placed.is_attached && first < here.next {
                    let Break { next, end: (width, last) } =
                        chance.take().unwrap_or(Break { end: solid, ..here });
                    self.end_line(first..next, start..last, width);
                    let Placed { x: shift, index, .. } = *self.glyphs.get(next).unwrap_or(&placed);
                    self.glyphs[next..].iter_mut().for_each(|moved| moved.x -= shift);
                    (first, start) = (next, index as usize);
                    (placed.x, solid.0) = (placed.x - shift, solid.0 - shift);
                }
                solid = (placed.x + placed.advance, end);
            }
            pen = placed.x + placed.advance;
            if !placed.is_attached {
                (previous, recent) = (Some(placed), [recent[1], character]);
            }
            self.glyphs.push(placed);
        }
        self.end_line(first..self.glyphs.len(), start..text.len(), pen.min(limit.max(solid.0)));
    }

    fn end_line(&mut self, glyphs: std::ops::Range<usize>, bytes: std::ops::Range<usize>, width: f32) {
        self.lines.push(Line { glyphs, bytes, corner: Vec2::ZERO, width });
    }

    /// The first font that has `character`, and its row there.
    #[inline]
    fn find(&self, character: char) -> Option<(u8, u32)> {
        (0..).zip(&self.fonts).find_map(|(number, font)| Some((number, font.data.row(character)? as u32)))
    }

    /// Sets the font, row and advance.
    #[inline]
    fn choose(&self, placed: &mut Placed, character: char) {
        let found = match character {
            ' '..='~' => self.find(character),
            '\t' => {
                let stop = self.space() * TAB;
                placed.advance =
                    if stop > 0.0 { (placed.x / stop + 1.01).floor() * stop - placed.x } else { 0.0 };
                return;
            }
            _ if is_invisible(character) => return,
            _ => self.find(character),
        };
        (placed.font, placed.row) = match found {
            Some(found) => found,
            None if character.is_whitespace() => return placed.advance = self.space(),
            None => {
                let signed = (0..).zip(&self.fonts).find(|(_, font)| font.data.missing.is_some());
                signed.map(|(number, _)| (number, MISSING)).or(self.find('?')).unwrap_or((NO_FONT, MISSING))
            }
        };
        placed.advance = self.advance(placed).unwrap_or_else(|| self.space());
    }

    #[inline]
    fn advance(&self, placed: &Placed) -> Option<f32> {
        let font = self.fonts.get(usize::from(placed.font))?;
        Some(font.glyph(placed)?.advance as f32 * font.scale)
    }

    fn space(&self) -> f32 {
        let own = |font: &super::SizedFont| Some(font.data.glyph(' ')?.advance as f32 * font.scale);
        self.fonts.iter().find_map(own).unwrap_or(self.look.size / 4.0)
    }

    #[inline]
    fn kerning(&self, before: &Placed, font: u8, character: char) -> f32 {
        let font = self.fonts.get(usize::from(font)).filter(|_| before.font == font);
        match font.and_then(|font| Some((font.glyph(before)?, font.scale))) {
            Some((glyph, scale)) if !glyph.kerning.is_empty() => {
                glyph.advance_before(character).wrapping_sub(glyph.advance) as f32 * scale
            }
            _ => 0.0,
        }
    }
}
