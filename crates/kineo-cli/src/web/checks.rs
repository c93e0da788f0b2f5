//! Turning the engine's own failed checks into plain traps.
//!
//! Each bounds check carries its numbers, file and line to a panic, which is a tenth of a small
//! game's download. The check stays. Those in a game's own code keep their message too.

use std::collections::HashSet;

use walrus::ir::{Const, Drop, Instr, InstrSeq, Value, Visitor, VisitorMut, dfs_in_order, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionId, Module};

/// The standard library's panics that say nothing but what failed. Their last argument is a `Location`.
const FAILURES: [&str; 7] = [
    "panicking::panic_bounds_check",
    "panicking::panic_const::",
    "slice::index::slice_index_fail",
    "len_mismatch_fail",
    "option::unwrap_failed",
    "cell::panic_already_borrowed",
    "cell::panic_already_mutably_borrowed",
];
const ENGINE_CRATES: [&str; 8] =
    ["kineo", "kineo-core", "kineo-fx", "kineo-gl", "kineo-pack", "kineo-sim", "kineo-soft", "kineo-text"];
/// A `Location` is the address and length of a file's name, a line and a column.
const LOCATION_BYTES: usize = 16;

pub fn simplify(module: &mut Module) {
    let is_failure = |name: &str| name.starts_with("core") && FAILURES.iter().any(|it| name.contains(it));
    let failures = module.funcs.iter().filter(|function| function.name.as_deref().is_some_and(is_failure));
    let failures = failures.map(|it| (it.id(), module.types.params(it.ty()).len())).collect();
    // The linker puts all constants in the first segment.
    let Some(segment) = module.data.iter().next() else { return };
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = segment.kind else { return };
    let (id, constants) = (segment.id(), Constants { start: start as usize, bytes: &segment.value });

    let mut rewriter = Rewriter { failures, constants, unused: Unused(HashSet::new()) };
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut rewriter, function, function.entry_block());
    }
    let mut unused = rewriter.unused;
    module.funcs.iter_local().for_each(|(_, it)| dfs_in_order(&mut unused, it, it.entry_block()));
    for word in module.data.iter().flat_map(|segment| segment.value.array_windows()) {
        unused.0.remove(&i32::from_le_bytes(*word));
    }
    for address in unused.0 {
        module.data.get_mut(id).value[(address - start) as usize..][..LOCATION_BYTES].fill(0);
    }
}

struct Constants<'a> {
    start: usize,
    bytes: &'a [u8],
}

impl Constants<'_> {
    fn at(&self, address: usize, length: usize) -> Option<&[u8]> {
        self.bytes.get(address.checked_sub(self.start)?..)?.get(..length)
    }

    fn file_of(&self, location: usize) -> Option<&str> {
        let words = self.at(location, LOCATION_BYTES)?.as_chunks().0;
        let [name, length] = [words[0], words[1]].map(|word| u32::from_le_bytes(word) as usize);
        str::from_utf8(self.at(name, length)?).ok()
    }
}

fn is_engine_source(file: &str) -> bool {
    let folders = Vec::from_iter(file.split(['/', '\\']));
    let suffix = concat!("-", env!("CARGO_PKG_VERSION"));
    folders.array_windows().any(|&[package, folder]| {
        folder == "src" && ENGINE_CRATES.contains(&package.trim_end_matches(suffix))
    })
}

struct Rewriter<'a> {
    /// Each with the number of its arguments.
    failures: Vec<(FunctionId, usize)>,
    constants: Constants<'a>,
    unused: Unused,
}

impl VisitorMut for Rewriter<'_> {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let [.., (Instr::Const(Const { value: Value::I32(location) }), _), (Instr::Call(call), place), (Instr::Unreachable(_), _)] =
            &sequence.instrs[..]
        else {
            return;
        };
        if let Some(&(_, arguments)) = self.failures.iter().find(|failure| failure.0 == call.func)
            && self.constants.file_of(*location as usize).is_some_and(is_engine_source)
        {
            self.unused.0.insert(*location);
            let (drops, end) = (vec![(Drop {}.into(), *place); arguments - 1], sequence.instrs.len() - 1);
            sequence.instrs.splice(end - 2..end, drops);
        }
    }
}

/// The addresses of locations that nothing is known to mention.
struct Unused(HashSet<i32>);

impl Visitor<'_> for Unused {
    fn visit_const(&mut self, constant: &Const) {
        if let Value::I32(number) = constant.value {
            self.0.remove(&number);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::is_engine_source;

    #[test]
    fn only_the_engines_files_count_wherever_it_came_from() {
        let published = concat!("/kineo-gl-", env!("CARGO_PKG_VERSION"), "/src/lib.rs");
        for file in ["crates/kineo-core/src/stage/mod.rs", r"\kineo\src\lib.rs", published] {
            assert!(is_engine_source(file), "{file}");
        }
        for file in ["src/main.rs", "kineo-demo/src/main.rs", "kineo/examples/hello/src/main.rs"] {
            assert!(!is_engine_source(file), "{file}");
        }
    }
}
