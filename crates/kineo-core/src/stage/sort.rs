//! A stable radix sort, the only sort in the engine.

/// Sorts pairs of numbers, again and again in the same memory.
#[derive(Default)]
pub struct Sorter {
    /// Each a key and a value.
    pub pairs: Vec<[u32; 2]>,
    spare: Vec<[u32; 2]>,
}

impl Sorter {
    /// Sorts by key. Keys already in order cost one pass, and bits that all keys share cost none.
    pub fn sort(&mut self) {
        let Some(&[first, _]) = self.pairs.first() else { return };
        let (mut varying, mut last, mut sorted) = (0, first, true);
        for &[key, _] in &self.pairs {
            varying |= key ^ first;
            sorted &= last <= key;
            last = key;
        }
        if sorted {
            return;
        }
        self.spare.resize(self.pairs.len(), [0; 2]);
        // Wide digits save passes over many keys; over few, their counting would cost more.
        let width = if self.pairs.len() > 2000 { 11 } else { 6 };
        let mask = (1 << width) - 1;
        let mut starts = [0u32; 2048];
        while varying != 0 {
            let shift = varying.trailing_zeros();
            varying &= !(mask << shift);
            let digit = |key: u32| (key >> shift & mask & 2047) as usize;
            starts[..=mask as usize].fill(0);
            self.pairs.iter().for_each(|pair| starts[digit(pair[0])] += 1);
            let mut total = 0;
            starts[..=mask as usize].iter_mut().for_each(|start| total += std::mem::replace(start, total));
            for &pair in &self.pairs {
                let start = &mut starts[digit(pair[0])];
                self.spare[*start as usize] = pair;
                *start += 1;
            }
            std::mem::swap(&mut self.pairs, &mut self.spare);
        }
    }

    /// Sorts again by another key, keeping the present order among equals.
    pub(crate) fn sort_by(&mut self, key: &dyn Fn(u32) -> u32) {
        self.pairs.iter_mut().for_each(|pair| pair[0] = key(pair[1]));
        self.sort();
    }
}

/// A key that sorts as the signed number does.
pub(crate) fn signed_key(number: i32) -> u32 {
    number as u32 ^ 1 << 31
}

/// A key that sorts as the float does.
#[inline(always)]
pub(crate) fn float_key(number: f32) -> u32 {
    // Adding zero turns -0 into 0.
    let bits = (number + 0.0).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}
