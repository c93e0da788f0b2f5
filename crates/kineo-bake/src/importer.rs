//! What a reader of a file format builds on.
//!
//! A reader is a function from an [`Importer`], a file and a selector (what follows `#` in the
//! literal) to an [`Asset`]. It resolves and reads the files that its file refers to, adds images
//! and blobs, and returns a handle. Everything that it adds ships, so it adds only what the asset
//! needs. Trimming, dropping duplicates, paging, groups and caching are done for it.
//!
//! ```
//! use kineo_bake::importer::{Importer, Rect};
//! use kineo_bake::{Asset, Result};
//! use std::path::Path;
//!
//! /// Reads `<icon source="sheet.png" size="16"/>`.
//! fn import(cx: &mut Importer, file: &Path) -> Result<Asset> {
//!     let text = cx.text(file)?;
//!     let document = text.xml()?;
//!     let icon = document.root_element();
//!     let here = |error: kineo_bake::Error| error.at(text.place_of_node(icon));
//!     let source = cx.resolve(file, &text.required::<String>(icon, "source")?).map_err(here)?;
//!     let sheet = cx.picture(&source).map_err(here)?;
//!     let size = text.required(icon, "size")?;
//!     Ok(Asset::Image(cx.add_region(&sheet, Rect::new(0, 0, size, size)).map_err(here)?))
//! }
//! ```

pub use crate::files::{Compression, Text, decompress};
pub use crate::pack::Framing;
pub use crate::picture::{Picture, Rect};

use crate::files::{Files, Inputs, characters_beyond_ascii};
use crate::import::language::Coverage;
use crate::pack::{Item, Store};
use crate::{Asset, Error, Place, Result, limits, picture};
use kineo_pack::Image;
use serde::Serialize;
use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Decoded files are kept for the next reader until they hold this many pixels.
const KEPT_PIXELS: usize = 1 << 25;
/// From this size, turning a lossy image into PNG costs enough to mention.
const GROWTH_PIXELS: usize = 1024 * 1024;

/// One bake in progress: the files read so far and the images and blobs made from them.
pub struct Importer {
    pub(crate) files: Files,
    /// The characters beyond ASCII in the game's source and in the text files read so far.
    pub(crate) characters: BTreeSet<char>,
    pub(crate) coverage: Coverage,
    pub(crate) store: Store,
    /// Whether it serves a [`Workbench`](crate::Workbench).
    pub(crate) is_editing: bool,
    /// What the asset being imported needs.
    uses: Uses,
    /// The files being imported, outermost first.
    open: Vec<SharedKey>,
    shared: HashMap<SharedKey, (Result<Rc<dyn Any>>, Uses)>,
    pictures: HashMap<PathBuf, Rc<Picture>>,
    kept_pixels: usize,
    /// As they are shown, by file and message.
    warnings: BTreeMap<(PathBuf, String), String>,
}

type SharedKey = (PathBuf, String, TypeId);

/// The images and blobs that an asset needs, and the files that they were made from.
#[derive(Clone, Default)]
pub(crate) struct Uses {
    pub items: BTreeSet<Item>,
    pub files: BTreeSet<PathBuf>,
}

impl Uses {
    fn add(&mut self, other: &Uses) {
        self.items.extend(&other.items);
        self.files.extend(other.files.iter().cloned());
    }
}

impl Importer {
    /// Messages show paths from `base`.
    pub(crate) fn new(base: &Path) -> Importer {
        Importer {
            files: Files::new(base),
            characters: BTreeSet::new(),
            coverage: Coverage::default(),
            store: Store::default(),
            is_editing: false,
            uses: Uses::default(),
            open: Vec::new(),
            shared: HashMap::new(),
            pictures: HashMap::new(),
            kept_pixels: 0,
            warnings: BTreeMap::new(),
        }
    }

