//! Actions, pads, on-screen controls and rebinding.

use crate::*;
use kineo::input::Event;
use kineo::saves::MemoryStorage;

const FIRE_BUTTON: Vec2 = vec2(582.0, 295.0);

fn direction(game: &mut Harness<Cockpit>) -> Vec2 {
    game.run_ticks(1);
    game.cx().controls().direction(MOVE)
}

#[test]
fn the_briefest_tap_on_any_device_fires_once() {
    let mut game = cockpit(Screen::Play);
    let taps: [fn(&mut Harness<Cockpit>); 4] = [
        |game| game.tap(Key::Space),
        |game| game.click(vec2(5.0, 5.0)),
        |game| game.tap_pad(PadButton::South),
        |game| {
            game.touch(1, FIRE_BUTTON);
            game.lift(1, FIRE_BUTTON);
        },
    ];
    for (tap, count) in taps.into_iter().zip(1..) {
        tap(&mut game);
        game.run_ticks(3);
        assert_eq!((game.fired, game.ceased), (count, count));
    }
}

#[test]
fn an_action_held_by_two_inputs_is_one_press_and_ends_with_the_last() {
    let mut game = cockpit(Screen::Play);
    game.press(Key::Space);
    game.run_ticks(1);
    pad(&mut game, &[PadButton::South]);
    assert!(game.cx().controls().down(FIRE));
    game.release(Key::Space);
    game.run_ticks(1);
    assert_eq!((game.fired, game.ceased), (1, 1));
}

#[test]
fn a_held_direction_steps_once_and_then_repeats_until_it_is_let_go() {
    let mut game = cockpit(Screen::Play);
    let steps_in = |game: &mut Harness<Cockpit>, ticks| -> IVec2 {
        (0..ticks).map(|_| (game.run_ticks(1), game.cx().controls().step(MOVE)).1).sum()
    };
    game.press(Key::Right);
    assert_eq!(steps_in(&mut game, 20), ivec2(1, 0));
    assert_eq!(steps_in(&mut game, 28), ivec2(5, 0));
    game.release(Key::Right);
    assert_eq!(steps_in(&mut game, 30), IVec2::ZERO);
}

#[test]
fn a_stick_has_a_round_dead_zone_and_is_never_longer_than_one() {
    let mut game = cockpit(Screen::Play);
    game.push_pad(PadButton::LeftStickRight, 0.15);
    assert_eq!(direction(&mut game), Vec2::ZERO);
    game.push_pad(PadButton::LeftStickUp, 0.6);
    let leaning = direction(&mut game);
    assert!(
        (leaning.x / leaning.y + 0.25).abs() < 0.01 && (leaning.length() - 0.52).abs() < 0.01,
        "{leaning}"
    );
    game.press(Key::W);
    game.press(Key::Right);
    assert!((direction(&mut game).length() - 1.0).abs() < 1e-6);
}

#[test]
fn a_sideways_stick_leaves_up_and_down_free() {
    const RUN: Stick = Stick::movement("Run").sideways();
    const JUMP: Action = Action::new("Jump").key(Key::W);
    let mut game = scripted((), |(), _| {});
    game.cx().controls().add(RUN).add(JUMP);
    assert_eq!(game.cx().controls().names(), ["Run left", "Run right", "Jump"]);
    let read = |game: &mut Harness<Scripted<()>>| {
        game.run_ticks(1);
        (game.cx().controls().direction(RUN), game.cx().controls().down(JUMP))
    };
    game.touch(1, vec2(100.0, 200.0));
    read(&mut game);
    game.touch(1, vec2(-100.0, 200.0));
    assert_eq!(read(&mut game), (-Vec2::X, false));
    game.touch(1, vec2(100.0, 340.0));
    assert!(matches!(read(&mut game), (Vec2 { x: 0.1.., y: 0.0 }, false)));
    game.lift(1, vec2(100.0, 340.0));
    game.press(Key::W);
    game.press(Key::D);
    assert_eq!(read(&mut game), (Vec2::X, true));
}

#[test]
fn a_wavering_trigger_is_one_press() {
    let mut game = scripted(0, |count, cx| *count += u32::from(cx.pad(0).pressed(PadButton::LeftTrigger)));
    for value in [0.45, 0.52, 0.47, 0.55, 0.44, 0.6] {
        game.push_pad(PadButton::LeftTrigger, value);
        game.run_ticks(1);
    }
    assert_eq!(game.state, 1);
}

