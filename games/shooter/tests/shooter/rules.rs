use crate::*;
use shooter::level::pickup::Prize;
use shooter::level::pod::PodState;
use shooter::level::shots::ShotKind;
use shooter::level::{Outcome, WALLS, ship};
use shooter::score::Score;

/// The ship in open sky, with some seconds to go before the first enemy.
fn calm() -> Game {
    play(CAUSEWAY, None)
}

fn give(game: &mut Game, prize: Prize) {
    let mut level = game.level.take().unwrap();
    level.field.pickups.add(game.cx(), prize, level.ship.position, Vec2::ZERO);
    game.level = Some(level);
    game.run_ticks(10);
}

#[test]
fn the_ship_drifts_on_and_then_stops() {
    let mut game = calm();
    hold(&mut game, Key::Up, 15);
    let let_go = level(&mut game).ship.position.y;
    game.run_ticks(60);
    let ship = &level(&mut game).ship;
    assert!((8.0..25.0).contains(&(let_go - ship.position.y)));
    assert!(ship.velocity.length() < 1.0);
}

#[test]
fn a_shot_keeps_part_of_the_ships_velocity() {
    let mut game = calm();
    game.press(Key::Down);
    game.run_ticks(15);
    hold(&mut game, Key::Z, 1);
    let level = level(&mut game);
    assert!(level.ship.velocity.y > 100.0);
    assert_eq!(level.field.shots.flying[0].velocity.y, level.ship.velocity.y * ship::INHERITED);
}

#[test]
fn the_beam_tints_the_hull_as_it_winds_up_and_fires_when_let_go() {
    let mut game = calm();
    let hull = level(&mut game).ship.hull;
    game.press(Key::X);
    let reds = [1, 30, 40].map(|ticks| {
        game.run_ticks(ticks);
        game.cx().scene.peek(hull).tint().r
    });
    assert!(reds[0] > 0.9 && reds[1] < 0.7 && reds[2] < 0.3, "{reds:?}");
    assert!(level(&mut game).field.shots.flying.is_empty());

    game.release(Key::X);
    game.run_ticks(1);
    assert_eq!(level(&mut game).field.shots.flying[0].kind, ShotKind::Beam { charge: 1.0 });
    assert_eq!(game.cx().scene.peek(hull).tint(), Color::WHITE);
}

#[test]
fn one_beam_goes_through_a_row_of_enemies() {
    let mut game = play(ECLIPSE, None);
    game.press(Key::X);
    run_until(&mut game, 600, |game| {
        level(game).enemies.first().is_some_and(|enemy| enemy.position.x < 330.0)
    });
    assert_eq!(game.score.points, 0);
    game.release(Key::X);
    game.run_ticks(40);
    assert!(game.score.points >= 3 * 150);
}

#[test]
fn the_spread_fires_three_ways() {
    let mut game = calm();
    give(&mut game, Prize::Spread);
    hold(&mut game, Key::Z, 1);
    let slopes = Vec::from_iter(level(&mut game).field.shots.flying.iter().map(|shot| shot.velocity.y));
    assert!(matches!(slopes[..], [0.0, up, down] if up < 0.0 && down == -up), "{slopes:?}");
}

#[test]
fn the_pod_stops_shots_and_can_be_thrown_and_called_back() {
    let mut game = calm();
    give(&mut game, Prize::Pod);
    let pod = |game: &mut Game| level(game).ship.pod.as_ref().map(|pod| (pod.state, pod.position)).unwrap();
    let (state, position) = pod(&mut game);
    assert_eq!(state, PodState::Docked);
    spit_at(&mut game, position);
    assert!(level(&mut game).field.shots.flying.is_empty());

    game.tap(Key::C);
    game.run_ticks(60);
    assert!(pod(&mut game).1.x > level(&mut game).ship.position.x + 150.0);
    game.tap(Key::C);
    run_until(&mut game, 60, |game| pod(game).0 == PodState::Docked);
}

