//! Shaders that a browser cannot run. `gallery.rs` compares the pictures of those that it can.

use kineo_browser::WebGl;

use crate::gallery::visitor;

#[test]
fn without_webgl_each_shader_is_reported_once() {
    let mut player = visitor(WebGl::Off);
    player.start("?scene=copies");
    player.set_screen(400, 300, 1.0).unwrap();
    player.picture();
    let warnings: Vec<String> = player.value("warnings.sort()");
    assert!(
        matches!(&warnings[..], [a, b] if a.contains("copy.frag") && b.contains("moved.frag")),
        "{warnings:?}"
    );
}

#[test]
fn a_shader_that_the_driver_refuses_draws_a_pattern_and_is_logged_once() {
    let mut player = visitor(WebGl::On);
    let fussy = "{
        const { prototype } = WebGL2RenderingContext, { shaderSource } = prototype;
        prototype.shaderSource = function (shader, text) {
            shaderSource.call(this, shader, text.includes('stitch') ? text + ' unheard_of x;' : text);
        };
    }";
    player.run_first(fussy).unwrap();
    player.start("?scene=shaders&renderer=webgl");
    let picture = player.shot();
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
