//! One sprite, moved by the arrow keys or WASD.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("Hello", 320, 180);

struct Hello {
    ship: NodeId,
}

impl Game for Hello {
    fn new(cx: &mut Context) -> Self {
        let ship = cx.scene.add(Sprite::new(asset!("ship.png")).at(160.0, 90.0));
        Hello { ship }
    }

    fn update(&mut self, cx: &mut Context) {
        cx.scene.node(self.ship).translate(cx.input.direction() * 120.0 * cx.time.dt);
    }
}

fn main() {
    kineo::run::<Hello>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Hello);
