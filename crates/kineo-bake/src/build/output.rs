//! The baked files on disk, which are also the cache for the next build.

use super::plan::{Outcome, Plan};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{fs, io};
use xxhash_rust::xxh3::xxh3_128;

const RECORD: &str = "cache";

/// The folder `$OUT_DIR/kineo`.
pub(super) struct Output {
    folder: PathBuf,
    /// Changes whenever the program that bakes does.
    baker: u128,
    last: Option<Record>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    baker: u128,
    plan: u128,
    /// The hash of each baked file.
    written: Vec<u128>,
    outcome: Outcome,
}

impl Output {
    pub fn open(folder: PathBuf) -> Output {
        let program = std::env::current_exe().and_then(fs::metadata).ok();
        let baker = xxh3_128(&kineo_pack::encode(&program.map(|file| (file.len(), file.modified().ok()))));
        Output { last: read_record(&folder).filter(|last| last.baker == baker), folder, baker }
    }

    /// The last bake in `folder` and its files, whichever program made them.
    pub fn read(folder: &Path) -> Option<(Outcome, Vec<Vec<u8>>)> {
        let output = Output { folder: folder.to_owned(), baker: 0, last: read_record(folder) };
        let files = (0..output.last.as_ref()?.written.len()).map(|number| output.intact_file(number));
        let files = files.collect::<Option<_>>()?;
        Some((output.last?.outcome, files))
    }

    /// The last bake, if the same things are asked for and no file has changed since.
    pub fn take_current(&mut self, plan: &Plan, assets: &Path) -> Option<Outcome> {
        let last = self.last.as_ref()?;
        let is_current = last.plan == hash_plan(plan, assets)
            && last.outcome.inputs.are_unchanged()
            && (0..last.written.len()).all(|number| self.intact_file(number).is_some());
        self.last.take_if(|_| is_current).map(|last| last.outcome)
    }

    /// The page that the last bake encoded from the pixels with this hash.
    pub fn page(&self, pixel_hash: u128) -> Option<Vec<u8>> {
        self.intact_file(*self.last.as_ref()?.outcome.pages.get(&pixel_hash)?)
    }

    fn intact_file(&self, number: usize) -> Option<Vec<u8>> {
        let last = self.last.as_ref()?;
        let bytes = fs::read(self.folder.join(&last.outcome.files.get(number)?.path)).ok()?;
        (last.written.get(number) == Some(&xxh3_128(&bytes))).then_some(bytes)
    }

    /// Replaces the last bake.
    pub fn save(&self, plan: &Plan, assets: &Path, outcome: Outcome, files: &[Vec<u8>]) -> Result<Outcome> {
        fs::create_dir_all(&self.folder).map_err(|why| unwritable(&self.folder, why))?;
        for (file, bytes) in outcome.files.iter().zip(files) {
            write(&self.folder.join(&file.path), bytes)?;
        }
        let last_files = self.last.iter().flat_map(|last| last.outcome.files.iter().enumerate());
        for (number, old) in last_files {
            if outcome.files.get(number).is_none_or(|new| new.path != old.path) {
                // A file that stays behind is harmless: nothing lists it.
                fs::remove_file(self.folder.join(&old.path)).ok();
            }
        }
        let written = files.iter().map(|bytes| xxh3_128(bytes)).collect();
        let record = Record { baker: self.baker, plan: hash_plan(plan, assets), written, outcome };
        write(&self.folder.join(RECORD), &kineo_pack::encode(&record))?;
        Ok(record.outcome)
    }
}

fn read_record(folder: &Path) -> Option<Record> {
    kineo_pack::decode(&fs::read(folder.join(RECORD)).ok()?).ok()
}

fn hash_plan(plan: &Plan, assets: &Path) -> u128 {
    let requests: Vec<_> = plan.requests.iter().map(|request| (&request.literal, &request.group)).collect();
    xxh3_128(&kineo_pack::encode(&(assets, requests, &plan.characters)))
}

/// Leaves a file that already holds `bytes` untouched, so that nothing watching it wakes up.
pub(super) fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(file).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    fs::write(file, bytes).map_err(|why| unwritable(file, why))
}

fn unwritable(path: &Path, why: io::Error) -> Error {
    Error::new(format!("cannot write the baked assets: {why}")).in_file(path)
}
