//! Finding the functions whose last argument is only the place that a panic would name.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, LocalId, Visitor, dfs_in_order};
use walrus::{FunctionId, Module};

/// They never return, so a wrong guess at their last argument could change only a message.
const PANICS: [&str; 3] = ["panicking::panic", "panicking::begin_panic", "option::expect_failed"];

/// `failures`, the other panics, and each function that only hands its last argument on to those.
pub fn blamers(module: &Module, failures: impl Iterator<Item = FunctionId>) -> HashSet<FunctionId> {
    let is_panic = |name: &str| {
        let path =
            name.split_once("::").filter(|(root, _)| root.starts_with("core") || root.starts_with("std"));
        path.is_some_and(|(_, path)| PANICS.iter().any(|panic| path.starts_with(panic)))
    };
    let panics = module.funcs.iter().filter(|function| function.name.as_deref().is_some_and(is_panic));
    let mut found: HashSet<_> = failures.chain(panics.map(|function| function.id())).collect();
    let passers = Vec::from_iter(module.funcs.iter_local().filter_map(|(id, function)| {
        let mut uses = Uses { local: *function.args.last()?, count: 0, callees: Vec::new() };
        dfs_in_order(&mut uses, function, function.entry_block());
        (uses.count > 0 && uses.count == uses.callees.len()).then_some((id, uses.callees))
    }));
    loop {
        let known = found.len();
        for (id, callees) in &passers {
            if callees.iter().all(|callee| found.contains(callee)) {
                found.insert(*id);
            }
        }
        if found.len() == known {
            return found;
        }
    }
}

/// How often a local is read or written, and the functions that take it as their last argument.
struct Uses {
    local: LocalId,
    count: usize,
    callees: Vec<FunctionId>,
}

impl<'a> Visitor<'a> for Uses {
    fn start_instr_seq(&mut self, sequence: &'a InstrSeq) {
        for (place, (instruction, _)) in sequence.instrs.iter().enumerate() {
            let local = match instruction {
                Instr::LocalGet(get) => get.local,
                Instr::LocalSet(set) => set.local,
                Instr::LocalTee(tee) => tee.local,
                _ => continue,
            };
            self.count += usize::from(local == self.local);
            if let (Instr::LocalGet(_), Some((Instr::Call(call), _))) =
                (instruction, sequence.instrs.get(place + 1))
                && local == self.local
            {
                self.callees.push(call.func);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use walrus::{FunctionBuilder, ValType};

    /// A function that gives its argument to each of `callees`, and may read it once more.
    fn add(module: &mut Module, name: &str, callees: &[FunctionId], reads: bool) -> FunctionId {
        let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[]);
        let argument = module.locals.add(ValType::I32);
        let mut body = builder.name(name.into()).func_body();
        for &callee in callees {
            body.local_get(argument).call(callee);
        }
        if reads {
            body.local_get(argument).drop();
        }
        builder.finish(vec![argument], &mut module.funcs)
    }

    #[test]
    fn an_argument_with_any_other_use_is_not_a_place_to_blame() {
        let module = &mut Module::default();
        let panic = add(module, "core[6a51abef]::panicking::panic_fmt", &[], true);
        let other = add(module, "game[3e812f1d]::panicking::panic", &[], true);
        let direct = add(module, "direct", &[panic], false);
        let indirect = add(module, "indirect", &[direct, panic], false);
        add(module, "reader", &[panic], true);
        add(module, "mixed", &[panic, other], false);
        assert_eq!(blamers(module, [].into_iter()), HashSet::from([panic, direct, indirect]));
    }
}
