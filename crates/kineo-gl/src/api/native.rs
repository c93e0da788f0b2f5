#![expect(unsafe_code, reason = "every OpenGL call is unsafe")]

use super::{RGBA, TEXTURE_2D, UNSIGNED_BYTE, UNSIGNED_INT};
use glow::{HasContext, PixelUnpackData};

pub type Texture = Option<glow::Texture>;
pub type Sampler = Option<glow::Sampler>;
pub type Buffer = Option<glow::Buffer>;
pub type VertexArray = Option<glow::VertexArray>;
pub type Framebuffer = Option<glow::Framebuffer>;
pub type Program = glow::Program;
pub type UniformLocation = Option<glow::UniformLocation>;

/// Why a shader was refused: the driver's log.
pub type Refusal = String;

/// An OpenGL 3.3 or OpenGL ES 3.0 context.
pub struct Gl {
    context: glow::Context,
    no_attributes: VertexArray,
    /// Whether it can draw to half floats. Clear it to see what a device that cannot would show.
    pub float_targets: bool,
    thread: std::marker::PhantomData<*const ()>,
}

/// Methods whose bodies are GL calls.
macro_rules! calls {
    ($(fn $name:ident($gl:ident $(, $argument:ident: $kind:ty)*) $(-> $result:ty)? $body:block)*) => {
        impl Gl {$(
            pub fn $name(&self $(, $argument: $kind)*) $(-> $result)? {
                let $gl = &self.context;
                // SAFETY: `Gl::new`'s caller keeps the context current, and `write`, the only call
                // that has GL read an amount of memory that it works out itself, checks the length.
                unsafe { $body }
            }
        )*}
    };
}

impl Gl {
    /// Loads the functions of the current context.
    ///
    /// # Safety
    /// `load` must give the addresses of that context's functions, and the context must be current
    /// on this thread whenever the result is used.
    pub unsafe fn new(load: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void) -> Gl {
        // SAFETY: the caller's promise.
        unsafe {
            let gl = glow::Context::from_loader_function_cstr(load);
            // A core profile draws nothing without a vertex array, even an empty one.
            let no_attributes = gl.create_vertex_array().ok();
            gl.bind_vertex_array(no_attributes);
            let float_targets = !gl.version().is_embedded
                || ["GL_EXT_color_buffer_float", "GL_EXT_color_buffer_half_float"]
                    .iter()
                    .any(|name| gl.supported_extensions().contains(*name));
            Gl { context: gl, no_attributes, float_targets, thread: std::marker::PhantomData }
        }
    }

    /// The context itself, for reading pixels and errors.
    pub fn glow(&self) -> &glow::Context {
        &self.context
    }

    pub fn version_line(&self) -> &'static str {
        if self.context.version().is_embedded { "#version 300 es\n" } else { "#version 330 core\n" }
    }

    pub fn enable_float_targets(&self) -> bool {
        self.float_targets
    }

    pub fn is_context_lost(&self) -> bool {
        false
    }

    pub fn unbind_vertex_array(&self) {
        self.bind_vertex_array(&self.no_attributes);
    }

    pub(crate) fn build_program(&self, stages: [(u32, &str); 2]) -> Result<Program, Refusal> {
        self.link(stages, &[])
    }

    pub(crate) fn write_from_host(&self, _file: u32) {
        unreachable!("native hosts decode pages into memory");
    }
}

fn kind_of(format: u32) -> u32 {
    if format == RGBA { UNSIGNED_BYTE } else { UNSIGNED_INT }
}

