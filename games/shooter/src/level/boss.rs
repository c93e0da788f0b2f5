//! The serpent, which follows a closed path round the locked view.
//!
//! Its head takes every hit. A segment takes a few and then breaks, after which it stops spitting and
//! lets shots through. All of it hurts to touch.

use super::path::Path;
use super::ship::Ship;
use super::shots::ShotKind;
use super::{Field, angle_of, heading, z};
use crate::score::Score;
use crate::{asset, sounds};
use kineo::prelude::*;

const HEAD: Image = asset!("serpent/head.png", group = "later");
const OPEN_HEAD: Image = asset!("serpent/head-open.png", group = "later");
const SEGMENT: Image = asset!("serpent/segment.png", group = "later");
const BONES: Image = asset!("serpent/bones.png", group = "later");

const SPACING: f32 = 15.0;
const HEAD_RADIUS: f32 = 15.0;
const SEGMENT_RADIUS: f32 = 9.0;
/// The share of its health that is in the segments.
const ARMOR: f32 = 0.35;
const ALARM_SECONDS: f32 = 2.5;
/// Its jaws are open for this long before it spits.
const WARNING_SECONDS: f32 = 0.6;
const POINT_BLANK: f32 = 70.0;
const SEGMENT_POINTS: u32 = 200;

/// A boss as the map gives it. It enters at the middle of the polygon's last side.
pub(super) struct Lair {
    pub name: String,
    pub corners: Vec<Vec2>,
    pub segments: u32,
    pub health: u32,
    pub speed: f32,
}

pub struct Part {
    pub position: Vec2,
    pub radius: f32,
    /// The damage that it can still take.
    pub armor: u32,
    flash: f32,
    node: NodeId,
}

pub struct Boss {
    pub name: String,
    pub health: u32,
    /// The head, and then each segment.
    pub parts: Vec<Part>,
    full_health: u32,
    path: Path,
    speed: f32,
    /// How far the head has come. It is negative during the alarm.
    travelled: f32,
    /// Seconds until the head spits, and until a segment spits or, in death, bursts.
    head_reload: f32,
    body_reload: f32,
}

impl Boss {
    pub(super) fn wake(cx: &mut Context, field: &mut Field, lair: Lair) -> Boss {
        let Lair { name, mut corners, segments, health, speed } = lair;
        // Starting and ending in the middle of a side leaves no kink in the loop.
        let mouth = corners[0].midpoint(corners[corners.len() - 1]);
        corners.insert(0, mouth);
        corners.push(mouth);

        let body = cx.scene.add(Node::empty().z(z::ENEMIES));
        let mut part = |number: u32| {
            let (image, size, armor) = match number {
                0 => (HEAD, 1.0, u32::MAX),
                // The last few taper to a tail.
                _ => (
                    SEGMENT,
                    (0.6 + 0.1 * (segments - number) as f32).min(1.0),
                    (health as f32 * ARMOR) as u32 / segments + 1,
                ),
            };
            let node = cx
                .scene
                .add(Sprite::new(image).parent(body).scale(size, size).z(-(number as i32)).visible(false));
            let radius = if number == 0 { HEAD_RADIUS } else { SEGMENT_RADIUS * size };
            Part { position: mouth, radius, armor, flash: 0.0, node }
        };
        let parts = (0..=segments).map(&mut part).collect();

        field.captions.announce("Warning", format!("{name} approaches"));
        field.pickups.are_homing = true;
        cx.audio.play(Play::new(sounds::WARNING).priority(1));
        cx.audio.play_music(sounds::BOSS_MUSIC, 2.0);
        let (path, travelled) = (Path::rounded(corners), -speed * ALARM_SECONDS);
        Boss {
            name,
            health,
            parts,
            full_health: health,
            path,
            speed,
            travelled,
            head_reload: 2.0,
            body_reload: 3.0,
        }
    }

    /// From 0 to 1.
    pub fn health_left(&self) -> f32 {
        self.health as f32 / self.full_health as f32
    }

    /// Where a part will be after some seconds, or `None` if it has yet to enter.
    pub fn place_of(&self, number: usize, seconds: f32) -> Option<Vec2> {
        let distance = self.distance_of(number) + self.pace() * seconds;
        (distance >= 0.0).then(|| self.point_at(distance))
    }

    fn distance_of(&self, number: usize) -> f32 {
        self.travelled - SPACING * number as f32 - if number > 0 { HEAD_RADIUS / 3.0 } else { 0.0 }
    }

    fn point_at(&self, distance: f32) -> Vec2 {
        self.path.at(distance % self.path.length().max(1.0))
    }

    /// It quickens as it weakens.
    fn fury(&self) -> f32 {
        1.5 - 0.5 * self.health_left()
    }

    fn pace(&self) -> f32 {
        self.speed * self.fury()
    }

