//! Finding, or else installing, a Rust toolchain that compiles to WebAssembly.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow};

use crate::conda;
use crate::process::output_of;

/// The compilation target of every web build.
pub const WEB_TARGET: &str = "wasm32-unknown-unknown";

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
        // It exists only where rustup has failed before, so rustup is not kept waiting again.
        if let Some(programs) = conda::RUST.programs() {
            return Self::from_conda(programs);
        }

        eprintln!("Adding the {WEB_TARGET} target");
        let rustup =
            output_of(Command::new("rustup").args(["target", "add", WEB_TARGET]).current_dir(folder));
        let why_not = match rustup {
            Ok(_) if installed.has_web_target(folder) => return Ok(installed),
            Ok(_) => anyhow!("the rustc on the PATH is not the one that rustup manages"),
            Err(error) => error,
        };
        let programs = conda::RUST.install().map_err(|nor_conda| {
            anyhow!(
                "this Rust toolchain lacks the {WEB_TARGET} target\n  note: {why_not:#}\n  note: {nor_conda:#}\n  \
                 help: install the target in the way that you installed Rust"
            )
        })?;
        Self::from_conda(programs)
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

    /// Whether it came from conda-forge, whose Rust can be older than the one that a manifest asks for.
    pub(crate) fn may_trail(&self) -> bool {
        self.programs.is_some()
    }

    /// What `rustc ARGUMENTS` prints in `folder`, where a `rust-toolchain.toml` may apply.
    pub(crate) fn ask_rustc(&self, folder: &Path, arguments: &[&str]) -> Result<String> {
        output_of(self.command("rustc").args(arguments).current_dir(folder))
    }

    fn has_web_target(&self, folder: &Path) -> bool {
        self.ask_rustc(folder, &["--print", "target-libdir", "--target", WEB_TARGET])
            .is_ok_and(|libraries| Path::new(&libraries).is_dir())
    }

    fn from_conda(programs: PathBuf) -> Result<Self> {
        let mut toolchain = Self { programs: Some(programs.clone()), linker: None };
        let host = output_of(Command::new(programs.join("rustc")).args(["--print", "host-tuple"]))
            .with_context(|| {
                format!("the toolchain in {} is damaged; delete it", programs.with_file_name("").display())
            })?;
        // Conda's own linker cannot see the system's libraries, which native builds need.
        let variable = format!("CARGO_TARGET_{}_LINKER", host.to_uppercase().replace('-', "_"));
        if cfg!(unix) && env::var_os(&variable).is_none() {
            toolchain.linker = which::which("cc").ok().map(|cc| (variable, cc));
        }
        Ok(toolchain)
    }
}
