//! Plays the workload that the options `scene` and `n` choose, with one tick to a frame.

fn main() {
    kineo::run::<suite::Bench>(suite::CONFIG, suite::BUNDLE);
}
