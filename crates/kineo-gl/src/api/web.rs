use super::{RGBA, TEXTURE_2D, UNSIGNED_BYTE, UNSIGNED_INT};
use wasm_bindgen::prelude::*;

const LINK_STATUS: u32 = 0x8b82;

pub type Texture = JsValue;
pub type Sampler = JsValue;
pub type Buffer = JsValue;
pub type VertexArray = JsValue;
pub type Framebuffer = JsValue;
pub type Program = JsValue;
pub type UniformLocation = JsValue;

#[wasm_bindgen]
extern "C" {
    /// A `WebGL2RenderingContext`.
    #[wasm_bindgen(js_name = WebGL2RenderingContext)]
    pub type Gl;

    #[wasm_bindgen(method)]
    pub fn enable(gl: &Gl, capability: u32);
    #[wasm_bindgen(method)]
    pub fn disable(gl: &Gl, capability: u32);
    #[wasm_bindgen(method)]
    pub fn viewport(gl: &Gl, x: i32, y: i32, width: i32, height: i32);
    #[wasm_bindgen(method)]
    pub fn scissor(gl: &Gl, x: i32, y: i32, width: i32, height: i32);
    #[wasm_bindgen(method, js_name = blendFunc)]
    pub fn blend_func(gl: &Gl, source: u32, destination: u32);
    #[wasm_bindgen(method, js_name = clearColor)]
    pub fn clear_color(gl: &Gl, r: f32, g: f32, b: f32, a: f32);
    #[wasm_bindgen(method)]
    pub fn clear(gl: &Gl, mask: u32);
    #[wasm_bindgen(method, js_name = drawArrays)]
    pub fn draw_arrays(gl: &Gl, mode: u32, first: i32, count: i32);

    #[wasm_bindgen(method, js_name = createTexture)]
    pub fn create_texture(gl: &Gl) -> JsValue;
    #[wasm_bindgen(method, js_name = deleteTexture)]
    pub fn delete_texture(gl: &Gl, texture: &JsValue);
    #[wasm_bindgen(method, js_name = activeTexture)]
    pub fn active_texture(gl: &Gl, unit: u32);
    #[wasm_bindgen(method, js_name = bindTexture)]
    pub fn bind_texture(gl: &Gl, target: u32, texture: &JsValue);
    #[wasm_bindgen(method, js_name = texStorage2D)]
    fn tex_storage(gl: &Gl, target: u32, levels: i32, internal: u32, width: i32, height: i32);
    #[wasm_bindgen(method, js_name = texSubImage2D)]
    fn tex_words(
        gl: &Gl,
        target: u32,
        level: i32,
        x: i32,
        y: i32,
        w: i32,
        h: i32,
        format: u32,
        kind: u32,
        data: &[u32],
    );
    #[wasm_bindgen(method, js_name = texSubImage2D)]
    fn tex_bytes(
        gl: &Gl,
        target: u32,
        level: i32,
        x: i32,
        y: i32,
        w: i32,
        h: i32,
        format: u32,
        kind: u32,
        data: &[u8],
    );
    #[wasm_bindgen(method, js_name = texSubImage2D)]
    fn tex_bitmap(gl: &Gl, target: u32, level: i32, x: i32, y: i32, format: u32, kind: u32, bitmap: &JsValue);
    #[wasm_bindgen(method, js_name = createSampler)]
    pub fn create_sampler(gl: &Gl) -> JsValue;
    #[wasm_bindgen(method, js_name = samplerParameteri)]
    pub fn sampler_parameter(gl: &Gl, sampler: &JsValue, name: u32, value: i32);
    #[wasm_bindgen(method, js_name = bindSampler)]
    pub fn bind_sampler(gl: &Gl, unit: u32, sampler: &JsValue);

    #[wasm_bindgen(method, js_name = createProgram)]
    fn create_program(gl: &Gl) -> JsValue;
    #[wasm_bindgen(method, js_name = deleteProgram)]
    pub fn delete_program(gl: &Gl, program: &JsValue);
    #[wasm_bindgen(method, js_name = createShader)]
    fn create_shader(gl: &Gl, stage: u32) -> JsValue;
    #[wasm_bindgen(method, js_name = shaderSource)]
    fn shader_source(gl: &Gl, shader: &JsValue, source: &str);
    #[wasm_bindgen(method, js_name = compileShader)]
    fn compile_shader(gl: &Gl, shader: &JsValue);
    #[wasm_bindgen(method, js_name = attachShader)]
    fn attach_shader(gl: &Gl, program: &JsValue, shader: &JsValue);
    #[wasm_bindgen(method, js_name = deleteShader)]
    fn delete_shader(gl: &Gl, shader: &JsValue);
    #[wasm_bindgen(method, js_name = linkProgram)]
    fn link_program(gl: &Gl, program: &JsValue);
    #[wasm_bindgen(method, js_name = getProgramParameter)]
    fn program_flag(gl: &Gl, program: &JsValue, name: u32) -> bool;
    #[wasm_bindgen(method, js_name = getProgramInfoLog)]
    fn program_log(gl: &Gl, program: &JsValue) -> JsValue;
    #[wasm_bindgen(method, js_name = useProgram)]
    pub fn use_program(gl: &Gl, program: &JsValue);
    #[wasm_bindgen(method, js_name = getUniformLocation)]
    pub fn uniform(gl: &Gl, program: &JsValue, name: &str) -> JsValue;
    #[wasm_bindgen(method, js_name = uniform1iv)]
    pub fn set_integers(gl: &Gl, uniform: &JsValue, values: &[i32]);
    #[wasm_bindgen(method, js_name = uniform4fv)]
    pub fn set_vectors(gl: &Gl, uniform: &JsValue, values: &[f32]);

    #[wasm_bindgen(method, js_name = createBuffer)]
    pub fn create_buffer(gl: &Gl) -> JsValue;
    #[wasm_bindgen(method, js_name = deleteBuffer)]
    pub fn delete_buffer(gl: &Gl, buffer: &JsValue);
    #[wasm_bindgen(method, js_name = bindBuffer)]
    pub fn bind_buffer(gl: &Gl, target: u32, buffer: &JsValue);
    #[wasm_bindgen(method, js_name = bindBufferBase)]
    pub fn bind_buffer_base(gl: &Gl, target: u32, index: u32, buffer: &JsValue);
    #[wasm_bindgen(method, js_name = bufferData)]
    pub fn buffer_data(gl: &Gl, target: u32, bytes: &[u8], usage: u32);
    #[wasm_bindgen(method, js_name = createVertexArray)]
    pub fn create_vertex_array(gl: &Gl) -> JsValue;
    #[wasm_bindgen(method, js_name = deleteVertexArray)]
    pub fn delete_vertex_array(gl: &Gl, array: &JsValue);
    #[wasm_bindgen(method, js_name = bindVertexArray)]
    pub fn bind_vertex_array(gl: &Gl, array: &JsValue);
    #[wasm_bindgen(method, js_name = enableVertexAttribArray)]
    pub fn enable_attribute(gl: &Gl, location: u32);
    #[wasm_bindgen(method, js_name = vertexAttribPointer)]
    pub fn attribute_pointer(
        gl: &Gl,
        location: u32,
        size: i32,
        kind: u32,
        normalized: bool,
        stride: i32,
        offset: i32,
    );
    #[wasm_bindgen(method, js_name = vertexAttribDivisor)]
    pub fn attribute_divisor(gl: &Gl, location: u32, divisor: u32);
    #[wasm_bindgen(method, js_name = drawArraysInstanced)]
    pub fn draw_arrays_instanced(gl: &Gl, mode: u32, first: i32, count: i32, instances: i32);
    #[wasm_bindgen(method, js_name = drawElementsInstanced)]
    pub fn draw_elements_instanced(gl: &Gl, mode: u32, count: i32, kind: u32, offset: i32, instances: i32);
    #[wasm_bindgen(method, js_name = createFramebuffer)]
    pub fn create_framebuffer(gl: &Gl) -> JsValue;
    #[wasm_bindgen(method, js_name = deleteFramebuffer)]
    pub fn delete_framebuffer(gl: &Gl, framebuffer: &JsValue);
    #[wasm_bindgen(method, js_name = bindFramebuffer)]
    pub fn bind_framebuffer(gl: &Gl, target: u32, framebuffer: &JsValue);
    #[wasm_bindgen(method, js_name = framebufferTexture2D)]
    pub fn attach_texture(gl: &Gl, target: u32, attachment: u32, kind: u32, texture: &JsValue, level: i32);
    #[wasm_bindgen(method, js_name = drawBuffers)]
    pub fn draw_buffers(gl: &Gl, attachments: &[u32]);
    #[wasm_bindgen(method, js_name = blitFramebuffer)]
    fn blit(
        gl: &Gl,
        x0: i32,
        y0: i32,
        x1: i32,
        y1: i32,
        to_x0: i32,
        to_y0: i32,
        to_x1: i32,
        to_y1: i32,
        mask: u32,
        filter: i32,
    );
    #[wasm_bindgen(method, js_name = blendColor)]
    pub fn blend_color(gl: &Gl, r: f32, g: f32, b: f32, a: f32);
    #[wasm_bindgen(method, js_name = getExtension)]
    fn extension(gl: &Gl, name: &str) -> JsValue;
    #[wasm_bindgen(method, js_name = isContextLost)]
    pub fn is_context_lost(gl: &Gl) -> bool;
    #[wasm_bindgen(method, js_name = bindAttribLocation)]
    fn bind_attribute(gl: &Gl, program: &JsValue, location: u32, name: &str);
    #[wasm_bindgen(method, js_name = getShaderInfoLog)]
    fn shader_log(gl: &Gl, shader: &JsValue) -> Option<String>;
    #[wasm_bindgen(method, js_name = uniform1fv)]
    fn uniform_1f(gl: &Gl, uniform: &JsValue, values: &[f32]);
    #[wasm_bindgen(method, js_name = uniform2fv)]
    fn uniform_2f(gl: &Gl, uniform: &JsValue, values: &[f32]);
    #[wasm_bindgen(method, js_name = uniform3fv)]
    fn uniform_3f(gl: &Gl, uniform: &JsValue, values: &[f32]);
    #[wasm_bindgen(method, js_name = uniform2iv)]
    fn uniform_2i(gl: &Gl, uniform: &JsValue, values: &[i32]);
    #[wasm_bindgen(method, js_name = uniform3iv)]
    fn uniform_3i(gl: &Gl, uniform: &JsValue, values: &[i32]);
    #[wasm_bindgen(method, js_name = uniform4iv)]
    fn uniform_4i(gl: &Gl, uniform: &JsValue, values: &[i32]);
    #[wasm_bindgen(method, js_name = uniform1uiv)]
    fn uniform_1ui(gl: &Gl, uniform: &JsValue, values: &[u32]);
    #[wasm_bindgen(method, js_name = uniform2uiv)]
    fn uniform_2ui(gl: &Gl, uniform: &JsValue, values: &[u32]);
    #[wasm_bindgen(method, js_name = uniform3uiv)]
    fn uniform_3ui(gl: &Gl, uniform: &JsValue, values: &[u32]);
    #[wasm_bindgen(method, js_name = uniform4uiv)]
    fn uniform_4ui(gl: &Gl, uniform: &JsValue, values: &[u32]);
    #[wasm_bindgen(method, js_name = uniformMatrix2fv)]
    fn matrix_2(gl: &Gl, uniform: &JsValue, transpose: bool, values: &[f32]);
    #[wasm_bindgen(method, js_name = uniformMatrix3fv)]
    fn matrix_3(gl: &Gl, uniform: &JsValue, transpose: bool, values: &[f32]);
    #[wasm_bindgen(method, js_name = uniformMatrix4fv)]
    fn matrix_4(gl: &Gl, uniform: &JsValue, transpose: bool, values: &[f32]);

    /// The page's decoded, premultiplied picture of a file.
    #[wasm_bindgen(js_name = hostBitmap)]
    fn host_bitmap(file: u32) -> JsValue;
}

