//! Baking a Tiled map again and again while it is edited.

use crate::files::{Text, normalize};
use crate::import::tiled;
use crate::importer::Importer;
use crate::pack::{self, Demand, Encoding, Item};
use crate::{Asset, Result, reference};
use kineo_pack::Group;
use kineo_pack::map::{Cells, MapData};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A bake that stays open, for an editor. Each file is read once, and handles keep their meaning.
///
/// What a build refuses only because Kineo does not know it is a warning here.
pub struct Workbench {
    cx: Importer,
    items: BTreeSet<Item>,
    files: BTreeSet<PathBuf>,
    /// How many of `items` the last pack held.
    packed: Option<usize>,
}

impl Default for Workbench {
    fn default() -> Workbench {
        let mut cx = Importer::new(&normalize(Path::new(".")));
        cx.is_editing = true;
        Workbench { cx, items: BTreeSet::new(), files: BTreeSet::new(), packed: None }
    }
}

impl Workbench {
    /// The cells of each tile layer of a Tiled map, in the file's order. No other file is read.
    pub fn cells(map: &Text) -> Result<Vec<Cells>> {
        tiled::read_cells(map)
    }

    /// Bakes the text of a Tiled map, whose path must be absolute, with all that it refers to.
    pub fn map(&mut self, map: &Text) -> Result<MapData> {
        self.cx.forget_warnings(&map.file);
        let baked = tiled::read_map(&mut self.cx, map).map_err(|error| error.in_file(&map.file));
        self.keep_uses();
        baked
    }

    /// Bakes what `asset!` would for `literal`, as a path from the file `from`.
    pub fn asset(&mut self, from: &Path, literal: &str) -> Result<Asset> {
        let (path, selector) = reference::split(literal);
        let asset = self.cx.resolve(from, path).and_then(|file| self.cx.import(&file, selector));
        self.keep_uses();
        asset
    }

    /// The numbered files of a pack of everything so far, unless the last pack already held it all.
    pub fn pack(&mut self) -> Result<Option<Vec<Vec<u8>>>> {
        if self.packed == Some(self.items.len()) {
            return Ok(None);
        }
        let demand = Demand { group: Group::START, items: self.items.clone() };
        let pack = pack::pack_with(self.cx.store.clone(), &[demand], &|_| None, Encoding::Quick)?;
        self.packed = Some(self.items.len());
        Ok(Some(pack.files.into_iter().map(|file| file.bytes).collect()))
    }

    /// The files that have been read. Start a new workbench when one changes.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// What differs from what Tiled shows, without its place.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.cx.warning_messages()
    }

    fn keep_uses(&mut self) {
        let uses = self.cx.take_uses();
        self.items.extend(uses.items);
        self.files.extend(uses.files);
    }
}
