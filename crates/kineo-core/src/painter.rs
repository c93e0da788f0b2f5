mod patch;

pub use patch::{PaintCache, Patch, PixelGrid};

use crate::assets::Assets;
use crate::frame::{MAX_PIECES, Piece, Source};
use crate::math::{Affine2, Rect, Vec2, sin_cos, vec2};
use crate::scene::Sprite;
use crate::stage::Outlook;
use crate::{Color, Filter};
use kineo_pack::Image;

/// Draws images and shapes, each over the last: for [`Graphics`](crate::Graphics), and for a
/// [`Drawable`](crate::scene::Drawable) in its node's own coordinates.
pub struct Painter<'a> {
    pieces: &'a mut Vec<Piece>,
    assets: &'a Assets,
    filter: Filter,
    elapsed: f64,
    pub(crate) expires: f64,
    pub(crate) outlook: Outlook<'a>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        (pieces, outlook): (&'a mut Vec<Piece>, Outlook<'a>),
        assets: &'a Assets,
        filter: Filter,
        elapsed: f64,
    ) -> Self {
        Painter { pieces, assets, filter, elapsed, expires: f64::INFINITY, outlook }
    }

    /// The game's assets.
    pub fn assets(&self) -> &'a Assets {
        self.assets
    }

    /// The game time that this frame shows, in seconds.
    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// Asks for a drawable to be drawn again once game time reaches `elapsed`.
    pub fn redraw_at(&mut self, elapsed: f64) {
        self.expires = self.expires.min(elapsed);
    }

    /// Draws a sprite as the scene would. Its parent, layer and z play no part.
    #[track_caller]
    pub fn sprite(&mut self, sprite: Sprite) -> &mut Self {
        let Sprite { content: image, settings } = sprite;
        let entry = self.assets.library().image(image);
        let size = vec2(entry.size[0] as f32, entry.size[1] as f32) / entry.density;
        let corner = -size * settings.anchor.unwrap_or(entry.pivot.into());
        let color = settings.tint.with_alpha(settings.tint.a * settings.opacity.clamp(0.0, 1.0));
        let transform = settings.transform() * Affine2::from_translation(corner);
        if settings.visible {
            self.filtered_image(image, &transform, color, settings.filter.unwrap_or(self.filter));
        }
        self
    }

    /// Draws an image whose top left corner is the origin of `transform`.
    #[track_caller]
    pub fn image(&mut self, image: Image, transform: &Affine2, tint: Color) -> &mut Self {
        self.filtered_image(image, transform, tint, self.filter);
        self
    }

    #[track_caller]
    fn filtered_image(&mut self, image: Image, transform: &Affine2, tint: Color, filter: Filter) {
        let mut library = self.assets.library_mut();
        let entry = library.image(image);
        for part in entry.first_part..entry.first_part + entry.part_count {
            let (texels, source) = library.source(part, filter);
            let mut corners = texels.corners();
            for corner in &mut corners {
                *corner = transform.transform_point2(*corner / entry.density);
            }
            check_count(self.pieces.len());
            self.pieces.push(Piece { corners, source, color: tint.packed(), owner: 0 });
        }
    }

    /// The quads that `draw` makes, which are then not shown.
    #[doc(hidden)]
    pub fn record(&mut self, draw: impl FnOnce(&mut Self)) -> Vec<Piece> {
        let (start, expires) = (self.pieces.len(), self.expires);
        draw(self);
        self.expires = expires;
        self.pieces.split_off(start)
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) -> &mut Self {
        self.fill(rect.corners(), color)
    }

    /// Outlines a rectangle with a band `width` wide, inside its edges.
    pub fn frame(&mut self, rect: Rect, width: f32, color: Color) -> &mut Self {
        let (Rect { min, max }, inner) = (rect, rect.grown(-width));
        if inner.is_empty() {
            return self.rect(rect, color);
        }
        self.rect(Rect { min, max: vec2(max.x, inner.min.y) }, color)
            .rect(Rect { min: vec2(min.x, inner.max.y), max }, color)
            .rect(Rect { min: vec2(min.x, inner.min.y), max: vec2(inner.min.x, inner.max.y) }, color)
            .rect(Rect { min: vec2(inner.max.x, inner.min.y), max: vec2(max.x, inner.max.y) }, color)
    }

    /// Draws a straight line with square ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) -> &mut Self {
        let side = (to - from).normalize_or_zero().perp() * (width / 2.0);
        self.fill([from - side, to - side, from + side, to + side], color)
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> &mut Self {
        self.ring(center, radius, radius, color)
    }

    /// Outlines a circle with a band `width` wide, inside its radius.
    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, color: Color) -> &mut Self {
        // Keeps every side within a twentieth of a unit of the true circle.
        let sides = ((radius.abs().sqrt() * 10.0) as u32).clamp(16, 512).next_multiple_of(4);
        let inner = (radius - width).max(0.0);
        let spoke = |side: u32| {
            let (sin, cos) = sin_cos(std::f32::consts::TAU * (side % sides) as f32 / sides as f32);
            vec2(cos, sin)
        };
        for side in 0..sides {
            let (from, to) = (spoke(side), spoke(side + 1));
            self.fill(
                [center + from * radius, center + to * radius, center + from * inner, center + to * inner],
                color,
            );
        }
        self
    }

    /// Fills a triangle.
    pub fn triangle(&mut self, [a, b, c]: [Vec2; 3], color: Color) -> &mut Self {
        self.fill([a, b, c, c], color)
    }

    fn fill(&mut self, corners: [Vec2; 4], color: Color) -> &mut Self {
        check_count(self.pieces.len());
        self.pieces.push(Piece { corners, source: Source::WHITE, color: color.packed(), owner: 0 });
        self
    }
}

#[inline]
pub(crate) fn check_count(pieces: usize) {
    if pieces > MAX_PIECES {
        crate::misuse("over a million tiles and shapes are in view at once");
    }
}
