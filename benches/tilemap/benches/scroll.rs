//! Main-thread time a frame in Chromium, on a map of one cell, a small map and a large one.
//!
//! `cargo bench -p tilemap-bench --bench scroll --profile dev`; the game is always built in full.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use kineo_browser::{Browser, WebGl};
    use kineo_cli::{Project, Server, web};

    /// Times each frame's callback. Draw calls are dropped, since without a GPU they would hold up
    /// the page; uploads are kept.
    const PROBE: &str = "
        globalThis.times = [];
        for (const draw of ['drawArrays', 'drawElements']) WebGL2RenderingContext.prototype[draw] = () => {};
        const request = requestAnimationFrame;
        globalThis.requestAnimationFrame = (callback) => request((now) => {
            const start = performance.now();
            callback(now);
            times.push(performance.now() - start);
        });";

    let site = web::build(&Project::find(env!("CARGO_MANIFEST_DIR").as_ref())?, web::Mode::Release)?.site;
    let server = Server::bind(0)?;
    let url = server.url();
    std::thread::spawn(move || server.serve(&site));
    let mut browser = Browser::launch(WebGl::On)?;
    browser.set_screen(1280, 720, 1.0)?;
    browser.run_first(PROBE)?;
    println!("cells      tile on screen   mean ms  of quickest 90%");
    for (side, zoom) in [(1, 2), (128, 2), (4096, 2), (128, 1), (4096, 1)] {
        browser.visit(&format!("{url}?renderer=webgl&side={side}&zoom={zoom}"))?;
        browser.wait_until("times.length >= 480")?;
        let mut times: Vec<f64> = browser.evaluate("times.slice(120, 480)")?;
        times.sort_by(f64::total_cmp);
        let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
        let (all, quickest) = (mean(&times), mean(&times[..times.len() * 9 / 10]));
        println!("{side:4}x{side:<4} {:12} px {all:9.3} {quickest:16.3}", 16 * zoom);
    }
    Ok(())
}

#[cfg(target_arch = "wasm32")]
fn main() {}
