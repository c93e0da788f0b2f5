//! Descriptions of nodes that are not yet in a scene.

use super::storage::stretch;
use super::{Flip, LayerId, NodeId, NodeMut};
use crate::math::{Affine2, Mat2, Vec2, rotation, vec2};
use crate::{Color, Filter};
use kineo_pack::Image;

/// Something that [`Scene::add`](super::Scene::add) can make a node from. Implement it for a
/// game's own prefabs: `spawn` may add children and components.
pub trait Spawn {
    /// Fills in a new node.
    fn spawn(self, node: &mut NodeMut);
}

/// Draws nothing.
impl Spawn for () {
    fn spawn(self, _node: &mut NodeMut) {}
}

impl Spawn for Image {
    #[inline]
    fn spawn(self, node: &mut NodeMut) {
        node.set_image(self);
    }
}

/// A node to add: its content, and where and how it appears.
#[derive(Clone, Copy, Debug)]
#[must_use = "give it to `scene.add`"]
pub struct Node<C = ()> {
    pub(crate) content: C,
    pub(crate) settings: Settings,
}

/// A node that shows an image.
pub type Sprite = Node<Image>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    position: Vec2,
    rotation: f32,
    scale: Option<Vec2>,
    skew: Option<Vec2>,
    pub(crate) anchor: Option<Vec2>,
    flip: Flip,
    pub(crate) tint: Color,
    pub(crate) opacity: f32,
    pub(crate) visible: bool,
    pub(crate) filter: Option<Filter>,
    z: i32,
    layer: Option<LayerId>,
    parent: Option<NodeId>,
}

impl Settings {
    /// From the picture's own coordinates to its parent's.
    pub(crate) fn transform(&self) -> Affine2 {
        let stretch = stretch(self.scale.unwrap_or(Vec2::ONE), self.skew.unwrap_or_default());
        let basis = rotation(self.rotation) * stretch * Mat2::from_diagonal(self.flip.signs());
        Affine2::from_mat2_translation(basis, self.position)
    }
}

impl Node {
    /// A node that draws nothing, to group others.
    pub fn empty() -> Node {
        Node::new(())
    }
}

impl<C> Node<C> {
    /// A node at the origin with an [`Image`], an [`Animation`](super::Animation), a
    /// [`Drawable`](super::Drawable) or anything else that can be [spawned](Spawn).
    #[inline(always)]
    pub fn new(content: C) -> Self {
        let settings = Settings {
            position: Vec2::ZERO,
            rotation: 0.0,
            scale: None,
            skew: None,
            anchor: None,
            flip: Flip::None,
            tint: Color::WHITE,
            opacity: 1.0,
            visible: true,
            filter: None,
            z: 0,
            layer: None,
            parent: None,
        };
        Node { content, settings }
    }

    /// Places its origin, in its parent's coordinates.
    pub fn at(self, x: f32, y: f32) -> Self {
        self.position(vec2(x, y))
    }

    /// Like [`at`](Self::at), from a vector.
    pub fn position(mut self, position: Vec2) -> Self {
        self.settings.position = position;
        self
    }

    /// Turns it clockwise, in radians.
    pub fn rotation(mut self, angle: f32) -> Self {
        self.settings.rotation = angle;
        self
    }

    /// Scales it along its own axes.
    pub fn scale(mut self, x: f32, y: f32) -> Self {
        self.settings.scale = Some(vec2(x, y));
        self
    }

    /// Leans its y axis towards x, and its x axis towards y, in radians.
    pub fn skew(mut self, x: f32, y: f32) -> Self {
        self.settings.skew = Some(vec2(x, y));
        self
    }

    /// Chooses the point of its image that lies at its origin: `(0, 0)` is the top left and
    /// `(1, 1)` the bottom right. The default is the atlas frame's pivot, or else the centre.
    pub fn anchor(mut self, x: f32, y: f32) -> Self {
        self.settings.anchor = Some(vec2(x, y));
        self
    }

    /// Mirrors its picture.
    pub fn flip(mut self, flip: Flip) -> Self {
        self.settings.flip = flip;
        self
    }

    /// Multiplies its colours and its descendants'.
    pub fn tint(mut self, tint: Color) -> Self {
        self.settings.tint = tint;
        self
    }

    /// Fades it and its descendants.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.settings.opacity = opacity;
        self
    }

    /// Shows or hides it and its descendants.
    pub fn visible(mut self, visible: bool) -> Self {
        self.settings.visible = visible;
        self
    }

    /// Sets how its picture is sampled.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.settings.filter = Some(filter);
        self
    }

    /// Sets its place among its siblings: higher draws on top.
    pub fn z(mut self, z: i32) -> Self {
        self.settings.z = z;
        self
    }

    /// Puts it directly in a layer, with no parent.
    pub fn layer(mut self, layer: LayerId) -> Self {
        (self.settings.layer, self.settings.parent) = (Some(layer), None);
        self
    }

    /// Makes it a child of `parent`, in that node's layer.
    pub fn parent(mut self, parent: NodeId) -> Self {
        (self.settings.layer, self.settings.parent) = (None, Some(parent));
        self
    }
}

impl<C: Spawn> Spawn for Node<C> {
    // Inlined so that the settings a call leaves alone cost neither time nor bytes.
    #[inline(always)]
    #[track_caller]
    fn spawn(self, node: &mut NodeMut) {
        let settings = self.settings;
        settings.layer.map(|layer| node.set_layer(layer));
        if let Some(parent) = settings.parent {
            node.set_parent(parent);
        }
        node.set_position(settings.position);
        (settings.rotation != 0.0).then(|| node.set_rotation(settings.rotation));
        (settings.z != 0).then(|| node.set_z(settings.z));
        (settings.flip != Flip::None).then(|| node.set_flip(settings.flip));
        (!settings.visible).then(|| node.set_visible(false));
        (settings.tint != Color::WHITE).then(|| node.set_tint(settings.tint));
        (settings.opacity != 1.0).then(|| node.set_opacity(settings.opacity));
        settings.scale.map(|scale| node.set_scale(scale));
        settings.skew.map(|skew| node.set_skew(skew));
        settings.anchor.map(|anchor| node.set_anchor(anchor));
        settings.filter.map(|filter| node.set_filter(filter));
        self.content.spawn(node);
    }
}
