//! Plain sprites, arranged in ways that strain a scene graph.

use crate::drift::{advance, anywhere, drifting, scatter, turning};
use crate::{Step, asset};
use kineo::prelude::*;

pub const DOT: Image = asset!("dot.png");
pub const BADGE: Image = asset!("badge.png");

/// Chains of 100 links, each of which turns.
pub fn deep(cx: &mut Context, count: usize) -> Step {
    let mut links: Vec<NodeId> = Vec::new();
    for number in 0..count {
        let link = match links.last().filter(|_| number % 100 != 0) {
            Some(&last) => Sprite::new(DOT).at(6.0, 0.0).parent(last),
            None => Sprite::new(DOT).position(anywhere(&mut cx.rng)),
        };
        links.push(cx.scene.add(link));
    }
    Box::new(move |cx| {
        for (number, &link) in links.iter().enumerate() {
            cx.scene.node(link).set_rotation(((number + cx.time.tick as usize) % 128) as f32 / 800.0);
        }
    })
}

/// In each tick, one sprite in twenty moves to another of 100 parents.
pub fn reparent(cx: &mut Context, count: usize) -> Step {
    let parents: Vec<_> = (0..100).map(|x| cx.scene.add(Node::empty().at(x as f32, 0.0))).collect();
    let mut drifters =
        scatter(cx, count, |scene, number| scene.add(Sprite::new(DOT).parent(parents[number % 100])));
    Box::new(move |cx| {
        for drifter in drifters.iter().skip(cx.time.tick as usize % 20).step_by(20) {
            cx.scene.node(drifter.node).set_parent(parents[cx.rng.below(100) as usize]);
        }
        advance(&mut drifters, &mut cx.scene);
    })
}

/// Sprites sorted by y, of which one in ten is replaced in each tick.
pub fn sorted(cx: &mut Context, count: usize) -> Step {
    cx.scene.layer(LayerId::WORLD).sort_by_y = true;
    let mut drifters = scatter(cx, count, |scene, _| scene.add(DOT));
    Box::new(move |cx| {
        for drifter in drifters.iter_mut().skip(cx.time.tick as usize % 10).step_by(10) {
            cx.scene.remove(drifter.node);
            drifter.node = cx.scene.add(DOT);
        }
        advance(&mut drifters, &mut cx.scene);
    })
}

/// Sprites dealt out to 200 layers.
pub fn layers(cx: &mut Context, count: usize) -> Step {
    let layers: Vec<_> = (0..200).map(|z| cx.scene.add_layer(Layer { z, ..Layer::default() })).collect();
    drifting(cx, count, |scene, number| scene.add(Sprite::new(DOT).layer(layers[number % 200])))
}

/// Sprites that take turns among six textures, as those of six atlas pages would.
pub fn textures(cx: &mut Context, count: usize) -> Step {
    let texture = |shade: u8| cx.assets.texture(16, 16, &[[40 * shade, 160, 200, 255]; 256].concat());
    let textures: Vec<_> = (0..6).map(texture).collect();
    let mut drifters = scatter(cx, count, |scene, number| scene.add(textures[number % 6].image()));
    Box::new(move |cx| {
        let _alive = &textures;
        advance(&mut drifters, &mut cx.scene);
    })
}

/// Filtered sprites of 64 pixels that turn.
pub fn rotated(cx: &mut Context, count: usize) -> Step {
    turning(cx, count, |scene, _| scene.add(Sprite::new(BADGE).filter(Filter::Linear)))
}
