//! Ordering a module's functions so that like ones lie together, which compresses a hundredth better.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem::discriminant;

use walrus::ir::{Instr, InstrLocId, Value, Visitor, dfs_in_order};
use walrus::{LocalFunction, Module};

/// The instructions in a *phrase*, by which functions are compared.
const PHRASE: usize = 4;
/// A phrase that more functions have says nothing about any of them.
const COMMON: usize = 200;
/// What is left of a likeness to one function after another was placed.
const FADING: f32 = 0.6;

/// Gives each function its place as its name, for `wasm-opt` to sort by.
pub fn name_in_order(module: &mut Module) {
    let (ids, phrases): (Vec<_>, Vec<_>) =
        module.funcs.iter_local().map(|(id, it)| (id, phrases(it))).unzip();
    for (place, function) in chain(&phrases).into_iter().enumerate() {
        module.funcs.get_mut(ids[function]).name = Some(format!("f{place:07}"));
    }
}

/// Follows each function with the one that is most like those just before it.
fn chain(phrases: &[Vec<u64>]) -> Vec<usize> {
    let mut owners = HashMap::<u64, Vec<usize>>::new();
    for (function, phrases) in phrases.iter().enumerate() {
        phrases.iter().for_each(|&phrase| owners.entry(phrase).or_default().push(function));
    }
    let (mut order, mut is_placed, mut unseen) = (Vec::new(), vec![false; phrases.len()], 0..phrases.len());
    let mut likeness = BTreeMap::<usize, f32>::new();
    loop {
        let share = |(&function, &likeness): (&usize, &f32)| {
            (function, likeness / (phrases[function].len() as f32 + 20.0).sqrt())
        };
        let best = likeness.iter().map(share).max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0);
        let Some(next) = best.or_else(|| unseen.find(|&function| !is_placed[function])) else { return order };
        order.push(next);
        is_placed[next] = true;
        likeness.retain(|&function, likeness| {
            *likeness *= FADING;
            function != next && *likeness > 0.01
        });
        for owners in
            phrases[next].iter().map(|phrase| &owners[phrase]).filter(|owners| owners.len() < COMMON)
        {
            for &function in owners.iter().filter(|&&function| !is_placed[function]) {
                *likeness.entry(function).or_default() += 1.0 / owners.len() as f32;
            }
        }
    }
}

fn phrases(function: &LocalFunction) -> Vec<u64> {
    let mut words = Words(Vec::new());
    dfs_in_order(&mut words, function, function.entry_block());
    let mut phrases = Vec::from_iter(words.0.windows(PHRASE).map(hash));
    phrases.sort_unstable();
    phrases.dedup();
    phrases
}

/// The same in every run, so that a build is too.
fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// A number for each instruction. It leaves out locals and labels, which optimising changes.
struct Words(Vec<u64>);

impl<'a> Visitor<'a> for Words {
    fn visit_instr(&mut self, instruction: &'a Instr, _: &'a InstrLocId) {
        let detail = match instruction {
            Instr::Const(constant) => match constant.value {
                Value::I32(number) => number as u64,
                Value::F32(number) => number.to_bits().into(),
                _ => 0,
            },
            Instr::Call(call) => call.func.index() as u64,
            Instr::Load(load) => load.arg.offset,
            Instr::Store(store) => store.arg.offset,
            Instr::Binop(binary) => hash(discriminant(&binary.op)),
            Instr::Unop(unary) => hash(discriminant(&unary.op)),
            _ => 0,
        };
        self.0.push(hash((discriminant(instruction), detail)));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn like_functions_follow_one_another_and_none_is_lost() {
        let phrases = [vec![1, 2], vec![7, 8], vec![], vec![2, 3], vec![8, 9], vec![3]];
        assert_eq!(super::chain(&phrases), [0, 3, 5, 1, 4, 2]);
    }
}
