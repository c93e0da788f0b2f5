//! BMFont. Each glyph becomes an ordinary image, however its page encodes it.

use super::descriptor::{Character, Descriptor, DistanceField};
use crate::import::sheet::{check_count, check_pixels};
use crate::importer::{Framing, Importer, Picture};
use crate::{Error, Result};
use kineo_pack::Font;
use kineo_pack::font::{FontData, Glyph, Shape};
use std::collections::BTreeMap;
use std::path::Path;

const MISSING_GLYPH: [i64; 2] = [-1, u32::MAX as i64];
const EXPORT_AGAIN: &str = "export the font again";

/// Where a page keeps a glyph.
#[derive(Clone, Copy)]
enum Ink {
    /// In all four channels, as it looks.
    Colored,
    /// As coverage, in this channel of RGBA.
    Coverage(usize),
    /// As distances, in this channel unless there are three.
    Distance(usize, DistanceField),
}

pub(in crate::import) fn import(cx: &mut Importer, file: &Path) -> Result<Font> {
    let font = Descriptor::parse(file, cx.bytes(file)?)?;
    check_count(font.characters.len(), "glyphs")?;
    check_pixels(font.characters.iter().map(|character| character.rect.area()))?;
    if font.characters.is_empty() {
        return Err(Error::new("the font has no characters").help(EXPORT_AGAIN));
    }
    let mut by_page: Vec<&Character> = font.characters.iter().collect();
    by_page.sort_by_key(|character| character.page);

    let mut glyphs = BTreeMap::new();
    let mut missing = None;
    for run in by_page.chunk_by(|a, b| a.page == b.page) {
        let at = |character: &Character, error| font.locate(error, |text| text.place(character.at));
        let no_page =
            || at(run[0], Error::new(format!("the font has no page {}", run[0].page)).help(EXPORT_AGAIN));
        let name = font.pages.get(&run[0].page).ok_or_else(no_page)?;
        let page = cx.resolve(file, name).and_then(|page| cx.picture(&page));
        let page = page.map_err(|error| font.locate(error, |text| text.place_of(name)))?;
        let usual_ink = Ink::of_page(&page, font.distance_field);
        for &character in run {
            let glyph =
                glyph(cx, &font, character, &page, usual_ink).map_err(|error| at(character, error))?;
            match u32::try_from(character.id).ok().and_then(char::from_u32) {
                Some(key) => drop(glyphs.insert(key, glyph)),
                None if MISSING_GLYPH.contains(&character.id) => missing = Some(glyph),
                None => {
                    let error = Error::new(format!("{} is not a Unicode character", character.id));
                    return Err(at(character, error.help("export the font with the Unicode character set")));
                }
            }
        }
    }

    let pairs = font.kerning.iter().filter_map(|&(first, second, amount)| {
        Some(((char::from_u32(first)?, char::from_u32(second)?), amount))
    });
    for ((first, second), amount) in pairs.collect::<BTreeMap<_, _>>() {
        let counts = amount != 0 && glyphs.contains_key(&second);
        if let Some(glyph) = glyphs.get_mut(&first).filter(|_| counts) {
            glyph.kerning.push((second, amount));
        }
    }
    let size = if font.size == 0 { font.line_height } else { font.size }.unsigned_abs().max(1);
    let glyphs = glyphs.into_iter().collect();
    let font = FontData { size, ascent: font.base, line_height: font.line_height, glyphs, missing };
    cx.coverage.add_font(file, &font);
    Ok(Font(cx.add_blob(&font)))
}

fn glyph(
    cx: &mut Importer,
    font: &Descriptor,
    character: &Character,
    page: &Picture,
    usual: Ink,
) -> Result<Glyph> {
    let ink = match (usual, character.channels) {
        (Ink::Distance(..), _) => usual,
        (_, 1) => Ink::Coverage(2),
        (_, 2) => Ink::Coverage(1),
        (_, 4) => Ink::Coverage(0),
        (_, 8) => Ink::Coverage(3),
        _ => usual,
    };
    // Spaces have no pixels, and exporters put them anywhere.
    let mut picture =
        if character.rect.area() == 0 { Picture::blank(0, 0)? } else { page.crop(character.rect)? };
    picture.pixels.iter_mut().for_each(|pixel| *pixel = ink.color(*pixel));
    let framing = Framing { pivot: [0.0, 0.0], ..Framing::whole(picture.width, picture.height) };
    let image = cx.add_framed(&picture, picture.bounds(), framing)?;
    let offset = [character.offset[0], character.offset[1] - font.base];
    Ok(Glyph { advance: character.advance, kerning: Vec::new(), shape: Shape::Bitmap { image, offset } })
}

impl Ink {
    /// Exporters' own channel settings are too often wrong to go by.
    fn of_page(page: &Picture, field: Option<DistanceField>) -> Ink {
        let is_opaque = page.pixels.iter().all(|pixel| pixel[3] == 255);
        match field {
            Some(field) => Ink::Distance(if is_opaque { 0 } else { 3 }, field),
            None if is_opaque && page.pixels.iter().all(|&[r, g, b, _]| r == g && g == b) => Ink::Coverage(0),
            None => Ink::Colored,
        }
    }

    fn color(self, pixel @ [red, green, blue, _]: [u8; 4]) -> [u8; 4] {
        let coverage = match self {
            Ink::Colored => return pixel,
            Ink::Coverage(channel) => pixel[channel],
            Ink::Distance(channel, field) => {
                let median = blue.clamp(red.min(green), red.max(green));
                let value = if field.has_three_channels { median } else { pixel[channel] };
                ((f32::from(value) - 127.5) * field.range + 127.5).round() as u8
            }
        };
        [255, 255, 255, coverage]
    }
}
