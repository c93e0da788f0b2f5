//! Sine and cosine. The vertex shader repeats this polynomial, so both renderers agree.

use std::f32::consts::{FRAC_2_PI, FRAC_PI_2, TAU};

/// The sine and cosine of `angle`, within 1e-6 for a few turns and exact at right angles.
pub fn sin_cos(angle: f32) -> (f32, f32) {
    inlined_sin_cos(angle)
}

#[inline(always)]
pub(crate) fn inlined_sin_cos(angle: f32) -> (f32, f32) {
    let quarters = (angle * FRAC_2_PI + 0.5).floor();
    let rest = angle - quarters * FRAC_PI_2;
    let square = rest * rest;
    let sin = rest + rest * square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (-1.0 / 5040.0)));
    let cos =
        1.0 + square * (-0.5 + square * (1.0 / 24.0 + square * (-1.0 / 720.0 + square * (1.0 / 40320.0))));
    match quarters as i32 & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

/// The sine of `angle`.
pub fn sin(angle: f32) -> f32 {
    sin_cos(angle).0
}

/// The cosine of `angle`.
pub fn cos(angle: f32) -> f32 {
    sin_cos(angle).1
}

/// The smallest rotation, clockwise if positive, that leads from one angle to another.
#[inline]
pub fn shortest_turn(from: f32, to: f32) -> f32 {
    let turn = to - from;
    turn - TAU * (turn * (1.0 / TAU) + 0.5).floor()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_exact_functions() {
        for step in -13_000..13_000 {
            let angle = step as f32 / 1000.0;
            let (sin, cos) = sin_cos(angle);
            assert!((f64::from(sin) - f64::from(angle).sin()).abs() < 1e-6, "sin {angle}");
            assert!((f64::from(cos) - f64::from(angle).cos()).abs() < 1e-6, "cos {angle}");
        }
    }

    #[test]
    fn right_angles_are_exact() {
        assert_eq!(sin_cos(0.0), (0.0, 1.0));
        assert_eq!(sin_cos(FRAC_PI_2), (1.0, 0.0));
        assert_eq!(sin_cos(-2.0 * FRAC_PI_2), (0.0, -1.0));
    }
}
