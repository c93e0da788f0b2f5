//! The program behind `scripts/gallery`.

mod exhibit;
mod highlight;
mod pages;
#[cfg(test)]
mod tests;
mod thumbnail;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use kineo_cli::web::{self, Mode};
use kineo_cli::{Server, Site, SiteFile};

use exhibit::Exhibit;

/// Builds a static site of the games and examples, each playable beside its source.
#[derive(Parser)]
#[command(name = "scripts/gallery", bin_name = "scripts/gallery")]
struct Options {
    /// Where to write [default: `dist` in the repository]
    out: Option<PathBuf>,
    /// Build only these, named by their folders
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// Then serve the site, and open it in the browser
    #[arg(long)]
    open: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let out = options.out.unwrap_or_else(|| repository().join("dist"));
    let site = build(&options.only)?;
    site.write(&out)?;
    println!("Built the gallery into {}", out.display());
    if options.open {
        let server = Server::bind(0)?;
        println!("Serving it at {}", server.url());
        if let Err(error) = open::that_detached(server.url()) {
            eprintln!("warning: cannot open a browser: {error}");
        }
        server.serve(&site);
    }
    Ok(())
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in `crates`")
}

fn build(only: &[String]) -> Result<Site> {
    // Everything is read first, so that a mistake shows before minutes of compiling.
    let found = exhibit::find(repository(), only)?;
    let (mut site, mut exhibits) = (Site::default(), Vec::<Exhibit>::new());
    let count = found.len();
    for (project, mut exhibit) in found {
        eprintln!("Building {} ({} of {count})", exhibit.path, exhibits.len() + 1);
        let game = web::build(&project, Mode::Release).with_context(|| exhibit.path.clone())?.site;
        for (url, file) in game.files() {
            exhibit.first_download += if file.at_start { file.compressed_size() } else { 0 };
            site.insert(format!("{}/play/{url}", exhibit.path), file.clone());
        }
        let picture = thumbnail::take(&game).with_context(|| format!("playing {}", exhibit.path))?;
        site.insert(format!("{}/picture.jpg", exhibit.path), file(picture));
        exhibits.push(exhibit);
    }
    for exhibit in &exhibits {
        site.insert(format!("{}/index.html", exhibit.path), file(pages::exhibit(exhibit, &exhibits)?));
    }
    site.insert("index.html", file(pages::front(&exhibits)));
    site.insert(pages::FONT_LICENCE, file(include_str!("../../kineo-pack/font/OFL.txt")));
    Ok(site)
}

fn file(bytes: impl Into<Vec<u8>>) -> SiteFile {
    SiteFile { bytes: bytes.into(), at_start: false }
}
