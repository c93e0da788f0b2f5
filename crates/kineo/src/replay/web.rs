//! Replays in a page. `web/features/replay.js` describes each function.

use super::Replay;
use super::session::Sink;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hostReplayFetch)]
    fn fetch(url: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = hostReplayKept)]
    fn kept_bytes() -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = hostReplayAppend)]
    fn append(bytes: &[u8]);
    #[wasm_bindgen(js_name = hostReplayWarn)]
    pub(super) fn warn(message: &str);
    #[wasm_bindgen(js_name = hostReplayFail)]
    pub(super) fn fail(reason: &str);
    #[wasm_bindgen(js_name = hostReplaySeconds)]
    pub(super) fn seconds() -> f64;
    #[wasm_bindgen(js_name = hostReplayTarget)]
    fn target_tick() -> f64;
    #[wasm_bindgen(js_name = hostReplayReached)]
    fn reached_tick(tick: f64, ended: bool, differs: bool);
}

pub(super) fn open(url: &str) -> Result<Replay, String> {
    let bytes = fetch(url).ok_or_else(|| format!("cannot play {url}: this site has no such file"))?;
    Replay::from_bytes(bytes).map_err(|why| format!("cannot play {url}: {why}"))
}

/// The run that the page kept before it was reloaded.
pub(super) fn kept() -> Option<Replay> {
    Replay::from_bytes(kept_bytes()?).map_err(|why| warn(&format!("cannot resume the last run: {why}"))).ok()
}

/// The page has its own copy of every recording, which outlives a panic and needs no frame to read.
pub(super) fn sink(_name: Option<&str>) -> Result<Option<Sink>, String> {
    Ok(Some(Box::new(append)))
}

pub(super) fn target() -> u64 {
    target_tick() as u64
}

pub(super) fn reached(tick: u64, ended: bool, differs: bool) {
    reached_tick(tick as f64, ended, differs);
}
