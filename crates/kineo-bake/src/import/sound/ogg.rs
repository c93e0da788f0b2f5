//! Ogg Vorbis.

use super::{Cursor, Measured, unsupported};
use crate::Result;
use crc::{Algorithm, CRC_32_CKSUM, Crc};

/// The checksum of RFC 3533.
static CHECKSUM: Crc<u32> = Crc::<u32>::new(&Algorithm { xorout: 0, ..CRC_32_CKSUM });
const CHECKSUM_FIELD: std::ops::Range<usize> = 22..26;

struct Page<'a> {
    is_last: bool,
    /// The samples up to its end.
    position: u64,
    stream: u32,
    number: u32,
    body: Cursor<'a>,
}

pub(super) fn measure(mut file: Cursor) -> Result<Measured> {
    let whole = file.rest;
    let mut page = read_page(&mut file)?;
    let mut header = page.body;
    if header.take(7)? != b"\x01vorbis" {
        return Err(unsupported("this Ogg file does not hold Vorbis sound"));
    }
    header.take(4)?;
    let (channels, rate) = (header.u8()?.into(), header.u32()?);
    let several = || unsupported("Ogg files with several streams are not supported");
    while !page.is_last {
        let next = read_page(&mut file)?;
        if next.stream != page.stream {
            return Err(several());
        }
        if next.number != page.number.wrapping_add(1) {
            return Err(next.body.damaged("a page is missing"));
        }
        page = next;
    }
    if file.rest.starts_with(b"OggS") {
        return Err(several());
    }
    Ok(Measured {
        rate,
        channels,
        samples: page.position,
        bytes: whole[..whole.len() - file.rest.len()].to_vec(),
    })
}

fn read_page<'a>(file: &mut Cursor<'a>) -> Result<Page<'a>> {
    let start = *file;
    file.expect(b"OggS\0", "a page should start here")?;
    let (flags, position, stream, number, checksum) =
        (file.u8()?, file.u64()?, file.u32()?, file.u32()?, file.u32()?);
    let segments = file.u8()?;
    let length = file.take(segments.into())?.iter().map(|&length| usize::from(length)).sum();
    let body = file.section(length)?;
    let mut page = start.rest[..start.rest.len() - file.rest.len()].to_vec();
    page[CHECKSUM_FIELD].fill(0);
    if CHECKSUM.checksum(&page) != checksum {
        return Err(start.damaged("a page does not match its checksum"));
    }
    Ok(Page { is_last: flags & 4 != 0, position, stream, number, body })
}
