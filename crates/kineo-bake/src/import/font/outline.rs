//! TTF and OTF. Only the outlines of the characters that a game can show are shipped.

use super::kerning::Kerning;
use crate::error::contain;
use crate::import::sheet::check_count;
use crate::importer::Importer;
use crate::{Error, Result, limits};
use kineo_pack::Font;
use kineo_pack::font::{FontData, Glyph, Segment, Shape};
use std::collections::BTreeSet;
use std::path::Path;
use ttf_parser::{Face, GlyphId, OutlineBuilder, RawFace};
use unicode_normalization::char::{compose, is_combining_mark};

pub(in crate::import) fn import(cx: &mut Importer, file: &Path, selector: Option<&str>) -> Result<Font> {
    let bytes = cx.bytes(file)?;
    let font = contain(|| subset(&parse(&bytes)?, &cx.characters, selector))?;
    cx.coverage.add_font(file, &font);
    Ok(Font(cx.add_blob(&font)))
}

/// The font with printable ASCII, the characters `seen` in the game, and those that `selector` names.
fn subset(face: &Face, seen: &BTreeSet<char>, selector: Option<&str>) -> Result<FontData> {
    let find = |character: char| Some((character, face.glyph_index(character).filter(|glyph| glyph.0 != 0)?));
    // Text is often shown in another case than it is written in.
    let seen = seen.iter().flat_map(|&c| c.to_uppercase().chain(c.to_lowercase()).chain([c]));
    let mut wanted: BTreeSet<char> = (' '..='~').chain(seen).collect();
    // A letter and a separate accent are drawn as the one character that they stand for.
    let marks = wanted.iter().filter(|&&character| is_combining_mark(character));
    let accented = marks.flat_map(|&mark| wanted.iter().filter_map(move |&letter| compose(letter, mark)));
    wanted.extend(accented.collect::<Vec<_>>());
    if let Some(selector) = selector {
        wanted.extend(requested(selector, |character| find(character).is_some())?);
    }
    let chosen: Vec<(char, GlyphId)> = wanted.into_iter().filter_map(find).collect();
    check_count(chosen.len(), "glyphs")?;

    let kerning = Kerning::new(face, &chosen)?;
    let mut segments = 0;
    let mut glyph = |id: GlyphId, kerning| {
        let mut pen = Pen(Vec::new());
        face.outline_glyph(id, &mut pen);
        segments += pen.0.len();
        if segments > limits::FONT_SEGMENTS {
            let limit = limits::FONT_SEGMENTS / 1_000_000;
            return Err(Error::new(format!("the outlines pass the limit of {limit} million curves"))
                .help("ask for fewer characters"));
        }
        let advance = face.glyph_hor_advance(id).unwrap_or(0).into();
        Ok(Glyph { advance, kerning, shape: Shape::Outline(pen.0.into_iter().collect()) })
    };
    let glyphs = chosen.iter().map(|&(character, id)| Ok((character, glyph(id, kerning.after(id))?)));
    let [ascent, descent, gap] = [face.ascender(), face.descender(), face.line_gap()].map(i32::from);
    Ok(FontData {
        size: face.units_per_em().into(),
        ascent: ascent + gap / 2,
        line_height: ascent - descent + gap,
        glyphs: glyphs.collect::<Result<_>>()?,
        missing: Some(glyph(GlyphId(0), Vec::new())?),
    })
}

fn parse(bytes: &[u8]) -> Result<Face<'_>> {
    let damaged = |why: &dyn std::fmt::Display| {
        Error::new(format!("the font is damaged or cut off: {why}"))
            .help("get a whole copy of it, as TTF or OTF")
    };
    // The parser passes over a table that the file is too short for.
    let mut tables = RawFace::parse(bytes, 0).map_err(|why| damaged(&why))?.table_records.into_iter();
    if let Some(table) =
        tables.find(|table| u64::from(table.offset) + u64::from(table.length) > bytes.len() as u64)
    {
        return Err(damaged(&format!("its `{}` table runs past the end", table.tag)));
    }
    let face = Face::parse(bytes, 0).map_err(|why| damaged(&why))?;
    let tables = face.tables();
    if tables.glyf.is_none() && tables.cff.is_none() {
        return Err(Error::new("the font has no TrueType or CFF outlines")
            .help("use a static outline font, or export it with BMFont"));
    }
    if !tables.cmap.is_some_and(|cmap| cmap.subtables.into_iter().any(|table| table.is_unicode())) {
        return Err(
            Error::new("the font does not map Unicode characters").help("save it with a Unicode encoding")
        );
    }
    Ok(face)
}

/// Reads a list such as `U+0400-04FF,U+20AC,chars=äöü`, or `all`.
fn requested(mut selector: &str, has: impl Fn(char) -> bool) -> Result<Vec<char>> {
    let lacks = |what: String| Error::new(format!("the font lacks {what}")).help("use a font that has it");
    let mut characters = Vec::new();
    while !selector.is_empty() {
        if let Some(text) = selector.strip_prefix("chars=") {
            if let Some(absent) = text.chars().find(|&character| !character.is_control() && !has(character)) {
                return Err(lacks(format!("{absent:?}")));
            }
            characters.extend(text.chars());
            break;
        }
        let item;
        (item, selector) = selector.split_once(',').unwrap_or((selector, ""));
        let (first, last) = range(item.trim()).ok_or_else(|| {
            Error::new(format!("{item:?} names no characters"))
                .help("write \"#all\", ranges such as \"#U+0400-04FF,U+20AC\", or \"#chars=äöü\"")
        })?;
        let before = characters.len();
        characters.extend((first..=last).filter(|&character| has(character)));
        if characters.len() == before {
            return Err(lacks(format!("all of {item}")));
        }
    }
    Ok(characters)
}

fn range(item: &str) -> Option<(char, char)> {
    if item == "all" {
        return Some((' ', char::MAX));
    }
    let digits = item.strip_prefix("U+")?;
    let (first, last) = digits.split_once('-').unwrap_or((digits, digits));
    let character = |digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
    Some((character(first)?, character(last)?))
}

struct Pen(Vec<Segment>);

/// Whole font units, with y down.
fn point(x: f32, y: f32) -> [i32; 2] {
    [x.round() as i32, (-y).round() as i32]
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(Segment::Move(point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(Segment::Line(point(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.push(Segment::Quadratic(point(x1, y1), point(x, y)));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.push(Segment::Cubic(point(x1, y1), point(x2, y2), point(x, y)));
    }

    /// Contours close by themselves, so a last line back to the start need not ship.
    fn close(&mut self) {
        let start = self.0.iter().rfind(|segment| matches!(segment, Segment::Move(_))).copied();
        self.0.pop_if(|last| matches!(*last, Segment::Line(to) if start == Some(Segment::Move(to))));
    }
}
