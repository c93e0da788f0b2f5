//! The description of an effect.

use super::read;
use crate::geometry::Ramp;
use kineo_core::Color;
use kineo_core::math::Vec2;
use serde::Deserialize;
use std::f32::consts::TAU;
use std::ops::Range;

/// The most particles that one emitter can have at a time.
pub const MAX_PARTICLES: u32 = 1 << 20;
/// The longest that a particle can live, in seconds.
pub const MAX_LIFE: f32 = 3600.0;

/// How particles are born, move and look. Write one with `..Emitter::default()`, or read it from a
/// TOML or JSON asset with `assets.data`.
///
/// Each particle draws its own value from every range. Times are in seconds, and angles in radians,
/// clockwise from the right.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Emitter {
    /// Particles a second. The default is 0.
    pub rate: f32,
    /// Particles that are born all at once.
    pub bursts: Vec<Burst>,
    /// How long `rate` lasts. With none, the default, it never stops.
    pub duration: Option<f32>,
    /// Whether the rate and the bursts start again after each `duration`.
    pub repeat: bool,
    /// Where they are born.
    pub area: Area,
    /// Whether they move with their node after birth. By default they stay behind.
    pub local: bool,
    /// How long they last. The default is 1.
    #[serde(deserialize_with = "read::range")]
    pub life: Range<f32>,

    /// Units a second at birth. The default is 0.
    #[serde(deserialize_with = "read::range")]
    pub speed: Range<f32>,
    /// The middle of the directions that they leave in.
    pub direction: f32,
    /// The whole angle that they leave within. The default is a full turn.
    pub spread: f32,
    /// Whether `direction` counts from the line out through the place of birth, and not from the right.
    pub outward: bool,
    /// The share of the node's own velocity that they start with.
    pub inherit: f32,

    /// A steady acceleration in units a second squared, such as weight or wind.
    pub gravity: Vec2,
    /// Slows them: without other forces, a particle travels its speed divided by this.
    pub drag: f32,
    /// Curves their paths, in radians a second.
    pub swirl: f32,
    /// How far they wander from their paths, in units.
    pub turbulence: f32,
    /// How many times a second they wander back and forth. The default is 1.
    pub turbulence_rate: f32,

    /// What they look like when they have no image.
    pub look: Look,
    /// Their width in units; for an image, that of its longer side. The default is 8.
    #[serde(deserialize_with = "read::range")]
    pub size: Range<f32>,
    /// Multiplies the size, from birth to death.
    pub size_over_life: Ramp<f32>,
    /// Their colour from birth to death. By default, white fades away.
    #[serde(deserialize_with = "read::color_ramp")]
    pub color_over_life: Ramp<Color>,
    /// Each picks one of these, if there are any, to multiply its colour.
    #[serde(deserialize_with = "read::colors")]
    pub tints: Vec<Color>,
    /// Multiplies their colour, up to 64. Above 1 they feed a bloom. The default is 1.
    pub brightness: f32,
    /// From birth to death: at 0, the default, they cover what is behind them, and at 1 they add to it.
    pub additive: Ramp<f32>,
    /// How they are turned at birth.
    #[serde(deserialize_with = "read::range")]
    pub rotation: Range<f32>,
    /// Radians a second.
    #[serde(deserialize_with = "read::range")]
    pub spin: Range<f32>,
    /// Turns each along its velocity, in place of `rotation` and `spin`, and lengthens it by the
    /// distance that it covers in this time.
    pub streak: Option<f32>,
}

/// Particles that are born all at once.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Burst {
    /// When, from the emitter's start.
    #[serde(default)]
    pub time: f32,
    /// How many.
    pub count: u32,
}

/// Where particles are born, centred on their node.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Area {
    /// At its origin.
    Point,
    /// Anywhere within this radius.
    Circle(f32),
    /// At this distance.
    Ring(f32),
    /// Anywhere within this width and height. With one of them 0 it is a line.
    Rect(Vec2),
}

/// The shape of a particle that has no image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// A round blur, strongest in the middle.
    Glow,
    /// A circle with a smooth edge.
    Disc,
    /// A square with hard edges.
    Square,
}

