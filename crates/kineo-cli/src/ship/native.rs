//! One executable, which has the game's assets inside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;

use super::extra;
use crate::web::Mode;
use crate::{Project, Site, Toolchain};

/// Writes the executable to the folder `native` in `out`, so that a site can lie beside it.
pub fn build(project: &Project, mode: Mode, out: &Path) -> Result<PathBuf> {
    let mut cargo = project.cargo("build", &Toolchain::installed())?;
    cargo.args((mode != Mode::Debug).then_some("--release")).arg("--message-format=json-render-diagnostics");
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "could not build {}", project.name());
    let built = Message::parse_stream(&output.stdout[..]).find_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
        _ => None,
    });
    let built = built.context("cargo built no executable")?;

    let (folder, name) = (out.join("native"), built.file_name().context("the executable has no name")?);
    let mut files = Site::default();
    files.insert(name, extra(fs::read(&built).with_context(|| format!("cannot read {built}"))?));
    files.write(&folder)?;
    let executable = folder.join(name);
    fs::set_permissions(&executable, fs::metadata(&built)?.permissions())?;
    Ok(executable)
}
