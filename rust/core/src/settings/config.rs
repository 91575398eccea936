//! What kind of stage is wanted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Piece, Style, json, thousandths};
use crate::error::Error;

/// The wishes for a stage. Ranges are narrowed to what the jump can manage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GenerationConfig {
    /// The number of columns, or of rows for a tower.
    pub length_tiles: i64,
    /// From 0 to 1: sets take-off windows, landing widths, hazards and enemies.
    pub difficulty: f64,
    /// Factors for `difficulty`, evenly spaced from start to goal. With none, it is the same throughout.
    pub difficulty_curve: Vec<f64>,
    /// The weights that beats have.
    pub style: Style,
    /// Weights by beat name, in place of the style's.
    pub beat_weights: BTreeMap<String, f64>,
    /// Hand-made beats.
    pub pieces: Vec<Piece>,
    /// The columns and rows that the game shows around the player. No landing is outside them.
    pub view_size_tiles: [i64; 2],
    /// Columns left of the start.
    pub start_margin_tiles: i64,
    /// Columns right of the goal.
    pub goal_margin_tiles: i64,
    /// Noise cycles a tile: higher is bumpier.
    pub terrain_frequency: f64,
    /// How far the hills go up and down, in tiles.
    pub terrain_amplitude: f64,
    /// From 0 to 1: scales the weights of beats with pits. 1 is at least a pit for every 20 tiles, as far as they fit.
    pub pit_density: f64,
    /// From 0 to 1: scales the weights of tall beats. 1 is at least one for every 36 tiles, as far as they fit.
    pub cliff_density: f64,
    /// From 0 to 1: scales each section's share of platforms.
    pub platform_density: f64,
    /// The fewest empty cells between two platforms of a run.
    pub min_platform_gap_tiles: i64,
    /// The most empty cells between two platforms of a run.
    pub max_platform_gap_tiles: i64,
    /// The narrowest platform, in tiles.
    pub min_platform_width_tiles: i64,
    /// The widest platform, in tiles.
    pub max_platform_width_tiles: i64,
    /// The least height of a platform above the highest ground under it, in tiles.
    pub min_platform_height_tiles: i64,
    /// The greatest such height, in tiles. Stairs start within the range and climb on.
    pub max_platform_height_tiles: i64,
    /// From 0 to 1; 1 is a spawn point for every `min_spawn_spacing_tiles`.
    pub spawn_density: f64,
    /// The least distance between two spawn points, in columns.
    pub min_spawn_spacing_tiles: i64,
    /// 0 is no cap.
    pub max_spawn_per_map: i64,
    /// From 0 to 1; 1 is a prop for every 4 tiles, as far as they fit.
    pub prop_density: f64,
    /// From 0 to 1: scales the number of each kind of gimmick.
    pub gimmick_density: f64,
    /// Whether the stage ends in an arena with a boss.
    pub include_boss_room: bool,
}

impl Default for GenerationConfig {
    fn default() -> Self {
        Self {
            length_tiles: 120,
            difficulty: 0.5,
            difficulty_curve: Vec::new(),
            style: Style::Meadow,
            beat_weights: BTreeMap::new(),
            pieces: Vec::new(),
            view_size_tiles: [36, 20],
            start_margin_tiles: 4,
            goal_margin_tiles: 4,
            terrain_frequency: 0.1,
            terrain_amplitude: 2.0,
            pit_density: 0.3,
            cliff_density: 0.2,
            platform_density: 0.5,
            min_platform_gap_tiles: 3,
            max_platform_gap_tiles: 6,
            min_platform_width_tiles: 2,
            max_platform_width_tiles: 6,
            min_platform_height_tiles: 2,
            max_platform_height_tiles: 5,
            spawn_density: 0.4,
            min_spawn_spacing_tiles: 12,
            max_spawn_per_map: 16,
            prop_density: 0.4,
            gimmick_density: 0.2,
            include_boss_room: false,
        }
    }
}

impl GenerationConfig {
    /// This config with the fields of a JSON object put over it.
    pub fn with_json(&self, bytes: &[u8]) -> Result<Self, Error> {
        json::overlay(self, json::parse(bytes)?, "a config")
    }

    /// How many spawn points are asked for. It counts in thousandths, so that 120 × 0.7 / 12 is 7.
    pub fn spawn_count(&self) -> i64 {
        let density = (self.spawn_density * 1000.0).round() as i64;
        let spacing = self.min_spawn_spacing_tiles.max(1).saturating_mul(1000);
        let count = self.length_tiles.saturating_mul(density) / spacing;
        if self.max_spawn_per_map > 0 { count.min(self.max_spawn_per_map) } else { count }
    }

    /// The difficulty at so many tiles from the stage's beginning.
    pub fn difficulty_at(&self, tiles: i32) -> f64 {
        let factor = self.curve_at(f64::from(tiles) / self.length_tiles as f64);
        factor.map_or(self.difficulty, |factor| (self.difficulty * factor).clamp(0.0, 1.0))
    }

    /// The curve's factor at a share of the way, if there is a curve.
    pub(crate) fn curve_at(&self, share: f64) -> Option<f64> {
        let last = self.difficulty_curve.len().checked_sub(1)?;
        let along = share.clamp(0.0, 1.0) * last as f64;
        let [from, to] =
            [0, 1].map(|next| self.difficulty_curve[(along as usize + next).min(last)]);
        Some(from + (to - from) * along.fract())
    }

    /// How many of something a density asks for, if density 1 is one for every `tiles`.
    pub(crate) fn count_for(&self, density: f64, tiles: f64) -> i32 {
        (self.length_tiles as f64 * density / tiles + 0.500_001) as i32
    }

    /// The config that maps are made from: rounded to thousandths.
    pub(crate) fn settled(&self) -> Self {
        Self {
            difficulty: thousandths(self.difficulty),
            difficulty_curve: self.difficulty_curve.iter().copied().map(thousandths).collect(),
            beat_weights: self
                .beat_weights
                .iter()
                .map(|(name, weight)| (name.clone(), thousandths(*weight)))
                .collect(),
            pieces: self
                .pieces
                .iter()
                .map(|piece| Piece { weight: thousandths(piece.weight), ..piece.clone() })
                .collect(),
            terrain_frequency: thousandths(self.terrain_frequency),
            terrain_amplitude: thousandths(self.terrain_amplitude),
            pit_density: thousandths(self.pit_density),
            cliff_density: thousandths(self.cliff_density),
            platform_density: thousandths(self.platform_density),
            spawn_density: thousandths(self.spawn_density),
            prop_density: thousandths(self.prop_density),
            gimmick_density: thousandths(self.gimmick_density),
            ..self.clone()
        }
    }
}
