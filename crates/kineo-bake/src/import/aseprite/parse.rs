//! The chunks of an Aseprite file, as `docs/ase-file-specs.md` in Aseprite's source describes them.

use super::{Blend, Cel, Content, Frame, Layer, LayerKind, Sprite, TileBits, Tileset};
use crate::import::binary::Cursor;
use crate::import::sheet::{Contents, check_count};
use crate::picture::check_size;
use crate::{Error, Result, limits};
use kineo_pack::sheet::{Playback, Slice, SliceKey};
use std::collections::HashMap;
use std::rc::Rc;

const OLD_PALETTE: u16 = 0x0004;
const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const USER_DATA: u16 = 0x2020;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

struct Parser<'a> {
    sprite: Sprite<'a>,
    has_layer_opacity: bool,
    has_new_palette: bool,
    /// The groups round the last layer, outermost first, then that layer.
    ancestry: Vec<usize>,
    /// They may name frames that come later.
    tags: Vec<(String, [u32; 2], Playback)>,
    /// The frame being read.
    frame: Frame<'a>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Sprite<'_>> {
    let mut file = Cursor::new(bytes);
    let mut header = file.section(128)?;
    header.take(4)?;
    header.expect(&[0xe0, 0xa5], "this is not an Aseprite file")?;
    let frames = header.u16()?;
    let size = size(&mut header)?;
    check_size(size[0], size[1])?;
    let bytes_per_pixel = match header.u16()? {
        bits @ (8 | 16 | 32) => usize::from(bits / 8),
        _ => return Err(header.damaged("the colour depth is unknown")),
    };
    let flags = header.u32()?;
    let default_milliseconds = header.u16()?;
    header.take(8)?;
    let sprite = Sprite {
        size,
        bytes_per_pixel,
        transparent_index: header.u8()?,
        composes_groups: flags & 2 != 0,
        layers: Vec::new(),
        frames: Vec::new(),
        tilesets: HashMap::new(),
        contents: Contents::default(),
    };
    let mut parser = Parser {
        sprite,
        has_layer_opacity: flags & 1 != 0,
        has_new_palette: false,
        ancestry: Vec::new(),
        tags: Vec::new(),
        frame: Frame { cels: HashMap::new(), palette: Rc::new([[0, 0, 0, 255]; 256]) },
    };
    for _ in 0..frames {
        parser.read_frame(sized(&mut file)?, default_milliseconds)?;
    }
    for (name, range, playback) in parser.tags {
        parser.sprite.contents.add_tag(name, range, playback)?;
    }
    Ok(parser.sprite)
}

impl<'a> Parser<'a> {
    fn read_frame(&mut self, mut frame: Cursor<'a>, default_milliseconds: u16) -> Result<()> {
        frame.expect(&[0xfa, 0xf1], "a frame should start here")?;
        let (few_chunks, milliseconds) = (frame.u16()?, frame.u16()?);
        frame.take(2)?;
        let chunks = frame.u32()?;
        let mut last_kind = 0;
        for _ in 0..if chunks == 0 { few_chunks.into() } else { chunks } {
            let mut chunk = sized(&mut frame)?;
            let kind = chunk.u16()?;
            match kind {
                OLD_PALETTE | OLD_SIX_BIT_PALETTE if !self.has_new_palette => {
                    self.read_old_palette(chunk, kind)?
                }
                PALETTE => self.read_palette(chunk)?,
                LAYER => self.read_layer(chunk)?,
                CEL => self.read_cel(chunk)?,
                TAGS => self.read_tags(chunk)?,
                SLICE => self.sprite.contents.slices.push(slice(chunk)?),
                USER_DATA if last_kind == SLICE => {
                    if let (1, Some(slice)) = (chunk.u32()? & 1, self.sprite.contents.slices.last_mut()) {
                        slice.data = string(&mut chunk)?;
                    }
                }
                TILESET => self.read_tileset(chunk)?,
                // The rest are for the editor alone.
                _ => {}
            }
            last_kind = kind;
        }
        let next = Frame { cels: HashMap::new(), palette: self.frame.palette.clone() };
        self.sprite.frames.push(std::mem::replace(&mut self.frame, next));
        let milliseconds = if milliseconds == 0 { default_milliseconds } else { milliseconds };
        self.sprite.contents.frames.push((String::new(), milliseconds.into()));
        Ok(())
    }

