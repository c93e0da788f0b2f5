//! Draws a page and encodes it as a small PNG.

use crate::picture::Picture;
use png::{BitDepth, ColorType, DeflateCompression, Filter};
use std::collections::HashMap;

/// Draws pieces at their places, each with its edge repeated one texel outwards.
pub(super) fn compose([width, height]: [u32; 2], pieces: &[(&Picture, [u32; 2])]) -> Picture {
    let mut page = Picture { width, height, pixels: vec![[0; 4]; width as usize * height as usize] };
    let at = |x: u32, y: u32| y as usize * width as usize + x as usize;
    for &(piece, [x, y]) in pieces {
        page.paste(piece, x, y);
        let (left, right) = (x.saturating_sub(1), (x + piece.width).min(width - 1));
        let (top, bottom) = (y.saturating_sub(1), (y + piece.height).min(height - 1));
        let (last_x, last_y) = (x + piece.width - 1, y + piece.height - 1);
        for row in y..=last_y {
            page.pixels[at(left, row)] = page.pixels[at(x, row)];
            page.pixels[at(right, row)] = page.pixels[at(last_x, row)];
        }
        page.pixels.copy_within(at(left, y)..=at(right, y), at(left, top));
        page.pixels.copy_within(at(left, last_y)..=at(right, last_y), at(left, bottom));
    }
    page
}

/// What matters most about a page's file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Encoding {
    /// The smallest of a few lossless encodings. Large pages get less effort for each pixel.
    Small,
    /// For a game that is waiting for it.
    Quick,
}

pub(super) fn encode(page: &Picture, encoding: Encoding) -> Vec<u8> {
    const SMALL_PAGE: usize = 512 * 512;
    let (width, height) = (page.width, page.height);
    if encoding == Encoding::Quick {
        let plain = Samples {
            color: ColorType::Rgba,
            depth: BitDepth::Eight,
            palette: Vec::new(),
            bytes: Vec::new(),
        };
        return plain.write(
            page.pixels.as_flattened(),
            width,
            height,
            Filter::Up,
            DeflateCompression::FdeflateUltraFast,
        );
    }
    let samples = Samples::indexed(page).unwrap_or_else(|| Samples::direct(page));
    // Filters help painted art and harm pixel art, so a band from the middle is tried both ways.
    let row = samples.bytes.len() / height as usize;
    let rows = (SMALL_PAGE as u32 / 2 / width).min(height);
    let band = &samples.bytes[((height - rows) / 2) as usize * row..][..rows as usize * row];
    let trial = |filter| samples.write(band, width, rows, filter, DeflateCompression::Level(4)).len();
    let filter =
        if trial(Filter::NoFilter) <= trial(Filter::Adaptive) { Filter::NoFilter } else { Filter::Adaptive };
    let level = if page.pixels.len() <= SMALL_PAGE { 9 } else { 6 };
    samples.write(&samples.bytes, width, height, filter, DeflateCompression::Level(level))
}

/// Pixels in one of PNG's colour types.
struct Samples {
    color: ColorType,
    depth: BitDepth,
    palette: Vec<[u8; 4]>,
    bytes: Vec<u8>,
}

impl Samples {
    /// None if the page has more than 256 colours.
    fn indexed(page: &Picture) -> Option<Samples> {
        let mut numbers = HashMap::new();
        let mut palette = Vec::new();
        let mut bytes = Vec::with_capacity(page.pixels.len());
        for run in page.pixels.chunk_by(|a, b| a == b) {
            let number = *numbers.entry(u32::from_ne_bytes(run[0])).or_insert_with(|| {
                palette.push(run[0]);
                palette.len() - 1
            });
            bytes.resize(bytes.len() + run.len(), u8::try_from(number).ok()?);
        }
        let mut depth = BitDepth::Eight;
        if palette.len() <= 16 {
            let pairs = bytes.chunks(page.width as usize).flat_map(|row| row.chunks(2));
            bytes = pairs.map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect();
            depth = BitDepth::Four;
        }
        Some(Samples { color: ColorType::Indexed, depth, palette, bytes })
    }

    fn direct(page: &Picture) -> Samples {
        let pixels = &page.pixels;
        let (color, bytes) = if pixels.iter().all(|pixel| pixel[3] == 255) {
            (
                ColorType::Rgb,
                pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>().into_flattened(),
            )
        } else if pixels.iter().all(|&[r, g, b, _]| r == g && g == b) {
            (
                ColorType::GrayscaleAlpha,
                pixels.iter().map(|&[r, .., a]| [r, a]).collect::<Vec<_>>().into_flattened(),
            )
        } else {
            (ColorType::Rgba, pixels.as_flattened().to_vec())
        };
        Samples { color, depth: BitDepth::Eight, palette: Vec::new(), bytes }
    }

    fn write(
        &self,
        rows: &[u8],
        width: u32,
        height: u32,
        filter: Filter,
        effort: DeflateCompression,
    ) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(self.color);
        encoder.set_depth(self.depth);
        encoder.set_deflate_compression(effort);
        encoder.set_filter(filter);
        if self.color == ColorType::Indexed {
            encoder.set_palette(self.palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
            if let Some(last) = self.palette.iter().rposition(|color| color[3] != 255) {
                encoder.set_trns(self.palette[..=last].iter().map(|color| color[3]).collect::<Vec<_>>());
            }
        }
        let write = |mut writer: png::Writer<_>| writer.write_image_data(rows).and_then(|()| writer.finish());
        encoder
            .write_header()
            .and_then(write)
            .expect("the samples match the header, and a Vec takes any write");
        file
    }
}
