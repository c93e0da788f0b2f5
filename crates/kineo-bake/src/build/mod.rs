//! Baking a whole package.

mod generate;
mod live;
mod output;
mod plan;
mod scan;

pub use live::{Live, LiveFile, Rebake};

use crate::error::shorten;
use crate::files::{Files, Inputs, normalize};
use crate::{Error, Errors, LeftOut, Manifest, Place, Result, Shipped};
use live::Recipe;
use output::Output;
use plan::{Outcome, Plan};
use scan::Found;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

const SOURCE_FOLDERS: [&str; 4] = ["src", "tests", "examples", "benches"];

/// Bakes the assets that the package's source names. Call it from `build.rs`. If anything is
/// wrong, it prints every error and fails the build.
pub fn build() {
    Build::new().run();
}

/// Validates and bakes the package in `package_dir` without cargo, and writes nothing.
pub fn check(package_dir: impl AsRef<Path>) -> Result<Manifest, Errors> {
    Build::package(package_dir).check()
}

/// [`build`] with other folders.
///
/// ```no_run
/// kineo_bake::Build::new().assets("../art").scan("../docs").run();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Build {
    package: PathBuf,
    assets: PathBuf,
    extra_sources: Vec<PathBuf>,
}

impl Default for Build {
    fn default() -> Build {
        Build::new()
    }
}

