//! A hash table for the glyph cache. It never removes one entry, so it is far smaller than `HashMap`.

pub(super) type Key = [u64; 2];

pub(super) struct Table<T> {
    /// Its length is a power of two, and at most half are full.
    slots: Vec<Option<(Key, T)>>,
    len: usize,
}

impl<T: Copy> Default for Table<T> {
    fn default() -> Self {
        Table { slots: vec![None; 512], len: 0 }
    }
}

impl<T: Copy> Table<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<&T> {
        self.slots[self.place(key)].as_ref().map(|(_, value)| value)
    }

    /// `key` must be new.
    pub fn insert(&mut self, key: Key, value: T) {
        self.len += 1;
        if self.len * 2 > self.slots.len() {
            let larger = vec![None; self.slots.len() * 2];
            for (key, value) in std::mem::replace(&mut self.slots, larger).into_iter().flatten() {
                self.put(key, value);
            }
        }
        self.put(key, value);
    }

    pub fn clear(&mut self) {
        self.slots.fill(None);
        self.len = 0;
    }

    fn put(&mut self, key: Key, value: T) {
        let place = self.place(key);
        self.slots[place] = Some((key, value));
    }

    /// The slot that holds `key`, or else the free one where it belongs.
    #[inline(always)]
    fn place(&self, [first, second]: Key) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mask = self.slots.len() - 1;
        let mut place =
            ((first ^ second.wrapping_mul(ODD).rotate_left(32)).wrapping_mul(ODD) >> 36) as usize & mask;
        while self.slots[place].as_ref().is_some_and(|(key, _)| key[0] != first || key[1] != second) {
            place = (place + 1) & mask;
        }
        place
    }
}
