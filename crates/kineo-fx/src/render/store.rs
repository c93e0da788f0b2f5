//! What effects keep in a renderer. It goes with a lost context, and is then made again.

use std::any::{Any, TypeId};
use std::rc::{Rc, Weak};

/// Names something that is kept in a renderer, for as long as any clone of the key lives.
#[derive(Clone, Debug, Default)]
pub struct Key(Rc<()>);

/// The type, and the address of the key, which the entry's own weak reference keeps from being reused.
type Name = (usize, TypeId);
type Entry = (Name, Option<Weak<()>>, Rc<dyn Any>);

/// Gives a renderer the methods that reach its `kept.store`.
macro_rules! keeps_values {
    () => {
        /// The renderer's one value of a type, which `make` gives on first use and after a lost context.
        pub fn shared<T: Any>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Rc<T> {
            self.keep(None, make)
        }

        /// Like [`shared`](Self::shared), with a value for each key.
        pub fn cached<T: Any>(&mut self, key: &Key, make: impl FnOnce(&mut Self) -> T) -> Rc<T> {
            self.keep(Some(key), make)
        }

        fn keep<T: Any>(&mut self, key: Option<&Key>, make: impl FnOnce(&mut Self) -> T) -> Rc<T> {
            self.kept.store.get(key).unwrap_or_else(|| {
                let value = make(self);
                self.kept.store.insert(key, value)
            })
        }

        /// Counts frames.
        pub(crate) fn frame_number(&self) -> u32 {
            self.plan.stamp
        }
    };
}
pub(super) use keeps_values;

#[derive(Default)]
pub(super) struct Store {
    /// In order of name.
    entries: Vec<Entry>,
}

impl Store {
    fn place(&self, key: Option<&Key>, kind: TypeId) -> (Name, Result<usize, usize>) {
        let name = (key.map_or(0, |key| Rc::as_ptr(&key.0) as usize), kind);
        (name, self.entries.binary_search_by(|entry| entry.0.cmp(&name)))
    }

    pub(super) fn get<T: Any>(&self, key: Option<&Key>) -> Option<Rc<T>> {
        self.entries[self.place(key, TypeId::of::<T>()).1.ok()?].2.clone().downcast().ok()
    }

    pub(super) fn insert<T: Any>(&mut self, key: Option<&Key>, value: T) -> Rc<T> {
        let value = Rc::new(value);
        self.insert_any(key, TypeId::of::<T>(), value.clone());
        value
    }

    fn insert_any(&mut self, key: Option<&Key>, kind: TypeId, value: Rc<dyn Any>) {
        if let (name, Err(place)) = self.place(key, kind) {
            self.entries.insert(place, (name, key.map(|key| Rc::downgrade(&key.0)), value));
        }
    }

    /// Drops what belonged to keys that are gone.
    pub(super) fn sweep(&mut self) {
        self.entries.retain(|entry| entry.1.as_ref().is_none_or(|key| key.strong_count() > 0));
    }
}

/// Pictures to work in. One that a whole frame leaves unused is freed.
pub(super) struct Spares<T> {
    used: Vec<T>,
    unused: Vec<T>,
}

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Spares { used: Vec::new(), unused: Vec::new() }
    }
}

impl<T> Spares<T> {
    pub(super) fn take(&mut self, fits: impl Fn(&T) -> bool) -> Option<T> {
        [&mut self.used, &mut self.unused]
            .into_iter()
            .find_map(|list| Some(list.swap_remove(list.iter().position(&fits)?)))
    }

    pub(super) fn give(&mut self, spare: T) {
        self.used.push(spare);
    }

    pub(super) fn end_frame(&mut self) {
        self.unused.clear();
        std::mem::swap(&mut self.used, &mut self.unused);
    }
}
