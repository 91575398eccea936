//! The errors of `bot`.

use foothold_core::Cell;

use super::diagnosis::{Harm, Stall};
use crate::actors::controls::ControlsError;
use crate::resources::BlueprintError;

/// Why the bot can't play, or gave up.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BotError {
    #[error(transparent)]
    Controls(#[from] ControlsError),
    #[error(transparent)]
    Blueprint(#[from] BlueprintError),
    #[error("the dungeon has no applier: set one")]
    DungeonHasNoApplier,
    #[error("the applier has no dungeon: generate one, then play")]
    NoDungeon,
    #[error("the bot runs and jumps, so it can't play a top-down dungeon: set view to side")]
    TopDown,
    #[error(
        "the applier has no player that is a CharacterBody2D: switch spawn_entities on, or set its player_node"
    )]
    NoDungeonPlayer,
    #[error("no key is left for the way to the boss: the game has spent one elsewhere")]
    NoKey,
    #[error(
        "room {room} has no proven way on with some of its obstacles broken: break the others too"
    )]
    NoWayOn { room: usize },
    #[error("{class} is not in the scene tree: add the level, then play")]
    LevelOutsideTree { class: String },
    #[error("the player is gone: let the game respawn it")]
    PlayerGone,
    #[error(
        "the applier has no player that is a CharacterBody2D: apply a map with spawn_entities on, or set its player_node"
    )]
    NoPlayer,
    #[error(
        "the applier has built a dungeon: set the bot's dungeon to the FootholdDungeon that plays it"
    )]
    UnexpectedDungeon,
    #[error("the applier has no map: apply one, then play")]
    NoMap,
    #[error("{player} is not in the scene tree: add the player, then play")]
    PlayerOutsideTree { player: String },
    #[error("the streamer's target is no CharacterBody2D: set it to the player")]
    TargetIsNoBody,
    #[error("the streamer has no run: start it. {error}")]
    NoRun { error: String },
    #[error(
        "the bot has no map to play: set its applier to a MapApplier, or its streamer or dungeon"
    )]
    NothingToPlay,
    #[error(
        "at Engine.time_scale {scale}, physics has {rate} ticks in a second of the game, and the bot has no proven route for that: set time_scale to 1, or multiply physics_ticks_per_second by it once the map is generated"
    )]
    UnprovenTickRate { scale: f64, rate: i64 },
    #[error("{harm}, and is gone: let the game respawn it")]
    HarmedAndGone { harm: Harm },
    #[error(
        "the level has been out of the scene tree, or disabled, for all of the time: put it back, or stop the bot meanwhile"
    )]
    LevelSetAside,
    #[error(
        "the player stands on {floor} in {cell}, where the proven map has no way on (seed {seed}): take that away, or check that the player moves as its profile says"
    )]
    Lost { cell: Cell, seed: u32, floor: String },
    #[error(
        "Engine.time_scale changed in the middle of a jump, which no proven move allows for: keep it steady. If that is not the cause, {cause} (seed {seed})"
    )]
    TimeScaleChanged { cause: Stall, seed: u32 },
    #[error("{cause} (seed {seed})")]
    Stalled { cause: Stall, seed: u32 },
    #[error(
        "the goal was not reached in {seconds:.0} s, with {deaths} deaths, and the player is in {cell} (seed {seed}): raise time_limit, or measure the enemies, or switch them off"
    )]
    OutOfTime { cell: Cell, seed: u32, seconds: f64, deaths: i64 },
}

impl BotError {
    /// The map's cell that it names, so that a hand-made level can give it the layer's coordinates.
    #[cfg(feature = "editor")]
    pub fn cell_mut(&mut self) -> Option<&mut Cell> {
        match self {
            Self::Lost { cell, .. }
            | Self::OutOfTime { cell, .. }
            | Self::HarmedAndGone { harm: Harm::Fell { takeoff: cell } } => Some(cell),
            Self::Stalled { cause, .. } | Self::TimeScaleChanged { cause, .. } => match cause {
                Stall::KeepsMissing { takeoff: cell }
                | Stall::KeepsFalling { takeoff: cell }
                | Stall::KeepsGettingHurt { takeoff: cell, .. }
                | Stall::NotRespawnedAfterFall { takeoff: cell }
                | Stall::NotRespawned { harm: Harm::Fell { takeoff: cell } }
                | Stall::Blocked { cell } => Some(cell),
                _ => None,
            },
            _ => None,
        }
    }
}
