//! What the page promises: its states, its choice of renderer, and its thrift.

use kineo_browser::WebGl;

use crate::host::Fault;
use crate::play::{CANVAS, PROBE, Player, RENDERERS, url_of};

const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
fn the_game_runs_on_webgl_where_there_is_any_and_on_canvas_elsewhere() {
    for (webgl, query, renderer) in [
        (WebGl::On, "?renderer=webgl", "webgl"),
        (WebGl::On, "?renderer=canvas", "canvas"),
        (WebGl::Off, "", "canvas"),
    ] {
        let mut player = Player::new(&PROBE, webgl);
        player.start(query);
        assert_eq!(player.renderer(), renderer);
        assert_eq!(player.picture()[(320, 180)].0, RED);
        assert_eq!(player.text().trim(), "");
        player.assert_no_problems();
    }
}

#[test]
fn insisting_on_webgl_without_it_fails_with_a_reason() {
    let mut player = Player::new(&PROBE, WebGl::Off);
    player.open("?renderer=webgl");
    assert_eq!(player.outcome(), "failed");
    assert!(player.text().contains("\"webgl\" is not available"), "{}", player.text());
}

#[test]
fn the_page_shows_progress_while_it_loads() {
    let mut player = Player::new(&PROBE, WebGl::Off);
    player.host.spoil(url_of(&PROBE, "wasm", true), Fault::Stalls);
    player.open("");

    player.wait("(bar => bar.checkVisibility() && bar.position > 0.3 && bar.position < 0.7)(document.querySelector('progress'))");
    assert_eq!(player.value::<String>(&format!("{CANVAS}.dataset.state")), "loading");
    assert_eq!(player.value::<String>("document.title"), "Probe </title> & {{script}}");

    player.host.mend();
    assert_eq!(player.outcome(), "running");
    assert!(!player.value::<bool>("!!document.querySelector('progress')?.checkVisibility()"));
}

#[test]
fn a_missing_or_cut_off_file_is_named_on_the_page() {
    let mut player = Player::new(&PROBE, WebGl::Off);
    for extension in ["wasm", "bin", "png"] {
        for fault in [Fault::Missing, Fault::CutOff] {
            let url = url_of(&PROBE, extension, true);
            player.host.mend();
            player.host.spoil(url, fault);
            player.open("");
            assert_eq!(player.outcome(), "failed", "{url}: {fault:?}");
            assert!(player.text().contains(url), "{url}: {fault:?}: {}", player.text());
        }
    }
}

#[test]
fn a_panic_shows_its_message_and_place_and_stops_the_game() {
    let mut player = Player::of_probe("canvas");
    player.order("<b>juggle</b>");

    player.wait(&format!("{CANVAS}.dataset.state == 'failed'"));
    let text = player.text();
    assert!(text.contains("no such order: <b>juggle</b>") && text.contains("src/main.rs:"), "{text}");
    let tick: u32 = player.value("probe.state.tick");
    player.key_down("Space").unwrap();
    player.picture();
    assert_eq!((player.value("probe.state.tick"), player.text()), (tick, text));
}

#[test]
fn a_still_scene_draws_nothing() {
    for renderer in RENDERERS {
        let mut player = Player::of_probe(renderer);
        player.wait_ticks(5);
        let calls: u32 = player.value("spy.drawingCalls");
        player.wait_ticks(30);
        assert_eq!(player.value::<u32>("spy.drawingCalls"), calls, "{renderer}");
        assert_eq!(player.picture()[(320, 180)].0, RED);

        player.key_down("ArrowRight").unwrap();
        player.wait(&format!("spy.drawingCalls > {calls}"));
    }
}

#[test]
fn a_hidden_page_sleeps_and_does_not_catch_up() {
    let mut player = Player::of_probe("canvas");
    player.set_hidden(true).unwrap();
    let asleep: u32 = player.value("probe.state.tick");
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_eq!(player.value::<u32>("probe.state.tick"), asleep);

    // The second callback runs after the game's own, in the first frame back.
    player.value::<bool>(
        "requestAnimationFrame(() => setTimeout(() => (window.awake = probe.state.tick))), true",
    );
    player.set_hidden(false).unwrap();
    player.wait("window.awake");
    let awake: u32 = player.value("awake");
    assert!(awake - asleep < 20, "{} ticks made up for a second's sleep", awake - asleep);
    player.wait_ticks(5);
}

#[test]
fn one_texel_covers_one_device_pixel_at_every_ratio() {
    for renderer in RENDERERS {
        let mut player = Player::of_probe(renderer);
        for ratio in [1.0, 1.25, 2.0, 3.0, 1.0] {
            player.set_screen(400, 300, ratio).unwrap();
            let size = format!("'{},{}'", 400.0 * ratio, 300.0 * ratio);
            player.wait(&format!(
                "probe.state.surface == {size} && [{CANVAS}.width, {CANVAS}.height] == {size}"
            ));
            player.wait_ticks(3);

            let [left, top]: [u32; 2] = player.value("probe.state.corner");
            let picture = player.picture();
            for (x, y) in (0..32).flat_map(|y| (0..32).map(move |x| (x, y))) {
                let expected = if (x + y) % 2 == 0 { 255 } else { 0 };
                let shade = picture[(left + x, top + y)][0];
                assert!(shade.abs_diff(expected) <= 2, "{renderer} at {ratio}: ({x}, {y}) is {shade}");
            }
        }
        player.assert_no_problems();
    }
}

#[test]
fn memory_and_gl_objects_level_off_over_500_visits_to_a_level() {
    for renderer in RENDERERS {
        let mut player = Player::of_probe(renderer);
        let mut usage_after = |visits: u32| -> [u32; 2] {
            player.order(&format!("visit {visits}"));
            player.wait("!probe.state.visitsLeft");
            player.wait_ticks(10);
            player.value("[spy.memory.buffer.byteLength, spy.glObjects]")
        };
        let ([early_memory, early_objects], [memory, objects]) = (usage_after(100), usage_after(400));

        // When files arrive varies, and with it the heap's layout. A leak would be megabytes.
        assert!(memory <= early_memory + (128 << 10), "{renderer}: {early_memory} bytes grew to {memory}");
        assert_eq!(objects, early_objects, "{renderer}");
        player.assert_no_problems();
    }
}

#[test]
fn a_failed_check_in_a_games_own_code_keeps_its_message_in_a_release() {
    let mut player = Player::of_probe("canvas");
    player.order("overrun far");

    player.wait(&format!("{CANVAS}.dataset.state == 'failed'"));
    let text = player.text();
    assert!(text.contains("the len is 2 but the index is 3") && text.contains("src/main.rs:"), "{text}");
}
