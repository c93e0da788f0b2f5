//! Tells which kinds of a game's files have been saved.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use kineo_bake::Live;
use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::Project;

/// Editors save in several steps. A pause this long means that they are done.
const QUIET: Duration = Duration::from_millis(30);
/// Files that never stop changing hold up the others no longer than this.
const LONGEST_BURST: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub code: bool,
    /// A `Cargo.toml`, which is also code.
    pub manifest: bool,
    pub assets: bool,
}

/// Its paths are canonical, as some systems report them.
pub(super) struct Watcher {
    system: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    wanted: BTreeMap<PathBuf, RecursiveMode>,
    watched: BTreeSet<PathBuf>,
    /// What the compiler and the build script read.
    compiled: BTreeSet<PathBuf>,
    /// Asset files, and folders of them.
    assets: BTreeSet<PathBuf>,
}

impl Watcher {
    /// Starts with the usual places, as the first build may fail before it names the others.
    pub fn new(project: &Project) -> Result<Watcher> {
        let (sender, events) = channel();
        let system = notify::recommended_watcher(sender).context("cannot watch files")?;
        let (wanted, watched, compiled, assets) = Default::default();
        let mut watcher = Watcher { system, events, wanted, watched, compiled, assets };
        watcher.cover(project, None, None)?;
        Ok(watcher)
    }

    /// Also watches what `executable` and `assets` were made from.
    pub fn cover(
        &mut self,
        project: &Project,
        executable: Option<&Path>,
        assets: Option<&Live>,
    ) -> Result<()> {
        let game = canonical(project.folder());
        let libraries = project.package().dependencies.iter().filter_map(|needed| needed.path.as_ref());
        for package in libraries.map(|folder| canonical(folder.as_ref())).chain([game.clone()]) {
            self.wanted.insert(package.join("src"), RecursiveMode::Recursive);
            self.wanted.entry(package).or_insert(RecursiveMode::NonRecursive);
        }
        // A folder round the game holds the build's own output.
        let folders = assets.into_iter().flat_map(Live::folders).map(canonical).chain([game.join("assets")]);
        for folder in folders.filter(|folder| !game.starts_with(folder)) {
            self.wanted.insert(folder.clone(), RecursiveMode::Recursive);
            self.assets.insert(folder);
        }
        let sources: BTreeSet<PathBuf> = assets.into_iter().flat_map(Live::sources).map(canonical).collect();
        if let Some(executable) = executable {
            let settings = [&project.settings().page, &project.settings().icon];
            let read = dependencies(executable)
                .into_iter()
                .chain(settings.into_iter().flatten().map(|file| game.join(file)));
            // The build script is run again for an asset elsewhere, which needs no compiler here.
            let is_asset = |file: &PathBuf| {
                sources.contains(file) && !self.assets.iter().any(|at| at != file && file.starts_with(at))
            };
            self.compiled =
                read.map(|file| canonical(&file)).filter(|file| file.is_file() && !is_asset(file)).collect();
        }
        for folder in sources.iter().chain(&self.compiled).filter_map(|file| file.parent()) {
            self.wanted.entry(folder.to_owned()).or_insert(RecursiveMode::NonRecursive);
        }
        self.assets.extend(sources);
        self.subscribe()
    }

    fn subscribe(&mut self) -> Result<()> {
        for (folder, &mode) in &self.wanted {
            let is_covered = || {
                folder
                    .ancestors()
                    .skip(1)
                    .any(|above| self.wanted.get(above) == Some(&RecursiveMode::Recursive))
            };
            if !self.watched.contains(folder) && !is_covered() && folder.is_dir() {
                self.system
                    .watch(folder, mode)
                    .with_context(|| format!("cannot watch {}", folder.display()))?;
                self.watched.insert(folder.clone());
            }
        }
        Ok(())
    }

    /// What has been saved since the last call. Waits up to `patience` for something to be.
    pub fn wait(&mut self, patience: Duration) -> Result<Changes> {
        let (mut changes, began) = (Changes::default(), Instant::now());
        let mut deadline = began + patience;
        while let Ok(event) = self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            if self.note(&event.context("cannot watch files")?, &mut changes) {
                deadline = (Instant::now() + QUIET).min(began + LONGEST_BURST);
            }
        }
        self.subscribe()?;
        Ok(changes)
    }

    /// Returns whether the event matters.
    fn note(&mut self, event: &Event, changes: &mut Changes) -> bool {
        if matches!(event.kind, EventKind::Access(access) if access != AccessKind::Close(AccessMode::Write)) {
            return false;
        }
        let (mut code, mut assets) = (event.need_rescan(), event.need_rescan());
        for path in &event.paths {
            // A folder that was replaced, as by a checkout, is another folder to the system.
            if event.kind.is_remove()
                || matches!(event.kind, EventKind::Modify(notify::event::ModifyKind::Name(_)))
            {
                self.watched.remove(path);
            }
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            changes.manifest |= name == "Cargo.toml";
            code |= name == "Cargo.toml"
                || name.ends_with(".rs") && !name.starts_with('.')
                || self.compiled.contains(path);
            assets |= path.ancestors().any(|place| self.assets.contains(place));
        }
        changes.code |= code;
        changes.assets |= assets;
        code || assets
    }
}

fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The files that cargo lists beside an executable, except those that the build generated.
fn dependencies(executable: &Path) -> Vec<PathBuf> {
    let rule = fs::read_to_string(executable.with_extension("d")).unwrap_or_default().replace("\\ ", "\0");
    let files = rule.split_whitespace().skip(1).map(|file| PathBuf::from(file.replace('\0', " ")));
    let output = executable.parent().unwrap_or(executable);
    files.filter(|file| !file.starts_with(output)).collect()
}
