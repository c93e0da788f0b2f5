//! `kineo serve` and `kineo run`: a game that follows its files as they are saved.

mod channel;
mod run;
mod serve;
mod sign;
mod watch;

pub use run::{RunOptions, run};
pub use serve::{ServeOptions, serve, serve_in_background};
pub use sign::served_at;

use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use kineo_bake::{Live, Rebake};

use crate::Project;
use crate::cargo::{Artifacts, Refused};
use watch::Watcher;

/// Where the game plays: in browsers, or in a window.
trait Host {
    /// Compiles the game. The last build plays on meanwhile.
    fn build(&mut self, project: &Project) -> Result<Artifacts>;
    /// Plays what was just built.
    fn start(&mut self, project: &Project, assets: Option<&Live>) -> Result<()>;
    /// Passes on a new generation of assets.
    fn update(&mut self, assets: &Live);
    /// Shows what is wrong over the game, or nothing if `problem` is empty.
    fn report(&mut self, problem: &str);
    /// False if only a new start can bring the game back.
    fn is_playing(&self) -> bool {
        true
    }
    /// The command's exit code, once there is no more to do.
    fn ending(&mut self) -> Option<ExitCode>;
}

struct Session<H> {
    project: Project,
    host: H,
    watcher: Watcher,
    /// Those of the build that is playing.
    assets: Option<Live>,
    /// When that build's program, page and icon were written.
    written: Vec<Option<SystemTime>>,
    code_problem: String,
    asset_problem: String,
}

impl<H: Host> Session<H> {
    /// Makes the first build, or tries to.
    fn begin(project: Project, host: H) -> Result<Self> {
        let watcher = Watcher::new(&project)?;
        let (written, code_problem, asset_problem) = Default::default();
        let mut session =
            Session { project, host, watcher, assets: None, written, code_problem, asset_problem };
        session.rebuild(false);
        Ok(session)
    }

    fn follow(mut self) -> Result<ExitCode> {
        loop {
            if let Some(code) = self.host.ending() {
                return Ok(code);
            }
            let changes = self.watcher.wait(Duration::from_millis(100))?;
            // A missing asset fails the build too, so any asset may be what mends it.
            let is_broken = !self.code_problem.is_empty() || !self.host.is_playing();
            if changes.code || changes.assets && (self.rebake() || is_broken) {
                self.rebuild(changes.manifest);
            }
        }
    }

    fn rebuild(&mut self, manifest_changed: bool) {
        let began = Instant::now();
        match self.try_rebuild(manifest_changed) {
            Ok(()) => {
                eprintln!("Built in {:.1} s", began.elapsed().as_secs_f32());
                (self.code_problem, self.asset_problem) = Default::default();
            }
            Err(error) => {
                self.code_problem =
                    error.downcast().map_or_else(|error| complain(&error), |Refused(shown)| shown);
                eprintln!("Waiting for a change");
            }
        }
        self.report();
    }

    fn try_rebuild(&mut self, manifest_changed: bool) -> Result<()> {
        if manifest_changed {
            self.project = Project::find(self.project.folder())?;
        }
        let built = self.host.build(&self.project)?;
        // A save during a build causes another, which often finds nothing to do.
        let settings = self.project.settings();
        let files = [Some(&built.executable), settings.page.as_ref(), settings.icon.as_ref()];
        let time = |file| self.project.folder().join(file).metadata().and_then(|about| about.modified()).ok();
        let written = Vec::from_iter(files.into_iter().flatten().map(time));
        if written == self.written && self.host.is_playing() && !manifest_changed {
            return Ok(());
        }
        let assets = built.baked.as_deref().map(Live::open).transpose()?;
        self.watcher.cover(&self.project, Some(&built.executable), assets.as_ref())?;
        self.host.start(&self.project, assets.as_ref())?;
        (self.assets, self.written) = (assets, written);
        Ok(())
    }

    /// Returns whether the game must be built again.
    fn rebake(&mut self) -> bool {
        let Some(assets) = &mut self.assets else { return true };
        let began = Instant::now();
        self.asset_problem.clear();
        match assets.rebake() {
            Ok(Rebake::Outgrown) => return true,
            Ok(Rebake::Unchanged) => {}
            Ok(Rebake::Updated(warnings)) => {
                self.host.update(assets);
                warnings.iter().for_each(|warning| eprintln!("{warning}"));
                eprintln!("Baked in {} ms", began.elapsed().as_millis());
                if let Err(error) = self.watcher.cover(&self.project, None, Some(assets)) {
                    self.asset_problem = complain(&error);
                }
            }
            Err(errors) => self.asset_problem = complain(&errors.into()),
        }
        self.report();
        false
    }

    fn report(&mut self) {
        // A broken asset is also in what cargo says, and is clearer by itself.
        self.host.report(if self.asset_problem.is_empty() {
            &self.code_problem
        } else {
            &self.asset_problem
        });
    }
}

/// Prints an error, and returns what it printed.
fn complain(error: &anyhow::Error) -> String {
    let message = format!("error: {}", format!("{error:#}").trim_start_matches("error: "));
    eprintln!("{message}");
    message
}
