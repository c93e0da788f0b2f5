//! Draws a frame's cels over one another.

use super::{Blend, Cel, Content, LayerKind, Sprite, TileBits, Tileset};
use crate::importer::{Compression, Framing, Picture, Rect, decompress};
use crate::{Error, Result, limits};
use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

pub(super) struct Flattener<'a> {
    sprite: &'a Sprite<'a>,
    /// For each layer.
    shown: Vec<bool>,
    /// The bytes of each tileset that has been unpacked.
    tiles: HashMap<u32, Vec<u8>>,
}

/// The part of a frame that has cels on it.
struct Canvas {
    picture: Picture,
    origin: [i64; 2],
}

impl<'a> Flattener<'a> {
    pub fn new(sprite: &'a Sprite<'a>, shown: Vec<bool>) -> Flattener<'a> {
        Flattener { sprite, shown, tiles: HashMap::new() }
    }

    /// About how many pixels flattening `frame` touches.
    pub fn cost(&self, frame: u32) -> u64 {
        let cels = self
            .cels(frame)
            .map(|(layer, cel)| self.extent(layer, cel).map(i64::unsigned_abs).iter().product());
        let canvases = 1 + self.drawn(frame).len() - self.cels(frame).count();
        cels.fold(self.bounds(frame).area() * canvases as u64, u64::saturating_add)
    }

    pub fn flatten(&mut self, frame: u32) -> Result<(Picture, Framing)> {
        let bounds = self.bounds(frame);
        let mut members = HashMap::<_, Vec<usize>>::new();
        for layer in self.drawn(frame) {
            members.entry(self.group_of(layer)).or_default().push(layer);
        }
        let picture = self.draw_group(frame, None, &members, bounds)?;
        let [width, height] = self.sprite.size;
        Ok((picture, Framing { offset: [bounds.x, bounds.y], ..Framing::whole(width, height) }))
    }

    fn cels(&self, frame: u32) -> impl Iterator<Item = (usize, &'a Cel<'a>)> {
        let cels = self.sprite.frames[frame as usize].cels.iter();
        cels.map(|(&layer, cel)| (layer, cel)).filter(|&(layer, _)| self.shown[layer])
    }

    /// The group that `layer` is flattened into, if it is not drawn straight on the frame.
    fn group_of(&self, layer: usize) -> Option<usize> {
        self.sprite.layers[layer].parent.filter(|_| self.sprite.composes_groups)
    }

    /// The layers that have cels in `frame`, and the groups that they are flattened into.
    fn drawn(&self, frame: u32) -> BTreeSet<usize> {
        let upwards = |(layer, _)| std::iter::successors(Some(layer), |&layer| self.group_of(layer));
        self.cels(frame).flat_map(upwards).collect()
    }

    /// A cel's size in pixels.
    fn extent(&self, layer: usize, cel: &Cel) -> [i64; 2] {
        let unit = self.tileset(layer).map_or([1, 1], |(_, tileset)| tileset.tile_size);
        [0, 1].map(|axis| i64::from(cel.content.size[axis]) * i64::from(unit[axis]))
    }

    fn tileset(&self, layer: usize) -> Option<(u32, &'a Tileset<'a>)> {
        let LayerKind::Tilemap { tileset } = self.sprite.layers[layer].kind else { return None };
        Some((tileset, self.sprite.tilesets.get(&tileset)?))
    }

    fn bounds(&self, frame: u32) -> Rect {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let clip = |edge: i64| edge.clamp(0, self.sprite.size[axis].into()) as u32;
            let start = self.cels(frame).map(|(_, cel)| clip(cel.position[axis].into())).min().unwrap_or(0);
            let ends = self
                .cels(frame)
                .map(|(layer, cel)| clip(i64::from(cel.position[axis]) + self.extent(layer, cel)[axis]));
            (start, ends.max().unwrap_or(0) - start)
        });
        Rect::new(x, y, width, height)
    }

    fn draw_group(
        &mut self,
        frame: u32,
        group: Option<usize>,
        members: &HashMap<Option<usize>, Vec<usize>>,
        bounds: Rect,
    ) -> Result<Picture> {
        let sprite = self.sprite;
        let cels = &sprite.frames[frame as usize].cels;
        let mut order = members.get(&group).cloned().unwrap_or_default();
        order.sort_by_key(|layer| {
            let z_index = cels.get(layer).map_or(0, |cel| i64::from(cel.z_index));
            (*layer as i64 + z_index, z_index)
        });
        let origin = [bounds.x.into(), bounds.y.into()];
        let mut canvas = Canvas { picture: Picture::blank(bounds.width, bounds.height)?, origin };
        for number in order {
            let layer = &sprite.layers[number];
            let Some(cel) = cels.get(&number) else {
                let inner = self.draw_group(frame, Some(number), members, bounds)?;
                canvas.draw(&inner, origin, layer.blend, layer.opacity);
                continue;
            };
            let opacity = super::blend::scale(cel.opacity, layer.opacity);
            let position = cel.position.map(i64::from);
            match cel.content.tiles {
                None => {
                    let bytes = unpack(&cel.content, sprite.bytes_per_pixel)?;
                    canvas.draw(
                        &self.colors(&bytes, cel.content.size, frame, number),
                        position,
                        layer.blend,
                        opacity,
                    );
                }
                Some(bits) => self.each_tile(frame, number, &cel.content, bits, |tile, [x, y]| {
                    canvas.draw(tile, [position[0] + x, position[1] + y], layer.blend, opacity);
                })?,
            }
        }
        Ok(canvas.picture)
    }

    /// Calls `draw` with each tile of a tilemap cel, and its place in the cel.
    fn each_tile(
        &mut self,
        frame: u32,
        layer: usize,
        content: &Content,
        bits: TileBits,
        mut draw: impl FnMut(&Picture, [i64; 2]),
    ) -> Result<()> {
        let name = &self.sprite.layers[layer].name;
        let lacks =
            |what| Error::new(format!("the tilemap {name:?} uses a {what} that is missing")).help(SAVE_AGAIN);
        let (id, tileset) = self.tileset(layer).ok_or_else(|| lacks("tileset"))?;
        let [width, height] = tileset.tile_size;
        let tile_bytes = (width * height) as usize * self.sprite.bytes_per_pixel;
        if let Entry::Vacant(entry) = self.tiles.entry(id) {
            let compressed = tileset.compressed.ok_or_else(|| {
                Error::new(format!(
                    "the tileset {:?} is kept in another file, which is not supported",
                    tileset.name
                ))
                .help("convert the tilemap to an ordinary layer")
            })?;
            entry.insert(inflate(compressed, tile_bytes.saturating_mul(tileset.count as usize))?);
        }
        for (at, cell) in (0..).zip(unpack(content, bits.bytes_per_tile)?.chunks(bits.bytes_per_tile)) {
            let cell = cell.iter().rfold(0, |sum, &byte| sum << 8 | u32::from(byte));
            let number = cell & bits.number;
            if number == if tileset.starts_empty { 0 } else { bits.number } {
                continue;
            }
            let bytes =
                self.tiles[&id].chunks(tile_bytes).nth(number as usize).ok_or_else(|| lacks("tile"))?;
            let has = |bit: u32| cell & bit != 0;
            let tile = self.colors(bytes, tileset.tile_size, frame, layer);
            let tile = tile.flipped(has(bits.transpose), has(bits.mirror_x), has(bits.mirror_y));
            let tile = tile.crop(Rect::new(0, 0, tile.width.min(width), tile.height.min(height)))?;
            draw(&tile, [at % content.size[0] * width, at / content.size[0] * height].map(i64::from));
        }
        Ok(())
    }

    fn colors(&self, bytes: &[u8], [width, height]: [u32; 2], frame: u32, layer: usize) -> Picture {
        let sprite = self.sprite;
        if sprite.bytes_per_pixel > 1 {
            return Picture::from_samples(width, height, bytes, sprite.bytes_per_pixel);
        }
        let palette = &sprite.frames[frame as usize].palette;
        let clear = (!sprite.layers[layer].is_background).then_some(sprite.transparent_index);
        let color = |&index: &u8| if Some(index) == clear { [0; 4] } else { palette[usize::from(index)] };
        Picture { width, height, pixels: bytes.iter().map(color).collect() }
    }
}

