//! A game of actions and menus, which keeps count of what it sees.

use kineo::prelude::*;

kineo::assets!();

/// The game's baked files.
pub const BUNDLE: kineo::Bundle = ASSETS;
/// Its view and id.
pub const CONFIG: Config = Config::new("Cockpit", 640, 360).id("kineo.tests.cockpit");

/// Keys, left stick, d-pad and left thumb.
pub const MOVE: Stick = Stick::movement("Move");
/// Has a binding of every kind.
pub const FIRE: Action =
    Action::new("Fire").key(Key::Space).mouse(MouseButton::Left).pad(PadButton::South).touch("Fire");
/// On the key that is Z in France.
pub const JUMP: Action = Action::new("Jump").key(Key::W).pad(PadButton::RightTrigger);
/// Opens and closes the options.
pub const PAUSE: Action = Action::new("Pause").key(Key::P).pad(PadButton::Start).in_menus();

/// What is open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Screen {
    /// No menu.
    #[default]
    Play,
    /// A menu with one of each widget.
    Options,
    /// The table of bindings.
    Bindings,
    /// A text entry with no menu, on Enter.
    Chat,
}

/// All that the player has done.
#[derive(Default)]
#[expect(missing_docs)]
pub struct Cockpit {
    pub screen: Screen,
    pub fired: u32,
    pub ceased: u32,
    pub typed: String,
    pub name: String,
    pub volume: f32,
    pub shake: bool,
    pub speed: usize,
    pub map: usize,
    pub chat: kineo::controls::TextEntry,
}

impl Game for Cockpit {
    fn new(cx: &mut Context) -> Self {
        cx.controls().add(MOVE).add(FIRE).add(JUMP).add(PAUSE).rebindable();
        Cockpit { volume: 0.5, chat: kineo::controls::TextEntry::new(20), ..Cockpit::default() }
    }

    fn update(&mut self, cx: &mut Context) {
        let controls = cx.controls();
        self.fired += u32::from(controls.pressed(FIRE));
        self.ceased += u32::from(controls.released(FIRE));
        self.typed += &controls.typed();
        if controls.pressed(PAUSE) {
            self.screen = if self.screen == Screen::Play { Screen::Options } else { Screen::Play };
        }
        match self.screen {
            Screen::Play if cx.input.pressed(Key::Enter) => self.screen = Screen::Chat,
            Screen::Play => {}
            Screen::Options => self.options(cx),
            Screen::Bindings => {
                let mut ui = cx.menu("Controls");
                ui.bindings();
                if ui.back() {
                    self.screen = Screen::Options;
                }
            }
            Screen::Chat => {
                if self.chat.update(cx, Rect::new(10.0, 330.0, 200.0, 20.0)).is_some() {
                    self.screen = Screen::Play;
                }
            }
        }
    }

    fn hash_state(&self, hash: &mut kineo::replay::StateHash) {
        hash.add((self.fired, &self.name, self.volume, self.shake, self.speed as u32, self.map as u32));
    }
}

impl Cockpit {
    fn options(&mut self, cx: &Context) {
        let mut ui = cx.menu("Options");
        if ui.button("Resume") || ui.back() {
            self.screen = Screen::Play;
        }
        ui.slider("Volume", &mut self.volume, 0.0..=1.0);
        ui.toggle("Shake", &mut self.shake);
        ui.picker("Speed", &mut self.speed, &["Slow", "Brisk", "Wild"]);
        ui.text_field("Name", &mut self.name, 8);
        ui.list("Map", &mut self.map, ["Meadow", "Marsh", "<b>Quarry</b>", "Glacier"], 2);
        ui.row(|ui| {
            ui.enabled(false).button("Online");
            if ui.button("Controls") {
                self.screen = Screen::Bindings;
            }
        });
        ui.fullscreen("Fullscreen");
    }
}
