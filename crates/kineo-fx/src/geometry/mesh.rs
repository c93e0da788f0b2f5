//! Shapes that are made once and drawn many times.

use super::triangles::{Impression, Stored, Triangles};
use super::{gl, soft};
use crate::render::{Cpu, Figure, Gpu, Key, Needs, NodeEffects, Placed, premultiplied};
use kineo_core::assets::Assets;
use kineo_core::math::{Affine2, Rect};
use kineo_core::scene::{NodeMut, Spawn};
use kineo_core::{Color, misuse};
use std::rc::Rc;

/// With the next, what a 2048 by 2048 texture can hold.
const MAX_VERTICES: usize = 1 << 20;
const MAX_TRIANGLES: usize = 1 << 21;
pub(super) const MAX_STAMPS: usize = 1 << 20;
/// Keeps the vertices of one draw call within a GL integer.
pub(super) const MAX_STAMPED_TRIANGLES: u64 = 1 << 28;

/// Coloured triangles from a [`MeshBuilder`](super::MeshBuilder), to give to `scene.add`.
///
/// A clone is cheap and shares them. They go to the GPU once, however many nodes show them, and
/// are freed with the last clone. Nodes that show it one after another share a draw call.
#[derive(Clone)]
pub struct Mesh {
    stored: Rc<Stored>,
    bounds: Rect,
}

impl Mesh {
    #[track_caller]
    pub(super) fn new(mut triangles: Triangles) -> Mesh {
        if triangles.corners.len() > MAX_VERTICES || triangles.faces.len() > MAX_TRIANGLES {
            misuse("a mesh has over a million vertices or two million triangles");
        }
        triangles.finish();
        Mesh {
            bounds: triangles.bounds(),
            stored: Rc::new(Stored { triangles: triangles.into(), key: Key::default() }),
        }
    }

    /// How many triangles it has, those of its smooth edges included.
    pub fn triangle_count(&self) -> usize {
        self.stored.triangles.faces.len()
    }
}

impl Figure for Mesh {
    fn bounds(&self, _assets: &Assets) -> Rect {
        self.bounds
    }

    fn needs(&self, needs: &mut Needs) {
        self.stored.triangles.image.into_iter().for_each(|image| needs.image(image));
    }

    fn gl(&self, gpu: &mut Gpu, placed: &Placed) {
        gl::draw_meshes(gpu, placed, &self.stored, &|_| false);
    }

    fn gl_with_following(&self, gpu: &mut Gpu, placed: &Placed) {
        gl::draw_meshes(gpu, placed, &self.stored, &|figure| {
            figure.downcast_ref::<Mesh>().is_some_and(|mesh| Rc::ptr_eq(&mesh.stored, &self.stored))
        });
    }

    fn soft(&self, cpu: &mut Cpu, placed: &Placed) {
        self.queue_soft(cpu, placed).inspect(|flush| flush(cpu));
    }

    fn queue_soft(&self, cpu: &mut Cpu, placed: &Placed) -> Option<fn(&mut Cpu)> {
        soft::queue(cpu, placed, &self.stored.triangles, None);
        Some(soft::flush)
    }
}

impl Spawn for Mesh {
    fn spawn(self, node: &mut NodeMut) {
        node.set_figure(self);
    }
}

/// Copies of one mesh, each with its own transform and colour, drawn in order in one draw call.
///
/// A change uploads 32 bytes a copy. Copies show where they were last put, and do not glide
/// between ticks as their node does.
pub struct Stamps {
    model: Mesh,
    pub(super) impressions: Vec<Impression>,
    pub(super) key: Key,
    pub(super) version: u32,
    bounds: Rect,
}

impl Stamps {
    /// No copies yet of `model`.
    pub fn new(model: Mesh) -> Stamps {
        Stamps { model, impressions: Vec::new(), key: Key::default(), version: 0, bounds: Rect::NOWHERE }
    }

    /// Adds a copy over the others. `tint` multiplies the model's colours.
    ///
    /// # Panics
    /// Past a million copies, or 268 million triangles in all.
    #[track_caller]
    pub fn stamp(&mut self, transform: Affine2, tint: Color) -> &mut Self {
        let count = self.impressions.len() + 1;
        if count > MAX_STAMPS || count as u64 * self.model.triangle_count() as u64 > MAX_STAMPED_TRIANGLES {
            misuse("there are over a million stamps, or over 268 million triangles in them");
        }
        self.impressions.push(Impression::new(transform, premultiplied(tint)));
        if self.model.triangle_count() > 0 {
            self.bounds = self.bounds.union(self.model.bounds.transformed(&transform));
        }
        self.version = self.version.wrapping_add(1);
        self
    }

    /// Removes every copy, and keeps their memory for the next.
    pub fn clear(&mut self) -> &mut Self {
        self.impressions.clear();
        self.bounds = Rect::NOWHERE;
        self
    }

    /// The number of copies.
    pub fn len(&self) -> usize {
        self.impressions.len()
    }

    /// Whether there are no copies.
    pub fn is_empty(&self) -> bool {
        self.impressions.is_empty()
    }
}

impl Figure for Stamps {
    fn bounds(&self, _assets: &Assets) -> Rect {
        self.bounds
    }

    fn needs(&self, needs: &mut Needs) {
        self.model.needs(needs);
    }

    fn gl(&self, gpu: &mut Gpu, placed: &Placed) {
        gl::draw_stamps(gpu, placed, &self.model.stored, self);
    }

    fn soft(&self, cpu: &mut Cpu, placed: &Placed) {
        self.queue_soft(cpu, placed).inspect(|flush| flush(cpu));
    }

    fn queue_soft(&self, cpu: &mut Cpu, placed: &Placed) -> Option<fn(&mut Cpu)> {
        soft::queue(cpu, placed, &self.model.stored.triangles, Some(&self.impressions));
        Some(soft::flush)
    }
}

impl Spawn for Stamps {
    fn spawn(self, node: &mut NodeMut) {
        node.set_figure(self);
    }
}
