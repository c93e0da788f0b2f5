//! The engine's images, for widgets.

use crate::stage::Stage;
use eframe::egui::{
    Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};
use kineo_core::assets::Assets;
use kineo_core::frame::Texels;
use kineo_pack::Image;

/// The pages of a stage's assets, as textures.
#[derive(Default)]
pub(super) struct Atlas {
    assets: Assets,
    generation: Option<u32>,
    pages: Vec<Option<TextureHandle>>,
}

pub(super) fn color(texel: &u32) -> Color32 {
    let [red, green, blue, alpha] = texel.to_le_bytes();
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

impl Atlas {
    /// Takes the stage's assets, if they are new.
    pub fn follow(&mut self, ctx: &Context, stage: &Stage) {
        let (assets, generation) = stage.assets();
        if self.generation.replace(generation) == Some(generation) {
            return;
        }
        let upload = |page: usize| {
            let texture = assets.page(page as u32);
            let Texels::Memory(texels) = &texture.texels else { return None };
            let image = ColorImage::new(
                texture.size.to_array().map(|side| side as usize),
                texels.iter().map(color).collect(),
            );
            Some(ctx.load_texture("page", image, TextureOptions::NEAREST))
        };
        let count = assets.index().pages.len();
        (self.assets, self.pages) = (assets.clone(), (0..count).map(upload).collect());
    }

    /// Draws an image as large as fits in `place`, but at no more than `most` points to a texel.
    pub fn paint(&self, painter: &Painter, image: Image, place: Rect, most: f32, tint: Color32) {
        // An edit earlier in this frame may have brought images that are not here yet.
        let Some(entry) = self.assets.index().images.get(image.0 as usize).copied() else { return };
        let size = Vec2::from(entry.size.map(|side| side as f32));
        let scale = (place.size() / size).min_elem().min(most);
        let corner = place.center() - size * scale / 2.0;
        for part in self.assets.parts(image).iter() {
            let Some(Some(page)) = self.pages.get(part.page as usize) else { continue };
            let ([x, y, width, height], whole) = (part.source.map(f32::from), page.resolution_vec2());
            let source = Rect::from_min_size(pos2(x / whole.x, y / whole.y), vec2(width, height) / whole);
            let offset = Vec2::from(part.offset.map(|start| start as f32));
            painter.image(
                page.id(),
                Rect::from_min_size(corner + offset * scale, vec2(width, height) * scale),
                source,
                tint,
            );
        }
    }
}
