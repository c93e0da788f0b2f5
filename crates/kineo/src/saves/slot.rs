//! From a value to a record and back, across versions.

use super::record::Record;
use super::write::Writer;
use super::{SaveError, defaults};
use crate::assets::DataError;
use kineo_pack::data::{self, Token};
use serde::{Serialize, de::DeserializeOwned};

/// A type that can be saved. Its default supplies the fields that an older save lacks.
pub trait Savable: Serialize + DeserializeOwned + Default {}

impl<T: Serialize + DeserializeOwned + Default> Savable for T {}

/// Makes today's value from a save of an earlier version.
pub type Migration<T> = fn(OldSave) -> Result<T, SaveError>;

/// The name, type and version of one saved value.
pub struct Slot<'a, T> {
    pub(super) name: &'a str,
    version: u32,
    migrate: Option<Migration<T>>,
}

impl<'a, T> Slot<'a, T> {
    /// A slot at version 1. A name is 1 to 64 of `a` to `z`, `0` to `9`, `-` and `_`.
    pub const fn new(name: &'a str) -> Self {
        Slot { name, version: 1, migrate: None }
    }

    /// Raises the version, after a change other than a new field. Earlier saves go to `migrate`.
    pub const fn version(self, version: u32, migrate: Migration<T>) -> Self {
        Slot { version, migrate: Some(migrate), ..self }
    }

    /// Another slot of the same type and version, as for a second player.
    pub const fn named<'b>(self, name: &'b str) -> Slot<'b, T> {
        Slot { name, version: self.version, migrate: self.migrate }
    }
}

impl<T: Savable> Slot<'_, T> {
    pub(super) fn encode(&self, value: &T) -> Result<Vec<u8>, SaveError> {
        Record { version: self.version, tokens: &write(self.name, value)?.tokens }.write()
    }

    pub(super) fn decode(&self, bytes: &[u8]) -> Result<T, SaveError> {
        let Record { version, tokens } = Record::read(bytes)?;
        let save = OldSave { version, name: self.name, tokens };
        match self.migrate {
            _ if version > self.version => Err(SaveError::Newer),
            Some(migrate) if version < self.version => migrate(save),
            _ => save.read(),
        }
    }
}

impl<T> Clone for Slot<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<'_, T> {}

impl<'a, T> From<&'a str> for Slot<'a, T> {
    fn from(name: &'a str) -> Self {
        Slot::new(name)
    }
}

/// A save of an earlier version, as a [`Migration`] gets it.
#[derive(Clone, Copy)]
pub struct OldSave<'a> {
    /// The version of the slot that stored it.
    pub version: u32,
    name: &'a str,
    tokens: &'a [u8],
}

impl OldSave<'_> {
    /// Reads it as the type that the game had then, or as any type with some of its fields.
    pub fn read<T: Savable>(&self) -> Result<T, SaveError> {
        let mut table = Vec::new();
        Token::Text(self.name).write(&mut table);
        defaults::fill(self.tokens, &write(self.name, &T::default())?, &mut table)
            .ok_or(SaveError::Damaged)?;
        data::read(&table).map_err(SaveError::Mismatch)
    }
}

fn write(name: &str, value: &impl Serialize) -> Result<Writer, SaveError> {
    let mut writer = Writer::default();
    value
        .serialize(&mut writer)
        .map_err(|error| SaveError::Mismatch(DataError { file: name.into(), ..error }))?;
    Ok(writer)
}
