//! The presets of beat weights.

use serde::{Deserialize, Serialize};

use super::json::suggestion;
use crate::error::Error;

/// The character of a stage: a weight for each kind of beat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// Open country with some of everything.
    #[default]
    Meadow,
    /// Caves, tunnels and shafts, all under a ceiling.
    Cavern,
    /// Islands and pillars.
    Sky,
    /// Stairs, towers, bridges and secrets.
    Ruins,
    /// Gentle terrain with platforms only.
    Plain,
    /// Storeys that climb upward. `length_tiles` is the height.
    Tower,
}

impl Style {
    /// All of them, in the order of [`NAMES`](Self::NAMES).
    pub const ALL: [Self; 6] =
        [Self::Meadow, Self::Cavern, Self::Sky, Self::Ruins, Self::Plain, Self::Tower];
    /// What settings call them.
    pub const NAMES: [&str; 6] = ["meadow", "cavern", "sky", "ruins", "plain", "tower"];

    /// One of [`NAMES`](Self::NAMES).
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|style| style.name() == name).ok_or_else(|| {
            Error::setting(format!(
                "there is no style {name:?}: {}",
                suggestion(name, &Self::NAMES)
            ))
        })
    }

    /// What settings call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
