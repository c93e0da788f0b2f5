//! Draws particles on GL. A frame uploads the births since the last one, and the time.

use super::looks::{AGES, extent};
use super::running::Particles;
use crate::geometry::{PAGE_UNIT, TABLE, TABLE_UNIT, Table};
use crate::render::glsl::{FIGURE_VERTEX, FINISH};
use crate::render::{Gpu, Placed, Program, UniformLocation};
use kineo_core::Filter;
use kineo_core::frame::NEAREST_BIAS;
use kineo_core::math::Rect;
use std::cell::RefCell;

/// The texels of a birth, and of an image.
const TEXELS: usize = 3;

struct Shader {
    program: Program,
    settings: UniformLocation,
    style: UniformLocation,
}

impl Shader {
    fn new(gpu: &mut Gpu) -> Shader {
        let vertex = [FIGURE_VERTEX, TABLE, kineo_gl::compact!(include_str!("particle.vert"))];
        let program =
            gpu.own_program(&vertex, &[FINISH, kineo_gl::compact!(include_str!("particle.frag"))], &[]);
        gpu.activate(&program);
        gpu.gl().set_integers(&gpu.uniform(&program, "table"), &[TABLE_UNIT as i32]);
        gpu.gl().set_integers(&gpu.uniform(&program, "page"), &[PAGE_UNIT as i32]);
        Shader { settings: gpu.uniform(&program, "settings"), style: gpu.uniform(&program, "style"), program }
    }
}

/// The GPU's copy of one emitter's ramps, images and ring of births.
#[derive(Default)]
struct Mirror {
    table: Table,
    capacity: usize,
    /// The number of the first birth that it lacks.
    next: u64,
    /// For each image: its texels in its page, its extent, and its page.
    images: Vec<[[f32; 4]; TEXELS]>,
    /// The first image on each page.
    pages: Vec<usize>,
}

impl Mirror {
    /// Returns the texel at which the ring starts.
    fn update(&mut self, gpu: &mut Gpu, Particles { looks, swarm, .. }: &Particles) -> usize {
        let ring = AGES + TEXELS * looks.images.len();
        let mut stale = self.capacity != swarm.ring.len();
        if stale {
            self.table.reserve(gpu, ring + TEXELS * swarm.ring.len());
            self.table.write(gpu, 0, &looks.ages);
            (self.capacity, self.next) = (swarm.ring.len(), 0);
        }
        for places in swarm.places_from(std::mem::replace(&mut self.next, swarm.held.end)) {
            self.table.write(gpu, ring + TEXELS * places.start, &swarm.ring[places]);
        }

        self.images.resize(looks.images.len(), [[0.0; 4]; TEXELS]);
        self.pages.clear();
        for (number, &image) in looks.images.iter().enumerate() {
            // A transparent image is on no page.
            let row = gpu.picture(image).map_or([[-1.0; 4]; TEXELS], |picture| {
                let (Rect { min, max }, page) = (extent(&picture), [picture.texture as f32, 0.0, 0.0, 0.0]);
                [picture.rect.map(|texels| texels as f32), [min.x, min.y, max.x, max.y], page]
            });
            stale |= std::mem::replace(&mut self.images[number], row) != row;
            if self.pages.iter().all(|&first| self.images[first][2] != row[2]) {
                self.pages.push(number);
            }
        }
        if stale {
            self.table.write(gpu, AGES, &self.images);
        }
        ring
    }
}

pub(super) fn draw(gpu: &mut Gpu, placed: &Placed, particles: &Particles) {
    let Particles { emitter, looks, swarm, key, .. } = particles;
    let (shader, mirror) = (gpu.shared(Shader::new), gpu.cached(key, |_| RefCell::<Mirror>::default()));
    let mirror = &mut *mirror.borrow_mut();
    let (ring, now) = (mirror.update(gpu, particles), particles.now(gpu.moment.lag));
    mirror.table.bind(gpu, TABLE_UNIT);
    gpu.activate(&shader.program);

    let (padding, filter) = (looks.padding(emitter.look), placed.node.filter());
    let streak = emitter.streak.unwrap_or(-1.0);
    let draw_page = |gpu: &mut Gpu, page: f32, style: [f32; 4]| {
        let settings = [
            [emitter.gravity.x, emitter.gravity.y, -emitter.drag, emitter.swirl],
            [emitter.turbulence, emitter.turbulence_rate, streak, placed.pixels_per_unit()],
            [(now >> 16) as f32, (now & 0xffff) as f32, ring as f32, (swarm.ring.len() - 1) as f32],
            [swarm.place(swarm.held.start) as f32, looks.images.len() as f32, looks.animated.into(), page],
            [padding.x, padding.y, 0.0, 0.0],
        ];
        gpu.gl().set_vectors(&shader.settings, settings.as_flattened());
        gpu.gl().set_vectors(&shader.style, &style);
        gpu.triangles(&shader.program, Some(placed), None, 0..6 * swarm.len() as u32, 1);
    };
    if looks.images.is_empty() {
        draw_page(gpu, 0.0, [0.0, 0.0, 0.0, 1.0 + f32::from(emitter.look as u8)]);
    }
    for &first in &mirror.pages {
        let Some(picture) = gpu.bind_image(PAGE_UNIT, looks.images[first], filter) else { continue };
        let texel = 1.0 / picture.page.as_vec2();
        let bias = if filter == Filter::Nearest { NEAREST_BIAS } else { 0.0 };
        draw_page(gpu, mirror.images[first][2][0], [texel.x, texel.y, bias, 0.0]);
    }
}
