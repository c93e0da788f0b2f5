//! Turns the times of displayed frames into ticks.

/// The most game time that one frame may catch up, in seconds. Any more is dropped.
const MAX_CATCH_UP: f64 = 0.1;

/// Game time, as one tick sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Time {
    /// The length of this tick in seconds of game time: scaled, and 0 in a pause.
    pub dt: f32,
    /// The number of this tick: 0 in `Game::new`, then 1, 2 and so on.
    pub tick: u64,
    /// Seconds of game time at the end of this tick.
    pub elapsed: f64,
    /// The length of this tick in seconds, whatever the scale and the pause.
    pub real_dt: f32,
    /// The sum of `real_dt` over all ticks.
    pub real_elapsed: f64,
    /// Set it to speed game time up or slow it down, from the next tick.
    pub scale: f32,
    /// Set it to stop game time from the next tick. Ticks go on, with a `dt` of 0.
    pub paused: bool,
}

impl Default for Time {
    fn default() -> Time {
        Time { dt: 0.0, tick: 0, elapsed: 0.0, real_dt: 0.0, real_elapsed: 0.0, scale: 1.0, paused: false }
    }
}

impl Time {
    #[doc(hidden)]
    #[inline]
    pub fn begin_tick(&mut self) {
        self.dt = if self.scale > 0.0 && !self.paused { self.real_dt * self.scale } else { 0.0 };
        self.tick += 1;
        self.elapsed += f64::from(self.dt);
        self.real_elapsed += f64::from(self.real_dt);
    }
}

/// Says how many ticks each displayed frame runs.
pub struct Clock {
    /// Seconds to a tick, if they are fixed.
    tick: Option<f64>,
    last_frame: Option<f64>,
    /// The part of a tick that has passed since the last one ran.
    owed: f64,
    /// Smoothed seconds between frames.
    pub frame_time: f32,
}

/// What one displayed frame has to do.
pub struct Steps {
    /// How many ticks to run.
    pub ticks: u32,
    /// The length of each in seconds.
    pub dt: f32,
    /// How far the picture trails the newest tick, in ticks.
    pub lag: f32,
}

impl Clock {
    /// A clock with this many ticks a second, or else one to each frame.
    pub fn new(tick_rate: Option<u32>) -> Clock {
        // Half a tick from either boundary, so that jitter causes no empty and double frames.
        Clock {
            tick: tick_rate.map(|rate| 1.0 / f64::from(rate)),
            last_frame: None,
            owed: 0.5,
            frame_time: 1.0 / 60.0,
        }
    }

    /// The usual length of a tick in seconds.
    pub fn dt(&self) -> f32 {
        self.tick.unwrap_or(1.0 / 60.0) as f32
    }

    /// Makes the time until the next frame count as one tick, however long it is.
    pub fn pause(&mut self) {
        self.last_frame = None;
    }

    /// What is due at `now`, in seconds on any steady clock.
    pub fn advance(&mut self, now: f64) -> Steps {
        let passed = self.last_frame.replace(now).map(|last| (now - last).max(0.0));
        if let Some(passed) = passed {
            self.frame_time += (passed.min(1.0) as f32 - self.frame_time) * 0.1;
        }
        let Some(tick) = self.tick else {
            return Steps {
                ticks: 1,
                dt: passed.map_or(self.dt(), |passed| passed.min(MAX_CATCH_UP) as f32),
                lag: 0.0,
            };
        };
        self.owed += passed.map_or(1.0, |passed| passed.min(MAX_CATCH_UP.max(tick)) / tick);
        let ticks = self.owed.floor();
        self.owed -= ticks;
        Steps { ticks: ticks as u32, dt: tick as f32, lag: (1.0 - self.owed) as f32 }
    }
}
