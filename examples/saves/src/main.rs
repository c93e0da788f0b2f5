//! A garden that remembers. Click the grass to plant a flower, and it grows with each visit.
//! Backspace clears the garden. The lamp turns red if it could not be saved.

use kineo::prelude::*;
use serde::{Deserialize, Serialize};

kineo::assets!();

const CONFIG: Config = Config::new("Garden", 640, 400).id("kineo.garden");
const HORIZON: f32 = 190.0;

#[derive(Default, Serialize, Deserialize)]
struct Garden {
    visits: u32,
    flowers: Vec<Flower>,
    #[serde(skip)]
    is_unsaved: bool,
}

#[derive(Serialize, Deserialize)]
struct Flower {
    root: Vec2,
    color: u32,
    planted_on_visit: u32,
}

impl Garden {
    fn plant(&mut self, root: Vec2, rng: &mut Rng) {
        let color = [0xff_7aa2, 0xff_d166, 0xc8_9bff, 0xff_f4e8][rng.below(4) as usize];
        let behind = self.flowers.partition_point(|flower| flower.root.y < root.y);
        self.flowers.insert(behind, Flower { root, color, planted_on_visit: self.visits });
    }

    fn save(&mut self, cx: &mut Context) {
        self.is_unsaved = cx.saves.store("garden", self).is_err();
    }
}

impl Game for Garden {
    fn new(cx: &mut Context) -> Self {
        let mut garden: Garden = cx.saves.load_or_default("garden");
        if garden.visits == 0 {
            for _ in 0..12 {
                garden.plant(vec2(cx.rng.range(40.0..600.0), cx.rng.range(220.0..380.0)), &mut cx.rng);
            }
        }
        garden.visits += 1;
        garden.save(cx);
        cx.scene.add(Sprite::new(asset!("lawn.png")).anchor(0.0, 0.0));
        garden
    }

    fn update(&mut self, cx: &mut Context) {
        let pointer = cx.input.pointer();
        if pointer.pressed && pointer.position.y > HORIZON {
            self.plant(pointer.position, &mut cx.rng);
            self.save(cx);
        } else if cx.input.pressed(Key::Backspace) {
            self.flowers.clear();
            self.save(cx);
        }
    }

    fn draw(&self, graphics: &mut Graphics) {
        let mut painter = graphics.world();
        for Flower { root, color, planted_on_visit } in &self.flowers {
            let size = 0.5 + 0.15 * (self.visits - planted_on_visit).min(4) as f32;
            let part = |image| Sprite::new(image).position(*root).anchor(0.5, 1.0).scale(size, size);
            painter.sprite(part(asset!("petals.png")).tint(Color::hex(*color)));
            painter.sprite(part(asset!("stem.png")));
        }
        painter.circle(
            vec2(20.0, 20.0),
            6.0,
            Color::hex(if self.is_unsaved { 0xe6_3946 } else { 0x2a_9d6a }),
        );
    }
}

fn main() {
    kineo::run::<Garden>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Garden);

#[test]
fn a_planted_flower_is_there_on_the_next_visit() {
    let disk = kineo::saves::MemoryStorage::default();
    let visit = || {
        kineo::Harness::with(CONFIG, ASSETS, |cx| {
            cx.saves.set_storage(disk.clone());
            Garden::new(cx)
        })
    };
    let mut first = visit();
    first.click(vec2(100.0, 300.0));
    first.run_ticks(1);
    let second = visit();
    assert_eq!((second.visits, second.flowers.len()), (2, 13));
}
