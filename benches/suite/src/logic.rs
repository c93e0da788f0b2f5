//! Work that draws nothing.

use crate::sprites::DOT;
use crate::{Bench, Step};
use kineo::path::{Moves, Pathfinder};
use kineo::prelude::*;
use serde::{Deserialize, Serialize};

/// Steps `count` circles and boxes, laid out in rows inside four walls.
fn boxed_in(
    cx: &mut Context,
    mut world: World,
    count: usize,
    rows: usize,
    spacing: f32,
    tune: fn(Body, &mut Rng) -> Body,
) -> World {
    let columns = count.div_ceil(rows);
    let room = vec2(columns as f32 + 1.0, rows as f32 + 1.0) * spacing;
    for (x, y) in [(-20.0, -20.0), (room.x, room.y)] {
        world.add(Body::fixed(Rect::new(x, 0.0, 20.0, room.y)));
        world.add(Body::fixed(Rect::new(0.0, y, room.x, 20.0)));
    }
    for number in 0..count {
        let shape = if number % 2 == 0 { Shape::circle(4.0) } else { Shape::rect(8.0, 8.0) };
        let cell = vec2((number % columns) as f32 + cx.rng.range(0.9..1.1), (number / columns + 1) as f32);
        world.add(tune(Body::dynamic(shape).position(cell * spacing), &mut cx.rng));
    }
    world
}

/// Bodies that fly about and bounce off each other, covering a seventh of their room.
pub fn bodies(cx: &mut Context, count: usize) -> Step {
    let mut world = boxed_in(cx, World::new(), count, count.isqrt(), 20.0, |body, rng| {
        body.bounce(1.0).velocity(vec2(rng.range(-100.0..100.0), rng.range(-100.0..100.0)))
    });
    Box::new(move |_| world.step(1.0 / 60.0))
}

/// Bodies that fall into a heap 25 deep. It is dropped anew every two seconds, before it can sleep.
pub fn heap(cx: &mut Context, count: usize) -> Step {
    let falling = World::with_gravity(vec2(0.0, 600.0));
    let mut world = boxed_in(cx, falling, count, 25, 10.0, |body, _| body.friction(0.5));
    let starts: Vec<_> = world.iter().map(|(id, body)| (id, body.position)).collect();
    Box::new(move |cx| {
        for &(id, start) in starts.iter().filter(|_| cx.time.tick % 120 == 0) {
            (world[id].position, world[id].velocity) = (start, Vec2::ZERO);
        }
        world.step(1.0 / 60.0);
    })
}

/// One search a tick, between opposite corners of a grid that is a fifth blocked and of uneven cost.
pub fn paths(cx: &mut Context, side: usize) -> Step {
    let costs: Vec<_> = (0..side * side).map(|_| cx.rng.below(5)).collect();
    let mut finder = Pathfinder::new(side as u32, side as u32).moves(Moves::King);
    Box::new(move |_| {
        let cost =
            |cell: IVec2| Some(costs[cell.y as usize * side + cell.x as usize]).filter(|&cost| cost > 0);
        std::hint::black_box(finder.find_toward(IVec2::ONE, IVec2::splat(side as i32 - 2), cost));
    })
}

/// Calls `start` with each of `count` hidden nodes, and a time of about a second.
fn on_nodes(cx: &mut Context, count: usize, start: fn(&mut Context, NodeId, f32)) -> Step {
    for _ in 0..count {
        let (node, seconds) = (cx.scene.add(Sprite::new(DOT).visible(false)), cx.rng.range(0.5..2.0));
        start(cx, node, seconds);
    }
    Box::new(|_| {})
}

/// Scripts that wait for a time, over and over.
pub fn timers(cx: &mut Context, count: usize) -> Step {
    on_nodes(cx, count, |cx, node, seconds| {
        cx.scripts.start_on(node, async move |s: Script<Bench>| {
            loop {
                s.wait(seconds).await;
            }
        });
    })
}

/// Scripts that wait for a key.
pub fn conditions(cx: &mut Context, count: usize) -> Step {
    on_nodes(cx, count, |cx, node, _| {
        cx.scripts.start_on(node, async |s: Script<Bench>| s.pressed(Key::Space).await);
    })
}

/// Eased tweens of position, there and back.
pub fn tweens(cx: &mut Context, count: usize) -> Step {
    on_nodes(cx, count, |cx, node, seconds| {
        let tween = Tween::position(vec2(300.0, 90.0), seconds).ease(Ease::IN_OUT_CUBIC);
        cx.tween(node, tween.ping_pong().looped());
    })
}

#[derive(Default, Serialize, Deserialize)]
struct Item {
    name: String,
    count: u64,
    weight: f32,
}

/// Stores and loads a list of records in each tick.
pub fn saves(_cx: &mut Context, count: usize) -> Step {
    let item = |number| Item { name: format!("item {number}"), count: 0, weight: 1.5 };
    let mut items: Vec<_> = (0..count).map(item).collect();
    Box::new(move |cx| {
        items[0].count = cx.time.tick;
        cx.saves.store("items", &items).expect("storage works");
        items = cx.saves.load_or_default("items");
    })
}
