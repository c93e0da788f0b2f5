//! Tiled maps, tilesets, templates and worlds, saved as XML or as JSON.

mod cells;
mod element;
mod image;
mod json;
mod map;
mod object;
mod properties;
mod schema;
mod tileset;
mod world;

pub(crate) use map::{read_cells, read_map};
pub(super) use world::import as import_world;

use crate::Result;
use crate::importer::Importer;
use kineo_pack::{Map, Tileset};
use std::path::Path;

pub(super) fn import_map(cx: &mut Importer, file: &Path) -> Result<Map> {
    Ok(map::load(cx, file)?.0)
}

pub(super) fn import_tileset(cx: &mut Importer, file: &Path) -> Result<Tileset> {
    Ok(tileset::load(cx, file)?.handle)
}
