//! `kineo test`: playing a game in a real browser.

mod picture;
mod replays;
mod report;
mod steps;
mod visit;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anstream::println;
use anyhow::{Context, Result};
use clap::builder::styling::AnsiColor;
use clap::{Args, ValueEnum};
use kineo_browser::{Browser, Driver, Firefox, WebGl};

use crate::web::{self, Mode};
use crate::{Project, SiteFile, progress};
use report::{Report, Run};
use steps::Step;
use visit::{Request, visit};

/// The script that a game has unless an option names another.
const SCRIPT: &str = "tests/play.txt";

/// How a game is tested.
#[derive(Args)]
pub struct Options {
    /// The browser to play in
    #[arg(long, value_enum, default_value_t = BrowserKind::Chromium)]
    browser: BrowserKind,
    /// The renderers to play on
    #[arg(long, value_enum, value_delimiter = ',', default_value = "webgl,canvas")]
    renderer: Vec<Renderer>,
    /// A step, such as "wait 2", "click 50% 60%", "tap 640 360", "press Enter", "hold Left+Z 1.5" or "shot menu"
    #[arg(long = "do", value_name = "STEP", conflicts_with = "script")]
    steps: Vec<Step>,
    /// A file of steps, one to a line [default: tests/play.txt in the game's folder, if it exists]
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// The size of the page
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = page_size)]
    size: [u32; 2],
    /// The percentage of pixels in which a replay's pictures may differ from the native ones
    #[arg(long, value_name = "PERCENT", default_value_t = 1.0)]
    tolerance: f32,
    /// Log every GL call, and name the one that raises an error
    #[arg(long)]
    trace_gl: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Where to write the report [default: target/kineo-test/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum BrowserKind {
    Chromium,
    Firefox,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Renderer {
    Webgl,
    Canvas,
}

impl Renderer {
    fn name(self) -> &'static str {
        ["webgl", "canvas"][self as usize]
    }
}

fn page_size(text: &str) -> Result<[u32; 2]> {
    let side = |text: &str| text.parse().ok().filter(|side| (16..=4096).contains(side));
    let size = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.context("it must be like 1280x720, with sides from 16 to 4096")
}

/// Tests `project`, writes and prints the report, and tells whether it passed.
pub fn test(project: &Project, mode: Mode, options: &Options) -> Result<bool> {
    let steps = read_steps(project, options)?;
    let site = web::build(project, mode)?.site;
    let mut browser: Box<dyn Driver> = match options.browser {
        BrowserKind::Chromium => Box::new(Browser::launch(WebGl::On)?),
        BrowserKind::Firefox => Box::new(Firefox::launch()?),
    };
    let trace = if options.trace_gl { "kineoWatch.traceGl();" } else { "" };
    browser.preload(&format!("{}{trace}", include_str!("watch.js")))?;

    let mut runs = Vec::new();
    for &renderer in progress::bar("Playing", options.renderer.len()).wrap_iter(options.renderer.iter()) {
        let request = Request { site: &site, renderer, options: "", size: options.size };
        visit(&mut *browser, &request, runs.push_mut(Run::new(renderer.name().to_owned())), |visit| {
            steps.iter().try_for_each(|step| visit.take(step))?;
            visit.inspect("end")
        })?;
    }
    runs.extend(play_replays(project, mode, options, &mut *browser)?);

    let passed = runs.iter().all(|run| run.problems.is_empty());
    let report = Report { game: project.title().to_owned(), passed, runs };
    let out = options
        .out
        .clone()
        .unwrap_or_else(|| project.target_folder().join("kineo-test").join(project.name()));
    report.files()?.write(&out)?;
    if options.json {
        println!("{}", serde_json::to_string_pretty(&report)?);
    } else {
        print_summary(&report, &out);
    }
    Ok(passed)
}

fn read_steps(project: &Project, options: &Options) -> Result<Vec<Step>> {
    if !options.steps.is_empty() {
        return Ok(options.steps.clone());
    }
    let Some(path) =
        options.script.clone().or(Some(project.folder().join(SCRIPT)).filter(|path| path.exists()))
    else {
        return Ok(vec![Step::Wait(Duration::from_secs(1))]);
    };
    let script = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    steps::parse(&script, path.display())
}

fn play_replays(
    project: &Project,
    mode: Mode,
    options: &Options,
    browser: &mut dyn Driver,
) -> Result<Vec<Run>> {
    let (files, mut runs) = (replays::find(project)?, Vec::new());
    if files.is_empty() {
        return Ok(runs);
    }
    let executable = project.build_native(Mode::Debug)?;
    // A build for players has no means to replay.
    let web::Build { mut site, has_shaders, .. } = web::build(&project.with_feature("kineo/replay"), mode)?;
    for file in progress::bar("Replaying", files.len()).wrap_iter(files.iter()) {
        let name = file.file_name().unwrap_or_default().display();
        let native = runs.push_mut(Run::new(format!("{name}, native")));
        let played = replays::play_natively(&executable, file, native);
        let Ok(pictures) = played.inspect_err(|error| native.add_problem(format!("{error:#}"))) else {
            continue;
        };

        site.insert("test.replay", SiteFile { bytes: fs::read(file)?, at_start: false });
        for &renderer in &options.renderer {
            let size = pictures[0].1.dimensions().into();
            let request =
                Request { site: &site, renderer, options: "&replay=test.replay&replay-mode=verify", size };
            // The native pictures are drawn in software, where a game's own shaders do not run.
            let tolerance =
                if has_shaders && renderer == Renderer::Webgl { 100.0 } else { options.tolerance };
            let run = runs.push_mut(Run::new(format!("{name}, {}", renderer.name())));
            visit(browser, &request, run, |visit| replays::play_in_page(visit, &pictures, tolerance))?;
        }
    }
    Ok(runs)
}

fn print_summary(report: &Report, out: &Path) {
    for run in &report.runs {
        let (color, verdict) =
            if run.problems.is_empty() { (AnsiColor::Green, "passed") } else { (AnsiColor::Red, "FAILED") };
        let style = color.on_default().bold();
        println!("{style}{verdict}{style:#} {}", run.name);
        run.problems.iter().flat_map(|problem| problem.lines()).for_each(|line| println!("       {line}"));
    }
    println!("Report: {}", out.join("index.html").display());
}
