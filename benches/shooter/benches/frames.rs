//! Plays the shooter's busiest parts in Chromium, with WebGL and without, and times each frame.
//!
//! With `kineo serve games/shooter --release` running:
//! `cargo bench -p shooter-bench --profile dev -- http://127.0.0.1:8080/ [WIDTHxHEIGHT]`

#[cfg(not(target_arch = "wasm32"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use kineo_browser::{Browser, WebGl};
    use std::time::{Duration, Instant};

    const PROBE: &str = include_str!("../../suite/benches/probe.js");
    /// Each starts just before both weapons, and is timed once the fight is at its height.
    const SCENES: [(&str, &str, u64); 2] =
        [("cave", "levels/2-hollows.tmx&at=1300,136", 2), ("boss", "levels/3-eclipse.tmx&at=3950,200", 9)];
    const TIMED_SECONDS: u32 = 6;

    /// The frames so far, and the milliseconds of processor time that the main thread has spent in scripts.
    /// Unlike a frame's elapsed time, that leaves out the turns that an emulated GPU takes on its core.
    fn read_clock(browser: &mut Browser) -> Result<(usize, f64), Box<dyn std::error::Error>> {
        let reply = browser.call("Performance.getMetrics", "{}".parse()?)?;
        let mut metrics = reply["metrics"].as_array().into_iter().flatten();
        let seconds =
            metrics.find(|metric| metric["name"] == "ScriptDuration").and_then(|it| it["value"].as_f64());
        Ok((browser.evaluate("times.length")?, seconds.ok_or("the browser does not time scripts")? * 1000.0))
    }

    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let url = arguments.next().ok_or("give the address of `kineo serve games/shooter --release`")?;
    let size = arguments.next().unwrap_or("1280x720".into());
    let (width, height) = size.split_once('x').ok_or("a size is like 1920x1080")?;

    println!("renderer  scene  frames/s  busiest second, CPU ms  median elapsed ms  99th percentile");
    for (renderer, webgl) in [("webgl", WebGl::On), ("canvas", WebGl::Off)] {
        let mut browser = Browser::launch(webgl)?;
        browser.set_screen(width.parse()?, height.parse()?, 1.0)?;
        browser.run_first(PROBE)?;
        browser.call("Performance.enable", r#"{"timeDomain": "threadTicks"}"#.parse()?)?;
        for (scene, map, lead_in) in SCENES {
            browser.visit(&format!("{url}?renderer={renderer}&map={map}"))?;
            browser.wait_until("times.length > 60")?;
            browser.key_down("KeyZ")?;
            std::thread::sleep(Duration::from_secs(lead_in));
            let (start, first) = (Instant::now(), read_clock(&mut browser)?);
            let (mut last, mut busiest) = (first, 0.0_f64);
            for _ in 0..TIMED_SECONDS {
                std::thread::sleep(Duration::from_secs(1));
                let now = read_clock(&mut browser)?;
                busiest = busiest.max((now.1 - last.1) / (now.0 - last.0) as f64);
                last = now;
            }
            let rate = (last.0 - first.0) as f64 / start.elapsed().as_secs_f64();
            let mut times: Vec<f64> = browser.evaluate(&format!("times.slice({})", first.0))?;
            browser.key_up("KeyZ")?;

            times.sort_by(f64::total_cmp);
            let (median, rare) = (times[times.len() / 2], times[times.len() * 99 / 100]);
            println!("{renderer:9} {scene:6} {rate:8.1} {busiest:23.2} {median:18.2} {rare:16.2}");
        }
    }
    Ok(())
}

#[cfg(target_arch = "wasm32")]
fn main() {}
