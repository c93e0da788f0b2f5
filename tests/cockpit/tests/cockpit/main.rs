//! Controls and menus, through the harness.

mod actions;
mod gestures;
mod menus;
mod typing;

use cockpit::*;
use kineo::Harness;
use kineo::input::Button;
use kineo::prelude::*;

fn cockpit(screen: Screen) -> Harness<Cockpit> {
    let mut game = Harness::<Cockpit>::new(CONFIG, BUNDLE);
    game.screen = screen;
    game.run_ticks(1);
    game
}

/// A game whose tick is a closure, over a state.
struct Scripted<S> {
    state: S,
    tick: fn(&mut S, &mut Context),
}

impl<S: 'static> Game for Scripted<S> {
    fn new(_: &mut Context) -> Self {
        unreachable!("made by `scripted`")
    }

    fn update(&mut self, cx: &mut Context) {
        (self.tick)(&mut self.state, cx);
    }
}

fn scripted<S: 'static>(state: S, tick: fn(&mut S, &mut Context)) -> Harness<Scripted<S>> {
    let mut game = Harness::with(CONFIG, BUNDLE, |_| Scripted { state, tick });
    game.run_ticks(1);
    game
}

/// Taps each key, with time for its effect to show.
fn keys<G: Game>(game: &mut Harness<G>, keys: &[Key]) {
    for &key in keys {
        game.tap(Button::Key(key));
        game.run_ticks(2);
    }
}

fn pad<G: Game>(game: &mut Harness<G>, buttons: &[PadButton]) {
    for &button in buttons {
        game.tap_pad(button);
        game.run_ticks(2);
    }
}

#[track_caller]
fn click<G: Game>(game: &mut Harness<G>, label: &str) {
    game.click_on(label);
    game.run_ticks(2);
}

#[track_caller]
fn area<G: Game>(game: &mut Harness<G>, label: &str) -> Rect {
    game.cx().widget_area(label).unwrap_or_else(|| panic!("{label} does not show"))
}
