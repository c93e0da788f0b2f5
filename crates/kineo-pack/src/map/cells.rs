//! A sparse grid of numbers that stays packed in memory.

use super::search;
use serde::{Deserialize, Serialize};

/// No column or row is further than this from 0.
pub const MAX_CELL: i32 = 1 << 20;

const SHIFT: i32 = 5;
const SIDE: i32 = 1 << SHIFT;
const AREA: usize = (SIDE * SIDE) as usize;
/// Edits only add to a chunk's palette. At this length the unused entries are dropped.
const MAX_PALETTE: usize = 2 * AREA;

/// A rectangle of cells, from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellRange {
    /// The first column and row.
    pub min: [i32; 2],
    /// One past the last column and row.
    pub max: [i32; 2],
}

impl CellRange {
    /// Every cell that can exist.
    pub const ALL: CellRange = CellRange { min: [-MAX_CELL; 2], max: [MAX_CELL; 2] };

    /// Whether it has no cells.
    pub fn is_empty(self) -> bool {
        self.min[0] >= self.max[0] || self.min[1] >= self.max[1]
    }

    /// Whether `cell` is one of its cells.
    pub fn contains(self, cell: [i32; 2]) -> bool {
        (0..2).all(|axis| self.min[axis] <= cell[axis] && cell[axis] < self.max[axis])
    }

    /// The smallest range that holds both.
    pub fn union(self, other: CellRange) -> CellRange {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => CellRange {
                min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
                max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
            },
        }
    }

    /// The cells that are in both.
    pub fn intersection(self, other: CellRange) -> CellRange {
        CellRange {
            min: [0, 1].map(|axis| self.min[axis].max(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].min(other.max[axis])),
        }
    }
}

/// Evenly spaced cells along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The first cell.
    pub start: [i32; 2],
    /// From one to the next.
    pub step: [i32; 2],
    /// How many there are.
    pub count: i32,
}

