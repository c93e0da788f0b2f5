//! A ship flown by keys, pad or touch, with a pause menu in which the bindings can be changed.

use kineo::prelude::*;

kineo::assets!();

const CONFIG: Config = Config::new("Controls", 640, 360).scaling(Scaling::Fill).id("kineo.examples.controls");
const MOVE: Stick = Stick::movement("Move");
const FIRE: Action = Action::new("Fire").key(Key::Space).pad(PadButton::South).touch("Fire");
const BOOST: Action = Action::new("Boost").key(Key::ShiftLeft).pad(PadButton::RightTrigger).touch("Boost");
const PAUSE: Action =
    Action::new("Pause").key(Key::Escape).pad(PadButton::Start).touch("II").touch_at(1.0, 0.0).in_menus();

struct Flight {
    ship: NodeId,
    /// The help, and the device that it was written for.
    help: Option<(String, Device)>,
}

impl Game for Flight {
    fn new(cx: &mut Context) -> Self {
        cx.controls().add(MOVE).add(FIRE).add(BOOST).add(PAUSE).rebindable();
        Flight {
            ship: cx.scene.add(Sprite::new(asset!("ship.png")).at(320.0, 200.0).scale(2.0, 2.0)),
            help: None,
        }
    }

    fn update(&mut self, cx: &mut Context) {
        let controls = cx.controls();
        cx.time.paused ^= controls.pressed(PAUSE);
        if cx.time.paused {
            let mut ui = cx.menu("Paused");
            cx.time.paused = !ui.button("Resume");
            ui.fullscreen("Fullscreen");
            ui.bindings();
            self.help = None;
            return;
        }

        self.help.take_if(|(_, device)| *device != controls.device());
        let (help, _) = self.help.get_or_insert_with(|| {
            (format!("{} fires, {} pauses", controls.prompt(FIRE), controls.prompt(PAUSE)), controls.device())
        });
        cx.panel("Help").bare().label(help);
        let speed = 160.0 * (1.0 + controls.value(BOOST));
        let position =
            cx.scene.node(self.ship).translate(controls.direction(MOVE) * speed * cx.time.dt).position();
        if controls.pressed(FIRE) {
            let shot = Sprite::new(asset!("ship.png")).position(position).scale(0.3, 1.0).z(-1);
            let shot = cx.scene.add(shot);
            cx.scene.node(shot).insert(Shot);
        }
        let step = vec2(0.0, -400.0 * cx.time.dt);
        cx.scene.each::<Shot>(|mut node, _| {
            if node.translate(step).position().y < -20.0 {
                node.remove();
            }
        });
    }
}

struct Shot;

fn main() {
    kineo::run::<Flight>(CONFIG, ASSETS);
}

#[cfg(test)]
steady::test!(Flight);
