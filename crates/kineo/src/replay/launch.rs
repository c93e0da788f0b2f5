//! Recording and playing as the launch options ask.

use super::{Mode, Session, host};
use crate::host::launch_option;
use crate::{Config, Engine, Game};
use std::rc::Rc;

/// How long one frame may spend on fast-forwarding, in seconds.
const FRAME_BUDGET: f64 = 0.1;

pub(crate) fn from_options(config: &mut Config) -> Option<Rc<Session>> {
    start(config).map_err(|reason| host::fail(&reason)).ok()
}

fn start(config: &mut Config) -> Result<Rc<Session>, String> {
    let mode = mode()?;
    let play = match launch_option("replay") {
        Some(name) => Some((host::open(&name)?, mode)),
        None => host::kept().map(|replay| (replay, Mode::Resume)),
    };
    let record = launch_option("record");
    Ok(Session::new(config, play, record.is_some(), host::sink(record.as_deref())?))
}

pub(super) fn mode() -> Result<Mode, String> {
    match launch_option("replay-mode").as_deref() {
        None | Some("watch") => Ok(Mode::Watch),
        Some("verify") => Ok(Mode::Verify),
        Some("resume") => Ok(Mode::Resume),
        Some(other) => Err(format!("replay-mode is \"{other}\"; it can be watch, verify or resume")),
    }
}

/// Runs a frame's ticks if a replay decides them, and says whether they were the `due` ones.
pub(crate) fn take_over<G: Game>(engine: &mut Engine<G>, session: &Session, due: u32) -> Option<bool> {
    let mode = session.mode.filter(|&mode| mode == Mode::Verify || session.is_playing())?;
    let target = match mode {
        Mode::Watch => engine.cx.time.tick + u64::from(due),
        Mode::Verify => host::target(),
        Mode::Resume => u64::MAX,
    };
    let stopped = || !session.is_playing() || (mode == Mode::Verify && session.divergence().is_some());
    let (first, until) = (engine.cx.time.tick, host::seconds() + FRAME_BUDGET);
    // The recording may have had its files sooner, so the replay waits for them.
    while !engine.cx.assets.is_fetching() && (mode == Mode::Watch || host::seconds() < until) {
        let tick = engine.cx.time.tick;
        if stopped() || tick >= target {
            // Told a frame later, when the files that drawing this tick asked for have come too.
            if mode == Mode::Verify && tick == first {
                host::reached(tick, !session.is_playing(), session.divergence().is_some());
            }
            return Some(mode == Mode::Watch);
        }
        engine.tick();
    }
    Some(false)
}
