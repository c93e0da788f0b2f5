//! The pod. It stops enemies' shots, grinds whatever it touches, and fires ribbons that bounce off walls.

use super::shots::ShotKind;
use super::{Field, WALLS, heading, z};
use crate::controls::POD;
use crate::{asset, sounds};
use kineo::prelude::*;

pub const RADIUS: f32 = 8.0;
const DOCK: Vec2 = vec2(22.0, 0.0);
const LAUNCH_SPEED: f32 = 560.0;
const DRAG: f32 = 3.0;
const RETURN_SPEED: f32 = 330.0;
const RELOAD_SECONDS: f32 = 0.5;
const RIBBON_SPEED: f32 = 260.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PodState {
    Docked,
    /// Thrown ahead, where it slows down and then keeps its place in the view.
    Loose {
        speed: f32,
    },
    Returning,
}

pub struct Pod {
    pub position: Vec2,
    pub state: PodState,
    pub(super) node: NodeId,
    reload: f32,
}

impl Pod {
    pub(super) fn new(cx: &mut Context, position: Vec2) -> Pod {
        let spin = Animation::new(asset!("sprites/pod.png#32x32,ms=80", group = "later")).speed(2.0);
        let node = cx.scene.add(Node::new(spin).position(position).z(z::SHIP));
        cx.scene.node(node).set_glow(1.3);
        Pod { position, state: PodState::Returning, node, reload: 0.0 }
    }

    pub(super) fn update(&mut self, cx: &mut Context, field: &mut Field, ship: Vec2, is_firing: bool) {
        if cx.controls().pressed(POD) {
            let is_docked = self.state == PodState::Docked;
            self.state =
                if is_docked { PodState::Loose { speed: LAUNCH_SPEED } } else { PodState::Returning };
            cx.audio.play(sounds::POD);
        }
        self.travel(cx, field, ship + DOCK);
        cx.scene.node(self.node).set_position(self.position);
        field.shots.block(self.position, RADIUS);
        field.shots.ram = Some(self.position);

        self.reload -= cx.time.dt;
        if is_firing && self.reload <= 0.0 && field.walls.body_at(self.position, WALLS).is_none() {
            self.reload = RELOAD_SECONDS;
            let angle = if self.state == PodState::Docked { 0.6 } else { 1.05 };
            for angle in [-angle, angle] {
                field.shots.fire(cx, ShotKind::Ribbon, self.position, heading(angle) * RIBBON_SPEED);
            }
            cx.audio.play(Play::new(sounds::RIBBON).priority(-1));
        }
    }

    fn travel(&mut self, cx: &mut Context, field: &Field, dock: Vec2) {
        let dt = cx.time.dt;
        self.position += field.scroll;
        match &mut self.state {
            PodState::Docked => self.position = dock,
            PodState::Loose { speed } => {
                self.position.x = (self.position.x + *speed * dt).min(field.view.max.x - RADIUS * 2.0);
                *speed -= *speed * DRAG * dt;
            }
            PodState::Returning => {
                self.position = self.position.move_towards(dock, RETURN_SPEED * dt);
                if self.position == dock {
                    self.state = PodState::Docked;
                    cx.audio.play(Play::new(sounds::POD).pitch(1.3));
                }
            }
        }
    }
}
