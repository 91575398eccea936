//! What kind of dungeon is wanted.

use serde::{Deserialize, Serialize};

use super::{Layout, RoomSize, View};
use crate::abilities::BODY_SIZE;
use crate::error::Error;
use crate::json;
use crate::limits::Limit;
use crate::released::thousandths;
use crate::settings::{DUNGEON_LIMITS, WEIGHT};
use crate::settings::{MAX_LOCKS, MAX_ROOMS};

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
    pub const MAX_ROOMS: usize = MAX_ROOMS;
    /// The most locked pairs of doors. Every order of opening them is tried.
    pub const MAX_LOCKS: usize = MAX_LOCKS;
    /// The longest side of a Basic room.
    pub const MAX_ROOM_TILES: i32 = 64;

    /// This config with the fields of a JSON object put over it.
    pub fn with_json(&self, bytes: &[u8]) -> Result<Self, Error> {
        json::overlay(self, json::parse(bytes)?, "a dungeon's config")
    }

    /// Refuses numbers that are wrong whatever the jump.
    pub(super) fn check(&self) -> Result<(), Error> {
        const ROOM_SIDE: Limit = Limit::between(10.0, DungeonConfig::MAX_ROOM_TILES as f64);
        // In the order of the limits.
        let values = [
            self.room_count as f64,
            self.difficulty,
            self.loop_chance,
            self.locked_doors as f64,
            self.treasure_rooms as f64,
            self.secret_rooms as f64,
            self.cover_density,
        ];
        let fields = DUNGEON_LIMITS.into_iter().zip(values);
        let mut faults: Vec<String> =
            fields.filter_map(|((name, limit), value)| limit.fault(name, value)).collect();
        for (axis, index) in [("x", 0), ("y", 1)] {
            let room_side = self.room_size_tiles[index] as f64;
            faults.extend(ROOM_SIDE.fault(&format!("room_size_tiles.{axis}"), room_side));
            faults.extend(BODY_SIZE.fault(&format!("body_size.{axis}"), self.body_size[index]));
        }
        let of_sizes = RoomSize::ALL.iter().map(|size| size.name()).zip(self.size_weights);
        let of_layouts = self.layouts.iter().map(|layout| (layout.name.as_str(), layout.weight));
        for (name, weight) in of_sizes.chain(of_layouts) {
            faults.extend(WEIGHT.fault(&format!("the weight of {name}"), weight));
        }
        if self.size_weights.iter().all(|weight| *weight < 0.001) {
            faults.push("every size of room has a weight of 0: raise one".into());
        }
        if faults.is_empty() { Ok(()) } else { Err(Error::Settings(faults)) }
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
