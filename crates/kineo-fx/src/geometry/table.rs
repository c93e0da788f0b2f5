//! Rows of words that a vertex shader fetches.

use crate::render::{Format, Gpu, GpuTexture};
use bytemuck::Pod;
use kineo_core::Filter;
use kineo_core::math::uvec2;

/// Texels in a line. `table.glsl` has the same number.
const WIDTH: u32 = 2048;

/// Declares `kineo_row` and `kineo_color`, which read a table.
pub(crate) const TABLE: &str = kineo_gl::compact!(include_str!("table.glsl"));

/// A texture of 16-byte texels, used as one long array.
#[derive(Default)]
pub(crate) struct Table {
    texture: Option<GpuTexture>,
    capacity: u32,
}

impl Table {
    /// Makes room for `texels`. Returns whether that lost what it held.
    pub(crate) fn reserve(&mut self, gpu: &mut Gpu, texels: usize) -> bool {
        let outgrown = self.texture.is_none() || texels > self.capacity as usize;
        if outgrown {
            self.capacity = (texels as u32).next_power_of_two();
            let size = uvec2(self.capacity.min(WIDTH), self.capacity.div_ceil(WIDTH));
            self.texture = Some(gpu.texture(size, Format::Words4));
        }
        outgrown
    }

    /// Writes whole texels, from texel number `start`.
    pub(crate) fn write<T: Pod>(&self, gpu: &mut Gpu, start: usize, rows: &[T]) {
        self.write_words(gpu, start as u32, bytemuck::cast_slice(rows));
    }

    fn write_words(&self, gpu: &mut Gpu, mut start: u32, mut words: &[u32]) {
        while let Some(texture) = self.texture.as_ref().filter(|_| !words.is_empty()) {
            let (x, left) = (start % WIDTH, words.len() as u32 / 4);
            let (width, height) =
                if x == 0 && left >= WIDTH { (WIDTH, left / WIDTH) } else { (left.min(WIDTH - x), 1) };
            let (written, rest) = words.split_at((width * height * 4) as usize);
            gpu.write_texture(texture, [x, start / WIDTH, width, height], written);
            (start, words) = (start + width * height, rest);
        }
    }

    pub(crate) fn bind(&self, gpu: &mut Gpu, unit: u32) {
        if let Some(texture) = &self.texture {
            gpu.bind(unit, texture, Filter::Nearest);
        }
    }
}
