//! LDtk's tilesets.

use super::level::Reader;
use super::saved::{TileRect, TilesetDefinition};
use super::{MEND, find};
use crate::import::map::Budget;
use crate::importer::{Importer, Picture, Rect};
use crate::{Error, Result, limits};
use kineo_pack::Tileset;
use kineo_pack::map::{TileData, TileDetails, TilesetData, Value};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A tileset that has been baked for the layers of one grid size and pivot.
pub(super) struct Baked {
    pub handle: Tileset,
    pub side: u32,
    /// From the top left corner of a cell to that of its tile.
    pub inset: [i32; 2],
    picture: Rc<Picture>,
    padding: u32,
    step: u32,
    columns: u32,
    rows: u32,
}

/// The definition and picture of the tileset `uid`, or a warning at `user` if it has no file.
fn open<'a>(
    cx: &mut Importer,
    level: &Reader<'a>,
    uid: i64,
    user: &str,
) -> Result<Option<(&'a TilesetDefinition, Rc<Picture>)>> {
    let project = level.project;
    let definition = find(&project.definitions.tilesets, |tileset| tileset.uid, uid, "tileset")?;
    let Some(path) = &definition.rel_path else {
        let message =
            format!("tiles of {:?} are not drawn: that tileset has no image file", definition.identifier);
        let warning = Error::new(message)
            .help("LDtk's built-in icons are only in the editor: use a tileset of your own");
        cx.warn(&project.text.file, warning, &|| level.text.place_of(user));
        return Ok(None);
    };
    let file = cx.resolve(&project.text.file, path)?;
    Ok(Some((definition, cx.picture(&file)?)))
}

/// The pixels of `rect`, unless its tileset has no file.
pub(super) fn cut(cx: &mut Importer, level: &Reader, rect: &TileRect, user: &str) -> Result<Option<Picture>> {
    let Some((_, picture)) = open(cx, level, rect.tileset_uid, user)? else { return Ok(None) };
    let [x, y, width, height] = rect.src_rect.unwrap_or([rect.x, rect.y, rect.w, rect.h]);
    if width == 0 || height == 0 {
        return Err(Error::new("a tile has no area").help(MEND));
    }
    crop_or_pad(&picture, Rect::new(x, y, width, height)).map(Some)
}

/// LDtk offers tiles that the image's right or bottom edge cuts short.
fn crop_or_pad(picture: &Picture, rect: Rect) -> Result<Picture> {
    let width = rect.width.min(picture.width.saturating_sub(rect.x));
    let height = rect.height.min(picture.height.saturating_sub(rect.y));
    let mut padded = Picture::blank(rect.width, rect.height)?;
    if width > 0 && height > 0 {
        padded.paste(&picture.crop(Rect { width, height, ..rect })?, 0, 0);
    }
    Ok(padded)
}

/// The tileset `uid`, for cells of `cell` pixels whose `pivot` meets that of each tile.
pub(super) fn bake(
    cx: &mut Importer,
    level: &Reader,
    uid: i64,
    cell: f32,
    pivot: [f32; 2],
    user: &str,
) -> Result<Option<Rc<Baked>>> {
    let Some((definition, picture)) = open(cx, level, uid, user)? else { return Ok(None) };
    let (side, padding) = (u32::from(definition.tile_grid_size.get()), u32::from(definition.padding));
    let spare = cell - side as f32;
    let inset = pivot.map(|pivot| (pivot.clamp(0.0, 1.0) * spare).round() as i32);
    let offset = [inset[0] as f32, inset[1] as f32 - spare];
    let make = |cx: &mut Importer| {
        let step = side + u32::from(definition.spacing);
        let count = |length: u16| u32::from(length).saturating_sub(2 * padding).div_ceil(step);
        let (columns, rows) = (count(definition.px_wid), count(definition.px_hei));
        let mut baked = Baked { handle: Tileset(0), side, inset, picture, padding, step, columns, rows };
        Budget::new(limits::TILESET_TILES, "tiles in a tileset").spend(baked.count().into())?;
        Budget::new(limits::SHEET_PIXELS, "pixels in a tileset")
            .spend(u64::from(baked.count()) * u64::from(side).pow(2))?;
        let mut details = details(definition);
        let mut tiles = Vec::new();
        for number in 0..baked.count() {
            let image = cx.add_image(&baked.tile(number)?)?;
            tiles.push(TileData { number, image, size: [side as u16; 2], details: details.remove(&number) });
        }
        let properties = list("tags", &definition.tags).into_iter().collect();
        let data = TilesetData {
            name: definition.identifier.clone(),
            properties,
            offset,
            tiles,
            ..TilesetData::default()
        };
        baked.handle = Tileset(cx.add_blob(&data));
        Ok(baked)
    };
    cx.shared(&level.project.text.file, &format!("tileset {uid} at {offset:?} in {cell}"), make).map(Some)
}

impl Baked {
    pub fn count(&self) -> u32 {
        self.columns * self.rows
    }

    /// The number of the tile whose top left pixel is `source`.
    pub fn number(&self, source: [u32; 2]) -> Result<u32> {
        let index = |at: u32, count: u32, length: u32| {
            let from_first = at.checked_sub(self.padding).filter(|_| at < length)?;
            (from_first % self.step == 0 && from_first / self.step < count).then_some(from_first / self.step)
        };
        let [x, y] = source;
        match (index(x, self.columns, self.picture.width), index(y, self.rows, self.picture.height)) {
            (Some(column), Some(row)) => Ok(row * self.columns + column),
            _ => Err(Error::new(format!("the layer's tileset has no tile at {x},{y}"))
                .help("its image may have shrunk: open the project in LDtk and save it again")),
        }
    }

    pub fn tile(&self, number: u32) -> Result<Picture> {
        let start = |index: u32| self.padding + index * self.step;
        crop_or_pad(
            &self.picture,
            Rect::new(start(number % self.columns), start(number / self.columns), self.side, self.side),
        )
    }
}

fn list(name: &str, words: &[String]) -> Option<(String, Value)> {
    (!words.is_empty())
        .then(|| (name.into(), Value::List(words.iter().cloned().map(Value::String).collect())))
}

fn details(tileset: &TilesetDefinition) -> BTreeMap<u32, Box<TileDetails>> {
    let mut said = BTreeMap::<u32, (Vec<String>, Option<&String>)>::new();
    for tag in &tileset.enum_tags {
        tag.tile_ids.iter().for_each(|&tile| said.entry(tile).or_default().0.push(tag.enum_value_id.clone()));
    }
    for custom in &tileset.custom_data {
        said.entry(custom.tile_id).or_default().1 = Some(&custom.data);
    }
    let details = |(number, (tags, data)): (u32, (Vec<String>, Option<&String>))| {
        let data = data.map(|data| ("data".to_owned(), Value::String(data.clone())));
        let properties = data.into_iter().chain(list("tags", &tags)).collect();
        (number, Box::new(TileDetails { properties, ..TileDetails::default() }))
    };
    said.into_iter().map(details).collect()
}
