//! Running cargo for the web target.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::{Metadata, Package, PackageId};

use super::{Mode, read_text};
use crate::cargo::{self, Audience};
use crate::toolchain::WEB_TARGET;
use crate::{Project, Toolchain};

/// The `web` profile, as keys below `profile.web` and their values in TOML.
const WEB_PROFILE: [(&str, &str); 8] = [
    ("inherits", r#""release""#),
    ("opt-level", r#""s""#),
    ("lto", r#""fat""#),
    ("codegen-units", "1"),
    ("panic", r#""abort""#),
    // The glue generator reads sections that stripping would remove. They are dropped afterwards.
    ("strip", "false"),
    ("build-override.opt-level", "1"),
    ("build-override.codegen-units", "16"),
];

/// The engine's macros, and what only they use. Optimising them takes longer than it saves.
const MACRO_PACKAGES: [&str; 7] = [
    "bytemuck_derive",
    "proc-macro2",
    "serde_derive",
    "syn",
    "thiserror-impl",
    "wasm-bindgen-macro",
    "wasm-bindgen-macro-support",
];

/// Safari 16.4 is the oldest browser supported. Rust enables the rest of what it has by default.
const TARGET_FEATURES: &str = "-Ctarget-feature=+simd128";

/// Where cargo put things.
pub struct Compiled {
    /// The module, as the linker wrote it.
    pub wasm: PathBuf,
    /// The folder of the baked assets.
    pub baked: PathBuf,
    /// The source folder of the `kineo` crate that the game uses.
    pub engine: PathBuf,
}

/// What every web build of one game needs to know. It holds until a `Cargo.toml` changes.
pub struct Compiler {
    toolchain: Toolchain,
    packages: Metadata,
    engine: PathBuf,
}

impl Compiler {
    pub fn new(project: &Project) -> Result<Compiler> {
        let toolchain = Toolchain::for_web(project.folder())?;
        let packages = project.web_packages(&toolchain)?;
        let game = project.package();
        let engine = dependency(&packages, &game.id, "kineo")
            .with_context(|| format!("{} does not depend on `kineo` when built for the web", game.name))?;
        if let Some(bindgen) = dependency(&packages, &engine.id, "wasm-bindgen") {
            super::glue::check_version(&bindgen.version.to_string())?;
        }
        Ok(Compiler { engine: engine.manifest_path.with_file_name("").into(), toolchain, packages })
    }

    /// Whether it was made for a game with the same dependencies.
    pub fn is_for(&self, project: &Project) -> bool {
        let game = project.package();
        self.packages
            .packages
            .iter()
            .any(|known| known.id == game.id && known.dependencies == game.dependencies)
    }

    pub fn compile(&self, project: &Project, mode: Mode, audience: Audience) -> Result<Compiled> {
        let mut cargo = project.cargo("build", &self.toolchain)?;
        cargo.args(["--target", WEB_TARGET]);
        let mut flags = vec![TARGET_FEATURES.to_owned()];
        // A debug build uses the `dev` profile, and so shares the baker with `cargo run` and `cargo test`.
        if mode != Mode::Debug {
            use_web_profile(&mut cargo, &self.packages)?;
            let sysroot = self.toolchain.ask_rustc(project.folder(), &["--print", "sysroot"])?;
            flags.push(super::checks::TABLE_BASE.to_owned());
            flags.extend(path_remappings(&self.packages, sysroot));
        }
        add_rustflags(&mut cargo, flags);

        let built = cargo::build(&mut cargo, project, audience)?;
        let baked = built.baked.context(
            "the game baked no assets\n  help: its build.rs must be `fn main() { kineo_bake::build() }`",
        )?;
        Ok(Compiled { wasm: built.executable, baked, engine: self.engine.clone() })
    }
}

fn dependency<'a>(packages: &'a Metadata, of: &PackageId, name: &str) -> Option<&'a Package> {
    let node = packages.resolve.as_ref()?.nodes.iter().find(|node| node.id == *of)?;
    node.dependencies.iter().map(|id| &packages[id]).find(|package| package.name == name)
}

/// Selects the `web` profile, and supplies the settings of it that the game leaves open.
fn use_web_profile(cargo: &mut Command, packages: &Metadata) -> Result<()> {
    let path = packages.workspace_root.join("Cargo.toml");
    let manifest: toml::Value =
        toml::from_str(&read_text(path.as_ref())?).with_context(|| format!("cannot read {path}"))?;
    cargo.arg("--profile=web");
    let macros =
        MACRO_PACKAGES.into_iter().filter(|name| packages.packages.iter().any(|known| known.name == *name));
    let macros = macros.map(|name| (format!("package.{name}.opt-level"), "0"));
    for (key, value) in WEB_PROFILE.map(|(key, value)| (key.to_owned(), value)).into_iter().chain(macros) {
        let key = format!("profile.web.{key}");
        let in_manifest = key.split('.').try_fold(&manifest, |table, part| table.get(part)).is_some();
        let variable = format!("CARGO_{}", key.to_uppercase().replace(['.', '-'], "_"));
        if !in_manifest && env::var_os(variable).is_none() {
            cargo.arg(format!("--config={key}={value}"));
        }
    }
    Ok(())
}

/// Flags that keep this computer's folders out of panic locations.
///
/// They are the same for every game of a workspace, so that its games share their dependencies.
fn path_remappings(packages: &Metadata, sysroot: String) -> impl Iterator<Item = String> {
    // The workspace's members are compiled by relative paths already.
    let outside =
        packages.packages.iter().filter(|package| !packages.workspace_members.contains(&package.id));
    let parents = outside.filter_map(|package| package.manifest_path.parent()?.parent());
    // Sorted, because the last match wins and should be the longest.
    let folders: BTreeSet<String> = parents
        .chain([&*packages.target_directory])
        .map(|folder| folder.to_string())
        .chain([sysroot])
        .collect();
    folders.into_iter().map(|folder| format!("--remap-path-prefix={folder}="))
}

/// Adds `flags` to the user's own. Cargo takes them from one source only, the first that is set.
fn add_rustflags(cargo: &mut Command, flags: Vec<String>) {
    let from_environment = env::var("CARGO_ENCODED_RUSTFLAGS").or_else(|_| {
        env::var("RUSTFLAGS").map(|own| own.split_whitespace().collect::<Vec<_>>().join("\x1f"))
    });
    match from_environment {
        Ok(own) => {
            let all: Vec<_> = flags.into_iter().chain((!own.is_empty()).then_some(own)).collect();
            cargo.env("CARGO_ENCODED_RUSTFLAGS", all.join("\x1f"))
        }
        Err(_) => cargo.arg(format!("--config=target.{WEB_TARGET}.rustflags={}", toml::Value::from(flags))),
    };
}
