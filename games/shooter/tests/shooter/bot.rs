//! A player made of code. It sees what a person could, and acts only by pressing keys.

use kineo::Harness;
use kineo::prelude::*;
use shooter::Shooter;
use shooter::flow::Screen;
use shooter::level::pickup::Prize;
use shooter::level::shots::{GRAVITY, ShotKind};
use shooter::level::{Level, WALLS, ship};

/// It tries each direction for this many steps of this length.
const STEPS: usize = 8;
const STEP: f32 = 1.0 / 15.0;
const TILE: f32 = 16.0;

#[derive(Default)]
pub struct Bot {
    held: Vec<Key>,
}

impl Bot {
    /// Plays three ticks.
    pub fn play(&mut self, game: &mut Harness<Shooter>) {
        let tick = game.cx().time.tick;
        let wanted = match &game.level {
            Some(level) if game.screen == Screen::Playing => keys_for(level, tick),
            // Enter takes the first choice of every menu.
            _ => Vec::from_iter((tick % 90 >= 87).then_some(Key::Enter)),
        };
        self.held.iter().filter(|key| !wanted.contains(key)).for_each(|&key| game.release(key));
        wanted.iter().filter(|key| !self.held.contains(key)).for_each(|&key| game.press(key));
        self.held = wanted;
        game.run_ticks(3);
    }
}

fn keys_for(level: &Level, tick: u64) -> Vec<Key> {
    let (threats, goal) = (threats(level), goal(level));
    let ways = [0, -1, 1].into_iter().flat_map(|x| [0, -1, 1].map(|y| ivec2(x, y)));
    let costs = ways.map(|way| (way, cost(level, way.as_vec2().normalize_or_zero(), &threats, goal)));
    let way = costs.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;

    let has_big_target = level.boss.is_some() || level.enemies.iter().any(|enemy| enemy.health > 20);
    let keys = [
        (Key::Left, way.x < 0),
        (Key::Right, way.x > 0),
        (Key::Up, way.y < 0),
        (Key::Down, way.y > 0),
        (Key::Z, true),
        (Key::X, has_big_target && tick % 180 < 66),
        (Key::C, tick % 600 < 3 || (150..153).contains(&(tick % 600))),
    ];
    keys.into_iter().filter(|(_, is_down)| *is_down).map(|(key, _)| key).collect()
}

/// Each dangerous circle at each step, where it would be if the view stood still.
fn threats(level: &Level) -> Vec<Vec<(Vec2, f32)>> {
    let at_time = |time: f32| {
        let shots = level.field.shots.flying.iter().filter(|shot| shot.is_hostile()).map(|shot| {
            let fall = if shot.kind == ShotKind::Glob { GRAVITY * time * time / 2.0 } else { 0.0 };
            (shot.position + shot.velocity * time + vec2(0.0, fall), shot.radius)
        });
        let scroll = level.field.scroll * 60.0;
        let enemies = level
            .enemies
            .iter()
            .map(|enemy| (enemy.position + (enemy.velocity - scroll) * time, enemy.radius()));
        let serpent = level.boss.iter().flat_map(|boss| {
            boss.parts
                .iter()
                .enumerate()
                .filter_map(|(number, part)| Some((boss.place_of(number, time)?, part.radius)))
        });
        shots
            .chain(enemies)
            .chain(serpent)
            .filter(|(at, _)| at.distance(level.ship.position) < 130.0)
            .collect()
    };
    (1..=STEPS).map(|step| at_time(step as f32 * STEP)).collect()
}

/// A pickup, or else a place in line with a target, moved to the nearest lane that is free of walls.
fn goal(level: &Level) -> Vec2 {
    let (ship, view) = (level.ship.position, level.field.view);
    let is_ahead = |at: &Vec2| view.contains(*at) && at.x > ship.x;
    let pickups = level.field.pickups.waiting.iter().filter(|pickup| pickup.prize != Prize::Gem);
    let pickup = pickups
        .map(|pickup| pickup.position)
        .find(|at| at.x > view.min.x + 40.0 && at.x < view.center().x + 40.0);
    let head = level.boss.iter().filter_map(|boss| boss.place_of(0, 0.4));
    let target = head.chain(level.enemies.iter().map(|enemy| enemy.position)).find(is_ahead);
    let wish = pickup.unwrap_or(vec2(view.min.x + 80.0, target.unwrap_or(view.center()).y));

    let wings = Shape::circle(ship::BODY_RADIUS + 3.0);
    let is_free = |y: &f32| {
        let (from, to) = (vec2(ship.x, *y), vec2(ship.x + 75.0, *y));
        let walls = &level.field.walls;
        view.grown(-ship::MARGIN).contains(vec2(view.center().x, *y))
            && walls.any_overlap(&wings, from, WALLS).is_none()
            && walls.cast_shape(&wings, from, to, WALLS).is_none()
            && walls.cast_ray(ship, from, WALLS).is_none()
    };
    let mut lanes = (0..30).flat_map(|step| [-1.0, 1.0].map(|side| wish.y + side * step as f32 * TILE / 2.0));
    vec2(wish.x, lanes.find(is_free).unwrap_or(wish.y))
}

fn cost(level: &Level, steering: Vec2, threats: &[Vec<(Vec2, f32)>], goal: Vec2) -> f32 {
    let (mut position, mut velocity, mut cost) = (level.ship.position, level.ship.velocity, 0.0);
    let room = level.field.view.grown(-ship::MARGIN);
    for (step, threats) in threats.iter().enumerate() {
        velocity = velocity.lerp(steering * ship::TOP_SPEED, 0.6);
        let next = (position + velocity * STEP).clamp(room.min, room.max);
        if level.field.walls.body_at(next + steering * ship::BODY_RADIUS, WALLS).is_none() {
            position = next;
        }
        let nearness = |&(at, radius): &(Vec2, f32)| (radius + 14.0 - at.distance(position)).max(0.0);
        cost += threats.iter().map(nearness).map(|near| near * near).sum::<f32>() * 6.0 / (step + 1) as f32;
        if step == 1 {
            cost += (position.x - goal.x).abs() * 0.5 + (position.y - goal.y).abs();
        }
    }
    cost
}
