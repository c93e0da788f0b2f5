//! The size budget.

use std::sync::LazyLock;

use kineo_browser::WebGl;
use kineo_cli::Site;

use crate::play::{Player, RENDERERS, build};
use crate::support::repository;

/// Bytes, with brotli, of everything that a player of `examples/hello` fetches.
const BUDGET: usize = 40_000;

static HELLO: LazyLock<Site> = LazyLock::new(|| build("examples/hello"));

#[test]
fn hello_plays_on_both_renderers_within_its_size_budget() {
    for renderer in RENDERERS {
        let mut player = Player::new(&HELLO, WebGl::On);
        player.start(&format!("?renderer={renderer}"));
        player.picture();
        player.assert_no_problems();

        let fetched: usize =
            player.host.requests().iter().map(|url| HELLO.get(url).unwrap().compressed_size()).sum();
        assert!(fetched <= BUDGET, "{fetched} bytes is over the budget of {BUDGET}\n{}", HELLO.size_report());
    }
}

#[test]
fn a_site_holds_no_paths_of_the_computer_that_built_it_and_no_function_names() {
    let unwanted = [repository().to_str().unwrap(), ".cargo", ".rustup", "drop_in_place", "wasm-bindgen ("];
    for (url, file) in HELLO.files() {
        let text = String::from_utf8_lossy(&file.bytes);
        assert_eq!(unwanted.iter().find(|word| text.contains(*word)), None, "in {url}");
    }
}
