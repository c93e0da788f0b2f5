//! An emitter at work on a node.

use super::birth::{Birth, Source, instant};
use super::emitter::{Emitter, MAX_PARTICLES};
use super::looks::Looks;
use super::motion::motion;
use super::swarm::Swarm;
use crate::geometry::Track;
use crate::render::Key;
use kineo_core::math::{Affine2, Vec2, rotation};
use kineo_core::{Rng, misuse};
use kineo_pack::{Image, Sheet};

/// The most images that one emitter can show.
const MAX_IMAGES: usize = 4096;

/// The particles of an [`Emitter`], to give to `scene.add`. They are born where its node is, turned
/// and scaled as it is, and are one draw call. Reach them again with `node.particles()`.
///
/// A tick costs time only for those that are born in it.
#[must_use = "give it to `scene.add`"]
pub struct Particles {
    pub(super) emitter: Emitter,
    pub(super) looks: Looks,
    /// Its frames become the images when it is added.
    pub(super) sheet: Option<Sheet>,
    pub(super) swarm: Swarm,
    pub(super) rng: Option<Rng>,
    pub(super) track: Option<Track>,
    pub(super) removes_node: bool,
    pub(super) key: Key,
    /// Seconds that it has been ticked for.
    clock: f64,
    dt: f32,
    /// Seconds into the emitter's rate and bursts, while they run.
    schedule: Option<f64>,
    head_start: f32,
    intensity: f32,
    speed: f32,
    /// The part of a particle that the rate has built up.
    owed: f64,
    /// Bursts for the next tick: how many, and where if not at the node.
    ordered: Vec<(u32, Option<Affine2>)>,
}

/// A living particle, as [`Particles::iter`] gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// In the world, or in its node's coordinates if the emitter is `local`.
    pub position: Vec2,
    /// In units a second, without turbulence.
    pub velocity: Vec2,
    /// Seconds since its birth.
    pub age: f32,
    /// The age at which it dies.
    pub life: f32,
}

impl Particles {
    /// Starts an emitter.
    ///
    /// # Panics
    /// If it does not pass [`Emitter::check`].
    #[track_caller]
    pub fn new(emitter: &Emitter) -> Particles {
        if let Err(reason) = emitter.check() {
            misuse(reason);
        }
        Particles {
            emitter: emitter.clone(),
            looks: Looks::new(emitter),
            sheet: None,
            swarm: Swarm::new(emitter),
            rng: None,
            track: None,
            removes_node: false,
            key: Key::default(),
            clock: 0.0,
            dt: 0.0,
            schedule: Some(0.0),
            head_start: 0.0,
            intensity: 1.0,
            speed: 1.0,
            owed: 0.0,
            ordered: Vec::new(),
        }
    }

    /// Each particle shows this image.
    pub fn image(self, image: Image) -> Particles {
        self.images([image])
    }

    /// Each particle shows one of these images, chosen at random.
    ///
    /// # Panics
    /// If there are over 4,096.
    #[track_caller]
    pub fn images(mut self, images: impl IntoIterator<Item = Image>) -> Particles {
        (self.looks.images, self.looks.animated, self.sheet) = (images.into_iter().collect(), false, None);
        if self.looks.images.len() > MAX_IMAGES {
            misuse("particles can show at most 4,096 images");
        }
        self
    }

    /// Each particle plays the frames of a sheet once, spread evenly over its life.
    pub fn animated(self, sheet: Sheet) -> Particles {
        Particles { sheet: Some(sheet), ..self }
    }

    /// Sets the seed of its random numbers. By default that comes from its node's id, so each
    /// emitter differs and each run of a game is the same.
    pub fn seed(self, seed: u64) -> Particles {
        Particles { rng: Some(Rng::new(seed)), ..self }
    }

    /// Starts as if it had already run for its longest life, so that snow is falling at once.
    pub fn warmed(self) -> Particles {
        Particles { head_start: self.emitter.life.end, ..self }
    }

    /// Holds back its rate and bursts until [`start`](Self::start).
    pub fn stopped(self) -> Particles {
        Particles { schedule: None, ..self }
    }

    /// Removes its node as soon as it [has finished](Self::is_finished).
    pub fn once(self) -> Particles {
        Particles { removes_node: true, ..self }
    }

    /// Runs the emitter's rate and bursts from their beginning.
    pub fn start(&mut self) -> &mut Self {
        self.schedule = Some(0.0);
        self
    }

    /// Ends its rate and bursts. The particles live out their lives.
    pub fn stop(&mut self) -> &mut Self {
        self.schedule = None;
        self
    }

    /// Multiplies the emitter's rate, as a throttle would.
    pub fn set_intensity(&mut self, intensity: f32) -> &mut Self {
        self.intensity = intensity.max(0.0);
        self
    }