/// A number for every cell of an unbounded grid, 0 wherever none was set.
///
/// Chunks of 32 by 32 cells each keep a palette and as few bits a cell as it needs. That is also the
/// baked form, so loading is a copy, and empty chunks cost nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cells {
    rows: Vec<ChunkRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ChunkRow {
    y: i32,
    chunks: Vec<Chunk>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Chunk {
    x: i32,
    palette: Vec<u32>,
    /// 0, 1, 2, 4, 8 or 16 bits a cell: widths that never straddle a byte also compress best.
    #[serde(with = "bytes")]
    indices: Vec<u8>,
}

impl Cells {
    /// The number in `cell`.
    pub fn get(&self, cell: [i32; 2]) -> u32 {
        self.chunk(cell).map_or(0, |chunk| chunk.get(slot(cell)))
    }

    /// Changes the number in `cell`.
    ///
    /// # Panics
    /// If `cell` is beyond [`MAX_CELL`].
    pub fn set(&mut self, cell: [i32; 2], value: u32) {
        if self.get(cell) != value {
            self.chunk_mut(cell).set(slot(cell), value);
        }
    }

    /// Sets a rectangle of cells, `width` to a row, with its top left cell at `corner`.
    ///
    /// # Panics
    /// If the rectangle reaches beyond [`MAX_CELL`].
    pub fn write(&mut self, corner: [i32; 2], width: usize, values: &[u32]) {
        let Some(height) = values.len().checked_div(width) else { return };
        let range = CellRange { min: corner, max: [corner[0] + width as i32, corner[1] + height as i32] };
        let starts = |axis: usize| (range.min[axis] & -SIDE..range.max[axis]).step_by(SIDE as usize);
        for (x, y) in starts(1).flat_map(|y| starts(0).map(move |x| (x, y))) {
            let old = self.chunk([x, y]);
            let mut cells = old.map_or([0; AREA], Chunk::unpack);
            let part = range.intersection(CellRange { min: [x, y], max: [x + SIDE, y + SIDE] });
            let length = (part.max[0] - part.min[0]) as usize;
            for row in part.min[1]..part.max[1] {
                let from = (row - corner[1]) as usize * width + (part.min[0] - corner[0]) as usize;
                cells[slot([part.min[0], row])..][..length].copy_from_slice(&values[from..][..length]);
            }
            if old.is_some() || cells != [0; AREA] {
                self.chunk_mut([x, y]).pack(&cells);
            }
        }
    }

    /// Calls `visit` for each cell of `run` that is not 0, in order. A gap of any length costs one step.
    pub fn visit(&self, run: Run, mut visit: impl FnMut([i32; 2], u32)) {
        let (mut cell, mut left) = (run.start, run.count);
        while left > 0 {
            let (chunk, stretch) = self.surroundings(cell);
            let steps_within = |axis: usize| match run.step[axis] {
                0 => left,
                step @ 1.. => (stretch.max[axis] - 1).saturating_sub(cell[axis]) / step + 1,
                step => cell[axis].saturating_sub(stretch.min[axis]) / -step + 1,
            };
            let count = left.min(steps_within(0)).min(steps_within(1)).max(1);
            let after = move |steps: i32| [cell[0] + steps * run.step[0], cell[1] + steps * run.step[1]];
            if let Some(chunk) = chunk {
                for cell in (0..count).map(after) {
                    match chunk.get(slot(cell)) {
                        0 => {}
                        value => visit(cell, value),
                    }
                }
            }
            cell = after(count);
            left -= count;
        }
    }

    /// Every cell that is not 0, a chunk at a time.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], u32)> {
        let chunks = self.rows.iter().flat_map(|row| row.chunks.iter().map(|chunk| (row.y, chunk)));
        let cells = chunks.flat_map(|(y, chunk)| {
            (0..AREA as i32).map(move |slot| {
                ([chunk.x * SIDE + slot % SIDE, y * SIDE + slot / SIDE], chunk.get(slot as usize))
            })
        });
        cells.filter(|&(_, value)| value != 0)
    }

    /// Every number that occurs, perhaps with repeats and with some that were overwritten.
    pub fn palette(&self) -> impl Iterator<Item = u32> {
        self.rows.iter().flat_map(|row| &row.chunks).flat_map(|chunk| &chunk.palette).copied()
    }

    /// Whole chunks, outside which every cell is 0. Costs a step per row of chunks.
    pub fn extent(&self) -> CellRange {
        let rows = self.rows.iter().filter_map(|row| {
            let (first, last) = (row.chunks.first()?, row.chunks.last()?);
            Some(CellRange {
                min: [first.x * SIDE, row.y * SIDE],
                max: [(last.x + 1) * SIDE, (row.y + 1) * SIDE],
            })
        });
        rows.fold(CellRange::default(), CellRange::union)
    }

    pub(super) fn is_consistent(&self) -> bool {
        let in_range = |chunk: i32| (-MAX_CELL / SIDE..MAX_CELL / SIDE).contains(&chunk);
        self.rows.iter().all(|row| {
            in_range(row.y)
                && row.chunks.iter().all(|chunk| {
                    in_range(chunk.x)
                        && chunk.palette.len() <= MAX_PALETTE
                        && chunk.indices.len() == bytes_for(chunk.palette.len())
                })
        })
    }

    fn chunk(&self, [x, y]: [i32; 2]) -> Option<&Chunk> {
        let row = &self.rows[search(&self.rows, y >> SHIFT, |row| row.y).ok()?];
        Some(&row.chunks[search(&row.chunks, x >> SHIFT, |chunk| chunk.x).ok()?])
    }

    /// The chunk that holds `cell` and its cells, or else an empty stretch round `cell`.
    fn surroundings(&self, cell: [i32; 2]) -> (Option<&Chunk>, CellRange) {
        fn find<T>(all: &[T], key: i32, key_of: impl Fn(&T) -> i32 + Copy) -> (Option<&T>, [i32; 2]) {
            match search(all, key, key_of) {
                Ok(at) => (Some(&all[at]), [key * SIDE, key * SIDE + SIDE]),
                Err(at) => {
                    let start = all[..at].last().map_or(-MAX_CELL, |before| (key_of(before) + 1) * SIDE);
                    (None, [start, all.get(at).map_or(MAX_CELL, |after| key_of(after) * SIDE)])
                }
            }
        }
        let (row, [top, bottom]) = find(&self.rows, cell[1] >> SHIFT, |row| row.y);
        let (chunk, [left, right]) =
            find(row.map_or(&[], |row| &row.chunks), cell[0] >> SHIFT, |chunk| chunk.x);
        (chunk, CellRange { min: [left, top], max: [right, bottom] })
    }

    fn chunk_mut(&mut self, cell: [i32; 2]) -> &mut Chunk {
        assert!(CellRange::ALL.contains(cell), "a cell is more than 1,048,576 cells from the map's origin");
        let [x, y] = cell.map(|coordinate| coordinate >> SHIFT);
        let row = search(&self.rows, y, |row| row.y).unwrap_or_else(|at| {
            self.rows.insert(at, ChunkRow { y, chunks: Vec::new() });
            at
        });
        let chunks = &mut self.rows[row].chunks;
        let column = search(chunks, x, |chunk| chunk.x).unwrap_or_else(|at| {
            chunks.insert(at, Chunk { x, palette: vec![0], indices: Vec::new() });
            at
        });
        &mut chunks[column]
    }
}

