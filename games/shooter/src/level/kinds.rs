//! The kinds of enemy. `assets/enemies.toml` defines them, and explains each field.

use crate::files::{self, Problem};
use kineo::assets::Entries;
use kineo::prelude::*;
use serde::Deserialize;
use std::rc::Rc;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    sprite: String,
    pub health: u32,
    pub points: u32,
    pub gems: u32,
    pub radius: f32,
    pub movement: Movement,
    pub gun: Option<Gun>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Movement {
    Cling,
    Fly { speed: f32, sway: f32, chase: f32 },
    Hop { rest: f32, leap: f32 },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    pub aim: Aim,
    pub every: f32,
    pub speed: f32,
    pub shots: u32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    Barrel,
    Straight,
    Lob,
}

pub struct Kind {
    pub rules: Rules,
    pub sheet: Sheet,
}

pub struct Kinds(Vec<(String, Rc<Kind>)>);

impl Kinds {
    pub fn read(cx: &Context) -> Result<Kinds, Problem> {
        let Entries::<Rules>(table) = cx.assets.data(files::ENEMIES).map_err(|error| error.to_string())?;
        let mut kinds = Vec::new();
        for (name, rules) in table {
            if rules.radius <= 0.0 || rules.gun.is_some_and(|gun| gun.every <= 0.0 || gun.speed <= 0.0) {
                return Err(format!("enemies.toml: {name}: radius, every and speed must be above 0"));
            }
            let sheet = files::find(files::SPRITES, &rules.sprite)?;
            kinds.push((name, Rc::new(Kind { rules, sheet })));
        }
        Ok(Kinds(kinds))
    }

    pub fn get(&self, name: &str) -> Option<Rc<Kind>> {
        self.0.iter().find(|(other, _)| other == name).map(|(_, kind)| kind.clone())
    }
}
