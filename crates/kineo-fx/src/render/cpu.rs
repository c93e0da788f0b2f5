//! Plays a plan in software.

use super::backend::{PlanRef, Player, play_early, play_frame};
use super::plan::Plan;
use super::sprites::Sprites;
use super::store::{Spares, Store, keeps_values};
use super::{
    Area, Backend, Canvas, Effect, Figure, Key, Needs, ONE, Paint, Pass, Pen, Picture, Pixel, Placed, Point,
    Sampler, Scope, Vertex,
};
use glam::Vec4;
use kineo_core::Filter;
use kineo_core::driver::Moment;
use kineo_core::frame::{Frame, Source};
use kineo_core::math::{Rect, UVec2};
use kineo_core::scene::{NodeId, Scene};
use kineo_pack::Image;
use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

/// A sprite, tile or shape, ready to draw.
#[derive(Clone, Copy)]
pub struct SoftQuad<'a> {
    /// Top left, top right, bottom left and bottom right.
    pub corners: [Point; 4],
    /// What it shows.
    pub source: Source,
    /// The texels of that; `None` for plain white.
    pub sampler: Option<Sampler<'a>>,
    /// Its tint and the fog.
    pub paint: Paint,
    /// Its node; `None` for immediate drawing.
    pub node: Option<NodeId>,
}

/// Draws quads in place of [`Cpu::sprite`].
pub trait QuadHook {
    /// Draws one.
    fn draw(&self, cpu: &mut Cpu, quad: &SoftQuad);
}

/// What a render target has drawn in a texture.
pub(super) struct Drawn {
    pub(super) texture: u32,
    pub(super) texels: Vec<u32>,
}

#[derive(Default)]
struct Kept {
    store: Store,
    spares: Spares<Canvas>,
    /// The canvases and pens under the current layer.
    stack: Vec<(Canvas, Pen)>,
    /// What render targets have drawn. Between frames it is empty, and `spare_texels` has its memory.
    drawn: Vec<Drawn>,
    spare_texels: Vec<Vec<u32>>,
    level: Option<kineo_soft::Level>,
}

/// The software renderer, while it draws a frame. All its drawing follows the pen.
pub struct Cpu<'a> {
    /// The scene.
    pub scene: &'a Scene,
    /// The frame.
    pub frame: &'a Frame<'a>,
    /// The instant that the frame shows.
    pub moment: Moment,
    /// The state that drawing follows.
    pub pen: Pen,
    /// The current target.
    pub canvas: Canvas,
    /// What the effect that is being drawn early has made.
    pub(super) result: Option<Drawn>,
    drawn: &'a [Drawn],
    plan: &'a Plan,
    kept: &'a mut Kept,
    hook: Option<Rc<dyn QuadHook>>,
}

pub(super) fn play(frame: &Frame, plan: &Plan, renderer: &mut kineo_soft::Renderer) {
    let mut kept: Box<Kept> =
        renderer.effects.take().and_then(|kept| kept.downcast().ok()).unwrap_or_default();
    kept.store.sweep();
    kept.level = renderer.level;
    let (size, mut drawn) = (frame.view.extent, std::mem::take(&mut kept.drawn));
    let mut canvas = kept.spare(size);
    for early in plan.early.iter().map(Some).chain([None]) {
        canvas.ceiling = ONE;
        let mut cpu = Cpu {
            scene: frame.scene,
            frame,
            moment: plan.moment(),
            pen: Pen::new(size),
            canvas,
            result: None,
            drawn: &drawn,
            plan,
            kept: &mut kept,
            hook: None,
        };
        match early {
            Some(&early) => play_early(&mut cpu, early),
            None => play_frame(&mut cpu),
        }
        let result = cpu.result;
        canvas = cpu.canvas;
        drawn.extend(result);
    }
    renderer.present(&canvas);
    kept.spares.give(canvas);
    kept.spares.end_frame();
    kept.spare_texels.clear();
    kept.spare_texels.extend(drawn.drain(..).rev().map(|drawn| drawn.texels));
    kept.drawn = drawn;
    renderer.effects = Some(kept);
}

impl Kept {
    fn spare(&mut self, size: UVec2) -> Canvas {
        let spare = self.spares.take(|canvas| canvas.size() == size);
        let mut canvas = spare.unwrap_or_else(|| Canvas::new(size));
        (canvas.clip, canvas.level) = (Area::of(size), self.level);
        canvas
    }
}

