//! Giving libm's functions the instruction that WebAssembly has for each.
//!
//! On stable Rust, libm works them out bit by bit. IEEE 754 defines every one exactly, so the
//! results stay the same.

use walrus::ir::UnaryOp;
use walrus::{FunctionKind, Module, ValType};

const INSTRUCTIONS: [(&str, ValType, UnaryOp); 6] = [
    ("sqrt::sqrtf", ValType::F32, UnaryOp::F32Sqrt),
    ("sqrt::sqrt", ValType::F64, UnaryOp::F64Sqrt),
    ("floor::floorf", ValType::F32, UnaryOp::F32Floor),
    ("floor::floor", ValType::F64, UnaryOp::F64Floor),
    ("ceil::ceilf", ValType::F32, UnaryOp::F32Ceil),
    ("trunc::truncf", ValType::F32, UnaryOp::F32Trunc),
];

pub fn substitute(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let path = function.name.as_deref().and_then(path_in_libm);
        if let Some(&(_, number, instruction)) = INSTRUCTIONS.iter().find(|known| Some(known.0) == path)
            && module.types.params_results(function.ty()) == (&[number], &[number])
            && let FunctionKind::Local(function) = &mut function.kind
        {
            let argument = function.args[0];
            let mut body = function.builder_mut().func_body();
            body.instrs_mut().clear();
            body.local_get(argument).unop(instruction);
        }
    }
}

/// A hash follows the crate's name or, from conda-forge's older Rust, the whole path.
fn path_in_libm(name: &str) -> Option<&str> {
    let (_, path) = name.strip_prefix("libm")?.split_once("::math::")?;
    Some(path.rsplit_once("::h").map_or(path, |(path, _)| path))
}

#[cfg(test)]
mod tests {
    use super::path_in_libm;

    #[test]
    fn a_function_is_known_whatever_its_hash() {
        for name in
            ["libm[4a7ff6480bf50905]::math::sqrt::sqrtf", "libm::math::sqrt::sqrtf::h0bf509054a7ff648"]
        {
            assert_eq!(path_in_libm(name), Some("sqrt::sqrtf"));
        }
        assert_eq!(path_in_libm("game[4a7ff6480bf50905]::math::sqrt::sqrtf"), None);
    }
}
