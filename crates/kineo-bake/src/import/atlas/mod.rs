//! Atlases that other tools packed. Their frames are cut out, stood upright and packed again.

mod json;
mod plist;
mod starling;

use super::sheet::{self, Contents};
use crate::importer::{Framing, Importer, Picture, Rect};
use crate::picture::check_size;
use crate::{Asset, Error, Result};
use kineo_pack::Image;
use kineo_pack::sheet::{DEFAULT_MILLISECONDS, Slice, SliceKey};
use std::path::{Path, PathBuf};

/// A kind of atlas descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Descriptor {
    Json,
    Plist,
    Starling,
}

#[derive(Default)]
struct Atlas {
    pages: Vec<Page>,
    frames: Vec<Frame>,
    contents: Contents,
}

struct Page {
    file: PathBuf,
    /// The file that describes it.
    descriptor: PathBuf,
    density: f32,
    is_premultiplied: bool,
}

#[derive(Clone, Default)]
struct Frame {
    name: String,
    page: usize,
    /// As it lies on the page.
    rect: Rect,
    /// Whether it lies turned a quarter clockwise.
    is_rotated: bool,
    /// The untrimmed size.
    size: [u32; 2],
    /// Where the upright pixels lie in the untrimmed frame.
    offset: [i32; 2],
    /// As fractions of `size`.
    pivot: Option<[f32; 2]>,
    milliseconds: Option<u32>,
    /// The middle of a nine-slice.
    center: Option<[i32; 4]>,
}

pub(super) fn import(
    cx: &mut Importer,
    file: &Path,
    descriptor: Descriptor,
    selector: Option<&str>,
) -> Result<Asset> {
    let atlas = cx.shared(file, "", |cx| match descriptor {
        Descriptor::Json => json::read(cx, file),
        Descriptor::Plist => plist::read(cx, file),
        Descriptor::Starling => starling::read(cx, file),
    })?;
    let choice = atlas.contents.choose(selector)?;
    let frames: Vec<&Frame> =
        atlas.contents.frames_of(&choice).iter().map(|&at| &atlas.frames[at as usize]).collect();
    sheet::check_pixels(frames.iter().map(|frame| frame.rect.area()))?;

    // Page by page, so that each is decoded once however many there are.
    let mut order: Vec<usize> = (0..frames.len()).collect();
    order.sort_by_key(|&at| frames[at].page);
    let mut images = vec![Image(0); frames.len()];
    for run in order.chunk_by(|&a, &b| frames[a].page == frames[b].page) {
        let page = &atlas.pages[frames[run[0]].page];
        let picture = cx.picture(&page.file)?;
        for &at in run {
            images[at] =
                frames[at].ship(cx, page, &picture).map_err(|error| match cx.text(&page.descriptor) {
                    Ok(text) => error.at(text.place_of(&frames[at].name)),
                    Err(unreadable) => unreadable,
                })?;
        }
    }
    atlas.contents.ship(cx, &choice, images)
}

impl Atlas {
    /// Adds the page that `descriptor` calls `name`, or else the PNG file with the descriptor's name.
    fn add_page(&mut self, cx: &mut Importer, descriptor: &Path, name: Option<&str>) -> Result<&mut Page> {
        let twin = descriptor.with_extension("png");
        let name = match name {
            // Some exporters write where the page was on the artist's computer.
            Some(name) if name.starts_with('/') || name.contains(':') => name.rsplit(['/', '\\']).next(),
            Some(name) => Some(name),
            None => twin.file_name().and_then(|name| name.to_str()),
        };
        let file = cx.resolve(descriptor, name.unwrap_or_default())?;
        Ok(self.pages.push_mut(Page {
            file,
            descriptor: descriptor.to_owned(),
            density: 1.0,
            is_premultiplied: false,
        }))
    }

    /// Packers list frames in any order. By name, `walk2` plays before `walk10`.
    fn sort_by_name(&mut self) {
        self.frames.sort_by(|a, b| natord::compare(&a.name, &b.name).then_with(|| a.name.cmp(&b.name)));
    }

    /// Fills in the frames and nine-slices of `contents`.
    fn list_frames(&mut self) {
        for (number, frame) in (0..).zip(&self.frames) {
            self.contents
                .frames
                .push((frame.name.clone(), frame.milliseconds.unwrap_or(DEFAULT_MILLISECONDS)));
            if frame.center.is_some() {
                let bounds = [0, 0, frame.size[0] as i32, frame.size[1] as i32];
                let keys = vec![
                    SliceKey { frame: number, bounds, center: frame.center, pivot: None },
                    sheet::hidden(number + 1),
                ];
                self.contents.slices.push(Slice { name: frame.name.clone(), data: String::new(), keys });
            }
        }
    }
}

impl Frame {
    fn ship(&self, cx: &mut Importer, page: &Page, picture: &Picture) -> Result<Image> {
        let mut pixels = picture.crop(self.rect)?;
        if self.is_rotated {
            pixels = pixels.flipped(true, false, true);
        }
        if page.is_premultiplied {
            pixels.pixels.iter_mut().filter(|pixel| pixel[3] != 0).for_each(unpremultiply);
        }
        let mut framing = Framing::whole(0, 0);
        framing.density = page.density;
        // Pixels may hang over the frame's edge. It then grows, and the pivot stays on its pixel.
        for (axis, length) in [pixels.width, pixels.height].into_iter().enumerate() {
            let (size, offset) = (self.size[axis], self.offset[axis]);
            let overhang = offset.min(0).unsigned_abs();
            framing.offset[axis] = offset.max(0).unsigned_abs();
            framing.size[axis] = size.saturating_add(overhang).max(framing.offset[axis] + length);
            framing.pivot[axis] = self.pivot.map_or(0.5, |pivot| pivot[axis]);
            if framing.size[axis] != size {
                framing.pivot[axis] =
                    (framing.pivot[axis] * size as f32 + overhang as f32) / framing.size[axis] as f32;
            }
        }
        check_size(framing.size[0], framing.size[1])?;
        cx.add_framed(&pixels, pixels.bounds(), framing)
    }
}

fn unpremultiply(pixel: &mut [u8; 4]) {
    let alpha = u32::from(pixel[3]);
    for channel in &mut pixel[..3] {
        *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
    }
}

/// The rectangle on the page of a frame whose size is given upright.
fn lying(x: u32, y: u32, [width, height]: [u32; 2], is_rotated: bool) -> Rect {
    if is_rotated { Rect::new(x, y, height, width) } else { Rect::new(x, y, width, height) }
}

/// Polygons interlock, so a frame's rectangle would show parts of its neighbours.
fn polygon_error(name: &str) -> Error {
    Error::new(format!("the frame {name:?} is packed as a polygon, which is not supported"))
        .help("export with the MaxRects algorithm and the Trim mode; Kineo packs the frames again anyway")
}
