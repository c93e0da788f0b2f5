use crate::support::*;
use kineo_core::Rng;
use kineo_core::math::{Rect, Vec2, vec2};
use kineo_sim::collision::{Body, BodyId, Shape, Slide, TOLERANCE, Targets, Touching, World};

/// A character whose position is at its feet.
struct Walker {
    world: World,
    id: BodyId,
    slide: Slide,
}

impl Walker {
    fn new(level: Body, feet: Vec2) -> Walker {
        Walker::shaped(Shape::rect(10.0, 14.0), level, feet)
    }

    fn shaped(shape: Shape, level: Body, feet: Vec2) -> Walker {
        let (mut world, lift) = (World::with_gravity(GRAVITY), vec2(0.0, -shape.bounds().max.y));
        world.add(level);
        let id = world.add(Body::character(shape.moved(lift)).position(feet));
        Walker { world, id, slide: Slide::PLATFORMER }
    }

    fn tick(&mut self, speed: f32) -> Touching {
        let body = &mut self.world[self.id];
        body.velocity = vec2(speed, body.velocity.y + GRAVITY.y * DT);
        let touching = self.world.move_and_slide(self.id, DT, self.slide);
        self.world.step(DT);
        touching
    }

    fn walk(&mut self, speed: f32, ticks: u32) -> Touching {
        (0..ticks).fold(Touching::default(), |_, _| self.tick(speed))
    }

    fn jump(&mut self, speed: f32) {
        self.world[self.id].velocity.y = -speed;
    }

    fn feet(&self) -> Vec2 {
        self.world[self.id].position
    }
}

const HILLS: [&str; 5] = [
    "....../#\\...............",
    "...../###\\....../\\......",
    "..../#####\\...ab##\\.....",
    "########################",
    "########################",
];

#[test]
fn a_walk_over_hills_keeps_its_pace_and_never_leaves_the_ground() {
    let rng = &mut Rng::new(1);
    for case in 0..300 {
        let origin = if case % 4 == 0 { point(rng, 20_000.0).round() } else { Vec2::ZERO };
        let shape =
            [Shape::rect(10.0, 14.0), Shape::rect(16.0, 16.0), Shape::capsule(10.0, 16.0)][case % 3].clone();
        // Whole numbers land exactly on the joints between tiles.
        let pace = if case % 5 < 2 { 60.0 * (1 + rng.below(8)) as f32 } else { rng.range(20.0..500.0) };
        let (x, speed) = if case % 2 == 0 { (20.0, pace) } else { (364.0, -pace) };
        let mut walker = Walker::shaped(shape, tiles(&HILLS).position(origin), origin + vec2(x, 45.0));
        walker.walk(0.0, 10);
        for _ in 0..(340.0 / (pace * DT)) as u32 {
            let (before, touching) = (walker.feet(), walker.tick(speed));
            assert!(
                touching.floor.is_some() && touching.wall.is_none(),
                "case {case} at {before}: {touching:?}"
            );
            assert!(
                (walker.feet().x - before.x - speed * DT).abs() < 2.0 * TOLERANCE,
                "case {case} at {before}"
            );
        }
        assert!((walker.feet().y - origin.y - 48.0).abs() < TOLERANCE);
    }
}

#[test]
fn it_stands_perfectly_still_on_floors_and_slopes() {
    for x in (20..360).step_by(7) {
        let mut walker = Walker::new(tiles(&HILLS), vec2(x as f32, -20.0));
        walker.walk(0.0, 40);
        let landed = walker.feet();
        assert!(walker.walk(0.0, 300).floor.is_some());
        assert_eq!(landed.x, x as f32);
        assert_near(walker.feet(), landed, 1e-4);
    }
}

#[test]
fn a_jump_along_a_wall_is_as_high_as_one_in_the_open() {
    let peak = |speed: f32| {
        let mut walker = Walker::new(tiles(&["..#", "..#", "..#", "..#", "..#", "###"]), vec2(27.0, 80.0));
        walker.walk(speed, 5);
        walker.jump(300.0);
        let peak = (0..60).map(|_| (walker.tick(speed), walker.feet().y).1).fold(f32::MAX, f32::min);
        assert_near(walker.feet(), vec2(27.0, 80.0), 1e-3);
        peak
    };
    assert!((peak(200.0) - peak(0.0)).abs() < 1e-3 && peak(0.0) < 35.0);
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut walker = Walker::new(tiles(&["##", "..", "..", "##"]), vec2(16.0, 48.0));
    walker.jump(3000.0);
    assert_eq!(walker.tick(0.0).ceiling.map(|hit| hit.normal), Some(Vec2::Y));
    assert_eq!(walker.world[walker.id].velocity.y, 0.0);
    assert_near(walker.feet(), vec2(16.0, 30.0), 1e-3);
}

#[test]
fn a_steep_slope_can_be_neither_climbed_nor_clung_to() {
    let cliff = Shape::convex(&[vec2(50.0, 0.0), vec2(150.0, -200.0), vec2(150.0, 0.0)]);
    for start in [vec2(0.0, 0.0), vec2(90.0, -120.0)] {
        let mut walker = Walker::new(Body::fixed(Rect::new(-99.0, 0.0, 400.0, 9.0)), start);
        walker.world.add(Body::fixed(cliff.clone()));
        let touching = walker.walk(150.0, 90);
        assert!(touching.floor.is_some() && touching.wall.is_some());
        assert_near(walker.feet(), vec2(45.0, 0.0), 0.1);
    }
}

