//! Draws particles in software. `particle.vert` and `particle.frag` repeat it.

use super::birth::Birth;
use super::emitter::Look;
use super::looks::extent;
use super::motion::motion;
use super::running::Particles;
use crate::geometry::spoke;
use crate::render::{Cpu, Paint, Placed, Point, Sampler, premultiplied};
use glam::Vec4;
use kineo_core::Color;
use kineo_core::math::{Rect, Vec2, vec2};
use std::cell::RefCell;

/// Stands for the page of particles that have no image.
const NO_PAGE: u32 = u32::MAX;

/// A particle in one frame.
struct Shown {
    center: Vec2,
    heading: Vec2,
    radii: Vec2,
    color: Vec4,
    /// How much of its life has passed.
    share: f32,
}

pub(super) fn draw(cpu: &mut Cpu, placed: &Placed, particles: &Particles) {
    let pages = cpu.shared(|_| RefCell::<Vec<u32>>::default());
    let pages = &mut *pages.borrow_mut();
    pages.clear();
    // A page at a time, which is the order that GL draws in.
    for &image in &particles.looks.images {
        let page = cpu.image(image, placed.node.filter()).map(|(_, picture)| picture.texture);
        pages.extend(page.filter(|page| !pages.contains(page)));
    }
    pages.extend(particles.looks.images.is_empty().then_some(NO_PAGE));
    pages.iter().for_each(|&page| draw_page(cpu, placed, particles, page));
}

fn draw_page(cpu: &mut Cpu, placed: &Placed, particles: &Particles, page: u32) {
    let Particles { emitter, looks, swarm, .. } = particles;
    let (now, paint, filter) = (particles.now(cpu.moment.lag), placed.paint(), placed.node.filter());
    let (padding, pixels) = (looks.padding(emitter.look), placed.pixels_per_unit());
    let mut found: (usize, Option<(Sampler, Rect)>) = (usize::MAX, None);
    for birth in swarm.iter() {
        let Some(age) = birth.age_if_alive(now) else { continue };
        let mut shown = Shown::new(particles, birth, age);
        if padding.x > 0.0 {
            let (wanted, drawn) = (shown.radii * pixels, (shown.radii * pixels).max(Vec2::splat(padding.x)));
            shown.color *= wanted.element_product() / drawn.element_product();
            shown.radii = (drawn + padding.y) / pixels;
        }
        let paint = Paint { tint: paint.tint * shown.color, ..paint };
        let whole = Rect { min: Vec2::NEG_ONE, max: Vec2::ONE };
        if page != NO_PAGE {
            let place = if looks.animated { shown.share } else { birth.choice };
            let number = ((place * looks.images.len() as f32) as usize).min(looks.images.len() - 1);
            if found.0 != number {
                let image = cpu.image(looks.images[number], filter).filter(|image| image.1.texture == page);
                found = (number, image.map(|(sampler, picture)| (sampler, extent(&picture))));
            }
            if let Some((sampler, extent)) = &found.1 {
                cpu.quad(shown.corners(placed, *extent), Some(sampler), &paint);
            }
        } else if emitter.look == Look::Square {
            cpu.quad(shown.corners(placed, whole), None, &paint);
        } else {
            let edge = (emitter.look == Look::Disc).then(|| shown.radii.min_element() * pixels);
            super::spot::draw(cpu, &shown.corners(placed, whole), &paint, edge);
        }
    }
}

impl Shown {
    #[inline(always)]
    fn new(Particles { emitter, looks, .. }: &Particles, birth: &Birth, age: f32) -> Shown {
        let ((center, velocity), share) = (motion(emitter, birth, age), age / birth.life);
        let (color, scale) = looks.at(share);
        let radius = birth.size * scale / 2.0;
        let (heading, length) = match emitter.streak {
            Some(streak) => (velocity.normalize_or(Vec2::X), velocity.length() * streak),
            None => (spoke(birth.rotation + birth.spin * age), 0.0),
        };
        let color = color * premultiplied(Color::from_bytes(birth.tint));
        Shown { center, heading, radii: vec2(radius + length / 2.0, radius), color, share }
    }

    #[inline(always)]
    fn corners(&self, placed: &Placed, extent: Rect) -> [Point; 4] {
        let [a, b, c, d] = extent.corners();
        let corner = |reach: Vec2| placed.point(self.center + self.heading.rotate(reach * self.radii));
        [corner(a), corner(b), corner(c), corner(d)]
    }
}
