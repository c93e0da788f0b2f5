//! The broad phase: boxes packed four to a node, in a tree that is quick to build afresh.

use super::numbers::splat;
use super::order::{Item, Sorter};
use super::sweep::Sweep;
use kineo_core::math::{Rect, vec2};
use wide::f32x4;

const NONE: u32 = u32::MAX;

/// Four boxes. Lane `l` of node `n` holds item `4n + l`, or encloses that node of the level below.
#[derive(Clone, Copy, Debug)]
struct Node {
    left: [f32; 4],
    top: [f32; 4],
    right: [f32; 4],
    bottom: [f32; 4],
}

impl Node {
    const EMPTY: Node = Node { left: [1e30; 4], top: [1e30; 4], right: [-1e30; 4], bottom: [-1e30; 4] };

    #[inline(always)]
    fn get(&self, lane: usize) -> Rect {
        Rect { min: vec2(self.left[lane], self.top[lane]), max: vec2(self.right[lane], self.bottom[lane]) }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, Rect { min, max }: Rect) {
        (self.left[lane], self.top[lane], self.right[lane], self.bottom[lane]) = (min.x, min.y, max.x, max.y);
    }

    /// The node whose lanes enclose up to four others.
    #[inline(always)]
    fn over(nodes: &[Node]) -> Node {
        let node = |lane: usize| nodes.get(lane).unwrap_or(&Node::EMPTY);
        let (a, b, c, d) = (node(0), node(1), node(2), node(3));
        Node {
            left: least([a.left, b.left, c.left, d.left], 1.0),
            top: least([a.top, b.top, c.top, d.top], 1.0),
            right: least([a.right, b.right, c.right, d.right], -1.0),
            bottom: least([a.bottom, b.bottom, c.bottom, d.bottom], -1.0),
        }
    }

    /// A bit for each lane that meets `area`.
    #[inline(always)]
    fn meeting(&self, area: Rect) -> u32 {
        let across = f32x4::from_array(self.left).simd_le(splat(area.max.x))
            & splat(area.min.x).simd_le(f32x4::from_array(self.right));
        let down = f32x4::from_array(self.top).simd_le(splat(area.max.y))
            & splat(area.min.y).simd_le(f32x4::from_array(self.bottom));
        (across & down).to_bitmask()
    }

    /// A bit for each lane that is not wholly to one side of `sweep`.
    #[inline(always)]
    fn in_line_with(&self, sweep: &Sweep) -> u32 {
        let (left, top) = (f32x4::from_array(self.left), f32x4::from_array(self.top));
        let (right, bottom) = (f32x4::from_array(self.right), f32x4::from_array(self.bottom));
        let (side, Rect { min, max }) = (sweep.direction.perp(), sweep.start);
        let x = (left + right - splat(min.x + max.x)) * splat(side.x);
        let y = (top + bottom - splat(min.y + max.y)) * splat(side.y);
        let width = (right - left + splat(max.x - min.x)) * splat(side.x.abs());
        let height = (bottom - top + splat(max.y - min.y)) * splat(side.y.abs());
        (x + y).abs().simd_le(width + height + (x.abs() + y.abs()) * splat(1e-6)).to_bitmask()
    }
}

/// The least of each row, or with a `sign` of -1 the greatest.
#[inline(always)]
fn least([a, b, c, d]: [[f32; 4]; 4], sign: f32) -> [f32; 4] {
    let row = |row: [f32; 4]| f32x4::from_array(row) * splat(sign);
    let [a, b, c, d] = f32x4::transpose([row(a), row(b), row(c), row(d)]);
    (a.fast_min(b).fast_min(c.fast_min(d)) * splat(sign)).to_array()
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    /// From the leaves up. Those in use end with a level of one node.
    levels: [Vec<Node>; 16],
    height: usize,
    items: Vec<Item>,
    /// Each slot's index in `items`.
    places: Vec<u32>,
    /// Changes since it was built, each of which may have made searches slower.
    disorder: usize,
    sorter: Sorter,
}

