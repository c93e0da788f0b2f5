//! Saves as files.

use super::record::LARGEST;
use super::{SaveError, Storage};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

/// A folder with a file for each key. It is made at the first write.
pub struct FolderStorage(Option<PathBuf>);

impl FolderStorage {
    /// Keeps saves in `folder`, as a portable install might beside its program.
    pub fn new(folder: impl Into<PathBuf>) -> FolderStorage {
        FolderStorage(Some(folder.into()))
    }

    /// Calls `act` with the folder and the file of `key`, and names that file in any error.
    fn with<T>(&self, key: &str, act: impl FnOnce(&Path, &Path) -> io::Result<T>) -> Result<T, SaveError> {
        let folder = self.0.as_ref().ok_or(SaveError::Unavailable("this user has no data folder".into()))?;
        let file = folder.join(key);
        act(folder, &file).map_err(|error| match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => SaveError::Full,
            _ => SaveError::Unavailable(format!("{}: {error}", file.display())),
        })
    }
}

impl Storage for FolderStorage {
    fn read(&mut self, key: &str) -> Result<Option<Vec<u8>>, SaveError> {
        self.with(key, |_, path| {
            let Some(file) = unless_missing(File::open(path))? else { return Ok(None) };
            let mut bytes = Vec::new();
            file.take(LARGEST as u64).read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        })
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.with(key, |folder, path| {
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            draft.write_all(bytes)?;
            // Without this, a power cut can leave the new name on an empty file.
            draft.as_file().sync_all()?;
            draft.persist(path)?;
            Ok(())
        })
    }

    fn remove(&mut self, key: &str) -> Result<(), SaveError> {
        self.with(key, |_, path| unless_missing(fs::remove_file(path)).map(drop))
    }
}

fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

pub(super) fn open(id: &str) -> Box<dyn Storage> {
    Box::new(FolderStorage(dirs::data_dir().map(|data| data.join("kineo-saves").join(id))))
}

pub(super) fn warn(message: &str) {
    eprintln!("warning: {message}");
}
