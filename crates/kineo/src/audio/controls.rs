//! The settings of one voice or bus, and what they come to together.

pub(super) const VOLUME: [f32; 2] = [0.0, 16.0];
pub(super) const PITCH: [f32; 2] = [1.0 / 16.0, 16.0];
pub(super) const PAN: [f32; 2] = [-1.0, 1.0];

/// A NaN would poison the whole mix, so it counts as 0.
pub(super) fn within(value: f32, [least, most]: [f32; 2]) -> f32 {
    if value.is_nan() { 0.0 } else { value }.max(least).min(most)
}

/// A number on its way to another.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    pub value: f32,
    goal: f32,
    seconds_left: f32,
}

impl Ramp {
    pub const fn at(value: f32) -> Ramp {
        Ramp { value, goal: value, seconds_left: 0.0 }
    }

    pub fn aim(&mut self, goal: f32, seconds: f32) {
        *self = if seconds > 0.0 { Ramp { goal, seconds_left: seconds, ..*self } } else { Ramp::at(goal) };
    }

    /// Aims at 0, unless it would get there sooner as it is.
    pub fn fall_within(&mut self, seconds: f32) {
        if self.goal > 0.0 || seconds.max(0.0) < self.seconds_left {
            self.aim(0.0, seconds);
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.seconds_left == 0.0
    }

    pub fn advance(&mut self, dt: f32) {
        // With a little slack, so that rounding never costs one more tick.
        if self.seconds_left > dt * 1.01 {
            self.value += (self.goal - self.value) * dt / self.seconds_left;
            self.seconds_left -= dt;
        } else {
            *self = Ramp::at(self.goal);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Controls {
    pub volume: Ramp,
    pub pitch: f32,
    pub pan: f32,
    pub paused: bool,
}

impl Controls {
    pub const NEUTRAL: Controls = Controls { volume: Ramp::at(1.0), pitch: 1.0, pan: 0.0, paused: false };
}

/// What a host is told about a voice. A paused one has a pitch of 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mix {
    pub volume: f32,
    pub pan: f32,
    pub pitch: f32,
}

impl Mix {
    pub fn of(volume: f32, chain: [&Controls; 3]) -> Mix {
        let mut mix = Mix { volume, pan: 0.0, pitch: 1.0 };
        for controls in chain {
            if controls.paused {
                return Mix { volume: 0.0, pan: 0.0, pitch: 0.0 };
            }
            mix.volume *= controls.volume.value;
            mix.pan += controls.pan;
            mix.pitch *= controls.pitch;
        }
        Mix { volume: within(mix.volume, VOLUME), pan: within(mix.pan, PAN), pitch: within(mix.pitch, PITCH) }
    }
}