fn slot([x, y]: [i32; 2]) -> usize {
    ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize
}

/// The size of a chunk's indices when its palette has `length` entries.
fn bytes_for(length: usize) -> usize {
    let bits = match length {
        0..=1 => 0,
        2 => 1,
        3..=4 => 2,
        5..=16 => 4,
        17..=256 => 8,
        _ => 16,
    };
    AREA * bits / 8
}

impl Chunk {
    fn bits(&self) -> usize {
        self.indices.len() / (AREA / 8)
    }

    #[inline]
    fn index(&self, slot: usize) -> usize {
        let byte = |at: usize| usize::from(self.indices[at]);
        match self.bits() {
            0 => 0,
            16 => byte(2 * slot) | byte(2 * slot + 1) << 8,
            bits => byte(slot * bits / 8) >> (slot * bits % 8) & ((1 << bits) - 1),
        }
    }

    #[inline]
    fn set_index(&mut self, slot: usize, index: usize) {
        match self.bits() {
            0 => {}
            16 => self.indices[2 * slot..][..2].copy_from_slice(&(index as u16).to_le_bytes()),
            bits => {
                let (byte, shift) = (&mut self.indices[slot * bits / 8], slot * bits % 8);
                *byte = (usize::from(*byte) & !(((1 << bits) - 1) << shift) | index << shift) as u8;
            }
        }
    }

    #[inline]
    fn get(&self, slot: usize) -> u32 {
        self.palette.get(self.index(slot)).copied().unwrap_or(0)
    }

    fn set(&mut self, slot: usize, value: u32) {
        let known = self.palette.iter().position(|&entry| entry == value);
        let index = known.unwrap_or_else(|| {
            if self.palette.len() == MAX_PALETTE {
                self.pack(&self.unpack());
            }
            self.palette.push(value);
            if bytes_for(self.palette.len()) != self.indices.len() {
                self.store(&std::array::from_fn(|slot| self.index(slot) as u16));
            }
            self.palette.len() - 1
        });
        self.set_index(slot, index);
    }

    fn unpack(&self) -> [u32; AREA] {
        std::array::from_fn(|slot| self.get(slot))
    }

    fn pack(&mut self, cells: &[u32; AREA]) {
        const UNUSED: u16 = u16::MAX;
        // An open-addressed table of palette positions, never more than half full.
        let mut table = [UNUSED; 2 * AREA];
        let mut indices = [0; AREA];
        self.palette.clear();
        for (&value, index) in cells.iter().zip(&mut indices) {
            let mut probe = (value.wrapping_mul(0x9E37_79B9) >> 21) as usize;
            while table[probe] != UNUSED && self.palette[usize::from(table[probe])] != value {
                probe = (probe + 1) % table.len();
            }
            if table[probe] == UNUSED {
                table[probe] = self.palette.len() as u16;
                self.palette.push(value);
            }
            *index = table[probe];
        }
        self.store(&indices);
    }

    fn store(&mut self, indices: &[u16; AREA]) {
        self.indices = vec![0; bytes_for(self.palette.len())];
        for (slot, &index) in indices.iter().enumerate() {
            self.set_index(slot, index.into());
        }
    }
}

/// Copies bytes whole, where serde would visit them one by one.
mod bytes {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytes)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(<[u8]>::to_vec)
    }
}
