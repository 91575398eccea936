//! Places in a level that are a box of cells with a purpose.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::terrain::Cell;

/// What a marker is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkerKind {
    /// Ground that no patrol comes near.
    Npc,
    /// A place for a reward, off the route if there is one.
    Supply,
    /// Level ground for something that is only looked at.
    Prop,
    /// Hazard cells that one of the game's own scenes stands in for.
    Gimmick,
    /// The track of a one-way platform that goes to and fro. It pauses at each end.
    MovingPlatform,
    /// A column. The trap hangs in its top cell, and drops to the floor soon after someone enters.
    FallingTrap,
    /// The boss's floor. Its first column is the gate.
    Arena,
}

/// A box of cells with a purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    /// What it is for.
    pub kind: MarkerKind,
    /// Its bottom left cell.
    pub cell: Cell,
    /// The number of its columns and rows.
    pub size: [i32; 2],
}

impl Marker {
    /// The columns to each side of an NPC that have no pit, hazard, trap or patrol.
    pub const SAFE_TILES: i32 = 2;
    /// The width of a moving platform, in tiles.
    pub const MOVER_TILES: i32 = 2;
    /// The top speed of a moving platform, in tiles a second.
    pub const MOVER_SPEED: f64 = 2.0;

    /// Its columns.
    pub fn columns(&self) -> Range<i32> {
        self.cell.x..self.cell.x + self.size[0]
    }

    /// Its first row.
    pub fn top(&self) -> i32 {
        self.cell.y + 1 - self.size[1]
    }

    /// Its cells, column after column.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.columns().flat_map(|x| (self.top()..=self.cell.y).map(move |y| Cell::new(x, y)))
    }
}
