//! Compiles GLSL 3.30, as it is written for desktops, to code that every GL accepts.
//!
//! The front ends that exist as libraries either need Vulkan's dialect or check no types, and
//! every game's first build would have to compile them. `kineo_pack::shader` describes the result.

mod builtins;
mod call;
mod declaration;
mod expression;
mod fold;
mod interface;
mod lex;
mod preprocess;
mod program;
mod stage;
mod statement;
mod types;

use crate::importer::Importer;
use crate::{Asset, Error, Result};
use kineo_pack::Shader;
use preprocess::Source;
use program::Compiled;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use types::{Base, Type};

const VERTEX_EXTENSIONS: [&str; 3] = ["vert", "vs", "vsh"];

/// The name and type of a uniform, or of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UniformAsset {
    /// The number in its handle, which depends on nothing but its name and type.
    pub key: u32,
    /// `void` for an output.
    kind: Type,
}

impl UniformAsset {
    fn new(name: &str, kind: Type) -> UniformAsset {
        let unkeyed = UniformAsset { key: 0, kind };
        let key = xxhash_rust::xxh3::xxh3_64((unkeyed.rust_type() + name).as_bytes()) as u32;
        UniformAsset { key, kind }
    }

    /// The type of its handle, as a path from the crate `kineo`.
    pub fn rust_type(self) -> String {
        const GLSL: &str = "::kineo::material::glsl";
        let element = match self.kind.base {
            Base::Numbers(scalar, rows, 1) => match (["bool", "i32", "u32", "f32"][scalar as usize], rows) {
                (scalar, 1) => scalar.to_owned(),
                (scalar, _) => format!("{GLSL}::Vector<{scalar}, {rows}>"),
            },
            Base::Numbers(_, rows, columns) => format!("{GLSL}::Matrix<{columns}, {rows}>"),
            Base::Sampler => format!("{GLSL}::Sampler"),
            Base::Void | Base::Struct(_) => format!("{GLSL}::Output"),
        };
        match self.kind.length {
            0 => format!("Uniform::<{element}>"),
            length => format!("Uniform::<[{element}; {length}]>"),
        }
    }
}

pub(super) fn import(cx: &mut Importer, file: &Path, selector: Option<&str>) -> Result<Asset> {
    if VERTEX_EXTENSIONS.contains(&&*super::extension(file)) {
        return Err(Error::new("a vertex shader is not an asset by itself")
            .help("refer to the fragment shader of the same name, which has its uniforms too"));
    }
    let compiled = cx.shared(file, "", |cx| compile(cx, file))?;
    let Some(name) = selector else { return Ok(Asset::Shader(Shader(cx.add_blob(&compiled.data)))) };
    match compiled.handles.iter().find(|handle| handle.0 == name) {
        Some(handle) => Ok(Asset::Uniform(handle.1)),
        None => Err(Error::new(format!("the shader has no uniform `{name}`"))
            .suggest(name, compiled.handles.iter().map(|handle| &*handle.0))),
    }
}

fn compile(cx: &mut Importer, file: &Path) -> Result<Compiled> {
    let fragment = Source::read(cx, file)?;
    let vertex = fragment.vertex.clone().or_else(|| vertex_beside(cx, file));
    let vertex = vertex.map(|vertex| Source::read(cx, &vertex)).transpose()?;
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    program::compile(name, vertex.as_ref(), &fragment)
}

fn vertex_beside(cx: &mut Importer, file: &Path) -> Option<PathBuf> {
    let stem = file.file_stem()?.to_string_lossy();
    VERTEX_EXTENSIONS.iter().find_map(|extension| cx.resolve(file, &format!("{stem}.{extension}")).ok())
}
