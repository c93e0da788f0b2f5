//! TexturePacker's JSON formats (hash, array, and both kinds of multipack), and Aseprite's export.

use super::{Atlas, Frame, lying, polygon_error};
use crate::import::sheet::check_count;
use crate::importer::{Importer, Text};
use crate::{Error, Result};
use kineo_pack::sheet::{Clip, Playback, Slice, SliceKey};
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

#[derive(Deserialize)]
struct Document {
    frames: Option<Frames>,
    #[serde(default)]
    textures: Vec<Texture>,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    scale: Option<Value>,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: Option<String>,
    scale: Option<Value>,
    related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<Tag>,
    slices: Vec<JsonSlice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JsonFrame {
    #[serde(default)]
    filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    duration: Option<u32>,
    borders: Option<Borders>,
    scale9_borders: Option<Area>,
    vertices: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    #[serde(deserialize_with = "whole")]
    x: i32,
    #[serde(deserialize_with = "whole")]
    y: i32,
    #[serde(deserialize_with = "whole")]
    w: u16,
    #[serde(deserialize_with = "whole")]
    h: u16,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    #[serde(deserialize_with = "whole")]
    w: u16,
    #[serde(deserialize_with = "whole")]
    h: u16,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Borders {
    left: i16,
    top: i16,
    right: i16,
    bottom: i16,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: Direction,
    repeat: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
struct JsonSlice {
    name: String,
    #[serde(default)]
    data: String,
    keys: Vec<JsonSliceKey>,
}

#[derive(Deserialize)]
struct JsonSliceKey {
    frame: u32,
    bounds: Area,
    center: Option<Area>,
    pivot: Option<Point>,
}

pub(super) fn read(cx: &mut Importer, file: &Path) -> Result<Atlas> {
    let mut atlas = Atlas::default();
    let mut files = vec![file.to_owned()];
    let mut documents = Vec::new();
    // Each file of a multipack names the others.
    while let Some(file) = files.get(documents.len()).cloned() {
        let text = cx.text(&file)?;
        let mut document: Document = text.json()?;
        let Meta { image, scale, .. } = &document.meta;
        let own = document.frames.take().map(|frames| Texture {
            image: image.clone(),
            scale: scale.clone(),
            frames,
        });
        for texture in own.into_iter().chain(document.textures.drain(..)) {
            add_texture(cx, &mut atlas, &text, texture)?;
        }
        for name in &document.meta.related_multi_packs {
            let related = cx.resolve(&file, name).map_err(|error| error.at(text.place_of(name)))?;
            if !files.contains(&related) {
                files.push(related);
            }
        }
        check_count(atlas.frames.len(), "frames")?;
        documents.push((text, document));
    }

    // Aseprite lists frames as they play, and its tags count on that.
    if atlas.frames.iter().all(|frame| frame.milliseconds.is_none()) && documents[0].1.meta.tags.is_empty() {
        atlas.sort_by_name();
    }
    atlas.list_frames();
    let numbers: HashMap<&str, u32> =
        atlas.frames.iter().enumerate().rev().map(|(at, frame)| (&*frame.name, at as u32)).collect();
    let mut clips = BTreeMap::new();
    for (text, document) in documents {
        for (name, frames) in document.animations {
            let find = |frame: &String| {
                numbers.get(frame.as_str()).copied().ok_or_else(|| {
                    Error::new(format!("the animation {name:?} plays {frame:?}, which is not a frame"))
                        .suggest(frame, atlas.frames.iter().map(|frame| frame.name.as_str()))
                        .at(text.place_of(&format!("{frame:?}")))
                })
            };
            let frames: Vec<u32> = frames.iter().map(find).collect::<Result<_>>()?;
            clips.entry(name).or_insert(frames);
        }
        for Tag { name, from, to, direction, repeat } in document.meta.tags {
            let playback = Playback {
                reverse: matches!(direction, Direction::Reverse | Direction::PingpongReverse),
                ping_pong: matches!(direction, Direction::Pingpong | Direction::PingpongReverse),
                passes: number(&text, "repeat", repeat)?.map_or(0, |passes| passes as u32),
            };
            let at_tag = |error: Error| error.at(text.place_of(&format!("{name:?}")));
            atlas.contents.add_tag(name.clone(), [from, to], playback).map_err(at_tag)?;
        }
        atlas.contents.slices.extend(document.meta.slices.into_iter().map(slice));
    }
    let clips = clips.into_iter().map(|(name, frames)| Clip { name, frames, playback: Playback::default() });
    atlas.contents.clips.extend(clips);
    Ok(atlas)
}

fn add_texture(cx: &mut Importer, atlas: &mut Atlas, text: &Text, texture: Texture) -> Result<()> {
    let image = texture.image.as_deref();
    let page = atlas.add_page(cx, &text.file, image).map_err(|error| error.at(text.place_of("\"image\"")))?;
    page.density = number(text, "scale", texture.scale)?.unwrap_or(1.0);
    for frame in texture.frames.0 {
        let here = |error: Error| error.at(text.place_of(&frame.filename));
        if frame.vertices.is_some() {
            return Err(here(polygon_error(&frame.filename)));
        }
        let Area { x, y, w, h } = frame.frame;
        let (Ok(x), Ok(y)) = (u32::try_from(x), u32::try_from(y)) else {
            return Err(here(
                Error::new(format!("a frame starts at {x},{y}, off its page")).help("export it again"),
            ));
        };
        let trimmed = frame.sprite_source_size.unwrap_or(Area { x: 0, y: 0, w, h });
        // Aseprite's inner padding counts in `frame` alone.
        let padding =
            if w.abs_diff(trimmed.w) == h.abs_diff(trimmed.h) { w.saturating_sub(trimmed.w) / 2 } else { 0 };
        let upright = [w, h].map(|side| u32::from(side.saturating_sub(2 * padding)));
        let size = frame.source_size.map_or(upright, |size| [size.w.into(), size.h.into()]);
        let between = |Borders { left, top, right, bottom }| {
            let [left, top, right, bottom] = [left, top, right, bottom].map(i32::from);
            [left, top, size[0] as i32 - left - right, size[1] as i32 - top - bottom]
        };
        atlas.frames.push(Frame {
            page: atlas.pages.len() - 1,
            rect: lying(x + u32::from(padding), y + u32::from(padding), upright, frame.rotated),
            is_rotated: frame.rotated,
            size,
            offset: [trimmed.x, trimmed.y],
            pivot: frame.anchor.or(frame.pivot).map(|point| [point.x, point.y]),
            milliseconds: frame.duration,
            center: frame.scale9_borders.map(Area::to_array).or(frame.borders.map(between)),
            name: frame.filename,
        });
    }
    Ok(())
}

/// Exporters write `2.0` for 2, and fractions when they scale.
fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<T, D::Error> {
    let number = f64::deserialize(deserializer)?;
    T::try_from(number.round() as i64)
        .map_err(|_| serde::de::Error::custom(format!("{number} is out of range")))
}

/// Exporters write some numbers as strings.
fn number(text: &Text, key: &str, value: Option<Value>) -> Result<Option<f32>> {
    let Some(value) = value else { return Ok(None) };
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
    number.map(|number| Some(number as f32)).ok_or_else(|| {
        Error::new(format!("{value} is not a valid `{key}`"))
            .help("write a number")
            .at(text.place_of(&format!("{key:?}")))
    })
}

fn slice(JsonSlice { name, data, keys }: JsonSlice) -> Slice {
    let keys = keys.into_iter().map(|key| SliceKey {
        frame: key.frame,
        bounds: key.bounds.to_array(),
        center: key.center.map(Area::to_array),
        pivot: key.pivot.map(|point| [point.x as i32, point.y as i32]),
    });
    Slice { name, data, keys: keys.collect() }
}

impl Area {
    fn to_array(self) -> [i32; 4] {
        [self.x, self.y, self.w.into(), self.h.into()]
    }
}

/// A list of frames, or a table of them by name, in the order of the file.
struct Frames(Vec<JsonFrame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Frames, D::Error> {
        deserializer.deserialize_any(Frames(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Frames;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list or table of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Frames, A::Error> {
        while let Some(frame) = list.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Frames, A::Error> {
        while let Some((filename, frame)) = table.next_entry()? {
            self.0.push(JsonFrame { filename, ..frame });
        }
        Ok(self)
    }
}
