//! Materials and light in a browser.

use gallery::shading::{LIGHT_CHANNEL_TOLERANCE, LIGHT_PIXEL_TOLERANCE, LIGHT_SCENES, MATERIAL_SCENES};
use gallery::{BUNDLE, CHANNEL_TOLERANCE, CONFIG, Gallery, PIXEL_TOLERANCE};
use kineo::{Harness, Screenshot};
use kineo_browser::WebGl;

use crate::gallery::GALLERY;
use crate::play::{CANVAS, Player};

fn player(webgl: WebGl) -> Player {
    let mut player = Player::new(&GALLERY, webgl);
    player.set_screen(CONFIG.size.x, CONFIG.size.y, 1.0).unwrap();
    player
        .run_first("window.warnings = []; console.warn = (...words) => warnings.push(words.join(' '));")
        .unwrap();
    player
}

fn shown(player: &mut Player) -> Screenshot {
    let shown = player.picture();
    Screenshot { size: shown.dimensions().into(), rgba: shown.into_raw() }
}

#[track_caller]
fn assert_as_in_software(player: &mut Player, scene: &str, (channel, pixels): (u8, f32)) {
    let (shown, file) = (shown(player), format!("{}/{scene}-browser.png", env!("CARGO_TARGET_TMPDIR")));
    let expected = Harness::with(CONFIG, BUNDLE, |cx| Gallery::start(cx, scene)).screenshot();
    let share = shown.difference(&expected, channel);
    assert!(share <= pixels || shown.save(&file).is_err(), "{share} of {file} is off");
    player.assert_no_problems();
}

fn scenes() -> impl Iterator<Item = (&'static str, (u8, f32))> {
    let materials = MATERIAL_SCENES.iter().map(|scene| (scene.0, (CHANNEL_TOLERANCE, PIXEL_TOLERANCE)));
    materials
        .chain(LIGHT_SCENES.iter().map(|scene| (scene.0, (LIGHT_CHANNEL_TOLERANCE, LIGHT_PIXEL_TOLERANCE))))
}

#[test]
fn shaders_and_lights_are_right_on_webgl_and_after_each_lost_context() {
    let mut player = player(WebGl::On);
    for (scene, tolerance) in scenes() {
        player.start(&format!("?scene={scene}&renderer=webgl"));
        assert_eq!(player.renderer(), "webgl");
        assert_as_in_software(&mut player, scene, tolerance);
        player.value::<bool>("!!(window.loser = spy.gl.getExtension('WEBGL_lose_context'))");
        for _ in 0..2 {
            player.value::<bool>(&format!(
                "new Promise((done) => {{
                    {CANVAS}.addEventListener('webglcontextlost', () => setTimeout(() => loser.restoreContext()), {{ once: true }});
                    {CANVAS}.addEventListener('webglcontextrestored', () => done(true), {{ once: true }});
                    loser.loseContext();
                }})"
            ));
            assert_as_in_software(&mut player, scene, tolerance);
        }
        assert_eq!(player.value::<Vec<String>>("warnings"), [""; 0]);
    }
}

#[test]
fn without_webgl_lights_draw_and_each_shader_is_reported_once() {
    let mut player = player(WebGl::Off);
    for (scene, tolerance) in scenes() {
        player.start(&format!("?scene={scene}"));
        assert_as_in_software(&mut player, scene, tolerance);
        if scene == "copies" {
            let warnings: Vec<String> = player.value("warnings.sort()");
            assert!(
                matches!(&warnings[..], [a, b] if a.contains("copy.frag") && b.contains("moved.frag")),
                "{warnings:?}"
            );
        }
    }
}

#[test]
fn a_shader_that_the_driver_refuses_draws_a_pattern_and_is_logged_once() {
    let mut player = player(WebGl::On);
    let fussy = "{
        const { prototype } = WebGL2RenderingContext, { shaderSource } = prototype;
        prototype.shaderSource = function (shader, text) {
            shaderSource.call(this, shader, text.includes('stitch') ? text + ' unheard_of x;' : text);
        };
    }";
    player.run_first(fussy).unwrap();
    player.start("?scene=shaders&renderer=webgl");
    let picture = shown(&mut player);
    let mut colors: Vec<_> = (128..192).map(|x| picture.pixel(x, 128)).collect();
    colors.sort();
    colors.dedup();
    assert_eq!(colors, [[0, 0, 0, 255], [255, 0, 255, 255]]);
    assert_eq!(picture.pixel(5, 220), [0, 255, 0, 255], "the other materials still draw");

    player.set_screen(400, 300, 1.0).unwrap();
    player.picture();
    let warnings: Vec<String> = player.value("warnings");
    assert!(
        matches!(&warnings[..], [one] if one.contains("stitches.frag") && one.contains("unheard_of")),
        "{warnings:?}"
    );
    player.assert_no_problems();
}
