//! Effects and music.

use crate::asset;
use kineo::prelude::*;

pub const SHOT: Sound = asset!("sounds/shot.mp3", group = "later");
pub const CHARGE: Sound = asset!("sounds/charge.mp3", group = "later");
pub const CHARGED: Sound = asset!("sounds/charged.mp3", group = "later");
pub const BEAM: Sound = asset!("sounds/beam.mp3", group = "later");
pub const RIBBON: Sound = asset!("sounds/ribbon.mp3", group = "later");
pub const HIT: Sound = asset!("sounds/hit.mp3", group = "later");
pub const ENEMY_SHOT: Sound = asset!("sounds/enemy_shot.mp3", group = "later");
pub const JUMP: Sound = asset!("sounds/jump.mp3", group = "later");
pub const EXPLODE: Sound = asset!("sounds/explode.mp3", group = "later");
pub const EXPLODE_BIG: Sound = asset!("sounds/explode_big.mp3", group = "later");
pub const DIE: Sound = asset!("sounds/die.mp3", group = "later");
pub const PICKUP: Sound = asset!("sounds/pickup.mp3", group = "later");
pub const GEM: Sound = asset!("sounds/gem.mp3", group = "later");
pub const POD: Sound = asset!("sounds/pod.mp3", group = "later");
pub const CHECKPOINT: Sound = asset!("sounds/checkpoint.mp3", group = "later");
pub const WARNING: Sound = asset!("sounds/warning.mp3", group = "later");
pub const ROAR: Sound = asset!("sounds/roar.mp3", group = "later");
pub const CLEAR: Sound = asset!("sounds/clear.mp3", group = "later");
pub const DEFEAT: Sound = asset!("sounds/defeat.mp3", group = "later");
pub const MENU_MOVE: Sound = asset!("sounds/menu_move.mp3", group = "later");
pub const MENU_PRESS: Sound = asset!("sounds/menu_press.mp3", group = "later");

pub const BOSS_MUSIC: Sound = asset!("music/boss.ogg");
pub const TITLE_MUSIC: Sound = asset!("music/title.ogg");
pub const VICTORY_MUSIC: Sound = asset!("music/victory.ogg");
