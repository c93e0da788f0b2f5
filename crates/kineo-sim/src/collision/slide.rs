//! Moving characters: along walls, over slopes and steps, and on platforms.

use super::numbers::{max, sign, split};
use super::query::NEAR;
use super::sweep::Sweep;
use super::{BodyId, BodyKind, Hit, Shape, TOLERANCE, Targets, World};
use kineo_core::math::{Vec2, sin_cos, vec2};

/// The most surfaces that one move slides along.
const MAX_SLIDES: u32 = 6;

/// How [`World::move_and_slide`] treats what a character meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    /// The steepest floor, in radians. With `None` everything is a wall.
    pub max_slope: Option<f32>,
    /// The highest ledge that it walks up, and the deepest that it walks down without falling.
    pub step_height: f32,
    /// Ignores one-way platforms. One move is enough to drop through.
    pub drop_through: bool,
}

impl Slide {
    /// Seen from the side, with floors of up to 50°.
    pub const PLATFORMER: Slide = Slide { max_slope: Some(0.873), step_height: 0.0, drop_through: false };
    /// Seen from above, with no floors.
    pub const TOP_DOWN: Slide = Slide { max_slope: None, ..Slide::PLATFORMER };
}

/// What a character met in one move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Touching {
    /// What it now stands on.
    pub floor: Option<Hit>,
    /// The last wall that it ran into.
    pub wall: Option<Hit>,
    /// What it hit its head on.
    pub ceiling: Option<Hit>,
}

struct Mover<'a> {
    world: &'a World,
    shape: &'a Shape,
    targets: Targets,
    position: Vec2,
    velocity: Vec2,
    touching: Touching,
}

impl World {
    /// Moves a character by its velocity for `dt` seconds, sliding along what it meets, and takes
    /// from its velocity what was stopped. Gravity is for the game to add.
    ///
    /// On a floor it keeps its horizontal speed up and down slopes, stays on the ground unless its
    /// velocity points up, and does not creep downhill. It shoves dynamic bodies that it walks into.
    ///
    /// # Panics
    /// If the body was removed or is no [character](BodyKind::Character), or `dt` is not finite.
    #[track_caller]
    pub fn move_and_slide(&mut self, id: BodyId, dt: f32, slide: Slide) -> Touching {
        assert!(self[id].kind == BodyKind::Character, "only a `Body::character` can move and slide");
        assert!(dt.is_finite(), "a move's time must be finite");
        self.settle();
        let (mut mover, wanted) = (self.mover(id), self[id].velocity);
        mover.targets.skip_one_way = slide.drop_through;
        mover.get_free();
        match slide.max_slope {
            None => mover.glide(wanted * dt),
            Some(slope) => {
                let floor = self.entries[id.slot as usize].floor.map(|floor| floor.1);
                mover.walk(wanted * dt, floor, slope, max(slide.step_height, NEAR));
            }
        }
        let Mover { mut position, velocity, touching, .. } = mover;
        if slide.drop_through && touching.floor.is_none() && wanted.y >= 0.0 {
            // Takes it past the depth at which a platform would catch it again.
            let floor = self.entries[id.slot as usize].floor.filter(|floor| self.contains(floor.0));
            if let Some(depth) = floor.map(|floor| self.piece(floor.0.slot).one_way.unwrap_or(NEAR)) {
                mover.advance(vec2(0.0, 2.0 * depth));
                position = mover.position;
            }
        }
        let entry = &mut self.entries[id.slot as usize];
        (entry.body.position, entry.body.velocity) = (position, velocity);
        entry.floor = touching.floor.map(|floor| (floor.body, floor.normal));
        let mass = entry.body.mass;
        self.file(id.slot);
        if let Some(Hit { body, normal, .. }) = touching.wall.filter(|wall| self[wall.body].yields()) {
            let other = &mut self[body];
            other.velocity -=
                normal * (max((other.velocity - wanted).dot(normal), 0.0) * mass / (mass + other.mass));
        }
        touching
    }

    /// Moves a character with what it stands on.
    pub(super) fn ride(&mut self, slot: u32) {
        let (id, entry) = (self.id(slot), &self.entries[slot as usize]);
        let carries = |floor: &BodyId| self.get(*floor).is_some_and(|floor| !floor.is_fixed());
        let Some(floor) = entry.floor.map(|floor| floor.0).filter(carries) else { return };
        if entry.body.kind == BodyKind::Character {
            let mut mover = self.mover(id);
            mover.targets.except[1] = Some(floor);
            mover.glide(self.entries[floor.slot as usize].travelled);
            self.entries[slot as usize].body.position = mover.position;
            self.file(slot);
        }
    }

    fn mover(&self, id: BodyId) -> Mover<'_> {
        let body = &self[id];
        let targets = if body.sensor { Targets::layers(0) } else { Targets::of(body).except(id) };
        let (position, velocity, touching) = (body.position, body.velocity, Touching::default());
        Mover { world: self, shape: &body.shape, targets, position, velocity, touching }
    }
}

