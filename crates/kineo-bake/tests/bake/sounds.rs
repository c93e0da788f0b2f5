//! Sounds.

use crate::support::*;
use kineo_bake::Asset;
use kineo_pack::sound::{Encoding, SoundData};

pub const OGG: &[u8] = include_bytes!("../files/tone.ogg");
pub const MP3: &[u8] = include_bytes!("../files/tone.mp3");

/// Ten samples of 16-bit stereo at 8 kHz, after `extra` chunks.
pub fn wav(extra: &[u8]) -> Vec<u8> {
    let format = b"fmt \x10\0\0\0\x01\0\x02\0\x40\x1f\0\0\0\x7d\0\0\x04\0\x10\0";
    let body = [b"WAVE", &format[..], extra, b"data\x28\0\0\0", &[7; 40]].concat();
    [b"RIFF", &(body.len() as u32).to_le_bytes()[..], &body].concat()
}

#[test]
fn a_sound_is_measured_and_ships_as_a_file_of_its_own_without_tags() {
    let tagged = [b"ID3\x03\0\0\0\0\x01\x00", &[1; 128][..], MP3, b"TAG", &[2; 125]].concat();
    for (name, file, bare, expected) in [
        ("a.wav", wav(b"LIST\x03\0\0\0abc\0"), wav(b""), (Encoding::Wav, 8_000, 10)),
        ("a.ogg", OGG.to_vec(), OGG.to_vec(), (Encoding::Vorbis, 44_100, 11_025)),
        ("a.mp3", tagged, MP3.to_vec(), (Encoding::Mp3, 44_100, 11_025)),
    ] {
        let pack = Package::new().asset(name, file).bake(name);
        let Some(Asset::Sound(sound)) = pack.asset else { panic!("{name} is no sound") };
        let sound: SoundData = kineo_pack::decode(pack.blob(sound.0)).unwrap();
        assert_eq!(((sound.encoding, sound.rate, sound.samples), sound.channels), (expected, 2));
        let shipped = &pack.files[pack.index.blobs[sound.encoded as usize].file as usize];
        if sound.encoding == Encoding::Vorbis {
            assert_eq!(shipped.len(), bare.len() + 27, "its only page of sound becomes two");
        } else {
            assert_eq!(*shipped, bare);
        }
    }
}

#[test]
fn sounds_that_would_not_play_everywhere_are_refused() {
    let package = Package::new();
    let changed = |file: &[u8], at: usize, byte| [&file[..at], &[byte], &file[at + 1..]].concat();
    package.asset("a.wav", changed(&wav(b""), 20, 2)).refuses("a.wav", &["WAV coding 2"]);
    package.asset("a.ogg", changed(OGG, 4000, !OGG[4000])).refuses("a.ogg", &["checksum"]);
    package.asset("a.ogg", [OGG, OGG].concat()).refuses("a.ogg", &["several streams"]);
    package.asset("a.flac", "fLaC").refuses("a.flac", &["not supported", "#as=bytes"]);
}
