//! One visit to the game's page.

use std::sync::Mutex;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use image::{RgbaImage, imageops};
use kineo_browser::Driver;
use serde::Deserialize;
use tiny_http::Response;

use super::report::Run;
use super::steps::Step;
use super::{Renderer, picture};
use crate::{Server, Site};

const LONGEST_LOAD: Duration = Duration::from_secs(60);

/// The answer of `look` in `watch.js`.
#[derive(Deserialize)]
struct Look {
    state: String,
    renderer: Option<String>,
    status: String,
    hidden: Option<String>,
    edges: [f64; 4],
}

#[derive(Deserialize)]
struct Notes {
    console: Vec<String>,
    problems: Vec<String>,
    trace: Vec<String>,
}

/// What to open, and how.
pub struct Request<'a> {
    pub site: &'a Site,
    pub renderer: Renderer,
    /// More launch options, each after an `&`.
    pub options: &'a str,
    pub size: [u32; 2],
}

/// A page whose game has started.
pub struct Visit<'a> {
    pub browser: &'a mut dyn Driver,
    pub run: &'a mut Run,
    request: &'a Request<'a>,
}

/// Opens the page, lets `play` play, and notes in `run` all that went wrong.
pub fn visit(
    browser: &mut dyn Driver,
    request: &Request,
    run: &mut Run,
    play: impl FnOnce(&mut Visit) -> Result<()>,
) -> Result<()> {
    // A new port is a new origin, so no visit finds another's saves.
    let server = Server::bind(0)?;
    let missing = Mutex::new(Vec::new());
    let find = |url: &str| {
        let file = request.site.get(url);
        missing.lock().expect("no holder panics").extend(file.is_none().then(|| url.to_owned()));
        Some(Response::from_data(file?.bytes.clone()).boxed())
    };
    let outcome = thread::scope(|scope| {
        scope.spawn(|| server.serve_with(find));
        let mut visit = Visit { browser, run, request };
        let outcome = visit.start(&server.url()).and_then(|()| play(&mut visit));
        server.stop();
        outcome
    });

    let notes: Notes = serde_json::from_value(browser.value("kineoWatch.notes()")?)?;
    let missing =
        missing.into_inner()?.into_iter().map(|url| format!("a request failed: the site has no {url}"));
    let problems =
        outcome.err().map(|error| format!("{error:#}")).into_iter().chain(notes.problems).chain(missing);
    problems.take(100).for_each(|problem| run.add_problem(problem));
    run.add_log("console", notes.console.join("\n"));
    if !notes.trace.is_empty() {
        run.add_log("gl", notes.trace.join("\n"));
    }
    Ok(())
}

impl Visit<'_> {
    fn start(&mut self, url: &str) -> Result<()> {
        let Request { renderer, options, size, .. } = self.request;
        self.browser.open(&format!("{url}?renderer={}{options}", renderer.name()), *size)?;
        let start = Instant::now();
        while self.look()?.state == "loading" {
            ensure!(start.elapsed() < LONGEST_LOAD, "the game was still loading after {LONGEST_LOAD:?}");
            sleep(Duration::from_millis(20));
        }
        Ok(())
    }

    /// Fails once the game has stopped, since nothing that follows could mean anything.
    fn look(&mut self) -> Result<Look> {
        let look: Look = serde_json::from_value(self.browser.value("kineoWatch.look()")?)?;
        if look.state == "failed" {
            self.run.add_shot("stopped", &self.browser.picture()?)?;
            bail!("{}", look.status);
        }
        Ok(look)
    }

    pub fn take(&mut self, step: &Step) -> Result<()> {
        match step {
            Step::Wait(time) => sleep(*time),
            Step::Click(place) => self.browser.click(place.in_page(self.request.size))?,
            Step::Tap(place) => self.browser.tap(place.in_page(self.request.size))?,
            Step::Hold(keys, time) => {
                keys.iter().try_for_each(|key| self.browser.set_key(key, true))?;
                sleep(*time);
                keys.iter().try_for_each(|key| self.browser.set_key(key, false))?;
            }
            Step::Shot(name) => self.inspect(name)?,
        }
        self.look().map(drop)
    }

    /// Takes a screenshot for the report, and returns the canvas's part of it unless that is hidden.
    pub fn shoot(&mut self, name: &str) -> Result<Option<RgbaImage>> {
        self.browser
            .value("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")?;
        let (look, page) = (self.look()?, self.browser.picture()?);
        self.run.add_shot(name, &page)?;
        let (wanted, ran) = (self.request.renderer.name(), look.renderer.unwrap_or_default());
        if ran != wanted {
            self.run.add_problem(format!("the renderer is {ran}, not {wanted}"));
        }
        if let Some(reason) = look.hidden {
            self.run.add_problem(format!("the page's layout hides the canvas: {reason}"));
            return Ok(None);
        }
        let [left, top, right, bottom] = look.edges;
        let [x, y] = [left, top].map(|edge| edge.ceil() as u32);
        let (width, height) = ((right as u32).saturating_sub(x), (bottom as u32).saturating_sub(y));
        Ok(Some(imageops::crop_imm(&page, x, y, width, height).to_image()))
    }

    /// Takes a screenshot, which must show something.
    pub fn inspect(&mut self, name: &str) -> Result<()> {
        if let Some(color) = self.shoot(name)?.as_ref().and_then(picture::blank_color) {
            self.run.add_problem(format!(
                "the canvas is in view at \"{name}\", but the game drew it blank: all {color}"
            ));
        }
        Ok(())
    }
}
