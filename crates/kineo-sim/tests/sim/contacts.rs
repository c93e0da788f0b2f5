use crate::support::*;
use kineo_core::Rng;
use kineo_core::math::{Rect, Vec2, ivec2, vec2};
use kineo_sim::collision::{Body, BodyKind, Shape, Slide, World};

#[test]
fn the_pairs_found_are_those_that_brute_force_finds() {
    let rng = &mut Rng::new(1);
    for count in [0, 1, 2, 4, 5, 16, 17, 65, 300, 900] {
        let mut world = World::new();
        for index in 0..count {
            let size = *rng.pick(&[1.0, 8.0, 8.0, 8.0, 8.0, 8.0, 30.0, 400.0]).unwrap();
            let kind = if index % 3 == 0 { BodyKind::Fixed } else { BodyKind::Kinematic };
            let place = point(rng, 200.0) + vec2(30_000.0, 0.0) * (index % 2) as f32;
            let body = Body::new(kind, solid_shape(rng, size)).position(place).sensor();
            world.add(body.layers(1 << rng.below(2)).mask(1 + rng.below(3)));
        }
        world.step(DT);
        let mut found: Vec<_> =
            world.contacts().map(|pair| (pair.a.min(pair.b), pair.a.max(pair.b))).collect();
        found.sort();
        let mut expected = Vec::new();
        for (first, a) in world.iter() {
            for (second, b) in world.iter().filter(|(second, _)| first < *second) {
                let allowed = a.layers & b.mask != 0 && b.layers & a.mask != 0;
                let moves = a.kind != BodyKind::Fixed || b.kind != BodyKind::Fixed;
                if allowed && moves && a.bounds().overlaps(b.bounds()) {
                    let gap = a.shape.distance(a.position, &b.shape, b.position);
                    if gap < -0.2 || gap < 0.01 && found.binary_search(&(first, second)).is_ok() {
                        expected.push((first, second));
                    }
                }
            }
        }
        assert_eq!(found, expected);
    }
}

#[test]
fn a_sensor_reports_one_beginning_and_one_end_at_any_speed() {
    for speed in [30.0, 700.0, 50_000.0] {
        for (area, visitor) in [
            (BodyKind::Fixed, BodyKind::Dynamic),
            (BodyKind::Fixed, BodyKind::Character),
            (BodyKind::Kinematic, BodyKind::Kinematic),
            (BodyKind::Kinematic, BodyKind::Character),
            (BodyKind::Dynamic, BodyKind::Dynamic),
        ] {
            let (mut world, mut began, mut ended) = (World::new(), 0, 0);
            world.add(Body::new(area, Shape::rect(1.0, 20.0)).at(20.0, 0.0).sensor());
            let id = world.add(Body::new(visitor, Shape::circle(2.0)).velocity(vec2(speed, 0.0)));
            for _ in 0..60 {
                if visitor == BodyKind::Character {
                    world.move_and_slide(id, DT, Slide::TOP_DOWN);
                }
                world.step(DT);
                began += world.contacts().filter(|contact| contact.began).count();
                ended += world.ended_contacts().count();
            }
            assert_eq!((began, ended, world[id].velocity.x), (1, 1, speed), "{area:?} and {visitor:?}");
        }
    }
}

#[test]
fn a_jump_meets_nothing_on_the_way() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::circle(5.0)).at(50.0, 0.0).sensor());
    let ghost = world.add(Body::kinematic(Shape::circle(5.0)));
    world[ghost].position.x = 100.0;
    world.step(DT);
    assert_eq!(world.contacts().count(), 0);
}

#[test]
fn a_bullet_removed_at_its_first_contact_hits_only_the_nearest() {
    const BULLET: u32 = 2;
    let mut world = World::new();
    world.add(Body::kinematic(Shape::circle(5.0)).at(90.0, 8.0));
    let wall = world.add(tiles(&["...##"]));
    world.add(
        Body::dynamic(Shape::circle(1.0)).at(0.0, 8.0).velocity(vec2(9000.0, 0.0)).sensor().layers(BULLET),
    );
    world.step(DT);
    assert_eq!(world.contacts().count(), 3);
    let hit = world.next_contact().and_then(|contact| contact.between(BULLET, !BULLET)).unwrap();
    assert_eq!((hit.b, hit.cell, hit.normal), (wall, Some(ivec2(3, 0)), Vec2::NEG_X));
    assert_near(hit.point, vec2(48.0, 8.0), 1e-3);
    world.remove(hit.a);
    assert_eq!(world.next_contact(), None);
}

#[test]
fn a_bullet_made_inside_its_target_hits_it() {
    let mut world = World::new();
    world.add(Body::kinematic(Shape::circle(5.0)));
    world.add(Body::dynamic(Shape::circle(1.0)).velocity(vec2(9000.0, 0.0)).sensor());
    world.step(DT);
    assert_eq!(world.contacts().count(), 1);
}

#[test]
fn a_body_at_rest_begins_one_contact_that_bears_its_weight() {
    let (mut world, mut began) = (World::with_gravity(GRAVITY), 0);
    let floor = world.add(Body::fixed(Rect::new(-50.0, 0.0, 100.0, 10.0)));
    let block = world.add(Body::dynamic(Shape::rect(10.0, 10.0)).at(7.0, -30.0).mass(2.0));
    for tick in 0..100 {
        world.step(if tick % 10 == 9 { 0.0 } else { DT });
        began += std::iter::from_fn(|| world.next_contact()).filter(|contact| contact.began).count();
        assert_eq!(world.ended_contacts().count(), 0);
    }
    let contact = world.contacts().next().unwrap().of(floor).unwrap();
    assert_eq!((began, contact.b, contact.normal), (1, block, Vec2::Y));
    assert_near(contact.point, vec2(7.0, 0.0), 0.01);
    assert!((contact.impulse - 2.0 * GRAVITY.y * DT).abs() < 0.01);
}

#[test]
fn bodies_pass_through_layers_that_either_leaves_out() {
    for (wall_mask, ball_mask, stops) in [(2, 1, true), (1, 1, false), (2, 2, false)] {
        for kind in [BodyKind::Fixed, BodyKind::Kinematic] {
            let mut world = World::new();
            world.add(Body::new(kind, Shape::rect(4.0, 40.0)).at(20.0, 0.0).mask(wall_mask));
            let ball = Body::dynamic(Shape::circle(2.0)).velocity(vec2(60.0, 0.0));
            let ball = world.add(ball.layers(2).mask(ball_mask));
            run(&mut world, 60);
            assert_eq!(world[ball].position.x < 20.0, stops);
        }
    }
}
