//! Particle emitters. Their pictures on every renderer are tested with those of geometry.

use crate::geometry::{black_stage, ink};
use crate::{Renderers, assert_alike};
use allocation_counter::measure;
use gallery::geometry::{BAD_EMITTERS, EMITTERS};
use gallery::{BUNDLE, CONFIG};
use kineo::Harness;
use kineo::particles::{MAX_PARTICLES, Particle};
use kineo::prelude::*;
use std::f32::consts::FRAC_PI_2;

fn start(particles: Particles) -> (Harness, NodeId) {
    let mut game = black_stage();
    let node = game.cx().scene.add(Node::new(particles).at(160.0, 120.0));
    (game, node)
}

fn living(game: &mut Harness, node: NodeId) -> Vec<Particle> {
    game.cx().scene.node(node).particles().iter().collect()
}

fn burst(count: u32) -> Emitter {
    Emitter { bursts: vec![Burst { time: 0.0, count }], ..Emitter::default() }
}

fn fountain() -> Emitter {
    Emitter { rate: 300.0, life: 0.3..0.9, speed: 20.0..90.0, gravity: vec2(0.0, 60.0), ..Emitter::default() }
}

#[test]
fn forces_move_a_particle_as_small_steps_would() {
    let mut rng = Rng::new(1);
    for round in 0..40 {
        let scale = [0.0, 0.01, 1.0, 8.0][round % 4];
        let (drag, swirl) = (scale * rng.range(0.0..1.0), scale * rng.range(-1.0..1.0));
        let gravity = vec2(rng.range(-200.0..200.0), rng.range(-200.0..200.0));
        let emitter =
            Emitter { life: 3.0..3.0, speed: 150.0..150.0, spread: 0.0, drag, swirl, gravity, ..burst(1) };
        let (mut game, node) = start(Particles::new(&emitter));
        let ([mut x, mut y, mut vx, mut vy], dt) = ([160.0, 120.0, 150.0, 0.0f64], 1.0 / 60_000.0);
        for _ in 0..120 {
            for _ in 0..1000 {
                let (drag, swirl) = (f64::from(drag), f64::from(swirl));
                let (ax, ay) = (
                    f64::from(gravity.x) - drag * vx - swirl * vy,
                    f64::from(gravity.y) - drag * vy + swirl * vx,
                );
                (x, y, vx, vy) = (x + vx * dt, y + vy * dt, vx + ax * dt, vy + ay * dt);
            }
            game.run_ticks(1);
            let particle = living(&mut game, node)[0];
            assert!(particle.position.distance(vec2(x as f32, y as f32)) < 0.05, "{emitter:?}");
            assert!(particle.velocity.distance(vec2(vx as f32, vy as f32)) < 0.2, "{emitter:?}");
        }
    }
}

#[test]
fn the_rate_and_the_bursts_give_the_same_count_at_any_tick_rate() {
    let bursts = vec![Burst { time: 0.0, count: 10 }, Burst { time: 0.3, count: 100 }];
    let once = Emitter { rate: 41.0, bursts, duration: Some(0.5), life: 9.0..9.0, ..Emitter::default() };
    for (emitter, expected) in
        [(once.clone(), 20 + 110), (Emitter { repeat: true, ..once }, 90 + 5 * 10 + 4 * 100)]
    {
        for rate in [5, 30, 60, 240] {
            let mut game = Harness::<()>::new(CONFIG.tick_rate(rate), BUNDLE);
            let node = game.cx().scene.add(Particles::new(&emitter));
            game.run_ticks(rate * 11 / 5);
            assert_eq!(living(&mut game, node).len(), expected, "at {rate} ticks a second");
        }
    }
}

#[test]
fn a_run_repeats_exactly_and_leaves_the_games_random_numbers_alone() {
    let run = |draws: bool| {
        let (mut game, first) = start(Particles::new(&fountain()));
        let second = game.cx().scene.add(Node::new(Particles::new(&fountain())).at(160.0, 120.0));
        for _ in 0..30 {
            game.run_ticks(1);
            draws.then(|| game.screenshot());
        }
        assert_eq!(game.cx().rng, black_stage().cx().rng);
        [first, second].map(|node| living(&mut game, node))
    };
    let [first, second] = run(false);
    assert_ne!(first, second);
    assert_eq!([first, second], run(true));
}

#[test]
fn particles_stay_where_they_were_born_unless_they_are_local() {
    for (local, expected_x) in [(false, 160), (true, 260)] {
        let (mut game, node) = start(Particles::new(&Emitter { local, life: 9.0..9.0, ..burst(1) }));
        game.run_ticks(1);
        game.cx().scene.node(node).translate(vec2(100.0, 0.0)).rotate(1.0);
        game.run_ticks(1);
        for picture in Renderers::new().draw(&mut game) {
            assert!(picture.pixel(expected_x, 120)[1] > 200);
        }
    }
}

