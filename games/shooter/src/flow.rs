//! The order of the screens, from the title to victory or defeat and round again.

use crate::files::{self, Problem};
use crate::level::{Level, Outcome};
use crate::score::Score;
use crate::{Shooter, VIEW, asset, controls, menus, scenery, sounds};
use kineo::input::Event;
use kineo::prelude::*;

const LIVES: u32 = 3;
const POINTS_PER_HEART: u32 = 2_000;
const POINTS_PER_LIFE: u32 = 10_000;
const CURTAIN: Transition = Transition::black(0.3);
const SUNRISE: Transition = Transition::new(Color::hex(0xfff4c8), 1.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Title,
    Playing,
    Defeat,
    Victory,
}

/// Where play begins.
#[derive(Clone)]
pub struct Start {
    /// A level's path, such as `levels/1-causeway.tmx`.
    pub map: String,
    /// The ship's place, if not the level's first checkpoint.
    pub at: Option<Vec2>,
}

impl Start {
    /// Reads `?map=levels/2-hollows.tmx&at=900,120`, as the editor's "Play from here" gives it.
    pub(crate) fn from_launch_options() -> Option<Start> {
        let point = |text: String| {
            let (x, y) = text.split_once(',')?;
            Some(ivec2(x.parse().ok()?, y.parse().ok()?).as_vec2())
        };
        Some(Start { map: kineo::launch_option("map")?, at: kineo::launch_option("at").and_then(point) })
    }

    fn of_level(number: usize) -> Option<Start> {
        files::LEVELS.get(number).map(|&(path, _)| Start { map: path.into(), at: None })
    }

    fn next_level(&self) -> Option<Start> {
        Start::of_level(files::LEVELS.iter().position(|&(path, _)| path == self.map)? + 1)
    }
}

pub(crate) async fn run(s: Script<Shooter>, mut start: Option<Start>) {
    loop {
        if start.is_none() {
            menus::title(s).await;
        }
        if let Err(problem) = campaign(s, start.take().or(Start::of_level(0))).await {
            menus::notice(s, "Cannot play", &problem).await;
        }
        s.fade(CURTAIN, async { s.with(show_title) }).await;
    }
}

pub(crate) fn show_title(game: &mut Shooter, cx: &mut Context) {
    (game.screen, game.level) = (Screen::Title, None);
    scenery::show_cruise::<Shooter>(cx, "dusk");
    cx.scene.add(Sprite::new(asset!("logo.png")).layer(LayerId::SCREEN).at(VIEW.x / 2.0, 50.0));
    cx.audio.play_music(sounds::TITLE_MUSIC, 1.0);
    cx.controls().allow_touch_controls(false);
}

/// Plays level after level, until the player has won or given up.
async fn campaign(s: Script<Shooter>, mut next: Option<Start>) -> Result<(), Problem> {
    if !menus::loading(s).await {
        return Err("The levels did not download. Check the connection, and start again.".into());
    }
    s.with(|game, _| (game.score, game.lives) = (Score::default(), LIVES));
    while let Some(start) = next {
        let entered = s.fade(CURTAIN, async { s.with(|game, cx| enter(game, cx, &start)) }).await;
        entered.map_err(|problem| format!("{}: {problem}", start.map))?;
        next = match play(s).await {
            Some(Outcome::Cleared) => {
                celebrate(s).await;
                start.next_level()
            }
            Some(Outcome::Lost { checkpoint }) if lose_life(s).await => {
                Some(Start { at: Some(checkpoint), ..start })
            }
            Some(Outcome::Edited { ship }) => Some(Start { at: Some(ship), ..start }),
            _ => return Ok(()),
        };
    }
    victory(s).await;
    Ok(())
}

fn enter(game: &mut Shooter, cx: &mut Context, start: &Start) -> Result<(), Problem> {
    game.level = None;
    game.level = Some(Level::new(cx, files::find(files::LEVELS, &start.map)?, start.at)?);
    game.screen = Screen::Playing;
    cx.controls().allow_touch_controls(true);
    Ok(())
}

/// Waits for the level to end. Gives `None` if the player quits.
async fn play(s: Script<Shooter>) -> Option<Outcome> {
    let wants_pause = |_: &mut Shooter, cx: &mut Context| {
        cx.controls().pressed(controls::PAUSE) || cx.input.events().contains(&Event::Blur)
    };
    loop {
        let outcome = s.unless(wants_pause, s.until_some(|game, _| game.level.as_ref()?.outcome)).await;
        if outcome.is_some() {
            return outcome;
        } else if !s.paused(menus::pause).await {
            s.with(|game, _| (game.screen, game.level) = (Screen::Defeat, None));
            menus::record_score(s).await;
            return None;
        }
    }
}

async fn celebrate(s: Script<Shooter>) {
    s.wait(0.9).await;
    s.with(|game, cx| {
        let Some(level) = &mut game.level else { return };
        game.score.end_combo();
        let bonus = game.score.add(level.ship.hearts * POINTS_PER_HEART);
        game.lives += 1;
        level.field.captions.announce("Level clear", format!("Heart bonus {bonus}  +  one more ship"));
        cx.audio.fade_out(Bus::MUSIC, 0.4);
        cx.audio.play(sounds::CLEAR);
    });
    s.wait(3.0).await;
}

/// Returns whether the player goes on.
async fn lose_life(s: Script<Shooter>) -> bool {
    s.with(|game, _| game.lives -= 1);
    s.over(0.5, Ease::IN_QUAD, |_, cx, share| cx.time.scale = 0.35 + 0.65 * share).await;
    s.wait(0.8).await;
    if s.with(|game, _| game.lives > 0) {
        return true;
    }
    s.with(|game, cx| {
        game.screen = Screen::Defeat;
        cx.audio.fade_out(Bus::MUSIC, 0.5);
        cx.audio.play(sounds::DEFEAT);
    });
    // Long enough to stop hammering the buttons that would answer a menu.
    s.wait(0.8).await;
    let place = menus::record_score(s).await;
    let goes_on = menus::defeat(s, place).await;
    s.with(|game, _| (game.score, game.lives) = (Score::default(), LIVES));
    goes_on
}

async fn victory(s: Script<Shooter>) {
    let show = |game: &mut Shooter, cx: &mut Context| {
        (game.screen, game.level) = (Screen::Victory, None);
        game.score.end_combo();
        game.score.add(game.lives * POINTS_PER_LIFE);
        scenery::show_cruise::<Shooter>(cx, "dawn");
        cx.audio.play_music(sounds::VICTORY_MUSIC, 1.0);
        cx.controls().allow_touch_controls(false);
    };
    s.fade(SUNRISE, async { s.with(show) }).await;
    s.wait(1.5).await;
    menus::victory(s).await;
    let place = menus::record_score(s).await;
    menus::high_scores(s, place).await;
}
