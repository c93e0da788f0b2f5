//! The game whose files the tests edit. Every place that they look at has one flat colour.

use kineo::prelude::*;
use std::collections::BTreeMap;

kineo::assets!();

const MARK: Color = Color::hex(0xff0000);

struct Workshop {
    hero: NodeId,
}

fn sky(cx: &Context) -> Color {
    Color::hex(cx.assets.data::<BTreeMap<String, u32>>(asset!("sky.toml")).unwrap()["color"])
}

impl Game for Workshop {
    fn new(cx: &mut Context) -> Self {
        cx.scene.background = sky(cx);
        let hero = cx.scene.add(Sprite::new(asset!("hero.png")).at(20.0, 160.0));
        cx.scene.add(Node::new(TileMap::new(asset!("map.tmx"))).at(10.0, 120.0));
        let lamp = cx.scene.add(Sprite::new(asset!("hero.png")).at(60.0, 100.0));
        cx.scene.node(lamp).set_material(Material::new(&cx.assets, asset!("lamp.frag")));
        Workshop { hero }
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.assets.changed(asset!("sky.toml")) {
            cx.scene.background = sky(cx);
        }
        if cx.input.pressed(Key::Right) {
            cx.scene.node(self.hero).translate(vec2(40.0, 0.0));
            kineo::log!("the hero is at {}", cx.scene.peek(self.hero).position().x);
        }
        assert!(!cx.input.pressed(Key::P), "a forbidden key");
    }

    fn draw(&self, graphics: &mut Graphics) {
        graphics.screen().rect(Rect::new(50.0, 120.0, 20.0, 20.0), MARK);
    }
}

fn main() {
    kineo::run::<Workshop>(Config::new("Workshop", 320, 180), ASSETS);
}
