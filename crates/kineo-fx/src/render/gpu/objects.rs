//! GL objects that free themselves. Keep them only in [`Gpu::shared`] and [`Gpu::cached`].

use super::{Gpu, SOURCE_UNIT, STYLE_UNITS};
use crate::render::{Key, Picture};
use glam::Vec4;
use kineo_core::Filter;
use kineo_core::frame::UNITS;
use kineo_core::math::UVec2;
use kineo_gl::api::{self, Gl, UniformLocation};
use kineo_pack::Image;
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

/// The unit that uploads use.
const SPARE_UNIT: u32 = 15;

/// Deletions wait for the next frame, when the context is sure to be current.
pub(super) type Trash = Rc<RefCell<Vec<Box<dyn FnOnce(&Gl)>>>>;

pub(super) struct Owned<T: Default + 'static> {
    pub(super) name: T,
    delete: fn(&Gl, &T),
    trash: Trash,
}

impl<T: Default> Drop for Owned<T> {
    fn drop(&mut self) {
        let (name, delete) = (std::mem::take(&mut self.name), self.delete);
        self.trash.borrow_mut().push(Box::new(move |gl| delete(gl, &name)));
    }
}

/// A linked vertex and fragment shader.
pub struct Program {
    /// `None` if the context was lost while it was built.
    pub(super) object: Owned<Option<api::Program>>,
    pub(super) number: u32,
    pub(super) lens: (UniformLocation, Cell<[Vec4; 6]>),
    pub(super) units: (UniformLocation, Cell<[[f32; 4]; UNITS]>),
    pub(super) style: UniformLocation,
    pub(super) input_scale: UniformLocation,
}

/// Bytes for attributes or for a block of uniforms.
pub struct Buffer(Owned<api::Buffer>);

/// The type of an [`Attribute`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// From one to four of `f32`.
    Floats(u32),
    /// Four bytes, read as 0 to 1.
    Color,
}

/// Where an input of a vertex shader comes from.
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    /// It must live as long as the [`Geometry`].
    pub buffer: &'a Buffer,
    /// Its type.
    pub kind: Kind,
    /// Where the first lies, in bytes.
    pub offset: u32,
    /// The bytes from one to the next.
    pub stride: u32,
    /// It advances with each instance, not with each vertex.
    pub per_instance: bool,
}

/// Attributes, and perhaps indices.
pub struct Geometry {
    pub(super) array: Owned<api::VertexArray>,
    pub(super) indices: Option<Buffer>,
}

/// What a texel holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Four bytes.
    Rgba8,
    /// Four half floats.
    Rgba16F,
    /// Three channels of ten bits, and two bits of alpha.
    Rgb10,
    /// One `u32`, for `texelFetch`.
    Word,
    /// Two of `u32`, for `texelFetch`.
    Words2,
    /// Four of `u32`, for `texelFetch`.
    Words4,
}

impl Format {
    /// GL's internal format, and its format of uploads.
    fn codes(self) -> (u32, u32) {
        match self {
            Format::Rgba8 => (api::RGBA8, api::RGBA),
            Format::Rgba16F => (api::RGBA16F, api::RGBA),
            Format::Rgb10 => (api::RGB10_A2, api::RGBA),
            Format::Word => (api::R32UI, api::RED_INTEGER),
            Format::Words2 => (api::RG32UI, api::RG_INTEGER),
            Format::Words4 => (api::RGBA32UI, api::RGBA_INTEGER),
        }
    }
}

/// A texture on the GPU.
pub struct GpuTexture {
    object: Owned<api::Texture>,
    number: u32,
    /// Width and height.
    pub size: UVec2,
    /// What a texel holds.
    pub format: Format,
}

/// A texture that can be drawn on. Its first row is the bottom of the picture. A clone shares it.
#[derive(Clone)]
pub struct Target(Rc<Attached>);

/// What a [`Target`] dereferences to.
pub struct Attached {
    /// Its pixels.
    pub texture: GpuTexture,
    pub(in crate::render) framebuffer: Framebuffer,
}

