//! Reading and changing one node's own properties.

use super::storage::{DRAWABLE, NO_IMAGE, change};
use super::{LayerId, NodeId, Scene};
use crate::collections::{bit, lane};
use crate::math::{Vec2, vec2};
use crate::{Color, Filter};
use kineo_pack::Image;
use std::ops::Deref;

/// A live node, borrowed from its scene: see [`NodeRef`] and [`NodeMut`].
#[derive(Clone, Copy)]
pub struct NodeView<S> {
    pub(crate) scene: S,
    pub(crate) slot: u32,
}

/// A node to read, from [`Scene::peek`].
pub type NodeRef<'a> = NodeView<&'a Scene>;
/// A node to read and change, from [`Scene::node`]. Every setter takes constant time.
pub type NodeMut<'a> = NodeView<&'a mut Scene>;

/// Mirrors a node's own picture about its anchor. Unlike a negative scale, it leaves children alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flip {
    /// As drawn.
    #[default]
    None,
    /// Left and right swapped.
    X,
    /// Upside down.
    Y,
    /// Both.
    Both,
}

impl Flip {
    /// Mirrored along each axis that is true.
    pub const fn new(x: bool, y: bool) -> Flip {
        [Flip::None, Flip::X, Flip::Y, Flip::Both][x as usize + 2 * y as usize]
    }

    #[inline]
    pub(crate) fn signs(self) -> Vec2 {
        vec2(1.0 - f32::from(self as u8 & 1) * 2.0, 1.0 - f32::from(self as u8 & 2))
    }
}

impl<S: Deref<Target = Scene>> NodeView<S> {
    /// Its handle.
    pub fn id(&self) -> NodeId {
        self.scene.id(self.slot)
    }

    /// The scene that it is in.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Its origin, in its parent's coordinates.
    #[inline(always)]
    pub fn position(&self) -> Vec2 {
        self.scene.nodes.position(self.slot)
    }

    /// Its clockwise rotation in radians.
    #[inline(always)]
    pub fn rotation(&self) -> f32 {
        self.scene.nodes.rotation[self.slot as usize]
    }

    /// Its scale along its own axes.
    pub fn scale(&self) -> Vec2 {
        self.scene.nodes.scale.get(self.slot)
    }

    /// How far its y axis leans towards x, and its x axis towards y, in radians.
    pub fn skew(&self) -> Vec2 {
        self.scene.nodes.skew.get(self.slot)
    }

    /// The point of its image that lies at its origin, as fractions of the untrimmed size.
    /// Unless it was set, this is the atlas frame's pivot or else the centre.
    pub fn anchor(&self) -> Vec2 {
        let anchor = self.scene.nodes.anchor.get(self.slot);
        let pivot = || self.image().map_or([0.5; 2], |image| self.scene.assets.library().image(image).pivot);
        if anchor.is_nan() { pivot().into() } else { anchor }
    }

    /// How its picture is mirrored.
    pub fn flip(&self) -> Flip {
        self.scene.nodes.traits(self.slot).flip
    }

    /// What its colours and its descendants' are multiplied by, to 8 bits a channel.
    pub fn tint(&self) -> Color {
        Color::from_bytes(self.scene.nodes.tint[self.slot as usize].to_le_bytes())
    }

    /// Its own opacity, which its ancestors' multiply.
    pub fn opacity(&self) -> f32 {
        self.scene.nodes.opacity[self.slot as usize]
    }

    /// Its own visibility. A hidden ancestor hides it too.
    pub fn visible(&self) -> bool {
        self.scene.nodes.traits(self.slot).visible
    }

    /// Its place among its siblings: higher draws on top.
    pub fn z(&self) -> i32 {
        self.scene.nodes.z.get(self.slot)
    }

    /// The layer that it draws in.
    pub fn layer(&self) -> LayerId {
        self.scene.nodes.traits(self.slot).layer
    }

    /// How its picture is sampled.
    pub fn filter(&self) -> Filter {
        self.scene.nodes.traits(self.slot).filter.unwrap_or(self.scene.filter)
    }

    /// The image that it shows, if it is a sprite.
    pub fn image(&self) -> Option<Image> {
        Some(Image(self.scene.nodes.traits(self.slot).image)).filter(|image| image.0 < DRAWABLE)
    }
}