impl<'a> Cpu<'a> {
    keeps_values!();

    /// A canvas with any content, to [recycle](Backend::recycle) afterwards.
    pub fn spare(&mut self, size: UVec2) -> Canvas {
        self.kept.spare(size)
    }

    /// Memory for what a render target draws.
    pub(super) fn spare_texels(&mut self) -> Vec<u32> {
        self.kept.spare_texels.pop().unwrap_or_default()
    }

    /// Sends what `draw` draws to another canvas, with normal blending and no clip.
    pub fn onto(&mut self, canvas: &mut Canvas, draw: impl FnOnce(&mut Self)) {
        let pen = self.pen;
        self.pen = pen.fresh(Area::of(canvas.size()));
        std::mem::swap(&mut self.canvas, canvas);
        draw(self);
        std::mem::swap(&mut self.canvas, canvas);
        self.pen = pen;
    }

    /// Where an image lies in its texture; `None` if it is wholly transparent.
    ///
    /// # Panics
    /// If no [`Needs`] named it.
    #[track_caller]
    pub fn picture(&self, image: Image) -> Option<Picture> {
        self.plan.picture(image)
    }

    /// The texels of an image, if it has any and they are loaded.
    ///
    /// # Panics
    /// If no [`Needs`] named it.
    #[track_caller]
    pub fn image(&self, image: Image, filter: Filter) -> Option<(Sampler<'a>, Picture)> {
        let picture = self.picture(image)?;
        Some((self.sampler(picture.texture, picture.rect, filter)?, picture))
    }

    /// The texels of a rectangle of a row of the frame's textures, if they are loaded.
    #[inline]
    pub fn sampler(&self, texture: u32, rect: [u32; 4], filter: Filter) -> Option<Sampler<'a>> {
        self.sprites().sampler(texture, rect, filter)
    }

    #[inline]
    pub(crate) fn sprites(&self) -> Sprites<'a> {
        let (Frame { tables, bindings, textures, .. }, Plan { turns, styles, .. }) = (*self.frame, self.plan);
        Sprites { tables, bindings, textures, drawn: self.drawn, turns, styles, pen: self.pen }
    }

    /// The canvas, set to follow the pen.
    #[inline]
    pub(crate) fn ready(&mut self) -> &mut Canvas {
        (self.canvas.clip, self.canvas.blend) = (self.pen.clip, self.pen.blend);
        &mut self.canvas
    }

    /// Draws a quad from its top left, top right, bottom left and bottom right corners. With no
    /// sampler it is white, and may be any convex shape.
    pub fn quad(&mut self, corners: [Point; 4], sampler: Option<&Sampler>, paint: &Paint) {
        let paint = self.pen.shade(paint);
        self.ready().whole().quad(&corners, sampler, &paint);
    }

    /// Fills a convex polygon, as [`Band::polygon`](super::Band::polygon) does.
    pub fn polygon(
        &mut self,
        corners: &[Point],
        frame: [Point; 3],
        texels: Rect,
        sampler: &Sampler,
        paint: &Paint,
    ) {
        let paint = self.pen.shade(paint);
        self.ready().whole().polygon(corners, frame, texels, Some(sampler), &paint);
    }

    /// Draws a triangle whose colour varies from corner to corner.
    pub fn triangle(&mut self, vertices: [Vertex; 3], sampler: Option<&Sampler>, paint: &Paint) {
        let paint = self.pen.shade(paint);
        self.ready().whole().triangle(&vertices, sampler, &paint);
    }

    /// Blends finished pixels into a row, from `x` on.
    pub fn span(&mut self, x: u32, y: u32, pixels: &[Pixel]) {
        if self.pen.silhouette {
            (x..).zip(pixels).for_each(|(x, pixel)| self.ready().whole().span(x, y, &[[0, 0, 0, pixel[3]]]));
        } else {
            self.ready().whole().span(x, y, pixels);
        }
    }

    /// Draws one of the scene's quads as usual.
    pub fn sprite(&mut self, quad: &SoftQuad) {
        self.quad(quad.corners, quad.sampler.as_ref(), &quad.paint);
    }

    /// Gives each of the scene's quads that `draw` draws to `hook` instead.
    pub fn with_quad_hook(&mut self, hook: Rc<dyn QuadHook>, draw: impl FnOnce(&mut Self)) {
        let outer = self.hook.replace(hook);
        draw(self);
        self.hook = outer;
    }
}

