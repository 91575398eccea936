//! Cells and markers: what the proof is given.

mod marker;
mod walking;

pub use marker::{Marker, MarkerKind};

use serde::{Deserialize, Serialize};

use crate::terrain::{Cell, Grid, Lineup};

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
    pub boss: Option<Spawn>,
    /// What the text form has no character for.
    pub markers: Vec<Marker>,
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
            markers: vec![],
        }
    }

    /// The markers of one kind.
    pub fn marked(&self, kind: MarkerKind) -> impl Iterator<Item = &Marker> {
        self.markers.iter().filter(move |marker| marker.kind == kind)
    }

    /// The patrols of the enemies and of the boss.
    pub fn patrols(&self) -> impl Iterator<Item = &Spawn> {
        self.spawns.iter().chain(&self.boss)
    }

    /// Who stands at a spawn point. Unless the level says otherwise, it is one of Foothold's own enemies.
    #[doc(hidden)]
    pub fn lineup_of(&self, spawn: &Spawn) -> Lineup {
        let stated = self.grid.lineup_at(spawn.cell).cloned();
        stated.unwrap_or_else(|| Lineup::usual(spawn.cell, spawn.habitat == Habitat::Air))
    }

    /// Whether a danger's cell is a timed hazard's, or that of a spawn point with a lineup of its own.
    #[doc(hidden)]
    pub fn claims_a_way_past(&self, cell: Cell) -> bool {
        self.grid.lineup_at(cell).is_some() || self.spawns.iter().all(|spawn| spawn.cell != cell)
    }

    /// Says who stands at a spawn point.
    #[doc(hidden)]
    pub fn line_up(&mut self, spawn: &Spawn, lineup: Lineup) {
        if lineup != self.lineup_of(spawn) {
            self.grid.set_lineup(lineup);
        }
    }

    /// The places where a player who stands still must not be hurt.
    pub fn safe_places(&self) -> impl Iterator<Item = Cell> + '_ {
        std::iter::once(self.start).chain(self.checkpoints.iter().copied())
    }
}

/// The kind of place that an enemy needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habitat {
    /// A floor, for one that turns at edges or keeps to its patrol.
    #[default]
    Ledge,
    /// The air above a floor.
    Air,
    /// A floor with a wall at each end, for one that turns only at walls.
    Pen,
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
    /// The kind of place that it is.
    #[serde(default)]
    pub habitat: Habitat,
}

impl Spawn {
    /// How far above its floor a flying enemy's feet are, in tiles.
    pub const HOVER_TILES: i32 = 2;
    /// The free columns between a patrol and the start or a checkpoint.
    pub const SAFE_TILES: i32 = 3;
    /// The shortest and longest patrol, in tiles, where the floor is long enough.
    pub const PATROL_TILES: [i32; 2] = [5, 10];

    /// A floor that is narrower than this is too narrow to share with an enemy.
    pub const LEAST_FLOOR_TILES: i32 = 5;

    /// The columns of a patrol that are counted for one enemy.
    const TILES_AN_ENEMY: i32 = 3;

    /// The number of the patrol's columns.
    pub fn patrol_width(&self) -> i32 {
        self.patrol_right - self.patrol_left + 1
    }

    /// How many enemies the patrol has room for, for a game that spawns its own.
    pub fn budget(&self) -> i32 {
        (self.patrol_width() / Self::TILES_AN_ENEMY).max(1)
    }

    /// How far above the floor the enemy's feet are, in tiles.
    pub fn hover(&self) -> i32 {
        if self.habitat == Habitat::Air { Self::HOVER_TILES } else { 0 }
    }

    /// The same spawn point for a walker, with the part of the patrol that has its floor, which may go over ramps.
    pub fn grounded(&self, grid: &Grid) -> Self {
        let end = |direction: i32, columns: i32| {
            grid.walk(self.cell, direction)
                .take(columns.max(0) as usize)
                .last()
                .unwrap_or(self.cell)
                .x
        };
        Self {
            cell: self.cell,
            patrol_left: end(-1, self.cell.x - self.patrol_left),
            patrol_right: end(1, self.patrol_right - self.cell.x),
            habitat: if self.habitat == Habitat::Air { Habitat::Ledge } else { self.habitat },
        }
    }

    /// The same, with its cell and its patrol moved.
    pub(crate) fn moved(self, by: Cell) -> Self {
        let [patrol_left, patrol_right] = [self.patrol_left + by.x, self.patrol_right + by.x];
        Self { cell: self.cell + by, patrol_left, patrol_right, ..self }
    }

    /// The longest patrol along the floor of `cell` whose cells all pass `is_open`, and that keeps clear of the `safe` places.
    pub(crate) fn around(
        grid: &Grid,
        cell: Cell,
        safe: &[Cell],
        is_open: impl Fn(Cell) -> bool,
    ) -> Self {
        let standing_in = |cell: Cell| Self {
            cell,
            patrol_left: cell.x,
            patrol_right: cell.x,
            habitat: Habitat::Ledge,
        };
        let suits = |cell: &Cell| {
            is_open(*cell) && !safe.iter().any(|place| standing_in(*cell).threatens(*place))
        };
        let half = Self::PATROL_TILES[1] as usize / 2;
        let end = |direction: i32, most: usize| {
            grid.walk(cell, direction).take(most).take_while(suits).last().unwrap_or(cell).x
        };
        Self { patrol_left: end(-1, half - 1), patrol_right: end(1, half), ..standing_in(cell) }
    }

    /// Shorter patrols around the same cell, the longest first. They leave more room to wait, and to land in.
    pub(crate) fn shorter_patrols(&self) -> Vec<Self> {
        /// The columns that are taken off the left and the right end.
        const TRIMS: [[i32; 2]; 3] = [[2, 0], [2, 2], [Spawn::PATROL_TILES[1]; 2]];
        let trimmed = |[left, right]: [i32; 2]| Self {
            patrol_left: (self.patrol_left + left).min(self.cell.x - 1).max(self.patrol_left),
            patrol_right: (self.patrol_right - right).max(self.cell.x + 1).min(self.patrol_right),
            ..*self
        };
        let mut patrols = Vec::from(TRIMS.map(trimmed));
        patrols.dedup();
        // An enemy in a pen turns only at the walls.
        patrols.retain(|patrol| patrol != self && self.habitat != Habitat::Pen);
        patrols
    }

    /// Whether the patrol comes too near a player who stands in `place`.
    pub fn threatens(&self, place: Cell) -> bool {
        let columns = self.patrol_left - Self::SAFE_TILES..=self.patrol_right + Self::SAFE_TILES;
        columns.contains(&place.x) && self.shares_rows_with(place)
    }

    /// Whether the enemy is near enough in height to matter to a body that stands in `place`.
    pub(crate) fn shares_rows_with(&self, place: Cell) -> bool {
        let top = self.cell.y - self.hover();
        (top - Self::SAFE_TILES..=self.cell.y + Self::SAFE_TILES).contains(&place.y)
    }
}
