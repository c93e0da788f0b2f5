//! 10,000 nodes, each with a script or a tween of the kind that the option `case` names.
//! They are hidden, so that a frame is the tick and little else.

use kineo::prelude::*;

kineo::assets!();

const COUNT: u32 = 10_000;

struct Crowd;

impl Game for Crowd {
    fn new(cx: &mut Context) -> Self {
        let case = kineo::launch_option("case").unwrap_or_default();
        for _ in 0..COUNT {
            let node = cx.scene.add(Sprite::new(asset!("fly.png")).visible(false));
            let (seconds, to) = (cx.rng.range(0.5..2.0), vec2(cx.rng.range(0.0..320.0), 90.0));
            let tween = Tween::position(to, seconds).ease(Ease::IN_OUT_CUBIC).ping_pong();
            match case.as_str() {
                "timers" => {
                    _ = cx.scripts.start_on(node, async move |s: Script<Crowd>| {
                        loop {
                            s.wait(seconds).await;
                        }
                    })
                }
                "conditions" => {
                    _ = cx.scripts.start_on(node, async |s: Script<Crowd>| s.pressed(Key::Space).await)
                }
                "tweens" => _ = cx.tween(node, tween.passes(0)),
                "awaited-tweens" => {
                    _ = cx.scripts.start_on(node, async move |s: Script<Crowd>| {
                        loop {
                            s.tween(node, tween).await;
                        }
                    })
                }
                _ => {}
            }
        }
        Crowd
    }

    fn update(&mut self, _cx: &mut Context) {}
}

fn main() {
    kineo::run::<Crowd>(Config::new("Crowd", 320, 180).tick_per_frame(), ASSETS);
}