impl<'a> Player<'a> for Cpu<'a> {
    fn frame(&self) -> Frame<'a> {
        *self.frame
    }

    fn plan(&self) -> PlanRef<'a> {
        PlanRef(self.plan)
    }

    fn quads(&mut self, items: Range<u32>) {
        let sprites = self.sprites();
        let Some(hook) = self.hook.clone() else {
            let effort = || sprites.effort(items.clone());
            return self.ready().in_bands(&effort, &|band| sprites.draw(band, items.clone()));
        };
        for turn in items {
            if let Some(quad) = sprites.quad(turn) {
                let owner = self.frame.tables.owner(self.plan.turn(self.frame, turn).0);
                hook.draw(self, &SoftQuad { node: owner.map(|slot| self.scene.id(slot)), ..quad });
            }
        }
    }

    fn figure(&mut self, figure: &dyn Figure, placed: &Placed, following: &mut Range<usize>) {
        self.ready();
        let Some(flush) = figure.queue_soft(self, placed) else { return figure.soft(self, placed) };
        let (plan, frame, eye) = (self.plan, self.frame, self.pen.eye);
        plan.take_figures(frame, eye, following, &mut |figure, placed| {
            figure.queue_soft(self, placed).is_some()
        });
        flush(self);
    }

    fn effect(&mut self, effect: &dyn Effect, scope: &Scope) {
        effect.soft(self, scope);
    }

    fn pass(&mut self, pass: &dyn Pass, needs: &Needs, input: &dyn Fn(&mut Self)) {
        let ceiling = self.canvas.ceiling;
        if needs.hdr {
            self.canvas.ceiling = i16::MAX;
        }
        input(self);
        self.ready().ceiling = ceiling;
        pass.soft(self);
    }
}

impl<'a> Backend<'a> for Cpu<'a> {
    type Layer = Canvas;

    fn pen(&mut self) -> &mut Pen {
        &mut self.pen
    }

    fn size(&self) -> UVec2 {
        self.canvas.size()
    }

    fn clear(&mut self, color: Vec4) {
        self.ready().clear(color);
    }

    fn fill(&mut self, rect: Rect, placed: &Placed) {
        self.quad(placed.corners(rect), None, &placed.paint());
    }

    fn begin_layer(&mut self) {
        let mut layer = self.kept.spare(self.canvas.size());
        layer.ceiling = self.canvas.ceiling;
        self.kept.stack.push((std::mem::replace(&mut self.canvas, layer), self.pen));
        self.pen = self.pen.fresh(self.pen.clip);
        self.clear(Vec4::ZERO);
    }

    #[track_caller]
    fn end_layer(&mut self) -> Canvas {
        let Some((under, pen)) = self.kept.stack.pop() else { kineo_core::misuse("no layer was begun") };
        self.pen = pen;
        std::mem::replace(&mut self.canvas, under)
    }

    fn lay(&mut self, layer: &Canvas, opacity: f32) {
        self.ready().lay(layer, opacity);
    }

    fn recycle(&mut self, layer: Canvas) {
        self.kept.spares.give(layer);
    }
}

/// Puts back the transparent border that packing trimmed from an image.
pub(crate) fn untrim<'a>(sampler: Sampler<'a>, picture: &Picture, texels: &'a mut Vec<u32>) -> Sampler<'a> {
    let (size, corner) = (picture.size.as_uvec2(), picture.offset.as_uvec2());
    if size == sampler.size {
        return sampler;
    }
    let (stride, width) = (size.x as usize, sampler.size.x as usize);
    texels.clear();
    texels.resize(stride * size.y as usize, 0);
    let rows = texels.chunks_mut(stride).skip(corner.y as usize).take(sampler.size.y as usize);
    for (row, kept) in rows.zip(sampler.texels.chunks(sampler.stride)) {
        row[corner.x as usize..][..width].copy_from_slice(&kept[..width]);
    }
    Sampler { texels, stride, size, ..sampler }
}
