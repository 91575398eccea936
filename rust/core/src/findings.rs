//! The ways in which a level can break the guarantee.

use std::fmt;

use crate::level::Spawn;
use crate::terrain::Cell;

/// Something in a level that a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Thing {
    Start,
    Goal,
    Platform,
    SpawnPoint,
    Collectible,
    Checkpoint,
    Boss,
    Npc,
    Supply,
    MovingPlatform,
    FallingTrap,
    Arena,
}

/// One breach of the guarantee, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// The body can't stand at a marker.
    NoFooting(Thing, Cell),
    /// No route leads from the start to the goal.
    Unfinishable {
        /// The place nearest the goal that the player can be sure to get to.
        farthest: Cell,
    },
    /// A dead end: the player can come to stand here, and has no sure way on.
    Trap(Cell),
    /// The player has no sure way to this.
    OutOfReach(Thing, Cell),
    /// A gimmick could stop or hurt a player who takes the proven moves.
    InTheWay(Thing, Cell),
    /// The route leaps from here to a landing that is out of the game's view.
    BlindLeap(Cell),
    /// The spawn point's enemy patrols a narrow landing of the route.
    CrowdedLanding(Cell),
    /// The enemies of this spawn point, or this timed hazard, leave no sure way past.
    NoWayPast(Cell),
    /// A player who needs this ferry or crumbling platform can't be sure to get across.
    NoWayAcross(Cell),
    /// A patrol comes too near the start or a checkpoint.
    UnsafeStart {
        /// The start or the checkpoint.
        place: Cell,
        /// The patrol's spawn point.
        spawn: Cell,
    },
}

impl Finding {
    /// Where to look.
    pub fn cell(&self) -> Cell {
        match *self {
            Self::NoFooting(_, cell)
            | Self::Trap(cell)
            | Self::BlindLeap(cell)
            | Self::CrowdedLanding(cell)
            | Self::NoWayPast(cell)
            | Self::NoWayAcross(cell)
            | Self::OutOfReach(_, cell)
            | Self::InTheWay(_, cell) => cell,
            Self::Unfinishable { farthest } => farthest,
            Self::UnsafeStart { spawn, .. } => spawn,
        }
    }

    pub(crate) fn cells_mut(&mut self) -> Vec<&mut Cell> {
        match self {
            Self::NoFooting(_, cell)
            | Self::Trap(cell)
            | Self::BlindLeap(cell)
            | Self::CrowdedLanding(cell)
            | Self::NoWayPast(cell)
            | Self::NoWayAcross(cell)
            | Self::OutOfReach(_, cell)
            | Self::InTheWay(_, cell)
            | Self::Unfinishable { farthest: cell } => vec![cell],
            Self::UnsafeStart { place, spawn } => vec![place, spawn],
        }
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Platform => "platform",
            Self::SpawnPoint => "spawn point",
            Self::Collectible => "collectible",
            Self::Checkpoint => "checkpoint",
            Self::Boss => "boss",
            Self::Npc => "NPC",
            Self::Supply => "supply",
            Self::MovingPlatform => "moving platform",
            Self::FallingTrap => "falling trap",
            Self::Arena => "arena",
        })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoFooting(thing, cell) => {
                write!(
                    out,
                    "the body can't stand at the {thing} in {cell}: give it a floor and room, clear of hazards"
                )
            }
            Self::Unfinishable { farthest } => {
                write!(
                    out,
                    "no safe jump leads on toward the goal from {farthest}: ease the gap, rise or roof there"
                )
            }
            Self::Trap(cell) => {
                write!(out, "a player who gets to {cell} can't go on to the goal: add a way out")
            }
            Self::BlindLeap(cell) => write!(
                out,
                "the leap from {cell} lands out of view: add a ledge on the way, or raise view_size_tiles"
            ),
            Self::CrowdedLanding(cell) => write!(
                out,
                "the enemy in {cell} patrols a narrow landing of the route: make its floor {} tiles wide",
                Spawn::LEAST_FLOOR_TILES
            ),
            Self::NoWayPast(cell) => write!(
                out,
                "there is no sure way past the enemy or hazard in {cell}: leave room to jump it, and a safe place to wait on each side"
            ),
            Self::NoWayAcross(cell) => write!(
                out,
                "the timed platform in {cell} can't be relied on: let it stand still for longer, and keep its way clear of tiles, enemies and other jumps"
            ),
            Self::OutOfReach(thing, cell) => {
                write!(
                    out,
                    "the {thing} in {cell} is out of reach: move it nearer to a ledge, or remove it"
                )
            }
            Self::InTheWay(Thing::Arena, cell) => write!(
                out,
                "the arena in {cell} could shut the player in: put the boss and the goal right of its gate and each checkpoint left of it, and give every floor inside a way to both"
            ),
            Self::InTheWay(thing, cell) => write!(
                out,
                "the {thing} in {cell} is in the player's way: move it clear of jumps, tiles, the start and checkpoints"
            ),
            Self::UnsafeStart { place, spawn } => write!(
                out,
                "the patrol of the spawn point in {spawn} threatens a player in {place}: keep it {} tiles away",
                Spawn::SAFE_TILES
            ),
        }
    }
}

/// Why a room can't be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Where to look.
    pub cell: Cell,
    /// What is wrong there, and the remedy.
    pub reason: String,
}

impl Fault {
    pub(crate) fn at(cell: Cell, reason: impl Into<String>) -> Self {
        Self { cell, reason: reason.into() }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "in cell {}, {}", self.cell, self.reason)
    }
}
