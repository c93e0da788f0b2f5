//! Main-thread time a frame in Chromium: each scene in Kineo, and the same scene in PixiJS.
//!
//! `cargo bench -p peers --bench compare --profile dev [-- SCENE]`; the game is always built in full.
//! It needs npm, to install PixiJS. A scene is `pages/NAME.js` for the peer and `?scene=NAME` for the
//! game in `src`. The last frame of each is saved, to check that the two draw the same.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> anyhow::Result<()> {
    native::compare()
}

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use anyhow::{Context, Result, ensure};
    use kineo_browser::{Browser, WebGl};
    use kineo_cli::{Project, Server, Site, SiteFile, web};
    use std::path::Path;
    use std::process::Command;
    use std::{env, fs};

    const PIXI: &str = "node_modules/pixi.js/dist/pixi.min.mjs";
    /// Scenes that are timed on the software renderer, drawing included, and have no peer.
    const SOFTWARE: [&str; 1] = ["glow"];
    /// Frames that pass before any is counted, and frames that are counted.
    const WARM: usize = 120;
    const COUNTED: usize = 240;

    pub fn compare() -> Result<()> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        if !folder.join(PIXI).exists() {
            let mut npm = Command::new("npm");
            npm.args(["ci", "--no-audit", "--no-fund", "--ignore-scripts"]).current_dir(folder);
            ensure!(npm.status().context("running npm")?.success(), "npm could not install PixiJS");
        }
        let mut site = web::build(&Project::find(folder)?, web::Mode::Release)?.site;
        let mut scenes = add_peer(&mut site, folder)?;
        let wanted = env::args().skip(1).find(|argument| !argument.starts_with('-'));
        let is_wanted = |scene: &str| wanted.as_ref().is_none_or(|wanted| wanted == scene);
        scenes.retain(|scene| is_wanted(scene));
        ensure!(!scenes.is_empty() || SOFTWARE.into_iter().any(is_wanted), "there is no such scene");
        let server = Server::bind(0)?;
        let url = server.url();
        std::thread::spawn(move || server.serve(&site));

        println!("{:20} {:>9} {:>10} {:>7}", "scene", "Kineo ms", "PixiJS ms", "lead");
        for scene in scenes {
            let ours = time(&format!("{url}?renderer=webgl&scene={scene}"), &format!("{scene}-kineo"))?;
            let theirs = time(&format!("{url}pages/{scene}.html"), &format!("{scene}-pixi"))?;
            println!("{scene:20} {ours:9.3} {theirs:10.3} {:6.1}x", theirs / ours);
        }
        for scene in SOFTWARE.into_iter().filter(|scene| is_wanted(scene)) {
            let ours = time(&format!("{url}?renderer=canvas&scene={scene}"), &format!("{scene}-software"))?;
            println!("{:20} {ours:9.3}", format!("{scene}, with no GPU"));
        }
        println!("The pictures are in {}", env!("CARGO_TARGET_TMPDIR"));
        Ok(())
    }

    /// Adds PixiJS, the game's own asset files and a page for each scene. Returns the scenes.
    fn add_peer(site: &mut Site, folder: &Path) -> Result<Vec<String>> {
        let mut add = |url: String, bytes| site.insert(url, SiteFile { bytes, at_start: false });
        add("pages/pixi.js".into(), fs::read(folder.join(PIXI))?);
        let mut scenes = Vec::new();
        for part in ["assets", "pages"] {
            for entry in fs::read_dir(folder.join(part))? {
                let entry = entry?;
                let name = entry.file_name().to_string_lossy().into_owned();
                add(format!("{part}/{name}"), fs::read(entry.path())?);
                if let Some(scene) = name.strip_suffix(".js") {
                    let head = r#"<!doctype html><link rel=icon href="data:,"><body style="margin:0">"#;
                    add(
                        format!("pages/{scene}.html"),
                        format!("{head}<script type=module src={name}></script>").into(),
                    );
                    scenes.push(scene.to_owned());
                }
            }
        }
        scenes.sort();
        Ok(scenes)
    }

    /// The mean milliseconds of a page's frames, less the slowest tenth.
    fn time(url: &str, name: &str) -> Result<f64> {
        let mut browser = Browser::launch(WebGl::On)?;
        browser.set_screen(1280, 720, 1.0)?;
        browser.run_first(include_str!("probe.js"))?;
        browser.visit(url)?;
        let frames = |count: usize| {
            format!("new Promise((done) => setInterval(() => times.length >= {count} && done(times), 250))")
        };
        browser.wait_until("times.length")?;
        let mut times = browser.evaluate::<Vec<f64>>(&frames(WARM + COUNTED))?.split_off(WARM);
        times.sort_by(f64::total_cmp);
        times.truncate(times.len() * 9 / 10);

        let drawn: usize = browser.evaluate("showing = true, times.length")?;
        browser.wait_until(&format!("times.length > {drawn} + 1"))?;
        browser.screenshot()?.save(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png")))?;
        let problems = browser.problems()?;
        ensure!(problems.is_empty(), "{url} logged {problems:#?}");
        Ok(times.iter().sum::<f64>() / times.len() as f64)
    }
}
