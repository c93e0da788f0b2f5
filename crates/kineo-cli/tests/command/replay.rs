//! Replays that cross between the native host and a browser.

use std::sync::LazyLock;

use arena::Arena;
use kineo::Harness;
use kineo::input::Event;
use kineo::prelude::*;
use kineo_browser::WebGl;
use kineo_cli::web::{self, Mode};
use kineo_cli::{Project, Site, SiteFile};
use pond::Pond;
use serde_json::{Value, json};

use crate::host::Fault;
use crate::play::{PROBE, Player, build, url_of};
use crate::support::repository;

/// A release, of a game that asks for replays.
static ARENA: LazyLock<Site> = LazyLock::new(|| build("examples/arena"));
/// A development build, of a game that does not.
static POND: LazyLock<Site> = LazyLock::new(|| {
    web::build(&Project::find(&repository().join("examples/pond")).unwrap(), Mode::Debug).unwrap().site
});

fn serving(site: &Site, replays: &[(&str, &[u8])]) -> Player {
    let mut site = site.clone();
    for (url, bytes) in replays {
        site.insert(*url, SiteFile { bytes: bytes.to_vec(), at_start: false });
    }
    Player::new(Box::leak(Box::new(site)), WebGl::Off)
}

fn play_to(player: &mut Player, tick: u64) -> Value {
    // Waiting in steps, as one answer may take longer than the browser is given for it.
    player.value::<u32>(&format!(
        "globalThis.place = null, kineoReplay.playTo({tick}).then((p) => place = p), 0"
    ));
    player.wait("place");
    player.value("place")
}

fn recording(player: &mut Player) -> Replay {
    Replay::from_bytes(player.value::<Vec<u8>>("[...kineoReplay.bytes()]")).unwrap()
}

fn play_on(player: &mut Player, ticks: u64) {
    let until = recording(player).ticks() + ticks;
    while recording(player).ticks() < until {
        player.picture();
    }
}

#[test]
fn ten_thousand_ticks_of_the_arena_are_the_same_natively_and_in_chromium() {
    let (mut game, rng) = (Harness::<Arena>::recording(arena::CONFIG, arena::BUNDLE), &mut Rng::new(1));
    for _ in 0..1000 {
        game.send(Event::MouseMoved(vec2(rng.range(0.0..960.0), rng.range(0.0..540.0))));
        game.send(Event::Button(MouseButton::Left.into(), rng.chance(0.7)));
        game.run_ticks(10);
    }
    let (same, picture) = (game.to_replay(), game.screenshot());
    let mut game = Harness::<Arena>::recording(arena::CONFIG, arena::BUNDLE);
    game.run_ticks(76);
    game.cx().rng.bits();
    game.run_ticks(20);

    let mut player = serving(&ARENA, &[("same", same.as_bytes()), ("other", game.to_replay().as_bytes())]);
    player.set_screen(960, 540, 1.0).unwrap();
    player.start("?replay=same&replay-mode=verify");
    for tick in (2000..=10_000).step_by(2000) {
        assert_eq!(
            play_to(&mut player, tick),
            json!({ "tick": tick, "ended": tick == 10_000, "differs": false })
        );
    }
    assert!(picture.difference(&player.shot(), 8) < 0.001);
    player.assert_no_problems();

    player.start("?replay=other&replay-mode=verify");
    assert_eq!(play_to(&mut player, 1000), json!({ "tick": 77, "ended": false, "differs": true }));
}

#[test]
fn a_run_in_the_browser_plays_natively_with_its_launch_options() {
    let mut player = serving(&ARENA, &[]);
    player.start("?record=run.replay&bodies=50");
    player.mouse_down("left", [320.0, 300.0]).unwrap();
    play_on(&mut player, 30);
    assert_eq!(player.text(), "Save replay");

    let replay = recording(&mut player);
    let mut game = Harness::<Arena>::replaying(arena::CONFIG, arena::BUNDLE, &replay);
    game.play_to_end().unwrap();
    assert!(game.pit.pucks.len() <= 50 && game.cx().input.down(MouseButton::Left));
    assert_eq!(game.to_replay(), replay, "the native hashes are not the browser's");
}

