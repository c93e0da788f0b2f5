//! What a node can be given beyond the plain renderers' abilities.

use super::direction::Direction;
use super::eye::Space;
use super::passes::between;
use super::{Blend, Effect, Figure};
use kineo_core::assets::Assets;
use kineo_core::frame::Tables;
use kineo_core::math::Rect;
use kineo_core::scene::{Drawable, NodeMut, NodeRef, NodeView, Scene};
use kineo_core::{Color, Painter, View};
use std::any::Any;
use std::ops::Deref;

type FindFigure = for<'a> fn(&'a NodeRef) -> Option<&'a dyn Figure>;
type ApplyPose = fn(NodeRef, &Tables, &View, f32, &mut Space);

/// The component of every node that has any of it.
#[derive(Default)]
pub(super) struct Look {
    pub(super) blend: Option<Blend>,
    pub(super) glow: Option<f32>,
    /// The innermost first.
    pub(super) effects: Vec<Box<dyn Effect>>,
    pub(super) figure: Option<FindFigure>,
    /// Moves its parent's space in three dimensions.
    pub(super) pose: Option<ApplyPose>,
}

impl Look {
    /// A node's look, to change. The next frame is planned and drawn again.
    pub(super) fn of<'a>(node: &'a mut NodeMut) -> &'a mut Look {
        Direction::of(node.scene_mut());
        if node.component::<Look>().is_none() {
            node.insert(Look::default());
        }
        let Some(look) = node.component_mut() else { unreachable!() };
        look
    }

    pub(super) fn figure<'a>(node: &'a NodeRef) -> Option<&'a dyn Figure> {
        node.component::<Look>()?.figure?(node)
    }

    pub(super) fn effects<'a>(node: &'a NodeRef) -> &'a [Box<dyn Effect>] {
        node.component::<Look>().map_or(&[], |look| &look.effects)
    }

    pub(super) fn place_of<E: Effect>(&self) -> Option<usize> {
        self.effects.iter().position(|effect| (&**effect as &dyn Any).is::<E>())
    }
}

/// Gives a figure its bounds, and one invisible piece to mark its place in the order.
struct Drawn<F>(F);

impl<F: Figure> Drawable for Drawn<F> {
    fn bounds(&self, assets: &Assets) -> Rect {
        self.0.bounds(assets)
    }

    fn draw(&self, _area: Rect, painter: &mut Painter) {
        painter.rect(Rect::default(), Color::TRANSPARENT);
    }
}

/// Blending, glow, figures and effects of a node.
pub trait NodeEffects {
    /// Sets how it and its descendants blend, unless they have a mode of their own.
    /// [`Blend::Normal`] and [`Blend::Add`] mix freely in one draw call.
    fn set_blend(&mut self, blend: Blend) -> &mut Self;

    /// Multiplies its colours and its descendants' by `gain`. What then exceeds 1 glows under bloom.
    fn set_glow(&mut self, gain: f32) -> &mut Self;

    /// Shows a figure, in place of whatever it drew.
    fn set_figure(&mut self, figure: impl Figure) -> &mut Self;

    /// Its figure to change, if it has one of this type.
    fn figure_mut<F: Figure>(&mut self) -> Option<&mut F>;

    /// Gives it an effect, in place of any of the same type. A new type wraps the earlier ones.
    fn set_effect(&mut self, effect: impl Effect) -> &mut Self;

    /// Its effect of this type, to change.
    fn effect_mut<E: Effect>(&mut self) -> Option<&mut E>;

    /// Takes away its effect of this type.
    fn remove_effect<E: Effect>(&mut self) -> &mut Self;
}

impl NodeEffects for NodeMut<'_> {
    fn set_blend(&mut self, blend: Blend) -> &mut Self {
        Look::of(self).blend = Some(blend);
        self
    }

    fn set_glow(&mut self, gain: f32) -> &mut Self {
        Look::of(self).glow = Some(between(gain, 0.0, 1e4));
        self
    }

    fn set_figure(&mut self, figure: impl Figure) -> &mut Self {
        fn finder<F: Figure>(_: &F) -> for<'a> fn(&'a NodeRef) -> Option<&'a dyn Figure> {
            |node| Some(node.figure::<F>()?)
        }
        Look::of(self).figure = Some(finder(&figure));
        self.set_drawable(Drawn(figure))
    }

    fn figure_mut<F: Figure>(&mut self) -> Option<&mut F> {
        Direction::of(self.scene_mut());
        self.drawable_mut::<Drawn<F>>().map(|drawn| &mut drawn.0)
    }

    fn set_effect(&mut self, effect: impl Effect) -> &mut Self {
        fn set<E: Effect>(look: &mut Look, effect: E) {
            match look.effects.iter_mut().find_map(|old| (&mut **old as &mut dyn Any).downcast_mut()) {
                Some(old) => *old = effect,
                None => look.effects.push(Box::new(effect)),
            }
        }
        set(Look::of(self), effect);
        self
    }

    fn effect_mut<E: Effect>(&mut self) -> Option<&mut E> {
        let place = self.component::<Look>()?.place_of::<E>()?;
        (&mut *Look::of(self).effects[place] as &mut dyn Any).downcast_mut()
    }

    fn remove_effect<E: Effect>(&mut self) -> &mut Self {
        if let Some(place) = self.component::<Look>().and_then(Look::place_of::<E>) {
            Look::of(self).effects.remove(place);
        }
        self
    }
}

/// Reads what [`NodeEffects`] sets.
pub trait ReadEffects {
    /// Its own blend mode, if it was given one.
    fn blend(&self) -> Option<Blend>;

    /// Its own gain, which its ancestors' multiply.
    fn glow(&self) -> f32;

    /// Its figure, if it has one of this type.
    fn figure<F: Figure>(&self) -> Option<&F>;

    /// Its effect of this type.
    fn effect<E: Effect>(&self) -> Option<&E>;
}

impl<S: Deref<Target = Scene>> ReadEffects for NodeView<S> {
    fn blend(&self) -> Option<Blend> {
        self.component::<Look>()?.blend
    }

    fn glow(&self) -> f32 {
        self.component::<Look>().and_then(|look| look.glow).unwrap_or(1.0)
    }

    fn figure<F: Figure>(&self) -> Option<&F> {
        self.drawable::<Drawn<F>>().map(|drawn| &drawn.0)
    }

    fn effect<E: Effect>(&self) -> Option<&E> {
        self.component::<Look>()?.effects.iter().find_map(|effect| (&**effect as &dyn Any).downcast_ref())
    }
}
