//! A line that can be followed at an even pace.

use kineo::prelude::*;

/// How many times the corners are cut. After four, turns look round.
const ROUNDS: usize = 4;

pub struct Path {
    /// Each point, with its distance from the first.
    points: Vec<(Vec2, f32)>,
}

impl Path {
    /// Keeps the two ends of a line of at least two corners, and rounds off the rest.
    pub fn rounded(mut corners: Vec<Vec2>) -> Path {
        for _ in 0..ROUNDS {
            let cuts =
                corners.windows(2).flat_map(|side| [0.25, 0.75].map(|share| side[0].lerp(side[1], share)));
            corners = [corners[0]].into_iter().chain(cuts).chain(corners.last().copied()).collect();
        }
        let mut points = vec![(corners[0], 0.0)];
        for side in corners.windows(2) {
            points.push((side[1], points[points.len() - 1].1 + side[0].distance(side[1])));
        }
        Path { points }
    }

    pub fn length(&self) -> f32 {
        self.points[self.points.len() - 1].1
    }

    /// The point at a distance from the start, or else the nearer end.
    pub fn at(&self, distance: f32) -> Vec2 {
        let next = self.points.partition_point(|&(_, reached)| reached <= distance);
        match (self.points.get(next.wrapping_sub(1)), self.points.get(next)) {
            (Some(&(from, start)), Some(&(to, end))) => from.lerp(to, (distance - start) / (end - start)),
            _ => self.points[next.saturating_sub(1)].0,
        }
    }
}
