//! Everything that has been fired, by either side.

use super::effects::Effects;
use super::{WALLS, angle_of, heading, pod, z};
use crate::style::ROSE;
use crate::{asset, sounds};
use kineo::prelude::*;

/// What pulls a lobbed shot down.
pub const GRAVITY: f32 = 130.0;
const BOLT_POWER: u32 = 2;
const RIBBON_POWER: u32 = 4;
const FULL_BEAM_POWER: f32 = 48.0;
const RIBBON_SECONDS: f32 = 1.6;
/// Enough for all that can be in flight or fading at once.
const RIBBONS: usize = 8;
/// Between the shots of a fan, in radians.
const FAN_ANGLE: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShotKind {
    Bolt,
    /// Goes through enemies until its power is spent, and sweeps their shots away.
    Beam {
        charge: f32,
    },
    Ribbon,
    Venom,
    /// Venom that falls.
    Glob,
}

pub struct Shot {
    pub kind: ShotKind,
    pub position: Vec2,
    /// As seen in the view, so that an enemy's aim holds however fast that scrolls.
    pub velocity: Vec2,
    pub radius: f32,
    /// The damage that it has left to do. At 0, it is removed.
    power: u32,
    age: f32,
    node: NodeId,
}

impl Shot {
    pub fn is_hostile(&self) -> bool {
        matches!(self.kind, ShotKind::Venom | ShotKind::Glob)
    }

    fn touches(&self, center: Vec2, radius: f32) -> bool {
        self.power > 0
            && self.position.distance_squared(center) < (self.radius + radius) * (self.radius + radius)
    }
}

pub struct Shots {
    pub flying: Vec<Shot>,
    /// Where the pod is.
    pub(super) ram: Option<Vec2>,
    /// Parents, which give their shots a glow.
    friendly: NodeId,
    hostile: NodeId,
    /// A trail goes on fading after its shot has ended, so these nodes stay, and take turns.
    ribbons: [NodeId; RIBBONS],
}

impl Shots {
    pub(super) fn new(scene: &mut Scene) -> Shots {
        // The ship's shots come out from under it. Its enemies' are never hidden.
        let [friendly, hostile] = [z::EFFECTS, z::SHOTS].map(|z| scene.add(Node::empty().z(z)));
        scene.node(friendly).set_glow(2.0);
        scene.node(hostile).set_glow(1.8);
        let style = RibbonStyle::new(
            [(0.0, 1.0), (0.15, 3.5), (1.0, 0.0)],
            [Color::hex(0xff9030), Color::hex(0xff3050), ROSE.with_alpha(0.0)],
        );
        let ribbons =
            [(); RIBBONS].map(|()| scene.add(Node::new(Trail::new(style.clone(), 0.3)).parent(friendly)));
        Shots { flying: Vec::new(), ram: None, friendly, hostile, ribbons }
    }

    pub fn fire(&mut self, cx: &mut Context, kind: ShotKind, position: Vec2, velocity: Vec2) {
        let mut add = |sprite: Sprite, parent| cx.scene.add(sprite.parent(parent).position(position));
        let (node, radius, power) = match kind {
            ShotKind::Bolt => {
                let bolt = Sprite::new(asset!("shots/bolt.png", group = "later"));
                (add(bolt.rotation(angle_of(velocity)), self.friendly), 4.0, BOLT_POWER)
            }
            ShotKind::Beam { charge } => {
                let beam = Sprite::new(asset!("shots/beam.png", group = "later")).anchor(0.85, 0.5);
                let beam = add(beam.scale(0.0, charge).rotation(angle_of(velocity)), self.friendly);
                cx.tween(beam, Tween::scale(Vec2::splat(charge), 0.2));
                (beam, 14.0 * charge, (FULL_BEAM_POWER * charge * charge) as u32)
            }
            ShotKind::Ribbon => {
                self.ribbons.rotate_left(1);
                (cx.scene.node(self.ribbons[0]).teleport(position).id(), 4.0, RIBBON_POWER)
            }
            ShotKind::Venom => {
                (add(Sprite::new(asset!("shots/venom.png", group = "later")), self.hostile), 2.5, 1)
            }
            ShotKind::Glob => {
                (add(Sprite::new(asset!("shots/glob.png", group = "later")), self.hostile), 3.5, 1)
            }
        };
        self.flying.push(Shot { kind, position, velocity, radius, power, age: 0.0, node });
    }

    /// Fires an enemy's shots, spread evenly round `velocity`.
    pub(super) fn fan(&mut self, cx: &mut Context, kind: ShotKind, from: Vec2, velocity: Vec2, count: u32) {
        for number in 0..count {
            let turn = heading((number as f32 - (count - 1) as f32 / 2.0) * FAN_ANGLE);
            self.fire(cx, kind, from, turn.rotate(velocity));
        }
        cx.audio.play(sounds::ENEMY_SHOT);
    }

    pub(super) fn update(
        &mut self,
        cx: &mut Context,
        walls: &World,
        view: Rect,
        scroll: Vec2,
        effects: &mut Effects,
    ) {
        let dt = cx.time.dt;
        for number in 0..self.flying.len() {
            if let Shot { kind: ShotKind::Beam { .. }, position, radius, .. } = self.flying[number] {
                self.block(position, radius);
            }
        }
        self.flying.retain_mut(|shot| {
            shot.age += dt;
            shot.velocity.y += if shot.kind == ShotKind::Glob { GRAVITY * dt } else { 0.0 };
            let goal = shot.position + shot.velocity * dt + scroll;
            match walls.cast_ray(shot.position, goal, WALLS) {
                None => shot.position = goal,
                Some(hit) => {
                    shot.position = hit.point + hit.normal;
                    shot.velocity = shot.velocity.reflect(hit.normal);
                    shot.power = if shot.kind == ShotKind::Ribbon { shot.power } else { 0 };
                    effects.sparks(cx, shot.position, 2);
                }
            }
            cx.scene.node(shot.node).set_position(shot.position);

            let goes_on = match shot.kind {
                ShotKind::Ribbon => shot.age < RIBBON_SECONDS,
                // It may arc over the top of the view.
                ShotKind::Glob => shot.position.y < view.max.y + 8.0,
                ShotKind::Beam { .. } => view.grown(90.0).contains(shot.position),
                _ => view.grown(12.0).contains(shot.position),
            } && shot.power > 0;
            if !goes_on && shot.kind != ShotKind::Ribbon {
                cx.scene.remove(shot.node);
            }
            goes_on
        });
    }

    /// Ends the enemies' shots in a circle, and returns whether there were any.
    pub(super) fn block(&mut self, center: Vec2, radius: f32) -> bool {
        let touching =
            self.flying.iter_mut().filter(|shot| shot.is_hostile() && shot.touches(center, radius));
        touching.map(|shot| shot.power = 0).count() > 0
    }

    /// Lets the player's shots and pod hit a circle that has this much health. Returns the damage.
    pub(super) fn strike(&mut self, cx: &Context, center: Vec2, radius: f32, health: u32) -> u32 {
        let is_rammed = self.ram.is_some_and(|ram| ram.distance(center) < radius + pod::RADIUS);
        let mut damage = u32::from(is_rammed && cx.time.tick.is_multiple_of(4)).min(health);
        for shot in &mut self.flying {
            if damage < health && !shot.is_hostile() && shot.touches(center, radius) {
                let dealt = shot.power.min(health - damage);
                shot.power = if matches!(shot.kind, ShotKind::Beam { .. }) { shot.power - dealt } else { 0 };
                damage += dealt;
            }
        }
        damage
    }
}
