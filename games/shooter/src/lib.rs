//! Vesperwing: a moth of a ship chases the serpent that has swallowed the sun.
//!
//! [`flow`] is the order of the screens, written as a script. [`level`] is the game itself.

pub mod controls;
mod files;
pub mod flow;
mod hud;
pub mod level;
mod menus;
pub mod profile;
mod scenery;
pub mod score;
mod sounds;
mod style;

use flow::{Screen, Start};
use kineo::prelude::*;
use level::Level;
use profile::Profile;
use score::Score;

kineo::assets!();

/// The size of the view. At 720 lines, a pixel of art is three of the screen's.
pub const VIEW: Vec2 = vec2(426.0, 240.0);
pub const CONFIG: Config = Config::new("Vesperwing", VIEW.x as u32, VIEW.y as u32).id("kineo.vesperwing");
pub const BUNDLE: kineo::Bundle = ASSETS;

pub struct Shooter {
    pub screen: Screen,
    /// What is being played, except on the title and victory screens.
    pub level: Option<Level>,
    pub score: Score,
    /// Ships left, with the one that is flying.
    pub lives: u32,
    pub profile: Profile,
    is_upright: bool,
}

impl Shooter {
    /// Opens at `start`, or else on the title screen.
    pub fn open(cx: &mut Context, start: Option<Start>) -> Shooter {
        controls::add(cx);
        cx.scene.passes().set(Bloom { strength: 1.3, radius: 0.1, whiten: 0.05, ..Bloom::default() });
        // Without WebGL, more pixels would cost frames and add nothing to art this coarse.
        cx.limit_software_pixels(1280, 720);
        // The levels arrive while the player looks at the title.
        cx.assets.load(files::LATER);
        cx.scripts.start(async move |s| flow::run(s, start).await);

        let profile = Profile::load(cx);
        let (screen, score) = (Screen::Title, Score::default());
        let mut game = Shooter { screen, level: None, score, lives: 0, profile, is_upright: false };
        flow::show_title(&mut game, cx);
        game
    }
}

impl Game for Shooter {
    fn new(cx: &mut Context) -> Shooter {
        Shooter::open(cx, Start::from_launch_options())
    }

    fn update(&mut self, cx: &mut Context) {
        self.is_upright = cx.view.surface.y > cx.view.surface.x;
        if let Some(level) = &mut self.level {
            level.update(cx, &self.profile.options, &mut self.score);
        }
    }

    fn draw(&self, graphics: &mut Graphics) {
        hud::draw(self, graphics);
    }

    fn hash_state(&self, hash: &mut StateHash) {
        hash.add((self.score.points, self.lives));
    }
}