    /// What was used since the last call.
    pub(crate) fn take_uses(&mut self) -> Uses {
        std::mem::take(&mut self.uses)
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings).into_values().collect()
    }

    pub(crate) fn warning_messages(&self) -> impl Iterator<Item = &str> {
        self.warnings.keys().map(|(_, message)| message.as_str())
    }

    pub(crate) fn forget_warnings(&mut self, file: &Path) {
        self.warnings.retain(|(own, _), _| own != file);
    }

    /// Tells the user, once for each `file` and message, of something that will differ from what
    /// their tool shows. `place` is called only then.
    pub fn warn(&mut self, file: &Path, warning: Error, place: &dyn Fn() -> Place) {
        // Finding a position costs a pass over the file, so a flood of warnings goes without.
        let is_flood = self.warnings.len() >= 200;
        self.warnings.entry((file.to_owned(), warning.message().to_owned())).or_insert_with(|| {
            let place = if is_flood { Place::file(file) } else { place() };
            let place = Place { file: self.files.show(&place.file).into(), ..place };
            warning.at(place).to_string().replacen("error", "warning", 1)
        });
    }

    pub(crate) fn finish(self) -> (Store, Inputs) {
        (self.store, self.files.into_inputs())
    }

    /// The file that `reference`, written in the file `from`, names. Backslashes, `..` and either
    /// way of writing accents work; wrong letter case fails on every system. The error has no place.
    pub fn resolve(&mut self, from: &Path, reference: &str) -> Result<PathBuf> {
        self.files.resolve(from.parent().unwrap_or(from), reference)
    }

    /// Reads a file, and makes the build depend on it.
    pub fn bytes(&mut self, file: &Path) -> Result<Vec<u8>> {
        self.uses.files.insert(file.to_owned());
        self.files.read(file)
    }

    /// Reads a text file, and makes the build depend on it.
    pub fn text(&mut self, file: &Path) -> Result<Text> {
        let text = Text::new(file, self.bytes(file)?)?;
        self.note_characters(&text.content);
        Ok(text)
    }

    /// Makes outline fonts ship the glyphs for `text`.
    pub(crate) fn note_characters(&mut self, text: &str) {
        self.characters.extend(characters_beyond_ascii(text));
    }

    /// Decodes an image file. Nothing ships until it is added. Repeated calls are cheap.
    pub fn picture(&mut self, file: &Path) -> Result<Rc<Picture>> {
        if let Some(picture) = self.pictures.get(file) {
            if !self.uses.files.contains(file) {
                self.uses.files.insert(file.to_owned());
            }
            return Ok(picture.clone());
        }
        let decoded = picture::decode(&self.bytes(file)?).map_err(|error| error.in_file(file))?;
        self.warn_of_growth(file, &decoded);
        let picture = Rc::new(decoded.picture);
        if self.kept_pixels > KEPT_PIXELS {
            self.pictures.clear();
            self.kept_pixels = 0;
        }
        self.kept_pixels += picture.pixels.len();
        self.pictures.insert(file.to_owned(), picture.clone());
        Ok(picture)
    }

    /// Ships a whole image file. Prefer this to [`add_image`](Importer::add_image): a large JPEG or
    /// WebP then keeps its own, much smaller, encoding.
    pub fn add_image_file(&mut self, file: &Path) -> Result<Image> {
        let add = |cx: &mut Importer| {
            let decoded = picture::decode(&cx.bytes(file)?)?;
            if decoded.page.is_none() {
                cx.warn_of_growth(file, &decoded);
            }
            let image = cx.store.add_decoded(decoded)?;
            cx.uses.items.insert(Item::Image(image.0));
            Ok(image)
        };
        self.shared(file, "", add).map(|image| *image)
    }

    fn warn_of_growth(&mut self, file: &Path, decoded: &picture::Decoded) {
        if decoded.is_lossy && decoded.picture.pixels.len() >= GROWTH_PIXELS {
            let warning = Error::new("this lossy image ships as PNG, which may be ten times its size").help(
                "it keeps its encoding if it is used whole, is at most 2048 pixels a side, is saved as RGB \
                 and needs no EXIF rotation",
            );
            self.warn(file, warning, &|| Place::file(file));
        }
    }

    /// Ships a picture. Equal pictures give equal handles.
    pub fn add_image(&mut self, picture: &Picture) -> Result<Image> {
        self.add_region(picture, picture.bounds())
    }

    /// Ships a rectangle of a picture, such as a tile. It fails, with no place, if `rect` leaves it.
    pub fn add_region(&mut self, picture: &Picture, rect: Rect) -> Result<Image> {
        self.add_framed(picture, rect, Framing::whole(rect.width, rect.height))
    }

    /// Ships a rectangle of a picture as part of a larger, otherwise transparent image.
    pub fn add_framed(&mut self, picture: &Picture, rect: Rect, framing: Framing) -> Result<Image> {
        let image = self.store.add_image(picture, rect, framing)?;
        self.uses.items.insert(Item::Image(image.0));
        Ok(image)
    }

    /// Ships one of `kineo_pack`'s asset types, and returns the number for its handle.
    pub fn add_blob<T: Serialize>(&mut self, asset: &T) -> u32 {
        self.add_bytes(kineo_pack::encode(asset), None)
    }

    /// Ships bytes as they are, in a file of their own if `extension` is given, and returns their
    /// row of `Index::blobs`.
    pub fn add_bytes(&mut self, bytes: Vec<u8>, extension: Option<&'static str>) -> u32 {
        let blob = self.store.add_blob(bytes, extension);
        self.uses.items.insert(Item::Blob(blob));
        blob
    }

    /// Imports `file` as `asset!` would, whatever its format. A cycle of references is an error.
    pub fn import(&mut self, file: &Path, selector: Option<&str>) -> Result<Asset> {
        let key = selector.map_or(String::new(), |selector| format!("#{selector}"));
        self.shared(file, &key, |cx| crate::import::import(cx, file, selector)).map(|asset| *asset)
    }

    /// Runs `make` once for each `file`, `key` and type, as for a tileset that many maps use. Each
    /// caller is charged with what `make` read and added, so groups and the report stay right.
    /// Reaching the same call again from inside `make` is reported as a cycle of references.
    pub fn shared<T: 'static>(
        &mut self,
        file: &Path,
        key: &str,
        make: impl FnOnce(&mut Importer) -> Result<T>,
    ) -> Result<Rc<T>> {
        let key = (file.to_owned(), key.to_owned(), TypeId::of::<T>());
        if !self.shared.contains_key(&key) {
            self.check_chain(&key)?;
            self.open.push(key.clone());
            self.store.enter(file, &key.1);
            let outer = self.take_uses();
            let made = make(self).map(|value| Rc::new(value) as Rc<dyn Any>);
            let inner = std::mem::replace(&mut self.uses, outer);
            self.store.leave();
            self.open.pop();
            self.shared.insert(key.clone(), (made.map_err(|error| error.in_file(file)), inner));
        }
        let (made, uses) = &self.shared[&key];
        self.uses.add(uses);
        Ok(made.clone()?.downcast().expect("the key holds the type"))
    }

    fn check_chain(&self, key: &SharedKey) -> Result<()> {
        if let Some(start) = self.open.iter().position(|open| open == key) {
            let mut chain: Vec<_> =
                self.open[start..].iter().map(|(file, ..)| self.files.show(file)).collect();
            chain.dedup();
            let first = self.files.show(&key.0);
            return Err(Error::new(format!("a cycle of references: {} -> {first}", chain.join(" -> ")))
                .help("remove one of these references"));
        }
        if self.open.len() >= limits::REFERENCE_DEPTH {
            let limit = limits::REFERENCE_DEPTH;
            return Err(
                Error::new(format!("references lead more than {limit} files deep")).help("shorten the chain")
            );
        }
        Ok(())
    }
}