impl Default for Emitter {
    fn default() -> Emitter {
        Emitter {
            rate: 0.0,
            bursts: Vec::new(),
            duration: None,
            repeat: false,
            area: Area::Point,
            local: false,
            life: 1.0..1.0,
            speed: 0.0..0.0,
            direction: 0.0,
            spread: TAU,
            outward: false,
            inherit: 0.0,
            gravity: Vec2::ZERO,
            drag: 0.0,
            swirl: 0.0,
            turbulence: 0.0,
            turbulence_rate: 1.0,
            look: Look::Glow,
            size: 8.0..8.0,
            size_over_life: 1.0.into(),
            color_over_life: [Color::WHITE, Color::TRANSPARENT].into(),
            tints: Vec::new(),
            brightness: 1.0,
            additive: 0.0.into(),
            rotation: 0.0..0.0,
            spin: 0.0..0.0,
            streak: None,
        }
    }
}

impl Emitter {
    /// Says what is wrong with it, if anything is. Reading one from an asset checks this too.
    pub fn check(&self) -> Result<(), &'static str> {
        let within = |range: &Range<f32>, low: f32, high: f32| {
            low <= range.start && range.start <= range.end && range.end <= high
        };
        let is_real = |value: f32| value.abs() <= 1e9;
        let is_range = |range: &Range<f32>| within(range, -1e9, 1e9);
        let is_amount = |value: f32| (0.0..=1e9).contains(&value);
        let extent = match self.area {
            Area::Point => Vec2::ZERO,
            Area::Circle(radius) | Area::Ring(radius) => Vec2::splat(radius),
            Area::Rect(size) => size,
        };
        let is_timely = |burst: &Burst| (0.0..=self.duration.unwrap_or(1e9)).contains(&burst.time);
        let rules = [
            (is_amount(self.rate), "`rate` must be 0 or more"),
            (
                self.duration.is_none_or(|time| (0.001..=1e9).contains(&time)),
                "`duration` must be 0.001 or more",
            ),
            (!self.repeat || self.duration.is_some(), "`repeat` needs a `duration`"),
            (self.bursts.iter().all(is_timely), "the times of `bursts` must lie from 0 to `duration`"),
            (is_amount(extent.x) && is_amount(extent.y), "the size of `area` must be 0 or more"),
            (within(&self.life, 0.001, MAX_LIFE), "`life` must rise, from 0.001 to at most 3,600"),
            (is_range(&self.speed), "`speed` must rise, from one finite number to another"),
            (is_real(self.direction) && is_real(self.inherit), "`direction` and `inherit` must be finite"),
            ((0.0..=TAU + 0.02).contains(&self.spread), "`spread` is in radians, from 0 to 6.283"),
            (is_real(self.gravity.x) && is_real(self.gravity.y), "`gravity` must be finite"),
            (is_amount(self.drag) && is_real(self.swirl), "`drag` must be 0 or more, and `swirl` finite"),
            (is_amount(self.turbulence), "`turbulence` must be 0 or more"),
            (is_amount(self.turbulence_rate), "`turbulence_rate` must be 0 or more"),
            (within(&self.size, 0.0, 1e9), "`size` must rise, from 0 or more"),
            (self.size_over_life.values().all(is_amount), "`size_over_life` must be 0 or more"),
            ((0.0..=64.0).contains(&self.brightness), "`brightness` must lie from 0 to 64"),
            (
                self.additive.values().all(|share| (0.0..=1.0).contains(&share)),
                "`additive` must lie from 0 to 1",
            ),
            (is_range(&self.rotation), "`rotation` must rise, from one finite number to another"),
            (is_range(&self.spin), "`spin` must rise, from one finite number to another"),
            (self.streak.is_none_or(is_amount), "`streak` must be 0 or more"),
            (
                self.crowd() <= MAX_PARTICLES as f32,
                "`rate` and `bursts` would keep over 1,048,576 particles alive",
            ),
        ];
        rules.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, reason)| Err(reason))
    }

    /// At most how many are born within one longest life.
    pub(super) fn crowd(&self) -> f32 {
        let (life, bursts) = (self.life.end, self.bursts.iter().map(|burst| burst.count as f32).sum::<f32>());
        match self.duration {
            Some(duration) if self.repeat => self.rate * life + bursts * (life / duration).ceil(),
            Some(duration) => self.rate * life.min(duration) + bursts,
            None => self.rate * life + bursts,
        }
    }
}
