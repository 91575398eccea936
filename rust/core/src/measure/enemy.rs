//! Judges how an enemy moves on a patrol, so that a way past it can be proven.

use crate::error::Error;
use crate::json;
use crate::movers::gait::SWAY_TILES;
use crate::terrain::Point;

/// How far an enemy may reach past its patrol, or below its height, in tiles. The proof keeps this much room around it.
const OVERSHOOT: f64 = 0.08;
/// An enemy has come to an end of its patrol when it is within so many tiles of it.
const AT_AN_END: f64 = 0.15;
/// It is watched until it has gone from one end to the other so many times.
const CROSSINGS: u32 = 4;
const LONGEST_SECONDS: f64 = 180.0;
/// A spawned body may take so long to settle on its floor.
const SETTLING_SECONDS: f64 = 0.5;

/// Why no way past an enemy can be proven.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum EnemyFault {
    /// It went past an end.
    #[error(
        "it leaves its patrol: if it turns at walls, set its habitat to Pen, or else turn it before its body passes its metadata patrol_bounds"
    )]
    LeavesItsPatrol,
    /// It went too far down.
    #[error(
        "it sinks below its patrol: let a walker collide with the ground, and keep a flyer within {SWAY_TILES} tiles below the height that it begins at"
    )]
    Sinks,
    /// A moment to get past it might never come.
    #[error(
        "it does not go from end to end of its patrol, so a moment to get past it may never come: let it turn only at walls or at its metadata patrol_bounds, or leave its top_speed at 0"
    )]
    StopsShort,
}

/// The most that an enemy was seen to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct EnemyMeasures {
    /// In tiles a second.
    pub top_speed: f64,
    /// The height includes its hops.
    pub size_tiles: [f64; 2],
}

impl EnemyMeasures {
    /// As one line of JSON.
    pub fn to_json(self) -> String {
        serde_json::json!(self).to_string()
    }

    /// The inverse of [`to_json`](Self::to_json).
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        json::typed("an enemy's measures", json::parse(bytes)?)
    }
}

/// Watches one enemy. Places are in tiles from the left end of its patrol, at the height of its feet.
#[derive(Debug, Default)]
pub struct EnemyWatch {
    patrol_tiles: f64,
    flies: bool,
    seconds: f64,
    last_x: Option<f64>,
    /// Whether the end that it last came to was the right one.
    last_end: Option<bool>,
    crossings: u32,
    most: EnemyMeasures,
}

impl EnemyWatch {
    /// For a patrol of so many tiles.
    pub fn new(patrol_tiles: f64, flies: bool) -> Self {
        Self { patrol_tiles, flies, ..Self::default() }
    }

    /// Takes note of a tick of `seconds`, after which the enemy's origin is at `x`, and its shapes are between two corners.
    /// It gives the outcome once there is one.
    pub fn see(
        &mut self,
        seconds: f64,
        x: f64,
        [low, high]: [Point; 2],
    ) -> Option<Result<EnemyMeasures, EnemyFault>> {
        self.seconds += seconds;
        let sway = if self.flies { SWAY_TILES } else { 0.0 };
        let speed = self.last_x.replace(x).map_or(0.0, |last| (x - last).abs() / seconds);
        if self.seconds < SETTLING_SECONDS {
            return None;
        } else if high.y > sway + OVERSHOOT {
            return Some(Err(EnemyFault::Sinks));
        } else if low.x < -OVERSHOOT || high.x > self.patrol_tiles + OVERSHOOT {
            return Some(Err(EnemyFault::LeavesItsPatrol));
        }
        let EnemyMeasures { top_speed, size_tiles: [width, height] } = &mut self.most;
        *top_speed = top_speed.max(speed);
        // Shapes that are off its middle swing to the other side when it turns.
        *width = width.max(2.0 * (x - low.x).max(high.x - x));
        *height = height.max(high.y - low.y).max(-low.y - sway);
        let is_at_the_right = high.x >= self.patrol_tiles - AT_AN_END;
        if is_at_the_right || low.x <= AT_AN_END {
            self.crossings +=
                u32::from(self.last_end.replace(is_at_the_right) == Some(!is_at_the_right));
        }
        let rounded_up = |number: f64| (number * 100.0 - 0.1).ceil() / 100.0;
        if self.crossings == CROSSINGS {
            let EnemyMeasures { top_speed, size_tiles } = self.most;
            Some(Ok(EnemyMeasures {
                top_speed: rounded_up(top_speed),
                size_tiles: size_tiles.map(rounded_up),
            }))
        } else {
            (self.seconds > LONGEST_SECONDS).then_some(Err(EnemyFault::StopsShort))
        }
    }
}
