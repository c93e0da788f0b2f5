use std::{fs, io};

fn main() -> io::Result<()> {
    kineo_bake::build();

    // Lighting is 12 kB of the download, so a release has it only if some level is lit.
    let mut is_lit = false;
    for level in fs::read_dir("assets/levels")? {
        let bytes = fs::read(level?.path()).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        is_lit |=
            ["\"ambient\"", "\"shadow_x\"", "\"shadow_y\""].iter().any(|property| text.contains(property));
    }
    println!("cargo::rerun-if-changed=assets/levels\ncargo::rustc-check-cfg=cfg(lit_levels)");
    if is_lit {
        println!("cargo::rustc-cfg=lit_levels");
    }
    Ok(())
}
