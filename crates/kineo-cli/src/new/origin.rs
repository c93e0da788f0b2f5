//! Where this command came from, which is where a new game finds the engine.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A source of Kineo's crates.
#[derive(Debug, PartialEq)]
pub enum Origin {
    /// The `crates` folder of a checkout.
    Checkout(PathBuf),
    /// One commit of a repository.
    Git { url: String, revision: String },
    /// A folder of unpacked or vendored packages. These refer to each other by version alone.
    Packages(PathBuf),
    /// The registry with this index, or else whichever cargo uses by default.
    Registry(Option<String>),
}

impl Origin {
    pub fn of_this_command() -> Self {
        let recorded = installed_from().and_then(|source| Self::from_source_id(&source));
        recorded.unwrap_or_else(|| Self::from_sources(env!("CARGO_MANIFEST_DIR").as_ref()))
    }

    /// Reads a source as cargo writes it, if it is one that says more than the source folder does.
    fn from_source_id(source: &str) -> Option<Self> {
        match source.split_once('+')? {
            ("git", location) => {
                let (url, revision) = location.rsplit_once('#')?;
                Some(Self::Git { url: url.split('?').next()?.to_owned(), revision: revision.to_owned() })
            }
            // The default registry, which stands for any source that replaces it, too.
            (_, index) if index.ends_with("/rust-lang/crates.io-index") => None,
            ("registry", index) => Some(Self::Registry(Some(index.to_owned()))),
            ("sparse", _) => Some(Self::Registry(Some(source.to_owned()))),
            _ => None,
        }
    }

    /// Judges by the folder that this command was compiled from.
    fn from_sources(own: &Path) -> Self {
        let siblings = own.parent().unwrap_or(own).to_owned();
        // Packaging spells out what a checkout's manifest inherits from its workspace.
        if include_str!("../../Cargo.toml").contains("version.workspace") {
            Self::Checkout(siblings)
        } else if own.join(".cargo-ok").exists() || !package_folder(&siblings, "kineo").exists() {
            Self::Registry(None)
        } else {
            Self::Packages(siblings)
        }
    }

    /// The value of a manifest's dependency on `name`.
    pub fn dependency(&self, name: &str) -> String {
        match self {
            Self::Checkout(crates) => path_dependency(&crates.join(name)),
            Self::Git { url, revision } => format!("{{ git = {}, rev = {} }}", quoted(url), quoted(revision)),
            Self::Packages(_) | Self::Registry(None) => format!("\"={VERSION}\""),
            Self::Registry(Some(_)) => format!("{{ version = \"={VERSION}\", registry = \"kineo\" }}"),
        }
    }

    /// What the root manifest needs besides the dependencies.
    pub fn patches(&self) -> String {
        let Self::Packages(folder) = self else { return String::new() };
        let mut needed = BTreeSet::new();
        for name in ["kineo", "kineo-bake"] {
            add_with_dependencies(name, folder, &mut needed);
        }
        let line = |name: &String| format!("{name} = {}\n", path_dependency(&package_folder(folder, name)));
        format!("\n[patch.crates-io]\n{}", needed.iter().map(line).collect::<String>())
    }

    /// What the game's `.cargo/config.toml` must hold.
    pub fn cargo_configuration(&self) -> Option<String> {
        let Self::Registry(Some(index)) = self else { return None };
        Some(format!("[registries.kineo]\nindex = {}\n", quoted(index)))
    }
}

/// The source that `cargo install` noted for this command, in the folder above the executable's.
fn installed_from() -> Option<String> {
    #[derive(Deserialize)]
    struct Installed {
        v1: BTreeMap<String, toml::Value>,
    }
    let record = std::env::current_exe().ok()?.canonicalize().ok()?.parent()?.with_file_name(".crates.toml");
    let installed: Installed = toml::from_str(&fs::read_to_string(record).ok()?).ok()?;
    let prefix = format!("{} {VERSION} (", env!("CARGO_PKG_NAME"));
    installed.v1.keys().find_map(|package| Some(package.strip_prefix(&prefix)?.strip_suffix(')')?.to_owned()))
}

/// Adds the package `name` to `needed`, with every Kineo package that building it takes.
fn add_with_dependencies(name: &str, packages: &Path, needed: &mut BTreeSet<String>) {
    if !is_engine_crate(name) || !needed.insert(name.to_owned()) {
        return;
    }
    // A package that is missing keeps its patch, and cargo then names the folder.
    let text = fs::read_to_string(package_folder(packages, name).join("Cargo.toml")).unwrap_or_default();
    let manifest: toml::Table = toml::from_str(&text).unwrap_or_default();
    let targets = manifest.get("target").and_then(toml::Value::as_table).into_iter().flatten();
    for section in targets.filter_map(|(_, section)| section.as_table()).chain([&manifest]) {
        let lists = ["dependencies", "build-dependencies"]
            .into_iter()
            .filter_map(|kind| section.get(kind)?.as_table());
        for (dependency, _) in lists.flatten() {
            add_with_dependencies(dependency, packages, needed);
        }
    }
}

/// Whether `name` is one of those that Kineo's own crates have.
pub fn is_engine_crate(name: &str) -> bool {
    name.split('-').next() == Some("kineo")
}

/// A package unpacks into a folder with its version in the name. `cargo vendor` leaves that out.
fn package_folder(packages: &Path, name: &str) -> PathBuf {
    let versioned = packages.join(format!("{name}-{VERSION}"));
    if versioned.exists() { versioned } else { packages.join(name) }
}

fn path_dependency(folder: &Path) -> String {
    format!("{{ path = {} }}", quoted(&folder.to_string_lossy()))
}

fn quoted(text: &str) -> toml::Value {
    text.into()
}

#[cfg(test)]
mod tests {
    use super::Origin;

    #[test]
    fn a_git_install_pins_the_game_to_the_same_commit() {
        let origin = Origin::from_source_id("git+file:///srv/kineo.git?branch=next#0123abcd").unwrap();
        assert_eq!(origin.dependency("kineo"), r#"{ git = "file:///srv/kineo.git", rev = "0123abcd" }"#);
    }

    #[test]
    fn a_registry_install_tells_the_game_where_the_registry_is() {
        let origin = Origin::from_source_id("sparse+http://localhost:9000/index/").unwrap();
        assert!(origin.dependency("kineo").contains(r#"registry = "kineo""#));
        assert!(origin.cargo_configuration().unwrap().contains(r#""sparse+http://localhost:9000/index/""#));
    }
}
