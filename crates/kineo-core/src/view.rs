//! The one mapping between logical and device pixels, used by drawing and by every pointer.

use crate::math::{UVec2, Vec2, uvec2, vec2};
use crate::{Config, Scaling};

/// Where the game's picture lies in its window.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The picture in logical pixels. Only [`Scaling::Fill`] ever changes it.
    pub size: Vec2,
    /// Device pixels to one logical pixel.
    pub scale: f32,
    /// The whole window or canvas, in device pixels.
    pub surface: UVec2,
    /// The picture's top left corner on the surface.
    pub corner: UVec2,
    /// The picture in device pixels.
    pub extent: UVec2,
}

impl View {
    /// The view that `config` asks for, on a surface of this many device pixels.
    pub fn fit(config: &Config, surface: UVec2) -> View {
        let surface = uvec2(surface.x.max(1), surface.y.max(1));
        let (room, wanted) = (surface.as_vec2(), config.size.as_vec2());
        let mut scale = (room / wanted).min_element();
        if config.scaling == Scaling::Integer && scale >= 1.0 {
            scale = scale.floor();
        }
        let (size, extent) = match config.scaling {
            Scaling::Fill => (room / scale, surface),
            _ => (wanted, (wanted * scale + 0.5).as_uvec2().max(UVec2::ONE).min(surface)),
        };
        View { size, scale, surface, corner: (surface - extent) / 2, extent }
    }

    /// Converts a point on the surface to logical pixels.
    pub fn to_logical(&self, device: Vec2) -> Vec2 {
        (device - self.corner.as_vec2()) / self.scale
    }

    /// Converts a point in logical pixels to the surface.
    pub fn to_device(&self, logical: Vec2) -> Vec2 {
        logical * self.scale + vec2(self.corner.x as f32, self.corner.y as f32)
    }
}
