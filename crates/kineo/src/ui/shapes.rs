//! Discs and rounded boxes with smooth edges, which need no art.

use super::NineSlice;
use crate::assets::Texture;
use crate::math::{Rect, Vec2, vec2};
use crate::{Color, Filter, Painter};
use std::cell::OnceCell;

/// Pictures of a disc, with radii of 1, 2, 4 and so on up to 256, each made on its first use.
#[derive(Default)]
pub(crate) struct Discs {
    /// Device pixels to a unit.
    pub density: f32,
    textures: [OnceCell<Texture>; 9],
}

impl Discs {
    pub fn draw(&self, painter: &mut Painter, center: Vec2, radius: f32, color: Color) {
        self.rounded(
            painter,
            Rect::centered(center, Vec2::splat(radius * 2.0)),
            radius,
            color,
            Rect::EVERYWHERE,
        );
    }

    pub fn rounded(&self, painter: &mut Painter, rect: Rect, radius: f32, color: Color, clip: Rect) {
        let radius = radius.min(rect.size().min_element() / 2.0);
        if color.a <= 0.0 || !rect.overlaps(clip) {
            return;
        } else if radius * self.density < 1.0 {
            painter.rect(rect.intersection(clip), color);
            return;
        }
        // The next size up, as a linear filter shrinks well to a half.
        let texels = ((radius * self.density) as u32).min(256).next_power_of_two();
        let texture = self.textures[texels.trailing_zeros() as usize].get_or_init(|| {
            // Two texels across the middle are what stretches.
            let side = texels * 2 + 2;
            let pixel = |index: u32| {
                let offset = vec2((index % side) as f32, (index / side) as f32) - (texels as f32 + 0.5);
                let distance = (offset.abs() - 1.0).max(Vec2::ZERO).length();
                [255, 255, 255, ((texels as f32 + 0.5 - distance) * 255.0) as u8]
            };
            painter.assets().texture(side, side, &(0..side * side).flat_map(pixel).collect::<Vec<u8>>())
        });
        let slices = NineSlice::new(texture.image(), texels as f32).scale(radius / texels as f32);
        slices.paint_within(painter, rect, color, clip, Some(Filter::Linear));
    }
}
