//! Plays the scene that the options `scene`, `n` and `stop` choose, one step per displayed frame.
//! With `ticks=fixed` it runs as games do by default, at 60 ticks a second with interpolation.

use scenes::{BUNDLE, CONFIG, Scenes};

fn main() {
    let fixed = kineo::launch_option("ticks").is_some_and(|ticks| ticks == "fixed");
    kineo::run::<Scenes>(if fixed { CONFIG } else { CONFIG.tick_per_frame() }, BUNDLE);
}
