//! A Tiled map. The view drifts over it until the arrow keys, WASD or a drag take over.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("Island", 640, 360);
const SPEED: f32 = 180.0;

struct Island {
    /// Where the middle of the view may go.
    limits: Rect,
    start: Vec2,
    drifting: bool,
}

impl Game for Island {
    fn new(cx: &mut Context) -> Self {
        let map = cx.scene.add(TileMap::new(asset!("island.tmx")));

        let map = cx.scene.peek(map);
        let bounds = map.map_bounds().unwrap();
        let start = cx.scene.peek(map.find("start").unwrap()).position();
        cx.scene.camera.teleport(start);
        let limits = Rect::centered(bounds.center(), bounds.size() - cx.view.size);
        Island { limits, start, drifting: true }
    }

    fn update(&mut self, cx: &mut Context) {
        let pointer = cx.input.pointer();
        let drag = if pointer.down && !pointer.pressed { pointer.delta } else { Vec2::ZERO };
        let step = cx.input.direction() * SPEED * cx.time.dt - drag;
        self.drifting &= step == Vec2::ZERO;

        let angle = cx.time.elapsed as f32 * 0.08;
        let drift = self.start + vec2(-380.0 * math::sin(angle), 200.0 * math::sin(2.0 * angle));
        let target = if self.drifting { drift } else { cx.scene.camera.position + step };
        cx.scene.camera.position = target.clamp(self.limits.min, self.limits.max);
    }
}

fn main() {
    kineo::run::<Island>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Island);
