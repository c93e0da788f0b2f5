//! Text in a bitmap or outline font.

use super::Canvas;
use ab_glyph_rasterizer::{Rasterizer, point};
use anyhow::{Context as _, Result, ensure};
use kineo_core::math::{IVec2, Rect, Vec2};
use kineo_core::scene::Sprite;
use kineo_pack::Font;
use kineo_pack::font::{FontData, Glyph, Outline, Segment, Shape};

/// The pixels to an outline font's em. A bitmap font is drawn at its own size.
const OUTLINE_SIZE: f32 = 48.0;
/// With no text, the font's characters are shown in lines of this many.
const SPECIMEN_WIDTH: usize = 32;

pub(super) fn add(canvas: &mut Canvas, font: Font, text: Option<&str>) -> Result<Rect> {
    let font = canvas.scene().assets().font(font);
    let is_outline = font.glyphs.iter().all(|(_, glyph)| matches!(glyph.shape, Shape::Outline(_)));
    let scale = if is_outline { OUTLINE_SIZE / font.size as f32 } else { 1.0 };
    let mut bounds = Rect::default();
    let mut outlines = Vec::new();
    for (row, line) in text.map_or_else(|| specimen(&font), str::to_owned).lines().enumerate() {
        let top = row as f32 * font.line_height as f32;
        let mut pen = Vec2::new(0.0, top + font.ascent as f32);
        for (glyph, advance) in glyphs(&font, line)? {
            match &glyph.shape {
                &Shape::Bitmap { image, offset } => {
                    let corner = pen + IVec2::from(offset).as_vec2();
                    let size = canvas.scene().assets().size(image);
                    canvas.add(Sprite::new(image).position(corner));
                    bounds = bounds.union(Rect { min: corner, max: corner + size });
                }
                Shape::Outline(outline) => outlines.extend(curves(outline, pen, scale)),
            }
            pen.x += advance as f32;
        }
        let end = Vec2::new(pen.x, top + font.line_height as f32) * scale;
        bounds = bounds.union(Rect { min: Vec2::ZERO, max: end.ceil() });
    }
    if outlines.is_empty() { Ok(bounds) } else { fill(canvas, &outlines, bounds) }
}

fn specimen(font: &FontData) -> String {
    let characters: Vec<char> = font.glyphs.iter().map(|glyph| glyph.0).filter(|c| !c.is_control()).collect();
    characters.chunks(SPECIMEN_WIDTH).flat_map(|line| line.iter().chain(&['\n'])).collect()
}

/// Each character's glyph, and how far it moves the pen.
fn glyphs<'a>(font: &'a FontData, line: &str) -> Result<Vec<(&'a Glyph, i32)>> {
    let followers = line.chars().skip(1).map(Some).chain([None]);
    let each = line.chars().zip(followers).map(|(character, next)| {
        let glyph = font.glyph(character).or(font.missing.as_ref());
        let glyph = glyph.with_context(|| format!("the font lacks {character:?}"))?;
        Ok((glyph, next.map_or(glyph.advance, |next| glyph.advance_before(next))))
    });
    each.collect()
}

/// The two, three or four points of each line and curve, in pixels.
fn curves(outline: &Outline, pen: Vec2, scale: f32) -> Vec<Vec<Vec2>> {
    let (mut start, mut last) = ([0; 2], [0; 2]);
    let segments = outline.segments().chain([Segment::Move([0; 2])]);
    let curves = segments.map(|segment| {
        let (points, end) = match segment {
            Segment::Move(to) => (vec![last, std::mem::replace(&mut start, to)], to),
            Segment::Line(to) => (vec![last, to], to),
            Segment::Quadratic(control, to) => (vec![last, control, to], to),
            Segment::Cubic(first, second, to) => (vec![last, first, second, to], to),
        };
        last = end;
        points.into_iter().map(|at| (pen + IVec2::from(at).as_vec2()) * scale).collect()
    });
    curves.collect()
}

/// Adds the filled curves in white, and returns `bounds` grown to hold them.
fn fill(canvas: &mut Canvas, curves: &[Vec<Vec2>], bounds: Rect) -> Result<Rect> {
    let around = |at: &Vec2| Rect { min: at.floor(), max: at.floor() + 1.0 };
    let bounds = curves.iter().flatten().map(around).fold(bounds, Rect::union);
    let [width, height] = bounds.size().as_uvec2().to_array();
    ensure!(width.max(height) <= 16_384, "the text would be {width}x{height} pixels: give a shorter --text");
    let mut rasterizer = Rasterizer::new(width as usize, height as usize);
    for curve in curves {
        let points: Vec<_> = curve.iter().map(|&at| at - bounds.min).map(|at| point(at.x, at.y)).collect();
        match points[..] {
            [a, b, c, d] => rasterizer.draw_cubic(a, b, c, d),
            [a, b, c] => rasterizer.draw_quad(a, b, c),
            _ => rasterizer.draw_line(points[0], points[1]),
        }
    }
    let mut pixels = Vec::new();
    rasterizer.for_each_pixel(|_, coverage| pixels.extend([255, 255, 255, (coverage * 255.0).round() as u8]));
    let image = canvas.add_texture(width, height, &pixels);
    canvas.add(Sprite::new(image).position(bounds.min).anchor(0.0, 0.0));
    Ok(bounds)
}
