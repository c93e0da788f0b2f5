//! Moving the main camera for the game: following, leading, keeping to bounds and shaking.

use crate::Context;
use crate::math::{Rect, Vec2, sin, vec2};
use crate::scene::{NodeId, Scene};
use crate::services::{Phase, Service};
use std::any::Any;
use std::cell::RefCell;

/// How long the lead takes to answer a change of speed, in seconds. Any quicker and turning jerks.
const LEAD_SMOOTHING: f32 = 0.3;

/// How the main camera follows a node: see [`Context::follow`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "give it to `cx.follow`"]
pub struct Follow {
    target: NodeId,
    offset: Vec2,
    smoothing: f32,
    lead: f32,
    dead_zone: Vec2,
    bounds: Rect,
    glide: bool,
}

impl Follow {
    /// Keeps a node at the centre of the view, with a smoothing of 0.15 seconds.
    pub fn new(target: NodeId) -> Follow {
        let (offset, dead_zone) = (Vec2::ZERO, Vec2::ZERO);
        Follow {
            target,
            offset,
            smoothing: 0.15,
            lead: 0.0,
            dead_zone,
            bounds: Rect::EVERYWHERE,
            glide: false,
        }
    }

    /// Looks this far from the node, in the world's units.
    pub fn offset(self, x: f32, y: f32) -> Follow {
        Follow { offset: vec2(x, y), ..self }
    }

    /// Trails by this many seconds. At 0 the camera is fixed to the node.
    pub fn smoothing(self, seconds: f32) -> Follow {
        Follow { smoothing: seconds.max(0.0), ..self }
    }

    /// Looks at where the node will be in `seconds`, but at most a quarter of the view ahead.
    pub fn lead(self, seconds: f32) -> Follow {
        Follow { lead: seconds.max(0.0), ..self }
    }

    /// Stands still while the node is in a box of this size round the centre, in the world's units.
    pub fn dead_zone(self, width: f32, height: f32) -> Follow {
        Follow { dead_zone: vec2(width, height).max(Vec2::ZERO), ..self }
    }

    /// Shows nothing outside this part of the world. Where it is smaller than the view, it is centred.
    pub fn bounds(self, bounds: Rect) -> Follow {
        Follow { bounds, ..self }
    }

    /// Travels to the node from where the camera is, instead of starting there.
    pub fn glide(self) -> Follow {
        Follow { glide: true, ..self }
    }

    fn confine(&self, position: Vec2, scene: &Scene) -> Vec2 {
        let (half, middle) = (scene.visible_area().size() / 2.0, self.bounds.center());
        position.max((self.bounds.min + half).min(middle)).min((self.bounds.max - half).max(middle))
    }
}

struct Follower {
    follow: Follow,
    last_seen: Vec2,
    ahead: Vec2,
}

impl Follower {
    fn step(&mut self, scene: &mut Scene, dt: f32) {
        let (follow, mut position) = (&self.follow, scene.camera.position);
        if dt > 0.0 && scene.contains(follow.target) {
            let seen = scene.peek(follow.target).world_position();
            let velocity = (seen - std::mem::replace(&mut self.last_seen, seen)) / dt;
            if follow.lead > 0.0 {
                let reach = scene.visible_area().size() / 4.0;
                // The second term makes up for what the smoothing trails by.
                let ahead =
                    (velocity * follow.lead).max(-reach).min(reach) * (1.0 + follow.smoothing / follow.lead);
                self.ahead += (ahead - self.ahead) * (dt / (LEAD_SMOOTHING + dt));
            }
            let gap = seen + follow.offset + self.ahead - position;
            let beyond = gap - gap.max(follow.dead_zone / -2.0).min(follow.dead_zone / 2.0);
            let way = follow.confine(position + beyond, scene) - position;
            // It comes to rest, so that a still scene draws nothing.
            let near = way.length_squared() * scene.camera.zoom * scene.camera.zoom < 0.05 * 0.05;
            position += way * if near { 1.0 } else { dt / (follow.smoothing + dt) };
        }
        scene.camera.position = follow.confine(position, scene);
    }
}

#[derive(Default)]
struct Rig {
    follower: Option<Follower>,
    strength: f32,
    seconds: f32,
    left: f32,
    /// Where the camera was before the shake moved it, and after.
    shaken: Option<(Vec2, Vec2)>,
}

impl Rig {
    fn amplitude(&self) -> f32 {
        if self.left > 0.0 { self.strength * self.left / self.seconds } else { 0.0 }
    }
}

impl Service for Rig {
    fn step(this: &RefCell<Self>, phase: Phase, cx: &mut Context, _: &mut dyn Any) {
        let rig = &mut *this.borrow_mut();
        // The game's own code sees the camera unshaken.
        if phase == Phase::BeforeUpdate
            && let Some((steady, shaken)) = rig.shaken.take()
            && cx.scene.camera.position == shaken
        {
            cx.scene.camera.position = steady;
        }
        if phase != Phase::TickEnd {
            return;
        }
        if let Some(follower) = &mut rig.follower {
            follower.step(&mut cx.scene, cx.time.dt);
        }
        rig.left -= cx.time.dt;
        if rig.left > 0.0 {
            // Unrelated frequencies look random, and leave the game's generator alone.
            let wave = |slow: f32, fast: f32| 0.6 * sin(rig.left * slow) + 0.4 * sin(rig.left * fast + 1.0);
            let (camera, offset) = (&mut cx.scene.camera, vec2(wave(67.0, 109.0), wave(79.0, 131.0)));
            let steady = camera.position;
            camera.position += offset * rig.amplitude() / camera.zoom;
            rig.shaken = Some((steady, camera.position));
        }
    }
}

impl Context {
    /// Has the main camera follow a node, at the end of each tick. If the node is removed, it stays put.
    ///
    /// # Panics
    /// If the node was removed already.
    #[track_caller]
    pub fn follow(&mut self, follow: Follow) {
        let last_seen = self.scene.peek(follow.target).world_position();
        if !follow.glide {
            let position = follow.confine(last_seen + follow.offset, &self.scene);
            self.scene.camera.teleport(position);
        }
        self.services.get::<Rig>().borrow_mut().follower =
            Some(Follower { follow, last_seen, ahead: Vec2::ZERO });
    }

    /// Leaves the main camera to the game again.
    pub fn stop_following(&mut self) {
        self.services.get::<Rig>().borrow_mut().follower = None;
    }

    /// Shakes the main camera by up to `strength` logical pixels, dying away over `seconds` of game
    /// time. A shake that is stronger at this moment carries on instead.
    pub fn shake(&mut self, strength: f32, seconds: f32) {
        let rig = &mut *self.services.get::<Rig>().borrow_mut();
        if strength >= rig.amplitude() && seconds > 0.0 && seconds.is_finite() {
            (rig.strength, rig.seconds, rig.left) = (strength, seconds, seconds);
        }
    }
}
