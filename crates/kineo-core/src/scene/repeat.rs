use super::Drawable;
use crate::assets::Assets;
use crate::math::{Affine2, Mat2, Rect, Vec2, vec2};
use crate::{Color, Painter};
use kineo_pack::Image;

const MOST_COPIES: f32 = 400_000.0;

/// An image that repeats without end. One copy has its top left corner at the node's origin;
/// move the node to scroll it. It costs a quad for each copy in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeat {
    /// What repeats.
    pub image: Image,
    /// Whether it repeats sideways, and whether it repeats up and down.
    pub axes: [bool; 2],
    /// Whether every other copy is a mirror image, so that any picture joins up.
    pub mirrored: bool,
}

impl Repeat {
    /// Repeats along both axes.
    pub fn new(image: Image) -> Repeat {
        Repeat { image, axes: [true; 2], mirrored: false }
    }

    /// Repeats only along the axes that are true.
    pub fn along(self, x: bool, y: bool) -> Repeat {
        Repeat { axes: [x, y], ..self }
    }

    /// Mirrors every other copy.
    pub fn mirrored(self) -> Repeat {
        Repeat { mirrored: true, ..self }
    }
}

impl Drawable for Repeat {
    fn bounds(&self, assets: &Assets) -> Rect {
        let endless = self.axes.into();
        Rect {
            min: Vec2::select(endless, Rect::EVERYWHERE.min, Vec2::ZERO),
            max: Vec2::select(endless, Rect::EVERYWHERE.max, assets.size(self.image)),
        }
    }

    fn draw(&self, area: Rect, painter: &mut Painter) {
        let size = painter.assets().size(self.image);
        // From very far away a copy is a pixel or two, and fewer, larger ones look the same.
        let crowding =
            Vec2::select(self.axes.into(), area.size() / size, Vec2::ONE).element_product() / MOST_COPIES;
        let crowding = if self.axes == [true; 2] { crowding.sqrt() } else { crowding };
        let scale = Vec2::select(self.axes.into(), Vec2::splat(crowding.ceil().max(1.0)), Vec2::ONE);
        let size = size * scale;
        let copies = |axis: usize| match self.axes[axis] {
            true => (area.min[axis] / size[axis]).floor() as i32..(area.max[axis] / size[axis]).ceil() as i32,
            false => 0..1,
        };
        for row in copies(1) {
            for column in copies(0) {
                let mirror = vec2((column & 1) as f32, (row & 1) as f32) * f32::from(self.mirrored);
                let corner = (vec2(column as f32, row as f32) + mirror) * size;
                let basis = Mat2::from_diagonal((1.0 - 2.0 * mirror) * scale);
                painter.image(self.image, &Affine2::from_mat2_translation(basis, corner), Color::WHITE);
            }
        }
    }
}
