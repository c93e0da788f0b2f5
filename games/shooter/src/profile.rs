//! What is kept between visits: the options and the high scores.

use kineo::prelude::*;
use serde::{Deserialize, Serialize};

const SLOT: &str = "profile";
const PLACES: usize = 5;

#[derive(Default, Serialize, Deserialize)]
pub struct Profile {
    pub options: Options,
    /// Names and points, the best first.
    pub high_scores: Vec<(String, u32)>,
    /// The name that was entered last.
    pub name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Options {
    pub music: f32,
    pub effects: f32,
    pub auto_fire: bool,
    pub shake: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { music: 0.6, effects: 0.7, auto_fire: false, shake: true }
    }
}

impl Options {
    pub fn set_volumes(&self, cx: &mut Context) {
        cx.audio.set_volume(Bus::MUSIC, self.music);
        cx.audio.set_volume(Bus::EFFECTS, self.effects);
    }
}

impl Profile {
    pub fn load(cx: &mut Context) -> Profile {
        let profile: Profile = cx.saves.load_or_default(SLOT);
        profile.options.set_volumes(cx);
        profile
    }

    pub fn store(&self, cx: &mut Context) -> Result<(), SaveError> {
        cx.saves.store(SLOT, self)
    }

    /// The row of the table that these points would take, if they are enough. The earlier of a tie stays ahead.
    pub fn place_for(&self, points: u32) -> Option<usize> {
        let place = self.high_scores.iter().take_while(|(_, other)| *other >= points).count();
        (points > 0 && place < PLACES).then_some(place)
    }

    /// Enters points under [`name`](Self::name), if they earn a place.
    pub fn record(&mut self, points: u32) {
        if let Some(place) = self.place_for(points) {
            let name = if self.name.is_empty() { "Moth" } else { &self.name };
            self.high_scores.insert(place, (name.into(), points));
            self.high_scores.truncate(PLACES);
        }
    }
}
