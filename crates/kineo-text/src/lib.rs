//! Text and languages. Games use them through the `kineo` crate.
//!
//! A [`TextStyle`] names fonts and a look. [`Text`] shows words as a node, [`PaintText`] draws them
//! for one frame, and both rest on a [`TextLayout`], which also measures and places carets.
#![forbid(unsafe_code)]

mod draw;
mod glyphs;
pub mod language;
mod layout;
mod node;
mod style;

pub use draw::{PaintText, Span, TextInk};
pub use layout::TextLayout;
pub use node::{NodeText, Text};
pub use style::{TextAlign, TextStyle};

/// The names that most games use.
pub mod prelude {
    pub use crate::{NodeText, PaintText, Text, TextAlign, TextLayout, TextStyle};
}
