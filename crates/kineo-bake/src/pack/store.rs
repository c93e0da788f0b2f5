//! Images and blobs on their way into the pack: trimmed, cut to fit a page, and each kept once.

use super::numbers::{Ledger, Table, Wishes};
use crate::picture::{Decoded, Picture, Rect, check_size};
use crate::{Error, Result, limits};
use kineo_pack::{Image, MAX_PAGE_SIDE};
use std::collections::HashMap;
use std::path::Path;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed, xxh3_128, xxh3_128_with_seed};

/// How some pixels sit in the image that a game sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The image's untrimmed width and height.
    pub size: [u32; 2],
    /// Where the pixels' top left corner lies in it.
    pub offset: [u32; 2],
    /// The default anchor, as fractions of `size`.
    pub pivot: [f32; 2],
    /// Texels to one world unit.
    pub density: f32,
}

impl Framing {
    /// The pixels are the whole image, anchored at its centre.
    pub fn whole(width: u32, height: u32) -> Framing {
        Framing { size: [width, height], offset: [0, 0], pivot: [0.5, 0.5], density: 1.0 }
    }
}

/// Something that an asset needs at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Item {
    Image(u32),
    Blob(u32),
}

/// A rectangle that goes on a page.
#[derive(Clone)]
pub(super) enum Piece {
    Pixels(Picture),
    /// A lossy file that is a page by itself.
    Encoded {
        size: [u32; 2],
        extension: &'static str,
        bytes: Vec<u8>,
    },
}

#[derive(Clone)]
pub(super) struct StoredImage {
    pub framing: Framing,
    /// Each piece's number, and its offset in the untrimmed image.
    pub parts: Vec<(u32, [u32; 2])>,
}

impl Default for StoredImage {
    /// What a number that is not in use stands for.
    fn default() -> StoredImage {
        StoredImage { framing: Framing::whole(0, 0), parts: Vec::new() }
    }
}

#[derive(Clone, Default)]
pub(super) struct StoredBlob {
    pub bytes: Vec<u8>,
    /// Present if the blob is a file by itself.
    pub extension: Option<&'static str>,
}

#[derive(Clone, Default)]
pub(crate) struct Store {
    pub(super) pieces: Pieces,
    pub(super) images: Table<StoredImage>,
    pub(super) blobs: Table<StoredBlob>,
    pixels: u64,
    /// The hashes of what is being read, outermost first.
    sources: Vec<u64>,
}

/// Pieces numbered in order of arrival. One with a known hash keeps its first number.
#[derive(Clone, Default)]
pub(super) struct Pieces {
    pub values: Vec<Piece>,
    hashes: Vec<u128>,
    numbers: HashMap<u128, u32>,
}

impl Pieces {
    fn add(&mut self, hash: u128, piece: Piece) -> u32 {
        *self.numbers.entry(hash).or_insert_with(|| {
            self.values.push(piece);
            self.hashes.push(hash);
            self.values.len() as u32 - 1
        })
    }
}

impl Store {
    /// A store that numbers its images and its blobs as wished.
    pub fn new([images, blobs]: [Wishes; 2]) -> Store {
        Store { images: Table::new(images), blobs: Table::new(blobs), ..Store::default() }
    }

    /// The images and the blobs that were added.
    pub fn ledgers(&self) -> [&Ledger; 2] {
        [&self.images.ledger, &self.blobs.ledger]
    }

    /// Gives the pack at least this many rows, whether or not they are in use.
    pub fn reserve(&mut self, images: u32, blobs: u32) {
        self.images.reserve(images);
        self.blobs.reserve(blobs);
    }

    /// Says that what is added comes from this part of `file`, until [`leave`](Self::leave).
    pub fn enter(&mut self, file: &Path, part: &str) {
        self.sources.push(xxh3_64_with_seed(part.as_bytes(), xxh3_64(file.as_os_str().as_encoded_bytes())));
    }

    pub fn leave(&mut self) {
        self.sources.pop();
    }

    fn source(&self) -> u64 {
        self.sources.last().copied().unwrap_or(0)
    }

    pub fn add_blob(&mut self, bytes: Vec<u8>, extension: Option<&'static str>) -> u32 {
        let hash = xxh3_128_with_seed(&bytes, extension.is_some().into());
        self.blobs.add(self.source(), hash, StoredBlob { bytes, extension })
    }

    pub fn add_decoded(&mut self, Decoded { picture, page, .. }: Decoded) -> Result<Image> {
        let framing = Framing::whole(picture.width, picture.height);
        match page {
            Some((extension, bytes)) => {
                let piece = self
                    .pieces
                    .add(xxh3_128(&bytes), Piece::Encoded { size: framing.size, extension, bytes });
                Ok(self.number(StoredImage { framing, parts: vec![(piece, [0, 0])] }))
            }
            None => self.add_image(&picture, picture.bounds(), framing),
        }
    }

