//! Puts boxes in an order in which neighbours are near one another and of a like size.

use super::numbers::splat;
use kineo_core::math::{Rect, Vec2};
use wide::{f32x4, i32x4};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Item {
    pub bounds: Rect,
    pub slot: u32,
    pub key: u32,
}

/// Memory for counting sorts, which are stable and so have no ties to break.
#[derive(Clone, Debug, Default)]
pub(super) struct Sorter {
    spare: Vec<Item>,
    counts: Vec<u32>,
}

impl Sorter {
    pub fn arrange(&mut self, items: &mut [Item]) {
        // A float's bits are roughly its logarithm. Each class is eight times the size of the last.
        const CLASS: u32 = 3 << 23;
        let size = |item: &Item| ((item.bounds.max - item.bounds.min).element_sum().abs() + 1e-3).to_bits();
        let sum: u64 = items.iter().map(|item| u64::from(size(item))).sum();
        let usual = (sum / items.len().max(1) as u64) as u32;
        for item in items.iter_mut() {
            item.key = size(item).saturating_sub(usual) / CLASS;
        }
        self.counts.clear();
        self.counts.reserve(4 * items.len().min(1 << 14));
        self.sort_and_refine(items, u32::MAX / CLASS + 1);
    }

    /// Orders by a grid over these items alone, so that distant ones cost no resolution.
    fn along_curve(&mut self, items: &mut [Item]) {
        let center = |item: &Item| item.bounds.min + item.bounds.max;
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for item in items.iter() {
            (low, high) = (low.min(center(item)), high.max(center(item)));
        }
        let (extent, bits) = ((high - low).max_element(), (items.len().ilog2() / 2 + 1).min(8));
        if extent > 1e-6 {
            let scale = ((1 << bits) as f32 - 0.01) / extent;
            for group in items.chunks_mut(4) {
                let (mut x, mut y) = (splat(low.x).to_array(), splat(low.y).to_array());
                for (lane, item) in group.iter().enumerate() {
                    (x[lane], y[lane]) = center(item).into();
                }
                let cells =
                    |centers, low| ((f32x4::from_array(centers) - splat(low)) * splat(scale)).trunc_int();
                let keys = hilbert(cells(x, low.x), cells(y, low.y), bits).to_array();
                for (lane, item) in group.iter_mut().enumerate() {
                    item.key = keys[lane] as u32;
                }
            }
            self.sort_and_refine(items, 1 << (2 * bits));
        }
    }

    fn sort_and_refine(&mut self, items: &mut [Item], keys: u32) {
        self.counts.clear();
        self.counts.resize(keys as usize, 0);
        self.spare.clear();
        self.spare.extend_from_slice(items);
        for item in &self.spare {
            self.counts[item.key as usize] += 1;
        }
        let mut before = 0;
        for count in &mut self.counts {
            before += std::mem::replace(count, before);
        }
        for item in &self.spare {
            let place = &mut self.counts[item.key as usize];
            items[*place as usize] = *item;
            *place += 1;
        }
        for crowd in items.chunk_by_mut(|a, b| a.key == b.key) {
            if crowd.len() > 6 {
                self.along_curve(crowd);
            }
        }
    }
}

/// Four cells' places along a Hilbert curve, which never jumps.
#[inline(always)]
fn hilbert(mut x: i32x4, mut y: i32x4, bits: u32) -> i32x4 {
    let (mut place, one) = const { (i32x4::splat(0), i32x4::splat(1)) };
    for bit in (0..bits).rev() {
        let (right, lower) = ((x >> bit) & one, (y >> bit) & one);
        place = (place << 2u32) | (right << 1u32) | (right ^ lower);
        // The two upper quarters hold the curve mirrored in a diagonal.
        let change = (x ^ y ^ -right) & (lower - one);
        (x, y) = (x ^ change, y ^ change);
    }
    place
}
