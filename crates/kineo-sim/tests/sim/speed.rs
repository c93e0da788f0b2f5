//! Nothing passes through anything, however fast it goes.

use crate::support::*;
use kineo_core::Rng;
use kineo_core::math::{Rect, Vec2, vec2};
use kineo_sim::collision::{Body, Shape, World};

#[test]
fn no_body_leaves_a_room_of_thin_walls() {
    let (rng, room) = (&mut Rng::new(1), Rect::new(16.0, 16.0, 96.0, 64.0));
    for case in 0..30 {
        let mut world = World::with_gravity(GRAVITY * (case % 3) as f32);
        if case % 2 == 0 {
            fence(&mut world, room);
        } else {
            world.add(tiles(&["########", "#......#", "#......#", "#......#", "#\\..../#", "########"]));
        }
        let mut add = |_| {
            let size = rng.range(1.0..10.0);
            let body = Body::dynamic(solid_shape(rng, size)).position(room.center() + point(rng, 15.0));
            let speed = 10f32.powf(rng.range(1.0..5.5));
            world.add(
                body.velocity(direction(rng) * speed).bounce(rng.range(0.0..1.0)).mass(size * size * size),
            )
        };
        let ids: Vec<_> = (0..25).map(&mut add).collect();
        for tick in 0..150 {
            world.step(DT);
            for &id in &ids {
                assert!(
                    room.grown(0.2).encloses(world[id].bounds()),
                    "case {case}, tick {tick}: {:?}",
                    world[id]
                );
            }
        }
    }
}

#[test]
fn a_piston_cannot_squeeze_a_ball_through_a_wall() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::segment(vec2(50.0, -99.0), vec2(50.0, 99.0))));
    world.add(Body::kinematic(Shape::rect(40.0, 40.0)).velocity(vec2(30.0, 0.0)));
    let ball = world.add(Body::dynamic(Shape::circle(3.0)).at(40.0, 0.0));
    for _ in 0..200 {
        world.step(DT);
        assert!(world[ball].position.x < 47.1);
    }
}

#[test]
fn a_bullet_hits_the_first_thing_in_its_way_and_nothing_behind_it() {
    let rng = &mut Rng::new(2);
    for case in 0..600 {
        let (mut world, heading) = (World::new(), direction(rng));
        let kinds: [fn(Shape) -> Body; 3] = [Body::fixed, Body::kinematic, Body::dynamic];
        let mut target = |distance: f32| {
            let plate = Shape::segment(heading.perp() * -20.0, heading.perp() * 20.0).rounded(0.25);
            world.add(rng.pick(&kinds).unwrap()(plate).position(heading * distance).mass(1000.0))
        };
        let [_, first] = [130.0, 100.0].map(&mut target);
        let bullet = Body::dynamic(solid_shape(rng, 2.0)).velocity(heading * rng.range(300.0..60_000.0));
        let (bullet, mut hit) = (world.add(bullet.bounce(1.0)), Vec::new());
        for _ in 0..25 {
            world.step(DT);
            hit.extend(
                world.contacts().filter(|contact| contact.began).filter_map(|contact| contact.of(bullet)),
            );
            assert!(world[bullet].position.dot(heading) < 100.0, "case {case}");
        }
        assert_eq!(hit.iter().map(|contact| contact.b).collect::<Vec<_>>(), [first], "case {case}");
        assert_near(hit[0].normal, -heading, 1e-3);
        assert!((hit[0].point.dot(heading) - 99.75).abs() < 0.15, "case {case}: {:?}", hit[0]);
    }
}

#[test]
fn two_bullets_meet_head_on() {
    let mut world = World::new();
    let bullet =
        |side: f32| Body::dynamic(Shape::circle(1.0)).at(side * 70.0, 0.0).velocity(vec2(side * -9e3, 0.0));
    let [left, right] = [-1.0, 1.0].map(|side| world.add(bullet(side)));
    world.step(DT);
    assert_near(world[left].position, vec2(-1.0, 0.0), 0.01);
    assert_near(world[right].position, vec2(1.0, 0.0), 0.01);
    assert_near(world[left].velocity, Vec2::ZERO, 0.01);
}

#[test]
fn a_near_miss_changes_nothing() {
    for speed in [100.0, 400.0, 9000.0] {
        for post in [Body::fixed(Shape::rect(10.0, 10.0)), Body::dynamic(Shape::circle(5.0))] {
            let mut world = World::new();
            world.add(post.at(50.0, 13.3));
            let ball = world.add(Body::dynamic(Shape::circle(8.0)).velocity(vec2(speed, 0.0)));
            run(&mut world, 60);
            assert_eq!(world[ball].velocity, vec2(speed, 0.0));
        }
    }
}
