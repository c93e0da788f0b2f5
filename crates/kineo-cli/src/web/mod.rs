//! Building a game for the web: compile, bind, optimise, then assemble the page.

mod blame;
mod checks;
mod compile;
mod glue;
mod host;
mod icon;
mod instructions;
mod likeness;
mod offline;
mod optimise;
mod page;
mod script;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kineo_bake::Manifest;

use crate::cargo::Audience;
use crate::site::ENTRY;
use kineo_pack::font::{BUILT_IN, BUILT_IN_LICENCE};

use crate::{Project, Site, SiteFile, progress};
pub(crate) use compile::{Compiled, Compiler};
use page::{Boot, Page};
pub(crate) use page::{Download, PackFile, escape_html};

/// What a build is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Small and fast, for players.
    Release,
    /// The same code, with function names for a profiler.
    Profile,
    /// Quick to compile, with debug assertions, function names and a readable script.
    Debug,
}

/// How a build reaches its players.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A small page, and files named for their content.
    Site,
    /// The same, and it can be installed and played offline.
    Installable,
    /// One page that holds everything, and runs from a disk.
    SingleFile,
}

/// The result of [`build`].
pub struct Build {
    /// Everything that the page needs.
    pub site: Site,
    /// Which assets ship, why, and what was left out.
    pub assets: Manifest,
    /// Whether the game has shaders of its own.
    pub has_shaders: bool,
}

/// Builds `project` into a site in memory. The compiler's progress goes to standard error.
pub fn build(project: &Project, mode: Mode) -> Result<Build> {
    build_as(project, mode, Form::Site)
}

/// Like [`build`], in any form.
pub fn build_as(project: &Project, mode: Mode, form: Form) -> Result<Build> {
    assemble(project, &Compiler::new(project)?.compile(project, mode, Audience::Players)?, mode, form)
}

pub(crate) fn assemble(project: &Project, compiled: &Compiled, mode: Mode, form: Form) -> Result<Build> {
    let mut site = Site::default();

    let _working = progress::spinner("Optimising");
    let bound = glue::bind(&compiled.wasm, mode, &mut site)?;
    let (imports, notices) = (site.files().next().is_some(), notices(project, &bound.wasm)?);
    let wasm = match mode {
        Mode::Release | Mode::Profile => optimise::optimise(bound.wasm, mode == Mode::Profile),
        Mode::Debug => bound.wasm,
    };
    let wasm = add_download(&mut site, "wasm", SiteFile { bytes: wasm, at_start: true });

    let manifest_path = compiled.baked.join("manifest.json");
    let manifest: Manifest = serde_json::from_str(&read_text(&manifest_path)?).with_context(|| {
        format!("cannot read {}; is the game on another version of Kineo?", manifest_path.display())
    })?;
    let mut files = Vec::new();
    for file in &manifest.files {
        let path = compiled.baked.join(&file.path);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let start = file.needed_at_start;
        let download = add_download(&mut site, &file.extension, SiteFile { bytes, at_start: start });
        files.push(PackFile { download, image: file.is_page, start });
    }

    let host = host::assemble(&compiled.engine.join("web"), &bound.script)?;
    let shaders = manifest.shipped.iter().flat_map(|asset| &asset.sources).any(|source| is_shader(source));
    let script = format!("{}\n{host}\n{}", bound.script, Boot { wasm, files, shaders }.call());
    let script = match mode {
        Mode::Release => script::minify(&script::shorten_names(&script::drop_unused(&script)?)?)?,
        Mode::Profile | Mode::Debug => script,
    };
    let game = read_text(&compiled.engine.join("web/game.html"))?;
    let head = icon::link(project, &mut site)?;
    let mut page = Page { title: project.title().to_owned(), head, game, script, imports };
    match form {
        Form::Site => {}
        Form::Installable => offline::add_manifest(project, &mut page, &mut site)?,
        Form::SingleFile => offline::inline(std::mem::take(&mut site), &mut page)?,
    }
    notices.into_iter().for_each(|(name, file)| site.insert(name, file));
    let own_template = project.settings().page.as_ref().map(|page| project.folder().join(page));
    let template = own_template.unwrap_or_else(|| compiled.engine.join("web/page.html"));
    let page = page.fill(&read_text(&template)?).with_context(|| template.display().to_string())?;
    if form == Form::Installable {
        offline::add_worker(&page, &mut site)?;
    }
    site.insert(ENTRY, SiteFile { bytes: page.into_bytes(), at_start: true });

    Ok(Build { site, assets: manifest, has_shaders: shaders })
}

/// What must go with a program: the game's own notices, and the built-in font's licence if it has that font.
pub(crate) fn notices(project: &Project, program: &[u8]) -> Result<Vec<(String, SiteFile)>> {
    let read = |path: &PathBuf| -> Result<(String, Vec<u8>)> {
        let bytes = read_text(&project.folder().join(path))?.into();
        Ok((format!("notices/{}", path.file_name().unwrap_or_default().display()), bytes))
    };
    let built_in = memchr::memmem::find(program, BUILT_IN)
        .map(|_| Ok(("notices/built-in-font.txt".into(), BUILT_IN_LICENCE.into())));
    let mut found: Vec<(String, SiteFile)> = Vec::new();
    for notice in project.settings().notices.iter().map(read).chain(built_in) {
        let (name, bytes) = notice?;
        ensure!(found.iter().all(|other| other.0 != name), "two of the game's notices would both be {name}");
        found.push((name, SiteFile { bytes, at_start: false }));
    }
    Ok(found)
}

fn is_shader(source: &Path) -> bool {
    let is = |known: &&str| source.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known));
    ["frag", "fs", "fsh", "vert", "vs", "vsh", "glsl"].iter().any(is)
}

fn add_download(site: &mut Site, extension: &str, file: SiteFile) -> Download {
    Download { size: file.bytes.len(), url: site.insert_hashed(extension, file) }
}

fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
