//! Draws triangles on GL. They are fetched from a table, which is written only when they change.

use super::mesh::{MAX_STAMPED_TRIANGLES, MAX_STAMPS, Stamps};
use super::table::Table;
use super::triangles::{Impression, Stored, Triangles};
use super::weave::{Rung, Weaver};
use crate::render::glsl::{FIGURE_VERTEX, FINISH};
use crate::render::{Gpu, Placed, Program, UniformLocation};
use bytemuck::must_cast_slice;
use glam::Vec4;
use kineo_core::Filter;
use kineo_core::frame::NEAREST_BIAS;
use kineo_core::math::Vec2;
use kineo_pack::Image;
use kineo_soft::canvas::BRIGHTEST;
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// Follows `FIGURE_VERTEX`, and declares what `QUAD_VERTEX` does, in the node's coordinates.
const MESH_VERTEX: &str = kineo_gl::compact!(concat!(include_str!("table.glsl"), include_str!("mesh.vert")));
/// Declares `kineo_uv`, which runs from 0 to 1 across the image, `kineo_tint` and `kineo_texture`.
const MESH_FRAGMENT: &str = kineo_gl::compact!(include_str!("mesh.frag"));

const PLAIN_VERTEX: &str = "void main(){kineo_fetch();gl_Position=kineo_project(kineo_point);}";
const PLAIN_FRAGMENT: &str =
    "out vec4 color;void main(){color=kineo_finish(kineo_texture(kineo_uv)*kineo_tint);}";

/// In one draw call. The longest ribbon has fewer.
const MOST_RUNGS: usize = 1 << 18;

pub(crate) const TABLE_UNIT: u32 = 28;
const STAMPS_UNIT: u32 = 29;
pub(crate) const PAGE_UNIT: u32 = 30;

/// A program made of [`MESH_VERTEX`] and [`MESH_FRAGMENT`].
pub(crate) struct MeshProgram {
    program: Rc<Program>,
    mesh: UniformLocation,
    image: UniformLocation,
}

impl MeshProgram {
    /// Finds and sets the uniforms of those pieces. It leaves the program active.
    pub(crate) fn new(gpu: &mut Gpu, program: impl Into<Rc<Program>>) -> MeshProgram {
        let program = program.into();
        gpu.activate(&program);
        for (name, unit) in
            [("kineo_triangles", TABLE_UNIT), ("kineo_stamps", STAMPS_UNIT), ("kineo_page", PAGE_UNIT)]
        {
            gpu.gl().set_integers(&gpu.uniform(&program, name), &[unit as i32]);
        }
        MeshProgram {
            mesh: gpu.uniform(&program, "kineo_mesh"),
            image: gpu.uniform(&program, "kineo_image"),
            program,
        }
    }
}

