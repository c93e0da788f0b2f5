//! Main-thread time a frame in Chromium, with 10,000 scripts or tweens and one tick to a frame.
//!
//! `cargo bench -p scripts-bench --bench ticks --profile dev`; the game is always built in full.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use kineo_browser::{Browser, WebGl};
    use kineo_cli::{Project, Server, web};

    /// Runs frames back to back on a made-up clock, as one is too short for the page's timer.
    const PROBE: &str = "
        let next, now = 0;
        globalThis.requestAnimationFrame = (callback) => { next = callback; globalThis.ready = true; return 1; };
        globalThis.time = (frames) => {
            const start = performance.now();
            for (let frame = 0; frame < frames; frame++) next((now += 1000 / 60));
            return (performance.now() - start) / frames;
        };";

    let site = web::build(&Project::find(env!("CARGO_MANIFEST_DIR").as_ref())?, web::Mode::Release)?.site;
    let server = Server::bind(0)?;
    let url = server.url();
    std::thread::spawn(move || server.serve(&site));
    let mut browser = Browser::launch(WebGl::Off)?;
    browser.run_first(PROBE)?;
    println!("10,000 of       median ms a frame");
    for case in ["nodes", "timers", "conditions", "tweens", "awaited-tweens"] {
        browser.visit(&format!("{url}?case={case}"))?;
        browser.wait_until("globalThis.ready")?;
        let mut times: Vec<f64> = (0..15).map(|_| browser.evaluate("time(120)")).collect::<Result<_, _>>()?;
        assert_eq!(browser.problems()?, [""; 0]);
        times.sort_by(f64::total_cmp);
        println!("{case:15} {:.3}", times[times.len() / 2]);
    }
    Ok(())
}

#[cfg(target_arch = "wasm32")]
fn main() {}
