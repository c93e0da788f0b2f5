//! Changing a property of a node smoothly over time.
//!
//! A running tween is a component of its node, one for each property. So it goes with the node, and a
//! later tween of the same property takes its place.

use super::runner::Runner;
use super::{Ease, SLACK};
use crate::math::Vec2;
use crate::scene::{NodeId, NodeMut, Scene};
use crate::services::{Phase, Service};
use crate::{Color, Context};
use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;

/// Something of a node that can be tweened. Implement it for a game's own components and drawables.
pub trait Property: 'static {
    /// What it holds.
    type Value: Copy;
    /// Reads it.
    fn get(node: &NodeMut) -> Self::Value;
    /// Writes it.
    fn set(node: &mut NodeMut, value: Self::Value);
    /// `from` at 0 and `to` at 1. Some curves give shares outside that range.
    fn mix(from: Self::Value, to: Self::Value, share: f32) -> Self::Value;
}

macro_rules! properties {
    ($($doc:literal $name:ident: $value:ty, $get:ident, $set:ident, $mix:expr;)*) => {$(
        #[doc = concat!("A node's ", $doc, ".")]
        pub struct $name;

        impl Property for $name {
            type Value = $value;

            #[inline(always)]
            fn get(node: &NodeMut) -> $value {
                node.$get()
            }

            #[inline(always)]
            fn set(node: &mut NodeMut, value: $value) {
                node.$set(value);
            }

            #[inline(always)]
            fn mix(from: $value, to: $value, share: f32) -> $value {
                $mix(from, to, share)
            }
        }

        impl Tween<$name> {
            #[doc = concat!("Takes a node's ", $doc, " to `to` in `seconds`.")]
            pub fn $get(to: $value, seconds: f32) -> Self {
                Tween::new(to, seconds)
            }
        }
    )*};
}

#[inline(always)]
fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

properties! {
    "position" Position: Vec2, position, set_position, Vec2::lerp;
    "rotation" Rotation: f32, rotation, set_rotation, lerp;
    "scale" Scale: Vec2, scale, set_scale, Vec2::lerp;
    "opacity" Opacity: f32, opacity, set_opacity, lerp;
    "tint" Tint: Color, tint, set_tint, Color::lerp;
}

/// A smooth change of one property. Start it with [`Context::tween`], or await it with
/// [`Script::tween`](super::Script::tween).
#[must_use = "give it to `cx.tween` or `s.tween`"]
pub struct Tween<P: Property> {
    from: Option<P::Value>,
    to: P::Value,
    seconds: f32,
    delay: f32,
    ease: Ease,
    passes: u32,
    ping_pong: bool,
    real: bool,
}

impl<P: Property> Clone for Tween<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Property> Copy for Tween<P> {}

impl<P: Property> Tween<P> {
    /// Takes the property from what it is to `to` in `seconds`, at an even pace.
    pub fn new(to: P::Value, seconds: f32) -> Self {
        let seconds = seconds.max(0.0);
        Tween {
            from: None,
            to,
            seconds,
            delay: 0.0,
            ease: Ease::LINEAR,
            passes: 1,
            ping_pong: false,
            real: false,
        }
    }

    /// Starts from this value, which the node takes at once.
    pub fn from(self, from: P::Value) -> Self {
        Tween { from: Some(from), ..self }
    }

    /// Varies its pace.
    pub fn ease(self, ease: Ease) -> Self {
        Tween { ease, ..self }
    }

    /// Waits before its first pass.
    pub fn delay(self, seconds: f32) -> Self {
        Tween { delay: seconds.max(0.0), ..self }
    }

    /// Goes from one end to the other this many times; 0 goes on for ever.
    pub fn passes(self, passes: u32) -> Self {
        Tween { passes, ..self }
    }

    /// Goes on for ever.
    pub fn looped(self) -> Self {
        self.passes(0)
    }

    /// Turns round at each end. Unless it is given [`passes`](Self::passes), it goes there and back.
    pub fn ping_pong(self) -> Self {
        Tween { ping_pong: true, passes: if self.passes == 1 { 2 } else { self.passes }, ..self }
    }

    /// Ignores the pause and the time scale, as a menu should.
    pub fn real_time(self) -> Self {
        Tween { real: true, ..self }
    }

