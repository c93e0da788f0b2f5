//! Plays the cockpit, and reports its state: to the page's `report`, or on standard output.

use cockpit::*;
use kineo::prelude::*;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    fn report(json: &str);
}

#[cfg(not(target_arch = "wasm32"))]
fn report(json: &str) {
    println!("{json}");
}

struct Reporting(Cockpit);

impl Game for Reporting {
    fn new(cx: &mut Context) -> Self {
        Reporting(Cockpit::new(cx))
    }

    fn update(&mut self, cx: &mut Context) {
        self.0.update(cx);
        let (game, controls) = (&self.0, cx.controls());
        let fields: [(&str, &dyn std::fmt::Debug); _] = [
            ("tick", &cx.time.tick),
            ("screen", &format!("{:?}", game.screen)),
            ("device", &format!("{:?}", controls.device())),
            ("direction", &controls.direction(MOVE).to_array()),
            ("fired", &game.fired),
            ("ceased", &game.ceased),
            ("jump", &controls.value(JUMP)),
            ("prompt", &controls.prompt(JUMP)),
            ("plugged", &[0, 1].map(|pad| cx.pad(pad).is_plugged_in())),
            ("typed", &game.typed),
            ("name", &game.name),
            ("chat", &game.chat.text()),
            ("volume", &game.volume),
            ("shake", &game.shake),
            ("map", &game.map),
            ("fullscreen", &[cx.fullscreen().is_available(), cx.fullscreen().is_on()]),
        ];
        report(&format!("{{{}}}", fields.map(|(name, value)| format!("{name:?}:{value:?}")).join(",")));
        if cx.input.pressed(Key::F) {
            cx.fullscreen().set(!cx.fullscreen().is_on());
        }
    }
}

fn main() {
    kineo::run::<Reporting>(CONFIG, BUNDLE);
}
