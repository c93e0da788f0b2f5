//! Main-thread time a frame in Chromium, at 1280 by 720, with WebGL and without.
//!
//! `cargo bench -p skyway --bench frames --profile dev`; the game is always built in full.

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
    println!("renderer  median ms  95th percentile");
    for (renderer, webgl) in [("canvas", WebGl::Off), ("webgl", WebGl::On)] {
        let mut browser = Browser::launch(webgl)?;
        browser.set_screen(1280, 720, 1.0)?;
        browser.run_first(PROBE)?;
        browser.visit(&format!("{url}?renderer={renderer}"))?;
        browser.wait_until("times.length >= 360")?;
        let mut times: Vec<f64> = browser.evaluate("times.slice(120, 360)")?;
        times.sort_by(f64::total_cmp);
        println!("{renderer:9} {:9.2} {:16.2}", times[times.len() / 2], times[times.len() * 95 / 100]);
    }
    Ok(())
}

#[cfg(target_arch = "wasm32")]
fn main() {}
