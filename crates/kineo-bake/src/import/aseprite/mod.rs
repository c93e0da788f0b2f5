//! Aseprite's own files, flattened as the editor shows them.

mod blend;
mod flatten;
mod parse;

use super::sheet::{self, Contents};
use crate::importer::{Importer, Picture};
use crate::{Asset, Error, Result};
use blend::Blend;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

struct Sprite<'a> {
    size: [u32; 2],
    /// 1 for indexed colour, 2 for grey and alpha, 4 for RGBA.
    bytes_per_pixel: usize,
    /// The index that is see-through everywhere but on the background layer.
    transparent_index: u8,
    /// Whether a group is flattened first, then drawn with its own opacity and blend mode.
    composes_groups: bool,
    /// From the bottom up, each group before its members.
    layers: Vec<Layer>,
    frames: Vec<Frame<'a>>,
    tilesets: HashMap<u32, Tileset<'a>>,
    contents: Contents,
}

struct Layer {
    name: String,
    parent: Option<usize>,
    kind: LayerKind,
    is_visible: bool,
    is_background: bool,
    blend: Blend,
    opacity: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

struct Frame<'a> {
    /// By layer.
    cels: HashMap<usize, Cel<'a>>,
    palette: Rc<[[u8; 4]; 256]>,
}

#[derive(Clone, Copy)]
struct Cel<'a> {
    position: [i32; 2],
    opacity: u8,
    /// How many layers up it is drawn.
    z_index: i16,
    content: Content<'a>,
}

/// Pixels or tiles, still packed.
#[derive(Clone, Copy)]
struct Content<'a> {
    /// In pixels, or in tiles.
    size: [u32; 2],
    bytes: &'a [u8],
    is_compressed: bool,
    tiles: Option<TileBits>,
}

/// Which bits of a tilemap's cell mean what.
#[derive(Clone, Copy)]
struct TileBits {
    bytes_per_tile: usize,
    number: u32,
    mirror_x: u32,
    mirror_y: u32,
    transpose: u32,
}

struct Tileset<'a> {
    name: String,
    tile_size: [u32; 2],
    count: u32,
    /// Whether tile 0 stands for no tile.
    starts_empty: bool,
    /// The tiles, one under another. None if they are in another file.
    compressed: Option<&'a [u8]>,
}

/// The selector is a tag or `frame=N`, then any number of `layer=NAME`, joined by commas.
pub(super) fn import(cx: &mut Importer, file: &Path, selector: Option<&str>) -> Result<Asset> {
    let bytes = cx.bytes(file)?;
    let sprite = parse::parse(&bytes)?;
    let selector = format!(",{}", selector.unwrap_or_default());
    let mut parts = selector.split(",layer=");
    let choice = sprite
        .contents
        .choose(parts.next().and_then(|part| part.strip_prefix(',')).filter(|part| !part.is_empty()))?;
    let mut flattener = flatten::Flattener::new(&sprite, sprite.shown_layers(&parts.collect::<Vec<_>>())?);
    let frames = sprite.contents.frames_of(&choice);
    sheet::check_pixels(frames.iter().map(|&frame| flattener.cost(frame)))?;
    let images = frames.iter().map(|&frame| {
        let (picture, framing) = flattener.flatten(frame)?;
        cx.add_framed(&picture, picture.bounds(), framing)
    });
    let images = images.collect::<Result<_>>()?;
    sprite.contents.ship(cx, &choice, images)
}

/// What a map editor shows when it is given this file as an image.
pub(crate) fn first_frame(bytes: &[u8]) -> Result<Picture> {
    let sprite = parse::parse(bytes)?;
    if sprite.frames.is_empty() {
        return Err(Error::new("the Aseprite file has no frames").help("save it again"));
    }
    let mut flattener = flatten::Flattener::new(&sprite, sprite.shown_layers(&[])?);
    sheet::check_pixels([flattener.cost(0)].into_iter())?;
    let (drawn, framing) = flattener.flatten(0)?;
    let mut picture = Picture::blank(framing.size[0], framing.size[1])?;
    picture.paste(&drawn, framing.offset[0], framing.offset[1]);
    Ok(picture)
}

impl Sprite<'_> {
    /// Whether each layer is drawn: the visible ones, or else those `named`, even if hidden.
    fn shown_layers(&self, named: &[&str]) -> Result<Vec<bool>> {
        let mut chosen = vec![false; self.layers.len()];
        for &name in named {
            chosen[self.find_layer(name)?] = true;
        }
        let mut shown: Vec<bool> = Vec::new();
        for (layer, chosen) in self.layers.iter().zip(chosen) {
            shown.push(
                chosen || layer.is_visible && layer.parent.map_or(named.is_empty(), |parent| shown[parent]),
            );
        }
        Ok(shown)
    }

    fn find_layer(&self, name: &str) -> Result<usize> {
        let all = || 0..self.layers.len();
        let namesakes: Vec<usize> = all().filter(|&layer| self.layers[layer].name == name).collect();
        let by_path: Vec<usize> = all().filter(|&layer| self.has_path(layer, name)).collect();
        match (by_path.as_slice(), namesakes.as_slice()) {
            (&[layer], _) | ([], &[layer]) => Ok(layer),
            ([], []) => Err(Error::new(format!("no layer {name:?}"))
                .suggest(name, self.layers.iter().map(|layer| &*layer.name))),
            _ => Err(Error::new(format!("several layers are called {name:?}"))
                .help(format!("rename one, or name its group too, as in \"layer=Group/{name}\""))),
        }
    }

    fn has_path(&self, layer: usize, path: &str) -> bool {
        let Layer { name, parent, .. } = &self.layers[layer];
        path.strip_suffix(name.as_str()).is_some_and(|above| match *parent {
            None => above.is_empty(),
            Some(parent) => above.strip_suffix('/').is_some_and(|above| self.has_path(parent, above)),
        })
    }
}
