//! Each event is seen by exactly one tick.

use crate::{Scripted, stage};
use gallery::{BUNDLE, CONFIG};
use kineo::Harness;
use kineo::input::Event;
use kineo::prelude::*;
use std::cell::Cell;
use std::rc::Rc;

fn counting(seen: fn(&Context) -> bool) -> (Harness<Scripted>, Rc<Cell<u32>>) {
    let count = Rc::new(Cell::new(0));
    let counter = count.clone();
    (
        Harness::with(CONFIG, BUNDLE, |_| {
            Scripted(Box::new(move |cx| counter.set(counter.get() + u32::from(seen(cx)))))
        }),
        count,
    )
}

fn touch(id: u32, x: f32, down: bool) -> Event {
    Event::Touch { id, position: vec2(x, 10.0), down }
}

#[test]
fn a_tap_within_one_frame_counts_once_however_many_ticks_the_frame_runs() {
    for ticks in [0, 1, 3] {
        let (mut game, presses) = counting(|cx| cx.input.pressed(Key::Space));
        game.advance_to(0.0);
        game.tap(Key::Space);
        game.advance_to(f64::from(ticks) / 60.0);
        assert_eq!((game.cx().time.tick, presses.get()), (1 + ticks as u64, ticks.min(1)));
        game.advance_to(0.1);
        assert_eq!(presses.get(), 1);
    }
}

#[test]
fn two_taps_within_one_frame_both_count() {
    let (mut game, presses) = counting(|cx| cx.input.pressed(Key::Z) || cx.input.pointer().pressed);
    game.tap(Key::Z);
    game.tap(Key::Z);
    game.run_ticks(3);
    [touch(1, 5.0, true), touch(1, 5.0, false), touch(2, 9.0, true), touch(2, 9.0, false)]
        .into_iter()
        .for_each(|event| game.send(event));
    game.run_ticks(3);
    assert_eq!(presses.get(), 4);
}

#[test]
fn presses_that_outrun_the_ticks_build_no_backlog() {
    let mut game = stage();
    (0..100).for_each(|_| game.tap(Key::Z));
    game.press(Key::Right);
    game.run_ticks(5);
    assert!(game.cx().input.down(Key::Right));
}

#[test]
fn a_repeating_key_is_pressed_once() {
    let (mut game, presses) = counting(|cx| cx.input.pressed(Key::A));
    for _ in 0..5 {
        game.press(Key::A);
        game.run_ticks(1);
    }
    assert_eq!((presses.get(), game.cx().input.direction()), (1, vec2(-1.0, 0.0)));
}

#[test]
fn losing_the_focus_releases_everything_once() {
    let mut game = stage();
    game.press(Key::W);
    game.press(MouseButton::Right);
    game.send(touch(7, 5.0, true));
    game.run_ticks(1);
    let mut released = || {
        game.send(Event::Blur);
        game.release(Key::W);
        game.send(touch(7, 5.0, false));
        game.run_ticks(1);
        let input = &game.cx().input;
        assert!(!input.down(Key::W) && !input.down(MouseButton::Right) && !input.pointer().down);
        [
            input.released(Key::W),
            input.released(MouseButton::Right),
            input.pointer().released,
            input.touches().len() == 1,
        ]
    };
    assert_eq!([released(), released()], [[true; 4], [false; 4]]);
}

#[test]
fn a_second_finger_taps_without_disturbing_the_first() {
    let mut game = stage();
    game.send(touch(1, 20.0, true));
    game.run_ticks(1);
    [touch(2, 200.0, true), touch(2, 200.0, false), touch(1, 23.0, true)]
        .into_iter()
        .for_each(|event| game.send(event));
    game.run_ticks(1);
    let input = &game.cx().input;
    let [held, tapped] = input.touches() else { panic!("{:?}", input.touches()) };
    assert_eq!((*held, held.delta.x, held.pressed), (input.pointer(), 3.0, false));
    assert_eq!((tapped.position.x, tapped.pressed, tapped.released, tapped.down), (200.0, true, true, false));
}

#[test]
fn pointers_map_through_the_letterbox() {
    let mut game = stage();
    game.resize(1000, 480);
    let view = game.cx().view;
    assert_eq!(view.to_logical(vec2(380.0, 100.0)), vec2(100.0, 50.0));
    assert_eq!(view.to_device(vec2(100.0, 50.0)), vec2(380.0, 100.0));
}
