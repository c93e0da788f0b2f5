//! Makes of each shader a piece for other shaders to build on.
//!
//! It lacks the lines that end in `//-`, has those that start with `//+`, and its names are prefixed
//! so that they meet none of a game's.

use std::{env, fs, io, path::PathBuf};

const NAMES: [&str; 12] = [
    "tables", "units", "pages", "uv", "box", "tint", "unit", "unpack", "rotation", "FETCH", "NODE", "SAMPLE",
];

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for name in ["quad.vert", "quad.frag"] {
        println!("cargo:rerun-if-changed=src/{name}");
        let source = fs::read_to_string(format!("src/{name}"))?;
        let lines = source.lines().map(str::trim).filter(|line| !line.ends_with("//-"));
        let piece = Vec::from_iter(lines.map(|line| line.trim_start_matches("//+ "))).join("\n");
        fs::write(out.join(format!("piece-{name}")), prefix(&piece))?;
    }
    Ok(())
}

fn prefix(code: &str) -> String {
    let ends_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let renamed = |word: &str| match NAMES.contains(&word.trim_end_matches(ends_word)) {
        true => format!("kineo_{word}"),
        false => word.to_owned(),
    };
    code.split_inclusive(ends_word).map(renamed).collect()
}