    fn set_color(&mut self, index: usize, color: [u8; 4]) {
        // A palette may be longer than any pixel can index.
        if let Some(entry) = Rc::make_mut(&mut self.frame.palette).get_mut(index) {
            *entry = color;
        }
    }

    fn read_old_palette(&mut self, mut chunk: Cursor, kind: u16) -> Result<()> {
        let mut index = 0;
        for _ in 0..chunk.u16()? {
            index += usize::from(chunk.u8()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.u8()?.wrapping_sub(1) {
                let widen = |value: u8| if kind == OLD_PALETTE { value } else { value << 2 | value >> 4 };
                let [red, green, blue] = chunk.array()?.map(widen);
                self.set_color(index, [red, green, blue, 255]);
                index += 1;
            }
        }
        Ok(())
    }

    fn read_palette(&mut self, mut chunk: Cursor) -> Result<()> {
        self.has_new_palette = true;
        chunk.take(4)?;
        let (first, last) = (chunk.u32()?, chunk.u32()?);
        chunk.take(8)?;
        for index in first..=last {
            let has_name = chunk.u16()? & 1 != 0;
            self.set_color(index as usize, chunk.array()?);
            if has_name {
                string(&mut chunk)?;
            }
        }
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Cursor) -> Result<()> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        chunk.take(4)?;
        let (blend, opacity) = (chunk.u16()?, chunk.u8()?);
        chunk.take(3)?;
        let name = string(&mut chunk)?;
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: chunk.u32()? },
            _ => return Err(too_new(&format!("the layer {name:?} is of a kind"))),
        };
        let blend =
            Blend::numbered(blend).ok_or_else(|| too_new(&format!("the layer {name:?} has a blend mode")))?;
        if level > limits::NESTING {
            return Err(Error::new(format!("groups nest deeper than the limit of {}", limits::NESTING))
                .help("flatten them"));
        }
        let layers = &mut self.sprite.layers;
        self.ancestry.truncate(level);
        let parent = self.ancestry.last().copied();
        if self.ancestry.len() < level || parent.is_some_and(|parent| layers[parent].kind != LayerKind::Group)
        {
            return Err(chunk.damaged("a layer's group is missing"));
        }
        self.ancestry.push(layers.len());
        let is_background = flags & BACKGROUND != 0;
        layers.push(Layer {
            name,
            parent,
            kind,
            // A reference layer is something to trace over, and is never exported.
            is_visible: flags & (VISIBLE | REFERENCE) == VISIBLE,
            is_background,
            blend: if is_background { Blend::Normal } else { blend },
            opacity: if self.has_layer_opacity && !is_background { opacity } else { 255 },
        });
        check_count(layers.len(), "layers")
    }

    fn read_cel(&mut self, mut chunk: Cursor<'a>) -> Result<()> {
        let layer = usize::from(chunk.u16()?);
        let position = [chunk.i16()?.into(), chunk.i16()?.into()];
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        let content = match kind {
            0 | 2 => {
                Content { size: size(&mut chunk)?, bytes: chunk.rest, is_compressed: kind == 2, tiles: None }
            }
            1 => {
                let linked = self
                    .sprite
                    .frames
                    .get(usize::from(chunk.u16()?))
                    .and_then(|frame| frame.cels.get(&layer));
                linked.ok_or_else(|| chunk.damaged("a cel is linked to one that is missing"))?.content
            }
            3 => {
                let size = size(&mut chunk)?;
                let bits @ (8 | 16 | 32) = chunk.u16()? else {
                    return Err(too_new("a tilemap has a cell size"));
                };
                let [number, mirror_x, mirror_y, transpose] =
                    [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
                chunk.take(10)?;
                let tiles =
                    TileBits { bytes_per_tile: usize::from(bits / 8), number, mirror_x, mirror_y, transpose };
                Content { size, bytes: chunk.rest, is_compressed: true, tiles: Some(tiles) }
            }
            _ => return Err(too_new("a cel is of a kind")),
        };
        check_size(content.size[0], content.size[1])?;
        match (self.sprite.layers.get(layer).map(|layer| layer.kind), content.tiles) {
            (Some(LayerKind::Image), None) | (Some(LayerKind::Tilemap { .. }), Some(_)) => {}
            _ => return Err(chunk.damaged("a cel does not suit its layer")),
        }
        self.frame.cels.insert(layer, Cel { position, opacity, z_index, content });
        Ok(())
    }

    fn read_tags(&mut self, mut chunk: Cursor) -> Result<()> {
        let count = chunk.u16()?;
        chunk.take(8)?;
        for _ in 0..count {
            let range = [chunk.u16()?.into(), chunk.u16()?.into()];
            let (direction, passes) = (chunk.u8()?, chunk.u16()?.into());
            chunk.take(10)?;
            let playback = Playback {
                reverse: matches!(direction, 1 | 3),
                ping_pong: matches!(direction, 2 | 3),
                passes,
            };
            self.tags.push((string(&mut chunk)?, range, playback));
        }
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Cursor<'a>) -> Result<()> {
        const LINKS_TO_A_FILE: u32 = 1;
        const HOLDS_TILES: u32 = 2;
        const STARTS_EMPTY: u32 = 4;
        let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let tile_size = size(&mut chunk)?;
        check_size(tile_size[0], tile_size[1])?;
        if tile_size.contains(&0) {
            return Err(chunk.damaged("a tile has no size"));
        }
        chunk.take(16)?;
        let name = string(&mut chunk)?;
        chunk.take(if flags & LINKS_TO_A_FILE != 0 { 8 } else { 0 })?;
        let mut compressed = None;
        if flags & HOLDS_TILES != 0 {
            let length = chunk.u32()?;
            compressed = Some(chunk.take(length as usize)?);
        }
        self.sprite.tilesets.insert(
            id,
            Tileset { name, tile_size, count, starts_empty: flags & STARTS_EMPTY != 0, compressed },
        );
        Ok(())
    }
}

