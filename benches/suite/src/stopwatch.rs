//! Times a workload natively, with no window.

use kineo::Harness;
use std::time::{Duration, Instant};
use suite::{BUNDLE, Bench, CONFIG};

/// The milliseconds of a tick and the making of its frame, and with `paints` of the software renderer too.
pub fn print_frame_times(paints: bool) {
    kineo_soft::use_threads(0);
    let (mut game, mut renderer) = (Harness::<Bench>::new(CONFIG, BUNDLE), kineo_soft::Renderer::default());
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 20 || began.elapsed() < Duration::from_millis(400) {
        let start = Instant::now();
        game.run_ticks(1);
        game.frame(|frame| paints.then(|| renderer.draw(frame)));
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times[times.len() / 4..].iter().for_each(|time| println!("{time}"));
}
