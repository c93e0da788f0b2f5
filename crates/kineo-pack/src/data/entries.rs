//! A table whose keys the game does not know beforehand.

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use std::fmt;

/// The keys and values of a table, in the file's order. It makes a smaller game than a map does.
#[derive(Clone, Debug, PartialEq)]
pub struct Entries<T>(pub Vec<(String, T)>);

impl<'a, T: Deserialize<'a>> Deserialize<'a> for Entries<T> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'a, T: Deserialize<'a>> Visitor<'a> for Entries<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut table: A) -> Result<Self, A::Error> {
        while let Some(entry) = table.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
