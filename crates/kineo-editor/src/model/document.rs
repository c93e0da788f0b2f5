//! A map and its file.

use super::{History, Map};
use kineo_bake::{Error, Result, limits};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};
use xxhash_rust::xxh3::xxh3_128;

/// A map that is being edited, and what its file held when it was last read or written.
pub struct Document {
    path: PathBuf,
    /// The map and its edits.
    pub history: History,
    saved: Map,
    /// The hash of the file that the edits start from.
    pub(super) base: u128,
}

/// Why a map was not saved. The file is as it was.
#[derive(Debug)]
pub enum SaveError {
    /// Something else has written the file since it was read.
    ChangedOnDisk,
    /// It could not be written.
    Failed(Error),
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SaveError::ChangedOnDisk => f.write_str("the file has changed on disk"),
            SaveError::Failed(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for SaveError {}

impl Document {
    /// Reads a map's file.
    pub fn open(path: &Path) -> Result<Document> {
        let (map, base) = read(path)?;
        // Paths to and from the map are worked out from this one, which `..` would mislead.
        let climbs = path.components().any(|part| part == Component::ParentDir);
        let whole = if climbs { fs::canonicalize(path) } else { std::path::absolute(path) };
        let path = whole.map_err(|why| failure("read", path, &why))?;
        Ok(Document { path, history: History::new(map.clone()), saved: map, base })
    }

    /// Saves a map as a new file, and opens that.
    pub fn create(path: &Path, map: &Map) -> Result<Document> {
        write_new(path, map.text().as_bytes())?;
        Document::open(path)
    }

    /// Its file, as an absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The map as it is now.
    pub fn map(&self) -> &Map {
        self.history.map()
    }

    /// Whether it differs from what was last read or saved.
    pub fn is_modified(&self) -> bool {
        *self.map() != self.saved
    }

    /// Whether its file holds something other than what the edits start from. A missing one does not.
    pub fn has_changed_on_disk(&self) -> bool {
        match fs::read(&self.path) {
            Ok(bytes) => xxh3_128(&bytes) != self.base,
            Err(why) => why.kind() != ErrorKind::NotFound,
        }
    }

    /// Writes the file, unless something else has changed it.
    pub fn save(&mut self) -> Result<(), SaveError> {
        if self.has_changed_on_disk() {
            return Err(SaveError::ChangedOnDisk);
        }
        self.overwrite().map_err(SaveError::Failed)
    }

    /// Writes the file, whatever it holds. A reader finds either the old file or the new one, whole.
    pub fn overwrite(&mut self) -> Result<()> {
        let text = self.map().text();
        replace(&self.path, text.as_bytes()).map_err(|why| failure("write", &self.path, &why))?;
        self.mark_saved(xxh3_128(text.as_bytes()));
        Ok(())
    }

    /// Writes a new file in the same folder, where the map's paths still hold, and goes on with that.
    pub fn save_as(&mut self, name: &str) -> Result<()> {
        let (path, text) = (self.path.with_file_name(name), self.map().text());
        if path.parent() != self.path.parent() || super::Format::of(&path) != Some(self.map().format()) {
            let error = Error::new(format!("the map cannot be saved as {name:?}"));
            return Err(error.help("give a name with no folder, and keep the format's extension"));
        }
        write_new(&path, text.as_bytes())?;
        self.path = path;
        self.mark_saved(xxh3_128(text.as_bytes()));
        Ok(())
    }

    /// Takes what the file holds now, if `accept` does, as a step that can be undone.
    pub fn reload(&mut self, accept: impl FnOnce(&Map) -> Result<()>) -> Result<()> {
        let (map, base) = read(&self.path)?;
        accept(&map)?;
        self.history.seal();
        self.history.record("Reload", map);
        self.mark_saved(base);
        Ok(())
    }

    fn mark_saved(&mut self, base: u128) {
        self.history.seal();
        (self.saved, self.base) = (self.map().clone(), base);
    }
}

fn failure(verb: &str, path: &Path, why: &io::Error) -> Error {
    Error::new(format!("cannot {verb} the file: {why}")).in_file(path)
}

fn read(path: &Path) -> Result<(Map, u128)> {
    let metadata = fs::metadata(path).map_err(|why| failure("read", path, &why))?;
    if !metadata.is_file() || metadata.len() > limits::FILE_BYTES {
        let message = format!("this is not an ordinary file of at most {} MiB", limits::FILE_BYTES >> 20);
        return Err(Error::new(message).in_file(path));
    }
    let bytes = fs::read(path).map_err(|why| failure("read", path, &why))?;
    let hash = xxh3_128(&bytes);
    Ok((Map::parse(path, bytes)?, hash))
}

/// A hidden file beside `path` that holds `bytes` on the disk itself.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    // Made as any other file is, where a temporary one would be for its owner alone.
    let create = |path: &Path| fs::File::create_new(path);
    let mut file =
        tempfile::Builder::new().prefix(".kineo").make_in(path.parent().unwrap_or(path), create)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Replaces a file in one step. A link stays a link, and the permissions stay too.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&real).map(|metadata| metadata.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let file = stage(&real, bytes)?;
    permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
    file.persist(real).map(drop).map_err(|failed| failed.error)
}

/// Writes a file in one step, with any folders that it needs, unless there is one of that name.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let path = std::path::absolute(path)?;
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        stage(&path, bytes)?.persist_noclobber(&path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|why: io::Error| match why.kind() {
        ErrorKind::AlreadyExists => {
            Error::new("this file exists already").help("choose another name").in_file(path)
        }
        _ => failure("write", path, &why),
    })
}