impl NodeMut<'_> {
    /// The scene that it is in, for the engine's own crates. The node must not be removed through it.
    #[doc(hidden)]
    pub fn scene_mut(&mut self) -> &mut Scene {
        self.scene
    }

    /// Moves its origin, in its parent's coordinates.
    #[inline(always)]
    pub fn set_position(&mut self, position: Vec2) -> &mut Self {
        self.scene.nodes.change(self.slot, change::POSITION).position[lane(self.slot)] = position;
        self
    }

    /// Adds to its position.
    #[inline(always)]
    pub fn translate(&mut self, offset: Vec2) -> &mut Self {
        self.scene.nodes.change(self.slot, change::POSITION).position[lane(self.slot)] += offset;
        self
    }

    /// Moves it, and shows it there at once instead of gliding there between ticks.
    pub fn teleport(&mut self, position: Vec2) -> &mut Self {
        let block = self.scene.nodes.change(self.slot, change::POSITION);
        (block.jumping, block.clearance) = (block.jumping | bit(self.slot), f32::INFINITY);
        self.set_position(position)
    }

    /// Sets its clockwise rotation in radians.
    #[inline(always)]
    pub fn set_rotation(&mut self, angle: f32) -> &mut Self {
        self.scene.nodes.rotation[self.slot as usize] = angle;
        self.scene.nodes.change(self.slot, change::ROTATION);
        self
    }

    /// Adds to its rotation.
    #[inline(always)]
    pub fn rotate(&mut self, angle: f32) -> &mut Self {
        self.scene.nodes.rotation[self.slot as usize] += angle;
        self.scene.nodes.change(self.slot, change::ROTATION);
        self
    }

    /// Sets its scale. A negative one mirrors it and its children.
    #[inline]
    pub fn set_scale(&mut self, scale: Vec2) -> &mut Self {
        if scale != self.scale() {
            self.scene.nodes.change(self.slot, change::SHAPE);
            *self.scene.nodes.scale.at(self.slot) = scale;
        }
        self
    }

    /// Sets its [`skew`](Self::skew).
    pub fn set_skew(&mut self, skew: Vec2) -> &mut Self {
        self.scene.nodes.change(self.slot, change::SHAPE);
        *self.scene.nodes.skew.at(self.slot) = skew;
        self
    }

    /// Sets its [`anchor`](Self::anchor): `(0, 0)` is the image's top left and `(1, 1)` its bottom right.
    pub fn set_anchor(&mut self, anchor: Vec2) -> &mut Self {
        self.scene.nodes.change(self.slot, change::CONTENT);
        *self.scene.nodes.anchor.at(self.slot) = anchor;
        if let Some(drawable) = self.scene.drawables.get_mut(self.slot) {
            drawable.set_anchor(anchor);
        }
        self
    }

    /// Mirrors its picture.
    #[inline]
    pub fn set_flip(&mut self, flip: Flip) -> &mut Self {
        if flip != self.flip() {
            self.scene.nodes.change_traits(self.slot, change::SHAPE).flip = flip;
        }
        self
    }

    /// Multiplies its colours and its descendants'.
    #[inline]
    pub fn set_tint(&mut self, tint: Color) -> &mut Self {
        self.scene.nodes.tint[self.slot as usize] = tint.packed();
        self.scene.nodes.change(self.slot, change::COLOR);
        self
    }

    /// Fades it and its descendants, from 0 to 1.
    #[inline(always)]
    pub fn set_opacity(&mut self, opacity: f32) -> &mut Self {
        self.scene.nodes.opacity[self.slot as usize] = opacity;
        self.scene.nodes.change(self.slot, change::COLOR);
        self
    }

    /// Shows or hides it and its descendants.
    #[inline]
    pub fn set_visible(&mut self, visible: bool) -> &mut Self {
        if visible != self.visible() {
            self.scene.nodes.change_traits(self.slot, change::SHAPE).visible = visible;
        }
        self
    }

    /// Sets its place among its siblings. A child with negative z draws behind its parent.
    #[inline]
    pub fn set_z(&mut self, z: i32) -> &mut Self {
        if z != self.z() {
            self.scene.nodes.change(self.slot, change::ORDER);
            *self.scene.nodes.z.at(self.slot) = z;
        }
        self
    }

    /// Draws its children of equal z in order of their y in the world, lowest on screen on top.
    pub fn set_sort_by_y(&mut self, sort: bool) -> &mut Self {
        self.scene.sorts_children |= sort;
        self.scene.nodes.change(self.slot, change::ORDER);
        *self.scene.nodes.sorts_children.at(self.slot) = sort;
        self
    }

    /// Sets how its picture is sampled.
    pub fn set_filter(&mut self, filter: Filter) -> &mut Self {
        self.scene.nodes.change_traits(self.slot, change::CONTENT).filter = Some(filter);
        self
    }

    /// Shows an image, in place of whatever it drew.
    #[inline]
    pub fn set_image(&mut self, image: Image) -> &mut Self {
        self.replace_image(image.0)
    }

    /// Makes it draw nothing of its own.
    pub fn remove_picture(&mut self) -> &mut Self {
        self.replace_image(NO_IMAGE)
    }

    #[inline]
    fn replace_image(&mut self, image: u32) -> &mut Self {
        let before = self.scene.nodes.traits(self.slot).image;
        if before != image {
            self.scene.nodes.change_traits(self.slot, change::CONTENT).image = image;
        }
        if before == DRAWABLE {
            self.scene.drawables.remove(self.slot);
        }
        self
    }
}
