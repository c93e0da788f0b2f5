//! Joining the engine's scripts: `host.js`, and those of the features that a game uses.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::{read_text, script};

/// `host.js` from `folder`, then each script in its `features` with a function that `glue` calls.
pub fn assemble(folder: &Path, glue: &str) -> Result<String> {
    let called: HashSet<&str> = glue.split(|letter: char| !letter.is_alphanumeric()).collect();
    let features = folder.join("features");
    let mut paths: Vec<PathBuf> = fs::read_dir(&features)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>())
        .with_context(|| format!("cannot read {}", features.display()))?;
    paths.sort();

    let mut host = read_text(&folder.join("host.js"))?;
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "js")) {
        let feature = read_text(path)?;
        let mut used = false;
        script::rename(&feature, |name| {
            used |= is_public(name) && called.contains(name);
            None
        })?;
        if used {
            host += &feature;
        }
    }
    // The host shares a scope with what the game's crates import, so its names must be its own.
    script::rename(&host, |name| (!is_public(name)).then(|| format!("host_{name}")))
}

fn is_public(name: &str) -> bool {
    name.starts_with("host") || name.starts_with("kineo")
}
