//! Plays a [`Frame`] on WebGL2, OpenGL 3.3 or OpenGL ES 3.0.
//!
//! The frame's tables live in integer textures, and the vertex shader fetches from them by
//! `gl_VertexID`. So a frame uploads only the columns that changed, and sorting moves only indices.

pub mod api;
mod compact;
mod pages;
mod shader;
mod tables;

pub use api::{Gl, Refusal};
pub use compact::compact_into;
pub use shader::{QUAD_READER, QUAD_SAMPLER, source};

use api::*;
use kineo_core::frame::{Batch, Frame, Table, UNITS};
use kineo_core::{Color, View};
use shader::Shader;

/// The GL renderer. It assumes that nothing else changes its context's state.
pub struct Renderer {
    gl: Gl,
    shader: Shader,
    tables: tables::Tables,
    pages: pages::Pages,
    /// The view and background that the context is set up for.
    backdrop: Option<(View, u32)>,
    /// What [`Frame::play`] keeps in this context. It goes when the context does.
    pub effects: Option<Box<dyn std::any::Any>>,
}

impl Renderer {
    /// Sets up a context. A new renderer needs nothing of earlier frames.
    pub fn new(gl: Gl) -> Result<Renderer, Refusal> {
        let shader = Shader::new(&gl, 1)?;
        gl.enable(BLEND);
        gl.blend_func(ONE, ONE_MINUS_SRC_ALPHA);
        let pages = pages::Pages::new(&gl);
        (0..Table::ALL.len()).for_each(|table| gl.bind_sampler((UNITS + table) as u32, pages.nearest()));
        Ok(Renderer { gl, shader, tables: tables::Tables::default(), pages, backdrop: None, effects: None })
    }

    /// The context.
    pub fn gl(&self) -> &Gl {
        &self.gl
    }

    /// Draws a frame into the bound framebuffer. It must be given every frame that the engine makes.
    pub fn draw(&mut self, frame: &Frame) -> Result<(), Refusal> {
        let gl = &self.gl;
        // Each unit costs every pixel a branch, so the shader has no more than the game has needed.
        if frame.bindings.len().min(UNITS) > self.shader.units {
            let wider = Shader::new(gl, frame.bindings.len().next_power_of_two().min(UNITS))?;
            gl.delete_program(&std::mem::replace(&mut self.shader, wider).program);
        }
        self.tables.update(gl, frame);
        self.pages.update(gl, frame, self.tables.gathered);
        if let Some(play) = frame.play {
            play(frame, self);
            return Ok(());
        }

        let view = frame.view;
        let has_bars = view.extent != view.surface;
        if self.backdrop.replace((view, frame.background)) != Some((view, frame.background)) || has_bars {
            let (surface, corner, extent) =
                (view.surface.as_ivec2(), view.corner.as_ivec2(), view.extent.as_ivec2());
            gl.viewport(0, 0, surface.x, surface.y);
            // With no scissor, a browser merges its own clearing of the canvas with the next one here.
            gl.disable(SCISSOR_TEST);
            if has_bars {
                gl.clear_color(0.0, 0.0, 0.0, 1.0);
                gl.clear(COLOR_BUFFER_BIT);
                gl.enable(SCISSOR_TEST);
                gl.scissor(corner.x, surface.y - corner.y - extent.y, extent.x, extent.y);
            }
            let Color { r, g, b, a } = Color::from_bytes(frame.background.to_le_bytes());
            gl.clear_color(r, g, b, a);
        }
        gl.clear(COLOR_BUFFER_BIT);

        let to_clip = 2.0 / view.surface.as_vec2();
        for batch in frame.batches {
            if let Some(units) = self.pages.bind(gl, frame, batch) {
                gl.set_vectors(&self.shader.sampling, units);
            }
            let [a, b, c, d] = batch.basis.to_cols_array();
            self.shader.aim(gl, [a, b, c, d, batch.shift.x, batch.shift.y, to_clip.x, to_clip.y]);
            gl.draw_arrays(TRIANGLES, batch.items.start as i32 * 6, batch.items.len() as i32 * 6);
        }
        Ok(())
    }

    /// For [`Frame::play`]: binds a batch's textures, and gives the `kineo_units` of [`QUAD_READER`].
    pub fn bind_batch(&mut self, frame: &Frame, batch: &Batch) -> [[f32; 4]; UNITS] {
        self.pages.bind(&self.gl, frame, batch);
        self.pages.sampling
    }

    /// For [`Frame::play`]: a row of [`Frame::textures`], or a transparent stand-in.
    pub fn page(&self, texture: u32) -> &Texture {
        self.pages.texture(texture)
    }

    /// For [`Frame::play`], when it is done: puts back the state that plain frames count on.
    pub fn resume(&mut self) {
        self.gl.enable(BLEND);
        self.gl.blend_func(ONE, ONE_MINUS_SRC_ALPHA);
        self.gl.use_program(&self.shader.program);
        self.gl.set_vectors(&self.shader.sampling, self.pages.sampling.as_flattened());
        self.backdrop = None;
    }
}
