//! How much of a light reaches each point round it: a table that both renderers read.
//!
//! The square round the light is cut along its diagonals into four sectors. Within one, a point has
//! a depth along the sector's axis, and a slope from -1 to 1. At any depth, an edge hides a range of
//! slopes with a penumbra at each end, so a row of the table is a sum of ramps. That is exact, costs
//! the same for a penumbra of any width, and does not flicker as things move.

use super::occluder::Edge;
use kineo_core::math::{Vec2, vec2};

/// The slopes in a sector. `light.frag` has the same numbers.
const SLOPES: usize = 128;
/// The depths from the light to its radius.
const DEPTHS: usize = 96;
pub(super) const WIDTH: usize = 4 * SLOPES;
/// A texel holds four depths, the last of which is also the first of the next row.
pub(super) const HEIGHT: usize = DEPTHS / 3;

const PER_SLOPE: f32 = (SLOPES - 1) as f32 / 2.0;
/// Edges are cut off this near to the light, in radii.
const NEAR: f32 = 1e-3;

#[derive(Default)]
pub(super) struct Shadows {
    /// In radii from the light.
    edges: Vec<Edge>,
    /// The size of the light's source, in radii.
    softness: f32,
    /// The share of the light that is hidden, in bytes. Empty if there are no edges.
    pub texels: Vec<u32>,
    /// Room for the edges of one sector: each one's sign, near end and far end.
    in_sector: Vec<(f32, Vec2, Vec2)>,
}

impl Shadows {
    /// Returns whether the table changed.
    pub fn update(&mut self, edges: &[Edge], softness: f32) -> bool {
        if self.edges == edges && self.softness == softness {
            return false;
        }
        self.softness = softness;
        edges.clone_into(&mut self.edges);
        self.texels.clear();
        if !edges.is_empty() {
            self.texels.resize(WIDTH * HEIGHT, 0);
            (0..4).for_each(|sector| self.fill(sector));
        }
        true
    }

    fn fill(&mut self, sector: usize) {
        let mut edges = std::mem::take(&mut self.in_sector);
        edges.clear();
        for edge in &self.edges {
            let [from, to] = [turn(edge[0], sector), turn(edge[1], sector)];
            let (sign, near, far) = if from.x < to.x { (1.0, from, to) } else { (-1.0, to, from) };
            let beside =
                |side: f32| (from.y * side - from.x).min(to.y * side - to.x) > 2.0 * self.softness + 0.05;
            if far.x > NEAR && near.x < 1.0 && !beside(1.0) && !beside(-1.0) {
                let near = if near.x < NEAR { cut(near, far, NEAR) } else { near };
                edges.push((sign, near, far));
            }
        }
        for row in 0..=DEPTHS {
            // Looking one row ahead keeps light from seeping past an edge.
            let (depth, ahead) = (row as f32 / DEPTHS as f32, (row + 1) as f32 / DEPTHS as f32);
            let mut ramps = None;
            for &(sign, near, far) in edges.iter().filter(|edge| edge.1.x < ahead) {
                let ramps = ramps.get_or_insert(Ramps { start: 0.0, bends: [0.0; SLOPES + 1] });
                ramps.add(near, depth, self.softness, sign);
                ramps.add(
                    if far.x > ahead { cut(near, far, ahead) } else { far },
                    depth,
                    self.softness,
                    -sign,
                );
            }
            let Some(Ramps { start: mut hidden, bends }) = ramps else { continue };
            let (mut rise, mut bytes) = (0.0, [0; SLOPES]);
            for (byte, bend) in bytes.iter_mut().zip(&bends) {
                *byte = (hidden * 255.0 + 0.5) as u8;
                rise += bend;
                hidden += rise;
            }
            let mut write = |line: usize, channel: usize| {
                let texels = &mut self.texels[line * WIDTH + sector * SLOPES..][..SLOPES];
                texels
                    .iter_mut()
                    .zip(&bytes)
                    .for_each(|(texel, &byte)| *texel |= u32::from(byte) << (8 * channel));
            };
            if row < DEPTHS {
                write(row / 3, row % 3);
            }
            if row > 0 && row % 3 == 0 {
                write(row / 3 - 1, 3);
            }
        }
        self.in_sector = edges;
    }

    /// The share of the light that reaches `point`, in radii from it.
    #[inline]
    pub fn reaching(&self, point: Vec2) -> f32 {
        if self.texels.is_empty() {
            return 1.0;
        }
        let is_level = point.x.abs() >= point.y.abs();
        let sector =
            if is_level { 2 * usize::from(point.x < 0.0) } else { 1 + 2 * usize::from(point.y < 0.0) };
        let point = turn(point, sector);
        let (slope, depth) = ((point.y / (point.x + 1e-9) + 1.0) * PER_SLOPE, point.x * DEPTHS as f32);
        let (column, row) = ((slope as usize).min(SLOPES - 2), (depth as usize).min(DEPTHS - 1));
        let first = row / 3 * WIDTH + sector * SLOPES + column;
        let hidden = |texel: u32| {
            let [near, far, ..] = (texel >> (row % 3 * 8)).to_le_bytes();
            f32::from(near) + (f32::from(far) - f32::from(near)) * (depth - row as f32)
        };
        let (left, right) = (hidden(self.texels[first]), hidden(self.texels[first + 1]));
        1.0 - (left + (right - left) * (slope - column as f32)) / 255.0
    }
}

/// `point` as a depth and a distance to the side, in a sector.
#[inline]
fn turn(point: Vec2, sector: usize) -> Vec2 {
    let point = if sector & 1 == 1 { vec2(point.y, -point.x) } else { point };
    if sector & 2 == 2 { -point } else { point }
}

fn cut(near: Vec2, far: Vec2, depth: f32) -> Vec2 {
    vec2(depth, near.y + (far.y - near.y) * ((depth - near.x) / (far.x - near.x)))
}

/// A row, as its first value and its second differences.
struct Ramps {
    start: f32,
    bends: [f32; SLOPES + 1],
}

impl Ramps {
    /// Adds a rise of `height` across the penumbra that `corner` casts at `depth`.
    #[inline]
    fn add(&mut self, corner: Vec2, depth: f32, softness: f32, height: f32) {
        let slope = corner.y / corner.x;
        // A round source looks wider towards the diagonals.
        let source = softness * (1.0 + (slope * slope).min(1.0)).sqrt();
        let half = (source * (1.0 / corner.x - 1.0 / (depth + NEAR)) * PER_SLOPE).max(0.75);
        let (middle, rise) = ((slope + 1.0) * PER_SLOPE, height / (2.0 * half));
        if middle + half <= 0.0 {
            self.start += height;
            return;
        }
        for (at, rise) in [(middle - half, rise), (middle + half, -rise)] {
            if at <= 0.0 {
                self.start -= at * rise;
                self.bends[0] += rise;
            } else if at < SLOPES as f32 {
                let (column, share) = (at as usize, at - (at as usize) as f32);
                self.bends[column] += rise * (1.0 - share);
                self.bends[column + 1] += rise * share;
            }
        }
    }
}
