//! The gallery's scenes in a real browser, against the software renderer's picture of each.

use std::sync::LazyLock;

use gallery::shading::{LIGHT_CHANNEL_TOLERANCE, LIGHT_PIXEL_TOLERANCE, LIGHT_SCENES};
use gallery::{BUNDLE, CHANNEL_TOLERANCE, CONFIG, Gallery, PIXEL_TOLERANCE, every_scene};
use kineo::Harness;
use kineo_browser::WebGl;
use kineo_cli::Site;

use crate::play::{Player, build};
use crate::survival::{HOLD_CONTEXT, lose_context, restore_context};

pub static GALLERY: LazyLock<Site> = LazyLock::new(|| build("tests/gallery"));

/// A browser of the gallery's size. The page's warnings go to `warnings`.
pub fn visitor(webgl: WebGl) -> Player {
    let mut player = Player::new(&GALLERY, webgl);
    player.set_screen(CONFIG.size.x, CONFIG.size.y, 1.0).unwrap();
    player
        .run_first("window.warnings = []; console.warn = (...words) => warnings.push(words.join(' '));")
        .unwrap();
    player
}

/// Says how the page differs from the software renderer's picture, if it does.
fn mismatch(player: &mut Player, scene: &str) -> Option<String> {
    let is_lit = LIGHT_SCENES.iter().any(|lit| lit.0 == scene);
    let (channel, pixels) = if is_lit {
        (LIGHT_CHANNEL_TOLERANCE, LIGHT_PIXEL_TOLERANCE)
    } else {
        (CHANNEL_TOLERANCE, PIXEL_TOLERANCE)
    };
    let mut game = Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, scene));
    game.run_ticks(1);
    let (shown, expected) = (player.shot(), game.screenshot());
    let share = shown.difference(&expected, channel);
    (share > pixels).then(|| {
        let (stem, renderer) = (format!("{}/{scene}", env!("CARGO_TARGET_TMPDIR")), player.renderer());
        shown.save(format!("{stem}-{renderer}.png")).unwrap();
        expected.save(format!("{stem}-expected.png")).unwrap();
        format!("{:.2}% of the pixels of {stem}-{renderer}.png differ", share * 100.0)
    })
}

/// Calls `then` on each scene once it has been compared.
fn assert_every_scene_matches(renderer: &str, webgl: WebGl, then: fn(&mut Player, &str)) {
    let (mut player, mut mismatches) = (visitor(webgl), Vec::new());
    for (scene, _) in every_scene() {
        player.start(&format!("?scene={scene}&renderer={renderer}"));
        assert_eq!(player.renderer(), renderer);
        mismatches.extend(mismatch(&mut player, scene));
        player.assert_no_problems();
        then(&mut player, scene);
    }
    assert!(mismatches.is_empty(), "{mismatches:#?}");
}

#[test]
fn webgl_draws_what_the_software_renderer_does_before_and_after_lost_contexts() {
    assert_every_scene_matches("webgl", WebGl::On, |player, scene| {
        let before = player.shot();
        player.value::<bool>(HOLD_CONTEXT);
        for _ in 0..3 {
            lose_context(player);
            restore_context(player);
            assert!(player.shot() == before, "{scene}");
        }
        assert_eq!(player.value::<u32>("spy.gl.getError()"), 0);
        assert_eq!(player.value::<Vec<String>>("warnings"), [""; 0]);
        let problems = player.problems().unwrap();
        assert!(problems.iter().all(|problem| problem.contains("CONTEXT_LOST_WEBGL")), "{problems:#?}");
    });
}

#[test]
fn a_browser_without_a_gpu_draws_what_the_software_renderer_does() {
    assert_every_scene_matches("canvas", WebGl::Off, |_, _| {});
}

#[test]
fn bloom_glows_in_a_browser_with_no_float_targets() {
    let mut player = visitor(WebGl::On);
    player.run_first("WebGL2RenderingContext.prototype.getExtension = () => null").unwrap();
    player.start("?scene=bloom&renderer=webgl");
    assert_eq!(mismatch(&mut player, "bloom"), None);
    player.assert_no_problems();
}
