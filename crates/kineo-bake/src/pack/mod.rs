//! Lays out stored images and blobs as numbered files.

mod numbers;
mod page;
mod skyline;
mod store;

pub(crate) use numbers::{Anchor, Ledger};
pub(crate) use page::Encoding;
pub use store::Framing;
pub(crate) use store::{Item, Store};

use crate::picture::Picture;
use crate::{Error, ManifestFile, Result};
use kineo_pack::{Blob, Group, ImageEntry, Index, MAX_PAGES, Need, Page, Part};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use store::Piece;
use xxhash_rust::xxh3::xxh3_128_with_seed;

/// What one asset needs, and the group that it is in.
pub(crate) struct Demand {
    pub group: Group,
    pub items: BTreeSet<Item>,
}

/// One file of the pack.
#[derive(Default)]
pub(crate) struct PackFile {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
    pub is_page: bool,
    /// The groups that need it: only [`Group::START`] if that is one of them.
    pub groups: Groups,
    /// For a page that was encoded here, the hash of its pixels.
    pub pixel_hash: Option<u128>,
}

impl PackFile {
    pub fn describe(&self, number: usize) -> ManifestFile {
        ManifestFile {
            path: format!("{number}.{}", self.extension).into(),
            extension: self.extension.to_owned(),
            bytes: self.bytes.len() as u64,
            is_page: self.is_page,
            needed_at_start: self.groups.contains(&Group::START),
        }
    }
}

pub(crate) struct Pack {
    pub files: Vec<PackFile>,
    /// Each demand's share of the bytes.
    pub shares: Vec<u64>,
}

/// Gives the PNG that an earlier bake made from the pixels with this hash.
pub(crate) type PageCache<'a> = &'a (dyn Fn(u128) -> Option<Vec<u8>> + Sync);

type Groups = BTreeSet<Group>;

/// Things that exactly the same groups need share files, so a group loads nothing that it doesn't
/// use, and nothing is stored twice.
pub(crate) fn pack(store: Store, demands: &[Demand], cache: PageCache) -> Result<Pack> {
    pack_with(store, demands, cache, Encoding::Small)
}

/// Like [`pack`], with a choice of how new pages are encoded.
pub(crate) fn pack_with(
    store: Store,
    demands: &[Demand],
    cache: PageCache,
    encoding: Encoding,
) -> Result<Pack> {
    let mut piece_users = vec![Vec::new(); store.pieces.values.len()];
    let mut blob_users = vec![Vec::new(); store.blobs.values.len()];
    for (user, demand) in demands.iter().enumerate() {
        for &item in &demand.items {
            match item {
                Item::Blob(blob) => blob_users[blob as usize].push(user),
                Item::Image(image) => {
                    let parts = &store.images.values[image as usize].parts;
                    parts.iter().for_each(|&(piece, _)| piece_users[piece as usize].push(user));
                }
            }
        }
    }
    let first = PackFile { extension: "bin", groups: [Group::START].into(), ..PackFile::default() };
    let mut packer =
        Packer { demands, files: vec![first], index: Index::default(), shares: vec![0.0; demands.len()] };
    let placed = packer.add_pages(&store.pieces.values, &piece_users, cache, encoding)?;
    for image in &store.images.values {
        let Framing { size, pivot, density, .. } = image.framing;
        let (first_part, part_count) = (packer.index.parts.len() as u32, image.parts.len() as u32);
        packer.index.images.push(ImageEntry { size, pivot, density, first_part, part_count });
        packer
            .index
            .parts
            .extend(image.parts.iter().map(|&(piece, offset)| Part { offset, ..placed[&(piece as usize)] }));
    }
    packer.add_blobs(store.blobs.values, &blob_users);
    packer.finish()
}

struct Packer<'a> {
    demands: &'a [Demand],
    files: Vec<PackFile>,
    index: Index,
    shares: Vec<f64>,
}

