//! Draws the scene's quads, each with its style, so that depth, glow and added light share draw calls.

use super::objects::required;
use super::{Format, Gpu, GpuTexture, Program, STYLE_UNITS};
use crate::render::glsl::{FINISH, QUAD_FRAGMENT, QUAD_VERTEX};
use kineo_core::Filter;
use kineo_core::frame::UNITS;
use kineo_core::math::uvec2;
use kineo_gl::api::TRIANGLES;
use std::ops::Range;
use std::rc::Rc;

/// Texels in a line of a table's texture.
const WIDTH: u32 = 2048;

#[derive(Default)]
pub(super) struct Quads {
    /// The plain program, and how many units it samples.
    program: Option<(Rc<Program>, usize)>,
    /// The turns and the styles, with their versions.
    tables: [Option<(GpuTexture, u32)>; 2],
    rows: Vec<[f32; 4]>,
}

impl Gpu<'_> {
    pub(super) fn update_styles(&mut self) {
        let plan = self.plan;
        self.mirror(0, Format::Words2, plan.turns.as_flattened());
        if self.kept.quads.tables[1].as_ref().is_none_or(|held| held.1 != plan.versions[1]) {
            let mut rows = std::mem::take(&mut self.kept.quads.rows);
            rows.clear();
            for style in &plan.styles {
                let plane = style.space.plane();
                rows.extend(
                    [(0, style.gain.x), (1, style.gain.w), (2, 0.0)]
                        .map(|(row, w)| plane.row(row).extend(w).to_array()),
                );
            }
            self.mirror(1, Format::Words4, bytemuck::must_cast_slice(&rows));
            self.kept.quads.rows = rows;
        }
    }

    fn mirror(&mut self, table: usize, format: Format, words: &[u32]) {
        let (version, per_texel) = (self.plan.versions[table], if format == Format::Words2 { 2 } else { 4 });
        let texels = words.len() as u32 / per_texel;
        let (texture, held) = match self.kept.quads.tables[table].take() {
            Some((texture, held)) if texels <= texture.size.y * WIDTH => (texture, held),
            _ => {
                let texture = self.texture(uvec2(WIDTH, texels.div_ceil(WIDTH).next_power_of_two()), format);
                self.bind(STYLE_UNITS[table] as u32, &texture, Filter::Nearest);
                (texture, !version)
            }
        };
        let (lines, rest) = (texels / WIDTH, texels % WIDTH);
        let (whole, last) = words.split_at((lines * WIDTH * per_texel) as usize);
        for (area, words) in [([0, 0, WIDTH, lines], whole), ([0, lines, rest, 1], last)] {
            if held != version && !words.is_empty() {
                self.write_texture(&texture, area, words);
            }
        }
        self.kept.quads.tables[table] = Some((texture, version));
    }

    /// Draws the scene's quads with another program for as long as `draw` runs. It must be built on
    /// [`QUAD_VERTEX`] and [`QUAD_FRAGMENT`].
    pub fn with_quad_program(&mut self, program: &Rc<Program>, draw: impl FnOnce(&mut Self)) {
        let outer = self.quad_program.replace(program.clone());
        draw(self);
        self.quad_program = outer;
    }

    /// The program that [`with_quad_program`](Self::with_quad_program) has put in place, if any.
    pub fn quad_program(&self) -> Option<Rc<Program>> {
        self.quad_program.clone()
    }

    fn plain_program(&mut self) -> Rc<Program> {
        // Each unit costs every pixel a branch, so the shader has no more than the game has needed.
        let units = self.frame.bindings.len().next_power_of_two().min(UNITS);
        if let Some((program, _)) = self.kept.quads.program.as_ref().filter(|held| held.1 >= units) {
            return program.clone();
        }
        let vertex = [QUAD_VERTEX, "void main(){kineo_fetch();gl_Position=kineo_project(kineo_point);}"];
        let fragment = [
            QUAD_FRAGMENT,
            FINISH,
            "out vec4 o;void main(){o=kineo_finish(kineo_texture(kineo_uv)*kineo_tint);}",
        ];
        let program = Rc::new(required(self.program_for(units, &vertex, &fragment, &[])));
        self.kept.quads.program = Some((program.clone(), units));
        program
    }

    pub(super) fn draw_quads(&mut self, items: Range<u32>) {
        let (frame, program) = (self.frame, self.quad_program().unwrap_or_else(|| self.plain_program()));
        self.prepare(&program, &self.pen.eye.clone());
        let first = frame.batches.partition_point(|batch| batch.items.end <= items.start);
        for batch in frame.batches[first..].iter().take_while(|batch| batch.items.start < items.end) {
            let units = self.renderer.bind_batch(frame, batch);
            if program.units.1.replace(units) != units {
                self.gl().set_vectors(&program.units.0, units.as_flattened());
            }
            let (start, end) = (batch.items.start.max(items.start), batch.items.end.min(items.end));
            self.gl().draw_arrays(TRIANGLES, start as i32 * 6, (end - start) as i32 * 6);
        }
    }
}
