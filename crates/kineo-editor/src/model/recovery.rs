//! A copy of unsaved work, for when the editor is killed.

use super::document::replace;
use super::{Document, Map};
use kineo_bake::{Error, Result};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::{fs, io};
use xxhash_rust::xxh3::xxh3_64;

/// Keeps one document's copy, outside the game's folder. Its first line is the hash of the file
/// that the edits start from, and the rest is the map.
pub struct Recovery {
    file: PathBuf,
    /// What the copy holds, if this run wrote it.
    kept: Option<Map>,
    writer: Option<JoinHandle<io::Result<()>>>,
}

impl Recovery {
    /// The folder where this user's copies go.
    pub fn usual_folder() -> PathBuf {
        dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("kineo").join("recovery")
    }

    /// The keeper of the copy of `document` in `folder`.
    pub fn new(folder: &Path, document: &Document) -> Recovery {
        let path = fs::canonicalize(document.path()).unwrap_or_else(|_| document.path().into());
        let name = format!("{:016x}.unsaved", xxh3_64(path.as_os_str().as_encoded_bytes()));
        Recovery { file: folder.join(name), kept: None, writer: None }
    }

    /// Whether an earlier run left a copy.
    pub fn is_waiting(&self) -> bool {
        self.kept.is_none() && self.file.is_file()
    }

    /// Makes the copy a step of `document`, if `accept` takes it. If the map's file has changed
    /// since the copy was made, a save will say so.
    pub fn restore(
        &mut self,
        document: &mut Document,
        accept: impl FnOnce(&Map) -> Result<()>,
    ) -> Result<()> {
        let damaged = |why: &dyn std::fmt::Display| {
            Error::new(format!("cannot read the unsaved work: {why}")).in_file(&self.file)
        };
        let text = fs::read_to_string(&self.file).map_err(|why| damaged(&why))?;
        let (base, text) = text.split_once('\n').unwrap_or_default();
        let base = u128::from_str_radix(base, 16).map_err(|why| damaged(&why))?;
        let map = Map::parse(&self.file, text.into())?;
        accept(&map)?;
        document.history.record("Recover", map.clone());
        document.history.seal();
        (document.base, self.kept) = (base, Some(map));
        Ok(())
    }

    /// Whether [`keep`](Recovery::keep) has anything to do.
    pub fn is_behind(&self, document: &Document) -> bool {
        let is_stale = match &self.kept {
            Some(kept) => !kept.is_same(document.map()) || !document.is_modified(),
            None => document.is_modified(),
        };
        is_stale || self.writer.is_some()
    }

    /// Starts to bring the copy up to date on another thread, unless one is still at it, or deletes
    /// the copy once the work is saved. An error is that of the last write.
    pub fn keep(&mut self, document: &Document) -> Result<()> {
        if self.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return Ok(());
        }
        self.wait()?;
        if !document.is_modified() {
            self.kept.is_some().then(|| self.discard());
        } else if self.is_behind(document) {
            let (file, map, base) = (self.file.clone(), document.map().clone(), document.base);
            self.kept = Some(map.clone());
            self.writer = Some(thread::spawn(move || {
                fs::create_dir_all(file.parent().unwrap_or(&file))?;
                replace(&file, format!("{base:x}\n{}", map.text()).as_bytes())
            }));
        }
        Ok(())
    }

    /// Returns once the copy that is being written is on the disk.
    pub fn wait(&mut self) -> Result<()> {
        let written = self.writer.take().map_or(Ok(Ok(())), JoinHandle::join);
        written.unwrap_or_else(|_| Err(io::Error::other("the writer stopped"))).map_err(|why| {
            Error::new(format!("cannot keep a copy of the unsaved work: {why}")).in_file(&self.file)
        })
    }

    /// Deletes the copy.
    pub fn discard(&mut self) {
        // Neither failure matters: at worst, the next run offers to recover.
        _ = self.wait();
        _ = fs::remove_file(&self.file);
        self.kept = None;
    }
}
