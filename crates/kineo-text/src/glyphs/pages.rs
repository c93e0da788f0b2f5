//! Fixed-size textures, filled shelf by shelf.

use kineo_core::assets::Texture;
use kineo_core::math::{UVec2, uvec2};
use kineo_core::{Filter, Painter, Patch};

const SIDE: u32 = 1024;

#[derive(Default)]
pub(super) struct Pages {
    textures: Vec<Texture>,
    shelves: Vec<Shelf>,
    /// How many of the textures hold anything.
    used: usize,
    /// The first free row of the last of those.
    top: u32,
}

struct Shelf {
    page: usize,
    /// Where its next glyph goes.
    free: UVec2,
    height: u32,
}

impl Pages {
    pub fn used(&self) -> usize {
        self.used
    }

    /// Frees all room. The texels stay, as the frame that has just been drawn still shows them.
    pub fn clear(&mut self) {
        self.shelves.clear();
        self.used = 0;
    }

    /// Drops the textures beyond the first `count`, which must be unused.
    pub fn shrink(&mut self, count: usize) {
        self.textures.truncate(count);
    }

    pub fn add(&mut self, painter: &Painter, size: UVec2, coverage: &[u8], filter: Filter) -> Option<Patch> {
        let height = size.y.next_multiple_of(size.y.next_power_of_two().max(32) / 8);
        let fits = |shelf: &Shelf| shelf.height == height && shelf.free.x + size.x <= SIDE;
        let row = self.shelves.iter().rposition(fits).unwrap_or_else(|| {
            if self.used == 0 || self.top + height > SIDE {
                (self.used, self.top) = (self.used + 1, 0);
                if self.used > self.textures.len() {
                    self.textures.push(painter.assets().blank_texture(SIDE, SIDE));
                }
            }
            self.shelves.push(Shelf { page: self.used - 1, free: uvec2(0, self.top), height });
            self.top += height;
            self.shelves.len() - 1
        });
        let shelf = &mut self.shelves[row];
        let (texture, corner) = (&self.textures[shelf.page], shelf.free);
        shelf.free.x += size.x;
        texture.write_coverage(corner, size, coverage);
        painter.patch(texture.image(), 0, Some(filter))?.0.part(corner, corner + size)
    }
}
