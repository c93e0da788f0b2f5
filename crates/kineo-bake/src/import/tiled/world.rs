//! A `.world` file: maps with their places, listed or found by name.

use super::element::MEND;
use super::{json, map, properties, schema};
use crate::import::map::{stem, world};
use crate::importer::{Importer, Text};
use crate::{Error, Result};
use kineo_pack::Map;
use kineo_pack::map::Level;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::path::Path;

#[derive(Deserialize)]
struct World<'a> {
    #[serde(borrow, default)]
    maps: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    patterns: Vec<&'a RawValue>,
    properties: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Member {
    file_name: String,
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f32>,
    multiplier_y: Option<f32>,
    #[serde(default)]
    offset_x: f32,
    #[serde(default)]
    offset_y: f32,
}

/// The whole world, or the member whose path is `selector`.
pub(in crate::import) fn import(cx: &mut Importer, file: &Path, selector: Option<&str>) -> Result<Map> {
    let text = cx.text(file)?;
    let saved: World = text.json()?;
    let mut members = Vec::new();
    for json in saved.maps {
        let member: Member = text.json_part(json.get())?;
        members.push((Member { file_name: member.file_name.replace('\\', "/"), ..member }, json.get()));
    }
    for json in saved.patterns {
        members.extend(matches(cx, &text, json.get())?.into_iter().map(|member| (member, json.get())));
    }
    let load = |cx: &mut Importer, (member, at): &(Member, &str)| {
        let map = cx.resolve(file, &member.file_name).and_then(|file| map::load(cx, &file));
        map.map_err(|error| error.at(text.place_of(at)))
    };
    if let Some(name) = selector {
        let member = members.iter().find(|(member, _)| member.file_name == name).ok_or_else(|| {
            let names = members.iter().map(|(member, _)| member.file_name.as_str());
            Error::new(format!("this world has no map {name:?}")).suggest(name, names)
        })?;
        return Ok(load(cx, member)?.0);
    }
    if members.is_empty() {
        return Err(Error::new("this world has no maps").help("add some in Tiled, or mend its patterns"));
    }
    let mut levels = Vec::new();
    for member in members {
        let (map, bounds) = load(cx, &member)?;
        let Member { file_name: name, x, y } = member.0;
        let size = [bounds[2] - bounds[0], bounds[3] - bounds[1]];
        levels.push((
            Level { name, id: String::new(), world: String::new(), position: [x, y], size, depth: 0, map },
            bounds,
        ));
    }
    let mut world = world(stem(file), levels);
    if let Some(saved) = saved.properties {
        let owner = json::properties(&text, saved)?;
        owner.children.iter().try_for_each(schema::check)?;
        world.properties = properties::read(cx, &owner)?;
    }
    Ok(Map(cx.add_blob(&world)))
}

/// The files beside the world whose names match the pattern in `json`.
fn matches(cx: &mut Importer, text: &Text, json: &str) -> Result<Vec<Member>> {
    let pattern: Pattern = text.json_part(json)?;
    let invalid =
        |why: String| Error::new(format!("invalid `regexp`: {why}")).help(MEND).at(text.place_of(json));
    let regexp = regex_lite::Regex::new(&pattern.regexp).map_err(|why| invalid(why.to_string()))?;
    if regexp.captures_len() != 3 {
        return Err(invalid("it must capture two numbers, the column and the row".into()));
    }
    let mut members = Vec::new();
    for file_name in cx.files.names_in(text.file.parent().unwrap_or(&text.file)) {
        let Some(captures) = regexp.captures(&file_name) else { continue };
        let number = |group| captures.get(group).and_then(|digits| digits.as_str().parse::<i32>().ok());
        let (Some(column), Some(row)) = (number(1), number(2)) else {
            return Err(invalid(format!("what it captures in {file_name:?} is not two whole numbers")));
        };
        let x = column as f32 * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x;
        let y = row as f32 * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y;
        members.push(Member { file_name, x, y });
    }
    Ok(members)
}
