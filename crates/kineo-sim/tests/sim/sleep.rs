//! Bodies at rest sleep, and nothing but the time that a step takes shows it.

use crate::support::*;
use kineo_core::math::{Rect, Vec2, vec2};
use kineo_sim::collision::{Body, BodyId, BodyKind, Shape, Slide, World};

/// Three sleeping crates on `base`, whose top is at 0, from the lowest.
fn stack_on(base: fn(Rect) -> Body) -> (World, BodyId, [BodyId; 3]) {
    let mut world = World::with_gravity(GRAVITY);
    let base = world.add(base(Rect::new(-200.0, 0.0, 400.0, 10.0)));
    let crates = [-8.0, -24.0, -40.0].map(|y| world.add(Body::dynamic(Shape::rect(16.0, 16.0)).at(0.0, y)));
    run(&mut world, 120);
    assert!(crates.iter().all(|&id| world.is_asleep(id)));
    (world, base, crates)
}

#[test]
fn sleepers_keep_their_contacts_and_sensors_still_find_them() {
    let (mut world, _, crates) = stack_on(Body::fixed);
    let sensor =
        world.add(Body::kinematic(Shape::circle(2.0)).at(-20.0, -40.0).velocity(vec2(60.0, 0.0)).sensor());
    let (mut began, mut ended) = (Vec::new(), 0);
    for _ in 0..60 {
        world.step(DT);
        began.extend(
            world.contacts().filter(|contact| contact.began).map(|contact| contact.of(sensor).unwrap().b),
        );
        ended += world.ended_contacts().count();
        assert_eq!(world.contacts().filter(|contact| contact.impulse > 0.0).count(), 3);
        assert!(world.is_asleep(crates[2]));
    }
    assert_eq!((began, ended), (vec![crates[2]], 1));
}

#[test]
fn whatever_would_move_a_sleeper_moves_it() {
    type Change = fn(&mut World, BodyId, [BodyId; 3]);
    let changes: [Change; 12] = [
        |world, base, _| _ = world.remove(base),
        |world, base, _| world[base].position.y += 100.0,
        |world, base, _| world[base].sensor = true,
        |world, base, _| (world[base].kind, world[base].velocity) = (BodyKind::Kinematic, vec2(0.0, -30.0)),
        |world, _, crates| _ = world.remove(crates[0]),
        |world, _, crates| {
            world.remove(crates[0]);
            world.add(Body::fixed(Shape::circle(1.0)).at(900.0, 0.0));
        },
        |world, _, crates| (world[crates[1]].kind, world[crates[1]].mask) = (BodyKind::Fixed, 0),
        |world, _, crates| world[crates[0]].velocity.y = -900.0,
        |world, _, _| world.gravity = -GRAVITY,
        |world, _, _| _ = world.add(Body::fixed(Shape::rect(16.0, 8.0)).at(10.0, -42.0)),
        |world, _, _| {
            _ = world.add(Body::dynamic(Shape::circle(1.0)).at(-300.0, -42.0).velocity(vec2(9e3, 0.0)))
        },
        |world, _, _| {
            world.add(Body::kinematic(Shape::circle(4.0)).at(-20.0, -40.0).velocity(vec2(60.0, 0.0)));
        },
    ];
    for base in [Body::fixed, Body::kinematic] {
        for (case, change) in changes.iter().enumerate() {
            let (mut world, base, crates) = stack_on(base);
            change(&mut world, base, crates);
            run(&mut world, 25);
            assert!(world[crates[2]].position.distance(vec2(0.0, -40.0)) > 3.0, "case {case}");
        }
    }
}

#[test]
fn a_character_shoves_a_sleeper() {
    let (mut world, _, crates) = stack_on(Body::fixed);
    let hero = world.add(Body::character(Shape::rect(8.0, 8.0)).at(-30.0, -4.1));
    for _ in 0..40 {
        world[hero].velocity = vec2(60.0, 0.0);
        world.move_and_slide(hero, DT, Slide::PLATFORMER);
        world.step(DT);
    }
    assert!(world[crates[0]].position.x > 5.0);
}

#[test]
fn a_slow_drifter_never_sleeps() {
    let mut world = World::new();
    let drifter = world.add(Body::dynamic(Shape::circle(1.0)).velocity(Vec2::X * 0.01));
    run(&mut world, 600);
    assert_near(world[drifter].position, vec2(0.1, 0.0), 1e-4);
}

#[test]
fn a_clone_of_a_sleeping_world_wakes_as_the_original_does() {
    let (world, _, crates) = stack_on(Body::fixed);
    let hashes = [world.clone(), world].map(|mut world| {
        world[crates[1]].velocity = vec2(40.0, -200.0);
        run(&mut world, 200);
        world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
