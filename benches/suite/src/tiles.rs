//! Tile maps of 16-pixel cells.

use crate::{Step, asset};
use kineo::prelude::*;

/// A full layer, of ground or else of props that the ground shows through.
fn add_layer(cx: &mut Context, side: usize, is_ground: bool) -> NodeId {
    let mut layer =
        TileLayer::from_sheet(&cx.assets, Grid::orthogonal(16.0, 16.0), asset!("tiles.png#16x16"));
    let first = if is_ground { 1 } else { 5 };
    layer.fill(IVec2::ZERO, IVec2::splat(side as i32), |_| Tile::new(first + cx.rng.below(4)));
    cx.scene.add(layer)
}

/// Circles over three layers of `side` by `side` cells, at twice their size.
pub fn scroll(cx: &mut Context, side: usize) -> Step {
    for layer in 0..3 {
        add_layer(cx, side, layer == 0);
    }
    cx.scene.camera.zoom = 2.0;
    Box::new(move |cx| {
        let (sin, cos) = math::sin_cos(cx.time.tick as f32 / 150.0);
        cx.scene.camera.position = Vec2::splat(side as f32 * 8.0) + vec2(cos, sin) * 300.0;
    })
}

/// Changes cells that are in view, in every tick.
pub fn edits(cx: &mut Context, count: usize) -> Step {
    let layer = add_layer(cx, 128, true);
    Box::new(move |cx| {
        let mut node = cx.scene.node(layer);
        let Some(tiles) = node.drawable_mut::<TileLayer>() else { return };
        for _ in 0..count {
            let cell = uvec2(cx.rng.below(120), cx.rng.below(67)).as_ivec2();
            tiles.set_tile(cell, Tile::new(1 + cx.rng.below(4)));
        }
    })
}
