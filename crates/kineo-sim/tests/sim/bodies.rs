use crate::support::*;
use kineo_core::Rng;
use kineo_core::math::{Rect, Vec2, vec2};
use kineo_sim::collision::{Body, Shape, TOLERANCE, World};

fn floored() -> World {
    let mut world = World::with_gravity(GRAVITY);
    world.add(Body::fixed(Rect::new(-500.0, 0.0, 1000.0, 10.0)));
    world
}

fn gas(count: u32, side: f32) -> World {
    let (rng, mut world) = (&mut Rng::new(1), World::new());
    fence(&mut world, Rect::centered(Vec2::ZERO, Vec2::splat(side)));
    for _ in 0..count {
        let body = Body::dynamic(solid_shape(rng, 10.0)).position(point(rng, side / 2.0 - 10.0));
        world.add(body.velocity(point(rng, 150.0)).mass(rng.range(1.0..4.0)).bounce(1.0));
    }
    world
}

#[test]
fn a_collision_keeps_momentum_and_rebounds_by_the_bounce() {
    for (speed, bounce) in [(60.0, 0.0), (60.0, 0.5), (60.0, 1.0), (9000.0, 0.5), (9000.0, 1.0)] {
        let mut world = World::new();
        let light = world.add(Body::dynamic(Shape::circle(4.0)).velocity(vec2(speed, 0.0)).bounce(bounce));
        let heavy = world.add(Body::dynamic(Shape::rect(8.0, 8.0)).at(40.3, 0.0).mass(3.0));
        run(&mut world, 60);
        let (light, heavy) = (world[light].velocity, world[heavy].velocity);
        assert_near(light + heavy * 3.0, vec2(speed, 0.0), speed * 1e-4);
        assert_near(heavy - light, vec2(speed * bounce, 0.0), speed * 1e-4);
    }
}

#[test]
fn damping_slows_a_body_alike_at_any_tick_rate() {
    for rate in [30, 60, 240] {
        let mut world = World::new();
        let puck = world.add(Body::dynamic(Shape::circle(4.0)).velocity(vec2(100.0, 0.0)).damping(1.0));
        (0..rate).for_each(|_| world.step(1.0 / rate as f32));
        assert_near(world[puck].velocity, vec2(36.8, 0.0), 0.7);
    }
}

#[test]
fn a_perfect_ball_keeps_its_height_and_any_other_comes_to_rest() {
    for bounce in [0.0, 0.3, 0.7, 0.9, 0.95, 1.0] {
        let mut world = floored();
        let ball = world.add(Body::dynamic(Shape::circle(8.0)).at(0.0, -108.0).bounce(bounce));
        run(&mut world, 2000);
        let heights = (0..120).map(|_| (world.step(DT), -8.0 - world[ball].position.y).1);
        let highest = heights.fold(f32::MIN, f32::max);
        let (expected, tolerance) = if bounce == 1.0 { (100.0, 12.0) } else { (0.0, TOLERANCE) };
        assert!((highest - expected).abs() < tolerance, "a bounce of {bounce} reaches {highest}");
    }
}

#[test]
fn a_stack_neither_sinks_nor_jitters() {
    for (top_mass, drift) in [(1.0, 0.001), (20.0, 0.05)] {
        let mut world = floored();
        let boxes: Vec<_> = (0..10)
            .map(|level| Body::dynamic(Shape::rect(16.0, 16.0)).at(0.0, -9.0 - 17.0 * level as f32))
            .enumerate()
            .map(|(level, body)| world.add(body.mass(if level == 9 { top_mass } else { 1.0 }).bounce(0.2)))
            .collect();
        run(&mut world, 900);
        let settled = world.clone();
        for _ in 0..200 {
            world.step(DT);
            for (level, &id) in boxes.iter().enumerate() {
                assert_near(world[id].position, vec2(0.0, -8.0 - 16.0 * level as f32), 0.25);
                assert_near(world[id].position, settled[id].position, drift);
            }
        }
    }
}