#[test]
fn it_climbs_steps_up_to_its_step_height() {
    for (height, speed, climbs) in [(4.0, 90.0, true), (4.0, 3.0, true), (6.0, 90.0, false)] {
        let mut walker = Walker::new(Body::fixed(Rect::new(-99.0, 0.0, 400.0, 9.0)), vec2(14.0, 0.0));
        walker.world.add(Body::fixed(Rect::new(20.0, -height, 300.0, height)));
        walker.slide.step_height = 5.0;
        assert_eq!(walker.walk(speed, 60).wall.is_none(), climbs);
        assert!((walker.feet().y - if climbs { -height } else { 0.0 }).abs() < 1e-3);
    }
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_drops_down_on_request() {
    let mut walker = Walker::new(tiles(&["....", "----", "....", "####"]), vec2(32.0, 48.0));
    for (jump, lands_at) in [(200.0, 48.0), (330.0, 16.0)] {
        walker.jump(jump);
        assert!(walker.walk(0.0, 60).floor.is_some());
        assert_near(walker.feet(), vec2(32.0, lands_at), 1e-3);
    }
    walker.slide.drop_through = true;
    walker.tick(0.0);
    walker.slide.drop_through = false;
    walker.walk(0.0, 60);
    assert_near(walker.feet(), vec2(32.0, 48.0), 1e-3);
}

#[test]
fn moving_platforms_catch_and_carry_it() {
    let rng = &mut Rng::new(2);
    for case in 0..100 {
        let mut lift = Body::kinematic(Rect::new(-200.0, 0.0, 400.0, 4.0)).velocity(point(rng, 120.0));
        lift.one_way = case % 2 == 0;
        let (velocity, mut walker) = (lift.velocity, Walker::new(lift, vec2(0.0, -rng.range(0.0..20.0))));
        walker.walk(0.0, 40);
        for _ in 0..60 {
            let before = walker.feet();
            assert!(walker.tick(0.0).floor.is_some(), "case {case}");
            assert_near(walker.feet() - before, velocity * DT, 1e-2);
        }
    }
}

#[test]
fn it_fits_a_gap_of_exactly_its_own_size() {
    let level = tiles(&["#.####", "#.####", "#.....", "######"]);
    let mut walker = Walker::shaped(Shape::rect(16.0, 16.0), level, vec2(24.0, 0.0));
    walker.walk(0.0, 40);
    walker.walk(60.0, 60);
    assert_near(walker.feet(), vec2(84.0, 48.0), 1e-2);
}

#[test]
fn it_shoves_a_crate_as_far_as_the_wall() {
    let mut walker = Walker::new(tiles(&[".....#", "######"]), vec2(10.0, 16.0));
    let block = walker.world.add(Body::dynamic(Shape::rect(12.0, 12.0)).at(30.0, 10.0).friction(0.2));
    walker.walk(60.0, 300);
    assert_near(walker.world[block].position, vec2(74.0, 10.0), 0.15);
    assert_near(walker.feet(), vec2(63.0, 16.0), 0.15);
}

#[test]
fn seen_from_above_it_slides_along_walls_and_stops_in_corners() {
    let mut world = World::new();
    world.add(tiles(&["#######", "......#", "......#"]));
    let id = world.add(Body::character(Shape::rect(8.0, 8.0)).at(10.0, 20.0));
    for tick in 1..=100 {
        world[id].velocity = vec2(60.0, -60.0);
        assert!(world.move_and_slide(id, DT, Slide::TOP_DOWN).wall.is_some());
        assert_near(world[id].position, vec2((10.0 + tick as f32).min(92.0), 20.0), 1e-2);
    }
    assert_eq!(world[id].velocity, Vec2::ZERO);
}

#[test]
fn random_play_never_ends_inside_a_wall_or_outside_the_level() {
    let (rng, room) = (&mut Rng::new(3), Rect::new(-100.0, -100.0, 200.0, 200.0));
    for case in 0..60 {
        let mut world = World::new();
        fence(&mut world, room);
        for _ in 0..25 {
            world.add(Body::fixed(any_shape(rng, 22.0)).position(direction(rng) * rng.range(45.0..110.0)));
        }
        let slide =
            if case % 2 == 0 { Slide::TOP_DOWN } else { Slide { step_height: 3.0, ..Slide::PLATFORMER } };
        let (id, mut velocity) = (world.add(Body::character(solid_shape(rng, 12.0))), Vec2::ZERO);
        for tick in 0..400 {
            if tick % 10 == 0 {
                velocity = direction(rng) * 10f32.powf(rng.range(0.0..4.0));
            }
            world[id].velocity = velocity;
            world.move_and_slide(id, DT, slide);
            let own = &world[id];
            assert!(room.contains(own.position));
            world.overlapping(&own.shape, own.position, Targets::ALL.except(id), |wall, _| {
                let gap = own.shape.distance(own.position, &world[wall].shape, world[wall].position);
                assert!(gap > -0.15, "case {case}, tick {tick}: {gap}");
            });
        }
    }
}
