//! What the gallery says of each game and example, as read from its package.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kineo_cli::Project;
use walkdir::WalkDir;

/// Assets with these extensions are written like code, so they are shown with it.
const WRITTEN: [&str; 6] = ["rs", "frag", "vert", "glsl", "toml", "ftl"];

pub struct Exhibit {
    /// Its folder in the repository and in the site, such as `examples/hello`.
    pub path: String,
    pub title: String,
    pub description: String,
    pub sources: Vec<Source>,
    /// Compressed bytes that its first frame waits for. Zero until it is built.
    pub first_download: usize,
}

pub struct Source {
    pub path: String,
    pub text: String,
}

impl Exhibit {
    pub fn is_game(&self) -> bool {
        self.path.starts_with("games/")
    }
}

/// The games and then the examples: those whose folders `only` names, or all if it is empty.
pub fn find(repository: &Path, only: &[String]) -> Result<Vec<(Project, Exhibit)>> {
    let shelves = ["games", "examples"].map(|shelf| repository.join(shelf));
    let mut folders = Vec::new();
    for shelf in shelves.iter().filter(|shelf| shelf.exists()) {
        folders.extend(entries(WalkDir::new(shelf).min_depth(1).max_depth(1))?);
    }
    folders.retain(|folder| folder.join("Cargo.toml").exists());
    // It is the one to read first.
    folders.sort_by_key(|folder| (!folder.starts_with(&shelves[0]), !folder.ends_with("hello")));

    let names: Vec<_> = folders.iter().map(|folder| name(folder)).collect();
    for wanted in only {
        ensure!(names.contains(wanted), "no game or example \"{wanted}\"; there are: {}", names.join(", "));
    }
    folders.retain(|folder| only.is_empty() || only.contains(&name(folder)));
    folders.iter().map(|folder| read(repository, folder)).collect()
}

fn read(repository: &Path, folder: &Path) -> Result<(Project, Exhibit)> {
    let (project, path) = (Project::find(folder)?, relative(folder, repository));
    let description =
        project.description().with_context(|| format!("{path}/Cargo.toml has no `description`"))?;
    // A package's name can have a suffix that keeps it apart from a library's, as `hecs-example` has.
    let title = if project.title() == project.name() { name(folder) } else { project.title().to_owned() };
    let exhibit = Exhibit {
        path,
        title,
        description: description.to_owned(),
        sources: sources(folder)?,
        first_download: 0,
    };
    Ok((project, exhibit))
}

pub fn sources(folder: &Path) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for part in ["src", "assets"].map(|part| folder.join(part)).iter().filter(|part| part.exists()) {
        for file in entries(WalkDir::new(part))? {
            if file.extension().is_some_and(|extension| WRITTEN.iter().any(|known| extension == *known)) {
                let text =
                    fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
                let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
                sources.push(Source { path: relative(&file, folder), text });
            }
        }
    }
    sources.sort_by_key(|source| (source.path != "src/lib.rs", source.path != "src/main.rs"));
    Ok(sources)
}

fn entries(walk: WalkDir) -> Result<Vec<PathBuf>> {
    walk.sort_by_file_name().into_iter().map(|entry| Ok(entry?.into_path())).collect()
}

fn name(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn relative(path: &Path, base: &Path) -> String {
    path.strip_prefix(base).unwrap_or(path).to_string_lossy().replace('\\', "/")
}
