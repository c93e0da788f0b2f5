//! One level and its layers.

use super::saved::{self, BackgroundMode, LayerKind};
use super::{MEND, Project, entity, find, tiles, tileset};
use crate::import::map::{Budget, cell_range, color};
use crate::importer::{Importer, Picture, Rect, Text};
use crate::{Error, Result, limits};
use kineo_pack::map::{Content, Grid, IntGridValue, LayerData, MapData, TileLayerData};
use kineo_pack::{Map, Tileset};

/// The level being read.
pub(super) struct Reader<'a> {
    pub project: &'a Project,
    /// The project's text, or that of the level's own file.
    pub text: &'a Text,
    pub size: [u32; 2],
    /// Counts the pictures that are made to measure for entities and edges.
    pub pixels: Budget,
    tilesets: Vec<(u32, Tileset)>,
    next_id: u32,
}

/// Bakes the level whose JSON is `json`, a part of the project's text.
pub(super) fn bake(cx: &mut Importer, project: &Project, json: &str) -> Result<Map> {
    let here = |error: Error| error.at(project.text.place_of(json));
    let level: saved::Level = project.text.json_part(json)?;
    let map = match &level.external_rel_path {
        Some(path) if level.layer_instances.is_none() => {
            let text = cx.resolve(&project.text.file, path).and_then(|file| cx.text(&file)).map_err(here)?;
            let map = text.json().and_then(|level| read(cx, project, &text, level));
            map.map_err(|error| error.in_file(&text.file))
        }
        _ => read(cx, project, &project.text, level),
    };
    Ok(Map(cx.add_blob(&map.map_err(here)?)))
}

fn read(cx: &mut Importer, project: &Project, text: &Text, level: saved::Level) -> Result<MapData> {
    let size = [level.px_wid, level.px_hei];
    let pixels = Budget::new(limits::IMAGE_PIXELS, "pixels of entities and cut tiles in a level");
    let mut reader = Reader { project, text, size, pixels, tilesets: Vec::new(), next_id: 1 };
    let mut layers = Vec::from_iter(backdrop(cx, project, &level)?);
    let saved_layers =
        level.layer_instances.ok_or_else(|| Error::new("this level has no layers").help(MEND))?;
    for json in saved_layers.iter().rev().map(|json| json.get()) {
        layers.push(reader.layer(cx, json).map_err(|error| error.at(text.place_of(json)))?);
    }
    Ok(MapData {
        name: level.identifier,
        properties: entity::fields(cx, &reader, &level.field_instances)?,
        bounds: [0.0, 0.0, size[0] as f32, size[1] as f32],
        background: level.bg_color.as_deref().map(parse_color).transpose()?,
        tilesets: reader.tilesets,
        layers,
        ..MapData::default()
    })
}

pub(super) fn parse_color(text: &str) -> Result<[u8; 4]> {
    color(text).ok_or_else(|| Error::new(format!("{text:?} is not a colour")).help(MEND))
}

fn backdrop(cx: &mut Importer, project: &Project, level: &saved::Level) -> Result<Option<LayerData>> {
    let Some(path) = &level.bg_rel_path else { return Ok(None) };
    let file = cx.resolve(&project.text.file, path)?;
    let Some(placement) = &level.bg_placement else {
        return Err(
            Error::new(format!("the background {path:?} was missing when this level was saved")).help(MEND)
        );
    };
    let picture = cx.picture(&file)?;
    let [x, y, width, height] = placement.crop_rect;
    let whole = |start: f32, length: f32| {
        (start.round() as u32, ((start + length).round() - start.round()).max(1.0) as u32)
    };
    let ((left, across), (top, down)) = (whole(x, width), whole(y, height));
    let crop = Rect::new(left, top, across, down);
    let (mut offset, mut size) =
        (placement.top_left_px, [width * placement.scale[0], height * placement.scale[1]]);
    let image = if level.bg_pos == Some(BackgroundMode::Repeat) {
        let phase = |at: u32, axis: usize, side: u32| {
            (i64::from(at) - offset[axis] as i64 % i64::from(side)).rem_euclid(side.into()) as u32
        };
        let repeated = resample(&picture.crop(crop)?, [level.px_wid, level.px_hei], phase)?;
        (offset, size) = ([0.0; 2], [level.px_wid as f32, level.px_hei as f32]);
        cx.add_image(&repeated)?
    } else if crop == picture.bounds() {
        cx.add_image_file(&file)?
    } else {
        cx.add_region(&picture, crop)?
    };
    Ok(Some(LayerData { offset, ..LayerData::new(String::new(), Content::Backdrop { image, size }) }))
}

