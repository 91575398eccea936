//! A moving platform, which waits at its left end, goes to the right, waits there, and comes back.

/// The schedule of a moving platform. Lengths are in tiles.
#[derive(Clone, Copy, Debug)]
pub struct Shuttle {
    /// How far to the right it goes.
    pub travel: f64,
    /// In tiles a second.
    pub speed: f64,
    /// How long it waits at each end.
    pub pause_seconds: f64,
}

impl Shuttle {
    /// The seconds that it takes to go there and back.
    pub fn period(&self) -> f64 {
        2.0 * (self.pause_seconds.max(0.0) + self.travel / self.speed)
    }

    /// How far from its left end it is after `seconds`. None if it has no way to go.
    pub fn offset_at(&self, seconds: f64) -> Option<f64> {
        let pause = self.pause_seconds.max(0.0);
        let trip = Some(self.travel / self.speed).filter(|trip| *trip > 0.0 && trip.is_finite())?;
        let is_going_right = (seconds / (pause + trip)) as i64 % 2 == 0;
        let done = ((seconds % (pause + trip) - pause) / trip).max(0.0);
        Some(self.travel * if is_going_right { done } else { 1.0 - done })
    }
}
