//! Plays a plan on GL.

mod objects;
mod quads;

pub use objects::{Attribute, Buffer, Format, Geometry, GpuTexture, Kind, Program, Target};

use super::backend::{PlanRef, Player, play_early, play_frame};
use super::glsl::{CORNER, COVER_FRAGMENT, COVER_VERTEX, FIGURE_VERTEX, FINISH};
use super::plan::Plan;
use super::store::{Spares, Store, keeps_values};
use super::{Area, Backend, Blend, Effect, Eye, Figure, Key, Needs, Pass, Pen, Placed, Scope};
use glam::Vec4;
use kineo_core::Filter;
use kineo_core::driver::Moment;
use kineo_core::frame::Frame;
use kineo_core::math::{Affine2, IVec2, Mat2, Rect, UVec2, ivec2};
use kineo_core::scene::Scene;
use kineo_gl::api::{self, Gl};
use kineo_soft::canvas::BRIGHTEST;
use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

const STYLE_UNITS: [i32; 2] = [16, 17];
const SOURCE_UNIT: u32 = 18;
/// The first texture unit that the engine leaves free.
pub const FIRST_UNIT: u32 = 19;

struct Kept {
    store: Store,
    spares: Spares<Target>,
    quads: quads::Quads,
    trash: objects::Trash,
    /// By filter, clamped and then repeating.
    samplers: [api::Sampler; 4],
    has_floats: bool,
    programs: u32,
    textures: u32,
    /// The targets being drawn on, each with the pen of the one before.
    stack: Vec<(Target, Pen)>,
}

/// The GL renderer, while it draws a frame. All its drawing follows the pen.
pub struct Gpu<'a> {
    /// The scene.
    pub scene: &'a Scene,
    /// The frame.
    pub frame: &'a Frame<'a>,
    /// The instant that the frame shows.
    pub moment: Moment,
    /// The state that drawing follows.
    pub pen: Pen,
    plan: &'a Plan,
    renderer: &'a mut kineo_gl::Renderer,
    kept: &'a mut Kept,
    screen: api::Framebuffer,
    quad_program: Option<Rc<Program>>,
    /// The number of the active program.
    active: u32,
    /// What the context is set up for, unless the target has changed.
    applied: Option<(Area, Blend)>,
    /// What is being drawn has transparent parts, unlike the scene as a whole.
    in_layer: u32,
    /// The steps after the figure that is being drawn.
    following: Range<usize>,
    /// By unit: the number of the texture and the sampler that this frame has put there.
    bound: [(u32, usize); 32],
}

pub(super) fn play(frame: &Frame, plan: &Plan, renderer: &mut kineo_gl::Renderer) {
    let kept = renderer.effects.take().and_then(|kept| kept.downcast().ok());
    let mut kept: Box<Kept> = kept.unwrap_or_else(|| Box::new(Kept::new(renderer.gl())));
    kept.store.sweep();
    let (gl, view) = (renderer.gl(), frame.view);
    kept.trash.borrow_mut().drain(..).for_each(|delete| delete(gl));
    if view.extent != view.surface {
        gl.disable(api::SCISSOR_TEST);
        gl.clear_color(0.0, 0.0, 0.0, 1.0);
        gl.clear(api::COLOR_BUFFER_BIT);
    }
    let mut gpu = Gpu {
        scene: frame.scene,
        frame,
        moment: plan.moment(),
        pen: Pen::new(view.extent),
        plan,
        screen: gl.screen(),
        renderer,
        kept: &mut kept,
        quad_program: None,
        active: 0,
        applied: None,
        in_layer: 0,
        following: 0..0,
        bound: [(0, 0); 32],
    };
    gpu.update_styles();
    plan.early.iter().for_each(|&early| play_early(&mut gpu, early));
    play_frame(&mut gpu);
    gpu.apply_pen();
    kept.spares.end_frame();
    renderer.resume();
    renderer.effects = Some(kept);
}