/// Why a shader was refused: the driver's log, as a JavaScript string.
pub type Refusal = JsValue;

impl Gl {
    pub fn version_line(&self) -> &'static str {
        "#version 300 es\n"
    }

    pub fn allocate(&self, internal: u32, _format: u32, width: u32, height: u32) {
        self.tex_storage(TEXTURE_2D, 1, internal, width as i32, height as i32);
    }

    pub fn write(&self, [x, y, width, height]: [u32; 4], format: u32, words: &[u32]) {
        let (x, y, width, height) = (x as i32, y as i32, width as i32, height as i32);
        if format == RGBA {
            self.tex_bytes(
                TEXTURE_2D,
                0,
                x,
                y,
                width,
                height,
                format,
                UNSIGNED_BYTE,
                bytemuck::must_cast_slice(words),
            );
        } else {
            self.tex_words(TEXTURE_2D, 0, x, y, width, height, format, UNSIGNED_INT, words);
        }
    }

    pub(crate) fn write_from_host(&self, file: u32) {
        self.tex_bitmap(TEXTURE_2D, 0, 0, 0, RGBA, UNSIGNED_BYTE, &host_bitmap(file));
    }

    pub(crate) fn build_program(&self, stages: [(u32, &str); 2]) -> Result<Program, Refusal> {
        let program = self.create_program();
        for (stage, source) in stages {
            let shader = self.create_shader(stage);
            self.shader_source(&shader, source);
            self.compile_shader(&shader);
            self.attach_shader(&program, &shader);
            self.delete_shader(&shader);
        }
        self.link_program(&program);
        if self.program_flag(&program, LINK_STATUS) { Ok(program) } else { Err(self.program_log(&program)) }
    }

    /// Unlike the renderer's own, it names attributes and gathers the compilers' logs.
    pub fn link(&self, stages: [(u32, &str); 2], attributes: &[&str]) -> Result<Program, String> {
        let program = self.create_program();
        let shaders = stages.map(|(stage, source)| {
            let shader = self.create_shader(stage);
            // A lost context makes none, and throws when it is handed none.
            if !shader.is_null() {
                self.shader_source(&shader, source);
                self.compile_shader(&shader);
                self.attach_shader(&program, &shader);
                self.delete_shader(&shader);
            }
            shader
        });
        if self.is_context_lost() {
            return Err("the context was lost".into());
        }
        (0..).zip(attributes).for_each(|(location, name)| self.bind_attribute(&program, location, name));
        self.link_program(&program);
        if self.program_flag(&program, LINK_STATUS) {
            return Ok(program);
        }
        let logs = shaders.iter().map(|shader| self.shader_log(shader));
        let log = logs.chain([self.program_log(&program).as_string()]).flatten().collect();
        self.delete_program(&program);
        Err(log)
    }

    pub fn enable_float_targets(&self) -> bool {
        ["EXT_color_buffer_float", "EXT_color_buffer_half_float"]
            .iter()
            .any(|name| !self.extension(name).is_null())
    }

    pub fn screen(&self) -> Framebuffer {
        JsValue::NULL
    }

    pub fn unbind_vertex_array(&self) {
        self.bind_vertex_array(&JsValue::NULL);
    }

    pub fn copy_flipped(&self, width: i32, height: i32) {
        self.blit(0, 0, width, height, 0, height, width, 0, super::COLOR_BUFFER_BIT, super::NEAREST);
    }

    pub fn set_floats(&self, uniform: &UniformLocation, width: u32, values: &[f32]) {
        match width {
            1 => self.uniform_1f(uniform, values),
            2 => self.uniform_2f(uniform, values),
            3 => self.uniform_3f(uniform, values),
            _ => self.set_vectors(uniform, values),
        }
    }

    pub fn set_integer_vectors(&self, uniform: &UniformLocation, width: u32, values: &[i32]) {
        match width {
            1 => self.set_integers(uniform, values),
            2 => self.uniform_2i(uniform, values),
            3 => self.uniform_3i(uniform, values),
            _ => self.uniform_4i(uniform, values),
        }
    }

    pub fn set_unsigned(&self, uniform: &UniformLocation, width: u32, values: &[u32]) {
        match width {
            1 => self.uniform_1ui(uniform, values),
            2 => self.uniform_2ui(uniform, values),
            3 => self.uniform_3ui(uniform, values),
            _ => self.uniform_4ui(uniform, values),
        }
    }

    pub fn set_matrices(&self, uniform: &UniformLocation, side: u32, values: &[f32]) {
        match side {
            2 => self.matrix_2(uniform, false, values),
            3 => self.matrix_3(uniform, false, values),
            _ => self.matrix_4(uniform, false, values),
        }
    }
}
