//! The baker's view of the disk. It records everything that a bake depended on.

mod decompress;
mod pattern;
mod text;

pub use decompress::{Compression, decompress};
pub(crate) use pattern::wildcard;
pub use text::Text;
pub(crate) use text::characters_beyond_ascii;

use crate::error::{closest, shorten};
use crate::{Error, Result, limits};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_128;

/// Finds and reads files the same way on every operating system.
pub(crate) struct Files {
    /// Paths in messages are shown from here.
    base: PathBuf,
    folders: HashMap<PathBuf, Rc<Listing>>,
    inputs: Inputs,
}

/// The names in a folder. Accents are composed in the keys, since macOS may store them apart.
type Listing = BTreeMap<String, Entry>;

struct Entry {
    name: String,
    is_folder: bool,
}

/// The hash of each file read and of each folder searched.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Inputs {
    pub files: BTreeMap<PathBuf, u128>,
    folders: BTreeMap<PathBuf, u128>,
    /// The folders where a new file could match a pattern.
    pub searched: BTreeSet<PathBuf>,
}

impl Inputs {
    /// Whether the disk still holds the same.
    pub fn are_unchanged(&self) -> bool {
        self.folders.iter().all(|(folder, &hash)| hash_listing(&list(folder)) == hash)
            && self.files.iter().all(|(file, &hash)| read(file).is_ok_and(|bytes| xxh3_128(&bytes) == hash))
    }
}

impl Files {
    pub fn new(base: &Path) -> Files {
        Files { base: base.to_owned(), folders: HashMap::new(), inputs: Inputs::default() }
    }

    pub fn into_inputs(self) -> Inputs {
        self.inputs
    }

    /// `path` as messages show it.
    pub fn show(&self, path: &Path) -> String {
        shorten(path, &self.base).display().to_string()
    }

    pub fn read(&mut self, file: &Path) -> Result<Vec<u8>> {
        let bytes = read(file)?;
        self.inputs.files.insert(file.to_owned(), xxh3_128(&bytes));
        Ok(bytes)
    }

    /// The file that `reference` names, seen from `folder`.
    pub fn resolve(&mut self, folder: &Path, reference: &str) -> Result<PathBuf> {
        let missing = || Error::new(format!("no asset \"{reference}\""));
        let slashed = reference.replace('\\', "/");
        let has_drive = slashed.as_bytes().get(1..3) == Some(b":/");
        if has_drive || slashed.starts_with('/') {
            return Some(PathBuf::from(slashed))
                .filter(|path| path.is_absolute() && path.is_file())
                .ok_or_else(|| {
                    missing()
                        .help("this is a full path on another computer: refer to the file by a relative path")
                });
        }
        let mut path = folder.to_owned();
        let mut wrong_case = false;
        for name in steps(&slashed) {
            if name == ".." {
                path.pop();
                continue;
            }
            let listing = self.listing(&path);
            let name: String = name.nfc().collect();
            if let Some(entry) = listing.get(&name) {
                path.push(&entry.name);
                continue;
            }
            let lower = name.to_lowercase();
            if let Some((_, entry)) = listing.iter().find(|(key, _)| key.to_lowercase() == lower) {
                wrong_case = true;
                path.push(&entry.name);
                continue;
            }
            let stem = |name: &str| Path::new(name).file_stem().map(ToOwned::to_owned);
            let names = || listing.keys().map(String::as_str);
            let close = names().find(|other| stem(other) == stem(&name)).or_else(|| closest(&name, names()));
            return Err(missing().help(match close {
                Some(close) => format!("did you mean {}?", self.show(&path.join(close))),
                None => format!("{} does not exist", self.show(&path.join(name))),
            }));
        }
        if wrong_case {
            let shown = self.show(&path);
            Err(missing()
                .help(format!("{shown} differs only in letter case, which matters on most web hosts")))
        } else if path.is_dir() {
            Err(missing().help(format!("{} is a folder: name a file in it", self.show(&path))))
        } else {
            Ok(path)
        }
    }

    /// The names of the files in `folder`, in order.
    pub fn names_in(&mut self, folder: &Path) -> Vec<String> {
        self.listing(folder)
            .iter()
            .filter(|(_, entry)| !entry.is_folder)
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// Every file that is not hidden and lies no more than `depth` folders under `folder`, in name order.
    pub fn walk(&mut self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        let mut found = Vec::new();
        self.visit(folder, depth, &mut Vec::new(), &mut found);
        found
    }

    fn visit(&mut self, folder: &Path, depth: usize, above: &mut Vec<PathBuf>, found: &mut Vec<PathBuf>) {
        // A link to a folder above would lead round for ever.
        let Some(real) = folder.canonicalize().ok().filter(|real| !above.contains(real)) else { return };
        above.push(real);
        for entry in self.listing(folder).values().filter(|entry| !entry.name.starts_with('.')) {
            if !entry.is_folder {
                found.push(folder.join(&entry.name));
            } else if depth > 0 {
                self.visit(&folder.join(&entry.name), depth - 1, above, found);
            }
        }
        above.pop();
    }

    fn listing(&mut self, folder: &Path) -> Rc<Listing> {
        if let Some(listing) = self.folders.get(folder) {
            return listing.clone();
        }
        let listing = Rc::new(list(folder));
        self.inputs.folders.insert(folder.to_owned(), hash_listing(&listing));
        self.folders.insert(folder.to_owned(), listing.clone());
        listing
    }
}

/// The names in a path with forward slashes. `a/..` cancels out unseen, as it does in editors.
fn steps(path: &str) -> Vec<&str> {
    let mut steps = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." if steps.last().is_some_and(|&last| last != "..") => drop(steps.pop()),
            _ => steps.push(name),
        }
    }
    steps
}

/// An absolute form of `path` with no `..`, so that one file has one name.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match component {
            Component::ParentDir => drop(normal.pop()),
            _ => normal.push(component),
        }
    }
    normal
}

/// Reads an ordinary file of no more than [`limits::FILE_BYTES`].
pub(crate) fn read(file: &Path) -> Result<Vec<u8>> {
    let failed = |why: io::Error| Error::new(format!("cannot read the file: {why}")).in_file(file);
    let metadata = fs::metadata(file).map_err(failed)?;
    if !metadata.is_file() {
        return Err(Error::new("this is not an ordinary file").in_file(file));
    }
    if metadata.len() > limits::FILE_BYTES {
        let message = format!("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
        return Err(Error::new(message).help("split it into several files").in_file(file));
    }
    fs::read(file).map_err(failed)
}

/// Empty where there is no such folder.
fn list(folder: &Path) -> Listing {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut entries: Vec<Entry> = entries
        .filter_map(|entry| {
            let kind = entry.file_type().ok()?;
            let is_folder = kind.is_dir() || kind.is_symlink() && entry.path().is_dir();
            Some(Entry { name: entry.file_name().into_string().ok()?, is_folder })
        })
        .collect();
    // Of two spellings of one accented name, the same one wins on every machine.
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries.into_iter().map(|entry| (entry.name.nfc().collect(), entry)).collect()
}

fn hash_listing(listing: &Listing) -> u128 {
    let names =
        listing.values().flat_map(|entry| [entry.name.as_str(), if entry.is_folder { "/\0" } else { "\0" }]);
    xxh3_128(names.collect::<String>().as_bytes())
}