pub(in crate::render) struct Framebuffer(pub(super) Owned<api::Framebuffer>);

impl Deref for Target {
    type Target = Attached;

    fn deref(&self) -> &Attached {
        &self.0
    }
}

impl Target {
    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.texture.size
    }

    /// The colour that a stored 1 stands for. It is 4 for HDR on a device with no float targets.
    pub fn range(&self) -> f32 {
        if self.texture.format == Format::Rgb10 { 4.0 } else { 1.0 }
    }
}

impl Gpu<'_> {
    fn own<T: Default>(&self, name: T, delete: fn(&Gl, &T)) -> Owned<T> {
        Owned { name, delete, trash: self.kept.trash.clone() }
    }

    /// Builds a program from pieces of GLSL with no `#version` or `precision` lines, and makes it
    /// active. Each name in `attributes` gets its place there as its location.
    ///
    /// # Errors
    /// The driver's log, if it refuses.
    pub fn program(
        &mut self,
        vertex: &[&str],
        fragment: &[&str],
        attributes: &[&str],
    ) -> Result<Program, String> {
        self.program_for(UNITS, vertex, fragment, attributes)
    }

    /// Like [`program`](Self::program), for a shader that the game cannot do without.
    ///
    /// # Panics
    /// With the driver's log, if it refuses.
    #[track_caller]
    pub fn own_program(&mut self, vertex: &[&str], fragment: &[&str], attributes: &[&str]) -> Program {
        required(self.program(vertex, fragment, attributes))
    }

    pub(super) fn program_for(
        &mut self,
        units: usize,
        vertex: &[&str],
        fragment: &[&str],
        attributes: &[&str],
    ) -> Result<Program, String> {
        let gl = self.gl();
        let source = |parts: &[&str]| {
            kineo_gl::source(gl.version_line(), units, &String::from_iter(parts.iter().copied()))
        };
        let name = match gl.link(
            [(api::VERTEX_SHADER, &source(vertex)), (api::FRAGMENT_SHADER, &source(fragment))],
            attributes,
        ) {
            Ok(name) => Some(name),
            Err(_) if gl.is_context_lost() => None,
            Err(log) => return Err(log),
        };
        let uniform = |uniform: &str| name.as_ref().map(|name| gl.uniform(name, uniform)).unwrap_or_default();
        if let Some(name) = &name {
            gl.use_program(name);
            gl.set_integers(&uniform("kineo_pages"), &[0, 1, 2, 3, 4, 5, 6, 7][..units]);
            gl.set_integers(&uniform("kineo_tables"), &[8, 9, 10, 11, 12, 13, 14]);
            gl.set_integers(&uniform("kineo_styles"), &STYLE_UNITS);
            gl.set_integers(&uniform("kineo_source"), &[SOURCE_UNIT as i32]);
        }
        let program = Program {
            number: self.kept.programs + 1,
            lens: (uniform("kineo_lens"), Cell::default()),
            units: (uniform("kineo_units"), Cell::default()),
            style: uniform("kineo_style"),
            input_scale: uniform("kineo_input_scale"),
            object: self.own(name, |gl, name| name.iter().for_each(|name| gl.delete_program(name))),
        };
        (self.kept.programs, self.active) = (program.number, program.number);
        Ok(program)
    }

    /// Makes a program the one whose uniforms are set.
    pub fn activate(&mut self, program: &Program) {
        if std::mem::replace(&mut self.active, program.number) != program.number {
            program.object.name.iter().for_each(|name| self.gl().use_program(name));
        }
    }

    /// Finds a uniform. Setting one that the program lacks does nothing.
    pub fn uniform(&self, program: &Program, name: &str) -> UniformLocation {
        program.object.name.as_ref().map(|program| self.gl().uniform(program, name)).unwrap_or_default()
    }

    /// A buffer that holds `bytes`.
    pub fn buffer(&mut self, bytes: &[u8]) -> Buffer {
        self.buffer_on(api::ARRAY_BUFFER, bytes)
    }

    fn buffer_on(&mut self, target: u32, bytes: &[u8]) -> Buffer {
        let buffer = Buffer(self.own(self.gl().create_buffer(), Gl::delete_buffer));
        self.gl().bind_buffer(target, &buffer.0.name);
        self.gl().buffer_data(target, bytes, api::STATIC_DRAW);
        buffer
    }

    /// Replaces all of a buffer.
    pub fn write_buffer(&mut self, buffer: &Buffer, bytes: &[u8]) {
        self.gl().bind_buffer(api::ARRAY_BUFFER, &buffer.0.name);
        self.gl().buffer_data(api::ARRAY_BUFFER, bytes, api::DYNAMIC_DRAW);
    }

    /// Makes a buffer the source of every program's block of uniforms.
    pub fn bind_uniforms(&mut self, buffer: &Buffer) {
        self.gl().bind_buffer_base(api::UNIFORM_BUFFER, 0, &buffer.0.name);
    }

    /// Gathers attributes. Each gets its place in the list as its location.
    pub fn geometry(&mut self, attributes: &[Attribute], indices: Option<&[u32]>) -> Geometry {
        let gl = self.gl();
        let array = self.own(gl.create_vertex_array(), Gl::delete_vertex_array);
        gl.bind_vertex_array(&array.name);
        for (location, attribute) in (0..).zip(attributes) {
            let (size, kind) = match attribute.kind {
                Kind::Floats(size) => (size as i32, api::FLOAT),
                Kind::Color => (4, api::UNSIGNED_BYTE),
            };
            gl.bind_buffer(api::ARRAY_BUFFER, &attribute.buffer.0.name);
            gl.enable_attribute(location);
            gl.attribute_pointer(
                location,
                size,
                kind,
                kind != api::FLOAT,
                attribute.stride as i32,
                attribute.offset as i32,
            );
            gl.attribute_divisor(location, attribute.per_instance.into());
        }
        let indices = indices
            .map(|indices| self.buffer_on(api::ELEMENT_ARRAY_BUFFER, bytemuck::must_cast_slice(indices)));
        self.gl().unbind_vertex_array();
        Geometry { array, indices }
    }

    /// A texture whose content is yet to be written.
    pub fn texture(&mut self, size: UVec2, format: Format) -> GpuTexture {
        let (gl, (internal, uploads)) = (self.gl(), format.codes());
        let object = self.own(gl.create_texture(), Gl::delete_texture);
        gl.active_texture(api::TEXTURE0 + SPARE_UNIT);
        gl.bind_texture(api::TEXTURE_2D, &object.name);
        gl.allocate(internal, uploads, size.x, size.y);
        self.kept.textures += 1;
        GpuTexture { object, number: self.kept.textures, size, format }
    }

    /// Writes the left, top, width and height `area` of a texture of bytes or words.
    pub fn write_texture(&mut self, texture: &GpuTexture, area: [u32; 4], words: &[u32]) {
        self.gl().active_texture(api::TEXTURE0 + SPARE_UNIT);
        self.gl().bind_texture(api::TEXTURE_2D, &texture.object.name);
        self.gl().write(area, texture.format.codes().1, words);
    }

    fn bind_name(&self, unit: u32, name: &api::Texture, sampler: usize) {
        self.gl().active_texture(api::TEXTURE0 + unit);
        self.gl().bind_texture(api::TEXTURE_2D, name);
        self.gl().bind_sampler(unit, &self.kept.samplers[sampler]);
    }

    fn bind_once(&mut self, unit: u32, texture: &GpuTexture, sampler: usize) {
        let wanted = (texture.number, sampler);
        if std::mem::replace(&mut self.bound[unit as usize], wanted) != wanted {
            self.bind_name(unit, &texture.object.name, sampler);
        }
    }

    /// Binds a texture to a unit from [`FIRST_UNIT`](super::FIRST_UNIT) to 31. Past its edges it is clamped.
    pub fn bind(&mut self, unit: u32, texture: &GpuTexture, filter: Filter) {
        self.bind_once(unit, texture, filter as usize);
    }

    /// Like [`bind`](Self::bind), but past its edges it repeats.
    pub fn bind_repeating(&mut self, unit: u32, texture: &GpuTexture, filter: Filter) {
        self.bind_once(unit, texture, filter as usize + 2);
    }

    /// Where an image lies in its texture; `None` if it is wholly transparent.
    ///
    /// # Panics
    /// If no [`Needs`](crate::render::Needs) named it.
    #[track_caller]
    pub fn picture(&self, image: Image) -> Option<Picture> {
        self.plan.picture(image)
    }

    /// Binds the texture that holds an image, and gives its [`picture`](Self::picture).
    #[track_caller]
    pub fn bind_image(&mut self, unit: u32, image: Image, filter: Filter) -> Option<Picture> {
        let picture = self.picture(image)?;
        self.bind_page(unit, picture.texture, filter);
        Some(picture)
    }

    /// Binds a row of the frame's textures. One that is not loaded is transparent.
    pub fn bind_page(&mut self, unit: u32, texture: u32, filter: Filter) {
        self.bound[unit as usize] = (0, 0);
        self.bind_name(unit, self.renderer.page(texture), filter as usize);
    }

    /// A target whose content is yet to be drawn. With `hdr` it keeps colours above 1, but on a device
    /// with no float targets it then has no alpha.
    pub fn target(&mut self, size: UVec2, hdr: bool) -> Target {
        self.target_of(size, self.format(hdr))
    }

    /// Like [`target`](Self::target), from those that were [recycled](crate::render::Backend::recycle).
    pub fn spare(&mut self, size: UVec2, hdr: bool) -> Target {
        self.spare_of(size, self.format(hdr))
    }

    /// Whether targets can hold half floats.
    pub fn has_float_targets(&self) -> bool {
        self.kept.has_floats
    }

    fn format(&self, hdr: bool) -> Format {
        match (hdr, self.kept.has_floats) {
            (false, _) => Format::Rgba8,
            (true, true) => Format::Rgba16F,
            (true, false) => Format::Rgb10,
        }
    }

    fn spare_of(&mut self, size: UVec2, format: Format) -> Target {
        let spare = self.kept.spares.take(|target| target.size() == size && target.texture.format == format);
        spare.unwrap_or_else(|| self.target_of(size, format))
    }

    fn target_of(&mut self, size: UVec2, format: Format) -> Target {
        let texture = self.texture(size, format);
        let framebuffer = self.framebuffer(&texture.object.name);
        self.applied = None;
        Target(Rc::new(Attached { texture, framebuffer }))
    }

    /// Copies a target into a row of the frame's textures, which has the top row first.
    pub(in crate::render) fn copy_to_page(&mut self, source: &Target, texture: u32, key: &Key) {
        let page = self.cached(key, |gpu| gpu.framebuffer(gpu.renderer.page(texture)));
        let (gl, size) = (self.gl(), source.size().as_ivec2());
        gl.bind_framebuffer(api::FRAMEBUFFER, &source.framebuffer.0.name);
        gl.bind_framebuffer(api::DRAW_FRAMEBUFFER, &page.0.name);
        gl.disable(api::SCISSOR_TEST);
        gl.copy_flipped(size.x, size.y);
        self.applied = None;
    }

    fn framebuffer(&self, texture: &api::Texture) -> Framebuffer {
        let framebuffer = self.own(self.gl().create_framebuffer(), Gl::delete_framebuffer);
        self.gl().bind_framebuffer(api::FRAMEBUFFER, &framebuffer.name);
        self.gl().attach_texture(api::FRAMEBUFFER, api::COLOR_ATTACHMENT0, api::TEXTURE_2D, texture, 0);
        Framebuffer(framebuffer)
    }
}

#[track_caller]
pub(super) fn required(program: Result<Program, String>) -> Program {
    match program {
        Ok(program) => program,
        Err(log) => panic!("GL refused a shader: {log}"),
    }
}