impl Packer<'_> {
    fn groups(&self, users: &[usize]) -> Groups {
        let groups: Groups = users.iter().map(|&user| self.demands[user].group).collect();
        if groups.is_empty() || groups.contains(&Group::START) { [Group::START].into() } else { groups }
    }

    fn charge(&mut self, users: &[usize], bytes: f64) {
        users.iter().for_each(|&user| self.shares[user] += bytes / users.len() as f64);
    }

    fn add_file(&mut self, file: PackFile) -> u32 {
        self.files.push(file);
        self.files.len() as u32 - 1
    }

    fn add_page(&mut self, size: [u32; 2], file: PackFile) -> u32 {
        let file = self.add_file(PackFile { is_page: true, ..file });
        self.index.pages.push(Page { size: size.map(|side| side as u16), file });
        self.index.pages.len() as u32 - 1
    }

    /// Returns where each piece went.
    fn add_pages(
        &mut self,
        pieces: &[Piece],
        users: &[Vec<usize>],
        cache: PageCache,
        encoding: Encoding,
    ) -> Result<HashMap<usize, Part>> {
        let part = |page, [x, y]: [u32; 2], [width, height]: [u32; 2]| Part {
            page,
            source: [x, y, width, height].map(|value| value as u16),
            offset: [0, 0],
        };
        let mut placed = HashMap::new();
        let mut loose = BTreeMap::<Groups, Vec<(usize, &Picture)>>::new();
        for (number, piece) in pieces.iter().enumerate() {
            let groups = self.groups(&users[number]);
            match piece {
                Piece::Pixels(picture) => loose.entry(groups).or_default().push((number, picture)),
                Piece::Encoded { size, extension, bytes } => {
                    self.charge(&users[number], bytes.len() as f64);
                    let file = PackFile { bytes: bytes.clone(), extension, groups, ..PackFile::default() };
                    placed.insert(number, part(self.add_page(*size, file), [0, 0], *size));
                }
            }
        }

        let mut layouts = Vec::new();
        for (groups, pieces) in &loose {
            let sizes: Vec<_> = pieces.iter().map(|(_, picture)| [picture.width, picture.height]).collect();
            layouts.extend(skyline::pack(&sizes).into_iter().map(|layout| (groups, pieces, layout)));
        }
        if self.index.pages.len() + layouts.len() > MAX_PAGES {
            return Err(Error::new(format!("the images need more than the limit of {MAX_PAGES} pages"))
                .help("use fewer groups or fewer large images"));
        }
        let encoded = in_parallel(&layouts, |(_, pieces, layout)| {
            let places: Vec<_> =
                layout.places.iter().map(|&(piece, place)| (pieces[piece].1, place)).collect();
            let page = page::compose(layout.size, &places);
            let hash = xxh3_128_with_seed(page.pixels.as_flattened(), page.width.into());
            (hash, cache(hash).unwrap_or_else(|| page::encode(&page, encoding)))
        });

        for ((groups, pieces, layout), (hash, bytes)) in layouts.into_iter().zip(encoded) {
            let area: u64 = layout.places.iter().map(|&(piece, _)| pieces[piece].1.bounds().area()).sum();
            let bytes_per_pixel = bytes.len() as f64 / area as f64;
            let file = PackFile {
                bytes,
                extension: "png",
                groups: groups.clone(),
                pixel_hash: Some(hash),
                is_page: true,
            };
            let page = self.add_page(layout.size, file);
            for (piece, place) in layout.places {
                let (number, picture) = pieces[piece];
                self.charge(&users[number], bytes_per_pixel * picture.bounds().area() as f64);
                placed.insert(number, part(page, place, [picture.width, picture.height]));
            }
        }
        Ok(placed)
    }

    fn add_blobs(&mut self, blobs: Vec<store::StoredBlob>, users: &[Vec<usize>]) {
        let mut runs = BTreeMap::from([(Groups::from([Group::START]), 0)]);
        for (blob, users) in blobs.into_iter().zip(users) {
            self.charge(users, blob.bytes.len() as f64);
            let groups = match blob.extension {
                Some(extension) if extension.starts_with(kineo_pack::sound::STREAM_PREFIX) => {
                    [kineo_pack::sound::stream_group(self.index.blobs.len() as u32)].into()
                }
                _ => self.groups(users),
            };
            let empty = PackFile {
                extension: blob.extension.unwrap_or("bin"),
                groups: groups.clone(),
                ..PackFile::default()
            };
            let file = match blob.extension {
                Some(_) => self.add_file(empty),
                None => *runs.entry(groups).or_insert_with(|| self.add_file(empty)),
            };
            let bytes = &mut self.files[file as usize].bytes;
            self.index.blobs.push(Blob { file, offset: bytes.len() as u32, length: blob.bytes.len() as u32 });
            bytes.extend(blob.bytes);
        }
    }

    fn finish(mut self) -> Result<Pack> {
        for (number, file) in self.files.iter().enumerate() {
            let too_large =
                |_| Error::new("one group's assets pass the limit of 4 GiB").help("use more groups");
            self.index.file_sizes.push(file.bytes.len().try_into().map_err(too_large)?);
            let needs = file.groups.iter().map(|group| Need { group: group.0, file: number as u32 });
            self.index.needs.extend(needs.filter(|need| need.file != 0));
        }
        self.files[0].bytes.splice(..0, self.index.write());
        Ok(Pack { files: self.files, shares: self.shares.iter().map(|share| share.round() as u64).collect() })
    }
}

/// Maps `jobs` on every core. The results keep their order.
fn in_parallel<T: Sync, R: Send + Sync>(jobs: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let results: Vec<OnceLock<R>> = jobs.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let run = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for job in taken.take_while(|&job| job < jobs.len()) {
            results[job].get_or_init(|| work(&jobs[job]));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..std::thread::available_parallelism().map_or(1, usize::from).min(jobs.len()) {
            scope.spawn(run);
        }
        run();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
