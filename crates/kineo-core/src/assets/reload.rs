//! Swaps the pack under a running game, and leaves the textures that the game made where they are.

use super::loading::File;
use super::{Assets, Library, Loading};
use crate::frame::TextureData;
use crate::math::uvec2;
use kineo_pack::live::Update;
use kineo_pack::{Damaged, Group, ImageEntry, Index, Page, Part};
use std::collections::BTreeSet;
use std::rc::Rc;

/// Stands in `Index::pages` for a texture that is not a page. File 0 is never asked for.
const NO_PAGE: Page = Page { size: [1; 2], file: 0 };
const NO_IMAGE: ImageEntry =
    ImageEntry { size: [0; 2], pivot: [0.5; 2], density: 1.0, first_part: 0, part_count: 0 };

/// Which rows of the tables belong to the pack rather than to the game.
#[derive(Default)]
pub(super) struct Territory {
    /// By image.
    baked: Vec<bool>,
    /// Textures that held a page which is gone.
    free_pages: Vec<u32>,
}

impl Territory {
    pub(super) fn of(index: &Index) -> Territory {
        Territory { baked: index.images.iter().map(is_used).collect(), free_pages: Vec::new() }
    }
}

fn is_used(image: &ImageEntry) -> bool {
    image.size != NO_IMAGE.size
}

impl Assets {
    /// Takes a newer pack, and requests those of its files that loaded groups need. On an error
    /// nothing has changed.
    pub(crate) fn replace(&self, update: &Update) -> Result<(), Damaged> {
        let (index, blobs) = Index::read(&update.first_file)?;
        self.library().check(&index)?;
        let groups: BTreeSet<Group> = index.needs.iter().map(|need| Group(need.group)).collect();
        let held: Vec<Group> =
            groups.into_iter().filter(|&group| self.loading(group) != Loading::Unloaded).collect();
        self.library_mut().replace(index, blobs, update);
        held.into_iter().for_each(|group| self.load(group));
        Ok(())
    }

    /// For hosts: a tick has run, so what has [changed](Self::changed) so far is no longer news.
    #[doc(hidden)]
    pub fn settle(&self) {
        let history = &mut self.library_mut().history;
        history.seen = history.reloads;
    }
}

impl Library {
    fn check(&self, new: &Index) -> Result<(), Damaged> {
        let is_games = |row: usize| {
            self.index.images.get(row).is_some_and(is_used) && self.territory.baked.get(row) != Some(&true)
        };
        if new.file_sizes.len() < self.files.len() || new.blobs.len() < self.index.blobs.len() {
            Err(Damaged("the new assets are not for this build; start the game again"))
        } else if new.images.iter().enumerate().any(|(row, image)| is_used(image) && is_games(row)) {
            Err(Damaged("the game's own textures leave no room for new images; start it again"))
        } else {
            Ok(())
        }
    }

    fn replace(&mut self, new: Index, blobs: &[u8], update: &Update) {
        // Releasing a file would also forget the blobs that have only moved to another.
        let mut decoded = std::mem::take(&mut self.decoded);
        let history = &mut self.history;
        history.reloads += 1;
        history.retired.retain(|(old, _)| old.strong_count() > 0);
        for &blob in &update.blobs {
            let old = decoded.get_mut(blob as usize).and_then(Option::take);
            history.retired.extend(old.map(|old| (Rc::downgrade(&old), blob)));
        }
        for (revisions, changed) in
            [(&mut history.images, &update.images), (&mut history.blobs, &update.blobs)]
        {
            for &row in changed {
                revisions.resize(revisions.len().max(row as usize + 1), 0);
                revisions[row as usize] = history.reloads;
            }
        }

        let needed: BTreeSet<u32> = new.needs.iter().map(|need| need.file).collect();
        for file in (1..self.files.len() as u32).filter(|file| !needed.contains(file)) {
            let page = self.page_of(file);
            self.release(file);
            if let Some(page) = page {
                self.index.pages[page as usize] = NO_PAGE;
                self.territory.free_pages.push(page);
            }
        }
        self.files.resize_with(new.file_sizes.len(), File::default);
        self.files.iter_mut().for_each(|file| file.holders.clear());
        self.files[0].bytes = blobs.to_vec();
        self.decoded = decoded;

        self.replace_images(&new);
        (self.index.file_sizes, self.index.needs, self.index.blobs) = (new.file_sizes, new.needs, new.blobs);
    }

    fn replace_images(&mut self, new: &Index) {
        let textures: Vec<u32> = new.pages.iter().map(|&page| self.texture_for(page)).collect();
        let Index { images, parts, .. } = &mut self.index;
        let first_part = parts.len() as u32;
        parts.extend(new.parts.iter().map(|&part| Part { page: textures[part.page as usize], ..part }));
        images.resize(images.len().max(new.images.len()), NO_IMAGE);
        self.territory.baked.resize(images.len(), false);
        for (row, (image, baked)) in images.iter_mut().zip(&mut self.territory.baked).enumerate() {
            match new.images.get(row).filter(|image| is_used(image)) {
                Some(&entry) => {
                    (*image, *baked) =
                        (ImageEntry { first_part: first_part + entry.first_part, ..entry }, true)
                }
                // The game may still show a frame that was deleted.
                None if *baked => image.part_count = 0,
                None => {}
            }
        }
    }

    /// The texture that holds a page, or is to.
    fn texture_for(&mut self, page: Page) -> u32 {
        if let Some(texture) = self.page_of(page.file) {
            return texture;
        }
        let texture = self.territory.free_pages.pop().unwrap_or_else(|| {
            self.textures.push(TextureData::default());
            self.index.pages.resize(self.textures.len(), NO_PAGE);
            self.textures.len() as u32 - 1
        });
        self.index.pages[texture as usize] = page;
        self.touch(texture, None).size = uvec2(page.size[0].into(), page.size[1].into());
        texture
    }
}
