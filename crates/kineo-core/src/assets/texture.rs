//! Textures that a game makes from pixels.

use super::library::ROW_BITS;
use super::{Assets, Library};
use crate::frame::{Texels, TextureData, premultiply};
use crate::math::{UVec2, uvec2};
use crate::scene::Scene;
use crate::scene::storage::{NO_IMAGE, change};
use kineo_pack::{Image, ImageEntry, MAX_PAGE_SIDE, MAX_PAGES, Part};

/// The longest side of a [`Texture`].
const MAX_SIDE: u32 = 16_384;

/// An image that the game can rewrite. Dropping it frees its memory, on the GPU too, so keep it
/// for as long as anything shows its [`image`](Self::image).
#[must_use = "dropping a Texture frees it"]
pub struct Texture {
    assets: Assets,
    image: Image,
}

impl Assets {
    /// Makes a texture from red, green, blue and alpha bytes, row by row, with straight alpha.
    ///
    /// # Panics
    /// If a side is 0 or over 16,384, `rgba` has another length, or the game would have more than
    /// 4,096 textures and atlas pages.
    #[track_caller]
    pub fn texture(&self, width: u32, height: u32, rgba: &[u8]) -> Texture {
        let texture = self.blank_texture(width, height);
        texture.write(UVec2::ZERO, uvec2(width, height), rgba);
        texture
    }

    /// Makes a transparent [`texture`](Self::texture), within the same limits.
    #[track_caller]
    pub fn blank_texture(&self, width: u32, height: u32) -> Texture {
        assert!(
            (1..=MAX_SIDE).contains(&width) && (1..=MAX_SIDE).contains(&height),
            "a side of a texture is 0 or over 16,384"
        );
        let image = self.library_mut().allocate(uvec2(width, height));
        Texture { assets: self.clone(), image }
    }
}

impl Texture {
    /// What to give to a sprite.
    pub fn image(&self) -> Image {
        self.image
    }

    /// Replaces a rectangle of pixels. Only its rows are uploaded again.
    ///
    /// # Panics
    /// If the rectangle leaves the texture, or `rgba` is not four bytes for each of its pixels.
    #[track_caller]
    pub fn write(&self, corner: UVec2, size: UVec2, rgba: &[u8]) {
        self.convert(corner, size, rgba, |pixel| premultiply(u32::from_le_bytes(pixel)));
    }

    /// Like [`write`](Self::write), with white pixels that are given as one byte of opacity each.
    #[track_caller]
    pub fn write_coverage(&self, corner: UVec2, size: UVec2, coverage: &[u8]) {
        self.convert(corner, size, coverage, |[alpha]| u32::from(alpha) * 0x0101_0101);
    }

    #[track_caller]
    fn convert<const N: usize>(
        &self,
        corner: UVec2,
        size: UVec2,
        bytes: &[u8],
        to_texel: impl Fn([u8; N]) -> u32,
    ) {
        let library = &mut *self.assets.library_mut();
        let entry = library.image(self.image);
        let end = corner.saturating_add(size);
        assert!(end.cmple(entry.size.into()).all(), "the rectangle leaves the texture");
        assert!(
            bytes.len() == size.element_product() as usize * N,
            "the number of bytes does not fit the rectangle's pixels"
        );
        let pixels = bytes.as_chunks::<N>().0;
        for part in entry.first_part..entry.first_part + entry.part_count {
            let Part { page, source, offset } = library.index.parts[part as usize];
            let (origin, extent) = (UVec2::from(offset), uvec2(source[2].into(), source[3].into()));
            let (from, to) = (corner.max(origin), end.min(origin + extent));
            if from.cmpge(to).any() {
                continue;
            }
            if let Texels::Memory(texels) =
                &mut library.touch(page, Some(from.y - origin.y..to.y - origin.y)).texels
            {
                for y in from.y..to.y {
                    let given = &pixels[((y - corner.y) * size.x + from.x - corner.x) as usize..];
                    let row = &mut texels[((y - origin.y) * extent.x + from.x - origin.x) as usize..];
                    for (texel, pixel) in row[..(to.x - from.x) as usize].iter_mut().zip(given) {
                        *texel = to_texel(*pixel);
                    }
                }
            }
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        let library = &mut *self.assets.library_mut();
        let entry = library.image(self.image);
        for part in entry.first_part..entry.first_part + entry.part_count {
            library.touch(library.index.parts[part as usize].page, None).texels = Texels::Absent;
        }
        let row = self.image.0 & ((1 << ROW_BITS) - 1);
        let generation = library.generations.at(row);
        // The two highest generations stay unused: the scene keeps its own markers there.
        *generation = (*generation + 1) % ((1 << (32 - ROW_BITS)) - 2);
        library.free_images.push(row);
        library.recheck = Some(recheck_images);
    }
}

/// Makes a node that still shows a dropped texture fail now, rather than show another.
fn recheck_images(scene: &mut Scene) {
    for slot in 0..scene.nodes.slots {
        let image = scene.nodes.traits(slot).image;
        // No image has the number of a drawable, so those are all drawn again.
        if image != NO_IMAGE && scene.assets.library().find_image(Image(image)).is_none() {
            scene.nodes.change(slot, change::CONTENT);
        }
    }
}

impl Library {
    #[track_caller]
    fn allocate(&mut self, size: UVec2) -> Image {
        let columns = size.x.div_ceil(MAX_PAGE_SIDE);
        let part_count = columns * size.y.div_ceil(MAX_PAGE_SIDE);
        let fits = |&row: &u32| self.index.images[row as usize].part_count == part_count;
        let row = match self.free_images.iter().position(fits) {
            Some(free) => self.free_images.remove(free),
            None => self.add_image_row(part_count),
        };
        self.index.images[row as usize].size = size.into();
        for number in 0..part_count {
            let offset = uvec2(number % columns, number / columns) * MAX_PAGE_SIDE;
            let extent = (size - offset).min(UVec2::splat(MAX_PAGE_SIDE));
            let part = &mut self.index.parts[(self.index.images[row as usize].first_part + number) as usize];
            (part.source, part.offset) = ([0, 0, extent.x as u16, extent.y as u16], offset.into());
            let page = part.page;
            let texture = self.touch(page, None);
            (texture.size, texture.texels) =
                (extent, Texels::Memory(vec![0; extent.element_product() as usize]));
        }
        Image(row | self.generations.get(row) << ROW_BITS)
    }

    #[track_caller]
    fn add_image_row(&mut self, part_count: u32) -> u32 {
        assert!(
            self.textures.len() + part_count as usize <= MAX_PAGES,
            "a game can have at most 4,096 textures"
        );
        let first_part = self.index.parts.len() as u32;
        for _ in 0..part_count {
            self.index.parts.push(Part { page: self.textures.len() as u32, source: [0; 4], offset: [0; 2] });
            self.textures.push(TextureData::default());
        }
        self.index.images.push(ImageEntry {
            size: [0; 2],
            pivot: [0.5; 2],
            density: 1.0,
            first_part,
            part_count,
        });
        self.index.images.len() as u32 - 1
    }
}
