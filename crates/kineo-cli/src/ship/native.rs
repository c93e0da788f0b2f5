//! One executable, which has the game's assets inside it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::extra;
use crate::web::{Mode, notices};
use crate::{Project, Site};

/// Writes the executable to the folder `native` in `out`, so that a site can lie beside it.
pub fn build(project: &Project, mode: Mode, out: &Path) -> Result<PathBuf> {
    let built = project.build_native(mode)?;
    let (folder, name) = (
        out.join("native"),
        built.file_name().and_then(|name| name.to_str()).context("the executable has no name")?,
    );
    let mut files = Site::default();
    let program = fs::read(&built).with_context(|| format!("cannot read {}", built.display()))?;
    notices(project, &program)?.into_iter().for_each(|(name, file)| files.insert(name, file));
    files.insert(name, extra(program));
    files.write(&folder)?;
    let executable = folder.join(name);
    fs::set_permissions(&executable, fs::metadata(&built)?.permissions())?;
    Ok(executable)
}
