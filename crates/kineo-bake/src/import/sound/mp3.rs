//! MPEG audio layer III.

use super::{Cursor, Cut, Measured, unsupported};
use crate::Result;

const KILOBITS_MPEG_1: [u32; 15] = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const KILOBITS_MPEG_2: [u32; 15] = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
/// The samples by which any decoder's output lags.
const DECODER_DELAY: u32 = 529;

#[derive(Clone, Copy)]
struct Header {
    rate: u32,
    channels: u16,
    samples: u32,
    length: usize,
    /// The bytes of the header and of the side information after it.
    prelude: usize,
}

/// What an encoder says about the whole file, in a silent first frame.
struct Summary {
    frames: u32,
    /// The samples that it added at the two ends.
    padding: u32,
    /// Those of them at the start.
    delay: u32,
}

pub(super) fn measure(mut file: Cursor) -> Result<Measured> {
    while file.rest.starts_with(b"ID3") {
        let [.., flags, a, b, c, d] = file.array::<10>()?;
        let length = [a, b, c, d].iter().fold(0, |sum, &byte| sum << 7 | usize::from(byte & 0x7f));
        file.take(length + if flags & 0x10 != 0 { 10 } else { 0 })?;
    }
    file.take(file.rest.iter().take_while(|&&byte| byte == 0).count())?;
    let sound = file.rest;
    let first = header(sound)
        .ok_or_else(|| unsupported("this file does not hold MP3 sound at a standard bit rate"))?;
    let summary = sound.get(first.prelude..first.length).and_then(|body| summary(Cursor::new(body)));
    let mut frames = 0_u32;
    // The summary's frame stays out of every piece, as it describes the whole.
    let mut cuts = if summary.is_some() { Vec::new() } else { vec![Cut { byte: 0, sample: 0 }] };
    let delay = summary
        .as_ref()
        .filter(|summary| summary.padding > 0)
        .map_or(0, |summary| summary.delay + DECODER_DELAY);
    while let Some(frame) = header(file.rest) {
        file.take(frame.length)?;
        frames += 1;
        let sample = (cuts.len() as u64 * u64::from(first.samples)).saturating_sub(delay.into());
        cuts.push(Cut { byte: sound.len() - file.rest.len(), sample });
    }
    let is_tag = |name: &&[u8]| file.rest.starts_with(name);
    if !([&b"TAG"[..], b"APETAGEX", b"LYRICS", b"ID3"].iter().any(is_tag)
        || file.rest.iter().all(|&byte| byte == 0))
    {
        return Err(file.damaged("a frame should start here"));
    }
    if summary.as_ref().is_some_and(|summary| frames < summary.frames) {
        return Err(file.damaged("it is cut off"));
    }
    let samples = u64::from(frames - u32::from(summary.is_some())) * u64::from(first.samples);
    let samples = samples.saturating_sub(summary.map_or(0, |summary| summary.padding.into()));
    let bytes = sound[..sound.len() - file.rest.len()].to_vec();
    Ok(Measured { rate: first.rate, channels: first.channels, samples, bytes, head: 0, cuts })
}

fn header(bytes: &[u8]) -> Option<Header> {
    let word = u32::from_be_bytes(*bytes.first_chunk()?);
    let field = |shift: u32, bits: u32| (word >> shift & ((1 << bits) - 1)) as usize;
    const LAYER_3: usize = 1;
    if field(21, 11) != 0x7ff || field(17, 2) != LAYER_3 {
        return None;
    }
    // MPEG 2.5, reserved, MPEG 2 and MPEG 1.
    let slowdown = [Some(4), None, Some(2), Some(1)][field(19, 2)]?;
    let rate = [44_100, 48_000, 32_000].get(field(10, 2))? / slowdown;
    let (table, samples, side) =
        if slowdown == 1 { (KILOBITS_MPEG_1, 1152, [17, 32]) } else { (KILOBITS_MPEG_2, 576, [9, 17]) };
    let kilobits = table.get(field(12, 4)).filter(|&&kilobits| kilobits != 0)?;
    let is_stereo = field(6, 2) != 3;
    let length = (samples / 8 * kilobits * 1000 / rate) as usize + field(9, 1);
    Some(Header {
        rate,
        channels: 1 + u16::from(is_stereo),
        samples,
        length,
        prelude: 4 + side[usize::from(is_stereo)],
    })
}

/// The Xing header, and LAME's addition to it.
fn summary(mut body: Cursor) -> Option<Summary> {
    let (b"Xing" | b"Info") = &body.array().ok()? else { return None };
    let flags = u32::from_be_bytes(body.array().ok()?);
    let mut optional = |bit: u32, length| body.take(if flags & bit != 0 { length } else { 0 }).ok();
    let frames = optional(1, 4)?.first_chunk().map_or(0, |&count| u32::from_be_bytes(count));
    optional(2, 4).and(optional(4, 100)).and(optional(8, 4))?;
    let both = body.array::<24>().map_or(0, |[.., a, b, c]| u32::from_be_bytes([0, a, b, c]));
    Some(Summary { frames, padding: (both >> 12) + (both & 0xfff), delay: both >> 12 })
}
