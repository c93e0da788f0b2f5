//! Noticing that an asset was replaced while the game runs.

use super::Assets;
use kineo_pack::{Data, Font, Image, Map, RawFile, Shader, Sheet, Sound, Tileset, Translations};
use serde::de::DeserializeOwned;
use std::any::Any;
use std::rc::{Rc, Weak};

/// Whether this build can replace assets while it runs. Code behind it costs a release build nothing.
pub const RELOADS: bool = cfg!(debug_assertions);

/// What the reloads so far have changed.
#[derive(Default)]
pub(super) struct History {
    pub(super) reloads: u32,
    /// How many of them a tick has seen.
    pub(super) seen: u32,
    /// The reload that last changed each image.
    pub(super) images: Vec<u32>,
    /// The reload that last changed each blob.
    pub(super) blobs: Vec<u32>,
    /// Decoded assets that were replaced while something held them, each with its blob.
    pub(super) retired: Vec<(Weak<dyn Any>, u32)>,
}

/// A handle that `asset!` gives.
pub trait Handle: Copy {
    /// The reload that last changed it, or 0.
    #[doc(hidden)]
    fn revision(self, assets: &Assets) -> u32;
}

impl Handle for Image {
    fn revision(self, assets: &Assets) -> u32 {
        assets.recall(|history| history.images.get(self.0 as usize).copied().unwrap_or(0))
    }
}

impl Handle for Sound {
    fn revision(self, assets: &Assets) -> u32 {
        let is_known = assets.reloads() != 0 && assets.library().has_blob(self.0);
        assets.revision(self.0).max(if is_known { assets.revision(assets.sound(self).encoded) } else { 0 })
    }
}

macro_rules! blob_handles {
    ($($handle:ty),*) => {$(
        impl Handle for $handle {
            fn revision(self, assets: &Assets) -> u32 {
                assets.revision(self.0)
            }
        }
    )*};
}

blob_handles!(Sheet, Map, Tileset, Font, Data, RawFile, Shader, Translations);

impl Assets {
    /// Whether `kineo serve` or `kineo run` has replaced this asset since the last tick.
    /// In a release build it is always false, and what depends on it is left out.
    #[inline(always)]
    pub fn changed(&self, asset: impl Handle) -> bool {
        RELOADS && asset.revision(self) > self.recall(|history| history.seen)
    }

    /// How many times assets have been replaced. In a release build it is always 0.
    #[inline(always)]
    pub fn reloads(&self) -> u32 {
        self.recall(|history| history.reloads)
    }

    /// What [`reloads`](Self::reloads) became when this blob last changed, or 0.
    #[doc(hidden)]
    #[inline(always)]
    pub fn revision(&self, blob: u32) -> u32 {
        self.recall(|history| history.blobs.get(blob as usize).copied().unwrap_or(0))
    }

    /// Swaps a decoded asset for the one that has replaced it, and tells whether there was one.
    #[doc(hidden)]
    #[inline(always)]
    pub fn refresh<T: DeserializeOwned + Any>(&self, asset: &mut Rc<T>) -> bool {
        let is_it = |old: &Weak<dyn Any>| std::ptr::addr_eq(old.as_ptr(), Rc::as_ptr(asset));
        let blob = self.recall(|history| history.retired.iter().find(|old| is_it(&old.0)).map(|old| old.1));
        match blob {
            Some(blob) if RELOADS && self.library().has_blob(blob) => {
                *asset = self.decoded(blob);
                true
            }
            _ => false,
        }
    }

    #[cfg(debug_assertions)]
    fn recall<T: Default>(&self, read: impl FnOnce(&History) -> T) -> T {
        read(&self.library().history)
    }

    #[cfg(not(debug_assertions))]
    #[inline(always)]
    fn recall<T: Default>(&self, _read: impl FnOnce(&History) -> T) -> T {
        T::default()
    }
}
