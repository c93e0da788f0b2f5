mod bot;
mod endurance;
mod levels;
mod rules;
mod screens;
mod victory;

use kineo::Harness;
use kineo::prelude::*;
use shooter::flow::{Screen, Start};
use shooter::level::Level;
use shooter::{BUNDLE, CONFIG, Shooter};

type Game = Harness<Shooter>;

const CAUSEWAY: &str = "levels/1-causeway.tmx";
const ECLIPSE: &str = "levels/3-eclipse.tmx";
/// Just before the last serpent.
const LAIR: Vec2 = vec2(4100.0, 200.0);

/// A game in the first tick of a level.
fn play(map: &str, at: Option<Vec2>) -> Game {
    let start = Start { map: map.into(), at };
    let mut game = Harness::with(CONFIG, BUNDLE, |cx| Shooter::open(cx, Some(start)));
    run_until(&mut game, 60, |game| game.screen == Screen::Playing);
    game
}

fn level(game: &mut Game) -> &mut Level {
    game.level.as_mut().unwrap()
}

#[track_caller]
fn run_until(game: &mut Game, limit: u32, mut is_done: impl FnMut(&mut Game) -> bool) {
    for _ in 0..limit {
        if is_done(game) {
            return;
        }
        game.run_ticks(1);
    }
    panic!("it did not happen within {limit} ticks");
}

fn hold(game: &mut Game, key: Key, ticks: u32) {
    game.press(key);
    game.run_ticks(ticks);
    game.release(key);
}

/// Puts an enemy's shot on a spot, and lets it act.
fn spit_at(game: &mut Game, position: Vec2) {
    let mut level = game.level.take().unwrap();
    level.field.shots.fire(game.cx(), shooter::level::shots::ShotKind::Venom, position, Vec2::ZERO);
    game.level = Some(level);
    game.run_ticks(1);
}

/// Shoots the ship down, and waits for whatever comes next.
fn lose_ship(game: &mut Game) {
    let ship = &mut level(game).ship;
    (ship.hearts, ship.mercy) = (1, 0.0);
    let position = ship.position;
    spit_at(game, position);
    assert_eq!(level(game).ship.hearts, 0);
    game.run_ticks(180);
}
