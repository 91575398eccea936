//! The errors of `checker`.

use crate::tiles::tile_set::TileSetError;

/// Why a level can't be read or checked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CheckError {
    #[error(transparent)]
    TileSet(#[from] TileSetError),
    #[error(transparent)]
    Core(#[from] foothold_core::Error),
    #[error("root is null: pass the level's root node")]
    NullRoot,
    #[error(
        "both {one} and {other} could be the goal: name one node Goal, or give it to check_between() or as --goal"
    )]
    AmbiguousGoal { one: String, other: String },
    #[error(
        "there is no start: apply a map first, or put the player, a CharacterBody2D, into the scene"
    )]
    NoMapOrPlayer,
    #[error("there is no start: put the player, a CharacterBody2D, into the scene")]
    NoPlayer,
}
