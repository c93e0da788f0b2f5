//! Draws with a material on GL.

use super::bindings::{self, Bindings};
use super::lookup::{self, Stamped};
use super::program::{self, ENGINE_VECTORS, Host};
use super::report::Reports;
use super::{Edges, Material};
use crate::geometry::{MeshProgram, MeshShader, with_mesh_shader};
use crate::render::{Backend, Buffer, Format, Gpu, GpuTexture, Program, Scope, Target};
use kineo_core::Filter;
use kineo_core::assets::RELOADS;
use kineo_core::math::{UVec2, Vec2};
use kineo_pack::shader::{Purpose, ShaderData};
use kineo_pack::{Image, Shader};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// The programs that a context has built. Materials with the same shader share them.
#[derive(Default)]
struct Programs(RefCell<Vec<Built>>);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Quads,
    Meshes,
    Pass,
}

struct Built {
    /// What it is for: a shader, with this many images set.
    name: (Shader, Kind, usize),
    revision: u32,
    program: Rc<Program>,
    mesh: Option<Rc<MeshProgram>>,
}

/// What a material's programs read.
struct Bound {
    shader: Shader,
    data: RefCell<Rc<ShaderData>>,
    block: Buffer,
    /// The words in `block`, and room to work out the next ones.
    words: RefCell<[Vec<u32>; 2]>,
    images: RefCell<Vec<Image>>,
    filter: Cell<Filter>,
}

pub(super) fn draw_nodes(material: &Material, gpu: &mut Gpu, scope: &Scope) {
    let bound = Bound::of(material, gpu, scope.placed.node.filter());
    let quads = bound.built(gpu, Kind::Quads, &program::QUADS, |built| built.program.clone());
    bindings::hold(gpu, bound.clone(), &mut |gpu| {
        gpu.with_quad_program(&quads, |gpu| with_mesh_shader(gpu, bound.clone(), |gpu| gpu.draw(scope)));
    });
}

pub(super) fn draw_pass(material: &Material, gpu: &mut Gpu, input: &Target) {
    let bound = Bound::of(material, gpu, gpu.scene.filter());
    let program = bound.built(gpu, Kind::Pass, &program::PASSES, |built| built.program.clone());
    bindings::hold(gpu, bound, &mut |gpu| {
        // Where the shader discards, the picture would otherwise be left from an older frame.
        if material.data().fragment.contains("discard") || material.data().vertex.is_some() {
            gpu.clear(glam::Vec4::ZERO);
        }
        gpu.cover(&program, input);
    });
}

impl Bound {
    /// The material's, brought up to date.
    fn of(material: &Material, gpu: &mut Gpu, filter: Filter) -> Rc<Bound> {
        let bound = gpu.cached(&material.key, |gpu| Bound {
            shader: material.shader,
            data: RefCell::new(material.data().clone()),
            block: gpu.buffer(&[]),
            words: RefCell::default(),
            images: RefCell::default(),
            filter: Cell::new(filter),
        });
        bound.update(material, gpu, filter);
        bound
    }

    fn update(&self, material: &Material, gpu: &mut Gpu, filter: Filter) {
        let (data, images) = (material.data(), &mut *self.images.borrow_mut());
        let [held, words] = &mut *self.words.borrow_mut();
        self.data.replace(data.clone());
        self.filter.set(material.filter.unwrap_or(filter));
        images.clear();
        words.clone_from(&data.defaults);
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
        for (vectors, &image) in engine[1..].as_chunks_mut::<2>().0.iter_mut().zip(&*images) {
            let picture = gpu.picture(image);
            let (offset, size) =
                picture.map_or((Vec2::ZERO, material.assets.size(image)), |it| (it.offset, it.size));
            vectors[0] = picture.map_or([0.0; 4], |picture| picture.rect.map(|texels| texels as f32));
            vectors[1] = [offset.x, offset.y, size.x, size.y];
        }
        words.extend_from_slice(bytemuck::must_cast_slice(&engine));
        if held != words {
            gpu.write_buffer(&self.block, bytemuck::must_cast_slice(words));
            held.clone_from(words);
        }
    }

    /// Reads the program for a kind of drawing, which is built on first use.
    fn built<T>(&self, gpu: &mut Gpu, kind: Kind, host: &Host, read: fn(&Built) -> T) -> T {
        let programs = gpu.shared(|_| Programs::default());
        let (programs, data) = (&mut *programs.0.borrow_mut(), self.data.borrow());
        let (name, revision) =
            ((self.shader, kind, self.images.borrow().len()), gpu.scene.assets().revision(self.shader.0));
        if RELOADS {
            programs.retain(|built| built.name.0 != self.shader || built.revision == revision);
        }
        if let Some(built) = programs.iter().find(|built| built.name == name) {
            return read(built);
        }
        let program = Rc::new(program::link(gpu, host, &data, name.2).unwrap_or_else(|log| {
            let message = ["the driver refused the shader ", &data.name, ": ", &log];
            gpu.shared(|_| Reports::default()).once(self.shader, revision, &message);
            program::error_pattern(gpu, host)
        }));
        let mesh = (kind == Kind::Meshes).then(|| Rc::new(MeshProgram::new(gpu, program.clone())));
        programs.push(Built { name, revision, program, mesh });
        read(&programs[programs.len() - 1])
    }
}

impl Bindings for Bound {
    fn bind(&self, gpu: &mut Gpu) {
        struct Blank(GpuTexture);
        gpu.bind_uniforms(&self.block);
        let (kept, filter) = (gpu.shared(|_| Stamped::new()), self.filter.get());
        let trims = kept.get(lookup::stamp(gpu.frame), || trims(gpu));
        gpu.bind(lookup::UNIT, &trims.0, Filter::Nearest);
        for (unit, &image) in (bindings::FIRST..).zip(&*self.images.borrow()) {
            if gpu.bind_image(unit, image, filter).is_none() {
                let blank = gpu.shared(|gpu| Blank(gpu.texture(UVec2::ONE, Format::Rgba8)));
                gpu.write_texture(&blank.0, [0, 0, 1, 1], &[0]);
                gpu.bind(unit, &blank.0, filter);
            }
        }
    }
}

impl MeshShader for Bound {
    fn program(&self, gpu: &mut Gpu, pieces: [&'static str; 2]) -> Option<Rc<MeshProgram>> {
        self.built(gpu, Kind::Meshes, &program::meshes(pieces), |built| built.mesh.clone())
    }
}

/// Where each trimmed or divided image's parts lie in it.
struct Trims(GpuTexture);

fn trims(gpu: &mut Gpu) -> Trims {
    let assets = gpu.scene.assets();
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
    Trims(lookup::upload(gpu, &entries))
}
