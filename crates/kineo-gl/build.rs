//! Strips the shaders of comments and spacing, which every player would otherwise download.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for name in ["quad.vert", "quad.frag"] {
        println!("cargo:rerun-if-changed=src/{name}");
        let source = fs::read_to_string(format!("src/{name}"))?;
        let code = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
        let mut small = String::new();
        for line in code {
            // A directive needs its own line, and its spaces can carry meaning.
            if line.starts_with('#') {
                small += &format!("\n{line}\n");
            } else {
                small += &[" = ", " * ", " / ", " + ", " & ", " >> ", ", ", " {"]
                    .iter()
                    .fold(line.to_owned(), |line, spaced| line.replace(spaced, spaced.trim()));
            }
        }
        fs::write(out.join(name), small)?;
    }
    Ok(())
}
