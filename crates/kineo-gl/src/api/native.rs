#![expect(unsafe_code, reason = "every OpenGL call is unsafe")]

use super::{RGBA, TEXTURE_2D, UNSIGNED_BYTE, UNSIGNED_INT};
use glow::{HasContext, PixelUnpackData};

pub(crate) type Texture = Option<glow::Texture>;
pub(crate) type Sampler = Option<glow::Sampler>;
pub(crate) type Program = glow::Program;
pub(crate) type Uniform = Option<glow::UniformLocation>;

/// Why a shader was refused: the driver's log.
pub type Refusal = String;

/// An OpenGL 3.3 or OpenGL ES 3.0 context.
pub struct Gl(glow::Context, std::marker::PhantomData<*const ()>);

/// Methods whose bodies are GL calls.
macro_rules! calls {
    ($(fn $name:ident($gl:ident $(, $argument:ident: $kind:ty)*) $(-> $result:ty)? $body:block)*) => {
        impl Gl {$(
            pub(crate) fn $name(&self $(, $argument: $kind)*) $(-> $result)? {
                let $gl = &self.0;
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
            gl.bind_vertex_array(gl.create_vertex_array().ok());
            Gl(gl, std::marker::PhantomData)
        }
    }

    /// The context itself, for reading pixels and errors.
    pub fn glow(&self) -> &glow::Context {
        &self.0
    }

    pub(crate) fn version_line(&self) -> &'static str {
        if self.0.version().is_embedded { "#version 300 es\n" } else { "#version 330 core\n" }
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
        gl.tex_image_2d(TEXTURE_2D, 0, internal as i32, width as i32, height as i32, 0, format, kind_of(format), pixels);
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

    fn build_program(gl, stages: [(u32, &str); 2]) -> Result<Program, Refusal> {
        let (program, mut log) = (gl.create_program()?, String::new());
        for (stage, source) in stages {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            log += &gl.get_shader_info_log(shader);
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) { Ok(program) } else { Err(log + &gl.get_program_info_log(program)) }
    }
    fn delete_program(gl, program: &Program) { gl.delete_program(*program) }
    fn use_program(gl, program: &Program) { gl.use_program(Some(*program)) }
    fn uniform(gl, program: &Program, name: &str) -> Uniform { gl.get_uniform_location(*program, name) }
    fn set_integers(gl, uniform: &Uniform, values: &[i32]) { gl.uniform_1_i32_slice(uniform.as_ref(), values) }
    fn set_vectors(gl, uniform: &Uniform, values: &[f32]) { gl.uniform_4_f32_slice(uniform.as_ref(), values) }
}
