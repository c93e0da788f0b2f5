//! Geometry and particles in a browser, against the software renderer's picture of each scene.

use gallery::geometry::SCENES;
use gallery::{BUNDLE, CHANNEL_TOLERANCE, CONFIG, Gallery, PIXEL_TOLERANCE};
use kineo::{Harness, Screenshot};
use kineo_browser::WebGl;

use crate::gallery::GALLERY;
use crate::play::Player;
use crate::survival::{HOLD_CONTEXT, lose_context, restore_context};

/// Calls `check` on a browser that shows each scene, once its picture has been found right.
fn with_every_scene(renderer: &str, webgl: WebGl, check: impl Fn(&mut Player, &str)) {
    let mut player = Player::new(&GALLERY, webgl);
    player.set_screen(CONFIG.size.x, CONFIG.size.y, 1.0).unwrap();
    for (scene, _) in SCENES {
        player.start(&format!("?scene={scene}&renderer={renderer}"));
        assert_eq!(player.renderer(), renderer);
        assert_shows(&mut player, scene);
        player.assert_no_problems();
        check(&mut player, scene);
    }
}

fn assert_shows(player: &mut Player, scene: &str) {
    let shown = player.picture();
    let shown = Screenshot { size: shown.dimensions().into(), rgba: shown.into_raw() };
    let mut game = Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, scene));
    game.run_ticks(1);
    let share = shown.difference(&game.screenshot(), CHANNEL_TOLERANCE);
    if share > PIXEL_TOLERANCE {
        let file = format!("{}/{scene}-{}.png", env!("CARGO_TARGET_TMPDIR"), player.renderer());
        shown.save(&file).unwrap();
        panic!("{:.2}% of the pixels of {file} differ", share * 100.0);
    }
}

#[test]
fn webgl_draws_what_the_software_renderer_does_before_and_after_lost_contexts() {
    with_every_scene("webgl", WebGl::On, |player, scene| {
        player.value::<bool>(HOLD_CONTEXT);
        for _ in 0..2 {
            lose_context(player);
            restore_context(player);
        }
        assert_shows(player, scene);
        assert_eq!(player.value::<u32>("spy.gl.getError()"), 0);
        let problems = player.problems().unwrap();
        assert!(problems.iter().all(|problem| problem.contains("CONTEXT_LOST_WEBGL")), "{problems:#?}");
    });
}

#[test]
fn a_browser_without_a_gpu_draws_what_the_software_renderer_does() {
    with_every_scene("canvas", WebGl::Off, |_, _| {});
}
