//! Makes every page of the manual the documentation of a module, so that rustdoc tests its code.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    let mut pages =
        fs::read_dir(root.join("docs"))?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(root.join("README.md"));
    let mut modules = String::new();
    for mut page in pages {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        if name == "tutorial" {
            let joined = join_files(&fs::read_to_string(&page)?);
            page = Path::new(&out).join("tutorial.md");
            fs::write(&page, joined)?;
        }
        modules += &format!("#[doc = include_str!({page:?})]\nmod {name} {{}}\n");
    }
    fs::write(Path::new(&out).join("pages.rs"), modules)?;
    println!("cargo:rerun-if-changed=../../docs");
    kineo_bake::Build::new().scan("../../docs").scan("../../README.md").run();
    Ok(())
}

/// Each block of the tutorial is a file, named in its first line. This gives a doctest for each version
/// of `main.rs`, with its modules written out. The version that has tests runs them.
fn join_files(page: &str) -> String {
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("rust")?.split_once('\n'));
    let files = blocks.map(|(_, code)| {
        code.strip_prefix("// src/").and_then(|code| code.split_once(".rs")).expect("a block names its file")
    });
    let (mains, modules): (Vec<_>, Vec<_>) = files.partition(|(name, _)| *name == "main");
    let doctest = |(_, main): (_, &str)| {
        let mode = if main.contains("mod tests;") { "test_harness" } else { "no_run" };
        let code = modules.iter().fold(main.to_owned(), |code, (name, module)| {
            code.replace(&format!("mod {name};"), &format!("mod {name} {{{module}}}"))
        });
        format!("```rust,{mode}{code}```\n")
    };
    mains.into_iter().map(doctest).collect()
}
