//! Baked assets at run time, and textures made from pixels.

mod changes;
mod content;
mod inspect;
mod library;
mod loading;
#[cfg(debug_assertions)]
mod reload;
mod slice;
mod texture;

pub use changes::{Handle, RELOADS};
pub use kineo_pack::data::{DataError, Entries};
pub(crate) use library::Library;
pub use loading::{Delivery, Loading, Request};
pub use slice::SliceShape;
pub use texture::Texture;

use crate::math::{Vec2, vec2};
use kineo_pack::sheet::SheetData;
use kineo_pack::{Damaged, Image, Index, Sheet};
use serde::de::DeserializeOwned;
use std::any::Any;
use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

/// The game's assets. A clone is cheap and shares them.
///
/// Asking for a sheet, a map or data whose [group](Assets::load) is not loaded is a panic.
/// An image that is drawn too early is fetched, and appears when it arrives.
#[derive(Clone)]
pub struct Assets(Rc<RefCell<Library>>);

impl Default for Assets {
    /// The assets of a game that has none.
    fn default() -> Assets {
        Assets(Rc::new(RefCell::new(Library::new(Index { file_sizes: vec![0], ..Index::default() }, &[]))))
    }
}

impl Assets {
    /// Reads file 0 of a bake. The files of the start group are then among the [requests](Self::next_request).
    pub fn open(first_file: &[u8]) -> Result<Assets, Damaged> {
        let (index, blobs) = Index::read(first_file)?;
        let assets = Assets(Rc::new(RefCell::new(Library::new(index, blobs))));
        assets.load(kineo_pack::Group::START);
        Ok(assets)
    }

    /// The width and height at which an image is drawn, before any scaling.
    #[track_caller]
    pub fn size(&self, image: Image) -> Vec2 {
        let entry = self.library().image(image);
        vec2(entry.size[0] as f32, entry.size[1] as f32) / entry.density
    }

    /// The frames and animations of a sheet.
    #[track_caller]
    pub fn sheet(&self, sheet: Sheet) -> Rc<SheetData> {
        self.decoded(sheet.0)
    }

    /// Decodes a blob on first use, and shares the result until its group is unloaded.
    #[track_caller]
    pub(crate) fn decoded<T: DeserializeOwned + Any>(&self, blob: u32) -> Rc<T> {
        let mut library = self.library_mut();
        if let Some(cached) = library.decoded(blob).clone().and_then(|cached| cached.downcast().ok()) {
            return cached;
        }
        let asset = match kineo_pack::decode::<T>(library.blob(blob)) {
            Ok(asset) => Rc::new(asset),
            Err(Damaged(reason)) => crate::misuse(reason),
        };
        *library.decoded(blob) = Some(asset.clone());
        asset
    }

    pub(crate) fn library(&self) -> Ref<'_, Library> {
        self.0.borrow()
    }

    pub(crate) fn library_mut(&self) -> RefMut<'_, Library> {
        self.0.borrow_mut()
    }
}
