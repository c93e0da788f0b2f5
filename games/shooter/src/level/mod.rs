//! One attempt at a level, from a checkpoint until the ship is lost or the way is clear.

pub mod boss;
mod captions;
mod effects;
pub mod enemy;
mod kinds;
mod layout;
mod path;
pub mod pickup;
pub mod pod;
pub mod rail;
pub mod ship;
pub mod shots;

pub(crate) use effects::wing_dust;

use crate::files::{self, Problem};
use crate::profile::Options;
use crate::score::Score;
use crate::style::GOLD;
use crate::{VIEW, asset, controls, scenery, sounds};
use boss::{Boss, Lair};
use captions::Captions;
use effects::Effects;
use enemy::{Enemy, Squad};
use kineo::collision::{Solid, TileShapes};
use kineo::prelude::*;
use layout::{Layout, Trigger};
use pickup::Pickups;
use rail::Rail;
use ship::Ship;
use shots::Shots;

/// How far the ship starts behind the middle of the view.
const HEAD_START: f32 = 140.0;
/// Enemies this far past the ship's start are left out, so that none appears on top of it.
const BREATHING_ROOM: f32 = 150.0;
/// The view waits this long under a level's title, so that no enemy arrives behind it.
const READING_SECONDS: f32 = 1.8;

/// The order of drawing. The scenery and the map lie below all of these.
mod z {
    pub const ENEMIES: i32 = 1;
    pub const PICKUPS: i32 = 2;
    pub const EFFECTS: i32 = 3;
    pub const SHIP: i32 = 4;
    pub const SHOTS: i32 = 5;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Cleared,
    Lost {
        checkpoint: Vec2,
    },
    /// Its files were saved under `kineo serve` or `kineo run`, so it must be built again.
    Edited {
        ship: Vec2,
    },
}

/// What everything in a level shares.
pub struct Field {
    /// The map's walls, and the ship's body.
    pub walls: World,
    /// The part of the map that is in sight.
    pub view: Rect,
    /// How far the view moved in this tick.
    pub scroll: Vec2,
    pub shots: Shots,
    pub pickups: Pickups,
    effects: Effects,
    pub(crate) captions: Captions,
}

/// The collision layer of the walls.
pub const WALLS: u32 = 1;

pub struct Level {
    pub field: Field,
    pub rail: Rail,
    pub ship: Ship,
    pub enemies: Vec<Enemy>,
    pub boss: Option<Boss>,
    pub outcome: Option<Outcome>,
    /// Where the next ship would start.
    pub checkpoint: Vec2,
    source: Map,
    // What has yet to be reached.
    squads: Vec<Squad>,
    triggers: Vec<Trigger>,
    beacons: Vec<NodeId>,
    lair: Option<Lair>,
}

impl Level {
    /// Replaces the scene with a level, and puts the ship at `at` or else at the first checkpoint.
    pub fn new(cx: &mut Context, source: Map, at: Option<Vec2>) -> Result<Level, Problem> {
        let data = cx.assets.map(source);
        let music = scenery::show(cx, data.properties.str("theme").unwrap_or("dusk"), data.bounds[3])?;
        let map = cx.scene.add(TileMap::new(source));
        // The map's background colour stands in for the scenery in an editor, and would hide it here.
        cx.scene.node(map).remove_picture();
        let Layout { bounds, mut rail, mut squads, pickups, checkpoints, triggers, lair } =
            Layout::read(cx, map)?;
        let walls = build_walls(cx, map)?;
        cx.audio.play_music(music, 1.0);

        let first = checkpoints.first().copied().unwrap_or(vec2(bounds.min.x + 72.0, bounds.center().y));
        rail.skip_to(at.unwrap_or(first).x + HEAD_START);
        let view = Rect::centered(rail.position(), VIEW);
        let start = at.unwrap_or(first).clamp(view.min + 24.0, view.max - 24.0);
        cx.scene.camera.teleport(view.center());
        squads.retain(|squad| squad.position.x > start.x + BREATHING_ROOM);

        let (shots, effects) = (Shots::new(&mut cx.scene), Effects::new(&mut cx.scene));
        let (scroll, captions) = (Vec2::ZERO, Captions::default());
        let mut field = Field { walls, view, scroll, shots, pickups: Pickups::default(), effects, captions };
        for (prize, position) in pickups {
            field.pickups.add(cx, prize, position, Vec2::ZERO);
        }
        if let (None, Some(title)) = (at, data.properties.str("title")) {
            field.captions.announce(title, data.properties.str("subtitle").unwrap_or("").into());
            rail.delay = READING_SECONDS;
        }
        let beacon = Animation::new(asset!("sprites/checkpoint.png#32x32,ms=80", group = "later"));
        let ahead = checkpoints.into_iter().filter(|checkpoint| checkpoint.x > start.x + 32.0);
        let beacons =
            ahead.map(|at| cx.scene.add(Node::new(beacon.clone()).position(at).opacity(0.6))).collect();

        let (ship, enemies) = (Ship::new(cx, &mut field, start), Vec::new());
        let (boss, outcome, checkpoint) = (None, None, start);
        let mut level = Level {
            field,
            rail,
            ship,
            enemies,
            boss,
            outcome,
            checkpoint,
            source,
            squads,
            triggers,
            beacons,
            lair,
        };
        // Of the triggers that were skipped, only the speed still matters.
        level.pass_triggers(cx, false);
        Ok(level)
    }

