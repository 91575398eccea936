//! A hazard that is harmless for a while, gives a warning, and then hurts for a while.

/// For so many seconds at the end of its calm it shows that it is about to hurt.
const WARNING_SECONDS: f64 = 0.45;
/// The seconds that it takes to strike, and the share of its time of harm in which it draws back.
const STRIKE_SECONDS: f64 = 0.1;
const RETREAT_SHARE: f64 = 0.4;

/// The schedule of a pulsing hazard. Its round begins with the calm.
#[derive(Clone, Copy, Debug)]
pub struct Pulse {
    /// How long it is harmless.
    pub calm_seconds: f64,
    /// How long it hurts.
    pub harm_seconds: f64,
}

impl Pulse {
    /// The seconds of one round.
    pub fn period(&self) -> f64 {
        self.calm_seconds + self.harm_seconds
    }

    /// The times of a round at which the warning begins, the strike begins, the strike ends, and it begins to draw back.
    pub fn turning_points(&self) -> [f64; 4] {
        let calm = self.calm_seconds;
        let retreat = self.period() - RETREAT_SHARE * self.harm_seconds;
        [(calm - WARNING_SECONDS).max(0.0), calm, (calm + STRIKE_SECONDS).min(retreat), retreat]
    }

    /// Whether it shows its warning after `seconds`.
    pub fn warns_at(&self, seconds: f64) -> bool {
        let [warning, strike, ..] = self.turning_points();
        (warning..strike).contains(&(seconds % self.period()))
    }

    /// How far out it is after `seconds`, from 0 to 1. It hurts whenever that is above 0.
    pub fn extent_at(&self, seconds: f64) -> f64 {
        let [_, strike, out, retreat] = self.turning_points();
        let time = seconds % self.period();
        let striking = (time - strike) / (out - strike);
        let retreating = (self.period() - time) / (self.period() - retreat);
        striking.min(retreating).clamp(0.0, 1.0)
    }
}
