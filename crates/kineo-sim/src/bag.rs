use kineo_core::Rng;

/// Deals items at random, without the droughts and streaks of independent draws.
///
/// The bag holds as many copies of each item as its weight, and refills when it is empty. So every
/// round deals each item exactly its weight, until the item reaches its limit.
///
/// ```
/// # use kineo_sim::ShuffleBag;
/// # let mut rng = kineo_core::Rng::new(1);
/// let mut spells = ShuffleBag::new().with("wall", 5).with("bat", 3).with_limit("dragon", 1, 1);
/// let hand: Vec<_> = (0..18).filter_map(|_| spells.draw(&mut rng).copied()).collect();
/// assert_eq!(hand.iter().filter(|&&spell| spell == "dragon").count(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ShuffleBag<T> {
    entries: Vec<Entry<T>>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Entry<T> {
    item: T,
    weight: u32,
    limit: Option<u32>,
    /// Copies left in this round.
    copies: u32,
    drawn: u32,
}

impl<T> Entry<T> {
    fn in_bag(&self) -> u32 {
        if self.limit.is_some_and(|limit| self.drawn >= limit) { 0 } else { self.copies }
    }
}

impl<T> Default for ShuffleBag<T> {
    fn default() -> Self {
        ShuffleBag { entries: Vec::new() }
    }
}

impl<T> ShuffleBag<T> {
    /// An empty bag.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item that comes `weight` times in every round.
    #[must_use]
    #[track_caller]
    pub fn with(mut self, item: T, weight: u32) -> Self {
        self.add(item, weight, None);
        self
    }

    /// Adds an item that is drawn at most `limit` times until the bag is [reset](Self::reset).
    #[must_use]
    #[track_caller]
    pub fn with_limit(mut self, item: T, weight: u32, limit: u32) -> Self {
        self.add(item, weight, Some(limit));
        self
    }

    /// Adds an item, whose copies join the current round.
    ///
    /// # Panics
    /// If the weights would add up to more than `u32::MAX`.
    #[track_caller]
    pub fn add(&mut self, item: T, weight: u32, limit: Option<u32>) {
        let total = self.entries.iter().try_fold(weight, |total, entry| total.checked_add(entry.weight));
        assert!(total.is_some(), "the weights of a bag must add up to at most 4,294,967,295");
        self.entries.push(Entry { item, weight, limit, copies: weight, drawn: 0 });
    }

    /// Takes one copy out, at a step for each item. Gives `None` once no item can come any more.
    pub fn draw(&mut self, rng: &mut Rng) -> Option<&T> {
        if self.left_in_round() == 0 {
            self.entries.iter_mut().for_each(|entry| entry.copies = entry.weight);
        }
        let mut chosen = rng.below(Some(self.left_in_round()).filter(|&left| left > 0)?);
        for entry in &mut self.entries {
            if chosen < entry.in_bag() {
                (entry.copies, entry.drawn) = (entry.copies - 1, entry.drawn.saturating_add(1));
                return Some(&entry.item);
            }
            chosen -= entry.in_bag();
        }
        None
    }

    /// How many copies are in the bag before it next refills.
    pub fn left_in_round(&self) -> u32 {
        self.entries.iter().map(Entry::in_bag).fold(0, u32::saturating_add)
    }

    /// Refills the bag and forgets what was drawn, so that limits count from 0 again.
    pub fn reset(&mut self) {
        for entry in &mut self.entries {
            (entry.copies, entry.drawn) = (entry.weight, 0);
        }
    }
}

/// From items and their weights.
impl<T> FromIterator<(T, u32)> for ShuffleBag<T> {
    fn from_iter<I: IntoIterator<Item = (T, u32)>>(items: I) -> Self {
        items.into_iter().fold(Self::new(), |bag, (item, weight)| bag.with(item, weight))
    }
}
