use crate::reference;
use crate::support::*;
use kineo_core::Rng;
use kineo_core::math::{Rect, Vec2, ivec2, vec2};
use kineo_sim::collision::{Body, BodyId, BodyKind, Shape, TOLERANCE, Targets, World};

#[test]
fn distances_and_depths_match_brute_force() {
    let rng = &mut Rng::new(1);
    for _ in 0..5000 {
        let (a, b, at) = (any_shape(rng, 20.0), any_shape(rng, 30.0), point(rng, 35.0));
        let (actual, expected) =
            (a.distance(at, &b, Vec2::ZERO), reference::distance(&a, at, &b, Vec2::ZERO));
        assert!((actual - expected).abs() < 2e-3, "{actual} for {expected}: {a:?} at {at}, {b:?}");
    }
}

#[test]
fn casts_stop_at_the_first_surface_and_miss_nothing() {
    let (rng, mut hits) = (&mut Rng::new(2), 0);
    for case in 0..1500 {
        let (mut world, is_ray) = (World::new(), case % 3 == 0);
        for _ in 0..3 {
            world.add(Body::fixed(any_shape(rng, 30.0)).position(point(rng, 25.0)));
        }
        let shape = if is_ray { Shape::default() } else { solid_shape(rng, 12.0) };
        let (from, to) = (direction(rng) * 120.0, point(rng, 60.0));
        let hit = if is_ray {
            world.cast_ray(from, to, Targets::ALL)
        } else {
            world.cast_shape(&shape, from, to, Targets::ALL)
        };
        let end = hit.map_or(to, |hit| from + (to - from).normalize() * hit.distance);
        for (_, body) in world.iter() {
            let closest = reference::closest(&shape, from, end, &body.shape, body.position);
            assert!(closest > -4.0 * TOLERANCE, "case {case} went {closest} into {body:?}");
        }
        let Some(hit) = hit else { continue };
        let gap = |shape: &Shape, at| {
            reference::distance(shape, at, &world[hit.body].shape, world[hit.body].position)
        };
        assert!(gap(&shape, end).abs() < TOLERANCE, "case {case} stopped {} short", gap(&shape, end));
        assert!(gap(&Shape::default(), hit.point).abs() < 0.2, "case {case}: the point is off the surface");
        assert!(gap(&shape, end + hit.normal) > 0.9, "case {case}: the normal does not lead away");
        hits += 1;
    }
    assert!(hits > 300);
}

#[test]
fn queries_see_every_change_at_once() {
    let (rng, mut world, mut ids) = (&mut Rng::new(3), World::new(), Vec::<BodyId>::new());
    let kinds = [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic];
    for _ in 0..4000 {
        let (chosen, size) = (rng.pick(&ids).copied(), if rng.chance(0.03) { 300.0 } else { 12.0 });
        match (rng.below(20), chosen) {
            (0..3, Some(id)) => {
                ids.retain(|&other| other != id);
                assert!(world.remove(id).is_some() && world.remove(id).is_none() && !world.contains(id));
            }
            (3..7, Some(id)) => world[id].position = point(rng, 400.0),
            (7, Some(id)) => world[id].shape = solid_shape(rng, size),
            (8, Some(id)) => world[id].kind = *rng.pick(&kinds).unwrap(),
            (9, _) if rng.chance(0.2) => world.step(DT),
            _ => {
                let body = Body::new(*rng.pick(&kinds).unwrap(), solid_shape(rng, size));
                ids.push(world.add(body.position(point(rng, 400.0)).velocity(point(rng, 200.0))));
            }
        }
        let (probe, at, mut found) = (Shape::circle(30.0), point(rng, 400.0), Vec::new());
        world.overlapping(&probe, at, Targets::ALL, |id, _| found.push(id));
        let near = world.iter().filter(|(_, body)| body.bounds().grown(31.0).contains(at));
        let gaps = near.map(|(id, body)| (id, probe.distance(at, &body.shape, body.position)));
        let expected: Vec<_> =
            gaps.filter(|&(id, gap)| gap < -0.04 || gap < 0.0 && found.contains(&id)).collect();
        found.sort();
        assert_eq!(found, expected.iter().map(|found| found.0).collect::<Vec<_>>());
    }
    assert_eq!(world.len(), ids.len());
}

#[test]
fn a_ray_through_a_crowd_finds_what_trying_each_body_finds() {
    let (rng, mut world, mut alone) = (&mut Rng::new(4), World::new(), Vec::new());
    for index in 0..400 {
        let body = Body::kinematic(any_shape(rng, if index % 50 == 0 { 150.0 } else { 8.0 }));
        let (body, mut own) = (body.position(point(rng, 900.0)), World::new());
        own.add(body.clone());
        alone.push(own);
        world.add(body);
    }
    for _ in 0..300 {
        let (from, to) = (point(rng, 1000.0), point(rng, 1000.0));
        let distance = |world: &World| world.cast_ray(from, to, Targets::ALL).map(|hit| hit.distance);
        assert_eq!(distance(&world), alone.iter().filter_map(distance).reduce(f32::min));
    }
}

