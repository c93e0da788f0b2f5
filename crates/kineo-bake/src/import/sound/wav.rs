//! RIFF WAVE.

use super::{Cursor, Cut, Measured, unsupported};
use crate::Result;

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xfffe;
/// What a program that wrote to a pipe leaves as the length.
const UNKNOWN_LENGTH: u32 = u32::MAX;

pub(super) fn measure(mut file: Cursor) -> Result<Measured> {
    file.take(8)?;
    file.expect(b"WAVE", "this is not a WAV file")?;
    let mut format = None;
    let data = loop {
        let (name, length) = (file.array()?, file.u32()?);
        let chunk = file.section(if length == UNKNOWN_LENGTH { file.rest.len() } else { length as usize })?;
        match &name {
            b"data" => break chunk.rest,
            b"fmt " => format = Some(chunk),
            _ => {}
        }
        file.take(chunk.rest.len() % 2)?;
    };
    let format = format.ok_or_else(|| file.damaged("the samples come before their format"))?;
    let mut fields = format;
    let (mut coding, channels, rate) = (fields.u16()?, fields.u16()?, fields.u32()?);
    fields.take(4)?;
    let (frame_bytes, bits) = (fields.u16()?, fields.u16()?);
    if coding == EXTENSIBLE {
        fields.take(8)?;
        coding = fields.u16()?;
    }
    if !matches!((coding, bits), (INTEGER, 8 | 16 | 24 | 32) | (FLOAT, 32)) {
        return Err(unsupported(&format!(
            "not every browser plays WAV coding {coding} with {bits} bits a sample"
        )));
    }
    if frame_bytes == 0 || u32::from(frame_bytes) != u32::from(channels) * u32::from(bits / 8) {
        return Err(format.damaged("its sizes disagree"));
    }
    let chunk = |name: &[u8], body: &[u8]| {
        [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    let bytes =
        chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", format.rest), chunk(b"data", data)].concat());
    let (head, frame_bytes) = (bytes.len() - data.len().next_multiple_of(2), usize::from(frame_bytes));
    let samples = data.len() / frame_bytes;
    let cut = |sample: usize| Cut { byte: head + sample * frame_bytes, sample: sample as u64 };
    let cuts = (0..samples).step_by(1024).chain([samples]).map(cut).collect();
    Ok(Measured { rate, channels, samples: samples as u64, bytes, head, cuts })
}