    pub fn add_image(&mut self, picture: &Picture, rect: Rect, framing: Framing) -> Result<Image> {
        picture.check(rect)?;
        check_framing(rect, framing)?;
        let mut parts = Vec::new();
        if let Some(solid) = solid_bounds(picture, rect) {
            // A transparent texel stays wherever there was one, so that filtering fades the edge as
            // it would in the untrimmed image.
            let (x, y) = (solid.x - rect.x + framing.offset[0], solid.y - rect.y + framing.offset[1]);
            let (left, top) = (x.saturating_sub(1), y.saturating_sub(1));
            let width = (x + solid.width + 1).min(framing.size[0]) - left;
            let height = (y + solid.height + 1).min(framing.size[1]) - top;
            let mut trimmed =
                Picture { width, height, pixels: vec![[0; 4]; width as usize * height as usize] };
            for row in 0..solid.height {
                let start = (y - top + row) as usize * width as usize + (x - left) as usize;
                for (to, from) in trimmed.pixels[start..].iter_mut().zip(picture.row(solid, row)) {
                    // Colours that cannot be seen would only cost bytes and hide duplicates.
                    *to = if from[3] == 0 { [0; 4] } else { *from };
                }
            }
            if width.max(height) <= MAX_PAGE_SIDE {
                parts.push((self.add_piece(trimmed)?, [left, top]));
            } else {
                for cell in page_cells(width, height).filter(|&cell| solid_bounds(&trimmed, cell).is_some()) {
                    parts.push((self.add_piece(trimmed.crop(cell)?)?, [left + cell.x, top + cell.y]));
                }
            }
        }
        Ok(self.number(StoredImage { framing, parts }))
    }

    fn add_piece(&mut self, picture: Picture) -> Result<u32> {
        let (known, area) = (self.pieces.values.len(), picture.bounds().area());
        if self.pixels + area > limits::TOTAL_PIXELS {
            let limit = limits::TOTAL_PIXELS / 1_000_000;
            return Err(Error::new(format!("the game's images pass the limit of {limit} million pixels"))
                .help("use fewer or smaller images"));
        }
        let hash = xxh3_128_with_seed(picture.pixels.as_flattened(), picture.width.into());
        let piece = self.pieces.add(hash, Piece::Pixels(picture));
        self.pixels += if piece as usize == known { area } else { 0 };
        Ok(piece)
    }

    fn number(&mut self, image: StoredImage) -> Image {
        let Framing { size, pivot, density, .. } = image.framing;
        let parts: Vec<_> =
            image.parts.iter().map(|&(piece, at)| (self.pieces.hashes[piece as usize], at)).collect();
        let hash = xxh3_128(&kineo_pack::encode(&(size, pivot, density, parts)));
        Image(self.images.add(self.source(), hash, image))
    }
}

fn check_framing(
    rect: Rect,
    Framing { size: [width, height], offset: [x, y], pivot, density }: Framing,
) -> Result<()> {
    check_size(width, height)?;
    let again = "export the file again";
    if x.saturating_add(rect.width) > width || y.saturating_add(rect.height) > height {
        let (across, down) = (rect.width, rect.height);
        let message = format!("the {across}x{down} pixels at {x},{y} leave their {width}x{height} frame");
        return Err(Error::new(message).help(again));
    }
    if !(density.is_normal() && density > 0.0 && pivot.iter().all(|value| value.is_finite())) {
        return Err(
            Error::new("a scale must be a positive number, and a pivot a pair of numbers").help(again)
        );
    }
    Ok(())
}

/// The smallest rectangle round the pixels of `rect` that can be seen.
fn solid_bounds(picture: &Picture, rect: Rect) -> Option<Rect> {
    let is_solid = |pixel: &[u8; 4]| pixel[3] != 0;
    let has_solid = |&row: &u32| picture.row(rect, row).iter().any(is_solid);
    let top = (0..rect.height).find(has_solid)?;
    let bottom = (top..rect.height).rfind(has_solid)? + 1;
    let (mut left, mut right) = (rect.width as usize, 0);
    for row in (top..bottom).map(|row| picture.row(rect, row)) {
        left = row[..left].iter().position(is_solid).unwrap_or(left);
        right += row[right..].iter().rposition(is_solid).map_or(0, |last| last + 1);
    }
    Some(Rect::new(rect.x + left as u32, rect.y + top, (right - left) as u32, bottom - top))
}

/// Cuts an area into rectangles that each fit a page.
fn page_cells(width: u32, height: u32) -> impl Iterator<Item = Rect> {
    let spans = |length: u32| {
        (0..length)
            .step_by(MAX_PAGE_SIDE as usize)
            .map(move |start| (start, MAX_PAGE_SIDE.min(length - start)))
    };
    spans(height)
        .flat_map(move |(y, down)| spans(width).map(move |(x, across)| Rect::new(x, y, across, down)))
}
