//! Sounds. The container is checked from end to end and measured; nothing is decoded.

mod mp3;
mod ogg;
mod wav;

use super::binary::Cursor;
use crate::importer::Importer;
use crate::{Error, Result};
use kineo_pack::Sound;
use kineo_pack::sound::{Encoding, SoundData};
use std::path::Path;

struct Measured {
    rate: u32,
    channels: u16,
    samples: u64,
    /// The file to ship: without tags and cover art, where they come off cleanly.
    bytes: Vec<u8>,
}

pub(super) fn import(cx: &mut Importer, file: &Path) -> Result<Sound> {
    let bytes = cx.bytes(file)?;
    let cursor = Cursor::new(&bytes);
    let (encoding, extension, sound) = match bytes.as_slice() {
        [b'R', b'I', b'F', b'F', ..] => (Encoding::Wav, "wav", wav::measure(cursor)?),
        [b'O', b'g', b'g', b'S', ..] => (Encoding::Vorbis, "ogg", ogg::measure(cursor)?),
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => (Encoding::Mp3, "mp3", mp3::measure(cursor)?),
        _ => return Err(unsupported("this is not a WAV, Ogg Vorbis or MP3 file")),
    };
    let Measured { rate, channels, samples, bytes } = sound;
    // What browsers accept in an AudioBuffer.
    if !(3_000..=768_000).contains(&rate) || !(1..=32).contains(&channels) {
        return Err(unsupported(&format!("browsers cannot play {channels} channels at {rate} Hz")));
    }
    if samples == 0 {
        return Err(unsupported("the sound is empty"));
    }
    let encoded = cx.add_bytes(bytes, Some(extension));
    Ok(Sound(cx.add_blob(&SoundData { encoded, encoding, rate, channels, samples })))
}

fn unsupported(message: &str) -> Error {
    Error::new(message).help("export it as Ogg Vorbis, MP3 or 16-bit PCM WAV")
}