#[test]
fn unplugging_or_losing_the_focus_releases_a_pad() {
    for event in [Event::PadPlugged(0, false), Event::Blur] {
        let mut game = cockpit(Screen::Play);
        game.push_pad(PadButton::South, 1.0);
        game.push_pad(PadButton::Left, 1.0);
        assert_eq!(direction(&mut game), -Vec2::X);
        game.send(event);
        assert_eq!(direction(&mut game), Vec2::ZERO);
        assert_eq!((game.fired, game.ceased), (1, 1));
    }
}

#[test]
fn each_player_can_have_a_pad() {
    const FIRST: Action = Action::new("First").pad(PadButton::South).pad_number(0);
    const SECOND: Action = Action::new("Second").pad(PadButton::South).pad_number(1);
    let mut game = Harness::<()>::new(CONFIG, BUNDLE);
    let controls = game.cx().controls();
    controls.add(FIRST).add(SECOND).rebindable();
    game.send(Event::Pad { pad: 1, button: PadButton::South, depth: 255 });
    game.send(Event::Pad { pad: 255, button: PadButton::Other(255), depth: 255 });
    game.run_ticks(1);
    assert_eq!([FIRST, SECOND].map(|action| controls.pressed(action)), [false, true]);

    controls.rebind("First", PadButton::West);
    controls.rebind("Second", PadButton::West);
    assert_eq!(controls.bindings("First"), [PadButton::West.into()]);
}

#[test]
fn prompts_follow_the_device_and_the_layout() {
    let mut game = cockpit(Screen::Play);
    let controls = game.cx().controls();
    assert_eq!(controls.prompt(JUMP), "W");
    game.send(Event::KeyLabel(Key::W, 'Z'));
    game.send(Event::KeyLabel(Key::Digit1, '&'));
    game.run_ticks(1);
    assert_eq!(controls.prompt(JUMP), "Z");
    let labels =
        [Key::Digit1, Key::ControlLeft, Key::BracketRight, Key::NumpadAdd, Key::Left, Key::Backspace];
    assert_eq!(labels.map(|key| controls.label(key)), ["1", "Left Ctrl", "]", "Num +", "Left", "Backspace"]);
    pad(&mut game, &[PadButton::North]);
    assert_eq!(controls.prompt(JUMP), "RT");
}

#[test]
fn touch_controls_show_only_while_the_player_uses_touch() {
    let mut game = cockpit(Screen::Play);
    let bare = game.screenshot();
    game.send(Event::Touchscreen);
    game.run_ticks(1);
    let with_controls = game.screenshot();
    assert_ne!(with_controls.pixel(582, 315), bare.pixel(582, 315));

    game.cx().scene.clear();
    game.run_ticks(1);
    assert_eq!(game.screenshot(), with_controls);
    keys(&mut game, &[Key::A]);
    assert_eq!(game.screenshot(), bare);
}

#[test]
fn one_thumb_steers_from_where_it_lands_while_the_other_fires() {
    let mut game = cockpit(Screen::Play);
    // On the bar beside the view.
    game.touch(1, vec2(-30.0, 200.0));
    assert_eq!(direction(&mut game), Vec2::ZERO);
    game.touch(1, vec2(400.0, 200.0));
    game.touch(2, FIRE_BUTTON);
    assert_eq!((direction(&mut game), game.fired), (Vec2::X, 1));
    assert_eq!(game.cx().gestures().drag, Vec2::ZERO);
    game.touch(1, vec2(280.0, 200.0));
    assert_eq!(direction(&mut game), -Vec2::X);
    game.lift(1, vec2(280.0, 200.0));
    assert_eq!((direction(&mut game), game.fired, game.ceased), (Vec2::ZERO, 1, 0));
}

