//! Sounds. The container is checked from end to end and measured; nothing is decoded.

mod mp3;
mod ogg;
mod pieces;
mod wav;

use super::binary::Cursor;
use crate::importer::Importer;
use crate::{Error, Result};
use kineo_pack::Sound;
use kineo_pack::sound::{Encoding, SoundData};
use pieces::Cut;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

/// A sound that is longer than this is streamed.
const LONGEST_EFFECT_SECONDS: u64 = 8;
/// The shortest piece of a stream. A player holds three.
const PIECE_SECONDS: u64 = 3;

struct Measured {
    rate: u32,
    channels: u16,
    samples: u64,
    /// The file to ship: without tags and cover art, where they come off cleanly.
    bytes: Vec<u8>,
    /// How many of those bytes must stand before any run of the others.
    head: usize,
    cuts: Vec<Cut>,
}

pub(super) fn import(cx: &mut Importer, file: &Path) -> Result<Sound> {
    let bytes = cx.bytes(file)?;
    let cursor = Cursor::new(&bytes);
    let (encoding, extensions, sound) = match bytes.as_slice() {
        [b'R', b'I', b'F', b'F', ..] => (Encoding::Wav, ["wav", "stream.wav"], wav::measure(cursor)?),
        [b'O', b'g', b'g', b'S', ..] => (Encoding::Vorbis, ["ogg", "stream.ogg"], ogg::measure(cursor)?),
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => {
            (Encoding::Mp3, ["mp3", "stream.mp3"], mp3::measure(cursor)?)
        }
        _ => return Err(unsupported("this is not a WAV, Ogg Vorbis or MP3 file")),
    };
    let Measured { rate, channels, samples, bytes, head, cuts } = sound;
    // The rates that the Web Audio standard promises.
    if !(8_000..=96_000).contains(&rate) || !(1..=2).contains(&channels) {
        return Err(Error::new(format!("not every host plays {channels} channels at {rate} Hz"))
            .help("export it in mono or stereo, at 8,000 to 96,000 Hz"));
    }
    if samples == 0 {
        return Err(unsupported("the sound is empty"));
    }
    let streamed = samples > LONGEST_EFFECT_SECONDS * u64::from(rate);
    let table = pieces::table(head, &cuts, if streamed { PIECE_SECONDS * u64::from(rate) } else { samples });
    let pieces = cx.add_bytes(table.ok_or_else(|| unsupported("the sound is too long"))?, None);
    let hash = xxh3_64(&bytes) >> 12;
    let encoded = cx.add_bytes(bytes, Some(extensions[usize::from(streamed)]));
    Ok(Sound(cx.add_blob(&SoundData { encoded, encoding, rate, channels, samples, hash, streamed, pieces })))
}

fn unsupported(message: &str) -> Error {
    Error::new(message).help("export it as Ogg Vorbis, MP3 or 16-bit PCM WAV")
}
