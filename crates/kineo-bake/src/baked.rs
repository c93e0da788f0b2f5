//! Baking one file in memory.

use crate::Result;
use crate::files::normalize;
use crate::import::shader::UniformAsset;
use crate::importer::Importer;
use crate::pack::{self, Demand};
use kineo_pack::{
    Data, Font, Group, Image, Map, Message, RawFile, Shader, Sheet, Sound, Tileset, Translations,
};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The handle that a file bakes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Asset {
    /// A picture, or one frame of a sheet.
    Image(Image),
    /// An atlas, an Aseprite file or a grid.
    Sheet(Sheet),
    /// A Tiled map or world, or an LDtk level.
    Map(Map),
    /// A Tiled tileset.
    Tileset(Tileset),
    /// A bitmap or outline font.
    Font(Font),
    /// Fluent files.
    Translations(Translations),
    /// One of their messages.
    Message(Message),
    /// A sound.
    Sound(Sound),
    /// A shader.
    Shader(Shader),
    /// A uniform or an output of a shader.
    Uniform(UniformAsset),
    /// A JSON or TOML table.
    Data(Data),
    /// Any other file.
    RawFile(RawFile),
}

impl Asset {
    /// The name of the handle's type, and its number.
    pub(crate) fn parts(self) -> (String, u32) {
        let (kind, number) = match self {
            Asset::Uniform(uniform) => return (uniform.rust_type(), uniform.key),
            Asset::Shader(handle) => ("Shader", handle.0),
            Asset::Image(handle) => ("Image", handle.0),
            Asset::Sheet(handle) => ("Sheet", handle.0),
            Asset::Map(handle) => ("Map", handle.0),
            Asset::Tileset(handle) => ("Tileset", handle.0),
            Asset::Font(handle) => ("Font", handle.0),
            Asset::Translations(handle) => ("Translations", handle.0),
            Asset::Message(handle) => ("Message", handle.0),
            Asset::Sound(handle) => ("Sound", handle.0),
            Asset::Data(handle) => ("Data", handle.0),
            Asset::RawFile(handle) => ("RawFile", handle.0),
        };
        (kind.to_owned(), number)
    }
}

/// A pack that holds one asset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Baked {
    /// The numbered files. File 0 starts with the `kineo_pack::Index`.
    pub files: Vec<Vec<u8>>,
    /// The asset's handle.
    pub asset: Asset,
    /// What will differ from what its tool shows, ready to print.
    pub warnings: Vec<String>,
}

/// Bakes `path`, and the files that it refers to, as `asset!("path#selector")` would.
pub fn bake_file(path: impl AsRef<Path>, selector: Option<&str>) -> Result<Baked> {
    let here = normalize(Path::new("."));
    let mut cx = Importer::new(&here);
    let asset = cx.import(&normalize(path.as_ref()), selector).map_err(|error| error.relative_to(&here))?;
    let demand = Demand { group: Group::START, items: cx.take_uses().items };
    let warnings = cx.take_warnings();
    let pack = pack::pack(cx.finish().0, &[demand], &|_| None)?;
    Ok(Baked { files: pack.files.into_iter().map(|file| file.bytes).collect(), asset, warnings })
}
