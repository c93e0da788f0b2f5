//! Gives images and blobs their numbers, and keeps those numbers' meaning from one bake to the next.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap, HashSet};

/// One thing that a reader added.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Entry {
    /// The hash of the file, and of the part of it, that was being read.
    source: u64,
    content: u128,
    number: u32,
}

/// Everything of one kind that a bake added, in order.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ledger(Vec<Entry>);

/// The numbers that a bake should give. The default numbers by order of arrival.
#[derive(Clone, Default)]
pub(crate) struct Wishes {
    /// By source, and place among what that source adds.
    numbers: HashMap<(u64, usize), u32>,
    /// The first number for whatever has no wish. All wishes are below it.
    first_new: u32,
}

/// Which end of a source's entries stays put when their count changes.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    /// Frames and tiles are appended.
    First,
    /// An asset's own blob follows those that it refers to.
    Last,
}

/// Values by number. Equal values share one, unless they are wished apart.
#[derive(Clone, Default)]
pub(super) struct Table<T> {
    /// A number that is not in use has the default value.
    pub values: Vec<T>,
    pub ledger: Ledger,
    wishes: Wishes,
    contents: HashMap<u32, u128>,
    numbers: HashMap<u128, u32>,
    counts: HashMap<u64, usize>,
}

impl<T: Default> Table<T> {
    pub fn new(wishes: Wishes) -> Table<T> {
        Table { wishes, ..Table::default() }
    }

    pub fn add(&mut self, source: u64, content: u128, value: T) -> u32 {
        let count = self.counts.entry(source).or_default();
        let wish = self.wishes.numbers.get(&(source, *count));
        *count += 1;
        let wish = wish.filter(|&number| self.contents.get(number).is_none_or(|&held| held == content));
        let unused = self.wishes.first_new.max(self.values.len() as u32);
        let number = wish.or(self.numbers.get(&content)).copied().unwrap_or(unused);
        if self.contents.insert(number, content).is_none() {
            self.reserve(number + 1);
            self.values[number as usize] = value;
            self.numbers.entry(content).or_insert(number);
        }
        self.ledger.0.push(Entry { source, content, number });
        number
    }

    /// Makes sure of at least `rows` numbers.
    pub fn reserve(&mut self, rows: u32) {
        self.values.resize_with(self.values.len().max(rows as usize), T::default);
    }
}

impl Ledger {
    /// The number after its highest.
    pub fn end(&self) -> u32 {
        self.0.iter().map(|entry| entry.number + 1).max().unwrap_or(0)
    }

    /// The numbers whose content is not what it was in `earlier`.
    pub fn changed_since(&self, earlier: &Ledger) -> impl Iterator<Item = u32> {
        let before: HashSet<_> = earlier.0.iter().map(|entry| (entry.number, entry.content)).collect();
        let changed = self.0.iter().filter(move |entry| !before.contains(&(entry.number, entry.content)));
        changed.map(|entry| entry.number)
    }

    /// The numbers for a bake that adds what `next` lists: each entry gets that of the one here
    /// that it is a version of. Costs one step per entry.
    pub fn wishes_for(&self, next: &Ledger, anchor: Anchor, first_new: u32) -> Wishes {
        let before = self.by_source();
        let mut claims = Vec::new();
        for (source, new) in next.by_source() {
            let Some(old) = before.get(&source) else { continue };
            for (place, row) in pair(old, &new, anchor) {
                // Of those that shared a number and now differ, it stays with an asset that the
                // game's code may name, and then with one that has not changed.
                let rank = (new.len() > 1, old[row].content != new[place].content);
                claims.push((rank, (source, place), old[row].number, new[place].content));
            }
        }
        claims.sort_unstable();
        let mut holders = HashMap::new();
        claims.retain(|&(.., number, content)| *holders.entry(number).or_insert(content) == content);
        Wishes { numbers: claims.into_iter().map(|(_, at, number, _)| (at, number)).collect(), first_new }
    }

    /// Whether baking again with `wishes` would give no entry a better number.
    pub fn satisfies(&self, wishes: &Wishes) -> bool {
        let wished: HashSet<u32> = wishes.numbers.values().copied().collect();
        self.by_source().into_iter().all(|(source, entries)| {
            entries.iter().enumerate().all(|(place, entry)| match wishes.numbers.get(&(source, place)) {
                Some(&number) => entry.number == number,
                None => entry.number >= wishes.first_new || wished.contains(&entry.number),
            })
        })
    }

    fn by_source(&self) -> BTreeMap<u64, Vec<Entry>> {
        let mut sources = BTreeMap::<_, Vec<_>>::new();
        self.0.iter().for_each(|entry| sources.entry(entry.source).or_default().push(*entry));
        sources
    }
}

/// Pairs places in `new` with rows of `old`: what has stayed, then what has moved, then what was edited.
fn pair(old: &[Entry], new: &[Entry], anchor: Anchor) -> Vec<(usize, usize)> {
    let opposite = |place: usize| match anchor {
        Anchor::First => Some(place).filter(|&row| row < old.len()),
        Anchor::Last => (place + old.len()).checked_sub(new.len()),
    };
    let mut rows: Vec<_> = (0..new.len())
        .map(|place| opposite(place).filter(|&row| old[row].content == new[place].content))
        .collect();
    let mut taken: HashSet<usize> = rows.iter().flatten().copied().collect();

    let mut loose = HashMap::<u128, Vec<usize>>::new();
    for row in (0..old.len()).rev().filter(|row| !taken.contains(row)) {
        loose.entry(old[row].content).or_default().push(row);
    }
    for (row, entry) in rows.iter_mut().zip(new).filter(|(row, _)| row.is_none()) {
        *row = loose.get_mut(&entry.content).and_then(Vec::pop);
        taken.extend(*row);
    }
    for (place, row) in rows.iter_mut().enumerate().filter(|(_, row)| row.is_none()) {
        *row = opposite(place).filter(|&row| taken.insert(row));
    }
    rows.into_iter().enumerate().filter_map(|(place, row)| Some((place, row?))).collect()
}
