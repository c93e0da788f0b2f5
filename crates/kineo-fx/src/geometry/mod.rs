//! Shapes, meshes and ribbons.
//!
//! An [`Outline`] is filled or stroked by a [`MeshBuilder`], which makes a [`Mesh`] for any number of
//! nodes or [`Stamps`]. A [`Ribbon`] bends through points, and a [`Trail`] follows its node.

mod builder;
mod corner;
mod fill;
mod gl;
mod mesh;
mod outline;
mod placement;
mod ramp;
mod ribbon;
mod snapshots;
mod soft;
mod stroke;
mod table;
mod track;
mod trail;
mod triangles;
mod weave;

pub use builder::{Ink, MeshBuilder, MeshVertex};
pub use mesh::{Mesh, Stamps};
pub use outline::Outline;
pub use ramp::Ramp;
pub use ribbon::{Ribbon, RibbonStyle};
pub use stroke::{Cap, Join, Stroke};
pub use trail::{NodeTrail, Trail};

pub(crate) use corner::{glowing, pack, unpack};
#[doc(hidden)]
pub(crate) use gl::{MeshProgram, MeshShader, with_mesh_shader};
pub(crate) use gl::{PAGE_UNIT, TABLE_UNIT};
pub(crate) use outline::spoke;
pub(crate) use table::{TABLE, Table};
pub(crate) use track::Track;

pub(crate) mod prelude {
    pub use super::{Ink, Mesh, MeshBuilder, MeshVertex, NodeTrail, Outline, Ramp};
    pub use super::{Ribbon, RibbonStyle, Stamps, Stroke, Trail};
}
