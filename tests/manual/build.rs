//! Makes every page of the manual the documentation of a module, so that rustdoc tests its code.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut pages =
        fs::read_dir(root.join("docs"))?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(root.join("README.md"));
    let module = |page: &Path| {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        format!("#[doc = include_str!({page:?})]\nmod {name} {{}}\n")
    };
    let modules: String = pages.iter().map(|page| module(page)).collect();
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("pages.rs"), modules)?;
    println!("cargo:rerun-if-changed=../../docs");
    kineo_bake::Build::new().scan("../../docs").scan("../../README.md").run();
    Ok(())
}
