//! Times a frame of each workload on both web renderers and natively, beside its twin in another engine.
//!
//! Run it with `scripts/bench frames [NAME...]`. The last frame of each page is saved, to check that twins
//! draw the same.

use anyhow::{Context, Result, ensure};
use kineo_browser::{Browser, WebGl};
use kineo_cli::{Project, Server, Site, SiteFile, web};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::{env, fs};
use suite::{CONFIG, WORKLOADS};

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");
/// Each peer's page in `pages`, and its published bundle.
const PEERS: [(&str, &str); 2] =
    [("pixi", "pixi.js/dist/pixi.min.mjs"), ("phaser", "phaser/dist/phaser.esm.min.js")];

fn main() -> Result<()> {
    let wanted: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    for name in &wanted {
        ensure!(
            name == "skyway" || WORKLOADS.iter().any(|known| known.name == name),
            "no workload is called {name}"
        );
    }
    let mut site = build(".")?;
    add_peers(&mut site)?;
    let url = serve(site)?;
    let skyway = is_wanted("skyway").then(|| serve(build("../../examples/skyway")?)).transpose()?;
    let program = Project::find(FOLDER.as_ref())?.build_native(web::Mode::Release)?;
    let mut timers = [Timer::new("webgl", WebGl::On)?, Timer::new("canvas", WebGl::Off)?];
    let twins = timers[0].twins(&url)?;

    println!("| Workload | Count | WebGL | Peer | No GPU | Peer | Native | Native, in software | Peer is |");
    println!("| --- | --: | --: | --: | --: | --: | --: | --: | --- |");
    for workload in WORKLOADS.iter().filter(|workload| is_wanted(workload.name)) {
        let (name, twin) = (workload.name, twins.get(workload.name));
        for &count in workload.sizes {
            print!("| `{name}` | {count} |");
            for timer in &mut timers {
                let query = format!("?renderer={}&scene={name}&n={count}", timer.renderer);
                let applies = workload.draws || timer.renderer == "webgl";
                let peer = twin.filter(|twin| applies && (twin.on_canvas || timer.renderer == "webgl"));
                let ours = applies.then(|| timer.time(&format!("{url}{query}"), &format!("{name}-kineo")));
                let theirs = peer.map(|peer| {
                    timer.time(&format!("{url}pages/{}.html{query}", peer.engine), &format!("{name}-peer"))
                });
                print!("{}{}", cell(ours.transpose()?), cell(theirs.transpose()?));
            }
            let prepared = time_natively(&program, name, count, "scene")?;
            let painted =
                workload.draws.then(|| time_natively(&program, name, count, "software")).transpose()?;
            println!("{}{} {} |", cell(Some(prepared)), cell(painted), twin.map_or("", |twin| twin.engine));
        }
    }
    if let Some(url) = skyway {
        print!("| `skyway` | 500 |");
        for timer in &mut timers {
            timer.browser.set_screen(1280, 720, 1.0)?;
            print!("{} |", cell(Some(timer.time(&format!("{url}?renderer={}", timer.renderer), "skyway")?)));
        }
        println!(" | | |");
    }
    println!("\nMilliseconds a frame. The pictures are in {}", env!("CARGO_TARGET_TMPDIR"));
    Ok(())
}

fn cell(milliseconds: Option<f64>) -> String {
    milliseconds.map_or(" |".into(), |time| format!(" {time:.*} |", if time < 10.0 { 2 } else { 1 }))
}

/// Leaves out the slowest tenth, which on a small machine are mostly frames that were interrupted.
fn trimmed_mean(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times.truncate((times.len() * 9).div_ceil(10));
    times.iter().sum::<f64>() / times.len() as f64
}

fn build(game: &str) -> Result<Site> {
    Ok(web::build(&Project::find(&Path::new(FOLDER).join(game))?, web::Mode::Release)?.site)
}

fn serve(site: Site) -> Result<String> {
    let server = Server::bind(0)?;
    let url = server.url();
    std::thread::spawn(move || server.serve(&site));
    Ok(url)
}

/// Adds the peers' bundles and pages, and the loose images that those load.
fn add_peers(site: &mut Site) -> Result<()> {
    let folder = Path::new(FOLDER);
    let mut add = |url: String, bytes| site.insert(url, SiteFile { bytes, at_start: false });
    for (engine, bundle) in PEERS {
        let bundle =
            fs::read(folder.join("node_modules").join(bundle)).context("run `npm ci` in benches/suite")?;
        add(format!("pages/{engine}-bundle.js"), bundle);
        let head = r#"<!doctype html><link rel=icon href="data:,"><body style="margin:0">"#;
        add(
            format!("pages/{engine}.html"),
            format!("{head}<script type=module src={engine}.js></script>").into(),
        );
    }
    for part in ["assets", "pages"] {
        for entry in fs::read_dir(folder.join(part))? {
            let entry = entry?;
            add(format!("{part}/{}", entry.file_name().display()), fs::read(entry.path())?);
        }
    }
    Ok(())
}

/// A workload in another engine.
struct Twin {
    engine: &'static str,
    on_canvas: bool,
}

struct Timer {
    renderer: &'static str,
    browser: Browser,
}

impl Timer {
    fn new(renderer: &'static str, webgl: WebGl) -> Result<Timer> {
        let mut browser = Browser::launch(webgl)?;
        browser.set_screen(CONFIG.size.x, CONFIG.size.y, 1.0)?;
        browser.run_first(include_str!("probe.js"))?;
        Ok(Timer { renderer, browser })
    }

    /// Asks the peers' pages which workloads they have.
    fn twins(&mut self, url: &str) -> Result<BTreeMap<String, Twin>> {
        let mut twins = BTreeMap::new();
        for (engine, _) in PEERS {
            self.browser.visit(&format!("{url}pages/{engine}.html"))?;
            self.browser.wait_until("globalThis.twins")?;
            let offered: Vec<(String, bool)> = self.browser.evaluate("twins")?;
            twins.extend(offered.into_iter().map(|(name, on_canvas)| (name, Twin { engine, on_canvas })));
        }
        Ok(twins)
    }

    fn time(&mut self, url: &str, picture: &str) -> Result<f64> {
        let browser = &mut self.browser;
        browser.visit(url)?;
        browser.wait_until("times.length > 2 && !document.querySelector('[data-state=loading]')")?;
        let times = browser.evaluate("nextFrames(5).then(() => nextFrames(10))")?;
        browser.evaluate::<bool>("showNextFrame()")?;
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{picture}-{}.png", self.renderer));
        browser.screenshot()?.save(file)?;
        let mut problems = browser.problems()?;
        // With no GPU, Kineo says that it stands in for each shader, and Chromium that the probe reads pixels.
        problems.retain(|problem| !problem.contains(".frag") && !problem.contains("willReadFrequently"));
        ensure!(problems.is_empty(), "{url} logged {problems:#?}");
        browser.visit("about:blank")?;
        Ok(trimmed_mean(times))
    }
}

/// Asks the optimised native program, as this one is a development build.
fn time_natively(program: &Path, name: &str, count: usize, part: &str) -> Result<f64> {
    let options = [format!("--scene={name}"), format!("--n={count}"), format!("--time={part}")];
    let output = Command::new(program).args(options).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let times = str::from_utf8(&output.stdout)?.lines().map(str::parse).collect::<Result<_, _>>()?;
    Ok(trimmed_mean(times))
}
