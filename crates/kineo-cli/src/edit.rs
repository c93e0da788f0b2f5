//! `kineo edit`: the level editor, and starting the game from it.

use std::env;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use kineo_editor::model::Recovery;
use kineo_editor::ui::{self, Launch, Options};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{Project, live};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b',').remove(b'-').remove(b'_');

/// Opens the editor on a map, until its window is closed.
pub fn edit(map: &Path) -> Result<()> {
    let mut window = None;
    let player = move |launch: &Launch| play(launch, &mut window).map_err(|error| format!("{error:#}"));
    Ok(ui::run(map, Options { recovery_folder: Recovery::usual_folder(), player: Box::new(player) })?)
}

/// A `kineo run` that ends, and its game with it, when this is dropped.
struct Window(Child);

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn play(launch: &Launch, window: &mut Option<Window>) -> Result<String> {
    let project = Project::find(&launch.assets)?;
    if !launch.in_browser {
        *window = None;
        let mut run = Command::new(env::current_exe()?);
        run.arg("run").arg(project.folder()).arg("--").stdin(Stdio::null());
        run.args(launch.options.iter().map(|(name, value)| format!("--{name}={value}")));
        *window = Some(Window(run.spawn().context("cannot start `kineo run`")?));
        return Ok(format!("Starting {}. The terminal shows its build", project.title()));
    }
    let site = match live::served_at(&project) {
        Some(site) => site,
        None => live::serve_in_background(project)?,
    };
    let options =
        launch.options.iter().map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, ESCAPED)));
    let url = format!("{site}?{}", options.collect::<Vec<_>>().join("&"));
    println!("Playing at {url}");
    open::that_detached(&url).with_context(|| format!("cannot start a browser, so open {url} in one"))?;
    Ok(format!("Playing at {url}"))
}
