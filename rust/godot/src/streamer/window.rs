//! Decides which segments are kept around the player.

use std::ops::RangeInclusive;

use super::FootholdStreamer;
use super::plan::Plan;
use super::warning::StreamWarning;

/// The ground within this many tiles of the player is built at once.
const URGENT_TILES: f64 = 12.0;
const KEPT_TILES: RangeInclusive<i64> = URGENT_TILES as i64..=10_000;
const PREWARMED: RangeInclusive<i64> = 1..=64;

/// The indices of the segments that a place calls for.
pub struct Needs {
    pub here: i64,
    /// Those that the player could touch before the next tick.
    pub urgent: RangeInclusive<i64>,
    pub wanted: RangeInclusive<i64>,
    /// Those that stay, so that a player who goes to and fro loads nothing twice.
    pub kept: RangeInclusive<i64>,
    /// Those whose enemies move.
    pub awake: RangeInclusive<i64>,
}

/// The streamer's settings for what is kept. They are read anew in each tick.
pub struct StreamWindow {
    prewarm_segments: i64,
    ahead_tiles: i64,
    behind_tiles: i64,
    awake_tiles: i64,
    shift_tiles: i64,
}

impl StreamWindow {
    pub fn of(streamer: &FootholdStreamer) -> Self {
        let FootholdStreamer {
            prewarm_segments,
            ahead_tiles,
            behind_tiles,
            awake_tiles,
            shift_tiles,
            ..
        } = *streamer;
        Self { prewarm_segments, ahead_tiles, behind_tiles, awake_tiles, shift_tiles }
    }

    pub fn prewarmed_segments(&self) -> i64 {
        clamped(self.prewarm_segments, PREWARMED)
    }

    /// Whether the origin is to move to a segment that is this many tiles from it.
    pub fn shifts_at(&self, tiles: i64) -> bool {
        self.shift_tiles > 0 && tiles >= self.shift_tiles
    }

    /// What is needed for a player who is `tiles` into the run.
    pub fn needs_at(&self, plan: &Plan, tiles: f64) -> Needs {
        let index = |offset: f64| plan.segment_at(tiles + offset);
        let behind = clamped(self.behind_tiles, KEPT_TILES) as f64;
        let ahead = clamped(self.ahead_tiles, KEPT_TILES) as f64;
        let slack = plan.run.segment_tiles as f64 / 2.0;
        let last_kept = index(ahead + slack).max(index(0.0) + self.prewarmed_segments() - 1);
        Needs {
            here: index(0.0),
            urgent: index(-URGENT_TILES)..=index(URGENT_TILES),
            awake: index(-self.awake_tiles as f64)..=index(self.awake_tiles as f64),
            wanted: index(-behind)..=index(ahead),
            kept: index(-behind - slack)..=last_kept,
        }
    }

    /// A warning for each setting that is out of range.
    pub fn warnings(&self) -> impl Iterator<Item = StreamWarning> + use<> {
        let check = |name, value, range| {
            let used = clamped(value, range);
            let side = if used > value { "more" } else { "less" };
            (used != value).then_some(StreamWarning::OutOfRange { name, value, used, side })
        };
        let warnings = [
            check("prewarm_segments", self.prewarm_segments, PREWARMED),
            check("ahead_tiles", self.ahead_tiles, KEPT_TILES),
            check("behind_tiles", self.behind_tiles, KEPT_TILES),
            check("shift_tiles", self.shift_tiles, 0..=i64::MAX),
        ];
        warnings.into_iter().flatten()
    }
}

fn clamped(value: i64, range: RangeInclusive<i64>) -> i64 {
    value.clamp(*range.start(), *range.end())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    /// Only the work that the player can't wait for.
    Urgent,
    WithinBudget,
}
