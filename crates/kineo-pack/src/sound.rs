//! Sounds. They keep their encoding, because browsers bring the decoders.

use crate::Group;
use serde::{Deserialize, Serialize};

/// What is known about a sound without decoding it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SoundData {
    /// The row of `Index::blobs` that holds the encoded sound. It fills a file of the pack.
    pub encoded: u32,
    /// How it is encoded.
    pub encoding: Encoding,
    /// Samples a second in each channel. Never 0.
    pub rate: u32,
    /// 1 for mono, 2 for stereo.
    pub channels: u16,
    /// Samples in each channel, without the padding that an encoder declares.
    pub samples: u64,
    /// 52 bits that tell its file from any other.
    pub hash: u64,
    /// Whether it is fetched when it plays, and decoded a piece at a time.
    pub streamed: bool,
    /// The row of `Index::blobs` that says how to cut it into pieces that decode alone. A sound that
    /// is not streamed has one.
    ///
    /// That blob is little-endian `u32`s. The first is the length of the header that goes before
    /// every piece. Then each piece has its first byte, the byte after its last, and the number of
    /// the sound's samples up to its end. A piece starts early, to let the decoder settle.
    pub pieces: u32,
}

/// The format of a sound file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    /// Integer or floating-point samples in a WAV file.
    Wav,
    /// Ogg Vorbis.
    Vorbis,
    /// MPEG audio layer III.
    Mp3,
}

/// What the extension of a streamed sound's file starts with.
pub const STREAM_PREFIX: &str = "stream.";

/// The group that holds nothing but the streamed sound in row `encoded` of `Index::blobs`. No group
/// of the game's own waits for that file.
pub const fn stream_group(encoded: u32) -> Group {
    Group(1 << 31 | encoded)
}

impl SoundData {
    /// The [group](stream_group) of its file, if it is streamed.
    pub fn stream_group(&self) -> Option<Group> {
        self.streamed.then(|| stream_group(self.encoded))
    }

    /// How long it plays.
    pub fn seconds(&self) -> f32 {
        self.samples as f32 / self.rate as f32
    }
}
