//! The replay file: a header and then entries. It only grows, so a crash loses none of it.

use crate::Config;
use crate::input::Event;
use crate::math::Vec2;
use serde::{Deserialize, Serialize};
use std::fmt;

const MAGIC: &[u8] = b"KINEO-REPLAY";
const VERSION: u8 = 1;
/// Over 40 hours of a mouse that moves in every tick.
pub(super) const MAX_BYTES: usize = 128 << 20;

/// The order of these, and of the variants of [`Event`], is the file format.
#[derive(Serialize, Deserialize)]
pub(super) enum Entry<'a> {
    /// A tick ended, and its state was not hashed.
    Tick,
    /// A tick ended with this hash.
    Hashed([u8; 4]),
    /// A tick ended with the hash of the one before.
    Unchanged,
    Input(Event),
    /// Ticks last this many real seconds from now on.
    Dt(f32),
    /// The view has this logical size from now on.
    View(Vec2),
    /// The value under `key`, from the `nth` time that this tick asks for it.
    Value {
        key: &'a [u8],
        nth: u32,
        value: &'a [u8],
    },
}

impl Entry<'_> {
    pub(super) fn ends_tick(&self) -> bool {
        matches!(self, Entry::Tick | Entry::Hashed(_) | Entry::Unchanged)
    }

    fn is_possible(&self) -> bool {
        match self {
            Entry::Dt(seconds) => (0.0..=1.0).contains(seconds),
            Entry::View(size) => size.is_finite() && size.min_element() > 0.0,
            _ => true,
        }
    }
}

/// A recorded run: its seed, its input, what it read from outside, and its state hashes.
#[derive(Clone, PartialEq, Eq)]
pub struct Replay {
    pub(super) bytes: Vec<u8>,
    /// Where the entries begin.
    pub(super) start: usize,
    /// Counts `Game::new` too.
    ended_ticks: u64,
    /// The last tick began and never ended, as when the game crashed in it.
    unfinished: bool,
    seed: u64,
}

impl Replay {
    pub(super) fn new(config: &Config) -> Replay {
        let mut bytes = [MAGIC, &[VERSION]].concat();
        append(&mut bytes, &(config.title, config.seed));
        Replay { start: bytes.len(), bytes, ended_ticks: 0, unfinished: false, seed: config.seed }
    }

    /// Reads a replay file's bytes, and checks all of them.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Replay, ReplayError> {
        let bytes = bytes.into();
        if bytes.len() > MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let header = match bytes.strip_prefix(MAGIC) {
            Some([VERSION, header @ ..]) => header,
            Some([version, ..]) => return Err(ReplayError::Version(*version)),
            _ => return Err(ReplayError::NotAReplay),
        };
        let damaged = |rest: &[u8]| ReplayError::Damaged { offset: bytes.len() - rest.len() };
        let ((_title, seed), mut rest) =
            postcard::take_from_bytes::<(&str, u64)>(header).map_err(|_| damaged(header))?;
        let start = bytes.len() - rest.len();
        let (mut ended_ticks, mut unfinished) = (0, false);
        while !rest.is_empty() {
            let read = postcard::take_from_bytes::<Entry>(rest).ok().filter(|(entry, _)| entry.is_possible());
            let (entry, after) = read.ok_or_else(|| damaged(rest))?;
            ended_ticks += u64::from(entry.ends_tick());
            (unfinished, rest) = (!entry.ends_tick(), after);
        }
        Ok(Replay { bytes, start, ended_ticks, unfinished, seed })
    }

    /// Reads a replay file. The error names the file.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(path: impl AsRef<std::path::Path>) -> std::io::Result<Replay> {
        use std::io::{Error, ErrorKind, Read};
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .and_then(|_| Replay::from_bytes(bytes).map_err(|why| Error::new(ErrorKind::InvalidData, why)))
            .map_err(|why| Error::new(why.kind(), format!("cannot play {}: {why}", path.display())))
    }

    /// The bytes of its file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number of its last tick.
    pub fn ticks(&self) -> u64 {
        (self.ended_ticks + u64::from(self.unfinished)).saturating_sub(1)
    }

    /// The seed that the run began with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Adds an entry, and gives its bytes.
    pub(super) fn push(&mut self, entry: &Entry) -> &[u8] {
        let from = self.bytes.len();
        append(&mut self.bytes, entry);
        self.ended_ticks += u64::from(entry.ends_tick());
        self.unfinished = !entry.ends_tick();
        &self.bytes[from..]
    }

    /// The entry at `offset`, which moves past it.
    pub(super) fn next(&self, offset: &mut usize) -> Option<Entry<'_>> {
        let (entry, rest) = postcard::take_from_bytes(&self.bytes[*offset..]).ok()?;
        *offset = self.bytes.len() - rest.len();
        Some(entry)
    }
}

fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    if postcard::to_extend(value, bytes).is_err() {
        crate::misuse("an event cannot be recorded");
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a replay of {} ticks", self.ticks())
    }
}

/// Why bytes are not a replay that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// They do not begin as a replay does.
    NotAReplay,
    /// They have this version of the format, which this engine does not read.
    Version(u8),
    /// They are over 128 MiB.
    TooLarge,
    /// They stop or make no sense.
    Damaged {
        /// The first byte that cannot be used.
        offset: usize,
    },
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ReplayError::NotAReplay => f.write_str("it is not a Kineo replay"),
            ReplayError::Version(version) => {
                write!(f, "it has version {version} of the replay format, and this build reads {VERSION}")
            }
            ReplayError::TooLarge => f.write_str("it is over 128 MiB"),
            ReplayError::Damaged { offset } => write!(f, "it is damaged or cut off at byte {offset}"),
        }
    }
}

impl std::error::Error for ReplayError {}
