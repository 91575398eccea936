//! Why the test room can't measure a character.

use super::running::SceneError;
use crate::actors::controls::ControlsError;

const IN_A_LEVEL: &str =
    "measure it in a level that starts it, by giving the level's scene and the player's path";

/// Why a character can't be measured.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TestRoomError {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Controls(#[from] ControlsError),
    #[error("there is no window")]
    NoWindow,
    #[error("{path} has no node \"{player}\": give the player's path from the scene's root")]
    NoSuchNode { path: String, player: String },
    #[error(
        "{node} is no CharacterBody2D, and has none in it: choose the player's scene, or give its path"
    )]
    NotABody { node: String },
    #[error(
        "{node} has no collision shape or no collision_mask, so it can't stand: give it both, or measure a scene of your own controller"
    )]
    NoCollision { node: String },
    #[error(
        "the player was freed, or its scene was reloaded, while it was measured: it may die of a long fall or of a timer, so try a level without that"
    )]
    PlayerFreed,
    #[error(
        "on tiles of {tile_size} px the character is no use for a stage, so check the tile size. {faults}"
    )]
    UnusableProfile { faults: String, tile_size: f32 },
    #[error("{name} never moved, and has no script: choose the node that calls move_and_slide()")]
    NoScript { name: String },
    #[error(
        "{name} never moved, since its physics processing is off or the game is paused: {IN_A_LEVEL}"
    )]
    NotProcessing { name: String },
    #[error(
        "{name} never moved for \"{right}\" or \"{jump}\". Check the names of its actions. If it waits for its level, {IN_A_LEVEL}"
    )]
    Frozen { name: String, right: String, jump: String },
    #[error(
        "{name} never came to rest on the floor. If it gets its gravity from the level, {IN_A_LEVEL}"
    )]
    NeverLands { name: String },
    #[error(
        "{name} did not run for both \"{left}\" and \"{right}\": check the names of its actions, and that it reads actions and not keys"
    )]
    NeverRuns { name: String, left: String, right: String },
    #[error(
        "{name} never jumped for \"{jump}\": check the name of its action, and that it reads actions and not keys"
    )]
    NeverJumps { name: String, jump: String },
    #[error(
        "{name} can't be steered in the air, which every proof relies on: let its script read \"{left}\" and \"{right}\" there too"
    )]
    NoAirControl { name: String, left: String, right: String },
}
