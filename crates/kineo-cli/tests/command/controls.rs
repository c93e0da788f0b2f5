//! Layouts, input methods, pads, touch controls, fullscreen and screen readers, in Chromium.

use std::sync::LazyLock;

use kineo_browser::{Finger, Touch, WebGl};
use kineo_cli::Site;
use serde_json::{Value, json};

use crate::play::{Player, build};

static COCKPIT: LazyLock<Site> = LazyLock::new(|| build("tests/cockpit"));

/// Takes the game's reports, and stands in for the Gamepad API.
const SETUP: &str = "
    window.game = {};
    window.report = (json) => (game = JSON.parse(json));
    window.pads = [];
    window.pad = (mapping, buttons, axes) =>
      ({ connected: true, mapping, axes, buttons: Array.from({ length: buttons }, () => ({ value: 0 })) });
    Navigator.prototype.getGamepads = () => pads;";

fn cockpit(setup: &str) -> Player {
    let mut player = Player::new(&COCKPIT, WebGl::Off);
    player.run_first(&format!("{SETUP};{setup}")).unwrap();
    player.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true })).unwrap();
    player.start("");
    settle(&mut player);
    player
}

fn settle(player: &mut Player) {
    let tick: u32 = player.value("game.tick ?? 0");
    player.wait(&format!("game.tick > {tick} + 8"));
}

fn run(player: &mut Player, statements: &str) {
    player.value::<bool>(&format!("{statements}; true"));
    settle(player);
}

fn key(player: &mut Player, kind: &str, code: &str, key: &str) {
    let text = if key.chars().count() == 1 { key } else { "" };
    let number = [("Tab", 9), ("Backspace", 8), ("ArrowLeft", 37)]
        .iter()
        .find(|known| known.0 == code)
        .map(|known| known.1);
    let event = json!({ "type": kind, "code": code, "key": key, "text": text, "windowsVirtualKeyCode": number.unwrap_or(0) });
    player.call("Input.dispatchKeyEvent", event).unwrap();
}

fn tap(player: &mut Player, code: &str, meaning: &str) {
    key(player, "keyDown", code, meaning);
    key(player, "keyUp", code, meaning);
    settle(player);
}

/// The element that a screen reader knows by `name`.
fn widget(name: &str) -> String {
    format!(
        "[...document.querySelectorAll('[data-widget]')].find((it) => (it.ariaLabel ?? it.textContent) == {name:?})"
    )
}

/// Clicks with the mouse, where the page says that the widget is.
fn click(player: &mut Player, name: &str) {
    let middle = "(({ x, y, width, height }) => [x + width / 2, y + height / 2])";
    let at = player.value(&format!("{middle}({}.getBoundingClientRect())", widget(name)));
    player.mouse_down("left", at).unwrap();
    settle(player);
    player.mouse_up("left", at).unwrap();
    settle(player);
}

/// A line for each named node of Chromium's accessibility tree.
fn spoken(player: &mut Player) -> Vec<String> {
    let tree = player.call("Accessibility.getFullAXTree", json!({})).unwrap();
    let line = |node: &Value| {
        let (role, name) = (node["role"]["value"].as_str()?, node["name"]["value"].as_str()?);
        let mut line = format!("{role} {name}");
        if let Some(value) = node["value"].get("value").filter(|_| role != "spinbutton") {
            line += &format!(" = {value}");
        }
        for property in node["properties"].as_array()? {
            let (name, value) = (property["name"].as_str()?, &property["value"]["value"]);
            let is_set = *value == true || *value == "true";
            if is_set && ["checked", "selected", "disabled", "focused", "modal"].contains(&name) {
                line += &format!(", {name}");
            }
        }
        (node["ignored"] == false && !["StaticText", "InlineTextBox", "RootWebArea"].contains(&role))
            .then_some(line)
    };
    tree["nodes"].as_array().unwrap().iter().filter_map(line).collect()
}

#[track_caller]
fn assert_speaks(player: &mut Player, lines: &[&str]) {
    let all = spoken(player);
    assert!(
        lines.iter().all(|line| all.iter().any(|said| said == line)),
        "{lines:#?} are not all in {all:#?}"
    );
}

