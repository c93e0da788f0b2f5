use crate::assets::DataError;
use std::fmt;

/// Why a value was not loaded or stored. No error changes what is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The browser or the system denies storage, for the reason given.
    Unavailable(String),
    /// The disk or the browser's quota is full, or the value passes 64 MiB.
    Full,
    /// The save is cut off or altered. [`Saves::recover`](super::Saves::recover) mends it.
    Damaged,
    /// A later version of the game wrote the save.
    Newer,
    /// The save and the type do not match.
    Mismatch(DataError),
    /// The slot's name is not 1 to 64 of `a` to `z`, `0` to `9`, `-` and `_`.
    BadName,
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SaveError::Unavailable(reason) => write!(f, "storage is unavailable: {reason}"),
            SaveError::Full => f.write_str("storage is full"),
            SaveError::Damaged => f.write_str("the save is damaged"),
            SaveError::Newer => f.write_str("the save is from a newer version of the game"),
            SaveError::Mismatch(error) => error.fmt(f),
            SaveError::BadName => f.write_str("a slot's name is 1 to 64 of a-z, 0-9, - and _"),
        }
    }
}

impl std::error::Error for SaveError {}
