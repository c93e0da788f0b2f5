//! Which files are wanted, on their way or here. Hosts do the fetching.

use super::{Assets, Library};
use crate::frame::Texels;
use kineo_pack::Group;

#[derive(Default)]
pub(super) struct File {
    pub(super) state: FileState,
    pub(super) received: u32,
    pub(super) bytes: Vec<u8>,
    /// The groups that hold it loaded.
    pub(super) holders: Vec<u32>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum FileState {
    #[default]
    Absent,
    Requested,
    Loaded,
    Failed,
}

/// How far a group has come.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Loading {
    /// It was never asked for, or was unloaded.
    Unloaded,
    /// This share of its bytes has arrived, from 0 to 1.
    Progress(f32),
    /// All of it can be used.
    Ready,
    /// A file did not arrive, after several tries. Loading the group again tries once more.
    Failed,
}

/// What the core asks of a host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Fetch this file, and [deliver](Assets::deliver) its bytes.
    Bytes(u32),
    /// Fetch and decode this file, and deliver it as a page.
    Page(u32),
    /// Forget whatever is kept of this file.
    Release(u32),
}

/// A host's answer to a [`Request`].
#[derive(Debug)]
pub enum Delivery {
    /// This many bytes have arrived so far.
    Progress(u32),
    /// The whole file.
    Bytes(Vec<u8>),
    /// The decoded page.
    Page(Texels),
    /// The host has given up, and has logged why.
    Failed,
}

impl Assets {
    /// Starts loading a group in the background, or tries again one that failed.
    pub fn load(&self, group: Group) {
        let library = &mut *self.library_mut();
        for row in 0..library.index.needs.len() {
            let need = library.index.needs[row];
            if need.group == group.0 {
                let file = &mut library.files[need.file as usize];
                if !file.holders.contains(&group.0) {
                    file.holders.push(group.0);
                }
                if file.state == FileState::Failed {
                    file.state = FileState::Absent;
                }
                library.request(need.file);
            }
        }
    }

    /// How far a group has come.
    pub fn loading(&self, group: Group) -> Loading {
        let live = self.loading_now(group);
        match crate::outside::value(("group", group.0), live) {
            // A replay cannot make files be here.
            Loading::Ready => live,
            recorded => recorded,
        }
    }

    /// For replays: whether any file is on its way.
    #[doc(hidden)]
    pub fn is_fetching(&self) -> bool {
        self.library().files.iter().any(|file| file.state == FileState::Requested)
    }

    fn loading_now(&self, group: Group) -> Loading {
        let library = self.library();
        let (mut received, mut total, mut ready) = (0.0, 0.0, true);
        for need in library.index.needs.iter().filter(|need| need.group == group.0) {
            let file = &library.files[need.file as usize];
            if !file.holders.contains(&group.0) {
                return Loading::Unloaded;
            } else if file.state == FileState::Failed {
                return Loading::Failed;
            }
            let size = library.index.file_sizes[need.file as usize];
            ready &= file.state == FileState::Loaded;
            received += file.received.min(size) as f32;
            total += size as f32;
        }
        if ready { Loading::Ready } else { Loading::Progress(received / total.max(1.0)) }
    }

    /// Frees the memory and textures of a group, except those that a loaded group shares.
    pub fn unload(&self, group: Group) {
        let library = &mut *self.library_mut();
        for row in 0..library.index.needs.len() {
            let need = library.index.needs[row];
            let file = &mut library.files[need.file as usize];
            if need.group == group.0 {
                file.holders.retain(|&holder| holder != group.0);
                if file.holders.is_empty() {
                    library.release(need.file);
                }
            }
        }
    }

    /// For hosts: the oldest request that has not been taken.
    pub fn next_request(&self) -> Option<Request> {
        self.library_mut().requests.pop_front()
    }

    /// For hosts: hands over again each page that the host keeps, for a renderer that is new.
    pub fn replace_host_pages(&self, page: impl Fn(u32) -> Texels) {
        for texture in &mut self.library_mut().textures {
            if let Texels::Host(file) = texture.texels {
                texture.texels = page(file);
            }
        }
    }

    /// For hosts: answers a request. Content of the wrong size counts as a failure, and gives false.
    pub fn deliver(&self, file: u32, delivery: Delivery) -> bool {
        let library = &mut *self.library_mut();
        let page = library.page_of(file);
        let Some(entry) =
            library.files.get_mut(file as usize).filter(|entry| entry.state == FileState::Requested)
        else {
            return true;
        };
        let size = library.index.file_sizes[file as usize];
        (entry.state, entry.received) = (FileState::Loaded, size);
        match (delivery, page) {
            (Delivery::Progress(received), _) => {
                (entry.state, entry.received) = (FileState::Requested, received)
            }
            (Delivery::Bytes(bytes), None) if bytes.len() == size as usize => entry.bytes = bytes,
            (Delivery::Page(texels), Some(page))
                if !matches!(&texels, Texels::Memory(pixels)
                    if pixels.len() != library.textures[page as usize].size.element_product() as usize) =>
            {
                library.touch(page, None).texels = texels;
            }
            _ => {
                entry.state = FileState::Failed;
                return false;
            }
        }
        true
    }
}

impl Library {
    pub(super) fn page_of(&self, file: u32) -> Option<u32> {
        self.index.pages.iter().position(|page| page.file == file).map(|page| page as u32)
    }

    fn request(&mut self, file: u32) {
        let entry = &mut self.files[file as usize];
        if entry.state == FileState::Absent {
            (entry.state, entry.received) = (FileState::Requested, 0);
            self.requests.push_back(if self.page_of(file).is_some() {
                Request::Page(file)
            } else {
                Request::Bytes(file)
            });
        }
    }

    /// Fetches a page that is being drawn though its group is not loaded.
    pub(crate) fn request_texture(&mut self, texture: u32) {
        if let Some(page) = self.index.pages.get(texture as usize) {
            self.request(page.file);
        }
    }

    pub(super) fn release(&mut self, file: u32) {
        if std::mem::take(&mut self.files[file as usize]).state == FileState::Absent {
            return;
        }
        self.requests.push_back(Request::Release(file));
        if let Some(page) = self.page_of(file) {
            self.touch(page, None).texels = Texels::Absent;
        }
        for blob in 0..self.index.blobs.len() {
            if self.index.blobs[blob].file == file {
                *self.decoded(blob as u32) = None;
            }
        }
    }
}
