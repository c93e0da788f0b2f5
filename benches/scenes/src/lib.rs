//! Six workloads that other engines run too, made of ordinary nodes and loose images.

mod swarm;

use kineo::prelude::*;
use swarm::{Point, Scatter};

kineo::assets!();

pub const BUNDLE: kineo::Bundle = ASSETS;
pub const CONFIG: Config = Config::new("Kineo's benchmark scenes", 1280, 720)
    .filter(Filter::Nearest)
    .background(Color::hex(0x10_2030));

const VIEW: Vec2 = vec2(1280.0, 720.0);
const WORLD: Vec2 = Vec2::splat(16384.0);

type Step = fn(&mut Scenes, &mut Scene, usize);

/// Each scene's name, usual count and step.
pub const SCENES: [(&str, usize, Step); 6] = [
    ("movers", 100_000, Scenes::movers),
    ("mixed", 50_000, Scenes::mixed),
    ("tree", 50_000, Scenes::tree),
    ("world", 200_000, Scenes::world),
    ("churn", 20_000, Scenes::churn),
    ("fish", 2_000, Scenes::fish),
];

pub struct Scenes {
    step: Step,
    last_step: u64,
    scatter: Scatter,
    sprites: Vec<(NodeId, Point)>,
    children: Vec<NodeId>,
    cells: Vec<Image>,
}

fn image(number: usize) -> Image {
    asset!("s*.png")[number].1
}

fn angle(phase: usize) -> f32 {
    (phase % 400) as f32 / 64.0
}

fn ping_pong(step: usize, last: usize) -> usize {
    last - (step % (2 * last)).abs_diff(last)
}

impl Scenes {
    pub fn start(cx: &mut Context, name: &str, count: Option<usize>) -> Scenes {
        let (_, usual, step) =
            *SCENES.iter().find(|scene| scene.0 == name).expect("there is no scene of that name");
        let count = count.unwrap_or(usual) / if name == "tree" { 10 } else { 1 };
        let cells: Vec<_> =
            cx.assets.sheet(asset!("fish.png#64x48")).frames.iter().map(|frame| frame.image).collect();
        let (mut scatter, mut children) = (Scatter(1), Vec::new());
        cx.scene.layer(LayerId::WORLD).sort_by_y = name == "churn";
        let sprites = (0..count).map(|i| {
            let point = scatter.point(if name == "world" { WORLD } else { VIEW });
            let picture = match name {
                "movers" => image(0),
                "mixed" => image(i % 32),
                "tree" => image(1),
                "fish" => cells[0],
                _ => image(i % 8),
            };
            let sprite = cx.scene.add(Sprite::new(picture).position(point.position));
            if name == "tree" {
                let child = |place: usize| Sprite::new(image(2)).at(12.0 * place as f32, 0.0).parent(sprite);
                children.extend((1..=9).map(|place| cx.scene.add(child(place))));
            }
            (sprite, point)
        });
        // Of the world, only one in a hundred moves, so the game keeps no more than those.
        let moving = |(i, sprite)| (name != "world" || i % 100 == 0).then_some(sprite);
        let sprites = sprites.enumerate().filter_map(moving).collect();
        Scenes { step, last_step: u64::MAX, sprites, scatter, children, cells }
    }

    fn movers(&mut self, scene: &mut Scene, _step: usize) {
        for (sprite, point) in &mut self.sprites {
            scene.node(*sprite).set_position(point.advance(VIEW));
        }
    }

    fn mixed(&mut self, scene: &mut Scene, step: usize) {
        for (i, (sprite, point)) in self.sprites.iter_mut().enumerate() {
            let opacity = (64 + (i + step) % 192) as f32 / 255.0;
            scene
                .node(*sprite)
                .set_position(point.advance(VIEW))
                .set_rotation(angle(i + step))
                .set_opacity(opacity);
        }
    }

    fn tree(&mut self, scene: &mut Scene, step: usize) {
        for (i, (parent, point)) in self.sprites.iter_mut().enumerate() {
            scene.node(*parent).set_position(point.advance(VIEW)).set_rotation(angle(i + step));
        }
        for (i, child) in self.children.iter().enumerate() {
            scene.node(*child).set_rotation(angle(i + 3 * step));
        }
    }

    fn world(&mut self, scene: &mut Scene, step: usize) {
        for (sprite, point) in &mut self.sprites {
            scene.node(*sprite).set_position(point.advance(WORLD));
        }
        scene.camera.position = VIEW / 2.0 + vec2(5.0, 3.0) * ping_pong(step, 3000) as f32;
    }

    fn churn(&mut self, scene: &mut Scene, step: usize) {
        for (i, (sprite, point)) in self.sprites.iter_mut().enumerate().skip(step % 40).step_by(40) {
            scene.remove(*sprite);
            (*sprite, *point) = (scene.add(Sprite::new(image(i % 8))), self.scatter.point(VIEW));
        }
        self.movers(scene, step);
    }

    fn fish(&mut self, scene: &mut Scene, step: usize) {
        for (i, (fish, point)) in self.sprites.iter_mut().enumerate() {
            let (position, size) = (point.advance(VIEW), (4 + i % 9) as f32 / 8.0);
            let scale = vec2(if point.velocity.x < 0.0 { -size } else { size }, size);
            scene
                .node(*fish)
                .set_position(position)
                .set_scale(scale)
                .set_image(self.cells[ping_pong(i + step, 9)]);
        }
    }
}

impl Game for Scenes {
    fn new(cx: &mut Context) -> Self {
        let number = |name| {
            kineo::launch_option(name).map(|text| text.parse::<usize>().expect("n and stop are counts"))
        };
        let name = kineo::launch_option("scene").unwrap_or("movers".into());
        Scenes {
            last_step: number("stop").map_or(u64::MAX, |stop| stop as u64),
            ..Scenes::start(cx, &name, number("n"))
        }
    }

    fn update(&mut self, cx: &mut Context) {
        if cx.time.tick <= self.last_step {
            (self.step)(self, &mut cx.scene, cx.time.tick as usize);
        }
    }
}
