//! Particles in a scene.

use super::running::Particles;
use super::{gl, soft};
use crate::geometry::Track;
use crate::render::{Cpu, Figure, Gpu, Needs, NodeEffects, Placed, ReadEffects};
use kineo_core::assets::Assets;
use kineo_core::math::Rect;
use kineo_core::scene::{NodeId, NodeMut, Scene, Spawn};
use kineo_core::{Rng, misuse};
use std::hash::{Hash, Hasher};

/// Reaches the particles of a node.
pub trait NodeParticles {
    /// Its particles, to read and change.
    ///
    /// # Panics
    /// If it has none.
    fn particles(&mut self) -> &mut Particles;
}

impl NodeParticles for NodeMut<'_> {
    #[track_caller]
    fn particles(&mut self) -> &mut Particles {
        match self.figure_mut::<Cloud>() {
            Some(Cloud(particles)) => particles,
            None => misuse("this node has no particles"),
        }
    }
}

/// The figure of [`Particles`], which only spawning sets up to be ticked.
struct Cloud(Particles);

/// A component of the nodes that have a [`Cloud`]: their way through the last tick.
struct Emitting(Option<Track>);

impl Spawn for Particles {
    #[track_caller]
    fn spawn(mut self, node: &mut NodeMut) {
        if let Some(sheet) = self.sheet {
            self = self.images(node.scene().assets().sheet(sheet).frames.iter().map(|frame| frame.image));
            self.looks.animated = true;
        }
        self.rng.get_or_insert_with(|| Rng::new(seed_of(node.id())));
        node.set_figure(Cloud(self)).insert(Emitting(None)).scene_mut().set_system::<Emitting>(tick_all);
    }
}

fn seed_of(node: NodeId) -> u64 {
    struct Bytes(u64);

    impl Hasher for Bytes {
        fn finish(&self) -> u64 {
            self.0
        }

        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |all, &byte| all.rotate_left(8) ^ u64::from(byte));
        }
    }

    let mut bytes = Bytes(0);
    node.hash(&mut bytes);
    bytes.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn tick_all(scene: &mut Scene, dt: f32) {
    scene.each(|mut node, Emitting(last): &mut Emitting| {
        let Some(Cloud(particles)) = node.figure() else { return };
        let track = Track::follow(&node, last.as_ref());
        *last = Some(track);
        if particles.removes_node && particles.is_finished() {
            node.remove();
        } else if !particles.is_idle(&track) {
            node.particles().tick(track, dt);
        }
    });
}

impl Cloud {
    fn space<'a>(&self, placed: &Placed<'a>) -> Placed<'a> {
        if self.0.emitter.local { *placed } else { placed.in_world() }
    }
}

impl Figure for Cloud {
    fn bounds(&self, _assets: &Assets) -> Rect {
        let Particles { swarm, emitter, track, .. } = &self.0;
        let bounds = swarm.bounds(emitter);
        track.filter(|_| !emitter.local).map_or(bounds, |track| track.enclose(bounds))
    }

    fn needs(&self, needs: &mut Needs) {
        self.0.looks.images.iter().for_each(|&image| needs.image(image));
        if self.0.is_moving() {
            needs.every_frame();
        }
    }

    fn gl(&self, gpu: &mut Gpu, placed: &Placed) {
        gl::draw(gpu, &self.space(placed), &self.0);
    }

    fn soft(&self, cpu: &mut Cpu, placed: &Placed) {
        soft::draw(cpu, &self.space(placed), &self.0);
    }
}
