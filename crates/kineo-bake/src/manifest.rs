//! The record of a bake.

use crate::Place;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;

/// What a bake produced and why. A build writes it to `$OUT_DIR/kineo/manifest.json`; it displays
/// as the report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The baked files, in the order of their numbers.
    pub files: Vec<ManifestFile>,
    /// What the source asked for, largest first.
    pub shipped: Vec<Shipped>,
    /// The files in the assets folder that nothing refers to, largest first.
    pub left_out: Vec<LeftOut>,
    /// What will differ from what the tools show, ready to print.
    pub warnings: Vec<String>,
}

/// One baked file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManifestFile {
    /// Its path from the manifest's folder.
    pub path: PathBuf,
    /// Its extension, without the dot.
    pub extension: String,
    /// Its length.
    pub bytes: u64,
    /// Whether it is an atlas page, which the host decodes as an image.
    pub is_page: bool,
    /// Whether the first frame waits for it.
    pub needed_at_start: bool,
}

/// One `asset!` literal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shipped {
    /// The literal.
    pub name: String,
    /// The background group that it is in.
    pub group: Option<String>,
    /// Its share of the baked files. What several assets use is split between them.
    pub bytes: u64,
    /// Where the source names it.
    pub asked_by: Vec<Place>,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
}

/// A file that does not ship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    /// Its path from the package.
    pub path: PathBuf,
    /// Its length.
    pub bytes: u64,
}

/// The report shows this many rows of each list, and sums up the rest.
const ROWS: usize = 30;

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = Size(self.files.iter().map(|file| file.bytes).sum());
        let first = Size(self.files.iter().filter(|file| file.needed_at_start).map(|file| file.bytes).sum());
        write!(f, "Assets: {total} in {}, {first} of it before the first frame", files(self.files.len()))?;
        let shipped = self.shipped.iter().map(|asset| {
            let mut row = asset.name.clone();
            if let Some(group) = &asset.group {
                row += &format!(" in group {group:?}");
            }
            if asset.sources.len() > 1 {
                row += &format!(", from {}", files(asset.sources.len()));
            }
            match asset.asked_by.as_slice() {
                [] => {}
                [place] => row += &format!("  ({place})"),
                [place, others @ ..] => row += &format!("  ({place} and {} more)", others.len()),
            }
            (asset.bytes, row)
        });
        write_rows(f, shipped)?;
        if !self.left_out.is_empty() {
            let total = Size(self.left_out.iter().map(|file| file.bytes).sum());
            write!(
                f,
                "\nLeft out, because nothing refers to them: {total} in {}",
                files(self.left_out.len())
            )?;
            write_rows(f, self.left_out.iter().map(|file| (file.bytes, file.path.display().to_string())))?;
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\n{warning}"))
    }
}

fn write_rows(
    f: &mut fmt::Formatter<'_>,
    mut rows: impl ExactSizeIterator<Item = (u64, String)>,
) -> fmt::Result {
    let mut write = |(bytes, row): (u64, String)| write!(f, "\n{:>11}  {row}", Size(bytes).to_string());
    rows.by_ref().take(ROWS).try_for_each(&mut write)?;
    match rows.len() {
        0 => Ok(()),
        more => write((rows.map(|(bytes, _)| bytes).sum(), format!("{more} more"))),
    }
}

fn files(count: usize) -> String {
    format!("{count} {}", if count == 1 { "file" } else { "files" })
}

struct Size(u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            bytes @ ..1_000 => write!(f, "{bytes} B"),
            bytes @ ..1_000_000 => write!(f, "{:.1} kB", bytes as f64 / 1e3),
            bytes => write!(f, "{:.1} MB", bytes as f64 / 1e6),
        }
    }
}
