//! Nodes that drift across the view and bounce off its edges.

use crate::{Step, VIEW};
use kineo::prelude::*;

pub struct Drifter {
    pub node: NodeId,
    position: Vec2,
    velocity: Vec2,
}

pub fn anywhere(rng: &mut Rng) -> Vec2 {
    vec2(rng.range(0.0..VIEW.x), rng.range(0.0..VIEW.y))
}

/// Sets `count` nodes adrift. `add` is given the number of each.
pub fn scatter(
    cx: &mut Context,
    count: usize,
    mut add: impl FnMut(&mut Scene, usize) -> NodeId,
) -> Vec<Drifter> {
    let drifter = |number| Drifter {
        node: add(&mut cx.scene, number),
        position: anywhere(&mut cx.rng),
        velocity: vec2(cx.rng.range(-4.0..4.0), cx.rng.range(-4.0..4.0)),
    };
    (0..count).map(drifter).collect()
}

pub fn advance(drifters: &mut [Drifter], scene: &mut Scene) {
    for Drifter { node, position, velocity } in drifters {
        *position += *velocity;
        if !(0.0..VIEW.x).contains(&position.x) {
            velocity.x = -velocity.x;
        }
        if !(0.0..VIEW.y).contains(&position.y) {
            velocity.y = -velocity.y;
        }
        scene.node(*node).set_position(*position);
    }
}

/// A workload in which the nodes only drift.
pub fn drifting(cx: &mut Context, count: usize, add: impl FnMut(&mut Scene, usize) -> NodeId) -> Step {
    let mut drifters = scatter(cx, count, add);
    Box::new(move |cx| advance(&mut drifters, &mut cx.scene))
}

/// One in which they turn too, each at its own angle.
pub fn turning(cx: &mut Context, count: usize, add: impl FnMut(&mut Scene, usize) -> NodeId) -> Step {
    let mut drifters = scatter(cx, count, add);
    Box::new(move |cx| {
        for (number, drifter) in drifters.iter().enumerate() {
            cx.scene.node(drifter.node).set_rotation((number + cx.time.tick as usize) as f32 / 50.0);
        }
        advance(&mut drifters, &mut cx.scene);
    })
}
