//! Widgets, layout, focus and what a menu costs.

use crate::*;
use kineo::input::Event;

#[test]
fn keys_and_pads_work_every_widget() {
    let (mut by_keys, mut by_pad) = (cockpit(Screen::Options), cockpit(Screen::Options));
    {
        use Key::*;
        keys(
            &mut by_keys,
            &[Down, Right, Right, S, Enter, Down, Left, Down, Down, Down, Down, Space, Right, Enter],
        );
    }
    {
        use PadButton::*;
        let down = LeftStickDown;
        pad(
            &mut by_pad,
            &[Down, Right, Right, down, South, Down, Left, Down, Down, Down, Down, South, Right, South],
        );
    }
    for game in [by_keys, by_pad] {
        assert_eq!((game.volume, game.shake, game.speed, game.map), (0.6, true, 2, 2));
        assert_eq!((game.screen, game.fired), (Screen::Bindings, 0));
    }
}

#[test]
fn an_icon_scales_with_the_text_and_an_image_keeps_its_size() {
    let mut game = scripted((None::<Texture>, 10.0), |(texture, size), cx| {
        let image = texture.get_or_insert_with(|| cx.assets.texture(8, 8, &[255; 8 * 8 * 4])).image();
        let mut ui = Theme::new(TextStyle::built_in().size(*size)).menu(cx, "");
        ui.label("Line");
        ui.icon(image, 3.0, "Icon");
        ui.image(image, "Image");
    });
    for size in [10.0, 20.0] {
        game.state.1 = size;
        game.run_ticks(1);
        let [line, icon, image] = ["Line", "Icon", "Image"].map(|label| area(&mut game, label).size().y);
        assert!((icon - 3.0 * line).abs() < 0.01 && (image - 8.0).abs() < 0.01, "{line} {icon} {image}");
    }
}

#[test]
fn a_finger_works_every_widget() {
    let mut game = cockpit(Screen::Options);
    let mut swipe = |label, from: f32, by: Vec2| {
        let rect = area(&mut game, label);
        let start = vec2(rect.min.x + rect.size().x * from, rect.center().y);
        for at in [start, start + by] {
            game.touch(1, at);
            game.run_ticks(1);
        }
        game.lift(1, start + by);
        game.run_ticks(1);
    };
    swipe("Volume", 0.8, vec2(300.0, 90.0));
    swipe("Shake", 0.5, Vec2::ZERO);
    swipe("Speed", 0.9, Vec2::ZERO);
    swipe("Resume", 0.5, vec2(0.0, -90.0));
    swipe("Marsh", 0.5, vec2(0.0, -200.0));
    swipe("Glacier", 0.5, Vec2::ZERO);
    swipe("Online", 0.5, Vec2::ZERO);
    assert_eq!((game.volume, game.shake, game.speed, game.map), (1.0, true, 1, 3));
    assert_eq!(game.screen, Screen::Options);
}

#[test]
fn a_held_direction_repeats_even_in_a_pause() {
    let mut game = cockpit(Screen::Options);
    game.cx().time.paused = true;
    keys(&mut game, &[Key::Down]);
    game.press(Key::Left);
    game.run_ticks(20);
    assert_eq!(game.volume, 0.45);
    game.run_ticks(60);
    assert_eq!(game.volume, 0.0);
}

#[test]
fn the_press_that_closes_a_menu_does_not_reach_the_game() {
    let mut game = cockpit(Screen::Options);
    game.press(Key::Space);
    game.run_ticks(5);
    assert!(game.screen == Screen::Play && !game.cx().controls().down(FIRE));
    game.release(Key::Space);
    keys(&mut game, &[Key::Space]);
    assert_eq!((game.fired, game.ceased), (1, 1));
}

#[test]
fn going_back_finds_the_focus_where_it_was_until_the_game_goes_on() {
    let mut game = cockpit(Screen::Options);
    keys(&mut game, &[Key::Up, Key::Enter, Key::Escape, Key::Enter]);
    assert_eq!(game.screen, Screen::Bindings);
    keys(&mut game, &[Key::P, Key::A, Key::P, Key::Enter]);
    assert_eq!(game.screen, Screen::Play);
}

