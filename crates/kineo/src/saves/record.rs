//! The bytes of one save. `docs/saves.md` describes them.

use super::SaveError;
use crc::{CRC_32_ISO_HDLC, Crc};

const MAGIC: &[u8; 4] = b"KSAV";
const FORMAT: u8 = 1;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
pub(super) const LARGEST: usize = 64 << 20;

pub(super) struct Record<'a> {
    /// The game's own number for the shape of the value.
    pub version: u32,
    pub tokens: &'a [u8],
}

impl Record<'_> {
    pub fn write(&self) -> Result<Vec<u8>, SaveError> {
        let mut bytes = [MAGIC, &[FORMAT][..], &self.version.to_le_bytes(), self.tokens].concat();
        bytes.extend(CRC.checksum(&bytes).to_le_bytes());
        if bytes.len() <= LARGEST { Ok(bytes) } else { Err(SaveError::Full) }
    }

    pub fn read(bytes: &[u8]) -> Result<Record<'_>, SaveError> {
        let checked =
            bytes.split_last_chunk().filter(|(body, sum)| CRC.checksum(body).to_le_bytes() == **sum);
        match checked.and_then(|(body, _)| body.strip_prefix(MAGIC)) {
            Some(&[FORMAT, a, b, c, d, ref tokens @ ..]) => {
                Ok(Record { version: u32::from_le_bytes([a, b, c, d]), tokens })
            }
            Some(&[format, ..]) if format > FORMAT => Err(SaveError::Newer),
            _ => Err(SaveError::Damaged),
        }
    }

    pub fn is_damaged(bytes: &[u8]) -> bool {
        matches!(Record::read(bytes), Err(SaveError::Damaged))
    }
}
