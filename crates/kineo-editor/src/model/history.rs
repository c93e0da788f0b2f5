//! Undo and redo.

use super::Map;
use std::collections::VecDeque;

/// The oldest steps beyond this many are forgotten.
const STEPS: usize = 1000;

/// A map, and the versions of it before and after each step.
pub struct History {
    map: Map,
    /// Each step's name, and the map on its far side.
    past: VecDeque<(String, Map)>,
    future: Vec<(String, Map)>,
    /// Whether the newest step takes in more edits of its name.
    is_open: bool,
}

impl History {
    /// A history with no steps.
    pub fn new(map: Map) -> History {
        History { map, past: VecDeque::new(), future: Vec::new(), is_open: false }
    }

    /// The map as it is now.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Makes `map` the present, unless it is no different. Until [`seal`](History::seal), edits of
    /// one name are one step.
    pub fn record(&mut self, name: &str, map: Map) {
        if map == self.map {
            return;
        }
        let before = std::mem::replace(&mut self.map, map);
        if !(self.is_open && self.next_undo() == Some(name)) {
            self.past.push_back((name.to_owned(), before));
        }
        if self.past.len() > STEPS {
            self.past.pop_front();
        }
        self.future.clear();
        self.is_open = true;
    }

    /// Ends the step that is being made.
    pub fn seal(&mut self) {
        self.is_open = false;
    }

    /// Takes back the step that is being made, if any, with no way to redo it.
    pub fn abandon(&mut self) {
        if self.is_open {
            self.undo();
            self.future.clear();
        }
    }

    /// Takes back the newest step. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.seal();
        let Some((name, map)) = self.past.pop_back() else { return false };
        self.future.push((name, std::mem::replace(&mut self.map, map)));
        true
    }

    /// Makes again the step that was last undone. False if there is none.
    pub fn redo(&mut self) -> bool {
        self.seal();
        let Some((name, map)) = self.future.pop() else { return false };
        self.past.push_back((name, std::mem::replace(&mut self.map, map)));
        true
    }

    /// The name of the step that [`undo`](History::undo) would take back.
    pub fn next_undo(&self) -> Option<&str> {
        self.past.back().map(|(name, _)| name.as_str())
    }

    /// The name of the step that [`redo`](History::redo) would make.
    pub fn next_redo(&self) -> Option<&str> {
        self.future.last().map(|(name, _)| name.as_str())
    }
}