#[test]
fn a_heap_of_mixed_shapes_settles_inside_thin_walls() {
    [0.0, 0.5, 0.8].into_iter().for_each(settle_heap);
}

fn settle_heap(bounce: f32) {
    let (rng, mut world, room) =
        (&mut Rng::new(2), World::with_gravity(GRAVITY), Rect::new(0.0, 0.0, 200.0, 400.0));
    fence(&mut world, room);
    let place = |index: u32| vec2(20.0 + (index % 9) as f32 * 20.0, 20.0 + (index / 9) as f32 * 20.0);
    let heap: Vec<_> = (0..150)
        .map(|index| {
            world.add(
                Body::dynamic(solid_shape(rng, 16.0)).position(place(index)).friction(0.5).bounce(bounce),
            )
        })
        .collect();
    run(&mut world, 1500);
    let settled = world.clone();
    run(&mut world, 60);
    for (index, &id) in heap.iter().enumerate() {
        let body = &world[id];
        assert!(room.grown(4.0 * TOLERANCE).encloses(body.bounds()), "{body:?}");
        let drift = body.position.distance(settled[id].position);
        assert!(drift < 0.05, "with a bounce of {bounce}, a body still moves {drift} in a second");
        for other in heap[..index].iter().map(|&other| &world[other]) {
            assert!(body.shape.distance(body.position, &other.shape, other.position) > -0.15);
        }
    }
}

#[test]
fn friction_holds_a_crate_on_a_slope_that_it_would_otherwise_slide_down() {
    for (friction, holds) in [(0.0, false), (0.4, false), (0.6, true)] {
        let mut world = World::with_gravity(GRAVITY);
        world.add(Body::fixed(Shape::segment(vec2(-900.0, -450.0), vec2(900.0, 450.0))));
        let slider = world.add(Body::dynamic(Shape::rect(8.0, 8.0)).at(0.0, -6.0).friction(friction));
        run(&mut world, 60);
        assert_eq!(world[slider].position.x.abs() < 0.05, holds, "{:?}", world[slider]);
    }
}

#[test]
fn bodies_slide_over_the_seams_of_tiles_and_of_separate_walls() {
    let rng = &mut Rng::new(3);
    for case in 0..120 {
        let (mut world, origin) = (World::with_gravity(GRAVITY), point(rng, 20_000.0).round());
        if case % 2 == 0 {
            world.add(tiles(&[&"#".repeat(150), &"#".repeat(150)]).position(origin));
        } else {
            for x in 0..150 {
                world.add(Body::fixed(Rect::new(x as f32 * 16.0, 0.0, 16.0, 16.0)).position(origin));
            }
        }
        let (shape, speed) = (solid_shape(rng, 14.0), rng.range(5.0..1000.0));
        let start = origin + vec2(20.0, -shape.bounds().max.y - rng.range(0.0..3.0));
        let slider = world.add(Body::dynamic(shape).position(start).velocity(vec2(speed, 0.0)));
        run(&mut world, 120);
        assert_near(world[slider].velocity, vec2(speed, 0.0), 0.5);
        assert!((world[slider].bounds().max.y - origin.y).abs() < 4.0 * TOLERANCE);
    }
}

#[test]
fn a_one_way_platform_lets_a_ball_up_and_then_holds_it() {
    for platform in [tiles(&["---"]), Body::kinematic(Rect::new(0.0, 0.0, 48.0, 6.0)).one_way()] {
        let mut world = World::with_gravity(GRAVITY);
        world.add(platform);
        let ball = world.add(Body::dynamic(Shape::circle(4.0)).at(16.0, 30.0).velocity(vec2(0.0, -400.0)));
        run(&mut world, 120);
        assert_near(world[ball].position, vec2(16.0, -4.0), TOLERANCE);
    }
}