#[test]
fn targets_choose_layers_sensors_and_exceptions() {
    let mut world = World::new();
    let sensor = world.add(Body::fixed(Shape::circle(2.0)).at(10.0, 0.0).sensor());
    let near = world.add(Body::fixed(Shape::circle(2.0)).at(20.0, 0.0));
    let far = world.add(Body::dynamic(Shape::circle(2.0)).at(30.0, 0.0).layers(2));
    let first =
        |from: f32, targets| world.cast_ray(vec2(from, 0.0), vec2(99.0, 0.0), targets).map(|hit| hit.body);
    assert_eq!(first(0.0, Targets::ALL), Some(near));
    assert_eq!(first(0.0, Targets::ALL.with_sensors()), Some(sensor));
    assert_eq!(first(0.0, Targets::ALL.except(near)), Some(far));
    assert_eq!(first(0.0, Targets::layers(2)), Some(far));
    assert_eq!(first(0.0, Targets::layers(4)), None);
    assert_eq!(first(19.0, Targets::ALL), Some(far), "a ray leaves the shape that it starts in");
    assert_eq!(world.body_at(vec2(30.5, 1.0), Targets::ALL), Some(far));
    assert_eq!(world.body_at(vec2(25.0, 0.0), Targets::ALL), None);
    assert!(world.any_overlap(&Rect::EVERYWHERE.into(), Vec2::ZERO, Targets::ALL).is_some());
}

#[test]
fn a_beam_that_rebounds_on_seams_and_corners_never_leaves_a_room() {
    let mut world = World::new();
    world.add(tiles(&["#######", "#.....#", "#.....#", "#.....#", "#######"]));
    for start in [vec2(32.0, 32.0), vec2(48.0, 32.0), vec2(40.0, 33.0)] {
        let (mut at, mut heading) = (start, vec2(1.0, 1.0));
        for _ in 0..300 {
            let hit = world.cast_ray(at, at + heading * 500.0, Targets::ALL).unwrap();
            let inside = hit.point + hit.normal * 4.0;
            assert!(Rect::new(15.9, 15.9, 80.2, 48.2).contains(inside), "{hit:?} is on a hidden side");
            (at, heading) = (hit.position, heading.reflect(hit.normal));
        }
    }
    let hit = world.cast_ray(vec2(40.0, 40.0), vec2(1e6, 40.0), Targets::ALL).unwrap();
    assert_eq!((hit.cell, hit.point, hit.normal), (Some(ivec2(6, 2)), vec2(96.0, 40.0), Vec2::NEG_X));
}

#[test]
fn the_pieces_of_an_outline_fill_exactly_its_inside() {
    let rng = &mut Rng::new(5);
    for corners in 3..40 {
        let spoke = |corner| Vec2::from_angle(corner as f32 / corners as f32 * std::f32::consts::TAU);
        let mut outline: Vec<_> = (0..corners).map(|corner| spoke(corner) * rng.range(10.0..50.0)).collect();
        let area = |ring: &[Vec2]| {
            ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f32>()
        };
        let expected = area(&outline);
        if corners % 2 == 0 {
            outline.reverse();
        }
        let filled: f32 =
            Shape::pieces(&outline).iter().map(|piece| area(&piece.corners().collect::<Vec<_>>())).sum();
        assert!((filled - expected).abs() < 0.1, "{filled} for {expected}");
    }
    let crossed = [vec2(0.0, 0.0), vec2(9.0, 9.0), vec2(9.0, 0.0), vec2(0.0, 9.0)];
    assert!(!Shape::pieces(&crossed).is_empty() && Shape::pieces(&[]).is_empty());
}

#[test]
#[should_panic(expected = "position must be finite")]
fn a_position_that_is_not_a_number_is_refused_before_it_spreads() {
    let mut world = World::new();
    let ball = world.add(Body::dynamic(Shape::circle(1.0)));
    world[ball].position.x = f32::NAN;
    world.step(DT);
}

#[test]
#[should_panic(expected = "this body was removed")]
fn a_removed_body_is_refused_after_its_memory_is_reused() {
    let mut world = World::new();
    let old = world.add(Body::dynamic(Shape::circle(1.0)));
    world.remove(old);
    world.add(Body::dynamic(Shape::circle(1.0)));
    world[old].mass = 2.0;
}
