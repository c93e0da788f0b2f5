//! The repository's games, built once each and played in a browser.

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use image::RgbaImage;
use kineo::Screenshot;
use kineo_browser::{Browser, WebGl};
use kineo_cli::web::{self, Mode};
use kineo_cli::{Project, Site};
use serde::de::DeserializeOwned;

use crate::host::Host;
use crate::support::repository;

pub static PROBE: LazyLock<Site> = LazyLock::new(|| build("tests/probe"));

/// The page's renderers, as it names them.
pub const RENDERERS: [&str; 2] = ["webgl", "canvas"];
pub const CANVAS: &str = "document.querySelector('canvas')";

/// The site that players would get of a game of this repository.
pub fn build(game: &str) -> Site {
    web::build(&Project::find(&repository().join(game)).unwrap(), Mode::Release).unwrap().site
}

/// The URL of the largest file that has `extension`, of those that the first frame needs or does not.
pub fn url_of(site: &'static Site, extension: &str, at_start: bool) -> &'static str {
    let candidates = site.files().filter(|(url, file)| url.ends_with(extension) && file.at_start == at_start);
    candidates.max_by_key(|(_, file)| file.bytes.len()).unwrap().0
}

/// A browser of 640 by 360 pixels with `spy.js` in every page, and a host for it to visit.
pub struct Player {
    browser: Browser,
    pub host: Host,
}

impl Player {
    pub fn new(site: &'static Site, webgl: WebGl) -> Self {
        let host = Host::new(site);
        let mut browser = Browser::launch(webgl).unwrap();
        browser.set_screen(640, 360, 1.0).unwrap();
        browser.run_first(include_str!("spy.js")).unwrap();
        Self { browser, host }
    }

    /// The probe game, running on `renderer`.
    pub fn of_probe(renderer: &str) -> Self {
        let mut player = Self::new(&PROBE, WebGl::On);
        player.start(&format!("?renderer={renderer}"));
        assert_eq!(player.renderer(), renderer);
        player.wait_ticks(2);
        player
    }

    pub fn open(&mut self, query: &str) {
        self.browser.visit(&format!("{}{query}", self.host.url())).unwrap();
    }

    /// Opens the page and waits for the game to run.
    #[track_caller]
    pub fn start(&mut self, query: &str) {
        self.open(query);
        assert_eq!(self.outcome(), "running", "{}", self.text());
    }

    /// The page's state, once it is past loading.
    #[track_caller]
    pub fn outcome(&mut self) -> String {
        self.wait(&format!("{CANVAS}.dataset.state != 'loading'"));
        self.value(&format!("{CANVAS}.dataset.state"))
    }

    pub fn renderer(&mut self) -> String {
        self.value(&format!("{CANVAS}.dataset.renderer"))
    }

    /// The text that the page shows.
    pub fn text(&mut self) -> String {
        self.value("document.body.innerText")
    }

    #[track_caller]
    pub fn value<T: DeserializeOwned>(&mut self, expression: &str) -> T {
        self.browser.evaluate(expression).unwrap()
    }

    #[track_caller]
    pub fn wait(&mut self, condition: &str) {
        self.browser.wait_until(condition).unwrap();
    }

    pub fn picture(&mut self) -> RgbaImage {
        self.value::<f64>(
            "new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))",
        );
        self.browser.screenshot().unwrap()
    }

    /// The picture, to compare with a harness's.
    pub fn shot(&mut self) -> Screenshot {
        let picture = self.picture();
        Screenshot { size: picture.dimensions().into(), rgba: picture.into_raw() }
    }

    #[track_caller]
    pub fn wait_for_picture(&mut self, is_right: impl Fn(&RgbaImage) -> bool) {
        assert!((0..300).any(|_| is_right(&self.picture())), "the picture never came: {:?}", self.problems());
    }

    #[track_caller]
    pub fn assert_no_problems(&mut self) {
        assert_eq!(self.browser.problems().unwrap(), [""; 0]);
        assert_eq!(self.value::<u32>("spy.gl?.getError() ?? 0"), 0, "a GL error");
    }

    /// Lets the probe game run.
    #[track_caller]
    pub fn wait_ticks(&mut self, ticks: u32) {
        let now: u32 = self.value("probe.state.tick ?? 0");
        self.wait(&format!("probe.state.tick >= {}", now + ticks));
    }

    /// Gives the probe game an order, and waits until it is taken.
    pub fn order(&mut self, order: &str) {
        self.value::<u32>(&format!("probe.orders.push({order:?})"));
        self.wait("!probe.orders.length");
    }

    /// The presses and releases that the probe game has seen since the last call.
    pub fn events(&mut self) -> Vec<String> {
        self.wait_ticks(8);
        self.value("probe.events.splice(0)")
    }
}

impl Deref for Player {
    type Target = Browser;

    fn deref(&self) -> &Browser {
        &self.browser
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Browser {
        &mut self.browser
    }
}
