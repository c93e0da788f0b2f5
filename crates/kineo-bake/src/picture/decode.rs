//! PNG, JPEG and WebP to RGBA.

use super::{Picture, check_size, lossy};
use crate::error::contain;
use crate::{Error, Result};
use std::fmt::Display;
use std::io::Cursor;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

/// What an image file holds.
pub(crate) struct Decoded {
    pub picture: Picture,
    pub is_lossy: bool,
    /// The extension and bytes of a lossy file that can be a page as it is.
    pub page: Option<(&'static str, Vec<u8>)>,
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Decoded> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => contain(|| png(bytes)),
        [0xff, 0xd8, ..] => contain(|| jpeg(bytes)),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => contain(|| webp(bytes)),
        [_, _, _, _, 0xe0, 0xa5, ..] => {
            Ok(Decoded { picture: crate::import::aseprite::first_frame(bytes)?, is_lossy: false, page: None })
        }
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Err(Error::new("this is a Git LFS pointer, not an image").help("run `git lfs pull`"))
        }
        _ => Err(Error::new("this is not a PNG, JPEG or WebP image").help("export it as PNG")),
    }
}

fn damaged(format: &str, why: impl Display) -> Error {
    let why = why.to_string();
    Error::new(format!("the {format} image is damaged or cut off: {}", why.trim_end()))
        .help("export it again")
}

fn png(bytes: &[u8]) -> Result<Decoded> {
    let damaged = |why| damaged("PNG", why);
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let channels = reader.output_color_type().0.samples();
    let mut samples = vec![0; width as usize * height as usize * channels];
    reader.next_frame(&mut samples).map_err(damaged)?;
    let picture = Picture::from_samples(width, height, &samples, channels);
    Ok(Decoded {
        picture: upright(picture, orientation(reader.info().exif_metadata.as_deref())),
        is_lossy: false,
        page: None,
    })
}

fn jpeg(bytes: &[u8]) -> Result<Decoded> {
    let damaged = |why| damaged("JPEG", why);
    let side = usize::from(u16::MAX);
    let options = DecoderOptions::default().set_strict_mode(true).set_max_width(side).set_max_height(side);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) =
        decoder.dimensions().map_or((0, 0), |(width, height)| (width as u32, height as u32));
    check_size(width, height)?;
    let samples = decoder.decode().map_err(damaged)?;
    let channels = decoder.output_colorspace().map_or(3, |space| space.num_components());
    let orientation = orientation(decoder.exif().map(Vec::as_slice));
    // Decoders disagree about CMYK.
    let is_plain = matches!(decoder.input_colorspace(), Some(ColorSpace::YCbCr | ColorSpace::Luma));
    let bare =
        (is_plain && suits_a_page(width, height, orientation)).then(|| lossy::bare_jpeg(bytes)).flatten();
    let picture = upright(Picture::from_samples(width, height, &samples, channels), orientation);
    Ok(Decoded { picture, is_lossy: true, page: bare.map(|bytes| ("jpg", bytes)) })
}

fn webp(bytes: &[u8]) -> Result<Decoded> {
    let damaged = |why| damaged("WebP", why);
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    decoder.set_memory_limit(bytes.len());
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if decoder.is_animated() {
        return Err(Error::new("animated WebP is not supported").help("export the frames as a sprite sheet"));
    }
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut samples = vec![0; width as usize * height as usize * channels];
    decoder.read_image(&mut samples).map_err(damaged)?;
    let orientation = orientation(decoder.exif_metadata().map_err(damaged)?.as_deref());
    let is_lossy = decoder.is_lossy();
    let bare =
        (is_lossy && suits_a_page(width, height, orientation)).then(|| lossy::bare_webp(bytes)).flatten();
    let picture = upright(Picture::from_samples(width, height, &samples, channels), orientation);
    Ok(Decoded { picture, is_lossy, page: bare.map(|bytes| ("webp", bytes)) })
}

/// A small image joins an atlas instead, where it costs no request and breaks no batch.
fn suits_a_page(width: u32, height: u32, orientation: u32) -> bool {
    orientation == UPRIGHT && width.max(height) <= kineo_pack::MAX_PAGE_SIDE && width * height >= 128 * 128
}

const UPRIGHT: u32 = 1;

/// The orientation tag of EXIF data, from 1 to 8.
fn orientation(exif: Option<&[u8]>) -> u32 {
    const ORIENTATION_TAG: u32 = 0x112;
    let find = |exif: &[u8]| {
        let tiff = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
        let number = |at: usize, length: usize| {
            let bytes = tiff.get(at..at.checked_add(length)?)?.iter();
            let push = |sum: u32, &byte: &u8| sum << 8 | u32::from(byte);
            Some(if tiff.starts_with(b"II") { bytes.rev().fold(0, push) } else { bytes.fold(0, push) })
        };
        let table = number(4, 4)? as usize;
        let mut entries = (0..number(table, 2)? as usize).map(|entry| table + 2 + 12 * entry);
        number(entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))? + 8, 2)
    };
    exif.and_then(find).filter(|value| (1..=8).contains(value)).unwrap_or(UPRIGHT)
}

fn upright(picture: Picture, orientation: u32) -> Picture {
    match orientation {
        UPRIGHT => picture,
        turn => picture.flipped(turn >= 5, matches!(turn, 2 | 3 | 6 | 7), matches!(turn, 3 | 4 | 7 | 8)),
    }
}