#[test]
fn a_node_turns_scales_and_carries_what_it_emits() {
    let emitter = Emitter { rate: 600.0, speed: 10.0..10.0, spread: 0.0, inherit: 0.5, ..Emitter::default() };
    let (mut game, node) = start(Particles::new(&emitter).stopped());
    game.run_ticks(1);
    let mut emitting = game.cx().scene.node(node);
    emitting.set_rotation(FRAC_PI_2).set_scale(vec2(2.0, 2.0)).translate(vec2(10.0, 0.0)).particles().start();
    game.run_ticks(1);
    let all = living(&mut game, node);
    assert_eq!(all.len(), 10);
    assert!(all.iter().all(|particle| particle.velocity.distance(vec2(300.0, 20.0)) < 0.01));
    // Born one unit apart along the way, and each since carried half as far as the node.
    assert!(all.windows(2).all(|pair| (pair[1].position.x - pair[0].position.x - 0.5).abs() < 0.02));
}

#[test]
fn one_node_can_burst_anywhere_and_is_seen_there_however_far_off_it_is() {
    let (mut game, node) = start(Particles::new(&Emitter::default()));
    game.cx().scene.node(node).set_position(vec2(-9000.0, 0.0)).particles().burst_at(
        vec2(40.0, 50.0),
        0.0,
        3,
    );
    game.run_ticks(1);
    assert_eq!(living(&mut game, node).len(), 3);
    assert!(game.screenshot().pixel(40, 50)[1] > 200);
}

#[test]
fn no_particle_leaves_the_bounds_that_it_is_culled_by() {
    let mut rng = Rng::new(2);
    for _ in 0..30 {
        let mut some = |most: f32| if rng.chance(0.6) { rng.range(0.0..most) } else { 0.0 };
        let emitter = Emitter {
            drag: some(4.0),
            swirl: some(6.0),
            turbulence: some(50.0),
            inherit: some(1.0),
            gravity: vec2(some(300.0), -some(300.0)),
            area: Area::Circle(some(40.0)),
            ..fountain()
        };
        let (mut game, node) = start(Particles::new(&emitter));
        for _ in 0..120 {
            game.cx().scene.node(node).translate(vec2(some(9.0), 0.0));
            game.run_ticks(1);
            let bounds = game.cx().scene.peek(node).bounds().unwrap();
            assert!(living(&mut game, node).iter().all(|particle| bounds.contains(particle.position)));
        }
    }
}

#[test]
fn colour_and_size_follow_their_ramps_and_additive_particles_add_up() {
    let emitter = Emitter {
        look: Look::Square,
        size: 10.0..10.0,
        size_over_life: [1.0, 3.0].into(),
        color_over_life: [Color::rgb(0.4, 0.0, 0.0), Color::rgb(0.0, 0.4, 0.0)].into(),
        additive: 1.0.into(),
        ..burst(3)
    };
    let (mut game, _) = start(Particles::new(&emitter));
    game.run_ticks(30);
    for picture in Renderers::new().draw(&mut game) {
        assert_eq!(picture.pixel(160, 120), [153, 153, 0, 255]);
        assert_eq!(picture.pixels().iter().filter(|pixel| pixel[0] > 0).count(), 400);
    }
}

#[test]
fn a_frame_between_ticks_shows_particles_between_their_places() {
    let emitter = Emitter { look: Look::Square, speed: 1200.0..1200.0, spread: 0.0, ..burst(1) };
    let (mut game, _) = start(Particles::new(&emitter));
    let mut lefts = Vec::new();
    for frame in 0..8 {
        game.advance_to(f64::from(frame) / 240.0);
        let picture = game.screenshot();
        lefts.push((0..320).find(|&x| picture.pixel(x, 120)[1] > 0).unwrap());
    }
    assert!(lefts.windows(2).all(|pair| pair[1] - pair[0] == 5), "{lefts:?}");
}

#[test]
fn gl_keeps_up_as_births_wrap_round_outgrow_their_memory_and_are_missed() {
    let ((mut game, node), mut renderers) = (start(Particles::new(&fountain())), Renderers::new());
    for (round, ticks) in [1, 7, 20, 33, 1, 1, 200, 5, 9, 14, 3].into_iter().enumerate() {
        match round {
            4 => _ = game.cx().scene.node(node).particles().burst_at(vec2(60.0, 60.0), 0.0, 900),
            9 => _ = game.cx().scene.node(node).particles().clear(),
            _ => {}
        }
        game.run_ticks(ticks);
        let pictures = renderers.draw(&mut game);
        assert!(ink(&pictures[0]) > 10.0);
        pictures[1..].iter().for_each(|picture| assert_alike("births", &pictures[0], picture));
    }
    // A new context, as after a loss, needs nothing of earlier frames.
    game.run_ticks(1);
    let pictures = Renderers::new().draw(&mut game);
    pictures[1..].iter().for_each(|picture| assert_alike("births", &pictures[0], picture));
}

