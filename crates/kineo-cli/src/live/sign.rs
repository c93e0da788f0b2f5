//! Tells the editor where a game is being served.
//!
//! A server holds a lock on an empty file that is named after its port. The system frees the lock
//! however the server ends, so a file that is left behind misleads no one.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use crate::{Project, Server};

fn folder(project: &Project) -> PathBuf {
    project.target_folder().join("kineo-serve").join(project.name())
}

/// Says that `server` serves the game, until the file is dropped.
pub(super) fn put_up(project: &Project, server: &Server) -> io::Result<File> {
    fs::create_dir_all(folder(project))?;
    let file = File::create(folder(project).join(server.port().to_string()))?;
    file.lock().map(|()| file)
}

/// The address at which a `kineo serve` is now serving the game.
pub fn served_at(project: &Project) -> Option<String> {
    fs::read_dir(folder(project)).ok()?.flatten().find_map(|entry| {
        let port: u16 = entry.file_name().to_str()?.parse().ok()?;
        let is_held =
            matches!(File::open(entry.path()).ok()?.try_lock_shared(), Err(TryLockError::WouldBlock));
        is_held.then(|| format!("http://127.0.0.1:{port}/"))
    })
}
