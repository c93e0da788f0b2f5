//! What `kineo serve` and `kineo run` tell a running game.

use serde::{Deserialize, Serialize};

/// Set for a game under `kineo run`, which then reads [`Message`]s from its standard input, and exits
/// when that closes.
pub const LINK_VARIABLE: &str = "KINEO_LINK";

/// A newer pack for a running game. Its handles mean what they did, and a file that has changed has
/// a number that no earlier file had.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    /// The new file 0.
    pub first_file: Vec<u8>,
    /// The images that differ from the game's.
    pub images: Vec<u32>,
    /// The blobs that differ from the game's.
    pub blobs: Vec<u32>,
}

/// For a game in a window. It is sent as its length in four little-endian bytes, then its encoding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// New assets.
    Assets {
        /// The new index, and what has changed.
        update: Update,
        /// Each new file, with its number.
        new: Vec<(u32, Vec<u8>)>,
        /// The numbers of all the files that are now in use.
        numbers: Vec<u32>,
    },
    /// Text to show over the game; empty to show none.
    Problem(String),
}
