//! Reads little-endian binary formats without ever running off the end.

use crate::{Error, Result};

/// The unread part of a file.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a [u8],
    /// The position of `rest` in the file.
    offset: usize,
}

macro_rules! numbers {
    ($($number:ident)*) => {$(
        pub fn $number(&mut self) -> Result<$number> {
            self.array().map($number::from_le_bytes)
        }
    )*};
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8]) -> Cursor<'a> {
        Cursor { rest: file, offset: 0 }
    }

    numbers!(u8 u16 i16 u32 i32 u64);

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let taken;
        (taken, self.rest) =
            self.rest.split_at_checked(length).ok_or_else(|| self.damaged("it is cut off"))?;
        self.offset += length;
        Ok(taken)
    }

    /// The next `length` bytes, to be read by themselves.
    pub fn section(&mut self, length: usize) -> Result<Cursor<'a>> {
        let offset = self.offset;
        Ok(Cursor { rest: self.take(length)?, offset })
    }

    /// Fails unless `magic` comes next.
    pub fn expect(&mut self, magic: &[u8], otherwise: &str) -> Result<()> {
        let start = *self;
        if self.take(magic.len())? == magic { Ok(()) } else { Err(start.damaged(otherwise)) }
    }

    pub fn damaged(&self, why: &str) -> Error {
        Error::new(format!("the file is damaged at byte {}: {why}", self.offset))
            .help("save or export it again")
    }
}