impl Kept {
    fn new(gl: &Gl) -> Kept {
        let sampler = |number: usize| {
            let (filter, wrap) =
                ([api::NEAREST, api::LINEAR][number % 2], [api::CLAMP_TO_EDGE, api::REPEAT][number / 2]);
            let sampler = gl.create_sampler();
            gl.sampler_parameter(&sampler, api::TEXTURE_MIN_FILTER, filter);
            gl.sampler_parameter(&sampler, api::TEXTURE_MAG_FILTER, filter);
            gl.sampler_parameter(&sampler, api::TEXTURE_WRAP_S, wrap);
            gl.sampler_parameter(&sampler, api::TEXTURE_WRAP_T, wrap);
            sampler
        };
        Kept {
            store: Store::default(),
            spares: Spares::default(),
            quads: quads::Quads::default(),
            trash: Rc::default(),
            samplers: std::array::from_fn(sampler),
            has_floats: gl.enable_float_targets(),
            programs: 0,
            textures: 0,
            stack: Vec::new(),
        }
    }
}

impl Gpu<'_> {
    /// The context, for setting uniforms. Leave the rest of its state alone.
    pub fn gl(&self) -> &Gl {
        self.renderer.gl()
    }

    keeps_values!();

    /// For a figure: offers those that come straight after it to `take`, which draws each with its
    /// own until it returns false.
    pub(crate) fn take_following(&mut self, take: &mut dyn FnMut(&dyn Figure, &Placed) -> bool) {
        self.plan.take_figures(self.frame, self.pen.eye, &mut self.following, take);
    }

    fn current(&self) -> Option<&Target> {
        self.kept.stack.last().map(|entry| &entry.0)
    }

    /// Whether the current target keeps colours above 1.
    pub fn is_hdr(&self) -> bool {
        self.current().is_some_and(|target| target.texture.format != Format::Rgba8)
    }

    fn range(&self) -> f32 {
        self.current().map_or(1.0, Target::range)
    }

    fn push(&mut self, target: Target, clip: Area) {
        self.kept.stack.push((target, self.pen));
        (self.pen, self.applied) = (self.pen.fresh(clip), None);
    }

    #[track_caller]
    fn pop(&mut self) -> Target {
        let Some((target, pen)) = self.kept.stack.pop() else { kineo_core::misuse("no layer was begun") };
        (self.pen, self.applied) = (pen, None);
        target
    }

    /// Sends what `draw` draws to a target, with normal blending and no clip.
    pub fn onto(&mut self, target: &Target, draw: impl FnOnce(&mut Self)) {
        self.push(target.clone(), Area::of(target.size()));
        draw(self);
        self.pop();
    }

    fn apply_pen(&mut self) {
        let Pen { clip, blend, .. } = self.pen;
        let (before, gl, view) = (self.applied.replace((clip, blend)), self.renderer.gl(), self.frame.view);
        let size = self.size().as_ivec2();
        let (framebuffer, origin, has_bars) = match self.current() {
            Some(target) => (&target.framebuffer.0.name, IVec2::ZERO, false),
            None => {
                let below = view.surface.y - view.corner.y - view.extent.y;
                (&self.screen, ivec2(view.corner.x as i32, below as i32), view.extent != view.surface)
            }
        };
        if before.is_none() {
            gl.bind_framebuffer(api::FRAMEBUFFER, framebuffer);
            gl.viewport(origin.x, origin.y, size.x, size.y);
        }
        if before.is_none_or(|before| before.0 != clip) {
            if clip == Area::of(self.size()) && !has_bars {
                gl.disable(api::SCISSOR_TEST);
            } else {
                let (min, max) = (clip.min.as_ivec2(), clip.max.max(clip.min).as_ivec2());
                gl.enable(api::SCISSOR_TEST);
                gl.scissor(origin.x + min.x, origin.y + size.y - max.y, max.x - min.x, max.y - min.y);
            }
        }
        if before.is_none_or(|before| before.1 != blend) {
            let (source, destination) = match blend {
                Blend::Replace => return gl.disable(api::BLEND),
                Blend::Normal | Blend::Add => (api::ONE, api::ONE_MINUS_SRC_ALPHA),
                Blend::Multiply => (api::DST_COLOR, api::ONE_MINUS_SRC_ALPHA),
                Blend::Erase => (api::ZERO, api::ONE_MINUS_SRC_ALPHA),
                Blend::Keep => (api::ZERO, api::SRC_ALPHA),
                Blend::Screen => {
                    let scale = 1.0 / self.range();
                    gl.blend_color(scale, scale, scale, 1.0);
                    (api::CONSTANT_COLOR, api::ONE_MINUS_SRC_COLOR)
                }
            };
            if before.is_none_or(|before| before.1 == Blend::Replace) {
                gl.enable(api::BLEND);
            }
            gl.blend_func(source, destination);
        }
    }

    fn prepare(&mut self, program: &Program, eye: &Eye) {
        self.apply_pen();
        self.activate(program);
        // Where the colour is a factor of what is there already, it must be neither scaled nor above 1.
        let is_factor = matches!(self.pen.blend, Blend::Multiply | Blend::Screen);
        let (ceiling, scale) = if is_factor { (1.0, 1.0) } else { (BRIGHTEST, 1.0 / self.range()) };
        let to_clip = 2.0 / self.size().as_vec2();
        let lens = [
            Vec4::from_array(eye.basis.to_cols_array()),
            Vec4::new(eye.shift.x, eye.shift.y, eye.center.x, eye.center.y),
            Vec4::new(to_clip.x, to_clip.y, eye.lean.x, eye.lean.y),
            Vec4::new(eye.nearness, eye.haze.x, eye.haze.y, ceiling),
            eye.fog,
            Vec4::new(
                if self.pen.silhouette { 0.0 } else { scale },
                f32::from(self.pen.blend != Blend::Add),
                0.0,
                0.0,
            ),
        ];
        if program.lens.1.replace(lens) != lens {
            self.gl().set_vectors(&program.lens.0, bytemuck::must_cast_slice(&lens));
        }
    }

    /// Draws triangles: some `vertices`, or that many indices if the geometry has them. With no
    /// geometry, the shader has only `gl_VertexID`. `placed` is what [`FIGURE_VERTEX`] follows.
    pub fn triangles(
        &mut self,
        program: &Program,
        placed: Option<&Placed>,
        geometry: Option<&Geometry>,
        vertices: Range<u32>,
        instances: u32,
    ) {
        self.prepare_figure(program, placed);
        let (gl, first, count) = (self.gl(), vertices.start as i32, vertices.len() as i32);
        geometry.inspect(|geometry| gl.bind_vertex_array(&geometry.array.name));
        match geometry.is_some_and(|geometry| geometry.indices.is_some()) {
            true => gl.draw_elements_instanced(
                api::TRIANGLES,
                count,
                api::UNSIGNED_INT,
                first * 4,
                instances as i32,
            ),
            false if instances == 1 => gl.draw_arrays(api::TRIANGLES, first, count),
            false => gl.draw_arrays_instanced(api::TRIANGLES, first, count, instances as i32),
        }
        geometry.inspect(|_| gl.unbind_vertex_array());
    }

    fn prepare_figure(&mut self, program: &Program, placed: Option<&Placed>) {
        self.prepare(program, &placed.map_or(self.pen.eye, |placed| placed.eye));
        if let Some(Placed { plane, tint, .. }) = placed {
            let style = [plane.row(0).extend(0.0), plane.row(1).extend(0.0), plane.row(2).extend(0.0), *tint];
            self.gl().set_vectors(&program.style, bytemuck::must_cast_slice(&style));
        }
    }

    /// Draws a rectangle of a node with a program that projects `corner()`, from 0 to 1.
    pub(super) fn rectangle(&mut self, program: &Program, rect: Rect, placed: &Placed) {
        let placed = placed.then(Affine2::from_mat2_translation(Mat2::from_diagonal(rect.size()), rect.min));
        self.generate(program, &placed, 6);
    }

    /// The simplest case of [`triangles`](Self::triangles), which links none of the others.
    pub(super) fn generate(&mut self, program: &Program, placed: &Placed, vertices: i32) {
        self.prepare_figure(program, Some(placed));
        self.gl().draw_arrays(api::TRIANGLES, 0, vertices);
    }

    /// Runs a program built on [`COVER_VERTEX`] and [`COVER_FRAGMENT`] for every pixel of the clip.
    pub fn cover(&mut self, program: &Program, input: &Target) {
        self.cover_with(program, input, 1.0);
    }

    fn cover_with(&mut self, program: &Program, input: &Target, opacity: f32) {
        self.prepare(program, &Eye::flat(Affine2::IDENTITY));
        self.bind(SOURCE_UNIT, &input.texture, Filter::Linear);
        let size = self.size().as_vec2();
        self.gl().set_vectors(&program.input_scale, &[input.range() * opacity, opacity, size.x, size.y]);
        self.gl().draw_arrays(api::TRIANGLES, 0, 3);
    }

    /// Builds a program for [`cover`](Self::cover) from the rest of its fragment shader, which sets
    /// `out vec4 o` to the result of `kineo_finish`.
    ///
    /// # Panics
    /// With the driver's log, if it refuses.
    #[track_caller]
    pub fn cover_program(&mut self, fragment: &str) -> Program {
        self.own_program(&[COVER_VERTEX], &[FINISH, COVER_FRAGMENT, "out vec4 o;", fragment], &[])
    }
}

