//! What `kineo serve` answers: the newest build, news of changes, and a place for the page's logs.
//! The other end is `web/features/dev.js` in the engine.

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use kineo_bake::Live;
use kineo_pack::live::Update;
use serde::{Deserialize, Serialize};
use tiny_http::{Method, Request, Response, ResponseBox};

use crate::site::ENTRY;
use crate::web::{Download, PackFile, escape_html};
use crate::{Site, SiteFile};

/// A page asks again after this long, so that one that has gone holds no thread.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// More of one request is left unread.
const LONGEST_BODY: u64 = 1 << 20;

pub(super) struct Channel {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    news: News,
    /// The page and the code.
    site: Site,
    /// The present assets, and the last ones, which a page may still be fetching.
    assets: [Site; 2],
    /// What each generation changed, from the first.
    updates: Vec<Update>,
}

#[derive(Default, Serialize)]
struct News {
    /// Differs from that of any other build, even one that an earlier server made.
    build: String,
    generation: usize,
    problem: String,
    resume: bool,
    /// By number. One that is no longer in use has no URL.
    files: Vec<PackFile>,
}

/// The last news that a page has acted on.
#[derive(Deserialize)]
struct Known {
    build: String,
    generation: usize,
    problem: String,
}

#[derive(Serialize)]
struct Reply<'a> {
    #[serde(flatten)]
    news: &'a News,
    /// What has changed since the page's generation.
    images: BTreeSet<u32>,
    blobs: BTreeSet<u32>,
}

impl Channel {
    pub fn new(resume: bool) -> Channel {
        let state = State { news: News { resume, ..News::default() }, ..State::default() };
        Channel { state: Mutex::new(state), changed: Condvar::new() }
    }

    pub fn start(&self, site: Site, assets: &Live) {
        self.change(|state| {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            (state.site, state.news.build) = (site, now.as_nanos().to_string());
            state.news.problem.clear();
            state.updates.clear();
            state.publish(assets);
        });
    }

    pub fn update(&self, assets: &Live) {
        self.change(|state| {
            state.updates.push(Update { first_file: Vec::new(), ..assets.update() });
            state.publish(assets);
        });
    }

    pub fn report(&self, problem: &str) {
        self.change(|state| problem.clone_into(&mut state.news.problem));
    }

    pub fn answer(&self, url: &str, request: &mut Request) -> Option<ResponseBox> {
        let bytes = match url.strip_prefix(".kineo/") {
            // Another site's page can send this header only with a permission that is never given.
            Some(_)
                if *request.method() != Method::Post
                    || !request.headers().iter().any(|header| header.field.equiv("Kineo-Page")) =>
            {
                return Some(
                    Response::from_string("Only the game's page may ask this").with_status_code(403).boxed(),
                );
            }
            Some("news") => self.news(&serde_json::from_slice(&body(request)).ok()?),
            Some("log") => {
                eprintln!("{}", printable(&String::from_utf8_lossy(&body(request))));
                Vec::new()
            }
            _ if url == ENTRY => self.lock().page().into_bytes(),
            _ => {
                let state = self.lock();
                state.assets.iter().chain([&state.site]).find_map(|site| site.get(url))?.bytes.clone()
            }
        };
        Some(Response::from_data(bytes).boxed())
    }

    /// Waits until there is something that the page does not know.
    fn news(&self, known: &Known) -> Vec<u8> {
        let is_known = |State { news, .. }: &mut State| {
            news.build.is_empty()
                || (&news.build, news.generation, &news.problem)
                    == (&known.build, known.generation, &known.problem)
        };
        let waited = self.changed.wait_timeout_while(self.lock(), LONGEST_WAIT, is_known);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let missed = || state.updates.iter().skip(known.generation);
        let images = missed().flat_map(|update| &update.images).copied().collect();
        let blobs = missed().flat_map(|update| &update.blobs).copied().collect();
        to_json(&Reply { news: &state.news, images, blobs }).into_bytes()
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn publish(&mut self, assets: &Live) {
        let (mut site, mut files) = (Site::default(), Vec::new());
        for (&number, file) in assets.files() {
            let (size, start) = (file.bytes.len(), file.about.needed_at_start);
            let url = site.insert_hashed(
                &file.about.extension,
                SiteFile { bytes: file.bytes.clone(), at_start: start },
            );
            files.resize_with(number as usize, PackFile::default);
            files.push(PackFile { download: Download { url, size }, image: file.about.is_page, start });
        }
        self.assets = [site, std::mem::take(&mut self.assets[0])];
        (self.news.files, self.news.generation) = (files, self.updates.len());
    }

    /// The build's page, made to start with the newest assets and to follow the news.
    fn page(&self) -> String {
        let built = self.site.get(ENTRY).map(|page| String::from_utf8_lossy(&page.bytes));
        match built.as_ref().and_then(|page| page.rsplit_once("kineoBoot({")) {
            Some((before, after)) => {
                format!("{before}kineoDevelop({}, {{{after}", to_json(&self.news).replace('<', "\\u003c"))
            }
            None => {
                let text = if self.news.problem.is_empty() { "Building…" } else { &self.news.problem };
                include_str!("waiting.html").replace("{{text}}", &escape_html(text))
            }
        }
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it holds only strings and numbers")
}

fn body(request: &mut Request) -> Vec<u8> {
    let mut body = Vec::new();
    // What arrived before a page was closed is still worth having.
    _ = request.as_reader().take(LONGEST_BODY).read_to_end(&mut body);
    body
}

/// Text that cannot give a terminal orders.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}