#[test]
fn rebinding_swaps_with_the_action_that_had_the_input_and_lasts_to_the_next_run() {
    let storage = MemoryStorage::default();
    let run = || {
        let mut game = Harness::with(CONFIG, BUNDLE, |cx| {
            cx.saves.set_storage(storage.clone());
            Cockpit { screen: Screen::Bindings, ..Cockpit::new(cx) }
        });
        game.run_ticks(1);
        game
    };
    let mut game = run();
    click(&mut game, "Space");
    area(&mut game, "Press...");
    keys(&mut game, &[Key::P]);
    assert_eq!(game.screen, Screen::Bindings, "the new key did not also pause");
    click(&mut game, "RT");
    pad(&mut game, &[PadButton::Other(3)]);

    let mut game = run();
    let controls = game.cx().controls();
    assert_eq!(controls.bindings("Fire"), [Key::P.into(), MouseButton::Left.into(), PadButton::South.into()]);
    assert_eq!(controls.bindings("Pause")[0], Key::Space.into());
    assert_eq!(controls.binding("Jump", Device::Pad), Some(PadButton::Other(3).into()));
    click(&mut game, "Reset");
    assert_eq!(run().cx().controls().bindings("Fire")[0], Key::Space.into());
}

#[test]
fn waiting_for_a_binding_can_be_given_up_on_any_device() {
    let ways: [fn(&mut Harness<Cockpit>); 3] = [
        |game| game.tap(Key::Escape),
        |game| game.tap_pad(PadButton::East),
        |game| game.touch(1, Vec2::ZERO),
    ];
    for give_up in ways {
        let mut game = cockpit(Screen::Bindings);
        click(&mut game, "Space");
        give_up(&mut game);
        game.run_ticks(2);
        area(&mut game, "Space");
        assert_eq!(game.screen, Screen::Bindings);
    }
}

#[test]
fn no_series_of_rebindings_gives_one_input_two_actions_or_an_action_none() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut game = Harness::<()>::new(CONFIG, BUNDLE);
    let controls = game.cx().controls();
    controls.add(MOVE).add(FIRE).add(PAUSE).rebindable();
    let names = controls.names();
    for _ in 0..500 {
        controls.rebind(&names[random.usize(..names.len())], Key::ALL[random.usize(..42)]);
        let all: Vec<Binding> = names.iter().flat_map(|name| controls.bindings(name)).collect();
        assert_eq!(all.iter().collect::<std::collections::HashSet<_>>().len(), all.len());
        assert!(names.iter().all(|name| controls.binding(name, Device::Keyboard).is_some()));
    }
}

#[test]
#[should_panic = "no such action"]
fn an_action_that_was_never_added_is_named_as_a_mistake() {
    Harness::<()>::new(CONFIG, BUNDLE).cx().controls().down(FIRE);
}

#[test]
fn random_input_on_every_device_breaks_nothing_and_replays_exactly() {
    use kineo::input::Edit::*;
    let mut random = fastrand::Rng::with_seed(7);
    let mut game = Harness::<Cockpit>::recording(CONFIG, BUNDLE);
    let mut screens = Vec::new();
    for tick in 0..6000 {
        for _ in 0..random.usize(..4) {
            let position = vec2(200.0 + random.f32() * 240.0, random.f32() * 360.0);
            let keys = [Key::P, Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Tab, Key::Escape];
            let edits =
                [Backspace, Delete, Left(true), End(false), Select(9, 1), Composing(3), Retract, Next];
            game.send(match random.u8(..12) {
                0..3 => Event::Button(keys[random.usize(..8)].into(), random.bool()),
                3 => Event::Button(MouseButton::Left.into(), random.bool()),
                4 => Event::MouseMoved(position),
                5 => Event::Touch { id: random.u32(..3), position, down: random.bool() },
                6 | 7 => {
                    Event::Pad { pad: 0, button: PadButton::ALL[random.usize(..21)], depth: random.u8(..150) }
                }
                8 => Event::Text(['a', 'é', '漢', '\u{301}', '🙂'][random.usize(..5)]),
                9 => Event::Edit(edits[random.usize(..8)]),
                10 => {
                    Event::Widget { panel: random.u32(..400), widget: random.u32(..40), press: random.bool() }
                }
                _ => Event::Wheel(vec2(0.0, random.f32() - 0.5)),
            });
        }
        game.run_ticks(1);
        if tick % 7 == 0 {
            game.frame(|_| ());
        }
        screens.push(game.screen);
    }
    assert!(screens.contains(&Screen::Bindings) && screens.contains(&Screen::Chat) && !game.name.is_empty());
    let mut again = Harness::<Cockpit>::replaying(CONFIG, BUNDLE, &game.to_replay());
    again.play_to_end().unwrap();
    assert_eq!((&again.name, again.fired), (&game.name, game.fired));
}
