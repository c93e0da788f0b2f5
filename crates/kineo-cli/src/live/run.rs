//! `kineo run`: the game in a window, told of changes through its standard input.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result};
use kineo_bake::Live;
use kineo_pack::live::{LINK_VARIABLE, Message};
use tempfile::TempDir;

use super::{Host, Session};
use crate::cargo::{self, Artifacts, Audience};
use crate::{Project, Toolchain};

/// The exit code of a Rust program that panicked.
const PANICKED: i32 = 101;
/// How long a game may take to close before it is killed.
const PATIENCE: Duration = Duration::from_secs(2);

/// The options of `kineo run`.
#[derive(clap::Args)]
pub struct RunOptions {
    /// After each rebuild, replay the input so far, to come back to the same moment
    #[arg(long)]
    pub resume: bool,
    /// Optimise fully, as for players: nothing reloads
    #[arg(long, conflicts_with = "resume")]
    pub release: bool,
    /// Arguments for the game
    #[arg(last = true)]
    pub arguments: Vec<OsString>,
}

/// Plays a development build in a window until that is closed, and returns the game's exit code.
pub fn run(project: Project, options: RunOptions) -> Result<ExitCode> {
    let window = Window { options, scratch: tempfile::tempdir()?, executable: PathBuf::new(), game: None };
    Session::begin(project, window)?.follow()
}

struct Window {
    options: RunOptions,
    scratch: TempDir,
    executable: PathBuf,
    /// It exits when its standard input closes, so it never outlives this process.
    game: Option<Child>,
}

impl Window {
    fn send(&mut self, message: &Message) {
        if let Some(input) = self.game.as_mut().and_then(|game| game.stdin.as_mut()) {
            let bytes = kineo_pack::encode(message);
            // A game that has just ended is noticed in `ending`.
            _ = input.write_all(&[&(bytes.len() as u32).to_le_bytes(), &bytes[..]].concat());
        }
    }

    fn stop(&mut self) -> Result<()> {
        let Some(mut game) = self.game.take() else { return Ok(()) };
        drop(game.stdin.take());
        let began = Instant::now();
        while game.try_wait()?.is_none() {
            if began.elapsed() > PATIENCE {
                game.kill()?;
            }
            thread::sleep(Duration::from_millis(5));
        }
        Ok(())
    }
}

impl Host for Window {
    fn build(&mut self, project: &Project) -> Result<Artifacts> {
        let mut cargo = project.cargo("build", &Toolchain::installed())?;
        let built = cargo::build(&mut cargo, project, Audience::Developer)?;
        self.executable.clone_from(&built.executable);
        Ok(built)
    }

    fn start(&mut self, project: &Project, _assets: Option<&Live>) -> Result<()> {
        self.stop()?;
        let mut program = self.executable.clone();
        // Windows would not let the next build replace a program that is running.
        if cfg!(windows) {
            program = self.scratch.path().join(program.file_name().unwrap_or_default());
            fs::copy(&self.executable, &program)?;
        }
        let mut game = std::process::Command::new(&program);
        game.args(&self.options.arguments).current_dir(project.folder()).env(LINK_VARIABLE, "1");
        if self.options.resume {
            let recording = self.scratch.path().join("input.replay");
            if recording.exists() {
                game.arg(format!("--replay={}", recording.display())).arg("--replay-mode=resume");
            }
            game.arg(format!("--record={}", recording.display()));
        }
        let game = game.stdin(Stdio::piped()).spawn();
        self.game = Some(game.with_context(|| format!("cannot run {}", program.display()))?);
        Ok(())
    }

    fn update(&mut self, assets: &Live) {
        let files = assets.files().iter().filter(|&(&number, file)| number != 0 && file.is_new);
        let new = files.map(|(&number, file)| (number, file.bytes.clone())).collect();
        self.send(&Message::Assets {
            update: assets.update(),
            new,
            numbers: assets.files().keys().copied().collect(),
        });
    }

    fn report(&mut self, problem: &str) {
        self.send(&Message::Problem(problem.to_owned()));
    }

    fn is_playing(&self) -> bool {
        self.game.is_some()
    }

    fn ending(&mut self) -> Option<ExitCode> {
        let status = self.game.as_mut()?.try_wait().ok()??;
        self.game = None;
        if status.code() == Some(PANICKED) {
            eprintln!("The game stopped. It starts again when a file is saved (Ctrl+C stops)");
            return None;
        }
        if status.code().is_none() {
            eprintln!("error: the game ended with {status}");
        }
        Some(status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
    }
}