#[test]
fn a_press_finds_its_button_when_the_menu_changes_under_it() {
    let mut game = scripted((false, Vec::new()), |(has_extra, pressed), cx| {
        let mut ui = cx.menu("Shop");
        if *has_extra && ui.button("Delete all") {
            pressed.push("delete");
        }
        for item in ["sword", "shield"] {
            if ui.button("Buy") {
                pressed.push(item);
            }
        }
        if ui.button(format_args!("Go ({})", cx.time.tick)) {
            pressed.push("go");
        }
    });
    keys(&mut game, &[Key::Down]);
    game.state.0 = true;
    keys(&mut game, &[Key::Enter, Key::Enter, Key::Down, Key::Enter]);
    assert_eq!(game.state.1, ["shield", "shield", "go"]);
}

#[test]
fn only_the_menu_that_opened_last_takes_input() {
    let mut game = scripted((false, 0), |(is_asking, answers), cx| {
        if *is_asking && cx.menu("Sure?").button("Yes") {
            *answers += 1;
        }
        *is_asking ^= cx.menu("Paused").button("Quit");
    });
    keys(&mut game, &[Key::Enter, Key::Enter, Key::Enter]);
    assert_eq!(game.state, (true, 2));
}

#[test]
fn a_script_waits_for_one_answer_after_another_and_its_menu_closes_with_it() {
    let mut game = scripted(Vec::<Option<usize>>::new(), |_, _| {});
    let script = game.cx().scripts.start(async |s: Script<Scripted<Vec<Option<usize>>>>| {
        let spell = s.choose("Cast", &["Fire", "Ice"]).await;
        let target = s.choose_or("At", &["Troll", "Door"], "Never mind").await;
        s.with(|game, _| game.state = vec![Some(spell), target]);
        s.choose("Again?", &["Yes"]).await;
    });
    game.run_ticks(3);
    click(&mut game, "Ice");
    keys(&mut game, &[Key::Escape]);
    assert_eq!(game.state, [Some(1), None]);
    area(&mut game, "Yes");
    game.cx().scripts.cancel(script);
    game.run_ticks(1);
    assert_eq!(game.cx().widget_area("Yes"), None);
}

#[test]
fn a_menu_larger_than_the_view_wraps_and_scrolls_within_it() {
    let mut game = scripted(None, |chosen, cx| {
        let mut ui = cx.menu("Long").unshaded();
        ui.label("A sentence that is wider than the view by a long way. ".repeat(4));
        *chosen = ui.choose(0..30).or(*chosen);
    });
    let view = Rect::new(0.0, 0.0, 640.0, 360.0);
    for number in 0..30 {
        assert!(view.encloses(area(&mut game, &number.to_string())));
        keys(&mut game, &[Key::Enter, Key::Down]);
        assert_eq!(game.state, Some(number));
    }
    game.send(Event::Wheel(vec2(0.0, -100.0)));
    game.run_ticks(1);
    area(&mut game, "0");
    assert_eq!(game.cx().widget_area("29"), None);
    let picture = game.screenshot();
    assert!(
        (0..640).all(|x| picture.pixel(x, 358) == picture.pixel(0, 0)),
        "nothing spills out of the panel"
    );
}

#[test]
fn a_still_menu_draws_nothing_and_allocates_nothing() {
    let mut typing = cockpit(Screen::Options);
    click(&mut typing, "Name");
    let mut touching = cockpit(Screen::Play);
    touching.send(Event::Touchscreen);
    for mut game in [cockpit(Screen::Options), cockpit(Screen::Bindings), typing, touching] {
        let mut frames = |numbers: std::ops::Range<u32>| {
            let drawn = numbers.filter_map(|number| {
                game.advance_to(f64::from(number) / 60.0);
                game.frame(|_| ())
            });
            drawn.count()
        };
        assert!(frames(0..10) > 0);
        assert_eq!(allocation_counter::measure(|| assert_eq!(frames(10..200), 0)).count_total, 0);
    }
}

#[test]
fn a_nine_slice_keeps_its_corners_and_stretches_the_rest() {
    let mut game = Harness::<()>::new(CONFIG, BUNDLE);
    let cell = |along: u32| (along / 2) as u8 * 100;
    let pixels: Vec<u8> = (0..36).flat_map(|index| [cell(index % 6), cell(index / 6), 0, 255]).collect();
    let texture = game.cx().assets.texture(6, 6, &pixels);
    game.cx()
        .scene
        .add(Node::new(NineSlice::new(texture.image(), 2.0).size(50.0, 20.0)).filter(Filter::Linear));
    let picture = game.screenshot();
    let expected = |along: u32, length: u32| 100 * (u8::from(along >= 2) + u8::from(along >= length - 2));
    for (x, y) in (0..1000).map(|index| (index % 50, index / 50)) {
        assert_eq!(picture.pixel(x, y), [expected(x, 50), expected(y, 20), 0, 255], "({x}, {y})");
    }
}