    pub(super) fn is_real_time(&self) -> bool {
        self.real
    }

    pub(super) fn duration(&self) -> f32 {
        if self.passes == 0 { f32::INFINITY } else { self.delay + self.seconds * self.passes as f32 }
    }
}

/// A handle to a tween that was started.
#[derive(Clone, Copy, Debug)]
pub struct TweenId {
    node: NodeId,
    serial: u32,
    /// Says whether it is running, and stops it if told to. It knows the property's type.
    check: fn(&mut Scene, TweenId, bool) -> bool,
}

struct Running<P: Property> {
    tween: Tween<P>,
    serial: u32,
    /// Seconds into the present pass; negative in the delay.
    time: f64,
    pass: u32,
}

impl<P: Property> Running<P> {
    /// Returns whether it is done.
    #[inline(always)]
    fn advance(&mut self, node: &mut NodeMut, dt: f32) -> bool {
        self.time += f64::from(dt);
        if self.time <= 0.0 || dt == 0.0 {
            return false;
        }
        let (seconds, tween) = (f64::from(self.tween.seconds), &mut self.tween);
        let from = *tween.from.get_or_insert_with(|| P::get(node));
        if self.time + SLACK >= seconds {
            let ended = ((self.time + SLACK) / seconds) as u32;
            if tween.passes != 0 && ended >= tween.passes - self.pass {
                P::set(node, if tween.ping_pong && tween.passes.is_multiple_of(2) { from } else { tween.to });
                return true;
            }
            self.pass = self.pass.wrapping_add(ended);
            self.time -= f64::from(ended) * seconds;
        }
        let share = (self.time / seconds) as f32;
        let back = tween.ping_pong && self.pass % 2 == 1;
        P::set(node, P::mix(from, tween.to, tween.ease.at(if back { 1.0 - share } else { share })));
        false
    }

    fn check(scene: &mut Scene, id: TweenId, stop: bool) -> bool {
        let Some(mut node) = scene.get(id.node) else { return false };
        let running = node.component::<Self>().is_some_and(|running| running.serial == id.serial);
        if running && stop {
            node.take::<Self>();
        }
        running
    }
}

struct Tweens<P> {
    started: u32,
    done: Vec<NodeId>,
    property: PhantomData<P>,
}

impl<P> Default for Tweens<P> {
    fn default() -> Self {
        Tweens { started: 0, done: Vec::new(), property: PhantomData }
    }
}

impl<P: Property> Service for Tweens<P> {
    fn step(this: &RefCell<Self>, phase: Phase, cx: &mut Context, _: &mut dyn Any) {
        if phase != Phase::AfterUpdate {
            return;
        }
        let (done, time) = (&mut this.borrow_mut().done, cx.time);
        cx.scene.each(|mut node, running: &mut Running<P>| {
            if running.advance(&mut node, if running.tween.real { time.real_dt } else { time.dt }) {
                done.push(node.id());
            }
        });
        for id in done.drain(..) {
            cx.scene.get(id).map(|mut node| node.take::<Running<P>>());
        }
    }
}

impl Context {
    /// Starts a tween on a node, in place of any of the same property. It takes its first step in
    /// this tick, and ends if the node is removed.
    pub fn tween<P: Property>(&mut self, node: NodeId, tween: Tween<P>) -> TweenId {
        // Services step in order of first use, and tweens must come after the scripts that start them.
        self.services.get::<Runner>();
        let mut tweens = self.services.get::<Tweens<P>>().borrow_mut();
        tweens.started = tweens.started.wrapping_add(1);
        let serial = tweens.started;
        if let Some(mut node) = self.scene.get(node) {
            if let Some(from) = tween.from {
                P::set(&mut node, from);
            }
            node.insert(Running { tween, serial, time: -f64::from(tween.delay), pass: 0 });
        }
        TweenId { node, serial, check: Running::<P>::check }
    }

    /// Stops a tween where it is.
    pub fn stop_tween(&mut self, tween: TweenId) {
        (tween.check)(&mut self.scene, tween, true);
    }

    /// Whether a tween has not yet ended, been stopped or been replaced.
    pub fn is_tweening(&mut self, tween: TweenId) -> bool {
        (tween.check)(&mut self.scene, tween, false)
    }
}
