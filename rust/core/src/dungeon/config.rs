//! What kind of dungeon is wanted.

use serde::{Deserialize, Serialize};

use super::{Layout, View};
use crate::error::Error;
use crate::settings::{json, thousandths};

/// The wishes for a dungeon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DungeonConfig {
    /// How it is seen and moved through.
    pub view: View,
    /// All of its rooms.
    pub room_count: i64,
    /// From 0 to 1: sets the threat budgets, and the spikes in side view.
    pub difficulty: f64,
    /// From 0 to 1: how likely two rooms that merely touch get a door.
    pub loop_chance: f64,
    /// The pairs of doors that take a key, as far as they fit.
    pub locked_doors: i64,
    /// As far as they fit.
    pub treasure_rooms: i64,
    /// As far as they fit.
    pub secret_rooms: i64,
    /// The columns and rows of a Basic room, walls included.
    pub room_size_tiles: [i64; 2],
    /// The shares of Small, Basic, Wide, Tall and Large among the combat rooms.
    pub size_weights: [f64; 5],
    /// From 0 to 1: how much cover and how many obstacles generated rooms have.
    pub cover_density: f64,
    /// Top-down: the box around the player's shape, in tiles. In side view it is the jump profile's.
    pub body_size: [f64; 2],
    /// Hand-made combat rooms. Beside their weights, a generated room has 1.
    pub layouts: Vec<Layout>,
    /// Whether the [stock layouts](Layout::stock) are used where they fit.
    pub use_stock_layouts: bool,
}

impl Default for DungeonConfig {
    fn default() -> Self {
        Self {
            view: View::Side,
            room_count: 12,
            difficulty: 0.5,
            loop_chance: 0.2,
            locked_doors: 2,
            treasure_rooms: 2,
            secret_rooms: 1,
            room_size_tiles: [24, 14],
            size_weights: [1.0, 4.0, 2.0, 1.5, 1.5],
            cover_density: 0.5,
            body_size: [0.75, 0.75],
            layouts: Vec::new(),
            use_stock_layouts: true,
        }
    }
}

impl DungeonConfig {
    /// The most rooms of a dungeon.
    pub const MAX_ROOMS: usize = 500;
    /// The most locked pairs of doors. Every order of opening them is tried.
    pub const MAX_LOCKS: usize = 12;
    /// The longest side of a Basic room.
    pub const MAX_ROOM_TILES: i32 = 64;

    /// This config with the fields of a JSON object put over it.
    pub fn with_json(&self, bytes: &[u8]) -> Result<Self, Error> {
        json::overlay(self, json::parse(bytes)?, "a dungeon's config")
    }

    /// The config that dungeons are made from: rounded to thousandths.
    pub(super) fn settled(&self) -> Self {
        let settled =
            |layout: &Layout| Layout { weight: thousandths(layout.weight), ..layout.clone() };
        Self {
            difficulty: thousandths(self.difficulty),
            loop_chance: thousandths(self.loop_chance),
            size_weights: self.size_weights.map(thousandths),
            cover_density: thousandths(self.cover_density),
            body_size: self.body_size.map(thousandths),
            layouts: self.layouts.iter().map(settled).collect(),
            ..self.clone()
        }
    }
}