impl<'a> Player<'a> for Gpu<'a> {
    fn frame(&self) -> Frame<'a> {
        *self.frame
    }

    fn plan(&self) -> PlanRef<'a> {
        PlanRef(self.plan)
    }

    fn quads(&mut self, items: Range<u32>) {
        self.draw_quads(items);
    }

    fn figure(&mut self, figure: &dyn Figure, placed: &Placed, following: &mut Range<usize>) {
        self.following = following.clone();
        figure.gl_with_following(self, placed);
        *following = std::mem::take(&mut self.following);
    }

    fn effect(&mut self, effect: &dyn Effect, scope: &Scope) {
        effect.gl(self, scope);
    }

    fn pass(&mut self, pass: &dyn Pass, needs: &Needs, input: &dyn Fn(&mut Self)) {
        let can_be_hdr = self.kept.has_floats || !(needs.plain_input || self.in_layer > 0);
        let (pen, target) = (self.pen, self.spare(self.size(), (needs.hdr || self.is_hdr()) && can_be_hdr));
        self.onto(&target, input);
        self.pen.blend = Blend::Replace;
        pass.gl(self, &target);
        self.pen = pen;
        self.recycle(target);
    }
}

impl<'a> Backend<'a> for Gpu<'a> {
    type Layer = Target;

    fn pen(&mut self) -> &mut Pen {
        &mut self.pen
    }

    fn size(&self) -> UVec2 {
        self.current().map_or(self.frame.view.extent, Target::size)
    }

    fn clear(&mut self, color: Vec4) {
        self.apply_pen();
        let rgb = color / self.range();
        self.gl().clear_color(rgb.x, rgb.y, rgb.z, color.w);
        self.gl().clear(api::COLOR_BUFFER_BIT);
    }

    fn fill(&mut self, rect: Rect, placed: &Placed) {
        struct Fill(Program);
        let fill = self.shared(|gpu| {
            let vertex =
                "flat out vec4 c;void main(){c=kineo_figure_tint();gl_Position=kineo_project(corner());}";
            let fragment = "flat in vec4 c;out vec4 o;void main(){o=kineo_finish(c);}";
            Fill(gpu.own_program(&[FIGURE_VERTEX, CORNER, vertex], &[FINISH, fragment], &[]))
        });
        self.rectangle(&fill.0, rect, placed);
    }

    fn begin_layer(&mut self) {
        let layer = self.spare(self.size(), self.is_hdr() && self.kept.has_floats);
        self.push(layer, self.pen.clip);
        self.in_layer += 1;
        self.clear(Vec4::ZERO);
    }

    #[track_caller]
    fn end_layer(&mut self) -> Target {
        self.in_layer = self.in_layer.saturating_sub(1);
        self.pop()
    }

    fn lay(&mut self, layer: &Target, opacity: f32) {
        struct Lay(Program);
        let lay =
            self.shared(|gpu| Lay(gpu.cover_program("void main(){o=kineo_finish(kineo_input(kineo_uv));}")));
        self.cover_with(&lay.0, layer, opacity);
    }

    fn recycle(&mut self, layer: Target) {
        self.kept.spares.give(layer);
    }
}