impl Canvas {
    fn draw(&mut self, source: &Picture, position: [i64; 2], blend: Blend, opacity: u8) {
        let [x, y] = [position[0] - self.origin[0], position[1] - self.origin[1]];
        let (width, height) = (i64::from(self.picture.width), i64::from(self.picture.height));
        let (left, right) = (x.max(0), width.min(x + i64::from(source.width)));
        for row in (y.max(0)..height.min(y + i64::from(source.height))).filter(|_| left < right) {
            let above = &source.row(source.bounds(), (row - y) as u32)[(left - x) as usize..];
            let below =
                &mut self.picture.pixels[(row * width + left) as usize..(row * width + right) as usize];
            for (below, &above) in below.iter_mut().zip(above) {
                *below = blend.apply(*below, above, opacity);
            }
        }
    }
}

const SAVE_AGAIN: &str = "save the file again from Aseprite";

/// Exactly the bytes of a cel's pixels or tiles.
fn unpack(content: &Content, bytes_each: usize) -> Result<Vec<u8>> {
    let length = (content.size[0] * content.size[1]) as usize * bytes_each;
    if content.is_compressed {
        return inflate(content.bytes, length);
    }
    content.bytes.get(..length).map(<[u8]>::to_vec).ok_or_else(cut_off)
}

fn inflate(compressed: &[u8], length: usize) -> Result<Vec<u8>> {
    if length > limits::UNPACKED_BYTES {
        let limit = limits::UNPACKED_BYTES >> 20;
        return Err(
            Error::new(format!("a tileset is larger than the limit of {limit} MiB")).help("use fewer tiles")
        );
    }
    Some(decompress(compressed, Compression::Zlib, length)?)
        .filter(|bytes| bytes.len() == length)
        .ok_or_else(cut_off)
}

fn cut_off() -> Error {
    Error::new("a cel or tileset has too few pixels").help(SAVE_AGAIN)
}
