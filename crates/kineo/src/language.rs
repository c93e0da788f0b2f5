//! The player's language, and messages in it.

pub use kineo_text::language::{Phrase, Value};

use crate::assets::{Assets, RELOADS};
use crate::services::{Phase, Service, Services};
use crate::{Config, Context, Message, Translations};
use kineo_text::Text;
use kineo_text::language::Preference;
use std::any::Any;
use std::cell::RefCell;

/// Messages in the player's language: `cx.language`.
///
/// It starts with the languages of the player's browser or system, or with the launch option
/// `language`. Under a [`Harness`](crate::Harness) it starts with none, which gives the default
/// language. A clone shares it, so a game can keep one for `Game::draw`.
pub struct Language {
    services: Services,
    assets: Assets,
    /// False in a test.
    #[cfg(not(target_arch = "wasm32"))]
    has_player: bool,
}

#[derive(Default)]
struct State {
    is_detected: bool,
    preference: Preference,
    /// The scene's text has yet to follow a switch.
    is_switched: bool,
    is_switched_in_this_tick: bool,
    was_switched_in_last_tick: bool,
    reloads: u32,
}

impl Language {
    pub(crate) fn new(services: &Services, _config: &Config, assets: &Assets) -> Language {
        Language {
            services: services.clone(),
            assets: assets.clone(),
            #[cfg(not(target_arch = "wasm32"))]
            has_player: _config.uses_devices(),
        }
    }

    /// A message such as `asset!("lang/en.ftl#title")`, to display or to give arguments.
    pub fn text<'a>(&self, message: Message) -> Phrase<'a> {
        Phrase::new(&self.assets, &self.state().borrow().preference, message)
    }

    /// The message called `key`, for keys that come from maps and tables.
    #[track_caller]
    pub fn find<'a>(&self, translations: Translations, key: &str) -> Option<Phrase<'a>> {
        Phrase::find(&self.assets, &self.state().borrow().preference, translations, key)
    }

    /// The tags of the languages that the game has, with the default one first.
    #[track_caller]
    pub fn available(&self, translations: Translations) -> Vec<String> {
        self.assets.translations(translations).languages.iter().map(|language| language.tag.clone()).collect()
    }

    /// Which of the [`available`](Self::available) languages is shown.
    #[track_caller]
    pub fn current(&self, translations: Translations) -> String {
        self.state().borrow().preference.choose(&self.assets.translations(translations).languages).tag.clone()
    }

    /// Switches to the language nearest to `tag`, or to the default one if none is near.
    /// [`Text::translated`] follows before the next frame.
    pub fn set(&self, tag: &str) {
        self.prefer(&[tag]);
    }

    /// Like [`set`](Self::set), with the first of `tags` that the game has a language near to.
    pub fn prefer(&self, tags: &[&str]) {
        let mut state = self.state().borrow_mut();
        if state.preference.set(tags.iter().map(|&tag| tag.to_owned()).collect()) {
            (state.is_switched, state.is_switched_in_this_tick) = (true, true);
        }
    }

    /// Whether the language was switched in the tick before this one.
    pub fn changed(&self) -> bool {
        self.state().borrow().was_switched_in_last_tick
    }

    fn state(&self) -> &RefCell<State> {
        let state = self.services.get::<State>();
        if !std::mem::replace(&mut state.borrow_mut().is_detected, true) {
            let tags = crate::outside::value("language", self.detect());
            state.borrow().preference.set(tags.split(',').map(str::to_owned).collect());
        }
        state
    }

    /// The player's tags, best first, with commas between.
    #[cfg(not(target_arch = "wasm32"))]
    fn detect(&self) -> String {
        let of_system = || sys_locale::get_locales().collect::<Vec<_>>().join(",");
        match self.has_player {
            true => crate::host::launch_option("language").unwrap_or_else(of_system),
            false => String::new(),
        }
    }

    #[cfg(target_arch = "wasm32")]
    fn detect(&self) -> String {
        host_languages()
    }
}

impl Clone for Language {
    fn clone(&self) -> Language {
        // The clone may be used first while drawing, when a replay notes nothing.
        self.state();
        Language {
            services: self.services.clone(),
            assets: self.assets.clone(),
            #[cfg(not(target_arch = "wasm32"))]
            has_player: self.has_player,
        }
    }
}

impl Service for State {
    fn step(this: &RefCell<State>, phase: Phase, cx: &mut Context, _game: &mut dyn Any) {
        let mut state = this.borrow_mut();
        if phase == Phase::TickStart {
            state.was_switched_in_last_tick = std::mem::take(&mut state.is_switched_in_this_tick);
        }
        if RELOADS && std::mem::replace(&mut state.reloads, cx.assets.reloads()) != state.reloads {
            state.is_switched = true;
        }
        // Not only before drawing, or a tick's layout would depend on the frame rate.
        if matches!(phase, Phase::TickStart | Phase::BeforeDraw) && std::mem::take(&mut state.is_switched) {
            drop(state);
            Text::retranslate(&mut cx.scene);
        }
    }
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// See `web/features/language.js`.
    #[wasm_bindgen(js_name = hostLanguages)]
    fn host_languages() -> String;
}
