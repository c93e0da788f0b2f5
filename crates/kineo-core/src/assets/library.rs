//! The state behind [`Assets`](super::Assets), and the lookups that drawing needs.

use super::loading::{File, FileState, Request};
use crate::collections::{Column, NONE};
use crate::frame::{Sampling, Source, TextureData};
use crate::math::{Rect, uvec2};
use crate::{Filter, misuse};
use kineo_pack::{Image, ImageEntry, Index};
use std::any::Any;
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

/// An `Image` is a row number below this many bits, and the row's generation above.
pub(super) const ROW_BITS: u32 = 22;

pub(crate) struct Library {
    pub(super) index: Index,
    pub(super) files: Vec<File>,
    pub(super) requests: VecDeque<Request>,
    pub(super) decoded: Vec<Option<Rc<dyn Any>>>,
    /// The atlas pages, then the textures made at run time.
    pub(crate) textures: Vec<TextureData>,
    /// Every pairing of texture and filter that has been drawn.
    pub(crate) bindings: Vec<Sampling>,
    /// By texture times two plus filter.
    binding_rows: Column<u32>,
    /// Counts how often each image row has been freed.
    pub(super) generations: Column<u32>,
    /// Freed image rows, which keep their parts and textures for reuse.
    pub(super) free_images: Vec<u32>,
    /// Textures that changed since the last frame.
    changed: Vec<u32>,
    /// Set when an image is freed: what the next frame must do about it.
    pub(crate) recheck: Option<fn(&mut crate::scene::Scene)>,
    #[cfg(debug_assertions)]
    pub(super) history: super::changes::History,
    #[cfg(debug_assertions)]
    pub(super) territory: super::reload::Territory,
}

impl Library {
    pub(super) fn new(index: Index, blobs: &[u8]) -> Library {
        let mut files: Vec<File> = index.file_sizes.iter().map(|_| File::default()).collect();
        files[0] = File { state: FileState::Loaded, bytes: blobs.to_vec(), ..File::default() };
        let page = |size: [u16; 2]| TextureData {
            size: uvec2(size[0].into(), size[1].into()),
            ..TextureData::default()
        };
        Library {
            #[cfg(debug_assertions)]
            territory: super::reload::Territory::of(&index),
            textures: index.pages.iter().map(|entry| page(entry.size)).collect(),
            index,
            files,
            requests: VecDeque::new(),
            decoded: Vec::new(),
            bindings: Vec::new(),
            binding_rows: Column::new(NONE),
            generations: Column::new(0),
            free_images: Vec::new(),
            changed: Vec::new(),
            recheck: None,
            #[cfg(debug_assertions)]
            history: Default::default(),
        }
    }

    #[inline]
    pub(crate) fn find_image(&self, Image(id): Image) -> Option<&ImageEntry> {
        let row = id & ((1 << ROW_BITS) - 1);
        self.index.images.get(row as usize).filter(|_| self.generations.get(row) == id >> ROW_BITS)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn image(&self, image: Image) -> ImageEntry {
        match self.find_image(image) {
            Some(entry) => *entry,
            None => misuse("an image is in use after its Texture was dropped"),
        }
    }

    /// A part's place in its image, in texels, and what a quad samples to show it.
    pub(crate) fn source(&mut self, part: u32, filter: Filter) -> (Rect, Source) {
        let part = self.index.parts[part as usize];
        let binding = self.binding_rows.at(part.page * 2 + filter as u32);
        if *binding == NONE {
            *binding = self.bindings.len() as u32;
            self.bindings.push(Sampling { texture: part.page, filter });
        }
        let ([x, y], [_, _, width, height]) = (part.offset, part.source);
        (Rect::new(x as f32, y as f32, width.into(), height.into()), Source::new(*binding, part.source))
    }

    /// Whether a blob's file is loaded.
    pub(crate) fn has_blob(&self, blob: u32) -> bool {
        self.files[self.index.blobs[blob as usize].file as usize].state == FileState::Loaded
    }

    #[track_caller]
    pub(crate) fn blob(&self, blob: u32) -> &[u8] {
        let place = self.index.blobs[blob as usize];
        let file = &self.files[place.file as usize];
        if file.state != FileState::Loaded {
            misuse(
                "this asset's group is not loaded: call `assets.load`, and wait until `assets.loading` is Ready",
            );
        }
        &file.bytes[place.offset as usize..][..place.length as usize]
    }

    pub(super) fn decoded(&mut self, blob: u32) -> &mut Option<Rc<dyn Any>> {
        self.decoded.resize(self.index.blobs.len(), None);
        &mut self.decoded[blob as usize]
    }

    /// Notes that some rows of a texture differ, or with `None` anything about it.
    pub(super) fn touch(&mut self, texture: u32, rows: Option<Range<u32>>) -> &mut TextureData {
        let data = &mut self.textures[texture as usize];
        if self.changed.contains(&texture) {
            data.changed_rows = data
                .changed_rows
                .take()
                .zip(rows)
                .map(|(old, new)| old.start.min(new.start)..old.end.max(new.end));
        } else {
            self.changed.push(texture);
            data.version = data.version.wrapping_add(1);
            data.changed_rows = rows;
        }
        data
    }

    /// Whether any texture changed since the last call.
    pub(crate) fn take_changes(&mut self) -> bool {
        let changed = !self.changed.is_empty();
        self.changed.clear();
        changed
    }
}
