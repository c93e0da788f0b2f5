//! Generating the JavaScript that connects a module to the browser, with wasm-bindgen.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::{Bindgen, Output};

use super::{Mode, checks, instructions, script};
use crate::site::{Site, SiteFile, content_hash};

/// Where wasm-bindgen's own loaders begin. They fill the rest of its output.
const STOCK_LOADERS: &str = "async function __wbg_load(";
/// The loader that takes their place, and shorter helpers.
const LOADER: &str = include_str!("loader.js");
/// What wasm-bindgen calls the glue in the module's imports, given the stem `game`.
const GLUE_MODULE: &str = "./game_bg.js";

/// A module that a browser can load, and the script that loads it.
pub struct Bound {
    pub wasm: Vec<u8>,
    pub script: String,
}

/// Refuses a game whose `wasm-bindgen` writes a format that this command's generator cannot read.
pub fn check_version(in_game: &str) -> Result<()> {
    let supported = wasm_bindgen_shared::version();
    let supported = supported.split(' ').next().unwrap_or_default();
    ensure!(
        in_game == supported,
        "the game uses wasm-bindgen {in_game}, but this `kineo` generates glue for {supported}\n  \
         help: install the command from the same version of Kineo as the game depends on"
    );
    Ok(())
}

/// Processes the linker's output. JavaScript snippets of the game's crates are added to `site`.
pub fn bind(linked: &Path, mode: Mode, site: &mut Site) -> Result<Bound> {
    let mut output = Bindgen::new()
        .input_path(linked)
        .out_name("game")
        .web(true)?
        .remove_producers_section(true)
        .generate_output()
        .context("cannot generate the JavaScript glue")?;
    output.wasm_mut().customs.remove_raw("target_features");

    skip_cleanup(&mut output);
    if mode != Mode::Debug {
        checks::simplify(output.wasm_mut());
        instructions::substitute(output.wasm_mut());
    }

    let (bindings, _) = output.js().split_once(STOCK_LOADERS).context("wasm-bindgen wrote no loader")?;
    // The loader has no use for the decoder that these lines set up.
    let sets_up_decoder =
        |line: &str| line.starts_with("let cachedTextDecoder") || line.starts_with("cachedTextDecoder.");
    let bindings: String = bindings.split_inclusive('\n').filter(|line| !sets_up_decoder(line)).collect();
    let mut script = script::override_functions(&link_snippets(&bindings, &output, site)?, LOADER)?;
    if mode == Mode::Release {
        script = shorten_links(&script, &mut output)?;
        super::likeness::name_in_order(output.wasm_mut());
    }
    Ok(Bound { wasm: output.wasm_mut().emit_wasm(), script })
}

/// Empties what Rust runs after `main`. It flushes standard output, which a browser does not have.
fn skip_cleanup(output: &mut Output) {
    let is_cleanup = |name: &str| name.contains("Once>::call::") && name.contains("rt::cleanup");
    let mut functions = output.wasm_mut().funcs.iter_mut();
    if let Some(cleanup) = functions.find(|function| function.name.as_deref().is_some_and(is_cleanup)) {
        cleanup.kind.unwrap_local_mut().builder_mut().func_body().instrs_mut().clear();
    }
}

/// Puts all snippets in one folder named for their content, so that they can still import each
/// other, and points the script's `import` statements there.
fn link_snippets(script: &str, output: &Output, site: &mut Site) -> Result<String> {
    let inline = output.snippets().iter().flat_map(|(owner, sources)| {
        sources.iter().enumerate().map(move |(index, source)| (format!("{owner}/inline{index}.js"), source))
    });
    let local = output.local_modules().iter().map(|(path, source)| (path.clone(), source));
    let snippets: BTreeMap<_, _> = inline.chain(local).collect();
    let folder = content_hash(&serde_json::to_vec(&snippets)?);
    for (path, source) in snippets {
        site.insert(
            format!("{folder}/{path}"),
            SiteFile { bytes: source.clone().into_bytes(), at_start: true },
        );
    }

    let link = |line: &str| {
        let Some((_, module)) = line.strip_prefix("import ").and_then(|rest| rest.rsplit_once(" from "))
        else {
            return Ok(line.to_owned());
        };
        if !module.contains(['/', ':']) || module.contains('@') && !module.contains(':') {
            bail!(
                "the game imports {}, which a browser cannot find\n  help: one of its crates calls a C function \
                 (module \"env\") or an npm package; turn that off for the web",
                module.trim_end().trim_end_matches(';')
            );
        }
        Ok(line.replacen("./snippets/", &format!("./{folder}/"), 1))
    };
    script.split_inclusive('\n').map(link).collect()
}

/// Gives the glue's imports and exports short names, on both sides, and drops the exports that it does
/// not use. Each generated name of an import ends in a hash, which no compressor can shrink.
fn shorten_links(script: &str, output: &mut Output) -> Result<String> {
    let mut new_names = HashMap::new();
    for import in output.wasm_mut().imports.iter_mut().filter(|import| import.module == GLUE_MODULE) {
        import.module.clear();
        if import.name.starts_with("__wb") {
            let short = format!("${}", new_names.len());
            let long = std::mem::take(&mut import.name);
            import.name.clone_from(new_names.entry(long).or_insert(short));
        }
    }
    let exports = &mut output.wasm_mut().exports;
    let is_internal = |name: &str| name.starts_with("__") || name == "main";
    for id in Vec::from_iter(exports.iter().filter(|it| is_internal(&it.name)).map(|it| it.id())) {
        let short = format!("${}", new_names.len());
        let long = std::mem::replace(&mut exports.get_mut(id).name, short.clone());
        if script.contains(&format!("wasm.{long}")) {
            new_names.insert(long, short);
        } else {
            exports.delete(id);
        }
    }
    new_names.insert(format!("\"{GLUE_MODULE}\""), "\"\"".to_owned());
    script::replace_tokens(script, &new_names)
}

#[cfg(test)]
mod tests {
    #[test]
    fn another_version_of_wasm_bindgen_is_refused_with_the_mend() {
        let error = super::check_version("0.2.90").unwrap_err().to_string();
        assert!(error.contains("uses wasm-bindgen 0.2.90") && error.contains("help: install"), "{error}");
    }
}
