//! Saves in a browser's storage.

use std::sync::LazyLock;

use kineo_browser::WebGl;
use kineo_cli::Site;

use crate::play::{Player, build};

pub static STUDIO: LazyLock<Site> = LazyLock::new(|| build("tests/studio"));
const ITEM: &str = "localStorage['kineo/kineo.studio/note.save']";

/// The studio game, running in a page that ran `setup` first.
pub fn studio(setup: &str) -> Player {
    let mut player = Player::new(&STUDIO, WebGl::Off);
    player.run_first(&[include_str!("studio.js"), setup].concat()).unwrap();
    player.start("");
    player
}

/// The answer of the studio game, after the tick in which it took `orders`.
#[track_caller]
pub fn ask(player: &mut Player, orders: &str) -> String {
    player.value(&format!("studio.order({orders:?})"))
}

#[test]
fn a_game_finds_its_saves_from_another_path_and_another_game_does_not() {
    let mut player = studio("");
    assert_eq!(ask(&mut player, "load"), "Ok(None)");
    assert_eq!(ask(&mut player, "store Zoë 1"), "Ok(())");
    player.start("index.html");
    assert_eq!(ask(&mut player, "load"), r#"Ok(Some("Zoë"))"#);
    player.start("?id=another.game");
    assert_eq!(ask(&mut player, "load"), "Ok(None)");
    player.assert_no_problems();
}

#[test]
fn a_full_quota_and_a_cut_off_save_are_errors_that_lose_nothing() {
    let mut player = studio("");
    ask(&mut player, "store good 1");
    assert_eq!(ask(&mut player, "store 12345678 1000000"), "Err(Full)");
    player.start("");
    assert_eq!(ask(&mut player, "load"), r#"Ok(Some("good"))"#);
    // Only the first is still Base64.
    for length in [12, 13] {
        player.value::<String>(&format!("{ITEM} = {ITEM}.slice(0, {length})"));
        assert_eq!(ask(&mut player, "load"), "Err(Damaged)");
        assert_eq!(ask(&mut player, "recover; load"), r#"Ok(Some("good"))"#);
    }
    player.assert_no_problems();
}

#[test]
fn denied_storage_is_an_error_and_values_last_for_the_run() {
    let mut player = studio(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no', 'SecurityError') } });",
    );
    for orders in ["load", "store kept 1"] {
        assert_eq!(ask(&mut player, orders), r#"Err(Unavailable("SecurityError: no"))"#);
    }
    assert_eq!(ask(&mut player, "load"), r#"Ok(Some("kept"))"#);
    player.assert_no_problems();
}
