//! Baking again for a game that is running, so that the handles compiled into it keep their meaning.

use super::output::Output;
use super::plan::{Plan, Value};
use crate::files::Inputs;
use crate::pack::{self, Anchor, Encoding, Ledger, Store};
use crate::{Error, Errors, ManifestFile, Result};
use kineo_pack::Index;
use kineo_pack::live::Update;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

/// The running game numbers its own textures from the end of the images that it was built with.
/// So this many numbers are left to it, and then this many more are kept for new images.
const SPARE_IMAGES: u32 = 8192;

const RECIPE: &str = "recipe";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What a build script leaves beside its files, for baking them again without it.
#[derive(Serialize, Deserialize)]
pub(super) struct Recipe {
    pub package: PathBuf,
    pub assets: PathBuf,
    pub plan: Plan,
}

impl Recipe {
    pub fn write(&self, folder: &Path) -> Result<()> {
        super::output::write(&folder.join(RECIPE), &kineo_pack::encode(&(VERSION, self)))
    }

    fn read(folder: &Path) -> Option<Recipe> {
        let (version, recipe): (String, _) = kineo_pack::decode(&fs::read(folder.join(RECIPE)).ok()?).ok()?;
        (version == VERSION).then_some(recipe)
    }
}

/// The assets of one build of a game, kept up to date with the disk.
pub struct Live {
    recipe: Recipe,
    /// What the literals were compiled to.
    values: Vec<Value>,
    inputs: Inputs,
    images: Rows,
    blobs: Rows,
    /// How many images the game was built with.
    built_images: u32,
    files: BTreeMap<u32, LiveFile>,
    /// Numbers are never used twice, so a file that is on its way cannot be taken for another.
    next_file: u32,
    /// The file made from the pixels with each hash.
    pages: HashMap<u128, u32>,
}

/// One file of the present pack.
pub struct LiveFile {
    /// Its content.
    pub bytes: Vec<u8>,
    /// What kind of file it is.
    pub about: ManifestFile,
    /// Whether the last update made it.
    pub is_new: bool,
}

/// What [`Live::rebake`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rebake {
    /// The game has the same as the disk.
    Unchanged,
    /// There is an [update](Live::update), with these warnings.
    Updated(Vec<String>),
    /// An `asset!` has another value, so the game must be compiled again.
    Outgrown,
}

/// The images or the blobs.
struct Rows {
    ledger: Ledger,
    /// No number from here on has ever been given.
    first_new: u32,
    /// The numbers that the last update changed.
    changed: Vec<u32>,
}

impl Rows {
    fn new(ledger: Ledger, spare: u32) -> Rows {
        Rows { first_new: ledger.end() + spare, ledger, changed: Vec::new() }
    }

    fn advance(&mut self, ledger: Ledger) {
        self.changed = ledger.changed_since(&self.ledger).collect();
        (self.first_new, self.ledger) = (self.first_new.max(ledger.end()), ledger);
    }
}

impl Live {
    /// Starts from what a build script wrote to `folder`, its `$OUT_DIR/kineo`.
    pub fn open(folder: &Path) -> Result<Live> {
        let (recipe, (outcome, contents)) =
            Recipe::read(folder).zip(Output::read(folder)).ok_or_else(|| {
                Error::new(format!("these assets were not baked by Kineo {VERSION}"))
                    .help("install the command from the same version of Kineo as the game depends on")
                    .in_file(folder)
            })?;
        let files = outcome.files.into_iter().zip(contents);
        let [images, blobs] = outcome.ledgers;
        Ok(Live {
            recipe,
            values: outcome.answers.into_iter().map(|answer| answer.value).collect(),
            inputs: outcome.inputs,
            built_images: images.end(),
            images: Rows::new(images, SPARE_IMAGES),
            blobs: Rows::new(blobs, 0),
            next_file: files.len() as u32,
            files: (0..).zip(files.map(|(about, bytes)| LiveFile { bytes, about, is_new: false })).collect(),
            pages: outcome.pages.into_iter().map(|(hash, file)| (hash, file as u32)).collect(),
        })
    }

    /// The present files, by number. The numbers have gaps where earlier files were.
    pub fn files(&self) -> &BTreeMap<u32, LiveFile> {
        &self.files
    }

    /// What the game needs after [`Rebake::Updated`], besides the files that are new.
    pub fn update(&self) -> Update {
        Update {
            first_file: self.files[&0].bytes.clone(),
            images: self.images.changed.clone(),
            blobs: self.blobs.changed.clone(),
        }
    }

