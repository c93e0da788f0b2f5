//! The size budgets.

use std::io::Read;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::read::GzEncoder;
use kineo_browser::WebGl;
use kineo_cli::{Site, SiteFile};

use crate::gallery::GALLERY;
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

/// The bytes of a site's files as they are, with gzip and with brotli.
fn sizes<'a>(files: impl Iterator<Item = &'a SiteFile>) -> [usize; 3] {
    files.fold([0; 3], |[raw, gzip, brotli], file| {
        let zipped =
            GzEncoder::new(&file.bytes[..], Compression::best()).read_to_end(&mut Vec::new()).unwrap();
        [raw + file.bytes.len(), gzip + zipped.min(file.bytes.len()), brotli + file.compressed_size()]
    })
}

#[track_caller]
fn assert_within(site: &Site, at_start: [usize; 3], in_all: usize) {
    let files = || site.files().map(|(_, file)| file);
    let (first, all) = (sizes(files().filter(|file| file.at_start)), sizes(files()));
    let fits = first.iter().zip(at_start).all(|(&size, budget)| size <= budget);
    assert!(fits && all[2] <= in_all, "{first:?} at the start, and {all:?} in all\n{}", site.size_report());
}

#[test]
fn hello_is_small_on_a_host_with_no_brotli_too() {
    assert_within(&HELLO, [100_000, 46_500, BUDGET], BUDGET);
}

#[test]
fn each_game_is_within_250_kb_at_the_start_and_2_mb_in_all() {
    for game in ["games/shooter", "games/wizards"] {
        let site = build(game);
        assert_within(&site, [750_000, 310_000, 250_000], 2_000_000);
        assert_eq!(site.get("notices/OFL.txt").is_some(), game.ends_with("wizards"));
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

#[test]
fn the_built_in_fonts_licence_ships_with_the_font_and_only_then() {
    assert!(HELLO.get("notices/built-in-font.txt").is_none());
    let licence = &GALLERY.get("notices/built-in-font.txt").unwrap().bytes;
    assert!(String::from_utf8_lossy(licence).contains("The Noto Project Authors"));
}
