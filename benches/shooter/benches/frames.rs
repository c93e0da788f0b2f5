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
    const TIMED: Duration = Duration::from_secs(6);

    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let url = arguments.next().ok_or("give the address of `kineo serve games/shooter --release`")?;
    let size = arguments.next().unwrap_or("1280x720".into());
    let (width, height) = size.split_once('x').ok_or("a size is like 1920x1080")?;

    println!("renderer  scene  frames/s  median ms  busiest second  99th percentile");
    for (renderer, webgl) in [("webgl", WebGl::On), ("canvas", WebGl::Off)] {
        let mut browser = Browser::launch(webgl)?;
        browser.set_screen(width.parse()?, height.parse()?, 1.0)?;
        browser.run_first(PROBE)?;
        for (scene, map, lead_in) in SCENES {
            browser.visit(&format!("{url}?renderer={renderer}&map={map}"))?;
            browser.wait_until("times.length > 60")?;
            browser.key_down("KeyZ")?;
            std::thread::sleep(Duration::from_secs(lead_in));
            let (skipped, start): (usize, _) = (browser.evaluate("times.length")?, Instant::now());
            std::thread::sleep(TIMED);
            let mut times: Vec<f64> = browser.evaluate(&format!("times.slice({skipped})"))?;
            let rate = times.len() as f64 / start.elapsed().as_secs_f64();
            browser.key_up("KeyZ")?;

            let busiest =
                times.windows(60).map(|second| second.iter().sum::<f64>() / 60.0).fold(0.0, f64::max);
            times.sort_by(f64::total_cmp);
            let (median, rare) = (times[times.len() / 2], times[times.len() * 99 / 100]);
            println!("{renderer:9} {scene:6} {rate:8.1} {median:10.2} {busiest:15.2} {rare:16.2}");
        }
    }
    Ok(())
}

#[cfg(target_arch = "wasm32")]
fn main() {}
