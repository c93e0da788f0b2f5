use super::convex::Convex;
use super::numbers::shifted;
use super::{Shape, TileShapes};
use kineo_core::math::{Rect, Vec2, vec2};
use kineo_core::scene::NodeId;

/// A handle to a body. After the body is removed it is refused, even if its memory is reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    pub(super) slot: u32,
    pub(super) generation: u32,
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyKind {
    /// Nothing. It costs a step no time until something comes near.
    Fixed,
    /// Its own velocity, through anything. It pushes dynamic bodies and carries characters.
    Kinematic,
    /// Velocity, gravity and collisions.
    Dynamic,
    /// [`World::move_and_slide`](super::World::move_and_slide). Dynamic bodies cannot push it.
    Character,
}

/// A shape in a [`World`](super::World). Any field can be changed at any time, through `world[id]`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// The origin of its shape. Setting it is a jump, which meets nothing on the way.
    pub position: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// Its outline.
    pub shape: Shape,
    /// Takes the place of `shape`, and makes the body fixed.
    pub tiles: Option<Box<TileShapes>>,
    /// Above 0. Only the ratios between bodies matter. The default is 1.
    pub mass: f32,
    /// The share of its speed that it keeps in a rebound, from 0 to 1. The larger of two counts.
    pub bounce: f32,
    /// How hard it grips: 0, the default, is ice, and 1 holds on a 45° slope. The larger of two counts.
    pub friction: f32,
    /// How quickly a dynamic body slows down. At 1 it loses about 63% of its speed in a second.
    pub damping: f32,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// A bit for each layer that it is in. The default is 1.
    pub layers: u32,
    /// The layers that it meets; by default all. Each of two bodies must be in the other's mask.
    pub mask: u32,
    /// It reports what it overlaps, and neither stops anything nor is stopped.
    pub sensor: bool,
    /// It stops only what comes from above.
    pub one_way: bool,
    /// The node that [`World::place_nodes`](super::World::place_nodes) moves to its position.
    pub node: Option<NodeId>,
    /// For the game's own use.
    pub tag: u32,
}

impl Body {
    /// At the origin, and at rest.
    pub fn new(kind: BodyKind, shape: impl Into<Shape>) -> Body {
        Body {
            kind,
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            shape: shape.into(),
            tiles: None,
            mass: 1.0,
            bounce: 0.0,
            friction: 0.0,
            damping: 0.0,
            gravity_scale: 1.0,
            layers: 1,
            mask: u32::MAX,
            sensor: false,
            one_way: false,
            node: None,
            tag: 0,
        }
    }

    /// A wall: see [`BodyKind::Fixed`].
    pub fn fixed(shape: impl Into<Shape>) -> Body {
        Body::new(BodyKind::Fixed, shape)
    }

    /// A lift or a paddle: see [`BodyKind::Kinematic`].
    pub fn kinematic(shape: impl Into<Shape>) -> Body {
        Body::new(BodyKind::Kinematic, shape)
    }

    /// A ball, a crate or a bullet: see [`BodyKind::Dynamic`].
    pub fn dynamic(shape: impl Into<Shape>) -> Body {
        Body::new(BodyKind::Dynamic, shape)
    }

    /// Something that walks: see [`BodyKind::Character`].
    pub fn character(shape: impl Into<Shape>) -> Body {
        Body::new(BodyKind::Character, shape)
    }

    /// A fixed tile map, whose origin is the body's position.
    pub fn tiles(tiles: TileShapes) -> Body {
        Body { tiles: Some(Box::new(tiles)), ..Body::fixed(Shape::default()) }
    }

    /// Sets its position.
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Body {
        self.position(vec2(x, y))
    }

    /// Makes it a [sensor](#structfield.sensor).
    #[must_use]
    pub fn sensor(self) -> Body {
        Body { sensor: true, ..self }
    }

    /// Makes it [one-way](#structfield.one_way).
    #[must_use]
    pub fn one_way(self) -> Body {
        Body { one_way: true, ..self }
    }

    /// Sets the [node](#structfield.node) that follows it.
    #[must_use]
    pub fn node(self, node: NodeId) -> Body {
        Body { node: Some(node), ..self }
    }

    /// Changes its velocity as a blow would: less if it is heavy.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        self.velocity += impulse / self.mass;
    }

    /// An upright rectangle round it, in the world.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match &self.tiles {
            Some(tiles) => shifted(tiles.bounds(), self.position),
            None => self.placed().bounds(),
        }
    }

    #[inline(always)]
    pub(super) fn placed(&self) -> Convex<'_> {
        self.shape.at(self.position)
    }

    #[inline(always)]
    pub(super) fn is_fixed(&self) -> bool {
        self.kind == BodyKind::Fixed || self.tiles.is_some()
    }

    /// Whether collisions change its course.
    #[inline(always)]
    pub(super) fn yields(&self) -> bool {
        self.kind == BodyKind::Dynamic && !self.sensor
    }

    /// A number that is not finite would spread to everything that the body touches.
    #[inline]
    pub(super) fn check(&self, bounds: Rect) {
        let within = |vector: Vec2| vector.abs().cmplt(Vec2::splat(1e15)).all();
        assert!(within(bounds.min) && within(bounds.max), "a body's position must be finite, and below 1e15");
        assert!(within(self.velocity), "a body's velocity must be finite, and below 1e15");
        assert!(self.mass > 0.0 && self.mass.is_finite(), "a body's mass must be finite, and above 0");
        let sound = |value: f32| (0.0..1e15).contains(&value);
        assert!(
            sound(self.bounce) && sound(self.friction) && sound(self.damping),
            "a body's bounce, friction and damping must be finite, and not negative"
        );
    }
}

macro_rules! setters {
    ($($field:ident: $type:ty),*) => {
        impl Body {$(
            #[doc = concat!("Sets its [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
            #[must_use]
            pub fn $field(self, $field: $type) -> Body {
                Body { $field, ..self }
            }
        )*}
    };
}

setters!(position: Vec2, velocity: Vec2, mass: f32, bounce: f32, friction: f32, damping: f32);
setters!(gravity_scale: f32, layers: u32, mask: u32, tag: u32);
