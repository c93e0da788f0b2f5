use kineo_core::Rng;
use kineo_core::math::{Rect, Vec2, ivec2, sin_cos, vec2};
use kineo_core::tilemap::Grid;
use kineo_sim::collision::{Body, Shape, Solid, TileShapes, World};

pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: Vec2 = vec2(0.0, 900.0);

pub fn run(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step(DT));
}

pub fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    vec2(rng.range(-reach..reach), rng.range(-reach..reach))
}

pub fn direction(rng: &mut Rng) -> Vec2 {
    sin_cos(rng.range(0.0..std::f32::consts::TAU)).into()
}

/// A shape with some thickness, which reaches less than `size` from the origin.
pub fn solid_shape(rng: &mut Rng, size: f32) -> Shape {
    let (width, height) = (rng.range(0.5..1.1) * size, rng.range(0.5..1.1) * size);
    match rng.below(6) {
        0 => Shape::circle(width / 2.0),
        1 => Shape::rect(width, height),
        2 => Shape::capsule(width, height),
        3 => Shape::rect(width, height).rotated(rng.range(0.0..3.0)),
        4 => {
            Shape::convex(&[vec2(-width, height) / 2.0, vec2(width, height) / 2.0, vec2(0.0, -height / 2.0)])
        }
        _ => Shape::convex(&[(); 7].map(|()| point(rng, size / 2.0))).rounded(size / 5.0),
    }
}

pub fn any_shape(rng: &mut Rng, size: f32) -> Shape {
    if rng.chance(0.15) { Shape::segment(point(rng, size), point(rng, size)) } else { solid_shape(rng, size) }
}

/// Cells of 16 pixels: `#` is full, `-` a platform, `/` and `\` slopes, and `a`, `b` a gentler one.
pub fn tiles(rows: &[&str]) -> Body {
    let mut shapes = TileShapes::new(Grid::orthogonal(16.0, 16.0));
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let solid = match letter {
                '#' => Solid::Full,
                '-' => Solid::Platform,
                '/' => Solid::Slope(0.0, 1.0),
                '\\' => Solid::Slope(1.0, 0.0),
                'a' => Solid::Slope(0.0, 0.5),
                'b' => Solid::Slope(0.5, 1.0),
                _ => Solid::Empty,
            };
            shapes.set(ivec2(x, y), solid);
        }
    }
    Body::tiles(shapes)
}

/// Walls of no thickness round `room`.
pub fn fence(world: &mut World, room: Rect) {
    let [a, b, d, c] = room.corners();
    for (from, to) in [(a, b), (b, c), (c, d), (d, a)] {
        world.add(Body::fixed(Shape::segment(from, to)));
    }
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: Vec2, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
