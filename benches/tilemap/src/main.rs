//! Scrolls over three full layers of 16-pixel tiles, some of them animated.
//! `side` gives the map's width in cells, and `zoom` the size of a texel.

use kineo::prelude::*;

kineo::assets!();

const PIXELS_PER_FRAME: f32 = 4.0;

struct Scroll {
    middle: Vec2,
}

fn option(name: &str, default: u32) -> u32 {
    kineo::launch_option(name).map_or(default, |value| value.parse().expect("options are numbers"))
}

impl Game for Scroll {
    fn new(cx: &mut Context) -> Self {
        let side = option("side", 4096) as i32;
        for (first, count) in [(1, 5), (34, 15), (81, 9)] {
            let mut layer = TileLayer::new(&cx.assets, Grid::orthogonal(16.0, 16.0), asset!("terrain.tsx"));
            layer.fill(IVec2::ZERO, IVec2::splat(side), |_| Tile::new(first + cx.rng.below(count)));
            cx.scene.add(layer);
        }
        cx.scene.camera.zoom = option("zoom", 2) as f32;
        Scroll { middle: Vec2::splat(side as f32 * 8.0) }
    }

    fn update(&mut self, cx: &mut Context) {
        const RADIUS: f32 = 300.0;
        let (sin, cos) =
            math::sin_cos(cx.time.tick as f32 * PIXELS_PER_FRAME / cx.scene.camera.zoom / RADIUS);
        cx.scene.camera.position = self.middle + vec2(cos, sin) * RADIUS;
    }
}

fn main() {
    kineo::run::<Scroll>(Config::new("Scroll", 1280, 720).filter(Filter::Nearest).tick_per_frame(), ASSETS);
}
