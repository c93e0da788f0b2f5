//! The player's ship: flying, firing, and being hurt.

use super::pod::Pod;
use super::shots::ShotKind;
use super::{Field, WALLS, effects, heading, z};
use crate::controls::{BEAM, FIRE, MOVE};
use crate::profile::Options;
use crate::style::{CYAN, ROSE};
use crate::{asset, sounds};
use kineo::collision::Slide;
use kineo::prelude::*;

pub const HEARTS: u32 = 3;
/// Only the cockpit can be hit, so that a near miss is a miss.
pub const HIT_RADIUS: f32 = 3.0;
/// What walls stop.
pub const BODY_RADIUS: f32 = 7.0;
pub const TOP_SPEED: f32 = 135.0;
/// How quickly it takes up the stick's direction, and how quickly it drifts to a halt.
pub const THRUST: f32 = 14.0;
pub const DRAG: f32 = 8.0;
/// The share of the ship's velocity that its shots keep.
pub const INHERITED: f32 = 0.25;
pub const BOLT_SPEED: f32 = 400.0;
/// It steers no closer than this to the edge of the view.
pub const MARGIN: f32 = 12.0;

const RELOAD_SECONDS: f32 = 0.125;
const CHARGE_SECONDS: f32 = 1.0;
const MERCY_SECONDS: f32 = 1.6;
const SPREAD_ANGLE: f32 = 0.24;
const NOSE: Vec2 = vec2(14.0, 0.0);

pub struct Ship {
    pub position: Vec2,
    /// As seen in the view, which carries the ship along.
    pub velocity: Vec2,
    /// At 0, it is lost.
    pub hearts: u32,
    /// How far the beam has wound up, from 0 to 1.
    pub charge: f32,
    /// How near a wall has pushed it to the left edge, from 0 to 1.
    pub peril: f32,
    pub has_spread: bool,
    pub pod: Option<Pod>,
    /// Seconds for which nothing can hurt it.
    pub mercy: f32,
    pub node: NodeId,
    pub hull: NodeId,
    body: BodyId,
    intake: NodeId,
    reload: f32,
    whine: Option<Voice>,
    /// Seconds since the level was cleared.
    departure: Option<f32>,
}

impl Ship {
    pub(super) fn new(cx: &mut Context, field: &mut Field, position: Vec2) -> Ship {
        let node = cx.scene.add(Node::empty().position(position).z(z::SHIP));
        cx.scene.add(Node::new(Particles::new(&effects::wing_dust())).parent(node));
        let hull =
            cx.scene.add(Node::new(Animation::new(asset!("sprites/ship.png#32x32,ms=80"))).parent(node));
        let intake = cx.scene.add(Node::new(Particles::new(&effects::intake())).parent(node).position(NOSE));
        let body = Body::character(Shape::circle(BODY_RADIUS)).position(position).layers(!WALLS);
        Ship {
            position,
            velocity: Vec2::ZERO,
            hearts: HEARTS,
            charge: 0.0,
            peril: 0.0,
            has_spread: false,
            pod: None,
            mercy: MERCY_SECONDS,
            node,
            hull,
            body: field.walls.add(body),
            intake,
            reload: 0.0,
            whine: None,
            departure: None,
        }
    }

    pub(super) fn update(&mut self, cx: &mut Context, field: &mut Field, options: &Options) {
        if self.hearts == 0 {
            return;
        }
        let dt = cx.time.dt;
        (self.mercy, self.reload) = ((self.mercy - dt).max(0.0), self.reload - dt);
        let mut is_firing = false;
        if let Some(seconds) = &mut self.departure {
            // A short wind-up backwards, and away.
            *seconds += dt;
            self.position.x += (*seconds * *seconds * 90.0 - 40.0) * dt;
            (self.velocity, self.charge) = (Vec2::ZERO, 0.0);
        } else {
            self.fly(cx, field);
            self.wind_beam(cx, field);
            let controls = cx.controls();
            let is_automatic = options.auto_fire || controls.device() == Device::Touch;
            is_firing = (controls.down(FIRE) || is_automatic) && self.charge == 0.0;
        }
        if is_firing && self.reload <= 0.0 {
            self.fire(cx, field);
        }
        if let Some(pod) = &mut self.pod {
            pod.update(cx, field, self.position, is_firing);
        }
        self.show(cx);
        if self.departure.is_none() && !field.view.grown(BODY_RADIUS).contains(self.position) {
            self.explode(cx, field);
        }
    }

