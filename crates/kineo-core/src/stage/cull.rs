//! Lists the nodes that are near the view.
//!
//! Nodes are tested against the view plus a margin, and only when they change. All are tested again
//! only when a camera leaves its margin. That needs no spatial index for moving nodes to keep up.

use super::{NODE_TABLES, Stage, slots};
use crate::View;
use crate::collections::{lane, set_bit};
use crate::math::{Affine2, Mat2, Rect, Vec2};
use crate::scene::{CameraId, Layer, Scene};
use bytemuck::must_cast_ref;
use wide::f32x4;

/// The margin, as a share of the view's longer side.
const MARGIN: f32 = 0.125;

/// How one layer is seen.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub(super) layer: Layer,
    pub(super) basis: Mat2,
    pub(super) shift: Vec2,
    /// The part of the world that is in view.
    pub(super) seen: Rect,
    /// That with the margin, as it was when all nodes were last tested.
    pub(super) near: Rect,
}

impl Stage {
    pub(super) fn cull(&mut self, scene: &Scene, view: &View, lag: f32) {
        if self.aim(scene, view, lag) {
            (0..self.marks.len()).for_each(|index| self.test_block(scene, index, !0));
        }
        while let Some(index) = self.updated.pop() {
            let lanes = self.marks[index as usize].updated;
            if lanes != 0 {
                self.test_block(scene, index as usize, lanes);
            }
        }
    }

    /// Follows the cameras and layers. Returns whether every node must be tested again.
    fn aim(&mut self, scene: &Scene, view: &View, lag: f32) -> bool {
        let mut left_margin = false;
        for (row, &layer) in scene.layers.iter().enumerate() {
            let projection = scene.projection(layer.camera, lag);
            let basis = projection.matrix2 * view.scale;
            let shift = projection.translation * view.scale;
            let shift = Vec2::new((shift.x + 0.5).floor(), (shift.y + 0.5).floor());
            let pixels = Rect { min: Vec2::ZERO, max: view.extent.as_vec2() }.grown(1.0);
            let seen = pixels.transformed(&Affine2::from_mat2_translation(basis, shift).inverse());
            let mut lens =
                Lens { layer, basis, shift: shift + view.corner.as_vec2(), seen, near: Rect::NOWHERE };
            if row == self.lenses.len() {
                self.lenses.push(lens);
                self.order.stale = true;
            }
            let old = self.lenses[row];
            self.order.stale |= old.layer != layer;
            if old.layer.camera == layer.camera {
                lens.near = old.near;
            } else {
                self.reassign_cameras(scene);
            }
            left_margin |= !lens.near.encloses(seen) || lens.near.size().x > 3.0 * seen.size().max_element();
            self.lenses[row] = lens;
        }
        if left_margin {
            for lens in &mut self.lenses {
                lens.near = lens.seen.grown(lens.seen.size().max_element() * MARGIN);
            }
        }
        left_margin
    }

    #[cold]
    fn reassign_cameras(&mut self, scene: &Scene) {
        for slot in 0..scene.nodes.slots {
            let camera = scene.layers[scene.nodes.traits(slot).layer.0 as usize].camera;
            set_bit(&mut self.marks[slot as usize / 64].elsewhere, slot, camera != CameraId::MAIN);
        }
    }

    #[inline]
    fn test_block(&mut self, scene: &Scene, index: usize, lanes: u64) {
        let positions = &self.tables.position.as_chunks::<64>().0[index];
        let reaches = &self.reach.as_chunks::<64>().0[index];
        let marks = &mut self.marks[index];
        let (mut listed, mut singly) = (marks.listed, lanes);
        let main = self
            .lenses
            .iter()
            .find(|lens| lens.layer.camera == CameraId::MAIN)
            .map_or(Rect::NOWHERE, |lens| lens.near);
        if (lanes & !marks.elsewhere).count_ones() > 8 {
            listed = (listed & marks.elsewhere) | (within(main, positions, reaches) & !marks.elsewhere);
            singly &= marks.elsewhere;
        }
        for slot in slots(index, singly) {
            let lane = lane(slot);
            let near = match marks.elsewhere >> lane & 1 {
                0 => main,
                _ => self.lenses[scene.nodes.traits(slot).layer.0 as usize].near,
            };
            set_bit(&mut listed, slot, near.grown(reaches[lane]).contains(positions[lane]));
        }
        self.order.stale |= listed != marks.listed;
        self.order.moved |= marks.updated & marks.sorted != 0;
        (marks.listed, marks.updated) = (listed, 0);
        // What changed out of sight waits until something in its block is listed and stale.
        for (stale, table) in marks.stale.iter_mut().zip(NODE_TABLES) {
            if *stale & listed != 0 {
                *stale = 0;
                self.changes.mark(table, index);
            }
        }
    }
}

/// A bit for each of 64 nodes that reaches into `area`.
#[inline]
fn within(area: Rect, positions: &[Vec2; 64], reaches: &[f32; 64]) -> u64 {
    let (positions, reaches): (&[[[f32; 4]; 2]; 16], &[[f32; 4]; 16]) =
        (must_cast_ref(positions), must_cast_ref(reaches));
    let (center, half) = (area.center(), area.size() / 2.0);
    let mut bits = 0;
    for (&[a, b], &reach) in positions.iter().zip(reaches).rev() {
        let (x, y) = (f32x4::from([a[0], a[2], b[0], b[2]]), f32x4::from([a[1], a[3], b[1], b[3]]));
        let reach = f32x4::from(reach);
        let inside =
            ((x - center.x).abs() - half.x).simd_le(reach) & ((y - center.y).abs() - half.y).simd_le(reach);
        bits = bits << 4 | u64::from(inside.to_bitmask());
    }
    bits
}