#[test]
fn a_key_moves_by_its_position_and_types_and_prompts_by_its_layout() {
    let mut player = cockpit("");
    key(&mut player, "keyDown", "KeyW", "z");
    settle(&mut player);
    assert_eq!(
        player.value::<Value>("[game.direction, game.typed, game.prompt]"),
        json!([[0, -1], "z", "Z"])
    );
    player.assert_no_problems();

    let mut player = cockpit("Keyboard.prototype.getLayoutMap = async () => new Map([['KeyW', 'ц']])");
    player.wait("game.prompt == 'Ц'");
}

#[test]
fn composed_text_is_inserted_once_and_fires_no_action() {
    let mut player = cockpit("");
    for (field, exit) in [("chat", "Enter"), ("name", "Escape")] {
        if field == "chat" {
            tap(&mut player, "Enter", "Enter");
        } else {
            tap(&mut player, "KeyP", "p");
            click(&mut player, "Name");
        }
        tap(&mut player, "KeyP", "p");
        tap(&mut player, "Space", " ");
        for text in ["zh", "zhong wen zi", "中文"] {
            let length = text.chars().count();
            key(&mut player, "rawKeyDown", "Space", "Process");
            let composition = json!({ "text": text, "selectionStart": length, "selectionEnd": length });
            player.call("Input.imeSetComposition", composition).unwrap();
            key(&mut player, "keyUp", "Space", "Process");
            settle(&mut player);
        }
        player.call("Input.insertText", json!({ "text": "中文" })).unwrap();
        settle(&mut player);
        assert_eq!(player.value::<String>(&format!("game.{field}")), "p 中文");

        tap(&mut player, "ArrowLeft", "ArrowLeft");
        tap(&mut player, "Backspace", "Backspace");
        player.call("Input.insertText", json!({ "text": "🙂" })).unwrap();
        tap(&mut player, exit, exit);
        let seen: Value = player.value(&format!("[game.{field}, game.fired, game.screen]"));
        assert_eq!(seen, json!(["p 🙂文", 0, "Play"]));
    }
    tap(&mut player, "Space", " ");
    assert_eq!(player.value::<u32>("game.fired"), 1, "the keys are the game's again");
    player.assert_no_problems();
}

#[test]
fn pads_work_in_any_slot_and_layout_and_let_go_when_unplugged() {
    let mut player = cockpit("");
    let seen =
        |player: &mut Player| player.value::<Value>("[game.direction, game.jump, game.fired, game.ceased]");
    run(&mut player, "pads = [null, pad('standard', 17, [0.03, 0, 0, 0])]");
    assert_eq!(player.value::<[bool; 2]>("game.plugged"), [false, true]);
    run(&mut player, "for (const button of [0, 7, 14]) pads[1].buttons[button].value = 1");
    assert_eq!(seen(&mut player), json!([[-1, 0], 1, 1, 0]));
    run(&mut player, "pads[1] = null");
    assert_eq!(seen(&mut player), json!([[0, 0], 0, 1, 1]));

    // The d-pad on two axes, and triggers that rest at -1.
    run(&mut player, "pads = [pad('', 11, [0, 0, -1, 0, 0, -1, 0, 0])]");
    assert_eq!(seen(&mut player), json!([[0, 0], 0, 1, 1]));
    run(&mut player, "pads[0].axes[7] = pads[0].axes[5] = 1");
    assert_eq!(seen(&mut player), json!([[0, 1], 1, 1, 1]));
    // The d-pad as a hat.
    for (hat, direction) in [("9 / 7", [0, 0]), ("-1", [0, -1]), ("-3 / 7", [1, 0]), ("5 / 7", [-1, 0])] {
        run(&mut player, &format!("pads = [pad('', 14, [0, 0, 0, 0, 0, 0, 0, 0, 0, {hat}])]"));
        assert_eq!(player.value::<[i32; 2]>("game.direction"), direction, "{hat}");
    }

    // A button that has no standard place can be bound, and stays so.
    run(&mut player, "pads[0].axes[9] = 9 / 7");
    tap(&mut player, "KeyP", "p");
    click(&mut player, "Controls");
    click(&mut player, "Jump, Pad: RT");
    run(&mut player, "pads[0].buttons[13].value = 1");
    player.start("");
    run(&mut player, "pads = [pad('', 14, [0, 0])]; pads[0].buttons[13].value = 1");
    assert_eq!(player.value::<Value>("[game.jump, game.prompt]"), json!([1, "Button 13"]));
    player.assert_no_problems();
}

