//! What kind of stage is wanted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Piece;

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
