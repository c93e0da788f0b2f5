//! Values that are kept between runs: in the browser's storage, or in the user's data folder.

#[cfg(target_arch = "wasm32")]
mod browser;
mod defaults;
mod error;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod record;
mod replayed;
mod slot;
mod storage;
mod write;

pub use error::SaveError;
#[cfg(not(target_arch = "wasm32"))]
pub use folder::FolderStorage;
pub use slot::{Migration, OldSave, Savable, Slot};
pub use storage::{MemoryStorage, Storage};

#[cfg(target_arch = "wasm32")]
use browser as device;
#[cfg(not(target_arch = "wasm32"))]
use folder as device;

use crate::services::{Phase, Service, Services};
use crate::{Config, Context, misuse};
use record::Record;
use replayed::{Replayed, Sandbox};
use std::any::Any;
use std::cell::{RefCell, RefMut};

/// The ending of a slot's key, and of the key of its second copy.
const MAIN: &str = ".save";
const BACKUP: &str = ".backup";

/// Values that are kept between runs. Each has a [`Slot`], for which a plain name can stand.
///
/// Every call panics unless the game has an [id](Config::id) or a [storage](Self::set_storage) of its own.
pub struct Saves {
    services: Services,
    id: &'static str,
    uses_device: bool,
}

impl Saves {
    pub(crate) fn new(services: &Services, config: &Config) -> Saves {
        Saves { services: services.clone(), id: config.id, uses_device: config.uses_devices() }
    }

    /// The value in a slot, or `None` if nothing was ever stored there.
    #[track_caller]
    pub fn load<'a, T: Savable>(&self, slot: impl Into<Slot<'a, T>>) -> Result<Option<T>, SaveError> {
        let slot = slot.into();
        let bytes = self.open().read(slot.name, MAIN)?;
        bytes.map(|bytes| slot.decode(&bytes)).transpose()
    }

    /// The best value to play with: the saved one, its backup if that is damaged, or else the
    /// default. It logs any error on the way.
    #[track_caller]
    pub fn load_or_default<'a, T: Savable>(&mut self, slot: impl Into<Slot<'a, T>>) -> T {
        let slot = slot.into();
        let log = |error: &SaveError| device::warn(&format!("cannot load \"{}\": {error}", slot.name));
        let loaded = match self.load(slot).inspect_err(log) {
            Err(SaveError::Damaged) => self.recover(slot).inspect_err(log),
            other => other,
        };
        loaded.ok().flatten().unwrap_or_default()
    }

    /// Replaces the value in a slot, wholly or not at all.
    ///
    /// It refuses to replace a good save that this game cannot load, with the error that
    /// [`load`](Self::load) gives. If the storage is full or unavailable, the value can still be
    /// loaded for the rest of this run.
    #[track_caller]
    pub fn store<'a, T: Savable>(
        &mut self,
        slot: impl Into<Slot<'a, T>>,
        value: &T,
    ) -> Result<(), SaveError> {
        let slot = slot.into();
        let check = |bytes: &[u8]| slot.decode(bytes).map(drop);
        let bytes = slot.encode(value)?;
        // A type whose two halves disagree must not replace a save that loads.
        check(&bytes)?;
        self.open().store(slot.name, &bytes, &check)
    }

    /// Mends a [damaged](SaveError::Damaged) slot from its backup, and loads it. With no good
    /// backup it gives `None`. A slot that is not damaged is only loaded.
    #[track_caller]
    pub fn recover<'a, T: Savable>(&mut self, slot: impl Into<Slot<'a, T>>) -> Result<Option<T>, SaveError> {
        let slot = slot.into();
        let bytes = self.open().recover(slot.name)?;
        bytes.map(|bytes| slot.decode(&bytes)).transpose()
    }

    /// Empties the slot called `name`, whatever it holds.
    #[track_caller]
    pub fn remove(&mut self, name: &str) -> Result<(), SaveError> {
        let mut shelf = self.open();
        [BACKUP, MAIN].into_iter().try_for_each(|ending| {
            let key = key(name, ending)?;
            shelf.unwritten.remove(&key)?;
            shelf.storage().remove(&key)
        })
    }

    /// Keeps saves in `storage` from now on.
    pub fn set_storage(&mut self, storage: impl Storage) {
        *self.services.get::<Shelf>().borrow_mut() =
            Shelf { storage: Some(Box::new(storage)), ..Shelf::default() };
    }

    /// Puts a storage in front of the one in use, to watch or change what passes.
    #[track_caller]
    pub fn wrap_storage<S: Storage>(&mut self, wrap: impl FnOnce(Box<dyn Storage>) -> S) {
        let mut shelf = self.open();
        shelf.storage = shelf.storage.take().map(|inner| Box::new(wrap(inner)) as _);
    }

    #[track_caller]
    fn open(&self) -> RefMut<'_, Shelf> {
        let mut shelf = self.services.get::<Shelf>().borrow_mut();
        if shelf.storage.is_none() {
            if self.id.is_empty() {
                misuse(
                    "a game that saves needs an id that never changes: add `.id(\"you.game\")` to its Config",
                );
            }
            shelf.storage = self.uses_device.then(|| device::open(self.id));
        }
        shelf
    }
}

