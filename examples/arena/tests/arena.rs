use arena::pit::HALF;
use arena::{Arena, BUNDLE, CONFIG};
use kineo::Harness;
use kineo::prelude::*;

/// The same on every processor that runs these tests.
const HASH_AFTER_10_000_TICKS: u64 = 0x4c70_074e_3258_4132;

#[test]
fn ten_thousand_ticks_give_the_same_state_on_every_target_and_nothing_escapes() {
    let (mut game, mut hits) = (Harness::<Arena>::new(CONFIG, BUNDLE), 0);
    for _ in 0..10_000 {
        game.run_ticks(1);
        hits += game.pit.hits.len();
        assert!(game.pit.world.iter().all(|(_, body)| body.position.abs().cmplt(HALF).all()));
    }
    assert!(hits > 1000, "{hits}");
    let hash = game.pit.world.state_hash();
    assert_eq!(hash, HASH_AFTER_10_000_TICKS, "it is {hash:#x}");
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut game = Harness::<Arena>::new(CONFIG, BUNDLE);
    game.run_ticks(120);
    assert_eq!(allocation_counter::measure(|| game.run_ticks(600)).count_total, 0);
}

#[test]
fn the_turret_fires_at_the_pointer() {
    let mut game = Harness::<Arena>::new(CONFIG, BUNDLE);
    game.send(kineo::input::Event::MouseMoved(vec2(480.0, 20.0)));
    game.press(MouseButton::Left);
    game.run_ticks(3);
    let trail = game.pit.bullets[0].trail;
    assert!(trail[0].y < trail[1].y && trail[0].x.abs() < 0.01);
}