calls! {
    fn enable(gl, capability: u32) { gl.enable(capability) }
    fn disable(gl, capability: u32) { gl.disable(capability) }
    fn viewport(gl, x: i32, y: i32, width: i32, height: i32) { gl.viewport(x, y, width, height) }
    fn scissor(gl, x: i32, y: i32, width: i32, height: i32) { gl.scissor(x, y, width, height) }
    fn blend_func(gl, source: u32, destination: u32) { gl.blend_func(source, destination) }
    fn clear_color(gl, r: f32, g: f32, b: f32, a: f32) { gl.clear_color(r, g, b, a) }
    fn clear(gl, mask: u32) { gl.clear(mask) }
    fn draw_arrays(gl, mode: u32, first: i32, count: i32) { gl.draw_arrays(mode, first, count) }

    fn create_texture(gl) -> Texture { gl.create_texture().ok() }
    fn delete_texture(gl, texture: &Texture) { texture.iter().for_each(|&texture| gl.delete_texture(texture)) }
    fn active_texture(gl, unit: u32) { gl.active_texture(unit) }
    fn bind_texture(gl, target: u32, texture: &Texture) { gl.bind_texture(target, *texture) }
    fn allocate(gl, internal: u32, format: u32, width: u32, height: u32) {
        // WebGL starts textures at zero, and the blank one relies on that.
        let pixels = PixelUnpackData::Slice(((width, height) == (1, 1)).then_some(&[0; 16]));
        let kind = match internal {
            glow::RGBA16F => glow::HALF_FLOAT,
            glow::RGB10_A2 => glow::UNSIGNED_INT_2_10_10_10_REV,
            _ => kind_of(format),
        };
        gl.tex_image_2d(TEXTURE_2D, 0, internal as i32, width as i32, height as i32, 0, format, kind, pixels);
    }
    fn write(gl, area: [u32; 4], format: u32, words: &[u32]) {
        let words_per_texel = match format { glow::RGBA_INTEGER => 4, glow::RG_INTEGER => 2, _ => 1 };
        assert!(words.len() >= area[2] as usize * area[3] as usize * words_per_texel);
        let ([x, y, width, height], bytes) = (area.map(|number| number as i32), bytemuck::must_cast_slice(words));
        gl.tex_sub_image_2d(TEXTURE_2D, 0, x, y, width, height, format, kind_of(format), PixelUnpackData::Slice(Some(bytes)));
    }
    fn create_sampler(gl) -> Sampler { gl.create_sampler().ok() }
    fn sampler_parameter(gl, sampler: &Sampler, name: u32, value: i32) {
        sampler.iter().for_each(|&sampler| gl.sampler_parameter_i32(sampler, name, value))
    }
    fn bind_sampler(gl, unit: u32, sampler: &Sampler) { gl.bind_sampler(unit, *sampler) }

    fn create_buffer(gl) -> Buffer { gl.create_buffer().ok() }
    fn delete_buffer(gl, buffer: &Buffer) { buffer.iter().for_each(|&buffer| gl.delete_buffer(buffer)) }
    fn bind_buffer(gl, target: u32, buffer: &Buffer) { gl.bind_buffer(target, *buffer) }
    fn bind_buffer_base(gl, target: u32, index: u32, buffer: &Buffer) { gl.bind_buffer_base(target, index, *buffer) }
    fn buffer_data(gl, target: u32, bytes: &[u8], usage: u32) { gl.buffer_data_u8_slice(target, bytes, usage) }
    fn create_vertex_array(gl) -> VertexArray { gl.create_vertex_array().ok() }
    fn delete_vertex_array(gl, array: &VertexArray) { array.iter().for_each(|&array| gl.delete_vertex_array(array)) }
    fn bind_vertex_array(gl, array: &VertexArray) { gl.bind_vertex_array(*array) }
    fn enable_attribute(gl, location: u32) { gl.enable_vertex_attrib_array(location) }
    fn attribute_pointer(gl, location: u32, size: i32, kind: u32, normalized: bool, stride: i32, offset: i32) {
        gl.vertex_attrib_pointer_f32(location, size, kind, normalized, stride, offset)
    }
    fn attribute_divisor(gl, location: u32, divisor: u32) { gl.vertex_attrib_divisor(location, divisor) }
    fn draw_arrays_instanced(gl, mode: u32, first: i32, count: i32, instances: i32) {
        gl.draw_arrays_instanced(mode, first, count, instances)
    }
    fn draw_elements_instanced(gl, mode: u32, count: i32, kind: u32, offset: i32, instances: i32) {
        gl.draw_elements_instanced(mode, count, kind, offset, instances)
    }

    fn screen(gl) -> Framebuffer { gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING) }
    fn create_framebuffer(gl) -> Framebuffer { gl.create_framebuffer().ok() }
    fn delete_framebuffer(gl, framebuffer: &Framebuffer) { framebuffer.iter().for_each(|&name| gl.delete_framebuffer(name)) }
    fn bind_framebuffer(gl, target: u32, framebuffer: &Framebuffer) { gl.bind_framebuffer(target, *framebuffer) }
    fn attach_texture(gl, target: u32, attachment: u32, kind: u32, texture: &Texture, level: i32) {
        gl.framebuffer_texture_2d(target, attachment, kind, *texture, level)
    }
    fn draw_buffers(gl, attachments: &[u32]) { gl.draw_buffers(attachments) }
    fn copy_flipped(gl, width: i32, height: i32) {
        gl.blit_framebuffer(0, 0, width, height, 0, height, width, 0, glow::COLOR_BUFFER_BIT, glow::NEAREST)
    }
    fn blend_color(gl, r: f32, g: f32, b: f32, a: f32) { gl.blend_color(r, g, b, a) }

    fn link(gl, stages: [(u32, &str); 2], attributes: &[&str]) -> Result<Program, Refusal> {
        let (program, mut log) = (gl.create_program()?, String::new());
        for (stage, source) in stages {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            log += &gl.get_shader_info_log(shader);
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        (0..).zip(attributes).for_each(|(location, name)| gl.bind_attrib_location(program, location, name));
        gl.link_program(program);
        if gl.get_program_link_status(program) {
            return Ok(program);
        }
        log += &gl.get_program_info_log(program);
        gl.delete_program(program);
        Err(log)
    }
    fn delete_program(gl, program: &Program) { gl.delete_program(*program) }
    fn use_program(gl, program: &Program) { gl.use_program(Some(*program)) }
    fn uniform(gl, program: &Program, name: &str) -> UniformLocation { gl.get_uniform_location(*program, name) }
    fn set_integers(gl, uniform: &UniformLocation, values: &[i32]) { gl.uniform_1_i32_slice(uniform.as_ref(), values) }
    fn set_vectors(gl, uniform: &UniformLocation, values: &[f32]) { gl.uniform_4_f32_slice(uniform.as_ref(), values) }
    fn set_floats(gl, uniform: &UniformLocation, width: u32, values: &[f32]) {
        match width {
            1 => gl.uniform_1_f32_slice(uniform.as_ref(), values),
            2 => gl.uniform_2_f32_slice(uniform.as_ref(), values),
            3 => gl.uniform_3_f32_slice(uniform.as_ref(), values),
            _ => gl.uniform_4_f32_slice(uniform.as_ref(), values),
        }
    }
    fn set_integer_vectors(gl, uniform: &UniformLocation, width: u32, values: &[i32]) {
        match width {
            1 => gl.uniform_1_i32_slice(uniform.as_ref(), values),
            2 => gl.uniform_2_i32_slice(uniform.as_ref(), values),
            3 => gl.uniform_3_i32_slice(uniform.as_ref(), values),
            _ => gl.uniform_4_i32_slice(uniform.as_ref(), values),
        }
    }
    fn set_unsigned(gl, uniform: &UniformLocation, width: u32, values: &[u32]) {
        match width {
            1 => gl.uniform_1_u32_slice(uniform.as_ref(), values),
            2 => gl.uniform_2_u32_slice(uniform.as_ref(), values),
            3 => gl.uniform_3_u32_slice(uniform.as_ref(), values),
            _ => gl.uniform_4_u32_slice(uniform.as_ref(), values),
        }
    }
    fn set_matrices(gl, uniform: &UniformLocation, side: u32, values: &[f32]) {
        match side {
            2 => gl.uniform_matrix_2_f32_slice(uniform.as_ref(), false, values),
            3 => gl.uniform_matrix_3_f32_slice(uniform.as_ref(), false, values),
            _ => gl.uniform_matrix_4_f32_slice(uniform.as_ref(), false, values),
        }
    }
}
