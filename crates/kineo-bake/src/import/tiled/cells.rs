//! The data of tile layers, in every encoding.

use super::element::Element;
use super::tileset::Tilesets;
use crate::Result;
use crate::import::map::cell_range;
use crate::importer::{Compression, decompress};
use base64::Engine;
use kineo_pack::map::{CellRange, Cells, Tile};

/// Tiled measures an infinite map in squares of this many cells, however it saves them.
const EDITOR_CHUNK: i32 = 16;

/// The elements that hold the cells of `layer`, with the cells that each claims to hold.
pub(super) fn parts<'e, 'a>(layer: &'e Element<'a>) -> Result<Vec<(&'e Element<'a>, CellRange)>> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let corner = |element: &Element, [x, y]: [&str; 2]| -> Result<[i32; 2]> {
        Ok([element.get(x)?.unwrap_or(0), element.get(y)?.unwrap_or(0)])
    };
    let origin = corner(layer, ["x", "y"])?;
    let range = |element: &Element, names| {
        let [x, y] = corner(element, names)?;
        let corner = [origin[0].saturating_add(x), origin[1].saturating_add(y)];
        element.blame(cell_range(corner, [element.require("width")?, element.require("height")?]))
    };
    if data.child("chunk").is_some() {
        let mut parts = data
            .all("chunk")
            .map(|chunk| Ok((chunk, range(chunk, ["x", "y"])?)))
            .collect::<Result<Vec<_>>>()?;
        // In this order, each write adds to the end of the store.
        parts.sort_by_key(|(_, range)| (range.min[1], range.min[0]));
        Ok(parts)
    } else if data.children.is_empty() && data.content.trim().is_empty() {
        Ok(Vec::new())
    } else {
        Ok(vec![(data, range(layer, ["startx", "starty"])?)])
    }
}

pub(super) fn area(range: CellRange) -> usize {
    (range.max[0] - range.min[0]) as usize * (range.max[1] - range.min[1]) as usize
}

/// The cells of `layer`, each of which is empty or in one of `tilesets`.
pub(super) fn read(layer: &Element, tilesets: &Tilesets) -> Result<Cells> {
    let cells = decode(layer)?;
    let is_unknown =
        |bits: u32| !Tile::from_bits(bits).is_empty() && tilesets.find(Tile::from_bits(bits)).is_none();
    if cells.palette().any(is_unknown)
        && let Some(([x, y], bits)) = cells.iter().find(|&(_, bits)| is_unknown(bits))
    {
        return Err(tilesets.unknown(layer, Tile::from_bits(bits), &format!("cell {x},{y}")));
    }
    Ok(cells)
}

/// The cells of `layer`, whatever they hold.
pub(super) fn decode(layer: &Element) -> Result<Cells> {
    let mut cells = Cells::default();
    let Some(data) = layer.child("data") else { return Ok(cells) };
    for (part, range) in parts(layer)? {
        let count = area(range);
        let values = match data.choice("encoding", &[("csv", true), ("base64", false)])? {
            Some(true) => csv(part, count)?,
            Some(false) => {
                let bytes = unpack(data, part, 4 * count)?;
                let (values, rest) = bytes.as_chunks();
                if !rest.is_empty() {
                    return Err(part.error("the layer's data ends in the middle of a cell"));
                }
                values.iter().map(|&value| u32::from_le_bytes(value)).collect()
            }
            None => part.all("tile").map(|tile| Ok(tile.get("gid")?.unwrap_or(0))).collect::<Result<_>>()?,
        };
        let [width, height] = [0, 1].map(|axis| range.max[axis] - range.min[axis]);
        if values.len() != count {
            return Err(part.error(format!(
                "{width}x{height} cells need {count} tiles, but there are {}",
                values.len()
            )));
        }
        cells.write(range.min, width as usize, &values);
    }
    Ok(cells)
}

/// The cells that Tiled counts as the extent of an infinite layer.
pub(super) fn extent(cells: &Cells) -> CellRange {
    let squares = cells.iter().map(|(cell, _)| cell.map(|coordinate| coordinate & -EDITOR_CHUNK));
    let ranges = squares.map(|min| CellRange { min, max: min.map(|coordinate| coordinate + EDITOR_CHUNK) });
    ranges.fold(CellRange::default(), CellRange::union)
}

/// Decodes the base64 in `part` and decompresses it as `data` says, to at most `limit` bytes.
pub(super) fn unpack(data: &Element, part: &Element, limit: usize) -> Result<Vec<u8>> {
    let compressions =
        [("zlib", Compression::Zlib), ("gzip", Compression::Gzip), ("zstd", Compression::Zstd)];
    let compression = data.choice("compression", &compressions)?;
    let digits: String = part.content.split_ascii_whitespace().collect();
    let bytes = base64::prelude::BASE64_STANDARD_NO_PAD
        .decode(digits.trim_end_matches('='))
        .map_err(|why| part.error(format!("the data is not valid base64: {why}")))?;
    match compression {
        Some(compression) => part.blame(decompress(&bytes, compression, limit)),
        None => Ok(bytes),
    }
}

/// A hand-written loop, since a large map has tens of millions of these numbers.
fn csv(part: &Element, count: usize) -> Result<Vec<u32>> {
    let text = part.content.trim();
    let mut values = Vec::with_capacity(count.min(text.len()));
    let invalid = |index: usize| {
        part.error(format!("tile {} of this data is not a number from 0 to {}", index + 1, u32::MAX))
    };
    let (mut value, mut has_digits, mut has_ended) = (0_u64, false, false);
    for &byte in text.as_bytes() {
        match byte {
            b'0'..=b'9' if !has_ended => {
                value = value * 10 + u64::from(byte - b'0');
                has_digits = true;
                if value > u64::from(u32::MAX) {
                    return Err(invalid(values.len()));
                }
            }
            b',' if has_digits => {
                values.push(value as u32);
                (value, has_digits, has_ended) = (0, false, false);
            }
            b' ' | b'\t' | b'\n' | b'\r' => has_ended = has_digits,
            _ => return Err(invalid(values.len())),
        }
    }
    values.extend(has_digits.then_some(value as u32));
    Ok(values)
}
