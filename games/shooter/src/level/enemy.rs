//! Enemies. One type plays every kind, by the rules in `assets/enemies.toml`.

use super::kinds::{Aim, Gun, Kind, Movement};
use super::pickup::Prize;
use super::ship::Ship;
use super::shots::{self, ShotKind};
use super::{Field, WALLS, angle_of, heading, z};
use crate::score::Score;
use crate::{asset, sounds};
use kineo::prelude::*;
use std::f32::consts::{PI, TAU};
use std::rc::Rc;

/// Between the members of a squad.
const SPACING: f32 = 26.0;
/// How far a flyer goes in one sway up and down.
const WAVELENGTH: f32 = 210.0;
/// How far from its place in the map an enemy looks for a floor or a ceiling.
const REACH: f32 = 48.0;
/// From the middle of a sprite to its feet.
const LEGS: f32 = 9.0;
const HOP_GRAVITY: f32 = 260.0;
/// A gun glows for this long before it fires.
const WARNING_SECONDS: f32 = 0.4;
/// A shot from closer than this could not be dodged.
const POINT_BLANK: f32 = 55.0;
const BARREL_LENGTH: f32 = 13.0;
const BARREL_SPEED: f32 = 2.5;

/// Enemies that wait for the view to reach them.
pub(super) struct Squad {
    pub kind: Rc<Kind>,
    pub position: Vec2,
    pub count: u32,
    /// What the last of them leaves behind.
    pub drops: Option<Prize>,
}

impl Squad {
    pub fn is_due(&self, view: Rect) -> bool {
        self.position.x < view.max.x + 20.0
    }

    pub fn wake(self, cx: &mut Context, field: &Field, enemies: &mut Vec<Enemy>) {
        for number in 0..self.count {
            let drops = self.drops.filter(|_| number + 1 == self.count);
            enemies.push(Enemy::new(cx, field, &self, number, drops));
        }
    }
}

pub struct Enemy {
    pub position: Vec2,
    pub velocity: Vec2,
    pub health: u32,
    kind: Rc<Kind>,
    drops: Option<Prize>,
    /// Where its squad's sway starts, at the height that it sways about.
    lane: Vec2,
    /// 1 on a floor, and -1 on a ceiling.
    down: f32,
    /// Seconds until it fires, and until it hops.
    reload: f32,
    rest: f32,
    flash: f32,
    aim: f32,
    node: NodeId,
    barrel: Option<NodeId>,
}

impl Enemy {
    fn new(cx: &mut Context, field: &Field, squad: &Squad, number: u32, drops: Option<Prize>) -> Enemy {
        let (rules, mut down) = (&squad.kind.rules, 1.0);
        let mut position = squad.position + vec2(number as f32 * SPACING, 0.0);
        if !matches!(rules.movement, Movement::Fly { .. }) {
            let hits =
                [REACH, -REACH].map(|y| field.walls.cast_ray(position, position + vec2(0.0, y), WALLS));
            if let Some(hit) = hits.into_iter().flatten().min_by(|a, b| a.distance.total_cmp(&b.distance)) {
                (position, down) = (hit.point + hit.normal * LEGS, -hit.normal.y.signum());
            }
        }
        let sprite = Node::new(Animation::new(squad.kind.sheet)).flip(Flip::new(false, down < 0.0));
        let node = cx.scene.add(sprite.position(position).z(z::ENEMIES));
        let barrel = Sprite::new(asset!("barrel.png", group = "later")).parent(node).rotation(PI).z(-1);
        Enemy {
            position,
            velocity: Vec2::ZERO,
            health: rules.health,
            kind: squad.kind.clone(),
            drops,
            lane: squad.position,
            down,
            reload: cx.rng.range(0.7..1.5),
            rest: cx.rng.range(0.4..1.0),
            flash: 0.0,
            aim: PI,
            node,
            barrel: rules.gun.filter(|gun| gun.aim == Aim::Barrel).map(|_| cx.scene.add(barrel)),
        }
    }

    pub fn radius(&self) -> f32 {
        self.kind.rules.radius
    }

