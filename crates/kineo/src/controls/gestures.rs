//! Tap, drag, pinch and turn, from fingers or the mouse.

use super::{Claims, Reader, pointers, was_cancelled};
use crate::Context;
use crate::math::{Vec2, atan2};
use crate::scene::Scene;

/// How far a tap may wander, as a share of the view's shorter side.
const SLOP: f32 = 0.025;
const ZOOM_PER_NOTCH: f32 = 0.15;

/// What the pointers did in this tick. Those that began on a panel or an on-screen control don't count.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gestures {
    /// Where a lone pointer lifted without having been dragged.
    pub tap: Option<Vec2>,
    /// How far the pointer, or the middle of two fingers, was dragged.
    pub drag: Vec2,
    /// How much two fingers spread, or the wheel turned up; 1 for no change.
    pub zoom: f32,
    /// How far two fingers turned, clockwise in radians.
    pub rotation: f32,
    /// The pointer, or the middle of two fingers.
    pub center: Vec2,
}

impl Default for Gestures {
    fn default() -> Gestures {
        Gestures { tap: None, drag: Vec2::ZERO, zoom: 1.0, rotation: 0.0, center: Vec2::ZERO }
    }
}

impl Gestures {
    /// Pans, zooms and turns the main camera so that the world stays under the fingers. Set
    /// `rotation` to 0 first for a camera that stays upright.
    pub fn steer(&self, scene: &mut Scene, min_zoom: f32, max_zoom: f32) {
        if (self.drag, self.zoom, self.rotation) != (Vec2::ZERO, 1.0, 0.0) {
            let held = scene.screen_to_world(self.center - self.drag);
            scene.camera.zoom = (scene.camera.zoom * self.zoom).max(min_zoom).min(max_zoom);
            scene.camera.rotation -= self.rotation;
            scene.camera.position += held - scene.screen_to_world(self.center);
        }
    }
}

impl Context {
    /// Tap, drag, pinch and turn, as of this tick.
    pub fn gestures(&self) -> Gestures {
        Recogniser::current(self).found
    }
}

#[derive(Default)]
struct Recogniser {
    /// Each pointer that is down, and where it was when its motion was last reported.
    held: Vec<(u32, Vec2)>,
    is_dragging: bool,
    found: Gestures,
}

impl Reader for Recogniser {
    fn read(&mut self, cx: &Context) {
        let claims = Claims::current(cx);
        let pointer =
            |id| pointers(&cx.input).find(|pointer| pointer.id == id && (pointer.down || pointer.released));
        self.held.retain(|(id, _)| pointer(*id).is_some());
        self.is_dragging &= !self.held.is_empty();
        for new in pointers(&cx.input).filter(|new| new.pressed && !claims.covers(new.position)) {
            self.held.retain(|(id, _)| *id != new.id);
            self.held.push((new.id, new.position));
        }

        let mut found = Gestures { center: cx.input.pointer().position, ..Gestures::default() };
        if !claims.panel_covers(found.center) {
            let notches = cx.input.wheel().y;
            let factor = 1.0 + ZOOM_PER_NOTCH * notches.abs();
            found.zoom = if notches > 0.0 { 1.0 / factor } else { factor };
        }
        let mut moves = self.held.iter().filter_map(|&(id, before)| Some((before, pointer(id)?)));
        match (moves.next(), moves.next()) {
            (Some((was, first)), Some((other_was, second))) => {
                self.is_dragging = true;
                found.center = (first.position + second.position) / 2.0;
                found.drag = found.center - (was + other_was) / 2.0;
                let (before, after) = (other_was - was, second.position - first.position);
                if before != Vec2::ZERO && after != Vec2::ZERO {
                    found.zoom = after.length() / before.length();
                    found.rotation = atan2(before.perp_dot(after), before.dot(after));
                }
            }
            (Some((was, only)), None) => {
                found.center = only.position;
                self.is_dragging |= was.distance(only.position) > cx.view.size.min_element() * SLOP;
                if self.is_dragging {
                    found.drag = only.position - was;
                } else if !only.down && !was_cancelled(&cx.input) {
                    found.tap = Some(only.position);
                }
            }
            _ => {}
        }
        self.found = found;
        self.held.retain_mut(|(id, position)| {
            pointer(*id).is_some_and(|pointer| {
                if self.is_dragging {
                    *position = pointer.position;
                }
                pointer.down
            })
        });
    }
}
