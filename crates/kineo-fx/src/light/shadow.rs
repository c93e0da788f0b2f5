//! How much of a light reaches each point round it: a table that both renderers read.
//!
//! The square round the light is cut along its diagonals into four sectors. Within one, a point has
//! a depth along the sector's axis, and a slope from -1 to 1. At any depth, an edge hides a range of
//! slopes with a penumbra at each end, so a row of the table is a sum of ramps. That is exact, costs
//! the same for a penumbra of any width, and does not flicker as things move.

use super::occluder::Edge;
use kineo_core::math::{Vec2, splat, vec2};
use std::ops::Range;
use wide::{f32x4, u32x4};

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
    /// Room for the edges of all sectors, each with its depth and side in its sector.
    turned: Vec<Edge>,
    chains: Vec<Chain>,
}

/// Edges of one sector that each start where the last ended.
struct Chain {
    sector: usize,
    edges: Range<usize>,
    nearest: f32,
    furthest: f32,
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
            self.turned.clear();
            self.chains.clear();
            (0..4).for_each(|sector| self.link(sector));
            self.fill();
        }
        true
    }

    fn link(&mut self, sector: usize) {
        for edge in &self.edges {
            let [from, to] = [turn(edge[0], sector), turn(edge[1], sector)];
            let beside =
                |side: f32| (from.y * side - from.x).min(to.y * side - to.x) > 2.0 * self.softness + 0.05;
            if from.x.max(to.x) <= NEAR || from.x.min(to.x) >= 1.0 || beside(1.0) || beside(-1.0) {
                continue;
            }
            let in_front = |end: Vec2| if end.x < NEAR { cut(from, to, NEAR) } else { end };
            let (from, to, number) = (in_front(from), in_front(to), self.turned.len());
            let (nearest, furthest) = (from.x.min(to.x), from.x.max(to.x));
            match self.chains.last_mut() {
                Some(chain) if chain.sector == sector && self.turned[number - 1][1] == from => {
                    (chain.nearest, chain.furthest) =
                        (chain.nearest.min(nearest), chain.furthest.max(furthest));
                    chain.edges.end += 1;
                }
                _ => self.chains.push(Chain { sector, edges: number..number + 1, nearest, furthest }),
            }
            self.turned.push([from, to]);
        }
    }

    fn fill(&mut self) {
        let mut ramps = Ramps { start: [0.0; 4], bends: [[0.0; 4]; SLOPES + 1], softness: self.softness };
        for row in 0..=DEPTHS {
            // Looking one row ahead keeps light from seeping past an edge.
            let (depth, ahead) = (row as f32 / DEPTHS as f32, (row + 1) as f32 / DEPTHS as f32);
            let mut is_shaded = false;
            for chain in self.chains.iter().filter(|chain| chain.nearest < ahead) {
                // The ramps of a corner that two edges share cancel, so only ends and cuts are added.
                let edges = &self.turned[chain.edges.clone()];
                for (end, height) in [(edges[0][0], 1.0), (edges[edges.len() - 1][1], -1.0)] {
                    if end.x < ahead {
                        ramps.add(chain.sector, end, depth, height);
                    }
                }
                for &[from, to] in if chain.furthest < ahead { &[][..] } else { edges } {
                    if (from.x < ahead) != (to.x < ahead) {
                        ramps.add(chain.sector, cut(from, to, ahead), depth, (from.x - to.x).signum());
                    }
                }
                is_shaded = true;
            }
            if is_shaded {
                ramps.write(&mut self.texels, row);
            }
        }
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

/// A row of all four sectors, as its first values and its second differences.
struct Ramps {
    start: [f32; 4],
    bends: [[f32; 4]; SLOPES + 1],
    softness: f32,
}

impl Ramps {
    /// Sums it into a row of the table, and starts anew.
    fn write(&mut self, texels: &mut [u32], row: usize) {
        let (mut hidden, mut rise) = (f32x4::from(std::mem::take(&mut self.start)), f32x4::ZERO);
        let (lines, mut bytes) = (texels.as_chunks_mut::<WIDTH>().0, [[0u32; SLOPES]; 4]);
        for (slope, bend) in self.bends[..SLOPES].iter_mut().enumerate() {
            let share = hidden.fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
            // The addition leaves a whole number in the low bits.
            let whole = (share * splat::<_, f32x4>(255.0) + splat::<_, f32x4>(8_388_608.0)).to_bits();
            [bytes[0][slope], bytes[1][slope], bytes[2][slope], bytes[3][slope]] = whole.to_array();
            rise += f32x4::from(std::mem::replace(bend, [0.0, 0.0, 0.0, 0.0]));
            hidden += rise;
        }
        let mut write = |line: usize, channel: usize| {
            let fours = lines[line].as_chunks_mut::<4>().0.iter_mut().zip(bytes.as_flattened().as_chunks().0);
            for (texels, &bytes) in fours {
                let shifted = (u32x4::from(bytes) & splat::<_, u32x4>(255)) << (8 * channel as u32);
                *texels = (u32x4::from(*texels) | shifted).to_array();
            }
        };
        if row < DEPTHS {
            write(row / 3, row % 3);
        }
        if row > 0 && row.is_multiple_of(3) {
            write(row / 3 - 1, 3);
        }
    }

    /// Adds a rise of `height` across the penumbra that `corner` casts at `depth`.
    fn add(&mut self, sector: usize, corner: Vec2, depth: f32, height: f32) {
        let (start, softness, sector) = (&mut self.start[sector % 4], self.softness, sector % 4);
        let slope = corner.y / corner.x;
        // A round source looks wider towards the diagonals.
        let source = softness * (1.0 + (slope * slope).min(1.0)).sqrt();
        let half = (source * (1.0 / corner.x - 1.0 / (depth + NEAR)) * PER_SLOPE).max(0.75);
        let (middle, rise) = ((slope + 1.0) * PER_SLOPE, height / (2.0 * half));
        if middle + half <= 0.0 {
            *start += height;
            return;
        }
        for (at, rise) in [(middle - half, rise), (middle + half, -rise)] {
            if at <= 0.0 {
                *start -= at * rise;
                self.bends[0][sector] += rise;
            } else if at < SLOPES as f32 {
                let (column, share) = (at as usize, at - (at as usize) as f32);
                self.bends[column][sector] += rise * (1.0 - share);
                self.bends[column + 1][sector] += rise * share;
            }
        }
    }
}
