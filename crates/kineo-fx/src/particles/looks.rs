//! What both renderers need to know of how particles look.

use super::emitter::{Emitter, Look};
use crate::geometry::{glowing, pack, unpack};
use crate::render::Picture;
use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use kineo_core::math::{Rect, Vec2, vec2};
use kineo_pack::Image;

/// The ramps are sampled at each hundredth of a life. `particle.vert` has the same number.
pub(super) const AGES: usize = 101;

/// An emitter's ramps at one age, as a texel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Aged {
    color: [u16; 4],
    size: f32,
    padding: u32,
}

pub(super) struct Looks {
    pub(super) ages: Vec<Aged>,
    pub(super) images: Vec<Image>,
    /// Whether each plays all the images in its life, or keeps one.
    pub(super) animated: bool,
}

impl Looks {
    pub(super) fn new(emitter: &Emitter) -> Looks {
        let aged = |age: usize| {
            let share = age as f32 / (AGES - 1) as f32;
            let color = emitter.color_over_life.premultiplied_at(share);
            let color = pack(glowing(color, emitter.brightness, emitter.additive.at(share)));
            Aged { color, size: emitter.size_over_life.at(share), padding: 0 }
        };
        Looks { ages: (0..AGES).map(aged).collect(), images: Vec::new(), animated: false }
    }

    /// The colour, and the factor on size, at a share of a life.
    #[inline(always)]
    pub(super) fn at(&self, share: f32) -> (Vec4, f32) {
        let place = share * (AGES - 1) as f32;
        let row = (place as usize).min(AGES - 2);
        let (from, to, between) = (&self.ages[row], &self.ages[row + 1], place - row as f32);
        (unpack(from.color).lerp(unpack(to.color), between), from.size + (to.size - from.size) * between)
    }

    /// In pixels: the least half size that is drawn, and what is added to it. Smaller particles
    /// grow fainter instead, so that they do not flicker as they cross pixels.
    pub(super) fn padding(&self, look: Look) -> Vec2 {
        match look {
            Look::Glow if self.images.is_empty() => vec2(1.5, 0.0),
            Look::Disc if self.images.is_empty() => vec2(0.5, 0.5),
            _ => Vec2::ZERO,
        }
    }
}

/// Where the trimmed part of an image lies, when its centre is 0 and its longer side runs from -1 to 1.
pub(super) fn extent(picture: &Picture) -> Rect {
    let (size, [_, _, width, height]) = (picture.size, picture.rect);
    let (min, scale) = (picture.offset - size / 2.0, 2.0 / size.max_element());
    Rect { min: min * scale, max: (min + vec2(width as f32, height as f32)) * scale }
}
