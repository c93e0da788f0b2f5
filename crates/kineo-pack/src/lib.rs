//! The baked asset format.
//!
//! A bake yields numbered files. File 0 starts with the [`Index`], a few plain tables that every
//! game reads. The other files are atlas pages and runs of blobs. A blob is one asset that is not
//! an image; it is decoded only by the feature that uses it, so other games don't carry its reader.

mod blob;
pub mod data;
pub mod font;
pub mod handle;
mod index;
pub mod language;
pub mod live;
pub mod map;
pub mod shader;
pub mod sheet;
pub mod sound;

pub use blob::{decode, encode};
pub use handle::*;
pub use index::*;

/// The longest side of an atlas page: the smallest texture limit that WebGL2 allows.
pub const MAX_PAGE_SIDE: u32 = 2048;
/// The most atlas pages that a game can have.
pub const MAX_PAGES: usize = 4096;

/// Why baked data could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damaged(pub &'static str);

impl std::fmt::Display for Damaged {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Damaged {}
