//! Shrinking a module with Binaryen's `wasm-opt`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::conda;
use crate::process::output_of;

/// Older releases mishandle the table of JavaScript references.
const OLDEST_VERSION: u32 = 116;

const OPTIONS: [&str; 22] = [
    // Rebuilding the control flow between runs saves another hundredth or so.
    "-Oz",
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
    // In a release, the names give an order that compresses well.
    "--reorder-functions-by-name",
    // Otherwise a whole frame becomes one function, which browsers are slow to optimise.
    "--one-caller-inline-max-function-size=20",
    "--always-inline-max-function-size=5",
    // The first kilobyte is the far end of Rust's stack, and the host hands over zeroed memory.
    "--low-memory-unused",
    "--zero-filled-memory",
    "--strip-producers",
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
    "--enable-simd",
];

/// Returns a smaller module, or else says why not and returns `wasm`, which works as it is.
pub fn optimise(wasm: Vec<u8>, keep_names: bool) -> Vec<u8> {
    find_or_install().and_then(|program| run(&program, &wasm, keep_names)).unwrap_or_else(|error| {
        eprintln!("warning: the game is larger than it could be: {error:#}");
        wasm
    })
}

fn find_or_install() -> Result<PathBuf> {
    let on_path = which::which_all("wasm-opt").into_iter().flatten();
    let cached = [conda::RUST, conda::BINARYEN]
        .into_iter()
        .filter_map(|cached| Some(cached.programs()?.join("wasm-opt")));
    match on_path.chain(cached).find(|program| version(program) >= Some(OLDEST_VERSION)) {
        Some(program) => Ok(program),
        None => conda::BINARYEN
            .install()
            .map(|programs| programs.join("wasm-opt"))
            .with_context(|| format!("wasm-opt, from Binaryen {OLDEST_VERSION} or later, is missing")),
    }
}

fn version(program: &Path) -> Option<u32> {
    let text = output_of(Command::new(program).arg("--version")).ok()?;
    text.split_whitespace().find_map(|word| word.parse().ok())
}

fn run(program: &Path, wasm: &[u8], keep_names: bool) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let [before, after] = ["before.wasm", "after.wasm"].map(|name| scratch.path().join(name));
    fs::write(&before, wasm)?;
    let names = if keep_names { "--debuginfo" } else { "--strip-debug" };
    output_of(Command::new(program).args(OPTIONS).arg(names).arg(&before).arg("-o").arg(&after))?;
    Ok(fs::read(after)?)
}
