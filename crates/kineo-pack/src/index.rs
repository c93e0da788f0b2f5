//! The tables at the start of file 0.

use crate::{Damaged, MAX_PAGE_SIDE, MAX_PAGES};
use bytemuck::{Pod, Zeroable};

const MAGIC: [u8; 4] = *b"KNO1";
const TABLES: usize = 6;

/// An atlas page: a PNG, JPEG or WebP file with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Page {
    /// Width and height, each from 1 to [`MAX_PAGE_SIDE`].
    pub size: [u16; 2],
    /// The file that holds it.
    pub file: u32,
}

/// What an [`Image`](crate::Image) refers to.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ImageEntry {
    /// Width and height in texels, before trimming.
    pub size: [u32; 2],
    /// The default anchor, as fractions of `size`: the centre unless the atlas names a pivot.
    pub pivot: [f32; 2],
    /// Texels to one world unit: 2 for an atlas exported at double scale.
    pub density: f32,
    /// Its first row of [`Index::parts`].
    pub first_part: u32,
    /// None for a blank image, several for one that is larger than a page.
    pub part_count: u32,
}

/// An upright rectangle of a page, and its place in an image.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Part {
    /// A row of [`Index::pages`].
    pub page: u32,
    /// Left, top, width and height on the page.
    pub source: [u16; 4],
    /// From the untrimmed image's top left corner, in texels.
    pub offset: [u32; 2],
}

/// Where an asset that is not an image lies.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Blob {
    /// The file that holds it.
    pub file: u32,
    /// Its first byte. In file 0 this counts from the end of the index.
    pub offset: u32,
    /// Its length in bytes.
    pub length: u32,
}

/// Says that a group is loaded only once a file is.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Need {
    /// The number in a [`Group`](crate::Group).
    pub group: u32,
    /// Never 0, which is always loaded.
    pub file: u32,
}

/// What a bake produced and where it lies.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Index {
    /// The length of each file in bytes. The entry for file 0 leaves out the index itself.
    pub file_sizes: Vec<u32>,
    /// The files of each group.
    pub needs: Vec<Need>,
    /// Atlas pages.
    pub pages: Vec<Page>,
    /// Images.
    pub images: Vec<ImageEntry>,
    /// The pieces of the images.
    pub parts: Vec<Part>,
    /// Other assets.
    pub blobs: Vec<Blob>,
}

impl Index {
    /// The bytes that start file 0, little-endian like every supported target.
    pub fn write(&self) -> Vec<u8> {
        let tables: [&[u8]; TABLES] = [
            bytemuck::cast_slice(&self.file_sizes),
            bytemuck::cast_slice(&self.needs),
            bytemuck::cast_slice(&self.pages),
            bytemuck::cast_slice(&self.images),
            bytemuck::cast_slice(&self.parts),
            bytemuck::cast_slice(&self.blobs),
        ];
        let mut bytes = MAGIC.to_vec();
        for table in tables {
            bytes.extend((table.len() as u32).to_le_bytes());
            bytes.extend(table);
        }
        bytes
    }

    /// Splits file 0 into its index and its blobs. Every reference in the result is in range.
    pub fn read(file: &[u8]) -> Result<(Index, &[u8]), Damaged> {
        let mut rest = file.strip_prefix(&MAGIC).ok_or(Damaged("the asset pack is not from this build"))?;
        let mut tables: [&[u8]; TABLES] = [&[]; TABLES];
        for table in &mut tables {
            (*table, rest) = rest
                .split_first_chunk()
                .and_then(|(length, body)| body.split_at_checked(u32::from_le_bytes(*length) as usize))
                .ok_or(Damaged("the asset pack is cut off"))?;
        }
        let index = Index {
            file_sizes: rows(tables[0]),
            needs: rows(tables[1]),
            pages: rows(tables[2]),
            images: rows(tables[3]),
            parts: rows(tables[4]),
            blobs: rows(tables[5]),
        };
        if index.file_sizes.first() == Some(&(rest.len() as u32)) && index.is_consistent() {
            Ok((index, rest))
        } else {
            Err(Damaged("the asset pack is damaged or cut off"))
        }
    }

    fn is_consistent(&self) -> bool {
        let fits = |start: u32, length: u32, end: u32| start <= end && length <= end - start;
        let is_file = |file: u32| file != 0 && (file as usize) < self.file_sizes.len();
        let is_side = |side: u16| side != 0 && u32::from(side) <= MAX_PAGE_SIDE;
        self.pages.len() <= MAX_PAGES
            && self.needs.iter().all(|need| is_file(need.file))
            && self
                .pages
                .iter()
                .all(|page| is_file(page.file) && is_side(page.size[0]) && is_side(page.size[1]))
            && self.images.iter().all(|image| {
                image.density > 0.0 && fits(image.first_part, image.part_count, self.parts.len() as u32)
            })
            && self.parts.iter().all(|&Part { page, source: [x, y, width, height], .. }| {
                self.pages.get(page as usize).is_some_and(|page| {
                    (is_side(width) && fits(x.into(), width.into(), page.size[0].into()))
                        && (is_side(height) && fits(y.into(), height.into(), page.size[1].into()))
                })
            })
            && self.blobs.iter().all(|blob| {
                self.file_sizes
                    .get(blob.file as usize)
                    .is_some_and(|&size| fits(blob.offset, blob.length, size))
            })
    }
}

fn rows<T: Pod>(table: &[u8]) -> Vec<T> {
    table.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
}
