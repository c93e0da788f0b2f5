//! What is kept between runs: the settings, and the duel in progress.

use crate::Wizards;
use crate::rules::{Duel, MAX_WIZARDS, Seat};
use kineo::prelude::*;
use serde::{Deserialize, Serialize};

const SETTINGS: &str = "settings";
const DUEL: &str = "duel";
/// Time scales, from calm to swift.
const PACES: [f32; 3] = [1.0, 1.6, 3.0];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub music: f32,
    pub effects: f32,
    pub pace: usize,
    /// `None` follows the browser or the system.
    pub language: Option<String>,
    pub wizards: usize,
    pub seats: [Seat; MAX_WIZARDS],
}

impl Default for Settings {
    fn default() -> Settings {
        let mut seats = [Seat::Novice; MAX_WIZARDS];
        seats[0] = Seat::Person;
        Settings { music: 0.7, effects: 1.0, pace: 0, language: None, wizards: 2, seats }
    }
}

impl Settings {
    pub fn load(cx: &mut Context) -> Settings {
        let settings: Settings = cx.saves.load_or_default(SETTINGS);
        settings.apply(cx);
        settings
    }

    pub fn apply(&self, cx: &mut Context) {
        cx.audio.set_volume(Bus::MUSIC, self.music);
        cx.audio.set_volume(Bus::EFFECTS, self.effects);
        cx.time.scale = PACES[self.pace.min(PACES.len() - 1)];
        if let Some(tag) = &self.language {
            cx.language.set(tag);
        }
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats[..self.wizards.clamp(2, MAX_WIZARDS)]
    }
}

pub fn load_duel(cx: &mut Context) -> Option<Duel> {
    cx.saves.load_or_default(DUEL)
}

impl Wizards {
    pub(crate) fn save_settings(&mut self, cx: &mut Context) {
        self.cannot_save = cx.saves.store(SETTINGS, &self.settings).is_err();
    }

    pub(crate) fn save_duel(&mut self, cx: &mut Context) {
        self.cannot_save = cx.saves.store(DUEL, &Some(self.duel.clone())).is_err();
    }

    pub(crate) fn forget_duel(&mut self, cx: &mut Context) {
        self.cannot_save = cx.saves.remove(DUEL).is_err();
    }
}
