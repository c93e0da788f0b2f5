//! Text in a bitmap or outline font.

use super::Canvas;
use anyhow::{Result, bail};
use kineo_core::math::{Rect, Vec2};
use kineo_pack::Font;
use kineo_pack::font::{FontData, Shape, is_invisible};
use kineo_text::{Text, TextStyle};

/// The pixels to an outline font's em. A bitmap font is drawn at its own size.
const OUTLINE_SIZE: f32 = 48.0;
/// With no text, the font's characters are shown in lines of this many.
const SPECIMEN_WIDTH: usize = 32;

pub(super) fn add(canvas: &mut Canvas, handle: Font, text: Option<&str>) -> Result<Rect> {
    let assets = canvas.scene().assets().clone();
    let font = assets.font(handle);
    let words = text.map_or_else(|| specimen(&font), str::to_owned);
    let is_lacking = |&character: &char| !is_invisible(character) && font.glyph(character).is_none();
    if let Some(character) = words.chars().find(is_lacking).filter(|_| font.missing.is_none()) {
        bail!("the font lacks {character:?}");
    }
    let is_outline = font.glyphs.iter().all(|(_, glyph)| matches!(glyph.shape, Shape::Outline(_)));
    let style = if is_outline { TextStyle::new(handle).size(OUTLINE_SIZE) } else { TextStyle::new(handle) };
    let text = Text::new(words.strip_suffix('\n').unwrap_or(&words), style);
    let bounds = {
        let layout = text.layout(&assets);
        layout.ink_bounds(&assets).union(Rect { min: Vec2::ZERO, max: layout.size() })
    };
    canvas.add(text);
    Ok(Rect { min: bounds.min.floor(), max: bounds.max.ceil() })
}

fn specimen(font: &FontData) -> String {
    let characters: Vec<char> = font.glyphs.iter().map(|glyph| glyph.0).filter(|c| !c.is_control()).collect();
    characters.chunks(SPECIMEN_WIDTH).flat_map(|line| line.iter().chain(&['\n'])).collect()
}
