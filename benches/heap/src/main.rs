//! Drops circles and boxes into a pit, and logs the median time of a step as they settle. A ball
//! bounces beside the pit all the while. Options: `bodies=10000`, `rows=25` and `seconds=30`.

use kineo::prelude::*;

kineo::assets!();

const SPACING: f32 = 10.0;

fn option(name: &str, default: u32) -> u32 {
    kineo::launch_option(name).map_or(default, |value| value.parse().expect("options are whole numbers"))
}

fn pit(bodies: u32, rows: u32) -> World {
    let (mut world, mut rng) = (World::with_gravity(vec2(0.0, 600.0)), Rng::new(1));
    let columns = bodies.div_ceil(rows);
    let (width, height) = ((columns + 1) as f32 * SPACING, (rows + 1) as f32 * SPACING);
    world.add(Body::fixed(Rect::new(-100.0, 0.0, width + 200.0, 20.0)));
    for x in [-20.0, width] {
        world.add(Body::fixed(Rect::new(x, -height, 20.0, height)));
    }
    world.add(Body::dynamic(Shape::circle(4.0)).at(-60.0, -100.0).bounce(1.0));
    for index in 0..bodies {
        let size = rng.range(6.0..8.0);
        let shape = if rng.chance(0.5) { Shape::circle(size / 2.0) } else { Shape::rect(size, size) };
        let cell = vec2((index % columns) as f32 + rng.range(0.9..1.1), -((index / columns + 1) as f32));
        world.add(Body::dynamic(shape).position(cell * SPACING).friction(0.5));
    }
    world
}

fn main() {
    let mut world = pit(option("bodies", 10_000), option("rows", 25));
    for seconds in (2..=option("seconds", 30)).step_by(2) {
        let mut times = [(); 120].map(|()| {
            let start = host::now();
            world.step(1.0 / 60.0);
            host::now() - start
        });
        times.sort_by(f64::total_cmp);
        let asleep = world.iter().filter(|&(id, _)| world.is_asleep(id)).count();
        let hash = world.state_hash();
        host::log(&format!("{seconds:3} s: {:5.2} ms a step, {asleep} asleep, state {hash:016x}", times[60]));
    }
    #[cfg(target_arch = "wasm32")]
    kineo::run::<()>(Config::new("Heap: see the console", 320, 180), ASSETS);
}

#[cfg(target_arch = "wasm32")]
mod host {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = performance)]
        pub fn now() -> f64;
        #[wasm_bindgen(js_namespace = console)]
        pub fn log(line: &str);
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod host {
    pub fn now() -> f64 {
        std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64() * 1000.0
    }

    pub fn log(line: &str) {
        println!("{line}");
    }
}
