//! Mirrors a frame's tables in integer textures, each always bound to its own unit.

use crate::api::*;
use kineo_core::frame::{Frame, Table, UNITS};
use std::ops::Range;

/// Texels in a line of a table's texture. The vertex shader has the same number.
const WIDTH: u32 = 2048;

#[derive(Default)]
pub(crate) struct Tables {
    /// Each texture and its height.
    textures: [Option<(Texture, u32)>; Table::ALL.len()],
}

impl Tables {
    pub(crate) fn update(&mut self, gl: &Gl, frame: &Frame) {
        for (texture, table) in self.textures.iter_mut().zip(Table::ALL) {
            let (words, per_row) = (frame.tables.words(table), table.words_per_row() as u32);
            let (per_texel, internal, format) = match per_row {
                1 => (1, R32UI, RED_INTEGER),
                2 => (2, RG32UI, RG_INTEGER),
                _ => (4, RGBA32UI, RGBA_INTEGER),
            };
            let (texels, unit) = (words.len() as u32 / per_texel, TEXTURE0 + UNITS as u32 + table as u32);
            let write = |Range { mut start, mut end }: Range<u32>| {
                // Where it is several lines, a few more texels cost less than two more calls.
                if end - start > 2 * WIDTH {
                    (start, end) = (start - start % WIDTH, end.next_multiple_of(WIDTH).min(texels));
                }
                while start < end {
                    let (x, left) = (start % WIDTH, end - start);
                    let (width, height) = if x == 0 && left >= WIDTH {
                        (WIDTH, left / WIDTH)
                    } else {
                        (left.min(WIDTH - x), 1)
                    };
                    let data =
                        &words[(start * per_texel) as usize..][..(width * height * per_texel) as usize];
                    gl.write([x, start / WIDTH, width, height], format, data);
                    start += width * height;
                }
            };
            if texture.as_ref().is_some_and(|(_, height)| texels <= height * WIDTH) {
                for (number, change) in
                    frame.changes.iter().filter(|change| change.table == table).enumerate()
                {
                    if number == 0 {
                        gl.active_texture(unit);
                    }
                    write(change.rows.start * (per_row / per_texel)..change.rows.end * (per_row / per_texel));
                }
                continue;
            }
            let (larger, height) = (gl.create_texture(), texels.div_ceil(WIDTH).next_power_of_two());
            gl.active_texture(unit);
            gl.bind_texture(TEXTURE_2D, &larger);
            gl.allocate(internal, format, WIDTH, height);
            write(0..texels);
            if let Some((outgrown, _)) = texture.replace((larger, height)) {
                gl.delete_texture(&outgrown);
            }
        }
    }
}
