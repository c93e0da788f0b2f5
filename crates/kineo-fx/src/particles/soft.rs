//! Draws particles in software. `particle.vert` and `particle.frag` repeat it.

use super::birth::Birth;
use super::emitter::{Emitter, Look};
use super::looks::{Looks, extent};
use super::motion::motion;
use super::running::Particles;
use super::swarm::Swarm;
use crate::geometry::spoke;
use crate::render::{Band, Cpu, Eye, Paint, Picture, Placed, Point, Sampler, Sprites, premultiplied};
use glam::{Mat3, Vec4};
use kineo_core::math::{Affine2, Rect, Vec2, vec2};
use kineo_core::{Color, Filter};
use std::cell::RefCell;

/// A particle takes about as long as this many pixels.
const EFFORT: usize = 200;

#[derive(Default)]
struct Room {
    /// For each image of the emitter.
    pictures: Vec<Option<Picture>>,
    /// The pages that they lie on, or only `None` for particles with no image.
    pages: Vec<Option<u32>>,
}

/// One emitter in one frame. It holds nothing of the scene, so threads can share it.
struct Painter<'a> {
    emitter: &'a Emitter,
    looks: &'a Looks,
    swarm: &'a Swarm,
    now: u32,
    room: &'a Room,
    sprites: Sprites<'a>,
    filter: Filter,
    paint: Paint,
    plane: Mat3,
    eye: Eye,
    /// From its points to pixels, unless they are in perspective.
    flat: Option<Affine2>,
    pixels_per_unit: f32,
}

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
    let Particles { emitter, looks, swarm, .. } = particles;
    let room = cpu.shared(|_| RefCell::<Room>::default());
    let room = &mut *room.borrow_mut();
    room.pictures.clear();
    room.pages.clear();
    for picture in looks.images.iter().map(|&image| cpu.picture(image)) {
        let page = picture.map(|picture| Some(picture.texture));
        room.pages.extend(page.filter(|page| !room.pages.contains(page)));
        room.pictures.push(picture);
    }
    room.pages.extend(looks.images.is_empty().then_some(None));
    let painter = Painter {
        emitter,
        looks,
        swarm,
        now: particles.now(cpu.moment.lag),
        room,
        sprites: cpu.sprites(),
        filter: placed.node.filter(),
        paint: placed.paint(),
        plane: placed.plane,
        eye: placed.eye,
        flat: placed.affine(),
        pixels_per_unit: placed.pixels_per_unit(),
    };
    // A page at a time, which is the order that GL draws in.
    cpu.ready().in_bands(&|| swarm.len() * EFFORT, &|band| {
        painter.room.pages.iter().for_each(|&page| painter.draw_page(band, page));
    });
}

impl Painter<'_> {
    fn draw_page(&self, band: &mut Band, page: Option<u32>) {
        let Painter { emitter, looks, pixels_per_unit: pixels, .. } = *self;
        let (padding, seen) = (looks.padding(emitter.look), band.seen());
        let mut found: (usize, Option<(Sampler, Rect)>) = (usize::MAX, None);
        // The most pixels that a unit comes to, along each axis of the picture.
        let flat = self.flat.map(|flat| (flat, flat.matrix2.x_axis.abs() + flat.matrix2.y_axis.abs()));
        for birth in self.swarm.iter() {
            let Some(age) = birth.age_if_alive(self.now) else { continue };
            let mut shown = self.shown(birth, age);
            if padding.x > 0.0 {
                let (wanted, drawn) =
                    (shown.radii * pixels, (shown.radii * pixels).max(Vec2::splat(padding.x)));
                shown.color *= wanted.element_product() / drawn.element_product();
                shown.radii = (drawn + padding.y) / pixels;
            }
            if let Some((flat, stretch)) = flat {
                let (center, reach) =
                    (flat.transform_point2(shown.center), stretch * shown.radii.abs().element_sum() + 1.0);
                if !seen.overlaps(Rect { min: center - reach, max: center + reach }) {
                    continue;
                }
            }
            if emitter.streak.is_none() {
                shown.heading = spoke(birth.rotation + birth.spin * age);
            }
            let tint = self.paint.tint * shown.color * premultiplied(Color::from_bytes(birth.tint));
            let paint = self.sprites.pen.shade(&Paint { tint, ..self.paint });
            let whole = Rect { min: Vec2::NEG_ONE, max: Vec2::ONE };
            if let Some(page) = page {
                let place = if looks.animated { shown.share } else { birth.choice };
                let number = ((place * looks.images.len() as f32) as usize).min(looks.images.len() - 1);
                if found.0 != number {
                    found = (number, self.image(number, page));
                }
                if let Some((sampler, extent)) = &found.1 {
                    band.quad(&self.corners(&shown, *extent), Some(sampler), &paint);
                }
            } else if emitter.look == Look::Square {
                band.quad(&self.corners(&shown, whole), None, &paint);
            } else {
                let edge = (emitter.look == Look::Disc).then(|| shown.radii.min_element() * pixels);
                band.spot(&self.corners(&shown, whole), &paint, edge);
            }
        }
    }

    fn image(&self, number: usize, page: u32) -> Option<(Sampler<'_>, Rect)> {
        let picture = self.room.pictures[number].filter(|picture| picture.texture == page)?;
        Some((self.sprites.sampler(page, picture.rect, self.filter)?, extent(&picture)))
    }

    /// Less its own tint and spin, which wait until it is known to be seen.
    #[inline(always)]
    fn shown(&self, birth: &Birth, age: f32) -> Shown {
        let ((center, velocity), share) = (motion(self.emitter, birth, age), age / birth.life);
        let (color, scale) = self.looks.at(share);
        let radius = birth.size * scale / 2.0;
        let (heading, length) = match self.emitter.streak {
            Some(streak) => (velocity.normalize_or(Vec2::X), velocity.length() * streak),
            None => (Vec2::X, 0.0),
        };
        Shown { center, heading, radii: vec2(radius + length / 2.0, radius), color, share }
    }

    #[inline(always)]
    fn corners(&self, shown: &Shown, extent: Rect) -> [Point; 4] {
        let [a, b, c, d] = extent.corners();
        let corner = |reach: Vec2| {
            self.eye
                .project(self.plane * (shown.center + shown.heading.rotate(reach * shown.radii)).extend(1.0))
        };
        [corner(a), corner(b), corner(c), corner(d)]
    }
}