    pub fn update(&mut self, cx: &mut Context, options: &Options, score: &mut Score) {
        if cx.assets.changed(self.source) || cx.assets.changed(files::ENEMIES) {
            self.outcome.get_or_insert(Outcome::Edited { ship: self.ship.position });
        }
        if cx.time.paused {
            return;
        }
        self.scroll(cx);
        self.pass_triggers(cx, true);
        self.pass_checkpoints(cx);

        let Level { field, ship, enemies, .. } = self;
        for squad in self.squads.extract_if(.., |squad| squad.is_due(field.view)) {
            squad.wake(cx, field, enemies);
        }
        let hearts = ship.hearts;
        ship.update(cx, field, options);
        enemies.retain_mut(|enemy| enemy.update(cx, field, ship, score));
        self.boss.take_if(|boss| !boss.update(cx, field, ship, score));
        field.shots.update(cx, &field.walls, field.view, field.scroll, &mut field.effects);
        if ship.is_vulnerable() && field.shots.block(ship.position, ship::HIT_RADIUS) {
            ship.hurt(cx, field);
        }
        pickup::update(cx, field, ship, score);
        field.captions.update(cx.time.dt);
        field.effects.finish(cx, options);

        score.update(cx.time.dt);
        if ship.hearts < hearts {
            score.end_combo();
        }
        self.judge(cx);
    }

    fn scroll(&mut self, cx: &mut Context) {
        self.rail.advance(cx.time.dt, self.ship.hearts > 0);
        self.field.scroll = self.rail.position() - self.field.view.center();
        self.field.view = Rect::centered(self.rail.position(), VIEW);
        cx.scene.camera.position = self.rail.position();
    }

    fn pass_triggers(&mut self, cx: &mut Context, with_messages: bool) {
        for trigger in self.triggers.extract_if(.., |trigger| trigger.x <= self.field.view.center().x) {
            self.rail.pace = trigger.speed.unwrap_or(self.rail.pace);
            let for_touch = trigger.touch_message.filter(|_| cx.controls().device() == Device::Touch);
            if let Some(message) = for_touch.or(trigger.message).filter(|_| with_messages) {
                self.field.captions.hint(controls::with_prompts(cx, &message));
            }
        }
    }

    fn pass_checkpoints(&mut self, cx: &mut Context) {
        let Some(&beacon) = self.beacons.first() else { return };
        let position = cx.scene.peek(beacon).position();
        if self.ship.hearts > 0 && self.ship.position.x >= position.x {
            self.beacons.remove(0);
            self.checkpoint = position;
            self.ship.hearts = ship::HEARTS;
            cx.scene.node(beacon).set_opacity(1.0).set_glow(2.0);
            cx.audio.play(sounds::CHECKPOINT);
            self.field.effects.ripple(cx, position);
            self.field.captions.label(position - vec2(0.0, 20.0), "Checkpoint", GOLD);
        }
    }

    /// At the rail's end, wakes the boss. With none left, the level is cleared.
    fn judge(&mut self, cx: &mut Context) {
        if self.outcome.is_some() {
            return;
        }
        if self.ship.hearts == 0 {
            self.outcome = Some(Outcome::Lost { checkpoint: self.checkpoint });
        } else if self.rail.has_ended() {
            if let Some(lair) = self.lair.take() {
                self.boss = Some(Boss::wake(cx, &mut self.field, lair));
            } else if self.boss.is_none() {
                self.outcome = Some(Outcome::Cleared);
                self.ship.depart();
            }
        }
    }
}

/// Makes the layer `Walls` solid, and gives the map the shadows, lights and glow that its properties ask for.
fn build_walls(cx: &mut Context, map: NodeId) -> Result<World, Problem> {
    for layer in Vec::from_iter(cx.scene.peek(map).children()) {
        if let Some(gain) = cx.scene.peek(layer).properties().float("glow") {
            cx.scene.node(layer).set_glow(gain);
        }
    }
    let missing = "there is no tile layer called Walls";
    let layer = cx.scene.peek(map).find("Walls").ok_or(missing)?;
    let mut layer = cx.scene.node(layer);
    let tiles = layer.tiles().ok_or(missing)?;
    // Every wall is a whole square. `TileShapes::from_layer` would read shapes drawn in Tiled.
    let mut shapes = TileShapes::new(tiles.grid());
    tiles.iter().for_each(|(cell, _)| shapes.set(cell, Solid::Full));
    layer.set_drop_shadow(DropShadow::new(vec2(-6.0, 7.0)).color(crate::style::INK.with_alpha(0.45)));

    let mut walls = World::new();
    walls.add(Body::tiles(shapes).position(layer.world_position()).layers(WALLS));
    if cfg!(any(lit_levels, debug_assertions)) {
        cx.scene.node(map).show_map_lights();
    }
    Ok(walls)
}

/// The vector of length 1 at an angle. Unlike `Vec2::from_angle`, it is the same on every host.
fn heading(angle: f32) -> Vec2 {
    math::rotation(angle).x_axis
}

fn angle_of(vector: Vec2) -> f32 {
    math::atan2(vector.y, vector.x)
}
