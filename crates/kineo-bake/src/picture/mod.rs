//! Decoded images.

mod decode;
mod lossy;

pub(crate) use decode::{Decoded, decode};

use crate::{Error, Result, limits};

/// An image in memory: rows of RGBA with straight alpha, from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// `width * height` pixels.
    pub pixels: Vec<[u8; 4]>,
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

impl Rect {
    /// From the top left corner and the size.
    pub fn new(x: u32, y: u32, width: u32, height: u32) -> Rect {
        Rect { x, y, width, height }
    }

    /// The number of pixels in it.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

impl Picture {
    /// A transparent picture, if the size is within the limits.
    pub fn blank(width: u32, height: u32) -> Result<Picture> {
        check_size(width, height)?;
        Ok(Picture { width, height, pixels: vec![[0; 4]; width as usize * height as usize] })
    }

    /// Decodes a PNG, JPEG or WebP file, whatever it is called, and turns it as its EXIF data says.
    pub fn decode(bytes: &[u8]) -> Result<Picture> {
        decode(bytes).map(|decoded| decoded.picture)
    }

    /// From bytes of grey, grey and alpha, RGB or RGBA.
    pub(crate) fn from_samples(width: u32, height: u32, samples: &[u8], channels: usize) -> Picture {
        let pixels = match channels {
            1 => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
            2 => samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
            3 => samples.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect(),
            _ => samples.as_chunks().0.to_vec(),
        };
        Picture { width, height, pixels }
    }

    /// All of it.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Fails unless `rect` lies inside the picture.
    pub fn check(&self, rect: Rect) -> Result<()> {
        let Rect { x, y, width, height } = rect;
        let fits = |start: u32, length, end| start.checked_add(length).is_some_and(|stop| stop <= end);
        if fits(x, width, self.width) && fits(y, height, self.height) {
            return Ok(());
        }
        let (across, down) = (self.width, self.height);
        Err(Error::new(format!("the {width}x{height} rectangle at {x},{y} leaves its {across}x{down} image"))
            .help("the image may have changed since this file was saved: save or export both again"))
    }

    /// A copy of `rect`, which must lie inside the picture.
    pub fn crop(&self, rect: Rect) -> Result<Picture> {
        self.check(rect)?;
        let mut pixels = Vec::with_capacity(rect.area() as usize);
        (0..rect.height).for_each(|row| pixels.extend_from_slice(self.row(rect, row)));
        Ok(Picture { width: rect.width, height: rect.height, pixels })
    }

    /// Row number `row` of `rect`.
    pub(crate) fn row(&self, rect: Rect, row: u32) -> &[[u8; 4]] {
        let start = (rect.y + row) as usize * self.width as usize + rect.x as usize;
        &self.pixels[start..start + rect.width as usize]
    }

    /// Copies all of `other` to `x`, `y`, where it must fit.
    pub(crate) fn paste(&mut self, other: &Picture, x: u32, y: u32) {
        for row in 0..other.height {
            let start = (y + row) as usize * self.width as usize + x as usize;
            self.pixels[start..][..other.width as usize].copy_from_slice(other.row(other.bounds(), row));
        }
    }

    /// Swaps the axes if `transpose`, then mirrors left to right, then top to bottom.
    pub(crate) fn flipped(&self, transpose: bool, mirror_x: bool, mirror_y: bool) -> Picture {
        let (width, height) = if transpose { (self.height, self.width) } else { (self.width, self.height) };
        let mut pixels = Vec::with_capacity(self.pixels.len());
        for y in 0..height {
            let y = if mirror_y { height - 1 - y } else { y };
            for x in 0..width {
                let x = if mirror_x { width - 1 - x } else { x };
                let (column, row) = if transpose { (y, x) } else { (x, y) };
                pixels.push(self.pixels[row as usize * self.width as usize + column as usize]);
            }
        }
        Picture { width, height, pixels }
    }
}

/// Refuses an image that is larger than the limits.
pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    if width.max(height) <= limits::IMAGE_SIDE
        && Rect::new(0, 0, width, height).area() <= limits::IMAGE_PIXELS
    {
        return Ok(());
    }
    Err(Error::new(format!("a {width}x{height} image is too large")).help(format!(
        "the limits are {} pixels a side and {} million in all: scale it down or cut it up",
        limits::IMAGE_SIDE,
        limits::IMAGE_PIXELS / 1_000_000
    )))
}
