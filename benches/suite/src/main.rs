//! Plays the workload that the options `scene` and `n` choose, with one tick to a frame.

#[cfg(not(target_arch = "wasm32"))]
mod stopwatch;

fn main() {
    #[cfg(not(target_arch = "wasm32"))]
    if let Some(part) = kineo::launch_option("time") {
        return stopwatch::print_frame_times(&part);
    }
    kineo::run::<suite::Bench>(suite::CONFIG, suite::BUNDLE);
}
