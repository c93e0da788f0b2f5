//! Cuts the inside of an outline into triangles.

use super::outline::{Outline, around};
use kineo_core::math::{Rect, Vec2};

/// Triangles, and the contours round them.
#[derive(Default)]
pub(super) struct Region {
    pub(super) points: Vec<Vec2>,
    pub(super) triangles: Vec<[u32; 3]>,
    /// Each goes round with the inside on its right, and each point is in one of them.
    pub(super) rings: Vec<Vec<u32>>,
    /// Half its thickness, roughly.
    pub(super) depth: f32,
}

impl Region {
    /// Adds a contour, and gives the number of its first point.
    fn add_ring(&mut self, ring: &[Vec2], is_hole: bool) -> u32 {
        let first = self.points.len() as u32;
        self.points.extend(ring);
        let numbers = first..self.points.len() as u32;
        self.rings.push(if (area(ring) < 0.0) == is_hole {
            numbers.collect()
        } else {
            numbers.rev().collect()
        });
        first
    }

    fn measured(mut self) -> Region {
        let point = |number: u32| self.points[number as usize];
        let inside: f32 = self.triangles.iter().map(|&triangle| area(&triangle.map(point)).abs()).sum();
        let edges = self.rings.iter().flat_map(|ring| edges(ring));
        let perimeter: f32 = edges.map(|(from, to)| point(from).distance(point(to))).sum();
        let narrowest = around(self.points.iter().copied()).size().min_element();
        self.depth = (2.0 * inside / perimeter).min(narrowest / 2.0);
        self
    }
}

/// For an outline of one convex contour.
pub(super) fn convex(outline: &Outline) -> Region {
    let mut region = Region::default();
    for ring in rings(outline) {
        // From side to side, which for a circle gives triangles that cross few rows of pixels.
        let mut left = region.add_ring(ring, false);
        let mut right = left + ring.len() as u32 - 1;
        for number in 2..ring.len() {
            region.triangles.push([left, if number % 2 == 0 { left + 1 } else { right - 1 }, right]);
            if number % 2 == 0 { left += 1 } else { right -= 1 }
        }
    }
    region.measured()
}

/// For contours that do not cross. One that is inside an odd number of others is a hole.
pub(super) fn any(outline: &Outline) -> Region {
    let rings: Vec<(&[Vec2], Rect)> =
        rings(outline).map(|ring| (ring, around(ring.iter().copied()))).collect();
    let enclosing = |inner: usize| {
        let (rings, (ring, bounds)) = (&rings, rings[inner]);
        (0..rings.len()).filter(move |&outer| {
            outer != inner && rings[outer].1.encloses(bounds) && contains(rings[outer].0, ring[0])
        })
    };
    let levels: Vec<usize> = (0..rings.len()).map(|ring| enclosing(ring).count()).collect();
    let mut holes = vec![Vec::new(); rings.len()];
    for hole in (0..rings.len()).filter(|&ring| levels[ring] % 2 == 1) {
        if let Some(outer) = enclosing(hole).find(|&outer| levels[outer] + 1 == levels[hole]) {
            holes[outer].push(rings[hole].0);
        }
    }

    let (mut region, mut earcut, mut numbers) = (Region::default(), earcut::Earcut::new(), Vec::new());
    for outer in (0..rings.len()).filter(|&ring| levels[ring].is_multiple_of(2)) {
        let first = region.add_ring(rings[outer].0, false);
        let starts: Vec<u32> = holes[outer].iter().map(|hole| region.add_ring(hole, true) - first).collect();
        let widened = |point: &Vec2| [f64::from(point.x), point.y.into()];
        let points: Vec<_> = region.points[first as usize..].iter().map(widened).collect();
        earcut.earcut(points.iter().copied(), &starts, &mut numbers);
        // A sliver would fold over when the renderer moves its corners in, and be drawn twice.
        earcut::refine(&mut numbers, &points);
        region.triangles.extend(numbers.as_chunks().0.iter().map(|triangle| triangle.map(|at| first + at)));
    }
    region.measured()
}

/// A fan of triangles round `center`, which becomes the region's last point and is in no ring.
pub(super) fn fan(outline: &Outline, center: Vec2) -> Region {
    let mut region = convex(outline);
    let hub = region.points.len() as u32;
    region.points.push(center);
    region.triangles = region.rings.iter().flat_map(|ring| edges(ring)).map(|(a, b)| [hub, a, b]).collect();
    region
}

fn rings(outline: &Outline) -> impl Iterator<Item = &[Vec2]> {
    outline.contours.iter().map(|contour| contour.ring()).filter(|ring| ring.len() > 2)
}

fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Positive if the ring goes clockwise.
fn area(ring: &[Vec2]) -> f32 {
    edges(ring).map(|(from, to)| (from - ring[0]).perp_dot(to - ring[0])).sum::<f32>() / 2.0
}

fn contains(ring: &[Vec2], point: Vec2) -> bool {
    let crosses = |(from, to): &(Vec2, Vec2)| {
        (from.y > point.y) != (to.y > point.y)
            && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    edges(ring).filter(crosses).count() % 2 == 1
}