impl Build {
    /// For the package whose build script is running.
    pub fn new() -> Build {
        Build::package(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| ".".into()))
    }

    /// For the package in `folder`.
    pub fn package(folder: impl AsRef<Path>) -> Build {
        let package = normalize(folder.as_ref());
        Build { assets: package.join("assets"), package, extra_sources: Vec::new() }
    }

    /// Reads assets from `folder`, a path from the package, in place of `assets`.
    pub fn assets(mut self, folder: impl AsRef<Path>) -> Build {
        self.assets = normalize(&self.package.join(folder));
        self
    }

    /// Also scans `path`, from the package: a Rust file, a Markdown file's Rust code blocks, or
    /// every such file in a folder.
    pub fn scan(mut self, path: impl AsRef<Path>) -> Build {
        self.extra_sources.push(normalize(&self.package.join(path)));
        self
    }

    /// Bakes into `$OUT_DIR` and tells cargo what to watch. If anything is wrong, prints every
    /// error and ends the process with a failure.
    pub fn run(self) {
        let out_dir = std::env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
            Error::new("OUT_DIR is not set").help("call `kineo_bake::build` from build.rs").into()
        });
        match out_dir.and_then(|out_dir| self.bake(Some(&out_dir))) {
            Ok((manifest, inputs)) => {
                for line in manifest.warnings.iter().flat_map(|warning| warning.lines()) {
                    println!("cargo:warning={}", line.trim_start_matches("warning: "));
                }
                for path in self.watched(inputs) {
                    println!("cargo:rerun-if-changed={}", path.display());
                }
            }
            // Cargo always runs a failed script again, so there is nothing to watch.
            Err(errors) => {
                eprintln!("{errors}");
                std::process::exit(1);
            }
        }
    }

    /// Validates and bakes in memory.
    pub fn check(&self) -> Result<Manifest, Errors> {
        Ok(self.bake(None)?.0)
    }

    /// Writes `kineo_assets.rs`, and the baked files with `manifest.json` in the folder `kineo`,
    /// under `out_dir`. What an earlier call left there is used again where nothing has changed.
    pub fn write(&self, out_dir: impl AsRef<Path>) -> Result<Manifest, Errors> {
        Ok(self.bake(Some(out_dir.as_ref()))?.0)
    }

    fn bake(&self, out_dir: Option<&Path>) -> Result<(Manifest, Inputs), Errors> {
        let mut found = Found::default();
        let mut errors: Vec<Error> =
            self.sources().iter().filter_map(|file| found.scan(file).err()).collect();
        let plan = Plan::new(&mut found);
        let mut groups = Vec::new();
        for (name, place) in &found.groups {
            match plan.group(&name.value) {
                Ok(group) => groups.push((name, group)),
                Err(error) => errors.push(error.at(place.clone())),
            }
        }
        let finish = |outcome: Outcome| {
            let manifest = self.manifest(&plan, &outcome);
            if let Some(out_dir) = out_dir {
                let json = serde_json::to_vec(&manifest).map_err(|why| Error::new(why.to_string()))?;
                output::write(&out_dir.join("kineo/manifest.json"), &json)?;
                let Build { package, assets, .. } = self.clone();
                Recipe { package, assets, plan: plan.clone() }.write(&out_dir.join("kineo"))?;
                output::write(
                    &out_dir.join("kineo_assets.rs"),
                    generate::rust(&plan, &groups, &outcome).as_bytes(),
                )?;
            }
            Ok((manifest, outcome.inputs))
        };
        match self.outcome(&plan, out_dir) {
            Ok(outcome) if errors.is_empty() => return finish(outcome),
            Ok(_) => {}
            Err(failed) => errors.extend(failed.0),
        }
        Err(Errors(errors.into_iter().map(|error| error.relative_to(&self.package)).collect()))
    }

    fn outcome(&self, plan: &Plan, out_dir: Option<&Path>) -> Result<Outcome, Errors> {
        let Some(out_dir) = out_dir else { return Ok(plan.bake(&self.package, &self.assets, &|_| None)?.0) };
        let mut output = Output::open(out_dir.join("kineo"));
        if let Some(outcome) = output.take_current(plan, &self.assets) {
            return Ok(outcome);
        }
        let (outcome, files) = plan.bake(&self.package, &self.assets, &|hash| output.page(hash))?;
        Ok(output.save(plan, &self.assets, outcome, &files)?)
    }

    fn sources(&self) -> Vec<PathBuf> {
        let has = |file: &Path, extension: &str| file.extension().is_some_and(|own| own == extension);
        let mut sources = Vec::new();
        for folder in SOURCE_FOLDERS.map(|folder| self.package.join(folder)) {
            // A package inside this one has its own assets.
            let files = self.walk(&folder);
            let inner: Vec<_> = files
                .iter()
                .filter(|file| file.ends_with("Cargo.toml"))
                .flat_map(|file| file.parent())
                .collect();
            let is_own =
                |file: &&PathBuf| has(file, "rs") && !inner.iter().any(|inner| file.starts_with(inner));
            sources.extend(files.iter().filter(is_own).cloned());
        }
        for path in &self.extra_sources {
            if path.is_dir() {
                sources.extend(self.walk(path).into_iter().filter(|file| has(file, "rs") || has(file, "md")));
            } else {
                sources.push(path.clone());
            }
        }
        sources
    }

    fn walk(&self, folder: &Path) -> Vec<PathBuf> {
        Files::new(&self.package).walk(folder, usize::MAX)
    }

    /// Only paths that exist: for any other, cargo would run the script on every build.
    fn watched(&self, inputs: Inputs) -> Vec<PathBuf> {
        let mut paths = SOURCE_FOLDERS.map(|folder| self.package.join(folder)).to_vec();
        paths.extend(self.extra_sources.iter().chain([&self.assets]).cloned());
        // A folder round the package holds the build's own output, which changes every time.
        let read = inputs
            .files
            .into_keys()
            .chain(inputs.searched.into_iter().filter(|folder| !self.package.starts_with(folder)));
        paths.extend(read.filter(|path| !path.starts_with(&self.assets)));
        paths.extend(["build.rs", "Cargo.toml"].map(|file| self.package.join(file)));
        paths.sort();
        paths.dedup();
        paths.retain(|path| path.exists());
        paths
    }

    fn manifest(&self, plan: &Plan, outcome: &Outcome) -> Manifest {
        let short = |path: &PathBuf| shorten(path, &self.package);
        let shipped = plan.requests.iter().zip(&outcome.answers).map(|(request, answer)| Shipped {
            name: request.literal.clone(),
            group: request.group.clone(),
            bytes: answer.bytes,
            asked_by: request
                .uses
                .iter()
                .map(|at| Place { file: short(&at.place.file), ..at.place })
                .collect(),
            sources: answer.sources.iter().map(short).collect(),
        });
        let unread =
            self.walk(&self.assets).into_iter().filter(|file| !outcome.inputs.files.contains_key(file));
        let left_out = unread
            .map(|file| LeftOut { bytes: file.metadata().map_or(0, |file| file.len()), path: short(&file) });
        let mut manifest = Manifest {
            files: outcome.files.clone(),
            shipped: shipped.collect(),
            left_out: left_out.collect(),
            warnings: outcome.warnings.clone(),
        };
        manifest.shipped.sort_by_key(|asset| Reverse(asset.bytes));
        manifest.left_out.sort_by_key(|file| Reverse(file.bytes));
        manifest
    }
}
