//! Programs from conda-forge, kept in the user's cache folder.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

const CLIENTS: [&str; 3] = ["micromamba", "mamba", "conda"];

/// A set of packages that are installed together.
pub struct Environment {
    /// Its folder below `kineo` in the cache.
    name: &'static str,
    packages: &'static [&'static str],
}

/// The newest Rust toolchain that conda-forge has with the web target.
pub const RUST: Environment = Environment {
    name: "rust",
    packages: &["rust>=1.96", "rust-std-wasm32-unknown-unknown>=1.96", "binaryen"],
};
/// `wasm-opt`, for a toolchain that came from elsewhere.
pub const BINARYEN: Environment = Environment { name: "binaryen", packages: &["binaryen"] };

impl Environment {
    /// The folder of its programs, if it is installed.
    pub fn programs(&self) -> Option<PathBuf> {
        let prefix = self.prefix()?;
        // Conda writes its history last, so an interrupted installation has none.
        fs::metadata(prefix.join("conda-meta/history")).ok().filter(|history| history.len() > 0)?;
        Some(prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" }))
    }

    /// Installs it if that is needed, and returns the folder of its programs.
    pub fn install(&self) -> Result<PathBuf> {
        let client = CLIENTS.iter().find_map(|name| which::which(name).ok());
        let client = client.context("micromamba, mamba or conda could fetch it, but none is on the PATH")?;
        let prefix = self.prefix().context("cannot find this user's cache folder")?;

        let cannot_write = || format!("cannot write to {}", prefix.display());
        fs::create_dir_all(&prefix).with_context(cannot_write)?;
        let lock = File::create(prefix.with_extension("lock")).with_context(cannot_write)?;
        lock.lock().with_context(cannot_write)?;
        if let Some(installed_meanwhile) = self.programs() {
            return Ok(installed_meanwhile);
        }
        fs::remove_dir_all(&prefix).with_context(cannot_write)?;

        eprintln!("Installing {} from conda-forge into {}", self.name, prefix.display());
        let status = Command::new(&client)
            .args([
                "create",
                "--yes",
                "--quiet",
                "--override-channels",
                "--channel",
                "conda-forge",
                "--prefix",
            ])
            .arg(&prefix)
            .args(self.packages)
            .stdout(std::io::stderr())
            .status()
            .with_context(|| format!("cannot run {}", client.display()))?;
        ensure!(status.success(), "{} could not install {}", client.display(), self.packages.join(" "));
        self.programs().with_context(|| format!("{} left nothing in {}", client.display(), prefix.display()))
    }

    fn prefix(&self) -> Option<PathBuf> {
        Some(dirs::cache_dir()?.join("kineo").join(self.name))
    }
}
