//! What browsers, screens and other pages do to a game.

use kineo_browser::WebGl;

use crate::host::{Fault, Strict};
use crate::play::{CANVAS, PROBE, Player, RENDERERS, url_of};
use crate::support::files_of;

const RED: [u8; 4] = [255, 0, 0, 255];

/// Keeps the means to lose the page's context, which a lost context no longer hands out.
pub const HOLD_CONTEXT: &str = "(window.contexts = spy.gl.getExtension('WEBGL_lose_context'), true)";

pub fn lose_context(player: &mut Player) {
    player.value::<bool>(&format!(
        "new Promise((lost) => ({CANVAS}.addEventListener('webglcontextlost', () => setTimeout(lost, 0, true)), \
         contexts.loseContext()))"
    ));
}

pub fn restore_context(player: &mut Player) {
    player.value::<bool>("contexts.restoreContext(), true");
    player.wait("!spy.gl.isContextLost()");
}

#[test]
fn the_picture_comes_back_after_three_lost_contexts_one_of_them_while_loading() {
    let expected = Player::of_probe("webgl").picture();
    let mut player = Player::new(&PROBE, WebGl::On);
    player.host.spoil(url_of(&PROBE, "wasm", true), Fault::Stalls);
    player.open("?renderer=webgl");
    player.wait("spy.gl");
    player.value::<bool>(HOLD_CONTEXT);
    for loss in 0..3 {
        lose_context(&mut player);
        player.host.mend();
        player.wait("spy.memory");
        restore_context(&mut player);
        player.wait_ticks(3);
        assert_eq!(player.renderer(), "webgl");
        assert!(player.picture() == expected, "after loss {loss}");
    }
}

#[test]
fn play_goes_on_in_software_when_a_context_stays_lost() {
    let mut player = Player::of_probe("webgl");
    player.order("load");
    player.wait("probe.state.extra == 'Ready'");
    let before = player.picture();
    player.value::<bool>(HOLD_CONTEXT);
    lose_context(&mut player);

    player.wait(&format!("{CANVAS}.dataset.renderer == 'canvas'"));
    player.wait_ticks(3);
    assert!(player.picture() == before);
    player.mouse_down("left", [100.0, 100.0]).unwrap();
    assert_eq!(player.events(), ["+left button"]);
}

#[test]
fn an_emulated_gpu_gives_way_to_the_software_renderer_and_a_real_one_does_not() {
    let mut player = Player::new(&PROBE, WebGl::On);
    player.start("");
    assert_eq!(player.renderer(), "canvas");
    assert_eq!(player.picture()[(320, 180)].0, RED);

    // With no extensions the driver has no name, so this also stands for a real GPU.
    player.run_first("WebGL2RenderingContext.prototype.getExtension = () => null").unwrap();
    player.start("");
    assert_eq!(player.renderer(), "webgl");
    assert_eq!(player.picture()[(320, 180)].0, RED);
    player.assert_no_problems();
}

#[test]
fn the_game_fits_after_ten_rotations_and_after_shrinking_to_nothing() {
    for renderer in RENDERERS {
        let mut player = Player::of_probe(renderer);
        for [width, height] in [[390, 844], [844, 390]].repeat(10) {
            player.set_screen(width, height, 1.0).unwrap();
            player.wait(&format!("probe.state.surface == '{width},{height}'"));
        }
        for (display, surface) in [("none", "1,1"), ("", "844,390")] {
            player.value::<String>(&format!("{CANVAS}.style.display = '{display}'"));
            player.wait(&format!("probe.state.surface == '{surface}'"));
        }
        assert_eq!(player.picture()[(422, 195)].0, RED, "{renderer}");
        player.assert_no_problems();
    }
}

#[test]
fn a_dense_screen_stays_within_a_small_drivers_limit() {
    let mut player = Player::new(&PROBE, WebGl::On);
    player
        .run_first(
            "{ const gl = WebGL2RenderingContext.prototype, ask = gl.getParameter;
               gl.getParameter = function (name) { return name == gl.MAX_RENDERBUFFER_SIZE ? 2048 : ask.call(this, name) } }",
        )
        .unwrap();
    player.set_screen(390, 844, 3.5).unwrap();
    player.start("?renderer=webgl");
    assert_eq!(player.value::<u32>(&format!("{CANVAS}.height")), 2048);
    assert_eq!(player.picture()[(682, 1477)].0, RED);
    player.assert_no_problems();
}

#[test]
fn the_canvas_keeps_its_size_in_a_parent_with_no_height() {
    let mut player = Player::of_probe("canvas");
    player.set_screen(640, 600, 2.0).unwrap();
    player.value::<String>(&format!("{CANVAS}.parentNode.parentNode.style.cssText = 'width:320px'"));
    player.wait("probe.state.surface == '640,360'");
    player.wait_ticks(100);
    assert_eq!(player.value::<[u32; 2]>("probe.state.surface"), [640, 360]);
}

#[test]
fn a_game_in_a_foreign_frame_takes_keys_once_clicked_and_the_page_stays_still() {
    let game = Strict::new(files_of(&PROBE));
    let article = format!(
        "<link rel=icon href=data:,><body style='margin:0;height:3000px'>\
         <iframe src='{}' width=320 height=180 style='border:0'></iframe>",
        game.url()
    );
    let outer = Strict::new([("index.html".to_owned(), article.into_bytes())].into());
    let mut player = Player::new(&PROBE, WebGl::Off);
    player.visit(&outer.url()).unwrap();
    player.wait_for_picture(|picture| picture[(160, 90)].0 == RED);

    for place in [[500.0, 300.0], [20.0, 150.0]] {
        player.mouse_down("left", place).unwrap();
        player.mouse_up("left", place).unwrap();
    }
    // These carry the key codes that make a browser scroll.
    for (code, number) in [("Space", 32), ("ArrowDown", 40)] {
        let key = serde_json::json!({ "type": "keyDown", "code": code, "windowsVirtualKeyCode": number });
        player.call("Input.dispatchKeyEvent", key).unwrap();
    }
    player.wait_for_picture(|picture| picture[(160, 90)].0 != RED);
    assert_eq!(player.value::<f64>("scrollY"), 0.0);
    player.assert_no_problems();
}

#[test]
fn typing_in_a_field_of_the_page_does_not_reach_the_game() {
    let mut player = Player::of_probe("canvas");
    player.value::<bool>("document.body.appendChild(document.createElement('input')).focus(), true");
    player.key_down("Space").unwrap();
    assert_eq!(player.events(), [""; 0]);
}

#[test]
fn a_missing_script_ends_in_a_message() {
    let mut player = Player::new(&PROBE, WebGl::Off);
    player.host.spoil(url_of(&PROBE, "js", true), Fault::Missing);
    player.open("");
    assert_eq!(player.outcome(), "failed");
    assert!(player.text().contains("Could not load a script"), "{}", player.text());
}
