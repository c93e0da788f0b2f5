//! The smallest game, with one small use of the feature that `FEATURE` names when it is built.
//! `scripts/bench sizes` weighs each.

use kineo::path::Pathfinder;
use kineo::prelude::*;
use std::hint::black_box;

kineo::assets!();

const SHIP: Image = asset!("ship.png");
const FEATURE: &str = if let Some(feature) = option_env!("FEATURE") { feature } else { "" };

struct Hello {
    ship: NodeId,
}

/// The comparison is a constant, so the linker sees only one of the uses.
macro_rules! features {
    ($($name:literal => $usage:expr,)*) => {$(
        if const { FEATURE.eq_ignore_ascii_case($name) } {
            _ = black_box($usage);
        }
    )*};
}

fn add_feature(cx: &mut Context, ship: NodeId) {
    features! {
        "animation" => cx.scene.add(Animation::new(asset!("ship.png#10x10"))),
        "maps" => cx.scene.add(TileMap::new(asset!("../../../examples/tilemap/assets/island.tmx"))),
        "scripts" => cx.scripts.start(async |s: Script<Hello>| s.wait(1.0).await),
        "tweens" => cx.tween(ship, Tween::opacity(0.0, 1.0).ease(Ease::IN_OUT_CUBIC)),
        "actions" => cx.controls().add(Stick::movement("Move")),
        "text" => cx.scene.add(Text::new("Score", TextStyle::built_in())),
        "languages" => cx.language.text(asset!("../../../examples/languages/assets/en.ftl#welcome")).to_string(),
        "menus" => cx.menu("Hello").button("Play"),
        "sound" => cx.audio.play(asset!("../../../examples/sound/assets/chime.mp3")),
        "saves" => {
            let best: u32 = cx.saves.load_or_default("best");
            cx.saves.store("best", &(best + 1))
        },
        "collision" => {
            let mut world = black_box(World::new());
            world.add(Body::dynamic(Shape::circle(4.0)).node(ship));
            world.step(cx.time.dt);
            world
        },
        "pathfinding" => Pathfinder::new(8, 8).find(IVec2::ZERO, black_box(IVec2::ONE), |_| Some(1)).is_some(),
        "blending" => cx.scene.node(ship).set_blend(Blend::Multiply).id(),
        "masks" => {
            let mask = cx.scene.add(SHIP);
            cx.scene.node(ship).set_mask(mask).id()
        },
        "depth" => cx.scene.node(ship).set_depth(100.0).id(),
        "bloom" => cx.scene.passes().set(Bloom::default()),
        "meshes" => cx.scene.add(MeshBuilder::new().fill(&Outline::circle(Vec2::ZERO, 9.0), Color::WHITE).build()),
        "trails" => cx.scene.node(ship).add_child(Trail::new(RibbonStyle::new(4.0, Color::WHITE), 0.5)),
        "particles" => cx.scene.add(Particles::new(&Emitter::default())),
        "light" => (cx.scene.add(Lighting::new(Color::BLACK)), cx.scene.add(Light::point(99.0))),
        "materials" => {
            let warm = Material::new(&cx.assets, asset!("../../suite/assets/warm.frag"));
            cx.scene.node(ship).set_material(warm).id()
        },
    }
}

impl Game for Hello {
    const REPLAYS: bool = FEATURE.eq_ignore_ascii_case("replays");

    fn new(cx: &mut Context) -> Self {
        let ship = cx.scene.add(Sprite::new(SHIP).at(160.0, 90.0));
        add_feature(cx, ship);
        Hello { ship }
    }

    fn update(&mut self, cx: &mut Context) {
        cx.scene.node(self.ship).translate(cx.input.direction() * 120.0 * cx.time.dt);
    }
}

fn main() {
    kineo::run::<Hello>(Config::new("Sizes", 320, 180).id("kineo.sizes"), ASSETS);
}
