//! A proven map. It holds cells and markers, and knows no art.

mod json;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::grid::{Cell, Tile};
use crate::level::{Level, Spawn};
use crate::marker::MarkerKind;
use crate::proof::{Proof, prove};
use crate::settings::JumpProfile;

pub use json::FORMAT_VERSION;

/// A level that holds the guarantee for its jump profile. There is no way to make one that does not.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub(crate) level: Level,
    pub(crate) proof: Proof,
    /// The seed that it was generated from. It also chooses the variants of tiles.
    pub seed: u32,
    /// The stage's pacing, from left to right.
    pub sections: Vec<Section>,
    /// The beats that it is composed of, from left to right.
    pub beats: Vec<BeatSpan>,
    /// The wishes that could not be met in full.
    pub warnings: Vec<String>,
}

impl Blueprint {
    /// Proves a level that was made elsewhere.
    pub fn from_level(level: Level, profile: &JumpProfile) -> Result<Self, Error> {
        let proof = prove(&level, profile)?;
        Ok(Self { level, proof, seed: 0, sections: vec![], beats: vec![], warnings: vec![] })
    }

    /// The cells and markers.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The route, and the way on from every other ledge.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// Whether an enemy of `size` tiles fits a patrol, and leaves the player room to get past.
    pub fn has_room_for(&self, spawn: &Spawn, size: [f64; 2]) -> bool {
        let character = &self.proof.character;
        character.gets_past(spawn.habitat, size)
            && character.has_room(&self.level.grid, spawn, size)
    }

    /// The same map without the hazards that `goes` names, if it still holds the guarantee.
    pub fn without_hazards(&self, goes: impl Fn(Cell) -> bool) -> Result<Self, Error> {
        let mut level = self.level.clone();
        for (cell, tile) in self.level.grid.filled() {
            if tile == Tile::Hazard && goes(cell) {
                level.grid.set(cell.x, cell.y, Tile::Air);
            }
        }
        level.markers.retain(|marker| marker.kind != MarkerKind::Gimmick || !goes(marker.cell));
        let proof = prove(&level, self.profile())?;
        Ok(Self { level, proof, ..self.clone() })
    }

    /// The jump that it is proven for, with the tick rate that was used.
    pub fn profile(&self) -> &JumpProfile {
        &self.proof.character.profile
    }
}

/// A section's part in the pacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SectionKind {
    /// The first section, with few platforms.
    Intro,
    /// The busiest sections.
    Middle,
    /// The last section, which eases off before the goal.
    RunUp,
}

/// About 20 columns of a stage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    /// Its part in the pacing.
    pub kind: SectionKind,
    /// Its first column.
    pub x: i32,
    /// The number of its columns.
    pub width: i32,
    /// The share of its columns that go to beats with platforms, where there is room.
    pub platform_density: f64,
}

/// Where one beat lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeatSpan {
    /// The kind of beat, such as `gap` or `stairs`.
    pub name: String,
    /// Its first column.
    pub x: i32,
    /// The number of its columns.
    pub width: i32,
}
