//! Small containers indexed by a node's slot.

/// Stands for "no slot".
pub(crate) const NONE: u32 = u32::MAX;

/// A value per slot that takes no memory past the last slot that was written.
pub(crate) struct Column<T> {
    values: Vec<T>,
    default: T,
}

impl<T: Copy> Column<T> {
    pub(crate) const fn new(default: T) -> Self {
        Column { values: Vec::new(), default }
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: u32) -> T {
        *self.values.get(slot as usize).unwrap_or(&self.default)
    }

    #[inline(always)]
    pub(crate) fn at(&mut self, slot: u32) -> &mut T {
        if slot as usize >= self.values.len() {
            self.grow(slot);
        }
        &mut self.values[slot as usize]
    }

    #[inline]
    pub(crate) fn reset(&mut self, slot: u32) {
        if let Some(value) = self.values.get_mut(slot as usize) {
            *value = self.default;
        }
    }

    #[cold]
    fn grow(&mut self, slot: u32) {
        self.values.resize((slot | 63) as usize + 1, self.default);
    }
}

/// Values for a few of the slots, kept side by side.
pub(crate) struct SparseSet<T> {
    rows: Column<u32>,
    pub(crate) entries: Vec<(u32, T)>,
}

impl<T> SparseSet<T> {
    pub(crate) const fn new() -> Self {
        SparseSet { rows: Column::new(NONE), entries: Vec::new() }
    }

    #[inline]
    pub(crate) fn get(&self, slot: u32) -> Option<&T> {
        self.entries.get(self.rows.get(slot) as usize).map(|entry| &entry.1)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, slot: u32) -> Option<&mut T> {
        self.entries.get_mut(self.rows.get(slot) as usize).map(|entry| &mut entry.1)
    }

    pub(crate) fn insert(&mut self, slot: u32, value: T) {
        if let Some(existing) = self.get_mut(slot) {
            *existing = value;
        } else {
            *self.rows.at(slot) = self.entries.len() as u32;
            self.entries.push((slot, value));
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: u32) -> Option<T> {
        let row = self.rows.get(slot);
        let last = self.entries.last().filter(|_| row != NONE)?.0;
        *self.rows.at(last) = row;
        self.rows.reset(slot);
        // `swap_remove` would bring the formatting of numbers with it.
        let end = self.entries.len() - 1;
        self.entries.swap(row as usize, end);
        self.entries.pop().map(|entry| entry.1)
    }
}

/// The positions of the set bits of a word, lowest first.
pub(crate) struct Ones(pub(crate) u64);

impl Iterator for Ones {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let word = self.0;
        self.0 &= word.wrapping_sub(1);
        (word != 0).then(|| word.trailing_zeros())
    }
}

/// The bit of `slot` in the word of its block.
#[inline(always)]
pub(crate) const fn bit(slot: u32) -> u64 {
    1 << (slot & 63)
}

/// The block of 64 that holds `slot`.
#[inline(always)]
pub(crate) const fn block_of(slot: u32) -> usize {
    (slot >> 6) as usize
}

/// The place of `slot` in its block.
#[inline(always)]
pub(crate) const fn lane(slot: u32) -> usize {
    (slot & 63) as usize
}

#[inline(always)]
pub(crate) fn set_bit(word: &mut u64, slot: u32, on: bool) {
    *word = (*word & !bit(slot)) | (u64::from(on) << (slot & 63));
}
