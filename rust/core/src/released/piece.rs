//! A stretch of level that a designer drew.

use serde::{Deserialize, Serialize};

/// A hand-made beat. It is proven for the jump in use, and left out with a warning if it fails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Piece {
    /// Its name among a map's beats, and in warnings.
    pub name: String,
    /// The text form, with `S` at the entry and `G` at the exit.
    pub rows: Vec<String>,
    /// Its share among the beats. It does not count for a piece with a place.
    pub weight: f64,
    /// The column that it begins in, once a stage. In a tower it is the number of rows below it.
    pub place_tiles: Option<i64>,
    /// Why the host could not read it, in place of `rows`.
    #[serde(skip)]
    pub unreadable: Option<String>,
}

impl Piece {
    /// As much as a style's main beats have, so that a new piece shows.
    pub const DEFAULT_WEIGHT: f64 = 6.0;
}

impl Default for Piece {
    fn default() -> Self {
        Self {
            name: "piece".into(),
            rows: Vec::new(),
            weight: Self::DEFAULT_WEIGHT,
            place_tiles: None,
            unreadable: None,
        }
    }
}
