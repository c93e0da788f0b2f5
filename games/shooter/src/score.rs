//! Points, and the combo that multiplies them.

/// A combo ends after this many seconds with no kill.
const COMBO_SECONDS: f32 = 3.0;
const KILLS_PER_STEP: u32 = 4;
const MAX_MULTIPLIER: u32 = 8;

#[derive(Default)]
pub struct Score {
    pub points: u32,
    kills: u32,
    seconds_left: f32,
}

impl Score {
    pub fn multiplier(&self) -> u32 {
        (1 + self.kills / KILLS_PER_STEP).min(MAX_MULTIPLIER)
    }

    /// How much of the combo's time is left, from 0 to 1.
    pub fn combo_left(&self) -> f32 {
        self.seconds_left / COMBO_SECONDS
    }

    /// Adds points at the present multiplier, and returns how many that made.
    pub fn add(&mut self, points: u32) -> u32 {
        let points = points.saturating_mul(self.multiplier());
        self.points = self.points.saturating_add(points);
        points
    }

    /// Like [`add`](Self::add), and lengthens the combo.
    pub fn add_kill(&mut self, points: u32) -> u32 {
        (self.kills, self.seconds_left) = (self.kills + 1, COMBO_SECONDS);
        self.add(points)
    }

    pub fn end_combo(&mut self) {
        (self.kills, self.seconds_left) = (0, 0.0);
    }

    pub fn update(&mut self, dt: f32) {
        self.seconds_left -= dt;
        if self.seconds_left <= 0.0 {
            self.end_combo();
        }
    }
}