/// What shades meshes in place of the plain program.
pub(crate) trait MeshShader {
    /// Its program, built on [`MESH_VERTEX`] and [`MESH_FRAGMENT`]. They are passed in so that a game
    /// with no meshes does not link them.
    fn program(&self, gpu: &mut Gpu, pieces: [&'static str; 2]) -> Option<Rc<MeshProgram>>;
}

#[derive(Default)]
struct Chosen(RefCell<Option<Rc<dyn MeshShader>>>);

/// Meshes, stamps, ribbons and trails that are drawn inside `draw` use this shader.
pub(crate) fn with_mesh_shader(gpu: &mut Gpu, shader: Rc<dyn MeshShader>, draw: impl FnOnce(&mut Gpu)) {
    let chosen = gpu.shared(|_| Chosen::default());
    let outer = chosen.0.replace(Some(shader));
    draw(gpu);
    chosen.0.replace(outer);
}

/// A table, and the version of what it holds.
#[derive(Default)]
struct Mirror {
    table: Table,
    version: u32,
}

/// The table of the ribbons of one draw call, and what it holds.
#[derive(Default)]
struct Loom {
    table: Table,
    rungs: Vec<Rung>,
}

/// Where the nodes that share a draw call are. Each call of a frame has its own part of the table.
#[derive(Default)]
struct Crowds {
    table: Table,
    frame: u32,
    used: usize,
    members: Vec<Impression>,
    rungs: Vec<Rung>,
}

/// One draw call, whose triangles or rungs are bound.
struct Call {
    /// 0 for ribbons.
    faces: usize,
    vertices: usize,
    first_stamp: Option<usize>,
    image: Option<Image>,
    repeats: bool,
    uv_per_unit: Vec2,
}

impl Call {
    fn of_mesh(gpu: &mut Gpu, Stored { triangles, key }: &Stored, copies: usize) -> (Rc<Table>, Call) {
        let faces = triangles.faces.len();
        let table = gpu.cached(key, |gpu| {
            let mut table = Table::default();
            table.reserve(gpu, faces + 2 * triangles.corners.len());
            table.write(gpu, 0, &triangles.faces);
            table.write(gpu, faces, &triangles.corners);
            table
        });
        table.bind(gpu, TABLE_UNIT);
        let Triangles { image, repeats, uv_per_unit, .. } = **triangles;
        (table, Call { faces, vertices: 3 * faces * copies, first_stamp: None, image, repeats, uv_per_unit })
    }
}

impl Crowds {
    /// Starts a call with one node. Returns whether others may join it: a game's own shader sees
    /// each in its own coordinates.
    fn start(&mut self, gpu: &mut Gpu, placed: &Placed) -> bool {
        self.members.clear();
        self.join(placed, placed) && gpu.shared(|_| Chosen::default()).0.borrow().is_none()
    }

    fn join(&mut self, first: &Placed, placed: &Placed) -> bool {
        let fits = placed.shares_plane_with(first)
            && placed.node.filter() == first.node.filter()
            && placed.tint.max_element() < BRIGHTEST
            && self.members.len() < MAX_STAMPS;
        if fits {
            self.members.push(Impression::new(placed.to_world, placed.tint));
        }
        fits
    }

    /// `own` is the table of the call's triangles or rungs.
    fn draw(&mut self, gpu: &mut Gpu, placed: &Placed, own: &Table, call: Call) {
        if self.members.len() < 2 {
            // WebGL wants a texture of the sampler's kind even where none is read.
            own.bind(gpu, STAMPS_UNIT);
            return draw(gpu, placed, call);
        }
        let is_full = self.used + self.members.len() > MAX_STAMPS;
        if std::mem::replace(&mut self.frame, gpu.frame_number()) != self.frame || is_full {
            self.used = 0;
        }
        let first = self.used;
        self.used += self.members.len();
        self.table.reserve(gpu, 2 * self.used);
        self.table.write(gpu, 2 * first, &self.members);
        self.table.bind(gpu, STAMPS_UNIT);
        let mut in_world = placed.in_world();
        in_world.tint = Vec4::ONE;
        draw(gpu, &in_world, Call { first_stamp: Some(first), ..call });
    }
}

/// Draws a mesh, and the following figures for which `is_same` holds.
pub(super) fn draw_meshes(
    gpu: &mut Gpu,
    placed: &Placed,
    stored: &Stored,
    is_same: &dyn Fn(&dyn Any) -> bool,
) {
    let crowds = gpu.shared(|_| RefCell::<Crowds>::default());
    let (crowds, faces) = (&mut *crowds.borrow_mut(), stored.triangles.faces.len() as u64);
    if crowds.start(gpu, placed) {
        gpu.take_following(&mut |figure, next| {
            let has_room = (crowds.members.len() as u64 + 1) * faces <= MAX_STAMPED_TRIANGLES;
            has_room && is_same(figure) && crowds.join(placed, next)
        });
    }
    let (table, call) = Call::of_mesh(gpu, stored, crowds.members.len().max(1));
    crowds.draw(gpu, placed, &table, call);
}

pub(super) fn draw_stamps(gpu: &mut Gpu, placed: &Placed, stored: &Stored, stamps: &Stamps) {
    let (_, call) = Call::of_mesh(gpu, stored, stamps.len());
    let mirror = gpu.cached(&stamps.key, |_| RefCell::<Mirror>::default());
    let Mirror { table, version } = &mut *mirror.borrow_mut();
    if table.reserve(gpu, 2 * stamps.len()) | (std::mem::replace(version, stamps.version) != stamps.version) {
        table.write(gpu, 0, &stamps.impressions);
    }
    table.bind(gpu, STAMPS_UNIT);
    draw(gpu, placed, Call { first_stamp: Some(0), ..call });
}

/// If a figure is a kind of ribbon, gives what the last argument makes of it, `lag` ticks ago.
pub(super) type RibbonReader = fn(&dyn Any, &Placed, f32, &mut dyn FnMut(&Weaver, &Placed) -> bool) -> bool;

/// Draws a ribbon, and the following figures that `reader` reads.
pub(super) fn draw_ribbons(gpu: &mut Gpu, placed: &Placed, weaver: &Weaver, reader: Option<RibbonReader>) {
    let (crowds, lag) = (gpu.shared(|_| RefCell::<Crowds>::default()), gpu.moment.lag);
    let crowds = &mut *crowds.borrow_mut();
    crowds.rungs.clone_from(&weaver.rungs);
    let Weaver { image, repeats, .. } = *weaver;
    if let (true, Some(reader)) = (crowds.start(gpu, placed), reader) {
        let mut take = |next: &Weaver, next_placed: &Placed| {
            let (number, start) = (crowds.members.len() as u32, crowds.rungs.len());
            let fits = next.image == image
                && (image.is_none() || next.repeats == repeats)
                && start + next.rungs.len() <= MOST_RUNGS
                && crowds.join(placed, next_placed);
            if fits {
                crowds.rungs.extend_from_slice(&next.rungs);
                crowds.rungs[start..].iter_mut().for_each(|rung| rung.flags |= number << 2);
            }
            fits
        };
        gpu.take_following(&mut |figure, placed| reader(figure, placed, lag, &mut take));
    }
    let loom = gpu.cached(&weaver.key, |_| RefCell::<Loom>::default());
    let Loom { table, rungs } = &mut *loom.borrow_mut();
    let words: [&[u32]; 2] = [must_cast_slice(rungs), must_cast_slice(&crowds.rungs)];
    if table.reserve(gpu, 2 * crowds.rungs.len()) || words[0] != words[1] {
        rungs.clone_from(&crowds.rungs);
        table.write(gpu, 0, rungs);
    }
    table.bind(gpu, TABLE_UNIT);
    let vertices = 18 * rungs.len();
    crowds.draw(
        gpu,
        placed,
        table,
        Call { faces: 0, vertices, first_stamp: None, image, repeats, uv_per_unit: Vec2::ZERO },
    );
}

fn draw(gpu: &mut Gpu, placed: &Placed, call: Call) {
    if call.vertices == 0 {
        return;
    }
    let mut image = [[0.0; 4]; 3];
    if let Some(shown) = call.image {
        let filter = placed.node.filter();
        let Some(picture) = gpu.bind_image(PAGE_UNIT, shown, filter) else { return };
        let (page, bias) =
            (picture.page.as_vec2(), if filter == Filter::Nearest { NEAREST_BIAS } else { 0.0 });
        image = [
            [picture.offset.x, picture.offset.y, picture.size.x, picture.size.y],
            picture.rect.map(|texels| texels as f32),
            [page.x, page.y, call.repeats.into(), bias],
        ];
    }
    let chosen = gpu.shared(|_| Chosen::default()).0.borrow().clone();
    let chosen = chosen.and_then(|shader| shader.program(gpu, [MESH_VERTEX, MESH_FRAGMENT]));
    let program = chosen.unwrap_or_else(|| gpu.shared(plain));
    let projection = placed.eye.homography(placed.plane);
    let mesh = [
        projection.x_axis.extend(call.faces as f32).to_array(),
        projection.y_axis.extend(call.first_stamp.map_or(-1.0, |first| first as f32)).to_array(),
        projection.z_axis.extend(0.0).to_array(),
        [call.uv_per_unit.x, call.uv_per_unit.y, 0.0, 0.0],
    ];
    gpu.activate(&program.program);
    gpu.gl().set_vectors(&program.mesh, mesh.as_flattened());
    gpu.gl().set_vectors(&program.image, image.as_flattened());
    gpu.triangles(&program.program, Some(placed), None, 0..call.vertices as u32, 1);
}

fn plain(gpu: &mut Gpu) -> MeshProgram {
    let (vertex, fragment) =
        ([FIGURE_VERTEX, MESH_VERTEX, PLAIN_VERTEX], [FINISH, MESH_FRAGMENT, PLAIN_FRAGMENT]);
    let program = gpu.own_program(&vertex, &fragment, &[]);
    MeshProgram::new(gpu, program)
}
