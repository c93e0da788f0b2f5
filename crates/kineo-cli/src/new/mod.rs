//! Creating a game from a starter.

mod origin;
mod starter;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::project::locate_manifest;
use origin::Origin;
pub use starter::Starter;

const PACKAGE: &str = include_str!("../../starter/package.toml");
/// The part of a manifest that only the root of a workspace may have.
const WORKSPACE: &str = include_str!("../../starter/workspace.toml");

/// Names that cargo refuses for an executable, or that would hide a crate that the game uses.
const RESERVED_NAMES: &str = "build deps examples incremental alloc core std test self crate super";

/// Creates a game in `folder`, which may exist already. No existing file is changed.
pub fn create_game(folder: &Path, starter: Starter) -> Result<()> {
    let whole = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    let title =
        whole.file_name().with_context(|| format!("{} has no name to give a game", folder.display()))?;
    let title = title.to_string_lossy();
    let origin = Origin::of_this_command();

    let package = format!(
        "[package]\nname = \"{}\"\n{PACKAGE}title = {}\n\n[dependencies]\nkineo = {}\n\n\
         [build-dependencies]\nkineo-bake = {}\n",
        package_name(&title),
        toml::Value::from(&*title),
        origin.dependency("kineo"),
        origin.dependency("kineo-bake"),
    );
    let main = starter.main().replace("\"{{title}}\"", &format!("{title:?}"));
    let configuration = origin.cargo_configuration();
    let mut files = starter.fixed_files();
    files.extend([("Cargo.toml", package.as_bytes()), ("src/main.rs", main.as_bytes())]);
    files.extend(configuration.as_ref().map(|text| (".cargo/config.toml", text.as_bytes())));

    for (name, _) in &files {
        let path = folder.join(name);
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists already\n  help: give the new game a folder of its own",
            path.display()
        );
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        create_file(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }

    if !is_member_of_outer_workspace(folder) {
        let manifest = folder.join("Cargo.toml");
        fs::write(&manifest, format!("{package}\n{WORKSPACE}{}", origin.patches()))
            .with_context(|| format!("cannot write {}", manifest.display()))?;
    }
    Ok(())
}

fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::create_new(path)?.write_all(bytes)
}

/// Whether a workspace above `folder` lists it, as by `members = ["games/*"]`. Making the game a
/// workspace of its own would then break the outer one.
fn is_member_of_outer_workspace(folder: &Path) -> bool {
    let found = (locate_manifest(folder, &[]), locate_manifest(folder, &["--workspace"]));
    let mut cargo = std::process::Command::new("cargo");
    // Fails for a package that lies inside a workspace which does not list it.
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(folder);
    matches!(found, (Ok(own), Ok(root)) if own != root) && crate::process::output_of(&mut cargo).is_ok()
}

/// The nearest name to `title` that cargo accepts.
fn package_name(title: &str) -> String {
    let plain = deunicode::deunicode(title).to_lowercase();
    let words = plain.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let is_taken = origin::is_engine_crate(&name) || RESERVED_NAMES.split(' ').any(|taken| taken == name);
    if is_taken || !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        format!("game-{name}").trim_end_matches('-').to_owned()
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_folder_name_gives_a_valid_package_name() {
        let titles = ["demo", "Café  Racer!", "2048", "build", "kineo", "???", "my_game.v2"];
        let names = ["demo", "cafe-racer", "game-2048", "game-build", "game-kineo", "game", "my_game-v2"];
        assert_eq!(titles.map(super::package_name), names);
    }
}
