//! Keeps the pixels of small meshes that a frame shows many times at one size and angle.
//!
//! Corners snap to sixteenths of a pixel, so such a *look* has 256 pictures, one for each fraction
//! of a pixel that it can be at. Each is drawn when it is first needed, and copied from then on.

use super::placement::{FRINGE, Placement};
use crate::render::{Area, Band, Blend, Canvas, Cpu, Eye, Pixel};
use bytemuck::must_cast;
use glam::Vec4;
use kineo_core::math::{Affine2, IVec2, UVec2, mix, uvec2, vec2};
use std::ops::Range;

const LOOKS: usize = 64;
/// A look is kept once a frame has shown it this often.
const OFTEN: u32 = 8;
/// The longest side of a picture.
const LONGEST: u32 = 64;
/// The pixels of all pictures: 16 MB.
const ROOM: usize = 1 << 21;
/// Once there is no room, the frames that pass before all pictures make way for new ones.
const PATIENCE: u32 = 256;

#[derive(Clone, Copy, Default)]
struct Look {
    hash: u64,
    /// The last frame that showed it, and how often it did.
    frame: u32,
    count: u32,
}

#[derive(Default)]
pub(super) struct Snapshots {
    looks: Vec<Look>,
    /// For each look and fraction: where its picture ends in `pixels`, or 0.
    ends: Vec<[u32; 256]>,
    pixels: Vec<Pixel>,
    /// The frame in which `pixels` was last emptied.
    emptied: u32,
    is_full: bool,
    easel: Canvas,
}

/// A picture, and where it goes.
pub(super) struct Snapshot {
    pixels: Range<usize>,
    width: usize,
    corner: IVec2,
}

impl Snapshots {
    /// The picture of a copy, if it is one to keep. It lasts until the next [`tidy`](Self::tidy).
    pub(super) fn of(&mut self, cpu: &Cpu, placed: &Placement) -> Option<Snapshot> {
        let is_plain = cpu.pen.blend == Blend::Normal && !cpu.pen.silhouette && placed.eye.fog.w == 0.0;
        let triangles = &*placed.triangles;
        let to_pixels =
            placed.flat.filter(|_| is_plain && triangles.image.is_none() && triangles.hash != 0)?;
        let basis = Affine2::from_mat2(to_pixels.matrix2);
        let words: [u64; 4] = must_cast([basis.matrix2.to_cols_array(), placed.paint.tint.to_array()]);
        let hash = words.into_iter().fold(mix(triangles.hash, cpu.canvas.ceiling as u64), mix);
        let look = self.find(hash, cpu.frame_number())?;
        let bounds = triangles.bounds().transformed(&basis).grown(FRINGE);
        let corner = vec2(bounds.min.x.floor(), bounds.min.y.floor());
        let size = (bounds.max - corner + 2.0).as_uvec2();
        // Further out, a float has no sixteenths.
        let is_near = (to_pixels.translation.abs() + corner.abs()).max_element() < 1e5;
        if size.max_element() > LONGEST || size.min_element() == 0 || !is_near {
            return None;
        }
        let place = to_pixels.translation * 16.0 + 0.5;
        let place = vec2(place.x.floor(), place.y.floor()).as_ivec2();
        let (fraction, count) = (place & 15, size.element_product() as usize);
        let number = (fraction.y * 16 + fraction.x) as usize;
        if self.ends.get(look).is_none_or(|ends| ends[number] == 0) {
            if !self.make_room(count) {
                return None;
            }
            self.easel.ceiling = cpu.canvas.ceiling;
            self.take(placed, Affine2 { translation: fraction.as_vec2() / 16.0 - corner, ..basis }, size);
            self.ends[look][number] = self.pixels.len() as u32;
        }
        let end = self.ends[look][number] as usize;
        Some(Snapshot {
            pixels: end - count..end,
            width: size.x as usize,
            corner: (place >> 4) + corner.as_ivec2(),
        })
    }

    /// Counts a showing. Gives the look's number if it is one to keep.
    fn find(&mut self, hash: u64, frame: u32) -> Option<usize> {
        self.looks.resize(LOOKS, Look::default());
        let number = hash as usize % LOOKS;
        let look = &mut self.looks[number];
        let is_held = look.count >= OFTEN && frame.wrapping_sub(look.frame) <= 1;
        if look.hash != hash && is_held {
            return None;
        }
        if look.hash != hash && self.ends.len() > number && look.count >= OFTEN {
            self.ends[number].fill(0);
        }
        if look.hash != hash || (look.frame != frame && look.count < OFTEN) {
            look.count = 0;
        }
        *look = Look { hash, frame, count: OFTEN.min(look.count + 1) };
        (look.count == OFTEN).then_some(number)
    }

    fn make_room(&mut self, count: usize) -> bool {
        if self.ends.is_empty() {
            self.ends.resize(LOOKS, [0; 256]);
            self.pixels.reserve_exact(ROOM);
            self.easel = Canvas::new(uvec2(LONGEST, LONGEST));
        }
        self.is_full |= self.pixels.len() + count > ROOM;
        !self.is_full
    }

    /// Lets old pictures make way for new ones.
    pub(super) fn tidy(&mut self, frame: u32) {
        if self.is_full && frame.wrapping_sub(self.emptied) > PATIENCE {
            self.ends.as_flattened_mut().fill(0);
            self.pixels.clear();
            (self.emptied, self.is_full) = (frame, false);
        }
    }

    /// Draws a copy on the easel, and keeps the pixels.
    fn take(&mut self, placed: &Placement, to_easel: Affine2, size: UVec2) {
        let (triangles, eye) = (placed.triangles.clone(), Eye::flat(Affine2::IDENTITY));
        let mut alone = Placement { triangles, plane: to_easel.into(), eye, flat: Some(to_easel), ..*placed };
        alone.plane.z_axis.z = 0.0;
        self.easel.clip = Area::of(size);
        self.easel.clear(Vec4::ZERO);
        alone.draw(&mut self.easel.whole(), None, &mut bytemuck::Zeroable::zeroed());
        (0..size.y).for_each(|y| self.pixels.extend_from_slice(&self.easel.row(y)[..size.x as usize]));
    }

    pub(super) fn paste(&self, band: &mut Band, Snapshot { pixels, width, corner }: &Snapshot) {
        let (hidden, start) = ((-corner).max(IVec2::ZERO).as_uvec2(), corner.max(IVec2::ZERO).as_uvec2());
        let rows = self.pixels[pixels.clone()].chunks_exact(*width).skip(hidden.y as usize);
        for (y, row) in (start.y..).zip(rows) {
            band.span(start.x, y, row.get(hidden.x as usize..).unwrap_or_default());
        }
    }
}
