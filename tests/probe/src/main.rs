//! Does what a browser test orders, and tells it what the game sees. Its link to the test is a
//! JavaScript snippet, so it also proves that those ship.

use kineo::input::{Button, Input};
use kineo::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

kineo::assets!();

#[wasm_bindgen(module = "/probe.js")]
extern "C" {
    #[wasm_bindgen(js_name = nextOrder)]
    fn next_order() -> Option<String>;
    // The page's host has a function of this name too.
    #[wasm_bindgen(js_name = signal)]
    fn record(event: &str);
    fn publish(json: &str);
}

const CHECKER_SIDE: u32 = 32;

struct Probe {
    marker: NodeId,
    checker: NodeId,
    _checker_texture: Texture,
    /// Shows the `extra` group while that is loaded.
    extra: Option<NodeId>,
    level: Option<Level>,
    visits_left: u32,
    wheel: f32,
}

/// What a game would make on entering a level.
struct Level {
    root: NodeId,
    _texture: Texture,
}

impl Game for Probe {
    fn new(cx: &mut Context) -> Self {
        let shade = |index: u32| if (index + index / CHECKER_SIDE).is_multiple_of(2) { 255 } else { 0 };
        let pixels = (0..CHECKER_SIDE * CHECKER_SIDE).map(shade).flat_map(|shade| [shade, shade, shade, 255]);
        let texture = cx.assets.texture(CHECKER_SIDE, CHECKER_SIDE, &pixels.collect::<Vec<u8>>());
        Probe {
            marker: cx.scene.add(Sprite::new(asset!("marker.png")).at(160.0, 90.0)),
            checker: cx.scene.add(Sprite::new(texture.image()).anchor(0.0, 0.0).filter(Filter::Linear)),
            _checker_texture: texture,
            extra: None,
            level: None,
            visits_left: 0,
            wheel: 0.0,
        }
    }

    fn update(&mut self, cx: &mut Context) {
        while let Some(order) = next_order() {
            self.obey(&order, cx);
        }
        // One texel to a device pixel.
        cx.scene.node(self.checker).set_scale(Vec2::splat(1.0 / cx.view.scale));
        cx.scene.node(self.marker).translate(cx.input.direction());
        self.wheel += cx.input.wheel().y;
        record_input(&cx.input);
        self.visit_level(cx);

        let loading = cx.assets.loading(group!("extra"));
        if loading == Loading::Ready && self.extra.is_none() {
            self.extra =
                Some(cx.scene.add(Sprite::new(asset!("extra.png", group = "extra")).at(260.0, 90.0)));
        }
        self.publish(cx, loading);
    }
}

impl Probe {
    fn obey(&mut self, order: &str, cx: &mut Context) {
        match order.split_once(' ').unwrap_or((order, "")) {
            ("load", _) => cx.assets.load(group!("extra")),
            ("unload", _) => self.unload(cx),
            ("clear", _) => [self.marker, self.checker]
                .into_iter()
                .for_each(|node| _ = cx.scene.node(node).set_visible(false)),
            ("visit", count) => self.visits_left = count.parse().expect("a count"),
            ("overrun", words) => self.visits_left = [1, 2][words.len()],
            _ => panic!("no such order: {order}"),
        }
    }

    fn unload(&mut self, cx: &mut Context) {
        if let Some(extra) = self.extra.take() {
            cx.scene.remove(extra);
        }
        cx.assets.unload(group!("extra"));
    }

    /// Leaves the level and enters it again, and reloads the group as often as it arrives.
    fn visit_level(&mut self, cx: &mut Context) {
        if let Some(level) = self.level.take() {
            cx.scene.remove(level.root);
            if self.extra.is_some() || self.visits_left == 0 {
                self.unload(cx);
            }
        }
        if self.visits_left > 0 {
            self.visits_left -= 1;
            cx.assets.load(group!("extra"));
            let texture = cx.assets.texture(64, 64, &[200; 64 * 64 * 4]);
            let root = cx.scene.add(Node::empty());
            for index in 0..200 {
                cx.scene
                    .add(Sprite::new(texture.image()).at(index as f32, 150.0).scale(0.1, 0.1).parent(root));
            }
            self.level = Some(Level { root, _texture: texture });
        }
    }

    fn publish(&self, cx: &Context, loading: Loading) {
        let (extra, progress) = match loading {
            Loading::Progress(share) => ("Progress".to_owned(), share),
            other => (format!("{other:?}"), 0.0),
        };
        let fields = [
            ("tick", cx.time.tick.to_string()),
            ("surface", cx.view.surface.to_string()),
            ("corner", cx.view.corner.to_string()),
            ("marker", cx.scene.peek(self.marker).position().to_string()),
            ("pointer", cx.input.pointer().position.to_string()),
            (
                "touches",
                format!(
                    "{:?}",
                    Vec::from_iter(cx.input.touches().iter().map(|touch| touch.position.to_array()))
                ),
            ),
            ("wheel", self.wheel.to_string()),
            ("extra", format!("{extra:?}")),
            ("progress", progress.to_string()),
            ("visitsLeft", self.visits_left.to_string()),
        ];
        publish(&format!("{{{}}}", fields.map(|(name, value)| format!("{name:?}:{value}")).join(",")));
    }
}

fn record_input(input: &Input) {
    let buttons: [(&str, Button); 4] = [
        ("space", Key::Space.into()),
        ("w", Key::W.into()),
        ("left button", MouseButton::Left.into()),
        ("right button", MouseButton::Right.into()),
    ];
    let buttons = buttons.map(|(name, button)| (name, input.pressed(button), input.released(button)));
    let touches = input.touches().iter().map(|touch| ("touch", touch.pressed, touch.released));
    for (name, pressed, released) in buttons.into_iter().chain(touches) {
        if pressed {
            record(&format!("+{name}"));
        }
        if released {
            record(&format!("-{name}"));
        }
    }
}

fn main() {
    kineo::run::<Probe>(Config::new("Probe", 320, 180).background(Color::hex(0x00_0080)), ASSETS);
}
