//! What the proof knows of an enemy: the room that it takes, and how far it can get in a given time.

use serde::{Deserialize, Serialize};

use super::SHIPPED_ENEMIES;
use super::gait::{Gait, SWAY_TILES};

/// More than any patrol is long, in tiles.
const ANY_DISTANCE: f64 = 1000.0;

/// Bounds on an enemy's way along its patrol, whatever part of its rhythm it is in.
/// Speeds are in tiles a second, and count in the direction that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    /// Its greatest speed at any moment.
    pub top_speed: f64,
    /// Its least and its greatest speed over a long time. The least is below 0 if it may turn anywhere.
    pub mean_speeds: [f64; 2],
    /// How many tiles its rhythm can put it ahead of its mean speed, or behind it.
    pub surge: f64,
    /// The most tiles that it steps back.
    pub step_back: f64,
}

/// The most that an enemy may be and do, if a proven way past it is to hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyBounds {
    /// Its width and height in tiles. The height includes its hops.
    pub size: [f64; 2],
    /// How it moves.
    pub pace: Pace,
}

impl Pace {
    /// For an enemy of which only the top speed is known.
    pub fn up_to(speed: f64) -> Self {
        Self { top_speed: speed, mean_speeds: [-speed, speed], surge: 0.0, step_back: ANY_DISTANCE }
    }

    /// Whether it goes on from end to end at a known speed. Only such enemies can march in step.
    pub fn is_regular(&self) -> bool {
        self.mean_speeds[0] > 0.0
    }

    /// The least and the most tiles that it gets on in so many seconds.
    pub(crate) fn progress(&self, [least_seconds, most_seconds]: [f64; 2]) -> [f64; 2] {
        let [slowest, fastest] = self.mean_speeds;
        let least = slowest * if slowest < 0.0 { most_seconds } else { least_seconds } - self.surge;
        let most = (self.top_speed * most_seconds).min(fastest * most_seconds + self.surge);
        [least.max(-self.step_back), most]
    }

    /// The least seconds that it takes for a distance.
    pub(crate) fn seconds_for(&self, tiles: f64) -> f64 {
        (tiles / self.top_speed).max((tiles - self.surge) / self.mean_speeds[1])
    }
}

impl EnemyBounds {
    /// For an enemy that moves as a [`Patrol`](super::Patrol) does.
    pub fn of_a_patrol([width, height]: [f64; 2], gait: Gait, speed: f64, flies: bool) -> Self {
        let speed = speed.abs();
        let [top, surge, step_back] = gait.extremes().map(|factor| factor * speed);
        // Every flying enemy is given room to sway.
        let lift = (gait.greatest_lift() - if flies { SWAY_TILES } else { 0.0 }).max(0.0);
        let pace = Pace { top_speed: top, mean_speeds: [speed; 2], surge, step_back };
        Self { size: [width, height + lift], pace }
    }

    /// Those that hold for all of Foothold's own walking enemies, or all of its flying ones.
    pub fn of_shipped_enemies(flies: bool) -> Self {
        let kinds = SHIPPED_ENEMIES.iter().filter(|(_, kind)| kind.flies == flies);
        let all = kinds.map(|(_, kind)| kind.bounds()).reduce(|all, one| all.or(&one));
        all.expect("there are walking and flying ones")
    }

    /// The tightest bounds that hold for both.
    fn or(&self, other: &Self) -> Self {
        let [one, two] = [self.pace, other.pace];
        let pace = Pace {
            top_speed: one.top_speed.max(two.top_speed),
            mean_speeds: [
                one.mean_speeds[0].min(two.mean_speeds[0]),
                one.mean_speeds[1].max(two.mean_speeds[1]),
            ],
            surge: one.surge.max(two.surge),
            step_back: one.step_back.max(two.step_back),
        };
        Self { size: [0, 1].map(|side| self.size[side].max(other.size[side])), pace }
    }

    /// Whether what is proven for these bounds also holds for the `other` ones.
    pub fn covers(&self, other: &Self) -> bool {
        // An engine keeps sizes and speeds as 32-bit numbers.
        const ROUNDING: f64 = 1e-3;
        let both = self.or(other).numbers();
        self.numbers().into_iter().zip(both).all(|(own, both)| (own - both).abs() <= ROUNDING)
    }

    /// Whether its numbers make sense together.
    pub fn is_sound(&self) -> bool {
        let Pace { top_speed, mean_speeds: [slowest, fastest], surge, step_back } = self.pace;
        let lengths = [self.size[0], self.size[1], surge, step_back, top_speed];
        lengths.iter().all(|length| (0.0..=ANY_DISTANCE).contains(length))
            && (-top_speed..=fastest).contains(&slowest)
            && (0.0..=top_speed).contains(&fastest)
    }

    fn numbers(&self) -> [f64; 7] {
        let Pace { top_speed, mean_speeds: [slowest, fastest], surge, step_back } = self.pace;
        [self.size[0], self.size[1], top_speed, slowest, fastest, surge, step_back]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_gait_keeps_within_its_pace() {
        let tick = 1.0 / 240.0;
        for gait in Gait::ALL {
            let bounds = EnemyBounds::of_a_patrol([1.0; 2], gait, 1.0, false);
            for begin in (0..720).step_by(6) {
                let mut way = 0.0;
                for ticks in 1..1500 {
                    let clock = f64::from(begin + ticks) * tick;
                    way += gait.pace(clock) * tick;
                    let [least, most] = bounds.pace.progress([f64::from(ticks) * tick; 2]);
                    assert!((least - 0.03..=most + 0.03).contains(&way), "{gait:?} at {clock}");
                    assert!(1.0 + gait.lift(clock) <= bounds.size[1] + 1e-9, "{gait:?}");
                }
            }
        }
    }
}
