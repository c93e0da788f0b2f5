use super::storage::{DRAWABLE, change};
use super::{NodeMut, NodeView, Scene, Spawn};
use crate::Painter;
use crate::assets::Assets;
use crate::math::{Rect, Vec2};
use std::any::Any;
use std::ops::Deref;

/// The picture of a node that is more than one image, such as a tile layer.
///
/// The scene keeps what `draw` gave until the drawable is [changed](NodeMut::drawable_mut), the
/// view leaves the area that was drawn, or a time given to [`Painter::redraw_at`] comes. Moving,
/// turning, scaling or fading the node draws nothing again.
pub trait Drawable: Any {
    /// A rectangle round all that it draws, in the node's coordinates; at most [`Rect::EVERYWHERE`].
    fn bounds(&self, assets: &Assets) -> Rect;

    /// Draws at least what lies in `area`, in the node's coordinates.
    fn draw(&self, area: Rect, painter: &mut Painter);

    /// Told when its node is given an [anchor](NodeMut::set_anchor), for drawables that have a box.
    fn set_anchor(&mut self, _anchor: Vec2) {}
}

impl<D: Drawable> Spawn for D {
    fn spawn(self, node: &mut NodeMut) {
        node.set_drawable(self);
    }
}

impl<S: Deref<Target = Scene>> NodeView<S> {
    /// Its drawable, if it has one of this type.
    pub fn drawable<D: Drawable>(&self) -> Option<&D> {
        (&**self.scene.drawables.get(self.slot)? as &dyn Any).downcast_ref()
    }
}

impl NodeMut<'_> {
    /// Shows a drawable, in place of whatever it drew.
    pub fn set_drawable(&mut self, mut drawable: impl Drawable) -> &mut Self {
        let anchor = self.scene.nodes.anchor.get(self.slot);
        if !anchor.is_nan() {
            drawable.set_anchor(anchor);
        }
        self.scene.nodes.change_traits(self.slot, change::CONTENT).image = DRAWABLE;
        self.scene.drawables.insert(self.slot, Box::new(drawable));
        self
    }

    /// Its drawable to change, if it has one of this type. The next frame draws it again.
    pub fn drawable_mut<D: Drawable>(&mut self) -> Option<&mut D> {
        let drawable = (&mut **self.scene.drawables.get_mut(self.slot)? as &mut dyn Any).downcast_mut()?;
        self.scene.nodes.change(self.slot, change::CONTENT);
        Some(drawable)
    }
}
