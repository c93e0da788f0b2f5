//! Keys, mouse and touch, from the browser's own input pipeline to a tick.

use kineo_browser::{Finger, Touch};

use crate::play::{CANVAS, Player};

#[track_caller]
fn assert_near(player: &mut Player, expression: &str, expected: [f64; 2]) {
    let [x, y]: [f64; 2] = player.value(expression);
    assert!((x - expected[0]).hypot(y - expected[1]) < 0.5, "{expression} is ({x}, {y}), not {expected:?}");
}

#[test]
fn a_held_key_moves_the_picture() {
    let mut player = Player::of_probe("webgl");
    player.key_down("ArrowRight").unwrap();
    player.wait("probe.state.marker[0] > 180");
    player.key_up("ArrowRight").unwrap();
    player.wait_ticks(8);

    let [x, y]: [f32; 2] = player.value("probe.state.marker");
    let picture = player.picture();
    assert_eq!(picture[(x as u32 * 2, y as u32 * 2)].0, [255, 0, 0, 255]);
    assert_eq!(picture[(320, 180)].0, [0, 0, 128, 255]);
}

#[test]
fn a_tap_within_one_frame_is_one_press_however_many_ticks_the_frame_has() {
    let mut player = Player::of_probe("canvas");
    // From here the test runs the game's frames, at times of its choosing.
    player.value::<bool>(
        "window.requestAnimationFrame = (callback) => (window.nextFrame = callback, 1);
         window.clock = performance.now() + 1000;
         window.runFrame = (ms) => {
           const before = probe.state.tick;
           nextFrame((clock += ms));
           return probe.state.tick - before;
         };
         true",
    );
    player.wait("window.nextFrame");
    player.value::<u32>("runFrame(0)");

    for ticks in [0, 1, 3] {
        player.key_down("Space").unwrap();
        player.key_up("Space").unwrap();
        assert_eq!(player.value::<u32>(&format!("runFrame({ticks} * 1000 / 60)")), ticks);
        player.value::<u32>("runFrame(50)");
        assert_eq!(
            player.value::<Vec<String>>("probe.events.splice(0)"),
            ["+space", "-space"],
            "{ticks} ticks"
        );
    }
}

#[test]
fn the_mouse_reaches_the_game_in_logical_pixels() {
    let mut player = Player::of_probe("canvas");
    player.mouse_move([100.0, 50.0]).unwrap();
    for button in ["left", "right"] {
        player.mouse_down(button, [100.0, 50.0]).unwrap();
        assert_eq!(player.events(), [format!("+{button} button")]);
    }
    assert_near(&mut player, "probe.state.pointer", [50.0, 25.0]);
    for button in ["left", "right"] {
        player.mouse_up(button, [100.0, 50.0]).unwrap();
        assert_eq!(player.events(), [format!("-{button} button")]);
    }

    player.mouse_wheel(120.0, [100.0, 50.0]).unwrap();
    player.wait("probe.state.wheel > 0");
}

#[test]
fn leaving_the_page_releases_everything_once() {
    let mut player = Player::of_probe("canvas");
    let finger = Finger { id: 1, at: [200.0, 200.0] };
    player.key_down("KeyW").unwrap();
    player.mouse_down("left", [100.0, 50.0]).unwrap();
    player.touch(Touch::Start, &[finger]).unwrap();
    assert_eq!(player.events(), ["+w", "+left button", "+touch"]);

    player.set_hidden(true).unwrap();
    player.set_hidden(false).unwrap();
    assert_eq!(player.events(), ["-w", "-left button", "-touch"]);

    player.key_up("KeyW").unwrap();
    player.mouse_up("left", [100.0, 50.0]).unwrap();
    player.touch(Touch::End, &[finger]).unwrap();
    assert_eq!(player.events(), [""; 0]);
}

#[test]
fn a_cancelled_touch_is_released() {
    let mut player = Player::of_probe("canvas");
    player.touch(Touch::Start, &[Finger { id: 1, at: [200.0, 200.0] }]).unwrap();
    player.touch(Touch::Cancel, &[]).unwrap();
    assert_eq!(player.events(), ["+touch", "-touch"]);
    assert_near(&mut player, "probe.state.pointer", [100.0, 100.0]);
}

#[test]
fn taps_land_where_they_are_made_on_an_offset_letterboxed_dense_canvas() {
    let mut player = Player::of_probe("canvas");
    player.set_screen(800, 600, 2.0).unwrap();
    // 640 by 480 holds the 320 by 180 view at twice its size, below a bar of 60.
    player.value::<String>(&format!(
        "{CANVAS}.style = 'position:fixed;left:70px;top:30px;width:640px;height:480px'"
    ));
    player.wait("probe.state.surface == '1280,960'");
    let on_page = |[x, y]: [f64; 2]| [70.0 + x * 2.0, 30.0 + 60.0 + y * 2.0];

    let (resting, tapping) = ([20.0, 150.0], [300.0, 10.0]);
    player.touch(Touch::Start, &[Finger { id: 1, at: on_page(resting) }]).unwrap();
    player.touch(Touch::Start, &[Finger { id: 2, at: on_page(tapping) }]).unwrap();
    assert_eq!(player.events(), ["+touch", "+touch"]);
    assert_near(&mut player, "probe.state.touches[0]", resting);
    assert_near(&mut player, "probe.state.touches[1]", tapping);

    player.touch(Touch::End, &[Finger { id: 2, at: on_page(tapping) }]).unwrap();
    player.touch(Touch::Move, &[Finger { id: 1, at: on_page([60.0, 120.0]) }]).unwrap();
    assert_eq!(player.events(), ["-touch"]);
    assert_near(&mut player, "probe.state.pointer", [60.0, 120.0]);
}