#[test]
fn a_development_build_resumes_its_run_after_a_reload() {
    let mut player = serving(&POND, &[]);
    player.start("");
    play_on(&mut player, 2);
    player.key_down("Space").unwrap();
    play_on(&mut player, 60);
    let before = player.value::<Vec<u8>>("kineoReplay.keep(), [...kineoReplay.bytes()]");

    player.start("");
    player.wait(&format!("kineoReplay.bytes().length > {}", before.len() + 10));
    let after = recording(&mut player);
    assert!(after.as_bytes().starts_with(&before));
    let mut game = Harness::<Pond>::replaying(pond::CONFIG, pond::BUNDLE, &after);
    game.play_to_end().unwrap();
    assert!(game.pad > 0 && !game.cx().input.down(Key::Space));
    player.assert_no_problems();
}

#[test]
fn a_replay_waits_for_a_group_that_is_slower_than_when_it_was_recorded() {
    let mut game = Harness::<Pond>::recording(pond::CONFIG, pond::BUNDLE);
    for _ in 0..200 {
        game.tap(Key::Space);
        game.run_ticks(10);
    }
    let mut player = serving(&POND, &[("run", game.to_replay().as_bytes())]);
    let crown = url_of(&POND, "png", false);
    player.host.spoil(crown, Fault::Stalls);
    player.start("?replay=run&replay-mode=verify");
    player.value::<u32>("kineoReplay.playTo(), 0");
    while !player.host.requests().iter().any(|url| url == crown) {
        player.picture();
    }
    player.picture();
    assert!(recording(&mut player).ticks() < 2000);
    player.host.mend();
    assert_eq!(play_to(&mut player, 2000), json!({ "tick": 2000, "ended": true, "differs": false }));
}

#[test]
fn a_replay_that_cannot_be_played_stops_the_page_with_the_reason() {
    let mut player = serving(&POND, &[("notes.txt", b"hello")]);
    for (query, reason) in [
        ("?replay=notes.txt", "cannot play notes.txt: it is not a Kineo replay"),
        ("?replay=gone", "cannot play gone: this site has no such file"),
        ("?replay-mode=fast", "it can be watch, verify or resume"),
    ] {
        player.open(query);
        assert_eq!(player.outcome(), "failed");
        assert!(player.text().contains(reason), "{}", player.text());
    }
}

#[test]
fn a_release_carries_none_of_it() {
    for (url, file) in PROBE.files() {
        let text = String::from_utf8_lossy(&file.bytes);
        assert!(!text.contains("kineoReplay") && !text.contains("KINEO-REPLAY"), "{url}");
    }
}

#[test]
fn a_game_that_waits_asks_for_no_frames_yet_ticks_on_and_wakes_for_a_key() {
    let mut player = serving(&POND, &[]);
    let count = "globalThis.asked = 0; const ask = requestAnimationFrame;
        globalThis.requestAnimationFrame = (callback) => (asked++, ask(callback));";
    player.run_first(&format!("{{{count}}}")).unwrap();
    player.start("");
    // A tick with no input is a byte.
    let frames_asked_in = |player: &mut Player, ticks: u32| {
        let until = player.value::<u32>("asked = 0, kineoReplay.bytes().length") + ticks;
        player.wait(&format!("kineoReplay.bytes().length > {until}"));
        player.value::<u32>("asked")
    };
    assert!(frames_asked_in(&mut player, 90) > 0);
    assert_eq!(frames_asked_in(&mut player, 30), 0);

    let still = player.picture();
    player.key_down("Space").unwrap();
    assert!(frames_asked_in(&mut player, 60) > 5);
    assert!(player.picture() != still);
    player.assert_no_problems();
}
