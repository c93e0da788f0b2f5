//! Draws with a material on GL.

use super::program::{self, ENGINE_VECTORS, Host};
use super::report::Reports;
use super::{Edges, Material, bindings, lookup};
use crate::render::{Backend, Buffer, Format, Gpu, Program, Scope, Target, Texture};
use kineo_core::Filter;
use kineo_core::assets::RELOADS;
use kineo_core::math::{UVec2, Vec2};
use kineo_pack::shader::{Purpose, ShaderData};
use kineo_pack::{Image, Shader};
use std::cell::RefCell;
use std::rc::Rc;

/// The programs that a context has built. Materials with the same shader share them.
#[derive(Default)]
struct Programs(RefCell<Vec<Built>>);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Quads,
    Pass,
}

struct Built {
    /// What it is for: a shader, with this many images set.
    name: (Shader, Kind, usize),
    revision: u32,
    program: Rc<Program>,
}

/// A material's uniforms on the GPU, and their words.
struct Block(Buffer, RefCell<Vec<u32>>);

/// What a material's programs read.
struct Bound {
    shader: Shader,
    data: Rc<ShaderData>,
    block: Rc<Block>,
    images: Vec<Image>,
    filter: Filter,
}

pub(super) fn draw_nodes(material: &Material, gpu: &mut Gpu, scope: &Scope) {
    let bound = Rc::new(Bound::new(material, gpu, scope.placed.node.filter()));
    let (quads, trims) =
        (bound.built(gpu, Kind::Quads, &program::QUADS, |built| built.program.clone()), trims(gpu));
    let bind = move |gpu: &mut Gpu| {
        bound.bind(gpu);
        gpu.bind(lookup::UNIT, &trims, Filter::Nearest);
    };
    bindings::hold(gpu, Rc::new(bind), &mut |gpu| {
        gpu.with_quad_program(&quads, |gpu| gpu.draw(scope));
    });
}

pub(super) fn draw_pass(material: &Material, gpu: &mut Gpu, input: &Target) {
    let bound = Bound::new(material, gpu, gpu.scene.filter());
    let program = bound.built(gpu, Kind::Pass, &program::PASSES, |built| built.program.clone());
    bound.bind(gpu);
    // Where the shader discards, the picture would otherwise be left from an older frame.
    if bound.data.fragment.contains("discard") || bound.data.vertex.is_some() {
        gpu.clear(glam::Vec4::ZERO);
    }
    gpu.cover(&program, input);
    bindings::restore(gpu);
}

impl Bound {
    /// Brings the material's block up to date.
    fn new(material: &Material, gpu: &mut Gpu, filter: Filter) -> Bound {
        let (data, mut images) = (material.data().clone(), Vec::new());
        let mut words = data.defaults.clone();
        for slot in &data.slots {
            let mut write = |values: &[u32]| {
                slot.words.iter().zip(values).for_each(|(&word, &value)| words[usize::from(word)] = value);
            };
            match (slot.purpose, material.value(slot)) {
                (Purpose::Samplers, Some(given)) => {
                    write(&[1, 2, 3, 4, 5, 6, 7, 8][images.len()..][..given.len()]);
                    images.extend(given.iter().map(|&image| Image(image)));
                }
                (_, Some(given)) => write(given),
                (Purpose::Time, None) => write(&[(gpu.moment.elapsed as f32).to_bits()]),
                (Purpose::Resolution, None) => {
                    write(&gpu.size().as_vec2().extend(1.0).to_array().map(f32::to_bits))
                }
                (Purpose::Output(number), None) if material.output == Some(slot.key) => {
                    write(&[number.into()])
                }
                _ => {}
            }
        }

        let mut engine = [[0.0; 4]; ENGINE_VECTORS];
        let edges = |edges: Edges| f32::from(edges as u8);
        engine[0] = [0.0, 0.0, material.edges.map_or(-1.0, edges), material.edges.map_or(0.0, edges)];
        for (vectors, &image) in engine[1..].chunks_exact_mut(2).zip(&images) {
            let picture = gpu.picture(image);
            let (offset, size) =
                picture.map_or((Vec2::ZERO, material.assets.size(image)), |it| (it.offset, it.size));
            vectors[0] = picture.map_or([0.0; 4], |picture| picture.rect.map(|texels| texels as f32));
            vectors[1] = [offset.x, offset.y, size.x, size.y];
        }
        words.extend_from_slice(bytemuck::must_cast_slice(&engine));

        let block = gpu.cached(&material.key, |gpu| Block(gpu.buffer(&[]), RefCell::default()));
        if *block.1.borrow() != words {
            gpu.write_buffer(&block.0, bytemuck::must_cast_slice(&words));
            block.1.replace(words);
        }
        Bound { shader: material.shader, data, block, images, filter: material.filter.unwrap_or(filter) }
    }

    fn bind(&self, gpu: &mut Gpu) {
        struct Blank(Texture);
        gpu.bind_uniforms(&self.block.0);
        for (unit, &image) in (bindings::FIRST..).zip(&self.images) {
            if gpu.bind_image(unit, image, self.filter).is_none() {
                let blank = gpu.shared(|gpu| Blank(gpu.texture(UVec2::ONE, Format::Rgba8)));
                gpu.write_texture(&blank.0, [0, 0, 1, 1], &[0]);
                gpu.bind(unit, &blank.0, self.filter);
            }
        }
    }

    /// Reads the program for a kind of drawing, which is built on first use.
    fn built<T>(&self, gpu: &mut Gpu, kind: Kind, host: &Host, read: fn(&Built) -> T) -> T {
        let programs = gpu.shared(|_| Programs::default());
        let programs = &mut *programs.0.borrow_mut();
        let (name, revision) =
            ((self.shader, kind, self.images.len()), gpu.scene.assets().revision(self.shader.0));
        if RELOADS {
            programs.retain(|built| built.name.0 != self.shader || built.revision == revision);
        }
        if let Some(built) = programs.iter().find(|built| built.name == name) {
            return read(built);
        }
        let program =
            Rc::new(program::build(gpu, host, &self.data, name.2).unwrap_or_else(|(log, pattern)| {
                let message = ["the driver refused the shader ", &self.data.name, ": ", &log];
                gpu.shared(|_| Reports::default()).once(self.shader, revision, &message);
                pattern
            }));
        programs.push(Built { name, revision, program });
        read(&programs[programs.len() - 1])
    }
}

/// Where each trimmed or divided image's parts lie in it.
fn trims(gpu: &mut Gpu) -> Rc<Texture> {
    #[derive(Default)]
    struct Trims(RefCell<Option<((usize, u32), Rc<Texture>)>>);
    let (kept, stamp, assets) =
        (gpu.shared(|_| Trims::default()), lookup::stamp(gpu.frame), gpu.scene.assets());
    if let Some((_, texture)) = kept.0.borrow().as_ref().filter(|held| held.0 == stamp) {
        return texture.clone();
    }
    let (index, mut entries) = (assets.index(), Vec::new());
    for image in &index.images {
        for part in &index.parts[image.first_part as usize..][..image.part_count as usize] {
            let ([x, y], [width, height]) = (part.offset, image.size);
            if image.size != [part.source[2].into(), part.source[3].into()] {
                let words = [(image.part_count == 1).into(), 0, x, y, width, height];
                entries.extend(assets.sources(part).into_iter().map(|source| (source, words)));
            }
        }
    }
    let texture = Rc::new(lookup::upload(gpu, &entries));
    kept.0.replace(Some((stamp, texture.clone())));
    texture
}
