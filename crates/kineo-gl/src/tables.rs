//! Mirrors a frame's tables in integer textures, each always bound to its own unit.
//!
//! In a large world, the few nodes in view lie all over a table, and each that changes would take an
//! upload. Such a table is *gathered* instead: its texture has a row for each place in the order.

use crate::api::*;
use kineo_core::frame::{self, Frame, Table, UNITS};
use std::ops::Range;

/// Texels in a line of a table's texture. The vertex shader has the same number.
const WIDTH: u32 = 2048;

/// What an upload costs beyond its content, as so many words of content.
const UPLOAD: usize = 8192;
/// What gathering a row costs, likewise.
const GATHERING: usize = 16;

#[derive(Default)]
pub(crate) struct Tables {
    mirrors: [Mirror; Table::ALL.len()],
    /// A bit for each table that is gathered.
    pub(crate) gathered: u32,
    room: Vec<u32>,
}

#[derive(Default)]
struct Mirror {
    /// With its height.
    texture: Option<(Texture, u32)>,
    /// How much less the other way would have cost of late.
    regret: usize,
}

impl Tables {
    pub(crate) fn update(&mut self, gl: &Gl, frame: &Frame) {
        // Changes come in the order of their tables, and these two are the last.
        let reordered = frame.changes.last().is_some_and(|change| change.table as u8 >= Table::Pieces as u8);
        for (Mirror { texture, regret }, table) in self.mirrors.iter_mut().zip(Table::ALL) {
            let (mut words, per_row) = (frame.tables.words(table), table.words_per_row() as u32);
            let changes = || frame.changes.iter().filter(|change| change.table == table);
            let mut costs = [0; 2];
            changes().for_each(|change| costs[0] += UPLOAD + change.rows.len() * per_row as usize);
            if costs[0] > 0 || reordered {
                costs[1] = 2 * UPLOAD + GATHERING * frame.tables.order.len();
            }
            let way = (self.gathered >> table as u32 & 1) as usize;
            *regret = (*regret + costs[way]).saturating_sub(costs[1 - way]);
            // Changing back takes an upload of the whole table.
            let switches = *regret > words.len() && (table as u8) < Table::Pieces as u8;
            if switches {
                (self.gathered, *regret) = (self.gathered ^ 1 << table as u32, 0);
            }
            let gathers = self.gathered >> table as u32 & 1 != 0;
            if gathers {
                if costs[1] == 0 {
                    continue;
                }
                gather(&mut self.room, frame.tables, words, per_row as usize);
                words = &self.room;
            }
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
            if texture.as_ref().is_none_or(|(_, height)| texels > height * WIDTH) {
                let (larger, height) = (gl.create_texture(), texels.div_ceil(WIDTH).next_power_of_two());
                gl.active_texture(unit);
                gl.bind_texture(TEXTURE_2D, &larger);
                gl.allocate(internal, format, WIDTH, height);
                if let Some((outgrown, _)) = texture.replace((larger, height)) {
                    gl.delete_texture(&outgrown);
                }
            } else if costs[0] > 0 || gathers || switches {
                gl.active_texture(unit);
                if !gathers && !switches {
                    let per_row = per_row / per_texel;
                    changes()
                        .for_each(|change| write(change.rows.start * per_row..change.rows.end * per_row));
                    continue;
                }
            } else {
                continue;
            }
            write(0..texels);
        }
    }
}

/// Lists the row of each place in the order.
#[inline(never)]
fn gather(room: &mut Vec<u32>, tables: &frame::Tables, words: &[u32], per_row: usize) {
    room.resize(tables.order.len() * per_row, 0);
    // A word at a time: the shorter the loop, the more cache misses overlap.
    for word in 0..per_row {
        for (place, &item) in tables.order.iter().enumerate() {
            let row = tables.owner(item).unwrap_or(0) as usize;
            room[place * per_row + word] = *words.get(row * per_row + word).unwrap_or(&0);
        }
    }
}