    fn fly(&mut self, cx: &mut Context, field: &mut Field) {
        let (dt, steering) = (cx.time.dt, cx.controls().direction(MOVE));
        let response = if steering == Vec2::ZERO { DRAG } else { THRUST };
        self.velocity = self.velocity.lerp(steering * TOP_SPEED, response * dt);

        // The view's edges push the ship along. Walls have the last word, and can hold it back.
        let room = field.view.grown(-MARGIN);
        let goal = (self.position + field.scroll + self.velocity * dt).clamp(room.min, room.max);
        let body = &mut field.walls[self.body];
        (body.position, body.velocity) = (self.position, (goal - self.position) / dt);
        let touching = field.walls.move_and_slide(self.body, dt, Slide::TOP_DOWN);
        self.position = field.walls[self.body].position;

        let is_pinned = touching.wall.is_some_and(|wall| wall.normal.x < -0.5);
        let nearness = (1.0 - (self.position.x - field.view.min.x) / 90.0).clamp(0.0, 1.0);
        self.peril = if is_pinned { nearness } else { (self.peril - 4.0 * dt).max(0.0) };
    }

    fn fire(&mut self, cx: &mut Context, field: &mut Field) {
        self.reload = RELOAD_SECONDS;
        let angles: &[f32] = if self.has_spread { &[0.0, -SPREAD_ANGLE, SPREAD_ANGLE] } else { &[0.0] };
        for &angle in angles {
            let velocity = heading(angle) * BOLT_SPEED + self.velocity * INHERITED;
            // From the middle, so that a nose against a wall cannot fire through it.
            field.shots.fire(cx, ShotKind::Bolt, self.position, velocity);
        }
        cx.audio.play(Play::new(sounds::SHOT).priority(-1));
    }

    fn wind_beam(&mut self, cx: &mut Context, field: &mut Field) {
        let before = self.charge;
        if cx.controls().down(BEAM) {
            self.charge = (before + cx.time.dt / CHARGE_SECONDS).min(1.0);
            if before == 0.0 {
                self.whine = Some(cx.audio.play(sounds::CHARGE));
            } else if before < 1.0 && self.charge == 1.0 {
                cx.audio.play(sounds::CHARGED);
                field.effects.ripple(cx, self.position);
            }
        } else if before > 0.0 {
            self.stop_charging(cx);
            if before > 0.25 {
                let velocity = vec2(BOLT_SPEED, 0.0) + self.velocity * INHERITED;
                field.shots.fire(cx, ShotKind::Beam { charge: before }, self.position, velocity);
                self.velocity.x -= 150.0 * before;
                field.effects.shake(3.0 * before);
                cx.audio.play(Play::new(sounds::BEAM).volume(before));
            }
        }
    }

    fn stop_charging(&mut self, cx: &mut Context) {
        self.charge = 0.0;
        if let Some(whine) = self.whine.take() {
            cx.audio.stop(whine);
        }
    }

    fn show(&self, cx: &mut Context) {
        let throb = 0.5 + 0.5 * math::sin(cx.time.elapsed as f32 * 18.0);
        let was_hurt = self.mercy > 0.0 && self.hearts < HEARTS && self.charge == 0.0;
        let tint = if was_hurt { ROSE } else { Color::WHITE.lerp(CYAN, self.charge) };
        let glow = 1.0 + self.charge * 0.5 + if self.charge == 1.0 { throb } else { 0.0 };

        cx.scene.node(self.node).set_position(self.position);
        cx.scene.node(self.intake).particles().set_intensity(self.charge);
        cx.scene
            .node(self.hull)
            .set_scale(vec2(1.0, 1.0 - 0.25 * self.velocity.y.abs() / TOP_SPEED))
            .set_rotation(0.14 * self.velocity.y / TOP_SPEED)
            .set_opacity(if self.mercy > 0.0 { 0.45 + 0.55 * throb } else { 1.0 })
            .set_tint(tint)
            .set_glow(glow);
    }

    pub fn is_vulnerable(&self) -> bool {
        self.hearts > 0 && self.mercy == 0.0 && self.departure.is_none()
    }

    /// Hurts the ship if it touches a circle.
    pub(super) fn collide(&mut self, cx: &mut Context, field: &mut Field, center: Vec2, radius: f32) {
        if self.is_vulnerable() && self.position.distance(center) < radius + HIT_RADIUS {
            self.hurt(cx, field);
        }
    }

    pub(super) fn hurt(&mut self, cx: &mut Context, field: &mut Field) {
        if self.hearts == 1 {
            return self.explode(cx, field);
        }
        (self.hearts, self.mercy) = (self.hearts - 1, MERCY_SECONDS);
        field.effects.explode(cx, self.position, 6.0);
        field.effects.shake(5.0);
        cx.audio.play(Play::new(sounds::DIE).pitch(1.6).volume(0.7).priority(1));
    }

    fn explode(&mut self, cx: &mut Context, field: &mut Field) {
        (self.hearts, self.peril, field.shots.ram) = (0, 0.0, None);
        self.stop_charging(cx);
        cx.scene.node(self.node).set_visible(false);
        if let Some(pod) = self.pod.take() {
            cx.scene.remove(pod.node);
        }
        field.effects.explode(cx, self.position, 22.0);
        cx.audio.play(Play::new(sounds::DIE).priority(1));
    }

    /// Flies off to the right, out of the player's hands and out of danger.
    pub(super) fn depart(&mut self) {
        (self.departure, self.peril) = (Some(0.0), 0.0);
    }
}
