//! A box of text and rectangles. It has a scene and a renderer of its own and reaches the game as
//! one image, so that it adds no nodes to the game's scene and nothing to the counts that it shows.

use crate::assets::{Assets, Texture};
use crate::math::{Affine2, Rect, UVec2, Vec2};
use crate::scene::{Drawable, NodeId};
use crate::text::{PaintText, TextStyle};
use crate::{Color, Config, Painter, Preview, View};

/// The height of a line of text, in a card's units.
pub(super) const LINE: f32 = 18.0;

/// Device pixels to one of a card's units.
pub(super) fn zoom(view: &View) -> f32 {
    ((view.extent.max_element() / 480) as f32 / 2.0).max(1.0)
}

pub(super) fn style(color: Color) -> TextStyle {
    TextStyle::built_in().size(13.0).color(color)
}

/// What a card shows, back to front.
#[derive(Default)]
pub(super) struct Sketch {
    rects: Vec<(Rect, Color)>,
    texts: Vec<(String, Vec2, TextStyle)>,
}

impl Sketch {
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.rects.push((rect, color));
    }

    pub fn text(&mut self, text: impl Into<String>, position: Vec2, style: TextStyle) {
        self.texts.push((text.into(), position, style));
    }
}

impl Drawable for Sketch {
    fn bounds(&self, _assets: &Assets) -> Rect {
        Rect::EVERYWHERE
    }

    fn draw(&self, _area: Rect, painter: &mut Painter) {
        self.rects.iter().for_each(|&(rect, color)| _ = painter.rect(rect, color));
        self.texts.iter().for_each(|(text, position, style)| _ = painter.text(text, *position, style));
    }
}

pub(super) struct Card {
    /// In device pixels.
    pub size: UVec2,
    preview: Preview,
    node: NodeId,
    renderer: kineo_soft::Renderer,
    texture: Texture,
}

impl Card {
    /// The card in `slot`, made anew if it has not this size.
    pub fn fit<'a>(
        slot: &'a mut Option<Card>,
        size: UVec2,
        background: Color,
        assets: &Assets,
    ) -> &'a mut Card {
        let size = size.max(UVec2::ONE);
        slot.take_if(|card| card.size != size);
        slot.get_or_insert_with(|| {
            let mut preview =
                Preview::new(&Config::new("", size.x, size.y).background(background), Assets::default());
            let node = preview.scene.add(());
            let texture = assets.texture(size.x, size.y, &vec![0; size.element_product() as usize * 4]);
            Card { size, preview, node, renderer: kineo_soft::Renderer::default(), texture }
        })
    }

    pub fn paint(&mut self, sketch: Sketch, zoom: f32) {
        self.preview.scene.node(self.node).set_scale(Vec2::splat(zoom)).set_drawable(sketch);
        if self.preview.frame(false, |frame| self.renderer.draw(frame)).is_none() {
            return;
        }
        for region in self.renderer.repainted() {
            let rows = self.renderer.pixels().chunks(self.renderer.stride()).skip(region.corner.y as usize);
            let rows = rows
                .take(region.size.y as usize)
                .map(|row| &row[region.corner.x as usize..][..region.size.x as usize]);
            let bytes: Vec<u8> = rows.flatten().flat_map(|pixel| pixel.to_le_bytes()).collect();
            self.texture.write(region.corner, region.size, &bytes);
        }
    }

    /// Draws it in a layer of logical pixels. `corner` is in device pixels from the view's own.
    pub fn draw(&self, painter: &mut Painter, corner: Vec2, view: &View) {
        let place = Affine2::from_scale(Vec2::splat(1.0 / view.scale)) * Affine2::from_translation(corner);
        painter.image(self.texture.image(), &place, Color::WHITE.with_alpha(0.94));
    }
}
