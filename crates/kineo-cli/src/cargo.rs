//! Running `cargo build`, and finding what it made.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fmt, thread};

use anyhow::{Context, Result};
use cargo_metadata::Message;

use crate::Project;

/// Where cargo put things.
pub struct Artifacts {
    /// The program, or the module as the linker wrote it.
    pub executable: PathBuf,
    /// The folder of the baked assets, if the game has any.
    pub baked: Option<PathBuf>,
}

/// Whom a build is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Players,
    /// The engine has live reload and the overlay, and a failure is [`Refused`].
    Developer,
}

/// What cargo said of a build that failed, from its first error on. The terminal has shown it already.
#[derive(Debug)]
pub struct Refused(pub String);

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refused {}

/// Runs `cargo`, a build of `project`. Its progress and errors go to standard error.
pub fn build(cargo: &mut Command, project: &Project, audience: Audience) -> Result<Artifacts> {
    let game = project.package();
    cargo.arg("--message-format=json-render-diagnostics").stdout(Stdio::piped());
    if audience == Audience::Developer {
        let renamed = game
            .dependencies
            .iter()
            .find(|needed| needed.name == "kineo")
            .and_then(|it| it.rename.as_deref());
        cargo.arg(format!("--features={}/dev", renamed.unwrap_or("kineo"))).stderr(Stdio::piped());
        cargo.args(io::stderr().is_terminal().then_some("--color=always"));
    }
    let mut running = cargo.spawn().context("cannot run cargo")?;
    let complaints = running.stderr.take().map(|output| thread::spawn(|| relay(output)));

    let (mut executable, mut baked) = (None, None);
    for message in Message::parse_stream(BufReader::new(running.stdout.take().expect("it is piped"))) {
        match message? {
            Message::CompilerArtifact(artifact) if artifact.executable.is_some() => {
                executable = artifact.executable
            }
            // The game's own assets win. A thin executable may instead get them from a library.
            Message::BuildScriptExecuted(script) if script.package_id == game.id || baked.is_none() => {
                let folder = script.out_dir.join("kineo");
                baked = folder.join("manifest.json").exists().then_some(folder).or(baked);
            }
            _ => {}
        }
    }
    let errors = complaints.and_then(|relay| relay.join().ok()).filter(|errors| !errors.is_empty());
    if !running.wait()?.success() {
        return Err(errors.map_or_else(
            || anyhow::anyhow!("could not build {}", game.name),
            |errors| Refused(errors).into(),
        ));
    }
    Ok(Artifacts {
        executable: executable.context("cargo built no program")?.into(),
        baked: baked.map(Into::into),
    })
}

/// Passes on what cargo prints, and returns it from the first error on, without its colours.
fn relay(output: impl Read) -> String {
    let mut errors = String::new();
    for line in BufReader::new(output).split(b'\n').map_while(io::Result::ok) {
        let line = String::from_utf8_lossy(&line);
        anstream::eprintln!("{line}");
        let plain = anstream::adapter::strip_str(&line).to_string();
        if !errors.is_empty() || plain.starts_with("error") {
            errors.extend([&plain, "\n"]);
        }
    }
    errors
}