    /// Multiplies the time that passes for them, by at most 1,000. At 0 they stand still.
    pub fn set_speed(&mut self, speed: f32) -> &mut Self {
        self.speed = if speed > 0.0 { speed.min(1000.0) } else { 0.0 };
        self
    }

    /// Lets out `count` more particles at its node, in this tick.
    pub fn burst(&mut self, count: u32) -> &mut Self {
        self.ordered.push((count, None));
        self
    }

    /// Lets out `count` more as if its node were at `position` and turned by `angle`, so that one
    /// node can serve every hit of a game. The position is like a [`Particle`]'s.
    pub fn burst_at(&mut self, position: Vec2, angle: f32, count: u32) -> &mut Self {
        self.ordered.push((count, Some(Affine2::from_mat2_translation(rotation(angle), position))));
        self
    }

    /// Removes every particle.
    pub fn clear(&mut self) -> &mut Self {
        self.swarm.clear();
        self.ordered.clear();
        self
    }

    /// What describes them.
    pub fn emitter(&self) -> &Emitter {
        &self.emitter
    }

    /// Whether none is alive, and no more will come by themselves.
    pub fn is_finished(&self) -> bool {
        self.schedule.is_none() && self.ordered.is_empty() && self.swarm.held.is_empty()
    }

    /// Those alive at the end of the last tick, oldest first. Each step works one out.
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        let now = self.now(0.0);
        self.swarm.iter().filter_map(move |birth| {
            let age = birth.age_if_alive(now)?;
            let (position, velocity) = motion(&self.emitter, birth, age);
            Some(Particle { position, velocity, age, life: birth.life })
        })
    }

    /// The instant that lies `lag` ticks back.
    pub(super) fn now(&self, lag: f32) -> u32 {
        instant(self.clock - f64::from(lag * self.dt))
    }

    pub(super) fn tick(&mut self, track: Track, dt: f32) {
        self.swarm.retire(self.now(0.0));
        let dt = dt * self.speed;
        let length = f64::from(dt + std::mem::take(&mut self.head_start));
        let Particles { emitter, swarm, clock, .. } = self;
        let rng = self.rng.get_or_insert_with(|| Rng::new(0));
        let way = if emitter.local { Track::STILL } else { track };
        let at_node = Source::new(way.now, if dt > 0.0 { way.step() / dt } else { Vec2::ZERO });
        // Births are spread along the node's way, so that a fast one leaves no clumps.
        let on_the_way = |since: f64| {
            let mut source = at_node;
            source.transform.translation -= way.step() * (1.0 - since / length) as f32;
            source
        };
        let mut emit = |count: u32, source: &Source, since: f64| {
            for _ in 0..count.min(MAX_PARTICLES) {
                swarm.push(Birth::new(emitter, source, instant(*clock + since), rng));
            }
        };

        for (count, place) in self.ordered.drain(..) {
            emit(count, &place.map_or(at_node, |place| Source::new(place, Vec2::ZERO)), 0.0);
        }
        if let Some(from) = self.schedule.filter(|_| length > 0.0) {
            let (to, duration) = (from + length, emitter.duration.map_or(f64::INFINITY, f64::from));
            let end = if emitter.repeat { to } else { to.min(duration) };
            let rate = f64::from(emitter.rate * self.intensity).min(f64::from(MAX_PARTICLES) / length);
            let due = self.owed + rate * (end - from).max(0.0);
            for number in 1..=due as u32 {
                let since = (f64::from(number) - self.owed) / rate;
                emit(1, &on_the_way(since), since);
            }
            self.owed = due - due.floor();

            for burst in &emitter.bursts {
                let mut time = f64::from(burst.time);
                if emitter.repeat {
                    time += ((from - time) / duration).ceil().max(0.0) * duration;
                }
                while from <= time && time < to {
                    emit(burst.count, &on_the_way(time - from), time - from);
                    time += if emitter.repeat { duration } else { f64::INFINITY };
                }
            }
            let is_flowing = emitter.rate > 0.0 && to < duration;
            let has_bursts = emitter.bursts.iter().any(|burst| f64::from(burst.time) >= to);
            self.schedule = (emitter.repeat || is_flowing || has_bursts).then_some(to);
        }
        (self.clock, self.dt, self.track) = (self.clock + length, dt, Some(track));
    }

    /// Whether frames between ticks differ.
    pub(super) fn is_moving(&self) -> bool {
        self.dt > 0.0 && !self.swarm.held.is_empty()
    }

    /// Whether a tick along `track` would change nothing that shows.
    pub(super) fn is_idle(&self, track: &Track) -> bool {
        let is_frozen = self.speed + self.dt + self.head_start == 0.0 && self.track.as_ref() == Some(track);
        let is_throttled =
            self.intensity == 0.0 && self.emitter.bursts.is_empty() && self.emitter.duration.is_none();
        let is_spent = (self.schedule.is_none() || is_throttled) && self.swarm.held.is_empty();
        self.ordered.is_empty() && (is_frozen || is_spent)
    }
}
