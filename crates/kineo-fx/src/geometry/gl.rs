//! Draws triangles on GL. They are fetched from a table, which is written only when they change.

use super::mesh::Stamps;
use super::table::Table;
use super::triangles::Stored;
use crate::render::glsl::{FIGURE_VERTEX, FINISH};
use crate::render::{Gpu, Placed, Program, Uniform};
use kineo_core::Filter;
use kineo_core::frame::NEAREST_BIAS;
use std::cell::RefCell;
use std::rc::Rc;

/// Follows `FIGURE_VERTEX`, and declares what `QUAD_VERTEX` does, in the node's coordinates.
const MESH_VERTEX: &str = concat!(include_str!("table.glsl"), include_str!("mesh.vert"));
/// Declares `kineo_uv`, which runs from 0 to 1 across the image, `kineo_tint` and `kineo_texture`.
const MESH_FRAGMENT: &str = include_str!("mesh.frag");

const PLAIN_VERTEX: &str = "void main(){kineo_fetch();gl_Position=kineo_project(kineo_point);}";
const PLAIN_FRAGMENT: &str =
    "out vec4 color;void main(){color=kineo_finish(kineo_texture(kineo_uv)*kineo_tint);}";

pub(crate) const TABLE_UNIT: u32 = 28;
const STAMPS_UNIT: u32 = 29;
pub(crate) const PAGE_UNIT: u32 = 30;

/// A program made of [`MESH_VERTEX`] and [`MESH_FRAGMENT`].
pub(crate) struct MeshProgram {
    program: Rc<Program>,
    mesh: Uniform,
    image: Uniform,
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

impl Mirror {
    /// Makes room for a version. Returns whether it must be written.
    fn lacks(&mut self, gpu: &mut Gpu, version: u32, texels: usize) -> bool {
        self.table.reserve(gpu, texels) | (std::mem::replace(&mut self.version, version) != version)
    }
}

pub(super) fn draw(
    gpu: &mut Gpu,
    placed: &Placed,
    Stored { triangles, key }: &Stored,
    stamps: Option<&Stamps>,
) {
    let (faces, copies) = (triangles.faces.len(), stamps.map_or(1, Stamps::len));
    if faces == 0 || copies == 0 {
        return;
    }
    let mirror = gpu.cached(key, |_| RefCell::<Mirror>::default());
    let mirror = &mut *mirror.borrow_mut();
    if mirror.lacks(gpu, triangles.version, faces + 2 * triangles.corners.len()) {
        mirror.table.write(gpu, 0, &triangles.faces);
        mirror.table.write(gpu, faces, &triangles.corners);
    }
    match stamps {
        Some(stamps) => {
            let mirror = gpu.cached(&stamps.key, |_| RefCell::<Mirror>::default());
            let mirror = &mut *mirror.borrow_mut();
            if mirror.lacks(gpu, stamps.version, 2 * copies) {
                mirror.table.write(gpu, 0, &stamps.impressions);
            }
            mirror.table.bind(gpu, STAMPS_UNIT);
        }
        // WebGL wants a texture of the sampler's kind even where none is read.
        None => mirror.table.bind(gpu, STAMPS_UNIT),
    }
    mirror.table.bind(gpu, TABLE_UNIT);

    let mut image = [[0.0; 4]; 3];
    if let Some(shown) = triangles.image {
        let filter = placed.node.filter();
        let Some(picture) = gpu.bind_image(PAGE_UNIT, shown, filter) else { return };
        let (page, bias) =
            (picture.page.as_vec2(), if filter == Filter::Nearest { NEAREST_BIAS } else { 0.0 });
        image = [
            [picture.offset.x, picture.offset.y, picture.size.x, picture.size.y],
            picture.rect.map(|texels| texels as f32),
            [page.x, page.y, triangles.repeats.into(), bias],
        ];
    }
    let chosen = gpu.shared(|_| Chosen::default()).0.borrow().clone();
    let chosen = chosen.and_then(|shader| shader.program(gpu, [MESH_VERTEX, MESH_FRAGMENT]));
    let program = chosen.unwrap_or_else(|| gpu.shared(plain));
    let (projection, uv_per_unit) = (placed.eye.homography(placed.plane), triangles.uv_per_unit);
    let mesh = [
        projection.x_axis.extend(faces as f32).to_array(),
        projection.y_axis.extend(stamps.is_some().into()).to_array(),
        projection.z_axis.extend(0.0).to_array(),
        [uv_per_unit.x, uv_per_unit.y, 0.0, 0.0],
    ];
    gpu.activate(&program.program);
    gpu.gl().set_vectors(&program.mesh, mesh.as_flattened());
    gpu.gl().set_vectors(&program.image, image.as_flattened());
    gpu.triangles(&program.program, Some(placed), None, 0..(3 * faces * copies) as u32, 1);
}

fn plain(gpu: &mut Gpu) -> MeshProgram {
    let (vertex, fragment) =
        ([FIGURE_VERTEX, MESH_VERTEX, PLAIN_VERTEX], [FINISH, MESH_FRAGMENT, PLAIN_FRAGMENT]);
    let program = gpu.own_program(&vertex, &fragment, &[]);
    MeshProgram::new(gpu, program)
}
