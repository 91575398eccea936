//! An enemy that goes to and fro.

use super::gait::Gait;

/// An enemy's way along its patrol. Lengths are in tiles.
#[derive(Clone, Copy, Debug)]
pub struct Patrol {
    /// Where its middle is.
    pub x: f64,
    /// The least and greatest `x`, at which it turns.
    pub ends: [f64; 2],
    /// Its speed before its gait's pace. The sign tells which way it faces.
    pub speed: f64,
    /// Its rhythm.
    pub gait: Gait,
    /// The seconds that it has moved for.
    pub clock: f64,
    /// The seconds for which it still stands harmless after a stomp.
    pub stunned: f64,
}

impl Patrol {
    /// Moves it on by a tick of `seconds`, and gives its speed in that tick.
    ///
    /// `is_blocked` is asked with -1 or 1 whether a wall or an edge stops it on that side. It then turns, as at an end.
    pub fn advance(&mut self, seconds: f64, is_blocked: impl FnOnce(f64) -> bool) -> f64 {
        if self.stunned > 0.0 {
            self.stunned -= seconds;
            return 0.0;
        }
        let speed = self.speed * self.gait.pace(self.clock);
        self.clock += seconds;
        if speed == 0.0 {
            return 0.0;
        }
        let next = self.x + speed * seconds;
        let is_past_the_end = if speed < 0.0 { next < self.ends[0] } else { next > self.ends[1] };
        if !is_past_the_end && !is_blocked(speed.signum()) {
            self.x = next;
            return speed;
        }
        // Some gaits step back now and then, which is no reason to turn.
        if speed * self.speed > 0.0 {
            self.speed = -self.speed;
        }
        0.0
    }

    /// How far above its floor or its hovering height its gait has it.
    pub fn lift(&self) -> f64 {
        self.gait.lift(self.clock)
    }
}
