//! Sounds. They keep their encoding, because browsers bring the decoders.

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

impl SoundData {
    /// How long it plays.
    pub fn seconds(&self) -> f32 {
        self.samples as f32 / self.rate as f32
    }
}