#[test]
fn a_kinematic_paddle_bats_a_ball_at_any_speed_and_is_not_slowed() {
    for speed in [50.0, 500.0, 20_000.0] {
        let mut world = World::new();
        let paddle = world.add(Body::kinematic(Shape::rect(2.0, 40.0)).velocity(vec2(speed, 0.0)));
        let ball = world.add(Body::dynamic(Shape::circle(2.0)).at(20.0, 5.0).bounce(1.0));
        run(&mut world, 60);
        assert_near(world[ball].velocity, vec2(2.0 * speed, 0.0), speed * 1e-3);
        assert_near(world[paddle].position, vec2(speed, 0.0), speed * 1e-3);
    }
}

#[test]
fn a_crowd_of_perfect_bodies_keeps_its_energy() {
    let energy =
        |world: &World| world.iter().map(|(_, body)| body.mass * body.velocity.length_squared()).sum::<f32>();
    let mut world = gas(200, 400.0);
    let before = energy(&world);
    run(&mut world, 1200);
    assert!((0.98..1.02).contains(&(energy(&world) / before)), "{}", energy(&world) / before);
}

#[test]
fn a_blow_passes_along_a_row_of_perfect_balls() {
    let mut world = World::new();
    let row = [-30.0, 0.0, 10.0, 20.0, 30.0]
        .map(|x| world.add(Body::dynamic(Shape::circle(5.0)).at(x, 0.0).bounce(1.0)));
    world[row[0]].velocity.x = 100.0;
    run(&mut world, 30);
    assert_eq!(row.map(|ball| world[ball].velocity.x.round()), [0.0, 0.0, 0.0, 0.0, 100.0]);
}

#[test]
fn a_ball_rebounds_from_a_resting_crate_almost_as_from_the_floor() {
    let mut world = floored();
    world.add(Body::dynamic(Shape::rect(20.0, 20.0)).at(0.0, -10.0));
    let ball = world.add(Body::dynamic(Shape::circle(5.0)).at(0.0, -125.0).bounce(0.9));
    run(&mut world, 35);
    let highest = (0..50).map(|_| (world.step(DT), -25.0 - world[ball].position.y).1).fold(0.0, f32::max);
    assert!((60.0..85.0).contains(&highest), "{highest}");
}

#[test]
fn bodies_added_on_one_spot_come_apart_without_gaining_speed() {
    let mut world = World::new();
    let ids = [(); 5].map(|()| world.add(Body::dynamic(Shape::circle(5.0))));
    run(&mut world, 120);
    for (index, &id) in ids.iter().enumerate() {
        assert_eq!(world[id].velocity, Vec2::ZERO);
        assert!(ids[..index].iter().all(|&other| world[other].position.distance(world[id].position) > 9.9));
    }
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    let mut world = gas(100, 200.0);
    run(&mut world, 50);
    let (mut clone, before) = (world.clone(), world.state_hash());
    run(&mut world, 200);
    run(&mut clone, 200);
    assert_eq!(world.state_hash(), clone.state_hash());
    assert_ne!(world.state_hash(), before);
}

#[test]
fn memory_grows_only_with_the_number_of_bodies() {
    let (rng, mut world) = (&mut Rng::new(5), World::new());
    let used = allocation_counter::measure(|| {
        for batch in 1..=30 {
            for _ in 0..batch {
                world.add(Body::dynamic(Shape::circle(6.0)).position(point(rng, 80.0)));
            }
            world.step(DT);
        }
    });
    assert!(used.bytes_max < 4000 * world.len() as u64, "{} bytes", used.bytes_max);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let (rng, mut world) = (&mut Rng::new(4), gas(500, 600.0));
    let mut bullet = world.add(Body::dynamic(Shape::circle(1.0)));
    let mut tick = |_| {
        world.remove(bullet);
        bullet = world.add(Body::dynamic(Shape::circle(1.0)).mass(1e-4).velocity(direction(rng) * 5000.0));
        world.step(DT);
        world.cast_ray(Vec2::ZERO, point(rng, 300.0), u32::MAX);
        while world.next_contact().is_some() {}
    };
    (0..30).for_each(&mut tick);
    assert_eq!(allocation_counter::measure(|| (0..300).for_each(&mut tick)).count_total, 0);
}
