//! How menus look.

use super::NineSlice;
use crate::Color;
use crate::text::TextStyle;

/// The look of a box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// Its colour, or the tint of its image.
    pub fill: Color,
    /// A thin line round a box with no image.
    pub border: Color,
    /// Art, in place of a plain box.
    pub image: Option<NineSlice>,
}

impl Skin {
    /// A plain box.
    pub const fn flat(fill: Color) -> Skin {
        Skin { fill, border: Color::TRANSPARENT, image: None }
    }

    /// A box of art.
    pub const fn sliced(image: NineSlice) -> Skin {
        Skin { image: Some(image), ..Skin::flat(Color::WHITE) }
    }

    /// Sets the line round it.
    pub const fn border(self, border: Color) -> Skin {
        Skin { border, ..self }
    }

    /// Sets its colour, or tints its image.
    pub const fn fill(self, fill: Color) -> Skin {
        Skin { fill, ..self }
    }
}

/// The look of menus and panels. Lengths are in lines of text, so all of it scales with the font.
///
/// ```
/// # use kineo::prelude::*;
/// const EMBER: Theme = Theme { rounding: 0.0, ..Theme::built_in().accent(Color::hex(0xff9d3c)) };
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Theme {
    /// The font, size and colour of text.
    pub text: TextStyle,
    /// In place of the style's size: this share of the view's shorter side.
    pub relative_size: Option<f32>,
    /// The style of titles, if they are not just the text at one and a half times the size.
    pub title: Option<TextStyle>,
    /// Behind a menu's widgets.
    pub panel: Skin,
    /// Behind a button or a setting.
    pub button: Skin,
    /// Behind the widget that has the focus.
    pub focused: Skin,
    /// Behind a list or a text field, and a slider's track.
    pub well: Skin,
    /// What is switched on, filled in or selected.
    pub accent: Color,
    /// Laid over the game while a menu is open.
    pub shade: Color,
    /// The radius of plain boxes' corners.
    pub rounding: f32,
    /// The space inside a panel's edge.
    pub padding: f32,
    /// The space between widgets.
    pub gap: f32,
}

impl Theme {
    /// The built-in font, sized to suit the view.
    pub const fn built_in() -> Theme {
        Theme { relative_size: Some(1.0 / 24.0), ..Theme::new(TextStyle::built_in()) }
    }

    /// The usual colours, with the game's own text. The built-in font is then not shipped.
    pub const fn new(text: TextStyle) -> Theme {
        Theme {
            text,
            relative_size: None,
            title: None,
            panel: Skin::flat(Color::hex(0x1b_2134)).border(Color::hex(0x36_4060)),
            button: Skin::flat(Color::hex(0x2b_3452)),
            focused: Skin::flat(Color::hex(0x39_4670)),
            well: Skin::flat(Color::hex(0x10_1422)),
            accent: Color::WHITE,
            shade: Color::hex(0x05_0710).with_alpha(0.6),
            rounding: 0.3,
            padding: 0.7,
            gap: 0.25,
        }
        .accent(Color::hex(0x5c_c8ff))
    }

    /// Sets the accent, and the line round the focus.
    pub const fn accent(self, accent: Color) -> Theme {
        Theme { accent, focused: self.focused.border(accent), ..self }
    }
}
