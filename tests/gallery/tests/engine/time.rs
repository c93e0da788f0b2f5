//! Fixed ticks, interpolation and catching up.

use crate::Scripted;
use gallery::{BUNDLE, CONFIG, HILL};
use kineo::Harness;
use kineo::prelude::*;

/// A game with sprites that `step` changes every tick. Enough of them take the SIMD path.
fn moving(sprites: usize, step: impl Fn(&mut NodeMut, u64) + 'static) -> Harness<Scripted> {
    Harness::with(CONFIG, BUNDLE, |cx| {
        let nodes: Vec<_> = (0..sprites).map(|_| cx.scene.add(HILL)).collect();
        Scripted(Box::new(move |cx| nodes.iter().for_each(|&id| step(&mut cx.scene.node(id), cx.time.tick))))
    })
}

#[test]
fn every_refresh_rate_gives_the_same_ticks_and_even_motion() {
    for (rate, sprites) in [(30.0, 1), (59.94, 64), (60.0, 1), (144.0, 64), (240.0, 1)] {
        let mut game = moving(sprites, |node, _| _ = node.translate(vec2(0.25, 0.0)).rotate(0.01));
        let mut drawn = Vec::new();
        for frame in (0..).map_while(|frame| (f64::from(frame) / rate < 10.1).then_some(frame)) {
            game.advance_to(f64::from(frame) / rate);
            drawn.push(game.frame(|frame| (frame.tables.position[0].x, frame.tables.rotation[0])).unwrap());
        }
        let (ticks, cx) = (game.cx().time.tick, game.cx());
        assert!((604..=607).contains(&ticks), "{ticks} ticks at {rate} Hz");
        assert_eq!(cx.scene.peek(cx.scene.ids().next().unwrap()).position().x, ticks as f32 * 0.25);
        for pair in drawn.windows(2) {
            assert!((pair[1].0 - pair[0].0 - 15.0 / rate as f32).abs() < 1e-3, "{pair:?} at {rate} Hz");
            assert!((pair[1].1 - pair[0].1 - 0.6 / rate as f32).abs() < 1e-4, "{pair:?} at {rate} Hz");
        }
    }
}

#[test]
fn a_coarse_clock_at_60_hz_gives_one_tick_a_frame() {
    let mut game = moving(1, |_, _| {});
    for frame in 0..600 {
        game.advance_to((f64::from(frame) * 1000.0 / 60.0).floor() / 1000.0);
        assert_eq!(game.cx().time.tick, frame as u64 + 1);
    }
}

#[test]
fn ten_lost_minutes_are_not_caught_up() {
    let mut game = moving(1, |_, _| {});
    let animated = game.cx().scene.add(Animation::from_frames([(HILL, 1.0), (HILL, 1.0)]).once());
    game.advance_to(0.0);
    game.advance_to(600.0);
    assert_eq!(game.cx().time.tick, 7);
    assert_eq!(game.cx().scene.peek(animated).animation_frame(), Some(0));
    game.advance_to(600.0 + 1.0 / 60.0);
    game.advance_to(3.0);
    assert_eq!(game.cx().time.tick, 8);
}

#[test]
fn teleports_flips_and_wrapped_angles_do_not_sweep() {
    for sprites in [1, 64] {
        let mut game = moving(sprites, |node, tick| {
            let sign = if tick % 2 == 0 { 1.0 } else { -1.0 };
            node.set_rotation(3.1 * sign).set_scale(vec2(sign, 1.0));
            if tick == 5 {
                node.teleport(vec2(200.0, 0.0));
            }
        });
        for frame in 0..30 {
            game.advance_to(f64::from(frame) / 144.0);
            let settled = game.cx().time.tick > 1;
            game.frame(|frame| {
                assert!([0.0, 200.0].contains(&frame.tables.position[0].x));
                assert!(!settled || frame.tables.rotation[0].abs() > 3.0);
                assert_eq!(frame.tables.stretch[0].x_axis.x.abs(), 1.0);
            });
        }
    }
}

#[test]
fn a_sprite_that_stops_settles_exactly_and_the_frames_stop() {
    let mut game = moving(1, |node, tick| _ = (tick <= 3).then(|| node.translate(Vec2::ONE)));
    let frames: Vec<_> = (0..40)
        .map(|frame| {
            game.advance_to(f64::from(frame) / 144.0);
            game.frame(|frame| frame.tables.position[0])
        })
        .collect();
    assert_eq!(frames.iter().flatten().next_back(), Some(&Vec2::splat(3.0)));
    assert!(frames[12..].iter().all(Option::is_none));
}