#[test]
fn particles_are_as_exact_after_days_as_at_the_start() {
    let emitter =
        Emitter { rate: 0.5, life: 20.0..20.0, speed: 10.0..10.0, spread: 0.0, ..Emitter::default() };
    let (mut game, node) = start(Particles::new(&emitter));
    game.cx().scene.node(node).particles().set_speed(600.0);
    game.run_ticks(20_000);
    let all = living(&mut game, node);
    assert!(
        all.len() >= 9
            && all.windows(2).all(|pair| (pair[0].position.x - pair[1].position.x - 20.0).abs() < 0.001)
    );
}

#[test]
fn a_finished_effect_removes_its_node_if_asked_and_otherwise_costs_no_frames() {
    let (mut game, kept) = start(Particles::new(&burst(5)));
    let removed = game.cx().scene.add(Particles::new(&burst(5)).once());
    game.run_ticks(59);
    assert!(game.cx().scene.contains(removed));
    game.run_ticks(5);
    assert!(!game.cx().scene.contains(removed) && game.cx().scene.node(kept).particles().is_finished());
    assert_eq!(ink(&game.screenshot()), 0.0);
    game.run_ticks(1);
    assert_eq!(game.frame(|_| ()), None);
}

#[test]
fn past_the_limit_the_oldest_make_way() {
    let (mut game, node) = start(Particles::new(&Emitter::default()));
    game.cx().scene.node(node).particles().burst_at(Vec2::ONE, 0.0, 10).burst(u32::MAX);
    game.run_ticks(1);
    let all = living(&mut game, node);
    assert!(all.len() == MAX_PARTICLES as usize && all[0].position != Vec2::ONE);
}

#[test]
fn a_steady_frame_of_particles_allocates_nothing() {
    let ((mut game, node), mut renderer) = (start(Particles::new(&fountain())), crate::software_here());
    game.cx().scene.add(Node::new(Particles::new(&fountain()).animated(gallery::CLOCK)).at(60.0, 60.0));
    let mut play = |frames: std::ops::Range<u32>| {
        for frame in frames {
            game.cx().scene.node(node).particles().burst(1);
            game.advance_to(f64::from(frame) / 75.0);
            game.frame(|frame| renderer.draw(frame)).unwrap();
        }
    };
    play(0..150);
    assert_eq!(measure(|| play(150..250)).count_total, 0);
}

#[test]
fn an_emitter_reads_the_same_from_toml_and_json() {
    let expected = Emitter {
        rate: 20.0,
        bursts: vec![Burst { time: 0.0, count: 5 }, Burst { time: 0.5, count: 7 }],
        duration: Some(2.0),
        repeat: true,
        area: Area::Rect(vec2(30.0, 4.0)),
        life: 0.5..1.5,
        speed: -40.0..-40.0,
        gravity: vec2(0.0, 9.5),
        look: Look::Disc,
        size_over_life: [0.0, 1.0, 0.5].into(),
        color_over_life: [(0.25, Color::hex(0xff_8000)), (1.0, Color::hex(0xff).with_alpha(0.0))].into(),
        tints: vec![Color::WHITE, Color::hex(0xff00)],
        additive: 1.0.into(),
        streak: Some(0.1),
        ..Emitter::default()
    };
    for file in EMITTERS {
        assert_eq!(black_stage().cx().assets.data(file), Ok(expected.clone()));
    }
}

#[test]
fn a_mistake_in_an_emitters_file_is_named() {
    let expected = [
        "bad-color.toml: color_over_life[1]: expected a colour as \"#rrggbb\" or \"#rrggbbaa\", found \"orange\"",
        "bad-field.toml: unknown field `gravty`, expected one of `rate`",
        "bad-keys.toml: size_over_life: the shares of a ramp's keys must rise from 0 to 1",
        "bad-life.toml: `life` must rise",
        "bad-spread.toml: `spread` is in radians",
        "bad-throng.toml: `rate` and `bursts` would keep over 1,048,576 particles alive",
    ];
    assert_eq!(BAD_EMITTERS.len(), expected.len());
    for (&(_, file), expected) in BAD_EMITTERS.iter().zip(expected) {
        let message = black_stage().cx().assets.data::<Emitter>(file).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
#[should_panic = "`repeat` needs a `duration`"]
fn a_mistake_in_an_emitter_written_in_rust_is_refused() {
    _ = Particles::new(&Emitter { repeat: true, ..Emitter::default() });
}
