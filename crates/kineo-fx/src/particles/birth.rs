//! All that is kept of a particle. Where it is later follows from its age, so nothing is updated.

use super::emitter::{Area, Emitter};
use crate::geometry::spoke;
use bytemuck::{Pod, Zeroable};
use kineo_core::math::{Affine2, Vec2, atan2, vec2};
use kineo_core::{Color, Rng};
use std::f32::consts::TAU;
use std::ops::Range;

/// Time in these steps to a second wraps round, so it is as exact after a month as at the start.
pub(super) const STEPS: f32 = 65536.0;

pub(super) fn instant(seconds: f64) -> u32 {
    (seconds * f64::from(STEPS)) as i64 as u32
}

/// Three texels, as `particle.vert` reads them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Birth {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    pub(super) time: u32,
    pub(super) life: f32,
    pub(super) size: f32,
    /// With straight alpha.
    pub(super) tint: [u8; 4],
    pub(super) rotation: f32,
    pub(super) spin: f32,
    /// From 0 to 1: sets its turbulence apart from the others'.
    pub(super) phase: f32,
    /// From 0 to 1: chooses its image.
    pub(super) choice: f32,
}

/// Where an emitter is for a moment, and how it is turned and scaled.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) transform: Affine2,
    pub(super) velocity: Vec2,
    angle: f32,
    scale: f32,
}

impl Source {
    pub(super) fn new(transform: Affine2, velocity: Vec2) -> Source {
        let basis = transform.matrix2;
        Source {
            transform,
            velocity,
            angle: atan2(basis.x_axis.y, basis.x_axis.x),
            scale: basis.determinant().abs().sqrt(),
        }
    }
}

impl Birth {
    pub(super) fn new(emitter: &Emitter, source: &Source, time: u32, rng: &mut Rng) -> Birth {
        let (place, bearing) = match emitter.area {
            Area::Point => (Vec2::ZERO, None),
            Area::Rect(size) => (size * vec2(rng.range(-0.5..0.5), rng.range(-0.5..0.5)), None),
            Area::Ring(radius) | Area::Circle(radius) => {
                let bearing = spoke(rng.range(0.0..TAU));
                let is_ring = matches!(emitter.area, Area::Ring(_));
                (bearing * radius * if is_ring { 1.0 } else { rng.range(0.0..1.0).sqrt() }, Some(bearing))
            }
        };
        let mut heading = spoke(emitter.direction + emitter.spread * rng.range(-0.5..0.5));
        if emitter.outward {
            heading = bearing.unwrap_or_else(|| place.normalize_or(Vec2::X)).rotate(heading);
        }
        let tint = rng.pick(&emitter.tints).unwrap_or(&Color::WHITE).to_bytes();
        let mut draw =
            |range: &Range<f32>| if range.is_empty() { range.start } else { rng.range(range.clone()) };
        Birth {
            position: source.transform.transform_point2(place),
            velocity: source.transform.matrix2 * heading * draw(&emitter.speed)
                + source.velocity * emitter.inherit,
            time,
            life: draw(&emitter.life),
            size: draw(&emitter.size) * source.scale,
            tint,
            rotation: draw(&emitter.rotation) + source.angle,
            spin: draw(&emitter.spin),
            phase: draw(&(0.0..1.0)),
            choice: draw(&(0.0..1.0)),
        }
    }

    /// In seconds; negative before it is born.
    #[inline(always)]
    pub(super) fn age(&self, now: u32) -> f32 {
        now.wrapping_sub(self.time) as i32 as f32 * (1.0 / STEPS)
    }

    #[inline(always)]
    pub(super) fn age_if_alive(&self, now: u32) -> Option<f32> {
        Some(self.age(now)).filter(|age| (0.0..self.life).contains(age))
    }
}
