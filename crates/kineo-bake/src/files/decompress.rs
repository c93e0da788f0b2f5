//! Unpacking with a ceiling.

use crate::{Error, Result, limits};
use std::io::Read;

/// A kind of compressed stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    /// RFC 1950.
    Zlib,
    /// RFC 1952.
    Gzip,
    /// Zstandard.
    Zstd,
}

/// Unpacks `bytes`, and fails as soon as they give more than `limit` bytes. Pass the size that
/// the file promises; [`limits::UNPACKED_BYTES`] applies too. The result may be shorter.
pub fn decompress(bytes: &[u8], compression: Compression, limit: usize) -> Result<Vec<u8>> {
    let damaged = |why: &dyn std::fmt::Display| {
        Error::new(format!("compressed data is damaged or cut off: {why}")).help("save the file again")
    };
    let stream: Box<dyn Read> = match compression {
        Compression::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
        Compression::Gzip => Box::new(flate2::bufread::GzDecoder::new(bytes)),
        Compression::Zstd => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(bytes).map_err(|why| damaged(&why))?)
        }
    };
    let limit = limit.min(limits::UNPACKED_BYTES);
    let mut unpacked = Vec::new();
    stream.take(limit as u64 + 1).read_to_end(&mut unpacked).map_err(|why| damaged(&why))?;
    if unpacked.len() > limit {
        return Err(Error::new(format!("compressed data unpacks to more than the {limit} bytes expected"))
            .help("save the file again"));
    }
    Ok(unpacked)
}
