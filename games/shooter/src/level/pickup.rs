//! What the ship collects, and what a kill earns.

use super::pod::Pod;
use super::ship::{self, Ship};
use super::{Field, heading, z};
use crate::score::Score;
use crate::style::{CYAN, GOLD, ROSE};
use crate::{asset, sounds};
use kineo::prelude::*;
use std::f32::consts::TAU;

const REACH: f32 = 18.0;
/// Within this distance, gems fly to the ship.
const MAGNET: f32 = 64.0;
const GEM_POINTS: u32 = 25;
/// For a pickup that the ship has no use for.
const SPARE_POINTS: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prize {
    Spread,
    Pod,
    Repair,
    Gem,
}

impl Prize {
    pub(super) fn named(name: &str) -> Option<Prize> {
        match name {
            "spread" => Some(Prize::Spread),
            "pod" => Some(Prize::Pod),
            "repair" => Some(Prize::Repair),
            "gem" => Some(Prize::Gem),
            _ => None,
        }
    }

    fn sheet(self) -> Sheet {
        match self {
            Prize::Spread => asset!("sprites/pickup-spread.png#32x32,ms=80", group = "later"),
            Prize::Pod => asset!("sprites/pickup-pod.png#32x32,ms=80", group = "later"),
            Prize::Repair => asset!("sprites/pickup-repair.png#32x32,ms=80", group = "later"),
            Prize::Gem => asset!("sprites/gem.png#32x32,ms=80", group = "later"),
        }
    }
}

pub struct Pickup {
    pub prize: Prize,
    pub position: Vec2,
    velocity: Vec2,
    node: NodeId,
}

#[derive(Default)]
pub struct Pickups {
    pub waiting: Vec<Pickup>,
    /// Whether gems come to the ship from anywhere, as they do where the view stands still.
    pub(super) are_homing: bool,
}

impl Pickups {
    pub fn add(&mut self, cx: &mut Context, prize: Prize, position: Vec2, velocity: Vec2) {
        let node = cx.scene.add(Node::new(Animation::new(prize.sheet())).position(position).z(z::PICKUPS));
        cx.scene.node(node).set_glow(1.15);
        self.waiting.push(Pickup { prize, position, velocity, node });
    }
}

impl Field {
    /// Scores a kill, and scatters its gems.
    pub(super) fn reward(&mut self, cx: &mut Context, score: &mut Score, at: Vec2, points: u32, gems: u32) {
        self.captions.points(at - vec2(0.0, 14.0), score.add_kill(points));
        self.effects.play(cx, sounds::EXPLODE, 0.94 + 0.06 * score.multiplier() as f32);
        for _ in 0..gems {
            let velocity = heading(cx.rng.range(0.0..TAU)) * cx.rng.range(30.0..90.0);
            self.pickups.add(cx, Prize::Gem, at, velocity);
        }
    }
}

pub(super) fn update(cx: &mut Context, field: &mut Field, ship: &mut Ship, score: &mut Score) {
    let (dt, Field { pickups, view, captions, effects, .. }) = (cx.time.dt, field);
    pickups.waiting.retain_mut(|Pickup { prize, position, velocity, node }| {
        let to_ship = ship.position - *position;
        let distance = if ship.hearts > 0 { to_ship.length() } else { f32::INFINITY };
        let magnet = if pickups.are_homing { view.size().x } else { MAGNET };
        let is_drawn = *prize == Prize::Gem && distance < magnet;
        *velocity =
            velocity.lerp(if is_drawn { to_ship.normalize_or_zero() * 420.0 } else { Vec2::ZERO }, 4.0 * dt);
        *position += *velocity * dt;
        cx.scene.node(*node).set_position(*position);

        if distance < REACH {
            effects.play(cx, if *prize == Prize::Gem { sounds::GEM } else { sounds::PICKUP }, 1.0);
            if let Some((label, color)) = grant(cx, *prize, ship, score) {
                captions.label(*position - vec2(0.0, 16.0), label, color);
                effects.ripple(cx, *position);
            }
        }
        let stays = distance >= REACH && position.x > view.min.x - REACH;
        if !stays {
            cx.scene.remove(*node);
        }
        stays
    });
}

/// Returns what to tell the player, if anything.
fn grant(
    cx: &mut Context,
    prize: Prize,
    ship: &mut Ship,
    score: &mut Score,
) -> Option<(&'static str, Color)> {
    match prize {
        Prize::Gem => {
            score.add(GEM_POINTS);
            None
        }
        Prize::Spread if !ship.has_spread => {
            ship.has_spread = true;
            Some(("Spread", CYAN))
        }
        Prize::Pod if ship.pod.is_none() => {
            ship.pod = Some(Pod::new(cx, ship.position));
            Some(("Pod", GOLD))
        }
        Prize::Repair if ship.hearts < ship::HEARTS => {
            ship.hearts += 1;
            Some(("Repair", ROSE))
        }
        _ => {
            score.add(SPARE_POINTS);
            Some(("Bonus", GOLD))
        }
    }
}
