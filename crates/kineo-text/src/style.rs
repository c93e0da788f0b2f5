//! How text looks.

use crate::TextLayout;
use crate::glyphs::Rasterizer;
use kineo_core::assets::Assets;
use kineo_core::math::{Vec2, vec2};
use kineo_core::{Color, misuse};
use kineo_pack::Font;
use kineo_pack::font::{BUILT_IN, FontData};
use std::cell::OnceCell;
use std::rc::Rc;

/// Where each line lies across the text's box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextAlign {
    /// Against the left edge.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// Against the right edge.
    Right,
}

/// Fonts, and the look of text in them. Lengths are in the units of whatever draws the text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TextStyle {
    faces: [Option<Face>; 4],
    pub(crate) rasterizer: Rasterizer,
    /// The side of the em square. `None` is a bitmap font's own size, or 16 for an outline font.
    pub size: Option<f32>,
    /// Multiplies the glyphs, which are white unless a bitmap font is coloured.
    pub color: Color,
    /// How far the outline reaches outside the glyphs; 0 for none.
    pub outline: f32,
    /// The colour of the outline.
    pub outline_color: Color,
    /// Where each line lies across the box.
    pub align: TextAlign,
    /// The width of the box, which lines break to fit. With `None` it is as wide as the longest line.
    pub wrap: Option<f32>,
    /// The point of the box that lies at the text's position, from `(0, 0)` at the top left to
    /// `(1, 1)` at the bottom right.
    pub anchor: Vec2,
    /// Multiplies the font's own distance between lines.
    pub line_spacing: f32,
    /// Added between characters.
    pub letter_spacing: f32,
}

#[derive(Clone, Copy)]
enum Face {
    Baked(Font),
    /// Only a style that asks for the built-in font refers to it, so only its game ships it.
    BuiltIn(fn() -> Rc<FontData>),
}

impl Face {
    fn handle(self) -> Option<Font> {
        match self {
            Face::Baked(font) => Some(font),
            Face::BuiltIn(_) => None,
        }
    }
}

impl PartialEq for Face {
    fn eq(&self, other: &Face) -> bool {
        self.handle() == other.handle()
    }
}

impl std::fmt::Debug for Face {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.handle() {
            Some(font) => font.fmt(f),
            None => f.write_str("BuiltIn"),
        }
    }
}

fn built_in() -> Rc<FontData> {
    thread_local!(static FONT: OnceCell<Rc<FontData>> = const { OnceCell::new() });
    let decode = || Rc::new(kineo_pack::decode(BUILT_IN).unwrap_or_else(|damage| misuse(damage.0)));
    FONT.with(|font| font.get_or_init(decode).clone())
}

impl Default for TextStyle {
    fn default() -> TextStyle {
        TextStyle::built_in()
    }
}

impl TextStyle {
    /// White text in `font`, with its top left corner at its position.
    pub const fn new(font: Font) -> TextStyle {
        TextStyle::of(Face::Baked(font), Rasterizer::LINKED)
    }

    /// Like [`new`](Self::new), for a bitmap font. A game with no other styles leaves out the code that
    /// draws outline fonts. Drawing with an outline font in it is a panic.
    pub const fn bitmap(font: Font) -> TextStyle {
        TextStyle::of(Face::Baked(font), Rasterizer::ABSENT)
    }

    /// Like [`new`](Self::new), in a sans-serif font for Latin alphabets that needs no file. Only a
    /// game that asks for it ships it.
    pub const fn built_in() -> TextStyle {
        TextStyle::of(Face::BuiltIn(built_in), Rasterizer::LINKED)
    }

    const fn of(face: Face, rasterizer: Rasterizer) -> TextStyle {
        TextStyle {
            faces: [Some(face), None, None, None],
            rasterizer,
            size: None,
            color: Color::WHITE,
            outline: 0.0,
            outline_color: Color::BLACK,
            align: TextAlign::Left,
            wrap: None,
            anchor: Vec2::ZERO,
            line_spacing: 1.0,
            letter_spacing: 0.0,
        }
    }

    /// Takes from `font` the characters that the fonts before it lack.
    ///
    /// # Panics
    /// On the fourth fallback.
    #[track_caller]
    pub const fn fallback(self, font: Font) -> TextStyle {
        self.followed_by(Face::Baked(font))
    }

    /// Makes the [built-in font](Self::built_in) a [`fallback`](Self::fallback).
    #[track_caller]
    pub const fn fallback_built_in(self) -> TextStyle {
        self.followed_by(Face::BuiltIn(built_in))
    }

    #[track_caller]
    const fn followed_by(mut self, face: Face) -> TextStyle {
        match &mut self.faces {
            [_, free @ None, ..] | [_, _, free @ None, _] | [.., free @ None] => *free = Some(face),
            _ => panic!("a style has at most three fallback fonts"),
        }
        self.rasterizer = Rasterizer::LINKED;
        self
    }

    /// Sets the side of the em square.
    pub const fn size(self, size: f32) -> TextStyle {
        TextStyle { size: Some(size), ..self }
    }

    /// Sets the colour.
    pub const fn color(self, color: Color) -> TextStyle {
        TextStyle { color, ..self }
    }

    /// Draws a band `width` wide round the glyphs.
    pub const fn outline(self, width: f32, color: Color) -> TextStyle {
        TextStyle { outline: width, outline_color: color, ..self }
    }

    /// Sets where each line lies across the box.
    pub const fn align(self, align: TextAlign) -> TextStyle {
        TextStyle { align, ..self }
    }

    /// Breaks lines to fit a box `width` wide.
    pub const fn wrap(self, width: f32) -> TextStyle {
        TextStyle { wrap: Some(width), ..self }
    }

    /// Chooses the point of the box that lies at the text's position.
    pub const fn anchor(self, x: f32, y: f32) -> TextStyle {
        TextStyle { anchor: vec2(x, y), ..self }
    }

    /// Centres the lines in the box, and the box on the text's position.
    pub const fn centered(self) -> TextStyle {
        self.align(TextAlign::Center).anchor(0.5, 0.5)
    }

    /// Multiplies the font's own distance between lines.
    pub const fn line_spacing(self, line_spacing: f32) -> TextStyle {
        TextStyle { line_spacing, ..self }
    }

    /// Adds room between characters.
    pub const fn letter_spacing(self, letter_spacing: f32) -> TextStyle {
        TextStyle { letter_spacing, ..self }
    }

    /// The width of the longest line of `text`, and the height of all. It allocates: to measure in
    /// every frame, keep a [`TextLayout`].
    #[track_caller]
    pub fn measure(&self, assets: &Assets, text: &str) -> Vec2 {
        TextLayout::new(assets, text, self).size()
    }

    /// Its fonts in order: always at least one.
    pub(crate) fn fonts(&self, assets: &Assets) -> impl Iterator<Item = Rc<FontData>> {
        self.faces.iter().map_while(|face| {
            Some(match (*face)? {
                Face::Baked(font) => assets.font(font),
                Face::BuiltIn(load) => load(),
            })
        })
    }
}
