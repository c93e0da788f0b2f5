//! A game crate, as cargo describes it.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use serde::Deserialize;

use crate::cargo::{self, Audience};
use crate::process::output_of;
use crate::toolchain::{Toolchain, WEB_TARGET};
use crate::web::Mode;

/// A package that depends on `kineo`.
#[derive(Clone)]
pub struct Project {
    package: Package,
    settings: Settings,
    target_folder: PathBuf,
    features: Vec<&'static str>,
}

/// The table `package.metadata.kineo`. Paths are from the game's folder.
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Settings {
    title: Option<String>,
    /// A picture for the tab and the home screen.
    pub icon: Option<PathBuf>,
    /// A template that takes the place of the engine's page.
    pub page: Option<PathBuf>,
    /// Files that ship beside the game, such as the licences of its fonts.
    #[serde(default)]
    pub notices: Vec<PathBuf>,
}

impl Project {
    /// The game that `path` names: its folder, a folder inside it or its `Cargo.toml`.
    pub fn find(path: &Path) -> Result<Self> {
        let manifest = find_manifest(path)?;
        let workspace = metadata(&Toolchain::installed(), &manifest, &["--no-deps"])?;
        let is_game = |package: &&Package| package.dependencies.iter().any(|needed| needed.name == "kineo");
        let games = || workspace.packages.iter().filter(is_game);
        let Some(package) = games().find(|game| game.manifest_path == manifest) else {
            let others = games().filter_map(|game| game.manifest_path.parent());
            let help: String =
                others.map(|folder| format!("\n  help: there is a game in {folder}")).collect();
            bail!("{} is not a game: it has no dependency on `kineo`{help}", manifest.display());
        };
        let settings = Option::<Settings>::deserialize(&package.metadata["kineo"])
            .with_context(|| format!("{}: in `package.metadata.kineo`", manifest.display()))?;
        Ok(Self {
            package: package.clone(),
            settings: settings.unwrap_or_default(),
            target_folder: workspace.target_directory.clone().into(),
            features: Vec::new(),
        })
    }

    /// The folder that holds the game's `Cargo.toml`.
    pub fn folder(&self) -> &Path {
        self.package.manifest_path.parent().expect("a manifest is a file in a folder").as_std_path()
    }

    /// `package.metadata.kineo.title`, or else the package's name.
    pub fn title(&self) -> &str {
        self.settings.title.as_deref().unwrap_or(self.name())
    }

    /// The name of its package.
    pub fn name(&self) -> &str {
        &self.package.name
    }

    /// Its package's `description`.
    pub fn description(&self) -> Option<&str> {
        self.package.description.as_deref()
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// `cargo SUBCOMMAND` for the game's executable.
    pub fn cargo(&self, subcommand: &str, toolchain: &Toolchain) -> Result<Command> {
        let mut cargo = toolchain.command("cargo");
        // Cargo finds its configuration and toolchain file from the working folder.
        cargo.current_dir(self.folder());
        cargo.args([subcommand, "--package", &self.package.id.repr, "--bin", &self.executable()?.name]);
        cargo.args(self.features.iter().map(|feature| format!("--features={feature}")));
        cargo.args(quiet_when_piped()).args(toolchain.may_trail().then_some("--ignore-rust-version"));
        Ok(cargo)
    }

    /// Compiles the game for this system, and returns where cargo put it.
    pub fn build_native(&self, mode: Mode) -> Result<PathBuf> {
        let mut cargo = self.cargo("build", &Toolchain::installed())?;
        cargo.args((mode != Mode::Debug).then_some("--release"));
        Ok(cargo::build(&mut cargo, self, Audience::Players)?.executable)
    }

    /// The same game, compiled with a cargo feature.
    pub(crate) fn with_feature(&self, feature: &'static str) -> Project {
        Project { features: [&self.features[..], &[feature]].concat(), ..self.clone() }
    }

    pub(crate) fn target_folder(&self) -> &Path {
        &self.target_folder
    }

    /// The workspace with every package that a web build can use.
    pub(crate) fn web_packages(&self, toolchain: &Toolchain) -> Result<Metadata> {
        metadata(toolchain, self.package.manifest_path.as_ref(), &["--filter-platform", WEB_TARGET])
    }

    pub(crate) fn package(&self) -> &Package {
        &self.package
    }

    fn executable(&self) -> Result<&Target> {
        let Package { name, default_run, targets, manifest_path, .. } = &self.package;
        let executables: Vec<_> = targets.iter().filter(|target| target.is_bin()).collect();
        match executables[..] {
            [] => bail!("{name} has no src/main.rs to run"),
            [only] => Ok(only),
            _ => {
                let wanted = default_run.as_deref().unwrap_or(name);
                executables.into_iter().find(|target| target.name == wanted).with_context(|| {
                    format!("{name} has several executables\n  help: set `default-run` in {manifest_path}")
                })
            }
        }
    }
}

fn find_manifest(path: &Path) -> Result<PathBuf> {
    ensure!(path.exists(), "{} does not exist", path.display());
    let whole = std::path::absolute(path)?;
    let folder = if whole.is_dir() { &whole } else { whole.parent().unwrap_or(&whole) };
    let found = locate_manifest(folder, &[]);
    found.with_context(|| format!("no game in {} (`kineo new PATH` creates one)", path.display()))
}

/// The `Cargo.toml` that governs `folder`, spelled as cargo spells it.
pub(crate) fn locate_manifest(folder: &Path, options: &[&str]) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    cargo.args(["locate-project", "--message-format=plain"]).args(options).current_dir(folder);
    output_of(&mut cargo).map(PathBuf::from)
}

fn quiet_when_piped() -> Option<&'static str> {
    (!io::stderr().is_terminal() && env::var_os("CARGO_TERM_QUIET").is_none()).then_some("--quiet")
}

fn metadata(toolchain: &Toolchain, manifest: &Path, options: &[&str]) -> Result<Metadata> {
    let mut cargo = toolchain.command("cargo");
    cargo.args(["metadata", "--format-version=1"]).args(options).args(quiet_when_piped());
    // Downloads and errors are shown as they happen.
    cargo.current_dir(manifest.parent().unwrap_or(manifest)).stderr(Stdio::inherit());
    let json = output_of(&mut cargo).with_context(|| format!("cannot read {}", manifest.display()))?;
    Ok(MetadataCommand::parse(json)?)
}
