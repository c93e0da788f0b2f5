//! A built site: its files in memory, their sizes, and writing them to a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::fs;
use std::io::{self, Write as _};
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};

/// The page that a browser asks for first. Its name holds no hash.
pub const ENTRY: &str = "index.html";
/// Lists what builds have written to a folder, so that later ones touch nothing else.
const RECORD: &str = ".kineo-files";

/// The files of a game's page, by relative URL.
#[derive(Clone, Default)]
pub struct Site {
    files: BTreeMap<String, SiteFile>,
}

/// One file of a [`Site`].
#[derive(Clone)]
pub struct SiteFile {
    /// Its content.
    pub bytes: Vec<u8>,
    /// Whether the first frame waits for it.
    pub at_start: bool,
}

impl SiteFile {
    /// Its size when sent with brotli.
    pub fn compressed_size(&self) -> usize {
        self.brotli().len().min(self.bytes.len())
    }

    pub(crate) fn brotli(&self) -> Vec<u8> {
        // The best quality manages under a megabyte a second.
        let quality = if self.bytes.len() <= 1 << 20 { 11 } else { 5 };
        let mut compressor = brotli::CompressorWriter::new(Vec::new(), 1 << 16, quality, 22);
        compressor.write_all(&self.bytes).expect("writing to memory cannot fail");
        compressor.into_inner()
    }
}

/// Ten hexadecimal digits that change when `bytes` do.
pub(crate) fn content_hash(bytes: &[u8]) -> String {
    format!("{:010x}", xxhash_rust::xxh3::xxh3_64(bytes) >> 24)
}

impl Site {
    /// Adds a file at `url`, replacing any that was there.
    pub fn insert(&mut self, url: impl Into<String>, file: SiteFile) {
        self.files.insert(url.into(), file);
    }

    /// Adds a file under a name made from its content, and returns that name.
    pub fn insert_hashed(&mut self, extension: &str, file: SiteFile) -> String {
        let url = format!("{}.{extension}", content_hash(&file.bytes));
        let at_start = file.at_start;
        self.files.entry(url.clone()).or_insert(file).at_start |= at_start;
        url
    }

    /// The file at `url`.
    pub fn get(&self, url: &str) -> Option<&SiteFile> {
        self.files.get(url)
    }

    /// Every file with its URL, in order of URL.
    pub fn files(&self) -> impl Iterator<Item = (&str, &SiteFile)> {
        self.files.iter().map(|(url, file)| (url.as_str(), file))
    }

    /// A table of sizes, plain and with brotli, by kind of file.
    pub fn size_report(&self) -> String {
        let mut rows =
            ["page", "code", "assets", "before the first frame", "loaded later"].map(|name| (name, 0, 0));
        for (url, file) in self.files() {
            let compressed = file.compressed_size();
            let counted_in: &[usize] = match extension(url) {
                _ if !file.at_start => &[4],
                "html" | "js" => &[0, 3],
                "wasm" => &[1, 3],
                _ => &[2, 3],
            };
            for &row in counted_in {
                rows[row].1 += file.bytes.len();
                rows[row].2 += compressed;
            }
        }
        let kb = |bytes: usize| format!("{:.1} kB", bytes as f64 / 1000.0);
        let mut table = format!("{:<24}{:>12}{:>12}\n", "Site", "size", "brotli");
        for (name, plain, compressed) in rows.into_iter().filter(|row| row.1 > 0) {
            _ = writeln!(table, "  {name:<22}{:>12}{:>12}", kb(plain), kb(compressed));
        }
        table
    }

    /// Writes the site to `folder` and removes what earlier builds left there.
    ///
    /// Other files are never changed. The entry page is replaced last and in one step, so the
    /// folder holds a whole site at every moment, even if writing fails half way.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let earlier = read_record(folder)?;
        for (url, file) in self.files().filter(|(url, _)| !earlier.contains(*url)) {
            let path = folder.join(url);
            ensure!(
                !path.exists() || fs::read(&path).is_ok_and(|there| there == file.bytes),
                "{} was not written by `kineo`\n  help: move it away, or choose another folder",
                path.display()
            );
        }

        let current: BTreeSet<String> = self.files.keys().cloned().collect();
        write_record(folder, earlier.union(&current))?;
        let (entry, others): (Vec<_>, Vec<_>) = self.files().partition(|(url, _)| url.starts_with(ENTRY));
        for (url, file) in others.into_iter().chain(entry) {
            replace(&folder.join(url), &file.bytes)?;
        }
        for stale in earlier.difference(&current) {
            remove(folder, Path::new(stale))?;
        }
        write_record(folder, &current)
    }
}

/// What follows the last dot of `url`.
pub(crate) fn extension(url: &str) -> &str {
    url.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The `Content-Type` of `url`.
pub(crate) fn media_type(url: &str) -> &'static str {
    match extension(url) {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript",
        "wasm" => "application/wasm",
        "webmanifest" => "application/manifest+json",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        "ogg" => "audio/ogg",
        "mp3" => "audio/mpeg",
        "wav" => "audio/wav",
        _ => "application/octet-stream",
    }
}

fn read_record(folder: &Path) -> Result<BTreeSet<String>> {
    let path = folder.join(RECORD);
    let text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let is_inside = |url: &&str| {
        !url.is_empty() && Path::new(url).components().all(|part| matches!(part, Component::Normal(_)))
    };
    Ok(text.lines().filter(is_inside).map(str::to_owned).collect())
}

fn write_record<'a>(folder: &Path, urls: impl IntoIterator<Item = &'a String>) -> Result<()> {
    let lines: String = urls.into_iter().flat_map(|url| [url.as_str(), "\n"]).collect();
    replace(&folder.join(RECORD), lines.as_bytes())
}

/// Writes a file so that a reader sees either the old content or the new.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        // Not `tempfile_in`, whose files a web server running as another user could not read.
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Removes a file, and the folders between it and `root` that this leaves empty.
fn remove(root: &Path, file: &Path) -> Result<()> {
    let path = root.join(file);
    match fs::remove_file(&path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
        removed => removed.with_context(|| format!("cannot remove {}", path.display()))?,
    }
    for folder in file.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()) {
        _ = fs::remove_dir(root.join(folder));
    }
    Ok(())
}
