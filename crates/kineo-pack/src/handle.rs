//! What `asset!` evaluates to: a small copyable number with the type of the asset.

pub use crate::shader::Uniform;
use serde::{Deserialize, Serialize};

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(#[doc(hidden)] pub u32);
    )*};
}

// `Image` and `Group` number their own tables; every other handle is a row of `Index::blobs`.
handles! {
    /// A picture: a loose file, a frame of a sheet or a tile.
    Image,
    /// Named frames and animations: an atlas, an Aseprite file or a grid.
    Sheet,
    /// A Tiled map or world, or an LDtk level.
    Map,
    /// Tiles for a map: a Tiled tileset.
    Tileset,
    /// A bitmap font, or the outlines of a TTF or OTF font.
    Font,
    /// The Fluent files of all of a game's languages.
    Translations,
    /// One message of those, in every language.
    Message,
    /// A WAV, Ogg Vorbis or MP3 file.
    Sound,
    /// A GLSL fragment shader, with its vertex shader if it has one.
    Shader,
    /// A JSON or TOML table, read as a type of the game's own.
    Data,
    /// A file shipped byte for byte.
    RawFile,
    /// Assets that load and unload together.
    Group,
}

impl Group {
    /// What the first frame waits for: every asset that names no group.
    pub const START: Group = Group(0);
}
