//! Turns a glyph's contours into coverage, one window of pixels at a time.

use kineo_core::math::{IVec2, Rect, UVec2, Vec2, vec2};
use kineo_pack::font::{Outline, Segment};

/// How far, in pixels, a straight edge may stray from its curve.
const TOLERANCE: f32 = 0.04;

/// The band round a glyph, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub outside: f32,
    /// How far it goes on under the glyph. No further, or it would show through fading text.
    pub inside: f32,
}

#[derive(Default)]
pub(super) struct Raster {
    edges: Vec<[Vec2; 2]>,
    cells: Vec<f32>,
    coverage: Vec<u8>,
}

/// A rectangle round a glyph's contours, in its font's units.
pub(crate) fn outline_bounds(outline: &Outline) -> Rect {
    let mut raster = Raster::default();
    raster.trace(outline, 1.0, Vec2::ZERO)
}

impl Raster {
    /// Flattens contours into edges, scaled and then shifted, and gives their bounds.
    pub fn trace(&mut self, outline: &Outline, scale: f32, shift: Vec2) -> Rect {
        self.edges.clear();
        let at = |point: [i32; 2]| IVec2::from(point).as_vec2() * scale + shift;
        let (mut start, mut pen) = (Vec2::ZERO, Vec2::ZERO);
        for segment in outline.segments().chain([Segment::Move([0; 2])]) {
            pen = match segment {
                Segment::Move(to) => {
                    self.edges.extend((pen != start).then_some([pen, start]));
                    start = at(to);
                    start
                }
                Segment::Line(to) => {
                    self.curve([pen, pen.lerp(at(to), 1.0 / 3.0), pen.lerp(at(to), 2.0 / 3.0), at(to)])
                }
                Segment::Quadratic(control, to) => self.curve([
                    pen,
                    pen.lerp(at(control), 2.0 / 3.0),
                    at(to).lerp(at(control), 2.0 / 3.0),
                    at(to),
                ]),
                Segment::Cubic(first, second, to) => self.curve([pen, at(first), at(second), at(to)]),
            };
        }
        self.edges
            .iter()
            .fold(Rect::NOWHERE, |bounds, &[point, _]| bounds.union(Rect { min: point, max: point }))
    }

    /// Adds a cubic Bézier curve, and returns its end.
    fn curve(&mut self, [a, b, c, d]: [Vec2; 4]) -> Vec2 {
        // With n equal steps, the error is at most 3/4 of the largest second difference over n².
        let bend = (a - 2.0 * b + c).length_squared().max((b - 2.0 * c + d).length_squared()).sqrt();
        let steps = ((0.75 * bend / TOLERANCE).sqrt() as u32).min(1023) + 1;
        let mut from = a;
        for step in 1..steps {
            let t = step as f32 / steps as f32;
            let u = 1.0 - t;
            let to = a * (u * u * u) + b * (3.0 * u * u * t) + c * (3.0 * u * t * t) + d * (t * t * t);
            self.edges.push([std::mem::replace(&mut from, to), to]);
        }
        self.edges.push([from, d]);
        d
    }

    /// The coverage of what was traced, or of the band round it, in the window at `corner`.
    pub fn render(&mut self, corner: Vec2, size: UVec2, band: Option<Band>) -> &[u8] {
        let (width, height) = (size.x as usize, size.y as usize);
        self.cells.clear();
        self.cells.resize((width + 1) * height, 0.0);
        for &[from, to] in &self.edges {
            deposit(&mut self.cells, width, size.y as f32, from - corner, to - corner);
        }
        self.coverage.clear();
        for row in self.cells.chunks_exact(width + 1) {
            let mut winding = 0.0;
            self.coverage.extend(row[..width].iter().map(|change| {
                winding += change;
                (winding.abs() * 255.0 + 0.5) as u8
            }));
        }
        if let Some(band) = band {
            self.widen(corner, size, band);
        }
        &self.coverage
    }

    fn widen(&mut self, corner: Vec2, size: UVec2, band: Band) {
        // The cells now hold each pixel's squared distance from the nearest edge.
        let (nearest, reach) = (&mut self.cells, band.outside.max(band.inside) + 1.0);
        nearest.fill(f32::INFINITY);
        for &[from, to] in &self.edges {
            let (from, to) = (from - corner, to - corner);
            let (min, max) =
                ((from.min(to) - reach).as_uvec2(), (from.max(to) + reach + 1.0).as_uvec2().min(size));
            let along = to - from;
            let per_length = 1.0 / along.length_squared().max(1e-12);
            for y in min.y..max.y {
                for x in min.x..max.x {
                    let offset = vec2(x as f32 + 0.5, y as f32 + 0.5) - from;
                    let share = (offset.dot(along) * per_length).clamp(0.0, 1.0);
                    let cell = &mut nearest[(y * size.x + x) as usize];
                    *cell = cell.min((offset - along * share).length_squared());
                }
            }
        }
        for (coverage, distance) in self.coverage.iter_mut().zip(nearest.iter().map(|square| square.sqrt())) {
            *coverage = match *coverage {
                255 if distance > band.inside => 0,
                128.. => 255,
                _ => ((band.outside + 0.5 - distance) * 255.0 + 0.5) as u8,
            };
        }
    }
}

/// Adds an edge to rows whose running sums are then the area that the contours cover in each pixel.
/// What lies left of the window counts in full, and what lies right of it not at all.
fn deposit(cells: &mut [f32], width: usize, height: f32, from: Vec2, to: Vec2) {
    let (top, bottom, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
    let slope = (bottom.x - top.x) / (bottom.y - top.y);
    let (mut y, end) = (top.y.max(0.0), bottom.y.min(height));
    while y < end {
        let (row, below) = (&mut cells[y as usize * (width + 1)..][..=width], end.min(y.floor() + 1.0));
        let (entry, exit) = (top.x + (y - top.y) * slope, top.x + (below - top.y) * slope);
        let (left, rise) = (entry.min(exit), (below - y) * sign);
        let right = entry.max(exit).max(left + 1.0 / 1024.0);
        y = below;
        if right <= 0.0 {
            row[0] += rise;
            continue;
        }
        let per_run = rise / (right - left);
        if left < 0.0 {
            row[0] -= left * per_run;
        }
        for column in left as usize..(right.ceil() as usize).min(width) {
            let (start, stop) = (left.max(column as f32), right.min(column as f32 + 1.0));
            let (share, middle) = ((stop - start) * per_run, (start + stop) / 2.0 - column as f32);
            row[column] += share * (1.0 - middle);
            row[column + 1] += share * middle;
        }
    }
}
