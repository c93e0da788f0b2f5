//! Tap, drag, pinch and turn.

use crate::*;
use kineo::controls::Gestures;
use kineo::input::Event;

fn steered() -> Harness<Scripted<Gestures>> {
    scripted(Gestures::default(), |seen, cx| {
        *seen = cx.gestures();
        seen.steer(&mut cx.scene, 0.5, 4.0);
    })
}

#[test]
fn a_wobbly_tap_is_a_tap_and_a_drag_or_a_cancelled_touch_is_not() {
    let (start, mut game) = (vec2(100.0, 100.0), steered());
    for (end, tap, drag) in [(103.0, true, 0.0), (150.0, false, 50.0), (f32::NAN, false, 0.0)] {
        game.touch(1, start);
        game.run_ticks(1);
        game.lift(1, vec2(end, 100.0));
        game.run_ticks(1);
        assert_eq!((game.state.tap.is_some(), game.state.drag.x), (tap, drag), "{end}");
    }
    game.click(start);
    game.run_ticks(1);
    assert_eq!(game.state.tap, Some(start));
}

#[test]
fn the_world_stays_under_two_fingers_as_they_spread_and_turn() {
    let (before, after) = ([vec2(200.0, 100.0), vec2(300.0, 100.0)], [vec2(400.0, 50.0), vec2(400.0, 250.0)]);
    let mut game = steered();
    for places in [before, after] {
        game.touch(1, places[0]);
        game.touch(2, places[1]);
        game.run_ticks(1);
    }
    assert_eq!((game.state.zoom, game.state.rotation), (2.0, std::f32::consts::FRAC_PI_2));
    for (world, finger) in before.into_iter().zip(after) {
        assert!(game.cx().scene.world_to_screen(world).distance(finger) < 0.01);
    }
    game.lift(1, after[0]);
    game.run_ticks(1);
    game.lift(2, after[1]);
    game.run_ticks(1);
    assert_eq!((game.state.tap, game.state.drag), (None, Vec2::ZERO));
}

#[test]
fn the_wheel_zooms_about_the_mouse_within_limits() {
    let (mouse, mut game) = (vec2(500.0, 80.0), steered());
    game.send(Event::MouseMoved(mouse));
    for _ in 0..30 {
        game.send(Event::Wheel(vec2(0.0, -1.0)));
        game.run_ticks(1);
    }
    assert_eq!(game.cx().scene.camera.zoom, 4.0);
    assert!(game.cx().scene.screen_to_world(mouse).distance(mouse) < 0.01);
}

#[test]
fn a_tap_on_a_panel_is_the_panels_alone() {
    let mut game = scripted((0, 0), |(taps, presses), cx| {
        *taps += u32::from(cx.gestures().tap.is_some());
        *presses += u32::from(cx.panel("Tools").button("End turn"));
    });
    click(&mut game, "End turn");
    assert_eq!(game.state, (0, 1));
    // A second finger works a panel too.
    game.touch(1, vec2(400.0, 200.0));
    game.run_ticks(1);
    let button = area(&mut game, "End turn").center();
    game.touch(2, button);
    game.lift(2, button);
    game.run_ticks(1);
    game.lift(1, vec2(400.0, 200.0));
    game.run_ticks(1);
    assert_eq!(game.state, (1, 2));
}
