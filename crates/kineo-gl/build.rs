//! Strips the shaders of comments and indentation, which every player would otherwise download.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for name in ["quad.vert", "quad.frag"] {
        println!("cargo:rerun-if-changed=src/{name}");
        let source = fs::read_to_string(format!("src/{name}"))?;
        let code = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
        fs::write(out.join(name), code.flat_map(|line| [line, "\n"]).collect::<String>())?;
    }
    Ok(())
}
