//! Writes the cells of an edited layer, in the encoding and the chunks that it was saved with.

use super::element::{Element, Value, edit};
use super::{Cells, Format};
use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use kineo_pack::map::{CellRange, Tile};
use std::collections::BTreeSet;
use std::fmt::Write;
use std::io::Read;

/// The side of a chunk, in a layer that has none yet.
const CHUNK_SIDE: i32 = 16;

pub(super) struct Encoder<'a> {
    pub format: Format,
    pub is_infinite: bool,
    pub newline: &'a str,
}

/// Before Tiled 0.10, a layer could start at another cell.
fn origin(layer: &Element) -> [i32; 2] {
    ["x", "y"].map(|name| layer.number(name).unwrap_or(0))
}

/// The cells that a chunk or a finite layer holds.
fn range(element: &Element, origin: [i32; 2], corner: [&str; 2]) -> CellRange {
    let add = |start: i32, name| start.saturating_add(element.number(name).unwrap_or(0));
    let min = [add(origin[0], corner[0]), add(origin[1], corner[1])];
    CellRange { min, max: [add(min[0], "width"), add(min[1], "height")] }
}

/// The cells that a layer of a finite map can save.
pub(super) fn finite_range(layer: &Element) -> CellRange {
    range(layer, origin(layer), ["startx", "starty"])
}

impl Encoder<'_> {
    /// Brings the layer's saved data up to date with its cells.
    pub fn store(&self, layer: &mut Element) {
        let (cells, whole, origin) =
            (layer.cells.take().unwrap_or_default(), finite_range(layer), origin(layer));
        let holder = match self.format {
            Format::Json => &mut *layer,
            Format::Xml if layer.child("data").is_some() => layer.child_or_insert("data", 0),
            Format::Xml => layer.child_or_insert("data", layer.children.len()).set_text("encoding", "csv"),
        };
        let [encoding, compression] =
            ["encoding", "compression"].map(|name| holder.text(name).map(str::to_owned));
        let put = |part: &mut Element, range: CellRange| {
            let width = (range.max[0] - range.min[0]).max(1) as usize;
            let value = self.encode(&cells.read(range), width, encoding.as_deref(), compression.as_deref());
            match self.format {
                Format::Xml => part.content = Some(value),
                Format::Json => _ = part.set("data", value),
            }
        };
        if !self.is_infinite && holder.child("chunk").is_none() {
            return put(holder, whole);
        }
        let mut covered = CellRange::default();
        cover(holder, &cells, origin);
        for chunk in holder.children.iter_mut().filter(|child| child.tag() == "chunk") {
            covered = covered.union(range(chunk, [0; 2], ["x", "y"]));
            let range = range(chunk, origin, ["x", "y"]);
            put(edit(chunk), range);
        }
        if self.format == Format::Json {
            if !matches!(layer.field("chunks"), Some(Value::Nested(_))) {
                layer.unset("data").set("chunks", Value::Nested(None));
            }
            if self.is_infinite {
                let CellRange { min, max } = covered;
                layer.set_number("startx", min[0]).set_number("starty", min[1]);
                layer.set_number("width", max[0] - min[0]).set_number("height", max[1] - min[1]);
            }
        }
    }

    fn encode(
        &self,
        tiles: &[Tile],
        width: usize,
        encoding: Option<&str>,
        compression: Option<&str>,
    ) -> Value {
        let (newline, is_xml) = (self.newline, self.format == Format::Xml);
        let mut text = String::new();
        match encoding.map(str::trim) {
            Some("base64") => {
                let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.bits().to_le_bytes()).collect();
                let digits = base64::prelude::BASE64_STANDARD.encode(compress(bytes, compression));
                text =
                    if is_xml { format!("{newline}   {digits}{newline}  ") } else { format!("\"{digits}\"") };
            }
            None if is_xml => {
                for tile in tiles {
                    _ = match tile.bits() {
                        0 => write!(text, "{newline}   <tile/>"),
                        bits => write!(text, "{newline}   <tile gid=\"{bits}\"/>"),
                    };
                }
                text.extend([newline, "  "]);
            }
            _ => {
                text.push_str(if is_xml { newline } else { "[" });
                for (slot, tile) in tiles.iter().enumerate() {
                    match (slot, is_xml) {
                        (0, _) => {}
                        (_, true) if slot % width == 0 => text.extend([",", newline]),
                        (_, true) => text.push(','),
                        (_, false) => text.push_str(", "),
                    }
                    _ = write!(text, "{}", tile.bits());
                }
                text.push_str(if is_xml { newline } else { "]" });
            }
        }
        Value::Raw(text.into())
    }
}

/// Drops the chunks that have become empty, and adds one wherever a tile lies in none.
fn cover(holder: &mut Element, cells: &Cells, origin: [i32; 2]) {
    let range_of = |chunk: &Element| range(chunk, origin, ["x", "y"]);
    let size = ["width", "height"].map(|name| {
        holder
            .child("chunk")
            .and_then(|chunk| chunk.number(name))
            .filter(|&side| side > 0)
            .unwrap_or(CHUNK_SIDE)
    });
    let is_blank = |chunk: &Element| cells.read(range_of(chunk)).iter().all(|&tile| tile == Tile::EMPTY);
    holder.children.retain(|child| child.tag() != "chunk" || !is_blank(child));
    let saved: BTreeSet<_> = holder.all("chunk").map(range_of).map(|range| (range.min, range.max)).collect();
    // By row, then column, as Tiled saves them.
    let corners: BTreeSet<[i32; 2]> = cells
        .iter()
        .map(|(cell, _)| [1, 0].map(|axis| cell[axis] - (cell[axis] - origin[axis]).rem_euclid(size[axis])))
        .collect();
    for [y, x] in corners.into_iter().filter(|&[y, x]| !saved.contains(&([x, y], [x + size[0], y + size[1]])))
    {
        let mut chunk = Element::new("chunk");
        chunk.set_number("x", x - origin[0]).set_number("y", y - origin[1]);
        chunk.set_number("width", size[0]).set_number("height", size[1]);
        holder.children.push(chunk.into());
    }
}

fn compress(bytes: Vec<u8>, compression: Option<&str>) -> Vec<u8> {
    let mut packed = Vec::new();
    let done = match compression.map(str::trim) {
        Some("zlib") => ZlibEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut packed),
        Some("gzip") => GzEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut packed),
        Some("zstd") => {
            return ruzstd::encoding::compress_to_vec(
                &bytes[..],
                ruzstd::encoding::CompressionLevel::Fastest,
            );
        }
        _ => return bytes,
    };
    done.expect("reading from memory cannot fail");
    packed
}