    /// Returns whether any of it is left.
    pub(super) fn update(
        &mut self,
        cx: &mut Context,
        field: &mut Field,
        ship: &mut Ship,
        score: &mut Score,
    ) -> bool {
        if self.health == 0 {
            self.burst(cx, field, score);
            return !self.parts.is_empty();
        }
        let was_waiting = self.travelled < 0.0;
        self.travelled += self.pace() * cx.time.dt;
        if self.travelled < 0.0 {
            return true;
        } else if was_waiting {
            cx.audio.play(Play::new(sounds::ROAR).priority(1));
            field.effects.shake(4.0);
        }
        for number in 0..self.parts.len() {
            if self.distance_of(number) >= 0.0 {
                self.slither(cx, number);
                self.fight(cx, field, ship, score, number);
            }
        }
        if ship.hearts > 0 {
            self.spit(cx, field, ship.position);
        }
        if self.health == 0 {
            // Its shots die with it, so that a won fight cannot be lost.
            field.shots.block(field.view.center(), 1000.0);
            self.body_reload = 0.4;
            cx.audio.play(Play::new(sounds::ROAR).pitch(0.7).priority(1));
        }
        true
    }

    fn slither(&mut self, cx: &mut Context, number: usize) {
        let distance = self.distance_of(number);
        let (position, ahead) = (self.point_at(distance), self.point_at(distance + SPACING / 2.0));
        let part = &mut self.parts[number];
        (part.position, part.flash) = (position, part.flash - cx.time.dt);
        // A pulse of light runs from head to tail.
        let pulse = math::sin(self.travelled / 20.0 - number as f32 * 0.5).max(0.0);
        let glow =
            if part.flash > 0.0 { 2.0 } else { 1.0 + 0.6 * pulse * f32::from(number > 0 && part.armor > 0) };
        let mut node = cx.scene.node(part.node);
        if !node.visible() {
            node.set_visible(true).teleport(position);
        }
        node.set_position(position).set_rotation(angle_of(ahead - position)).set_glow(glow);
    }

    fn fight(
        &mut self,
        cx: &mut Context,
        field: &mut Field,
        ship: &mut Ship,
        score: &mut Score,
        number: usize,
    ) {
        let part = &mut self.parts[number];
        if !field.view.contains(part.position) {
            return;
        }
        ship.collide(cx, field, part.position, part.radius * 0.8);
        let damage = field.shots.strike(cx, part.position, part.radius, part.armor.min(self.health));
        if damage > 0 {
            (self.health, part.armor, part.flash) = (self.health - damage, part.armor - damage, 0.05);
            field.effects.hit(cx, part.position);
            if part.armor == 0 {
                cx.scene.node(part.node).set_image(BONES);
                field.effects.explode(cx, part.position, part.radius);
                field.reward(cx, score, part.position, SEGMENT_POINTS, 1);
            }
        }
    }

    fn spit(&mut self, cx: &mut Context, field: &mut Field, ship: Vec2) {
        let (step, view) = (cx.time.dt * self.fury(), field.view);
        let can_spit =
            |part: &Part| view.contains(part.position) && part.position.distance(ship) > POINT_BLANK;
        let aim = |part: &Part, speed: f32| heading(angle_of(ship - part.position)) * speed;

        let head = &self.parts[0];
        self.head_reload =
            if can_spit(head) { self.head_reload - step } else { self.head_reload.max(WARNING_SECONDS) };
        cx.scene.node(head.node).set_image(if self.head_reload < WARNING_SECONDS { OPEN_HEAD } else { HEAD });
        if self.head_reload <= 0.0 {
            self.head_reload = 2.4;
            let count = 3 + self.parts.len() as u32 / 12 * 2;
            field.shots.fan(cx, ShotKind::Venom, head.position, aim(head, 85.0), count);
        }

        // A longer serpent has more mouths, and each that breaks is one fewer.
        self.body_reload -= step;
        if self.body_reload <= 0.0 {
            self.body_reload = 12.0 / self.parts.len() as f32;
            let number = 1 + cx.rng.below(self.parts.len() as u32 - 1) as usize;
            let part = &self.parts[number];
            if part.armor > 0 && self.distance_of(number) >= 0.0 && can_spit(part) {
                field.shots.fan(cx, ShotKind::Venom, part.position, aim(part, 65.0), 1);
            }
        }
    }

    /// Blows up a part at a time, from the tail.
    fn burst(&mut self, cx: &mut Context, field: &mut Field, score: &mut Score) {
        self.body_reload -= cx.time.dt;
        let Some(part) = self.parts.pop_if(|_| self.body_reload <= 0.0) else { return };
        self.body_reload = if self.parts.len() == 1 { 0.5 } else { 0.07 };
        cx.scene.remove(part.node);
        if self.parts.is_empty() {
            field.reward(cx, score, part.position, self.full_health * 5, 24);
            field.effects.explode(cx, part.position, 40.0);
            cx.audio.play(Play::new(sounds::EXPLODE_BIG).priority(1));
        } else {
            field.reward(cx, score, part.position, SEGMENT_POINTS / 4, 1);
            field.effects.explode(cx, part.position, 13.0);
        }
    }
}
