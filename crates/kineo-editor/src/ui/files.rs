//! Opening, saving and playing the map, and minding the disk meanwhile.

use super::dialogs::{Dialog, Next};
use super::{Editor, Open};
use crate::model::{Recovery, SaveError, reference};
use crate::session::Session;
use crate::stage::Watch;
use eframe::egui::{Context, ViewportCommand};
use kineo_bake::Result;
use kineo_core::math::Vec2;
use std::path::{Path, PathBuf};

/// The seconds between two looks at the disk. A kill loses at most twice as much work.
const CHECK_INTERVAL: f64 = 1.0;

/// A request to play a map that has just been saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    /// The game's `assets` folder.
    pub assets: PathBuf,
    /// The game's launch options: `map`, and perhaps `at`.
    pub options: Vec<(&'static str, String)>,
    /// Whether to play in a browser, or else in a window.
    pub in_browser: bool,
}

/// Starts a game, and says what it did or why it could not.
pub type Player = Box<dyn FnMut(&Launch) -> Result<String, String>>;

/// The `assets` folder that a file is in.
fn assets_folder(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|folder| folder.ends_with("assets"))
}

/// The folder whose files are offered with a map.
pub(super) fn home(map: &Path) -> &Path {
    assets_folder(map).or(map.parent()).unwrap_or(map)
}

impl Editor {
    pub(super) fn open_map(&mut self, path: &Path) -> Result<()> {
        let session = Session::open(path)?;
        let (recovery, mut watch) =
            (Recovery::new(&self.options.recovery_folder, &session.document), Watch::default());
        self.open.iter_mut().for_each(|old| old.recovery.discard());
        self.path = session.document.path().to_owned();
        watch.add([&*self.path]);
        self.dialog = recovery.is_waiting().then_some(Dialog::Recover);
        let (canvas, atlas, layers, shelf) = Default::default();
        self.open = Some(Open { session, recovery, watch, canvas, atlas, layers, shelf });
        Ok(())
    }

    /// Does something that closes the map, once the user has said what becomes of any changes.
    pub(super) fn leave(&mut self, next: Next, ctx: &Context) {
        match self.session().is_some_and(|session| session.document.is_modified()) {
            true => self.dialog = Some(Dialog::Unsaved(next)),
            false => self.go_on(next, ctx),
        }
    }

    /// Saves, and then does `next`. If the file has changed on disk, it asks first unless `overwrites`.
    pub(super) fn save(&mut self, next: Next, overwrites: bool, ctx: &Context) {
        let Some(Open { session, recovery, .. }) = &mut self.open else { return };
        session.finish_trace();
        let document = &mut session.document;
        match if overwrites { document.overwrite().map_err(SaveError::Failed) } else { document.save() } {
            Ok(()) => {
                recovery.discard();
                self.tell(format!("Saved {}", self.file_name()));
                self.go_on(next, ctx);
            }
            Err(SaveError::ChangedOnDisk) => self.dialog = Some(Dialog::Conflict(next)),
            Err(SaveError::Failed(error)) => self.problem = Some(error.to_string()),
        }
    }

    pub(super) fn save_as(&mut self, name: &str) -> Result<()> {
        let Some(Open { session, recovery, watch, .. }) = &mut self.open else { return Ok(()) };
        session.document.save_as(name)?;
        recovery.discard();
        self.path = session.document.path().to_owned();
        (*recovery, *watch) =
            (Recovery::new(&self.options.recovery_folder, &session.document), Watch::default());
        watch.add([&*self.path]);
        self.tell(format!("Saved {name}"));
        Ok(())
    }

    pub(super) fn go_on(&mut self, next: Next, ctx: &Context) {
        match next {
            Next::Stay => {}
            Next::Play(at) => self.play(at),
            Next::Open(path) => {
                // The copy of what is being discarded must not be offered, if this is the same map again.
                if path == self.path {
                    self.open.iter_mut().for_each(|open| open.recovery.discard());
                }
                let opened = self.open_map(&path);
                self.check(opened);
            }
            Next::Quit => {
                // A copy that the user has not yet been asked about stays for the next run.
                self.open
                    .iter_mut()
                    .filter(|open| !open.recovery.is_waiting())
                    .for_each(|open| open.recovery.discard());
                (self.may_close, self.open) = (true, None);
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn play(&mut self, at: Option<Vec2>) {
        let Some(assets) = assets_folder(&self.path) else {
            self.problem =
                Some("This map is not in a game's `assets` folder, so there is no game to play it.".into());
            return;
        };
        let mut options = vec![("map", reference(&assets.join("file"), &self.path))];
        options.extend(at.map(|at| ("at", format!("{},{}", at.x.round() as i64, at.y.round() as i64))));
        let launch =
            Launch { assets: assets.to_owned(), options, in_browser: self.settings.plays_in_browser };
        let started = (self.options.player)(&launch);
        self.check(started).into_iter().for_each(|news| self.tell(news));
    }

    /// Keeps the copy of unsaved work, and follows the files that other programs save.
    pub(super) fn mind_files(&mut self, ctx: &Context) {
        let Some(Open { session, recovery, watch, .. }) = &mut self.open else { return };
        ctx.request_repaint_after_secs(CHECK_INTERVAL as f32);
        if self.now < self.checked + CHECK_INTERVAL
            || recovery.is_waiting() && matches!(self.dialog, Some(Dialog::Recover))
        {
            return;
        }
        self.checked = self.now;
        let mut news = recovery.keep(&session.document).err().map(|error| error.message().to_owned());
        if ctx.input(|input| input.pointer.any_down()) {
            return news.into_iter().for_each(|news| self.tell(news));
        }
        let outcome = |done: &str, result: Result<()>| {
            Some(result.map_or_else(
                |error| format!("A file changed on disk, and has an error: {}", error.message()),
                |()| done.into(),
            ))
        };
        if session.stage.watch.take_change() {
            news = outcome("Reloaded the tilesets and kinds", session.reload_assets());
        }
        if watch.take_change() && session.document.has_changed_on_disk() {
            news = match session.document.is_modified() {
                true => Some("The map has changed on disk. A save will ask which to keep".into()),
                false => outcome("Reloaded the map, which changed on disk", session.reload()),
            };
        }
        if let Some(news) = news {
            self.tell(news);
            ctx.request_repaint();
        }
    }
}