    /// The assets folder, and other folders where a new file could match a pattern.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.inputs.searched.iter().chain([&self.recipe.assets]).map(PathBuf::as_path)
    }

    /// The files that were read.
    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.inputs.files.keys().map(PathBuf::as_path)
    }

    /// Bakes what the game was built to ask for, if any of it has changed. After an error, or
    /// [`Rebake::Outgrown`], the last good pack is still here.
    pub fn rebake(&mut self) -> Result<Rebake, Errors> {
        if self.inputs.are_unchanged() {
            return Ok(Rebake::Unchanged);
        }
        let Recipe { package, assets, plan } = &self.recipe;
        let wishes = |[images, blobs]: [&Ledger; 2]| {
            [
                self.images.ledger.wishes_for(images, Anchor::First, self.images.first_new),
                self.blobs.ledger.wishes_for(blobs, Anchor::Last, self.blobs.first_new),
            ]
        };
        let import = |wishes| {
            plan.import(package, assets, Store::new(wishes))
                .map_err(|all| Errors(all.0.into_iter().map(|error| error.relative_to(package)).collect()))
        };
        // Blobs hold numbers, so those are needed before it is known what has moved. Usually nothing has.
        let mut imported = import(wishes([&self.images.ledger, &self.blobs.ledger]))?;
        let better = wishes(imported.store.ledgers());
        if !imported.store.ledgers().iter().zip(&better).all(|(ledger, wishes)| ledger.satisfies(wishes)) {
            imported = import(better)?;
        }

        let [images, blobs] = imported.store.ledgers().map(Ledger::clone);
        let (image_end, last_image) = (images.end(), self.built_images + 2 * SPARE_IMAGES);
        if image_end > last_image || !imported.answers.iter().map(|answer| &answer.value).eq(&self.values) {
            return Ok(Rebake::Outgrown);
        }
        let has_grown = image_end.max(self.images.first_new) > self.built_images + SPARE_IMAGES;
        imported.store.reserve(if has_grown { last_image } else { self.built_images }, self.blobs.first_new);
        let cache = |hash| Some(self.files[self.pages.get(&hash)?].bytes.clone());
        let packed = pack::pack_with(imported.store, &imported.demands, &cache, Encoding::Quick)?;

        self.inputs = imported.inputs;
        self.images.advance(images);
        self.blobs.advance(blobs);
        self.adopt(packed.files);
        Ok(Rebake::Updated(imported.warnings))
    }

    /// Takes a pack's files. One that the game has already keeps its number.
    fn adopt(&mut self, files: Vec<pack::PackFile>) {
        let mut old = std::mem::take(&mut self.files);
        old.remove(&0);
        self.pages.clear();
        let mut numbers = Vec::new();
        for (position, file) in files.into_iter().enumerate() {
            let is_same = |old: &LiveFile| old.about.is_page == file.is_page && old.bytes == file.bytes;
            let kept = old.extract_if(.., |_, old| position != 0 && is_same(old)).next();
            let is_new = kept.is_none();
            let number = kept.map_or(if position == 0 { 0 } else { self.next_file }, |(number, _)| number);
            self.next_file = self.next_file.max(number + 1);
            self.pages.extend(file.pixel_hash.map(|hash| (hash, number)));
            let about = file.describe(number as usize);
            self.files.insert(number, LiveFile { bytes: file.bytes, about, is_new });
            numbers.push(number);
        }
        let first = self.files.get_mut(&0).expect("every pack has a first file");
        first.bytes = renumber(&first.bytes, &numbers, self.next_file);
        first.about.bytes = first.bytes.len() as u64;
    }
}

/// File 0, with an index that calls file `n` by `numbers[n]`, one of `count`.
fn renumber(first_file: &[u8], numbers: &[u32], count: u32) -> Vec<u8> {
    let (mut index, blobs) = Index::read(first_file).expect("it was just written");
    let sizes = std::mem::replace(&mut index.file_sizes, vec![0; count as usize]);
    numbers.iter().zip(sizes).for_each(|(&number, size)| index.file_sizes[number as usize] = size);
    let needs = index.needs.iter_mut().map(|need| &mut need.file);
    let pages = index.pages.iter_mut().map(|page| &mut page.file);
    for file in needs.chain(pages).chain(index.blobs.iter_mut().map(|blob| &mut blob.file)) {
        *file = numbers[*file as usize];
    }
    [&index.write(), blobs].concat()
}
