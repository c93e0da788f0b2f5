//! The game's picture for tabs and home screens.

use std::io::Cursor;

use anyhow::{Context, Result};
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, ImageReader, Rgba, RgbaImage};

use crate::{Project, Site, SiteFile};

/// The element that gives a tab its icon. An empty one spares the browser a request that would fail.
pub fn link(project: &Project, site: &mut Site) -> Result<String> {
    let url = if project.settings().icon.is_some() { add(project, 64, site)? } else { "data:,".to_owned() };
    Ok(format!("<link rel=\"icon\" href=\"{url}\">"))
}

/// Adds the icon to `site` as a square of `side` pixels, and returns its URL.
pub fn add(project: &Project, side: u32, site: &mut Site) -> Result<String> {
    let icon = match &project.settings().icon {
        Some(path) => {
            let path = project.folder().join(path);
            let read = || -> Result<_> { Ok(ImageReader::open(&path)?.with_guessed_format()?.decode()?) };
            read().with_context(|| format!("cannot read the icon {}", path.display()))?
        }
        None => play_symbol(),
    };
    // Whatever is this small is pixel art.
    let filter = if icon.width() <= 64 { FilterType::Nearest } else { FilterType::CatmullRom };
    let fitted = icon.resize(side, side, filter);
    let mut square = RgbaImage::new(side, side);
    let margin = |length: u32| i64::from(side - length) / 2;
    imageops::replace(&mut square, &fitted, margin(fitted.width()), margin(fitted.height()));

    let mut bytes = Vec::new();
    square.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?;
    Ok(site.insert_hashed("png", SiteFile { bytes, at_start: false }))
}

fn play_symbol() -> DynamicImage {
    let is_inside = |x: u32, y: u32| x >= 6 && 2 * x + (2 * y).abs_diff(15) < 22;
    let color = |x, y| Rgba(if is_inside(x, y) { [102, 204, 255, 255] } else { [20, 24, 36, 255] });
    RgbaImage::from_fn(16, 16, color).into()
}
