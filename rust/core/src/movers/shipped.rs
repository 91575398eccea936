//! The measures of the enemies that come with the Godot addon.

use super::gait::Gait;
use super::{EnemyBounds, Patrol};

/// A kind of enemy that moves as a [`Patrol`] does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patroller {
    pub flies: bool,
    pub size: [f64; 2],
    pub gait: Gait,
    pub speed: f64,
}

/// Each with its id. The addon's tests check that its scenes stay within these.
pub(crate) const SHIPPED_ENEMIES: [(&str, Patroller); 6] = {
    const fn of(flies: bool, size: [f64; 2], gait: Gait, speed: f64) -> Patroller {
        Patroller { flies, size, gait, speed }
    }
    [
        ("wolf", of(false, [0.9, 0.7], Gait::Lunge, 1.5)),
        ("shambler", of(false, [0.6, 0.9], Gait::Shamble, 0.8)),
        ("hopper", of(false, [0.6, 0.85], Gait::Hop, 1.2)),
        ("spider", of(false, [0.8, 0.5], Gait::Scuttle, 1.4)),
        ("bat", of(true, [0.8, 0.6], Gait::Flutter, 2.0)),
        ("ghost", of(true, [0.7, 0.75], Gait::Drift, 1.3)),
    ]
};

impl Patroller {
    pub fn bounds(&self) -> EnemyBounds {
        EnemyBounds::of_a_patrol(self.size, self.gait, self.speed, self.flies)
    }

    /// As it begins: with its middle at `x`, facing left. `stretch` is all that its body may reach.
    pub fn patrol(&self, x: f64, [left, right]: [f64; 2]) -> Patrol {
        let inset = self.size[0].min(right - left) / 2.0;
        let ends = [left + inset, (right - inset).max(left + inset)];
        let x = x.clamp(ends[0], ends[1]);
        Patrol { x, ends, speed: -self.speed, gait: self.gait, clock: 0.0, stunned: 0.0 }
    }
}
