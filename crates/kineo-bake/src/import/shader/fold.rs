//! Works out constant expressions, for the lengths of arrays and the initial values of uniforms.
//!
//! Every number is held as an `f64`, which is exact for all of GLSL's scalars.

use super::types::Scalar;

/// `number` as a value of `scalar`. Integers wrap.
pub(super) fn cast(scalar: Scalar, number: f64) -> f64 {
    match scalar {
        Scalar::Bool => f64::from(number != 0.0),
        Scalar::Int => (number as i64 as i32).into(),
        Scalar::Uint => (number as i64 as u32).into(),
        Scalar::Float => (number as f32).into(),
    }
}

pub(super) fn unary(operator: &str, scalar: Scalar, x: f64) -> f64 {
    match operator {
        "-" => cast(scalar, -x),
        "!" => f64::from(x == 0.0),
        "~" => cast(scalar, !(x as i64) as f64),
        _ => x,
    }
}

pub(super) fn binary(operator: &str, scalar: Scalar, x: f64, y: f64) -> f64 {
    let (i, j) = (x as i64, y as i64);
    let whole = |number: i64| f64::from(number as i32);
    let result = match operator {
        "+" => x + y,
        "-" => x - y,
        "*" if scalar == Scalar::Float => x * y,
        "*" => whole(i.wrapping_mul(j)),
        "/" => x / y,
        "%" => x % y,
        "&" => whole(i & j),
        "|" => whole(i | j),
        "^" => whole(i ^ j),
        "<<" => whole(i << (j & 31)),
        ">>" => whole(i >> (j & 31)),
        "&&" => f64::from(x != 0.0 && y != 0.0),
        "||" => f64::from(x != 0.0 || y != 0.0),
        "==" => f64::from(x == y),
        "!=" | "^^" => f64::from(x != y),
        "<" => f64::from(x < y),
        ">" => f64::from(x > y),
        "<=" => f64::from(x <= y),
        _ => f64::from(x >= y),
    };
    cast(scalar, result)
}

/// The product of two matrices, where `left` has `inner` columns and `right` as many rows.
pub(super) fn product(left: &[f64], right: &[f64], inner: usize) -> Vec<f64> {
    let rows = left.len() / inner;
    let mut result = vec![0.0; rows * right.len() / inner];
    for (at, sum) in result.iter_mut().enumerate() {
        for step in 0..inner {
            *sum += left[step * rows + at % rows] * right[at / rows * inner + step];
        }
    }
    result
}

/// The `size` numbers that a built-in function gives, unless it is one that is left to the GPU.
pub(super) fn call(name: &str, arguments: &[&[f64]], size: usize) -> Option<Vec<f64>> {
    let number = |argument: usize, at: usize| arguments.get(argument).map_or(0.0, |all| all[at % all.len()]);
    let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
        (0..arguments[0].len()).map(|at| term(number(0, at), number(1, at))).sum()
    };
    let mut result = Vec::new();
    for at in 0..size {
        let (x, y, z) = (number(0, at), number(1, at), number(2, at));
        result.push(match name {
            "radians" => x.to_radians(),
            "degrees" => x.to_degrees(),
            "sin" => x.sin(),
            "cos" => x.cos(),
            "tan" => x.tan(),
            "asin" => x.asin(),
            "acos" => x.acos(),
            "atan" if arguments.len() == 2 => x.atan2(y),
            "atan" => x.atan(),
            "pow" => x.powf(y),
            "exp" => x.exp(),
            "exp2" => x.exp2(),
            "log" => x.ln(),
            "log2" => x.log2(),
            "sqrt" => x.sqrt(),
            "inversesqrt" => x.sqrt().recip(),
            "abs" => x.abs(),
            "sign" => f64::from(x > 0.0) - f64::from(x < 0.0),
            "floor" => x.floor(),
            "ceil" => x.ceil(),
            "trunc" => x.trunc(),
            "round" | "roundEven" => x.round_ties_even(),
            "fract" => x - x.floor(),
            "mod" => x - y * (x / y).floor(),
            "min" => x.min(y),
            "max" => x.max(y),
            "clamp" => x.max(y).min(z),
            "mix" => x + (y - x) * z,
            "step" => f64::from(y >= x),
            "dot" => sum(&|x, y| x * y),
            "length" | "distance" => sum(&|x, y| (x - y) * (x - y)).sqrt(),
            "normalize" => x / sum(&|x, _| x * x).sqrt(),
            "cross" => number(0, at + 1) * number(1, at + 2) - number(0, at + 2) * number(1, at + 1),
            _ => return None,
        });
    }
    Some(result)
}
