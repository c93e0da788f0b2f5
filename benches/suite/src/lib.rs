//! A workload for each feature, written as a game would. `pages` has their twins for other engines.

mod drift;
mod effects;
mod interface;
mod logic;
mod sprites;
mod tiles;

use kineo::prelude::*;

kineo::assets!();

pub const BUNDLE: kineo::Bundle = ASSETS;
pub const CONFIG: Config =
    Config::new("Suite", 1920, 1080).id("kineo.suite").background(Color::hex(0x10_2030)).tick_per_frame();

const VIEW: Vec2 = vec2(1920.0, 1080.0);

/// What a workload does in each tick.
type Step = Box<dyn FnMut(&mut Context)>;

pub struct Workload {
    pub name: &'static str,
    /// The counts that it is timed at.
    pub sizes: &'static [usize],
    /// False if it shows nothing, so that the renderer plays no part.
    pub draws: bool,
    start: fn(&mut Context, usize) -> Step,
}

impl Workload {
    const fn new(
        name: &'static str,
        sizes: &'static [usize],
        start: fn(&mut Context, usize) -> Step,
    ) -> Self {
        Workload { name, sizes, draws: true, start }
    }

    const fn unseen(self) -> Self {
        Workload { draws: false, ..self }
    }

    pub fn start(&self, cx: &mut Context, count: usize) -> Bench {
        Bench((self.start)(cx, count))
    }
}

pub const WORKLOADS: &[Workload] = &[
    Workload::new("deep", &[1_000, 20_000], sprites::deep),
    Workload::new("reparent", &[1_000, 20_000], sprites::reparent),
    Workload::new("sorted", &[1_000, 20_000], sprites::sorted),
    Workload::new("layers", &[1_000, 20_000], sprites::layers),
    Workload::new("textures", &[1_000, 20_000], sprites::textures),
    Workload::new("rotated", &[200, 2_000], sprites::rotated),
    Workload::new("blends", &[200, 2_000], effects::blends),
    Workload::new("materials", &[200, 2_000], effects::materials),
    Workload::new("shapes", &[200, 2_000], effects::shapes),
    Workload::new("turned-shapes", &[200, 2_000], effects::turned_shapes),
    Workload::new("masks", &[20, 200], effects::masks),
    Workload::new("lights", &[4, 32], effects::lights),
    Workload::new("shadows", &[4, 32], effects::shadows),
    Workload::new("particles", &[5_000, 100_000], effects::particles),
    Workload::new("ribbons", &[10, 100], effects::ribbons),
    Workload::new("labels", &[100, 1_000], interface::labels),
    Workload::new("menu", &[10, 200], interface::menu),
    Workload::new("scroll", &[128, 512], tiles::scroll),
    Workload::new("huge-map", &[4_096], tiles::scroll),
    Workload::new("tile-edits", &[100, 2_000], tiles::edits),
    Workload::new("bodies", &[1_000, 10_000], logic::bodies).unseen(),
    Workload::new("heap", &[1_000, 10_000], logic::heap).unseen(),
    Workload::new("paths", &[64, 512], logic::paths).unseen(),
    Workload::new("timers", &[1_000, 10_000], logic::timers).unseen(),
    Workload::new("conditions", &[1_000, 10_000], logic::conditions).unseen(),
    Workload::new("tweens", &[1_000, 10_000], logic::tweens).unseen(),
    Workload::new("saves", &[10, 10_000], logic::saves).unseen(),
];

pub struct Bench(Step);

impl Game for Bench {
    fn new(cx: &mut Context) -> Self {
        let name = kineo::launch_option("scene").unwrap_or("labels".into());
        let workload = WORKLOADS.iter().find(|known| known.name == name).expect("there is no such scene");
        let count = kineo::launch_option("n").map(|count| count.parse().expect("n is a count"));
        workload.start(cx, count.unwrap_or(workload.sizes[0]))
    }

    fn update(&mut self, cx: &mut Context) {
        (self.0)(cx);
    }
}