impl Mover<'_> {
    fn look(&self, from: Vec2, travel: Vec2) -> Option<Hit> {
        let shape = self.shape.at(from);
        Some(self.world.sweep(&shape, travel, &self.targets)?.hit(&shape, from))
    }

    /// Goes as far as it can. Returns what stopped it, and the rest of the way.
    fn advance(&mut self, travel: Vec2) -> Option<(Hit, Vec2)> {
        let (start, hit) = (self.position, self.look(self.position, travel));
        self.position = hit.map_or(start + travel, |hit| hit.position);
        let (direction, length) = split(travel)?;
        hit.map(|hit| (hit, direction * (length - hit.distance)))
    }

    /// Leaves whatever has moved into it, from the deepest.
    fn get_free(&mut self) {
        for _ in 0..MAX_SLIDES {
            let (shape, mut deepest) = (self.shape.at(self.position), (f32::MAX, Vec2::ZERO));
            self.world.search(&mut Sweep::still(shape.bounds()), &self.targets, &mut |piece, _| {
                let (rank, normal) = shape.inner().gap(&piece.shape);
                let gap = shape.gap_along(&piece.shape, normal);
                if rank < deepest.0 && gap < -TOLERANCE / 2.0 && piece.holds(gap, normal) {
                    deepest = (rank, normal * -gap);
                }
            });
            if deepest.1 == Vec2::ZERO {
                break;
            }
            // Being pushed out of one thing must not put it through another.
            self.advance(deepest.1);
        }
    }

    fn glide(&mut self, mut travel: Vec2) {
        let wanted = travel;
        for _ in 0..MAX_SLIDES {
            let Some((hit, rest)) = self.advance(travel) else { break };
            let along = |vector: Vec2| vector + hit.normal * max(-vector.dot(hit.normal), 0.0);
            (travel, self.velocity) = (along(rest), along(self.velocity));
            let in_corner = self.touching.wall.replace(hit).is_some_and(|last| {
                travel.dot(last.normal) < -1e-4 && last.position.distance_squared(hit.position) < NEAR * NEAR
            });
            if in_corner || travel.dot(wanted) < 0.0 {
                self.velocity = Vec2::ZERO;
                break;
            }
        }
    }

    fn walk(&mut self, mut travel: Vec2, floor: Option<Vec2>, max_slope: f32, step_height: f32) {
        let (sin, cos) = sin_cos(max_slope);
        let flattest_wall = max(cos - 1e-3, 0.01);
        let is_floor = |hit: &Hit| -hit.normal.y >= flattest_wall;
        let keeping_x = |x: f32, normal: Vec2| vec2(x, -x * normal.x / normal.y);
        let keeping_y = |y: f32, normal: Vec2| vec2(-y * normal.y / normal.x, y);
        let (mut grounded, mut on_floor_at) = (false, self.position);
        if let Some(normal) = floor.filter(|_| self.velocity.y >= 0.0) {
            (grounded, travel) = (true, keeping_x(travel.x, normal));
        }
        for _ in 0..MAX_SLIDES {
            let Some((hit, rest)) = self.advance(travel) else { break };
            let presses = self.velocity.dot(hit.normal) < 0.0;
            if is_floor(&hit) {
                (grounded, on_floor_at) = (self.velocity.y >= 0.0, self.position);
                travel = keeping_x(rest.x, hit.normal);
            } else if grounded {
                let Some(top) = self.step_up(rest.x, step_height).filter(is_floor) else {
                    (self.touching.wall, self.velocity.x) = (Some(hit), 0.0);
                    break;
                };
                let left = max(rest.x.abs() - (top.position.x - self.position.x).abs(), 0.0) * sign(rest.x);
                (self.position, on_floor_at, travel) =
                    (top.position, top.position, keeping_x(left, top.normal));
            } else if hit.normal.y >= flattest_wall {
                (self.touching.ceiling, self.velocity.y) = (Some(hit), max(self.velocity.y, 0.0));
                travel = keeping_x(rest.x, hit.normal);
            } else {
                // Keeping the vertical speed lets it neither climb a steep slope nor cling to one.
                (self.touching.wall, travel) = (Some(hit), keeping_y(rest.y, hit.normal));
                self.velocity = if presses { keeping_y(self.velocity.y, hit.normal) } else { self.velocity };
            }
        }
        if grounded {
            let gone = self.position - on_floor_at;
            let depth = max(-gone.y, 0.0) + gone.x.abs() * sin / flattest_wall + step_height + TOLERANCE;
            self.touching.floor = self.look(self.position, vec2(0.0, depth)).filter(is_floor);
        }
        if let Some(floor) = self.touching.floor {
            (self.position, self.velocity.y) = (floor.position, 0.0);
        }
    }

    /// Where it would land after going up, forward and down again.
    fn step_up(&self, forward: f32, height: f32) -> Option<Hit> {
        let reach =
            |from: Vec2, travel: Vec2| self.look(from, travel).map_or(from + travel, |hit| hit.position);
        let raised = reach(self.position, vec2(0.0, -height));
        let ahead = reach(raised, vec2(sign(forward) * max(forward.abs(), NEAR), 0.0));
        let down = vec2(0.0, self.position.y - raised.y + TOLERANCE);
        self.look(ahead, down).filter(|_| (ahead.x - raised.x).abs() > NEAR / 2.0)
    }
}
