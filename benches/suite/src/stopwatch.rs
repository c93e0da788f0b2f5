//! Times a workload natively, with no window.

use kineo::Harness;
use kineo::frame::Frame;
use std::time::{Duration, Instant};
use suite::{BUNDLE, Bench, CONFIG};

/// The milliseconds of a tick and the making of its frame, and of drawing it if `part` names a renderer.
pub fn print_frame_times(part: &str) {
    match part {
        "scene" => time(&mut |_| {}),
        "software" => {
            kineo_soft::use_threads(0);
            let mut renderer = kineo_soft::Renderer::default();
            time(&mut |frame| renderer.draw(frame));
        }
        #[cfg(target_os = "linux")]
        "gl" => {
            let mut renderer = headless::Headless::desktop();
            eprintln!("{}", renderer.device());
            time(&mut |frame| {
                renderer.draw(frame);
                renderer.finish();
            });
        }
        _ => panic!("--time takes scene, software or, on Linux, gl"),
    }
}

fn time(draw: &mut dyn FnMut(&Frame)) {
    let mut game = Harness::<Bench>::new(CONFIG, BUNDLE);
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 20 || began.elapsed() < Duration::from_millis(400) {
        let start = Instant::now();
        game.run_ticks(1);
        game.frame(&mut *draw);
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times[times.len() / 4..].iter().for_each(|time| println!("{time}"));
}