impl Tree {
    /// The slots in it, in rising order.
    pub fn slots(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.places).filter(|(_, place)| **place != NONE).map(|(slot, _)| slot)
    }

    /// Adds a slot, or makes sure that its box encloses `bounds`.
    #[inline]
    pub fn put(&mut self, slot: u32, bounds: Rect) {
        let place = self.places.get(slot as usize).copied().unwrap_or(NONE);
        if !self.items.get(place as usize).is_some_and(|item| item.bounds.encloses(bounds)) {
            self.displace(slot, place, bounds);
        }
    }

    fn displace(&mut self, slot: u32, mut place: u32, bounds: Rect) {
        if place == NONE {
            place = self.items.len() as u32;
            self.items.push(Item { bounds, slot, key: 0 });
            self.places.resize(self.places.len().max(slot as usize + 1), NONE);
            self.places[slot as usize] = place;
        }
        self.items[place as usize].bounds = bounds;
        if self.height == 0 || self.items.len() as u64 > 1 << (2 * self.height) {
            return self.rebuild();
        }
        let mut index = place as usize;
        for (level, nodes) in self.levels[..self.height].iter_mut().enumerate() {
            if nodes.len() == index / 4 {
                nodes.push(Node::EMPTY);
            }
            let (node, lane) = (&mut nodes[index / 4], index % 4);
            if level > 0 && node.get(lane).encloses(bounds) {
                break;
            }
            node.set(lane, if level == 0 { bounds } else { node.get(lane).union(bounds) });
            self.disorder += usize::from(level == 2);
            index /= 4;
        }
        self.tidy(2);
    }

    pub fn remove(&mut self, slot: u32) {
        let Some(place) = self.places.get_mut(slot as usize).filter(|place| **place != NONE) else { return };
        let place = std::mem::replace(place, NONE) as usize;
        self.items[place].slot = NONE;
        self.levels[0][place / 4].set(place % 4, Rect::NOWHERE);
        self.disorder += 1;
        self.tidy(2);
    }

    /// Rebuilds it if more than one item in `share` has changed.
    pub fn tidy(&mut self, share: usize) {
        if self.disorder > self.items.len() / share {
            self.rebuild();
        }
    }

    /// Gives a slot a box that takes effect with the next [`rebuild`](Self::rebuild).
    #[inline(always)]
    pub fn stage(&mut self, slot: u32, bounds: Rect) {
        self.items[self.places[slot as usize] as usize].bounds = bounds;
    }

    pub fn rebuild(&mut self) {
        self.items.retain(|item| item.slot != NONE);
        self.sorter.arrange(&mut self.items);
        let leaves = &mut self.levels[0];
        leaves.clear();
        leaves.resize(self.items.len().div_ceil(4), Node::EMPTY);
        for (place, item) in self.items.iter().enumerate() {
            self.places[item.slot as usize] = place as u32;
            leaves[place / 4].set(place % 4, item.bounds);
        }
        (self.height, self.disorder) = (usize::from(!self.items.is_empty()), 0);
        while let ([.., below], [above, ..]) = self.levels.split_at_mut(self.height)
            && below.len() > 1
        {
            above.clear();
            above.extend(below.chunks(4).map(Node::over));
            self.height += 1;
        }
    }

    /// Calls `visit` for every slot whose box meets `sweep`.
    #[inline]
    pub fn search(&self, sweep: &mut Sweep, visit: &mut dyn FnMut(u32, &mut Sweep)) {
        if self.height > 0 {
            self.search_node(self.height - 1, 0, sweep, visit);
        }
    }

    fn search_node(
        &self,
        level: usize,
        index: usize,
        sweep: &mut Sweep,
        visit: &mut dyn FnMut(u32, &mut Sweep),
    ) {
        let node = &self.levels[level][index];
        let mut lanes = node.meeting(sweep.area());
        if lanes != 0 && sweep.length > 0.0 {
            lanes &= node.in_line_with(sweep);
        }
        while lanes != 0 {
            let child = 4 * index + lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            if level > 0 {
                // An area as large as `Rect::EVERYWHERE` meets even empty lanes.
                if child < self.levels[level - 1].len() {
                    self.search_node(level - 1, child, sweep, visit);
                }
            } else if let Some(item) = self.items.get(child).filter(|item| item.slot != NONE) {
                visit(item.slot, sweep);
            }
        }
    }

    /// Calls `visit` for every slot whose box meets one of `other`'s.
    pub fn near(&self, other: &Tree, visit: &mut dyn FnMut(u32)) {
        if self.height > 0 && other.height > 0 {
            self.near_node(self.height - 1, 0, other, visit);
        }
    }

    fn near_node(&self, level: usize, index: usize, other: &Tree, visit: &mut dyn FnMut(u32)) {
        for lane in 0..4 {
            let (bounds, child) = (self.levels[level][index].get(lane), 4 * index + lane);
            if !other.meets(other.height - 1, 0, &bounds) {
                continue;
            } else if level > 0 {
                self.near_node(level - 1, child, other, visit);
            } else {
                visit(self.items[child].slot);
            }
        }
    }

    fn meets(&self, level: usize, index: usize, area: &Rect) -> bool {
        let mut lanes = self.levels[level][index].meeting(*area);
        while lanes != 0
            && level > 0
            && !self.meets(level - 1, 4 * index + lanes.trailing_zeros() as usize, area)
        {
            lanes &= lanes - 1;
        }
        lanes != 0
    }

    /// Lists once each pair of slots whose boxes meet.
    pub fn pairs(&self, pairs: &mut Vec<[u32; 2]>) {
        if self.height > 0 {
            self.pairs_between(self.height - 1, 0, 0, pairs);
        }
    }

    fn pairs_between(&self, level: usize, a: usize, b: usize, pairs: &mut Vec<[u32; 2]>) {
        let (first, second) = (&self.levels[level][a], &self.levels[level][b]);
        // Bit `4i + j` stands for lane `i` of the first and lane `j` of the second.
        let mut meeting = second.meeting(first.get(0))
            | second.meeting(first.get(1)) << 4
            | second.meeting(first.get(2)) << 8
            | second.meeting(first.get(3)) << 12;
        if a == b {
            meeting &= if level == 0 { 0b0000_1000_1100_1110 } else { 0b1000_1100_1110_1111 };
        }
        while meeting != 0 {
            let bit = meeting.trailing_zeros() as usize;
            meeting &= meeting - 1;
            let (a, b) = (4 * a + bit / 4, 4 * b + bit % 4);
            if level > 0 {
                self.pairs_between(level - 1, a, b, pairs);
            } else {
                pairs.push([self.items[a].slot, self.items[b].slot]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kineo_core::Rng;

    /// The pairs of nodes that a search for pairs opens, for each item.
    fn work(boxes: impl Iterator<Item = Rect>) -> usize {
        fn opened(tree: &Tree, level: usize, a: usize, b: usize) -> usize {
            let lanes =
                (0..16).map(|bit| (4 * a + bit / 4, 4 * b + bit % 4)).filter(|(a, b)| level > 0 && a <= b);
            let lane = |index: usize| tree.levels[level][index / 4].get(index % 4);
            let meeting = lanes.filter(|&(a, b)| lane(a).overlaps(lane(b)));
            1 + meeting.map(|(a, b)| opened(tree, level - 1, a, b)).sum::<usize>()
        }
        let mut tree = Tree::default();
        (0..).zip(boxes).for_each(|(slot, bounds)| tree.put(slot, bounds));
        tree.rebuild();
        opened(&tree, tree.height - 1, 0, 0) / tree.items.len()
    }

    #[test]
    fn work_stays_linear_for_mixed_sizes_and_sparse_worlds() {
        let rng = &mut Rng::new(1);
        let mut small = |x: f32| Rect::new(x + rng.range(0.0..2000.0), rng.range(0.0..2000.0), 6.0, 6.0);
        assert!(work((0..20_000).map(|_| small(0.0))) <= 2);
        assert!(work((0..20_000).map(|index| small(if index == 0 { 1e12 } else { 0.0 }))) <= 2);
        assert!(work((0..20_000).map(|index| small((index % 7) as f32 * 1e6))) <= 2);
        let beam = |index: i32| Rect::new(0.0, index as f32 / 10.0, 2000.0, 0.5);
        assert!(work((0..20_000).map(|index| if index % 40 == 0 { beam(index) } else { small(0.0) })) <= 8);
    }
}