/// A picture of `size`. `source` maps a coordinate, its axis and the length of `picture` along that
/// axis to the coordinate to copy from.
pub(super) fn resample(
    picture: &Picture,
    size: [u32; 2],
    source: impl Fn(u32, usize, u32) -> u32,
) -> Result<Picture> {
    let mut result = Picture::blank(size[0], size[1])?;
    let columns: Vec<usize> = (0..size[0]).map(|x| source(x, 0, picture.width) as usize).collect();
    for (y, row) in (0..).zip(result.pixels.chunks_exact_mut(columns.len().max(1))) {
        let from = picture.row(picture.bounds(), source(y, 1, picture.height));
        row.iter_mut().zip(&columns).for_each(|(pixel, &x)| *pixel = from[x]);
    }
    Ok(result)
}

impl Reader<'_> {
    fn layer(&mut self, cx: &mut Importer, json: &str) -> Result<LayerData> {
        let layer: saved::Layer = self.text.json_part(json)?;
        let definition =
            find(&self.project.definitions.layers, |layer| layer.uid, layer.layer_def_uid, "layer")?;
        let content = if layer.kind == LayerKind::Entities {
            let read = |json: &&serde_json::value::RawValue| {
                entity::read(cx, self, json.get()).map_err(|error| error.at(self.text.place_of(json.get())))
            };
            Content::Objects {
                objects: layer.entity_instances.iter().map(read).collect::<Result<_>>()?,
                sort_by_y: false,
            }
        } else {
            Content::Tiles(self.tiles(cx, &layer, definition, json)?.into())
        };
        let parallax = [definition.parallax_factor_x, definition.parallax_factor_y].map(|lag| 1.0 - lag);
        let middle = self.size.map(|length| length as f32 / 2.0);
        Ok(LayerData {
            offset: [layer.offset_x as f32, layer.offset_y as f32],
            visible: layer.visible,
            opacity: layer.opacity.clamp(0.0, 1.0),
            parallax,
            parallax_scale: if definition.parallax_scaling { parallax[0].max(0.01) } else { 1.0 },
            parallax_origin: if definition.parallax_scaling { [0.0; 2] } else { middle },
            ..LayerData::new(layer.identifier, content)
        })
    }

    fn tiles(
        &mut self,
        cx: &mut Importer,
        layer: &saved::Layer,
        definition: &saved::LayerDefinition,
        json: &str,
    ) -> Result<TileLayerData> {
        let side = f32::from(layer.grid_size.get());
        let mut data = TileLayerData::new(Grid::orthogonal(side, side));
        cell_range([0, 0], [layer.columns, layer.rows])?;
        if layer.kind == LayerKind::IntGrid {
            let values = layer.int_grid_csv.as_deref().unwrap_or_default();
            if values.len() != layer.columns as usize * layer.rows as usize {
                let (columns, rows, count) = (layer.columns, layer.rows, values.len());
                return Err(Error::new(format!("this layer has {columns}x{rows} cells, but {count} values"))
                    .help(MEND));
            }
            data.values.write([0, 0], layer.columns as usize, values);
            data.shows_values = layer.tileset.is_none();
            data.value_names = value_names(definition)?;
        }
        if layer.grid_tiles.is_empty() && layer.auto_layer_tiles.is_empty() {
            return Ok(data);
        }
        let uid =
            layer.tileset.ok_or_else(|| Error::new("this layer has tiles but no tileset").help(MEND))?;
        let pivot = [definition.tile_pivot_x, definition.tile_pivot_y];
        let Some(tileset) = tileset::bake(cx, self, uid, side, pivot, json)? else { return Ok(data) };
        let known =
            self.tilesets.iter().find(|(_, handle)| *handle == tileset.handle).map(|&(first, _)| first);
        let first = known.unwrap_or(self.next_id);
        if known.is_none() {
            self.tilesets.push((first, tileset.handle));
            self.next_id += tileset.count();
            Budget::new(limits::MAP_TILES, "tiles in the tilesets of a level").spend(self.next_id.into())?;
        }
        tiles::place(cx, self, layer, &tileset, first, &mut data)?;
        Ok(data)
    }
}

fn value_names(layer: &saved::LayerDefinition) -> Result<Vec<IntGridValue>> {
    let name = |(position, value): (u32, &saved::IntGridValue)| {
        let group = layer.int_grid_values_groups.iter().find(|group| Some(group.uid) == value.group_uid);
        Ok(IntGridValue {
            value: value.value.unwrap_or(position),
            name: value.identifier.clone().unwrap_or_default(),
            group: group.and_then(|group| group.identifier.clone()).unwrap_or_default(),
            color: parse_color(&value.color)?,
        })
    };
    (1..).zip(&layer.int_grid_values).map(name).collect()
}
