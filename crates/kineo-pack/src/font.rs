//! Fonts, the same whichever tool made them. No font parser is needed to read one.

use crate::Image;
use serde::{Deserialize, Serialize};

/// The encoded [`FontData`] of the built-in font: the Latin letters of Noto Sans Medium. Its source
/// and licence are in this crate's `font` folder.
pub static BUILT_IN: &[u8] = include_bytes!("../font/built-in.bin");
/// Its licence, which must be given out with it.
pub static BUILT_IN_LICENCE: &str = include_str!("../font/OFL.txt");

/// Whether a character takes no room and shows nothing, whatever the font.
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Glyphs and their metrics. Lengths are in the font's own units, which for a bitmap font are
/// texels: to set text `n` world units high, scale them by `n / size`. y points down.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FontData {
    /// The side of the em square. Never 0.
    pub size: u32,
    /// From the top of a line to its baseline.
    pub ascent: i32,
    /// From one baseline to the next.
    pub line_height: i32,
    /// In the order of their characters.
    pub glyphs: Vec<(char, Glyph)>,
    /// What the font shows for a character that it lacks.
    pub missing: Option<Glyph>,
}

/// How one character is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glyph {
    /// How far the pen moves on.
    pub advance: i32,
    /// What is added to `advance` before certain characters, in their order.
    pub kerning: Vec<(char, i16)>,
    /// Its ink.
    pub shape: Shape,
}

/// The ink of a glyph, placed from the pen, which is on the baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A picture. A font that only has coverage is white, so that a tint colours it.
    Bitmap {
        /// The picture.
        image: Image,
        /// Its top left corner.
        offset: [i32; 2],
    },
    /// Contours, filled by the non-zero rule.
    Outline(Outline),
}

/// Closed contours, stored as small steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    /// For each segment, the number of its variant.
    kinds: Vec<u8>,
    /// Each point, from the one before.
    steps: Vec<[i32; 2]>,
}

/// A piece of a contour. It starts where the last one ended, and ends at its last point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment {
    /// Starts a contour. A straight line closes the one before, and the last one.
    Move([i32; 2]),
    /// A straight line.
    Line([i32; 2]),
    /// A quadratic Bézier curve.
    Quadratic([i32; 2], [i32; 2]),
    /// A cubic Bézier curve.
    Cubic([i32; 2], [i32; 2], [i32; 2]),
}

impl FontData {
    /// The glyph for `character`, if the font was baked with one.
    pub fn glyph(&self, character: char) -> Option<&Glyph> {
        Some(&self.glyphs[self.row(character)?].1)
    }

    /// Where `character` is in [`glyphs`](Self::glyphs): one step for ASCII, else a binary search.
    #[inline]
    pub fn row(&self, character: char) -> Option<usize> {
        // Most fonts start with an unbroken run of ASCII.
        let guess = (character as usize).wrapping_sub(self.glyphs.first()?.0 as usize);
        match self.glyphs.get(guess) {
            Some(&(found, _)) if found == character => Some(guess),
            _ => self.glyphs.binary_search_by_key(&character, |&(character, _)| character).ok(),
        }
    }
}

impl Glyph {
    /// How far the pen moves on when `next` follows, kerning included.
    pub fn advance_before(&self, next: char) -> i32 {
        let pair = self.kerning.binary_search_by_key(&next, |&(character, _)| character);
        self.advance.saturating_add(pair.map_or(0, |at| self.kerning[at].1.into()))
    }
}

impl Outline {
    /// The contours, in order.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let mut points = self.steps.iter().scan([0_i32; 2], |pen, step| {
            *pen = [pen[0].wrapping_add(step[0]), pen[1].wrapping_add(step[1])];
            Some(*pen)
        });
        self.kinds.iter().map_while(move |kind| {
            Some(match kind {
                0 => Segment::Move(points.next()?),
                1 => Segment::Line(points.next()?),
                2 => Segment::Quadratic(points.next()?, points.next()?),
                _ => Segment::Cubic(points.next()?, points.next()?, points.next()?),
            })
        })
    }
}

impl FromIterator<Segment> for Outline {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Outline {
        let mut outline = Outline::default();
        let mut pen = [0; 2];
        for segment in segments {
            let (kind, points): (u8, &[[i32; 2]]) = match segment {
                Segment::Move(to) => (0, &[to]),
                Segment::Line(to) => (1, &[to]),
                Segment::Quadratic(control, to) => (2, &[control, to]),
                Segment::Cubic(first, second, to) => (3, &[first, second, to]),
            };
            outline.kinds.push(kind);
            for &point in points {
                outline.steps.push([point[0].wrapping_sub(pen[0]), point[1].wrapping_sub(pen[1])]);
                pen = point;
            }
        }
        outline
    }
}
