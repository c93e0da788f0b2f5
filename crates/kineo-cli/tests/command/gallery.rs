//! The gallery's scenes in a real browser, against the software renderer's picture of each.

use std::sync::LazyLock;

use gallery::{BUNDLE, CHANNEL_TOLERANCE, CONFIG, Gallery, PIXEL_TOLERANCE, SCENES};
use kineo::{Harness, Screenshot};
use kineo_browser::WebGl;
use kineo_cli::Site;

use crate::play::{Player, build};

pub static GALLERY: LazyLock<Site> = LazyLock::new(|| build("tests/gallery"));

fn assert_every_scene_matches(renderer: &str, webgl: WebGl) {
    let mut player = Player::new(&GALLERY, webgl);
    player.set_screen(CONFIG.size.x, CONFIG.size.y, 1.0).unwrap();
    let mut mismatches = Vec::new();
    for (scene, _) in SCENES {
        player.start(&format!("?scene={scene}&renderer={renderer}"));
        assert_eq!(player.renderer(), renderer);
        let shown = player.picture();
        let shown = Screenshot { size: shown.dimensions().into(), rgba: shown.into_raw() };
        player.assert_no_problems();

        let expected = Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, scene)).screenshot();
        let share = shown.difference(&expected, CHANNEL_TOLERANCE);
        if share > PIXEL_TOLERANCE {
            let stem = format!("{}/{scene}", env!("CARGO_TARGET_TMPDIR"));
            shown.save(format!("{stem}-{renderer}.png")).unwrap();
            expected.save(format!("{stem}-expected.png")).unwrap();
            mismatches.push(format!("{:.2}% of the pixels of {stem}-{renderer}.png differ", share * 100.0));
        }
    }
    assert!(mismatches.is_empty(), "{mismatches:#?}");
}

#[test]
fn webgl_draws_what_the_software_renderer_does() {
    assert_every_scene_matches("webgl", WebGl::On);
}

#[test]
fn a_browser_without_a_gpu_draws_what_the_software_renderer_does() {
    assert_every_scene_matches("canvas", WebGl::Off);
}
