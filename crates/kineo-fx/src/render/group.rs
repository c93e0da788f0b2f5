//! Effects that treat a node and its descendants as one picture: clipping, masks and passes.

use super::backend::scope_of;
use super::look::Look;
use super::passes::between;
use super::{Area, Backend, Blend, Chain, Cpu, Effect, Gpu, Needs, NodeEffects, Placed, ReadEffects, Scope};
use glam::Vec4;
use kineo_core::math::{Rect, vec2};
use kineo_core::scene::{NodeId, NodeMut};
use kineo_soft::canvas::NEAR;
use std::cell::Cell;

/// Implements [`Effect`] for a type whose `draw` suits either renderer.
macro_rules! on_both {
    ($effect:ty $(, $($more:tt)+)?) => {
        impl Effect for $effect {
            fn gl(&self, gpu: &mut Gpu, scope: &Scope) {
                self.draw(gpu, scope);
            }

            fn soft(&self, cpu: &mut Cpu, scope: &Scope) {
                self.draw(cpu, scope);
            }

            $($($more)+)?
        }
    };
}

/// Clipping, masks and passes of a node and its descendants. Those set later apply later.
pub trait NodeGroups {
    /// Draws only inside a rectangle of its own coordinates. That costs next to nothing while the
    /// rectangle is upright on the screen, and as much as a mask while it is not.
    fn set_clip(&mut self, rect: Rect) -> &mut Self;

    /// Stops clipping.
    fn remove_clip(&mut self) -> &mut Self;

    /// Draws only as far as `mask` and its descendants are opaque. They are then not drawn
    /// themselves. The mask may be any other node under the same camera, such as a child.
    ///
    /// # Panics
    /// If `mask` was removed. One that is removed later counts as transparent.
    fn set_mask(&mut self, mask: NodeId) -> &mut Self;

    /// Like [`set_mask`](Self::set_mask), but draws only as far as `mask` is transparent.
    fn set_cutout(&mut self, mask: NodeId) -> &mut Self;

    /// Stops masking. The mask is drawn again, unless it masks another node too.
    fn remove_mask(&mut self) -> &mut Self;

    /// Fades it and its descendants as one picture, so that they do not show through each other.
    fn set_group_opacity(&mut self, opacity: f32) -> &mut Self;

    /// The passes over it and its descendants alone. Each costs as much as one over the whole view.
    fn passes(&mut self) -> &mut Chain;
}

impl NodeGroups for NodeMut<'_> {
    fn set_clip(&mut self, rect: Rect) -> &mut Self {
        match self.effect::<Clip>() {
            Some(clip) if clip.0 == rect => self,
            _ => self.set_effect(Clip(rect)),
        }
    }

    fn remove_clip(&mut self) -> &mut Self {
        self.remove_effect::<Clip>()
    }

    #[track_caller]
    fn set_mask(&mut self, mask: NodeId) -> &mut Self {
        set_mask(self, mask, Blend::Keep)
    }

    #[track_caller]
    fn set_cutout(&mut self, mask: NodeId) -> &mut Self {
        set_mask(self, mask, Blend::Erase)
    }

    fn remove_mask(&mut self) -> &mut Self {
        let Some(mask) = self.effect::<Masked>().map(|masked| masked.mask) else { return self };
        let scene = self.remove_effect::<Masked>().scene_mut();
        let uses_it =
            |(user, _)| scene.peek(user).effect::<Masked>().is_some_and(|masked| masked.mask == mask);
        if !scene.components::<Look>().any(uses_it)
            && let Some(mut mask) = scene.get(mask)
        {
            mask.remove_effect::<Stencil>();
        }
        self
    }

    fn set_group_opacity(&mut self, opacity: f32) -> &mut Self {
        self.set_effect(Faded(between(opacity, 0.0, 1.0)))
    }

    fn passes(&mut self) -> &mut Chain {
        if self.effect::<Filtered>().is_none() {
            self.set_effect(Filtered(Chain::default()));
        }
        let Some(Filtered(chain)) = self.effect_mut() else { unreachable!() };
        chain
    }
}

#[track_caller]
fn set_mask<'a, 'b>(node: &'a mut NodeMut<'b>, mask: NodeId, blend: Blend) -> &'a mut NodeMut<'b> {
    if node.effect::<Masked>().is_some_and(|masked| masked.mask != mask) {
        node.remove_mask();
    }
    node.scene_mut().node(mask).set_effect(Stencil);
    node.set_effect(Masked { mask, blend, is_drawing: Cell::new(false) })
}

