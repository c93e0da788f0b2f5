//! Playing a game's recorded replays, natively and then in a page.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use image::RgbaImage;

use super::picture;
use super::report::Run;
use super::visit::Visit;
use crate::Project;

/// How many ticks of a replay are compared as pictures.
const SHOTS: u64 = 4;
/// The most ticks that a page plays in one go, so that it answers in time.
const STRIDE: u64 = 2000;

/// Ticks, and what the native game showed at each.
pub type Pictures = Vec<(u64, RgbaImage)>;

/// The game's `replays/*.replay`, in order of name.
pub fn find(project: &Project) -> Result<Vec<PathBuf>> {
    let folder = project.folder().join("replays");
    let entries = match fs::read_dir(&folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", folder.display()))?,
    };
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("replay")));
    paths.sort();
    Ok(paths)
}

/// Checks every tick's hash in the native game, with no window.
pub fn play_natively(executable: &Path, replay: &Path, run: &mut Run) -> Result<Pictures> {
    let verify = |options: &[String]| {
        let mut game = Command::new(executable);
        game.arg(format!("--replay={}", replay.display())).arg("--replay-mode=verify").args(options);
        let output = game.output().with_context(|| format!("cannot run {}", executable.display()))?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    };
    let said = verify(&[])?;
    let length =
        said.rsplit_once(" ticks played").and_then(|(before, _)| before.rsplit(' ').next()?.parse().ok());
    let length: u64 =
        length.context("the game did not play the replay; does its `main` call `kineo::run`?")?;
    run.add_log("output", said);

    let mut ticks = Vec::from_iter((1..=SHOTS).map(|shot| (length * shot).div_ceil(SHOTS)));
    ticks.dedup();
    let (folder, list) = (tempfile::tempdir()?, Vec::from_iter(ticks.iter().map(u64::to_string)).join(","));
    verify(&[format!("--replay-shots={list}"), format!("--replay-out={}", folder.path().display())])?;
    let read = |tick: u64| {
        let picture = image::open(folder.path().join(format!("{tick}.png")))?.into_rgba8();
        run.add_shot(&format!("tick {tick}"), &picture)?;
        Ok((tick, picture))
    };
    let pictures: Pictures = ticks.into_iter().map(read).collect::<Result<_>>()?;
    ensure!(pictures.iter().any(|(_, shot)| picture::blank_color(shot).is_none()), "every picture is blank");
    Ok(pictures)
}

/// Checks every tick's hash in the page, and that at most `tolerance` percent of its pixels differ.
pub fn play_in_page(visit: &mut Visit, expected: &Pictures, tolerance: f32) -> Result<()> {
    // A game's own page may leave the canvas less than the window, which is the size of the pictures.
    visit.browser.value(
        "(document.querySelector('canvas[data-state]').parentNode.style.cssText = 'position:fixed;inset:0;z-index:9999')",
    )?;
    let mut reached = 0;
    for (tick, expected) in expected {
        while reached < *tick {
            reached = (reached + STRIDE).min(*tick);
            let state = visit.browser.value(&format!("kineoReplay.playTo({reached})"))?;
            ensure!(
                state["differs"] != true,
                "the state first differs from the recording at tick {}",
                state["tick"]
            );
        }
        let Some(seen) = visit.shoot(&format!("tick {tick}"))? else { continue };
        let (percent, marked) = picture::difference(expected, &seen);
        if percent > 0.0 {
            visit.run.add_shot(&format!("tick {tick} difference"), &marked)?;
        }
        if percent > tolerance {
            visit.run.add_problem(format!(
                "at tick {tick}, {percent:.1}% of the pixels differ from the native picture"
            ));
        }
    }
    Ok(())
}
