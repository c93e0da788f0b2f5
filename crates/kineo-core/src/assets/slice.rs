//! Named rectangles on the frames of a sheet.

use super::Assets;
use crate::math::{Rect, Vec2, vec2};
use kineo_pack::Sheet;
use kineo_pack::sheet::Slice;
use std::rc::Rc;

/// A slice in one frame. It is in the coordinates of a sprite that shows the frame, unflipped and
/// with the image's own anchor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliceShape {
    /// The whole slice.
    pub bounds: Rect,
    /// The middle of a nine-slice.
    pub center: Option<Rect>,
    /// The slice's pivot.
    pub pivot: Option<Vec2>,
}

impl Assets {
    /// Every slice of a sheet as it was saved, in texels and with its user data.
    #[track_caller]
    pub fn slices(&self, sheet: Sheet) -> Rc<Vec<Slice>> {
        match self.sheet(sheet).slices {
            Some(blob) => self.decoded(blob),
            None => Rc::default(),
        }
    }

    /// The slice called `name` in frame number `frame` of a sheet, if it shows there. Costs one
    /// step per slice.
    #[track_caller]
    pub fn slice(&self, sheet: Sheet, name: &str, frame: usize) -> Option<SliceShape> {
        let sheet = self.sheet(sheet);
        let image = self.library().image(sheet.frames.get(frame)?.image);
        let slices: Rc<Vec<Slice>> = self.decoded(sheet.slices?);
        let key =
            slices.iter().filter(|slice| slice.name == name).find_map(|slice| slice.at(frame as u32))?;

        let anchor = Vec2::from(image.pivot) * vec2(image.size[0] as f32, image.size[1] as f32);
        let [left, top, width, height] = key.bounds;
        let corner = vec2(left as f32, top as f32) - anchor;
        let point = |[x, y]: [i32; 2]| (corner + vec2(x as f32, y as f32)) / image.density;
        let rect = |[x, y, width, height]: [i32; 4]| {
            let (start, size) = (point([x, y]), vec2(width as f32, height as f32) / image.density);
            Rect::new(start.x, start.y, size.x, size.y)
        };
        Some(SliceShape {
            bounds: rect([0, 0, width, height]),
            center: key.center.map(rect),
            pivot: key.pivot.map(point),
        })
    }
}