/// The pixels of a clip that a rectangle of a node may touch, and whether it covers just those.
pub(super) fn area_of(rect: Rect, placed: &Placed, clip: Area) -> (Area, bool) {
    let corners = placed.corners(rect);
    if corners.iter().any(|corner| corner.w <= NEAR) {
        return (clip, false);
    }
    let [a, b, c, d] = corners.map(|corner| corner.position());
    let ends = (vec2(d.x, a.y), vec2(a.x, d.y));
    let bounds = Rect { min: a.min(b).min(c.min(d)), max: a.max(b).max(c.max(d)) };
    (clip.within(bounds), (b, c) == ends || (c, b) == ends)
}

/// Draws `content` as far as `mask` lets it, by [`Blend::Keep`] or [`Blend::Erase`].
fn draw_masked<'a, B: Backend<'a>>(backend: &mut B, content: &Scope, by: Blend, mask: &dyn Fn(&mut B)) {
    let blend = backend.pen().blend;
    if !backend.pen().clip.is_empty() {
        backend.begin_layer();
        backend.draw(content);
        backend.begin_layer();
        mask(backend);
        backend.merge_layer(by, 1.0);
        backend.merge_layer(blend, 1.0);
    }
}

struct Clip(Rect);

impl Clip {
    fn draw<'a, B: Backend<'a>>(&self, backend: &mut B, scope: &Scope) {
        let (area, is_exact) = area_of(self.0, &scope.placed, backend.pen().clip);
        backend.pen().clip = area;
        match (self.0.is_empty(), is_exact) {
            (true, _) => {}
            (false, true) => backend.draw(scope),
            (false, false) => {
                let white = Placed { tint: Vec4::ONE, ..scope.placed };
                draw_masked(backend, scope, Blend::Keep, &|backend: &mut B| backend.fill(self.0, &white));
            }
        }
    }
}

on_both!(Clip);

/// Keeps a mask from being drawn at its own place.
struct Stencil;

impl Effect for Stencil {
    fn gl(&self, _gpu: &mut Gpu, _scope: &Scope) {}

    fn soft(&self, _cpu: &mut Cpu, _scope: &Scope) {}
}

struct Masked {
    mask: NodeId,
    blend: Blend,
    /// Ends the recursion of a node that is part of its own mask.
    is_drawing: Cell<bool>,
}

impl Masked {
    fn draw<'a, B: Backend<'a>>(&self, backend: &mut B, scope: &Scope) {
        if self.is_drawing.replace(true) {
            return;
        }
        let scene = backend.frame().scene;
        let inside = scene
            .contains(self.mask)
            .then(|| scene.peek(self.mask).component::<Look>()?.place_of::<Stencil>());
        let mask = inside.flatten().map(|effects| scope_of(backend, self.mask, effects));
        backend.pen().clip = backend.extent(scope);
        if self.blend == Blend::Keep {
            backend.pen().clip = mask.as_ref().map_or(Area::default(), |mask| backend.extent(mask));
        }
        draw_masked(backend, scope, self.blend, &|backend: &mut B| {
            mask.iter().for_each(|mask| backend.draw(mask))
        });
        self.is_drawing.set(false);
    }
}

on_both!(Masked);

struct Faded(f32);

impl Faded {
    fn draw<'a>(&self, backend: &mut impl Backend<'a>, scope: &Scope) {
        let blend = backend.pen().blend;
        if self.0 == 1.0 && blend == Blend::Normal {
            backend.draw(scope);
        } else if self.0 > 0.0 {
            backend.pen().clip = backend.extent(scope);
            backend.begin_layer();
            backend.draw(scope);
            backend.merge_layer(blend, self.0);
        }
    }
}

on_both!(Faded);

struct Filtered(Chain);

impl Filtered {
    fn draw<'a, B: Backend<'a>>(&self, backend: &mut B, scope: &Scope) {
        if self.0.is_idle() {
            return backend.draw(scope);
        }
        // A pass may read pixels from outside the clip.
        let pen = *backend.pen();
        backend.pen().clip = Area::of(backend.size());
        backend.begin_layer();
        self.0.apply(backend, &|backend: &mut B| {
            backend.clear(Vec4::ZERO);
            backend.draw(scope);
        });
        let layer = backend.end_layer();
        *backend.pen() = pen;
        backend.lay(&layer, 1.0);
        backend.recycle(layer);
    }
}

on_both!(
    Filtered,
    fn needs(&self, needs: &mut Needs) {
        self.0.needs(needs);
    }
);
