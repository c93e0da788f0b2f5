use crate::*;

fn following(settings: impl FnOnce(Follow) -> Follow) -> (Harness<Log>, NodeId) {
    let mut game = empty();
    let hero = game.cx().scene.add(Node::empty().at(500.0, 500.0));
    game.cx().follow(settings(Follow::new(hero)));
    (game, hero)
}

/// Walks right at 60 units a second, and gives how far the camera is ahead.
fn walk(game: &mut Harness<Log>, hero: NodeId, ticks: u32) -> f32 {
    for _ in 0..ticks {
        game.cx().scene.node(hero).translate(Vec2::X);
        game.run_ticks(1);
    }
    game.cx().scene.camera.position.x - game.cx().scene.peek(hero).position().x
}

#[test]
fn the_camera_starts_on_its_node_trails_it_and_comes_to_rest_on_it() {
    let (mut game, hero) = following(|follow| follow.smoothing(0.2));
    assert_eq!(game.cx().scene.camera.position, vec2(500.0, 500.0));
    assert!((walk(&mut game, hero, 200) + 12.0).abs() < 0.1);
    game.run_ticks(120);
    assert_eq!(game.cx().scene.camera.position, vec2(700.0, 500.0));
    game.cx().scene.remove(hero);
    game.run_ticks(5);
    assert_eq!(game.cx().scene.camera.position, vec2(700.0, 500.0));
}

#[test]
fn the_camera_leads_by_velocity() {
    let (mut game, hero) = following(|follow| follow.lead(0.5));
    assert!((walk(&mut game, hero, 300) - 30.0).abs() < 0.1);
}

#[test]
fn the_camera_stands_still_while_the_node_is_in_its_dead_zone() {
    let (mut game, hero) = following(|follow| follow.dead_zone(40.0, 40.0).smoothing(0.0));
    assert_eq!([walk(&mut game, hero, 15), walk(&mut game, hero, 50)], [-15.0, -20.0]);
}

#[test]
fn the_view_never_leaves_its_bounds_and_centres_bounds_that_are_too_small() {
    let (rng, bounds) = (&mut Rng::new(3), Rect::new(0.0, 0.0, 900.0, 800.0));
    let (mut game, hero) = following(|follow| follow.bounds(bounds).lead(0.4));
    for _ in 0..500 {
        let scene = &mut game.cx().scene;
        scene.node(hero).set_position(vec2(rng.range(-2e3..3e3), rng.range(-2e3..3e3)));
        (scene.camera.zoom, scene.camera.rotation) = (rng.range(0.5..3.0), rng.range(-1.0..1.0));
        game.run_ticks(1 + rng.below(20));
        assert!(bounds.grown(0.01).encloses(game.cx().scene.visible_area()));
    }
    game.cx().scene.camera.zoom = 0.1;
    game.run_ticks(1);
    assert_eq!(game.cx().scene.camera.position, bounds.center());
}

#[test]
fn a_shake_dies_away_and_leaves_the_camera_and_the_generator_as_they_were() {
    let mut game = running(async |s| {
        s.until(|_, cx| cx.scene.camera.position != vec2(160.0, 90.0)).await;
        note(s, "the game saw the shake");
    });
    let (home, rng) = (game.cx().scene.camera.position, game.cx().rng.clone());
    game.cx().shake(8.0, 0.5);
    game.cx().shake(1.0, 9.0);
    let mut reach = |ticks| {
        let next = |_| {
            game.run_ticks(1);
            (game.cx().scene.camera.position - home).abs().max_element()
        };
        (0..ticks).map(next).fold(0.0, f32::max)
    };
    let (early, late, after) = (reach(10), reach(21), reach(5));
    assert!((4.0..=8.0).contains(&early) && late < early && after == 0.0, "{early} {late} {after}");
    assert_eq!(game.cx().rng, rng);
    assert_eq!(game.notes, []);
}
