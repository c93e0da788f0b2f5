//! Bindings that the player changes, and keeping them between runs.

use super::actions::{Actions, Entry};
use super::{Binding, Controls, Device, Reader};
use crate::saves::SaveError;
use crate::{Context, misuse};
use serde::{Deserialize, Serialize};

const SLOT: &str = "kineo-bindings";

/// Only what differs from the defaults, so that a game's next version can improve the rest.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    actions: Vec<(String, Vec<Binding>)>,
}

#[derive(Default)]
pub(super) struct Keeping {
    /// Set by [`Controls::rebindable`], which alone links saves into a game.
    pub keep: Option<fn(&mut Actions, &mut Context)>,
    /// Every action has been given its saved bindings.
    pub is_applied: bool,
    saved: Option<Saved>,
    has_changed: bool,
    error: Option<SaveError>,
}

impl Controls {
    /// Lets bindings be changed, saves each change, and loads the player's as the next tick begins.
    /// The game needs an [id](crate::Config::id).
    pub fn rebindable(&self) -> &Self {
        Actions::of(&self.0).keeping.keep = Some(keep);
        self
    }

    /// The name of every action, in the order that they were added.
    pub fn names(&self) -> Vec<String> {
        Actions::of(&self.0).entries.iter().map(|entry| entry.name.clone()).collect()
    }

    /// All that the action called `name` is bound to.
    #[track_caller]
    pub fn bindings(&self, name: &str) -> Vec<Binding> {
        self.entry(name).bindings.clone()
    }

    /// Its first binding on `device`: the one that prompts show and [`rebind`](Self::rebind) replaces.
    #[track_caller]
    pub fn binding(&self, name: &str, device: Device) -> Option<Binding> {
        self.entry(name).bindings.iter().copied().find(|binding| Device::of(*binding) == device)
    }

    /// Makes `binding` the action's first on its device. An action that had it gets the replaced
    /// binding in exchange, so that one input never does two things.
    ///
    /// # Panics
    /// Without [`rebindable`](Self::rebindable).
    #[track_caller]
    pub fn rebind(&self, name: &str, binding: impl Into<Binding>) {
        let new = binding.into();
        let old = self.binding(name, Device::of(new));
        let mut actions = Actions::of(&self.0);
        let row = actions.row(name, "");
        let own_pad = actions.entries[row].declared.pad_number.filter(|_| Device::of(new) == Device::Pad);
        for (index, entry) in actions.begin_change().iter_mut().enumerate() {
            let place_of = |wanted| entry.bindings.iter().position(|bound| Some(*bound) == wanted);
            let (has_old, has_new) = (place_of(old), place_of(Some(new)));
            let is_apart = own_pad.zip(entry.declared.pad_number).is_some_and(|(own, other)| own != other);
            match (has_old, has_new) {
                (Some(old), Some(new)) if index == row => entry.bindings.swap(old, new),
                (Some(old), None) if index == row => entry.bindings[old] = new,
                _ if index == row => entry.bindings.push(new),
                (_, Some(place)) if !is_apart && old != Some(new) => {
                    match old.filter(|_| has_old.is_none()) {
                        Some(old) => entry.bindings[place] = old,
                        None => _ = entry.bindings.remove(place),
                    }
                }
                _ => {}
            }
        }
    }

    /// Gives every action its default bindings again.
    #[track_caller]
    pub fn reset_bindings(&self) {
        for entry in Actions::of(&self.0).begin_change() {
            entry.bindings = entry.declared.defaults.iter().flatten().copied().collect();
        }
    }

    /// Why the latest change was not saved, if it was not. It still holds for this run.
    pub fn save_error(&self) -> Option<SaveError> {
        Actions::of(&self.0).keeping.error.clone()
    }

    /// Copies the name of action number `row`, if there is one.
    pub(crate) fn write_name(&self, row: usize, name: &mut String) -> bool {
        Actions::of(&self.0).entries.get(row).map(|entry| name.clone_from(&entry.name)).is_some()
    }
}

impl Actions {
    #[track_caller]
    fn begin_change(&mut self) -> &mut [Entry] {
        if self.keeping.keep.is_none() {
            misuse(
                "call `cx.controls().rebindable()` in `Game::new`, or the player's bindings would be lost",
            );
        }
        self.keeping.has_changed = true;
        &mut self.entries
    }
}

fn keep(Actions { entries, keeping, .. }: &mut Actions, cx: &mut Context) {
    let saved = keeping.saved.get_or_insert_with(|| cx.saves.load_or_default(SLOT));
    let is_default = |entry: &Entry| entry.declared.defaults.iter().flatten().eq(&entry.bindings);
    if !std::mem::replace(&mut keeping.is_applied, true) {
        for entry in entries.iter_mut().filter(|entry| is_default(entry)) {
            if let Some((_, bindings)) = saved.actions.iter().find(|(name, _)| *name == entry.name) {
                entry.bindings.clone_from(bindings);
            }
        }
    }
    if std::mem::take(&mut keeping.has_changed) {
        // Actions that the game has not added yet keep what they have.
        saved.actions.retain(|(name, _)| entries.iter().all(|entry| entry.name != *name));
        let changed = entries.iter().filter(|entry| !is_default(entry));
        saved.actions.extend(changed.map(|entry| (entry.name.clone(), entry.bindings.clone())));
        keeping.error = cx.saves.store(SLOT, saved).err();
    }
}