fn slice(mut chunk: Cursor) -> Result<Slice> {
    let (count, flags) = (chunk.u32()?, chunk.u32()?);
    chunk.take(4)?;
    let name = string(&mut chunk)?;
    let mut keys = Vec::new();
    let rect =
        |chunk: &mut Cursor| -> Result<_> { Ok([chunk.i32()?, chunk.i32()?, chunk.i32()?, chunk.i32()?]) };
    for _ in 0..count {
        keys.push(SliceKey {
            frame: chunk.u32()?,
            bounds: rect(&mut chunk)?,
            center: if flags & 1 != 0 { Some(rect(&mut chunk)?) } else { None },
            pivot: if flags & 2 != 0 { Some([chunk.i32()?, chunk.i32()?]) } else { None },
        });
    }
    Ok(Slice { name, data: String::new(), keys })
}

/// A frame or chunk, whose length counts its own four bytes.
fn sized<'a>(outer: &mut Cursor<'a>) -> Result<Cursor<'a>> {
    let length = outer.u32()?;
    outer.section(length.saturating_sub(4) as usize)
}

fn size(chunk: &mut Cursor) -> Result<[u32; 2]> {
    Ok([chunk.u16()?.into(), chunk.u16()?.into()])
}

fn string(chunk: &mut Cursor) -> Result<String> {
    let length = chunk.u16()?;
    Ok(String::from_utf8_lossy(chunk.take(length.into())?).into_owned())
}

fn too_new(what: &str) -> Error {
    Error::new(format!("{what} that is not supported"))
        .help("flatten that layer, or export a sprite sheet with JSON data")
}
