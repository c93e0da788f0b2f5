//! What the workloads cost, in things that can be counted.

use kineo::Harness;
use suite::{BUNDLE, Bench, CONFIG, WORKLOADS};

fn play(game: &mut Harness<Bench>, frames: u32) {
    for _ in 0..frames {
        game.run_ticks(1);
        game.frame(|_| ());
    }
}

#[test]
fn no_steady_frame_allocates() {
    // A save is built in memory each time.
    let steady = WORKLOADS.iter().filter(|workload| workload.name != "saves" && workload.name != "huge-map");
    let allocating: Vec<_> = steady
        .filter_map(|workload| {
            let mut game = Harness::with(CONFIG, BUNDLE, |cx| workload.start(cx, workload.sizes[0]));
            play(&mut game, 600);
            let count = allocation_counter::measure(|| play(&mut game, 120)).count_total;
            (count > 0).then_some((workload.name, count))
        })
        .collect();
    assert_eq!(allocating, []);
}
