//! Notices that files were saved by another program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Some files, each with its time and size when it was last looked at.
#[derive(Default)]
pub struct Watch(BTreeMap<PathBuf, Option<(SystemTime, u64)>>);

fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    /// Watches these too, from now on.
    pub fn add<'a>(&mut self, files: impl IntoIterator<Item = &'a Path>) {
        for file in files {
            if !self.0.contains_key(file) {
                self.0.insert(file.to_owned(), stamp(file));
            }
        }
    }

    /// Whether any has changed since the last call.
    pub fn take_change(&mut self) -> bool {
        let changed = self.0.iter_mut().map(|(file, seen)| std::mem::replace(seen, stamp(file)) != *seen);
        changed.fold(false, |any, changed| any | changed)
    }
}
