//! Lossy files that ship in their own bytes lose their metadata first: a colour profile would
//! change how some decoders show them, and EXIF data can say where a photograph was taken.

/// `file` without its metadata segments, if it uses a coding that every browser reads.
pub(super) fn bare_jpeg(file: &[u8]) -> Option<Vec<u8>> {
    let (start, mut rest) = file.split_at_checked(2)?;
    let mut bare = start.to_vec();
    loop {
        let &[0xff, marker, high, low, ..] = rest else { return None };
        let (segment, after) = rest.split_at_checked(2 + usize::from(u16::from_be_bytes([high, low])))?;
        match marker {
            // The first scan. Coded data never holds the end marker, and phones append video after it.
            0xda => {
                let end = after.windows(2).position(|pair| pair == [0xff, 0xd9])?;
                bare.extend_from_slice(&rest[..segment.len() + end + 2]);
                return Some(bare);
            }
            // Lossless, hierarchical and arithmetic coding.
            0xc3 | 0xc5..=0xcf => return None,
            // APP0 and APP14 say how colours are coded; the other APP segments and comments can go.
            0xe1..=0xed | 0xef | 0xfe => {}
            _ => bare.extend_from_slice(segment),
        }
        rest = after;
    }
}

/// `file` with only the chunks that hold pixels.
pub(super) fn bare_webp(file: &[u8]) -> Option<Vec<u8>> {
    const HAS_ALPHA: u8 = 0x10;
    let (header, mut rest) = file.split_at_checked(12)?;
    let mut bare = header.to_vec();
    while let Some(&[a, b, c, d, ref length @ ..]) = rest.first_chunk::<8>() {
        let length = 8 + (u32::from_le_bytes(*length) as usize).next_multiple_of(2);
        let (chunk, after) = rest.split_at_checked(length)?;
        match &[a, b, c, d] {
            b"VP8X" => {
                let flags = bare.len() + 8;
                bare.extend_from_slice(chunk);
                *bare.get_mut(flags)? &= HAS_ALPHA;
            }
            b"ALPH" | b"VP8 " => bare.extend_from_slice(chunk),
            _ => {}
        }
        rest = after;
    }
    let length = u32::try_from(bare.len() - 8).ok()?;
    bare[4..8].copy_from_slice(&length.to_le_bytes());
    Some(bare)
}
