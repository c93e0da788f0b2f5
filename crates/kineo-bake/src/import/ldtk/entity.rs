//! Entities, and the fields of entities and levels.

use super::level::{Reader, parse_color, resample};
use super::saved::{self, TileRenderMode};
use super::{MEND, find, tileset};
use crate::import::map::file_value;
use crate::importer::{Importer, Picture, Rect};
use crate::{Error, Result};
use kineo_pack::map::{ObjectData, ObjectLook, Properties, Value};
use serde_json::value::RawValue;

pub(super) fn read(cx: &mut Importer, level: &mut Reader, json: &str) -> Result<ObjectData> {
    let entity: saved::Entity = level.text.json_part(json)?;
    let project = level.project;
    let definition = find(&project.definitions.entities, |entity| entity.uid, entity.def_uid, "entity")?;
    let size = [entity.width, entity.height];
    let mut look = ObjectLook::None;
    if let Some(rect) = &entity.tile {
        let key = format!("entity {} as {rect:?} in {size:?} about {:?}", definition.uid, entity.pivot);
        let make = |cx: &mut Importer| {
            let Some(tile) = tileset::cut(cx, level, rect, json)? else { return Ok(ObjectLook::None) };
            level.pixels.spend(tile.bounds().area())?;
            let (picture, size) = fit(level, tile, definition, size, entity.pivot)?;
            Ok(ObjectLook::Picture { image: cx.add_image(&picture)?, size })
        };
        look = ObjectLook::clone(&*cx.shared(&project.text.file, &key, make)?);
    }
    Ok(ObjectData {
        id: entity.iid,
        name: entity.identifier.clone(),
        class: entity.identifier,
        tags: entity.tags,
        properties: fields(cx, level, &entity.field_instances)?,
        position: entity.px,
        size: size.map(|length| length as f32),
        pivot: entity.pivot,
        opacity: if look == ObjectLook::None { 1.0 } else { definition.tile_opacity.clamp(0.0, 1.0) },
        look,
        ..ObjectData::default()
    })
}

/// The picture of an entity of `size` that shows `tile`, and the size to stretch that to.
fn fit(
    level: &mut Reader,
    tile: Picture,
    definition: &saved::EntityDefinition,
    size: [u32; 2],
    pivot: [f32; 2],
) -> Result<(Picture, [f32; 2])> {
    let (own, room) = ([tile.width as f32, tile.height as f32], size.map(|length| length as f32));
    let ratios = [room[0] / own[0], room[1] / own[1]];
    let crop = |scale: f32| {
        let [width, height] = [0, 1].map(|axis| (room[axis] / scale).round().max(1.0).min(own[axis]));
        let start = |axis: usize, length: f32| ((own[axis] - length) * pivot[axis].clamp(0.0, 1.0)) as u32;
        tile.crop(Rect::new(start(0, width), start(1, height), width as u32, height as u32))
    };
    let mut slice = |[top, right, bottom, left]: [u32; 4]| {
        level.pixels.spend(Rect::new(0, 0, size[0], size[1]).area())?;
        resample(&tile, size, |at, axis, length| {
            let (head, tail) = if axis == 0 { (left, right) } else { (top, bottom) };
            let from = match size[axis] - at {
                _ if at < head => at,
                left if left <= tail => length.saturating_sub(left),
                _ => head + (at - head) % length.saturating_sub(head + tail).max(1),
            };
            from.min(length - 1)
        })
    };
    Ok(match definition.tile_render_mode.unwrap_or(TileRenderMode::Stretch) {
        TileRenderMode::Stretch => (tile, room),
        TileRenderMode::FitInside => (tile, own.map(|length| length * ratios[0].min(ratios[1]))),
        TileRenderMode::FullSizeUncropped => (tile, own),
        TileRenderMode::Cover => (crop(ratios[0].max(ratios[1]))?, room),
        TileRenderMode::FullSizeCropped => (crop(1.0)?, [own[0].min(room[0]), own[1].min(room[1])]),
        TileRenderMode::Repeat => (slice([0; 4])?, room),
        TileRenderMode::NineSlice => {
            let border = |side: usize| definition.nine_slice_borders.get(side).copied().unwrap_or(0).into();
            (slice([0, 1, 2, 3].map(border))?, room)
        }
    })
}

pub(super) fn fields(cx: &mut Importer, level: &Reader, fields: &[saved::Field]) -> Result<Properties> {
    let field = |field: &saved::Field| {
        let json = field.value.get();
        let value = match field.kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')) {
            Some(kind) => level.text.json_part::<Option<Vec<&RawValue>>>(json).and_then(|items| {
                let items = items.into_iter().flatten().map(|item| value(cx, level, kind, item.get()));
                items.collect::<Result<_>>().map(Value::List)
            }),
            None => value(cx, level, &field.kind, json),
        };
        Ok((field.identifier.clone(), value.map_err(|error| error.at(level.text.place_of(json)))?))
    };
    fields.iter().map(field).collect()
}

fn value(cx: &mut Importer, level: &Reader, kind: &str, json: &str) -> Result<Value> {
    let text = level.text;
    Ok(match kind.split('.').next().unwrap_or(kind) {
        _ if json == "null" => Value::Null,
        "Int" => Value::Int(text.json_part(json)?),
        "Float" => Value::Float(text.json_part(json)?),
        "Bool" => Value::Bool(text.json_part(json)?),
        "String" | "Multilines" | "LocalEnum" | "ExternEnum" => Value::String(text.json_part(json)?),
        "Color" => Value::Color(parse_color(&text.json_part::<String>(json)?)?),
        "FilePath" => file_value(cx, &level.project.text.file, &text.json_part::<String>(json)?, || {
            text.place_of(json)
        })?,
        "Point" => text.json_part(json).map(|saved::Point { cx, cy }| Value::Cell([cx, cy]))?,
        "EntityRef" => {
            let saved::EntityRef { entity_iid: id, level_iid: level } = text.json_part(json)?;
            Value::Object { id, level }
        }
        "Tile" => {
            let rect: saved::TileRect = text.json_part(json)?;
            let make = |cx: &mut Importer| {
                tileset::cut(cx, level, &rect, json)?.map(|tile| cx.add_image(&tile)).transpose()
            };
            cx.shared(&level.project.text.file, &format!("{rect:?}"), make)?.map_or(Value::Null, Value::Image)
        }
        _ => return Err(Error::new(format!("fields of the type {kind:?} are not supported")).help(MEND)),
    })
}