#[test]
fn ribbons_bounce_between_floor_and_ceiling_and_never_enter_a_wall() {
    let mut game = play(CAUSEWAY, Some(vec2(1480.0, 150.0)));
    level(&mut game).ship.mercy = 100.0;
    give(&mut game, Prize::Pod);
    hold(&mut game, Key::Z, 1);
    let mut has_both_rising = false;
    for _ in 0..30 {
        game.run_ticks(1);
        let field = &level(&mut game).field;
        let ribbons = Vec::from_iter(field.shots.flying.iter().filter(|shot| shot.kind == ShotKind::Ribbon));
        assert!(ribbons.iter().all(|ribbon| field.walls.body_at(ribbon.position, WALLS).is_none()));
        has_both_rising |= ribbons.iter().filter(|ribbon| ribbon.velocity.y < 0.0).count() == 2;
    }
    assert!(has_both_rising, "the one that was fired downwards must come back up");
}

#[test]
fn a_wall_does_no_harm_until_it_pushes_the_ship_off_the_left_edge() {
    let mut game = play(CAUSEWAY, Some(vec2(1960.0, 160.0)));
    level(&mut game).ship.mercy = 100.0;
    run_until(&mut game, 600, |game| level(game).ship.peril > 0.9);
    assert_eq!(level(&mut game).ship.hearts, ship::HEARTS);
    run_until(&mut game, 60, |game| matches!(level(game).outcome, Some(Outcome::Lost { .. })));
    let level = level(&mut game);
    assert!(level.ship.position.x < level.field.view.min.x);
}

#[test]
fn a_hit_takes_a_heart_and_the_combo_and_is_followed_by_mercy() {
    let mut game = calm();
    run_until(&mut game, 200, |game| level(game).ship.is_vulnerable());
    (0..8).for_each(|_| _ = game.score.add_kill(1));
    for _ in 0..2 {
        let position = level(&mut game).ship.position;
        spit_at(&mut game, position);
    }
    assert_eq!((level(&mut game).ship.hearts, game.score.multiplier()), (ship::HEARTS - 1, 1));
    give(&mut game, Prize::Repair);
    assert_eq!(level(&mut game).ship.hearts, ship::HEARTS);
}

#[test]
fn quick_kills_multiply_points_up_to_a_limit_and_a_lull_ends_that() {
    let mut score = Score::default();
    let earned = Vec::from_iter((0..50).map(|_| score.add_kill(100)));
    assert_eq!((&earned[..5], earned[49]), (&[100, 100, 100, 200, 200][..], 800));
    score.update(2.9);
    assert_eq!(score.multiplier(), 8);
    score.update(0.2);
    assert_eq!(score.add_kill(100), 100);
}

#[test]
fn the_next_ship_starts_at_the_last_checkpoint_without_its_weapons() {
    let mut game = play(CAUSEWAY, Some(vec2(1200.0, 120.0)));
    give(&mut game, Prize::Spread);
    run_until(&mut game, 600, |game| level(game).ship.position.x > 1320.0);
    lose_ship(&mut game);
    assert_eq!(game.lives, 2);
    let level = level(&mut game);
    assert_eq!(level.checkpoint, vec2(1288.0, 120.0));
    assert!(level.ship.hearts == ship::HEARTS && !level.ship.has_spread);
}

#[test]
fn the_last_serpent_has_thirty_segments_and_the_view_stays_locked_on_it() {
    let mut game = play(ECLIPSE, Some(LAIR));
    level(&mut game).ship.mercy = 100.0;
    run_until(&mut game, 600, |game| level(game).boss.is_some());
    let view = level(&mut game).field.view;
    hold(&mut game, Key::Z, 900);
    let level = level(&mut game);
    let boss = level.boss.as_ref().unwrap();
    assert_eq!((boss.parts.len(), level.field.view, level.outcome), (1 + 30, view, None));
    assert!((0.1..0.99).contains(&boss.health_left()));
    assert!(
        boss.parts.windows(2).all(|pair| (8.0..21.0).contains(&pair[0].position.distance(pair[1].position)))
    );
}
