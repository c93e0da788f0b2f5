//! Turning the engine's own failed checks into plain traps.
//!
//! Each bounds check carries its numbers, file and line to a panic, which is a good part of a
//! small game's download. The check stays. The engine's other panics keep their message, and name no place.
//! A game's own checks keep both.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use walrus::ir::{
    Const, Drop, Instr, InstrSeq, Load, Value, Visitor, VisitorMut, dfs_in_order, dfs_pre_order_mut,
};
use walrus::{ConstExpr, DataKind, ElementItems, ElementKind, FunctionId, Module};

/// The standard library's panics that say nothing but what failed. Their last argument is a `Location`.
const FAILURES: [&str; 11] = [
    "panicking::assert_failed::",
    "slice::index::RangeError",
    "str::slice_error_fail",
    "result::unwrap_failed",
    "panicking::panic_bounds_check",
    "panicking::panic_const::",
    "slice::index::slice_index_fail",
    "len_mismatch_fail",
    "option::unwrap_failed",
    "cell::panic_already_borrowed",
    "cell::panic_already_mutably_borrowed",
];
/// What it says of the failures that go straight to [`GENERAL_PANIC`].
const PLAIN_FAILURES: [&str; 3] = ["mid > len", "dest is out of bounds", "chunk size must be non-zero"];
const GENERAL_PANIC: &str = "panicking::panic_fmt";
/// The ends of other texts that a module may be left with no use for.
const LEFTOVERS: [&str; 9] = [
    " but ends at ",
    " but the index is ",
    " out of range for slice of length ",
    ") does not match destination slice length (",
    "called `Option::unwrap()` on a `None` value",
    "attempt to divide by zero",
    "RefCell already mutably borrowed",
    "RefCell already borrowed",
    "90919293949596979899",
];
/// The engine's crates, and those that its innermost loops are made of.
const ENGINE_CRATES: [&str; 11] = [
    "kineo",
    "kineo-core",
    "kineo-fx",
    "kineo-gl",
    "kineo-pack",
    "kineo-sim",
    "kineo-soft",
    "kineo-text",
    "fearless_simd",
    "glam",
    "wide",
];
/// A `Location` is the address and length of a file's name, a line and a column.
const LOCATION_BYTES: usize = 16;
/// The far end of the stack holds zeros, which read as a location in a file with no name.
const NOWHERE: i32 = 16;
/// That of the standard library's table of digits.
const LONGEST_TEXT: usize = 200;
/// Has the linker number function pointers from here, so that few other constants look like one.
pub const TABLE_BASE: &str = "-Clink-arg=--table-base=1793";

pub fn simplify(module: &mut Module) {
    let is_failure = |name: &str| {
        name.trim_start_matches('<').starts_with("core") && FAILURES.iter().any(|it| name.contains(it))
    };
    let failures = module.funcs.iter().filter(|function| function.name.as_deref().is_some_and(is_failure));
    let failures: Vec<_> = failures.map(|it| (it.id(), module.types.params(it.ty()).len())).collect();
    // The linker puts all constants in the first segment.
    let Some(segment) = module.data.iter().next() else { return };
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = segment.kind else { return };
    let (id, constants) = (segment.id(), Constants { start: start as usize, bytes: &segment.value });
    let (locations, names): (Vec<_>, Vec<_>) = constants.engine_locations().unzip();

    let at_first = Mentions::of(module);
    let texts =
        |endings: &[&str]| Vec::from_iter(endings.iter().flat_map(|it| constants.texts(it, &at_first)));
    let (plain, leftovers) = (texts(&PLAIN_FAILURES), texts(&LEFTOVERS));
    let general =
        module.funcs.iter().find(|it| it.name.as_deref().is_some_and(|it| it.ends_with(GENERAL_PANIC)));

    let general = general.map(|function| function.id());
    let blamers = super::blame::blamers(module, failures.iter().map(|failure| failure.0));
    let mut rewriter = Rewriter { failures, general, plain: &plain, locations: &locations };
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut rewriter, function, function.entry_block());
    }
    let mut anonymiser = Anonymiser { blamers, locations: &locations };
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut anonymiser, function, function.entry_block());
    }
    drop_formatters(module);
    // A file's name goes once no location mentions it.
    for ranges in [locations, [names, plain, leftovers].concat()] {
        let mentions = Mentions::of(module);
        for range in ranges.into_iter().filter(|range| mentions.0.range(range.clone()).next().is_none()) {
            module.data.get_mut(id).value[range.start - start as usize..][..range.len()].fill(0);
        }
    }
}

/// Takes the formatters that only those messages used out of the table of function pointers.
fn drop_formatters(module: &mut Module) {
    walrus::passes::gc::run(module);
    let mentions = Mentions::of(module);
    for element in module.elements.iter_mut() {
        if let ElementKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = element.kind
            && let ElementItems::Functions(functions) = &mut element.items
        {
            let is_unused = |place: usize, function: FunctionId| {
                module.funcs.get(function).name.as_deref().is_some_and(|name| name.ends_with(">::fmt"))
                    && !mentions.0.contains(&(base as usize + place))
            };
            let used = (0..functions.len()).find(|&place| !is_unused(place, functions[place]));
            let Some(filler) = used.map(|place| functions[place]) else { continue };
            for (place, function) in functions.iter_mut().enumerate() {
                if is_unused(place, *function) {
                    *function = filler;
                }
            }
        }
    }
    walrus::passes::gc::run(module);
}

