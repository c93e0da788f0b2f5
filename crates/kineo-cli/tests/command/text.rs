//! Languages in a browser. The gallery's `text` scene compares the renderers.

use std::sync::LazyLock;

use kineo_browser::WebGl;
use kineo_cli::Site;

use crate::play::{Player, build};

static SHOP: LazyLock<Site> = LazyLock::new(|| build("examples/languages"));

#[test]
fn the_game_starts_in_the_first_of_the_browser_s_languages_that_it_has() {
    let mut player = Player::new(&SHOP, WebGl::On);
    let tags = "Object.defineProperty(navigator, 'languages', { value: ['de-AT', 'es-MX', 'en'] })";
    player.run_first(tags).unwrap();
    let [detected, spanish, english] = ["", "?language=es", "?language=en"].map(|query| {
        player.start(query);
        player.picture();
        player.picture()
    });
    player.assert_no_problems();
    assert!(detected == spanish && detected != english);
}