/// The part of saving that is the same for every type.
#[derive(Default)]
struct Shelf {
    storage: Option<Box<dyn Storage>>,
    /// What the storage would not take.
    unwritten: MemoryStorage,
    sandbox: Sandbox,
}

impl Service for Shelf {
    fn step(_: &RefCell<Self>, _: Phase, _: &mut Context, _: &mut dyn Any) {}
}

impl Shelf {
    fn storage(&mut self) -> Replayed<'_> {
        let storage = &mut **self.storage.get_or_insert_with(|| Box::<MemoryStorage>::default());
        Replayed { storage, sandbox: &mut self.sandbox }
    }

    fn read(&mut self, name: &str, ending: &str) -> Result<Option<Vec<u8>>, SaveError> {
        let key = key(name, ending)?;
        match self.unwritten.read(&key)? {
            None => self.storage().read(&key),
            kept => Ok(kept),
        }
    }

    fn good_backup(&mut self, name: &str) -> Result<Option<Vec<u8>>, SaveError> {
        Ok(self.read(name, BACKUP)?.filter(|bytes| !Record::is_damaged(bytes)))
    }

    fn store(
        &mut self,
        name: &str,
        bytes: &[u8],
        check: &dyn Fn(&[u8]) -> Result<(), SaveError>,
    ) -> Result<(), SaveError> {
        let main = key(name, MAIN)?;
        let outcome = (|| {
            match self.storage().read(&main)? {
                Some(old) if old == bytes => return Ok(()),
                Some(old) if !Record::is_damaged(&old) => check(&old)?,
                Some(_) if self.good_backup(name)?.is_some() => return Err(SaveError::Damaged),
                _ => {}
            }
            self.storage().write(&main, bytes)?;
            // The value is safe by now. With no room for its copy, the older backup stays.
            _ = self.storage().write(&key(name, BACKUP)?, bytes);
            Ok(())
        })();
        match outcome {
            Ok(()) => self.unwritten.remove(&main)?,
            Err(SaveError::Full | SaveError::Unavailable(_)) => self.unwritten.write(&main, bytes)?,
            Err(_) => {}
        }
        outcome
    }

    fn recover(&mut self, name: &str) -> Result<Option<Vec<u8>>, SaveError> {
        let found = self.read(name, MAIN)?;
        if !found.as_deref().is_some_and(Record::is_damaged) {
            return Ok(found);
        }
        let backup = self.good_backup(name)?;
        if let Some(bytes) = &backup {
            // If this fails, the backup still stands and `store` still guards it.
            _ = self.storage().write(&key(name, MAIN)?, bytes);
        }
        Ok(backup)
    }
}

fn key(name: &str, ending: &str) -> Result<String, SaveError> {
    let is_plain = |letter| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    if (1..=64).contains(&name.len()) && name.bytes().all(is_plain) {
        Ok([name, ending].concat())
    } else {
        Err(SaveError::BadName)
    }
}

pub(crate) mod prelude {
    pub use super::{OldSave, SaveError, Slot};
}
