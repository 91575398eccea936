//! Cells and markers: what the proof is given.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Grid};

/// A grid and its markers, proven or not. A marker stands in the air cell above its floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The tiles.
    pub grid: Grid,
    /// Where the player begins.
    pub start: Cell,
    /// Where the player has to get.
    pub goal: Cell,
    /// Where enemies appear, from left to right.
    pub spawns: Vec<Spawn>,
    /// Things to pick up. They may hang in the air.
    pub collectibles: Vec<Cell>,
    /// Places to return to after a death.
    pub checkpoints: Vec<Cell>,
    /// Where a boss stands.
    pub boss: Option<Cell>,
}

impl Level {
    /// A level with only a start and a goal.
    pub fn new(grid: Grid, start: Cell, goal: Cell) -> Self {
        Self {
            grid,
            start,
            goal,
            spawns: vec![],
            collectibles: vec![],
            checkpoints: vec![],
            boss: None,
        }
    }

    /// The places where a player who stands still must not be hurt.
    pub fn safe_places(&self) -> impl Iterator<Item = Cell> + '_ {
        std::iter::once(self.start).chain(self.checkpoints.iter().copied())
    }
}

/// A spawn point, with the columns that its enemy stays within.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spawn {
    /// The air cell above its floor.
    pub cell: Cell,
    /// The patrol's first column.
    pub patrol_left: i32,
    /// The patrol's last column.
    pub patrol_right: i32,
    /// Whether the enemy hovers above the floor.
    pub flying: bool,
}

impl Spawn {
    /// How far above its floor a flying enemy's feet are, in tiles.
    pub const HOVER_TILES: i32 = 2;
    /// The free columns between a patrol and the start or a checkpoint.
    pub const SAFE_TILES: i32 = 3;
    /// The shortest and longest patrol, in tiles, where the floor is long enough.
    pub const PATROL_TILES: [i32; 2] = [5, 10];

    /// Whether the patrol comes too near a player who stands in `place`.
    pub fn threatens(&self, place: Cell) -> bool {
        let columns = self.patrol_left - Self::SAFE_TILES..=self.patrol_right + Self::SAFE_TILES;
        columns.contains(&place.x) && self.shares_rows_with(place)
    }

    /// Whether the enemy is near enough in height to matter to a body that stands in `place`.
    pub(crate) fn shares_rows_with(&self, place: Cell) -> bool {
        let top = self.cell.y - if self.flying { Self::HOVER_TILES } else { 0 };
        (top - Self::SAFE_TILES..=self.cell.y + Self::SAFE_TILES).contains(&place.y)
    }
}
