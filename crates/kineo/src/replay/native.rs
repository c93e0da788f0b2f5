//! Replays as files, and checking one with no window.

use super::Replay;
use super::session::Sink;
use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;
use std::time::Instant;

pub(super) fn open(path: &str) -> Result<Replay, String> {
    Replay::open(path).map_err(|error| error.to_string())
}

/// Only a page keeps its run over a reload.
pub(super) fn kept() -> Option<Replay> {
    None
}

/// The file is written as the game goes, so that it is whole however the game ends.
pub(super) fn sink(path: Option<&str>) -> Result<Option<Sink>, String> {
    let Some(path) = path.map(std::path::PathBuf::from) else { return Ok(None) };
    let created = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| File::create(&path));
    let explain = move |error| format!("cannot record to {}: {error}", path.display());
    let mut file = Some(created.map_err(&explain)?);
    Ok(Some(Box::new(move |bytes| {
        if let Some(Err(error)) = file.as_mut().map(|file| file.write_all(bytes)) {
            file = None;
            warn(&explain(error));
        }
    })))
}

pub(super) fn warn(message: &str) {
    eprintln!("warning: {message}");
}

pub(super) fn fail(reason: &str) {
    eprintln!("error: {reason}");
    std::process::exit(1);
}

pub(super) fn seconds() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Only a page is told where to stop: natively, [`verify_if_asked`] does a tool's work.
pub(super) fn target() -> u64 {
    u64::MAX
}

pub(super) fn reached(_tick: u64, _ended: bool, _differs: bool) {}

/// With `--replay-mode=verify`, plays the replay with no window and ends the process.
#[cfg(feature = "window")]
pub(crate) fn verify_if_asked<G: crate::Game>(config: crate::Config, assets: crate::Bundle) {
    if super::is_offered::<G>() && super::launch::mode() == Ok(super::Mode::Verify) {
        match verify::<G>(config, assets) {
            Ok(()) => std::process::exit(0),
            Err(reason) => fail(&reason),
        }
    }
}

#[cfg(feature = "window")]
fn verify<G: crate::Game>(config: crate::Config, assets: crate::Bundle) -> Result<(), String> {
    use crate::host::launch_option;
    let path = launch_option("replay").ok_or("--replay-mode=verify needs --replay=FILE")?;
    let replay = open(&path)?;
    let folder = std::path::PathBuf::from(launch_option("replay-out").unwrap_or(".".into()));
    let mut shots = Vec::new();
    for shot in launch_option("replay-shots").iter().flat_map(|shots| shots.split_terminator(',')) {
        let tick = shot.parse::<u64>().ok().filter(|&tick| tick <= replay.ticks());
        shots.push(tick.ok_or(format!("{path}: \"{shot}\" is not a tick from 0 to {}", replay.ticks()))?);
    }
    shots.sort_unstable();
    let mut game = crate::Harness::<G>::replaying(config, assets, &replay);
    let differs = |divergence| format!("{path}: {divergence}");
    for tick in shots {
        game.play_to(tick).map_err(differs)?;
        let file = folder.join(format!("{tick}.png"));
        let saved = std::fs::create_dir_all(&folder).map_err(Into::into);
        saved
            .and_then(|()| game.screenshot().save(&file))
            .map_err(|error| format!("cannot write {}: {error}", file.display()))?;
    }
    game.play_to_end().map_err(differs)?;
    println!("{path}: {} ticks played, and none differs from the recording", replay.ticks());
    Ok(())
}
