//! Hats at Midnight: a turn-based duel for two to eight wizards. `README.md` maps the code.

use kineo::prelude::*;

kineo::assets!();

pub mod choice;
pub mod computer;
pub mod cursor;
mod menus;
mod person;
mod play;
pub mod rules;
pub mod saves;
mod screens;
mod sounds;
pub mod view;

use choice::Choice;
use cursor::Cursor;
use rules::Duel;
use saves::Settings;
use view::{Layout, Stage};

pub const BUNDLE: kineo::Bundle = ASSETS;
pub const CONFIG: Config = Config::new("Hats at Midnight", 1280, 720)
    .id("kineo.wizards")
    .scaling(Scaling::Fill)
    .background(view::style::NIGHT);

/// The handle that every script of this game takes.
type S = Script<Wizards>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    /// The title, while the rest of the game is on its way.
    Loading,
    Title,
    Duel,
}

pub struct Wizards {
    pub screen: Screen,
    pub duel: Duel,
    pub settings: Settings,
    pub layout: Layout,
    pub cursor: Cursor,
    pub choice: Choice,
    /// The last attempt to save failed, which the menus tell the player.
    cannot_save: bool,
    stage: Stage,
    /// For `draw`, which has no `Context`.
    language: Language,
}

impl Game for Wizards {
    fn new(cx: &mut Context) -> Self {
        let settings = Settings::load(cx);
        let duel = Duel::new(settings.seats(), 0);
        Cursor::add_controls(cx);
        cx.allow_dozing(true);
        cx.scripts.start(screens::run);
        Wizards {
            screen: Screen::Loading,
            layout: Layout::new(cx.view.size, duel.size),
            duel,
            settings,
            cursor: Cursor::default(),
            choice: Choice::default(),
            cannot_save: false,
            stage: Stage::new(&mut cx.scene),
            language: cx.language.clone(),
        }
    }

    /// The scripts run the game. This only keeps up with the window and the player's hand.
    fn update(&mut self, cx: &mut Context) {
        self.layout = Layout::new(cx.view.size, self.duel.size);
        self.stage.aim_cameras(&mut cx.scene, &self.layout);
        if self.screen == Screen::Duel {
            self.cursor.update(cx, &self.layout, self.choice.is_holding_card());
        }
    }

    fn draw(&self, graphics: &mut Graphics) {
        view::draw(self, graphics);
    }

    fn hash_state(&self, hash: &mut StateHash) {
        hash.add(&self.duel);
    }
}
