//! Plays the scene that the option `scene` names. `pages` has the same scenes for PixiJS.

use kineo::prelude::*;

kineo::assets!();

mod glow;
mod particles;

fn main() {
    let config = Config::new("Peers", 1280, 720).background(Color::hex(0x10_2030));
    match kineo::launch_option("scene").as_deref() {
        Some("particles") | None => kineo::run::<particles::Fountain>(config, ASSETS),
        Some("glow") => kineo::run::<glow::Barrage>(config, ASSETS),
        Some(other) => panic!("there is no scene {other}"),
    }
}
