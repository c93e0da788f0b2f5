//! `kineo render`: draws one asset through the same bake, scene and software renderer as a game.

mod canvas;
mod font;
mod map;
mod sheet;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use canvas::Canvas;
use kineo_bake::Asset;
use kineo_core::math::Rect;
use std::path::{Path, PathBuf};

/// What to draw, and how.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// A map, world, LDtk project, tileset, atlas, Aseprite file, font or image. As in `asset!`,
    /// `FILE#PART` names a part of it
    pub file: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "PNG")]
    pub out: PathBuf,
    /// Leave out a map's background colour and parallax, and LDtk's background images, IntGrid
    /// colours and entities
    #[arg(long)]
    pub bare: bool,
    /// Draw only this rectangle, in the map's pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    pub region: Option<Rect>,
    /// Show animations as they are after this many milliseconds
    #[arg(long, value_name = "MS", value_parser = milliseconds, conflicts_with = "frame")]
    pub time: Option<u32>,
    /// Draw only this frame of a sheet, counting from 0
    #[arg(long, value_name = "N")]
    pub frame: Option<usize>,
    /// Draw only this level of an LDtk project, or this map of a Tiled world
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Draw only this layer of a map or an Aseprite file, even if it is hidden
    #[arg(long, value_name = "NAME")]
    pub layer: Option<String>,
    /// What to write in a font
    #[arg(long)]
    pub text: Option<String>,
}

/// Writes the picture, and returns the warnings to print.
pub fn render(options: &Options) -> Result<Vec<String>> {
    let (file, part) = split(&options.file);
    ensure!(
        part.is_none() || options.level.is_none(),
        "give either `#{}` or --level",
        part.unwrap_or_default()
    );
    let mut selector = options.level.as_deref().or(part).map(str::to_owned);
    let is = |kinds: [&str; 2]| {
        file.extension().is_some_and(|name| kinds.iter().any(|own| name.eq_ignore_ascii_case(own)))
    };
    let is_aseprite = is(["ase", "aseprite"]);
    if let Some(layer) = options.layer.as_ref().filter(|_| is_aseprite) {
        selector = Some(selector.map_or(String::new(), |selector| selector + ",") + "layer=" + layer);
    }
    if let Some(text) = options.text.as_ref().filter(|_| is(["ttf", "otf"])) {
        selector = Some(format!("chars={text}"));
    }
    let mut baked = kineo_bake::bake_file(file, selector.as_deref()).map_err(|error| anyhow!("{error}"))?;

    let (is_map, is_sheet) = (matches!(baked.asset, Asset::Map(_)), matches!(baked.asset, Asset::Sheet(_)));
    let misplaced = [
        ("--level", options.level.is_some() && !is_map),
        ("--layer", options.layer.is_some() && !is_map && !is_aseprite),
        ("--frame", options.frame.is_some() && !is_sheet),
        ("--text", options.text.is_some() && !matches!(baked.asset, Asset::Font(_))),
    ];
    if let Some((flag, _)) = misplaced.iter().find(|(_, is_misplaced)| *is_misplaced) {
        bail!("{flag} does not apply to {}", file.display());
    }

    let mut canvas = Canvas::new(&baked.files)?;
    let bounds = match baked.asset {
        Asset::Map(handle) => map::add(&mut canvas, handle, options)?,
        Asset::Image(image) => sheet::add_row(&mut canvas, &[image]),
        Asset::Sheet(handle) => sheet::add(&mut canvas, handle, options)?,
        Asset::Tileset(handle) => {
            let images: Vec<_> =
                canvas.scene().assets().tileset(handle).tiles.iter().map(|tile| tile.image).collect();
            sheet::add_row(&mut canvas, &images)
        }
        Asset::Font(handle) => font::add(&mut canvas, handle, options.text.as_deref())?,
        _ => bail!("{} has no picture", file.display()),
    };
    let region = options.region.unwrap_or(bounds);
    ensure!(!region.is_empty(), "{} has nothing to draw", file.display());
    let zoom = canvas::zoom_to_fit(region);
    if zoom < 1.0 {
        let [width, height] = region.size().to_array();
        ensure!(options.region.is_none(), "a region of {width}x{height} is too large: {}", canvas::LIMITS);
        let help = "give --region to draw a part at full size";
        baked.warnings.push(format!(
            "warning: {width}x{height} pixels are drawn at 1/{} scale\n  help: {help}",
            1.0 / zoom
        ));
    }
    let png = canvas.photograph(region, zoom, f64::from(options.time.unwrap_or(0)) / 1000.0)?;
    std::fs::write(&options.out, png).with_context(|| format!("cannot write {}", options.out.display()))?;
    Ok(baked.warnings)
}

/// Takes any `#PART` from a path that is not itself a file.
fn split(path: &Path) -> (&Path, Option<&str>) {
    let text = path.to_str().filter(|_| !path.is_file()).unwrap_or_default();
    let mut splits = text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), Some(&text[at + 1..])));
    splits.find(|(file, _)| file.is_file()).unwrap_or((path, None))
}

/// Empty text, as from a script's unset variable, is the start.
fn milliseconds(text: &str) -> Result<u32, std::num::ParseIntError> {
    if text.is_empty() { Ok(0) } else { text.parse() }
}

fn region(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<i32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width > 0 && height > 0 => {
            Ok(Rect::new(x as f32, y as f32, width as f32, height as f32))
        }
        _ => Err("give four whole numbers: left, top, and a width and height above 0"),
    }
}
