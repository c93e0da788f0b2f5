//! The render chain in a browser. `gallery.rs` compares its pictures.

use gallery::{BUNDLE, CHANNEL_TOLERANCE, CONFIG, Gallery, PIXEL_TOLERANCE};
use kineo::{Harness, Screenshot};
use kineo_browser::WebGl;

use crate::gallery::GALLERY;
use crate::play::Player;

fn player() -> Player {
    let mut player = Player::new(&GALLERY, WebGl::On);
    player.set_screen(CONFIG.size.x, CONFIG.size.y, 1.0).unwrap();
    player
}

#[test]
fn bloom_glows_in_a_browser_with_no_float_targets() {
    let mut player = player();
    player.run_first("WebGL2RenderingContext.prototype.getExtension = () => null").unwrap();
    player.start("?scene=bloom&renderer=webgl");
    let shown = player.picture();
    player.assert_no_problems();

    let shown = Screenshot { size: shown.dimensions().into(), rgba: shown.into_raw() };
    let expected = Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, "bloom")).screenshot();
    assert!(shown.difference(&expected, CHANNEL_TOLERANCE) <= PIXEL_TOLERANCE);
}

#[test]
fn effects_come_back_each_time_that_the_context_is_lost() {
    let mut player = player();
    for scene in ["tone-map", "masks", "floors", "render-targets"] {
        player.start(&format!("?scene={scene}&renderer=webgl"));
        let before = player.picture();
        player.value::<bool>("!!(window.context = spy.gl.getExtension('WEBGL_lose_context'))");
        for _ in 0..3 {
            player.value::<bool>(
                "new Promise((restored) => {
                    const { canvas } = spy.gl;
                    canvas.addEventListener('webglcontextlost', () => setTimeout(() => context.restoreContext()), { once: true });
                    canvas.addEventListener('webglcontextrestored', () => restored(true), { once: true });
                    context.loseContext();
                })",
            );
            assert!(player.picture() == before, "{scene}");
            assert_eq!(player.outcome(), "running");
            assert_eq!(player.value::<u32>("spy.gl.getError()"), 0);
        }
    }
}
