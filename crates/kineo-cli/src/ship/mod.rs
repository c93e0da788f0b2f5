//! `kineo build`: a game, in the forms that players get.

mod hosting;
mod native;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::web::{self, Form, Mode};
use crate::{Project, Site, SiteFile};

/// Where a build goes, and in what form.
#[derive(Args)]
pub struct Options {
    /// Where to write [default: `dist` in the game's folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Add NAME.zip, to upload to itch.io
    #[arg(long)]
    zip: bool,
    /// Make one page that holds everything and runs from a disk
    #[arg(long, conflicts_with = "pwa")]
    single_file: bool,
    /// Let players install the game and play it offline
    #[arg(long)]
    pwa: bool,
    /// Make one executable with its assets, for this system, in place of a site
    #[arg(long, conflicts_with_all = ["zip", "single_file", "pwa", "profile"])]
    native: bool,
}

/// Builds `project`, writes the result and reports on it.
pub fn build(project: &Project, mode: Mode, options: Options) -> Result<()> {
    let out = options.out.unwrap_or_else(|| project.folder().join("dist"));
    if options.native {
        let executable = native::build(project, mode, &out)?;
        println!("Built {} into {}", project.title(), executable.display());
        return Ok(());
    }

    let form = match (options.single_file, options.pwa) {
        (true, _) => Form::SingleFile,
        (_, true) => Form::Installable,
        _ => Form::Site,
    };
    let web::Build { site, assets, .. } = web::build_as(project, mode, form)?;
    let mut written: Site = site.clone();
    if options.zip {
        written.insert(format!("{}.zip", project.name()), extra(hosting::zip(&site)?));
    }
    if form != Form::SingleFile && mode != Mode::Debug {
        hosting::prepare(&site, &mut written)?;
    }
    written.write(&out)?;

    println!("{assets}\n");
    if mode != Mode::Debug {
        println!("{}", site.size_report());
    }
    println!("Built {} into {}", project.title(), out.display());
    Ok(())
}

/// A file that the page does not ask for.
fn extra(bytes: impl Into<Vec<u8>>) -> SiteFile {
    SiteFile { bytes: bytes.into(), at_start: false }
}
