use super::{RGBA, TEXTURE_2D, UNSIGNED_BYTE, UNSIGNED_INT};
use wasm_bindgen::prelude::*;

const LINK_STATUS: u32 = 0x8b82;

pub(crate) type Texture = JsValue;
pub(crate) type Sampler = JsValue;
pub(crate) type Program = JsValue;
pub(crate) type Uniform = JsValue;

#[wasm_bindgen]
extern "C" {
    /// A `WebGL2RenderingContext`.
    #[wasm_bindgen(js_name = WebGL2RenderingContext)]
    pub type Gl;

    #[wasm_bindgen(method)]
    pub(crate) fn enable(gl: &Gl, capability: u32);
    #[wasm_bindgen(method)]
    pub(crate) fn disable(gl: &Gl, capability: u32);
    #[wasm_bindgen(method)]
    pub(crate) fn viewport(gl: &Gl, x: i32, y: i32, width: i32, height: i32);
    #[wasm_bindgen(method)]
    pub(crate) fn scissor(gl: &Gl, x: i32, y: i32, width: i32, height: i32);
    #[wasm_bindgen(method, js_name = blendFunc)]
    pub(crate) fn blend_func(gl: &Gl, source: u32, destination: u32);
    #[wasm_bindgen(method, js_name = clearColor)]
    pub(crate) fn clear_color(gl: &Gl, r: f32, g: f32, b: f32, a: f32);
    #[wasm_bindgen(method)]
    pub(crate) fn clear(gl: &Gl, mask: u32);
    #[wasm_bindgen(method, js_name = drawArrays)]
    pub(crate) fn draw_arrays(gl: &Gl, mode: u32, first: i32, count: i32);

    #[wasm_bindgen(method, js_name = createTexture)]
    pub(crate) fn create_texture(gl: &Gl) -> JsValue;
    #[wasm_bindgen(method, js_name = deleteTexture)]
    pub(crate) fn delete_texture(gl: &Gl, texture: &JsValue);
    #[wasm_bindgen(method, js_name = activeTexture)]
    pub(crate) fn active_texture(gl: &Gl, unit: u32);
    #[wasm_bindgen(method, js_name = bindTexture)]
    pub(crate) fn bind_texture(gl: &Gl, target: u32, texture: &JsValue);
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
    pub(crate) fn create_sampler(gl: &Gl) -> JsValue;
    #[wasm_bindgen(method, js_name = samplerParameteri)]
    pub(crate) fn sampler_parameter(gl: &Gl, sampler: &JsValue, name: u32, value: i32);
    #[wasm_bindgen(method, js_name = bindSampler)]
    pub(crate) fn bind_sampler(gl: &Gl, unit: u32, sampler: &JsValue);

    #[wasm_bindgen(method, js_name = createProgram)]
    fn create_program(gl: &Gl) -> JsValue;
    #[wasm_bindgen(method, js_name = deleteProgram)]
    pub(crate) fn delete_program(gl: &Gl, program: &JsValue);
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
    pub(crate) fn use_program(gl: &Gl, program: &JsValue);
    #[wasm_bindgen(method, js_name = getUniformLocation)]
    pub(crate) fn uniform(gl: &Gl, program: &JsValue, name: &str) -> JsValue;
    #[wasm_bindgen(method, js_name = uniform1iv)]
    pub(crate) fn set_integers(gl: &Gl, uniform: &JsValue, values: &[i32]);
    #[wasm_bindgen(method, js_name = uniform4fv)]
    pub(crate) fn set_vectors(gl: &Gl, uniform: &JsValue, values: &[f32]);

    /// The page's decoded, premultiplied picture of a file.
    #[wasm_bindgen(js_name = hostBitmap)]
    fn host_bitmap(file: u32) -> JsValue;
}

/// Why a shader was refused: the driver's log, as a JavaScript string.
pub type Refusal = JsValue;

impl Gl {
    pub(crate) fn version_line(&self) -> &'static str {
        "#version 300 es\n"
    }

    pub(crate) fn allocate(&self, internal: u32, _format: u32, width: u32, height: u32) {
        self.tex_storage(TEXTURE_2D, 1, internal, width as i32, height as i32);
    }

    pub(crate) fn write(&self, [x, y, width, height]: [u32; 4], format: u32, words: &[u32]) {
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
}
