//! Finding, or else installing, a Rust toolchain that compiles to WebAssembly.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

use crate::process::output_of;

/// The compilation target of every web build.
pub const WEB_TARGET: &str = "wasm32-unknown-unknown";

const CONDA_CLIENTS: [&str; 3] = ["micromamba", "mamba", "conda"];
const CONDA_PACKAGES: [&str; 3] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0", "binaryen"];

/// Starts `cargo`, `rustc` and their kin from one installation of Rust.
pub struct Toolchain {
    /// The programs of a toolchain in Kineo's cache. `None` stands for the user's own.
    programs: Option<PathBuf>,
    /// The variable that names the host's linker, and the system's C compiler to set it to.
    linker: Option<(String, PathBuf)>,
}

impl Toolchain {
    /// The toolchain that the user's shell would run.
    pub fn installed() -> Self {
        Self { programs: None, linker: None }
    }

    /// A toolchain that has the web target, for the project in `folder`.
    ///
    /// That is the user's own if it has the target or rustup can add it. Otherwise it is one from
    /// conda-forge, which is installed once into the user's cache folder.
    pub fn for_web(folder: &Path) -> Result<Self> {
        let installed = Self::installed();
        if installed.has_web_target(folder) {
            return Ok(installed);
        }
        let prefix = conda_prefix().context("cannot find this user's cache folder")?;
        // It exists only where rustup has failed before, so rustup is not kept waiting again.
        if let Some(cached) = Self::in_prefix(&prefix) {
            return Ok(cached);
        }

        eprintln!("Adding the {WEB_TARGET} target");
        let rustup =
            output_of(Command::new("rustup").args(["target", "add", WEB_TARGET]).current_dir(folder));
        let why_not = match rustup {
            Ok(_) if installed.has_web_target(folder) => return Ok(installed),
            Ok(_) => anyhow!("the rustc on the PATH is not the one that rustup manages"),
            Err(error) => error,
        };
        let client = CONDA_CLIENTS.iter().find_map(|name| which::which(name).ok()).with_context(|| {
            format!(
                "this Rust toolchain lacks the {WEB_TARGET} target, and it cannot be added: {why_not:#}\n  \
                 help: install the target the way you installed Rust, or put micromamba, mamba or conda on \
                 the PATH, and Kineo will fetch a toolchain from conda-forge"
            )
        })?;
        Self::install(&client, &prefix)
    }

    /// A command for `program` that finds this toolchain first on its PATH.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        if let Some(programs) = &self.programs {
            let inherited = env::var_os("PATH").unwrap_or_default();
            let folders = std::iter::once(programs.clone()).chain(env::split_paths(&inherited));
            command.env("PATH", env::join_paths(folders).unwrap_or(inherited.clone()));
            // Set by an enclosing `cargo run`, for another toolchain.
            for name in ["CARGO", "RUSTC", "RUSTDOC", "RUSTUP_TOOLCHAIN"] {
                command.env_remove(name);
            }
        }
        command.envs(self.linker.clone());
        command
    }

    /// What `rustc ARGUMENTS` prints in `folder`, where a `rust-toolchain.toml` may apply.
    pub(crate) fn ask_rustc(&self, folder: &Path, arguments: &[&str]) -> Result<String> {
        output_of(self.command("rustc").args(arguments).current_dir(folder))
    }

    fn has_web_target(&self, folder: &Path) -> bool {
        self.ask_rustc(folder, &["--print", "target-libdir", "--target", WEB_TARGET])
            .is_ok_and(|libraries| Path::new(&libraries).is_dir())
    }

    fn in_prefix(prefix: &Path) -> Option<Self> {
        // Conda writes its history last, so an interrupted installation has none.
        fs::metadata(prefix.join("conda-meta/history")).ok().filter(|history| history.len() > 0)?;
        let mut toolchain = Self { programs: Some(conda_programs(prefix)), linker: None };
        // Conda's own linker cannot see the system's libraries, which native builds need.
        let host = toolchain.ask_rustc(prefix, &["--print", "host-tuple"]).ok()?;
        let variable = format!("CARGO_TARGET_{}_LINKER", host.to_uppercase().replace('-', "_"));
        if cfg!(unix) && env::var_os(&variable).is_none() {
            toolchain.linker = which::which("cc").ok().map(|cc| (variable, cc));
        }
        toolchain.has_web_target(prefix).then_some(toolchain)
    }

    fn install(client: &Path, prefix: &Path) -> Result<Self> {
        let cannot_write = || format!("cannot write to {}", prefix.display());
        fs::create_dir_all(prefix).with_context(cannot_write)?;
        let lock = File::create(prefix.with_extension("lock")).with_context(cannot_write)?;
        lock.lock().with_context(cannot_write)?;
        if let Some(installed_meanwhile) = Self::in_prefix(prefix) {
            return Ok(installed_meanwhile);
        }
        fs::remove_dir_all(prefix).with_context(cannot_write)?;

        eprintln!("rustup cannot add it; installing Rust from conda-forge into {}", prefix.display());
        let status = Command::new(client)
            .args([
                "create",
                "--yes",
                "--quiet",
                "--override-channels",
                "--channel",
                "conda-forge",
                "--prefix",
            ])
            .arg(prefix)
            .args(CONDA_PACKAGES)
            .stdout(std::io::stderr())
            .status()
            .with_context(|| format!("cannot run {}", client.display()))?;
        ensure!(status.success(), "{} could not install {}", client.display(), CONDA_PACKAGES.join(" "));
        Self::in_prefix(prefix)
            .with_context(|| format!("the toolchain in {} does not work", prefix.display()))
    }
}

/// Every copy of `program` on the PATH, then the one that came with the cached toolchain.
pub(crate) fn copies_of(program: &str) -> impl Iterator<Item = PathBuf> {
    let cached = conda_prefix().and_then(|prefix| which::which(conda_programs(&prefix).join(program)).ok());
    which::which_all(program.to_owned()).into_iter().flatten().chain(cached)
}

fn conda_prefix() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("kineo").join("rust"))
}

fn conda_programs(prefix: &Path) -> PathBuf {
    prefix.join(if cfg!(windows) { "Library/bin" } else { "bin" })
}
