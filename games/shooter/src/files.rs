//! The assets that levels and data files choose by name. A new file that fits a pattern needs no Rust.

use crate::{asset, group};
use kineo::prelude::*;

/// Whatever the title screen can do without.
pub const LATER: Group = group!("later");

pub const LEVELS: Files<Map> = asset!("levels/*.tmx", group = "later");
pub const ENEMIES: Data = asset!("enemies.toml", group = "later");
pub const SPRITES: Files<Sheet> = asset!("sprites/*.png#32x32,ms=80", group = "later");
pub const THEMES: Files<Data> = asset!("themes/*/theme.toml");
pub const THEME_PICTURES: Files<Image> = asset!("themes/*/*.png", group = "later");
/// Naming these outside the group has them in the first frame. The title's ranges appear as they arrive.
const _FIRST_PICTURES: [Image; 3] =
    [asset!("themes/dusk/sky.png"), asset!("themes/dusk/sun.png"), asset!("themes/dusk/floor.png")];
/// Music needs no group, as it is fetched while it plays.
pub const MUSIC: Files<Sound> = asset!("music/*.ogg");

pub type Files<T> = &'static [(&'static str, T)];

/// What is wrong with a level or a data file, in words for whoever is editing it.
pub type Problem = String;

pub fn find<T: Copy>(files: Files<T>, path: &str) -> Result<T, Problem> {
    let found = files.iter().find(|(name, _)| *name == path);
    found.map(|&(_, file)| file).ok_or_else(|| format!("there is no file {path}"))
}