#[test]
fn a_browser_with_no_pads_fullscreen_or_layout_api_still_plays() {
    let mut player = cockpit(
        "delete Navigator.prototype.getGamepads; delete Navigator.prototype.keyboard;
         delete Element.prototype.requestFullscreen; delete Document.prototype.exitFullscreen;
         delete Document.prototype.fullscreenEnabled; delete Document.prototype.fullscreenElement;",
    );
    tap(&mut player, "KeyF", "f");
    tap(&mut player, "KeyP", "p");
    assert_eq!(player.value::<[bool; 2]>("game.fullscreen"), [false, false]);
    assert!(player.value::<bool>(&format!("!{} && !!{}", widget("Fullscreen"), widget("Resume"))));
    player.assert_no_problems();
}

#[test]
fn a_menu_switches_fullscreen_on_and_off() {
    let mut player = cockpit("");
    tap(&mut player, "KeyP", "p");
    // It is the last widget of a menu that scrolls.
    tap(&mut player, "ArrowUp", "ArrowUp");
    for on in [true, false] {
        click(&mut player, "Fullscreen");
        player.wait(&format!("game.fullscreen[1] == {on} && !!document.fullscreenElement == {on}"));
        settle(&mut player);
    }
    player.assert_no_problems();
}

#[test]
fn two_thumbs_steer_and_fire() {
    let mut player = cockpit("");
    player.touch(Touch::Start, &[Finger { id: 1, at: [100.0, 250.0] }]).unwrap();
    settle(&mut player);
    player.touch(Touch::Move, &[Finger { id: 1, at: [100.0, 150.0] }]).unwrap();
    player.touch(Touch::Start, &[Finger { id: 2, at: [582.0, 295.0] }]).unwrap();
    settle(&mut player);
    assert_eq!(
        player.value::<Value>("[game.device, game.direction, game.fired]"),
        json!(["Touch", [0, -1], 1])
    );
}

#[test]
fn a_screen_reader_reads_and_works_a_menu() {
    let mut player = cockpit("");
    tap(&mut player, "KeyP", "p");
    assert_speaks(
        &mut player,
        &[
            "dialog Options, modal",
            "heading Options",
            "button Resume, focused",
            "slider Volume = 50",
            "switch Shake",
            "spinbutton Speed",
            "textbox Name",
            "listbox Map",
            "option Meadow, selected",
            "option <b>Quarry</b>",
            "button Online, disabled",
        ],
    );

    // A screen reader presses with a click event, and moves with the focus.
    run(&mut player, &format!("{}.click()", widget("Shake")));
    run(&mut player, &format!("{}.click()", widget("Glacier")));
    run(&mut player, &format!("{}.focus()", widget("Resume")));
    tap(&mut player, "Tab", "Tab");
    tap(&mut player, "ArrowLeft", "ArrowLeft");
    assert_eq!(player.value::<Value>("[game.shake, game.map, game.volume]"), json!([true, 3, 0.45]));
    assert_speaks(
        &mut player,
        &["switch Shake, checked", "option Glacier, selected", "slider Volume = 45, focused"],
    );

    run(&mut player, &format!("{}.focus()", widget("Name")));
    player.call("Input.insertText", json!({ "text": "Bartholomew" })).unwrap();
    settle(&mut player);
    assert_speaks(&mut player, &["textbox Name = \"Bartholo\", focused"]);

    run(
        &mut player,
        "window.changes = 0; new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true, attributes: true })",
    );
    assert_eq!(player.value::<u32>("changes"), 0, "a still menu leaves the page alone");

    run(&mut player, &format!("{}.focus()", widget("Resume")));
    tap(&mut player, "Enter", "Enter");
    assert!(!spoken(&mut player).iter().any(|line| line.contains("Options")));
    assert_eq!(player.value::<String>("document.activeElement.tagName"), "CANVAS");
    player.assert_no_problems();
}