    /// Returns whether it is still there.
    pub(super) fn update(
        &mut self,
        cx: &mut Context,
        field: &mut Field,
        ship: &mut Ship,
        score: &mut Score,
    ) -> bool {
        match self.kind.rules.movement {
            Movement::Cling => {}
            Movement::Fly { speed, sway, chase } => self.fly(cx.time.dt, ship.position, speed, sway, chase),
            Movement::Hop { rest, leap } => self.hop(cx, field, ship.position, rest, leap),
        }
        self.flash -= cx.time.dt;
        // Until all of it is in sight, it can neither shoot nor be shot.
        if field.view.contains(self.position) && self.position.x < field.view.max.x - SPACING {
            if let Some(gun) = self.kind.rules.gun.filter(|_| ship.hearts > 0) {
                self.shoot(cx, field, ship.position, gun);
            }
            ship.collide(cx, field, self.position, self.radius() * 0.8);
            let damage = field.shots.strike(cx, self.position, self.radius(), self.health);
            if damage > 0 {
                (self.health, self.flash) = (self.health - damage, 0.06);
                field.effects.hit(cx, self.position);
            }
        }
        let warning = (1.0 - self.reload / WARNING_SECONDS).max(0.0);
        let glow = if self.flash > 0.0 { 3.0 } else { 1.1 + warning };
        cx.scene.node(self.node).set_position(self.position).set_glow(glow);

        if self.health == 0 {
            field.reward(cx, score, self.position, self.kind.rules.points, self.kind.rules.gems);
            field.effects.explode(cx, self.position, self.radius());
            if let Some(prize) = self.drops {
                field.pickups.add(cx, prize, self.position, Vec2::ZERO);
            }
        }
        let is_left_behind = self.position.x < field.view.min.x - 24.0;
        let has_fallen = (self.position.y - field.view.center().y).abs() > 600.0;
        let stays = self.health > 0 && !is_left_behind && !has_fallen;
        if !stays {
            cx.scene.remove(self.node);
        }
        stays
    }

    fn fly(&mut self, dt: f32, ship: Vec2, speed: f32, sway: f32, chase: f32) {
        if self.position.x > ship.x + POINT_BLANK {
            self.lane.y += (ship.y - self.lane.y).max(-chase * dt).min(chase * dt);
        }
        let x = self.position.x - speed * dt;
        let next = vec2(x, self.lane.y + sway * math::sin((x - self.lane.x) / WAVELENGTH * TAU));
        (self.velocity, self.position) = ((next - self.position) / dt, next);
    }

    fn hop(&mut self, cx: &mut Context, field: &Field, ship: Vec2, rest: f32, leap: f32) {
        let dt = cx.time.dt;
        if self.rest > 0.0 {
            self.rest -= dt;
            // It crouches before it springs.
            let crouch = (1.0 - self.rest / WARNING_SECONDS).max(0.0);
            cx.scene.node(self.node).set_scale(vec2(1.0 + 0.2 * crouch, 1.0 - 0.25 * crouch));
            if self.rest <= 0.0 {
                self.velocity = vec2(38.0 * (ship.x - self.position.x).signum(), -leap * self.down);
                cx.tween(self.node, Tween::scale(Vec2::ONE, 0.3).from(vec2(0.7, 1.3)));
                cx.audio.play(sounds::JUMP);
            }
            return;
        }
        self.velocity.y += HOP_GRAVITY * self.down * dt;
        let goal = self.position + self.velocity * dt;
        match field.walls.cast_shape(&Shape::circle(LEGS), self.position, goal, WALLS) {
            None => self.position = goal,
            Some(hit) if hit.normal.y * self.down < -0.7 => {
                (self.position, self.velocity, self.rest) = (hit.position, Vec2::ZERO, rest.max(dt));
            }
            Some(hit) => {
                (self.position, self.velocity) = (hit.position, self.velocity.reflect(hit.normal) * 0.5)
            }
        }
    }

    fn shoot(&mut self, cx: &mut Context, field: &mut Field, ship: Vec2, gun: Gun) {
        let (dt, to_ship) = (cx.time.dt, ship - self.position);
        if let Some(barrel) = self.barrel {
            let turn = math::shortest_turn(self.aim, angle_of(to_ship));
            self.aim += turn.max(-BARREL_SPEED * dt).min(BARREL_SPEED * dt);
            cx.scene.node(barrel).set_rotation(self.aim);
        }
        // It holds its fire at close range, and once the ship is well past.
        if to_ship.length() < POINT_BLANK || to_ship.x > POINT_BLANK * 2.0 {
            self.reload = self.reload.max(WARNING_SECONDS);
        }
        self.reload -= dt;
        if self.reload > 0.0 {
            return;
        }
        self.reload = gun.every;
        let (kind, muzzle, velocity) = match gun.aim {
            Aim::Barrel => {
                (ShotKind::Venom, heading(self.aim) * BARREL_LENGTH, heading(self.aim) * gun.speed)
            }
            Aim::Straight => (ShotKind::Venom, Vec2::ZERO, to_ship.normalize() * gun.speed),
            Aim::Lob => {
                let seconds = (to_ship.length() / gun.speed).max(1.2);
                let lift = vec2(0.0, shots::GRAVITY * seconds / 2.0);
                (ShotKind::Glob, vec2(0.0, -LEGS * self.down), to_ship / seconds - lift)
            }
        };
        // A barrel that points into its own floor must not fire from beyond it.
        if field.walls.cast_ray(self.position, self.position + muzzle, WALLS).is_none() {
            field.shots.fan(cx, kind, self.position + muzzle, velocity, gun.shots);
        }
    }
}
