//! Lists the nodes that are near the view.
//!
//! Nodes are tested against the view plus a margin, and only when they change. All are tested again
//! only when a camera leaves its margin. That needs no spatial index for moving nodes to keep up.

use super::{NODE_TABLES, Stage, slots};
use crate::View;
use crate::collections::{block_of, lane, set_bit};
use crate::math::{Affine2, Mat2, Rect, Vec2};
use crate::scene::storage::lanes_of;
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
    /// `main` is what is near the main camera.
    pub(super) fn cull(&mut self, scene: &Scene, everything: bool, main: Rect) {
        for place in 0..if everything { self.marks.len() } else { self.updated.len() } {
            let index = if everything { place } else { self.updated[place] };
            self.roles[index].updated |= if everything { !0 } else { 0 };
            if self.roles[index].updated != 0 {
                self.test_block(scene, index, &main);
            }
        }
        self.updated.clear();
    }

    /// Follows the cameras and layers. Returns whether every node must be tested again.
    pub(super) fn aim(&mut self, scene: &Scene, view: &View, lag: f32) -> bool {
        let mut left_margin = false;
        for (row, &layer) in scene.layers.iter().enumerate() {
            let (basis, shift) = scene.camera_to_pixels(layer.camera, view, lag);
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
            set_bit(&mut self.marks[block_of(slot)].elsewhere, slot, scene.camera_of(slot) != CameraId::MAIN);
        }
    }

    /// Tests the nodes of a block that were updated.
    #[inline(never)]
    pub(super) fn test_block(&mut self, scene: &Scene, index: usize, &main: &Rect) {
        let lanes = std::mem::take(&mut self.roles[index].updated);
        let (positions, reaches) = (lanes_of(&self.tables.position, index), lanes_of(&self.reach, index));
        let marks = &mut self.marks[index];
        let (mut listed, mut singly) = (marks.listed, lanes);
        if (singly & !marks.elsewhere).count_ones() > 8 {
            if listed != !0 || marks.reshaped || !all_inside(main, positions) {
                listed = (listed & marks.elsewhere) | (within(main, positions, reaches) & !marks.elsewhere);
            }
            marks.reshaped = false;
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
        self.order.moved |= lanes & marks.sorted != 0;
        marks.listed = listed;
        self.send_stale(index);
    }

    /// What changed out of sight waits until something in its block is listed and stale.
    #[inline(always)]
    pub(super) fn send_stale(&mut self, index: usize) {
        let (listed, roles) = (self.marks[index].listed, &mut self.roles[index]);
        let [position, rotation, color, stretch, face] = roles.stale;
        if (position | rotation | color | stretch | face) & listed != 0 {
            for (stale, &table) in roles.stale.iter_mut().zip(&NODE_TABLES) {
                if *stale & listed != 0 {
                    *stale = 0;
                    self.changes.mark(table, index);
                }
            }
        }
    }
}

/// Whether 64 origins all lie in `area`, which is half the work of asking about each node.
fn all_inside(area: Rect, positions: &[Vec2; 64]) -> bool {
    let (center, half) = (twice(area.center()), twice(area.size() / 2.0));
    let inside = |two: [f32; 4]| (f32x4::from(two) - center).abs().simd_le(half);
    let eights: &[[[f32; 4]; 4]; 8] = must_cast_ref(positions);
    eights.iter().all(|eight| {
        (inside(eight[0]) & inside(eight[1]) & inside(eight[2]) & inside(eight[3])).to_bitmask() == 15
    })
}

#[inline(always)]
fn twice(vector: Vec2) -> f32x4 {
    f32x4::from([vector.x, vector.y, vector.x, vector.y])
}

/// A bit for each of 64 nodes that reaches into `area`.
pub(super) fn within(area: Rect, positions: &[Vec2; 64], reaches: &[f32; 64]) -> u64 {
    let positions: &[[[f32; 4]; 2]; 16] = must_cast_ref(positions);
    let reaches: &[[f32; 4]; 16] = must_cast_ref(reaches);
    let (center, half, mut bits) = (twice(area.center()), twice(area.size() / 2.0), 0);
    for (&[first, second], &reach) in positions.iter().zip(reaches).rev() {
        // How far outside each point is along x and y, two points to a vector.
        let (first, second) =
            ((f32x4::from(first) - center).abs() - half, (f32x4::from(second) - center).abs() - half);
        let (low, high) = (first.interleave_low(second), first.interleave_high(second));
        let (x, y, reach) = (low.interleave_low(high), low.interleave_high(high), f32x4::from(reach));
        bits = bits << 4 | u64::from((x.simd_le(reach) & y.simd_le(reach)).to_bitmask());
    }
    bits
}