struct Constants<'a> {
    start: usize,
    bytes: &'a [u8],
}

impl Constants<'_> {
    fn at(&self, address: usize, length: usize) -> Option<&[u8]> {
        self.bytes.get(address.checked_sub(self.start)?..)?.get(..length)
    }

    /// Where each text that ends with `ending` lies: from the last address before it that is mentioned.
    fn texts(&self, ending: &str, mentions: &Mentions) -> Vec<Range<usize>> {
        let places =
            self.bytes.windows(ending.len()).zip(self.start..).filter(|it| it.0 == ending.as_bytes());
        let text = |at: usize| Some(*mentions.0.range(self.start..=at).next_back()?..at + ending.len());
        places.filter_map(|(_, at)| text(at)).filter(|text| text.len() <= LONGEST_TEXT).collect()
    }

    /// Where each location in the engine lies, in order, and where the name of its file does.
    fn engine_locations(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        (self.start.next_multiple_of(4)..self.start + self.bytes.len()).step_by(4).filter_map(|address| {
            let words = self.at(address, LOCATION_BYTES)?.as_chunks().0;
            let [name, length] = [words[0], words[1]].map(|word| u32::from_le_bytes(word) as usize);
            let file = str::from_utf8(self.at(name, length).filter(|name| name.ends_with(b".rs"))?).ok()?;
            is_engine_source(file).then_some((address..address + LOCATION_BYTES, name..name + length))
        })
    }
}

fn is_engine_source(file: &str) -> bool {
    let folders = Vec::from_iter(file.split(['/', '\\']));
    let is_engine = |package: &str| {
        let published = package.rsplit_once('-').filter(|(_, version)| version.contains('.'));
        ENGINE_CRATES.contains(&published.map_or(package, |(name, _)| name))
    };
    // What the standard library finds wrong in a game's own call, it blames on the game's line.
    file.starts_with("/rustc/")
        || folders.array_windows().any(|&[package, folder]| folder == "src" && is_engine(package))
}

struct Rewriter<'a> {
    /// Each with the number of its arguments.
    failures: Vec<(FunctionId, usize)>,
    general: Option<FunctionId>,
    /// Where the texts of [`PLAIN_FAILURES`] lie.
    plain: &'a [Range<usize>],
    locations: &'a [Range<usize>],
}

impl VisitorMut for Rewriter<'_> {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let [
            earlier @ ..,
            (Instr::Const(Const { value: Value::I32(location) }), _),
            (Instr::Call(call), place),
            (Instr::Unreachable(_), _),
        ] = &sequence.instrs[..]
        else {
            return;
        };
        if self.locations.binary_search_by_key(&(*location as usize), |range| range.start).is_err() {
            return;
        }
        let end = sequence.instrs.len() - 1;
        if let Some(&(_, arguments)) = self.failures.iter().find(|failure| failure.0 == call.func) {
            let drops = vec![(Drop {}.into(), *place); arguments - 1];
            sequence.instrs.splice(end - 2..end, drops);
        } else if let [.., (Instr::Const(Const { value: Value::I32(text) }), _), (Instr::Const(_), _)] =
            earlier
            && self.general == Some(call.func)
            && self.plain.iter().any(|plain| plain.start == *text as usize)
        {
            sequence.instrs.drain(end - 4..end);
        }
    }
}

struct Anonymiser<'a> {
    blamers: HashSet<FunctionId>,
    locations: &'a [Range<usize>],
}

impl VisitorMut for Anonymiser<'_> {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for place in 1..sequence.instrs.len() {
            if let [(Instr::Const(Const { value: Value::I32(location) }), _), (Instr::Call(call), _)] =
                &mut sequence.instrs[place - 1..=place]
                && self.blamers.contains(&call.func)
                && self.locations.binary_search_by_key(&(*location as usize), |range| range.start).is_ok()
            {
                *location = NOWHERE;
            }
        }
    }
}

/// Every number in a module that could be an address or a function pointer.
struct Mentions(BTreeSet<usize>);

impl Mentions {
    fn of(module: &Module) -> Mentions {
        let words = module.data.iter().flat_map(|segment| segment.value.array_windows());
        let mut mentions = Mentions(words.map(|word| u32::from_le_bytes(*word) as usize).collect());
        module.funcs.iter_local().for_each(|(_, it)| dfs_in_order(&mut mentions, it, it.entry_block()));
        mentions
    }
}

impl Visitor<'_> for Mentions {
    fn visit_const(&mut self, constant: &Const) {
        if let Value::I32(number) = constant.value {
            self.0.insert(number as u32 as usize);
        }
    }

    fn visit_load(&mut self, load: &Load) {
        self.0.insert(load.arg.offset as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::is_engine_source;

    #[test]
    fn only_the_engines_files_count_wherever_it_came_from() {
        for file in ["crates/kineo-core/src/stage/mod.rs", r"\kineo\src\lib.rs", "/kineo-gl-0.1.0/src/lib.rs"]
        {
            assert!(is_engine_source(file), "{file}");
        }
        for file in ["src/main.rs", "kineo-demo/src/main.rs", "kineo/examples/hello/src/main.rs"] {
            assert!(!is_engine_source(file), "{file}");
        }
    }
}
