//! Storage as a replay needs it: what it answers is recorded, and a replay never changes it.

use super::{SaveError, Storage};
use crate::outside;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What a replay wrote or removed, in place of the player's own saves.
pub(super) type Sandbox = Vec<(String, Option<Vec<u8>>)>;

pub(super) struct Replayed<'a> {
    pub(super) storage: &'a mut dyn Storage,
    pub(super) sandbox: &'a mut Sandbox,
}

impl Replayed<'_> {
    pub(super) fn read(self, key: &str) -> Result<Option<Vec<u8>>, SaveError> {
        let changed = outside::is_replaying().then(|| self.sandbox.iter().find(|entry| entry.0 == key));
        let live = match changed.flatten() {
            Some((_, bytes)) => Ok(bytes.clone()),
            None => self.storage.read(key),
        };
        recorded(("save", key), live)
    }

    pub(super) fn write(self, key: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.change(key, Some(bytes))
    }

    pub(super) fn remove(self, key: &str) -> Result<(), SaveError> {
        self.change(key, None)
    }

    #[inline(always)]
    fn change(self, key: &str, bytes: Option<&[u8]>) -> Result<(), SaveError> {
        let live = if outside::is_replaying() {
            self.sandbox.retain(|entry| entry.0 != key);
            self.sandbox.push((key.to_owned(), bytes.map(<[u8]>::to_vec)));
            Ok(())
        } else if let Some(bytes) = bytes {
            self.storage.write(key, bytes)
        } else {
            self.storage.remove(key)
        };
        recorded(("saved", key), live)
    }
}

#[inline(always)]
fn recorded<T: Serialize + DeserializeOwned + Clone + PartialEq>(
    key: (&str, &str),
    live: Result<T, SaveError>,
) -> Result<T, SaveError> {
    if !outside::is_watched() {
        return live;
    }
    // A device fails in two ways: it is full, or it is unavailable for some reason.
    let noted = live.clone().map_err(|error| match error {
        SaveError::Full => None,
        SaveError::Unavailable(reason) => Some(reason),
        other => Some(other.to_string()),
    });
    match outside::value(key, noted.clone()) {
        seen if seen == noted => live,
        seen => seen.map_err(|reason| reason.map_or(SaveError::Full, SaveError::Unavailable)),
    }
}
