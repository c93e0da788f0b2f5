//! Ogg Vorbis.

use super::{Cursor, Cut, Measured, unsupported};
use crate::Result;
use crc::{Algorithm, CRC_32_CKSUM, Crc};

/// The checksum of RFC 3533.
static CHECKSUM: Crc<u32> = Crc::<u32>::new(&Algorithm { xorout: 0, ..CRC_32_CKSUM });
const CHECKSUM_FIELD: std::ops::Range<usize> = 22..26;
const IS_LAST: u8 = 4;
const NO_PACKET_ENDS: u64 = u64::MAX;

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
    let mut cuts = vec![Cut { byte: 0, sample: 0 }];
    while !page.is_last {
        let next = read_page(&mut file)?;
        if next.stream != page.stream {
            return Err(several());
        }
        if next.number != page.number.wrapping_add(1) {
            return Err(next.body.damaged("a page is missing"));
        }
        page = next;
        let cut = Cut { byte: whole.len() - file.rest.len(), sample: page.position };
        match cut.sample {
            // A page of headers.
            0 => cuts[0] = cut,
            NO_PACKET_ENDS => {}
            _ => cuts.push(cut),
        }
    }
    if file.rest.starts_with(b"OggS") {
        return Err(several());
    }
    let whole = &whole[..whole.len() - file.rest.len()];
    let mut bytes = whole.to_vec();
    // Chromium cuts short the end of a sound that lies on a single page.
    if let [start, end] = &mut cuts[..]
        && let Some(pages) = split_after_first_packet(&whole[start.byte..], &page)
    {
        bytes.splice(start.byte.., pages);
        end.byte = bytes.len();
    }
    Ok(Measured { rate, channels, samples: page.position, bytes, head: cuts[0].byte, cuts })
}

/// Makes two pages of `bytes`, if those are `page` alone. The first packet yields no samples, so the
/// position after it is 0.
fn split_after_first_packet(bytes: &[u8], page: &Page) -> Option<Vec<u8>> {
    let (&count, rest) = bytes.get(CHECKSUM_FIELD.end..)?.split_first()?;
    let (lengths, body) = rest.split_at_checked(count.into())?;
    let first = lengths.iter().position(|&length| length < 255)? + 1;
    if first == lengths.len() || body.len() != page.body.rest.len() {
        return None;
    }
    let (packet, others) = body.split_at(lengths[..first].iter().map(|&length| usize::from(length)).sum());
    let write = |flags: u8, position: u64, number: u32, lengths: &[u8], body: &[u8]| {
        let numbers = [page.stream, number, 0].map(u32::to_le_bytes).concat();
        let mut bytes = [
            b"OggS\0",
            &[flags][..],
            &position.to_le_bytes(),
            &numbers,
            &[lengths.len() as u8],
            lengths,
            body,
        ]
        .concat();
        let checksum = CHECKSUM.checksum(&bytes);
        bytes[CHECKSUM_FIELD].copy_from_slice(&checksum.to_le_bytes());
        bytes
    };
    let last = write(IS_LAST, page.position, page.number.wrapping_add(1), &lengths[first..], others);
    Some([write(0, 0, page.number, &lengths[..first], packet), last].concat())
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
    Ok(Page { is_last: flags & IS_LAST != 0, position, stream, number, body })
}
