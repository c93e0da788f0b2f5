use crate::stage;
use gallery::{CLOCK, DISC, F, HILL};
use kineo::prelude::*;

/// The frame that shows at each of the first ticks, and whether it is still playing after them.
fn frames(animation: Animation, ticks: usize) -> (Vec<usize>, bool) {
    let mut game = stage();
    let node = game.cx().scene.add(animation);
    let mut shown = Vec::new();
    for _ in 0..ticks {
        shown.push(game.cx().scene.peek(node).animation_frame().unwrap());
        game.run_ticks(1);
    }
    (shown, game.cx().scene.peek(node).is_playing())
}

#[test]
fn each_way_of_playing_shows_its_frames_in_order() {
    let clock = || Animation::new(CLOCK).fps(60.0);
    assert_eq!(frames(clock(), 9), (vec![0, 1, 2, 3, 0, 1, 2, 3, 0], true));
    assert_eq!(frames(clock().once(), 6), (vec![0, 1, 2, 3, 3, 3], false));
    assert_eq!(frames(clock().reversed(), 6), (vec![3, 2, 1, 0, 3, 2], true));
    assert_eq!(frames(clock().ping_pong(), 9), (vec![0, 1, 2, 3, 2, 1, 0, 1, 2], true));
    assert_eq!(frames(clock().ping_pong().reversed().passes(2), 9), (vec![3, 2, 1, 0, 1, 2, 3, 3, 3], false));
    assert_eq!(frames(clock().speed(3.0), 4), (vec![0, 3, 2, 1], true));
}

#[test]
fn each_frame_lasts_its_own_time() {
    let animation = Animation::from_frames([(F, 0.05), (DISC, 0.1), (HILL, 0.05)]);
    assert_eq!(frames(animation, 13).0, [0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 0]);
}

#[test]
fn playing_the_same_animation_every_tick_does_not_restart_it() {
    let mut game = stage();
    let node = game.cx().scene.add(F);
    for _ in 0..13 {
        game.cx().scene.node(node).play(Animation::new(CLOCK));
        game.run_ticks(1);
    }
    let third = game.cx().assets.sheet(CLOCK).frames[2].image;
    assert_eq!(game.cx().scene.node(node).stop().image(), Some(third));
    game.run_ticks(6);
    assert_eq!(game.cx().scene.peek(node).image(), Some(third));
}

#[test]
#[should_panic = "no animation called \"wlak\""]
fn an_unknown_clip_is_named() {
    stage().cx().scene.add(Animation::new(CLOCK).clip("wlak"));
}
