//! What a player has done in a run, in a form that can be saved.

use std::collections::BTreeSet;

use serde_json::json;

use super::Run;
use crate::error::Error;
use crate::json;
use crate::settings::checked_seed;
use crate::terrain::{Cell, Grid};

/// The version of the JSON that this release writes, and the newest that it reads.
const VERSION: i64 = 1;
const KEYS: [&str; 6] =
    ["format_version", "seed", "segment_tiles", "segment", "farthest_tiles", "gone"];

/// The state of a run. The settings are not part of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunState {
    /// The run's seed.
    pub seed: i64,
    /// The columns of its segments.
    pub segment_tiles: i64,
    /// The index of the segment that the player is in.
    pub segment: i64,
    /// The farthest that the player has been from the run's first column.
    pub farthest_tiles: f64,
    /// The [ids](Self::id_of) of what was collected or defeated.
    pub gone: BTreeSet<i64>,
}

impl RunState {
    /// The id of the marker in a cell of a segment. It survives JSON readers that hold numbers as floats.
    pub fn id_of(&self, segment: i64, cell: Cell) -> i64 {
        (segment * self.segment_tiles + i64::from(cell.x)) * i64::from(Grid::MAX_BREADTH)
            + i64::from(cell.y)
    }

    /// With a format version.
    pub fn to_json(&self) -> String {
        let Self { seed, segment_tiles, segment, farthest_tiles, gone } = self;
        json!({"format_version": VERSION, "seed": seed, "segment_tiles": segment_tiles, "segment": segment, "farthest_tiles": farthest_tiles, "gone": gone}).to_string()
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    pub fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        let mut fields = json::Saved::open(bytes, "run", VERSION, &KEYS)?;
        let state = Self {
            seed: checked_seed(fields.required("seed")?)?.into(),
            segment_tiles: fields.required("segment_tiles")?,
            segment: fields.required("segment")?,
            farthest_tiles: fields.optional("farthest_tiles")?,
            gone: fields.optional("gone")?,
        };
        let limits = [
            ("segment", state.segment, [0, Run::MAX_SEGMENTS - 1]),
            ("segment_tiles", state.segment_tiles, Run::SEGMENT_TILES),
        ];
        match limits.into_iter().find(|(_, value, [least, most])| !(least..=most).contains(&value))
        {
            Some((key, value, [least, most])) => Err(Error::format(format!(
                "{key} ({value}) is out of range: use {least} to {most}"
            ))),
            None => Ok(state),
        }
    }
}
