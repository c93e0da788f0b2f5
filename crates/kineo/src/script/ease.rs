//! The curves of tweens. They give the same bits on every target.

use crate::math::{cos, pow, sin};
use std::f32::consts::{FRAC_PI_2, TAU};

/// How a tween's pace varies: a function from the share of its time to the share of its way.
///
/// `IN` curves start slowly, `OUT` curves end slowly, and `IN_OUT` curves do both.
#[derive(Clone, Copy, Debug)]
pub struct Ease(pub fn(f32) -> f32);

macro_rules! curves {
    ($($doc:literal $in:ident $out:ident $both:ident = $curve:expr;)*) => {
        impl Ease {$(
            #[doc = concat!($doc, ", at the start.")]
            pub const $in: Ease = Ease($curve);
            #[doc = concat!($doc, ", at the end.")]
            pub const $out: Ease = Ease(|t| 1.0 - (Ease::$in.0)(1.0 - t));
            #[doc = concat!($doc, ", at both ends.")]
            pub const $both: Ease = Ease(|t| {
                if t < 0.5 { (Ease::$in.0)(2.0 * t) / 2.0 } else { 1.0 - (Ease::$in.0)(2.0 - 2.0 * t) / 2.0 }
            });
        )*}
    };
}

curves! {
    "A quarter of a wave" IN_SINE OUT_SINE IN_OUT_SINE = |t| 1.0 - cos(t * FRAC_PI_2);
    "The square" IN_QUAD OUT_QUAD IN_OUT_QUAD = |t| t * t;
    "The cube" IN_CUBIC OUT_CUBIC IN_OUT_CUBIC = |t| t * t * t;
    "The fourth power" IN_QUART OUT_QUART IN_OUT_QUART = |t| t * t * t * t;
    "The fifth power" IN_QUINT OUT_QUINT IN_OUT_QUINT = |t| t * t * t * t * t;
    "Ten doublings" IN_EXPO OUT_EXPO IN_OUT_EXPO = |t| (pow(2.0, 10.0 * t) - 1.0) / 1023.0;
    "A quarter of a circle" IN_CIRC OUT_CIRC IN_OUT_CIRC = |t| 1.0 - (1.0 - t * t).sqrt();
    "Overshoots by a tenth" IN_BACK OUT_BACK IN_OUT_BACK = |t| t * t * (2.70158 * t - 1.70158);
    "Swings like a spring" IN_ELASTIC OUT_ELASTIC IN_OUT_ELASTIC =
        |t| (Ease::IN_EXPO.0)(t) * sin((t - 1.0) * (TAU / 0.3) + FRAC_PI_2);
    "Bounces three times" IN_BOUNCE OUT_BOUNCE IN_OUT_BOUNCE = bounce;
}

/// Parabolas of one curvature, each twice as wide as the one before; the last stops at its top.
fn bounce(t: f32) -> f32 {
    let arc = |middle: f32, half: f32| half * half - (2.75 * t - middle) * (2.75 * t - middle);
    arc(0.125, 0.125).max(arc(0.5, 0.25)).max(arc(1.25, 0.5)).max(arc(2.75, 1.0))
}

impl Ease {
    /// An even pace.
    pub const LINEAR: Ease = Ease(|t| t);

    /// The share of the way at a share of the time: exactly 0 up to 0, and exactly 1 from 1.
    #[inline]
    pub fn at(self, time: f32) -> f32 {
        if time >= 1.0 {
            1.0
        } else if time > 0.0 {
            self.0(time)
        } else {
            0.0
        }
    }
}
