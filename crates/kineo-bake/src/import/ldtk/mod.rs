//! LDtk projects, from version 0.8.

mod entity;
mod level;
mod saved;
mod tiles;
mod tileset;

use super::map::{stem, world};
use crate::importer::{Importer, Text};
use crate::{Error, Result};
use kineo_pack::Map;
use kineo_pack::map::Level;
use saved::WorldLayout;
use std::ops::Range;
use std::path::Path;

const MEND: &str = "save the project again in LDtk";

/// A project, parsed as far as finding its levels needs.
struct Project {
    text: Text,
    definitions: saved::Definitions,
    /// Each with a map yet to be baked, and where its JSON lies in `text`.
    levels: Vec<(Level, Range<usize>)>,
}

/// The whole project, or the level or world that `selector` names.
pub(super) fn import(cx: &mut Importer, file: &Path, selector: Option<&str>) -> Result<Map> {
    if super::extension(file) == "ldtkl" {
        let help = format!("name it within its project, as in \"project.ldtk#{}\"", stem(file));
        return Err(Error::new("an LDtk level cannot be read without its project").help(help));
    }
    let project = cx.shared(file, "", |cx| Project::read(cx.text(file)?))?;
    let bake = |cx: &mut Importer, json: &Range<usize>| {
        let key = format!("level at {}", json.start);
        cx.shared(file, &key, |cx| level::bake(cx, &project, &project.text.content[json.clone()]))
            .map(|map| *map)
    };
    if let Some((_, json)) = project.levels.iter().find(|(level, _)| Some(level.name.as_str()) == selector) {
        return bake(cx, json);
    }
    let mut levels = Vec::new();
    let is_chosen = |level: &Level| selector.is_none_or(|name| !name.is_empty() && name == level.world);
    for (level, json) in project.levels.iter().filter(|(level, _)| is_chosen(level)) {
        levels.push((
            Level { map: bake(cx, json)?, ..level.clone() },
            [0.0, 0.0, level.size[0], level.size[1]],
        ));
    }
    if let Some(name) = selector.filter(|_| levels.is_empty()) {
        let names = project.levels.iter().map(|(level, _)| level.name.as_str());
        let mut worlds: Vec<_> = project.levels.iter().map(|(level, _)| level.world.as_str()).collect();
        worlds.dedup();
        let known = names.chain(worlds).filter(|name| !name.is_empty());
        return Err(Error::new(format!("this project has no level or world {name:?}")).suggest(name, known));
    }
    Ok(Map(cx.add_blob(&world(selector.map_or_else(|| stem(file), str::to_owned), levels))))
}

impl Project {
    fn read(text: Text) -> Result<Project> {
        let project: saved::Project = text.json()?;
        if !matches!(project.json_version.split('.').next(), Some("0" | "1")) {
            let error = Error::new(format!("LDtk {} is not supported", project.json_version));
            return Err(error
                .help("Kineo reads projects of versions 0.8 to 1.x")
                .at(text.place_of("\"jsonVersion\"")));
        }
        let only = saved::World {
            identifier: String::new(),
            world_layout: project.world_layout,
            levels: project.levels,
        };
        let mut levels = Vec::new();
        for world in std::iter::once(only).chain(project.worlds) {
            let (first, mut end) = (levels.len(), 0.0);
            for json in world.levels {
                let level: saved::Level = text.json_part(json.get())?;
                let size = [level.px_wid as f32, level.px_hei as f32];
                // In a linear layout the file gives an order but no places.
                let (position, length) = match world.world_layout {
                    Some(WorldLayout::LinearHorizontal) => ([end, 0.0], size[0]),
                    Some(WorldLayout::LinearVertical) => ([0.0, end], size[1]),
                    _ => ([level.world_x, level.world_y], 0.0),
                };
                end += length;
                let start = json.get().as_ptr().addr() - text.content.as_ptr().addr();
                let (name, id, depth, world) =
                    (level.identifier, level.iid, level.world_depth, world.identifier.clone());
                levels.push((
                    Level { name, id, world, position, size, depth, map: Map(0) },
                    start..start + json.get().len(),
                ));
            }
            levels[first..].sort_by_key(|(level, _)| level.depth);
        }
        Ok(Project { definitions: project.defs, levels, text })
    }
}

/// The definition whose `uid` is `wanted`.
fn find<'a, T>(definitions: &'a [T], uid: impl Fn(&T) -> i64, wanted: i64, kind: &str) -> Result<&'a T> {
    let found = definitions.iter().find(|definition| uid(definition) == wanted);
    found.ok_or_else(|| Error::new(format!("the project defines no {kind} with the uid {wanted}")).help(MEND))
}
